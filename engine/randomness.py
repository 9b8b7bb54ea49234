"""Random cells that a seed decides for ever, because stored boards hold only the seed."""

from typing import NamedTuple

import numpy as np

from engine.errors import PatternError
from engine.memory import borrowed
from engine.native import Array
from engine.quadtree import Quadtree
from engine.sentences import tr
from engine.splitmix import scatter, scatter_numbered
from engine.view import Box

_BYTES_A_NUMBERED_CELL = 17  # two numbers and a state


class _Symmetry(NamedTuple):
    """A cell's images, and the width and height of the cells around the centre, where they matter.

    An image is written as its x and y, with a capital for one counted from the far side of the box.
    """

    images: str
    middle_columns: int | None = None
    middle_rows: int | None = None


_QUARTER_TURNS, _MIRRORS, _DIAGONALS = "Yx XY yX", "Xy xY XY", "yx YX XY"
# By Catagolue's names.
_SYMMETRIES = {
    "C2_1": _Symmetry("XY", 1, 1),
    "C2_2": _Symmetry("XY", 1, 2),
    "C2_4": _Symmetry("XY", 2, 2),
    "C4_1": _Symmetry(_QUARTER_TURNS, 1, 1),
    "C4_4": _Symmetry(_QUARTER_TURNS, 2, 2),
    "D2_+1": _Symmetry("xY", None, 1),
    "D2_+2": _Symmetry("xY", None, 2),
    "D2_x": _Symmetry("yx"),
    "D4_+1": _Symmetry(_MIRRORS, 1, 1),
    "D4_+2": _Symmetry(_MIRRORS, 2, 1),
    "D4_+4": _Symmetry(_MIRRORS, 2, 2),
    "D4_x1": _Symmetry(_DIAGONALS, 1, 1),
    "D4_x4": _Symmetry(_DIAGONALS, 2, 2),
    "D8_1": _Symmetry(f"{_QUARTER_TURNS} Xy xY yx YX", 1, 1),
    "D8_4": _Symmetry(f"{_QUARTER_TURNS} Xy xY yx YX", 2, 2),
}


def soup(box: Box, density: float, seed: int, states: int = 1) -> Quadtree:
    """Fill a box. Cell i in reading order is alive if output i, over 2^64, is below density.

    The output's lowest 16 bits then choose among the states from 1 to `states`.
    """

    def part_of(rows: slice, columns: slice) -> Array:
        cells = np.empty((rows.stop - rows.start, columns.stop - columns.start), np.uint8)
        # Whole rows take consecutive outputs, so they are filled at once.
        lines = cells.reshape(1, -1) if cells.shape[1] == box.width else cells
        for row, line in enumerate(lines, rows.start):
            scatter(line, row * box.width + columns.start, seed, float(density), states)
        return cells

    return Quadtree.from_parts(box, states, part_of)


def symmetric_soup(box: Box, density: float, seed: int, states: int, symmetry: str) -> Quadtree:
    """Fill the middle of a box: as much of it as can have a symmetry.

    A cell has the state that `soup` would give to the first of its images in reading order.
    """
    if symmetry not in _SYMMETRIES:
        raise PatternError(
            tr("A random soup cannot have the symmetry {symmetry!r}.", symmetry=symmetry[:40])
        )
    box = _trimmed(box, _SYMMETRIES[symmetry])

    def part_of(rows: slice, columns: slice) -> Array:
        ys, xs = np.ogrid[rows, columns]
        along = {"x": xs, "y": ys, "X": box.width - 1 - xs, "Y": box.height - 1 - ys}
        with borrowed(_BYTES_A_NUMBERED_CELL * xs.size * ys.size):
            numbers = ys * box.width + xs
            for x, y in map(tuple, _SYMMETRIES[symmetry].images.split()):
                np.minimum(numbers, along[y] * box.width + along[x], out=numbers)
            cells = np.empty(numbers.shape, np.uint8)
            scatter_numbered(cells.reshape(-1), numbers.reshape(-1), seed, float(density), states)
        return cells

    return Quadtree.from_parts(box, states, part_of)


def _trimmed(box: Box, symmetry: _Symmetry) -> Box:
    width, height = box.width, box.height
    swaps_axes = any(image[0] in "yY" for image in symmetry.images.split())
    if swaps_axes:
        width = height = min(width, height)
    width, height = _around(symmetry.middle_columns, width), _around(symmetry.middle_rows, height)
    left, top = box.left + (box.width - width) // 2, box.top + (box.height - height) // 2
    return Box.at(left, top, width, height)


def _around(middle: int | None, length: int) -> int:
    """Return a length, less one if it cannot be shared equally on both sides of a middle."""
    return max(1, length - (length - middle) % 2) if middle else length
