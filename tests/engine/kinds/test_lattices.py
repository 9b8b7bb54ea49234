"""Other lattices and dimensions, against their geometry and plain references."""

import math
import random
from collections import Counter
from itertools import product

import numpy as np
import pytest

import engine
from engine import formats
from engine.pattern import Pattern
from engine.rules import lattices, parse_rule
from tests.support.cells import alive, tree

FLAT = [lattices.SQUARE, lattices.HEXAGONAL, lattices.TRIANGULAR, lattices.RHOMBILLE]


def corners(lattice, cell) -> frozenset:
    outline = np.array(lattice.outlines[lattice.site_of(*cell[:2])]) + np.dot(cell, lattice.axes)
    return frozenset(map(tuple, np.rint(outline * 997).astype(int).tolist()))


def touching(lattice, cell, shared) -> set:
    """The cells that have some number of corners in common with one."""
    offsets = product(range(-7, 8), *[range(-2, 3)] * (len(cell) - 1))
    others = {tuple(np.add(cell, offset).tolist()) for offset in offsets} - {cell}
    own = corners(lattice, cell)
    return {other for other in others if len(own & corners(lattice, other)) in shared}


def step(cells, neighbours_of, births, survivals) -> set:
    counts = Counter(other for cell in cells for other in neighbours_of(cell))
    stay = {cell for cell in cells if counts[cell] in survivals}
    return stay | {cell for cell in counts.keys() - cells if counts[cell] in births}


def offsets_by_site(lattice, shared) -> list:
    rest = (0,) * (len(lattice.axes) - 1)
    return [
        {(other[0] - x, *other[1:]) for other in touching(lattice, (x, *rest), shared)}
        for x in range(lattice.sites)
    ]


def run(cells, rule, generations) -> set:
    world = engine.World(Pattern(tree(cells), parse_rule(rule)))
    world.step(generations)
    return alive(world.snapshot().cells)


@pytest.mark.parametrize(
    "lattice", [*FLAT, lattices.CUBIC, lattices.HONEYCOMB], ids=lambda each: each.name
)
def test_neighbours_are_the_sites_whose_outlines_touch(lattice):
    for contact, neighbours in lattice.contacts.items():
        shared = {"corner": [1], "edge": [2], "face": [3, 4]}[contact]
        assert list(map(set, neighbours)) == offsets_by_site(lattice, shared)


@pytest.mark.parametrize("lattice", FLAT, ids=lambda lattice: lattice.name)
def test_outlines_fill_the_plane_and_turns_keep_neighbours(lattice):
    for xs, ys in (np.array(outline).T for outline in lattice.outlines):
        area = (xs @ np.roll(ys, -1) - ys @ np.roll(xs, -1)) / 2
        assert area == pytest.approx(np.linalg.det(lattice.axes))
    angle = 2 * math.pi / lattice.turns
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    for matrix, x in product([turn, np.diag([-1, 1]), np.diag([1, -1])], range(-3, 0)):
        cells = np.array([(x, 5), *touching(lattice, (x, 5), [1, 2])])
        first, *others = zip(*map(list, lattice.mapped(matrix, *cells.T)), strict=True)
        assert set(others) == touching(lattice, first, [1, 2])


