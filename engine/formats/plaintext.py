"""Plaintext (.cells): a picture of dots and Os, under comment lines that begin with "!".

David Bell's dblife is the same with counts, as in 5.3O. Pictures that keep to neither are grids.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from engine.errors import LimitError
from engine.formats.limits import MAX_FILE_BYTES, MAX_LINES, MAX_PATTERNS, MAX_PROSE_BYTES
from engine.formats.pictures import cells_in, doubts_about_spacing
from engine.formats.reading import Reading, RuleChoice
from engine.formats.text import LineSpans, bare_lines, bytes_for_lines, has_sign, require_two_states
from engine.memory import Loan, borrowed
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import LIFE
from engine.sentences import tr
from engine.view import Box, View

NAME = "plaintext"
MAX_WRITTEN_CELLS = 50_000_000

_CELLS = b".Oo*"
_FIELD = re.compile(r"(name|author|rule) *:(.*)", re.IGNORECASE)
_OPENING = re.compile(rb"(?im)!name:|(?:^|[]>`])[ \t]*+\d*+[.o*][\d.o*]*+[ \t]*+(?:$|[\[<`])")
_COMMENT = re.compile(rb"!|#[A-Za-z](?: |$)")
_COUNTED_ROW = re.compile(rb"(?:(?:[1-9]\d{0,8}+)?[.O])++")
_COUNTED_CELLS = re.compile(rb"(\d++)(.)")
_OFFSET = re.compile(rb"(?:-?\d*+[hjkl])++@!?")
_LIKE_A_ROW = re.compile(rb"[.O*]{2}|[.O*] ?[.O*o]|^[.O*o]\s|^\S{1,3}$|\s[.O*]$|^[^A-Za-z]++$")


@dataclass
class _Picture:
    first: int  # the number of its first line
    last: int = 0  # that of its last row, if it has any
    comments: list[str] = field(default_factory=list)
    rows: list[bytes] = field(default_factory=list)
    has_counts: bool = False
    has_offset: bool = False
    is_whole: bool = True  # unless something like a row follows, which this format cannot hold

    def ends_before(self, comment: str) -> bool:
        return bool(self.last) and (comment.lower().startswith("name:") or not self.rows[-1])

    def add_comment(self, comment: str) -> None:
        self.comments.append(comment)
        if not (self.last or self.has_offset):
            self.rows.clear()  # empty lines among the comments are no rows

    def add_row(self, line: bytes, number: int) -> bool:
        """Take in a line if it is a row. An empty one is, unless it stands before everything."""
        if not line.translate(None, _CELLS):
            self.rows += [line] * bool(line or self.rows or self.comments)
        elif _COUNTED_ROW.fullmatch(line):
            self.rows.append(line)
            self.has_counts = True
        elif _OFFSET.fullmatch(line):
            self.rows.append(b"")
            self.has_offset = True
        else:
            return False
        self.last = number if line else self.last
        return True


def read(text: bytes, rules: RuleChoice) -> list[Reading]:
    """The pictures in clean UTF-8 text that have comments above them, or are all that there is."""
    if not has_sign(_OPENING, text):
        return []
    with Loan() as loan:
        loan.add(bytes_for_lines(text))
        spans = LineSpans(text)
        pictures = (each for each in _pictures_in(text) if _is_sure(each, text, spans))
        return [_reading(each, spans, rules, loan) for each in islice(pictures, MAX_PATTERNS + 1)]


def _pictures_in(text: bytes) -> Iterator[_Picture]:
    picture, prose_bytes = _Picture(1), 0
    for number, line in bare_lines(text):
        if _COMMENT.match(line):
            comment = line[1 if line.startswith(b"!") else 2 :].decode().strip()
            if picture.ends_before(comment):
                yield picture
                picture = _Picture(number)
            elif not (picture.comments or picture.last):
                picture.first = number
            picture.add_comment(comment)
        elif not picture.add_row(line, number):
            is_next = picture.last >= number - 1 or not re.search(rb"[A-Za-z]{3}", line)
            shares_signs = picture.last >= number - 1 or not set(line).isdisjoint(b".O*")
            picture.is_whole = not (is_next and shares_signs and _LIKE_A_ROW.search(line))
            if picture.comments and picture.last:
                yield picture
            picture = _Picture(number + 1)
            if (prose_bytes := prose_bytes + len(line)) > MAX_PROSE_BYTES:
                return
    if not prose_bytes or (picture.comments and picture.last):
        yield picture


def _is_sure(picture: _Picture, text: bytes, spans: LineSpans) -> bool:
    if not picture.last:
        return text.lstrip().startswith(b"!Name:")
    if any(b"." in row for row in picture.rows):
        # Dots and 1s, with no O to count, are a grid in other marks.
        return picture.is_whole and (not picture.has_counts or any(b"O" in r for r in picture.rows))
    # With no dots, the indentation may be the dead cells.
    lines = text[slice(*spans.of(picture.first, picture.last))]
    indents = set(re.findall(rb"(?m)^[ \t>]*+(?=[Oo*])", lines))
    return (
        picture.is_whole and len(indents) <= 1 and len(set(b"".join(picture.rows)) & {*b"Oo*"}) < 2
    )


def _reading(picture: _Picture, spans: LineSpans, rules: RuleChoice, loan: Loan) -> Reading:
    rows = _written_out(picture.rows, loan) if picture.has_counts else picture.rows
    pattern, names_rule = credited(loan.keep(cells_in(rows)), picture.comments, rules)
    while rows and not rows[-1]:
        rows.pop()
    offset = tr(
        "The line with an offset, such as 2k6h@!, counts as an empty row, as it does in Golly."
    )
    return Reading(
        pattern,
        NAME,
        (offset,) * picture.has_offset + doubts_about_spacing(map(bool, rows)),
        names_rule=names_rule,
        span=spans.of(picture.first, max(picture.first, picture.last)),
        frame=Box.at(0, 0, max(1, *map(len, rows)), len(rows)) if rows else None,
    )


def _written_out(rows: list[bytes], loan: Loan) -> list[bytes]:
    size = sum(int(match[1]) for row in rows for match in _COUNTED_CELLS.finditer(row))
    if size > MAX_FILE_BYTES:
        raise LimitError(
            tr("The counts of the picture stand for more than {most:,} cells.", most=MAX_FILE_BYTES)
        )
    loan.add(2 * size + 100 * max(map(len, rows)))
    return [_COUNTED_CELLS.sub(lambda match: match[2] * int(match[1]), row) for row in rows]


def credited(cells: Quadtree, comments: list[str], rules: RuleChoice) -> tuple[Pattern, bool]:
    """The pattern with what its "!" lines say, and whether they name a rule."""
    fields: dict[str, str] = {}
    others = []
    for comment in comments:
        if (match := _FIELD.fullmatch(comment)) and match[1].lower() not in fields:
            fields[match[1].lower()] = match[2].strip()
        else:
            others.append(comment)
    name, author = fields.get("name", ""), fields.get("author", "")
    pattern = Pattern(cells, rules.rule(fields.get("rule")), 0, name, author, tuple(others))
    return pattern, "rule" in fields


def write(pattern: Pattern) -> str:
    """A whole file. It keeps neither the position nor the generation."""
    require_two_states(pattern, NAME)
    notes = [f"Name: {pattern.name}"]
    notes += [f"Author: {pattern.author}"] * bool(pattern.author)
    notes += [f"Rule: {pattern.rule}"] * (pattern.rule != LIFE)
    head = "".join(f"!{' '.join(note.splitlines())}\n" for note in (*notes, *pattern.comments))
    box = pattern.cells.bounds
    if not box:
        return head
    if box.width * box.height > MAX_WRITTEN_CELLS or box.height > MAX_LINES // 2:
        raise LimitError(tr("The pattern is too large for plaintext. Save it as .rle or .mc."))
    alive = pattern.cells.render(View.of(box))
    with borrowed((box.width + 1) * box.height * (4 if head.isascii() else 7)):
        characters = np.full((box.height, box.width + 1), ord("\n"), np.uint8)
        characters[:, :-1] = ord(".") + alive * np.uint8(ord("O") - ord("."))
        return head + str(characters.data, "ascii")
