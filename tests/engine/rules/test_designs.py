"""Designed rules, held to a plain reading of their sentences and to bgolly."""

import json
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import engine
from engine import formats
from engine.analysis.surprise import surprise
from engine.errors import RuleError
from engine.explain import explain_cell
from engine.formats import golly as golly_verdicts
from engine.jobs import finish
from engine.pattern import Pattern
from engine.rules import RuleFiles, parse_rule
from engine.rules.designs.rules import design_of
from engine.state_counts import state_populations
from engine.world import World
from tests.support import fuzzing, reference
from tests.support.cells import states_of, tree
from webapp.presets import designs as examples

SAVED = Path(__file__).parents[1] / "saved"
SIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]
NEIGHBOURS = {
    "von neumann": SIDES,
    "hexagonal": [*SIDES, (1, 1), (-1, -1)],
    "moore": [*SIDES, (1, 1), (-1, -1), (1, -1), (-1, 1)],
}


def clause(was, becomes, *conditions, chance=None):
    listed = [dict(zip(("state", "least", "most"), each, strict=True)) for each in conditions]
    return {"was": was, "becomes": becomes, "conditions": listed, "chance": chance}


def design(names, *clauses, **fields):
    states = [{"name": name, "colour": "34a860"} for name in names]
    usual = {"version": 1, "name": "Test", "neighbourhood": "moore", "seed": 7}
    return usual | {"states": states, "clauses": list(clauses)} | fields


def ruled(described, suffix=""):
    """The rule of a design, from a file such as the page sends."""
    source = "@RULE Design\n@DESIGN\n" + json.dumps(described).replace("#", "\\u0023")
    return parse_rule(f"Design{suffix}", RuleFiles().including(source))


def random_design(seed, chances=(None,)):
    rng = random.Random(seed)
    count, neighbourhood = seed % 8 + 1, list(NEIGHBOURS)[seed % 3]

    def state():
        return rng.choice([None, *range(count + 1)])

    def condition():
        n = rng.randint(0, 4)
        return state(), *rng.choice([(n, None), (None, n), (n, n), (n, rng.randint(0, 8))])

    clauses = [
        clause(
            state(),
            rng.randint(0, count),
            *(condition() for _ in range(rng.choice([1, 1, 2, 3]))),
            chance=rng.choice(chances),
        )
        for _ in range(10)
    ]
    first = clause(0, 0, (None, None, 0), chance=chances[-1])
    return design("abcdefgh"[:count], first, *clauses, neighbourhood=neighbourhood, seed=seed)


def scattered(described, seed, left=-6, top=-5):
    rng, states = random.Random(seed), len(described["states"])
    places = [(left + x, top + y) for x in range(12) for y in range(10)]
    return {place: rng.randint(1, states) for place in places if rng.random() < 0.6}


def splitmix(seed, index):
    bits = (seed + (index + 1) * 0x9E3779B97F4A7C15) % 2**64
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
    return bits ^ bits >> 31


def plain_step(described, cells, generation=0, grid=None):
    """One generation, as docs/inventing.md words it. The grid is 12 by 10, walled or a torus."""
    offsets = NEIGHBOURS[described["neighbourhood"]]

    def at(x, y):
        return cells.get(((x + 6) % 12 - 6, (y + 5) % 10 - 5) if grid == "T" else (x, y), 0)

    def holds(condition, around):
        state, least, most = condition.values()
        count = sum(each > 0 if state is None else each == state for each in around)
        return (least is None or count >= least) and (most is None or count <= most)

    def after(x, y):
        around = [at(x + dx, y + dy) for dx, dy in offsets]
        for number, each in enumerate(described["clauses"]):
            index = 120 * number + 12 * (y + 5) + x + 6
            drawn = splitmix(splitmix(described["seed"], generation), index) / 2**64
            is_lucky = each["chance"] is None or drawn < each["chance"] / 100
            fits = each["was"] in (None, at(x, y))
            if fits and is_lucky and all(holds(it, around) for it in each["conditions"]):
                return each["becomes"]
        return at(x, y)

    near = {(x + dx, y + dy) for x, y in cells for dx, dy in [(0, 0), *offsets]}
    places = [(x, y) for x in range(-6, 6) for y in range(-5, 5)] if grid else near
    return {place: state for place in places if (state := after(*place))}


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize(
    ("grid", "chances"), [(None, [None]), ("T", [None, 0, 100, 2.5, 60]), ("P", [None, 30])]
)
def test_steps_and_the_inspector_follow_the_sentences(seed, grid, chances):
    described = random_design(seed, chances)
    cells = scattered(described, seed)
    world = World(Pattern(tree(cells), ruled(described, f":{grid}12,10" if grid else "")))
    for generation in range(4):
        cells = plain_step(described, cells, generation, grid)
        for x in range(-6, 6):
            assert explain_cell(world, x, -5).decision.next_state == cells.get((x, -5), 0)
        world.step()
        assert states_of(world.snapshot().cells) == cells


