"""The body of an RLE pattern, to and from runs of cells.

Each kernel runs first with empty output arrays, to learn sizes, and then fills a batch at a time.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from engine.errors import LimitError, PatternError
from engine.formats.limits import MAX_RUNS, check_squares
from engine.formats.text import line_number
from engine.memory import borrowed
from engine.native import Array, inline, kernel
from engine.quadtree import Quadtree, Runs
from engine.quadtree.nodes import LEAF_SIDE
from engine.quadtree.runs import RUN_BYTES, RUNS_A_BATCH
from engine.rules import Rule
from engine.sentences import tr

MAX_SIDE = 2**62  # keeps every sum below within int64

NEWLINE, SPACE, TAB, QUOTE, HASH = b"\n \t>#"
ZERO, NINE, END_OF_ROW, DEAD, ALIVE, DOT = b"09$bo."
# States 1 to 24 are A to X. A prefix from p to y adds 24 for each step along the alphabet.
FIRST_LETTER, LAST_LETTER, FIRST_PREFIX, LAST_PREFIX = b"AXpy"
LETTERS = 24
_MOST_STATES = 256
_NO_RUNS = Runs.with_room_for(0)

Place = tuple[int, int, int]  # a position in the text or its line, then the x and y of a cell

# Why the parser stopped.
NOT_BODY, STATE_TOO_HIGH, TOO_LARGE = range(3)


class Body(NamedTuple):
    """A body that has been checked, and whose cells are yet to be read."""

    text: Array
    start: int
    end: int  # where the first byte that is no part of the body stands; normally the "!"
    size: int  # in runs
    loose_counts: int  # how many counts were ignored because a space follows them

    def batches(self) -> Iterator[Runs]:
        """Yield the runs. Each batch is overwritten by the next."""
        room, place = min(self.size, RUNS_A_BATCH), (self.start, 0, 0)
        with borrowed(2 * RUN_BYTES * room):
            runs = Runs.with_room_for(room)
            for _ in range(0, self.size, RUNS_A_BATCH):
                size, place, *_ = _parse(self.text, place, _MOST_STATES, runs)
                yield runs.first(size)

    def cells(self) -> Quadtree:
        """Return the cells, counted from the body's first."""
        return Quadtree.from_batches(self.batches())


def parse_body(text: bytes, start: int, rule: Rule) -> Body:
    """Check cells from `start` for as far as they go."""
    data = np.frombuffer(text, np.uint8)
    size, (end, _, _), reason, loose_counts, bands = _parse(
        data, (start, 0, 0), rule.states, _NO_RUNS
    )
    if reason == TOO_LARGE:
        line = line_number(text, end)
        raise LimitError(
            tr("Line {line} makes the pattern more than 2^60 cells wide or tall.", line=line)
        )
    if reason == STATE_TOO_HIGH:
        letters = text[end : end + (2 if text[end] >= FIRST_PREFIX else 1)].decode()
        raise PatternError(
            tr(
                "Line {line} is not RLE for the rule {rule}: it has '{letters}', a state beyond "
                "the rule's {states}.",
                line=line_number(text, end),
                rule=rule,
                letters=letters,
                states=rule.states,
            )
        )
    if size > MAX_RUNS:
        raise LimitError(tr("The pattern has more than {most:,} runs of cells.", most=MAX_RUNS))
    check_squares(bands)
    return Body(data, start, end, size, loose_counts)


def format_body(
    batches: Iterable[Runs], *, many_states: bool, line_width: int = MAX_SIDE
) -> Iterator[str]:
    """The parts of the body for runs in reading order, up to and including its "!"."""
    place = (0, 0, 0)
    for runs in batches:
        size, _ = _format(runs, place, many_states, line_width, np.empty(0, np.uint8))
        with borrowed(2 * size):
            out = np.empty(size, np.uint8)
            _, place = _format(runs, place, many_states, line_width, out)
            yield str(out.data, "ascii")
    yield "\n!" if place[0] >= line_width else "!"


