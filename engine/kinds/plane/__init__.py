"""Two dimensions, on any lattice and any grid."""

from typing import Any

from engine.explain import Explanation, explain_cell
from engine.kinds.kind import Kind
from engine.pattern import Viewable
from engine.rules import Rule
from engine.rules.models.elements import Elements
from engine.sentences import tr_context


class Plane(Kind):
    name = "plane"
    families = (Rule,)
    capabilities = frozenset(
        {"cells", "area", "bounds", "grids", "inspect", "fate", "objects", "compare", "space-time"}
    )

    def describe(self, rule: Rule) -> dict[str, Any]:
        if isinstance(rule.unordered, Elements):
            return {
                "soup_density": 1,
                "relations": (
                    (tr_context("element", "generates"), 1),
                    (tr_context("element", "overcomes"), 2),
                ),
            }
        return {}

    def explain(self, world: Viewable, x: int, y: int) -> Explanation:
        return explain_cell(world, x, y)
