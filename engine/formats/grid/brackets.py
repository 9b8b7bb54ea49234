"""Grids as programs write them: lists of lists, or one list with a row to each line."""

import re
from collections.abc import Iterator
from itertools import pairwise

from engine.errors import PatternError
from engine.formats.grid.values import Marks, Row, Table, is_usual, tally, value_of, values_of
from engine.sentences import tr

_BRACKETED = re.compile(r"[(\[{]([^()\[\]{}]*+)[)\]}]")
# A remark has words, and "#" alone or in quotes is a cell.
_REMARK = re.compile(
    r"(?m)(?<![\"'#.])(?:#|//)[ \t]*+[^\W_](?![ \t]*+[,\])}]).*|^\.\.\. (?= *[(\[])"
)
_BETWEEN_ROWS = re.compile(r"[\s,;\\]*+(?:(?:- |vec!|new \w++\[\]|listOf|arrayOf|List\.of|c)\s*+)?")
_REST_OF_MATRIX = re.compile(r"(?:[^\nA-Za-z]|\n(?=[^\nA-Za-z]++$))*+", re.MULTILINE)
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")
_NEARBY = 1000


def tables_in(text: str) -> Iterator[tuple[Table, Marks | PatternError]]:
    """Each run of bracketed rows that is not a turn of phrase, such as "at (0, 1)"."""
    text = _REMARK.sub("", text)
    done, line = 0, 1
    for run in _runs(text):
        start, end = run[0].start(), run[-1].end()
        if start < done:
            continue
        before = re.sub(r"(?:vec!|listOf|arrayOf|List\.of)$", "", text[done:start]).rstrip()
        first = line + text.count("\n", done, start)
        line, done = first + text.count("\n", start, end), end
        after = text[end : end + _NEARBY].lstrip(" \t\n,;\\")
        is_enclosed = before.endswith(_OPENING)
        rows = _rows(run, is_enclosed)
        counts = tally(rows)
        marks = Marks.among(counts, has_blanks=any("" in list(row) for row in rows))
        is_mostly_cells = 2 * sum(counts[mark] for mark in marks.all) > counts.total()
        if not (is_mostly_cells and all(map(is_usual, marks.all)) and _is_wide(rows, run, marks)):
            continue
        table = Table(rows, (), (first, line))
        is_alone = not after and not before and end - start == len(text.strip())
        if is_enclosed != after.startswith(_CLOSING) and len(run) > 1 - is_enclosed:
            near = len(rows) + 1 if is_enclosed else 1
            if len(run) > 1 or "0" in marks.all:
                # Its other rows are no grid of their own.
                rest = next(_REST_OF_MATRIX.finditer(text, end))[0]
                line, done = line + rest.count("\n"), end + len(rest)
                table = table._replace(span=(first, line))
                yield (
                    table,
                    PatternError(
                        tr("The matrix has a bracket missing near row {near}.", near=near)
                    ),
                )
        elif is_enclosed or is_alone or len(rows) > 2 or (rows[1:] and line > first):
            yield table, marks


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for match in _BRACKETED.finditer(text):
        if run and not _BETWEEN_ROWS.fullmatch(text, run[-1].end(), match.start()):
            yield run
            run = []
        run.append(match)
    if run:
        yield run


def _rows(run: list[re.Match[str]], is_enclosed: bool) -> list[Row]:
    if len(run) > 1 or (is_enclosed and "\n" not in run[0][1].strip()):
        return [_row(match[1]) for match in run]
    values = [value_of(value) for value in run[0][1].replace(",", " ").split()]
    if values and all(len(value) > 1 and not value.strip("01") for value in values):
        return list(values)
    if re.search(r"([\"'])[^\"',]{2,}+\1", run[0][1]):
        return []  # strings, which are read line by line
    lines = [line for line in re.split("[;\n]", run[0][1]) if line.strip(" \t,")]
    rows = [_row(line) for line in lines]
    # A flat list that is printed a value to a line has no rows.
    return rows if any(len(row) > 1 for row in rows) else []


def _row(text: str) -> Row:
    """The values between a pair of brackets. A blank in quotes is a cell."""
    fields: list[str] = re.findall(r"\"[^\"]*+\"|'[^']*+'|[^\s,;]++", text)
    if len(fields) == 1 and re.fullmatch(r"[01]++|[\"'][^\"']{2,}+[\"']", fields[0]):
        return fields[0].strip("\"'")
    return values_of(fields)


def _is_wide(rows: list[Row], run: list[re.Match[str]], marks: Marks) -> bool:
    """Whether it is more than the indices in a[0][1], or the boxes in [x][ ][x]."""
    if not marks.all:
        return False
    gaps = (one.string[one.end() : other.start()] for one, other in pairwise(run))
    return any(len(row) > 1 for row in rows) or any("," in gap for gap in gaps)
