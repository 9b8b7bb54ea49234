"""Previews of floating cells, over the socket."""

import random
import re
import zlib

import pytest

import engine
from engine import formats
from tests.support import reference
from tests.support.client import BoardClient

GLIDER, BLOCK, EATER = "bo$2bo$3o!", "2o$2o!", "2o$o$b3o$3bo!"
GUN = formats.compact(engine.named("Gosper glider gun").snapshot())
HORIZON = 100_000


@pytest.fixture
def board(server):
    with BoardClient(server.url) as client:
        yield client


def stamp(text, left, top, **others):
    return {"kind": "stamp", "text": text, "left": str(left), "top": str(top), **others}


def question(board, edit):
    return {
        "id": board.seq + 1,
        "shape": zlib.crc32(edit.get("text", str(edit.get("pose"))).encode()),
        "edit": edit,
        "fate": HORIZON,
    }


def wait_for(board, kind, holds):
    """Draw frames, as a page would, until there is such an event."""
    while not (found := [e for e in board.events if e["type"] == kind and holds(e)]):
        board.next_frame() if board.frames else board.receive()
    board.events.remove(found[0])
    return found[0]


def answer_to(board, asked, kind="foreseen"):
    return wait_for(board, kind, lambda e: e["id"] == asked["id"] and e["status"] != "looking")


def foresee(board, edit):
    asked = question(board, edit)
    board.send("watch", foresee=asked)
    return answer_to(board, asked)


def headline_after(board, edit):
    """Really make an edit, and return the board's own verdict."""
    board.do("edit", edit=edit)
    board.events.clear()
    board.send("watch", fate=HORIZON)
    search = wait_for(board, "fate", lambda event: event["status"] != "looking")
    board.send("watch")
    return search["verdict"]["headline"] if search["status"] == "found" else None


def random_move(chance):
    mode = chance.choice(["or", "or", "or", "copy", "xor", "and"])
    if chance.random() < 0.3:
        pose = [chance.randrange(4), chance.random() < 0.5]
        dx, dy = (str(chance.randint(-6, 6)) for _ in "xy")
        area = ["-1", "-1", "3", "3"]
        return {
            "kind": "carry",
            "lift": 7,
            "area": area,
            "pose": pose,
            "dx": dx,
            "dy": dy,
            "mode": mode,
        }
    text = chance.choice([GLIDER, BLOCK, EATER, "3o!"])
    return stamp(text, chance.randint(0, 14), chance.randint(0, 14), mode=mode)


@pytest.mark.parametrize(
    "rule", ["B3/S23", "B36/S23", "B3/S23:T40,40", "LifeHistory", "23/3/3", "B2/S34H"]
)
def test_each_preview_equals_the_verdict_after_really_stamping(board, rule):
    chance, headlines = random.Random(rule), set()
    text = f"#CXRLE Pos=0,0\nx = 12, y = 12, rule = {rule}\nbo$2bo$3o8$10b2o$10b2o!"
    for _ in range(7):
        board.open(text, generation=chance.randrange(6))
        edit = random_move(chance)
        preview = foresee(board, edit).get("prospect", {}).get("headline")
        assert preview == headline_after(board, edit), edit
        headlines.add(preview)
    assert len(headlines) > 1


def test_a_selection_is_foreseen_from_where_it_was_lifted(board):
    area = ["10", "10", "11", "11"]
    carry = {"kind": "carry", "lift": 1, "area": area, "pose": [0, False], "dy": "0"}
    board.open("#CXRLE Pos=0,0\nx = 12, y = 12, rule = B3/S23\nbo$2bo$3o8$10b2o$10b2o!")
    board.do("edit", edit=carry | {"dx": "30"})
    assert foresee(board, carry | {"dx": "30"})["prospect"]["effect"] == "Disturbs nothing"
    preview = foresee(board, carry | {"dx": "1"})["prospect"]
    assert preview["effect"] != "Disturbs nothing"
    assert preview["headline"] == headline_after(board, carry | {"dx": "1"})


