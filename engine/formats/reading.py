"""What every format's reader is given, and what it returns."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import NamedTuple

from engine.errors import PatternError, RuleError
from engine.formats.limits import MAX_PROSE_BYTES
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import LIFE, Rule, RuleFiles, parse_rule
from engine.sentences import tr
from engine.view import Box

Span = tuple[int, int]  # where a stretch of text begins and ends, in bytes

_MENTIONED_RULE = re.compile(
    rb"(?i)\b(B[0-8][-0-8a-z]{0,80}/S[-0-8a-z]{0,80}|B[0-8]{1,9}S[0-8]{0,9}|HighLife)\b"
)


@dataclass(frozen=True)
class RuleChoice:
    """A rule that replaces the file's, if any, and where to look for the rule that a file names."""

    given: Rule | None = None
    files: RuleFiles = field(default_factory=RuleFiles)

    def rule(self, written: str | None) -> Rule:
        """The rule for a file that names one, or none."""
        return self.given or (LIFE if written is None else parse_rule(written, self.files))

    def doubts(self, text: bytes) -> tuple[str, ...]:
        """A warning for a pattern that is taken for Life, if words near it name another rule."""
        mentions = [] if self.given else _MENTIONED_RULE.findall(text, 0, MAX_PROSE_BYTES)
        for mention in mentions[:10]:
            with suppress(RuleError):
                if parse_rule(mention.decode()) != LIFE:
                    return (
                        tr(
                            "The text mentions {rule}, but the pattern has no rule of its own, so "
                            "it runs as Life.",
                            rule=mention.decode(),
                        ),
                    )
        return ()


@dataclass(frozen=True)
class Reading:
    """A pattern, the name of the format that it was in, and what its reader had doubts about."""

    pattern: Pattern
    format: str
    warnings: tuple[str, ...] = ()
    origin: tuple[int, int] = (0, 0)  # where the first cell of the text was put
    member: str = ""  # its file's name inside a zip
    names_rule: bool = True  # if not, Life was assumed
    span: Span = (0, 0)  # of its text, which no other format is then tried on
    frame: Box | None = None  # its dead cells too, in a format that gives no position
    claimed: Box | None = None  # the box that its header gives
    is_guess: bool = False  # whether its dead cells could be the live ones

    def swapped(self) -> Pattern:
        """The pattern with the live and the dead cells of its frame exchanged."""
        assert self.frame
        cells = Quadtree.filled(self.frame).erased(self.pattern.cells)
        return replace(self.pattern, cells=cells).confined()

    def named_after(self, file_name: str) -> "Reading":
        """Give a pattern that has no name that of its file, or of its member in a zip."""
        path = PurePosixPath(re.sub(r"(?i)\.gz$", "", self.member or file_name))
        name = self.pattern.name or " ".join(path.stem.split())
        return replace(self, pattern=replace(self.pattern, name=name))

    def warned(self, *warnings: str) -> "Reading":
        return replace(self, warnings=self.warnings + warnings)


class Fault(NamedTuple):
    """Text that was meant as a pattern and cannot be read. It does not stop those around it."""

    error: PatternError
    span: Span


Found = Reading | Fault


@dataclass(frozen=True)
class Format:
    name: str
    # Takes clean UTF-8, and finds nothing in another format. It stops one past MAX_PATTERNS.
    read: Callable[[bytes, RuleChoice], Sequence[Found]]
    write: Callable[[Pattern], str] | None = None
    suffixes: tuple[str, ...] = ()  # of the files that it writes
    has_header: bool = True  # if so, its errors stop the whole text
    lattice: str | None = None  # the name of the only one that it can hold
    drops: str = ""  # what a written file leaves out, in words
    # Where the first cell of a written file is, in a format whose scripts count from there.
    first_cell: Callable[[Pattern], tuple[int, int]] = lambda pattern: (0, 0)
