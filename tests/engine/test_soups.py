"""The soup search: its soups, what it counts of them, and its bounds."""

import random
from collections import Counter
from itertools import islice

import numpy as np
import pytest

import engine
from engine.analysis.cell_lists import ROW
from engine.analysis.division import divide
from engine.analysis.objects import Splitter
from engine.jobs import finish
from engine.pattern import Pattern
from engine.rules import LIFE, parse_rule
from engine.soups import SYMMETRIES, Searcher, Tally
from engine.soups.arena import visit
from engine.soups.following import follow
from engine.soups.plain_rule import plain_rule_of
from engine.steppers.bitwise.circuit import ALWAYS, CELLS, NEVER
from engine.steppers.bitwise.ternary import ternary_gates_for
from tests.support.cells import alive, tree
from tests.support.fuzzing import ROUNDS

BLOCK_LAYER = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
GLIDER_MAKER = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"


def search(rule, root, numbers, symmetry="C1") -> Tally:
    rule = parse_rule(rule) if isinstance(rule, str) else rule
    return finish(Searcher(rule, symmetry).search(root, numbers))


def one_soup(rule, root, number, symmetry="C1") -> Tally:
    return search(rule, root, range(number, number + 1), symmetry)


# What lifelib 2.5.6 finds in the first 20 soups of the root k_t: cells, objects and blocks.
IN_LIFELIB = {
    "C1": (2620, 223, 81),
    "C2_1": (5230, 716, 190),
    "C2_2": (5240, 935, 306),
    "C2_4": (5240, 608, 201),
    "C4_1": (10110, 886, 220),
    "C4_4": (10480, 604, 183),
    "D2_+1": (5075, 490, 196),
    "D2_+2": (5240, 511, 165),
    "D2_x": (2576, 124, 38),
    "D4_+1": (9830, 370, 136),
    "D4_+2": (10150, 471, 204),
    "D4_+4": (10480, 385, 154),
    "D4_x1": (10110, 339, 104),
    "D4_x4": (10480, 444, 134),
    "D8_1": (9654, 294, 100),
    "D8_4": (10304, 418, 150),
    "8x32": (2620, 646, 191),
    "4x64": (2620, 392, 113),
    "2x128": (2620, 1167, 355),
    "1x256": (2620, 520, 52),
    "iC1": (10480, 898, 310),
    "iiD8_4": (164864, 3523, 1040),
}


@pytest.mark.parametrize("symmetry", [*SYMMETRIES, "iC1", "iiD8_4"])
def test_each_symmetry_leaves_what_it_does_in_lifelib(symmetry):
    cells = sum(engine.soup(f"k_t{n}", symmetry=symmetry).population for n in range(20))
    counts = search(LIFE, "k_t", range(20), symmetry).counts
    assert (cells, counts.total(), counts["xs4_33"]) == IN_LIFELIB[symmetry]


def test_a_rule_that_is_stored_inverted_has_the_census_of_its_inverse():
    assert search(parse_rule("AntiLife"), "k_t", range(20)) == search(LIFE, "k_t", range(20))


def test_a_census_has_the_counts_of_apgsearch():
    # From apgluxe 4.2.
    tally = search("B38/S23", "petri_open", range(5000))
    assert tally.counts.most_common(2) == [("xs4_33", 27139), ("xs6_696", 14572)]
    assert (tally.counts["xq4_6frc"], tally.counts["xs15_259e0e93"]) == (12, 1)
    assert (len(tally.counts), tally.counts.total(), tally.unresolved) == (38, 72914, [])


def test_the_soup_of_a_twin_bees_shuttle():
    # The code of the whole is from lifelib's tests. A beehive and a blinker stand apart in it.
    world = engine.soup("n_GcpqZ62YqD3310086454")
    assert world.population == 138
    world.step(1000)
    assert engine.identify(world).apgcode == "xp46_033y133zzzckgsxsgkczydciczy4ccy0222"
    counts = one_soup(LIFE, "n_GcpqZ62YqD", 3310086454).counts
    assert counts == {"xp46_033y133zzzckgsxsgkczz0cc": 1, "xs6_696": 1, "xp2_7": 1}


@pytest.mark.parametrize(
    ("root", "number", "code"),
    [("benchseed", 194768, GLIDER_MAKER), ("petri_open", 44824, BLOCK_LAYER)],
)
def test_a_switch_engine_has_catagolues_code(root, number, code):
    tally = one_soup(LIFE, root, number)
    assert [each for each in tally.counts.elements() if each[0] != "x"] == [code]
    assert (tally.samples[code], tally.unresolved) == ([number], [])


