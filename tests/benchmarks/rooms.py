"""One live room on two workers. Each worker has a port of its own, to know who is on which."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from itertools import count
from statistics import median, quantiles

import msgspec

from tests.benchmarks.hosting import cpu_seconds, hosting
from tests.benchmarks.page import SCREEN, Page, encoded, watch
from tests.benchmarks.table import Table
from tests.benchmarks.workloads import soup
from tests.support.rooms import block, new_room, stroke
from tests.support.server import Server

VIEWERS, SPEED, SOUP_SIDE, SECONDS, SECONDS_TO_SETTLE = 100, 30, 64, 10, 2
TURNS_A_STROKE, CURSORS_A_TURN = 10, 5  # of 50 turns a second
FIRST_BLOCK_X = 100_000  # beyond the reach of the soup's gliders
EDITS = (100, 1000, 5000)


class _Bounds(msgspec.Struct):
    bounds: tuple[str, str, str, str]


_decode_bounds = msgspec.json.Decoder(_Bounds).decode


class Guest(Page):
    """Notes when its frames first reach further to the right, as each stroke makes them."""

    def __init__(self, server: Server, room: dict, secret: str | None = None) -> None:
        super().__init__(server.url, f"/ws?room={room['id']}")
        self.server = server
        self.generations_shown = 0
        self.reaches: list[tuple[int, float]] = []
        self.do("join", secret=secret or secrets.token_hex(16), page=secrets.token_hex(16))
        self.send("look", wanted=True)
        self.send("view", **SCREEN)
        self.read_until(lambda: self.header)

    def saw_at(self, x: int) -> float | None:
        return next((when for right, when in self.reaches if right >= x), None)

    def _take_frame(self, frame: bytearray) -> None:
        right = int(_decode_bounds(frame[4 : 4 + int.from_bytes(frame[:4], "little")]).bounds[2])
        if right > (self.reaches[-1][0] if self.reaches else FIRST_BLOCK_X):
            self.reaches.append((right, time.perf_counter()))
        before = self.generation
        super()._take_frame(frame)
        self.generations_shown += before is None or self.generation > before


@contextmanager
def _two_workers(*flags: str) -> Iterator[tuple[Server, Server]]:
    with (
        hosting(*flags, workers=1) as first,
        hosting(*flags, "--data-dir", str(first.data_dir), workers=1) as second,
    ):
        yield first, second


def audience(repeats: int) -> Table:
    with _two_workers() as servers:
        room = new_room(servers[0].url, soup(SOUP_SIDE, SOUP_SIDE), speed=SPEED, playing=True)
        guests = [Guest(servers[index % 2], room) for index in range(VIEWERS)]
        places = count(FIRST_BLOCK_X + 4, 4)
        rows = [{"Case": "One view"} | _run(servers, guests, places)]
        for index, guest in enumerate(guests):
            guest.send("view", **SCREEN | {"left": str(-index)})
            guest.send("watch", fate=100_000)
        rows.append({"Case": "Own views, fates watched"} | _run(servers, guests, places))
        nuisances = _nuisances(servers[0], room)
        rows.append(
            {"Case": "And a stalled and a flooding guest"}
            | _run(servers, guests, places, nuisances)
        )
    title = (
        f"{VIEWERS} viewers of one room at {SPEED} generations a second, for {SECONDS} s each. "
        "Target: that rate, and strokes within 150 ms at the 95th percentile"
    )
    return Table(title, rows)


def _run(servers, guests: list[Guest], places: Iterator[int], beside=None) -> dict[str, str]:
    """Watch the room play, while guests take turns to draw and to move their cursors."""
    turns, strokes = count(), []

    def act() -> None:
        turn = next(turns)
        for index in range(CURSORS_A_TURN):
            guests[(turn * CURSORS_A_TURN + index) % 25].send("point", at=[str(turn), "0"])
        if turn % TURNS_A_STROKE == 0:
            author, x = guests[len(strokes) * 7 % len(guests)], next(places)
            strokes.append((author, x, time.perf_counter()))
            # As a page does, so that the stroke lands on the generation on its screen.
            author.send("hold", generation=str(author.generation))
            author.send("edit", edit=stroke(block(x, 0)))
            author.send("hold")

    with beside or nullcontext():
        watch(guests, SECONDS_TO_SETTLE, act)
        strokes.clear()
        before = [(guest.generation, guest.generations_shown) for guest in guests]
        cpu = sum(map(cpu_seconds, servers))
        watch(guests, SECONDS, act)
        cpu = sum(map(cpu_seconds, servers)) - cpu
        pairs = list(zip(guests, before, strict=True))
        rates = [(guest.generation - first) / SECONDS for guest, (first, _) in pairs]
        shown = [(guest.generations_shown - earlier) / SECONDS for guest, (_, earlier) in pairs]
        # The strokes that are still on their way may be the slowest, so they must count.
        watch(guests, SECONDS, lambda: all(guest.saw_at(strokes[-1][1]) for guest in guests))
    delays = {True: [], False: []}
    for author, x, sent_at in strokes:
        for guest in guests:
            if guest is not author:
                seen_at = guest.saw_at(x) or time.perf_counter()
                delays[guest.server is author.server].append(seen_at - sent_at)
    return {
        "Least gen/s": f"{min(rates):.1f}",
        "Generations shown a second, least and median": f"{min(shown):.1f}, {median(shown):.1f}",
        "Stroke on the same worker, median and 95th (ms)": _milliseconds(delays[True]),
        "On the other worker": _milliseconds(delays[False]),
        "Server's cores": f"{cpu / SECONDS:.2f}",
    }


def _milliseconds(delays: list[float]) -> str:
    return f"{1000 * median(delays):.0f}, {1000 * quantiles(delays, n=20)[-1]:.0f}"


@contextmanager
def _nuisances(server: Server, room: dict) -> Iterator[None]:
    """One that asks for large frames and takes none, and one that edits and undoes all it can."""
    stalled, flooder, over = Guest(server, room), Guest(server, room), threading.Event()
    stalled.send("view", left="0", top="0", width=3000, height=3000, scale=1)
    for _ in range(200):
        stalled.send("credit")
    edit = msgspec.json.encode({"type": "edit", "edit": stroke(block(-1000, 0))}).decode()

    def flood() -> None:
        flooder.socket.settimeout(0.5)
        burst = rest = (encoded(edit) + encoded('{"type":"undo"}')) * 500
        with suppress(ConnectionError):
            while not over.is_set():
                with suppress(TimeoutError):
                    rest = rest[flooder.socket.send(rest) :] or burst

    thread = threading.Thread(target=flood)
    thread.start()
    with closing(stalled), closing(flooder):
        try:
            yield
        finally:
            over.set()
            thread.join()


def late_joiner(repeats: int) -> Table:
    rows, made = [], 0
    with _two_workers("--max-room-edits-a-second", "1000") as (first, second):
        room = new_room(first.url, soup(SOUP_SIDE, SOUP_SIDE), speed=1000, playing=True)
        host = Guest(first, room, room["secret"])
        Guest(second, room).close()  # so that it has loaded its kernels
        for edits in EDITS:
            for index in range(made, edits):
                host.do("edit", edit=stroke(block(index % 60, index * 7 % 60)))
            made, seconds = edits, []
            for _ in range(repeats):
                watch([host], 0.5)  # the other worker closes the room
                began = time.perf_counter()
                with closing(Guest(second, room)):
                    seconds.append(time.perf_counter() - began)
            row = {"Edits": f"{edits:,}", "Generation": f"{host.generation:,}"}
            rows.append(row | {"First frame (ms)": f"{1000 * median(seconds):.0f}"})
    return Table("Joining a playing room on a worker that does not have it open", rows)
