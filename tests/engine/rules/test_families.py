"""Random rules of each family, on each kind of grid, against bgolly."""

import base64
import random

import numpy as np
import pytest

import engine
from engine.pattern import Pattern
from engine.rules import RuleFiles, parse_rule
from engine.rules.neighbourhoods import hensel_letters
from engine.steppers import Resources
from engine.steppers.states import States
from engine.view import View
from tests.support.cells import box_of, picture_of, states_of, tree

GRIDS = ["", ":P70,33", ":T57,54", ":T40+7,30", ":T30,40-3", ":T0,20", ":P21,0", ":T3,1"]
GRIDS += [":K70*,20", ":K30,41*", ":K40*+1,20", ":K21,40*+1", ":C60,35", ":S45"]


def counts(chance, first=0, last=8) -> str:
    return "".join(str(count) for count in range(first, last + 1) if chance.random() < 0.4)


def hensel(chance, first=0) -> str:
    return "".join(
        count + "".join(letter for letter in hensel_letters(int(count)) if chance.random() < 0.5)
        for count in counts(chance, first)
    )


def random_map(chance, size) -> str:
    data = bytearray(chance.randbytes(size))
    data[0] &= 0x7F
    return "MAP" + base64.b64encode(data).decode()


def ranged(chance) -> str:
    radius, shape = chance.randint(1, 6), chance.choice("MNC")
    size = parse_rule(f"R{radius},C0,M1,S1..1,B1..1,N{shape}").size
    survivals, births = (
        f"{chance.randint(1, size // 4)}..{chance.randint(size // 4, size // 2)}" for _ in "SB"
    )
    states, middle = chance.choice([0, 3, 9]), chance.choice("01")
    return f"R{radius},C{states},M{middle},S{survivals},B{births},N{shape}"


FAMILIES = {
    "life-like": ("QuickLife", lambda c: f"B{counts(c, 1)}/S{counts(c)}"),
    "blinking B0": ("QuickLife", lambda c: f"B0{counts(c, 1)}/S{counts(c, 0, 7)}"),
    "steady B0": ("QuickLife", lambda c: f"B0{counts(c, 1)}/S{counts(c, 0, 7)}8"),
    "isotropic": ("QuickLife", lambda c: f"B2a{hensel(c, 3)}/S{hensel(c)}"),
    "hexagonal": ("QuickLife", lambda c: f"B2{counts(c, 1, 6)}/S{counts(c, 0, 6)}H"),
    "von Neumann": ("QuickLife", lambda c: f"B1{counts(c, 0, 4)}/S{counts(c, 0, 4)}V"),
    "MAP": ("QuickLife", lambda c: random_map(c, 64)),
    "hexagonal MAP": ("QuickLife", lambda c: random_map(c, 16)),
    "von Neumann MAP": ("QuickLife", lambda c: random_map(c, 4)),
    "Wolfram": ("QuickLife", lambda c: f"W{2 * c.randrange(128)}"),
    "Generations": ("Generations", lambda c: f"{counts(c)}/1{counts(c, 2)}/{c.randint(2, 30)}"),
    "isotropic Generations": ("Generations", lambda c: f"B1e{hensel(c, 2)}/S{hensel(c)}/4"),
    "hexagonal Generations": ("Generations", lambda c: f"{counts(c, 0, 6)}/12/3H"),
    "MAP Generations": ("Generations", lambda c: f"{random_map(c, c.choice([4, 16, 64]))}/5"),
    "Larger than Life": ("Larger than Life", ranged),
    "LifeHistory": ("RuleLoader", lambda c: "LifeHistory"),
    "WireWorld": ("RuleLoader", lambda c: "WireWorld"),
    "von Neumann's": ("JvN", lambda c: c.choice(["JvN29", "Nobili32", "Hutton32"])),
    "table": ("RuleLoader", lambda c: c.choice(["Codd", "Banks-III", "Tempesti", "HPP"])),
    "tree": ("RuleLoader", lambda c: c.choice(["Ed-rep", "LifeOnTheEdge", "StarWars"])),
}


def random_cells(chance, rule, generation=0) -> Pattern:
    """A soup that reaches the edges of a small grid."""
    area = [(x, y) for x in range(-36, 36) for y in range(-28, 28) if chance.random() < 0.45]
    states = {cell: chance.choice([1, chance.randrange(1, rule.states)]) for cell in area}
    return Pattern(tree(states), rule, generation).confined()


def run(algorithm, pattern, generations):
    stepper = algorithm(pattern, Resources())
    while generations:
        generations -= stepper.advance(generations)
    return states_of(stepper.snapshot())


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_agrees_with_bgolly_on_every_grid(golly, tmp_path, family):
    chance, (algorithm, make_rule) = random.Random(family), FAMILIES[family]
    grids = (
        GRIDS if algorithm != "Larger than Life" else ["", "", ":P70,33", ":T57,54", ":T150,3"] * 3
    )
    texts = [make_rule(chance) for _ in range(2 if algorithm == "QuickLife" else 5)]
    for index, grid in enumerate(grids):
        rule = parse_rule(texts[index % len(texts)] + grid, RuleFiles(folder=golly.data / "Rules"))
        start = random_cells(chance, rule, generation=index % 3)
        world = engine.World(start)
        world.save(tmp_path / "start.rle")
        expected = golly.run(tmp_path / "start.rle", 13, algorithm)
        world.step(4)
        world.step(9)
        view = View(-30, -20, 75, 60)
        assert np.array_equal(world.render(view), picture_of(expected, view)), rule
        assert (world.population, world.bounds) == (len(expected), box_of(expected)), rule
        assert states_of(world.cells()) == expected, rule
        assert run(States, start, 13) == expected, rule


