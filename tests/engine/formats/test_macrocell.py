import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import formats
from engine.pattern import Pattern
from engine.steppers import Resources
from tests.support.cells import alive, patch, states_of, tree

GLIDER = "[M2] (golly 3.3)\n#R B3/S23\n#G 7\n.*$..*$***$\n4 0 0 0 1\n"

offsets = st.one_of(st.integers(-200, 200), st.integers(-(2**200), 2**200))


def test_the_root_sits_one_row_below_the_centre():
    world = engine.loads(GLIDER)
    assert alive(world.cells()) == {(1, 1), (2, 2), (0, 3), (1, 3), (2, 3)}
    assert world.generation == 7


@given(st.integers(0, 99), st.integers(0, 70), offsets, offsets, st.integers(0, 2**100))
def test_what_is_written_reads_back(seed, side, x, y, generation):
    cells = tree(patch(seed, 0, 0, side)).moved(x, y)
    pattern = Pattern(
        cells, generation=generation, name="N", author="Ä", comments=("4 0", "", " b")
    )
    assert formats.read(formats.write(pattern, ".mc"))[0].pattern == pattern


@pytest.mark.parametrize("name", ["soup.mc", "soup.MC.gz"])
def test_golly_reads_what_is_saved(golly, tmp_path, name):
    world = engine.World(Pattern(tree(patch(1, -77, 13, 90))))
    world.save(tmp_path / name)
    assert golly.run(tmp_path / name, 0, "HashLife") == states_of(world.cells())
    assert engine.load(tmp_path / name).snapshot() == world.snapshot()


def test_gollys_hashlife_patterns_agree_with_bgolly(golly, tmp_path):
    files = sorted((golly.data / "Patterns" / "HashLife").glob("*.mc*"))
    assert len(files) > 15
    for file in files:
        start = engine.load(file).snapshot()
        result, target = tmp_path / "result.mc", start.generation + 200
        golly.call("-m", target, "-i", "200", "-q", "-q", "-o", result, file, algorithm="HashLife")
        world = engine.World(start, Resources(algorithm="hashlife"))
        world.step(200)
        assert world.snapshot().cells == engine.load(result).snapshot().cells, file.name


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("4 1 0 0 0", "Line 2"),  # refers to itself
        ("*$\n5 1 0 0 0", "Line 3"),  # skips a level
        ("*$\n4 1 0 0", "Line 3"),
        (".........*$", "Line 2"),
        ("1 0 2 0 0", "state 2"),
        ("#R B9\n*$", "B9"),
        ("*$\n" + "\n".join(f"{4 + n} {n + 1} 0 0 {n + 1}" for n in range(1500)), "cells across"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(body, cause):
    with pytest.raises(ValueError, match=cause):
        engine.loads(f"[M2]\n{body}\n")


def test_mutated_files_load_or_raise_our_errors():
    chance = random.Random(1)
    text = formats.write(Pattern(tree(patch(1, 0, 0, 20))), ".mc")
    for _ in range(500):
        at = chance.randrange(len(text))
        mutated = (
            text[:at] + chance.choice(["", *"0159 \n*$#-x"]) + text[at + chance.randrange(3) :]
        )
        try:
            assert engine.loads(mutated).population <= 20 * 20 * 4
        except (engine.PatternError, engine.RuleError, engine.LimitError):
            continue


@pytest.mark.parametrize(
    ("data", "cause"),
    [(gzip.compress(GLIDER.encode())[:-9], "gzip"), (gzip.compress(b"\n" * 2**28, 1), "unpacks")],
    ids=["cut short", "bomb"],
)
def test_a_bad_gzip_file_is_refused(data, cause):
    with pytest.raises(ValueError, match=cause):
        engine.loads(data)
