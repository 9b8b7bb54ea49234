"""What a code in a census stands for."""

import re
from typing import Literal, NamedTuple

from engine import library
from engine.analysis.apgcodes import cells_of_apgcode
from engine.analysis.words import speed_of
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import LIFE, Rule
from engine.steppers import Resources
from engine.world import World

Nature = Literal["still", "oscillator", "spaceship", "growth"]

_GROWTH_IN_LIFE = {
    "yl144_1_16_afb5f3db909e60548f086e22ee3353ac": "Block-laying switch engine",
    "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326": "Glider-producing switch engine",
}
_OTHER_GROWTH = {
    "zz_REPLICATOR": "grows like a replicator",
    "zz_LINEAR": "grows steadily, with no period found",
    "zz_EXPLOSIVE": "grows explosively",
    "zz_QUADRATIC": "grows quadratically",
}


class Find(NamedTuple):
    """An object, or a kind of growth."""

    nature: Nature
    name: str  # empty if it has none
    stand_in: str  # a few words that can serve as a name
    sort: str
    cells: Quadtree  # none for growth, whose code does not spell them


def find_of(apgcode: str, rule: Rule) -> Find:
    """Describe a code that a search of a rule has counted."""
    name = (library.name_for(apgcode) or _GROWTH_IN_LIFE.get(apgcode, "")) if rule == LIFE else ""
    if growth := re.match(r"yl(\d+)_", apgcode):
        sort = f"linear growth, period {int(growth[1]):,}"
        return Find("growth", name, "Puffer or gun", sort, Quadtree.empty())
    periodic = re.match(r"x([spq])(\d+)_", apgcode)
    if not periodic:
        sort = _OTHER_GROWTH.get(apgcode, "not identified")
        return Find("growth", "", "Irregular growth", sort, Quadtree.empty())
    cells, period = cells_of_apgcode(apgcode, rule), int(periodic[2])
    size = f"{cells.population:,}"
    if periodic[1] == "s":
        return Find("still", name, f"{size}-cell still life", "still life", cells)
    if periodic[1] == "p":
        sort = f"oscillator, period {period:,}"
        return Find("oscillator", name, f"{size}-cell oscillator", sort, cells)
    sort = f"spaceship, {_speed(Pattern(cells, rule), period)}"
    return Find("spaceship", name, f"{size}-cell spaceship", sort, cells)


def _speed(ship: Pattern, period: int) -> str:
    world = World(ship, Resources(threads=1))
    world.step(period)
    before, after = ship.cells.bounds, world.snapshot().cells.bounds
    assert before
    if not after or after == before:  # a code leaves out where in a block or a cycle it began
        return f"period {period:,}"
    return speed_of(period, after.left - before.left, after.top - before.top)
