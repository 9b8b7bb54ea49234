import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.pattern import Pattern
from engine.randomness import soup
from engine.rules import parse_rule
from engine.steppers import Resources
from engine.view import Box, View
from tests.support import reference
from tests.support.cells import alive, box_of, patch, picture_of, states_of, tree

R_PENTOMINO = "b2o$2o$bo!"
GLIDER = "bo$2bo$3o!"
RULES = [("3", "23"), ("36", "23"), ("3678", "34678"), ("2", ""), ("1", "012345678"), ("38", "018")]

each_algorithm = pytest.mark.parametrize("algorithm", ["tiles", "hashlife"])
places = st.integers(-70, 70)
patches = st.builds(patch, st.integers(0, 999), places, places, st.integers(1, 14))


@each_algorithm
@settings(max_examples=50)
@given(st.sampled_from(RULES), st.lists(st.tuples(patches, st.integers(0, 19)), max_size=4))
def test_steps_and_edits_agree_with_the_reference(algorithm, counts, moves):
    births, survivals = (set(map(int, digits)) for digits in counts)
    rule = parse_rule("B{}/S{}".format(*counts))
    world, expected = engine.World(Pattern(rule=rule), Resources(algorithm=algorithm)), set()
    for cells, generations in moves:
        present = world.snapshot()
        world.restore(replace(present, cells=present.cells.pasted(tree(cells))))
        expected |= cells
        for part in (generations, 1, 3):
            world.step(part)
            expected = reference.run(expected, part, births, survivals)
            assert (world.population, world.bounds) == (len(expected), box_of(expected))
        assert alive(world.cells()) == expected


@each_algorithm
@settings(max_examples=12)
@given(st.sets(st.integers(1, 8)), st.sets(st.integers(0, 8)))
def test_any_rule_agrees_with_the_reference(algorithm, births, survivals):
    cells = patch(1, 30, 30, 20, 0.3) | patch(2, 40, 40, 20, 0.8)
    rule = parse_rule(f"B{''.join(map(str, births))}/S{''.join(map(str, survivals))}")
    world = engine.World(Pattern(tree(cells), rule), Resources(algorithm=algorithm))
    world.step(3)
    assert alive(world.cells()) == reference.run(cells, 3, births, survivals)


@settings(max_examples=15)
@given(st.integers(0, 999), st.lists(st.sampled_from([1, 1, 2, 5, 8, 30, 67, 131]), max_size=12))
def test_sleeping_tiles_wake_when_the_step_size_changes(seed, steps):
    # A pentadecathlon and a figure eight reach over the edge of a tile only in some phases.
    oscillators = reference.picture("..o....o.. oo.oooo.oo ..o....o..")
    eight = reference.picture("oo.... oo.o.. ....o. .o.... ..o.oo ....oo")
    cells = {(x + 46, y + 20) for x, y in oscillators} | {(x + 10, y + 50) for x, y in eight}
    cells |= {(0, 0)} | patch(seed, 90, 90, 8)
    world = engine.World(Pattern(tree(cells)), Resources(algorithm="tiles"))
    for generations in steps:
        world.step(generations)
    assert alive(world.cells()) == reference.run(cells, sum(steps))


@given(patches, places, places, st.integers(0, 8))
def test_a_running_world_renders_its_cells(cells, left, top, scale):
    world, view = (
        engine.World(Pattern(tree(cells)), Resources(algorithm="tiles")),
        View(left, top, 60, 40, scale),
    )
    world.step(2)
    counts = picture_of(dict.fromkeys(reference.run(cells, 2), 1), view)
    expected = np.maximum(counts * 255 >> 2 * scale, counts > 0) if scale else counts
    assert np.array_equal(world.render(view), expected)


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3678/S34678", "B35678/S5678"])
def test_a_soup_agrees_with_golly(golly, tmp_path, rule):
    world = engine.World(Pattern(soup(Box.at(-130, -77, 300, 200), 0.5, 7), parse_rule(rule)))
    world.save(tmp_path / "soup.rle")
    world.step(777)
    assert states_of(world.cells()) == golly.run(tmp_path / "soup.rle", 777)


def test_the_r_pentomino_has_116_cells_at_1103():
    world = engine.loads(R_PENTOMINO)
    world.step(1103)
    assert (world.generation, world.population) == (1103, 116)


def test_a_glider_flies_a_million_generations_in_a_few_tiles():
    world = engine.World(engine.loads(GLIDER).snapshot(), Resources(100_000, algorithm="tiles"))
    world.step(1_000_000)
    assert (world.population, world.bounds) == (5, (250_000, 250_000, 250_002, 250_002))


def test_a_world_far_from_the_origin_runs():
    far = 10**40
    world = engine.loads(f"#CXRLE Pos={far},{-far}\nx = 3, y = 3\n{GLIDER}")
    world.step(400)
    assert world.bounds == (far + 100, 100 - far, far + 102, 102 - far)


@pytest.mark.parametrize("calls", [1, 2, 3, 7])
def test_a_cancelled_step_leaves_a_whole_generation(calls):
    start = Pattern(soup(Box.at(0, 0, 3700, 3700), 0.5, 1))
    world, unbroken = (
        engine.World(start, Resources(threads=1, algorithm="tiles")) for _ in range(2)
    )
    world.step(10**9, keep_going=iter([True] * (calls - 1) + [False]).__next__)
    assert world.generation < 100
    world.step(3)
    unbroken.step(world.generation)
    assert world.snapshot() == unbroken.snapshot()


@pytest.mark.parametrize("generations", [-1, 1.5, "3", 2**1000 + 1])
def test_a_bad_step_count_is_refused(generations):
    with pytest.raises(ValueError, match=r"(?i)generations"):
        engine.loads(GLIDER).step(generations)


def test_preparing_compiles_all_of_hashlife():
    """A kernel that compiled in the midst of a jump would hold up every board of a server."""
    program = f"""
import engine
from engine.steppers.hashlife import kernels, walks
engine.loads('{R_PENTOMINO}').prepare()
used = [walks.mark, walks.sweep, walks.unmark_free, walks.summarise, kernels.enter, kernels.begin]
print([kernel.__name__ for kernel in used if not kernel.signatures])
"""
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"[]"


def test_the_kernels_run_without_vector_extensions():
    program = f"import engine; w = engine.loads('{R_PENTOMINO}'); w.step(1103); print(w.population)"
    generic = os.environ | {"NUMBA_CPU_NAME": "generic"}
    assert subprocess.check_output([sys.executable, "-c", program], env=generic).strip() == b"116"
