"""Rules from functions, against the functions themselves and against bgolly."""

import dataclasses
import itertools
import pickle
import random

import numpy as np
import pytest

import engine
from tests.support.cells import states_of

# Clockwise from north, with y down.
OFFSETS = {
    "moore": [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
    "von neumann": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "hexagonal": [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
}


def plain_run(step, cells, states, neighbourhood, counts, generations):
    offsets = OFFSETS[neighbourhood]
    for _ in range(generations):
        following = {}
        for x, y in {(x - dx, y - dy) for x, y in cells for dx, dy in [(0, 0), *offsets]}:
            around = tuple(cells.get((x + dx, y + dy), 0) for dx, dy in offsets)
            seen = tuple(map(around.count, range(states))) if counts else around
            if state := step(cells.get((x, y), 0), seen):
                following[x, y] = state
        cells = following
    return cells


def random_step(seed, states, counts):
    def step(cell, seen):
        is_empty_space = not cell and not any(seen[1:] if counts else seen)
        return 0 if is_empty_space else hash((seed, cell, seen)) // 8 % states

    return step


@pytest.mark.parametrize(
    ("neighbourhood", "counts", "states"),
    [
        ("moore", False, 2),
        ("moore", False, 3),
        ("moore", True, 6),
        ("von neumann", False, 5),
        ("von neumann", True, 12),
        ("hexagonal", False, 3),
        ("hexagonal", True, 5),
    ],
)
def test_a_rule_does_what_its_function_says_here_and_in_golly(
    neighbourhood, counts, states, golly, tmp_path
):
    step = random_step(states, states, counts)
    rule = engine.make_rule(step, states, neighbourhood, counts)
    world = engine.from_array(np.random.default_rng(1).integers(0, states, (9, 9)), rule=rule)
    wanted = plain_run(step, states_of(world.cells()), states, neighbourhood, counts, 12)
    (tmp_path / "Rules").mkdir()
    world.save(tmp_path / "Rules" / f"{rule}.rule")
    world.save(tmp_path / "start.rle")
    in_golly = dataclasses.replace(golly, data=tmp_path)
    assert in_golly.run(tmp_path / "start.rle", 12, "RuleLoader") == wanted
    for each in (world, engine.load(tmp_path / "start.rle"), pickle.loads(pickle.dumps(world))):
        each.step(12)
        assert (states_of(each.cells()), each.rule) == (wanted, rule)
    assert (rule.lattice.name == "hexagonal") == (neighbourhood == "hexagonal")


@pytest.mark.parametrize("counts", [False, True])
def test_wireworld_equals_the_built_in_one(counts):
    def wireworld(cell, neighbours):
        heads = neighbours[1] if counts else neighbours.count(1)
        return [0, 2, 3, 1 if heads in (1, 2) else 3][cell]

    soup = np.random.default_rng(2).integers(0, 4, (40, 40))
    made = engine.from_array(soup, rule=engine.make_rule(wireworld, states=4, counts=counts))
    built_in = engine.from_array(soup, rule="WireWorld")
    made.step(100)
    built_in.step(100)
    assert made.same_cells(built_in)


def life(cell, neighbours):
    return sum(neighbours) == 3 or (cell and sum(neighbours) == 2)


def test_a_made_rule_jumps_and_gets_verdicts():
    rule = engine.make_rule(life, name="Mine", colours=["black", "#ff8000"])
    glider = engine.loads("bo$2bo$3o!", rule=rule)
    assert (str(rule), rule.colours) == ("Mine", ((255, 128, 0),))
    fate = engine.identify(glider)
    assert (fate.kind, fate.period, fate.dx, fate.dy) == ("spaceship", 4, 1, 1)
    glider.step(4 * 10**12)
    assert glider.bounds[:2] == (10**12, 10**12)


def sometimes(cell, neighbours, chance=random.Random(1)):  # noqa: B008
    return cell and chance.random() < 0.999


def counting(cell, neighbours, calls=itertools.count()):  # noqa: B008
    return cell and next(calls) % 2


@pytest.mark.parametrize(
    ("step", "options", "cause"),
    [
        (lambda cell, around: 2 * cell, {}, r"step\(1, \(0, 0.*returns 2.*0 to 1"),
        (lambda cell, around: None, {}, "returns None"),
        (lambda cell, around: cell / 2, {}, "returns 0.0"),
        (lambda cell, around: 1, {}, "fill empty space"),
        (lambda cell, seen: seen[0] // 8, {"counts": True}, "fill empty space"),
        (sometimes, {}, "same answer"),
        (counting, {}, "same answer"),
        (lambda cell, around: around[8], {}, "raised IndexError"),
        (lambda cell: cell, {}, "raised TypeError"),
        (life, {"states": 6}, "too large to tabulate.*counts=True"),
        (life, {"states": 200, "counts": True}, "too large to tabulate.*fewer states"),
        (life, {"states": 1}, "2 to 256"),
        (life, {"neighbourhood": "round"}, "'moore'"),
        (life, {"name": "a/b"}, "letters"),
        (life, {"colours": ["no such"]}, "not a colour"),
        (life, {"colours": [(300, 0, 0)]}, "not a colour"),
        (life, {"colours": ["red"] * 3}, "one for each state"),
        ("B3/S23", {}, "from a function"),
    ],
)
def test_a_bad_function_is_refused_with_the_cause(step, options, cause):
    with pytest.raises((engine.RuleError, engine.LimitError), match=cause):
        engine.make_rule(step, **options)
