"""`engine.World` as a program uses it. NumPy and the plain reference give the expected cells."""

import copy
import io
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

import engine
from tests.support import reference
from tests.support.cells import alive
from webapp.presets import PRESETS

R_PENTOMINO = [[0, 1, 1], [1, 1, 0], [0, 1, 0]]
R_CELLS = reference.picture(".oo oo. .o.")
MANY = "345/2/256"
FAR = 10**30


def random_states(seed, states=256):
    """Its corners are filled, so that its bounds are the whole array."""
    chance = np.random.default_rng(seed)
    shape = chance.integers(1, 80, 2)
    array = chance.integers(1, states, shape) * (chance.random(shape) < 0.5)
    array[[0, -1], [0, -1]] = 1
    return array


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("at", [(0, 0), (-37, 5), (FAR, -FAR)])
def test_arrays_go_in_and_out(seed, at):
    array = random_states(seed)
    world = engine.from_array(array, rule=MANY, at=at)
    left, top = at
    wanted = {(left + x, top + y, array[y, x]) for y, x in np.argwhere(array).tolist()}
    assert set(world.cells()) == wanted
    assert np.asarray(world).dtype == np.uint8
    assert np.array_equal(world, array)
    around = (left - 2, top - 2, world.bounds[2] + 2, world.bounds[3] + 2)
    assert np.array_equal(world.to_array(around), np.pad(array, 2))


@pytest.mark.parametrize("kind", [list, bool, float, np.int8, np.uint64])
def test_any_kind_of_number_will_do(kind):
    rows = R_PENTOMINO if kind is list else np.asfortranarray(np.array(R_PENTOMINO, kind))
    assert alive(engine.from_array(rows).cells()) == R_CELLS


def test_a_world_keeps_no_tie_to_its_arrays():
    array = np.ones((2, 2), np.uint8)
    world = engine.from_array(array)
    array[:] = world.to_array()[:] = 0
    assert world.population == 4
    assert engine.from_array([]).to_array().shape == (0, 0)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: engine.from_array([[0, 2]]), r"array\[0, 1\] is 2.*0 to 1"),
        (lambda: engine.from_array([[256]], rule=MANY), "0 to 255"),
        (lambda: engine.from_array([[-1]]), "is -1"),
        (lambda: engine.from_array([[0.5, np.nan]]), "is 0.5"),
        (lambda: engine.from_array([[1], [1, 1]]), "same length"),
        (lambda: engine.from_array("bo$2bo!"), "rows of numbers"),
        (lambda: engine.from_array(np.ones((2, 2, 3))), r"\(2, 2, 3\)"),
        (lambda: engine.from_array([[1]], at=(0.5, 0)), "whole numbers"),
        (lambda: engine.from_array(np.ones((8, 8)), rule="B3/S23:T8,8"), "x from -4 to 3"),
        (lambda: engine.from_array([[1]], rule=lambda cell, around: 0), "make_rule"),
        (lambda: engine.World([[0, 1], [1, 1]]), "from_array"),
        (lambda: engine.loads([[0, 1], [1, 1]]), "from_array"),
        (lambda: engine.identify("glider"), "takes a world"),
        (lambda: engine.named("block").step(1e3), "whole numbers"),
        (lambda: engine.make_rule(lambda cell, around: around == 3), "not a number"),
        (lambda: engine.make_rule(lambda cell, around: cell and around in (2, 3)), "not a number"),
        (lambda: engine.named("no such thing"), "no pattern called"),
        (lambda: engine.named("block").to_array((0, 0, FAR, 0)), "too large"),
        (lambda: engine.named("block").to_array((5, 5, 0, 0)), "is empty"),
        (lambda: engine.named("block")[0], r"world\[x, y\]"),
        (lambda: engine.named("block")[0:2, 0], r"world\[x, y\]"),
        (lambda: engine.named("block").__setitem__((0, 0), 2), "0 to 1"),
        (lambda: engine.loads("o!", rule="B3/S23:T8,8").__setitem__((4, 0), 1), "outside"),
        (lambda: engine.loads("o!", rule="B3/S23:T8,8").moved(8, 0), "outside"),
        (lambda: engine.loads("o!", rule="ECA30").rotated(), "single row"),
        (lambda: engine.named("block").flipped("z"), "'x' or in 'y'"),
        (lambda: engine.named("block") | engine.loads("o!", rule="B36/S23"), "B36/S23"),
        (lambda: engine.named("block").populations(-1), "negative"),
        (lambda: engine.named("block").dumps(".png"), "cannot write"),
        (lambda: engine.named("block").save("a.rle", gens=3), "animation"),
    ],
)
def test_mistakes_are_explained(mistake, cause):
    with pytest.raises((engine.PatternError, engine.RuleError, engine.LimitError), match=cause):
        mistake()


