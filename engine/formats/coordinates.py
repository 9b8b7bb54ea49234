"""Bare lists of the live cells' coordinates, a pair to a line or in brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from engine.errors import PatternError
from engine.formats.limits import MAX_PATTERNS, check_table_size
from engine.formats.reading import Fault, Found, Reading, RuleChoice
from engine.formats.text import line_number
from engine.memory import Loan
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.sentences import tr, tr_context

NAME = tr_context("format", "coordinates")

_INTEGER = rb"\"?([-+]?\d{1,18}+)(?:\.0++)?\"?"
_KEY = rb"(?:\"?[a-z]{1,6}+\"? *+[:=] *+)?"
_GAP = rb"(?: *+[,;\t] *+| ++)"
_CALL = rb"set\w{0,20}+\( *+%b *+, *+%b(?= *+, *+(?:\w++\.)?(?:%b) *+\))" % (
    _INTEGER,
    _INTEGER,
    rb"[01]|true|false|alive|dead",
)
SETTER = re.compile(_CALL, re.IGNORECASE)  # as in set(1, 0, true)
_PAIR = re.compile(
    b"(?im)"
    + b"|".join(
        [
            rb"[(\[{]\s*+%b%b(?:\s*+[,;]\s*+| ++)%b%b\s*+[)\]}]" % (_KEY, _INTEGER, _KEY, _INTEGER),
            rb"\[%b\]\[%b\]" % (_INTEGER, _INTEGER),
            _CALL,
            # On a line of its own, perhaps after a command, or before a state or a remark.
            rb"^[ \t>]*+(?:[a-z]{1,5}+ ++)?%b%b%b%b%b(?:%b1)?[ \t,;]*+(?:(?:#|//).*+)?$"
            % (_KEY, _INTEGER, _GAP, _KEY, _INTEGER, _GAP),
            rb"(?<![^\s;])([-+]?\d{1,18}+),([-+]?\d{1,18}+)(?![^\s;])",
        ]
    )
)
_REMARK = re.compile(rb"(?:#|//).*")
_REMARK_SIGN = re.compile(rb"#(?!\d)|(?<!:)//")
_TYPESET_MINUS = re.compile("(?:\N{MINUS SIGN}|\N{EN DASH})(?=[0-9])".encode())
_ASSIGNED = re.compile(rb" *+[=:] *+(?:\w++\.)?(\d|[A-Za-z]++)(?= *+(?:[,;}#/\n]|$))")
_PASSED = re.compile(rb" *+, *+(?:\w++\.)?(\w++) *+\)")
_LONE_NUMBERS = re.compile(rb"(?:\s*+\d++ *+\n){1,2}+\s*+")
_DEAD = (b"0", b"false", b"dead", b"off")
_ROWS_FIRST = re.compile(rb"(?i)\b(?:y|rows?)\b[^\n]{0,24}?\b(?:x|col(?:umn)?s?)\b")
_HEADING = re.compile(rb"(?i)\"?([a-z_ ]++)\"?[,;\t] *+\"?[a-z_ ]++\"?")
_AXES = (b"x", b"y", b"i", b"r", b"row", b"col", b"column")
_FEWEST = 3
_BYTES_A_CHARACTER = 80
# Every program for Life lists these.
_AROUND = {(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)} - {(0, 0)}
_NEIGHBOURHOODS = (_AROUND, {(x, y) for x, y in _AROUND if not x * y})


class _Pair(NamedTuple):
    start: int
    end: int
    point: tuple[int, int]
    is_bare: bool
    is_in_remark: bool
    is_alive: bool


@dataclass
class _List:
    start: int
    end: int
    is_bare: bool  # without brackets
    points: list[tuple[int, int]] = field(default_factory=list)
    joint: bytes | None = None  # the words between one pair and the next
    bad_at: int | None = None
    count_at: int | None = None  # a lone number after the first pair, which must then be a size
    cleared: set[tuple[int, int]] = field(default_factory=set)  # as by grid[1][0] = 0

    def add(self, pair: _Pair) -> None:
        self.points.append(pair.point)
        self.end = pair.end
        if pair.is_alive:
            self.cleared.discard(pair.point)
        else:
            self.cleared.add(pair.point)


def read(text: bytes, rules: RuleChoice) -> list[Found]:
    """The lists in clean UTF-8 text."""
    if not check_table_size(text):
        return []
    with Loan() as loan:
        loan.add(_BYTES_A_CHARACTER * len(text))
        text = _TYPESET_MINUS.sub(b"-00", text)  # as many bytes, so that spans hold
        found: list[Found] = []
        stray_at = None
        for each in _lists(text):
            if _is_pattern(each, text):
                found.append(_found(each, text, rules, loan))
            elif stray_at is None:
                stray_at = each.start
            if len(found) > MAX_PATTERNS:
                break
        if found and stray_at is not None:
            problem = tr(
                "Line {line} has a pair of numbers that fits no list.",
                line=line_number(text, stray_at),
            )
            found.append(Fault(PatternError(problem), (0, 0)))
        return found


def _pairs(text: bytes) -> Iterator[_Pair]:
    done, is_in_remark = 0, False
    for match in _PAIR.finditer(text):
        _, line_end, before = text[done : match.start()].rpartition(b"\n")
        is_in_remark = (is_in_remark and not line_end) or bool(_REMARK_SIGN.search(before))
        x, y = map(int, filter(None, match.groups()))
        value = (_PASSED if match[5] else _ASSIGNED).match(text, match.end())
        is_alive = not value or value[1].lower() not in _DEAD
        done = (value or match).end()
        is_bare = (match.lastindex or 0) > 6
        yield _Pair(match.start(), done, (x, y), is_bare, is_in_remark, is_alive)


def _lists(text: bytes) -> Iterator[_List]:
    current: _List | None = None
    last: _Pair | None = None
    for pair in _pairs(text):
        if last and pair.is_in_remark and not last.is_in_remark:
            continue
        is_alike = last and (last.is_bare, last.is_in_remark) == (pair.is_bare, pair.is_in_remark)
        goes_on = current and is_alike and _goes_on(current, text, pair.start)
        if current and last and is_alike and not goes_on and len(current.points) == 2:
            # Any two pairs have a joint, so the second may rather be the first of this list.
            anew = _List(last.start, last.end, last.is_bare)
            anew.add(last)
            if goes_on := _goes_on(anew, text, pair.start):
                yield current
                current = anew
        if not (current and goes_on):
            if current:
                yield current
            current = _List(pair.start, pair.end, pair.is_bare)
        current.add(pair)
        last = pair
    if current:
        yield current


def _goes_on(current: _List, text: bytes, position: int) -> bool:
    """Whether the same joint leads to the next pair. Other numbers there are a mistyped pair."""
    gap = _REMARK.sub(b"", text[current.end : position])
    joint = gap.translate(None, b" \t\n,;>")
    if current.joint is None and (current.is_bare or gap.count(b"\n") > 1 or len(joint) > 60):
        current.joint = b""
    if re.fullmatch(rb"[-+.()\[\]\d]*\d[-+.()\[\]\w]{0,9}", joint):
        at = position - len(gap.lstrip(b" \t\n,;>"))
        if current.is_bare and len(current.points) == 1 and _LONE_NUMBERS.fullmatch(gap):
            current.count_at = at
        else:
            current.bad_at = current.bad_at or at
        return True
    if current.joint is None:
        current.joint = joint
    return joint == current.joint


def _is_pattern(found: _List, text: bytes) -> bool:
    points = set(found.points) - found.cleared
    if len(points) < _FEWEST or (not found.is_bare and points in _NEIGHBOURHOODS):
        return False
    heading = _HEADING.fullmatch(_line_before(found, text))
    return not heading or heading[1].lower() in _AXES  # or else it is a table of other things


def _line_before(found: _List, text: bytes) -> bytes:
    return text[max(0, found.start - 200) : found.start].rstrip().rpartition(b"\n")[2]


def _found(found: _List, text: bytes, rules: RuleChoice, loan: Loan) -> Found:
    span = found.start, found.end
    after = re.match(rb"[ ,;]*+\n[ \t]*+[(\[]?-?\d++[ \t,;]++\S", text[found.end : found.end + 99])
    points, notes = _without_extras(found)
    stray_at = found.count_at if points[0] == found.points[0] else None
    if bad_at := stray_at or found.bad_at or (after and found.end + after.end() - 1):
        problem = tr("Line {line} is not a pair of whole numbers.", line=line_number(text, bad_at))
        return Fault(PatternError(problem), span)
    first_pair = text[found.start : found.start + 40].partition(b"\n")[0]
    if _ROWS_FIRST.search(_line_before(found, text) + b"\n" + first_pair.partition(b"}")[0]):
        points = [(x, y) for y, x in points]
        order = tr("Petri read each pair of numbers as a live cell: its row and then its column.")
    else:
        order = tr("Petri read each pair of numbers as a live cell: x and then y.")
    cells = loan.keep(Quadtree.from_points(*np.array(sorted(set(points)), np.int64).T))
    return Reading(
        Pattern(cells, rules.rule(None)),
        NAME,
        (order, *notes),
        names_rule=False,
        span=span,
        frame=cells.bounds,
    )


def _without_extras(found: _List) -> tuple[list[tuple[int, int]], list[str]]:
    """The points without a grid's size before them, or the -1 -1 that ends them."""
    points = [point for point in found.points if point not in found.cleared]
    notes: list[str] = []
    if not found.is_bare or len(points) <= _FEWEST:
        return points, notes
    if points[-1] == (-1, -1) and min(map(min, points[:-1])) >= 0:
        points = points[:-1]
        notes.append(tr("The last pair, -1 -1, was taken for the end of the list."))
    (width, height), *rest = points
    fits = all(0 <= x < width and 0 <= y < height for x, y in rest)
    if fits and (width == height or (width - 1, height - 1) not in rest):
        points = rest
        notes.append(
            tr(
                "The first pair, {width} {height}, was taken for the size of the grid.",
                width=width,
                height=height,
            )
        )
        notes += [tr("The count below it was left out.")] * bool(found.count_at)
    return points, notes
