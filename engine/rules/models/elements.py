"""The five elements, each of which generates the next and overcomes the one after that."""

import re
from dataclasses import dataclass
from functools import cached_property

from engine.errors import RuleError
from engine.rules.rule import NamedStates, Parameter, Parameters
from engine.rules.trees import Tree, TreeRule, grow_tree
from engine.sentences import tr, tr_context

_ELEMENTS = {
    tr_context("element", "wood"): (52, 168, 96),
    tr_context("element", "fire"): (232, 72, 56),
    tr_context("element", "earth"): (222, 172, 52),
    tr_context("element", "metal"): (172, 180, 194),
    tr_context("element", "water"): (52, 120, 224),
}


@dataclass(frozen=True)
class Elements(TreeRule, NamedStates):
    """A cell yields to enough neighbours that overcome it, or joins enough that it generates."""

    model_name = tr("Five elements")
    legend = _ELEMENTS

    to_overcome: int
    to_generate: int

    @property
    def notation(self) -> str:
        return f"Elements{self.to_overcome},{self.to_generate}"

    @property
    def parameters(self) -> Parameters:
        return Parameters(
            str(self).replace(self.notation, "Elements{overcome},{generate}"),
            (
                Parameter("overcome", tr("Neighbours to overcome (K)"), self.to_overcome, 1, 8),
                Parameter("generate", tr("Neighbours to generate (G)"), self.to_generate, 1, 8),
            ),
        )

    @cached_property
    def trees(self) -> tuple[Tree, ...]:
        def notice(seen: tuple[int, ...], place: str, state: int) -> tuple[int, ...]:
            return tuple(sorted((*seen, state)))

        def decide(seen: tuple[int, ...], state: int) -> int:
            conqueror, child = (state - 3) % 5 + 1, state % 5 + 1
            if state and seen.count(conqueror) >= self.to_overcome:
                return conqueror
            return child if state and seen.count(child) >= self.to_generate else state

        nothing: tuple[int, ...] = ()
        return (grow_tree(self.states, nothing, notice, decide),)


def parse(text: str) -> Elements | None:
    """Read a rule; return None if the text is not of this family."""
    if not text.lower().startswith("elements"):
        return None
    match = re.fullmatch(r"elements([1-8]),([1-8])", text.lower())
    if match is None:
        raise RuleError(
            tr("the elements take two numbers of neighbours from 1 to 8, as in Elements3,3")
        )
    return Elements(int(match[1]), int(match[2]))
