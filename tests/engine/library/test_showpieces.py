"""Each showpiece does what its labels say. The cells and labels are those of the shipped file."""

import random
import re
from collections import Counter
from itertools import pairwise

import pytest

from engine import formats, library, scripts
from engine.library_search import search
from engine.pattern import Pattern
from engine.rules import parse_rule
from engine.view import Box
from engine.world import World
from tests.support import reference
from tests.support.cells import alive, box_of, states_of
from tools.showpieces import ant, collisions, gates, wireworld

# The Life Lexicon's table of two-glider collisions, by what each named result settles into.
PUBLISHED = {
    "nothing": 28,
    "block": 6,
    "4 beehives": 5,  # honey farm
    "blinker": 3,
    "4 blinkers": 3,  # traffic light
    "3 blocks, 2 gliders, ship": 3,  # B-heptomino
    "6 blocks, 5 blinkers, 2 ponds": 3,  # pi-heptomino
    "glider": 2,
    "pond": 2,
    "4 blocks": 2,  # lumps of muck, and four skewed blocks
    "beehive": 1,
    "bi-block": 1,
    "boat": 1,
    "eater": 1,
    "loaf": 1,
    "6 blinkers": 1,  # interchange
    "2 beehives": 1,  # teardrop
    "8 blinkers, 4 beehives": 1,  # octomino
}
DIRTY = 6
CELLS_IN = {
    "nothing": 0,
    "blinker": 3,
    "block": 4,
    "tub": 4,
    "glider": 5,
    "boat": 5,
    "beehive": 6,
    "ship": 6,
    "eater": 7,
    "loaf": 7,
    "pond": 8,
}


def opened(name):
    pattern = library.find(name).pattern()
    return pattern, scripts.labels_in(pattern.comments)


def after(pattern, generations):
    world = World(pattern)
    world.step(generations)
    return world.snapshot()


@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("breeder", "Glider train breeder"),
        ("computer", "Fibonacci computer"),
        ("langton", "Langton's ant"),
        ("synthesis", "Two-glider collisions"),
        ("adder", "WireWorld clock and adder"),
        ("and gate", "Glider AND gate"),
    ],
)
def test_searches(word, name):
    assert search(word, [])[0].name == name


def test_the_file_is_what_the_quick_scripts_make_and_labels_go_with_the_cells():
    for piece in [*gates.pieces(), *wireworld.pieces(), ant.piece()]:
        assert library.find(piece.id) == piece.entry()
    entry = library.find("glider-or-gate")
    here, there = (scripts.labels_in(entry.pattern(at=at).comments) for at in (None, (50, -7)))
    assert [(it.x + 50, it.y - 7) for it in here] == [(it.x, it.y) for it in there]


def pairs_of_gliders(cells):
    """Group cells that are within a few steps of each other."""
    cells, groups = set(cells), []
    while cells:
        x, y = min(cells)
        # Each is 3 cells wide, and they are 12 generations from meeting.
        nearest = sorted(cells, key=lambda cell: max(abs(cell[0] - x - 5), abs(cell[1] - y)))
        groups.append(set(nearest[:10]))
        cells -= groups[-1]
    return groups


def test_all_71_collisions_lie_over_what_they_leave():
    pattern, labels = opened("two-glider-collisions")
    pairs, counts, everything = pairs_of_gliders(alive(pattern.cells)), Counter(), set()
    assert len(pairs) == len(collisions.collisions()) == 71
    shapes = {collisions.shape_of(frozenset(pair)) for pair in pairs}
    assert shapes == set(collisions.collisions())
    for pair in pairs:
        left, top, right, bottom = box_of(pair)
        below = [label for label in labels if 0 < label.y - (top + bottom) / 2 < 26]
        in_row = sorted(below, key=lambda label: abs(label.x - (left + right) / 2))
        end = reference.run(pair, 560)
        words = next(label.text for label in in_row if cells_in(label.text) == len(end))
        is_bi_block = words == "2 blocks" and {(box := Box(*box_of(end))).width, box.height} == {
            2,
            5,
        }
        counts["bi-block" if is_bi_block else words.replace("\n", " ")] += 1
        everything |= end
    assert {words: counts[words] for words in PUBLISHED} == PUBLISHED
    assert counts.total() - sum(PUBLISHED.values()) == DIRTY
    assert alive(after(pattern, 560).cells) == everything
    assert after(pattern, 10**6).cells.population == len(everything)


def cells_in(words):
    things = re.findall(r"(?:(\d+) )?([a-z]+?)s?\b", words)
    return sum(int(number or 1) * CELLS_IN[name] for number, name in things)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("NOT", {"0": 1, "1": 0}),
        ("AND", {"00": 0, "01": 0, "10": 0, "11": 1}),
        ("OR", {"00": 0, "01": 1, "10": 1, "11": 1}),
    ],
)
def test_the_gates_truth_tables(name, table):
    pattern, labels = opened(f"glider {name} gate")
    cells = alive(pattern.cells)
    assert reference.run(cells, 30) == cells
    seen_alive = set().union(*(alive(after(pattern, age).cells) for age in range(30)))

    def flows(x, y):
        """Whether gliders pass through the box that ends at a cell."""
        return int(any((x - dx, y - dy) in seen_alive for dx in range(3) for dy in range(3)))

    found, inputs = {}, {}
    for label in labels:
        what, value = label.text.split(" = ")
        x, y = int(label.x), int(label.y)
        if what in "AB":
            inputs[what] = value
            assert flows(x + 30, y + 5) == int(value), "an input is not as it is labelled"
            continue
        output = flows(x - 29, y - 7) if name == "NOT" else flows(x - 47, y - 8)
        assert output == int(value)
        found["".join(inputs[each] for each in sorted(inputs))] = output
    assert found == table


