"""Running a design: as a decision tree, or with chance on a finite grid."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from engine.errors import RuleError
from engine.native import Array, kernel
from engine.rules.boundary import WALLED, edges_of, find_sources
from engine.rules.designs.design import Clause, Design
from engine.rules.designs.files import colours_of, notation_of, write_design
from engine.rules.grids import Grid
from engine.rules.lattices import HEXAGONAL, SQUARE, Lattice
from engine.rules.neighbourhoods import BITS
from engine.rules.rule import Colour, Rule, WholeGrid
from engine.rules.trees import MOORE_ORDER, Tree, TreeRule, merged_tree
from engine.sentences import tr
from engine.splitmix import draw, wrapped

MAX_SIDE_WITH_CHANCE = 1024

_USUAL_GRID = Grid("T", 200, 200)
# A tally holds the number of neighbours in each state, in so many bits each.
_COUNT_BITS = 4
_COUNT_MASK = (1 << _COUNT_BITS) - 1
_CHANCE_BITS = 53


@dataclass(frozen=True)
class Designed(Rule):
    """What the rules of all designs share."""

    design: Design = field(repr=False)

    @property
    def notation(self) -> str:
        return notation_of(self.design)

    @property
    def states(self) -> int:
        return len(self.design.states) + 1

    @property
    def lattice(self) -> Lattice:
        return HEXAGONAL if self.design.neighbourhood == "hexagonal" else SQUARE

    @cached_property
    def source(self) -> str:
        return write_design(self.design)

    @property
    def colours(self) -> tuple[Colour, ...]:
        return colours_of(self.design)

    @property
    def state_names(self) -> tuple[str, ...]:
        return tuple(state.name for state in self.design.shown().states)

    def state_under(self, other: Rule, state: int) -> int:
        """When states are taken out of a design, the others keep their cells."""
        if isinstance(other, Designed) and state and set(other.state_names) < set(self.state_names):
            numbers = {name: number for number, name in enumerate(other.state_names, 1)}
            return numbers.get(self.state_names[state - 1], 0)
        return super().state_under(other, state)


@dataclass(frozen=True)
class CertainDesign(TreeRule, Designed):
    """A design without chance."""

    @property
    def trees(self) -> tuple[Tree, ...]:
        return (_tree(self.states, self.design.places, self.design.clauses),)


@lru_cache(maxsize=16)
def _tree(states: int, places: tuple[str, ...], clauses: tuple[Clause, ...]) -> Tree:
    """Build a tree whose nodes are the tallies of the neighbours that it has asked about."""
    sees_corners = len(places) > 4
    one_more = 1 << _COUNT_BITS * np.arange(states, dtype=np.int64)
    tallies, levels = np.zeros(1, np.int64), []
    for place in MOORE_ORDER if sees_corners else MOORE_ORDER[4:]:
        following = tallies[:, None] + one_more * (place in places)
        tallies, branches = np.unique(following, return_inverse=True)
        levels.append(branches.reshape(following.shape))
    outcomes = np.tile(np.arange(states), (len(tallies), 1))
    for clause in reversed(clauses):
        holds = np.ones(len(tallies), np.bool_)
        for state, counts in clause.allowed(len(places)).items():
            holds &= np.isin(tallies >> _COUNT_BITS * state & _COUNT_MASK, list(counts))
        outcomes[holds, slice(None) if clause.was is None else clause.was] = clause.becomes
    return merged_tree([*levels, outcomes], sees_corners)


@dataclass(frozen=True)
class ChanceDesign(Designed, WholeGrid):
    """A design in which some clause has a chance."""

    @property
    def cycle(self) -> None:
        return None

    @property
    def fills_empty_space(self) -> bool:
        return self.design.fills_empty_space

    def on(self, grid: Grid | None) -> Self:
        if not grid or not all(0 < n <= MAX_SIDE_WITH_CHANCE for n in (grid.width, grid.height)):
            raise RuleError(
                tr(
                    "a chance needs a finite grid with sides of up to {most:,}, such as :{example}",
                    most=MAX_SIDE_WITH_CHANCE,
                    example=_USUAL_GRID,
                )
            )
        return replace(self, grid=grid)

    def next_cells(self, cells: Array, generation: int) -> Array:
        framed, following = np.pad(cells, 1), np.empty_like(cells)
        frame, sources = self._frame
        framed.flat[frame] = framed.flat[sources]
        offsets = np.array([divmod(8 - BITS[place], 3) for place in self.design.places])
        _decide_all(
            framed, offsets, *self._tables, self.design.seed, wrapped(generation), following
        )
        return following

    def luck(self, generation: int, x: int, y: int) -> list[bool]:
        """Say of each clause whether its chance, if any, comes up for a cell."""
        assert self.box
        cell = (y - self.box.top) * self.box.width + x - self.box.left
        cells, seed = self.box.width * self.box.height, self.design.seed
        return [
            _comes_up(_odds(clause), seed, wrapped(generation), index * cells + cell)
            for index, clause in enumerate(self.design.clauses)
        ]

    @cached_property
    def _frame(self) -> tuple[Array, Array]:
        """In the grid framed by one cell: the frame's places, and those that they copy."""
        assert self.grid
        box = self.grid.box
        edges = edges_of(self.grid, box.left - 1, box.top - 1)
        inside = np.zeros((box.height, box.width), np.bool_)
        ys, xs = np.array(np.nonzero(np.pad(inside, 1, constant_values=True)), np.int64)
        frame = ys * (box.width + 2) + xs
        if edges.joining != WALLED:
            find_sources(edges, xs, ys)
        return frame, ys * (box.width + 2) + xs

    @cached_property
    def _tables(self) -> tuple[Array, Array]:
        """The clauses as `_decide_all` takes them."""
        design = self.design
        rows = [(-1 if c.was is None else c.was, c.becomes, _odds(c)) for c in design.clauses]
        refused = np.zeros((len(rows), self.states), np.int64)
        for index, clause in enumerate(design.clauses):
            for state, counts in clause.allowed(len(design.places)).items():
                refused[index, state] = ~sum(1 << count for count in counts)
        return np.array(rows, np.int64), refused


