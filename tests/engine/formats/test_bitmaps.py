"""Pictures and workbooks."""

import io
import random

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import PatternFill
from PIL import Image

from engine import formats
from engine.errors import LimitError, PatternError, PetriError
from engine.pattern import Pattern
from engine.randomness import soup
from engine.view import Box
from tests.engine.formats.test_grids import LISTS, SHIP, shape
from tests.engine.formats.test_rle import cells_of, read
from tests.support.files import mutations
from tests.support.pictures import scene_of, written

ALIVE = np.array(LISTS, bool)
PADDED = np.pad(ALIVE, 2)


def saved(pixels, kind):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind)
    return file.getvalue()


def coloured(alive, paper, ink, zoom=1):
    return np.array([paper, ink], np.uint8)[alive.repeat(zoom, 0).repeat(zoom, 1).astype(int)]


def ruled(colour):
    pixels = np.pad(coloured(PADDED, (255,) * 3, (0,) * 3, 12), ((0, 1), (0, 1), (0, 0)))
    pixels[::12] = pixels[:, ::12] = colour
    return pixels


PICTURES = {
    "a pixel a cell": coloured(ALIVE, 255, 0),
    "light on dark": coloured(PADDED, 0, 255),
    "enlarged": coloured(PADDED, (0, 0, 80), (0, 255, 0), 7),
    "enlarged, with no margin": coloured(ALIVE, 255, 0, 10),
    "cropped": coloured(PADDED, 255, 0, 8)[3:, 5:],
    "grey lines": ruled((200, 200, 200)),
    "black lines": ruled((0, 0, 0)),
}


@pytest.mark.parametrize("kind", ["PNG", "GIF", "BMP"])
@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_of_two_colours_is_read(name, kind):
    [reading] = formats.read(saved(PICTURES[name], kind))
    assert (shape(cells_of(reading.pattern)), reading.is_guess) == (SHIP, True)
    assert "as alive" in reading.warnings[0]


def test_what_is_transparent_or_white_in_a_pbm_is_dead():
    assert cells_of(read(saved(coloured(ALIVE, (0, 0, 0, 0), (255,) * 4), "PNG"))) == SHIP
    assert cells_of(read(saved(~ALIVE, "PPM"))) == SHIP


@pytest.mark.parametrize("suffix", [".png", ".gif"])
def test_petris_own_pictures_are_read_back(suffix):
    dice = random.Random(suffix)
    patterns = [read(body) for body in ("o!", "2o$2o!", "3o!", "o4bo!", "obo2$obo!", "o99$99bo!")]
    for side in (3, 5, 12, 40, 150, 300, 700):
        patterns.append(Pattern(soup(Box.at(0, 0, side, dice.randint(3, side)), 0.4, side)))
    for pattern in patterns:
        picture = written(scene_of([pattern], dark=dice.random() < 0.5), suffix)
        assert shape(cells_of(read(picture))) == shape(cells_of(pattern))


def test_other_pictures_are_refused_as_what_they_are():
    noise = np.random.default_rng(1).integers(0, 256, (40, 40, 3), np.uint8)
    for data, cause in [
        (saved(noise, "PNG"), "PNG picture has more than two colours, as a photograph"),
        (saved(noise[..., 0] % 3 * 100, "BMP"), "more than two colours"),
        (saved(noise, "JPEG"), "JPEG picture"),
        (saved(noise * 0, "GIF"), "all of one colour"),
        (saved(noise[..., 0] > 99, "PNG")[:-60], "damaged"),
    ]:
        with pytest.raises(PatternError, match=cause):
            formats.read(data)
    with pytest.raises(LimitError, match="pixels"):
        formats.read(b"P4 99999 99999 ")


def sheet(rows, painted=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for x, y in painted:
        book.active.cell(y + 2, x + 2).fill = PatternFill("solid", fgColor="000000")
    book.create_sheet().append([1, 1, 1])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "rows",
    [
        LISTS,
        [[bool(cell) for cell in row] for row in LISTS],
        [["My ship"], [], *([None, *("x" if cell else None for cell in row)] for row in LISTS)],
        [[None, *"ABCDE"], *([n, *map(float, row)] for n, row in enumerate(LISTS, 1))],
    ],
    ids=["numbers", "booleans", "marks under a title", "labels"],
)
def test_the_first_sheet_of_a_workbook_is_read(rows):
    assert shape(cells_of(read(sheet(rows)))) == SHIP


def test_painted_cells_are_alive_in_a_sheet_with_no_values():
    assert shape(cells_of(read(sheet([], SHIP)))) == SHIP


def test_a_vast_sheet_is_refused():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1000000"] = 1
    book.save(file)
    with pytest.raises(LimitError, match="250,000 cells"):
        formats.read(file.getvalue())


FILES = {kind: saved(PICTURES["enlarged"], kind) for kind in ("PNG", "GIF", "BMP")}
FILES |= {"PBM": b"P1 5 2 0100110000", "xlsx": sheet(LISTS)}


@settings(max_examples=40)
@given(st.data())
@pytest.mark.parametrize("name", FILES)
def test_a_mutated_file_is_read_or_refused_with_our_own_errors(name, data):
    try:
        assert formats.read(data.draw(mutations(FILES[name], "019 \n")))
    except PetriError:
        return
