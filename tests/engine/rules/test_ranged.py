"""HROT's neighbourhoods and its B0, against a plain reference and what bgolly 3.3 can express."""

import random

import numpy as np
import pytest

import engine
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import parse_rule
from engine.view import Box, View
from tests.support.cells import patch, states_of, tree

# For each code, the weight of the cell at (x, y), which is not the middle one.
WEIGHTS = {
    "M": lambda x, y, r: 1,
    "N": lambda x, y, r: abs(x) + abs(y) <= r,
    "C": lambda x, y, r: x**2 + y**2 < (r + 0.5) ** 2,
    "2": lambda x, y, r: x**2 + y**2 <= r**2,
    "+": lambda x, y, r: x * y == 0,
    "X": lambda x, y, r: x in (y, -y),
    "*": lambda x, y, r: x in (0, y, -y) or y == 0,
    "#": lambda x, y, r: x in (1, -1) or y in (1, -1),
    "B": lambda x, y, r: (x + y) % 2,
    "D": lambda x, y, r: (x + y + 1) % 2,
    "H": lambda x, y, r: max(abs(x), abs(y), abs(x - y)) <= r,
    "A": lambda x, y, r: x in (0, y) or y == 0,
    "3": lambda x, y, r: (np.sign(x), np.sign(y)) in ((0, -1), (-1, 0)) or x == y > 0,
    "G": lambda x, y, r: (r + 1 - abs(x)) * (r + 1 - abs(y)),
}
WIDTH, HEIGHT = 90, 76


def square(radius):
    return [(x, y) for y in range(-radius, radius + 1) for x in range(-radius, radius + 1)]


def triangles_within(radius):
    """Those so many steps from one that points down, each step to a triangle that touches."""
    down = [(x, y) for x in range(-2, 3) for y in (-1, 0)] + [(-1, 1), (0, 1), (1, 1)]
    found = {(0, 0)}
    for _ in range(radius):
        found = {(x + dx, y + (-dy if (x + y) % 2 else dy)) for x, y in found for dx, dy in down}
    return found - {(0, 0)}


