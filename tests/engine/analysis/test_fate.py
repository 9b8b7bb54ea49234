"""Verdicts and censuses. famous.tsv holds published facts, as bgolly confirms them."""

import csv
import random
from pathlib import Path

import pytest

import engine
from engine import library
from engine.analysis import find_fate, objects_in, words
from engine.jobs import finish
from engine.pattern import Pattern
from engine.rules import parse_rule
from engine.steppers import Resources
from engine.steppers.tiles import Tiles
from tests.support import reference
from tests.support.cells import tree

with (Path(__file__).parents[1] / "famous.tsv").open() as table:
    FAMOUS = {row["name"]: row for row in csv.DictReader(table, delimiter="\t")}
GLIDER, BLOCK = reference.picture(".o. ..o ooo"), reference.picture("oo oo")
ORIENTATIONS = [(a, b, swap) for a in (1, -1) for b in (1, -1) for swap in (False, True)]


def turned(x, y, orientation):
    across, down, swap = orientation
    return (y * down, x * across) if swap else (x * across, y * down)


def cells_of(cells) -> set:
    return {(x, y) for x, y, _ in cells}


def famous(name, dx=0, dy=0) -> set:
    return moved(cells_of(engine.loads(FAMOUS[name]["rle"]).cells()), dx, dy)


def moved(cells, dx, dy) -> set:
    return {(x + dx, y + dy) for x, y in cells}


def identify(cells, rule="B3/S23", generation=0, **options) -> engine.Fate:
    pattern = Pattern(tree(cells), parse_rule(rule), generation)
    return engine.identify(engine.World(pattern), **options)


@pytest.mark.parametrize("name", FAMOUS)
def test_a_famous_pattern_in_any_orientation(name):
    row = FAMOUS[name]
    is_slow = int(row["lifespan"] or 0) > 2000
    for orientation in random.Random(name).sample(ORIENTATIONS, 1 if is_slow else 8):
        fate = identify({turned(x, y, orientation) for x, y in famous(name)})
        if row["kind"] == "methuselah":
            kind = "dies" if name == "Diehard" else "settles"
            assert (fate.kind, fate.settles_at) == (kind, int(row["lifespan"]))
            continue
        shift = turned(int(row["dx"]), int(row["dy"]), orientation)
        assert (fate.kind, fate.period, fate.dx, fate.dy) == (
            row["kind"],
            int(row["period"]),
            *shift,
        )
        code = row["apgcode"] or None
        assert (fate.apgcode, fate.census, fate.proven) == (code, code and {code: 1}, bool(code))


