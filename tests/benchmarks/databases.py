"""What a live room asks of each database: durable appends, and quick news of them elsewhere."""

import multiprocessing
import random
import statistics
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

from tests.benchmarks.table import Table
from tests.support.postgres import Cluster, find_postgres
from tests.support.waiting import PATIENCE_SECONDS
from webapp.settings import Limits, Settings
from webapp.storage.opening import database_for
from webapp.storage.room_store import RoomStore

APPENDS = 100
GUESTS = 50


def measure(repeats: int) -> Table:
    with ExitStack() as stack:
        sqlite = Settings(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        databases = {"SQLite": sqlite}
        if find_postgres():
            url = stack.enter_context(Cluster(fsync=True)).new_database()
            databases["PostgreSQL"] = replace(sqlite, database_url=url)
        rows = [
            {"Database": name, "Workers": "busy" if is_busy else "idle"}
            | _figures(settings, APPENDS * repeats, is_busy)
            for name, settings in databases.items()
            for is_busy in (False, True)
        ]
    return Table("Milliseconds: the median, and the 95th percentile", rows)


def _figures(settings: Settings, appends: int, is_busy: bool) -> dict[str, str]:
    processes = multiprocessing.get_context("spawn")
    news = processes.Queue()
    chance, cursors = random.Random(1), {str(guest): bytes(40) for guest in range(GUESTS)}
    appending, hearing, setting, getting = [], [], [], []
    with closing(database_for(settings)) as database, _working(is_busy):
        store = RoomStore(database, Limits())
        room = store.create("::1").id
        reader = processes.Process(target=_follow, args=[settings, room, news, is_busy])
        reader.start()
        try:
            news.get(timeout=PATIENCE_SECONDS)
            for number in range(appends):
                time.sleep(chance.uniform(0.01, 0.03))  # so as not to fall in step with polling
                began = time.time()
                store.append(room, str(number), bytes(200))
                appending.append(time.time() - began)
                hearing.append(news.get(timeout=PATIENCE_SECONDS) - began)
                began = time.time()
                store.set_presence(room, cursors)
                between = time.time()
                store.presence(room)
                setting.append(between - began)
                getting.append(time.time() - between)
        finally:
            reader.kill()
            reader.join()
    return {
        "Append": _spread(appending),
        "Read by another process": _spread(hearing),
        f"Set {GUESTS} cursors": _spread(setting),
        "Get them": _spread(getting),
    }


def _follow(settings: Settings, room: str, news: multiprocessing.Queue, is_busy: bool) -> None:
    """Report the time at which each entry has been read."""
    store, changes, seq = RoomStore(database_for(settings), Limits()), SimpleQueue(), -1
    store.watch(room, changes.put)
    with _working(is_busy):
        while info := changes.get():
            if info.last_seq > seq:
                seq = store.read(room, max(seq, 0)).last_seq
                news.put(time.time())


def _working(is_busy: bool) -> ExitStack:
    """Keep a thread busy with Python's own work, as an overloaded scheduler is."""
    stack, is_done = ExitStack(), threading.Event()
    stack.callback(sys.setswitchinterval, sys.getswitchinterval())
    stack.callback(is_done.set)
    sys.setswitchinterval(0.001)  # as the server does

    def work() -> None:
        while is_busy and not is_done.is_set():
            pass

    threading.Thread(target=work, daemon=True).start()
    return stack


def _spread(seconds: list[float]) -> str:
    twentieths = statistics.quantiles(seconds, n=20)
    return f"{1000 * twentieths[9]:.1f}, {1000 * twentieths[18]:.1f}"
