"""Find the tables in a text, and read those that are grids."""

import re
from collections.abc import Iterator
from itertools import islice

from engine.errors import PatternError
from engine.formats.grid import blocks, brackets, ends
from engine.formats.grid.lines import Line, lines_of
from engine.formats.grid.spelling import respelled, rows_of_one_line
from engine.formats.grid.values import BLANKS, Marks, Row, Table, is_usual, is_value, quoted, tally
from engine.formats.limits import MAX_PATTERNS, check_table_size
from engine.formats.pictures import cells_in
from engine.formats.plaintext import credited
from engine.formats.reading import Fault, Found, Reading, RuleChoice
from engine.formats.text import LineSpans
from engine.memory import Loan
from engine.sentences import series, tr, tr_context, tr_plural
from engine.view import Box

NAME = tr_context("format", "grid")

_MOST_SKIPPED_NAMED = 5
_BYTES_A_CHARACTER, _BYTES_A_ROW = 64, 1024


def read(text: bytes, rules: RuleChoice) -> list[Found]:
    """The grids in clean UTF-8 text."""
    if not check_table_size(text):
        return []
    with Loan() as loan:
        loan.add(_bytes_for(text))
        return _Page(text, respelled(text), rules, loan).read()


def _bytes_for(text: bytes) -> int:
    """Most of a text may be the blanks that other formats have left."""
    rows = sum(map(text.count, (b"\n", b"[", b"(", b"{", b";", b'",', b"',", b"\\n")))
    empty = 3 * text.count(b"\n\n\n")
    blanks = 64 * text.count(b" " * 64)
    return _BYTES_A_CHARACTER * (len(text) - blanks + blanks // 8) + _BYTES_A_ROW * (
        rows - empty + empty // 4
    )


class _Page:
    """A text that is being read."""

    def __init__(self, text: bytes, plain: str, rules: RuleChoice, loan: Loan) -> None:
        self.plain, self.rules, self.loan = plain, rules, loan
        self.written = text.split(b"\n")
        self.spans = LineSpans(text)
        self.lines: list[Line] = []
        self.filled: list[int] = []  # the numbers of the lines with more than a comment
        self.used: set[int] = set()  # the numbers of the lines that belong to a grid
        self.marks: list[Marks] = []

    def read(self) -> list[Found]:
        listed = list(islice(brackets.tables_in(self.plain), MAX_PATTERNS + 1))
        texts = self.plain.split("\n")
        for table, _ in listed:
            first, last = table.span
            texts[first - 1 : last] = ["a list"] * (last + 1 - first)
        self.lines = list(lines_of(texts))
        if not listed and (rows := rows_of_one_line(self.plain)):
            number = next(line.number for line in self.lines if not line.is_empty)
            self.lines = [Line(number, row, row, row) for row in rows]
        self.filled = [line.number for line in self.lines if not (line.is_empty or line.is_comment)]
        found = [self._found(table, marks) for table, marks in listed if not _are_places(table)]
        drawn = (pair for pair in blocks.tables_in(self.lines) if self._is_grid(*pair))
        for table, marks in islice(drawn, MAX_PATTERNS + 1):
            found.append(self._found(ends.judged(table, marks, texts), marks))
        return [*found, *self._skipped()]

    def _is_grid(self, table: Table, marks: Marks) -> bool:
        """Whether a table is more than prose, or a bit of its decoration."""
        counts = tally(table.rows)
        rows = [row for row in table.rows if row]
        share = sum(counts[mark] for mark in marks.all) / max(1, counts.total())
        if share <= 0.6 or not all(map(is_value, marks.all)) or _are_places(table):
            return False
        is_alone = table.span[0] <= self.filled[0] and self.filled[-1] <= table.span[1]
        width = max(map(len, rows))
        if not all(map(is_usual, marks.all)):
            is_rectangle = len(set(map(len, rows))) == 1 or not marks.dead
            is_symbol = not any(mark in "()[]{}<>/" for mark in marks.all)
            least = 2 if is_alone else 3
            return is_rectangle and is_symbol and share > 0.9 and min(width, len(rows)) >= least
        if len(rows) == 1:
            is_plain = share == 1 and "b" not in marks.all and (marks.alive or "0" in marks.dead)
            return bool(is_alone and is_plain and not self._has_words(table.span[0]))
        if marks.dead and marks.alive:
            is_mixed = any(len(set(row) & marks.all) > 1 for row in rows)
            return is_alone or (width > 1 and (is_mixed or len(rows) > 2 or "0" in marks.dead))
        if not marks.alive:
            return marks.dead <= {"0", "false"} or (is_alone and marks.dead == {"."})
        # Banners and margins are drawn with one sign, too.
        has_gaps = any(value in BLANKS for row in rows for value in _stripped(row))
        is_staggered = len({len(row) - len(_stripped(row)) for row in rows}) > 1
        is_shape = width > 1 and (has_gaps or is_staggered or marks.alive.isdisjoint("#*+"))
        return is_alone or (is_shape and counts.total() > 2)

    def _has_words(self, number: int) -> bool:
        return any(line.has_words for line in self.lines if line.number == number)

    def _found(self, table: Table, marks: Marks | PatternError) -> Found:
        first, last = table.span
        self.used.update(range(first, last + 1))
        span = self.spans.of(first, last)
        if isinstance(marks, PatternError):
            return Fault(marks, span)
        self.marks.append(marks)
        if problem := _problem(table, marks):
            return Fault(PatternError(problem), span)
        rows = [_as_plaintext(row, marks) for row in table.rows]
        pattern, names_rule = credited(
            self.loan.keep(cells_in(rows)), self._comments_above(first), self.rules
        )
        assumed = () if marks.are_conventional else (marks.assumption,)
        return Reading(
            pattern,
            tr_context("format", "matrix") if marks.all <= {"0", "1", "false", "true"} else NAME,
            assumed + table.notes + _could_be_places(table),
            names_rule=names_rule,
            span=span,
            frame=Box.at(0, 0, max(1, *map(len, rows)), len(rows)),
            is_guess=bool(assumed),
        )

    def _comments_above(self, number: int) -> list[str]:
        """The "!" lines between a grid and the one before it."""
        comments = []
        while (number := number - 1) and number not in self.used:
            line = self.written[number - 1].lstrip(b" \t>")
            if line.startswith(b"!"):
                comments.append(line[1:].decode().strip())
        return comments[::-1]

    def _skipped(self) -> Iterator[Fault]:
        """A complaint about the lines that look like rows of a grid, but are in none."""
        signs = {(m.dead, m.alive) for m in self.marks if m.alive and max(map(len, m.all)) == 1}
        numbers = sorted(
            {
                line.number
                for dead, alive in islice(signs, _MOST_SKIPPED_NAMED)
                for line in self.lines
                if line.number not in self.used and self._looks_like_row(line, dead, alive)
            }
        )
        if numbers:
            which = series(map(str, numbers[:_MOST_SKIPPED_NAMED]))
            problem = tr_plural(
                "Line {which} looks like cells, but fits no grid.",
                "Lines {which} look like cells, but fit no grid.",
                len(numbers),
                which=which,
            )
            yield Fault(PatternError(problem), (0, 0))

    def _looks_like_row(self, line: Line, dead: frozenset[str], alive: frozenset[str]) -> bool:
        if line.is_comment or alive.isdisjoint(line.text):
            return False
        is_beside = not self.used.isdisjoint((line.number - 1, line.number + 1))
        sign = "[" + re.escape("".join(dead | alive)) + "]"
        runs = re.findall(rf"(?<![\w.]){sign}(?:[ ,;\t|]*+{sign}){{2,}}+(?!\w)", line.text)
        runs = [run for run in runs if not alive.isdisjoint(run)]
        if is_beside or not line.has_words:
            return any(len(run) > 3 or not run.isdecimal() or not line.has_words for run in runs)
        return any(not dead.isdisjoint(run) and len(run) > 4 for run in runs)


