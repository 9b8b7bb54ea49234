"""StateInvestigator and its kin: a two-state rule among fixed cells that act on it."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from engine.rules.extensions import Extension
from engine.rules.trees import Tree, grow_tree, joined_tree
from engine.sentences import tr_context

# A fixed cell that is "on" counts as a live neighbour.
_STATES = {
    tr_context("state", "alive"): (34, 197, 94),
    tr_context("state", "killer, on"): (240, 70, 70),
    tr_context("state", "killer, off"): (150, 45, 45),
    tr_context("state", "always on"): (80, 150, 255),
    tr_context("state", "always off"): (120, 120, 120),
    tr_context("state", "blinking killer, on"): (255, 150, 50),
    tr_context("state", "blinking killer, off"): (160, 95, 30),
    tr_context("state", "spawner, on"): (235, 205, 30),
    tr_context("state", "spawner, off"): (145, 130, 30),
    tr_context("state", "blinker, on"): (40, 215, 230),
    tr_context("state", "blinker, off"): (25, 115, 130),
    tr_context("state", "blinking spawner, on"): (180, 230, 90),
    tr_context("state", "blinking spawner, off"): (100, 135, 50),
    tr_context("state", "killer and spawner, off"): (225, 50, 225),
    tr_context("state", "catalyst, on"): (170, 140, 255),
    tr_context("state", "killing catalyst, on"): (250, 130, 180),
    tr_context("state", "on for births"): (130, 220, 190),
    tr_context("state", "on for survival"): (200, 170, 130),
    tr_context("state", "alternating, on for births"): (95, 95, 200),
    tr_context("state", "alternating, on for survival"): (140, 70, 170),
}
_SWAPS = {6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}
_KILLERS = frozenset({2, 3, 6, 7, 14, 16})
_SPAWNERS = frozenset({8, 9, 12, 13, 14})
_CATALYSTS = frozenset({15, 16})
_ON = frozenset({1, 2, 4, 6, 8, 10, 12, 15, 16})
# The neighbours that count as alive to a dead cell, and to a live one.
COUNTED = (_ON | {17, 19}, _ON | {18, 20})


class Force(IntEnum):
    """How fixed neighbours overrule the base rule."""

    NONE = 0
    KILLS = 1
    SPAWNS = 2
    NO_PARENT = 3


def force_on(state: int, around: frozenset[int]) -> Force:
    """Say what some neighbours do to a cell."""
    if state:
        return Force.KILLS if state == 1 and around & _KILLERS else Force.NONE
    if around & _SPAWNERS:
        return Force.SPAWNS
    return Force.NO_PARENT if around & _CATALYSTS and 1 not in around else Force.NONE


@dataclass(frozen=True)
class Investigator(Extension):
    """States 0 and 1 follow the base rule. The others stay, or swap in pairs."""

    legend = _STATES
    numbering = "investigator"

    def is_alive(self, state: int) -> bool:
        return state == 1

    @property
    def trees(self) -> tuple[Tree, ...]:
        return (_tree(self.on(None)),)

    @staticmethod
    def next_state(state: int, lives: bool, force: int) -> int:
        """Decide on a cell from what the base rule says, and the force on it."""
        if state > 1:
            return _SWAPS.get(state, state)
        return int(force == Force.SPAWNS if force else lives)


@lru_cache(maxsize=4)
def _tree(rule: Investigator) -> Tree:
    # One state of each effect stands for all that have it.
    effects = {1: frozenset({1}), 2: _KILLERS, 8: _SPAWNERS, 15: _CATALYSTS}

    def notice(around: frozenset[int], place: str, state: int) -> frozenset[int]:
        found = {example for example, states in effects.items() if state in states}
        return around | found if rule.sees(place) else around

    def decide(said: tuple[int, ...], state: int) -> int:
        born, survives, force = said
        return rule.next_state(state, bool(survives if state else born), force)

    nobody = frozenset[int]()
    forces = grow_tree(rule.states, nobody, notice, lambda around, state: force_on(state, around))
    return joined_tree([*map(rule.base_tree, COUNTED), forces], decide)
