import base64
import gzip
import hashlib
import json
import sqlite3
from contextlib import closing

import pytest

import engine
from tests.support import reference
from tests.support.cells import alive
from tests.support.files import zipped
from webapp.app import create_app
from webapp.settings import Settings
from webapp.sharing.link_store import LinkStore
from webapp.storage.database import StoreError

GLIDER = reference.picture(".o. ..o ooo")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    return create_app(Settings(tmp_path_factory.mktemp("data"))).test_client()


def opened(client, query):
    link = client.get(f"/api/link?{query}").json
    return engine.loads(link["pattern"]["text"]), link


def test_a_link_written_by_hand(client):
    query = "rle=bo$2bo$3o!&rule=B36/S23&gen=1e3&x=10&y=-.5&zoom=16&speed=30&play=1&utm=x"
    world, link = opened(client, query)
    assert (alive(world.cells()), str(world.rule), world.generation) == (GLIDER, "B36/S23", 0)
    shown = [link[name] for name in ("generation", "x", "y", "zoom", "speed", "play")]
    assert shown == ["1000", "10", "-.5", "16", 30, True]


@pytest.mark.parametrize("header", ["", "%23CXRLE+Pos=9,9%0Ax=4,y=4%0A"])
def test_at_places_the_first_cell_of_the_body(client, header):
    world, link = opened(client, f"rle={header}$2bo$3bo$b3o!&at=-11,{10**30}&from=5")
    assert alive(world.cells()) == {(x - 10, y + 1 + 10**30) for x, y in GLIDER}
    assert (world.generation, link["generation"]) == (5, "5")


def test_a_library_pattern_by_name(client):
    world, link = opened(client, "pattern=gosper-glider-gun")
    assert (world.population, link["pattern"]["name"]) == (36, "Gosper glider gun")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("rle=3o!&pattern=glider", "both"),
        ("rle=3o!&from=9&gen=3", "starts from 9"),
        ("rle=3o!&rule=B9", "B9"),
        ("rle=hello", "No pattern"),
        ("pattern=unicorn-gun", "unicorn-gun"),
        ("rle=3o!&at=3", "at must be"),
        ("rle=3o!&gen=-1", "gen is wrong"),
        ("rle=3o!&zoom=0.0", "zoom"),
        ("rle=3o!&zoom=near", "zoom"),
        ("rle=3o!&x=NaN", "x must be"),
        ("rle=3o!&speed=fast", "speed"),
        ("s=nothing", "No board is stored"),
    ],
)
def test_a_bad_link_names_the_cause(client, query, cause):
    answer = client.get(f"/api/link?{query}")
    assert answer.status_code in (400, 404)
    assert cause in answer.json["error"]


def test_other_host_names_are_refused(client):
    assert client.get("/healthz", headers={"Host": "rebound.example"}).status_code == 400


def test_the_store_is_addressed_by_content(tmp_path):
    first = LinkStore(tmp_path).put({"rle": "3o!", "gen": "4"})
    assert LinkStore(tmp_path).put({"gen": "4", "rle": "3o!"}) == first
    assert LinkStore(tmp_path).put({"rle": "3o!", "gen": "5"}) != first
    assert LinkStore(tmp_path).get(first) == {"rle": "3o!", "gen": "4"}


def test_a_database_from_a_later_version_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "links.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer Petri"):
        LinkStore(tmp_path).put({"rle": "o!"})


