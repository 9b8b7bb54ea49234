"""Questions about a tree: what lies where, how far it reaches, and how much it holds."""

import numpy as np

from engine.errors import LimitError
from engine.memory import borrowed
from engine.native import Array, count_ones, kernel
from engine.quadtree.nodes import LEAF_BITS, LEAF_SIDE, Nodes, Placed, occupied
from engine.sentences import tr
from engine.view import Box

MAX_LEAVES = 1 << 21
MAX_SPAN = 1 << 60
# Above this level a full square has more cells than an int64 can count.
_LAST_INT64_LEVEL = 31 - LEAF_BITS


@kernel
def _split(level: Array, parents: Array, children: Array, window: tuple[int, int, int, int]) -> int:
    """List the filled quarters inside a window. Rows of both lists are (x, y, id)."""
    left, top, width, height = window
    count = 0
    for parent in range(len(parents)):
        for quarter in range(4):
            child = level[parents[parent, 2], quarter]
            x = 2 * parents[parent, 0] + (quarter & 1) - left
            y = 2 * parents[parent, 1] + (quarter >> 1) - top
            if child and 0 <= x < width and 0 <= y < height:
                children[count, 0] = x
                children[count, 1] = y
                children[count, 2] = child
                count += 1
    return count


def nodes_in(nodes: Nodes, box: Box, depth: int = 0, most: int | None = None) -> Placed:
    """List the filled nodes of one depth that touch a box; depth 0 lists leaves.

    Positions count such nodes from the one under the box's top-left cell, so they stay small
    however far out the box is.
    """
    bits = LEAF_BITS + nodes.depth
    in_sight = nodes.root and box.overlap(Box.at(0, 0, nodes.side, nodes.side))
    root = [[-(box.left >> bits), -(box.top >> bits), nodes.root]] if in_sight else []
    found = np.array(root, np.int64).reshape(-1, 3)
    for level in reversed(range(depth, nodes.depth)):
        bits = LEAF_BITS + level
        left, top, right, bottom = (edge >> bits for edge in box)
        window = (left & 1, top & 1, right - left + 1, bottom - top + 1)
        with borrowed(8 * found.nbytes):
            children = np.empty((4 * len(found), 3), np.int64)
            found = children[: _split(nodes.levels[level], found, children, window)]
        if most is not None and len(found) > most:
            raise LimitError(tr("The pattern is too large to list cell by cell."))
    return Placed(found[:, 0], found[:, 1], found[:, 2])


def all_leaves(nodes: Nodes, bounds: Box) -> Placed:
    """List the ids of all filled leaves, counting from the leaf at the top left of the bounds."""
    if max(bounds.width, bounds.height) > MAX_SPAN:
        raise LimitError(tr("The pattern is too wide to list cell by cell."))
    return nodes_in(nodes, bounds, most=MAX_LEAVES)


def bounds(nodes: Nodes) -> Box | None:
    """Return the smallest box around the cells."""
    if not nodes.root:
        return None
    left, right = (_edge(nodes, across=True, last=last) for last in (False, True))
    top, bottom = (_edge(nodes, across=False, last=last) for last in (False, True))
    return Box(left, top, right, bottom)


def _edge(nodes: Nodes, *, across: bool, last: bool) -> int:
    """Return the first or last filled column (across) or row, following the outermost nodes."""
    halves = ((0, 2), (1, 3)) if across else ((0, 1), (2, 3))
    outermost = {nodes.root}
    position = 0
    for level in reversed(nodes.levels):
        for half in (last, not last):
            found = {level.item(node, quarter) for node in outermost for quarter in halves[half]}
            found.discard(0)
            if found:
                break
        outermost = found
        position = 2 * position + half
    rows = np.bitwise_or.reduce(occupied(nodes.leaves[list(outermost)]))
    filled = filled_columns(rows) if across else np.flatnonzero(rows).tolist()
    return position * LEAF_SIDE + int(filled[-1 if last else 0])


def filled_columns(rows: Array) -> list[int]:
    """Return the positions of the bits that are set in any of the rows."""
    bits = int(np.bitwise_or.reduce(rows, axis=None))
    return [column for column in range(bits.bit_length()) if bits >> column & 1]


def leaf_populations(leaves: Array) -> Array:
    """Count the cells in each leaf."""
    counts = np.empty(len(leaves), np.int64)
    _count_cells(leaves, counts)
    return counts


@kernel
def _count_cells(leaves: Array, counts: Array) -> None:
    for leaf in range(len(leaves)):
        count = 0
        for row in range(LEAF_SIDE):
            cells = 0
            for plane in range(leaves.shape[1]):
                cells |= leaves[leaf, plane, row]
            count += count_ones(cells)
        counts[leaf] = count


def totals(nodes: Nodes, per_leaf: Array) -> list[Array]:
    """Add a count up the tree. Item d of the result has the exact total of each node of depth d."""
    sums = [per_leaf]
    for depth, level in enumerate(nodes.levels):
        below = sums[-1].astype(object) if depth == _LAST_INT64_LEVEL else sums[-1]
        sums.append(below[level].sum(axis=1))
    return sums
