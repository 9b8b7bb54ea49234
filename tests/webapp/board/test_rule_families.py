"""Rules whose cells point somewhere, or whose future depends on place and time."""

import pytest

import engine
from engine.jobs import finish
from engine.pattern import Pattern
from engine.rules import parse_rule
from engine.turning import Pose
from tests.support.cells import alive, patch, states_of, tree
from tests.support.reference import picture
from webapp.presets import PRESETS
from webapp.protocol.api import GhostRequest
from webapp.protocol.comparison import Difference
from webapp.protocol.edits import Carry
from webapp.protocol.fields import Area
from webapp.routes.paste_preview import reshape
from webapp.sharing.link_store import LinkStore
from webapp.sharing.links import open_link, path_for
from webapp.sharing.pasted_links import parameters_in


def after(pattern, generations):
    world = engine.World(pattern)
    world.step(generations)
    return world.snapshot()


def ghost(pattern, **request):
    text = finish(reshape(GhostRequest(engine.formats.compact(pattern), **request))).text
    return engine.loads(text).snapshot()


@pytest.mark.parametrize("pose", [Pose(1), Pose(3), Pose(0, True), Pose(1, True), Pose(2, True)])
def test_a_turned_circuit_runs_as_the_circuit_turned(pose):
    start = PRESETS["nobili-crossing"].pattern()
    turn = Carry(1, Area("-5", "-5", "20", "20"), pose, "0", "0")
    for generation in range(5, 14):
        turned = turn.apply(after(start, generation))
        assert after(turned, 3).cells == turn.apply(after(start, generation + 3)).cells


@pytest.mark.parametrize("name", ["nobili-crossing", "billiard-balls"])
def test_a_world_turned_in_python_runs_the_same(name):
    world = engine.loads(engine.formats.compact(PRESETS[name].pattern()))
    turned = world.rotated(1).flipped("y")
    world.step(21)
    turned.step(21)
    assert turned.same_cells(world.rotated(1).flipped("y"))


def test_a_ghost_turns_its_arrows():
    row = engine.loads("x = 2, y = 1, rule = JvN29\nIR!").snapshot()  # right, and special up
    assert states_of(ghost(row, turn="clockwise").cells) == {(0, 0): 12, (0, 1): 17}


@pytest.mark.parametrize("turn", ["clockwise", "anticlockwise", "flip-x", "flip-y"])
@pytest.mark.parametrize("generation", [0, 1])
def test_a_turned_ghost_keeps_its_blocks(turn, generation):
    start = Pattern(
        tree(patch(3, 1, 0, 8) - {(8, y) for y in range(8)}), parse_rule("BBM"), generation
    )
    turned_first, run_first = after(ghost(start, turn=turn), 9), ghost(after(start, 9), turn=turn)
    assert turned_first.cells.shape == run_first.cells.shape


@pytest.mark.parametrize("rule", ["B3/S23|B2/S", "Critters", "B03/S23"])
def test_a_ghost_that_is_advanced_twice_meets_both_halves_of_its_rule(rule):
    start = Pattern(tree(patch(4, 0, 0, 8)), parse_rule(rule))
    assert (
        ghost(ghost(start, advance_under=rule), advance_under=rule).cells == after(start, 2).cells
    )


@pytest.mark.parametrize(
    "rule",
    ["Critters:T20,20", "B3/S23|B2/S", "R2,C2,S2,B0,3,N+", "R2,C2,S2,B3,N#", "R1,C2,S2,B2,N@5B"],
)
def test_a_link_keeps_the_place_and_the_generation(rule, tmp_path):
    start, store = Pattern(tree(patch(5, -3, 1, 7)), parse_rule(rule), 3), LinkStore(tmp_path)
    address = f"http://localhost/{path_for(start, store)}"
    reading, _ = open_link(parameters_in(address.encode()), store)
    assert reading.pattern == start


def test_a_second_board_may_have_a_custom_neighbourhood():
    beside = Difference.parse("rule:R1,C2,S2,B2,N@5B").rule_beside(parse_rule("Life:T20"))
    assert str(beside) == "R1,C2,S2,B2,N@5B:T20,20"


def test_huttons_arm_writes_its_word():
    cells = states_of(after(PRESETS["hutton-writer"].pattern(), 1500).cells)
    written = tree({cell for cell, state in cells.items() if state == 25})
    word = """
        ###.###.###.##..###
        #.#.#....#..#.#..#.
        ###.##...#..##...#.
        #...#....#..#.#..#.
        #...###..#..#.#.###
    """
    assert alive(written.moved_to(0, 0)) == picture(word)


@pytest.mark.parametrize(("name", "height"), [("billiard-balls", 36), ("falling-sand", 127)])
def test_walls_and_floors_hold_everything_in(name, height):
    start = PRESETS[name].pattern()
    later = after(start, 1001).cells
    assert later.population == start.cells.population
    assert later.bounds.bottom == start.cells.bounds.bottom
    assert later.bounds.height <= height
