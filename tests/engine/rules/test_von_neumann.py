"""JvN29, Nobili32 and Hutton32, against bgolly and their published signal trains."""

from itertools import product

import numpy as np
import pytest

import engine
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import parse_rule
from tests.support.cells import states_of, tree

RULES = ["JvN29", "Nobili32", "Hutton32"]
SIDES = [(1, 0), (0, -1), (-1, 0), (0, 1)]
INWARD = [11, 12, 9, 10]  # the ordinary arrow on each side that points at the middle


def assert_agrees(golly, tmp_path, rule, cases):
    """Lay out rows of a state and those on its sides as crosses, and compare one generation."""
    cases = np.array(cases, np.uint8)
    rows, columns = np.divmod(np.arange(len(cases)), 100)
    states = np.zeros((3 * rows[-1] + 3, 300), np.uint8)
    for column, (dx, dy) in enumerate([(0, 0), *SIDES]):
        states[3 * rows + 1 + dy, 3 * columns + 1 + dx] = cases[:, column]
    world = engine.World(Pattern(Quadtree.from_array(states), parse_rule(rule)))
    world.save(tmp_path / "start.rle")
    world.step()
    assert (
        not states_of(world.cells()).items() ^ golly.run(tmp_path / "start.rle", 1, "JvN").items()
    )


@pytest.mark.parametrize("rule", RULES)
def test_every_cell_among_every_choice_of_arrows_agrees_with_bgolly(golly, tmp_path, rule):
    choices = [(0, 9 + side, *range(arrow, 25, 4)) for side, arrow in enumerate(INWARD)]
    others = [*range(9), *range(25, parse_rule(rule).states)]
    assert_agrees(golly, tmp_path, rule, list(product(others, *choices)))


@pytest.mark.parametrize("rule", RULES)
def test_arrows_with_random_neighbours_agree_with_bgolly(golly, tmp_path, rule):
    random, count = np.random.default_rng(29), 20_000
    around = random.integers(0, parse_rule(rule).states, (count, 4))
    inward = INWARD + 4 * random.integers(0, 4, (count, 4))
    around = np.where(random.random((count, 4)) < 0.35, inward, around)
    assert_agrees(golly, tmp_path, rule, np.column_stack([random.integers(9, 25, count), around]))


def built_by(rule, bits):
    """Send bits along a wire that ends at (0, 0), and return the cells from (-1, 0) on."""
    wire = {(-at, 0): 13 if bit == "1" else 9 for at, bit in enumerate(f"00{bits}000")}
    world = engine.World(Pattern(tree(wire), parse_rule(rule)))
    world.step(20)
    return [states_of(world.cells()).get((x, 0), 0) for x in (-1, 0, 1)]


@pytest.mark.parametrize("rule", RULES[:2])
def test_von_neumanns_nine_trains_build_the_nine_quiet_cells(rule):
    trains = ["10000", "10001", "1001", "1010", "1011", "1100", "1101", "1110", "1111"]
    built = [built_by(rule, bits)[2] for bits in trains]
    assert built == [9, 10, 11, 12, 17, 18, 19, 20, 25]


@pytest.mark.parametrize(
    ("bits", "cells"),
    [
        ("100000", [9, 9, 9]),
        ("100010", [9, 9, 10]),
        ("10100", [9, 9, 12]),
        ("100001", [9, 0, 9]),
        ("10011", [9, 0, 11]),
        ("101101", [9, 0, 17]),
        ("111001", [9, 0, 20]),
        ("1111", [9, 0, 25]),
    ],
)
def test_huttons_trains_extend_turn_and_retract_an_arm(bits, cells):
    assert built_by("Hutton32", bits) == cells
