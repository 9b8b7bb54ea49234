"""Requests that compute: they end with their clients, and pages never wait for them."""

import json
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from time import sleep

import pytest

from tests.benchmarks.workloads import soup
from tests.support.server import Server
from tests.support.waiting import wait_until
from webapp.app import create_app
from webapp.routes import computing
from webapp.settings import MAX_COMPUTING_REQUESTS, Settings

# One generation of this takes minutes.
ENDLESS = {"text": soup(600, 600), "advance_under": "R500,C0,M1,S1..700000,B1..700000,NC"}
GLIDER = {"text": "bo$2bo$3o!", "advance_under": "B3/S23"}


def ask(server, path, body=None):
    """Send a request, and return its connection without waiting for the answer."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=45)
    connection.request("POST" if body else "GET", path, body and json.dumps(body))
    return closing(connection)


def status(server, path, body=None):
    with ask(server, path, body) as connection:
        return connection.getresponse().status


def is_working(server):
    """Say whether the server or its workers use the processor during a moment."""

    def ticks():
        parent = server.process.pid
        pids = [parent, *Path(f"/proc/{parent}/task/{parent}/children").read_text().split()]
        stats = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids]
        return sum(int(stat[11]) + int(stat[12]) for stat in stats)

    before = ticks()
    sleep(0.5)
    return ticks() - before > 1


@pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="reads Linux's /proc")
@pytest.mark.parametrize("hosted", [False, True])
def test_abandoned_requests_end_and_nothing_waits_for_them(tmp_path, hosted):
    with Server(tmp_path, *["--workers", "1"] * hosted, hosted=hosted) as server:
        assert status(server, "/api/ghost", GLIDER) == 200
        wait_until(lambda: not is_working(server), "the end of the warm-up")
        with ExitStack() as clients:
            for _ in range(6):
                clients.enter_context(ask(server, "/api/ghost", ENDLESS))
            for path in ("/", "/healthz", "/?pattern=glider", "/api/link?pattern=glider"):
                assert status(server, path) == 200
            assert all(is_working(server) for _ in range(3))
        wait_until(lambda: not is_working(server), "the end of the abandoned work")
    assert "Traceback" not in server.output


def test_too_many_waiting_requests_are_refused_and_pages_still_come(tmp_path):
    flags = ["--workers", "1", "--max-boards", "1", "--max-rules-a-minute", "1"]
    with Server(tmp_path, *flags, hosted=True) as server:
        assert status(server, "/api/ghost", GLIDER) == 200
        with ExitStack() as clients:
            # These all wait for their turn to compile.
            for _ in range(MAX_COMPUTING_REQUESTS + 50):
                clients.enter_context(ask(server, "/api/ghost", GLIDER | {"advance_under": "B2/S"}))
            wait_until(lambda: status(server, "/api/link?pattern=glider") == 503, "a refusal")
            for path in ("/", "/healthz", "/?pattern=glider", "/static/js/app/main.js"):
                assert status(server, path) == 200
        wait_until(lambda: status(server, "/api/ghost", GLIDER) == 200, "room for requests")


def test_a_request_is_stopped_at_its_deadline(tmp_path, monkeypatch):
    monkeypatch.setattr(computing, "DEADLINE_SECONDS", 0.3)
    answer = create_app(Settings(tmp_path)).test_client().post("/api/ghost", json=ENDLESS)
    assert (answer.status_code, "more than 0.3 seconds" in answer.json["error"]) == (400, True)
