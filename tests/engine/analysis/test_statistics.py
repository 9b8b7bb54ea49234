"""The statistics of periodic patterns, against sets of cells and published figures."""

import random

import pytest

import engine
from engine import library
from engine.analysis.cell_lists import points_of
from engine.rules import parse_rule
from engine.rules.neighbourhoods import hensel_letters
from tests.engine.analysis.test_fate import ORIENTATIONS, cells_of, famous, identify, moved, turned
from tests.support import reference

SMALL = [
    entry
    for entry in library.entries()
    if entry.kind in ("oscillator", "spaceship")
    and not entry.family
    and entry.period * entry.population < 2500
]


def cornered(cells):
    return moved(cells, -min(x for x, _ in cells), -min(y for _, y in cells))


def size_of(cells):
    return tuple(max(axis) + 1 for axis in zip(*cornered(cells), strict=True))


@pytest.mark.parametrize("seed", range(25))
def test_statistics_agree_with_a_plain_reference(seed):
    chance = random.Random(seed)
    entry, way = chance.choice(SMALL), chance.choice(ORIENTATIONS)
    period = entry.period
    start = {turned(x, y, way) for x, y in cells_of(entry.pattern().cells)}
    run = [reference.run(start, chance.randrange(period))]
    while len(run) <= period:
        run.append(reference.step(run[-1]))
    phases, fate = run[:-1], identify(run[0])
    images = [cornered({turned(x, y, way) for x, y in run[0]}) for way in ORIENTATIONS]
    expected = {
        "min_population": min(map(len, phases)),
        "max_population": max(map(len, phases)),
        "heat": sum(len(run[t] ^ run[t + 1]) for t in range(period)) / period,
        "mod": next(t for t in range(1, period + 1) if cornered(run[t]) in images),
        "box": tuple(map(max, zip(*map(size_of, phases), strict=True))),
        "rotor": None,
    }
    if entry.kind == "oscillator":
        ever, always = set.union(*phases), set.intersection(*phases)
        lives = {cell: [cell in phase for phase in phases] for cell in ever}
        periods = {
            cell: next(t for t in range(1, period + 1) if life[t:] + life[:t] == life)
            for cell, life in lives.items()
        }
        expected |= {
            "box": size_of(ever),
            "rotor": len(ever - always),
            "stator": len(always),
            "volatility": len(ever - always) / len(ever),
            "strict_volatility": list(periods.values()).count(period) / len(ever),
        }
        left, top, keys, found = fate.period_map
        mapped = zip(*points_of(keys), found, strict=True)
        assert {(left + x, top + y): own for x, y, own in mapped} == periods
    assert {name: fate.stats[name] for name in expected} == expected
    order = {"C1": 1, "C2": 2, "C4": 4, "D2": 2, "D4": 4, "D8": 8}[fate.stats["symmetry"][:2]]
    assert order == images.count(cornered(run[0]))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Blinker", {"heat": 4, "volatility": 0.8, "mod": 1, "box": (3, 3), "symmetry": "D4_+"}),
        ("Glider", {"mod": 2, "mod_turn": "diagonal mirror", "max_rule": "B3678/S0235678"}),
        ("Pulsar", {"rotor": 64, "stator": 24, "symmetry": "D8", "min_rule": "B3/S23"}),
        ("Boat", {"heat": 0, "volatility": None, "symmetry": "D2_x", "min_rule": "B/S23"}),
    ],
)
def test_published_figures(name, expected):
    stats = engine.identify(engine.named(name)).stats
    assert {key: stats[key] for key in expected} == expected


def test_the_cells_of_two_oscillators_keep_their_own_periods():
    fate = identify(famous("Pentadecathlon") | famous("Blinker", 30))
    assert (fate.period, fate.stats["strict_volatility"]) == (30, 0)
    assert set(fate.period_map.periods.tolist()) == {1, 2, 15}


def clauses_of(rule, *, with_letters):
    """A rule's transitions, such as ("B", "3a"), found by asking its table."""
    parsed = parse_rule(rule)
    table = getattr(parsed, "base", parsed).table
    return {
        (half, f"{count}{letter if with_letters else ''}")
        for half, centre in (("B", 0), ("S", 16))
        for count in range(9)
        for letter, shapes in (hensel_letters(count) or {"": [495 * (count // 8)]}).items()
        if table >> (min(shapes) | centre) & 1
    }


@pytest.mark.parametrize(
    ("rle", "rule", "with_letters"),
    [
        ("bo$2bo$3o!", "B3/S23", False),
        ("bo$2bo$3o!", "B3/S23", True),
        ("b3o$3o!", "B3/S23", True),
        ("bo$2bo$3o!", "B3/S2-i34q", True),
        ("2B$2A!", "/2/3", False),
    ],
)
def test_a_pattern_survives_under_its_rule_range_and_fails_just_outside(rle, rule, with_letters):
    world = engine.loads(rle, rule=rule)
    fate = engine.identify(world)
    keys = (
        ("min_isotropic_rule", "max_isotropic_rule") if with_letters else ("min_rule", "max_rule")
    )
    least, greatest = (clauses_of(fate.stats[key], with_letters=with_letters) for key in keys)
    everything = clauses_of("B012345678/S012345678", with_letters=with_letters)
    states = parse_rule(rule).states

    def run(clauses):
        """The phases, with each neighbourhood looked up as the clauses say."""
        cells, phases = {(x, y): state for x, y, state in world.cells()}, []
        for _ in range(fate.period):
            near = {
                (x + dx, y + dy) for x, y in cells for dx, dy in [(0, 0), *reference.NEIGHBOURS]
            }
            after = {}
            for x, y in near:
                around = sum(
                    1 << 4 - 3 * dy - dx
                    for dx, dy in reference.NEIGHBOURS
                    if cells.get((x + dx, y + dy)) == 1
                )
                letters = hensel_letters(around.bit_count()) if with_letters else {}
                letter = "".join(each for each in letters if around in letters[each])
                state = cells.get((x, y), 0)
                lives = state < 2 and ("BS"[state], f"{around.bit_count()}{letter}") in clauses
                after[x, y] = 1 if lives else state and (state + 1) % states
            cells = {place: state for place, state in after.items() if state}
            phases.append(cells)
        return phases

    own = run(clauses_of(rule, with_letters=with_letters))
    assert run(least) == run(greatest) == own
    assert all(run(least - {clause}) != own for clause in least)
    assert all(run(greatest | {clause}) != own for clause in everything - greatest - {("B", "0")})
    assert ("B", "0") not in greatest


def test_a_range_under_b0_is_of_the_literal_rule():
    stats = engine.identify(engine.loads("bo$2bo$3o!", rule="AntiLife")).stats
    # The glider's range in Life, with dead and alive swapped. B0 keeps them swapped.
    assert (stats["min_rule"], stats["max_rule"]) == ("B047/S34678", "B0123478/S01234678")


def test_there_is_no_range_where_a_grids_edge_has_a_say():
    across = {(-10, 0), (-10, 1), (9, 0), (9, 1)}
    assert identify(across, "Life:T20,20").stats["min_rule"] is None
    assert identify(famous("Blinker"), "Life:T20,20").stats["min_rule"] == "B3/S2"
