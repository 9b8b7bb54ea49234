"""LifeViewer's script comments."""

import io
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from engine import formats, scripts
from engine.errors import PetriError
from tests.engine.formats.test_rle import cells_of, read
from tests.support import fuzzing
from tests.support.pictures import scene_of, written
from tests.support.reference import picture

EMPTY = "x = 1, y = 1, rule = B3/S23\nb!\n"


def opened(script, body=EMPTY):
    [reading] = formats.read(f"#C [[ {script} ]]\n{body}")
    return reading


@pytest.mark.parametrize(
    ("script", "cells"),
    [
        ("PASTE 2o$o! 5 -5", {(5, -5), (6, -5), (5, -4)}),
        (
            "RLE a 3o$o! 1 0 PASTE a PASTE a 0 9",
            {(x, y + d) for d in (0, 9) for x, y in [(1, 0), (2, 0), (3, 0), (1, 1)]},
        ),
        ("PASTE 3o! 0 0 RCW", {(0, 0), (0, 1), (0, 2)}),
        ("PASTE 3o! 0 0 RCCW", {(0, 0), (0, -1), (0, -2)}),
        ("PASTE 2o$o! 4 0 FLIPX", {(4, 0), (3, 0), (4, 1)}),
        ("PASTE 3o! PASTEMODE XOR PASTE 3o! 2 0", picture("OO.OO")),
        ("PASTE 3o! PASTEMODE COPY PASTE obo!", picture("O.O")),
        ("PASTET 9 PASTET 0 PASTE 2o$\n#C 2o!", picture("OO OO")),
    ],
)
def test_pastes_of_generation_0_are_made_and_leave_the_script(script, cells):
    reading = opened(f"ZOOM 4 {script}")
    assert cells_of(reading.pattern) == cells
    assert scripts.prose_in(reading.pattern.comments) == ()
    assert " ".join(reading.pattern.comments).split() == ["[[", "ZOOM", "4", "]]"]
    assert ["PASTE" in warning for warning in reading.warnings] == [True]


@pytest.mark.parametrize(
    "script",
    ["RANDOMIZE", "KILLGLIDERS", "PASTET 5 PASTE o!", "PASTET EVERY 4 PASTE o!", "PASTE nothing"],
)
def test_what_would_change_cells_and_is_not_followed_is_told_and_kept(script):
    reading = opened(script)
    assert (cells_of(reading.pattern), reading.pattern.comments) == (set(), (f"[[ {script} ]]",))
    assert "does not follow" in reading.warnings[0]


def test_layout_commands_and_wiki_links_say_nothing():
    reading = opened("THUMBNAIL THUMBSIZE 2 WIDTH 480 THEME Book ]] See [[116P101]]. [[ GRID")
    assert (reading.warnings, scripts.prose_in(reading.pattern.comments)) == (
        (),
        ("See [[116P101]].",),
    )


def test_each_pattern_of_a_post_has_the_script_below_it():
    text = f"{EMPTY}[[ PASTE\no! ]]\n\nand\n[code]{EMPTY.strip()} [[ PASTE 2o! ]][/code]"
    assert [cells_of(each.pattern) for each in formats.read(text)] == [picture("O"), picture("OO")]


@pytest.mark.parametrize(
    "text", [f"#C [[ PASTE 3o! ]]\n{EMPTY}", "x=1,y=1\nb!\n#C [[ PASTE 3o! ]]"]
)
def test_a_link_keeps_its_cells_and_its_file_gets_the_paste(text):
    pattern = formats.read_linked(text).pattern
    assert cells_of(pattern) == set()
    assert cells_of(read(formats.write(pattern, ".rle"))) == picture("OOO")


@pytest.mark.parametrize(
    ("suffix", "place"), [(".rle", "0 -1"), (".cells", "0 -1"), (".mc", "12 20")]
)
def test_a_label_stays_with_its_cell_in_every_file(suffix, place):
    pattern = read('#CXRLE Pos=10,20\n#C [[ LABEL 2 0 8 "Here" ]]\nx = 0, y = 0\n$2bo!')
    text = formats.write(pattern, suffix)
    assert f'[[ LABEL {place} 8 "Here" ]]' in text
    for each in (pattern, read(text), formats.read_stored(formats.compact(pattern))):
        [label], [(x, y)] = scripts.labels_in(each.comments), cells_of(each)
        assert (label.x - x, label.y - y) == (0, -1)


