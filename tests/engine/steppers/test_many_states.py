"""Each design of HashLife's leaves, and tiles of several planes, against a reference and bgolly."""

import random
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import RuleFiles, parse_rule
from engine.rules.rule_files import read_rule_file
from engine.steppers import Resources
from engine.steppers.hashlife import HashLife, heap, recursion
from engine.steppers.hashlife.leaves import leaves_for
from engine.steppers.states import States
from engine.steppers.tiles import Tiles
from engine.view import Box, View
from tests.engine.rules.test_families import FAMILIES
from tests.engine.steppers.test_steppers import collections, stop_after, world_of  # noqa: F401 - a fixture
from tests.support import reference
from tests.support.cells import box_of, picture_of, states_of, tree

MOORE = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]  # clockwise
NEIGHBOURS = {
    "Moore": MOORE,
    "vonNeumann": MOORE[::2],
    "hexagonal": [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
    "oneDimensional": [(-1, 0), (1, 0)],
}
SYMMETRIES = {
    "Moore": "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
    "vonNeumann": "none rotate4 rotate4reflect reflect_horizontal permute",
    "hexagonal": "none rotate2 rotate3 rotate6 rotate6reflect permute",
    "oneDimensional": "none reflect permute",
}


def wireworld(cell, around):
    return [0, 2, 3, 1 if around.count(1) in (1, 2) else 3][cell]


def generations(births, survivals, states):
    def following(cell, around):
        if cell < 2 and around.count(1) in (survivals if cell else births):
            return 1
        return (cell + 1) % states if cell else 0

    return following


def life_history(cell, around):
    count = sum(state % 2 for state in around)
    if cell % 2:
        return cell if count in (2, 3) and 6 not in around else {1: 2, 3: 4, 5: 4}[cell]
    return {0: 1, 2: 1, 4: 3, 6: 6}[cell] if count == 3 else cell


def random_transitions(chance, neighbourhood, states, count):
    """Rows of sets of states, the cell's first, with a result. Empty space stays empty."""
    rows = []
    for _ in range(count):
        sets = [
            {state for state in range(states) if chance.random() < 0.7} | {0}
            for _ in range(1 + len(NEIGHBOURS[neighbourhood]))
        ]
        result = chance.randrange(states)
        if result:
            sets[chance.randrange(len(sets))] = {*chance.sample(range(1, states), 1 + states // 4)}
        rows.append((sets, result))
    return rows


def table_text(rows, neighbourhood, states, symmetry):
    lines = ["@RULE Random", "@TABLE", f"n_states:{states}", f"neighborhood:{neighbourhood}"]
    lines.append(f"symmetries:{symmetry}")
    names = [[f"v{row}x{at}" for at in range(len(sets))] for row, (sets, _) in enumerate(rows)]
    for (sets, _), variables in zip(rows, names, strict=True):
        for name, members in zip(variables, sets, strict=True):
            lines.append(f"var {name}={{{','.join(map(str, sorted(members)))}}}")
    lines += [f"{','.join(each)},{result}" for (_, result), each in zip(rows, names, strict=True)]
    return "\n".join(lines) + "\n"


class Case(NamedTuple):
    rule: object
    following: object  # takes a cell's state and those of its neighbours
    neighbours: list = MOORE

    def run(self, cells, count):
        following = cache(self.following)
        for _ in range(count):
            near = {(x - dx, y - dy) for x, y in cells for dx, dy in self.neighbours} | set(cells)
            cells = {
                (x, y): state
                for x, y in near
                if (
                    state := following(
                        cells.get((x, y), 0),
                        tuple(cells.get((x + dx, y + dy), 0) for dx, dy in self.neighbours),
                    )
                )
            }
        return cells


def table_case(neighbourhood, states, count):
    rows = random_transitions(random.Random(states), neighbourhood, states, count)

    def following(cell, around):
        matching = (new for sets, new in rows if all(map(set.__contains__, sets, (cell, *around))))
        return next(matching, cell)

    rule = read_rule_file(table_text(rows, neighbourhood, states, "none"))
    return Case(rule, following, NEIGHBOURS[neighbourhood])


CASES = {
    "WireWorld": Case(parse_rule("WireWorld"), wireworld),
    "History": Case(parse_rule("LifeHistory"), life_history),
    "Generations": Case(parse_rule("345/2/4"), generations([2], [3, 4, 5], 4)),
    "eight planes": Case(parse_rule("23/23/131"), generations([2, 3], [2, 3], 131)),
    "one look-up": table_case("vonNeumann", 5, 12),
    "several look-ups": table_case("Moore", 6, 9),
    "hexagons": table_case("hexagonal", 3, 9),
    "no tree": table_case("Moore", 30, 45),
}
each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


def random_states(seed, rule, side=12):
    chance = random.Random(seed)
    left, top = chance.randint(-70, 70), chance.randint(-70, 70)
    area = product(range(left, left + side), range(top, top + side))
    filled = [cell for cell in area if chance.random() < 0.6]
    return {cell: chance.choice([1, chance.randrange(1, rule.states)]) for cell in filled}


def test_the_cases_cover_every_design():
    designs = {name: leaves_for(case.rule) for name, case in CASES.items()}
    assert (designs["History"].side, designs["eight planes"].planes) == (32, 8)
    assert len(designs["one look-up"].tables) == 1 < len(designs["several look-ups"].tables)
    assert [name for name, design in designs.items() if design.slow_step] == ["no tree"]


@each_case
@settings(max_examples=8)
@given(
    st.integers(0, 999),
    st.lists(st.tuples(st.sampled_from([HashLife, Tiles, States]), st.integers(1, 17)), max_size=3),
)
def test_cells_pass_between_all_algorithms(case, seed, legs):
    cells = random_states(seed, case.rule)
    pattern = Pattern(tree(cells), case.rule)
    for wanted, count in [(HashLife, 1 + seed % 7), *legs]:
        stepper = (wanted if wanted.runs(case.rule) else HashLife)(pattern, Resources())
        cells, remaining = case.run(cells, count), count
        while remaining:
            remaining -= stepper.advance(remaining)
        pattern = replace(pattern, cells=stepper.snapshot())
        assert states_of(pattern.cells) == cells
        assert (stepper.population(), stepper.bounds()) == (len(cells), box_of(cells))


@each_case
@pytest.mark.parametrize("batch", [1, 3])
def test_cancels_and_collections_change_nothing(case, batch, collections, monkeypatch):  # noqa: F811
    leaves, cells = leaves_for(case.rule), random_states(batch, case.rule, 20)
    memory = 90_000 if leaves.side == 8 else {2: 11_000, 3: 27_000, 8: 190_000}[leaves.planes]
    memory += 15_000 * (case is CASES["Generations"])  # which grows
    memory += 21 * (batch - 1) * heap.leaf_bytes(leaves.words)
    monkeypatch.setattr(heap, "_BYTES_A_BATCHED_NODE", memory // batch)
    monkeypatch.setattr(recursion, "_WORK_A_CALL", 5)
    world = world_of(Pattern(tree(cells), case.rule), algorithm="hashlife", memory=memory)
    for calls in range(1, 40, 3):
        world.step(min(32, 40 - world.generation), keep_going=stop_after(calls))
        world.step(world.generation < 40)
    world.step(48 - world.generation)
    assert states_of(world.cells()) == case.run(cells, 48)
    assert collections


@each_case
@pytest.mark.parametrize("algorithm", ["hashlife", "tiles"])
def test_drawing_between_steps(case, algorithm):
    cells = random_states(1, case.rule)
    world = world_of(Pattern(tree(cells), case.rule), algorithm=algorithm)
    for state in (case.rule.states - 1, 0, 1):
        world.step(4)
        cells, (x, y) = case.run(cells, 4), min(cells)
        world.draw(x, y, np.array([[0, 0], [3, 1], [4, 1]]), state)
        cells |= dict.fromkeys([(x, y), (x + 3, y + 1), (x + 4, y + 1)], state)
        cells = {cell: state for cell, state in cells.items() if state}
    world.step(3)
    assert states_of(world.cells()) == case.run(cells, 3)


@pytest.mark.parametrize("name", ["WireWorld", "History", "eight planes", "several look-ups"])
@pytest.mark.parametrize("algorithm", ["hashlife", "tiles"])
def test_a_pixel_shows_its_most_prominent_state(name, algorithm):
    rule = CASES[name].rule
    world = world_of(Pattern(tree(random_states(5, rule, 70)), rule), algorithm=algorithm)
    world.step(9)
    copy = world_of(Pattern(tree(random_states(5, rule, 70)), rule), algorithm=algorithm)
    copy.step(9)
    pattern = copy.snapshot()
    cells = states_of(pattern.cells)
    for scale in range(10):
        # From 32 cells a pixel on, a picture is exact only if it lines up with the tree.
        left, top = (edge - (8 << scale) for edge in (pattern.cells.left, pattern.cells.top))
        view = View(left + 3 * (scale < 5), top, 40 + (600 >> scale), 40 + (600 >> scale), scale)
        expected = np.zeros((view.height, view.width), np.uint8)
        for state in reversed(rule.prominence):
            only = {cell: 1 for cell, its_state in cells.items() if its_state == state}
            expected[picture_of(only, view) > 0] = state
        assert expected.any()
        assert np.array_equal(world.render_states(view), expected), scale
        assert np.array_equal(pattern.render_states(view), expected), scale
        assert np.array_equal(world.render(view), pattern.render(view)), scale


def test_moving_states_are_more_prominent_than_still_ones(golly):
    files = RuleFiles(folder=golly.data / "Rules")
    assert read_rule_file(files.in_folder("WireWorld")).prominence[-1] == 3  # the wire
    loops = parse_rule("Langtons-Loops", files).prominence
    assert max(loops.index(signal) for signal in (4, 7)) < loops.index(2)  # the sheath


def test_a_vast_macrocell_is_run_without_being_expanded():
    clock = engine.loads("x = 4, y = 3, rule = WireWorld\n.BA$C2.C$.2C!").snapshot()
    cells = clock.cells
    for power in range(3, 33):
        cells = cells.pasted(cells.moved(2**power, 0))
        cells = cells.pasted(cells.moved(0, 2**power))
    world = engine.loads(engine.formats.write(replace(clock, cells=cells), ".mc"))
    world.step(6 * 10**15 + 2)
    assert world.population == 6 * 4**30
    assert set(world.render_states(View(0, 0, 9, 9, 20)).flat) == {1}
    corner = world.snapshot().cells.cropped(Box.at(2**32, 2**32, 8, 8)).moved(-(2**32), -(2**32))
    assert states_of(corner) == CASES["WireWorld"].run(states_of(clock.cells), 2)


def assert_jump_agrees(golly, folder, start, count, algorithm):
    engine.World(start).save(folder / "start.rle")
    flags = ["-m", count, "-q", "-q", "-o", folder / "end.mc"]
    golly.call(*flags, folder / "start.rle", algorithm=algorithm)
    expected = engine.load(folder / "end.mc", rules_dir=golly.data / "Rules").snapshot().cells
    for choice in ("auto", "hashlife"):
        world = world_of(start, algorithm=choice)
        world.step(count)
        assert world.snapshot().cells == expected, (start.rule, choice)


def some(chance, counts):
    return "".join(count for count in counts if chance.random() < 0.5)


# Rules under which a soup calms down.
LONG_JUMPS = {
    "life-like": ("HashLife", lambda c: f"B3{some(c, '68')}/S23{some(c, '8')}", 2**40 + 77),
    "isotropic": ("HashLife", lambda c: f"B3-{c.choice('ajn')}/S23-{c.choice('yqjr')}", 2**30),
    "Generations": ("Generations", lambda c: f"23{some(c, '78')}/3/{c.randint(3, 40)}", 10**6 + 1),
    "LifeHistory": ("RuleLoader", lambda c: "LifeHistory", 3000),
    "WireWorld": ("RuleLoader", lambda c: "WireWorld", 10**9),
    "JvN": ("JvN", lambda c: c.choice(["JvN29", "Nobili32", "Hutton32"]), 10**5),
    "rule file": ("RuleLoader", lambda c: c.choice(["Codd", "Devore", "Banks-IV", "HPP"]), 1025),
}


@pytest.mark.parametrize("family", LONG_JUMPS)
def test_long_jumps_of_soups_agree_with_bgolly(golly, tmp_path, family):
    chance, (algorithm, make_rule, count) = random.Random(family), LONG_JUMPS[family]
    for seed in range(3):
        rule = parse_rule(make_rule(chance), RuleFiles(folder=golly.data / "Rules"))
        start = Pattern(tree(random_states(seed, rule, 30)), rule)
        assert_jump_agrees(golly, tmp_path, start, count, algorithm)


@pytest.mark.parametrize("family", [name for name in FAMILIES if "Generations" in name])
def test_wild_generations_rules_agree_with_bgolly(golly, tmp_path, family):
    rule = parse_rule(FAMILIES[family][1](random.Random(family)))
    assert_jump_agrees(
        golly, tmp_path, Pattern(tree(random_states(1, rule)), rule), 99, "Generations"
    )


@pytest.mark.parametrize(
    ("neighbourhood", "symmetry"),
    [(name, each) for name, listed in SYMMETRIES.items() for each in listed.split()],
)
def test_tables_of_every_symmetry_agree_with_bgolly(golly, tmp_path, neighbourhood, symmetry):
    chance = random.Random(neighbourhood + symmetry)
    text = table_text(random_transitions(chance, neighbourhood, 3, 4), neighbourhood, 3, symmetry)
    (tmp_path / "Rules").mkdir()
    (tmp_path / "Rules" / "Random.rule").write_text(text)
    rule = read_rule_file(text)
    start = Pattern(tree(random_states(1, rule)), rule)
    assert_jump_agrees(replace(golly, data=tmp_path), tmp_path, start, 70, "RuleLoader")


@pytest.mark.parametrize("first", [0, 1])
def test_a_blinking_background_is_hashed_from_either_generation(golly, tmp_path, first):
    rule = parse_rule("B013/S02")
    start = Pattern(Quadtree.from_array(np.eye(9, dtype=np.uint8)[[0, 3, 4, 4, 1]]), rule, first)
    world = world_of(start, algorithm="hashlife")
    world.save(tmp_path / "start.rle")
    for count in (1, 1, 32, 1, 34):
        world.step(count)
    assert states_of(world.cells()) == golly.run(tmp_path / "start.rle", 69)


def margolus_step(table, cells, generation):
    odd = generation % 2
    corners = {(x - (x - odd) % 2, y - (y - odd) % 2) for x, y in cells}
    following = {}
    for left, top in corners:
        block = [(left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)]
        new = table[sum((cell in cells) << bit for bit, cell in enumerate(block))]
        following |= {cell: 1 for bit, cell in enumerate(block) if new >> bit & 1}
    return following


@pytest.mark.parametrize("algorithm", ["hashlife", "tiles"])
def test_blocks_are_in_their_place_whatever_the_position_and_generation(algorithm):
    table = [0, *random.Random(1).sample(range(1, 16), 15)]
    rule = parse_rule("M" + ",".join(map(str, table)))
    world = world_of(Pattern(rule=rule), algorithm=algorithm)
    for dx, dy, first in product((0, 1), repeat=3):
        start = tree(random_states(1, rule)).moved(dx, dy)
        world.restore(Pattern(start, rule, first))
        cells = states_of(start)
        for count in (1, 32, 4):
            for generation in range(world.generation, world.generation + count):
                cells = margolus_step(table, cells, generation)
            world.step(count)
            assert states_of(world.cells()) == cells


@pytest.mark.parametrize(
    "text", ["B3/S23|B36/S125", "23/3/4|345/2/4", "B3/S23|B36/S23Super", "LifeInvestigator"]
)
def test_alternating_and_extended_rules_are_hashed_from_either_generation(text):
    rule = parse_rule(text)
    start = Pattern(tree(random_states(2, rule, 20)), rule)
    plain, world = States(start, Resources()), world_of(start, algorithm="hashlife")
    for count in (32, 1, 32, 1, 2, 1, 2):
        world.step(count)
        remaining = count
        while remaining:
            remaining -= plain.advance(remaining)
        assert world.snapshot().cells == plain.snapshot()


def test_single_steps_keep_count_through_edits_and_growth():
    world, cells = engine.loads("b2o$2o$bo!", rule="B2/S"), reference.picture(".oo oo. .o.")
    for generation in range(130):
        if generation % 40 == 7:
            world[-generation - 9, 0] = 1
            cells.add((-generation - 9, 0))
            assert world.population == len(cells)
        world.step()
        cells = reference.step(cells, [2], [])
        assert world.population == len(cells)
