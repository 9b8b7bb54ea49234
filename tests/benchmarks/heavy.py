"""Heavy work on one worker: how long it keeps others waiting, and how much memory it takes.

A case is a generator. It gets ready, and yields a name and a function for each piece of work to
measure. The function may return a few words on how it went.
"""

import http.client
import json
import math
import multiprocessing
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from urllib.error import HTTPError
from urllib.request import urlopen

from tests.benchmarks.hosting import Worker, cores_in_use, hosting, workers_of
from tests.benchmarks.page import Page, RefusedError, watch
from tests.benchmarks.table import Table
from tests.benchmarks.workloads import GLIDER, PLACE, soup
from tests.support.client import PATIENCE
from tests.support.server import Server
from webapp.settings import Limits

Work = Callable[[], str | None]
Case = Iterator[tuple[str, Work]]

BOARD_MB = Limits.shared().board_mb
LARGE, LARGEST = 4096, 8192  # sides of soups
SIDE_OF_9_MB, SIDE_OF_15_MB = 3500, 4500  # as RLE
SECONDS_FOR_A_BASE, SECONDS_AFTER_LEAVING = 20, 5
SLOW_RULE = "R500,C0,M1,S1..700000,B1..700000,NC"


def restores(repeats: int) -> Table:
    return _measure(_soup_with_a_base, _two_loads)


def edits(repeats: int) -> Table:
    return _measure(_fills, _largest_soup)


def files(repeats: int) -> Table:
    return _measure(_upload, _shares, _abandoned_ghosts)


def exports(repeats: int) -> Table:
    return _measure(partial(_exports, side=LARGE), partial(_exports, side=LARGEST))


def address_space(repeats: int) -> Table:
    rows = []
    for limit in (BOARD_MB, Limits().board_mb):
        with hosting("--max-board-mb", str(limit), workers=1) as server:
            [worker], page = workers_of(server), Page(server.url).open(GLIDER)
            before = worker.megabytes("VmSize")
            page.see(page.do("seek", generation=str(10**12)))
            growth = worker.megabytes("VmSize") - before
        rows.append(
            {
                "A board's limit (MB)": str(limit),
                "Growth (MB)": str(growth),
                "Target": "small, whatever the limit",
            }
        )
    return Table("A worker's address space after a glider jumps 10^12 generations", rows)


def _block_under(rule: str) -> str:
    return f"x = 2, y = 2, rule = {rule}\n2o$2o!"