def counts_on_torus(states, weights, values, flips):
    ys, xs = np.indices(states.shape)
    is_flipped = flips & ((xs - WIDTH // 2 + ys - HEIGHT // 2) % 2 == 1)
    worth = np.array(values)[states]
    upright, flipped = (
        sum(weight * np.roll(worth, (-sign * y, -x), (0, 1)) for (x, y), weight in weights.items())
        for sign in (1, -1)
    )
    return np.where(is_flipped, flipped, upright)


def check(code, radius, weights, *, states=2, values=None, flips=False):
    """Run a soup on a torus, under counts that half of its cells meet."""
    random = np.random.default_rng(list(code.encode()))
    cells = random.integers(0, states, (HEIGHT, WIDTH)).astype(np.uint8)
    values = values or [state == 1 for state in range(states)]
    seen = np.unique(counts_on_torus(cells, weights, values, flips))
    seen = seen[seen > 0]
    births, survivals = (random.choice(seen, min(60, len(seen) // 2 + 1)) for _ in "BS")
    halves = (",".join(map(str, half)) for half in (survivals, births))
    text = "R{},C{},S{},B{},N{}:T{},{}".format(radius, states, *halves, code, WIDTH, HEIGHT)
    box = Box.at(-WIDTH // 2, -HEIGHT // 2, WIDTH, HEIGHT)
    start = Pattern(Quadtree.from_array(cells, box.left, box.top), parse_rule(text))
    world = engine.loads(engine.formats.compact(start))
    assert world.rule == start.rule
    for _ in range(3):
        counts = counts_on_torus(cells, weights, values, flips)
        lives = np.where(cells, np.isin(counts, survivals) & (cells == 1), np.isin(counts, births))
        cells = np.where(lives, 1, (cells + (cells > 0)) % states)
        world.step()
        assert np.array_equal(world.render(View.of(box)), cells), text


@pytest.mark.parametrize("radius", [1, 2, 3, 9])
@pytest.mark.parametrize("code", WEIGHTS)
def test_a_named_neighbourhood(code, radius):
    weights = {(x, y): WEIGHTS[code](x, y, radius) for x, y in square(radius) if x or y}
    middle = {(0, 0): (radius + 1) ** 2} if code == "G" else {}
    check(code, radius, weights | middle, states=2 + radius % 2)


@pytest.mark.parametrize("radius", [1, 2, 7])
def test_the_triangular_neighbourhood(radius):
    check("L", radius, dict.fromkeys(triangles_within(radius), 1), flips=True)


@pytest.mark.parametrize("ending", ["", "H", "L"])
@pytest.mark.parametrize("radius", [1, 4])
def test_custom_and_weighted_neighbourhoods(radius, ending):
    chance, flips = random.Random(radius), ending == "L"
    chosen = {cell: chance.randrange(2) for cell in square(radius) if cell != (0, 0)}
    number = int("".join(map(str, chosen.values())), 2)
    check(f"@{number:0{len(chosen) // 4}x}{ending}", radius, chosen, flips=flips)
    for digits, most, values in (
        (1, 7, None),
        (2, 127, None),
        (1, 7, [0, 3, 1]),
        (1, 7, [1, 0, 9]),
    ):
        weights = {cell: chance.randint(-most // 2, most) for cell in square(radius)}
        code = "".join(f"{most + 1 - w if w < 0 else w:0{digits}x}" for w in weights.values())
        code += "," + "".join(map(str, values)) if values else ""
        check(f"W{code}{ending}", radius, weights, states=3, values=values, flips=flips)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("R1,C2,S2-3,B0,3", "B03/S23"),
        ("R1,C2,S0-4,6-8,B0-4,7-8", "B0123478/S01234678"),
        ("R1,C2,S1,B0-1,N+", "B01/S1V"),
        ("R1,C2,S3-4,B2,NH", "B2/S34H"),
        ("R1,C2,S2,6,B0,2,NA", "B02/S26H"),
        ("R1,C2,S2-3,B3,N@FF", "B3/S23"),
        ("R1,C2,S5,7,B6,NW222212222", "B3/S23"),
    ],
)
def test_range_1_is_a_rule_that_bgolly_runs(golly, tmp_path, text, same):
    cells = tree(patch(5, 0, 0, 40))
    engine.World(Pattern(cells, parse_rule(same), 1)).save(tmp_path / "start.rle")
    world = engine.World(Pattern(cells, parse_rule(text), 1))
    world.step(10)
    assert states_of(world.cells()) == golly.run(tmp_path / "start.rle", 10)


@pytest.mark.parametrize(("survivals", "is_steady"), [("9..20", False), ("9..48", True)])
def test_b0_on_the_plane_is_bgollys_on_a_large_torus_but_swapped(
    golly, tmp_path, survivals, is_steady
):
    cells = patch(6, -8, -8, 16)
    everything = {(x, y) for x in range(-40, 40) for y in range(-40, 40)}
    text = f"R3,C0,M0,S{survivals},B0..17,NM"
    literal = Pattern(
        tree(everything - cells if is_steady else cells), parse_rule(f"{text}:T80,80")
    )
    engine.World(literal).save(tmp_path / "start.rle")
    world = engine.World(Pattern(tree(cells), parse_rule(text)))
    for steps in (4, 3):
        world.step(steps)
        true = set(golly.run(tmp_path / "start.rle", world.generation, "Larger than Life"))
        shown = everything - true if is_steady or world.generation % 2 else true
        assert set(states_of(world.cells())) == shown


def test_a_neighbourhood_may_be_called_hash_in_a_header():
    assert str(engine.loads("x = 1, y = 1, rule = R2,C2,S2,B3,N#\no!").rule) == "R2,C2,S2,B3,N#"


def test_a_triangular_ship_keeps_its_speed_as_a_range():
    ship = "#CXRLE Pos=0,0\nx = 0, y = 0\nbo3bo$bo4bo$b2o4bo$2bo5bo$2bo5bo$3b2ob2o!"
    fate = engine.identify(engine.loads(ship, rule="R1,C2,S3-4,B4-6,NL"))
    assert (fate.kind, fate.period, fate.dx, fate.dy, fate.apgcode) == ("spaceship", 12, 2, 2, None)