def _odds(clause: Clause) -> int:
    return int((1 if clause.chance is None else clause.chance / 100) * 2**_CHANCE_BITS)


@kernel
def _comes_up(odds: int, seed: int, generation: int, index: int) -> bool:
    return draw(seed, generation, index) >> (63 - _CHANCE_BITS) < odds


@kernel
def _decide_all(
    framed: Array,
    offsets: Array,
    clauses: Array,
    refused: Array,
    seed: int,
    generation: int,
    following: Array,
) -> None:
    """A row of `clauses` is a state or -1 for any, the next state, and the odds.

    Bit n of `refused[clause, state]` says that n neighbours in that state do not match.
    """
    height, width = following.shape
    for y in range(height):
        for x in range(width):
            tally = 0
            for near in range(len(offsets)):
                tally += 1 << _COUNT_BITS * framed[y + offsets[near, 0], x + offsets[near, 1]]
            state = following[y, x] = framed[y + 1, x + 1]
            for clause in range(len(clauses)):
                if clauses[clause, 0] >= 0 and clauses[clause, 0] != state:
                    continue
                misses = 0
                for other in range(refused.shape[1]):
                    misses |= refused[clause, other] >> (tally >> _COUNT_BITS * other & _COUNT_MASK)
                index = (clause * height + y) * width + x
                if not misses & 1 and _comes_up(clauses[clause, 2], seed, generation, index):
                    following[y, x] = clauses[clause, 1]
                    break


def rule_of(design: Design) -> Designed:
    """Return the rule that runs a design. One with chance comes on a torus."""
    if design.has_chance:
        return ChanceDesign(design, grid=_USUAL_GRID)
    if design.fills_empty_space:
        raise RuleError(tr("it brings empty space to life, which would fill the plane"))
    return CertainDesign(design)


def design_of(rule: Rule) -> Design | None:
    """Return the design that a rule runs, if it has one."""
    return rule.unordered.design if isinstance(rule.unordered, Designed) else None
