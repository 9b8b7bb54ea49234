"""The construction tools, held to the same work done on plain dicts and sets."""

import random

import msgspec
import pytest

from engine import formats, library
from engine.errors import PatternError
from engine.jobs import finish
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import parse_rule
from engine.view import Box
from engine.world import World
from tests.support import reference
from tests.support.cells import alive, box_of, patch, states_of, tree
from tests.support.client import BoardClient
from webapp.protocol.api import GhostRequest
from webapp.protocol.edits import AnyEdit
from webapp.routes.paste_preview import reshape

MODES = ["or", "copy", "xor", "and"]
AREA = ["-3", "2", "40", "9"]
INSIDE = {(x, y) for x in range(-3, 41) for y in range(2, 10)}


def board(cells, rule="B3/S23", generation=0):
    return Pattern(tree(cells), parse_rule(rule), generation)


def edited(pattern, **edit):
    return states_of(msgspec.convert(edit, AnyEdit).apply(pattern).confined().cells)


def soup(seed, corner, side, states):
    chance = random.Random(seed)
    return {cell: chance.randrange(1, states) for cell in sorted(patch(seed, *corner, side))}


def plain_paste(beneath, above, places, mode):
    result = dict(beneath)
    for cell in places:
        old, new = beneath.get(cell, 0), above.get(cell, 0)
        result[cell] = {
            "or": new or old,
            "copy": new,
            "xor": 0 if old == new else new or old,
            "and": old if new else 0,
        }[mode]
    return {cell: state for cell, state in result.items() if state}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("rule", "states"), [("B3/S23", 2), ("/2/6", 6)])
