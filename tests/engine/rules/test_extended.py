"""Super, Investigator, isotropic hexagonal and alternating rules, which bgolly 3.3 lacks."""

import base64
import random
from functools import partial
from itertools import product

import numpy as np
import pytest

import engine
from engine.pattern import Pattern
from engine.rules import parse_rule
from engine.steppers import Resources
from engine.steppers.states import States
from tests.support import definitions, reference
from tests.support.cells import alive, patch, states_of, tree

BASES = {
    "Life": (definitions.MOORE, {3}, {2, 3}),
    "B1246/S0358": (definitions.MOORE, {1, 2, 4, 6}, {0, 3, 5, 8}),
    "B23/S134H": (definitions.HEXAGON, {2, 3}, {1, 3, 4}),
    "B12/S02V": (definitions.VON_NEUMANN, {1, 2}, {0, 2}),
}


def mixed_cells(chance, states):
    """Patches of a few states each, so that rare sets of neighbours come up."""
    cells = {}
    for left, top in product(range(0, 64, 4), repeat=2):
        few = [0, 0, 0, 1 if chance.random() < 0.3 else 0, *chance.sample(range(states), 4)]
        cells |= {(left + x, top + y): chance.choice(few) for x in range(4) for y in range(4)}
    return {cell: state for cell, state in cells.items() if state}


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(
    ("ending", "definition"),
    [("Super", definitions.super_state), ("Investigator", definitions.investigator_state)],
)
def test_an_extension_follows_its_definition(base, ending, definition):
    rule, (offsets, *counts) = parse_rule(base + ending), BASES[base]
    cells = mixed_cells(random.Random(base), rule.states)
    world = engine.World(Pattern(tree(cells), rule))
    for _ in range(4):
        world.step()
        cells = definitions.by_neighbours(cells, offsets, partial(definition, *counts))
        assert states_of(world.cells()) == cells


def test_life_super_with_historys_states_is_gollys_life_history(golly, tmp_path):
    start = Pattern(tree(mixed_cells(random.Random(7), 7)), parse_rule("LifeHistory"))
    engine.World(start).save(tmp_path / "start.rle")
    world = engine.World(start.under(parse_rule("LifeSuper")))
    world.step(30)
    assert states_of(world.cells()) == golly.run(tmp_path / "start.rle", 30, "RuleLoader")


@pytest.mark.parametrize(
    ("before", "after", "states"),
    [
        ("LifeSuper", "LifeHistory", [1, 2, 3, 4, 5, 6, 1, 0]),
        ("LifeSuper", "Life", [1, 0, 1, 0, 1, 0, 1, 0]),
        ("LifeSuper", "LifeSuper|B36/S23Super", [1, 2, 3, 4, 5, 6, 7, 8]),
        ("LifeInvestigator", "LifeSuper", [1, 0, 0, 0, 0, 0, 0, 0]),
    ],
)
def test_a_change_of_rule_keeps_what_the_states_mean(before, after, states):
    row = engine.loads("x = 8, y = 1\nABCDEFGH!", rule=before).snapshot()
    changed = states_of(row.under(parse_rule(after)).cells)
    assert [changed.get((x, 0), 0) for x in range(8)] == states


@pytest.mark.parametrize("seed", range(3))
def test_an_isotropic_hexagonal_rule_is_its_map_in_bgolly(golly, tmp_path, seed):
    chance = random.Random(seed)
    cases = ["1", *(count + letter for count in "234" for letter in "omp"), "5", "6"]
    births, survivals = chance.sample(cases, 5), chance.sample(["0", *cases], 6)
    outcomes = []
    for s, se, w, own, e, nw, n in product((0, 1), repeat=7):
        ring = [n, e, se, s, w, nw]
        case = f"{sum(ring)}{definitions.hexagon_letter(ring)}"
        outcomes.append(case in (survivals if own else births))
    as_map = "MAP" + base64.b64encode(np.packbits(outcomes)).decode()
    cells = tree(patch(seed, 0, 0, 40))
    engine.World(Pattern(cells, parse_rule(as_map))).save(tmp_path / "start.rle")
    rule = parse_rule(f"B{''.join(births)}/S{''.join(survivals)}H")
    world = engine.World(Pattern(cells, parse_rule(str(rule))))
    world.step(9)
    assert states_of(world.cells()) == golly.run(tmp_path / "start.rle", 9)