def mean_population(world, generations):
    return sum(world.populations(generations)[1:]) / generations


def check_against_a_long_run(rule, seed_root, number, symmetry, counts):
    """The objects, run alone, must add up to the soup long after it has settled."""
    world = engine.soup(f"{seed_root}{number}", rule, symmetry)
    world.step(40_000)
    periods = [1 if code[1] == "s" else int(code[2:].split("_")[0]) for code in counts]
    alone = [engine.loads(code, rule=rule) for code in counts]
    means = [mean_population(*each) for each in zip(alone, periods, strict=True)]
    expected = np.dot(means, list(counts.values()))
    assert mean_population(world, int(np.lcm.reduce([1, *periods]))) == pytest.approx(expected)
    assert counts == (engine.identify(world).census or {})


@pytest.mark.parametrize(
    "rule",
    ["B3/S23", "B36/S245", "B3678/S34678", "B2-a/S12", "B3/S2-i34q", "B2ce3ai/S23", "B2/S34H"],
)
def test_single_soups_agree_with_long_runs_of_the_ordinary_engine(rule):
    chance, checked = random.Random(rule), 0
    for number in range(4 * ROUNDS):
        symmetry = chance.choice(SYMMETRIES)
        tally = one_soup(rule, "t_", number, symmetry)
        if not tally.unresolved and all(code[0] == "x" for code in tally.counts):
            check_against_a_long_run(rule, "t_", number, symmetry, tally.counts)
            checked += 1
    assert checked >= 3 * ROUNDS


@pytest.mark.parametrize("number", [29, 164, 6548])
def test_a_soup_that_catches_up_with_a_dropped_glider_starts_again(number):
    searcher = Searcher(LIFE)
    tally = finish(searcher.search("petri_open", range(number, number + 1)))
    assert searcher._runner._arena["restarts"]
    check_against_a_long_run("B3/S23", "petri_open", number, "C1", tally.counts)


