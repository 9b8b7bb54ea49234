"""Golly's macrocell format: a quadtree written one node a line, children first.

Two-state files end in 8x8 pictures and others in 2x2 states. A root of level k, 2^k cells a side,
has its top-left cell at (-2^(k-1), 1 - 2^(k-1)).
"""

import re
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from engine.errors import LimitError, PatternError
from engine.formats.limits import MAX_PATTERNS, MAX_PROSE_BYTES
from engine.formats.reading import Reading, RuleChoice
from engine.formats.text import LINE_START, line_number
from engine.memory import Loan, borrowed
from engine.native import Array, inline, kernel
from engine.numbers import parse_generations
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.quadtree.nodes import (
    LEAF_BITS,
    Nodes,
    deduplicate,
    extracted,
    packed_in_batches,
    planes_for,
)
from engine.quadtree.survey import MAX_LEAVES
from engine.sentences import tr

NAME = "macrocell"
MAX_LEVEL = 1400

_HEADER = re.compile(LINE_START + rb"(\[M2\])")
_COMMENT = re.compile(rb"\n[ \t>]*+#(\w?)(.*)")
_CLOSING_TAG = re.compile(rb"(?i)\[/code\]|</code>|</pre>|`")
_NODE_LIKE = re.compile(rb"(?m)^[ \t>]*+(?:\d++[ \t]++-?\d|\d++[ \t]*+$|[.*][^\s$]*+\$|\$[.*$])")
_NODE = re.compile(rb"(?m)^[ \t>]*+(?:[4-9]|[1-9]\d++)(?: \d++){4}[ \t]*+$")
_GAP = re.compile(rb"(?i)\n(?:[ \t>]*+\n|(?=#Life|#MCell))(?:[ \t>]*+(?:#.*+)?\n)*+\Z")
PICTURE_LEVEL = 3
_NEWLINE, _SPACE, _HASH, _STAR, _DOT, _DOLLAR, _ZERO, _QUOTE, _BRACKET, _TAG, _TICK = (
    b"\n #*.$0>[<`"
)
_LEVEL, _PICTURE = 4, 5  # the columns of a parsed line, after its four quarters
_BYTES_A_LINE = 160  # parsed, and in the copies that check it


@dataclass
class _Notes:
    """What the lines that begin with "#" say."""

    rule: str | None = None
    generation: int = 0
    name: str = ""
    author: str = ""
    comments: list[str] = field(default_factory=list)

    def add(self, tag: str, text: str) -> None:
        if tag == "R":
            self.rule = re.sub(r"(?i)^ule\b[\s=:]*", "", text).strip()
        elif tag == "G":
            self.generation = parse_generations(text)
        elif tag == "N" and not self.name:
            self.name = text.strip()
        elif tag == "O" and not self.author:
            self.author = text.strip()
        elif tag + text[:5] == "FRAMES":
            raise PatternError(
                tr("The file is a Golly timeline. Save one frame of it as a pattern.")
            )
        elif tag in ("C", "D", "N", "O", ""):
            self.comments.append(text.removeprefix(" ").rstrip())


def read(text: bytes, rules: RuleChoice) -> list[Reading]:
    """The patterns in clean UTF-8 text, if it is in this format."""
    if b"[m2]" not in text[:MAX_PROSE_BYTES].lower():
        return []
    # The search for a header is slow, and most files have only the first.
    last = max(text.rfind(header, 0, text.rfind(b"]") + 1) for header in (b"[M2]", b"[m2]"))
    headers = list(islice(_HEADER.finditer(text, 0, last + 200), MAX_PATTERNS + 2))
    ends = [*(header.start(1) for header in headers[1:]), len(text)]
    with Loan() as loan:
        loan.add(_BYTES_A_LINE * text.count(b"\n"))
        spans = zip(headers[: MAX_PATTERNS + 1], ends, strict=False)
        return [_reading(text, header.start(1), end, rules, loan) for header, end in spans]


def _reading(text: bytes, header: int, limit: int, rules: RuleChoice, loan: Loan) -> Reading:
    """The pattern that begins at `header`. Prose may follow it, up to `limit`."""
    start = text.find(b"\n", header, limit) % (limit + 1)  # the header's line names a program
    lines = np.zeros((text.count(b"\n", start, limit) + 2, 6), np.int64)
    count, end = _parse(np.frombuffer(text, np.uint8, limit), start, lines)
    is_closed = _CLOSING_TAG.match(text, end, limit)
    # After an empty line or another header, other text or another format may follow.
    gap = _GAP.search(text, max(start, end - 2000), end) if count else None
    more = (_NODE if gap else _NODE_LIKE).search(text, end, limit)
    if end < limit and not is_closed and (not count or more):
        raise PatternError(
            tr(
                "Line {line} of the macrocell file is neither an 8x8 picture nor a level and four "
                "earlier nodes of the level below.",
                line=line_number(text, end),
            )
        )
    end = gap.start() if gap else end
    notes = _Notes()
    after_comments = text.find(b"\n", max(start, text.rfind(b"#", start, end)), end) % (end + 1)
    for tag, rest in _COMMENT.findall(text, start, after_comments):
        notes.add(tag.decode().upper(), rest.decode())
    rule = rules.rule(notes.rule)
    lines = lines[: count + 1]
    if lines[-1, _LEVEL] > MAX_LEVEL:
        raise LimitError(tr("The pattern is more than 2^{most} cells across.", most=MAX_LEVEL))
    # Every line of a whole file is a part of a later one, up to the last, which is no picture.
    used = np.bincount(lines[lines[:, _LEVEL] > 1, :4].reshape(-1), minlength=count)[1:count]
    if not used.all() or (count == 1 and lines[1, _PICTURE]):
        raise PatternError(
            tr("The macrocell file is cut short: its parts do not join into one whole.")
        )
    highest = lines[lines[:, _LEVEL] == 1, :4].max(initial=0)
    if highest >= rule.states:
        raise PatternError(
            tr(
                "The file has cells in state {highest}, which {rule} does not have.",
                highest=highest,
                rule=rule,
            )
        )
    cells = loan.keep(_cells(lines)) if count else Quadtree.empty()
    pattern = Pattern(
        cells, rule, notes.generation, notes.name, notes.author, tuple(notes.comments)
    )
    return Reading(pattern, NAME, span=(header, end))