def test_what_a_reader_leaves_out_is_a_warning_at_the_callers_line():
    with pytest.warns(UserWarning, match="dropped: 2 in all") as caught:
        assert engine.loads("#CXRLE Pos=0,0\nx = 4, y = 1, rule = B3/S23:T4,4\n4o!").population == 2
    assert [each.filename for each in caught] == [__file__]
    assert type(caught[0].message.args[0]) is str


def test_a_fates_name_is_plain_text_that_any_encoder_takes():
    assert type(engine.identify(engine.named("glider")).name) is str


def test_labels_move_with_their_cells():
    world = engine.loads('#C [[ LABEL 1 -3 16 "Hi" ]]\nx = 1, y = 1\no!')
    assert "LABEL 1 -3 16" in world.moved(10, 5).dumps()  # a file counts from its first cell


def test_a_rule_that_is_its_own_name_is_said_once():
    assert repr(engine.from_array([[1]], rule="JvN29")).count("JvN29") == 1


def test_cells_are_set_between_steps():
    chance, world, cells = np.random.default_rng(1), engine.from_array([]), set()
    for _ in range(20):
        for x, y in chance.integers(-6, 6, (30, 2)).tolist():
            assert world[x, y] == ((x, y) in cells)
            world[x, y] = 1 - world[x, y]
            cells ^= {(x, y)}
        if chance.random() < 0.5:
            assert world.population == len(cells)
        world.step()
        cells = reference.step(cells)
    world[FAR, -FAR] = True
    assert alive(world.cells()) == cells | {(FAR, -FAR)}


def test_patterns_by_name_and_by_code():
    assert engine.identify(engine.named("LWSS")).apgcode == "xq4_6frc"
    assert engine.identify(engine.named("xq4_153")).name.lower() == "glider"


@pytest.mark.parametrize("seed", range(4))
def test_moving_and_turning_agree_with_numpy(seed):
    array = random_states(seed)
    world = engine.from_array(array, rule=MANY, at=(7, -3))
    for turns in range(-2, 6):
        assert np.array_equal(world.rotated(turns), np.rot90(array, -turns))
        assert world.rotated(turns).bounds[:2] == (7, -3)
    assert np.array_equal(world.flipped("x"), np.fliplr(array))
    assert np.array_equal(world.flipped("y"), np.flipud(array))
    assert world.moved(-7, 3).same_cells(engine.from_array(array, rule=MANY))
    assert not world.moved(1, 0).same_cells(world)


def test_hexagons_turn_by_sixths_and_keep_their_fate():
    world = engine.from_array(random_states(0, 2), rule="B2/S34H")
    assert world.rotated(6).same_cells(world)
    for turned in (world.rotated(), world.flipped("x"), world.flipped("y")):
        assert not turned.same_cells(world)
        assert turned.populations(5) == world.populations(5)


