"""The HashLife stepper: its root, the size of its steps, and what it does when memory runs out."""

from collections import deque
from collections.abc import Generator, Iterator
from functools import cache, partial
from typing import ClassVar

import numpy as np

from engine.memory import borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree, algebra, survey
from engine.quadtree.nodes import LEAF_BITS, LEAF_SIDE, Nodes, extracted, planes_for
from engine.quadtree.paint import Order, leaf_ranks, paint_tree
from engine.rules import Rule
from engine.steppers.hashlife.heap import CROWDED, MAX_DEPTH, NODE_BYTES, Heap, leaf_bytes
from engine.steppers.hashlife.leaves import has_leaves, leaves_for
from engine.steppers.hashlife.records import RESULT
from engine.steppers.hashlife.recursion import Recursion
from engine.steppers.stepper import Resources, rehearse
from engine.view import Box, View

_FIRST_EXPONENT = 8
# Steps double in length, until one computes so many results and would gain little by being longer.
# From then on a jump makes steady progress, and loses little if it is cancelled.
_LONG_STEP = 1 << 19
_NEGLIGIBLE_SHARE = 0.02
_EXACT_FLOATS = 2.0**53
_NORTH_WEST_TO_SOUTH_EAST = np.arange(4)


class HashLife:
    """Cells as a tree of shared nodes, each of which remembers its own future."""

    remembers: ClassVar[bool] = True
    seconds_a_leaf: ClassVar[float] = 4e-5

    def __init__(self, pattern: Pattern, resources: Resources) -> None:
        self._leaves = leaves_for(pattern.rule)
        self._resources = resources
        self._heap = self._new_heap()
        self._recursion = Recursion(self._heap, self._leaves)
        self._chore: Iterator[None] = iter(())
        self._root = self._depth = 0
        self.load(pattern)

    def _new_heap(self) -> Heap:
        return Heap(self._resources, self._leaves.planes, self._leaves.words)

    @staticmethod
    def runs(rule: Rule) -> bool:
        """Say whether the rule has no edges, and sees only the nearest neighbours."""
        return has_leaves(rule) and not rule.grid

    @staticmethod
    def supports(pattern: Pattern, resources: Resources) -> bool:
        """Say whether it runs the rule, and the tree is likely to fit."""
        tree, words = pattern.cells.nodes, planes_for(pattern.rule.states - 1) * LEAF_SIDE // 2
        nbytes = sum(map(len, tree.levels)) * NODE_BYTES + len(tree.leaves) * leaf_bytes(words)
        fits = tree.depth < MAX_DEPTH - 100 and nbytes < CROWDED * resources.memory
        return fits and HashLife.runs(pattern.rule)

    @staticmethod
    def prepare(rule: Rule) -> None:
        """Compile now all that running a rule will need."""
        rehearse(HashLife, rule)
        _rehearse_heap()

    def load(self, pattern: Pattern) -> None:
        """Replace the cells, keeping what is known about the future of any node."""
        deque(self._chore, 0)
        self._recursion.end()
        cells = _on_blocks(pattern.cells, pattern.rule.block_side)
        whole = algebra.deepened(cells.nodes, 1)
        tree = self._leaves.split(whole)
        room = sum(map(len, tree.levels)), len(tree.leaves)
        with borrowed(0 if np.may_share_memory(tree.leaves, whole.leaves) else tree.nbytes):
            deque(self._heap.grow(*room), 0)
            if not self._heap.has_room(*room):
                heap = self._new_heap()
                deque(heap.grow(*room), 0)
                if not heap.has_room(*room):
                    raise self._resources.out_of_memory()
                self._heap, self._recursion = heap, Recursion(heap, self._leaves)
            self._root, self._depth = self._heap.add_tree(tree), tree.depth
        self._centre = (cells.left + whole.side // 2, cells.top + whole.side // 2)
        self._generation = pattern.generation
        self._largest_exponent = _FIRST_EXPONENT

    def advance(self, most: int) -> int:
        """Work for a few milliseconds, and return the generations gained."""
        recursion = self._recursion
        if not self._root:
            return most
        if next(self._chore, True) is None:
            return 0
        if recursion.step and 1 << recursion.step.exponent > most:
            recursion.end()
        if not recursion.step:
            # Small steps come first, so that what remains is a multiple of ever larger ones.
            exponent = min((most & -most).bit_length() - 1, self._largest_exponent)
            if self._pad_for(exponent):
                phase = self._generation % len(self._leaves.codes)
                recursion.begin(self._root, self._depth, exponent, phase)
        if not self._heap.has_room():
            self._chore = self._make_room()
            return 0
        return self._end_step() if recursion.go_on() else 0

    def _pad_for(self, exponent: int) -> bool:
        """Surround the cells with all the space that they might reach; say if there was room."""
        while exponent >= self._depth + self._leaves.lead or not self._is_padded():
            if not self._heap.has_room():
                return False
            quarters = np.zeros((4, 4), np.uint32)
            inward = (_NORTH_WEST_TO_SOUTH_EAST, _NORTH_WEST_TO_SOUTH_EAST[::-1])
            quarters[inward] = self._heap.columns[self._root, :4]
            wider = self._heap.join(quarters, self._depth)
            self._depth += 1
            self._root = int(self._heap.join(wider[None], self._depth)[0])
        return True

    def _is_padded(self) -> bool:
        """Say whether all cells are within the middle quarter of the root's width and height."""
        if self._depth <= 2 + self._leaves.extra_depth:
            return False
        nodes = self._heap.columns
        for quarter, node in enumerate(nodes[self._root, :4].tolist()):
            for _ in range(2):
                children = nodes[node, :4].tolist()
                node = children.pop(3 - quarter)  # noqa: PLW2901 - it walks toward the centre
                if any(children):
                    return False
        return True

    def _end_step(self) -> int:
        """Make the root's result the root, and return the generations gained."""
        assert self._recursion.step
        exponent, (computed, thrown_away) = (
            self._recursion.step.exponent,
            self._recursion.work_done(),
        )
        self._recursion.end()
        self._root, self._depth = int(self._heap.columns[self._root, RESULT]), self._depth - 1
        self._generation += 1 << exponent
        if computed < _LONG_STEP or thrown_away > _NEGLIGIBLE_SHARE * computed:
            self._largest_exponent = max(self._largest_exponent, exponent + 1)
        return 1 << exponent

    def _make_room(self) -> Generator[None, None, None]:
        """Grow; failing that collect garbage; failing that forget all and take smaller steps."""
        heap, recursion = self._heap, self._recursion
        if (yield from heap.grow()):
            return
        nodes, leaves = recursion.in_use()
        yield from heap.collect([self._root, *nodes], leaves)
        if (yield from heap.grow()) and not heap.is_crowded:
            return
        exponent = recursion.step.exponent if recursion.step else None
        recursion.end()
        yield from heap.forget_results()
        yield from heap.collect([self._root], [])
        if exponent == 0 or not (yield from heap.grow()):
            raise self._resources.out_of_memory()
        self._largest_exponent = max(0, (exponent or self._largest_exponent) - 2)

    def _tree(self) -> tuple[Nodes, int, int]:
        """Return the live tree, and its top-left cell."""
        heap = self._heap
        tree = self._leaves.as_tree(heap.columns, heap.leaves.items, self._root, self._depth)
        return tree, self._centre[0] - tree.side // 2, self._centre[1] - tree.side // 2

    def single_steps(self, most: int) -> Iterator[int]:
        """Offer none: its steps take longer than calling it."""
        return iter(())

    def draw(self, x: int, y: int, offsets: Array, state: int) -> bool:
        """Decline, so that the cells are loaded afresh."""
        return False

    def snapshot(self) -> Quadtree:
        """Return a copy of the cells."""
        tree, left, top = self._tree()
        return Quadtree(extracted(tree), left, top)

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        tables = sum(table.nbytes for table in self._leaves.tables)
        return self._heap.nbytes() + self._recursion.nbytes() + tables

    def population(self) -> int:
        """Count the cells that are not empty."""
        population = self._heap.summaries(self._root)[self._root]
        return int(population) if population < _EXACT_FLOATS else self.snapshot().population

    def bounds(self) -> Box | None:
        """Return the smallest box around the cells."""
        tree, left, top = self._tree()
        box = survey.bounds(tree)
        return box and box.moved(left, top)

    def render(self, view: View, order: Order = ()) -> Array:
        """Return a view's pixels, straight from the tree."""
        tree, left, top = self._tree()
        local = view._replace(left=view.left - left, top=view.top - top)
        return paint_tree(tree, local, partial(self._summaries, order), order)

    def _summaries(self, order: Order, depth: int, ids: Array) -> Array:
        summaries: Array
        if depth + self._leaves.extra_depth:
            summaries = self._heap.summaries(self._root, order)[ids]
        else:
            distinct, which = np.unique(ids, return_inverse=True)
            with borrowed(len(distinct) * 8 * self._leaves.words):
                leaves = self._tree()[0].leaves[distinct]
                summaries = leaf_ranks(leaves, order) if order else survey.leaf_populations(leaves)
            summaries = summaries[which]
        return summaries if order else np.ldexp(summaries, -2 * (LEAF_BITS + depth))


def _on_blocks(cells: Quadtree, side: int) -> Quadtree:
    """Return the cells in a tree whose leaves begin where a rule's blocks do."""
    dx, dy = cells.left % side, cells.top % side
    if not (dx or dy):
        return cells
    nodes = algebra.window(cells.nodes, -dx, -dy, cells.nodes.depth + 1)
    return Quadtree(nodes, cells.left - dx, cells.top - dy)


@cache
def _rehearse_heap() -> None:
    """Compile what a few cells that die at once never need: counting and collecting."""
    heap = Heap(Resources(), planes=1, leaf_words=1)
    deque(heap.grow(), 0)
    leaves = heap.add_leaves(np.ones((4, 1), np.int64))
    root = int(heap.join(leaves[None], 1)[0])
    heap.summaries(root)
    deque(heap.collect([root], []), 0)