@pytest.mark.parametrize("seed", range(3))
def test_stamps_and_carries_in_each_mode(mode, rule, states, seed):
    cells, stamp = soup(seed, (-20, -20), 70, states), soup(seed + 9, (5 * seed, -30), 37, states)
    left, top, right, bottom = box_of(stamp)
    places = [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
    text = formats.compact(board(stamp, rule))
    made = edited(
        board(cells, rule), kind="stamp", text=text, left=str(left), top=str(top), mode=mode
    )
    assert made == plain_paste(cells, stamp, places, mode)

    # A quarter turn about the area's middle cell, which is (18, 5), and a shift.
    landing = {(x, y): (18 + (6 - y) + 4, 5 + (x - 18) - 7) for x, y in INSIDE}
    carried = {landing[cell]: state for cell, state in cells.items() if cell in INSIDE}
    rest = {cell: state for cell, state in cells.items() if cell not in INSIDE}
    carry = {
        "kind": "carry",
        "lift": 1,
        "area": AREA,
        "pose": [1, False],
        "dx": "4",
        "dy": "-7",
        "mode": mode,
    }
    assert edited(board(cells, rule), **carry) == plain_paste(rest, carried, landing.values(), mode)
    assert edited(board(cells, rule), **carry, discards=True) == rest


def test_a_turned_carry_on_hexagons_replaces_only_the_turned_area():
    full = board({(x, y) for x in range(-40, 41) for y in range(-40, 41)}, "B2/S34H")
    hole = Box(-4, -2, 4, 2)
    emptied = Pattern(full.cells.cleared(hole), full.rule)
    carry = {
        "kind": "carry",
        "lift": 1,
        "area": list(map(str, hole)),
        "pose": [1, False],
        "dx": "20",
        "dy": "0",
    }
    assert len(edited(emptied, **carry, mode="copy")) == 81 * 81 - 2 * 9 * 5


def test_a_stamp_of_two_slices_replaces_a_block_of_a_solid():
    rule = parse_rule("3D5,6,7/6")
    side = rule.side
    full = Pattern(Quadtree.filled(Box(0, 0, side - 1, 3 * side - 1)), rule)
    text = formats.compact(Pattern(tree({(0, 0), (2, side + 1)}), rule))
    made = edited(full, kind="stamp", text=text, left="4", top="5", mode="copy")
    block = {(x, z * side + y) for x in (4, 5, 6) for y in (5, 6) for z in (0, 1)}
    assert alive(full.cells) - set(made) == block - {(4, 5), (6, side + 6)}


@pytest.mark.parametrize(("rule", "states", "pen"), [("B3/S23", 2, 1), ("LifeHistory", 7, 3)])
def test_invert_exchanges_empty_cells_with_the_pens(rule, states, pen):
    cells = soup(4, (-10, -10), 45, states)
    swapped = {cell: {0: pen, pen: 0}.get(cells.get(cell, 0), cells.get(cell)) for cell in INSIDE}
    once = edited(board(cells, rule), kind="invert", area=AREA, state=pen)
    assert once == {cell: state for cell, state in (cells | swapped).items() if state}
    assert edited(board(once, rule), kind="invert", area=AREA, state=pen) == cells
    with pytest.raises(PatternError, match="no state 9"):
        edited(board(cells, rule), kind="invert", area=AREA, state=9)


@pytest.mark.parametrize(("rule", "states"), [("LifeHistory", 7), ("LifeSuper", 26)])
def test_invert_looks_through_marks(rule, states):
    cells = soup(4, (-10, -10), 45, states)
    once = edited(board(cells, rule), kind="invert", area=AREA)
    for cell in INSIDE | set(cells):
        before, after = cells.get(cell, 0), once.get(cell, 0)
        assert after % 2 != before % 2 if cell in INSIDE and before != 6 else after == before


def test_invert_is_of_any_size_and_stops_at_a_grid():
    vast = {"kind": "invert", "area": [str(-(10**20))] * 2 + [str(10**20)] * 2}
    made = msgspec.convert(vast, AnyEdit).apply(board({(0, 0)}))
    assert made.cells.population == (2 * 10**20 + 1) ** 2 - 1
    assert len(edited(board({(0, 0)}, "B3/S23:T10,8"), **vast)) == 79


@pytest.mark.parametrize("seed", range(3))
def test_a_part_advances_alone(seed):
    cells = patch(seed, -10, -10, 60)
    inside, outside = cells & INSIDE, cells - INSIDE
    advance = {"kind": "advance", "area": AREA}
    assert set(edited(board(cells), **advance)) == reference.step(inside) | outside
    assert set(edited(board(cells), **advance, outside=True)) == reference.step(outside) | inside


def test_advancing_wraps_keeps_an_alternating_rule_in_step_and_spares_the_rest():
    edge = {"kind": "advance", "area": ["-5", "-1", "-5", "1"]}
    blinker = {(-5, -1), (-5, 0), (-5, 1)}
    assert set(edited(board(blinker, "B3/S23:T10,10"), **edge)) == {(4, 0), (-5, 0), (-4, 0)}

    start = board(patch(1, 0, 2, 8), "B0123478/S0123", generation=1)
    world = World(start)
    world.step(2)
    assert edited(start, kind="advance", area=AREA) == states_of(world.cells())

    # Here a cell is born of no neighbours, so an empty torus would be full at once.
    torus = board({(-8, 0)}, "R2,C2,S1,B0:T20,20")
    made = edited(torus, kind="advance", area=["0", "0", "2", "0"])
    assert set(made) == {(-8, 0), (0, 0), (1, 0), (2, 0)}


def phase_before(pattern, rule=None):
    text, rule = formats.compact(pattern), rule or str(pattern.rule)
    shape = finish(reshape(GhostRequest(text, advance_under=rule, backwards=True)))
    left, top, _, _ = pattern.cells.bounds
    cells = formats.read_stored(shape.text).cells
    return alive(cells.moved_to(left + int(shape.dx), top + int(shape.dy)))


@pytest.mark.parametrize("name", ["glider", "LWSS", "pentadecathlon", "block", "copperhead"])
def test_the_previous_phase_leads_to_the_present_one(name):
    entry = library.find(name)
    before, now = phase_before(entry.pattern()), alive(entry.pattern().cells)
    assert reference.step(before) == now
    assert reference.run(before, entry.period) == {(x + entry.dx, y + entry.dy) for x, y in before}


@pytest.mark.parametrize("name", ["Gosper glider gun", "Simkin glider gun"])
def test_a_gun_goes_back_a_phase_without_its_next_glider(name):
    gun = library.find(name).pattern()
    before = phase_before(gun)
    assert reference.step(before) == alive(gun.cells)
    assert reference.step(phase_before(board(before))) == before


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_a_trail_does_not_keep_a_ghost_from_going_back(rule):
    glider = reference.picture(".o. ..o ooo")
    marked = board(dict.fromkeys(glider, 1) | {(0, 0): 2}, rule)
    for ghost in (board(glider), marked):
        assert reference.step(phase_before(ghost, rule)) == glider
    ahead = finish(reshape(GhostRequest(formats.compact(board(glider)), advance_under=rule)))
    assert ahead.population == "5"


@pytest.mark.parametrize("name", ["diehard", "r-pentomino"])
def test_what_does_not_repeat_has_no_previous_phase(name):
    with pytest.raises(PatternError, match="does not repeat"):
        phase_before(library.find(name).pattern())


def test_the_edits_are_measured_undone_and_replayed(server):
    first, both = reference.picture(".o. ..o ooo"), "x = 9, y = 3\nbo$2bo$3o3b3o!"
    row, area = {(6, 2), (7, 2), (8, 2)}, ["-1", "-1", "3", "2"]
    edits = [{"kind": "advance", "area": area}, {"kind": "invert", "area": ["8", "2", "9", "2"]}]
    expected = reference.step(first) | row ^ {(8, 2), (9, 2)}
    with BoardClient(server.url) as page:
        page.open(both)
        assert page.do("measure")["found"] == ["0", "0", "8", "2"]
        assert page.do("measure", area=area)["found"] == ["0", "0", "2", "2"]
        assert page.do("measure", area=area, advanced=True)["found"] == ["0", "1", "2", "3"]
        frame = page.frame_after([page.do("edit", edit=edit) for edit in edits][-1])
        assert (frame.cells, frame.generation) == (expected, 0)
        assert page.frame_after([page.do("undo") for _ in edits][-1]).cells == first | row
        entries = [{"generation": "0", "edit": e} for e in [{"kind": "load", "text": both}, *edits]]
        restored = page.do("restore", entries=entries, generation="0")
        assert page.frame_after(restored).cells == expected
