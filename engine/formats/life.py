"""Life 1.05, which places blocks of dots and stars, and Life 1.06, which lists coordinates."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise

import numpy as np

from engine.errors import LimitError, PatternError
from engine.formats.limits import MAX_LINES, MAX_PATTERNS
from engine.formats.pictures import cells_in
from engine.formats.reading import Reading, RuleChoice
from engine.formats.text import (
    LINE_START,
    LineSpans,
    bare_lines,
    bytes_for_lines,
    has_sign,
    joined,
    require_two_states,
)
from engine.memory import Loan
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import LIFE
from engine.sentences import tr

MAX_WRITTEN_CELLS = MAX_LINES // 2
_RUNS_A_PART = 1024

_PAIR = rb"([-+]?\d{1,18})[\s,;]+([-+]?\d{1,18})"
_HEADER = re.compile(rb"#life *1\.0[56]", re.IGNORECASE)
_BLOCK = re.compile(rb"#[Pp](?:\s*" + _PAIR + rb")?")
_RULE = re.compile(rb"#R(?:ule\b)?[\s=:]*+(.*)", re.IGNORECASE)
_RLE = re.compile(rb"(?i)x *=|\d*+[bo$][\dbo$]*+!?$")
_OTHER_HEADER = re.compile(rb"(?i)x *=|!|x[spq]\d++_")
_POINT = re.compile(_PAIR)
# Old files may have no header, and start with a block.
_OPENING = re.compile(LINE_START + rb"#(?:life *1\.0[56]\b|P *-?\d++ +-?\d++[\s>]++[.*]++[ \t]*+$)")


@dataclass
class _File:
    """What has been read of one pattern. A point is kept as a row of one cell."""

    first: int  # the number of its first line
    name: str = "Life 1.05"
    last: int = 0  # that of its last line of cells
    style: bytes = b""  # how that line writes a live cell
    is_over: bool = False
    rule: str | None = None
    comments: list[str] = field(default_factory=list)
    rows: list[bytes] = field(default_factory=list)
    places: "array[int]" = field(default_factory=lambda: array("q"))  # x and y in turn
    cursor: tuple[int, int] = (0, 0)

    def add(self, line: bytes) -> bool:
        """Take in a line that is not empty; say whether it belongs to the format."""
        if point := _POINT.fullmatch(line):
            self.rows.append(b"*")
            self.places.extend((int(point[1]), int(point[2])))
        elif not line.strip(b".*Oo"):
            self.rows.append(line)
            self.places.extend(self.cursor)
            self.cursor = (self.cursor[0], self.cursor[1] + 1)
        elif block := _BLOCK.fullmatch(line):
            self.cursor = (int(block[1] or 0), int(block[2] or 0))
        elif rule := _RULE.fullmatch(line):
            self.rule = rule[1].decode()
        elif line[:2].upper() in (b"#D", b"#C"):
            self.comments.append(line[2:].decode().removeprefix(" "))
        else:
            return line.startswith(b"#") and not re.match(rb"#[Pp][-+\s\d]|#[#.]*+$(?<!^#)", line)
        return True

    def reading(self, spans: LineSpans, rules: RuleChoice, loan: Loan) -> Reading:
        lefts, ys = np.array(self.places, np.int64).reshape(-1, 2).T
        cells = loan.keep(cells_in(self.rows, lefts, ys))
        pattern = Pattern(cells, rules.rule(self.rule), comments=tuple(self.comments))
        return Reading(pattern, self.name, span=spans.of(self.first, max(self.first, self.last)))

    def ends_before(self, line: bytes, after_gap: bool) -> bool:
        """Whether a line is of another format: its header, or other signs after an empty line."""
        if not (self.style and after_gap):
            return self.style not in (b"", b"o") and bool(_OTHER_HEADER.match(line))
        if line.startswith(b"#") and not re.fullmatch(rb"[#.]{2,}", line):
            return False
        return _style(line) not in (b"", self.style)


def _style(line: bytes) -> bytes | None:
    """How a line writes a live cell, or None if it holds no cells."""
    if _POINT.fullmatch(line):
        return b"0 0"
    return None if line.strip(b".*Oo") else line.strip(b".")[:1]


def read(text: bytes, rules: RuleChoice) -> list[Reading]:
    """The patterns in clean UTF-8 text, if it is in either format."""
    if not has_sign(_OPENING, text):
        return []
    with Loan() as loan:
        loan.add(bytes_for_lines(text))
        spans = LineSpans(text)
        return [file.reading(spans, rules, loan) for file in _files_in(text)]


def _files_in(text: bytes) -> list[_File]:
    files: list[_File] = []
    stray = 0  # the first line of prose since the last pattern began
    has_rle = False
    lines = pairwise(chain([(0, b"")], bare_lines(text)))
    for (_, before), (number, line) in lines:
        header = _HEADER.match(line)
        if header and len(files) > MAX_PATTERNS + 1:
            break
        if header or (not (files or has_rle) and line.startswith(b"#")):
            files.append(_File(number, "Life 1.06" if b"1.06" in line else "Life 1.05"))
            stray = 0
        if header or not line or not files:
            continue
        file = files[-1]
        file.is_over = file.is_over or file.ends_before(line, before in (b"", b"code"))
        if file.is_over:
            if _BLOCK.fullmatch(line):
                raise _bad_line(stray)
            stray = stray or number
        elif len(files) == 1 and file.style in (b"", b"o") and _RLE.match(line):
            files, stray, has_rle = [], 0, True  # perhaps under a header left from a conversion
        else:
            stray = _take(file, line, number, stray)
    filled = [file for file in files if file.rows]
    if stray and not filled:
        raise _bad_line(stray)
    return filled or files[-1:]


def _take(file: _File, line: bytes, number: int, stray: int) -> int:
    """Give a file a line. Returns the first line of prose in it, which no cells may follow."""
    rows_before = len(file.rows)
    if not file.add(line):
        if re.match(rb"[-+]?\d|[.*#]", line) and not re.search(rb"[A-Za-z]{3}", line):
            raise _bad_line(number)
        return stray or number
    if len(file.rows) > rows_before:
        if stray:
            raise _bad_line(stray)
        file.last, file.style = number, file.style or _style(line) or b""
    return stray


def _bad_line(number: int) -> PatternError:
    return PatternError(
        tr("Line {number} is neither a row of . and * nor a pair of coordinates.", number=number)
    )


def write(pattern: Pattern) -> str:
    """A Life 1.06 file. It keeps the position, but not the generation or the name."""
    require_two_states(pattern, "Life 1.06")
    cells: Quadtree = pattern.cells
    if cells.population > MAX_WRITTEN_CELLS or max(map(abs, cells.bounds or [0])) >= 10**18:
        raise LimitError(tr("The pattern is too large for Life 1.06. Save it as .rle or .mc."))
    head = "#Life 1.06\n" + f"#R {pattern.rule}\n" * (pattern.rule != LIFE)
    return joined(chain([head], _coordinate_lines(cells)))


def _coordinate_lines(cells: Quadtree) -> Iterator[str]:
    left, top, _, _ = cells.bounds or (0, 0, 0, 0)
    for runs in cells.run_batches(_RUNS_A_PART):
        spans = zip(
            (runs.xs + left).tolist(), (runs.ys + top).tolist(), runs.lengths.tolist(), strict=True
        )
        points = ((x + along, y) for x, y, length in spans for along in range(length))
        while part := "".join(f"{x} {y}\n" for x, y in islice(points, _RUNS_A_PART)):
            yield part
