"""Golly's .rule files: a table or a tree, colours and names. Older .table and .tree files too."""

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

import numpy as np

from engine.errors import LimitError, RuleError
from engine.rules.designs.files import read_design, table_lines
from engine.rules.designs.rules import rule_of
from engine.rules.lattices import HEXAGONAL, SQUARE, Lattice
from engine.rules.rule import MAX_STATES, Colour, Rule, gradient
from engine.rules.tables import Lines, Table, read_table
from engine.rules.trees import Tree
from engine.sentences import tr

MAX_SOURCE_BYTES = 8 * 2**20
SUFFIXES = (".tree", ".table", ".rule")  # Golly prefers the later
NAME = r"[^\s:/\\]{1,200}"

_TITLE = re.compile(rf"(?im)^[ \t]*+@RULE[ \t]+({NAME})(?!\S)")
_UNTITLED = re.compile(
    r"(?i)(?:\s*+#.*+)*+\s*+(?:(n_states|neighbou?rhood|symmetries) *+:|num_states *+=)"
)
_SECTION = re.compile(r"^[ \t]*@([A-Z]+)\b(.*)", re.IGNORECASE)
_DEFAULT_COLOURS = [
    (56, 160, 255), (240, 80, 90), (34, 197, 94), (235, 200, 30),
    (200, 90, 230), (30, 200, 200), (245, 140, 40), (150, 150, 170),
]  # fmt: skip


@dataclass(frozen=True)
class FileRule(Rule):
    """A rule from a file. Two are equal if their texts are, whatever they are called."""

    name: str
    text: str = field(repr=False)
    logic: Table | Tree = field(compare=False, repr=False)
    palette: tuple[Colour, ...] = field(compare=False, repr=False)
    names: tuple[str, ...] = field(default=(), compare=False, repr=False)
    is_hexagonal: bool = field(default=False, compare=False, repr=False, kw_only=True)

    @property
    def notation(self) -> str:
        return self.name

    @property
    def states(self) -> int:
        return len(self.palette) + 1

    @property
    def lattice(self) -> Lattice:
        return HEXAGONAL if self.is_hexagonal else SQUARE

    @property
    def source(self) -> str:
        return self.text

    @property
    def colours(self) -> tuple[Colour, ...]:
        return self.palette

    @cached_property
    def prominence(self) -> tuple[int, ...]:
        """A state counts as lively by the share of the rule's cases in which it changes."""
        states, logic = np.arange(self.states), self.logic
        if isinstance(logic, Table):
            applies = logic.sets[logic.inputs[:, 0]]
            changes = applies & (logic.outputs[:, None] != states)
            shares = changes.sum(axis=0) / np.maximum(1, applies.sum(axis=0))
            # Many tables list only changes. Then a change that more surroundings bring counts more.
            chances = logic.sets.mean(axis=1)[logic.inputs[:, 1:]].prod(axis=1)
            shares += np.array([min(1, chances[column].sum()) for column in changes.T])
        else:
            shares = (logic.levels()[-1] != states).mean(axis=0)
        return tuple(sorted(range(1, self.states), key=lambda state: -shares[state]))

    @property
    def state_names(self) -> tuple[str, ...]:
        return self.names


@dataclass(frozen=True)
class RuleFiles:
    """Where to look for a rule by name: texts that came with a pattern, and a folder."""

    texts: Mapping[str, str] = field(default_factory=dict)
    folder: Path | None = None
    fallback: Path | None = None  # a folder for names that mean nothing else

    def including(self, *sources: str | None) -> "RuleFiles":
        """Return these and some more texts, each of which begins with its @RULE line."""
        named = {name_in(source): source for source in sources if source}
        return replace(self, texts={**self.texts, **named})

    def in_folder(self, name: str) -> str | None:
        """Return the text of the folder's file for a rule, if it has one."""
        file = _file_for(name, self.folder)
        return _text_of(file) if file else None

    def in_fallback(self, name: str) -> str | None:
        """Do the same for the fallback. Its files are not the user's, so no link may lead out."""
        file = _file_for(name, self.fallback)
        if file and self.fallback and file.resolve().is_relative_to(self.fallback.resolve()):
            return _text_of(file)
        return None


def _file_for(name: str, folder: Path | None) -> Path | None:
    # Names are compared with the folder's own, so no name can lead out of it.
    listings = (folder.glob(f"*{end}") if folder else () for end in SUFFIXES)
    files = {file.stem: file for listing in listings for file in listing}
    file = files.get(name) or {stem.lower(): f for stem, f in files.items()}.get(name.lower())
    return file if file and file.is_file() else None


def _text_of(file: Path) -> str:
    with file.open("rb") as opened:
        data = opened.read(MAX_SOURCE_BYTES + 1)
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if len(data) > MAX_SOURCE_BYTES:
        raise _too_large()
    return titled(data.decode("utf-16" if is_wide else "utf-8-sig", "replace"), file.name)


def is_untitled(text: str) -> bool:
    """Whether a text begins as a .table or a .tree file does."""
    return bool(_UNTITLED.match(text))


def titled(text: str, file_name: str) -> str:
    """Return a .table or .tree file as a .rule file named after it, and any other as it is."""
    if not (start := _UNTITLED.match(text)):
        return text
    stem = PurePosixPath(file_name.replace("\\", "/")).stem
    name = re.sub(r"[\s:@|]", "_", stem[:200]) or "Untitled"
    return f"@RULE {name}\n@{'TABLE' if start[1] else 'TREE'}\n{text}"


def name_in(source: str) -> str:
    """Return the name that a rule file gives itself."""
    match = _TITLE.search(source)
    if not match:
        raise RuleError(tr("A rule file must begin with @RULE and a name."))
    return match[1]