@pytest.mark.parametrize("grid", ["T12+3,10", "K12*,10", "C12,10", "S12"])
def test_a_sure_chance_crosses_joined_edges_as_no_chance_does(grid):
    worlds = []
    for chance in (None, 100):
        described = random_design(2, [chance])
        worlds.append(World(Pattern(tree(scattered(described, 1)), ruled(described, f":{grid}"))))
        worlds[-1].step(6)
    assert worlds[0].snapshot().cells == worlds[1].snapshot().cells


def test_a_chance_comes_up_as_often_as_it_says_and_each_sentence_has_its_own():
    clauses = clause(0, 1, chance=25), clause(0, 2, chance=25)
    world = World(Pattern(rule=ruled(design("ab", *clauses), ":T400,400")))
    world.step()
    assert np.array(state_populations(world)) / 400**2 == pytest.approx([1 / 4, 3 / 16], abs=0.005)


@pytest.mark.parametrize("described", [*map(random_design, range(12)), design("ab")])
def test_golly_runs_the_file_alike(golly, tmp_path, described):
    start = Pattern(tree(scattered(described, 3)), ruled(described))
    (tmp_path / "Rules").mkdir()
    World(start).save(tmp_path / "Rules" / "Test-rule.rule")
    World(start).save(tmp_path / "soup.rle")
    cells = states_of(start.cells)
    for _ in range(3):
        cells = plain_step(described, cells)
    assert cells
    assert type(golly)(golly.binary, tmp_path).run(tmp_path / "soup.rle", 3, "RuleLoader") == cells
    assert "Test-rule.rule" in golly_verdicts.verdict(start, ".rle")


def test_wireworld_from_sentences_is_the_built_in_one():
    cells = np.random.default_rng(1).choice(4, (90, 90), p=[0.4, 0.05, 0.05, 0.5])
    rule = examples.GROUP.presets[-1].pattern().rule
    designed, built_in = engine.from_array(cells, rule), engine.from_array(cells, "WireWorld")
    for generations in (1, 1, 1, 200):
        designed.step(generations)
        built_in.step(generations)
        assert designed.snapshot().cells == built_in.snapshot().cells
    assert design_of(rule) is examples.WIREWORLD


def test_two_colour_life_is_life_with_the_colours_left_out():
    start = examples.GROUP.presets[3].pattern()
    world = World(start)
    world.step(10)
    assert set(states_of(world.snapshot().cells)) == reference.run(set(states_of(start.cells)), 10)


@pytest.mark.parametrize("suffix", [".rle", ".mc", ".rule"])
@pytest.mark.parametrize("chance", [None, 0.002])
def test_any_names_come_back_from_a_file_as_they_were(tmp_path, suffix, chance):
    names = ["#1 </pre> &amp;", "``` [/code]", "\n@TABLE\nx = 3", '森 🌲 "a"  \\', "\u2028!\0"]
    rule = ruled(design(names, clause(1, 2, chance=chance), name="@RULE Café: ../x#"))
    World(Pattern(tree({(0, 0): 5}), rule)).save(tmp_path / f"saved{suffix}")
    [reading] = formats.read((tmp_path / f"saved{suffix}").read_text())
    assert reading.pattern.rule == rule
    assert (rule.notation, list(rule.state_names)) == ("RULE-Cafe-x-rule", names)


def test_designs_with_chinese_names_are_told_apart():
    rules = [
        ruled(design("ab", clause(1, n), name=name)) for n, name in enumerate(["森林", "海洋"])
    ]
    files = RuleFiles().including(*(rule.source for rule in rules))
    assert [parse_rule(rule.notation, files) for rule in rules] == rules


def test_a_chinese_design_that_was_saved_as_my_rule_opens():
    rule = ruled(design("ab", clause(1, 2), name="森林"))
    text = formats.write(Pattern(tree({(0, 0): 1}), rule), ".rle").replace(rule.notation, "My-rule")
    assert formats.read(text)[0].pattern.rule == rule
    assert formats.read_stored(text).rule == rule


