"""Strokes on shared trees and on running worlds, against plain dictionaries and the reference."""

from functools import reduce

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import World
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.randomness import soup
from engine.rules import parse_rule
from engine.steppers import Resources
from engine.view import Box, View
from tests.support import fuzzing, reference
from tests.support.cells import alive, box_of, states_of, tree
from webapp.protocol.edits import Stroke

places = st.integers(-60, 120)
offsets = st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), max_size=9)


def strokes_of(*states, places=places):
    def stroke(x, y, state, points):
        return Stroke(str(x), str(y), state, [offset for point in points for offset in point])

    return st.builds(stroke, places, places, st.sampled_from(states), offsets)


def marked(states, stroke):
    points = zip(stroke.points[::2], stroke.points[1::2], strict=True)
    marks = {(int(stroke.x) + dx, int(stroke.y) + dy): stroke.state for dx, dy in points}
    return {cell: state for cell, state in (states | marks).items() if state}


@given(st.lists(st.tuples(st.integers(0, 3), strokes_of(0, 0, 1, 2, 255)), max_size=30))
def test_every_version_of_a_drawing_keeps_its_cells(strokes):
    versions = [(Pattern(rule=parse_rule("//256")), {})]
    for back, stroke in strokes:
        pattern, states = versions[-1 - back % len(versions)]
        versions.append((stroke.apply(pattern), marked(states, stroke)))
    for pattern, states in versions:
        assert states_of(pattern.cells) == states
        assert (pattern.cells.population, pattern.cells.bounds) == (len(states), box_of(states))
        assert pattern.cells == tree(states)


def test_old_versions_do_not_pile_up():
    cells = Quadtree.filled(Box(0, 0, 99, 99))
    for count in range(3001):
        cells = cells.drawn(0, 0, np.array([[5, 5]]), count % 2)
    assert cells.population == 9999
    assert cells.nbytes < 20_000


@given(st.lists(strokes_of(0, 1, 2, places=st.sampled_from([0, 1, 2**31, -(2**70)])), max_size=9))
def test_combined_strokes_do_what_the_strokes_do_in_turn(strokes):
    pattern = Pattern(tree({(0, 0): 1}), parse_rule("//3"))
    for stroke in Stroke.combined(strokes):
        pattern = stroke.apply(pattern)
    assert states_of(pattern.cells) == reduce(marked, strokes, {(0, 0): 1})


@pytest.mark.parametrize("algorithm", ["auto", "hashlife"])
@settings(max_examples=fuzzing.sample(150))
@given(
    st.lists(
        st.tuples(
            strokes_of(0, 1, 1, places=st.sampled_from([-2, 0, 1, 53, 55, 57, 112])),
            st.sampled_from([0, 1, 1, 1, 4, 8]),
        ),
        max_size=12,
    )
)
def test_drawing_on_a_running_world(algorithm, turns):
    cells = {(0, 0), (0, 1), (1, 0), (1, 1), (54, 55), (55, 55), (56, 55)}
    world = World(Pattern(tree(cells)), Resources(algorithm=algorithm))
    for stroke, generations in turns:
        stroke.draw_on(world)
        cells = set(marked(dict.fromkeys(cells, 1), stroke))
        assert (world.population, world.bounds) == (len(cells), box_of(cells))
        assert world.render(View(-200, -200, 500, 500)).sum() == len(cells)
        world.step(generations)
        cells = reference.run(cells, generations)
    assert alive(world.cells()) == cells


@pytest.mark.parametrize(
    "text",
    [
        "B3/S23:T70,70",
        "B3/S23:K70*,64",
        "B3/S23:P70,70",
        "B03/S23:T70,70",
        "B3/S23:T0,70",
        "23/3/4",
        "23/3/4:T70,70",
        "B0123/S238:T70,70",
        "NaSch5,0.25,7:T200",
        "Sudoku",
        "R2,C3,M1,S6..9,B7..8,NM",
        "WireWorld",
        "3D5..7/6:T40",
    ],
)
def test_drawing_in_place_is_the_same_as_loading_the_drawing(text):
    rule, dice = parse_rule(text), np.random.default_rng(1)
    pattern = Pattern(soup(Box.at(-6, -6, 12, 12), 0.4, 1), rule).confined()
    world = World(pattern)
    for _ in range(60):
        x, y = dice.choice([-37, -33, -8, 0, 24, 31, 10**6], 2)
        points = dice.integers(0, 4, 2 * dice.integers(0, 9)).tolist()
        stroke = Stroke(str(x), str(y), int(dice.integers(rule.states)), points)
        stroke.draw_on(world)
        fresh = World(stroke.apply(pattern))
        generations = int(dice.choice([0, 1, 1, 2, 9]))
        world.step(generations)
        fresh.step(generations)
        pattern = fresh.snapshot()
        assert (world.population, world.bounds) == (pattern.cells.population, pattern.cells.bounds)
        view = View(-41, -39, 77, 75)
        assert np.array_equal(world.render(view), pattern.render(view))
    assert world.snapshot() == pattern
