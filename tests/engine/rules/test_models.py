"""The models, against plain references and published results."""

import math
import random
from itertools import product

import numpy as np
import pytest

import engine
from engine import formats
from engine.kinds import kind_of
from engine.pattern import Pattern
from engine.rules import parse_rule
from tests.support import sudoku
from tests.support.cells import states_of, tree

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def splitmix64(seed, index) -> int:
    bits = (seed + (index + 1) * 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


def draw(seed, generation, cell) -> int:
    return splitmix64(splitmix64(seed, generation), cell) >> 1


def world_of(rows, rule, generation=0) -> engine.World:
    """A world whose whole grid is these rows."""
    rule = parse_rule(rule)
    left, top, _, _ = rule.box
    states = {(left + x, top + y): int(rows[y][x]) for y, x in np.argwhere(rows).tolist()}
    return engine.World(Pattern(tree(states), rule, generation))


def rows_of(world) -> list:
    (left, top, right, bottom), states = world.rule.box, states_of(world.cells())
    return [[states.get((x, y), 0) for x in range(left, right + 1)] for y in range(top, bottom + 1)]


def neighbours(rows, x, y, wraps) -> list:
    height, width = len(rows), len(rows[0])
    return [
        rows[(y + dy) % height][(x + dx) % width]
        for dx, dy in AROUND
        if wraps or (0 <= x + dx < width and 0 <= y + dy < height)
    ]


def test_the_reference_generator_has_the_published_first_output():
    assert splitmix64(1234567, 0) == 6457827717110365317


@pytest.mark.parametrize(("grid", "order"), [*product("TP", ["sweep", "random7"])])
def test_cells_updated_in_place(grid, order):
    rows = np.random.default_rng(1).integers(0, 2, (9, 13)).tolist()
    first = 2**70
    world = world_of(rows, f"B3/S23:{grid}13,9@{order}", first)
    for generation in range(first, first + 6):
        cells = range(9 * 13)
        for cell in (
            cells if order == "sweep" else sorted(cells, key=lambda c: draw(7, generation, c))
        ):
            y, x = divmod(cell, 13)
            count = sum(neighbours(rows, x, y, grid == "T"))
            rows[y][x] = int(count == 3 or (count == 2 and rows[y][x]))
    world.step(6)
    assert rows_of(world) == rows


def test_cars_speed_up_brake_dawdle_and_move():
    chance = random.Random(1)
    road = [chance.choice([0, 0, 0, 0, 0, 1, 4]) for _ in range(70)]
    world = world_of([road], "NaSch4,0.25,9:T70")
    for generation in range(30):
        following = [0] * 70
        for place in filter(road.__getitem__, range(70)):
            gap = next(n for n in range(70) if road[(place + n + 1) % 70])
            speed = min(road[place] - 1 + 1, 4, gap)
            speed -= speed > 0 and draw(9, generation, place) / 2**63 < 0.25
            following[(place + speed) % 70] = speed + 1
        road = following
    world.step(30)
    assert rows_of(world) == [road]


@pytest.mark.parametrize("cars", [0, 30, 100, 160, 200])
def test_rule_184_keeps_its_cars_and_reaches_its_flow(cars):
    world = world_of([np.random.default_rng(cars).permutation(200) < cars], "ECA184:T200")
    world.step(200)
    [before] = rows_of(world)
    world.step()
    moved = sum(a > b for a, b in zip(before, rows_of(world)[0], strict=True))
    assert (world.population, moved) == (cars, min(cars, 200 - cars))


@pytest.mark.parametrize(("density", "dawdling"), [(0.2, 0.25), (0.5, 0.5), (0.7, 0.1)])
def test_at_top_speed_1_the_flow_is_the_exact_one(density, dawdling):
    road = np.random.default_rng(1).permutation(2000) < density * 2000
    world, flows = world_of([road], f"NaSch1,{dawdling},3:T2000"), []
    world.step(2000)
    for _ in range(60):
        world.step(20)
        flows.append(rows_of(world)[0].count(2) / 2000)
    exact = (1 - math.sqrt(1 - 4 * (1 - dawdling) * density * (1 - density))) / 2
    assert abs(np.mean(flows) - exact) < 4 * np.std(flows) / math.sqrt(len(flows))


@pytest.mark.parametrize(("k", "g", "grid"), [(3, 3, "T"), (1, 2, "P"), (2, 1, "T")])
def test_elements_overcome_and_generate(k, g, grid):
    generates = {1: 2, 2: 3, 3: 4, 4: 5, 5: 1}
    overcome_by = {3: 1, 4: 2, 5: 3, 1: 4, 2: 5}
    rows = np.random.default_rng(k).integers(0, 6, (11, 37)).tolist()
    world = world_of(rows, f"Elements{k},{g}:{grid}37,11")

    def following(x, y):
        state, seen = rows[y][x], neighbours(rows, x, y, grid == "T")
        if state and seen.count(overcome_by[state]) >= k:
            return overcome_by[state]
        return generates[state] if state and seen.count(generates[state]) >= g else state

    for _ in range(8):
        rows = [[following(x, y) for x in range(37)] for y in range(11)]
    world.step(8)
    assert rows_of(world) == rows


def place(square, digit) -> tuple:
    return square % 9 * 3 + (digit - 1) % 3, square // 9 * 3 + (digit - 1) // 3


def sudoku_world(grid, seed=0) -> engine.World:
    givens = {place(square, digit): 4 for square, digit in enumerate(grid) if digit}
    return engine.World(Pattern(tree(givens), parse_rule(f"Sudoku{seed}")))


def digits_in(world, least_state=2) -> list:
    states = states_of(world.cells())
    return [
        sum(digit for digit in range(1, 10) if states.get(place(square, digit), 0) >= least_state)
        for square in range(81)
    ]


def test_sudoku_squares_follow_their_rule():
    grid, _ = sudoku.puzzle(5, 25)
    world, values, certain = sudoku_world(grid, seed=3), list(grid), list(grid)
    marks = [{digit} if digit else sudoku.DIGITS for digit in grid]
    units = (lambda s: s // 9, lambda s: s % 9, lambda s: (s // 27, s % 9 // 3))
    for generation in range(25):
        old_values, old_certain, old_marks = list(values), list(certain), list(marks)
        for square in (s for s in range(81) if not old_certain[s]):
            peers, chance = sudoku.PEERS[square], draw(3, generation, square)
            mine = marks[square] = sudoku.DIGITS - {old_certain[peer] for peer in peers}
            lone = [
                mine.difference(*(old_marks[p] for p in peers if unit(p) == unit(square)))
                for unit in units
            ]
            if forced := mine if len(mine) == 1 else next(filter(None, lone), None):
                values[square] = certain[square] = min(forced)
                marks[square] = {min(forced)}
                continue
            conflicts = {digit: sum(old_values[p] == digit for p in peers) for digit in mine}
            values[square] *= values[square] in mine
            if conflicts.get(values[square], 1) and chance % 2:
                best = [digit for digit in mine if conflicts[digit] == min(conflicts.values())]
                choices = sorted(best if chance // 2 % 5 else mine)
                values[square] = choices[chance // 10 % len(choices)]
        world.step()
        assert (digits_in(world), digits_in(world, 3)) == (values, certain)


def test_sudoku_solves_most_puzzles_and_never_claims_a_wrong_grid():
    solved = 0
    for seed in range(100):
        grid, solution = sudoku.puzzle(seed, 30)
        world = sudoku_world(grid, seed)
        world.step(10**30)
        is_right = digits_in(world) == solution
        assert kind_of(world.rule).ending(world).startswith("Solved" if is_right else "It gave up")
        assert digits_in(world, 4) == grid
        solved += is_right
    assert solved >= 95


def test_sudoku_refuses_contradictions_and_gives_up_on_the_impossible():
    text = formats.write(sudoku_world([5, *[0] * 35, 5]).snapshot(), ".rle")
    with pytest.raises(engine.PatternError, match="column 1 has 5 twice"):
        engine.loads(text)
    world = sudoku_world([*range(1, 9), *[0] * 18, 9])
    world.step(9999)
    assert kind_of(world.rule).ending(world) is None
    world.step()
    assert "gave up" in kind_of(world.rule).ending(world)


@pytest.mark.parametrize("rule", ["B3/S23:T16,16@random7", "NaSch5,0.3,2:T90", "Sudoku4"])
def test_chance_is_the_same_stepped_singly_in_a_jump_or_from_a_file(rule):
    singly, at_once = (engine.loads("ob2o3bob3o$2o2bo$b3obo!", rule=rule) for _ in range(2))
    for _ in range(17):
        singly.step()
    reopened = engine.loads(formats.compact(singly.snapshot()))
    for _ in range(23):
        singly.step()
    at_once.step(40)
    reopened.step(23)
    assert singly.population
    assert singly.snapshot() == at_once.snapshot() == reopened.snapshot()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B3/S23@sweep", "finite grid"),
        ("B3/S23:T600@sweep", "262,144"),
        ("B3/S23:T9@random", "a seed"),
        ("B03/S23:T9@sweep", "without B0"),
        ("NaSch5,1.5,1:T9", "from 0 to 1"),
        ("NaSch5,0.5,1", "ring road"),
        ("Elements0,3", "1 to 8"),
        ("Sudoku1:T9", "its own grid"),
    ],
)
def test_a_bad_model_is_refused_with_the_cause(text, cause):
    with pytest.raises(engine.RuleError, match=cause):
        parse_rule(text)
