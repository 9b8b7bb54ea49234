"""A user's own folder or zip of patterns. It is listed when first needed, and read file by file."""

import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from engine import formats
from engine.errors import PatternError, PetriError
from engine.formats import Reading, archives
from engine.formats.text import to_clean_utf8
from engine.rules import Rule, RuleFiles
from engine.rules.rule_files import MAX_SOURCE_BYTES, titled
from engine.rules.rule_files import SUFFIXES as RULE_SUFFIXES
from engine.sentences import tr

PREFIX = "file:"  # of the ids, which the rest of the library's never have
MAX_FILES = 100_000  # of any kind, that are looked at


@dataclass(frozen=True, eq=False)
class File:
    """A file of a collection, by its path from the top."""

    path: str
    size: int
    open: Callable[[], IO[bytes]]
    prefix: str = PREFIX

    @property
    def id(self) -> str:
        return self.prefix + self.path

    @property
    def name(self) -> str:
        return PurePosixPath(self.path.removesuffix(".gz")).stem

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def is_rule(self) -> bool:
        return self.path.lower().endswith(RULE_SUFFIXES)

    def read(self, limit: int) -> bytes:
        """Return its bytes, or one more than the limit."""
        try:
            with self.open() as stream:
                return stream.read(limit + 1)
        except PatternError:
            raise
        except archives.DAMAGE:
            raise PatternError(tr("The file is gone, locked or damaged.")) from None


class Collection:
    """Files are found by looking their ids up in the listing, so no id can lead outside."""

    prefix = PREFIX
    suffixes: tuple[str, ...] = (
        *(".rle", ".mc", ".mcl", ".lif", ".life", ".cells"),
        *(".txt", ".csv", ".json", ".gz", ".zip"),
    )

    def __init__(self, place: Path | None = None, rules_dir: Path | None = None) -> None:
        self.place, self._rules_dir = place, rules_dir
        self.problem = ""  # why the listing is not whole

    @cached_property
    def files(self) -> dict[str, File]:
        """The files that are named like patterns, by id and in the order of their paths."""
        listed = (file for file in self._listing if file.path.lower().endswith(self.suffixes))
        return {file.id: file for file in listed}

    def read(
        self, file_id: str, rule: Rule | None = None, at: tuple[int, int] | None = None
    ) -> Reading:
        """Return the first pattern in a file."""
        file = self.files.get(file_id)
        if file is None:
            raise PatternError(self._missing(file_id.removeprefix(self.prefix)[:200]))
        data = file.read(formats.MAX_FILE_BYTES)
        first, *others = formats.read(data, rule=rule, files=self._rule_files, at=at)
        more = tr("The file holds {n} patterns, and this is the first.", n=1 + len(others))
        warnings = (*first.warnings, more) if others else first.warnings
        pattern = replace(first.pattern, name=first.pattern.name or file.name)
        return replace(first, pattern=pattern, warnings=warnings)

    def _missing(self, path: str) -> str:
        return tr("This Petri has no file {path!r} among its --patterns.", path=path)

    def _found_in(self, place: Path) -> Iterator[File]:
        return in_folder(place.resolve(), self.prefix) if place.is_dir() else _in_zip(place)

    @cached_property
    def _rule_files(self) -> RuleFiles:
        rules, room = RuleFiles(folder=self._rules_dir), formats.MAX_FILE_BYTES
        for file in self._listing:
            if file.is_rule and file.size <= room:
                room -= file.size
                # A pattern that needs a bad one is refused, with the name of its rule.
                with suppress(PetriError):
                    text = to_clean_utf8(file.read(MAX_SOURCE_BYTES)).decode()
                    rules = rules.including(titled(text, file.path))
        return rules

    @cached_property
    def _listing(self) -> list[File]:
        if self.place is None:
            return []
        try:
            found = list(islice(self._found_in(self.place), MAX_FILES))
        except archives.DAMAGE:
            self.problem = tr("{name} is gone, locked or damaged.", name=self.place.name)
            return []
        if len(found) == MAX_FILES:
            self.problem = tr("Only the first {n:,} files were looked at.", n=MAX_FILES)
        return sorted(found, key=lambda file: file.path.casefold())


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def in_folder(top: Path, prefix: str) -> Iterator[File]:
    """Yield the files in a folder and those inside it, but none that a link leads out to."""
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        for name in names:
            path = Path(folder, name)
            with suppress(OSError):
                if not _is_hidden(name) and _is_file_inside(path, top):
                    # A name need not be valid UTF-8, and an id must.
                    shown = os.fsencode(path.relative_to(top).as_posix()).decode(errors="replace")
                    yield File(shown, path.stat().st_size, partial(_open_inside, path, top), prefix)


def _is_file_inside(path: Path, top: Path) -> bool:
    return path.is_file() and path.resolve().is_relative_to(top)


def _open_inside(path: Path, top: Path) -> IO[bytes]:
    """It may have become a link to somewhere else since it was listed."""
    if not _is_file_inside(path, top):
        raise FileNotFoundError(path)
    return path.open("rb")


def _in_zip(path: Path) -> Iterator[File]:
    archive = zipfile.ZipFile(path)  # which stays open, as listing it again would be slow
    for member in archive.infolist():
        if not (member.is_dir() or any(map(_is_hidden, PurePosixPath(member.filename).parts))):
            yield File(member.filename, member.file_size, partial(archives.opened, archive, member))
