"""Updating cells one after another, in place, so that each sees the new states before it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from engine.errors import RuleError
from engine.native import Array, kernel
from engine.rules.boundary import WALLED, edges_of, find_sources
from engine.rules.grids import Grid
from engine.rules.lattices import Lattice
from engine.rules.neighbourhoods import BITS
from engine.rules.rule import SEED, Colour, Parameters, Rule, Toggles, WholeGrid, seed_parameter
from engine.rules.trees import TreeRule
from engine.sentences import tr
from engine.splitmix import draws

MAX_CELLS = 512 * 512


@dataclass(frozen=True)
class Ordered(WholeGrid):
    """A rule on a finite grid: row by row without a seed, else in a new order each generation."""

    base: Rule
    seed: int | None

    @property
    def notation(self) -> str:
        return self.base.notation

    @property
    def order(self) -> str:
        return "@sweep" if self.seed is None else f"@random{self.seed}"

    @property
    def unordered(self) -> Rule:
        return self.base

    def __str__(self) -> str:
        return f"{self.base}{self.order}"

    @property
    def states(self) -> int:
        return self.base.states

    @property
    def lattice(self) -> Lattice:
        return self.base.lattice

    @property
    def source(self) -> str | None:
        return self.base.source

    @property
    def colours(self) -> tuple[Colour, ...] | None:
        return self.base.colours

    @property
    def state_names(self) -> tuple[str, ...]:
        return self.base.state_names

    @property
    def icons(self) -> tuple[str, ...]:
        return self.base.icons

    @property
    def toggles(self) -> Toggles | None:
        return self.base.toggles

    @property
    def whole_table(self) -> str | None:
        return self.base.whole_table

    @property
    def fills_empty_space(self) -> bool:
        return self.base.fills_empty_space

    @property
    def cycle(self) -> int | None:
        return 1 if self.seed is None else None

    @property
    def space(self) -> str:
        if self.seed is None:
            return tr("{space}, row by row", space=self.base.space)
        return tr("{space}, in random order", space=self.base.space)

    @property
    def parameters(self) -> Parameters | None:
        if self.seed is None:
            return None
        return Parameters(f"{self.base}@random{{seed}}", (seed_parameter(self.seed),))

    def state_under(self, other: Rule, state: int) -> int:
        return self.base.state_under(other.unordered, state)

    @property
    def prominence(self) -> tuple[int, ...]:
        return self.base.prominence

    def turned_state(self, state: int, steps: int, mirrored: bool) -> int:
        return self.base.turned_state(state, steps, mirrored)

    def on(self, grid: Grid | None) -> Self:
        if not (grid and 0 < grid.width * grid.height <= MAX_CELLS):
            raise RuleError(
                tr(
                    "an update order needs a finite grid of up to {most:,} cells, such as :T64,64",
                    most=MAX_CELLS,
                )
            )
        base = self.base.on(grid)
        return replace(self, base=base, grid=base.grid)

    @cached_property
    def _neighbours(self) -> Array:
        """For each cell, the cells that a tree asks about. The one past the last is outside."""
        assert self.grid
        assert isinstance(self.base, TreeRule)
        box, places = self.grid.box, [*self.base.trees[0].order, "C"]
        dys, dxs = np.array([divmod(8 - BITS[place], 3) for place in places]).T - 1
        ys, xs = np.indices((box.height, box.width), np.int64).reshape(2, -1, 1)
        xs, ys = (xs + dxs).reshape(-1), (ys + dys).reshape(-1)
        edges = edges_of(self.grid, box.left, box.top)
        outside = (xs < 0) | (xs >= box.width) | (ys < 0) | (ys >= box.height)
        cells, beyond = ys * box.width + xs, np.stack([xs[outside], ys[outside]])
        find_sources(edges, *beyond)
        joined = beyond[1] * box.width + beyond[0]
        cells[outside] = box.width * box.height if edges.joining == WALLED else joined
        neighbours: Array = cells.reshape(-1, len(places)).astype(np.int32)
        return neighbours

    def next_cells(self, cells: Array, generation: int) -> Array:
        return self._updated(cells, self._sequence(generation, cells.size))

    def cells_seen_by(self, cells: Array, generation: int, row: int, column: int) -> Array:
        """Return the grid as it is just before a cell is updated."""
        order = self._sequence(generation, cells.size)
        place = int(np.flatnonzero(order == row * cells.shape[1] + column)[0])
        return self._updated(cells, order[:place])

    def _sequence(self, generation: int, count: int) -> Array:
        if self.seed is None:
            return np.arange(count)
        # Ties go in reading order. They are so rare that a much faster, unstable sort comes first.
        numbers = draws(self.seed, generation, count)
        order = np.argsort(numbers)
        return order if np.diff(numbers[order]).all() else np.argsort(numbers, kind="stable")

    def _updated(self, cells: Array, order: Array) -> Array:
        assert isinstance(self.base, TreeRule)
        following, tree = np.append(cells, np.uint8(0)), self.base.trees[0]
        _update_in_place(tree.branches, tree.root, self._neighbours, order, following)
        return following[:-1].reshape(cells.shape)


@kernel
def _update_in_place(tree: Array, root: int, neighbours: Array, order: Array, cells: Array) -> None:
    for index in range(len(order)):
        node = root
        for place in range(neighbours.shape[1]):
            node = tree[node, cells[neighbours[order[index], place]]]
        cells[order[index]] = node


def ordered(base: Rule, suffix: str) -> Ordered:
    """Return a rule in the order that follows its "@"."""
    match = re.fullmatch(rf"sweep|random({SEED})", suffix.lower())
    if match is None:
        raise RuleError(tr("an update order is @sweep, or @random and a seed, such as @random7"))
    if not isinstance(base, TreeRule) or base.caveat or base.cycle != 1:
        raise RuleError(
            tr(
                "an update order needs a built-in rule of the nearest neighbours, without B0 and "
                "the same in every generation"
            )
        )
    return Ordered(base, int(match[1]) if match[1] else None).on(base.grid)
