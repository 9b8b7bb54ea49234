"""The first and last rows of a table, where a comment's sign or a number can pass for cells."""

import re
from collections.abc import Sequence

from engine.formats.grid.values import Marks, Table
from engine.sentences import tr

_COMMENT = re.compile(r"\s*+#.*[^\W\d_]{2}")
_ROUND_NUMBER = re.compile(r"\s*+10{1,6}+\s*+")


def judged(table: Table, marks: Marks, texts: Sequence[str]) -> Table:
    """The table without the end of a comment, and with a note on each end that is in doubt."""
    if table.is_picture and "#" in marks.all:
        return _with_hashes_judged(_with_hashes_judged(table, marks, texts, 1), marks, texts, -1)
    if marks.all <= {"0", "1"} and len(table.rows) > 2:
        # Many a pattern begins with such a row, so there it takes a square below to raise doubt.
        ends = (0, -1) if len(table.rows) == len(table.rows[-1]) + 1 else (-1,)
        for number in (table.numbers[end] for end in ends):
            if _ROUND_NUMBER.fullmatch(text := texts[number - 1]):
                note = tr(
                    "The {text} on line {number} was read as cells, not as a number.",
                    text=text.strip(),
                    number=number,
                )
                table = table._replace(notes=(*table.notes, note))
    return table


def _with_hashes_judged(table: Table, marks: Marks, texts: Sequence[str], step: int) -> Table:
    """Judge the lines of nothing but # at the top, or with a step of -1 those at the bottom."""
    rows, numbers = table.rows[::step], table.numbers[::step]
    widths = {len(row) for row in rows if set(row) - {"#"}}
    # Among rows of many lengths, only a lone # is suspect.
    is_suspect = [
        set(row) <= {"#"} and (len(row) not in widths if len(widths) == 1 else len(row) < 2)
        for row in rows
    ]
    start = 0 if all(is_suspect) else is_suspect.index(False)
    if not start or not rows[0]:
        return table
    rest = [row for row in rows[start:] if row]
    # Where rows are written out to their last dead cell, one of another length stands out.
    stands_out = len(widths) == 1 and any(row[-1] in marks.dead for row in rest)
    is_lone = len(rows[0]) == 1
    outside = numbers[0] - 1 - step
    is_by_comment = 0 <= outside < len(texts) and _COMMENT.match(texts[outside])
    text, number = texts[numbers[0] - 1].strip()[:20], numbers[0]
    if stands_out and is_by_comment and len(rest) > 1:
        table = table._replace(rows=rows[start:][::step], numbers=numbers[start:][::step])
        note = tr(
            "The {text} on line {number} was taken for part of the comment.",
            text=text,
            number=number,
        )
    elif stands_out or (is_by_comment and is_lone):
        note = tr(
            "The {text} on line {number} was read as cells, not as a comment.",
            text=text,
            number=number,
        )
    else:
        return table
    return table._replace(notes=(*table.notes, note))
