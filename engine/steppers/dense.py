"""The stepper for rules that compute their whole, finite grid at once."""

from collections.abc import Iterator

import numpy as np

from engine.memory import borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.quadtree.paint import Order, blank
from engine.rules import Rule
from engine.rules.rule import WholeGrid
from engine.steppers.stepper import Resources, rehearse
from engine.view import Box, View

_CELLS_A_CALL = 1 << 18
_CELLS_A_GENERATION = 1 << 12  # its overhead, as the cells that could be computed in that time
_BYTES_A_CELL = 16  # with what a step needs for a while


class Dense:
    """Cells as one array of bytes."""

    def __init__(self, pattern: Pattern, resources: Resources) -> None:
        assert isinstance(pattern.rule, WholeGrid)
        assert pattern.rule.box
        self._rule, self._box = pattern.rule, pattern.rule.box
        self.load(pattern)

    @staticmethod
    def runs(rule: Rule) -> bool:
        """Say whether the rule computes its own grid."""
        return isinstance(rule, WholeGrid)

    @staticmethod
    def supports(pattern: Pattern, resources: Resources) -> bool:
        """Say whether the rule is of this kind, and its grid fits."""
        box = pattern.rule.box if Dense.runs(pattern.rule) else None
        return box is not None and box.width * box.height * _BYTES_A_CELL <= resources.memory

    @staticmethod
    def prepare(rule: Rule) -> None:
        """Compile now all that running a rule will need."""
        rehearse(Dense, rule)

    def load(self, pattern: Pattern) -> None:
        """Replace the cells."""
        self._cells = pattern.whole_grid()
        self._generation = pattern.generation
        self._snapshot: Quadtree | None = pattern.cells

    def advance(self, most: int) -> int:
        """Work for a few milliseconds, and return the generations gained."""
        generations = min(most, 1 + _CELLS_A_CALL // (self._cells.size + _CELLS_A_GENERATION))
        with borrowed(self._cells.size * _BYTES_A_CELL):
            return self._run(generations, most)

    def _run(self, generations: int, most: int) -> int:
        for gained in range(generations):
            cells = self._rule.next_cells(self._cells, self._generation)
            if np.array_equal(cells, self._cells) and self._is_at_rest():
                self._generation += most - gained
                return most
            self._cells, self._generation, self._snapshot = cells, self._generation + 1, None
        return generations

    def _is_at_rest(self) -> bool:
        """Say whether cells that have not changed never will. Under chance they yet might."""
        return self._rule.cycle == 1 or bool(self._rule.ending(self._cells, self._generation))

    def single_steps(self, most: int) -> Iterator[int]:
        """Offer none: its steps take longer than calling it."""
        return iter(())

    def draw(self, x: int, y: int, offsets: Array, state: int) -> bool:
        """Set cells in place."""
        xs, ys = (offsets + np.array([x - self._box.left, y - self._box.top])).T
        self._cells[ys, xs], self._snapshot = state, None
        return True

    def snapshot(self) -> Quadtree:
        """Return a copy of the cells."""
        if self._snapshot is None:
            self._snapshot = Quadtree.from_array(self._cells, self._box.left, self._box.top)
        return self._snapshot

    def render(self, view: View, order: Order = ()) -> Array:
        """Return a view's pixels."""
        if view.scale:
            return self.snapshot().render(view, order)
        pixels = blank(view)
        if seen := self._box.overlap(view.box):
            pixels[_part(seen, view.box)] = self._cells[_part(seen, self._box)]
        return pixels

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        return self._cells.nbytes + (self._snapshot.nbytes if self._snapshot else 0)

    def population(self) -> int:
        """Count the cells that are not empty."""
        return int(np.count_nonzero(self._cells))

    def bounds(self) -> Box | None:
        """Return the smallest box around the cells."""
        xs, ys = (np.flatnonzero(self._cells.any(axis=axis)).tolist() for axis in (0, 1))
        return (
            Box(xs[0], ys[0], xs[-1], ys[-1]).moved(self._box.left, self._box.top) if xs else None
        )


def _part(box: Box, whole: Box) -> tuple[slice, slice]:
    """Return the rows and columns of a box in the array of a larger one."""
    left, top, right, bottom = box.moved(-whole.left, -whole.top)
    return slice(top, bottom + 1), slice(left, right + 1)
