"""What a code in a census stands for."""

import re
from typing import Literal, NamedTuple

from engine import library
from engine.analysis.apgcodes import cells_of_apgcode
from engine.analysis.words import speed_of
from engine.credits import sized_name
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import LIFE, Rule
from engine.sentences import tr
from engine.steppers import Resources
from engine.world import World

Nature = Literal["still", "oscillator", "spaceship", "growth"]

_GROWTH_IN_LIFE = {
    "yl144_1_16_afb5f3db909e60548f086e22ee3353ac": tr("Block-laying switch engine"),
    "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326": tr("Glider-producing switch engine"),
}
_OTHER_GROWTH = {
    "zz_REPLICATOR": tr("grows like a replicator"),
    "zz_LINEAR": tr("grows steadily, with no period found"),
    "zz_EXPLOSIVE": tr("grows explosively"),
    "zz_QUADRATIC": tr("grows quadratically"),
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
    if growth := re.match(r"yl(\d+)_", apgcode):
        name = _GROWTH_IN_LIFE.get(apgcode, "") if rule == LIFE else ""
        sort = tr("linear growth, period {period:,}", period=int(growth[1]))
        return Find("growth", name, tr("Puffer or gun"), sort, Quadtree.empty())
    periodic = re.match(r"x([spq])(\d+)_", apgcode)
    if not periodic:
        sort = _OTHER_GROWTH.get(apgcode, tr("not identified"))
        return Find("growth", "", tr("Irregular growth"), sort, Quadtree.empty())
    cells, period = cells_of_apgcode(apgcode, rule), int(periodic[2])
    size, name = cells.population, library.name_for(apgcode) or ""
    if name and not _runs_as_in_life(Pattern(cells, rule), 1 if periodic[1] == "s" else period):
        name = ""
    if periodic[1] == "s":
        return Find("still", name, sized_name(size, "still life"), tr("still life"), cells)
    if periodic[1] == "p":
        sort = tr("oscillator, period {period:,}", period=period)
        return Find("oscillator", name, sized_name(size, "oscillator"), sort, cells)
    sort = tr("spaceship, {speed}", speed=_speed(Pattern(cells, rule), period))
    return Find("spaceship", name, sized_name(size, "spaceship"), sort, cells)


def _runs_as_in_life(start: Pattern, period: int) -> bool:
    """Say whether an object deserves the name that its cells have in Life."""
    if start.rule == LIFE:
        return True
    if start.rule.lattice != LIFE.lattice:
        return False
    here, in_life = (World(it, Resources(threads=1)) for it in (start, Pattern(start.cells)))
    for _ in range(period):
        here.step(1)
        in_life.step(1)
        if here.snapshot().cells != in_life.snapshot().cells:
            return False
    return True


def _speed(ship: Pattern, period: int) -> str:
    world = World(ship, Resources(threads=1))
    world.step(period)
    before, after = ship.cells.bounds, world.snapshot().cells.bounds
    assert before
    if not after or after == before:  # a code leaves out where in a block or a cycle it began
        return tr("period {period:,}", period=period)
    return speed_of(period, after.left - before.left, after.top - before.top)
