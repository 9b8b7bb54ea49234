"""Generations rules: a two-state rule whose cells fade through more states as they die."""

import re
from dataclasses import dataclass
from functools import cached_property

from engine.errors import RuleError
from engine.rules import two_state
from engine.rules.lattices import Lattice
from engine.rules.layers import Layer
from engine.rules.neighbourhoods import BITS, CENTRE
from engine.rules.rule import MAX_STATES, Rule, Toggles
from engine.rules.trees import Tree, TreeRule, grow_tree
from engine.rules.two_state import TwoState
from engine.sentences import tr

_SPELLINGS = (
    r"(?P<base>map.+)/(?P<states>\d{1,9})(?P<suffix>)",
    r"(?P<base>[^/]*/[^/]*|b[^/]*s[^/]*)/[cg]?(?P<states>\d{1,9})(?P<suffix>[hv]?)",
    r"g(?P<states>\d{1,9})(?P<base>b.*?)(?P<suffix>[hv]?)",
)
# Golly reads a hexagonal MAP in another order here than it does for two states.
_MAP_CELLS = two_state.MAP_CELLS | {22: "NW N W C E S SE"}


@dataclass(frozen=True)
class Generations(TreeRule, Rule):
    """Only state 1 is a neighbour, only state 0 can be born, and the others count up to 0."""

    base: TwoState
    count: int

    @property
    def notation(self) -> str:
        if match := re.fullmatch(r"B(.*)/S(.*?)([HV]?)", self.base.text):
            return f"{match[2]}/{match[1]}/{self.count}{match[3]}"
        return f"{self.base.text}/{self.count}"

    @property
    def toggles(self) -> Toggles | None:
        toggles, ending = self.base.toggles, self.notation.rpartition("/")[2]
        return toggles and toggles._replace(template="{survivals}/{births}/" + ending)

    @property
    def lattice(self) -> Lattice:
        return self.base.lattice

    @property
    def states(self) -> int:
        return self.count

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        faded = (0, *range(2, self.count), 0)
        return (Layer(self.base.table, if_on=(1, 1, *faded[2:]), if_off=faded),)

    @cached_property
    def trees(self) -> tuple[Tree, ...]:
        def decide(alive: int, state: int) -> int:
            if state < 2 and self.base.table >> (alive | state * CENTRE) & 1:
                return 1
            return state and (state + 1) % self.count

        def notice(alive: int, place: str, state: int) -> int:
            return alive | (state == 1) << BITS[place]

        return (grow_tree(self.count, 0, notice, decide),)


def parse(text: str) -> Rule | None:
    """Read a rule; return None if the text is not of this family."""
    forms = (re.fullmatch(form, text, re.ASCII | re.IGNORECASE) for form in _SPELLINGS)
    match = next(filter(None, forms), None)
    # A MAP may itself end in a slash and digits.
    if match is None or (text[:3].upper() == "MAP" and len(text.rstrip("=")) - 3 in _MAP_CELLS):
        return None
    base = two_state.parse_map(match["base"], _MAP_CELLS) or two_state.parse_counts(
        match["base"] + match["suffix"]
    )
    if base is None:
        return None
    count = int(match["states"])
    if not 2 <= count <= MAX_STATES:
        raise RuleError(tr("a Generations rule has from 2 to {most} states", most=MAX_STATES))
    if base.has_b0:
        raise RuleError(tr("a Generations rule cannot have B0"))
    return Generations(base, count)