@pytest.mark.parametrize(
    ("template", "shared", "most"),
    [
        ("B{}/S{}H", [2], 6),
        ("B{}/S{}L", [1, 2], 12),
        ("B{}/S{}LE", [2], 3),
        ("B{}/S{}LV", [1], 9),
        ("Rhombille4/B{}/S{}", [2], 4),
        ("Rhombille10/B{}/S{}", [1, 2], 10),
        ("Honeycomb/B{}/S{}", [3], 8),
    ],
)
def test_a_lattice_rule_agrees_with_its_geometry(template, shared, most):
    chance = random.Random(template)
    lattice = parse_rule(template.format("", "")).lattice
    offsets = offsets_by_site(lattice, shared)
    is_solid = len(lattice.axes) == 3
    for grid in [":T5"] * 2 if is_solid else ["", ":T42,38", ":P41,37"]:
        births = {2, *chance.sample(range(1, most + 1), most // 3)}
        survivals = set(chance.sample(range(most + 1), most // 2))
        digits = ("".join("0123456789xyz"[n] for n in counts) for counts in (births, survivals))
        rule = parse_rule(template.format(*digits) + grid)
        assert parse_rule(str(rule)) == rule
        spans = [range(-20, 20), range(-17, 18)]
        if grid:
            box = rule.box
            spans = [range(box.left, box.right + 1), range(box.top, box.bottom + 1)]
        spans = [range(15), range(5), range(5)] if is_solid else spans

        def neighbours_of(cell, grid=grid, spans=spans):
            for offset in offsets[lattice.site_of(*cell[:2])]:
                other = tuple(a + b for a, b in zip(cell, offset, strict=True))
                wrapped = tuple(s[(a - s[0]) % len(s)] for a, s in zip(other, spans, strict=True))
                if "P" not in grid or wrapped == other:
                    yield wrapped if grid else other

        start = expected = {cell for cell in product(*spans) if chance.random() < 0.3}
        for _ in range(7):
            expected = step(expected, neighbours_of, births, survivals)
        assert run(stored(start, 5), str(rule), 7) == stored(expected, 5)


def stored(cells, side) -> set:
    return {(x, y + side * sum(z)) for x, y, *z in cells}


@pytest.mark.parametrize(
    ("rule", "rle", "period", "shift"),
    [
        ("B456/S34L", "bo3bo$bo4bo$b2o4bo$2bo5bo$2bo5bo$3b2ob2o!", 12, (2, 2)),
        ("B36/S12LV", "bobo$b2obo$2bo!", 2, (-2, 0)),
    ],
)
def test_triangular_ships_fly_and_survive_a_file(rule, rle, period, shift):
    text = formats.write(engine.loads(rle, rule=rule).snapshot(), ".rle")
    for world in (engine.loads(text), engine.loads(text.partition("\n")[2])):
        fate = engine.identify(world)
        assert (fate.kind, fate.period, (fate.dx, fate.dy)) == ("spaceship", period, shift)


@pytest.mark.parametrize(
    ("rule", "slices", "period", "shift"),
    [
        ("Life 4555", "o2bo$o2bo$b2o/b2o$b2o", 4, (0, 1, 1)),
        ("5766", "bo$2bo$3o/bo$2bo$3o", 4, (1, 1, 0)),
        ("3D4,7/5,8", "$bo$bo/bo$bo$bo$oo/oo$bo$bo$bo/$bo$bo", 10, (10, 0, 0)),
    ],
)
def test_cubic_ships_fly_round_the_grid(rule, slices, period, shift):
    start = {
        (x, y, z)
        for z, rle in enumerate(slices.split("/"))
        for x, y, _ in engine.loads(f"x = 4, y = 4\n{rle}!").cells()
    }
    expected = {tuple((np.add(cell, np.multiply(shift, 9)) % 11).tolist()) for cell in start}
    assert run(stored(start, 11), f"{rule}:T11", 9 * period) == stored(expected, 11)


@pytest.mark.parametrize(
    ("suffix", "shared"), [("", [1, 2, 4]), ("F", [4]), ("E", [2]), ("C", [1])]
)
def test_a_cubic_rule_agrees_with_its_geometry(suffix, shared):
    chance, [offsets] = random.Random(suffix), offsets_by_site(lattices.CUBIC, shared)

    def neighbours_of(cell):
        return (tuple((a + b) % 6 for a, b in zip(cell, step, strict=True)) for step in offsets)

    start = expected = {cell for cell in product(range(6), repeat=3) if chance.random() < 0.2}
    for _ in range(4):
        expected = step(expected, neighbours_of, {2, 5}, {0, 3, 4, 5, 6})
    assert run(stored(start, 6), f"3D0,3..6/2,5{suffix}:T6", 4) == stored(expected, 6)


@pytest.mark.parametrize("number", [1, 30, 45, 110, 184, 255])
def test_an_elementary_rule_agrees_with_its_table_on_a_ring(number):
    chance = random.Random(number)
    for length in (1, 7, 100):
        start = row = [chance.random() < 0.5 for _ in range(length)]
        for _ in range(21):
            threes = zip(row[-1:] + row[:-1], row, row[1:] + row[:1], strict=True)
            row = [number >> (4 * left + 2 * own + right) & 1 for left, own, right in threes]
        before, after = (
            {(x - length // 2, 0) for x in np.flatnonzero(r).tolist()} for r in (start, row)
        )
        assert run(before, f"ECA{number}:T{length}", 21) == after


def test_rule_90_is_pascals_triangle_and_rule_30_has_its_centre_column():
    for n in (5, 77, 1000):
        odd = {(2 * k - n, 0) for k in range(n + 1) if math.comb(n, k) % 2}
        assert run({(0, 0), (5, 1)}, "ECA90", n) == odd
    assert run({(0, 0)}, "Rule 90", 2**40) == {(-(2**40), 0), (2**40, 0)}
    centre = "".join(str(int((0, 0) in run({(0, 0)}, "ECA30", n))) for n in range(16))
    assert centre == "1101110011000101"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B4/S1LE", "3 neighbours"),
        ("B04/S1L", "birth on 0"),
        ("B4/S1LI", "L, LE and LV"),
        ("B4/S1L:T31,30", "divide by 2"),
        ("B4/S1L:K30,30", "plain torus"),
        ("Rhombille6/B2/S", "looks like"),
        ("Rhombille4/B2/S:T31,30", "divide by 3"),
        ("Honeycomb/B9/S", "8 neighbours"),
        ("3D4/27", "26 neighbours"),
        ("3D7..5/6", "backwards"),
        ("3D4/5:T101", "3 to 100"),
        ("3D4;5", "survival and then birth"),
        ("ECA256", "0 to 255"),
        ("ECA45", "needs a ring"),
        ("ECA30:P20", "ring"),
    ],
)
def test_a_bad_world_is_refused_with_the_cause(text, cause):
    with pytest.raises(engine.RuleError, match=cause):
        parse_rule(text)
