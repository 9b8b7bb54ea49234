"""Databases that releases have made. They must always open: add samples, never edit one."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Barrier

import pytest

from tests.support.waiting import PATIENCE_SECONDS
from webapp.settings import Limits
from webapp.sharing.link_store import LinkStore
from webapp.storage import schema
from webapp.storage.database import StoreError
from webapp.storage.room_store import RoomStore
from webapp.storage.sqlite import Sqlite

SAVED = Path(__file__).parents[1] / "saved"
LADDER = "2acjjl35vxa4da7z"


def restore(version, folder, then=""):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "links.sqlite3")) as connection:
        connection.executescript((SAVED / f"links-{version}.sql").read_text() + then)


def rows(folder, query):
    with closing(sqlite3.connect(folder / "links.sqlite3")) as connection:
        return connection.execute(query).fetchall()


# The first release set its number after making its table, and may have crashed between.
@pytest.mark.parametrize("then", ["", "PRAGMA user_version = 0;"])
def test_the_first_version_migrates_in_place_while_workers_start_together(tmp_path, then):
    restore(1, tmp_path, then)
    [(link_id, content)] = rows(tmp_path, "SELECT * FROM links")
    together = Barrier(4, timeout=PATIENCE_SECONDS)

    def open_a_room(_):
        together.wait()
        return RoomStore(Sqlite(tmp_path), Limits()).create("::1")

    with ThreadPoolExecutor(together.parties) as workers:
        list(workers.map(open_a_room, range(together.parties)))
    assert rows(tmp_path, "PRAGMA user_version") == [(schema.VERSION,)]
    assert rows(tmp_path, "SELECT * FROM links") == [(link_id, content)]
    assert rows(tmp_path, "SELECT bytes, rooms FROM totals") == [(len(content), 4)]
    assert LinkStore(tmp_path).get(LADDER)["gen"] == "45"


def test_a_migration_that_fails_midway_changes_nothing(tmp_path):
    restore(1, tmp_path, "CREATE TABLE totals (in_the_way);")
    with pytest.raises(StoreError, match="totals already exists"):
        LinkStore(tmp_path).put({"rle": "o!"})
    tables = rows(tmp_path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    assert (tables, rows(tmp_path, "PRAGMA user_version")) == ([("links",), ("totals",)], [(1,)])
    assert LinkStore(tmp_path).get(LADDER)["gen"] == "45"


def test_the_second_version(tmp_path):
    restore(2, tmp_path)
    database = Sqlite(tmp_path)
    database.now = lambda: 1_800_000_001.0
    links, rooms = LinkStore(database), RoomStore(database, Limits())
    assert links.get(LADDER)["gen"] == "45"
    assert links.get("vj4cye45bo75q2tm")["rle"].endswith("3o!\n")
    room = rooms.room_for_code("KFG5XJ", "::1")
    assert rooms.is_host(room, "z7wy0INhPjdYghnSOZYdQL8p8QNMDarW")
    assert rooms.read(room) == ((2, b"one two"), [(3, "c", b"three", 1_800_000_000)], 3)
    assert rooms.presence(room).changed == {"guest": b"here"}
    assert rooms.append_all(room, [("b", b"two"), ("d", b"four")]) == [2, 4]


def test_the_present_version_has_a_sample_with_the_present_tables(tmp_path):
    restore(schema.VERSION, tmp_path / "sample")
    LinkStore(tmp_path).put({"rle": "o!"})
    query = "SELECT sql FROM sqlite_master ORDER BY name"
    assert rows(tmp_path, query) == rows(tmp_path / "sample", query)
