"""What Petri stored, and what people wrote into links, keeps its cells however pasting changes."""

import random
from dataclasses import replace

import pytest

from engine import formats
from engine.errors import PatternError
from engine.pattern import Pattern
from engine.randomness import soup
from engine.rules import RuleFiles, parse_rule
from engine.view import Box

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
RULE_FILE = "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
# Lines that a reader of pastes would take for something else.
COMMENTS = ("x = 1, y = 1, rule = B2/S", "", "  [M2]", "[code]@RULE Other", "[[ PASTE o! 9 9 ]]")


@pytest.fixture
def no_paste_readers(monkeypatch):
    monkeypatch.setattr(formats, "FORMATS", ())


def live(pattern):
    return {(x, y) for x, y, _ in pattern.cells}


@pytest.mark.usefixtures("no_paste_readers")
@pytest.mark.parametrize("write", [formats.rle.write, formats.macrocell_writer.write])
@pytest.mark.parametrize("text", ["B3/S23", "B3/S23:T40,40", "345/2/200", "B2/S34H", "Still"])
def test_what_petri_writes_reads_back_whole(text, write):
    rule, dice = parse_rule(text, RuleFiles().including(RULE_FILE)), random.Random(text)
    for density in (0, 0.1, 0.6):
        box = Box.at(dice.randint(-20, 0), dice.randint(-20, 0), 19, 13)
        cells = soup(box, density, dice.randrange(99), rule.states - 1)
        pattern = Pattern(cells, rule, dice.choice((0, 10**40)), "Café", "Ada", COMMENTS)
        for written in (pattern, replace(pattern, name="", author="", comments=())):
            assert formats.read_stored(write(written)) == written
            assert formats.read_linked(write(written)).pattern == written


@pytest.mark.usefixtures("no_paste_readers")
def test_the_body_in_a_link_needs_no_reader_of_pastes():
    pattern = formats.read_linked("bo$2bo$3o!", at=(-7, 12)).pattern
    assert live(pattern) == {(x - 7, y + 12) for x, y in GLIDER}


@pytest.mark.parametrize("text", ["", ".O.\n..O\nOOO", "0 1\n1 1", "Look: 3o!", "x = 3, y = 1\n3o"])
def test_a_paste_is_not_taken_for_stored_text(text):
    with pytest.raises(PatternError, match="that Petri wrote"):
        formats.read_stored(text)


@pytest.mark.parametrize(
    ("text", "left", "top"),
    [
        ("bo$2bo$3o!", 0, 0),
        ("bob$bbo$ooo!", 0, 0),
        (".A$2.A$3A!", 0, 0),
        ("bo$2bo$3o", 0, 0),
        ("BO$2BO$3O!", 0, 0),
        (" bo$ 2bo$ 3o! ", 0, 0),
        ("2$3bo$4bo$2b3o!", 2, 2),
        ("x=3,y=3,rule=B3/S23\r\nbo$2bo$3o!\r\n", 0, 0),
        ("x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", 0, 0),
        ("#C A glider\n#N Late name\nx = 3, y = 3\nbo$2bo$3o! It moves.", 0, 0),
        ("#CXRLE Pos=5,-6\nx = 0, y = 0\nbo$2bo$3o!", 5, -6),
        # bgolly centres a pattern on a bounded grid, or with no size begins in the corner.
        ("x = 3, y = 3, rule = B3/S23:T10,10\nbo$2bo$3o!", -1, -1),
        ("x = 0, y = 0, rule = B3/S23:T10,10\nbo$2bo$3o!", -5, -5),
        (".O.\n..O\nOOO", 0, 0),
        ("#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2", 0, 0),
        ("[[0,1,0],[0,0,1],[1,1,1]]", 0, 0),
    ],
)
def test_a_hand_written_link_keeps_its_cells(text, left, top):
    assert live(formats.read_linked(text).pattern) == {(x + left, y + top) for x, y in GLIDER}
