"""Lattices as data: the sites that repeat along x, their outlines, and their neighbours.

The cell (x, y) is site `(x + skew * y) % sites`, and is drawn as that site's outline moved by
`x * axes[0] + y * axes[1]`. In three dimensions there is a z too, and outlines are solids' corners.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from math import atan2, dist, isclose, sqrt

import numpy as np

from engine.native import Array
from engine.sentences import tr_context

Vector = tuple[float, ...]
Offsets = tuple[tuple[int, ...], ...]
Neighbours = tuple[Offsets, ...]  # for each site

_WORDS = {
    "square": tr_context("lattice", "square"),
    "hexagonal": tr_context("lattice", "hexagonal"),
    "triangular": tr_context("lattice", "triangular"),
    "rhombille": tr_context("lattice", "rhombille"),
    "cubic": tr_context("lattice", "cubic"),
    "honeycomb": tr_context("lattice", "honeycomb"),
}


@dataclass(frozen=True, eq=False)
class Lattice:
    """A way to fill space. `contacts` lists neighbours by the most that they share."""

    name: str
    axes: tuple[Vector, ...]
    outlines: tuple[tuple[Vector, ...], ...]
    contacts: Mapping[str, Neighbours]
    skew: int = 0
    turns: int = 4  # so many turns about the pivot make a full one
    pivot: Vector = (0, 0)

    @property
    def words(self) -> str:
        """Its name, for people."""
        return _WORDS[self.name]

    @property
    def sites(self) -> int:
        return len(self.outlines)

    @property
    def is_square(self) -> bool:
        """Whether cells look as they are stored: squares in rows and columns."""
        return self.sites == 1 and not self.axes[1][0]

    def __reduce__(self) -> str:
        """Lattices are equal only to themselves, so a copy must be this module's own."""
        return next(name for name, value in globals().items() if value is self)

    def site_of(self, x: int, y: int) -> int:
        """Return a cell's site. Cells can be moved by (x, y) exactly if this is 0."""
        return (x + self.skew * y) % self.sites

    def neighbours(self, *contacts: str) -> Neighbours:
        """Return the neighbours that touch in any of some ways."""
        lists = zip(*(self.contacts[contact] for contact in contacts), strict=True)
        return tuple(sum(offsets, ()) for offsets in lists)

    @cached_property
    def flat(self) -> "Lattice":
        """The lattice itself, or in three dimensions the cut through the middle of a layer."""
        if len(self.axes) == 2:
            return self
        axes = tuple(axis[:2] for axis in self.axes[:2])
        return Lattice(self.name, axes, tuple(map(_cut, self.outlines)), {}, self.skew, self.turns)

    @cached_property
    def _centres(self) -> Array:
        return np.array([np.mean(outline, axis=0) for outline in self.outlines])

    def mapped(self, matrix: Array, xs: Array, ys: Array) -> tuple[Array, Array]:
        """Return where a turn or a reflection about the pivot takes cells of a flat lattice."""
        centres = np.stack([xs, ys], axis=1) @ np.array(self.axes, float)
        centres += self._centres[(xs + self.skew * ys) % self.sites]
        centres = (centres - self.pivot) @ matrix.T + self.pivot
        cells = np.zeros((len(xs), 2), np.int64)
        for site, centre in enumerate(self._centres):
            exact = (centres - centre) @ np.linalg.inv(self.axes)
            near = np.rint(exact).astype(np.int64)
            fits = (abs(exact - near) < 0.01).all(axis=1)
            fits &= (near[:, 0] + self.skew * near[:, 1]) % self.sites == site
            cells[fits] = near[fits]
        return cells[:, 0], cells[:, 1]


def _cut(corners: tuple[Vector, ...]) -> tuple[Vector, ...]:
    """Return the middles of a regular solid's rising edges, in order round their centre."""
    edge = min(dist(*pair) for pair in combinations(corners, 2))
    middles = [
        ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
        for a, b in combinations(corners, 2)
        if isclose(dist(a, b), edge) and not isclose(a[2], b[2])
    ]
    x, y = np.mean(middles, axis=0)
    return tuple(sorted(middles, key=lambda point: atan2(point[1] - y, point[0] - x)))


def _opposite(offsets: Offsets) -> Offsets:
    return tuple(tuple(-part for part in offset) for offset in offsets)


def _both_ways(*offsets: tuple[int, ...]) -> Neighbours:
    return (offsets + _opposite(offsets),)


_ROOT_3 = sqrt(3)

SQUARE = Lattice(
    "square",
    axes=((1, 0), (0, 1)),
    outlines=(((0, 0), (1, 0), (1, 1), (0, 1)),),
    contacts={"edge": _both_ways((1, 0), (0, 1)), "corner": _both_ways((1, 1), (1, -1))},
)

