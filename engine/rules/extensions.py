"""What History, Super and Investigator share: further states on top of a two-state rule."""

from collections.abc import Container
from dataclasses import dataclass
from typing import ClassVar, Self

from engine.errors import RuleError
from engine.rules import two_state
from engine.rules.lattices import Lattice
from engine.rules.neighbourhoods import BITS, CENTRE
from engine.rules.rule import NamedStates, Rule, Toggles
from engine.rules.trees import Tree, TreeRule, grow_tree
from engine.rules.two_state import TwoState
from engine.sentences import tr


@dataclass(frozen=True)
class Extension(TreeRule, NamedStates):
    """Its notation is that of its base, then the name of its class."""

    numbering: ClassVar[str]  # the same in rules whose states mean the same, as far as they go

    base: TwoState

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """Read a rule; return None if the text is not of this family."""
        if not text.lower().endswith(cls.__name__.lower()):
            return None
        name = text[: -len(cls.__name__)]
        base = two_state.parse("B3/S23" if name.lower() == "life" else name)
        if base and base.has_b0:
            raise RuleError(tr("{family} rules cannot have B0", family=cls.__name__))
        return cls(base) if base else None

    @property
    def notation(self) -> str:
        return ("Life" if self.base.text == "B3/S23" else self.base.text) + type(self).__name__

    @property
    def toggles(self) -> Toggles | None:
        toggles = self.base.toggles
        return toggles and toggles._replace(template=toggles.template + type(self).__name__)

    @property
    def lattice(self) -> Lattice:
        return self.base.lattice

    @property
    def prominence(self) -> tuple[int, ...]:
        return tuple(sorted(range(1, self.states), key=lambda state: not self.is_alive(state)))

    def is_alive(self, state: int) -> bool:
        """Say whether a state is a live cell of the base rule."""
        return state % 2 == 1

    def state_under(self, other: Rule, state: int) -> int:
        acting = other.acting_at(0)
        is_kin = isinstance(acting, Extension) and acting.numbering == self.numbering
        means_the_same = is_kin and state < other.states
        return state if means_the_same else int(self.is_alive(state))

    def sees(self, place: str) -> bool:
        """Say whether the cell in a direction is a neighbour under the base rule."""
        return bool(self.base.neighbours >> BITS[place] & 1)

    def base_tree(self, alive: Container[int]) -> Tree:
        """Return the tree that says whether the base rule, counting some states, gives life."""
        return grow_tree(
            self.states,
            0,
            lambda cells, place, state: cells | (state in alive) << BITS[place],
            lambda cells, state: self.base.table >> (cells | self.is_alive(state) * CENTRE) & 1,
        )
