"""The link database on a disk that is full, read-only, contended or damaged."""

import os
import sqlite3
import subprocess
import sys
import tempfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Barrier

import pytest

from tests.support.server import ROOT
from webapp.app import create_app
from webapp.settings import Settings
from webapp.sharing.link_store import LinkStore

BOARD = {"rle": "3o!"}
SCRIPT = """
import os, pathlib, resource, sys
from webapp.sharing.link_store import LinkStore
from webapp.storage.database import StoreError

folder, link_id = pathlib.Path(sys.argv[1]), sys.argv[2]
{hardship}
store = LinkStore(folder)
assert store.put(store.get(link_id)) == link_id
try:
    store.put(dict(rle="2o!"))
except StoreError:
    print(store.get(link_id)["rle"])
"""
HARDSHIPS = {
    "full": "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))",
    # Root may write anywhere.
    "read-only": "folder.chmod(0o555); os.getuid() or os.setuid(65534)",
}


@pytest.mark.skipif(os.name != "posix", reason="needs modes and limits")
@pytest.mark.parametrize("hardship", HARDSHIPS)
def test_links_open_when_nothing_can_be_written(hardship):
    with tempfile.TemporaryDirectory() as folder:
        link_id = LinkStore(Path(folder)).put(BOARD)
        script = SCRIPT.format(hardship=HARDSHIPS[hardship])
        command = [sys.executable, "-c", script, folder, link_id]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.stdout == "3o!\n", done.stderr


def test_workers_may_create_the_database_together(tmp_path):
    together = Barrier(4, timeout=30)

    def put(folder):
        together.wait()
        return LinkStore(folder).put(BOARD)

    with ThreadPoolExecutor(together.parties) as workers:
        for attempt in range(40):
            [link_id] = set(workers.map(put, [tmp_path / str(attempt)] * together.parties))
            assert LinkStore(tmp_path / str(attempt)).get(link_id) == BOARD


def test_a_damaged_row_is_explained_and_mended_by_sharing_again(tmp_path):
    store, client = LinkStore(tmp_path), create_app(Settings(tmp_path)).test_client()
    link_id = store.put(BOARD)
    cut_off = zlib.compress(b'{"rle": "3o!"}')[:-3]
    for damage in (b"", b"junk", "text", 7, cut_off, zlib.compress(b"{"), zlib.compress(b"[1]")):
        with closing(sqlite3.connect(tmp_path / "links.sqlite3")) as database, database:
            database.execute("UPDATE links SET content = ?", [damage])
        assert "damaged" in client.get(f"/api/link?s={link_id}").json["error"]
        assert client.get(f"/s/{link_id}").status_code == 200
        assert store.get(store.put(BOARD)) == BOARD
