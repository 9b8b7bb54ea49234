"""Cells from rows of text, built a batch at a time to keep the memory small."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from engine.memory import borrowed
from engine.native import Array
from engine.quadtree import Quadtree, Runs
from engine.quadtree.runs import RUNS_A_BATCH
from engine.sentences import tr

_ALIVE = np.isin(np.arange(256), list(b"*Oo"))
_BYTES_A_BATCHED_CELL = 96
_ROWS_A_JOIN = 4096


def cells_in(rows: list[bytes], lefts: Array | None = None, ys: Array | None = None) -> Quadtree:
    """The cells marked *, O or o. Rows start at x = 0 and follow each other, unless placed."""

    def batches() -> Iterator[Runs]:
        for first in range(0, len(rows), _ROWS_A_JOIN):
            some = rows[first : first + _ROWS_A_JOIN]
            starts = np.cumsum([0, *map(len, some)])
            characters = np.frombuffer(b"".join(some), np.uint8)
            for start in range(0, len(characters), RUNS_A_BATCH):
                alive = start + np.flatnonzero(_ALIVE[characters[start : start + RUNS_A_BATCH]])
                row = np.searchsorted(starts, alive, side="right") - 1
                xs, row = alive - starts[row], row + first
                yield Runs(
                    xs if lefts is None else xs + lefts[row],
                    row if ys is None else ys[row],
                    np.ones_like(xs),
                    np.ones(len(xs), np.uint8),
                )

    length = sum(len(row) for row in rows)
    with borrowed(length + min(length, RUNS_A_BATCH) * _BYTES_A_BATCHED_CELL):
        return Quadtree.from_batches(batches())


def doubts_about_spacing(are_written: Iterable[bool]) -> tuple[str, ...]:
    """A warning for a picture whose empty lines count as rows, if it could be double-spaced."""
    places = (at for at, is_written in enumerate(are_written) if is_written)
    steps = Counter(below - above for above, below in pairwise(places))
    # Two rows far apart are rather two objects.
    if math.gcd(*steps) > 1 and (steps.total() > 1 or 2 in steps):
        return (
            tr("The text looks double-spaced. Its empty lines were read as rows of dead cells."),
        )
    return ()
