"""The `export` command, over a real socket."""

from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from tests.support import images, reference
from tests.support.client import BoardClient

GLIDER = reference.picture(".o. ..o ooo")


@pytest.fixture
def board(server):
    with BoardClient(server.url) as board:
        board.open("#CXRLE Pos=0,0 Gen=2\nx = 3, y = 3\nbo$2bo$3o!", generation=6)
        yield board


def test_a_gif_runs_through_an_edit_and_leaves_the_board_where_it_was(board):
    board.do("edit", edit={"kind": "stroke", "x": "9", "y": "0", "state": 1, "points": [0, 0]})
    board.do("step")
    done = board.do("export", suffix=".gif", first="4", last="9")
    expected = [reference.run(GLIDER, generation - 2) for generation in range(4, 10)]
    expected[2].add((9, 0))
    assert images.frames(b64decode(done["data"]), images.with_margin(*expected)) == expected
    assert (done["generation"], board.frame_after(done).cells) == ("7", expected[3])


def test_each_frame_of_a_gif_has_the_colours_of_its_rule(board):
    def colours(data):
        frames = ImageSequence.Iterator(Image.open(BytesIO(b64decode(data))))
        return [{colour for _, colour in frame.convert("RGB").getcolors()} for frame in frames]

    board.do("edit", edit={"kind": "rule", "rule": "23/3/8"})
    frames = colours(board.do("export", suffix=".gif", first="4", last="9")["data"])
    board.do("seek", generation="9")
    [still] = colours(board.do("export", suffix=".png")["data"])
    assert (len(frames[0]), frames[-1]) == (2, still)
    assert len(still) > 3


def test_a_picture_of_the_start(board):
    done = board.do("export", suffix=".PNG", start=True)
    assert images.frames(b64decode(done["data"]), images.with_margin(GLIDER)) == [GLIDER]
    assert done["generation"] == "6"


def test_a_long_export_can_be_cancelled(board):
    board.do("edit", edit={"kind": "rule", "rule": "B23/S23"})  # chaos, which cannot be jumped
    seq = board.send("export", suffix=".gif", first=str(10**14), last=str(10**14))
    assert 0 <= board.event("busy", label="Exporting")["progress"] < 1
    board.send("cancel")
    done = board.event("done", seq=seq)
    assert (done["data"], done["generation"]) == (None, "6")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"suffix": ".bmp"}, ".bmp"),
        ({"suffix": ".gif", "first": "9", "last": "8"}, "before 9"),
        ({"suffix": ".gif", "first": "0", "last": "8"}, "begins at generation 2"),
        ({"suffix": ".gif", "last": "9999"}, "2,000 frames"),
    ],
)
def test_a_bad_export_names_the_cause(board, fields, cause):
    assert cause in board.ask("export", **fields)["message"]
