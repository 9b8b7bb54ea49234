"""What a kind of world is asked. The answers here suit cells that lie flat, as they are stored."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Literal

from engine.errors import PatternError
from engine.explain import Explanation
from engine.export.artist import Artist
from engine.export.cells import CELLS
from engine.native import Array
from engine.pattern import Pattern, Viewable
from engine.quadtree import Quadtree
from engine.rules import Rule
from engine.sentences import tr

# What a feature may need of a world.
Capability = Literal[
    "cells",  # it is drawn and edited cell by cell
    "area",  # its cells have rows as well as columns
    "bounds",  # the box around its stored cells is the pattern's real extent
    "grids",  # its rules may take another grid or an update order
    "history",  # earlier generations are stacked above the present one
    "ending",  # it may stop for good, so it is played a generation at a time
    "inspect",  # `explain` answers
    "fate",
    "objects",
    "compare",
    "space-time",
]


class Kind:
    """A kind of world. It holds no state, so one instance serves every board."""

    name: ClassVar[str]
    families: ClassVar[tuple[type[Rule], ...]]
    capabilities: ClassVar[frozenset[Capability]] = frozenset()
    picture: ClassVar[Artist] = CELLS

    def describe(self, rule: Rule) -> dict[str, Any]:
        """Return the fields of a rule's description that are this kind's to fill."""
        return {}

    def frame_parts(self, world: Viewable) -> Mapping[str, Array]:
        """Return bytes or booleans, by name, that go with every frame whatever is in view."""
        return {}

    def adopt(self, pattern: Pattern, rule: Rule, source: "Kind") -> Pattern:
        """Return a pattern of the kind `source` under one of this kind's rules."""
        adopted = pattern.under(rule)
        return replace(adopted, cells=source.flattened(adopted.cells, pattern.rule))

    def flattened(self, cells: Quadtree, rule: Rule) -> Quadtree:
        """Return what a flat world should take of some cells of this kind."""
        return cells

    def as_stamp(self, pattern: Pattern, rule: Rule) -> Pattern:
        """Return a pattern of this kind, laid out for stamping on a board with a rule."""
        return pattern

    def outline(self, cells: Quadtree, rule: Rule) -> Quadtree:
        """Return a cell at each place in the smallest box around some cells."""
        return Quadtree.filled(cells.bounds) if cells.bounds else cells

    def soup(self, rule: Rule, side: int, density: float, seed: int) -> Quadtree:
        """Return random cells in the middle of a world in which a rectangle would not do."""
        raise PatternError(tr("A soup for the rule {rule} is a rectangle of cells.", rule=rule))

    def check(self, pattern: Pattern) -> Pattern:
        """Return a pattern, or raise a PatternError if the world cannot start from it."""
        return pattern

    def check_rotation(self, pattern: Pattern) -> None:
        """Raise a PatternError if a pattern cannot be rotated."""

    def ending(self, world: Viewable) -> str | None:
        """If the world has stopped for good, return a sentence that says why."""
        return None

    def report(self, world: Viewable) -> dict[str, Any]:
        """Return what `petri run` says of a world, besides its population and bounds."""
        return {}

    def explain(self, world: Viewable, x: int, y: int) -> Explanation | None:
        """Say what a cell will be in the next generation and why, if cells can be inspected."""
        return None

    def search_limit(self, horizon: int) -> int:
        """Return for how many generations a board's fate is worth seeking, up to a horizon."""
        return horizon