def _stripped(row: Row) -> Row:
    """A row from its first value that is not blank."""
    return row[next((at for at, value in enumerate(row) if value not in BLANKS), 0) :]


def _are_places(table: Table) -> bool:
    """Whether a table is rather a list of coordinates, each perhaps with the state 1."""
    rows = [row for row in table.rows if row]
    rows = rows[1:] if rows and all(map(str.isalpha, rows[0])) else rows  # such as x y
    if len(rows) < 3 or max(map(len, rows)) > 3:
        return False
    values = tally(rows).keys()
    are_numbers = all(re.fullmatch(r"[-+]?\d+(?:\.\d+)?", value) for value in values)
    are_pairs = sum(len(row) <= 2 or row[2] == "1" for row in rows) == len(rows)
    is_single = max(map(len, rows)) == 1 and bool(table.notes)  # what was left of numbered pairs
    are_distinct = len(set(map(tuple, rows))) == len(rows)
    is_varied = len(values) > 2 or (are_distinct and not values <= {"0", "1"})
    return are_numbers and are_pairs and (is_varied or is_single)


def _could_be_places(table: Table) -> tuple[str, ...]:
    rows = table.rows
    are_pairs = len(rows) in (3, 4) and all(len(row) == 2 and set(row) <= {*"01"} for row in rows)
    if are_pairs and len(set(map(tuple, rows))) == len(rows):
        return (tr("The pairs of 0s and 1s were read as rows of cells, not as coordinates."),)
    return ()


def _problem(table: Table, marks: Marks) -> str | None:
    """What is wrong with the first row that has a third value, or too many or too few."""
    is_listed = not table.numbers
    rows = [(y, row) for y, row in enumerate(table.rows, 1) if row or is_listed]
    for y, row in rows:
        line = table.span[0] if is_listed else table.numbers[y - 1]
        if strangers := marks.strangers(row):
            x = min(map(row.index, strangers))
            known = quoted(marks.all)
            value = tr("a blank") if row[x] == "\N{OPEN BOX}" else repr(row[x][:20])
            return tr(
                "Line {line}: Row {row}, column {column} holds {value}, among cells of {known}.",
                line=line,
                row=y,
                column=x + 1,
                value=value,
                known=known,
            )
        first, first_row = rows[0]
        if len(row) != len(first_row) and not table.is_picture:
            return tr(
                "Line {line}: Row {row} has {count} values, but row {first} has {width}.",
                line=line,
                row=y,
                count=len(row),
                first=first,
                width=len(first_row),
            )
    return None


def _as_plaintext(row: Row, marks: Marks) -> bytes:
    if isinstance(row, str):
        signs = {
            ord(mark): "O" if mark in marks.alive else "." for mark in marks.all if len(mark) == 1
        }
        return row.translate(signs).encode()
    return b"".join([b"O" if value in marks.alive else b"." for value in row])