@pytest.mark.parametrize("name", ["NOT", "AND", "OR"])
def test_erasing_the_eaters_turns_the_inputs_on(name):
    [gate] = [gate for gate in gates.GATES if gate.name == name]
    off, on = (gates.panel(gate, (value,) * len(gate.inputs))[0] for value in (False, True))
    eaters = set().union(*(gates.stopper(number) for number in range(len(gate.inputs))))
    assert eaters <= off
    assert reference.run(off - eaters, 600) == on


def wireworld_step(cells):
    heads = Counter(
        (x + dx, y + dy) for (x, y), s in cells.items() if s == 1 for dx, dy in reference.NEIGHBOURS
    )
    return {at: s + 1 if s < 3 else 1 if heads[at] in (1, 2) else 3 for at, s in cells.items()}


def register(cells, labels):
    """Add up the labels of the columns that have an electron."""
    columns = [label for label in labels if label.text.isdecimal()]
    heads = {x for (x, y), state in cells.items() if state == 1 and y < 42}
    return sum(int(label.text) for label in columns if label.x in heads)


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("fibonacci-computer", [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233]),
        ("wireworld-clock-and-adder", range(256)),
    ],
)
def test_the_machines_registers_agree_with_their_labels(name, numbers):
    pattern, labels = opened(name)
    assert any("Every 432 generations" in label.text for label in labels)
    world, read = World(pattern), []
    for _ in numbers:
        read.append(register(states_of(world.cells()), labels))
        world.step(432)
    assert read == list(numbers)
    sums = [label for label in labels if label.times]
    assert len(sums) >= 12
    for label in sums:
        first, second, total = map(int, re.findall(r"\d+", label.text))
        at = label.times[0] // 432
        assert (read[at], read[at + 1]) == (first, total) == (total - second, total)

    cells = states_of(pattern.cells)
    for _ in range(2 * 432):
        cells = wireworld_step(cells)
    assert register(cells, labels) == read[2]


def test_the_adder_adds_any_two_numbers():
    _, labels = opened("fibonacci-computer")
    chance = random.Random(1)
    terms = [(0, 0), (127, 1), (127, 127), (170, 85)]
    terms += [(first, chance.randrange(256 - first)) for first in chance.sample(range(256), 40)]
    for first, second in terms:
        machine = Pattern(wireworld.computer(first, second).moved_to(0, 0), parse_rule("WireWorld"))
        assert register(states_of(after(machine, 432).cells), labels) == first + second


def test_the_breeder_builds_a_gun_every_64_generations_for_ever():
    pattern, _ = opened("glider-train-breeder")
    # By generation t there are t / 64 guns, which have each fired t / 60 gliders on average.
    assert after(pattern, 10**12).cells.population == pytest.approx(5 * 10**24 / 3840, rel=1e-7)
    # 960 generations are 15 guns and 32 shots, so the second difference is exact.
    first, second, third = (after(pattern, 960 * n).cells.population for n in (20, 21, 22))
    assert first - 2 * second + third == 15 * 32 * 5

    # The guns stand upright, each a mirror image of the library's.
    gun = {(-y, -x) for x, y in alive(library.find("gosper-glider-gun").pattern().cells)}
    x, y = min(gun)
    corners = set()
    late = after(pattern, 6400)
    for age in range(30):
        cells = alive(after(late, age).cells.cropped(row_of_guns(pattern)))
        shifts = ((to_x - x, to_y - y) for to_x, to_y in cells)
        corners |= {(dx, dy) for dx, dy in shifts if all((x + dx, y + dy) in cells for x, y in gun)}
    columns = sorted(dx for dx, _ in corners)
    assert len(columns) > 100
    assert {right - left for left, right in pairwise(columns)} == {32}


def row_of_guns(pattern):
    middle = pattern.cells.bounds.height // 2
    return Box(-(10**6), middle - 60, 10**6, middle + 60)


def test_langtons_ant_walks_as_defined_and_builds_its_highway():
    pattern, labels = opened("langtons ant")
    marks, (x, y), (dx, dy), places = set(), (0, 0), (0, -1), []
    for _ in range(11_000):
        dx, dy = (dy, -dx) if (x, y) in marks else (-dy, dx)
        marks ^= {(x, y)}
        x, y = x + dx, y + dy
        places.append((x, y))
    cells = states_of(after(pattern, 11_000).cells)
    assert [cell for cell, state in cells.items() if state > 1] == [(x, y)]
    assert {cell for cell, state in cells.items() if state == 1 or state >= 6} == marks
    [claim] = [label for label in labels if "104" in label.text]
    laps = zip(places[claim.times[0] :], places[claim.times[0] + 104 :], strict=False)
    assert {(abs(x - to_x), abs(y - to_y)) for (x, y), (to_x, to_y) in laps} == {(2, 2)}


@pytest.mark.parametrize(
    ("name", "generations", "algorithm"),
    [
        ("glider-train-breeder", 10**12, "HashLife"),
        ("wireworld-clock-and-adder", 43_200, "RuleLoader"),
    ],
)
def test_long_runs_agree_with_golly(golly, tmp_path, name, generations, algorithm):
    pattern, _ = opened(name)
    path = tmp_path / "piece.rle"
    path.write_text(formats.write(pattern, ".rle"))
    # Golly's HashLife is quick only when a step is a power of two.
    steps = [generations & 1 << bit for bit in range(generations.bit_length())]
    outline, cells = golly.outline(path, steps, algorithm), after(pattern, generations).cells
    assert (outline.population, outline.bounds) == (cells.population, tuple(cells.bounds))
    if cells.population < 10**4:
        assert golly.cells(path, outline, algorithm) == states_of(cells)
