import json
from base64 import b64decode
from urllib.request import urlopen

import pytest

from tests.support import reference
from tests.support.client import BoardClient

GLIDER_RLE = "bo$2bo$3o!"
GLIDER = reference.picture(".o. ..o ooo")
BLOCK = {"kind": "stroke", "x": "-20", "y": "9", "state": 1, "points": [0, 0, 1, 0, 0, 1, 1, 1]}
BLOCK_CELLS = {(-20, 9), (-19, 9), (-20, 10), (-19, 10)}
SOUP = {"kind": "soup", "left": "0", "top": "0", "width": 900, "height": 900, "density": 0.5}


@pytest.fixture
def board(server):
    with BoardClient(server.url) as client:
        client.open(GLIDER_RLE)
        yield client


def test_every_generation_is_streamed_in_order_at_60_a_second(board):
    assert board.next_frame().cells == GLIDER
    board.do("speed", speed=60)
    board.do("play")
    shown = {}
    while 40 not in shown:
        frame = board.next_frame()
        assert frame.generation - max(shown, default=0) in (0, 1)
        shown[frame.generation] = frame.cells
    assert all(cells == reference.run(GLIDER, generation) for generation, cells in shown.items())


def test_a_page_that_does_not_draw_holds_the_board_back(board):
    board.do("speed", speed=60)
    board.do("play")
    while len(board.frames) < 2:
        board.receive()
    for _ in range(200):
        assert int(board.do("speed", speed=60)["generation"]) <= 1
    assert len(board.frames) == 2


def test_above_60_a_second_frames_skip_generations_and_report_the_rate(board):
    board.do("speed", speed=960)
    board.do("play")
    while not (frame := board.next_frame())["rate"]:
        assert frame.generation % 16 == 0
    assert frame.population == 5


def test_an_edit_in_mid_run_is_answered_with_its_generation_and_restores(board, server):
    board.do("play")
    while board.next_frame().generation < 3:
        pass
    made_at = int(board.do("edit", edit=BLOCK)["generation"])
    frame = board.frame_after(board.do("seek", generation="60"))
    assert frame.cells == reference.run(GLIDER, 60) | BLOCK_CELLS
    assert board.frame_after(board.do("reset")).generation == made_at

    entries = [
        {"generation": "0", "edit": {"kind": "load", "text": GLIDER_RLE}},
        {"generation": str(made_at), "edit": BLOCK},
    ]
    with BoardClient(server.url) as other:
        other.look()
        for _ in range(2):
            restored = other.frame_after(other.do("restore", entries=entries, generation="60"))
            assert (restored.cells, restored["start"]) == (frame.cells, str(made_at))


def test_clear_stops_at_generation_0_and_keeps_the_rule(board):
    board.do("edit", edit={"kind": "rule", "rule": "b36s23"})
    board.do("seek", generation="9")
    board.do("play")
    frame = board.frame_after(board.do("edit", edit={"kind": "clear"}))
    assert (frame.generation, frame.population, frame["playing"]) == (0, 0, False)
    assert "rule = B36/S23" in board.do("write")["text"]


def test_a_long_jump_reports_progress_draws_new_views_and_can_be_paused(board):
    board.do("edit", edit={"kind": "rule", "rule": "B34/S34"})
    board.do("edit", edit=SOUP | {"seed": 1})
    jump = board.send("seek", generation=str(10**9))
    assert board.event("busy", target=str(10**9))["label"] == "Going to generation 1,000,000,000"
    board.look(left=400, top=400)
    while board.next_frame()["left"] != "400":
        pass
    paused = board.do("pause")
    assert board.event("done", seq=jump)["generation"] == paused["generation"] != str(10**9)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("{", "truncated"),
        ("[" * 100_000, "Expected `object`"),
        ({"type": "dance"}, "dance"),
        ({"type": "speed", "speed": -1}, "speed"),
        ({"type": "seek", "generation": "9" * 399}, "2^1000"),
        (
            {"type": "view", "left": "0", "top": "0", "width": 10**6, "height": 1, "scale": 0},
            "width",
        ),
        ({"type": "edit", "edit": {"kind": "rule", "rule": "B9"}}, "B9"),
        ({"type": "edit", "edit": {"kind": "load", "text": "oranges"}}, "No pattern"),
        ({"type": "edit", "edit": BLOCK | {"state": 2}}, "no state 2"),
        ({"type": "edit", "edit": BLOCK | {"points": [1]}}, "pairs"),
        ({"type": "restore", "entries": [], "generation": "0"}, "no pattern"),
    ],
)
def test_a_bad_message_is_explained_and_changes_nothing(board, message, cause):
    board.socket.send(json.dumps(message) if isinstance(message, dict) else message)
    assert cause in board.event("error")["message"]
    assert board.frame_after(board.do("step")).cells == reference.step(GLIDER)


