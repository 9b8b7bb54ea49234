"""The plainest rule under which a soup's live cells do the same."""

import base64

import numpy as np

from engine.analysis.marks import unmarked
from engine.jobs import Job
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import Rule, parse_rule, simplified
from engine.rules.lattices import HEXAGONAL
from engine.rules.neighbourhoods import BITS, CENTRE, NEIGHBOURS
from engine.rules.two_state import MAP_CELLS, TwoState
from engine.steppers import Resources
from engine.world import World

_SQUARE_MAP, _HEXAGONAL_MAP = 86, 22  # characters
_SPACING = 3


def plain_rule_of(rule: Rule) -> Job[Rule]:
    """Leave out a History rule's trail, and write any two-state rule of range 1 as a table."""
    rule = unmarked(Pattern(Quadtree.from_points(np.array([0]), np.array([0])), rule)).rule
    is_simple = rule.states == 2 and rule.reach == rule.sites == rule.cycle == 1 and not rule.order
    if is_simple and not isinstance(rule, TwoState):
        rule = _map_of((yield from _outcomes(rule)), is_hexagonal=rule.lattice == HEXAGONAL)
    return simplified(rule)


def _outcomes(rule: Rule) -> Job[list[bool]]:
    """Run all 512 neighbourhoods, side by side, for a generation."""
    neighbourhoods, places = np.nonzero(np.arange(512)[:, None] >> np.arange(9)[::-1] & 1)
    cells = Quadtree.from_points(_SPACING * neighbourhoods + places % 3 - 1, places // 3 - 1)
    world = World(Pattern(cells, rule), Resources(threads=1))
    yield from world.advance(1)
    alive = {(x, y) for x, y, _ in world.snapshot().cells}
    return [(_SPACING * neighbourhood, 0) in alive for neighbourhood in range(512)]


def _map_of(outcomes: list[bool], *, is_hexagonal: bool) -> Rule:
    seen = NEIGHBOURS["H"] | CENTRE
    is_hexagonal &= all(outcomes[cells] == outcomes[cells & seen] for cells in range(512))
    length = _HEXAGONAL_MAP if is_hexagonal else _SQUARE_MAP
    neighbourhoods = [0]
    for name in reversed(MAP_CELLS[length].split()):
        neighbourhoods += [cells | 1 << BITS[name] for cells in neighbourhoods]
    digits = base64.b64encode(np.packbits(np.array(outcomes)[neighbourhoods]).tobytes())
    return parse_rule(f"MAP{digits.decode()[:length]}")
