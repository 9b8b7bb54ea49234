"""The layers of the space-time view."""

import base64

import numpy as np

from tests.support import reference
from tests.support.client import BoardClient

GLIDER = reference.picture(".o. ..o ooo")
GLIDER_FILE = "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"


def past(board, count, left=-20, top=-20, side=256):
    area = [str(edge) for edge in (left, top, left + side - 1, top + side - 1)]
    layers = board.do("past", area=area, count=count)["layers"]
    cells = (np.frombuffer(base64.b64decode(each), np.uint8).reshape(-1, 3) for each in layers)
    return [{(left + x, top + y) for x, y, _ in each.tolist()} for each in cells]


def test_the_past_follows_edits_and_jumps_and_leaves_the_board_alone(server):
    with BoardClient(server.url) as board:
        board.open(GLIDER_FILE, generation=5)
        board.do("edit", edit={"kind": "stroke", "x": "-9", "y": "0", "state": 1, "points": [0, 0]})
        board.do("seek", generation="9")
        story = [reference.run(GLIDER, n) for n in range(11)]
        story[5] |= {(-9, 0)}
        assert past(board, 64) == story[:10]
        assert past(board, 1) == story[9:10]
        assert board.frame_after(board.do("step")).cells == story[10]

        far = 10**12
        board.do("seek", generation=str(4 * far + 7))
        expected = [{(x + far, y + far) for x, y in reference.run(GLIDER, n)} for n in range(8)]
        assert past(board, 8, far, far) == expected
        assert "at most 256" in board.ask("past", area=["0", "0", "256", "0"], count=1)["message"]


def test_a_crowded_past_keeps_its_newest_layers(server):
    with BoardClient(server.url) as board:
        blocks = ("2ob" * 80 + "$") * 2 + "$"
        board.open(f"#CXRLE Pos=0,0\nx = 240, y = 240, rule = B3/S23\n{blocks * 80}!", 30)
        assert list(map(len, past(board, 20, 0, 0))) == [25_600] * 5