@lru_cache(maxsize=16)
def read_rule_file(source: str) -> Rule:
    """Return the rule in a file's text."""
    if len(source) > MAX_SOURCE_BYTES:
        raise _too_large()
    name, sections = name_in(source), _sections(source)
    kind = next((kind for kind in sections if kind in ("TABLE", "TREE")), None)
    if designed := _designed(sections, kind):
        return designed
    if kind is None:
        raise RuleError(tr("its file has no @TABLE or @TREE"))
    logic = read_table(sections[kind]) if kind == "TABLE" else _read_tree(sections[kind])
    states = logic.states if isinstance(logic, Table) else logic.branches.shape[1]
    # Lines are tidied, so that the text is the same after a trip through a pattern file.
    lines = source[next(_TITLE.finditer(source)).start() :].splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines).strip() + "\n"
    # A tree cannot say that it is hexagonal, so Petri adds a section that Golly skips.
    is_hexagonal = (isinstance(logic, Table) and len(logic.neighbours) == 6) or any(
        line == "hexagonal" for _, line in sections.get("LATTICE", [])
    )
    palette = _read_colours(sections.get("COLORS", []), states)
    names = _read_names(sections.get("NAMES", []), states)
    return FileRule(name, text, logic, palette, names, is_hexagonal=is_hexagonal)


def _designed(sections: Mapping[str, Lines], kind: str | None) -> Rule | None:
    """Return the rule of a file's design, unless the table that Golly would run differs."""
    if "DESIGN" not in sections:
        return None
    try:
        design = read_design("\n".join(line for _, line in sections["DESIGN"]))
    except RuleError:
        if kind:
            return None
        raise
    is_edited = kind and [line for _, line in sections[kind]] != table_lines(design)
    return None if is_edited else rule_of(design)


def _too_large() -> LimitError:
    return LimitError(
        tr("The rule file is larger than {megabytes} MB.", megabytes=MAX_SOURCE_BYTES // 2**20)
    )


def _sections(source: str) -> dict[str, list[tuple[int, str]]]:
    sections: dict[str, list[tuple[int, str]]] = {}
    current: list[tuple[int, str]] = []
    for number, line in enumerate(source.splitlines(), 1):
        if heading := _SECTION.match(line):
            current = []
            sections.setdefault(heading[1].upper(), current)
        elif content := line.partition("#")[0].strip():
            current.append((number, content))
    return sections


def _read_tree(lines: Lines) -> Tree:
    settings: dict[str, int] = {}
    levels: list[int] = []
    nodes: list[list[int]] = []
    for number, line in lines:
        if setting := re.fullmatch(r"(num_\w+) *= *([0-9]{1,9})", line.lower()):
            if nodes:
                raise RuleError(
                    tr(
                        "line {number}: {setting} must come before the nodes",
                        number=number,
                        setting=setting[1],
                    )
                )
            settings[setting[1]] = int(setting[2])
            continue
        if not re.fullmatch(r"(?:[0-9]{1,9}+\s*+)++", line):
            raise RuleError(
                tr("line {number}: a node of a tree is a row of numbers", number=number)
            )
        level, *branches = map(int, line.split())
        states = settings.get("num_states", 0)
        if len(branches) != states or not 2 <= states <= MAX_STATES:
            raise RuleError(
                tr(
                    "line {number}: a node needs num_states branches, 2 to {most}",
                    number=number,
                    most=MAX_STATES,
                )
            )
        if max(branches) >= (states if level == 1 else len(nodes)) or (
            level != 1 and any(levels[branch] != level - 1 for branch in set(branches))
        ):
            raise RuleError(
                tr(
                    "line {number}: a branch leads to no state or node of the level below",
                    number=number,
                )
            )
        levels.append(level)
        nodes.append(branches)
    neighbours = settings.get("num_neighbors")
    if neighbours not in (4, 8) or levels[-1:] != [neighbours + 1]:
        raise RuleError(tr("its tree must ask about 4 or 8 neighbours and then the cell itself"))
    in_empty_space = len(nodes) - 1
    for _ in range(neighbours + 1):
        in_empty_space = nodes[in_empty_space][0]
    if in_empty_space:
        raise RuleError(tr("it brings empty space to life, which would fill the plane"))
    return Tree(np.array(nodes, np.uint32), len(nodes) - 1, sees_corners=neighbours == 8)


def _read_names(lines: Lines, states: int) -> tuple[str, ...]:
    """Read lines of a state and what it stands for."""
    matches = (re.fullmatch(r"([0-9]{1,3})[\s,:=]++(.+)", line) for _, line in lines)
    names = {int(match[1]): match[2][:60] for match in matches if match}
    if not names.keys() & range(1, states):
        return ()
    return tuple(names.get(state, tr("state {state}", state=state)) for state in range(1, states))


def _read_colours(lines: Lines, states: int) -> tuple[Colour, ...]:
    """Read lines of `state r g b`, or of two colours for a gradient. Others are comments."""
    colours = [_DEFAULT_COLOURS[index % len(_DEFAULT_COLOURS)] for index in range(states - 1)]
    for _, line in lines:
        leading = re.match(r"(?:[0-9]{1,3}\b[\s,]*){0,6}", line)
        match [
            min(255, int(number)) for number in re.findall(r"\d+", leading[0] if leading else "")
        ]:
            case [red, green, blue, last_red, last_green, last_blue]:
                last = (last_red, last_green, last_blue)
                colours = list(gradient((red, green, blue), last, states - 1))
            case [state, red, green, blue, *_] if 0 < state < states:
                colours[state - 1] = (red, green, blue)
    return tuple(colours)
