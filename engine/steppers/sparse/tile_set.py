"""The arrays of a set of tiles, and the parts of a round that are the same for any cells."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.memory import borrowed
from engine.native import Array, aligned_zeros, bound
from engine.quadtree.nodes import Placed
from engine.steppers.sparse import kernels
from engine.steppers.stepper import Resources
from engine.view import Box

# Within these, positions in cells fit in an int64 with room to grow.
MAX_SPAN = 1 << 56
MAX_SCALE = 40

_FEWEST_SPARE_TILES = 16
_FEW_TILES = 800
_BYTES_COPIED_A_CALL = 4 << 20


def tile_bytes(words: int) -> int:
    """Return the memory for a tile: two copies of its cells, its record, lists and buckets."""
    return 2 * 8 * words + kernels.TILE.itemsize + 24


class _Arrays(NamedTuple):
    tiles: Array
    buckets: Array
    lists: Array
    cells: Array


class TileSet:
    """Tiles whose cells are rows of int64 words. `cells[side]` is the present."""

    def __init__(self, xs: Array, ys: Array, words: int, resources: Resources, planes: int) -> None:
        """Hold sleeping tiles with the ids from 1 on, for the caller to fill in `cells[0]`.

        A tile's words are so many planes of bits in turn, or with no planes a byte for each cell.
        """
        self._resources = resources
        self._words, self._tile_bytes = words, tile_bytes(words)
        used = len(xs) + 1
        arrays = self._allocate(used, used + used // 4 + _FEWEST_SPARE_TILES, held=0)
        self.tiles, self.buckets, self.lists, self.cells = arrays
        self._larger: _Arrays | None = None  # being filled, to take over
        self._copied = 0
        self.tiles["x"][1:used], self.tiles["y"][1:used] = xs, ys
        self.tiles["populations"][1:used, 0] = -1
        kernels.connect_all(self.tiles, self.buckets, np.arange(1, used))
        self.states = np.zeros(1, kernels.STATE)
        self.state = self.states[0]
        self.state["used"], self.state["planes"] = used, planes

    def _allocate(self, needed: int, wanted: int, held: int) -> _Arrays:
        """Return empty arrays for as many tiles as fit beside the bytes that are held."""
        capacity = min(wanted, (self._resources.limit(held) - held) // self._tile_bytes)
        if capacity < needed:
            raise self._resources.out_of_memory()
        with borrowed(capacity * self._tile_bytes):
            return _Arrays(
                np.zeros(capacity, kernels.TILE),
                np.zeros(2 << capacity.bit_length(), np.int32),
                np.zeros((2, capacity), np.int32),
                aligned_zeros((2, capacity, self._words), np.int64),
            )

    def _grow(self) -> None:
        """Copy some more tiles to larger arrays, which take over once they have all."""
        count, held = len(self.tiles), self.nbytes()
        if not self._larger:
            # Old and new must fit together, so past a fifth of the limit this is the last chance.
            is_last = 5 * held > self._resources.limit(held)
            self._larger = self._allocate(count + 1, (4 if is_last else 2) * count, held)
            self._copied = 0
        tiles, buckets, lists, cells = self._larger
        end = min(count, self._copied + 1 + _BYTES_COPIED_A_CALL // self._tile_bytes)
        cells[:, self._copied : end] = self.cells[:, self._copied : end]
        self._copied = end
        if end == count:
            tiles[:count], lists[:, :count] = self.tiles, self.lists
            kernels.connect_all(tiles, buckets, self.ids())
            self.tiles, self.buckets, self.lists, self.cells = self._larger
            self._larger = None
            vars(self).pop("_run_and_count", None)  # it is bound to the old arrays
            self.state["full"] = 0

    def ids(self) -> Array:
        """Return the ids in use."""
        return np.flatnonzero(self.tiles["neighbours"][: self.state["used"], kernels.SELF])

    def unvisited(self) -> Array:
        """Return the ids that this round has yet to visit."""
        state = self.state
        ids: Array = self.lists[state["side"], state["visited"] : state["awake"]]
        return ids

    def wake_all(self) -> None:
        """Forget that any tile repeats. The next round must be one of no generations.

        Against an empty copy, such a round sees every edge with cells as changed, and so creates
        the missing tiles that those cells could reach.
        """
        state, ids = self.state, self.ids()
        self.lists[state["side"], : len(ids)] = ids
        state["awake"], state["visited"], state["stride"], state["restless"] = len(ids), 0, 0, 2
        self._larger, state["full"] = None, 0
        if state["round"]:
            self.cells[1 - state["side"], : state["used"]] = 0

    def run(self, rounds: int, work: int, callees: Array = kernels.NO_CALLEES) -> int:
        """Finish up to `rounds` rounds within about `work` visits; return how many were finished.

        With no work allowed, it only ends a round whose visits the caller has made. The tiles at
        the positions in `callees` are woken too.
        """
        if self._larger:
            self._grow()
            return 0
        finished = kernels.run(
            self.states, self.tiles, self.buckets, self.lists, self.cells, callees, rounds, work
        )
        if not finished and self.state["full"]:
            self._grow()
        return finished

    def counted_rounds(self) -> Iterator[int]:
        """Finish a round for each population taken, while the tiles are few and there is room."""
        if len(self.tiles) > _FEW_TILES:
            return iter(())
        return iter(self._run_and_count, -1)

    @cached_property
    def _run_and_count(self) -> Callable[[], int]:
        arrays = self.states, self.tiles, self.buckets, self.lists, self.cells
        return bound(kernels.run_and_count, *arrays, kernels.NO_CALLEES)

    def wake_for_drawing(self, points: Array, side: int, reach: int) -> Array | None:
        """Return the tile of each row of (x, y), unless a round is in hand or tiles ran out."""
        ids, arrays = np.empty(len(points), np.int32), (self.tiles, self.buckets, self.lists)
        if self.state["visited"]:
            return None
        fitted = kernels.wake_for_drawing(self.states, *arrays, points, side, reach, ids)
        return ids if fitted else None

    def may_grow(self, callees: int) -> bool:
        """Say whether ending this round could need more tiles than there is room for."""
        return bool(self.state["used"] + 8 * self.state["awake"] + callees > len(self.tiles))

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        return (
            len(self.tiles) + (len(self._larger.tiles) if self._larger else 0)
        ) * self._tile_bytes

    def population(self) -> int:
        """Count the cells."""
        return kernels.population(self.states, self.tiles, self.cells)

    def filled(self) -> Placed:
        """Return the ids of the tiles that have cells."""
        self.population()
        tiles = self.tiles[: self.state["used"]]
        ids = np.flatnonzero(tiles["populations"][:, self.state["side"]])
        return Placed(tiles["x"][ids], tiles["y"][ids], ids)

    def touching(self, box: Box, side: int) -> Placed:
        """Return the filled tiles of a side that touch a box, placed in cells from its top left."""
        if max(abs(box.left), abs(box.top)) > 4 * MAX_SPAN:
            box = Box(0, 0, -2 * MAX_SPAN, -2 * MAX_SPAN)  # as empty, and fits in an int64
        xs, ys, ids = self.filled()
        xs, ys = xs * side - box.left, ys * side - box.top
        seen = (xs > -side) & (xs < box.width) & (ys > -side) & (ys < box.height)
        return Placed(xs[seen], ys[seen], ids[seen])

    def contents(self, ids: Array) -> Array:
        """Return a copy of some tiles' present words."""
        words: Array = self.cells[self.state["side"]].take(ids, axis=0)
        return words