# The corners of a hexagon of width 1, clockwise from the top.
_HEXAGON = tuple(
    (x / 2, y / _ROOT_3 / 2) for x, y in ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
)
_HEXAGON_CENTRE = (1 / 4, _ROOT_3 / 4)

HEXAGONAL = Lattice(
    "hexagonal",
    axes=((1, 0), (-1 / 2, _ROOT_3 / 2)),
    outlines=(tuple((x + _HEXAGON_CENTRE[0], y + _HEXAGON_CENTRE[1]) for x, y in _HEXAGON),),
    contacts={"edge": _both_ways((1, 0), (0, 1), (1, 1)), "corner": ((),)},
    turns=6,
    pivot=_HEXAGON_CENTRE,
)

# Site 0 points down, and site 1 is the same upside down.
_DOWN_EDGES = ((-1, 0), (1, 0), (0, -1))
_DOWN_CORNERS = ((-2, 0), (2, 0), (-2, -1), (-1, -1), (1, -1), (2, -1), (-1, 1), (0, 1), (1, 1))

TRIANGULAR = Lattice(
    "triangular",
    axes=((1, 0), (0, _ROOT_3)),
    outlines=(
        ((-1 / 2, 0), (3 / 2, 0), (1 / 2, _ROOT_3)),
        ((1 / 2, 0), (3 / 2, _ROOT_3), (-1 / 2, _ROOT_3)),
    ),
    contacts={
        "edge": (_DOWN_EDGES, _opposite(_DOWN_EDGES)),
        "corner": (_DOWN_CORNERS, _opposite(_DOWN_CORNERS)),
    },
    skew=1,
    turns=6,
    pivot=(-1 / 2, 0),
)


def _rhombus(site: int, *corners: int) -> tuple[Vector, ...]:
    """Return a third of a hexagon of width 3, which is centred on the middle of its three cells."""
    points = [(0.0, 0.0), *(_HEXAGON[corner] for corner in corners)]
    return tuple(
        (3 * (x + _HEXAGON_CENTRE[0]) - site, 3 * (y + _HEXAGON_CENTRE[1])) for x, y in points
    )


# The left, top and right face of a cube, as it were.
RHOMBILLE = Lattice(
    "rhombille",
    axes=((1, 0), (-3 / 2, 3 * _ROOT_3 / 2)),
    outlines=(_rhombus(0, 3, 4, 5), _rhombus(1, 5, 0, 1), _rhombus(2, 1, 2, 3)),
    contacts={
        "edge": (
            ((-1, 0), (1, 0), (2, 0), (1, 1)),
            ((-2, -1), (-1, -1), (-1, 0), (1, 0)),
            ((-2, 0), (-1, 0), (1, 0), (2, 1)),
        ),
        "corner": (
            ((-3, -1), (-1, -1), (-2, 0), (2, 1), (3, 1), (4, 1)),
            ((-4, -1), (1, -1), (-3, 0), (-2, 0), (2, 0), (3, 0)),
            ((-2, -1), (0, -1), (2, 0), (-1, 1), (0, 1), (1, 1)),
        ),
    },
    turns=6,
    pivot=_rhombus(0, 3)[1],  # where six meet
)


def _cubes_apart_in(axes: int) -> Neighbours:
    around = product((-1, 0, 1), repeat=3)
    return (tuple(offset for offset in around if sum(map(abs, offset)) == axes),)


CUBIC = Lattice(
    "cubic",
    axes=((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    outlines=(tuple(product((0, 1), repeat=3)),),
    contacts={"face": _cubes_apart_in(1), "edge": _cubes_apart_in(2), "corner": _cubes_apart_in(3)},
)

# Three edges of a tetrahedron span a slanted box, which holds two tetrahedra and an octahedron.
_EDGES = np.array([(3, 0, 0), (3 / 2, 3 * _ROOT_3 / 2, 0), (3 / 2, _ROOT_3 / 2, sqrt(6))])


def _solid(site: int) -> tuple[Vector, ...]:
    corners = [corner for corner in product((0, 1), repeat=3) if sum(corner) in (site, site + 1)]
    return tuple(map(tuple, (np.array(corners) @ _EDGES - (site, 0, 0)).tolist()))


_TETRAHEDRON_FACES = ((1, 0, 0), (-2, 0, 0), (1, -1, 0), (1, 0, -1))

HONEYCOMB = Lattice(
    "honeycomb",
    axes=((1, 0, 0), *map(tuple, _EDGES[1:].tolist())),
    outlines=(_solid(0), _solid(1), _solid(2)),
    contacts={
        "face": (
            _TETRAHEDRON_FACES,
            _TETRAHEDRON_FACES + _opposite(_TETRAHEDRON_FACES),
            _opposite(_TETRAHEDRON_FACES),
        )
    },
    turns=1,  # the layers above and below would have to turn too
)