def test_labels_take_the_settings_before_them():
    first, second = scripts.labels_in(
        (
            '[[ LABEL 1 2 -4 FIXED "A ]] \\"b\\"\\n#G" COLOR LABEL Orange LABELSIZE 30',
            'LABELT 10 20 2 LABELTRACK -1/4 0 LABEL 0 0 8 "by "zdr", #P" ]]',
        )
    )
    assert (first.text_at(1234, 5), first.zoom, first.is_fixed) == ('A ]] "b"\n1,234', 0.25, True)
    assert (first.colour, first.size, first.zooms) == (None, 18, (1 / 16, 1))
    assert (second.text_at(0, 5), second.colour, second.size) == ('by "zdr", 5', "#ffa500", 30)
    assert [second.shows_at(generation) for generation in (9, 10, 20, 21)] == [0, 1, 1, 0]
    assert second.place_at(18) == (-2, 0)


def test_playback_and_colours():
    comments = (
        "[[ Z 2 ZOOM -2 X -1/4 GPS 10 STEP 3 AUTOSTART TRACKLOOP 4 1/4 0 STOP 9 STOP OFF ]]",
        "[[ COLOUR 2 255 0 0 COLOR ALIVE #00ff00 COLOR GRID red T 50 ZOOM 9 STARTFROM 7 ]]",
    )
    quarter = Fraction(1, 4)
    playback = scripts.playback_in(comments)
    assert playback == scripts.Playback(
        -quarter, None, 0.5, 10, 3, plays=True, start_from=7, loop=4, track=(quarter, 0)
    )
    assert (playback.speed, scripts.colours_in(comments)) == (30, {1: "#00ff00", 2: "#ff0000"})


def test_an_edited_pattern_keeps_its_script():
    original = read('#N Ship\n#C Fast. [[ LABEL 0 0 8 "a" ]]\n3o!')
    twice = original.derived_from(original.derived_from(original))
    assert twice.comments == ("Edited from Ship.", '[[ LABEL 0 0 8 "a" ]]')


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
@pytest.mark.parametrize("suffix", [".png", ".gif", ".svg"])
def test_pictures_show_labels_beside_the_cells_and_colours(suffix, rule):
    script = 'COLOR 1 Lime COLOR LABEL Red LABEL 1 -6 16 "a <b> é" LABELT 5 9 0 LABEL 0 0 16 "late"'
    pattern = read(f"#C [[ {script} ]]\nx = 3, y = 1, rule = {rule}\n3o!")
    data = written(scene_of([pattern]), suffix)
    if suffix == ".svg":
        assert [text.text for text in ElementTree.fromstring(data).findall("{*}text")] == [
            "a <b> é"
        ]
        return
    pixels = np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))
    label, cells = (
        np.nonzero((pixels == rgb).all(axis=2))[0] for rgb in ((255, 0, 0), (0, 255, 0))
    )
    assert 0 < label.min() < label.max() < cells.min()


def test_a_picture_has_room_for_all_of_a_chinese_label():
    words = "五个细胞沿对角线走过平面" * 2
    pattern = read(f'#C [[ LABEL 1 -3 16 "{words}" ]]\nx = 3, y = 1\n3o!')
    picture = ElementTree.fromstring(written(scene_of([pattern]), ".svg"))
    [label] = picture.findall("{*}text")
    assert label.text == words
    # Each character is a square of the font's size.
    assert len(words) * float(label.get("font-size")) <= float(picture.get("width"))


WORDS = """[[ ]] [[ ]] PASTE PASTE RLE PASTET PASTEMODE XOR AND LABEL LABELT LABELTRACK COLOR
ZOOM X STOP LABELZOOMRANGE TRACKLOOP RCW OFF a o! 9o$o! 0 1 -2 1/0 .5 9999999999999999999 "a" " é"""


@settings(max_examples=fuzzing.sample(300))
@given(st.lists(st.sampled_from([*WORDS.split(), "\n#C"]), max_size=14))
def test_any_script_is_read_or_refused_with_our_own_errors(words):
    try:
        pattern = formats.read(f"#CXRLE Pos=3,4\n#C [[ {' '.join(words)} ]]\n{EMPTY}")[0].pattern
    except PetriError:
        return
    for reader in (scripts.labels_in, scripts.playback_in, scripts.colours_in, scripts.prose_in):
        reader(pattern.comments)
    assert read(formats.write(pattern, ".mc")).cells == pattern.cells
