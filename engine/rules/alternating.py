"""Two rules of one family that take turns: `A|B`."""

from dataclasses import dataclass, replace
from typing import Self

from engine.errors import RuleError
from engine.rules.counting import Tiling
from engine.rules.extensions import Extension
from engine.rules.generations import Generations
from engine.rules.grids import Grid
from engine.rules.lattices import Lattice
from engine.rules.layers import Layer
from engine.rules.margolus import Margolus
from engine.rules.ranged import Ranged
from engine.rules.rule import Colour, Rule
from engine.rules.trees import Tree, TreeRule
from engine.rules.two_state import TwoState
from engine.sentences import tr

_FAMILIES = (TwoState, Generations, Extension, Ranged, Tiling, Margolus)


@dataclass(frozen=True)
class Alternating(Rule):
    """The first rule steps from even generations, and the second from odd ones."""

    first: Rule
    second: Rule

    @property
    def notation(self) -> str:
        return f"{self.first.notation}|{self.second.notation}"

    @property
    def cycle(self) -> int:
        return 2

    def acting_at(self, generation: int) -> Rule:
        return self.second if generation % 2 else self.first

    @property
    def layers(self) -> tuple[Layer, ...]:
        return self.first.layers[:1] + self.second.layers[-1:]

    @property
    def states(self) -> int:
        return self.first.states

    @property
    def reach(self) -> int:
        return self.first.reach

    @property
    def lattice(self) -> Lattice:
        return self.first.lattice

    @property
    def block_side(self) -> int:
        return self.first.block_side

    @property
    def colours(self) -> tuple[Colour, ...] | None:
        return self.first.colours

    @property
    def state_names(self) -> tuple[str, ...]:
        return self.first.state_names

    @property
    def prominence(self) -> tuple[int, ...]:
        return self.first.prominence

    def state_under(self, other: Rule, state: int) -> int:
        return self.first.state_under(other, state)

    def on(self, grid: Grid | None) -> Self:
        first, second = self.first.on(grid), self.second.on(grid)
        return replace(self, first=first, second=second, grid=first.grid)


@dataclass(frozen=True)
class AlternatingTrees(TreeRule, Alternating):
    """Two rules that have decision trees."""

    @property
    def trees(self) -> tuple[Tree, ...]:
        assert isinstance(self.first, TreeRule)
        assert isinstance(self.second, TreeRule)
        return self.first.trees + self.second.trees


def alternating(*rules: Rule) -> Rule:
    """Return the rule in which some take turns, or raise a RuleError if they cannot."""
    if len(rules) != 2:
        raise RuleError(tr("exactly two rules can alternate, as in B3/S23|B36/S23"))
    first, second = rules
    # In A|BHistory the ending is for both.
    if isinstance(first, TwoState) and isinstance(second, Extension) and not first.has_b0:
        first = replace(second, base=first)
    if first.caveat or second.caveat:
        raise RuleError(tr("rules that alternate cannot have B0"))
    if type(first) is not type(second) or not isinstance(first, _FAMILIES):
        raise RuleError(
            tr("rules that alternate must be of one family with a notation, such as B/S")
        )
    if any(
        getattr(first, fact) != getattr(second, fact) for fact in ("states", "reach", "lattice")
    ):
        raise RuleError(tr("rules that alternate must have the same states, range and lattice"))
    if first == second:
        return first
    return (AlternatingTrees if isinstance(first, TreeRule) else Alternating)(first, second)