@pytest.mark.parametrize(
    ("first", "second", "grid", "algorithm"),
    [
        ("B3/S23", "B2-a/S12", "", "QuickLife"),
        ("B36/S125", "B3/S23", ":K30*,24", "QuickLife"),
        ("345/2/4", "23-a/3/4", ":T30,24", "Generations"),
        ("R2,C0,M1,S5..9,B7..9,NM", "R2,C0,M0,S3..6,B4..5,NN", "", "Larger than Life"),
    ],
)
def test_alternating_rules_are_bgolly_changing_rule_each_step(
    golly, tmp_path, first, second, grid, algorithm
):
    start = Pattern(tree(patch(1, -12, -12, 24)), parse_rule(f"{first}|{second}{grid}"), 1)
    cells = states_of(start.cells)
    for half in (second, first) * 3:
        engine.World(Pattern(tree(cells), parse_rule(half + grid))).save(tmp_path / "now.rle")
        cells = golly.run(tmp_path / "now.rle", 1, algorithm)
    world = engine.World(start)
    world.step(6)
    assert states_of(world.cells()) == cells


@pytest.mark.parametrize("algorithm", ["tiles", "hashlife"])
@pytest.mark.parametrize(
    "text",
    ["LifeSuper", "LifeInvestigator", "Life|B36/S125History", "/2/4|23/3/4", "Life|B36/S23Super"],
)
def test_the_faster_steppers_agree_with_the_plainest(text, algorithm):
    rule = parse_rule(text)
    start = Pattern(tree(mixed_cells(random.Random(text), rule.states)), rule, 1)
    world, plainest = (
        engine.World(start, Resources(algorithm=algorithm)),
        States(start, Resources()),
    )
    for steps in (1, 16, 21):
        world.step(steps)
        left = steps
        while left:
            left -= plainest.advance(left)
        assert world.snapshot().cells == plainest.snapshot()


@pytest.mark.parametrize("grid", ["", ":T400,400"])
def test_alternation_survives_strokes_saving_and_sleeping_tiles(tmp_path, grid):
    """A beehive is still under the first rule alone, which must not put its tile to sleep."""
    chance, halves = random.Random(3), [((3,), (2, 3)), ((3,), (3, 4))]
    cells = reference.picture(".oo. o..o .oo.")
    world = engine.World(Pattern(tree(cells), parse_rule(f"B3/S23|B3/S34{grid}")))
    for _ in range(40):
        steps = chance.choice([1, 1, 2, 3, 6])
        for generation in range(world.generation, world.generation + steps):
            cells = reference.step(cells, *halves[generation % 2])
        world.step(steps)
        assert alive(world.cells()) == cells
        x, y = chance.randrange(-70, 70), chance.randrange(-70, 70)
        drawn = reference.picture(chance.choice([".oo. o..o .oo.", "oo oo", "ooo"]))
        world.draw(x, y, np.array(list(drawn)), 1)
        cells |= {(x + dx, y + dy) for dx, dy in drawn}
        if chance.random() < 0.2:
            path = tmp_path / chance.choice(["now.rle", "now.mc"])
            world.save(path)
            world = engine.load(path)


@pytest.mark.parametrize(
    ("rule", "rle", "kind", "period"),
    [
        ("B3/S23|B36/S23", "2o$2o!", "still life", 1),
        ("B3/S23|B36/S23", "3o!", "oscillator", 2),
        ("B3/S23|B36/S23", "bo$2bo$3o!", "spaceship", 4),
        ("B3/S23|B3/S3", "b2o$o2bo$b2o!", "dies", None),  # though it is still for one step
        ("B3/S23|B/S012345678", "3o!", "oscillator", 4),  # and this for every other one
        ("B/S012345678|B3/S23", "bo$2bo$3o!", "spaceship", 8),
    ],
)
def test_verdicts_allow_for_both_rules(rule, rle, kind, period):
    fate = engine.identify(engine.loads(rle, rule=rule))
    assert (fate.kind, fate.period) == (kind, period)