def test_an_update_order_keeps_the_design():
    pattern = Pattern(tree({(0, 0): 1}), ruled(design("ab", clause(1, 2)), ":T8,8@random3"))
    assert formats.read_stored(formats.compact(pattern)).rule == pattern.rule


def test_a_table_that_was_edited_by_hand_wins_over_the_design():
    source = ruled(design("abc", clause(1, 2))).source
    assert source.count(",2\n") == 1
    rule = parse_rule("Test-rule", RuleFiles().including(source.replace(",2\n", ",3\n")))
    world = World(Pattern(tree({(0, 0): 1}), rule))
    world.step()
    assert (list(world.cells()), design_of(rule)) == ([(0, 0, 3)], None)


@pytest.mark.parametrize(
    ("described", "suffix", "cause"),
    [
        (design("a", clause(0, 1)), "", "fill the plane"),
        (design("a", clause(None, 1, (1, None, 2))), ":T9,9", "fill the plane"),
        (design("a", clause(0, 1, chance=1)), ":T0,9", "a chance needs a finite grid"),
        (design("a", clause(0, 1, chance=1)), ":T2000,9", "up to 1,024"),
        (design("a", clause(0, 1, chance=101)), "", "chance"),
        (design("a", clause(1, 2)), "", "sentence 1 names a state"),
        (design("a", clause(1, 0, (1, None, None))), "", "a least or a most"),
        (design("aa"), "", "same name"),
        (design("abcdefghi"), "", "states"),
        (design("a", version=2), "", "later version"),
    ],
)
def test_a_bad_design_is_refused_with_the_cause(described, suffix, cause):
    with pytest.raises(RuleError, match=cause):
        ruled(described, suffix)


def test_cells_keep_their_states_when_one_is_taken_out_or_renamed():
    pattern = Pattern(tree({(0, 0): 1, (1, 0): 2, (2, 0): 3}), ruled(design("abc")))
    assert states_of(pattern.under(ruled(design("ac"))).cells) == {(0, 0): 1, (2, 0): 2}
    assert pattern.under(ruled(design("axc"))).cells == pattern.cells


def test_the_inspector_quotes_the_sentence_and_tells_of_a_missed_chance():
    clauses = clause(2, 0, chance=0), clause(2, 1, (1, 1, None), (None, 1, 3), chance=100)
    rule = ruled(design(["fire", "elm"], *clauses), ":T9,9")
    _, decision = explain_cell(Pattern(tree({(0, 0): 2, (1, 0): 1}), rule), 0, 0)
    assert decision[3:] == (
        "An elm cell, with 1 fire neighbour",
        "becomes fire",
        "sentence 2: “An elm cell becomes fire if at least 1 neighbour is fire and between 1 and 3"
        " neighbours are not empty, with a chance of 100%”",
        "The 0% chance of sentence 1 does not come up.",
    )


@pytest.mark.parametrize("far", [0, 10**12])
def test_each_state_is_counted_however_far_apart_the_cells_are(far):
    described = design("abcdefgh")
    cells = scattered(design("abcde"), 1) | scattered(design("abc"), 2, left=far)
    counts = Counter(cells.values())
    world = World(Pattern(tree(cells), ruled(described)))
    assert state_populations(world) == tuple(counts[state] for state in range(1, 9))


@pytest.mark.parametrize("seed", range(fuzzing.sample(3)))
def test_a_surprise_neither_dies_nor_explodes_on_a_soup_that_it_has_not_seen(seed):
    rule = finish(surprise(seed)).rule
    rng = np.random.default_rng(seed)
    cells = rng.integers(1, rule.states, (64, 64)) * (rng.random((64, 64)) < 0.4)
    world = engine.from_array(cells, rule)
    world.step(2000)
    assert 0 < world.population < 64 * 64


@pytest.mark.parametrize(("name", "grid"), [("design-1.rle", None), ("design-1-chance.rle", "T")])
def test_files_of_the_first_version_open_as_designs_and_run_alike(name, grid):
    """Add samples for a new version, and never edit these."""
    text = (SAVED / name).read_text()
    described = json.loads(text.split("@DESIGN")[1].split("\n\n")[0])
    [reading] = formats.read(text)
    world = World(reading.pattern)
    cells = plain_step(described, states_of(reading.pattern.cells), 0, grid)
    world.step()
    assert states_of(world.snapshot().cells) == cells
    assert [state.name for state in design_of(world.rule).states] == ["moss #1", "珊瑚", "gold"]
