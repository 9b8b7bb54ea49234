"""What becomes of a written file: in Golly, and on the disk."""

import os
import stat
import threading
from dataclasses import replace

import pytest

import engine
from engine import formats
from tests.support.golly import Golly

BODY = "b2o2bo$2ob3o$bo2bo$6o!"
SUFFIXES = [".rle", ".mc", ".cells", ".lif"]
RULES = [
    "B3/S23",
    "B3/S23:T20,20",
    "B2-a3/S123",
    "B2/S34H",
    "B03/S23",
    "B0123478/S34568",
    "23/3/8",
    "23/34/2",
    "R2,C0,M1,S5..9,B5..7,NM",
    "R2,C3,M1,S5..9,B5..7,NM",
    "LifeHistory",
    "WireWorld",
    "JvN29",
    "ECA30",
    "B456/S34L",
    "B3/S23:P20,20@sweep",
]


def outline_in(golly: Golly, path):
    """The population and bounds after three generations, or None if Golly refuses the file."""
    try:
        return golly.outline(path, [1, 1, 1], golly.algorithm_for(path))[1:]
    except AssertionError:
        return None


def opens_alike(golly, pattern, path):
    path.write_text(formats.write(pattern, path.suffix), "utf-8")
    world = engine.World(pattern)
    world.step(3)
    return outline_in(golly, path) == (world.population, world.bounds)


@pytest.mark.parametrize(
    ("rule", "x"), [(rule, 0) for rule in RULES] + [("B3/S23", x) for x in (2**31 - 99, 2**31 + 9)]
)
def test_what_is_said_of_golly_is_true(golly, tmp_path, rule, x):
    pattern = engine.loads(
        BODY.partition("$")[0] + "!" if rule == "ECA30" else BODY, rule=rule
    ).snapshot()
    pattern = replace(pattern, cells=pattern.cells.moved(x, 0))
    for suffix in SUFFIXES:
        said = formats.assess(pattern, suffix)
        if pattern.rule.states > 2 and suffix in (".cells", ".lif"):
            assert "cannot hold" in said
        elif not (x and suffix == ".cells"):  # which has no position
            opens = opens_alike(golly, pattern, tmp_path / f"a{suffix}")
            assert ("opens in Golly too" in said) == opens, f"{suffix}: {said}"


@pytest.mark.parametrize("suffix", [".rle", ".mc", ".cells"])
def test_long_words_do_not_become_cells_in_golly(golly, tmp_path, suffix):
    words = {"name": "bOo " * 6000, "author": "O" * 25_000, "comments": ("\U0001f600o" * 9000,)}
    pattern, path = replace(engine.loads(BODY).snapshot(), **words), tmp_path / f"a{suffix}"
    assert opens_alike(golly, pattern, path)

    def letters(pattern):
        return sorted("".join([pattern.name, pattern.author, *pattern.comments]).replace(" ", ""))

    assert letters(engine.load(path).snapshot()) == letters(pattern)
    assert formats.read_stored(formats.compact(pattern)).comments == pattern.comments


@pytest.mark.skipif(os.name != "posix", reason="needs modes, links and pipes")
def test_saving_keeps_what_a_file_is(tmp_path):
    world = engine.loads("3o!")
    real, link, pipe = (tmp_path / f"{name}.cells" for name in ("real", "link", "pipe"))
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    world.save(link)
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o640)
    assert real.read_text().endswith("OOO\n")

    os.mkfifo(pipe)
    threading.Thread(target=world.save, args=[pipe]).start()
    assert pipe.read_text() == real.read_text()
    assert sorted(tmp_path.iterdir()) == [link, pipe, real]


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("Hutton32", "opens in Golly too"),
        ("LifeSuper", "Golly 5"),
        ("R2,C0,M0,S2..3,B3..3,N+", "Golly 5"),
        ("B2o/S2m34H", "lacks the rule"),
        ("B2o/S2HSuper", "lacks the rule"),
        ("Life|HighLife", "lacks the rule"),
        ("BBM", "lacks the rule"),
    ],
)
def test_what_is_said_of_rules_that_later_gollys_or_none_have(rule, said):
    assert said in formats.assess(engine.loads("o!", rule=rule).snapshot(), ".rle")
