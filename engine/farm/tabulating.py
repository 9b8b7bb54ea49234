"""Recognising a two-state rule in a rule file, since those have a far faster search."""

import base64

import numpy as np

from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import Rule, parse_rule, simplified
from engine.rules.lattices import SQUARE
from engine.steppers import Resources
from engine.world import World

_NEIGHBOURHOODS = 512
_SPACING = 3


def tabulated(rule: Rule) -> Rule:
    """Return a file's rule as births and survivals or as a MAP, if it can be written so."""
    is_local = (rule.lattice, rule.reach, rule.sites, rule.cycle) == (SQUARE, 1, 1, 1)
    if not (rule.source and rule.states == 2 and is_local) or rule.grid or rule.fills_empty_space:
        return rule
    table = np.packbits(_outcomes(rule)).tobytes()
    return simplified(parse_rule(f"MAP{base64.b64encode(table).decode()}"))


def _outcomes(rule: Rule) -> list[bool]:
    """Lay out every neighbourhood in a MAP's order, and see what becomes of each middle cell."""
    cells = [
        (_SPACING * index + place % 3, place // 3)
        for index in range(_NEIGHBOURHOODS)
        for place, bit in enumerate(f"{index:09b}")
        if bit == "1"
    ]
    world = World(Pattern(Quadtree.from_points(*np.transpose(cells)), rule), Resources(threads=1))
    world.step()
    alive = {(x, y) for x, y, _ in world.snapshot().cells}
    return [(_SPACING * index + 1, 1) in alive for index in range(_NEIGHBOURHOODS)]
