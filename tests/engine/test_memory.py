"""Work asks for memory before it takes it, and a refusal leaves the world whole."""

import gzip
import tracemalloc
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from engine import LimitError, World, formats
from engine.analysis import find_fate, objects_in
from engine.analysis.forecast import Forecast
from engine.export import IMAGES, still
from engine.jobs import finish
from engine.kinds import draw, kind_of
from engine.memory import BUDGET
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.randomness import soup, symmetric_soup
from engine.rules import parse_rule
from engine.steppers import Resources
from engine.turning import Pose, reposed
from engine.view import Box, View
from tests.engine.formats.test_bitmaps import saved, sheet
from tests.support.files import zipped
from webapp.sharing import previews
from webapp.sharing.links import Opening

MEGABYTE = 1 << 20
SMALL_CHANGE = MEGABYTE // 2  # Python's own objects, and arrays too small to ask for


class Account:
    """A budget that remembers the most that it lent."""

    def __init__(self, limit, world=None):
        self.limit, self.world = limit, world
        self.lent = self.most = 0

    def held(self):
        return self.lent + (self.world.nbytes() if self.world else 0)

    def available(self):
        return self.limit - self.held()

    def borrow(self, nbytes):
        if nbytes > self.available():
            raise LimitError("The budget is spent.")
        self.lent += nbytes
        self.most = max(self.most, self.held())

    def repay(self, nbytes):
        self.lent -= nbytes


@contextmanager
def spending(megabytes, world=None):
    """Afterwards the account's `peak` is the most that was really allocated."""
    account = Account(int(megabytes * MEGABYTE), world)
    token = BUDGET.set(account)
    tracemalloc.start()
    try:
        yield account
    finally:
        account.peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        BUDGET.reset(token)


