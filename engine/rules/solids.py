"""Three dimensions, on grids that wrap: cubes, and the honeycomb of tetrahedra and octahedra.

Layer z of a grid of side n is stored in the rows from z * n on, with its first cell at x = 0.
"""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

import numpy as np

from engine.errors import RuleError
from engine.native import Array
from engine.rules.counting import COUNTS, Counting, counts_in
from engine.rules.grids import Grid
from engine.rules.lattices import CUBIC, HONEYCOMB, Neighbours
from engine.rules.rule import Toggles, WholeGrid
from engine.sentences import tr
from engine.view import Box

SIDES = range(3, 101)
DEFAULT_SIDE = 30

_SPANS = r"(?:\d{1,9}(?:\.\.\d{1,9})?(?:,|(?![\d.])))*"
_GOLLYS = re.compile(rf"3D({_SPANS})/({_SPANS})([FCEH]?)", re.ASCII)
_BAYS = re.compile(r"(?:LIFE)?(\d)(\d)(\d)(\d)|LIFE\(?(\d\d?),(\d\d?),(\d\d?),(\d\d?)\)?", re.ASCII)
# Golly's hexahedral neighbours: those that would touch if the cubes were packed spheres.
_HALF_OF_PACKED = ((1, 0, 0), (0, 1, 0), (0, 0, 1), (1, -1, 0), (1, 0, -1), (0, 1, -1))
_NEIGHBOURS: dict[str, Neighbours] = {
    "": CUBIC.neighbours("face", "edge", "corner"),
    "F": CUBIC.neighbours("face"),
    "E": CUBIC.neighbours("edge"),
    "C": CUBIC.neighbours("corner"),
    "H": ((*_HALF_OF_PACKED, *((-x, -y, -z) for x, y, z in _HALF_OF_PACKED)),),
}


@dataclass(frozen=True)
class Solid(WholeGrid, Counting):
    """A counting rule on a grid that has `side` repeats of its lattice's sites each way."""

    side: int = DEFAULT_SIDE

    @property
    def box(self) -> Box:
        return Box.at(0, 0, self.side * self.lattice.sites, self.side**2)

    @property
    def space(self) -> str:
        return tr("{side}³ {lattice} grid", side=self.side, lattice=self.lattice.words)

    def on(self, grid: Grid | None) -> Self:
        if grid is None:
            return self
        if grid != Grid("T", grid.width, grid.width) or grid.width not in SIDES:
            raise RuleError(
                tr(
                    "a 3D grid wraps, and has one side from {least} to {most}, such as :T40",
                    least=SIDES[0],
                    most=SIDES[-1],
                )
            )
        return replace(self, side=grid.width)

    def __str__(self) -> str:
        return f"{self.notation}:T{self.side}"

    def next_cells(self, cells: Array, generation: int) -> Array:
        side, sites = self.side, self.lattice.sites
        solid = cells.reshape(side, side, -1)
        around = np.pad(solid, ((1, 1), (1, 1), (sites, sites)), "wrap")
        counts = np.zeros_like(solid)
        for site, offsets in enumerate(self.neighbours):
            for dx, dy, dz in offsets:
                seen = around[1 + dz :, 1 + dy :, sites + site + dx :: sites]
                counts[:, :, site::sites] += seen[:side, :side, :side]
        following: Array = self.outcomes.take(solid * np.uint8(self.most + 1) + counts)
        return following.reshape(cells.shape)


@dataclass(frozen=True)
class Cubic(Solid):
    """Written as Golly's 3D.lua does, survival first."""

    @property
    def toggles(self) -> Toggles | None:
        return None

    @property
    def notation(self) -> str:
        return self.template.format(births=_spans(self.births), survivals=_spans(self.survivals))


def _spans(counts: frozenset[int]) -> str:
    runs = [
        [str(count) for _, count in run]
        for _, run in groupby(enumerate(sorted(counts)), lambda pair: pair[1] - pair[0])
    ]
    return ",".join(f"{run[0]}..{run[-1]}" if len(run) > 2 else ",".join(run) for run in runs)


def _counts(spans: str) -> frozenset[int]:
    counts: set[int] = set()
    for span in filter(None, spans.split(",")):
        low, high = int(span.partition(".")[0]), int(span.rpartition(".")[2])
        if low > high:
            raise RuleError(tr("the span from {low} to {high} runs backwards", low=low, high=high))
        counts |= {*range(low, min(high, low + 30)), high}
    return frozenset(counts)


def parse(text: str) -> Solid | None:
    """Read a rule; return None if the text is not of this family."""
    if match := re.fullmatch(f"honeycomb/{COUNTS}", text.lower()):
        template = "Honeycomb/B{births}/S{survivals}"
        return Solid(*counts_in(match), HONEYCOMB, HONEYCOMB.neighbours("face"), template)
    if text.lower().startswith("honeycomb"):
        raise RuleError(tr("a honeycomb rule looks like Honeycomb/B2/S34"))
    if bays := _BAYS.fullmatch(text.upper()):
        text = "3D{}..{}/{}..{}".format(*filter(None, bays.groups()))
    if match := _GOLLYS.fullmatch(text.upper()):
        template = "3D{survivals}/{births}" + match[3]
        return Cubic(_counts(match[2]), _counts(match[1]), CUBIC, _NEIGHBOURS[match[3]], template)
    if text.upper().startswith("3D"):
        raise RuleError(tr("a 3D rule gives survival and then birth, as in 3D4,5/5 or 3D5..7/6"))
    return None