@inline
def _state_at(text: Array, at: int) -> tuple[int, int]:
    """The state that is spelled here, or -1, and the number of bytes that spell it."""
    byte = int(text[at])
    if FIRST_PREFIX <= byte <= LAST_PREFIX:
        letter = int(text[at + 1]) if at + 1 < len(text) else 0
        if FIRST_LETTER <= letter <= LAST_LETTER:
            return (byte - FIRST_PREFIX + 1) * LETTERS + letter - FIRST_LETTER + 1, 2
        return 1, 1  # glider syntheses mark live cells with x and y
    if FIRST_LETTER <= byte <= LAST_LETTER:
        return byte - FIRST_LETTER + 1, 1
    if byte == ALIVE:
        return 1, 1
    return (0 if byte in (DEAD, DOT) else -1), 1


@inline
def _next_line(text: Array, at: int) -> int:
    """From a line end, skip indentation, the marks of quoted mail, and comment lines."""
    in_comment = False
    while at < len(text):
        byte = text[at]
        if byte in (NEWLINE, HASH):
            in_comment = byte == HASH
        elif not (in_comment or byte in (SPACE, TAB, QUOTE)):
            break
        at += 1
    return at


@kernel
def _parse(
    text: Array, place: Place, state_count: int, runs: Runs
) -> tuple[int, Place, int, int, int]:
    """Returns the number of runs, where and why it stopped, and the number of loose counts.

    Last comes the number of rows of 32x32 squares that have cells.
    """
    xs, ys, lengths, states = runs
    at, x, y = place
    size = count = loose_counts = bands = 0
    band, reason = -1, NOT_BODY
    after_space = False
    while at < len(text):
        byte = int(text[at])
        if byte == NEWLINE:  # a count may go on across it
            at, after_space = _next_line(text, at), False
            continue
        if byte in (SPACE, TAB):
            at, after_space = at + 1, True
            continue
        if after_space and count:  # as in Golly, "3 o" is one cell
            count, loose_counts = 0, loose_counts + 1
        after_space = False
        if ZERO <= byte <= NINE:
            if count > MAX_SIDE // 10:
                reason = TOO_LARGE
                break
            at, count = at + 1, count * 10 + byte - ZERO
            continue
        length, count = max(count, 1), 0
        if length > MAX_SIDE - (y if byte == END_OF_ROW else x):
            reason = TOO_LARGE
            break
        if byte == END_OF_ROW:
            at, x, y = at + 1, 0, y + length
            continue
        state, width = _state_at(text, at)
        if not 0 <= state < state_count:
            reason = NOT_BODY if state < 0 else STATE_TOO_HIGH
            break
        if state and size < len(xs):
            xs[size], ys[size], lengths[size], states[size] = x, y, length, state
        bands += state != 0 and y // LEAF_SIDE != band
        band = y // LEAF_SIDE if state else band
        size += state != 0
        at, x = at + width, x + length
        if 0 < size == len(xs):
            break
    return size, (at, x, y), reason, loose_counts, bands


@inline
def _put_token(
    out: Array, at: int, column: int, line_width: int, count: int, prefix: int, letter: int
) -> tuple[int, int]:
    """Write a count and its letter on one line, if `out` has room. Returns the new place."""
    digits, rest = 0, (count if count > 1 else 0)
    while rest:
        digits, rest = digits + 1, rest // 10
    width = digits + (2 if prefix else 1)
    wraps = column + width > line_width
    end = at + wraps + width
    if end <= len(out):
        if wraps:
            out[at] = NEWLINE
        for place in range(end - width + digits - 1, end - width - 1, -1):
            out[place] = ZERO + count % 10
            count //= 10
        if prefix:
            out[end - 2] = prefix
        out[end - 1] = letter
    return end, (width if wraps else column + width)


@kernel
def _format(
    runs: Runs, place: Place, many_states: bool, line_width: int, out: Array
) -> tuple[int, Place]:
    """Returns the number of bytes that the runs take, and the place after them."""
    xs, ys, lengths, states = runs
    column, x, y = place
    at = run = 0
    while run < len(xs):
        prefix = 0
        if ys[run] > y:
            count, letter = ys[run] - y, END_OF_ROW
            x, y = 0, ys[run]
        elif xs[run] > x:
            count, letter = xs[run] - x, (DOT if many_states else DEAD)
            x = xs[run]
        else:
            group, index = divmod(int(states[run]) - 1, LETTERS)
            prefix = FIRST_PREFIX + group - 1 if group else 0
            count, letter = lengths[run], (FIRST_LETTER + index if many_states else ALIVE)
            x, run = x + count, run + 1
        at, column = _put_token(out, at, column, line_width, count, prefix, letter)
    return at, (column, x, y)
