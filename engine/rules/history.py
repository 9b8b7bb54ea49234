"""LifeHistory and its kin: a two-state rule with states that mark cells and remember the past."""

from dataclasses import dataclass
from functools import cached_property

from engine.rules.extensions import Extension
from engine.rules.layers import Layer
from engine.rules.neighbourhoods import BITS, CENTRE
from engine.rules.rule import Rule
from engine.rules.trees import Tree, grow_tree
from engine.rules.two_state import TwoState
from engine.sentences import tr_context

_STATES = {
    tr_context("state", "alive"): (34, 197, 94),
    tr_context("state", "once alive"): (50, 80, 170),
    tr_context("state", "marked and alive"): (150, 220, 170),
    tr_context("state", "marked"): (225, 60, 60),
    tr_context("state", "alive from the start"): (235, 200, 30),
    tr_context("state", "wall"): (120, 120, 120),
}
_WALL = 6
_ON_BIRTH = {0: 1, 2: 1, 4: 3}
_ON_DEATH = {1: 2, 3: 4, 5: 4}


@dataclass(frozen=True)
class History(Extension):
    """Odd states are alive. A wall never changes, and kills the live cells beside it."""

    legend = _STATES
    numbering = "history"

    @property
    def prominence(self) -> tuple[int, ...]:
        return (1, 3, 5, _WALL, 4, 2)

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        if_on, if_off = (
            tuple(changes.get(state, state) for state in range(self.states))
            for changes in (_ON_BIRTH, _ON_DEATH)
        )
        return (Layer(self.base.table, frozenset(_ON_DEATH), if_on, if_off, frozenset([_WALL])),)

    @cached_property
    def trees(self) -> tuple[Tree, ...]:
        def notice(seen: tuple[int, bool], place: str, state: int) -> tuple[int, bool]:
            return seen[0] | state % 2 << BITS[place], seen[1] or state == _WALL

        def decide(seen: tuple[int, bool], state: int) -> int:
            alive, beside_wall = seen
            lives = self.base.table >> (alive | state % 2 * CENTRE) & 1
            if state % 2:
                return state if lives and not beside_wall else _ON_DEATH[state]
            return _ON_BIRTH.get(state, state) if lives else state

        return (grow_tree(self.states, (0, False), notice, decide),)


def history_of(rule: Rule) -> History | None:
    """Return the History rule that runs like a two-state one, if there is one."""
    if not isinstance(rule, TwoState) or rule.has_b0:
        return None
    return History(rule.on(None), grid=rule.grid)