@pytest.mark.parametrize(
    "address",
    [
        "https://petri.example/life/?rle=bo$2bo$3o!&gen=8&gen=9#top",
        " <http://petri.example/embed?gen=8&rle=bo%242bo%243o%21>\n",
        "localhost:8323/?rle=bo$2bo$3o!&gen=8",
        "http://[::1]:8323/?gen=8&rle=bo$2bo$3o!&name=My glider",
        "Look at this: http://petri.example/?rle=bo$2bo$3o!&gen=8. Nice, no?",
        "http://petri.example/?rle=bo$2bo$3o!&gen=8 is what I meant & more",
        "Hi Bob!\r\n\r\nTry it (http://petri.example/?gen=8&rle=bo$2bo$3o!)\r\nBye",
        "See http://a.example/?page=2 and then http://petri.example/?rle=bo$2bo$3o!&gen=8!",
        "看这个http://petri.example/?rle=bo$2bo$3o!&name=滑翔机&gen=8很酷。",
        "[a glider](http://petri.example/?rle=bo$2bo$3o!&gen=8)",
        "[url=http://petri.example/?rle=bo$2bo$3o!&gen=8]a glider[/url]",
        "<http://petri.example/?rle=bo$2bo$3o!&gen=8|a glider>",
        '<iframe src="http://petri.example/embed?rle=bo$2bo$3o!&amp;gen=8" width="640"></iframe>',
    ],
)
def test_a_pasted_link_is_read_whatever_its_host(client, address):
    [reading] = client.post("/api/read", data=address).json["patterns"]
    assert alive(engine.loads(reading["text"]).cells()) == GLIDER
    assert reading["link"]["generation"] == "8"


@pytest.mark.parametrize(
    "text",
    [
        "bo$2bo$3o!",
        "x = 3, y = 3, rule = b2/s/3\nbo$2bo$3o!",
        "#C http://a.example/?rle=o!\nbo$2bo$3o!",
        "From http://a.example/?rle=o! I made:\nx = 3, y = 3\nbo$2bo$3o!",
    ],
)
def test_a_pattern_is_not_taken_for_a_link(client, text):
    [reading] = client.post("/api/read", data=text).json["patterns"]
    assert (reading["population"], reading.get("link")) == ("5", None)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("https://petri.example/s/abcdefghijklmnop", "only on the Petri that made it"),
        ("It is at https://petri.example/s/abcdefghijklmnop/.", "'abcdefghijklmnop'"),
        ('<iframe src="https://petri.example/embed?s=abcdefghijklmnop">', "'abcdefghijklmnop'"),
        ("https://petri.example/glider.rle", "fetches nothing"),
    ],
)
def test_an_address_that_does_not_hold_its_board_is_explained(client, address, cause):
    assert cause in client.post("/api/read", data=address).json["error"]


@pytest.mark.parametrize(("route", "body"), [("read", "3o!"), ("ghost", '{"text": "3o!"}')])
def test_only_petris_own_pages_may_post(client, route, body):
    origins = ["http://localhost", "http://other.example", "http://localhost:81", "null"]
    answers = [client.post(f"/api/{route}", data=body, headers={"Origin": o}) for o in origins]
    assert [answer.status_code for answer in answers] == [200, 403, 403, 403]


def test_a_long_link_is_stored_whole_under_the_hash_of_its_json(tmp_path):
    parameters = {"rle": 'bo$\n"é\U0001f600\\' * 99_999, "name": "", "author": "a"}
    digest = hashlib.sha256(json.dumps(parameters, sort_keys=True).encode()).digest()
    store = LinkStore(tmp_path)
    link_id = store.put(parameters)
    assert link_id == base64.b32encode(digest).decode().lower()[:16]
    assert store.get(link_id) == parameters


@pytest.mark.parametrize("path", ["/s/abcdefghijklmnop/", "/embed/", "/learn/"])
def test_an_address_may_end_in_a_slash(client, path):
    assert client.get(path).status_code == 200


@pytest.mark.parametrize(
    ("file_name", "data", "name"),
    [
        ("my ship.v2.rle", b"3o!", "my ship.v2"),
        ("Row.cells.GZ", gzip.compress(b"OOO"), "Row"),
        ("all.zip", zipped({"ships/row.rle": "3o!"}), "row"),
        ("row.rle", b"#N Blinker\n3o!", "Blinker"),
        ("", b"3o!", ""),
    ],
    ids=["plain", "gzip", "zip", "named", "pasted"],
)
def test_a_pattern_with_no_name_takes_its_files(client, file_name, data, name):
    answer = client.post("/api/read", query_string={"name": file_name}, data=data)
    [reading] = answer.json["patterns"]
    assert reading["name"] == engine.loads(reading["text"]).snapshot().name == name
