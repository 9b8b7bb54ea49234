import gzip
import shutil
import subprocess
import zipfile
from base64 import b64encode
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageSequence

import engine
from tests.support.server import PETRI, ROOT
from webapp.app import create_app
from webapp.settings import Settings

FADE = "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n"
FILES = {
    "Ships/small/<b>glider.rle": b"x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
    "block.cells.gz": gzip.compress(b"!Name: A block\nOO\nOO\n"),
    "broken.rle": b"x = 1, y = 1, rule = Nonsense\no!",
    "fading.rle": b"x = 1, y = 1, rule = Fade\no!",
    "large.rle": b"x = 0, y = 0\n" + b"obo$\n" * 50_000 + b"!",
    "rules/Fade.rule": FADE.encode(),
    "script.lua": b"o!",
    ".hidden/secret.rle": b"o!",
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    return create_app(Settings(tmp_path_factory.mktemp("data"))).test_client()


def found(client, **query):
    return client.get("/api/library", query_string=query).json


def names(client, q="", **query):
    return [entry["name"] for entry in found(client, q=q, **query)["patterns"]]


def opened(client, name):
    return client.get("/api/link", query_string={"pattern": name}).json


@pytest.mark.parametrize(
    ("query", "first", "among", "not_among"),
    [
        ("lwss", "Lightweight spaceship", "LWSS-glider bounce", "Glider"),
        ("SHIP", "Ship", "Long ship", "Block"),
        ("gun", "Gosper glider gun", "B-52 bomber", "Glider"),
        ("p3", "Pulsar", "Caterer", "Queen bee shuttle"),
        ("period 30 guns", "Gosper glider gun", "p30 gun", "Queen bee shuttle"),
        ("c/4", "Glider", "Crab", "Lightweight spaceship"),
        ("2c/4", "Lightweight spaceship", "Space rake", "Glider"),
        ("c/5 diagonal", "295P5H1V1", "58P5H1V1", "Spider"),
        ("(2,1)c/6", "Sir Robin", "Sir Robin", "Dragon"),
        ("still life", "Block", "Eater 1", "Blinker"),
        ("methuselah", "R-pentomino", "Diehard", "Glider"),
        ("kok's gal", "Kok's galaxy", "Kok's galaxy", "Glider"),
        ("xq4_153", "Glider", "Glider", "Crab"),
        ("glider gun", "Gosper glider gun", "B-52 bomber", "p46 MWSS gun"),
        ("knightship", "Sir Robin", "Sir Robin", "Glider"),
        ("rake", "Space rake", "Backrake", "Blinker puffer 1"),
        ("chess", "Sir Robin", "Sir Robin", "Glider"),
        ("pentadecathalon", "Pentadecathlon", "Pentadecathlon", "Pulsar"),
        ("gospher gun", "Gosper glider gun", "Gosper glider gun", "New gun"),
        ("larger than life", "Bosco's bug", "Bosco's blinker", "Blinker"),
    ],
)
def test_search(client, query, first, among, not_among):
    results = names(client, query)
    assert (results[0], among in results, not_among in results) == (first, True, False)


def test_every_gun_is_found_by_what_it_fires(client):
    guns = set(names(client, group="guns"))
    of_gliders = set(names(client, "glider gun", group="guns"))
    assert guns - of_gliders == {name for name in guns if "MWSS" in name}


def test_pages_groups_and_bad_queries(client):
    page = found(client, group="guns", limit=2)
    assert [(entry["id"], entry["facts"]) for entry in page["patterns"]] == [
        ("gosper-glider-gun", "Gun, period 30"),
        ("simkin-glider-gun", "Gun, period 120"),
    ]
    assert "files" not in dict(page["groups"])
    rest = found(client, group="guns", offset=page["next"])
    assert (len(rest["patterns"]) + 2, rest["next"]) == (page["total"], None)
    still = b64encode(client.get("/api/library/gosper-glider-gun.png").data).decode()
    assert page["patterns"][0]["picture"] == f"data:image/png;base64,{still}"
    for query in ("c/0", "0c/5", "((", "p" + "9" * 500, "\0"):
        assert names(client, query) == []
    assert "whole number" in found(client, limit="-1")["error"]
    assert "guns" in found(client, group="nope")["error"]


@pytest.mark.parametrize(
    ("name", "populations"), [("pulsar", [48, 56, 72]), ("LWSS", [9, 12, 9, 12])]
)
def test_a_moving_thumbnail_is_one_period_on_a_clear_background(client, name, populations):
    picture = Image.open(BytesIO(client.get(f"/api/library/{name}.png?moving").data))
    frames = [np.array(frame.convert("RGBA"))[..., 3] for frame in ImageSequence.Iterator(picture)]
    areas = np.array([np.count_nonzero(frame) for frame in frames])
    assert list(areas * populations[0] / areas[0]) == populations
    assert areas[0] / populations[0] > 100, "a cell is too small to be read"


def test_a_link_takes_an_alias_and_brings_the_rule_and_the_credit(client):
    assert opened(client, "LWSS")["pattern"]["name"] == "Lightweight spaceship"
    assert "Stephen Silver" in opened(client, "fishhook")["pattern"]["text"]
    assert opened(client, "Glider on a torus")["pattern"]["rule"] == "B3/S23:T16,16"
    assert "no file" in opened(client, "file:glider.rle")["error"]


@pytest.fixture
def folder(tmp_path):
    for name, data in FILES.items():
        path = tmp_path / "mine" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return tmp_path / "mine"


@pytest.mark.parametrize("zipped", [False, True])
def test_a_users_own_patterns(tmp_path, folder, zipped):
    place = tmp_path / shutil.make_archive(str(folder), "zip", folder) if zipped else folder
    client = create_app(Settings(tmp_path / "data", patterns=place)).test_client()
    mine = found(client, group="files")
    assert [(each["name"], each["facts"], each["description"]) for each in mine["patterns"]] == [
        ("block", "4 cells", ""),
        ("fading", "Fade · 1 cell", ""),
        ("large", "A large file, 0.3 MB", ""),
        ("<b>glider", "HighLife · 5 cells", "Ships/small"),
    ]
    [reason] = mine["skipped"]
    assert reason.startswith("broken.rle: ")
    assert "Nonsense" in reason
    assert names(client, "ships small glider")[-1] == "<b>glider"
    assert opened(client, "file:large.rle")["pattern"]["population"] == "100000"
    world = engine.loads(opened(client, "file:fading.rle")["pattern"]["text"])
    world.step()
    assert world.population == 0


def test_nothing_outside_the_folder_is_read(tmp_path, folder):
    outside = tmp_path / "outside.rle"
    outside.write_text("7o!")
    (folder / "link.rle").symlink_to(outside)
    (folder / "up").symlink_to(tmp_path)
    client = create_app(Settings(tmp_path / "data", patterns=folder)).test_client()
    for name in ("link.rle", "up/outside.rle", "../outside.rle", outside, ".hidden/secret.rle"):
        assert "no file" in opened(client, f"file:{name}")["error"]
    (folder / "large.rle").unlink()
    (folder / "large.rle").symlink_to(outside)
    assert "gone" in opened(client, "file:large.rle")["error"]


def test_a_zip_that_is_damaged_or_no_zip(tmp_path):
    place = tmp_path / "mine.zip"
    with zipfile.ZipFile(place, "w") as archive:
        archive.writestr("a.rle", "3o!")
    place.write_bytes(place.read_bytes()[:40])
    page = found(create_app(Settings(tmp_path, patterns=place)).test_client(), limit=1)
    assert (len(page["patterns"]), page["problem"]) == (1, "mine.zip is gone, locked or damaged.")
    command = [*PETRI, "--no-browser", "--port", "0", "--patterns", place]
    refusal = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, timeout=60, check=False
    )
    assert refusal.returncode
    assert "takes a folder or a zip" in refusal.stderr