@cache
def random_pattern(side, rule="B3/S23"):
    rule = parse_rule(rule)
    return Pattern(soup(Box.at(-side // 2, -side // 2, side, side), 0.5, 1, rule.states - 1), rule)


def cells(side=2048, rule="345/2/256"):
    return random_pattern(side, rule).cells


def reading(side, suffix, rule="B3/S23", packed=str):
    data = packed(formats.write(random_pattern(side, rule), suffix))
    return lambda: formats.read(data)


def calling(function, *arguments):
    return lambda: function(*arguments)


def stepped(side, rule="B3/S23", algorithm="auto"):
    world = World(random_pattern(side, rule), Resources(algorithm=algorithm))
    world.step()
    return world


def stepper_of(*arguments):
    return stepped(*arguments)._stepper


# Each makes what the work starts from, and returns the work.
WORK = {
    "soup": lambda: calling(soup, Box.at(0, 0, 4096, 4096), 0.5, 1),
    "soup of many states": lambda: calling(soup, Box.at(0, 0, 2048, 2048), 0.5, 1, 255),
    "wide soup": lambda: calling(soup, Box.at(0, 0, 1_000_000, 8), 0.5, 1),
    "symmetric soup": lambda: calling(symmetric_soup, Box.at(0, 0, 2048, 2048), 0.5, 1, 1, "C4_4"),
    "turn on a lattice": lambda: calling(
        reposed, cells(999), parse_rule("B2/S34H").lattice, cells(999).bounds, Pose(), Pose(1)
    ),
    "points": lambda: calling(Quadtree.from_points, *np.arange(100_000).reshape(2, -1) * 40),
    "paste": lambda: calling(cells().pasted, cells().moved(999, 7)),
    "crop": lambda: calling(cells().cropped, Box(-999, -999, 999, 999)),
    "turn": lambda: calling(cells().turned, "clockwise", cells().bounds),
    "recolour": lambda: calling(cells().recoloured, [0, *[1, 2, 3] * 85]),
    "draw": lambda: calling(cells().drawn, 0, 0, np.array([[1, 2]]), 3),
    "render": lambda: calling(cells().render, View(-999, -999, 2000, 2000)),
    "render from afar": lambda: calling(cells().render, View(-999, -999, 999, 999, 1)),
    "list runs": lambda: cells(512).runs,
    "write RLE": lambda: calling(formats.compact, random_pattern(2048)),
    "write macrocell": lambda: calling(formats.write, random_pattern(2048), ".mc"),
    "write states": lambda: calling(formats.write, random_pattern(1024, "345/2/256"), ".mc"),
    "write plaintext": lambda: calling(formats.write, random_pattern(2048), ".cells"),
    "write Life": lambda: calling(formats.write, random_pattern(400), ".lif"),
    "read RLE": lambda: reading(2048, ".rle"),
    "read stored": lambda: calling(formats.read_stored, formats.compact(random_pattern(2048))),
    "read states": lambda: reading(1024, ".rle", "345/2/256"),
    "read macrocell": lambda: reading(2048, ".mc"),
    "read macrocell states": lambda: reading(512, ".mc", "345/2/256"),
    "read plaintext": lambda: reading(2048, ".cells"),
    "read Life": lambda: reading(200, ".lif"),
    "read MCell": lambda: calling(formats.read, "#MCell\n" + f"#L {'.A' * 30}$\n" * 20_000),
    "read matrix": lambda: calling(formats.read, ("01" * 150 + "\n") * 300),
    "read CSV": lambda: calling(formats.read, (",x" * 150 + "\n") * 150),
    "read narrow grid": lambda: calling(formats.read, "-X\nXX\n" * 3000),
    "read coordinates": lambda: calling(formats.read, "".join(f"{n} 7\n" for n in range(5000))),
    "read picture": lambda: calling(formats.read, saved(np.eye(900, dtype=bool), "PNG")),
    "read workbook": lambda: calling(formats.read, sheet([[0, 1] * 30] * 60)),
    "gunzip": lambda: reading(2048, ".rle", packed=lambda text: gzip.compress(text.encode(), 1)),
    "unzip": lambda: reading(2048, ".rle", packed=lambda text: zipped({"a.rle": text})),
    "load tiles": lambda: calling(stepped, 4096, "B3/S23", "tiles"),
    "load torus": lambda: calling(stepped, 4096, "B3/S23:T4096,4096"),
    "load planes": lambda: calling(stepped, 2048, "345/2/256", "tiles"),
    "load states": lambda: calling(stepped, 2048, "JvN29", "tiles"),
    "snapshot of tiles": lambda: stepper_of(4096).snapshot,
    "snapshot of planes": lambda: stepper_of(2048, "345/2/256", "tiles").snapshot,
    "snapshot of states": lambda: stepper_of(2048, "JvN29", "tiles").snapshot,
    "snapshot of small leaves": lambda: stepper_of(2048, "JvN29", "hashlife").snapshot,
    "snapshot of HashLife": lambda: stepper_of(4096, "B3/S23", "hashlife").snapshot,
    "render tiles": lambda: calling(stepped(4096).render, View(-2048, -2048, 999, 999, 2)),
    "render states": lambda: calling(stepped(2048, "JvN29").render, View(0, 0, 999, 999)),
    "render states from afar": lambda: calling(
        stepped(2048, "345/2/256", "tiles").render_states, View(-999, -999, 999, 999, 1)
    ),
}


@pytest.mark.parametrize("prepare", WORK.values(), ids=WORK)
def test_the_peak_is_within_what_was_borrowed(prepare):
    work = prepare()
    work()  # compiles
    with spending(256) as account:
        work()
    assert account.peak <= account.most + SMALL_CHANGE
    assert account.most <= 5 * account.peak + 8 * MEGABYTE
    assert account.lent == 0
    with spending(account.peak / MEGABYTE / 2) as tight, pytest.raises(LimitError):
        work()
    assert tight.peak <= tight.limit + SMALL_CHANGE


@cache
def ash(side):
    """Blocks and blinkers, and a glider that leaves them."""
    tile = np.zeros((16, 16), np.uint8)
    tile[1:3, 1:3] = tile[8, 6:9] = 1
    states = np.pad(np.tile(tile, (side, side)), (0, 8))
    states[-3:, -3:] = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    return Pattern(Quadtree.from_array(states))


def solid(side):
    rule = replace(parse_rule("3D5..7/6"), side=side)
    return Pattern(kind_of(rule).soup(rule, side, 0.3, 1), rule)


def pictured(pattern, suffix):
    return draw(still(pattern), IMAGES[suffix])


# Each makes a job from a pattern.
JOBS = {
    "PNG": (lambda: random_pattern(2048), lambda pattern: pictured(pattern, ".png")),
    "SVG": (lambda: random_pattern(400), lambda pattern: pictured(pattern, ".svg")),
    "hexagons": (lambda: random_pattern(1024, "B2/S34H"), lambda it: pictured(it, ".png")),
    "solid": (lambda: solid(40), lambda pattern: pictured(pattern, ".png")),
    "preview": (
        lambda: random_pattern(4096),
        lambda pattern: previews.picture(pattern, Opening(2)),
    ),
    "objects": (lambda: ash(50), objects_in),
    "forecast": (
        lambda: World(random_pattern(2048)),
        lambda world: Forecast(world.rule).next_states(world, Box.at(0, 0, 1500, 1500)),
    ),
}


@pytest.mark.parametrize(("prepare", "job_for"), JOBS.values(), ids=JOBS)
def test_pictures_and_analysis_stay_within_what_they_borrow(prepare, job_for):
    subject = prepare()
    finish(job_for(subject))  # compiles
    with spending(256) as account:
        finish(job_for(subject))
    assert 2 * SMALL_CHANGE < account.peak <= account.most + SMALL_CHANGE
    assert account.lent == 0
    with spending(account.peak / MEGABYTE / 3) as tight, pytest.raises(LimitError):
        finish(job_for(subject))
    assert tight.peak <= tight.limit + SMALL_CHANGE
    assert tight.lent == 0


def test_a_search_without_the_memory_for_an_answer_says_unknown():
    finish(find_fate(ash(2)))  # compiles
    with spending(256) as account:
        census = finish(find_fate(ash(60))).census
    assert census == {"xs4_33": 3600, "xp2_7": 3600, "xq4_153": 1}
    assert account.peak <= account.most + SMALL_CHANGE
    with spending(account.peak / MEGABYTE / 2) as tight:
        assert finish(find_fate(ash(60))).kind == "unknown"
    assert tight.peak <= tight.limit + SMALL_CHANGE
    assert account.lent == tight.lent == 0


@pytest.mark.parametrize(
    ("side", "rule", "megabytes"),
    [(4096, "B3/S23", 20), (4096, "B3/S23:T4100,4100", 20), (8192, "B3/S23", 80)],
)
def test_large_soups_load_and_run_in_little_memory(side, rule, megabytes):
    compiled = stepped(2048, rule, "tiles")
    assert compiled.snapshot().cells.population == compiled.population
    with spending(megabytes) as account:
        world = World(random_pattern.__wrapped__(side, rule), Resources(algorithm="tiles"))
        account.world = world
        world.step(2)
        assert world.snapshot().cells.population == world.population
    assert account.peak < account.limit


@pytest.mark.parametrize(
    ("rule", "algorithm"),
    [("B23/S", "tiles"), ("B23/S", "hashlife"), ("B23/S", "auto"), ("/2/3", "auto")],
)
def test_a_world_stops_whole_within_its_budget(rule, algorithm):
    start = random_pattern(16, rule)
    world = World(start, Resources(algorithm=algorithm))
    world.prepare()
    with spending(4 if rule == "/2/3" else 1, world) as account:
        with pytest.raises(LimitError, match="The budget is spent"):
            world.step(100_000)
        assert world.nbytes() <= account.limit
    assert account.peak <= account.limit + SMALL_CHANGE
    unlimited = World(start)
    unlimited.step(world.generation)
    assert world.generation > 100
    assert world.snapshot() == unlimited.snapshot()


def test_a_glider_after_a_jump_reserves_little():
    world = World(formats.read("bo$2bo$3o!")[0].pattern, Resources(algorithm="hashlife"))
    world.prepare()
    with spending(10_000) as account:
        world.step(2**40)
    assert account.peak < MEGABYTE
