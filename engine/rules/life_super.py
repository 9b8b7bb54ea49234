"""LifeSuper and its kin: History's states, and 19 more that colour cells and label places."""

from dataclasses import dataclass
from functools import lru_cache, reduce

from engine.rules.extensions import Extension
from engine.rules.history import History
from engine.rules.trees import Tree, grow_tree, joined_tree
from engine.sentences import tr_context

_STATES = History.legend | {
    tr_context("state", "pinned and alive"): (190, 140, 255),
    tr_context("state", "pinned"): (130, 50, 170),
    tr_context("state", "alive, with an orange trail"): (255, 160, 40),
    tr_context("state", "orange trail"): (150, 90, 30),
    tr_context("state", "alive, with a cyan trail"): (40, 215, 230),
    tr_context("state", "cyan trail"): (25, 115, 130),
    tr_context("state", "alive, with no trail"): (175, 185, 200),
    tr_context("state", "vanishing label"): (255, 205, 160),
    tr_context("state", "alive in pink"): (250, 120, 190),
    tr_context("state", "label that vanishes on touch"): (165, 125, 100),
    tr_context("state", "alive in blue"): (80, 150, 255),
    tr_context("state", "cycling label 1"): (180, 70, 90),
    tr_context("state", "alive in lime"): (170, 225, 40),
    tr_context("state", "cycling label 2"): (100, 135, 50),
    tr_context("state", "alive in coral"): (255, 115, 90),
    tr_context("state", "cycling label 3"): (95, 95, 190),
    tr_context("state", "alive in magenta"): (225, 50, 225),
    tr_context("state", "label that cycles on touch"): (135, 110, 140),
    tr_context("state", "alive in teal"): (20, 175, 150),
}
WALL = 6
_NO_TRAIL = 13  # this state and those above it leave nothing behind
_LIVE = frozenset(range(1, 26, 2))
_ON_DEATH = {1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}
_ON_BIRTH = {4: 3, 6: 6, 8: 7}
_KILLED_BY_A_WALL = _LIVE | {8} | set(range(_NO_TRAIL, 26))
# For each label, the neighbours that change it, and to what.
_LABELS = {
    16: (_LIVE | {14}, 14),
    18: (frozenset({22}), 22),
    20: (frozenset({18}), 18),
    22: (frozenset({20}), 20),
    24: (_LIVE | {14, 18}, 18),
}
_PARENTS_OF_NO_TRAIL = frozenset({7, *range(_NO_TRAIL, 26, 2)})

States = frozenset[int]


@dataclass(frozen=True)
class Super(Extension):
    """Odd states are alive, and a newborn cell takes after its parents."""

    legend = _STATES
    numbering = "history"

    @property
    def trees(self) -> tuple[Tree, ...]:
        return (_tree(self.on(None)),)

    @staticmethod
    def next_state(state: int, lives: bool, around: States) -> int:
        """Decide on a cell from what the base rule says, and its neighbours' states."""
        parents = reduce(_with_parent, around & _LIVE, frozenset[int]())
        return _living_on(state, lives, _child_of(parents), _forced(state, around))


def _with_parent(parents: States, state: int) -> States:
    """Add a live neighbour. Sets that will give the same child whatever follows are merged."""
    parents |= {state}
    low, high = min(parents), max(parents)
    is_telling = (low == 3 and high >= _NO_TRAIL) or (low == 7 and high in (9, 11))
    if len(parents) == 1 or (len(parents) == 2 and is_telling):
        return parents
    return frozenset({13, 15} if parents <= _PARENTS_OF_NO_TRAIL else {1})


def _child_of(parents: States) -> int:
    """Return the state of a newborn, whose parents `_with_parent` has gathered."""
    if parents == {7} or parents == {13, 15}:
        return _NO_TRAIL
    return max(parents) if parents and max(parents) >= 9 else 1


_UNTOUCHED, _TOUCHED, _WALLED = range(3)


def _forced(state: int, around: States) -> int:
    """Say whether a wall kills a cell, or else whether a neighbour changes it as a label."""
    if WALL in around and state in _KILLED_BY_A_WALL:
        return _WALLED
    return _TOUCHED if state in _LABELS and around & _LABELS[state][0] else _UNTOUCHED


def _living_on(state: int, lives: bool, child: int, forced: int) -> int:
    if forced == _WALLED:
        return 0 if state == 7 else _ON_DEATH.get(state, 0)
    if state in _LIVE:
        return state if lives else _ON_DEATH.get(state, 0)
    if lives:
        return _ON_BIRTH.get(state, child)
    if forced == _TOUCHED:
        return _LABELS[state][1]
    return 0 if state == 14 else state


@lru_cache(maxsize=4)
def _tree(rule: Super) -> Tree:
    def notice_parent(parents: States, place: str, state: int) -> States:
        return _with_parent(parents, state) if state in _LIVE and rule.sees(place) else parents

    def notice_force(around: States, place: str, state: int) -> States:
        state = 1 if state in _LIVE else state  # labels take all live cells alike
        return (
            around | {state} if state in (1, WALL, 14, 18, 20, 22) and rule.sees(place) else around
        )

    nobody: States = frozenset()
    parts = (
        rule.base_tree(_LIVE),
        grow_tree(rule.states, nobody, notice_parent, lambda parents, _: _child_of(parents)),
        grow_tree(rule.states, nobody, notice_force, lambda around, state: _forced(state, around)),
    )
    return joined_tree(parts, lambda said, state: _living_on(state, bool(said[0]), *said[1:]))
