"""How many cars pass a point on a ring road, against how full the road is."""

import math
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from engine.errors import RuleError
from engine.jobs import Job
from engine.rules import Rule
from engine.rules.elementary import Elementary
from engine.rules.grids import Grid
from engine.rules.models.traffic import Traffic
from engine.sentences import tr
from engine.splitmix import draws

RING = 400
SETTLING = RING // 2  # generations, after which every jam that can dissolve has done so
_AVERAGED = 200
# Closer together where the curve has its peak.
_CARS = (*range(10, 100, 10), *range(100, 240, 20), *range(240, RING, 40))
_EXACT_POINTS = 200
_GENERATIONS_A_SLICE = 50


class Point(NamedTuple):
    """Cars a cell, and cars that pass a point in a generation."""

    density: float
    flow: float


def is_road(rule: Rule) -> bool:
    """Say whether a rule's cells are cars on a ring."""
    is_184 = isinstance(rule, Elementary) and rule.number == 184
    return isinstance(rule, Traffic) or (is_184 and rule.grid is not None)


def has_speeds(rule: Rule) -> bool:
    """Say whether a road's states are the speeds of its cars."""
    return isinstance(rule, Traffic)


def standard_road(rule: Rule) -> Rule:
    """Return a road's rule without what its curve does not depend on: its seed and its length."""
    if not is_road(rule):
        raise RuleError(tr("Only traffic on a ring has a flow, such as NaSch5,0.25:T200."))
    unseeded = replace(rule, seed=0) if isinstance(rule, Traffic) else rule
    return unseeded.on(Grid("T", RING, 1))


def measured(rule: Rule) -> Job[list[Point]]:
    """Run a road's rule at many densities. The work is the same whatever its own ring."""
    traffic = _as_traffic(rule).on(Grid("T", RING, 1))
    ranks = np.argsort(draws(0, 0, RING))[None]
    points = [Point(0, 0)]
    for done, cars in enumerate(_CARS):
        road, moved = (ranks < cars).astype(np.uint8), 0
        for generation in range(SETTLING + _AVERAGED):
            road = traffic.next_cells(road, generation)
            if generation >= SETTLING:
                moved += int(road.sum()) - cars
            if generation % _GENERATIONS_A_SLICE == 0:
                yield done / len(_CARS)
        points.append(Point(cars / RING, moved / (_AVERAGED * RING)))
    return [*points, Point(1, 0)]


def exact(rule: Rule) -> list[Point] | None:
    """Return the curve of an endless road, which is known without dawdling or at top speed 1."""
    traffic = _as_traffic(rule)
    top, chance = traffic.top_speed, float(traffic.dawdling)
    if not chance:
        return [Point(0, 0), Point(1 / (top + 1), top / (top + 1)), Point(1, 0)]
    if top > 1:
        return None
    return [
        Point(density, (1 - math.sqrt(1 - 4 * (1 - chance) * density * (1 - density))) / 2)
        for density in np.linspace(0, 1, _EXACT_POINTS + 1).tolist()
    ]


def _as_traffic(rule: Rule) -> Traffic:
    """Rule 184 is traffic with a top speed of 1 and no dawdling."""
    return rule if isinstance(rule, Traffic) else Traffic(1, Decimal(0), 0)
