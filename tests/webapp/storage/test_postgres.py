"""Real servers and commands on a real PostgreSQL, which sometimes crashes."""

import json
import os
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from tests.benchmarks.workloads import soup
from tests.support.client import BoardClient
from tests.support.postgres import PASSWORD
from tests.support.server import PETRI, ROOT
from tests.support.waiting import wait_until
from webapp.settings import Limits, Settings
from webapp.sharing.link_store import LinkStore
from webapp.storage import opening
from webapp.storage.database import StoreError
from webapp.storage.room_store import RoomStore

PLACE = {"x": "0", "y": "0", "zoom": "1", "speed": 1}
SAMPLE_ID = "2acjjl35vxa4da7z"


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def database(url):
    with closing(opening.postgres(url)) as database:
        yield database


def petri(*arguments, **variables):
    environment = os.environ | variables
    command = [*PETRI, *map(str, arguments)]
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False, timeout=120
    )


def name_at(server, path):
    with urlopen(f"{server.url}/api/link?s={path.removeprefix('s/')}") as answer:
        return json.load(answer)["pattern"]["name"]


def test_two_servers_share_links_and_quotas_through_crashes(postgres, url, start_server):
    quota = ("--max-links-an-hour", "3")
    with ThreadPoolExecutor() as starting:
        hosted = starting.submit(
            start_server, *quota, "--workers", "1", env={"PETRI_DATABASE_URL": url}, hosted=True
        )
        one, other = start_server(*quota, "--database-url", url), hosted.result()
    with BoardClient(one.url) as board:
        board.open(soup(100, 100))
        first = board.do("share", name="first", **PLACE)["path"]
        one.kill()
    assert name_at(other, first) == "first"
    one.restart()

    with BoardClient(other.url) as board:
        board.open(soup(100, 100))
        second = board.do("share", name="second", **PLACE)["path"]
        postgres.crash()
        try:
            refusal = board.ask("share", name="third", **PLACE)["message"]
            assert (
                refusal == "The server's database cannot be used just now. Try again in a moment."
            )
            with pytest.raises(HTTPError, match="503"):
                name_at(one, first)
            assert board.frame_after(board.do("step")).generation == 1
        finally:
            postgres.start()
        third = board.do("share", name="third", **PLACE)["path"]
    assert [name_at(one, path) for path in (first, second, third)] == ["first", "second", "third"]

    with BoardClient(one.url) as board:
        board.open(soup(100, 100))
        assert "Try again in" in board.ask("share", name="fourth", **PLACE)["message"]
    for server in (one, other):
        assert "the database cannot be used" in server.output
        assert PASSWORD not in server.output
        assert not server.data_dir.exists()


def test_a_large_file_to_open_is_stored_there(url, database, start_server, tmp_path):
    (tmp_path / "soup.rle").write_text(soup(100, 100))
    server = start_server("--database-url", url, str(tmp_path / "soup.rle"))
    link_id = server.output.partition("/s/")[2][:16]
    assert "rle" in LinkStore(database).get(link_id)


def test_a_room_and_its_watcher_go_on_after_the_database_crashes(postgres, database):
    store, heard = RoomStore(database, Limits()), []
    room = store.create("::1").id
    stop = store.watch(room, heard.append)
    wait_until(lambda: heard, "the first call")
    store.append(room, "before", b"")
    postgres.crash()
    postgres.start()
    # Its idle connections are dead, which no caller should notice.
    assert store.append(room, "after", b"") == 2
    wait_until(lambda: heard[-1].last_seq == 2, "what was missed")
    stop()
    assert None not in heard


def test_all_machines_go_by_the_databases_clock(database, monkeypatch):
    true_time = time.time
    monkeypatch.setattr(time, "time", lambda: true_time() - 30 * 24 * 3600)
    store = RoomStore(database, Limits())
    before = true_time()
    [entry] = store.read(store.create("::1", [("start", b"")]).id).entries
    assert before - 60 < entry.time < true_time() + 60


def test_a_database_from_a_later_version_is_left_alone(database):
    with database.writing() as transaction:
        transaction.run("UPDATE petri_version SET version = 99")
    with pytest.raises(StoreError, match="newer Petri"):
        database.check()


def test_links_are_copied_once_and_the_source_stays_as_it_is(url, database, tmp_path):
    source = tmp_path / "links.sqlite3"
    with closing(sqlite3.connect(source)) as old:
        old.executescript((ROOT / "tests/webapp/saved/links-1.sql").read_text())
        old.executescript("INSERT INTO links VALUES ('aaaaaaaaaaaaaaaa', 'junk')")
    before = source.read_bytes()
    done = petri("copy-links", "--data-dir", tmp_path, "--database-url", url)
    assert done.stdout == "Links copied: 1. Already there: 0. Damaged: 1.\n", done.stderr
    assert "aaaaaaaaaaaaaaaa is damaged" in done.stderr
    assert source.read_bytes() == before

    later = LinkStore(tmp_path).put({"rle": "3o!"})
    done = petri("copy-links", PETRI_DATA_DIR=str(tmp_path), PETRI_DATABASE_URL=url)
    assert done.stdout == "Links copied: 1. Already there: 1. Damaged: 1.\n", done.stderr
    for link_id in (SAMPLE_ID, later):
        assert LinkStore(database).get(link_id) == LinkStore(tmp_path).get(link_id)


def test_errors_name_their_cause_and_no_part_of_a_password(url):
    wrong_urls = {
        url.replace(PASSWORD, "correct-horse"): "password authentication failed",
        f"{url}_missing": "does not exist",
        f"{url}?sslmode=require": "SSL",
        f"{url}?password=correct&horse": "looks like",
        url.replace("postgresql", "mysql"): "looks like",
        url.replace("@127.0.0.1:", ""): "looks like",
    } | {url.replace("-horse", f"{sign}horse"): "looks like" for sign in "@/?%"}
    for wrong_url, cause in wrong_urls.items():
        with pytest.raises(StoreError, match=cause) as raised:
            opening.postgres(wrong_url).check()
        assert not any(word in str(raised.value) for word in PASSWORD.split("-"))
    assert PASSWORD not in repr(Settings(database_url=url))


def test_a_command_with_a_wrong_url_stops_with_one_line(url, tmp_path):
    for arguments, cause in (
        (["host", "--port", "0", "--database-url", f"{url}_missing"], "does not exist"),
        (["host", url], "extra argument"),
        (["copy-links", "--data-dir", tmp_path, "--database-url", url], "There is no"),
    ):
        done = petri(*arguments)
        [line] = done.stderr.splitlines()
        assert done.returncode
        assert cause in line
        assert PASSWORD not in line + done.stdout


def test_without_the_extra_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "webapp.storage.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StoreError, match=r"pip install '\.\[postgres\]'"):
        opening.postgres("postgresql:///petri")


def test_sqlite_users_never_import_psycopg(tmp_path):
    script = (
        "import pathlib, sys, webapp.app, webapp.cli, webapp.settings, webapp.storage.opening as o;"
        "o.database_for(webapp.settings.Settings(pathlib.Path(sys.argv[1])));"
        "sys.exit('psycopg' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT, check=True)