def _make_soup(page: Page, side: int) -> None:
    corner = str(-side // 2)
    box = {"left": corner, "top": corner, "width": side, "height": side}
    page.see(page.edit(kind="soup", **box, density=0.5, seed=1))


def _reopen(page: Page) -> str:
    record = page.record()
    page.close()
    with closing(Page(page.url).restore(record)) as reopened:
        is_same = reopened.header.population == page.header.population
    return "reopened" if is_same else "REOPENED WITH OTHER CELLS"


def _soup_with_a_base(server: Server) -> Case:
    page = Page(server.url).open(_block_under(f"B1357/S1357:T{LARGE + 4},{LARGE + 4}"))

    def play() -> str:
        _make_soup(page, LARGE)
        page.edit(kind="stroke", x="0", y="0", state=1, points=[0, 0])
        page.do("speed", speed="max")
        page.do("play")
        watch([page], SECONDS_FOR_A_BASE, lambda: bool(page.base))
        page.see(page.do("pause"))
        base = f"a base of {len(json.dumps(page.base)) / 2**20:.1f} MB" if page.base else "no base"
        return f"{base} by generation {page.generation:,}"

    yield f"A {LARGE}² soup plays on a torus under B1357/S1357", play
    yield "It is reopened", partial(_reopen, page)


def _two_loads(server: Server) -> Case:
    texts = [soup(SIDE_OF_9_MB, SIDE_OF_9_MB, seed=seed) for seed in (1, 2)]
    page = Page(server.url).open(GLIDER)

    def load() -> None:
        for text in texts:
            page.see(page.edit(kind="load", text=text))

    yield f"Two loads of {len(texts[0]) / 2**20:.1f} MB", load
    yield "They are reopened", partial(_reopen, page)


def _fills(server: Server) -> Case:
    page = Page(server.url).open(_block_under("345/2/256"))

    def fill() -> str:
        for number in range(8):
            left = number * LARGEST
            area = list(map(str, [left, 0, left + LARGEST - 1, LARGEST - 1]))
            with suppress(RefusedError):
                page.see(page.edit(kind="fill", area=area, density=0.5, seed=number, states=255))
        return f"{len(page.entries) - 1} accepted"

    yield f"Eight {LARGEST}² fills under 345/2/256", fill


def _largest_soup(server: Server) -> Case:
    yield f"An {LARGEST}² soup", partial(_make_soup, Page(server.url).open(GLIDER), LARGEST)


def _upload(server: Server) -> Case:
    data = soup(SIDE_OF_15_MB, SIDE_OF_15_MB).encode()

    def upload() -> None:
        with urlopen(f"{server.url}/api/read?name=soup.rle", data, PATIENCE) as answer:
            answer.read()

    yield f"An upload of {len(data) / 2**20:.1f} MB", upload


def _shares(server: Server) -> Case:
    page = Page(server.url).open(GLIDER)

    def share() -> None:
        page.do("share", **PLACE)

    for side in (LARGE // 2, LARGEST):
        _make_soup(page, side)
        yield f"A {side}² soup is shared", share


def _exports(server: Server, side: int) -> Case:
    page = Page(server.url).open(GLIDER)
    _make_soup(page, side)

    def export(command: str, **fields) -> str:
        answer = page.do(command, **fields)
        return f"{len(answer.get('text') or answer['data']) / 2**20:.1f} MB sent"

    for suffix in (".rle", ".mc"):
        yield f"A {side}² soup as {suffix}", partial(export, "write", suffix=suffix)
    for suffix in (".png", ".svg"):
        yield f"A {side}² soup as {suffix}", partial(export, "export", suffix=suffix)
    yield f"A {side}² soup as 10 frames of .gif", partial(export, "export", suffix=".gif", last="9")


def _abandoned_ghosts(server: Server) -> Case:
    body = json.dumps({"text": soup(256, 256), "advance_under": SLOW_RULE})

    def ask_and_leave() -> str:
        probing = cores_in_use(server, 1)
        clients = [http.client.HTTPConnection("127.0.0.1", server.port) for _ in range(4)]
        for client in clients:
            client.request("POST", "/api/ghost", body)
        before = cores_in_use(server, 1)
        for client in clients:
            client.close()
        time.sleep(SECONDS_AFTER_LEAVING - 1)
        after = cores_in_use(server, 1)
        return (
            f"{probing:.1f} cores busy before, {before:.1f} during, "
            f"and {after:.1f} after {SECONDS_AFTER_LEAVING} s"
        )

    yield "Four R500 ghosts whose clients leave", ask_and_leave


def _measure(*cases: Callable[[Server], Case]) -> Table:
    """Each case has a fresh worker, and its growth counts from before the case gets ready."""
    rows = []
    for case in cases:
        with hosting(workers=1) as server:
            [worker] = workers_of(server)
            for probe in (_board_probe, _page_probe):
                probe(server.url)()  # what is loaded on first use is not the case's doing
            idle_mb = worker.megabytes("VmRSS")
            try:
                for name, work in case(server):
                    rows.append({"Case": name} | _beside(work, server, worker, idle_mb))
            except RefusedError as error:
                rows.append({"Case": "NOT MEASURED: getting ready failed", "Outcome": str(error)})
    target = {
        "Case": "Target",
        "Another board (ms)": "250",
        "GET / (ms)": "250",
        "Peak growth (MB)": str(BOARD_MB),
    }
    blank = dict.fromkeys([*target, "Seconds", "Outcome"], "")
    rows = [blank | row for row in [*rows, target]]
    return Table("The slowest answers beside heavy work on the same worker, one run", rows)


def _beside(work: Work, server: Server, worker: Worker, idle_mb: int) -> dict[str, str]:
    worker.reset_peak()
    with _probing(_board_probe, server.url) as board, _probing(_page_probe, server.url) as page:
        began = time.perf_counter()
        try:
            outcome = work() or "done"
        except RefusedError as error:
            outcome = f"refused: {error}"
        except HTTPError as error:
            outcome = f"status {error.code}: {error.read().decode().strip()}"
        except OSError as error:
            outcome = f"FAILED: {error}"
        seconds = time.perf_counter() - began
    return {
        "Another board (ms)": f"{1000 * board.value:.0f}",
        "GET / (ms)": f"{1000 * page.value:.0f}",
        "Peak growth (MB)": str(worker.megabytes("VmHWM") - idle_mb),
        "Seconds": f"{seconds:.1f}",
        "Outcome": outcome[:70],
    }


def _board_probe(url: str) -> Callable[[], object]:
    return partial(Page(url).open(GLIDER).do, "step")


def _page_probe(url: str) -> Callable[[], object]:
    return lambda: urlopen(url, timeout=PATIENCE).read()


@contextmanager
def _probing(probe: Callable[[str], Callable[[], object]], url: str) -> Iterator:
    """Ask every 20 ms. The `value` is the slowest answer's seconds, or infinity if one failed.

    It runs in a process of its own, so that this one's work on large messages does not count.
    """
    processes = multiprocessing.get_context("fork")
    slowest, ready, over = processes.Value("d", 0), processes.Event(), processes.Event()

    def keep_asking() -> None:
        try:
            ask = probe(url)
            ready.set()
            while True:
                began = time.perf_counter()
                ask()
                slowest.value = max(slowest.value, time.perf_counter() - began)
                if over.wait(0.02):
                    return
        except (OSError, RefusedError):
            slowest.value = math.inf
        finally:
            ready.set()

    process = processes.Process(target=keep_asking, daemon=True)
    process.start()
    ready.wait()
    try:
        yield slowest
    finally:
        over.set()
        process.join()
