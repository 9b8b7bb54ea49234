import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import LimitError
from engine.quadtree import Quadtree
from engine.view import Box, View
from tests.support.cells import box_of, picture_of, states_of, tree

near = st.integers(-150, 150)
cell_states = st.dictionaries(st.tuples(near, near), st.sampled_from([1, 1, 2, 255]), max_size=40)
offsets = st.one_of(near, st.integers(-(2**80), 2**80))
boxes = st.builds(Box.at, near, near, st.integers(1, 200), st.integers(1, 200))


def moved(states, dx, dy):
    return {(x + dx, y + dy): state for (x, y), state in states.items()}


def inside(box, x, y):
    return box.left <= x <= box.right and box.top <= y <= box.bottom


@given(cell_states, offsets, offsets)
def test_holds_its_cells_anywhere(states, dx, dy):
    cells, expected = tree(states).moved(dx, dy), moved(states, dx, dy)
    assert states_of(cells) == expected
    assert (cells.population, cells.bounds) == (len(states), box_of(expected))


@given(cell_states)
def test_runs_are_maximal_and_in_reading_order(states):
    states |= {(x + 1, y): state for (x, y), state in states.items()}
    cells = tree(states)
    runs = list(zip(*(column.tolist() for column in cells.runs()), strict=True))
    left, top = (cells.bounds or (0, 0))[:2]
    listed = [((left + x + i, top + y), s) for x, y, n, s in runs for i in range(n)]
    assert listed == sorted(states.items(), key=lambda item: item[0][::-1])
    assert all(states.get((left + x + n, top + y)) != s for x, y, n, s in runs)


@given(cell_states, cell_states, offsets, offsets)
def test_paste_and_erase(below, above, dx, dy):
    other, above = tree(above).moved(dx, dy), moved(above, dx, dy)
    assert states_of(tree(below).pasted(other)) == below | above
    assert states_of(tree(below).erased(other)) == {c: below[c] for c in below.keys() - above}


@given(cell_states, boxes)
def test_crop_and_clear_a_box(states, box):
    kept = {cell: state for cell, state in states.items() if inside(box, *cell)}
    assert states_of(tree(states).cropped(box)) == kept
    assert tree(states).erased(Quadtree.filled(box)).population == len(states) - len(kept)


@given(cell_states)
def test_reflections(states):
    cells = tree(states)
    assert states_of(cells.mirrored()) == {(-x, y): s for (x, y), s in states.items()}
    assert states_of(cells.flipped()) == {(x, -y): s for (x, y), s in states.items()}
    assert states_of(cells.transposed()) == {(y, x): s for (x, y), s in states.items()}


@given(cell_states, near, near)
def test_equality_ignores_how_the_tree_was_built(states, dx, dy):
    cells = tree(states)
    assert cells == tree(moved(states, dx, dy)).moved(-dx, -dy)
    assert cells.mirrored() == tree({(-x, y): s for (x, y), s in states.items()})
    assert cells != tree(states | {(dx, dy): 7})


@given(cell_states, near, near, st.integers(0, 4), offsets)
def test_render_is_exact_up_to_16_cells_a_pixel(states, left, top, scale, far):
    view = View(left + far, top, 70, 50, scale)
    expected = picture_of(moved(states, far, 0), view)
    if scale:
        expected = np.maximum(expected * 255 >> 2 * scale, expected > 0)
    assert np.array_equal(tree(states).moved(far, 0).render(view), expected)


@given(near, near, offsets, st.integers(0, 300))
def test_a_lone_cell_shows_at_any_scale(x, y, far, scale):
    view = View(far - (160 << scale), -160 << scale, 320, 320, scale)
    ((row, column),) = np.argwhere(tree({(x, y)}).moved(far, 0).render(view))
    assert abs(column - 160 - (x >> scale)) <= 1
    assert abs(row - 160 - (y >> scale)) <= 1


def test_a_vast_pattern_costs_what_its_distinct_squares_cost():
    side = 10**30
    vast = Quadtree.filled(Box.at(-7, 3, side, side))
    holed = vast.erased(Quadtree.filled(Box.at(5, 50, 10**20, 10**9)))
    assert holed.population == side**2 - 10**29
    assert holed.nbytes < 100_000
    assert holed.render(View(2**90, 2**90, 4, 4, scale=80)).min() == 255
    with pytest.raises(LimitError):
        holed.runs()
