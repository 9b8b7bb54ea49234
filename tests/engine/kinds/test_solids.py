"""Three-dimensional patterns in files and pictures, and under a change of rule."""

import random
from contextlib import suppress
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import engine
from engine import formats
from engine.errors import PetriError
from engine.jobs import finish
from engine.kinds import converted, kind_of
from engine.pattern import Pattern
from engine.rules import parse_rule
from tests.support.pictures import scene_of, written
from webapp.protocol.api import GhostRequest
from webapp.routes.paste_preview import reshape

GLIDER = """3D version=1 size=40 pos=19,18,17 gen=12
#N Bays' glider
x=4 y=3 z=2 rule=3D4,5/5
o2bo$o2bo$b2o/b2o$b2o!
"""


def read(text, **options):
    return formats.read(text, **options)[0].pattern


def cubes(pattern):
    side = pattern.rule.side
    return {(x, y % side, y // side) for x, y, _ in pattern.cells}


def moved(cells, *by):
    return {tuple(np.add(cell, by).tolist()) for cell in cells}


@pytest.mark.parametrize(
    ("rule", "body", "period", "shift"),
    [
        ("3D4,5/5", "o2bo$o2bo$b2o/b2o$b2o!", 4, (0, 1, 1)),
        ("3D5..7/6", "bo$2bo$3o/bo$2bo$3o!", 4, (1, 1, 0)),
        ("3D4,7/5,8", "$bo$bo/bo$bo$bo$oo/oo$bo$bo$bo/$bo$bo!", 10, (10, 0, 0)),
    ],
)
def test_ships_fly_from_rle3(rule, body, period, shift):
    world = engine.loads(f"3D version=1 size=40 pos=9,9,9\nx=4 y=4 z=4 rule={rule}\n{body}")
    start = cubes(world.snapshot())
    world.step(period)
    assert cubes(world.snapshot()) == moved(start, *shift)


def test_rle3_is_placed_as_written_whatever_surrounds_it(tmp_path):
    glider = read(GLIDER)
    first = {(0, 0, 0), (3, 0, 0), (0, 1, 0), (3, 1, 0), (1, 2, 0), (2, 2, 0)}
    second = {(x, y, 1) for x in (1, 2) for y in (0, 1)}
    assert cubes(glider) == moved(first | second, 19, 18, 17)
    assert (str(glider.rule), glider.generation) == ("3D4,5/5:T40", 12)
    engine.loads(GLIDER).save(tmp_path / "out.rle3")
    assert (tmp_path / "out.rle3").read_text() == GLIDER
    for text in (
        "\ufeff" + GLIDER.replace("\n", "\r\n"),
        GLIDER.replace("\n", "\r").encode("utf-16"),
        f"Look, you two!\n[code]{GLIDER.strip()}[/code] Nice/odd?",
        f"So:\n```rle\n{GLIDER}```\nbob",
        "".join(f"> {line}\n" for line in GLIDER.splitlines()),
        GLIDER.replace("o2bo$o2", "O2BO$\n o2").replace("x=4 y=3 z=2 ", "x = 4, y = 3, z = 2, "),
    ):
        assert read(text) == glider, text
    assert cubes(read("x=1 y=1 z=4\n2/o2$bo12/o!")) == moved(
        {(0, 0, 2), (1, 2, 2), (0, 0, 14)}, 14, 13, 7
    )
    assert len(formats.read(GLIDER + "and\n" + GLIDER)) == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("size=40", "size=101", "largest 3D grid"),
        ("b2o!", "200o!", "largest 3D grid"),
        ("/b2o", "999999999999/b2o", "largest 3D grid"),
        ("19,18,17", "-1,2", "pos should look like"),
        ("version=1", "version=2", "version 1"),
        ("3D4,5/5", "B3/S23", "no rule for them"),
        ("b2o!", "bxo!", "'x'"),
        ("z=2", "", "lacks its header"),
    ],
)
def test_bad_rle3_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(engine.PatternError, match=cause):
        read(GLIDER.replace(old, new))


def test_mutated_rle3_raises_only_our_errors():
    chance = random.Random(3)
    for _ in range(400):
        text = bytearray(GLIDER.encode())
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            new = chance.choice(
                [b"", b"/", b"$", b"9" * 30, b"0", b"\n", b"\xff", b",", b"=", b"!"]
            )
            text[at : at + chance.randrange(3)] = new
        with suppress(PetriError):
            assert formats.read(bytes(text))


@pytest.mark.parametrize("text", ["3D4,5/5:T7", "3D2..4/6F:T100", "Honeycomb/B2/S34:T9"])
def test_files_keep_both_lattices(text):
    rule = parse_rule(text)
    for density in (0, 0.002, 0.4):
        soup = Pattern(kind_of(rule).soup(rule, rule.side - 2, density, 5), rule, 3, "A", "B")
        for suffix in (".rle", ".mc", ".rle3"):
            if suffix == ".rle3" and "Honey" in text:
                with pytest.raises(engine.PatternError, match="only cubes"):
                    formats.write(soup, suffix)
            else:
                assert read(formats.write(soup, suffix)) == soup


def test_a_change_of_grid_keeps_the_shape():
    glider = read(GLIDER)
    small = converted(glider, parse_rule("3D4,5/5:T10"))
    assert cubes(small) == moved(cubes(glider), -16, -15, -13)
    assert read(GLIDER, rule=small.rule) == small
    assert converted(glider, parse_rule("3D5..7/6:T40")).cells == glider.cells
    flat = converted(glider, parse_rule("B3/S23"))
    assert flat.cells.moved_to(0, 0) == read("o2bo$o2bo$b2o!").cells
    assert cubes(converted(flat, small.rule)) == {c for c in cubes(small) if c[2] == 4}
    octahedron = read("x=2, y=1, rule=Honeycomb/B2/S34:T4\nbo!")
    [(x, _, _)] = converted(octahedron, parse_rule("Honeycomb/B2/S34:T9")).cells
    assert x % 3 == 1


def test_a_pasted_solid_takes_the_boards_spacing():
    def ghost(**request):
        return finish(
            reshape(GhostRequest(formats.compact(formats.read(GLIDER)[0].pattern), **request))
        )

    assert ghost(shown_under="3D4,5/5:T10").height == str(10 + 2)
    assert ghost(shown_under="B3/S23", turn="flip-x").height == str(40 + 2)
    with pytest.raises(PetriError, match="too large"):
        ghost(shown_under="3D4,5/5:T3")
    with pytest.raises(PetriError, match="not rotated"):
        ghost(turn="clockwise")


def test_pictures_show_the_faces_that_can_be_seen():
    def picture(suffix, pattern, last=0):
        return written(scene_of([pattern] * (last + 1)), suffix)

    block = read("x=2 y=2 z=2\n2o$2o/2o$2o!")
    octahedron = read("x=2, y=1, rule=Honeycomb/B2/S34:T4\nbo!")
    for pattern, faces in ((block, 12), (octahedron, 4), (Pattern(rule=block.rule), 0)):
        assert len(ElementTree.fromstring(picture(".svg", pattern)).findall("{*}path")) == faces
        assert Image.open(BytesIO(picture(".gif", pattern, 1))).size == (640, 640)
    pixels = np.array(Image.open(BytesIO(picture(".png", block))))
    areas = np.bincount(pixels.ravel())[1:]
    assert np.count_nonzero(areas > 10_000) == 5, "the top, and two sides at two heights"
