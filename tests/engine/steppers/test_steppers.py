"""Each algorithm, and switching between them, against the reference and bgolly."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import chain, repeat

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.pattern import Pattern
from engine.randomness import soup
from engine.rules import parse_rule
from engine.steppers import Resources
from engine.steppers.hashlife import HashLife
from engine.steppers.hashlife.heap import Heap
from engine.steppers.tiles import Tiles
from engine.view import Box, View
from tests.support import reference
from tests.support.cells import alive, patch, tree
from tests.support.server import ROOT

R_PENTOMINO = "b2o$2o$bo!"
GLIDER = "bo$2bo$3o!"

places = st.integers(-70, 70)
patches = st.builds(patch, st.integers(0, 999), places, places, st.integers(1, 14))


def world_of(pattern, **resources) -> engine.World:
    pattern = engine.loads(pattern).snapshot() if isinstance(pattern, str) else pattern
    return engine.World(pattern, Resources(**resources))


def stop_after(calls: int):
    return chain(repeat(True, calls - 1), repeat(False)).__next__


@settings(max_examples=40)
@given(
    patches, st.lists(st.tuples(st.sampled_from([Tiles, HashLife]), st.integers(1, 40)), max_size=4)
)
def test_cells_pass_from_one_algorithm_to_the_other(cells, legs):
    pattern = Pattern(tree(cells))
    for algorithm, generations in legs:
        stepper, remaining = algorithm(pattern, Resources()), generations
        while remaining:
            remaining -= stepper.advance(remaining)
        pattern = replace(pattern, cells=stepper.snapshot())
    assert alive(pattern.cells) == reference.run(cells, sum(count for _, count in legs))


def test_auto_changes_its_mind_in_mid_run_and_agrees_with_golly(golly, tmp_path):
    world, used = world_of(Pattern(soup(Box.at(0, 0, 200, 200), 0.5, 3))), []

    def watch():
        used.append(type(world._stepper._inner))
        return True

    world.save(tmp_path / "soup.rle")
    world.step(50, keep_going=watch)
    world.step(2**40 - 50, keep_going=watch)
    assert (used[0], used[-1]) == (Tiles, HashLife)
    flags = ["-m", str(2**40), "-i", str(2**40), "-o", tmp_path / "result.mc"]
    golly.call(*flags, tmp_path / "soup.rle", algorithm="HashLife")
    assert world.snapshot() == engine.load(tmp_path / "result.mc").snapshot()


@pytest.fixture
def collections(monkeypatch):
    """Counts garbage collections, which still take place."""
    counted, collect = [], Heap.collect
    monkeypatch.setattr(Heap, "collect", lambda *given: counted.append(1) or collect(*given))
    return counted


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("memory", [20_000, 30_000])
def test_hashlife_is_exact_while_it_collects_constantly(collections, seed, memory):
    cells = patch(seed, -9, -9, 30)
    world = world_of(Pattern(tree(cells)), algorithm="hashlife", memory=memory)
    for generations in (128, 1, 64, 107):
        world.step(generations)
        assert world.population == len(alive(world.cells()))
    assert alive(world.cells()) == reference.run(cells, 300)
    assert collections


@pytest.mark.parametrize("algorithm", ["hashlife", "auto"])
@pytest.mark.parametrize("calls", [1, 2, 5, 9, 23, 60])
def test_a_cancelled_jump_leaves_a_whole_generation(algorithm, calls):
    # This rule never calms down, so that tiles can follow however far the jump gets.
    start = Pattern(soup(Box.at(0, 0, 200, 200), 0.5, calls), parse_rule("B34/S34"))
    world = world_of(start, algorithm=algorithm, memory=2_000_000)
    world.step(2**40, keep_going=stop_after(calls))
    assert world.generation < 2**40
    for generations in (0, 3):
        world.step(generations)
        tiles = world_of(start, algorithm="tiles")
        tiles.step(world.generation)
        assert (world.population, world.snapshot()) == (tiles.population, tiles.snapshot())


@pytest.mark.parametrize("algorithm", ["tiles", "hashlife", "auto"])
def test_past_its_memory_a_world_stops_at_a_whole_generation(algorithm):
    start = Pattern(soup(Box.at(0, 0, 9, 9), 0.5, 1), parse_rule("B23/S"))
    world, unlimited = world_of(start, algorithm=algorithm, memory=100_000), world_of(start)
    for _ in range(2):
        with pytest.raises(engine.LimitError, match=r"more than its 0\.1 MB of memory"):
            world.step(100_000)
    assert world.generation > 30
    unlimited.step(world.generation)
    assert world.snapshot() == unlimited.snapshot()


def test_threads_give_the_same_cells():
    start = Pattern(soup(Box.at(0, 0, 2500, 2500), 0.5, 1))
    alone, together = (world_of(start, algorithm="tiles", threads=count) for count in (1, 3))
    for generations in (41, 1):
        alone.step(generations)
        together.step(generations)
    assert alone.snapshot() == together.snapshot()


@pytest.mark.parametrize("generations", [10**9 + 2, 2**64 + 2, 2**1000 - 2])
def test_a_glider_is_where_it_should_be_at_any_generation(generations):
    world = engine.loads(GLIDER)
    world.step(generations)
    far = generations // 4
    assert alive(world.cells()) == {
        (x + far, y + far) for x, y in reference.run(alive(engine.loads(GLIDER).cells()), 2)
    }
    assert world.render(View(far, far, 9, 9)).sum() == world.population == 5


def test_a_population_past_64_bits_is_exact():
    # One cell under B1357/S1357 makes 8 copies of itself after each power of two.
    world = engine.loads("o!", rule="B1357/S1357")
    world.step(sum(4**power for power in range(25)))
    assert world.population == 8**25


@given(patches, st.integers(0, 12))
def test_hashlife_renders_like_a_snapshot(cells, scale):
    world = world_of(Pattern(tree(cells)), algorithm="hashlife")
    world.step(5)
    view = View(-40 << scale, -30 << scale, 90, 70, scale)
    assert np.array_equal(world.render(view), world.snapshot().cells.render(view))


def test_an_edit_far_from_the_rest_goes_to_hashlife():
    world = engine.loads(R_PENTOMINO)
    world.step(100)
    present = world.snapshot()
    far = engine.loads(GLIDER).snapshot().cells.moved(2**70, -(2**90))
    world.restore(replace(present, cells=present.cells.pasted(far)))
    world.step(1003)
    assert world.population == 116 + 5
    with pytest.raises(engine.LimitError, match="tiles algorithm cannot hold"):
        world_of(world.snapshot(), algorithm="tiles").step()


def test_machine_code_that_is_collected_with_a_cycle_does_not_crash_the_process():
    script = """
import gc
from engine.steppers.bitwise.window import WORD, Emitter
for _ in range(50):
    cycle = [Emitter().compile(WORD(0))]
    cycle.append(cycle)
    del cycle
    gc.collect(0)
"""
    environment = os.environ | {"MALLOC_PERTURB_": "165"}  # spoils freed memory
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environment, check=True)
