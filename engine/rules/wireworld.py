"""Brian Silverman's WireWorld, in which electrons run along wires."""

from dataclasses import dataclass
from functools import cached_property

from engine.rules.layers import Layer
from engine.rules.neighbourhoods import MOORE
from engine.rules.rule import NamedStates
from engine.rules.trees import Tree, TreeRule, grow_tree
from engine.sentences import tr_context

_STATES = {
    tr_context("state", "electron head"): (56, 160, 255),
    tr_context("state", "electron tail"): (240, 80, 90),
    tr_context("state", "wire"): (205, 140, 40),
}
_EMPTY, _HEAD, _TAIL, _WIRE = range(4)


@dataclass(frozen=True)
class WireWorld(TreeRule, NamedStates):
    """A head becomes a tail, a tail wire, and wire a head if one or two neighbours are heads."""

    legend = _STATES

    @property
    def notation(self) -> str:
        return "WireWorld"

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        table = sum(((cells & MOORE).bit_count() in (1, 2)) << cells for cells in range(512))
        if_on, if_off = ((_EMPTY, _TAIL, _WIRE, from_wire) for from_wire in (_HEAD, _WIRE))
        return (Layer(table, frozenset([_HEAD]), if_on, if_off),)

    @cached_property
    def trees(self) -> tuple[Tree, ...]:
        def decide(heads: int, state: int) -> int:
            return (_EMPTY, _TAIL, _WIRE, _HEAD if heads in (1, 2) else _WIRE)[state]

        return (
            grow_tree(self.states, 0, lambda heads, _, state: heads + (state == _HEAD), decide),
        )


def parse(text: str) -> WireWorld | None:
    """Read the rule's name; return None for any other text."""
    return WireWorld() if text.lower() == "wireworld" else None
