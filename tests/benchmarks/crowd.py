"""Many boards playing at once on two workers, each a different small soup."""

import json
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle
from statistics import median, quantiles
from urllib.request import Request, urlopen

import engine
from engine import formats
from tests.benchmarks.hosting import admitted, boards_a_worker, cpu_seconds, hosting
from tests.benchmarks.page import Page, encoded, watch
from tests.benchmarks.race import Race, file_of
from tests.benchmarks.table import Table
from tests.benchmarks.workloads import GLIDER, soup
from tests.support.server import Server

SPEED, SOUP_SIDE = 30, 32
BOARDS, OVERLOADS, FEW_BOARDS = 150, (150, 200, 250, 300, 500), 50
SECONDS, SECONDS_TO_SETTLE, SECONDS_FOR_FATES = 10, 2, 40
SEARCHES, SECONDS_TO_START_SEARCHING = 8, 120


@dataclass(frozen=True)
class Run:
    """What some seconds of play gave."""

    rates: list[float]  # each board's generations a second
    frames_a_second: float  # only those that show a new generation
    skipped: int
    stopped: int  # boards that were sent an error
    answer_seconds: float  # at the 95th percentile
    server_cores: float
    client_cores: float
    boards_a_worker: list[int]

    def figures(self) -> dict[str, str]:
        return {
            "Boards a worker": " + ".join(map(str, self.boards_a_worker)),
            "Least gen/s": f"{min(self.rates):.1f}",
            "Median gen/s": f"{median(self.rates):.1f}",
            "Skipped": str(self.skipped),
            "Stopped": str(self.stopped),
            "Server CPU a frame (µs)": f"{1e6 * self.server_cores / self.frames_a_second:.0f}",
            "Answer, 95th percentile (ms)": f"{1000 * self.answer_seconds:.0f}",
            "Server's cores": f"{self.server_cores:.2f}",
            "Clients' cores": f"{self.client_cores:.2f}",
        }


def _soups(server: Server, seeds: Iterable[int]) -> list[Page]:
    return [admitted(server, soup(SOUP_SIDE, SOUP_SIDE, seed=seed)) for seed in seeds]


def _play(pages: list[Page]) -> list[Page]:
    for page in pages:
        page.send("speed", speed=SPEED)
        page.send("play")
    return pages


def _run(server: Server, pages: list[Page], seconds: float, others: Sequence[Page] = ()) -> Run:
    """Watch boards play, and send one of them a command every 20 ms."""
    watch([*pages, *others], SECONDS_TO_SETTLE)
    firsts, in_turn = [page.generation for page in pages], cycle(pages)
    for page in pages:
        page.skipped = 0
        page.delays.clear()
    asked = []

    def ask() -> None:
        page = next(in_turn)
        asked.append((page, page.send("cancel")))

    server_cpu, client_cpu = cpu_seconds(server), time.process_time()
    watch([*pages, *others], seconds, ask)
    server_cpu, client_cpu = cpu_seconds(server) - server_cpu, time.process_time() - client_cpu
    rates = [(page.generation - first) / seconds for page, first in zip(pages, firsts, strict=True)]
    skipped = sum(page.skipped for page in pages)
    # The answers that are still owed may be the slowest, so they must count.
    watch([*pages, *others], seconds, lambda: all(seq in page.answers for page, seq in asked))
    delays = [delay for page in pages for delay in page.delays]
    delays += [seconds for page, seq in asked if seq not in page.answers]
    return Run(
        rates=rates,
        frames_a_second=sum(rates) - skipped / seconds,
        skipped=skipped,
        stopped=sum("error" in page.events for page in pages),
        answer_seconds=quantiles(delays, n=20)[-1],
        server_cores=server_cpu / seconds,
        client_cores=client_cpu / seconds,
        boards_a_worker=boards_a_worker(server),
    )


def steady(repeats: int) -> Table:
    targets = {
        "Least gen/s": str(SPEED),
        "Median gen/s": str(SPEED),
        "Skipped": "0",
        "Stopped": "0",
        "Server CPU a frame (µs)": "at most 300",
        "Answer, 95th percentile (ms)": "at most 50",
    }
    with hosting() as server:
        run = _run(server, _play(_soups(server, range(BOARDS))), SECONDS)
    rows = [
        {"Figure": name, "Measured": figure, "Target": targets.get(name, "")}
        for name, figure in run.figures().items()
    ]
    return Table(f"{BOARDS} boards at {SPEED} generations a second, one run of {SECONDS} s", rows)


