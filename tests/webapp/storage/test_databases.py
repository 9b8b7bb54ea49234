"""What holds for links, quotas and crashes on both databases."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import pytest

from engine.errors import LimitError
from engine.jobs import Wait
from tests.support.server import ROOT
from tests.support.waiting import PATIENCE_SECONDS
from webapp.capacity import scheduler
from webapp.capacity.blocking import off_thread
from webapp.settings import Limits
from webapp.sharing.link_store import LinkStore, UnknownLinkError
from webapp.storage.database import StoreError
from webapp.storage.room_store import RoomStore

BOARD = {"rle": "3o!", "name": "Café \0 100%?"}
WRITER = """
import itertools, pathlib, sys
from webapp.settings import Limits, Settings
from webapp.storage.opening import database_for
from webapp.storage.room_store import RoomStore

folder, url, room, name = sys.argv[1:]
store = RoomStore(database_for(Settings(pathlib.Path(folder), database_url=url)), Limits())
for number in itertools.count():
    pair = [(f"{name}.{number}.{half}", bytes(5000)) for half in "ab"]
    print(pair[0][0], store.append_all(room, pair)[0], flush=True)
"""


def test_a_link_is_stored_once_and_mended_by_sharing_again(connect):
    def stored_bytes():
        with connect().reading() as transaction:
            total = transaction.value("SELECT sum(length(content)) FROM links")
            return total, transaction.value("SELECT bytes FROM totals")

    link_id = LinkStore(connect()).put(BOARD)
    store = LinkStore(connect())
    assert store.get(link_id.upper()) == BOARD
    for unknown in ("a" * 16, "", "\0", "' OR ''='", "\ud800"):
        with pytest.raises(UnknownLinkError):
            store.get(unknown)
    size, counted = stored_bytes()
    assert counted == size
    with connect().writing() as transaction:
        transaction.run("UPDATE links SET content = ?", bytes(size))
    with pytest.raises(StoreError, match="damaged"):
        store.get(link_id)
    assert store.get(store.put(BOARD)) == BOARD
    assert stored_bytes() == (size, size)


def test_processes_that_start_together_make_the_tables_once_and_share_a_quota(connect):
    together = Barrier(6, timeout=PATIENCE_SECONDS)

    def put(number):
        store = LinkStore(connect(), Limits(links_an_hour=4)).guarded(lambda size: None, "::1")
        together.wait()
        try:
            return store.get(store.put({"rle": f"{number}o!"}))["rle"] == f"{number}o!"
        except LimitError:
            return None

    with ThreadPoolExecutor(together.parties) as processes:
        outcomes = list(processes.map(put, range(together.parties)))
    assert (outcomes.count(True), outcomes.count(None)) == (4, 2)
    with connect().reading() as transaction:
        assert transaction.value("SELECT count(*) FROM totals") == 1


def test_killed_writers_lose_nothing_acknowledged_and_leave_nothing_half_done(settings, connect):
    store = RoomStore(connect(), Limits())
    room = store.create("::1").id
    command = [sys.executable, "-c", WRITER, settings.data_dir, settings.database_url or "", room]
    writers = [
        subprocess.Popen([*command, name], cwd=ROOT, stdout=subprocess.PIPE, text=True)
        for name in "xy"
    ]
    try:
        lines = [writer.stdout.readline() for writer in writers for _ in range(20)]
    finally:
        for writer in writers:
            writer.kill()
    for writer in writers:
        with writer:
            lines += [line for line in writer.stdout if line.endswith("\n")]
    last_seq = store.append(room, "afterwards", b"")
    entries = store.read(room).entries
    assert [entry.seq for entry in entries] == list(range(1, last_seq + 1))
    keys = [entry.key for entry in entries[:-1]]
    assert [key[:-1] + "b" for key in keys[::2]] == keys[1::2]
    for key, seq in map(str.split, lines):
        assert keys[int(seq) - 1] == key


def test_a_job_gives_way_while_its_call_blocks_and_then_hears_its_error():
    has_given_way = Event()

    def call():
        raise StoreError(f"gave way: {has_given_way.wait(PATIENCE_SECONDS)}")

    def job():
        for _ in off_thread(call):
            has_given_way.set()
            yield Wait(10 * PATIENCE_SECONDS)  # so only the call's end can wake it in time

    with pytest.raises(StoreError, match="gave way: True"):
        scheduler.submit(job()).result(2 * PATIENCE_SECONDS)
