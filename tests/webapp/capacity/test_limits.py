"""A server's limits, over real sockets."""

import json
from urllib.request import urlopen

import pytest

from tests.benchmarks.workloads import soup
from tests.support.client import BoardClient
from tests.support.server import Server

GLIDER = "bo$2bo$3o!"
PLACE = {"x": "0", "y": "0", "zoom": "1", "speed": 1}


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    limits = {"view-megapixels": 1, "export-mb": 1, "link-mb": 1}
    flags = [part for name, value in limits.items() for part in (f"--max-{name}", str(value))]
    env = {"PETRI_MAX_SEARCH_GENERATIONS": "50", "PETRI_MAX_STORE_MB": "1"}
    with Server(tmp_path_factory.mktemp("server"), *flags, env=env) as server:
        yield server
    assert "Traceback" not in server.output


def test_a_greedy_board_is_stopped_whole_and_a_modest_one_goes_on(start_server):
    server = start_server("--max-total-mb", "16", "--max-boards", "4")
    with BoardClient(server.url) as greedy, BoardClient(server.url) as modest:
        modest.open(GLIDER)
        greedy.open("x = 3, y = 3, rule = B23/S23\nb2o$2o$bo!")
        assert "short of memory" in greedy.ask("seek", generation=str(10**9))["message"]
        assert greedy.do("reset")["bounds"] == ["0", "0", "2", "2"]
        assert modest.do("seek", generation="400")["bounds"] == ["100", "100", "102", "102"]


def test_views_searches_and_exports_are_bounded(strict):
    with BoardClient(strict.url) as board:
        board.open(soup(1300, 1300))
        board.look(width=2000, height=2000)
        assert "1 million cells" in board.event("error")["message"]
        assert "up to 1 MB" in board.ask("write")["message"]
        board.open("b2o$2o$bo!")
        board.send("watch", fate=100_000)
        board.frame_after(board.do("step"))
        while not any(event.get("status") == "found" for event in board.events):
            board.receive()
            if board.frames:
                board.next_frame()
        assert board.event("fate", status="found")["searched"] == 50


def test_a_full_store_says_so_and_keeps_its_links(strict):
    with BoardClient(strict.url) as board:
        board.open(soup(2600, 2600))
        assert "links of up to 1 MB" in board.ask("share", **PLACE)["message"]
        board.open(soup(1300, 1300))
        answers = [board.ask("share", name=str(n), **PLACE) for n in range(4)]
    assert "no room" in answers[-1]["message"]
    with urlopen(f"{strict.url}/api/link?s={answers[0]['path'][2:]}") as answer:
        assert json.load(answer)["pattern"]["name"] == "0"


def test_one_address_stores_only_so_many_links(start_server):
    server = start_server("--max-links-an-hour", "2")
    with BoardClient(server.url) as board:
        board.open(soup(100, 100))
        answers = [board.ask("share", name=name, **PLACE) for name in "abca"]
    assert [answer["type"] for answer in answers] == ["done", "done", "error", "done"]
    assert "Try again in" in answers[2]["message"]
