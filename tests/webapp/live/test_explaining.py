"""Fates, objects, the next plane and the inspector, over the socket."""

from contextlib import ExitStack
from functools import partial

import numpy as np
import pytest

from tests.support import reference
from tests.support.client import BoardClient
from tests.support.waiting import wait_until
from webapp.capacity import scheduler
from webapp.live import lanes

R_PENTOMINO = "b2o$2o$bo!"
GLIDER = "bo$2bo$3o!"
# The glider needs 4 generations a cell, so it meets the block after about 400.
GLIDER_AND_FAR_BLOCK = "bo$2bo$3o98$100b2o$100b2o!"
NEVER_SETTLES = "bo$2bo$3o9999998$10000000b2o$10000000b2o!"
EVERYWHERE = ["-50", "-50", "50", "50"]


@pytest.fixture
def board(server):
    with BoardClient(server.url) as client:
        yield client


def found(board, subject="fate"):
    """Draw frames, as a page would, until there is a verdict."""
    while not any(e["type"] == subject and e["status"] == "found" for e in board.events):
        board.next_frame() if board.frames else board.receive()
    return board.event(subject, status="found")


def test_the_fate_is_the_starts_and_follows_edits(board):
    board.send("watch", fate=100_000)
    board.open(R_PENTOMINO, generation=50)
    verdict = found(board)["verdict"]
    assert (verdict["kind"], verdict["settles_at"], verdict["proven"]) == ("settles", "1103", False)
    assert [row["count"] for row in verdict["census"]] == [8, 6, 4, 4, 1, 1, 1]
    assert verdict["census"][0]["picture"] == [[1, 1], [1, 1]]
    assert sum(len(group["offsets"]) // 2 for group in verdict["objects"]["groups"]) == 25

    board.do("edit", edit={"kind": "erase", "area": EVERYWHERE})
    board.do("edit", edit={"kind": "stamp", "text": "2o!", "left": "0", "top": "0"})
    search = found(board)
    assert (search["start"], search["verdict"]["headline"]) == ("50", "Dies at generation 51")


def test_looking_further_and_at_a_selection(board):
    board.open(GLIDER_AND_FAR_BLOCK)
    board.send("watch", fate=100, selection={"area": EVERYWHERE, "fate": 100})
    assert found(board, "selection")["verdict"]["headline"] == "Spaceship, c/4 diagonal"
    search = found(board)
    assert (search["verdict"]["kind"], search["searched"]) == ("unknown", 100)
    board.send("watch", fate=2000)
    assert found(board)["verdict"]["kind"] in ("dies", "settles")
    assert board.ask("watch", fate=10**9)["type"] == "error"


def test_nothing_is_worked_out_unless_the_page_asks(board):
    board.open(GLIDER)
    frame = board.frame_after(board.do("step"))
    assert (list(frame.planes), "why" in frame) == (["cells"], False)
    assert {event["type"] for event in board.events} <= {"about", "plot", "busy", "idle"}


def test_long_searches_do_not_hold_up_a_short_one(server, board):
    with ExitStack() as stack:
        for _ in range(5):
            other = stack.enter_context(BoardClient(server.url))
            other.send("watch", fate=1_600_000)
            other.open(NEVER_SETTLES)
            other.event("fate", status="looking")
        board.send("watch", fate=1000)
        board.open(GLIDER)
        assert found(board)["verdict"]["kind"] == "spaceship"


def test_few_searches_run_at_once_and_long_ones_keep_none_from_beginning(monkeypatch):
    monkeypatch.setattr(lanes, "QUICK_SECONDS", 0.01)
    running, begun, counts = set(), set(), []

    def endless(number):
        running.add(number)
        begun.add(number)
        try:
            while True:
                counts.append(len(running))
                yield None
        finally:
            running.remove(number)

    tasks = [scheduler.submit(lanes.in_a_lane(partial(endless, n))) for n in range(8)]
    wait_until(lambda: len(begun) == 8, "each search to begin")
    for task in tasks:
        task.cancel()
    wait_until(lambda: not running, "their end")
    assert max(counts) <= 4


def test_searches_for_places_keep_no_long_verdict_waiting(monkeypatch):
    monkeypatch.setattr(lanes, "QUICK_SECONDS", 0)
    running = set()

    def endless(name):
        running.add(name)
        while True:
            yield None

    with ExitStack() as stack:
        for name, lane in enumerate([lanes.LANE_FOR_PLACES] * 2 + [lanes.SLOW_LANE] * 2):
            stack.callback(scheduler.submit(lanes.in_a_lane(partial(endless, name), lane)).cancel)
        wait_until(lambda: len(running) == 4, "all four to run")


def test_the_objects_of_a_board_that_has_not_settled(board):
    board.send("watch", objects=True)
    board.open("b2o$2o$bo20$20b3o!")
    objects = board.event("objects")["objects"]
    [group] = objects["groups"]
    x, y = int(objects["x"]), int(objects["y"])
    assert group["apgcode"] == "xp2_7"
    assert np.add(group["box"], [x, y, x, y]).tolist() == [20, 21, 22, 23]


def test_frames_carry_the_next_generation_and_a_cells_reasons_during_play(board):
    board.send("watch", next=True, cell=["0", "0"])
    board.open(R_PENTOMINO)
    assert board.next_frame()["why"]["clause"] == "B3"
    board.do("play")
    while (frame := board.next_frame()).generation < 12:
        following = reference.run(reference.picture(".oo oo. .o."), frame.generation + 1)
        assert {(x - 32, y - 32) for y, x in np.argwhere(frame.planes["next"])} == following
        assert frame["why"]["next_state"] == ((0, 0) in following)
    board.look(scale=1)
    while (frame := board.next_frame())["scale"] == 0:
        pass
    assert list(frame.planes) == ["cells"]
