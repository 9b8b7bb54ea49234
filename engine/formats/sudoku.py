"""Sudoku puzzles as people have them: one line of 81, nine lines, a drawn grid, or a table."""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from engine.errors import PatternError
from engine.formats.limits import MAX_PATTERNS, MAX_PROSE_BYTES
from engine.formats.reading import Reading, RuleChoice
from engine.formats.text import LineSpans, bare_lines, folded
from engine.memory import borrowed
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules.models.sudoku import Sudoku, cells_with_givens
from engine.sentences import tr

NAME = tr("Sudoku")

_BLANKS = str.maketrans("._·-xX*?", "0" * 8)
_BARS = re.compile(r"[|│┃║]")
_WRAPPING = re.compile(r"[][(){}\"']")
_SEPARATORS = re.compile(r"[\s,;|│┃║/]+")
_SQUARES = re.compile(r"[0-9]*")
# As a spreadsheet writes a number, among separators.
_FRACTION = re.compile(
    r"(?<![^\s,;|\"\[(])(\d)(?:\.0*+|E\+0++){1,2}(?=[,;\t\"\])]|(?<=0) |(?<=0)$)"
)
_MISSING = re.compile(r"\b(?:NaN|nan|NA|None|null)\b")
_RULER = re.compile(r"[\s|:*]*+[-+=_\u2500-\u257f][-+=_:*|\s\u2500-\u257f]*+")
_WHOLE_PUZZLE = re.compile(r"(?<![^\s,;:])[0-9]{81}(?![^\s,;])")
_BYTES_A_CHARACTER = 128


class _Row(NamedTuple):
    number: int
    squares: str  # digits, with 0 for a blank; none for a line of words


def read(text: bytes, rules: RuleChoice) -> list[Reading]:
    """The puzzles in the first part of clean UTF-8 text."""
    rule = rules.given or Sudoku(0)
    if not isinstance(rule, Sudoku):
        return []
    if len(text) > MAX_PROSE_BYTES:
        text = text[: text.rfind(b"\n", 0, MAX_PROSE_BYTES) + 1]
    with borrowed(
        _BYTES_A_CHARACTER * min(len(text), 2**14) + 8 * len(text) + 200 * text.count(b"\n")
    ):
        plain = folded(text).encode()
        if not re.search(rb"[2-9]", plain):
            return []
        rows = list(_rows(plain))
        puzzles = list(islice(_puzzles(rows), MAX_PATTERNS + 1))
        if not puzzles:
            _refuse_near_miss([row.squares for row in rows if row.squares])
        spans = LineSpans(text)
    return [
        Reading(
            Pattern(Quadtree.from_array(cells_with_givens(list(map(int, squares)))), rule),
            NAME,
            span=spans.of(first, last),
        )
        for squares, first, last in puzzles
    ]


def _rows(text: bytes) -> Iterator[_Row]:
    """Rulers and empty lines have no meaning, but words part one puzzle from the next."""
    for number, written in bare_lines(text, margin=b"> "):
        line = written.decode()
        squares = "" if len(line) > 1000 else _squares(line)
        # Nine dashes are a row of blanks, and any other line of them is a ruler.
        if _RULER.fullmatch(line) and (len(squares) != 9 or "+" in line):
            continue
        if squares or re.search(r"[^\W_]", line):
            yield _Row(number, squares)


def _puzzles(rows: list[_Row]) -> Iterator[tuple[str, int, int]]:
    """The squares of each puzzle, and its first and last line."""
    for length, group in groupby(rows, lambda row: len(row.squares)):
        run = list(group)
        run = _without_spare_rows(run) if length == 9 else run
        height = 81 // length if length in (9, 81) else 0
        for at in range(0, len(run), height) if height and len(run) % height == 0 else ():
            squares = "".join(row.squares for row in run[at : at + height])
            if _is_puzzle(squares):
                yield squares, run[at].number, run[at + height - 1].number


def _without_spare_rows(rows: list[_Row]) -> list[_Row]:
    """Leave out a heading and empty rows, where there are too many rows to be a puzzle's."""
    if len(rows) % 9 and rows[0].squares in ("123456789", "012345678"):
        rows = rows[1:]
    filled = [at for at, row in enumerate(rows) if row.squares.strip("0")]
    if not (len(rows) % 9 and filled):
        return rows
    if len(filled) % 9 == 0:
        return [rows[at] for at in filled]
    # Only if it is plain at which end the spare ones are.
    spare = len(rows) % 9
    if filled[0] >= spare and filled[-1] == len(rows) - 1:
        return rows[spare:]
    return rows[:-spare] if filled[0] == 0 and filled[-1] < len(rows) - spare else rows


def _squares(line: str) -> str:
    """The digits of a line, with 0 for a blank, or nothing if it holds anything else."""
    line = _WRAPPING.sub("", _FRACTION.sub(r"\1", _MISSING.sub("0", line))).translate(_BLANKS)
    if not line.startswith(("#", "!")) and (whole := _WHOLE_PUZZLE.search(line)):
        return whole[0]  # a list may have a rating or the solution beside it
    fields = _fields(line)
    if fields and all(len(field.strip()) <= 1 for field in fields):
        squares = "".join(field.strip() or "0" for field in fields)
    else:
        pieces = _SEPARATORS.split(line)
        # Pieces of other or mixed lengths are numbers, such as coordinates.
        lengths = set(map(len, pieces)) - {0}
        is_grouped = lengths in ({1}, {3}) or min(lengths, default=0) > 7
        squares = "".join(pieces) if is_grouped else ""
    return squares if _SQUARES.fullmatch(squares) else ""


def _fields(line: str) -> list[str]:
    """The nine fields of a table's row, in which a blank may be left empty."""
    for separator in ",;\t":
        fields = line.split(separator)
        if len(fields) >= 9 and not "".join(fields[9:]).strip():
            return fields[:9]
    if 0 < line.count("\t") <= 8:
        return (line.split("\t") + [""] * 8)[:9]  # editors trim the last tabs
    between_bars = _BARS.split(line)[1:-1]
    if [len(box) for box in between_bars] == [7] * 3:
        return [square for box in between_bars for square in box[1::2]]
    return between_bars if len(between_bars) == 9 else []


def _is_puzzle(squares: str) -> bool:
    """A matrix of cells is mostly 1s, or has few states, and a puzzle's digits are varied."""
    givens = squares.replace("0", "")
    return 2 * givens.count("1") < len(givens) and (len(set(givens)) > 3 or len(givens) <= 9)


def _refuse_near_miss(rows: list[str]) -> None:
    squares = "".join(rows)
    if not (72 <= len(squares) <= 90 and _is_puzzle(squares)):
        return
    are_nine_wide = sum(len(row) != 9 for row in rows) <= 2
    are_varied = 2 * sum(len(set(row)) > 2 for row in rows) >= len(rows)
    if not (are_nine_wide and are_varied):
        return
    if len(rows) == 1:
        raise PatternError(tr("A Sudoku has 81 squares, and this has {count}.", count=len(squares)))
    if len(rows) != 9:
        raise PatternError(tr("A Sudoku has 9 rows, and this has {count}.", count=len(rows)))
    for at, row in enumerate(rows):
        if len(row) != 9:
            raise PatternError(
                tr(
                    "Row {row} of this Sudoku has {count} squares, not 9.",
                    row=at + 1,
                    count=len(row),
                )
            )
