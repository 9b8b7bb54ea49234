"""What edits make of a pattern: its name and description, its rule, and a soup's states."""

import base64
import random
from collections import Counter

import pytest

from engine import formats
from engine.errors import PatternError
from engine.pattern import Pattern
from engine.rules import parse_rule, simplified
from tests.support.client import BoardClient
from webapp.protocol import edits

DIEHARD = "#N Diehard\n#O Ada\n#C It vanishes without a trace.\nx = 8, y = 3\n6bo$2o$bo3b3o!"
STROKE = {"kind": "stroke", "x": "9", "y": "9", "state": 1, "points": [0, 0]}
ORIGINAL = ("Diehard", "Ada", ("It vanishes without a trace.",))
CREDIT = ("Edited from Diehard by Ada.",)


def words(page, **fields):
    pattern = formats.read(page.do("write", **fields)["text"])[0].pattern
    return pattern.name, pattern.author, pattern.comments


@pytest.mark.parametrize(
    ("edit", "name"),
    [
        (STROKE, "Diehard (edited)"),
        ({"kind": "erase", "area": ["0", "0", "0", "0"], "outside": True}, "Diehard (edited)"),
        ({"kind": "rule", "rule": "B3/S23:T30,30"}, "Diehard (edited)"),
        ({"kind": "rule", "rule": "B36/S23"}, ""),
    ],
)
def test_an_edited_pattern_only_credits_its_original(server, edit, name):
    edited = (name, "", CREDIT)
    with BoardClient(server.url) as page:
        page.open(DIEHARD, generation=2)
        page.do("edit", edit=edit)
        page.frame_after(page.do("edit", edit=STROKE))
        assert [event["name"] for event in page.events if event["type"] == "about"][-1] == name
        assert words(page) == words(page, start=True) == edited
        link = page.do("share", x="0", y="0", zoom="8", speed=20)["path"]
        assert "vanishes" not in link
        page.do("back")
        assert words(page) == ORIGINAL

        entries = [{"generation": "0", "edit": {"kind": "load", "text": DIEHARD}}]
        entries += [{"generation": "2", "edit": each} for each in [edit, *[STROKE] * 50]]
        page.do("restore", entries=entries, generation="5")
        assert words(page) == edited


def as_map(table: str) -> str:
    return "MAP" + base64.b64encode(int(table, 2).to_bytes(64)).decode().rstrip("=")


@pytest.mark.parametrize(
    "text", ["B3/S23", "B/S", "B0/S8", "B2-a/S12", "B3/S2-i34q", "B13/S012V", "B3/S23:T9,9@sweep"]
)
def test_a_table_that_is_a_plain_rule_takes_its_notation(text):
    rule = parse_rule(text)
    table = parse_rule(as_map(rule.whole_table) + text.removeprefix(rule.notation))
    assert str(simplified(table)) == text


def test_a_lopsided_table_stays_a_table():
    life = parse_rule("B3/S23").whole_table
    # These have a neighbour in the north and none in the south, so their flips differ from them.
    lopsided = [cells for cells in range(512) if cells & 0b010000010 == 0b010000000]
    for cells in random.Random(1).sample(lopsided, 12):
        text = as_map(life[:cells] + "10"[int(life[cells])] + life[cells + 1 :])
        assert str(simplified(parse_rule(text))) == text


def test_a_soup_of_several_states_has_the_same_cells_spread_evenly():
    def soup(states):
        edit = edits.Soup("-3", "7", 101, 99, 0.6, 1, states)
        return {(x, y): state for x, y, state in edit.apply(Pattern(rule=rule)).cells}

    rule = parse_rule("WireWorld")
    assert soup(3).keys() == soup(1).keys()
    assert Counter(soup(3).values()) == pytest.approx(dict.fromkeys((1, 2, 3), 2000), abs=150)
    with pytest.raises(PatternError, match="no state 4"):
        soup(4)
