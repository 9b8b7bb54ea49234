"""Three dimensions: a grid that wraps, stored as layers one below another."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from engine import randomness
from engine.errors import PatternError
from engine.kinds.kind import Kind
from engine.kinds.solid.layers import extent, placed, stacked
from engine.kinds.solid.picture import SHADED
from engine.native import Array
from engine.pattern import Pattern, Viewable
from engine.quadtree import Quadtree
from engine.rules import Rule, solids
from engine.sentences import tr
from engine.view import Box, View


class Solid(Kind):
    name = "solid"
    families = (solids.Solid,)
    capabilities = frozenset({"cells", "area", "fate"})
    picture = SHADED

    def describe(self, rule: Rule) -> dict[str, Any]:
        return {"solid": rule.lattice}

    def frame_parts(self, world: Viewable) -> Mapping[str, Array]:
        return {"solid": world.render(View.of(_own(world.rule).box)).view(np.bool_)}

    def adopt(self, pattern: Pattern, rule: Rule, source: Kind) -> Pattern:
        """The cells go to the middle of the new grid, and flat ones become one layer."""
        adopted, rule = pattern.under(rule), _own(rule)
        if source is self:
            if pattern.rule.box == rule.box or not adopted.cells:
                return adopted
            return replace(adopted, cells=placed(_trimmed(adopted.cells, pattern.rule), rule))
        cells = source.flattened(adopted.cells, pattern.rule)
        if not (bounds := cells.bounds):
            return adopted
        width, height = min(bounds.width, rule.box.width), min(bounds.height, rule.side)
        middle = Box.at(bounds.left, bounds.top, width, height)
        middle = middle.moved((bounds.width - width) // 2, (bounds.height - height) // 2)
        return replace(adopted, cells=placed(cells.render(View.of(middle))[np.newaxis], rule))

    def flattened(self, cells: Quadtree, rule: Rule) -> Quadtree:
        """That is the fullest layer, centred on the origin."""
        if not cells:
            return cells
        solid = _trimmed(cells, rule)
        flat = solid[solid.sum(axis=(1, 2)).argmax()]
        height, width = flat.shape
        return Quadtree.from_array(flat, -(width // 2), -(height // 2))

    def as_stamp(self, pattern: Pattern, rule: Rule) -> Pattern:
        """Its layers must be as far apart as the board's."""
        if rule.lattice is not pattern.rule.lattice:
            return pattern
        fitted = self.adopt(pattern, replace(_own(pattern.rule), side=_own(rule).side), self)
        if fitted.cells.population < pattern.cells.population:
            raise PatternError(tr("That pattern is too large for the {space}.", space=rule.space))
        return fitted

    def outline(self, cells: Quadtree, rule: Rule) -> Quadtree:
        """That is a block, which leaves out the rows that lie between its layers as stored."""
        solid = stacked(cells, _own(rule))
        block = np.zeros_like(solid)
        block[extent(solid)] = 1
        return placed(block, _own(rule), (0, 0, 0))

    def soup(self, rule: Rule, side: int, density: float, seed: int) -> Quadtree:
        """It has `side` repeats of the lattice's sites each way."""
        rule = _own(rule)
        block = replace(rule, side=min(side, rule.side))
        return placed(stacked(randomness.soup(block.box, density, seed), block), rule)

    def check_rotation(self, pattern: Pattern) -> None:
        box, side = pattern.cells.bounds, _own(pattern.rule).side
        if box and box.top // side < box.bottom // side:
            raise PatternError(tr("A pattern of several slices can be flipped, but not rotated."))


def _own(rule: Rule) -> solids.Solid:
    assert isinstance(rule, solids.Solid)
    return rule


def _trimmed(cells: Quadtree, rule: Rule) -> Array:
    """Return the least block that holds the live cells and begins at the lattice's first site."""
    solid = stacked(cells, _own(rule))
    zs, ys, xs = extent(solid)
    return solid[zs, ys, xs.start - xs.start % rule.lattice.sites : xs.stop]
