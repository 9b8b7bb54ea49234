"""Turns and reflections that carry a flat lattice onto itself."""

from math import cos, sin, tau
from typing import NamedTuple

import numpy as np

from engine.errors import LimitError, PatternError
from engine.memory import Loan
from engine.native import Array
from engine.quadtree import Quadtree, Turn
from engine.quadtree.runs import Runs
from engine.rules import Rule
from engine.rules.lattices import SQUARE, Lattice
from engine.sentences import tr
from engine.view import Box

MAX_CELLS = 4_000_000
MAX_SIDE = 2**32
_BYTES_A_CELL = 160  # its places, and the arrays that map them
# What makes each number of quarter turns clockwise.
_SQUARE_TURNS: tuple[tuple[Turn, ...], ...] = (
    (),
    ("clockwise",),
    ("flip-x", "flip-y"),
    ("anticlockwise",),
)


class Pose(NamedTuple):
    """So many of the lattice's turns clockwise, after swapping left and right if `mirrored`."""

    steps: int = 0
    mirrored: bool = False


def pose_of(lattice: Lattice, turn: Turn) -> Pose:
    """Return how cells lie after one turn."""
    steps = {"clockwise": 1, "anticlockwise": -1, "flip-y": lattice.turns // 2}.get(turn, 0)
    return Pose(steps, turn.startswith("flip"))


def turned_squares(cells: Quadtree, rule: Rule, turn: Turn) -> Quadtree:
    """Turn square cells so that they run the same. The top left of their blocks stays put."""
    if not cells.bounds:
        return cells
    side = rule.block_side
    left, top, right, bottom = (edge - edge % side for edge in cells.bounds)
    cells = cells.turned(turn, Box(left, top, right + side - 1, bottom + side - 1))
    return with_states_posed(cells, rule, pose_of(SQUARE, turn))


def with_states_posed(cells: Quadtree, rule: Rule, pose: Pose) -> Quadtree:
    """Return cells whose states, if they point some way, are turned to a pose."""
    states = [rule.turned_state(state, *pose) for state in range(rule.states)]
    return cells if states == sorted(states) else cells.recoloured(states)


def reposed(cells: Quadtree, lattice: Lattice, box: Box, before: Pose, after: Pose) -> Quadtree:
    """Take the cells that are in a box as it lies in one pose, and lay them in another.

    The box turns about the lattice's pivot, moved to the last site 0 up to its middle cell.
    """
    if lattice.turns == 1:
        raise PatternError(
            tr("Cells cannot be turned within a slice of the {lattice}.", lattice=lattice.words)
        )
    if max(box.width, box.height) > MAX_SIDE:
        raise LimitError(tr("On this lattice, what is turned can be at most 2^32 cells across."))
    x, y = (box.left + box.right) // 2, (box.top + box.bottom) // 2
    x -= lattice.site_of(x, y)
    box, first = box.moved(-x, -y), _matrix(lattice, before)
    with Loan() as loan:
        near = loan.keep(cells.moved(-x, -y).cropped(_hull(lattice, box, first)))
        if near.population > MAX_CELLS:
            raise LimitError(
                tr("On this lattice, at most {most:,} cells can be turned at once.", most=MAX_CELLS)
            )
        loan.add(_BYTES_A_CELL * near.population)
        xs, ys, states = _listed(near)
        upright_xs, upright_ys = lattice.mapped(first.T, xs, ys)
        inside, last = box.holds(upright_xs, upright_ys), _matrix(lattice, after)
        new_xs, new_ys = lattice.mapped(last, upright_xs[inside], upright_ys[inside])
        turned = Runs(new_xs.copy(), new_ys.copy(), np.ones_like(new_xs), states[inside])
        lifted = loan.keep(Quadtree.from_points(xs[inside], ys[inside]).moved(x, y))
        return loan.keep(cells.erased(lifted)).pasted(loan.keep(Quadtree.from_runs(turned, x, y)))


def posed(cells: Quadtree, lattice: Lattice, box: Box, pose: Pose) -> Quadtree:
    """Lay the cells of an upright box in a pose. On squares, the box keeps its middle cell."""
    if not lattice.is_square:
        return cells if pose == Pose() else reposed(cells, lattice, box, Pose(), pose)
    turns: list[Turn] = ["flip-x"] if pose.mirrored else []
    turns += _SQUARE_TURNS[pose.steps % 4]
    with Loan() as loan:
        for turn in turns:
            cells = loan.keep(cells.turned(turn, box))
    if pose.steps % 2 == 0:
        return cells
    shift = (box.width - 1) // 2 - (box.height - 1) // 2
    return cells.moved(shift, -shift)


def _matrix(lattice: Lattice, pose: Pose) -> Array:
    angle = tau * (pose.steps % lattice.turns) / lattice.turns
    sign = -1 if pose.mirrored else 1
    return np.array([[sign * cos(angle), -sin(angle)], [sign * sin(angle), cos(angle)]])


def _hull(lattice: Lattice, box: Box, matrix: Array) -> Box:
    """Return the bounds of a mapped box, from enough cells at its corners to have every site."""

    def ends(first: int, last: int) -> Array:
        inwards = np.arange(lattice.sites)
        return np.concatenate([first + inwards, last - inwards]).clip(first, last)

    columns, rows = np.meshgrid(ends(box.left, box.right), ends(box.top, box.bottom))
    xs, ys = lattice.mapped(matrix, columns.ravel(), rows.ravel())
    return Box(int(xs.min()), int(ys.min()), int(xs.max()), int(ys.max()))


def _listed(cells: Quadtree) -> tuple[Array, Array, Array]:
    left, top, _, _ = cells.bounds or Box(0, 0, 0, 0)
    xs, ys, lengths, states = cells.runs()
    along = np.arange(cells.population) - (lengths.cumsum() - lengths).repeat(lengths)
    return left + xs.repeat(lengths) + along, top + ys.repeat(lengths), states.repeat(lengths)
