"""How soon a real server says what a ghost would do, and what that costs a playing board."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, product
from pathlib import Path
from statistics import median, quantiles
from threading import Event, Thread

from tests.benchmarks.hosting import Worker
from tests.benchmarks.table import Table
from tests.support.client import BoardClient
from tests.support.server import Server
from tests.support.waiting import wait_until
from tests.webapp.live.test_foresight import (
    BLOCK,
    EATER,
    GLIDER,
    GUN,
    answer_to,
    foresee,
    question,
    stamp,
    wait_for,
)

BY_THE_STREAM = [stamp(EATER, x, y) for x, y in product(range(32, 46), range(24, 28))]
# A name, the board, its generation, and the ghost's places.
CASES = [
    ("Eater by a Gosper gun's stream", GUN, 60, BY_THE_STREAM),
    ("Eater among the stream's gliders", GUN, 300, BY_THE_STREAM),
    ("Glider at a block", BLOCK, 0, [stamp(GLIDER, x, -12) for x in range(-22, -2)]),
]
_SECONDS_PLAYED = 3


def previews(repeats: int) -> Table:
    """Time each nudge from the question to its whole answer, and a search for a place."""
    rows = []
    with _idle_server() as server:
        for name, text, generation, edits in CASES:
            with BoardClient(server.url) as board:
                board.open(text, generation)
                _nudge(board, edits[0])  # compiles
                cpu_before = _cpu_seconds(server)
                all_ms = [_nudge(board, edit) for _ in range(repeats) for edit in edits]
                cpu_ms = 1000 * (_cpu_seconds(server) - cpu_before) / len(all_ms)
                first, whole = _find_place(board, edits[len(edits) // 2])
            rows.append(
                {
                    "Ghost": name,
                    "Median (ms)": f"{median(all_ms):.0f}",
                    "90th percentile (ms)": f"{quantiles(all_ms, n=10)[-1]:.0f}",
                    "Within 100 ms": f"{sum(ms <= 100 for ms in all_ms) / len(all_ms):.0%}",
                    "Mean server CPU (ms)": f"{cpu_ms:.0f}",
                    "First place (s)": f"{first:.1f}",
                    "All places (s)": f"{whole:.1f}",
                }
            )
    return Table("From a nudge to its preview", rows)


def playback(repeats: int) -> Table:
    """Count the frames of a gun that plays at 60 generations a second."""
    rates: dict[str, list[float]] = {}
    with _idle_server() as server:
        for _ in range(repeats):
            rates.setdefault("Nothing", []).append(_frame_rate(server))
            rates.setdefault("Its own ghost is nudged", []).append(_frame_rate(server, nudges=True))
            with _searching(server):
                rates.setdefault("Another board finds places", []).append(_frame_rate(server))
    alone = median(rates["Nothing"])
    rows = [
        {
            "Meanwhile": name,
            "Frames a second": f"{median(each):.1f}",
            "Ratio": f"{median(each) / alone:.2f}",
        }
        for name, each in rates.items()
    ]
    return Table("Playback beside foresight", rows)


@contextmanager
def _idle_server() -> Iterator[Server]:
    def is_idle() -> bool:
        before = _cpu_seconds(server)
        time.sleep(0.5)
        return _cpu_seconds(server) == before

    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        wait_until(is_idle, "the server to compile")
        yield server


def _cpu_seconds(server: Server) -> float:
    return Worker(Path("/proc", str(server.process.pid))).cpu_seconds()


def _nudge(board: BoardClient, edit: dict) -> float:
    board.events.clear()
    started = time.perf_counter()
    assert foresee(board, edit)["status"] == "found"
    return 1000 * (time.perf_counter() - started)


def _find_place(board: BoardClient, edit: dict) -> tuple[float, float]:
    asked, started = question(board, edit), time.perf_counter()
    board.send("watch", foresee=asked, find_place=asked)
    first = wait_for(board, "places", lambda event: event["id"] == asked["id"] and event["places"])
    until_first = time.perf_counter() - started
    if first["status"] == "looking":
        answer_to(board, asked, "places")
    return until_first, time.perf_counter() - started


def _frame_rate(server: Server, *, nudges: bool = False) -> float:
    with BoardClient(server.url) as board:
        board.open(GUN)
        board.do("speed", speed=60)
        first = board.frame_after(board.do("play")).generation
        edits, seen, started = cycle(BY_THE_STREAM), set(), time.perf_counter()
        while (elapsed := time.perf_counter() - started) < _SECONDS_PLAYED:
            seen.add(generation := board.next_frame().generation)
            if nudges and generation % 4 == 0:
                board.send("watch", foresee=question(board, next(edits)))
        return len(seen - {first}) / elapsed


@contextmanager
def _searching(server: Server) -> Iterator[None]:
    """Keep another board looking for places."""
    done = Event()

    def search() -> None:
        with BoardClient(server.url) as board:
            board.open(GUN, 60)
            while not done.is_set():
                _find_place(board, BY_THE_STREAM[0])

    thread = Thread(target=search)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