@kernel
def _parse(text: Array, position: int, lines: Array) -> tuple[int, int]:
    """Fill `lines` from row 1; return how many there are, and where the first bad one begins."""
    count = 0
    while position < len(text):
        start, line = position, lines[count + 1]
        x = y = fields = 0
        is_picture = in_number = is_comment = is_bad = is_closed = False
        while position < len(text) and text[position] != _NEWLINE:
            character = text[position]
            if not is_comment and character in (_BRACKET, _TAG, _TICK):
                is_closed = True
                break
            position += 1
            is_comment |= character == _HASH
            is_digit = _ZERO <= character <= _ZERO + 9
            if is_comment or character <= _SPACE or character == _QUOTE:
                pass
            elif is_digit:
                fields += not in_number
                column = (min(fields, 5) + 3) % 5  # the level comes first in the text
                line[column] = min(10 * line[column] + character - _ZERO, 1 << 40)
            else:
                is_picture = True
                is_bad |= character not in (_STAR, _DOT, _DOLLAR)
                is_bad |= character == _STAR and max(x, y) > 7
                line[_PICTURE] |= (character == _STAR) << ((8 * y + x) & 63)
                x, y = (0, y + 1) if character == _DOLLAR else (x + 1, y)
            in_number = is_digit
        if is_picture:
            line[_LEVEL] = PICTURE_LEVEL
            is_bad |= not y  # an ellipsis, or a row of stars
        if is_picture or fields:
            if is_bad or fields != (0 if is_picture else 5) or not _is_sound(lines, count + 1):
                return count, start
            count += 1
        if is_closed:
            return count, position
        position += 1
    return count, len(text)


@inline
def _is_sound(lines: Array, number: int) -> bool:
    """Whether a line's quarters are earlier lines of the level below, which rules out a cycle."""
    level = lines[number, _LEVEL]
    for quarter in range(4 if level > 1 else 0):
        child = lines[number, quarter]
        if child >= number or (child > 0 and lines[child, _LEVEL] != level - 1):
            return False
    return bool(level >= 1)


def _cells(lines: Array) -> Quadtree:
    """Return the cells under the last line."""
    level = int(lines[-1, _LEVEL])
    quarters = lines[:, :4].astype(np.int32)
    # Stand-in leaves that hold their own line number are extracted along with the nodes.
    tree = extracted(
        Nodes(np.arange(len(lines)), (quarters,) * max(0, level - LEAF_BITS), len(lines) - 1)
    )
    if len(tree.leaves) > MAX_LEAVES:
        raise LimitError(
            tr("The pattern has more than {most:,} distinct 32x32 squares.", most=MAX_LEAVES)
        )
    leaves = packed_in_batches(
        len(tree.leaves),
        planes_for(lines[lines[:, _LEVEL] == 1, :4].max(initial=0)),
        lambda batch: _states(lines, tree.leaves[batch], min(level, LEAF_BITS)),
    )
    half = 1 << (level - 1)
    with borrowed(leaves.nbytes):
        return Quadtree(deduplicate(leaves, tree.levels, tree.root), -half, 1 - half)


def _states(lines: Array, ids: Array, level: int) -> Array:
    """Expand lines of a level up to a leaf's into the top left of 32x32 states."""
    states = np.zeros((len(ids), 32, 32), np.uint8)
    grids = ids.reshape(-1, 1, 1)
    for below in reversed(range(level)):
        side = 2 * grids.shape[1]
        if below + 1 == PICTURE_LEVEL:
            bits = np.unpackbits(
                lines[grids, _PICTURE][..., None].view(np.uint8), -1, None, "little"
            )
            pictures = bits.reshape(*grids.shape, 8, 8).swapaxes(2, 3)
            states[:, : 4 * side, : 4 * side] = pictures.reshape(-1, 4 * side, 4 * side)
            if not lines[grids, :4].any():
                return states
        grids = lines[grids, :4].reshape(*grids.shape, 2, 2).swapaxes(2, 3).reshape(-1, side, side)
    states[:, : 1 << level, : 1 << level] |= grids.astype(np.uint8)
    return states