def test_pieces_that_are_no_command_are_explained(board):
    board.socket.send(b"\xff\x00")
    assert "malformed" in board.ask("assemble")["message"]
    assert board.frame_after(board.do("step")).cells == reference.step(GLIDER)


@pytest.mark.parametrize("large", [False, True])
def test_a_shared_link_holds_the_start_and_the_generation(board, server, large):
    if large:
        board.do("edit", edit=SOUP | {"seed": 5})
    board.do("seek", generation="7")
    board.do("edit", edit=BLOCK)
    start = board.do("write")["text"]
    board.do("seek", generation="20")
    path = board.do("share", x="1.5", y="-2", zoom="8", speed="max")["path"]
    assert path.startswith("s/" if large else "?rle=")
    with urlopen(f"{server.url}/api/link{path.replace('s/', '?s=') if large else path}") as answer:
        link = json.load(answer)
    assert link.pop("pattern")["text"] == start
    expected = {"generation": "20", "x": "1.5", "y": "-2", "zoom": "8", "speed": "max"}
    assert link == expected | {"play": False}


def test_an_edit_in_the_past_starts_a_new_future_and_undo_brings_the_old_one_back(board):
    board.do("seek", generation="20")
    board.do("edit", edit=BLOCK)
    board.do("seek", generation="50")
    board.do("seek", generation="9")
    assert board.frame_after(board.do("back"))["span"] == ["0", "50"]
    erased = board.frame_after(
        board.do("edit", edit={"kind": "erase", "area": ["0", "0", "9", "9"]})
    )
    assert (erased.population, erased["span"]) == (0, ["0", "8"])
    board.events.clear()
    undone = board.frame_after(board.do("undo"))
    assert (undone.cells, undone["span"]) == (reference.run(GLIDER, 8), ["0", "50"])
    plot = board.event("plot", edits=["20"])
    assert plot["samples"] == [[str(g), "5" if g < 20 else "9"] for g in range(51)]
    assert board.frame_after(board.do("redo")).population == 0
    assert "nothing to redo" in board.ask("redo")["message"]


def test_a_selection_of_millions_of_cells_is_filled_turned_and_copied(board):
    area = ["0", "0", "2999", "1999"]
    fill = {"kind": "fill", "area": area, "density": 1, "seed": 0}
    board.do("edit", edit=fill)
    move = {"kind": "move", "area": area, "left": "-7", "top": "5", "turn": "clockwise"}
    frame = board.frame_after(board.do("edit", edit=move))
    assert (frame.population, frame["bounds"]) == (6_000_000, ["-7", "5", "1992", "3004"])
    text = board.do("write", area=["1990", "3003", "5000", "5000"], name="Corner")["text"]
    assert text.splitlines()[1:] == ["#N Corner", "x = 3, y = 2, rule = B3/S23", "3o$3o!"]


def test_a_ghost_is_turned_and_advanced(server):
    def reshaped(**fields):
        body = json.dumps({"text": GLIDER_RLE, **fields}).encode()
        with urlopen(f"{server.url}/api/ghost", body) as answer:
            return json.load(answer)

    turned, advanced = reshaped(turn="clockwise"), reshaped(advance_under="B3/S23")
    assert turned["text"].endswith("\no$obo$2o!\n")
    assert list(b64decode(turned["picture"]["pixels"])) == [1, 0, 0, 1, 0, 1, 1, 1, 0]
    assert advanced["text"].endswith("\nobo$b2o$bo!\n")
    assert (advanced["dx"], advanced["dy"]) == ("0", "1")
