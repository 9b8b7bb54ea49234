"""Between leaves and horizontal runs of cells, which is how most files list them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from engine.errors import LimitError
from engine.memory import Loan
from engine.native import Array, inline, kernel, shift_right, trailing_zeros
from engine.quadtree.nodes import LEAF_BITS, LEAF_SIDE, PLANE_BYTES, Nodes, Placed, planes_for
from engine.quadtree.survey import MAX_LEAVES, MAX_SPAN, all_leaves
from engine.sentences import tr
from engine.view import Box

MAX_LISTED_CELLS = 100_000_000
RUNS_A_BATCH = 1 << 16
RUN_BYTES = 3 * 8 + 1

_BYTES_A_PLACE = 32  # its column and row, and its slots in the hash table


class Runs(NamedTuple):
    """Run i is `lengths[i]` cells of `states[i]`, going right from (`xs[i]`, `ys[i]`)."""

    xs: Array
    ys: Array
    lengths: Array
    states: Array

    @classmethod
    def with_room_for(cls, count: int) -> "Runs":
        """Return arrays for a kernel to fill."""
        xs, ys, lengths = np.empty((3, count), np.int64)
        return cls(xs, ys, lengths, np.empty(count, np.uint8))

    def first(self, count: int) -> "Runs":
        """Return the leading runs."""
        return Runs(*(column[:count] for column in self))


def leaves_of(batches: Iterable[Runs]) -> Placed:
    """Return the leaves that hold some runs, at positions counted in leaves."""
    places, leaves = np.zeros((0, 2), np.int64), np.zeros((0, 1, LEAF_SIDE), np.uint32)
    slots = np.zeros(1, np.int32)
    count, cells = 0, 0.0
    with Loan() as loan:
        for runs in batches:
            cells += runs.lengths.sum(dtype=np.float64)
            _check_size(runs, cells)
            planes = max(leaves.shape[1], planes_for(runs.states.max(initial=0)))
            done = 0
            while done < len(runs.xs):
                if count == len(places) or planes > leaves.shape[1]:
                    room = _room_after(count, planes)
                    old_bytes = leaves.nbytes + len(places) * _BYTES_A_PLACE
                    loan.add(room * (planes * PLANE_BYTES + _BYTES_A_PLACE))
                    places, leaves, slots = _enlarged(places[:count], leaves[:count], room, planes)
                    loan.repay(old_bytes)
                done, count = _add_runs(runs, done, places, leaves, slots, count)
    return Placed(places[:count, 0], places[:count, 1], leaves[:count])


def _check_size(runs: Runs, cells: float) -> None:
    if max(int(np.abs(column).max(initial=0)) for column in runs[:3]) > MAX_SPAN:
        raise LimitError(tr("The pattern is more than 2^60 cells across."))
    if cells > MAX_LISTED_CELLS:
        raise LimitError(tr("The pattern lists more than {most:,} cells.", most=MAX_LISTED_CELLS))


def _room_after(count: int, planes: int) -> int:
    room = min(max(16, 2 * count), MAX_LEAVES // planes)
    if room <= count:
        raise LimitError(tr("The pattern's cells are spread over too much space to load."))
    return room


def _enlarged(places: Array, leaves: Array, room: int, planes: int) -> tuple[Array, Array, Array]:
    """Return places, leaves and the hash table that finds them, with room for more."""
    new_places = np.zeros((room, 2), np.int64)
    new_leaves = np.zeros((room, planes, LEAF_SIDE), np.uint32)
    new_places[: len(places)] = places
    new_leaves[: len(places), : leaves.shape[1]] = leaves
    slots = np.zeros(2 << (room - 1).bit_length(), np.int32)
    _enter_places(new_places, slots, len(places))
    return new_places, new_leaves, slots


@inline
def _slot_of(places: Array, slots: Array, column: int, row: int) -> int:
    """Return the slot that holds 1 + the index of a place, or the empty one where that belongs."""
    last = len(slots) - 1
    slot = shift_right((column * 0x2545F4914F6CDD1D + row) * 0x5851F42D4C957F2D, 32) & last
    while slots[slot] and (
        places[slots[slot] - 1, 0] != column or places[slots[slot] - 1, 1] != row
    ):
        slot = (slot + 1) & last
    return slot


@kernel
def _enter_places(places: Array, slots: Array, count: int) -> None:
    for index in range(count):
        slots[_slot_of(places, slots, places[index, 0], places[index, 1])] = index + 1


@kernel
def _add_runs(
    runs: Runs, first: int, places: Array, leaves: Array, slots: Array, count: int
) -> tuple[int, int]:
    """Add runs until the leaves are full. Returns the first unfinished run, and the new count."""
    leaf = -1
    for run in range(first, len(runs.xs)):
        x, y = runs.xs[run], runs.ys[run]
        end, row = x + runs.lengths[run], y >> LEAF_BITS
        while x < end:
            column, offset = x >> LEAF_BITS, x & (LEAF_SIDE - 1)
            if leaf < 0 or places[leaf, 0] != column or places[leaf, 1] != row:
                slot = _slot_of(places, slots, column, row)
                if not slots[slot]:
                    if count == len(places):
                        return run, count
                    places[count, 0], places[count, 1] = column, row
                    count += 1
                    slots[slot] = count
                leaf = slots[slot] - 1
            length = min(end - x, LEAF_SIDE - offset)
            cells = ((1 << length) - 1) << offset
            for plane in range(leaves.shape[1]):
                leaves[leaf, plane, y & (LEAF_SIDE - 1)] |= cells * (runs.states[run] >> plane & 1)
            x += length
    return len(runs.xs), count


def runs_of(nodes: Nodes, bounds: Box, population: int, most: int) -> Iterator[Runs]:
    """List a tree's cells in reading order, counting from the top left of its bounds.

    Each batch has up to about `most` runs, and is overwritten by the next.
    """
    if population > MAX_LISTED_CELLS:
        raise LimitError(
            tr("The pattern has more than {most:,} cells, too many to list.", most=MAX_LISTED_CELLS)
        )
    xs, ys, ids = all_leaves(nodes, bounds)
    room = min(population, most) + LEAF_SIDE + 1
    with Loan() as loan:
        loan.add(144 * len(ids) + RUN_BYTES * room)
        order = np.lexsort((xs, ys))
        xs = xs[order] * LEAF_SIDE - bounds.left % LEAF_SIDE
        ys = ys[order] * LEAF_SIDE - bounds.top % LEAF_SIDE
        placed, runs = Placed(xs, ys, ids[order]), Runs.with_room_for(room)
        count, cursor = _list_runs(placed, nodes.leaves, runs, 0, (0, 0, 0))
        while cursor[0] < len(ids):
            # The last run may go on, so it begins the next batch.
            yield runs.first(count - 1)
            for column in runs:
                column[0] = column[count - 1]
            count, cursor = _list_runs(placed, nodes.leaves, runs, 1, cursor)
        yield runs.first(count)


# A band is the leaves that share their rows. This is the first leaf of one, a row, and a leaf.
Cursor = tuple[int, int, int]


@kernel
def _list_runs(
    placed: Placed, leaves: Array, runs: Runs, count: int, cursor: Cursor
) -> tuple[int, Cursor]:
    """Add to the first `count` runs while there is room. Returns the new count and cursor."""
    xs, ys, ids = placed
    band, row, leaf = cursor
    last = count - 1
    while band < len(ids) and last + LEAF_SIDE < len(runs.xs):
        cells = 0
        for plane in range(leaves.shape[1]):
            cells |= leaves[ids[leaf], plane, row]
        while cells:
            column = trailing_zeros(cells)
            x, y, state, same = xs[leaf] + column, ys[leaf] + row, 0, cells
            for plane in range(leaves.shape[1]):
                bits = 0 | leaves[ids[leaf], plane, row]
                state |= (bits >> column & 1) << plane
                same &= bits ^ ((bits >> column & 1) - 1)
            length = trailing_zeros(~(same >> column))
            cells &= -1 << (column + length)
            if (
                last < 0
                or runs.ys[last] != y
                or runs.xs[last] + runs.lengths[last] != x
                or runs.states[last] != state
            ):
                last += 1
                runs.xs[last] = x
                runs.ys[last] = y
                runs.lengths[last] = 0
                runs.states[last] = state
            runs.lengths[last] += length
        leaf += 1
        if leaf == len(ids) or ys[leaf] != ys[band]:
            row = (row + 1) % LEAF_SIDE
            if row:
                leaf = band
            else:
                band = leaf
    return last + 1, (band, row, leaf)