def test_an_outcome_and_its_objects_are_named_in_the_readers_language(server):
    effects = {}
    for language in ("en", "zh"):
        with BoardClient(server.url, f"/ws?lang={language}") as board:
            board.open(f"#CXRLE Pos=0,0\nx = 2, y = 2, rule = B3/S23\n{BLOCK}")
            answers = [foresee(board, stamp(GLIDER, x, -9)) for x in range(-16, -3)]
        effects[language] = [answer["prospect"]["effect"] for answer in answers]
    chinese = dict(zip(effects["en"], effects["zh"], strict=True))
    assert chinese["Makes a block"].endswith("方块")
    assert chinese["Makes 4 \u00d7 beehive"].endswith("蜂巢")
    assert not re.search("[a-z]", "".join(chinese.values()))


def test_an_answer_is_withdrawn_when_the_board_changes(board):
    board.open(GUN, generation=60)
    asked = question(board, stamp(EATER, 39, 26))
    board.send("watch", foresee=asked)
    answer = answer_to(board, asked)
    assert (answer["generation"], answer["prospect"]["effect"]) == ("60", "Eats the stream")
    [lane] = wait_for(board, "lanes", lambda event: event["board"])["board"]
    assert (lane["name"], lane["period"], lane["dx"], lane["dy"]) == ("Glider", 30, 1, 1)

    board.events.clear()
    board.frame_after(board.do("edit", edit={"kind": "erase", "area": ["0", "0", "99", "99"]}))
    assert board.event("foreseen")["status"] == "looking"
    assert board.event("lanes")["board"] == []
    assert answer_to(board, asked)["prospect"]["headline"] == "Still life"


def test_a_running_board_is_sampled_and_each_sample_is_true_of_its_generation(board):
    board.open(GUN)
    board.do("speed", speed=60)
    board.do("play")
    edit = stamp(EATER, 39, 26)
    asked = question(board, edit)
    board.send("watch", foresee=asked)
    first, second = answer_to(board, asked), answer_to(board, asked)
    assert int(first["generation"]) < int(second["generation"])
    assert board.next_frame()["playing"]
    board.do("seek", generation=second["generation"])
    assert second["prospect"]["headline"] == headline_after(board, edit)


def test_an_eater_is_fitted_into_a_full_stream_and_each_listed_outcome_is_true(board):
    board.open(GUN, generation=151)
    asked = question(board, stamp("3bo$b3o$o$2o!", 30, 17))
    board.send("watch", foresee=asked, find_place=asked)
    places = answer_to(board, asked, "places")["places"]
    effects = [place["prospect"]["effect"] for place in places]
    # There is no room between two gliders until the next generation.
    assert (effects[0], places[0]["generation"]) == ("Eats the stream", "152")
    assert len(set(effects)) == len(effects) > 2
    for place in reversed(places):
        board.open(GUN, generation=place["generation"])
        assert place["prospect"]["headline"] == headline_after(board, place["edit"])
    cells = reference.run(board.frame_after(board.do("step")).cells, 60)
    assert len(reference.run(cells, 30)) == len(reference.run(cells, 60)) == len(cells)


def test_what_cannot_be_foreseen_says_why_and_the_board_goes_on(board):
    board.open(GLIDER)
    answer = foresee(board, stamp("no pattern", 0, 0))
    assert (answer["status"], "No pattern" in answer["problem"]) == ("failed", True)
    too_long = question(board, stamp("ob" * 40_000 + "!", 0, 0))
    assert "at most 64,000 characters" in board.ask("watch", foresee=too_long)["message"]
    asked = question(board, stamp("3000o!", 0, 9))
    board.send("watch", foresee=asked, find_place=asked)
    assert "at most 2,000 cells" in answer_to(board, asked, "places")["problem"]
    board.send("watch")
    assert board.frame_after(board.do("step")).population == 5