@pytest.mark.parametrize("family", ["isotropic", "hexagonal", "Wolfram", "steady B0"])
def test_hashlife_runs_the_other_two_state_families(golly, tmp_path, family):
    chance = random.Random(family)
    start = random_cells(chance, parse_rule(FAMILIES[family][1](chance)))
    world = engine.World(start, Resources(algorithm="hashlife"))
    world.save(tmp_path / "start.rle")
    world.step(37)
    assert states_of(world.cells()) == golly.run(tmp_path / "start.rle", 37)


@pytest.mark.parametrize(
    "grid", [":T300,200", ":T300+50,200", ":K300*,200", ":C300,200", ":S200", ":T0,150"]
)
def test_a_lone_glider_wakes_the_far_side_of_a_large_grid(golly, tmp_path, grid):
    start = engine.loads("#CXRLE Pos=20,40\nx = 3, y = 3\nbo$2bo$3o!", rule=f"B3/S23{grid}")
    start.save(tmp_path / "start.rle")
    assert run(States, start.snapshot(), 700) == golly.run(tmp_path / "start.rle", 700)


def test_a_vast_torus_costs_only_its_live_cells():
    edge = 10**9 - 3
    text = f"#CXRLE Pos={edge},{edge}\nx = 3, y = 3\nbo$2bo$3o!"
    world = engine.loads(text, rule="B3/S23:T2000000000")
    world.step(40)
    assert (world.population, world.bounds.left) == (5, -(10**9) + 7)


def test_birth_on_nothing_fills_a_finite_grid_at_range(golly, tmp_path):
    world = engine.loads("3o!", rule="R2,C0,M0,S9..12,B0..3,NM:T150,140")
    world.save(tmp_path / "start.rle")
    world.step(7)
    assert states_of(world.cells()) == golly.run(tmp_path / "start.rle", 7, "Larger than Life")


def test_hrot_counts_lists_and_never_the_cell_itself():
    rule = parse_rule("R2,C3,S2-4,7,B3,5-6,NN")
    start = random_cells(random.Random(1), rule)
    cells, diamond = states_of(start.cells), [(x, y) for x in range(-2, 3) for y in range(-2, 3)]
    expected = {}
    for x in range(-40, 40):
        for y in range(-32, 32):
            count = sum(
                cells.get((x + i, y + j)) == 1 for i, j in diamond if 0 < abs(i) + abs(j) < 3
            )
            fates = [int(count in (3, 5, 6)), 1 if count in (2, 3, 4, 7) else 2, 0]
            expected[x, y] = fates[cells.get((x, y), 0)]
    assert run(States, start, 1) == {cell: state for cell, state in expected.items() if state}


@pytest.mark.parametrize(
    ("neighbourhood", "count", "symmetries"),
    [
        ("Moore", 8, ["none", "rotate4", "rotate8reflect", "reflect_horizontal", "permute"]),
        ("vonNeumann", 4, ["rotate4reflect", "reflect_horizontal", "permute"]),
        ("hexagonal", 6, ["none", "rotate2", "rotate3", "rotate6reflect", "permute"]),
        ("oneDimensional", 2, ["none", "reflect", "permute"]),
    ],
)
def test_random_tables_agree_with_bgolly(golly, tmp_path, neighbourhood, count, symmetries):
    chance = random.Random(count)
    (tmp_path / "Rules").mkdir()
    oracle = type(golly)(golly.binary, tmp_path)
    for symmetry in symmetries:
        lines = ["@RULE Random", "@TABLE", "n_states:3", f"neighborhood:{neighbourhood}"]
        lines += [f"symmetries:{symmetry}", "var low={0,1}", "var high = {1, 2}"]
        lines += [f"var {name}={{low,2}}" for name in "abcdefgh"]
        for _ in range(12):
            inputs = chance.sample(["0", "1", "2", "low", "low", "a", *"abcdefgh"], count)
            inputs.insert(chance.randrange(count + 1), "high")
            lines.append(",".join([*inputs, chance.choice(["0", "1", "2", "high"])]))
        (tmp_path / "Rules" / "Random.rule").write_text("\n".join(lines) + "\n")
        rule = parse_rule("Random", RuleFiles(folder=tmp_path / "Rules"))
        world = engine.World(random_cells(chance, rule))
        world.save(tmp_path / "start.rle")
        world.step(3)
        assert states_of(world.cells()) == oracle.run(tmp_path / "start.rle", 3, "RuleLoader"), (
            symmetry
        )