def overload(repeats: int) -> Table:
    pages, runs = [], []
    with hosting("--max-boards", str(max(OVERLOADS))) as server:
        for boards in OVERLOADS:
            pages += _play(_soups(server, range(len(pages), boards)))
            runs.append(_run(server, pages, SECONDS / 2))
    peak = max(run.frames_a_second for run in runs)
    rows = [
        {
            "Boards": str(len(run.rates)),
            "Frames a second": f"{run.frames_a_second:,.0f}",
            "Of the peak": f"{run.frames_a_second / peak:.0%}",
            "Slowest / fastest": f"{min(run.rates) / max(run.rates):.2f}",
        }
        | run.figures()
        for run in runs
    ]
    target = "at 300 boards, over 80% of the peak, and the slowest near the fastest"
    return Table(f"More and more boards, for {SECONDS / 2:.0f} s each. Target: {target}", rows)


def fates(repeats: int) -> Table:
    with hosting() as server:
        _find_fates(server, range(FEW_BOARDS, FEW_BOARDS + 10))  # the workers compile
        seconds, found = _find_fates(server, range(FEW_BOARDS))
    row = {"Fates found": f"{found} of {FEW_BOARDS}", "Seconds": f"{seconds:.1f}"}
    title = f"The fates of {FEW_BOARDS} playing boards, one run"
    return Table(title, [row | {"Target": "all, within 10 s"}])


def _find_fates(server: Server, seeds: range) -> tuple[float, int]:
    pages = _soups(server, seeds)

    def statuses() -> list[str]:
        return [page.events.get("fate", {}).get("status", "looking") for page in pages]

    began = time.perf_counter()
    for page in _play(pages):
        page.send("watch", fate=100_000)
    watch(pages, SECONDS_FOR_FATES, lambda: "looking" not in statuses())
    seconds = time.perf_counter() - began
    for page in pages:
        page.close()
    return seconds, statuses().count("found")


def nuisances(repeats: int) -> Table:
    with file_of(Race("", "unlimited-novelty", 0)) as path:
        novelty = formats.compact(engine.load(path).snapshot())
    chaos = soup(2048, 2048, "B23/S23:T2048,2048")
    with hosting() as server:
        pages = _play(_soups(server, range(FEW_BOARDS)))
        runs = {"Alone": _run(server, pages, SECONDS)}
        jumpers = [admitted(server, text) for text in (chaos, novelty)]
        for jumper in jumpers:
            jumper.send("seek", generation=str(2**100))
        runs["With two jumping heavy patterns"] = _run(server, pages, SECONDS, jumpers)
        assert not any(jumper.answers for jumper in jumpers), "a jump ended"
        for jumper in jumpers:
            jumper.close()
        with _rude_pages(server.url):
            name = "With a stalled reader, a flood and malformed messages"
            runs[name] = _run(server, pages, SECONDS)
        with _searching_pages(server.url) as soups:
            watch(pages, SECONDS_TO_START_SEARCHING, lambda: all(soups))
            before = sum(soups)
            run = _run(server, pages, SECONDS)
            searched = sum(soups) - before
            runs[f"With {SEARCHES} pages in Discover, which ran {searched:,} soups"] = run
    rows = [{"Case": name} | run.figures() for name, run in runs.items()]
    return Table(f"{FEW_BOARDS} boards at {SPEED} generations a second, for {SECONDS} s each", rows)


@contextmanager
def _rude_pages(url: str) -> Iterator[None]:
    """A page that takes no frames, and two that send all that they can."""
    stalled = Page(url).open(GLIDER)
    stalled.send("view", left="0", top="0", width=3000, height=3000, scale=1)
    stalled.send("play")
    for _ in range(200):
        stalled.send("credit")
    over = threading.Event()

    def flood(message: str) -> None:
        page = Page(url).open(GLIDER)
        page.socket.settimeout(0.5)
        burst = rest = encoded(message) * 1000
        with closing(page), suppress(ConnectionError):
            while not over.is_set():
                with suppress(TimeoutError):
                    rest = rest[page.socket.send(rest) :] or burst

    threads = [threading.Thread(target=flood, args=[m]) for m in ('{"type":"step"}', '{"type":[')]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        over.set()
        for thread in threads:
            thread.join()
        stalled.close()


@contextmanager
def _searching_pages(url: str) -> Iterator[list[int]]:
    """Pages that ask Discover for soups without a pause. It yields how many each has had."""
    soups = [0] * SEARCHES
    over = threading.Event()

    def search(page: int) -> None:
        terms = {"rule": "B3/S23", "source": None, "symmetry": "C1", "root": f"k_{page}_"}
        while not over.is_set():
            body = json.dumps(terms | {"first": soups[page], "known": []}).encode()
            request = Request(f"{url}/api/discover", body, {"Content-Type": "application/json"})
            with urlopen(request) as answer:
                soups[page] += json.load(answer)["soups"]

    threads = [threading.Thread(target=search, args=[page]) for page in range(SEARCHES)]
    for thread in threads:
        thread.start()
    try:
        yield soups
    finally:
        over.set()
        for thread in threads:
            thread.join()
