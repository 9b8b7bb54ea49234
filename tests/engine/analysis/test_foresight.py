"""Outcomes of moves, lanes, and the search for a place, against plain Life and known reactions."""

import math
import random
from dataclasses import replace

import pytest

import engine
from engine.analysis.foresight.lanes import lanes_of
from engine.analysis.foresight.outcomes import Foresight
from engine.analysis.foresight.places import PlaceFinder, shifts_by_ring, variants_of
from engine.jobs import finish
from engine.steppers import Resources
from tests.support import reference

RESOURCES = Resources(threads=1)
GLIDER = "bo$2bo$3o!"


def gun(generation=60):
    world = engine.named("Gosper glider gun")
    world.step(generation)
    return world


def cells_of(pattern):
    return {(x, y) for x, y, _ in pattern.cells}


def at(rle, x, y):
    world = engine.loads(rle)
    return world.moved(x - world.bounds.left, y - world.bounds.top)


def eater(x, y):
    return at("2o$o$b3o$3bo!", x, y)


def outcome_of(board, piece):
    foresight, after = Foresight(board.snapshot(), 100_000, RESOURCES), (board | piece).snapshot()
    fate = finish(foresight.fate_of(after))
    return finish(foresight.outcome_of(after, piece.snapshot().cells, fate))


def test_an_eater_eats_the_stream_just_where_plain_life_says_so():
    said = {}
    for x in range(32, 46):
        cells = reference.run(cells_of((gun() | eater(x, 26)).snapshot()), 90)
        is_eating = reference.run(cells, 30) == cells
        said[x] = outcome_of(gun(), eater(x, 26)).effect.words
        assert (said[x] == "Eats the stream") == is_eating
    assert set(said.values()) == {
        "Misses the stream",
        "The stream breaks through",
        "Eats the stream",
    }


@pytest.mark.parametrize(("generation", "x", "y"), [(302, 39, 26), (0, 37, 24), (0, 87, 74)])
def test_an_eater_is_recognised_however_many_gliders_fly_before_or_beyond_it(generation, x, y):
    board = gun(generation) | eater(x, y)
    outcome = outcome_of(gun(generation), eater(x, y))
    assert (outcome.fate.kind, outcome.effect.words) == ("settles", "Eats the stream")
    assert engine.identify(board) == outcome.fate
    settled = reference.run(cells_of(board.snapshot()), outcome.fate.settles_at - generation)
    assert len(reference.run(settled, 30)) == len(settled) == outcome.fate.population


def test_effects_are_named_by_what_is_made_and_lost():
    glider = at(GLIDER, 0, 0)
    assert outcome_of(glider, at("2o$2o!", 20, 0)).effect.words == "Disturbs nothing"
    assert outcome_of(glider, at("2o!", 20, 0)).effect.words == "Vanishes without a trace"
    words = {outcome_of(glider, eater(x, 10)).effect.words for x in range(7, 14)}
    assert "Eats a glider" in words
    # On an empty board there is only the verdict.
    alone = outcome_of(engine.loads("o!") - engine.loads("o!"), at("3o$bo!", 0, 0))
    assert (alone.effect, alone.becomes) == (None, "Becomes an oscillator, period 2")


def test_the_picture_of_a_result_is_the_board_at_that_generation():
    chance = random.Random(3)
    for _ in range(8):
        board, piece = at("2o$2o!", 0, 0), at(GLIDER, chance.randint(-12, -5), -9)
        result = outcome_of(board, piece).result
        start = cells_of((board | piece).snapshot())
        assert cells_of(result) == reference.run(start, result.generation)


def lanes_in(world):
    left, top, _, _ = world.bounds
    lanes = finish(lanes_of(world.snapshot(), RESOURCES))
    return [lane._replace(start=(lane.start[0] + left, lane.start[1] + top)) for lane in lanes]


def distances(lane, cell):
    """How far along a lane a cell's middle is, and how far to its side."""
    x, y = cell[0] + 0.5 - lane.start[0], cell[1] + 0.5 - lane.start[1]
    dx, dy = lane.orbit.dx, lane.orbit.dy
    return (x * dx + y * dy) / math.hypot(dx, dy), abs(x * dy - y * dx) / math.hypot(dx, dy)


@pytest.mark.parametrize("name", ["Glider", "LWSS"])
@pytest.mark.parametrize("turns", range(4))
def test_a_ship_stays_in_its_lane_and_fills_it(name, turns):
    ship = engine.named(name).rotated(turns).moved(-70, 33)
    [lane] = lanes_in(ship)
    assert (lane.length, lane.period) == (None, None)
    later = [cell for n in range(40, 44) for cell in reference.run(cells_of(ship.snapshot()), n)]
    along, aside = zip(*(distances(lane, cell) for cell in later), strict=True)
    assert min(along) > 5
    assert lane.width / 2 - 1 < max(aside) < lane.width / 2


def test_a_stream_has_its_period_before_it_starts_and_ends_at_an_eater():
    [lane] = lanes_in(gun(0))
    assert (lane.orbit.name, lane.period, lane.length) == ("Glider", 30, None)
    [lane] = lanes_in(gun() | eater(39, 26))
    assert lane.period == 30
    assert lane.length == pytest.approx(distances(lane, (39, 26))[0], abs=5)
    assert [lane.period for lane in lanes_in(engine.named("Simkin glider gun"))] == [120]
    assert lanes_in(engine.named("Pulsar")) == []


@pytest.mark.parametrize(("name", "count"), [("Block", 1), ("Eater 1", 8), ("Glider", 16)])
def test_variants_are_the_distinct_turns_and_phases(name, count):
    assert len(finish(variants_of(engine.named(name).snapshot(), RESOURCES))) == count


def test_the_search_finds_the_known_reactions_of_a_glider_with_a_block():
    block = at("2o$2o!", 0, 0)

    def piece_of(shift):
        return at(GLIDER, shift[0] - 12, shift[1] - 12).snapshot()

    def make(shift):
        return replace(piece_of(shift), cells=piece_of(shift).cells.pasted(block.snapshot().cells))

    finder = PlaceFinder(Foresight(block.snapshot(), 100_000, RESOURCES), make, piece_of)
    finish(finder.search(shifts_by_ring(block.rule)))
    found = {place.outcome.effect.words: place.move for place in finder.places}
    assert finder.tried == 121
    # The two kill each other, pull the block, or make a honey farm or a pi-heptomino.
    assert list(found)[-2:] == ["Makes a mess", "Disturbs nothing"]
    for words, population in [
        ("Leaves nothing at all", 0),
        ("Makes a block", 4),
        ("Makes 4 \u00d7 beehive", 24),
        ("Makes a mess", 55),
    ]:
        assert len(reference.run(cells_of(make(found[words])), 260)) == population