@pytest.mark.parametrize("seed", range(4))
def test_combining_agrees_with_numpy(seed):
    first = engine.from_array(random_states(seed), rule=MANY)
    second = engine.from_array(random_states(seed + 9), rule=MANY, at=(-3, 2))
    box = (-3, 0, 90, 90)
    a, b = first.to_array(box), second.to_array(box)
    assert np.array_equal((first | second).to_array(box), np.where(a, a, b))
    assert np.array_equal((first & second).to_array(box), np.where(b, a, 0))
    assert np.array_equal((first - second).to_array(box), np.where(b, 0, a))
    assert np.array_equal((first ^ second).to_array(box), np.where(a * 1.0 * b, 0, a + b))


@pytest.mark.parametrize("duplicate", [engine.World.copy, copy.copy, copy.deepcopy])
def test_a_copy_goes_on_by_itself(duplicate):
    world = engine.from_array(R_PENTOMINO)
    world.step(2)
    other = duplicate(world)
    other.step(10)
    assert (world.generation, world.population) == (2, 7)
    assert alive(other.cells()) == reference.run(R_CELLS, 12)
    assert other != world
    assert len({world, other}) == 2


def test_every_kind_of_world_pickles_and_either_works_or_says_why():
    for preset in PRESETS.values():
        world = engine.World(preset.pattern())
        back = pickle.loads(pickle.dumps(world))
        assert back.snapshot() == world.snapshot()
        assert pickle.loads(pickle.dumps(world.rule)) == world.rule == copy.deepcopy(world.rule)
        at = world.bounds[:2] if world.bounds else (0, 0)
        assert engine.from_array(world, rule=world.rule, at=at).same_cells(world)
        for change in (world.rotated, world.flipped, lambda w=world: w.moved(1, 1)):
            try:
                assert change().population == world.population
            except engine.PatternError as refusal:
                assert str(refusal).endswith(".")  # noqa: PT017


def test_threads_take_turns():
    world = engine.from_array(R_PENTOMINO)

    def work(_):
        for _ in range(10):
            world.step(5)
            assert world.to_array().any()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert alive(world.cells()) == reference.run(R_CELLS, 200)


def test_looking_ahead_leaves_the_world_as_it_is(tmp_path):
    world = engine.from_array(R_PENTOMINO)
    assert world.populations(20) == [len(reference.run(R_CELLS, n)) for n in range(21)]
    world.save(tmp_path / "a.gif", gens=7)
    world.save(tmp_path / "a.png")
    assert Image.open(tmp_path / "a.gif").n_frames == 8
    assert Image.open(io.BytesIO(world.animate(3).gif)).n_frames == 4
    assert Image.open(tmp_path / "a.png").format == "PNG"
    assert world.generation == 0
    assert engine.loads(world.dumps(".mc")).same_cells(world)


def test_a_picture_of_a_line_shows_its_past(tmp_path):
    world = engine.from_array([1], rule="ECA90")
    world.step(40)
    world.save(tmp_path / "a.png")
    width, height = Image.open(tmp_path / "a.png").size
    assert width / height == pytest.approx(83 / 43)


def test_a_world_describes_itself_and_its_name_stays_text():
    world = engine.loads("#N <b>Mine\nx = 3, y = 1\n3o!")
    assert repr(world) == "<World: <b>Mine, Life (B3/S23), generation 0, 3 cells, 3 by 1>"
    assert "<b>" not in world._repr_html_()


@pytest.mark.parametrize("seed", range(4))
def test_a_loop_of_single_steps_may_be_broken_by_anything(seed):
    chance = np.random.default_rng(seed)
    world, cells, generation = engine.from_array(R_PENTOMINO), R_CELLS, 0
    for act in chance.choice(["step", "set", "jump", "look"], 400, p=[0.94, 0.02, 0.02, 0.02]):
        if act == "set":
            x, y = chance.integers(-70, 70, 2).tolist()
            row = {(x + dx, y) for dx in range(3)}
            for place in row:
                world[place] = 1
            cells = cells | row
        elif act == "look":
            assert alive(world.cells()) == cells
        else:
            count = 1 if act == "step" else 4
            world.step(count)
            cells, generation = reference.run(cells, count), generation + count
        assert (world.generation, world.population) == (generation, len(cells))
    assert alive(world.cells()) == cells