def test_a_tally_is_the_same_however_its_soups_are_divided_or_interrupted():
    rule, searcher, parts = parse_rule("B36/S23"), Searcher(parse_rule("B36/S23")), Tally()
    whole = search(rule, "k_t", range(700))
    for numbers in (range(600, 700), range(90), range(90, 600)):
        job = searcher.search("another", range(1000))
        list(islice(job, len(numbers) // 20))
        job.close()
        parts.merge(finish(searcher.search("k_t", numbers)))
    assert parts == whole == Tally.from_json(whole.as_json())
    assert (whole.soups, whole.unresolved) == (700, [95])  # which makes a replicator
    assert whole.samples["zz_REPLICATOR"] == [95]


def test_more_kinds_than_the_table_of_shapes_holds_are_all_counted(monkeypatch):
    expected = search("B/S012345678", "k_t", range(30))
    monkeypatch.setattr("engine.soups.arena.shapes.ENOUGH_SHAPES", 0)
    searcher, tally = Searcher(parse_rule("B/S012345678")), Tally()
    for first in range(0, 30, 10):
        finish(searcher.search("k_t", range(first, first + 10), tally))
    assert tally == expected
    # Nothing changes under this rule, and a still life's code begins with its population.
    cells = sum(int(code[2:].split("_")[0]) for code in tally.counts.elements())
    assert cells == sum(engine.soup(f"k_t{n}").population for n in range(30))


@pytest.mark.parametrize(
    ("rule", "explodes"),
    [("B2/S", True), ("B1357/S1357", True), ("B34/S34", True), ("B36/S23", False), ("B/S", False)],
)
def test_an_exploding_rule_is_recognised(rule, explodes):
    assert finish(Searcher(parse_rule(rule)).explodes()) == explodes


@pytest.mark.parametrize("rule", ["B34/S34", "1234/2/3"])
def test_a_soup_that_passes_the_bounds_is_unresolved(rule):
    tally = search(rule, "k_t", range(1))
    assert (tally.soups, tally.unresolved) == (1, [0])
    assert [code[:3] for code in tally.counts] == ["zz_"]


def as_a_function(births, survivals, neighbourhood):
    def step(cell, neighbours):
        return int(sum(neighbours) in (survivals if cell else births))

    return engine.make_rule(step, neighbourhood=neighbourhood)


@pytest.mark.parametrize(
    ("make_rule", "notation"),
    [
        (lambda: as_a_function({3}, {2, 3}, "moore"), "B3/S23"),
        (lambda: as_a_function({2}, {3, 4}, "hexagonal"), "B2/S34H"),
        (lambda: parse_rule("R1,C0,M0,S2..3,B3..3,NM"), "B3/S23"),
        (lambda: parse_rule("LifeHistory"), "B3/S23"),
    ],
)
def test_a_rule_written_another_way_gives_the_same_census(make_rule, notation):
    assert search(make_rule(), "k_t", range(50)) == search(notation, "k_t", range(50))


def test_a_rule_without_symmetry_keeps_its_directions_as_a_table():
    rule = engine.make_rule(lambda cell, around: around[1] & ~around[6] | cell & around[4])
    plain = finish(plain_rule_of(rule))
    worlds = [engine.soup("k_t", each) for each in (rule, plain)]
    for world in worlds:
        world.step(3)
    assert worlds[0].snapshot().cells == worlds[1].snapshot().cells


@pytest.mark.parametrize("rule", ["23/3/3", "R2,C0,M1,S6..9,B7..8,NM"])
def test_other_rules_use_the_general_engine(rule):
    found = Counter()
    for number in range(6):
        counts = one_soup(rule, "k_t", number).counts
        world = engine.soup(f"k_t{number}", rule)
        world.step(5000)
        if all(code.startswith("xs") for code in counts):
            assert (
                sum(int(code[2:].split("_")[0]) for code in counts.elements()) == world.population
            )
            found += counts
    assert found


def test_an_object_on_hexagons_has_one_code_in_all_twelve_orientations():
    rule, codes = parse_rule("B2/S34H"), set()
    cells = {(x, y) for x, y, _ in engine.loads("xp4_md").snapshot().cells}
    for _ in range(6):
        cells = {(x - y, x) for x, y in cells}
        for turned in (cells, {(y, x) for x, y in cells}):
            codes.update(finish(follow(Pattern(tree(turned), rule))).counts)
    assert codes == {"xp4_md"}


def test_verdicts_divide_objects_as_apgsearch_does():
    rle = "3b2o2b2o$3b2o3bo$7bo$6bo$2obobo$ob3o3b2o$7bobo$b2ob4o$obobo3bo$2o5b2o!"
    census = engine.identify(engine.loads(rle)).census
    assert census == {"xs25_0gg0tbzc87ko1248c": 1, "xs6_356": 1, "xs4_33": 1}


@pytest.mark.parametrize(("gap", "sizes"), [(7, [9, 9]), (0, [])])
def test_ships_that_fly_together_are_divided_too(gap, sizes):
    ship = alive(engine.named("LWSS").snapshot().cells)
    keys = np.array(sorted({(y + dy) * ROW + x for x, y in ship for dy in (0, gap)}))
    orbit = finish(Splitter(LIFE).orbit_of(keys - keys[0], 4))
    assert [len(part) for part in finish(divide(orbit.phases, LIFE))] == sizes


@pytest.mark.parametrize("rule", ["B3/S23", "B2in3/S123a"])
def test_the_code_for_other_processors_counts_the_same(rule, monkeypatch):
    expected = search(rule, "k_t", range(30))
    monkeypatch.setattr(visit, "HAS_AVX512", False)
    monkeypatch.setattr("engine.soups.arena.runner.compile_visit", visit.compile_visit.__wrapped__)
    assert search(rule, "k_t", range(30)) == expected


def test_gates_of_three_inputs_compute_the_rule():
    chance = random.Random(1)
    counts = ("".join(chance.sample("12345678", 3)) for _ in range(100))
    rules = [
        "B3/S23",
        "B3678/S34678",
        "B36/S125",
        "B2/S25",
        "B/S8",
        "B2-a3i/S1e23",
        "B2/S34H",
        "B1/S1V",
    ]
    rules += [f"B{next(counts)}/S{next(counts)}" for _ in range(2 * ROUNDS)]
    for table in (parse_rule(rule).table for rule in rules):
        for cells in range(512):
            values = {signal: signal >> cells & 1 for signal in (NEVER, ALWAYS, *CELLS)}
            for signal, (outcomes, (a, b, c)) in ternary_gates_for(table).items():
                values[signal] = outcomes >> 4 * values[a] + 2 * values[b] + values[c] & 1
            assert values[table] == table >> cells & 1


def test_the_trial_for_explosion_goes_on_where_it_was_paused():
    searcher = Searcher(parse_rule("B2/S"))
    verdicts = [finish(searcher.explodes(should_pause=lambda: True)) for _ in range(9)]
    assert verdicts == [False] * 7 + [True] * 2