def test_what_the_r_pentomino_and_the_acorn_leave():
    world = engine.loads(FAMOUS["R-pentomino"]["rle"])
    world.step(3)
    fate = engine.identify(world)
    assert (fate.settles_at, fate.population, fate.proven, world.generation) == (
        1103,
        116,
        False,
        3,
    )
    singles = dict.fromkeys(["xs5_253", "xs7_2596", "xs6_356"], 1)
    assert fate.census == {"xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4} | singles
    fate = identify(famous("Acorn"))
    assert (fate.settles_at, fate.population, fate.census["xq4_153"]) == (5206, 633, 13)


def test_objects_side_by_side_are_counted_apart():
    fate = identify(BLOCK | moved(BLOCK, 3, 0))
    assert (fate.kind, fate.apgcode, fate.census) == ("still life", "xs8_rr", {"xs4_33": 2})
    assert identify(BLOCK | moved(BLOCK, 45, 0)).apgcode == "xs8_33yzy033"
    fate = identify(famous("Cribbage") | famous("Twin bees shuttle", 60) | famous("Pulsar", 100))
    assert (fate.kind, fate.period, len(fate.census)) == ("oscillator", 19 * 46 * 3, 3)


@pytest.mark.parametrize("distance", [40, 900, 10**6, 10**15])
def test_a_glider_on_its_way_to_a_block_has_not_settled(distance):
    fate = identify(GLIDER | moved(BLOCK, distance, distance), max_gens=6000)
    if distance < 1000:
        assert fate.settles_at > 4 * (distance - 5)
    else:
        assert (fate.kind, fate.searched) == ("unknown", 6000)
    if distance < 10**15:
        fate = identify(GLIDER | moved(BLOCK, distance, -distance), generation=7)
        assert (fate.kind, fate.settles_at, fate.proven) == ("settles", 7, False)


def test_a_rake_whose_ships_swell_and_shrink(golly):
    world = engine.load(golly.data / "Patterns/Life/Rakes/forward-LWSS-rake-p90.rle")
    fate = engine.identify(world)
    assert (fate.kind, fate.period, fate.dx, fate.dy) == ("puffer", 90, 0, -30)


@pytest.mark.parametrize("period", [48, 60])
def test_a_gun_that_thins_out_a_faster_stream(period):
    fate = engine.identify(engine.World(library.find(f"p{period}-gun").pattern()))
    assert (fate.kind, fate.period) == ("gun", period)


def test_a_gun_that_is_about_to_be_shot_is_no_gun():
    returning = {(2000 - x, 1986 - y) for x, y in GLIDER}
    assert identify(famous("Gosper glider gun") | returning, max_gens=1000).kind == "unknown"


def test_a_short_look_at_a_methuselah_says_nothing():
    for limit in (0, 1, 100, 700, 5000):
        assert identify(famous("Acorn"), max_gens=limit).kind == "unknown"


@pytest.mark.parametrize(
    ("rle", "rule", "expected"),
    [
        ("!", "Life", {"kind": "dies", "settles_at": 0, "population": 0}),
        ("2B$2A!", "Brian's Brain", {"kind": "spaceship", "period": 1, "dy": 1, "apgcode": None}),
        (".BA$C2.C$.2C!", "WireWorld", {"kind": "oscillator", "period": 6, "proven": True}),
        ("#CXRLE Pos=1,1\nbo$2bo$3o!", "Life:T8,8", {"kind": "spaceship", "period": 4, "dx": 1}),
        ("bo$2bo$3o!", "Life:K8,8", {"kind": "oscillator", "period": 64, "census": None}),
        ("bo$2bo$3o!", "Life:P12,12", {"kind": "settles", "population": 4, "proven": True}),
        ("3o!", "LifeHistory", {"kind": "oscillator", "period": 2, "population": 3}),
        ("bo$2bo$3o!", "AntiLife", {"kind": "spaceship", "apgcode": "xq4_153", "name": None}),
        ("bo$2bo$3o!", "R1,C2,S2-3,B3", {"kind": "spaceship", "apgcode": "xq4_153"}),
        ("!", "R1,C2,S,B0:T6,6", {"kind": "oscillator", "period": 2}),
        ("b2o$2o$bo!", "B23/S23", {"kind": "grows", "proven": False, "population": None}),
    ],
)
def test_other_rules(rle, rule, expected):
    fate = engine.identify(engine.loads(rle, rule=rule)).as_json()
    assert {name: fate[name] for name in expected} == expected


def test_a_census_includes_what_lies_across_a_toruss_edge():
    across = {(-10, 0), (-10, 1), (9, 0), (9, 1)}
    assert identify(BLOCK, "Life:T20,20").census == {"xs4_33": 1}
    fate = identify(BLOCK | across, "Life:T20,20")
    assert (fate.kind, fate.population, fate.census) == ("still life", 8, {"xs4_33": 2})
    fate = identify(across | moved(GLIDER, -4, -3), "Life:T20,20")
    assert (fate.period, fate.census) == (80, {"xs4_33": 1, "xq4_153": 1})
    ring = {(x, 0) for x in range(-10, 10)} | {(x, 2) for x in range(-10, 10)}
    assert identify(ring, "B/S2:T20,20").census is None


@pytest.mark.parametrize("seed", range(3))
def test_a_toruss_census_does_not_depend_on_where_its_edges_are(seed):
    chance = random.Random(seed)
    soup = {(x, y) for x in range(24) for y in range(24) if chance.random() < 0.4}
    censuses = [
        identify({((x + by) % 24 - 12, (y + by) % 24 - 12) for x, y in soup}, "Life:T24,24").census
        for by in (0, 7, 12)
    ]
    assert censuses[0]
    assert censuses[0] == censuses[1] == censuses[2]


def test_objects_of_many_states_are_counted():
    # Two of Brian's Brain's smallest ships, going up and going down.
    fate = engine.identify(engine.loads("2A$2B8$5.2B$5.2A!", rule="Brian's Brain"))
    assert (fate.kind, fate.settles_at, fate.census) == ("settles", 0, {"xq1_03_3": 2})
    fate = engine.identify(engine.loads(".BA7.BA$C2.C5.C2.C$.2C7.2C3$3C!", rule="WireWorld"))
    assert [(code[:3], count) for code, count in fate.census.items()] == [("xp6", 2), ("xs3", 1)]


def test_a_glider_that_is_already_leaving_is_described_as_that():
    leaving, passing = moved(GLIDER, 9, 9), moved(GLIDER, -30, -9)
    assert words.headline_of(identify(BLOCK | leaving)) == "A glider flying away from a block"
    assert words.headline_of(identify(BLOCK | passing)) == "A glider flying past a block"
    unnamed = engine.identify(engine.loads(".A$3A$.A5$5.2C$5.2B$5.2A!", rule="345/2/4"))
    assert words.headline_of(unnamed) == "A p1 spaceship flying away from a 5-cell still life"


def test_what_needs_a_grids_edges_to_repeat_has_no_apgcode():
    codes = {"bo$2bo$3o!": None, "2o$2o!": "xs4_33"}
    for rle, code in codes.items():
        assert engine.identify(engine.loads(rle, rule="B3/S23:K10*,10")).apgcode == code


@pytest.mark.parametrize("seed", range(12))
def test_a_settled_soups_objects_add_up_and_evolve_apart_as_together(seed):
    chance = random.Random(seed)
    soup = {(x, y) for x in range(14) for y in range(14) if chance.random() < 0.4}
    fate = identify(soup)
    if fate.kind == "dies":
        assert reference.run(soup, fate.settles_at - 1)
        assert not reference.run(soup, fate.settles_at)
        return
    world = engine.World(Pattern(tree(soup)))
    world.step(fate.settles_at - 1)
    earlier = [cells_of(found.cells_at(world.generation)) for found in fate.objects]
    assert cells_of(world.cells()) != set().union(*earlier)
    world.step()
    parts = [cells_of(found.cells_at(fate.settles_at)) for found in fate.objects]
    assert sum(map(len, parts)) == fate.population == world.population
    assert sum(fate.census.values()) == len(parts) == len(finish(objects_in(world.snapshot())))
    world.step(61)
    assert set().union(*(reference.run(part, 61) for part in parts)) == cells_of(world.cells())
    world.step(10**6)
    later = [cells_of(found.cells_at(world.generation)) for found in fate.objects]
    assert set().union(*later) == cells_of(world.cells())


@pytest.mark.parametrize("seed", range(4))
def test_tiles_measure_every_generation(seed):
    chance = random.Random(seed)
    soup = {(x, y) for x in range(-9, 9) for y in range(-9, 9) if chance.random() < 0.4}
    cells = soup.union(*(moved(GLIDER, 30 + 56 * n, 100 * n) for n in range(seed)))
    tiles, measured = Tiles(Pattern(tree(cells)), Resources()), []
    while len(measured) < 300:
        measured += tiles.measure(300 - len(measured))
    assert len(measured) == 300
    for population, width in measured:
        cells = reference.step(cells)
        xs = [x for x, _ in cells]
        assert (population, width) == (len(cells), max(xs) - min(xs) + 1)


def test_a_small_soup_is_not_searched_a_generation_to_a_slice():
    slices = list(find_fate(Pattern(tree(famous("Acorn")))))
    assert len(slices) < int(FAMOUS["Acorn"]["lifespan"]) / 5


def test_objects_are_found_among_other_cells():
    pattern = Pattern(tree(famous("R-pentomino") | famous("Pulsar", 50) | moved(GLIDER, -50, 0)))
    assert {found.box_at(0) for found in finish(objects_in(pattern))} == {
        (50, 0, 62, 12),
        (-50, 0, -48, 2),
    }


def test_speeds_are_written_as_hobbyists_do():
    speeds = [words.speed_of(*motion) for motion in [(4, 1, -1), (4, -2, 0), (7, 0, 2), (6, 1, 2)]]
    assert speeds == ["c/4 diagonal", "c/2 orthogonal", "2c/7 orthogonal", "(2,1)c/6"]
