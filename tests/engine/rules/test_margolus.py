"""Margolus rules against a plain reference, and what is known of billiard balls and critters."""

import random
from itertools import product

import numpy as np
import pytest

import engine
from engine.pattern import Pattern
from engine.rules import parse_rule
from tests.support.cells import alive, patch, tree
from tests.support.definitions import margolus_step


def written(table):
    return "M" + ",".join(map(str, table))


@pytest.mark.parametrize("grid", ["", ":T70,38", ":T2,4", ":P70,36", ":P6,6"])
def test_random_tables_follow_the_definition_through_strokes_and_files(tmp_path, grid):
    chance = random.Random(grid)
    table = [0, *chance.choices(range(16), k=15)]
    rule = parse_rule(written(table) + grid)
    size = (rule.grid.width, rule.grid.height) if grid else (110, 110)
    world = engine.World(Pattern(tree(patch(1, -19, -16, 37)), rule, generation=1))
    cells = alive(world.cells())
    for steps in (1, 2, 3, 1, 4, 5):
        for generation in range(world.generation, world.generation + steps):
            cells = margolus_step(cells, table, generation, *size, wraps="T" in grid)
        world.step(steps)
        assert alive(world.cells()) == cells
        world.draw(-1, 0, np.array([[0, 0], [1, 1]]), 1)
        cells |= {(-1, 0), (0, 1)}
        if steps % 2:
            path = tmp_path / ("now.rle" if steps == 1 else "now.mc")
            world.save(path)
            world = engine.load(path)


def test_critters_is_shown_swapped_in_odd_generations():
    table = [15, 14, 13, 3, 11, 5, 6, 1, 7, 9, 10, 2, 12, 4, 8, 0]
    cells, everything = patch(2, -9, -8, 15), set(product(range(-17, 17), range(-12, 12)))
    world = engine.World(Pattern(tree(cells), parse_rule("Critters:T34,24")))
    population = world.population
    for generation in range(9):
        cells = margolus_step(cells, table, generation, 34, 24, wraps=True)
        world.step()
        assert alive(world.cells()) == (everything - cells if world.generation % 2 else cells)
        assert world.population == population


@pytest.mark.parametrize("far", [0, 2**70])
@pytest.mark.parametrize(("x", "y", "generation"), list(product((0, 1), repeat=3)))
def test_a_ball_crosses_its_block_and_flies_on(x, y, generation, far):
    text = f"#CXRLE Pos={far + x},{y - far} Gen={generation}\nx = 1, y = 1, rule = BBM\no!"
    world = engine.loads(text)
    dx, dy = (1 if at == generation else -1 for at in (x, y))
    fate = engine.identify(world)
    assert (fate.kind, fate.period, fate.dx, fate.dy) == ("spaceship", 1, dx, dy)
    world.step(101)
    assert alive(world.cells()) == {(far + x + 101 * dx, y - far + 101 * dy)}


@pytest.mark.parametrize(
    ("rule", "rle", "kind", "period"),
    [
        ("BBM", "$4o$4o!", "still life", 1),  # a mirror
        ("BBM", "2o$2o!", "unknown", None),  # still for a step, but then four balls that part
        ("BBM:T20,20", "o!", "spaceship", 1),
    ],
)
def test_verdicts_allow_for_both_partitions(rule, rle, kind, period):
    fate = engine.identify(engine.loads(f"#CXRLE Pos=0,0\nx = 0, y = 0\n{rle}", rule=rule))
    assert (fate.kind, fate.period) == (kind, period)


@pytest.mark.parametrize("generation", [0, 1])
@pytest.mark.parametrize("grid", ["", ":T40,42", ":P30,30"])
def test_a_file_runs_the_same_without_its_position_and_generation(tmp_path, grid, generation):
    world = engine.World(Pattern(tree(patch(1, 1, -4, 6)), parse_rule(f"BBM{grid}"), generation))
    world.save(tmp_path / "a.rle")
    bare = engine.loads((tmp_path / "a.rle").read_text().partition("\n")[2])
    world.step(5)
    bare.step(5)
    assert bare.snapshot().cells.shape == world.snapshot().cells.shape


def test_a_file_that_fills_its_grid_loses_no_cell():
    assert engine.loads("x = 6, y = 6, rule = BBM:T6,6\n" + "6o$" * 6 + "!").population == 36


def test_an_mcell_file():
    rule = "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15"
    world = engine.loads(
        f"#MCell 4.20\n#GAME Margolus\n#RULE {rule}\n#BOARD 22x22\n#WRAP 1\n#L A..A"
    )
    assert world.rule == parse_rule("BBM:T22,22")
    assert alive(world.cells()) == {(-2, 0), (1, 0)}
