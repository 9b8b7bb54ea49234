"""Apgcodes, such as xq4_153: Catagolue's names for still lifes, oscillators and spaceships.

The cells are cut into strips of five rows, parted by "z". A column is a digit whose lowest bit is
its top cell; "w", "x" and "y" with a count stand for runs of empty columns.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from engine.errors import PatternError
from engine.formats.limits import MAX_PATTERNS, MAX_PROSE_BYTES
from engine.formats.reading import Fault, Found, Reading, RuleChoice
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.sentences import tr, tr_plural

NAME = "apgcode"

_STRIP = 5
# Catagolue's addresses put the rule after the code.
# A code in a comment describes a pattern in another format.
_CODE = re.compile(rb"(?im)^[ \t>]*+[#!].*|\b(x[spq][0-9]{1,12})_([0-9a-z]++)\b(?:/([0-9a-z-]+))?")
_CLASS = re.compile(
    rb"(?i)\b(?:yl[0-9]+_|ov_|zz_|methuselah_|messless_|megasized_|pathological)\w*"
)


def read(text: bytes, rules: RuleChoice) -> list[Found]:
    """The patterns whose codes stand in the first part of clean UTF-8 text."""
    end = text.find(b"\n", MAX_PROSE_BYTES) % (len(text) + 1)
    if end > 2 * MAX_PROSE_BYTES:
        return []
    if _CLASS.fullmatch(text[:1000].strip()):
        raise PatternError(tr("That apgcode names a class of patterns, and holds no cells."))
    found = [_found(match, rules) for match in islice(_codes(text, end), MAX_PATTERNS + 1)]
    whole = (0, len(text))
    if len(found) > 1 and _is_census(text):  # whose counts are no cells of another format
        found = [
            each._replace(span=whole) if isinstance(each, Fault) else replace(each, span=whole)
            for each in found
        ]
    if found and _CODE.search(text, end, end + 1000) and len(found) <= MAX_PATTERNS:
        found.append(
            Fault(PatternError(tr("Only the first 512 KB of the list were read.")), (0, 0))
        )
    if len(found) > 1 and _CLASS.search(text, 0, found[-1].span[1]):
        classes = tr("Codes such as yl, ov and zz name classes of patterns, and hold no cells.")
        found.append(Fault(PatternError(classes), (0, 0)))
    return found


def _is_census(text: bytes) -> bool:
    """Whether a heading is followed by nothing but names and their counts."""
    lines = text[:4096].strip().split(b"\n")[1:-1]
    return len(lines) > 1 and all(
        re.fullmatch(rb'"?\w++"?[,;\t ]++"?\d++"?', line) for line in lines
    )


def _codes(text: bytes, end: int) -> Iterator[re.Match[bytes]]:
    seen = set()
    for match in _CODE.finditer(text, 0, end):
        if match[1] and match[0].lower() not in seen:
            seen.add(match[0].lower())
            yield match


def _found(match: re.Match[bytes], rules: RuleChoice) -> Found:
    prefix, digits, rule = (group.decode().lower() for group in match.groups(b""))
    code = f"{prefix}_{digits}"
    try:
        cells = decode(digits)
    except PatternError as error:
        return Fault(error, match.span())
    if prefix[1] == "s" and cells.population != int(prefix[2:]):
        problem = tr_plural(
            "The apgcode {code} should have {n} cell, but has {found}.",
            "The apgcode {code} should have {n} cells, but has {found}.",
            int(prefix[2:]),
            code=code[:60],
            found=cells.population,
        )
        return Fault(PatternError(problem), match.span())
    pattern = Pattern(cells, rules.rule(rule or None), name=code)
    return Reading(pattern, NAME, names_rule=bool(rule), span=match.span(), frame=cells.bounds)


def decode(digits: str) -> Quadtree:
    """The cells that the part of a code after its prefix spells."""
    points, x, top = [], 0, 0
    for token in re.findall("y.?|.", digits):
        if token == "y":
            raise PatternError(tr("The apgcode is cut short: it ends in a y with no count."))
        if token == "z":
            x, top = 0, top + _STRIP
        elif token[0] in "wxy":
            x += {"w": 2, "x": 3}.get(token) or 4 + int(token[1], 36)
        else:
            points += [(x, top + row) for row in range(_STRIP) if int(token, 32) >> row & 1]
            x += 1
    return Quadtree.from_points(*np.array(points, np.int64).reshape(-1, 2).T)
