"""Two-state rules that count neighbours on any lattice, and the notations of the flat ones."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from engine.errors import RuleError
from engine.native import Array
from engine.rules.grids import Grid
from engine.rules.lattices import RHOMBILLE, TRIANGULAR, Lattice, Neighbours
from engine.rules.rule import Rule, Toggles
from engine.sentences import tr

DIGITS = "0123456789xyz"
COUNTS = r"b(?P<births>[0-9xyz]*)/?s(?P<survivals>[0-9xyz]*)"

# For each template: the lattice, and the ways of touching that count.
_NOTATIONS = {
    "B{births}/S{survivals}L": (TRIANGULAR, ("edge", "corner")),
    "B{births}/S{survivals}LE": (TRIANGULAR, ("edge",)),
    "B{births}/S{survivals}LV": (TRIANGULAR, ("corner",)),
    "Rhombille4/B{births}/S{survivals}": (RHOMBILLE, ("edge",)),
    "Rhombille10/B{births}/S{survivals}": (RHOMBILLE, ("edge", "corner")),
}


@dataclass(frozen=True)
class Counting(Rule):
    """The numbers of live neighbours at which a cell is born, and at which it survives."""

    births: frozenset[int]
    survivals: frozenset[int]
    space_lattice: Lattice
    neighbours: Neighbours
    template: str

    def __post_init__(self) -> None:
        if (count := max(self.births | self.survivals, default=0)) > self.most:
            raise RuleError(
                tr(
                    "a cell has {most} neighbours, so it cannot count {count}",
                    most=self.most,
                    count=count,
                )
            )
        if 0 in self.births:
            raise RuleError(
                tr("a {lattice} rule cannot have birth on 0 neighbours", lattice=self.lattice.words)
            )

    @property
    def lattice(self) -> Lattice:
        return self.space_lattice

    @property
    def most(self) -> int:
        """The most neighbours that any site has."""
        return max(map(len, self.neighbours))

    @property
    def toggles(self) -> Toggles | None:
        return Toggles(_digits(self.births), _digits(self.survivals), self.most, self.template)

    @property
    def notation(self) -> str:
        return self.template.format(births=_digits(self.births), survivals=_digits(self.survivals))

    @cached_property
    def outcomes(self) -> Array:
        """The next state, by a cell's state and its count."""
        counts = range(self.most + 1)
        halves = (self.births, self.survivals)
        return np.array([[count in half for count in counts] for half in halves], np.uint8)


@dataclass(frozen=True)
class Tiling(Counting):
    """A counting rule on a flat lattice."""

    @property
    def reach(self) -> int:
        return int(np.abs(self.neighbours).max())

    def on(self, grid: Grid | None) -> Self:
        if grid and (grid.kind not in "PT" or grid.shift_x or grid.shift_y):
            raise RuleError(
                tr(
                    "a {lattice} rule runs only on a plane (:P) or a plain torus (:T)",
                    lattice=self.lattice.words,
                )
            )
        lattice = self.lattice
        if (
            grid
            and grid.kind == "T"
            and (lattice.site_of(grid.width, 0) or lattice.site_of(0, grid.height))
        ):
            if lattice.skew:
                raise RuleError(
                    tr(
                        "to join its edges, the width and height must divide by {sites}",
                        sites=lattice.sites,
                    )
                )
            raise RuleError(
                tr("to join its edges, the width must divide by {sites}", sites=lattice.sites)
            )
        return replace(self, grid=grid)


def _digits(counts: frozenset[int]) -> str:
    return "".join(DIGITS[count] for count in sorted(counts))


def counts_in(match: re.Match[str]) -> tuple[frozenset[int], frozenset[int]]:
    """Return the births and survivals that a match of COUNTS found in lower-case text."""
    births, survivals = (frozenset(map(DIGITS.index, match[h])) for h in ("births", "survivals"))
    return births, survivals


def parse(text: str) -> Tiling | None:
    """Read a rule; return None if the text is not of this family."""
    lowered = text.lower()
    for template, (lattice, contacts) in _NOTATIONS.items():
        form = template.lower().replace("b{births}/s{survivals}", COUNTS)
        if match := re.fullmatch(form, lowered):
            return Tiling(*counts_in(match), lattice, lattice.neighbours(*contacts), template)
    if re.fullmatch(COUNTS + "l[a-z]", lowered):
        raise RuleError(tr("of the triangular neighbourhoods, Petri has L, LE and LV"))
    if lowered.startswith("rhombille"):
        raise RuleError(tr("a rhombille rule looks like Rhombille4/B2/S12 or Rhombille10/B45/S34x"))
    return None
