"""An installed Golly in the library. Most tests use a small folder that is laid out like it."""

import sys

import click
import pytest

import engine
from engine.library import golly as gollys
from tests.webapp.routes.test_library import FADE, found, names, opened
from webapp.app import create_app
from webapp.cli.server_options import settings_for
from webapp.settings import Settings

FILES = {
    "Patterns/Life/Ships/glider.rle": "#O Somebody\nx = 3, y = 3\nbo$2bo$3o!",
    "Patterns/Life/gliders-galore.rle": "x = 3, y = 3\nbo$2bo$3o!",
    "Patterns/Other/fading.rle": "x = 1, y = 1, rule = Fade\no!",
    "Patterns/Other/maker.lua": "o!",
    "Rules/Fade.rule": FADE,
    "Rules/StarWars.rule": FADE.replace("Fade", "StarWars"),
    "Rules/Generators/notes.txt": "o!",
    "Scripts/secret.rle": "7o!",
}


def install(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def client_for(tmp_path, golly):
    return create_app(Settings(tmp_path / "data", golly=golly)).test_client()


def test_its_files_are_listed_credited_and_need_it_no_longer(tmp_path):
    client = client_for(tmp_path, install(tmp_path / "golly"))
    page = found(client, group="golly")
    cards = [
        (it["name"], it["facts"], it["description"], it["has_cells"]) for it in page["patterns"]
    ]
    assert cards == [
        ("gliders-galore", "5 cells", "Golly · Life", True),
        ("glider", "5 cells", "Golly · Life · Ships", True),
        ("fading", "Fade · 1 cell", "Golly · Other", True),
        ("Fade", "A rule file with 2 states", "Golly · Rules", False),
        ("StarWars", "A rule file with 2 states", "Golly · Rules", False),
    ]
    assert "files" not in dict(page["groups"])
    gliders = names(client, "glider")
    assert (gliders[:2], gliders[-1]) == (["Glider", "glider"], "gliders-galore")
    glider = opened(client, "golly:Patterns/Life/Ships/glider.rle")["pattern"]
    assert (glider["author"], "Andrew Trevorrow" in glider["comment"]) == ("Somebody", True)

    # This text is what links and saved boards hold.
    text = opened(client, "golly:Patterns/Other/fading.rle")["pattern"]["text"]
    without = client_for(tmp_path, None)
    assert "golly" not in dict(found(without, limit=1)["groups"])
    assert "Golly's file" in opened(without, "golly:Patterns/Other/fading.rle")["error"]
    assert without.get("/api/link", query_string={"rle": text}).json["pattern"]["rule"] == "Fade"
    world = engine.loads(text)
    world.step()
    assert world.population == 0


def test_its_rules_serve_only_names_that_mean_nothing_else(tmp_path):
    def check(client, text):
        return client.post("/api/rule", json={"text": text}).json

    client, without = client_for(tmp_path, install(tmp_path / "golly")), client_for(tmp_path, None)
    assert check(client, "Fade")["rule"]["source"]
    assert check(without, "Fade")["problem"]
    assert check(client, "StarWars") == check(without, "StarWars")
    assert check(client, "../Rules/Fade")["problem"]


def test_no_path_leaves_its_two_folders(tmp_path):
    folder = install(tmp_path / "golly")
    secret = folder / "Scripts/secret.rle"
    (folder / "Patterns/link.rle").symlink_to(secret)
    (folder / "Patterns/up").symlink_to(folder)
    client = client_for(tmp_path, folder)
    paths = ["Scripts/secret.rle", "Patterns/../Scripts/secret.rle", "Patterns/link.rle", secret]
    for path in [*paths, "Patterns/up/Scripts/secret.rle", "Rules/Generators/notes.txt"]:
        assert "does not have" in opened(client, f"golly:{path}")["error"]

    (folder / "Scripts/Hidden.rule").write_text(FADE.replace("Fade", "Hidden"))
    (folder / "Rules/Hidden.rule").symlink_to(folder / "Scripts/Hidden.rule")
    (folder / "Rules/Folder.rule").mkdir()
    for name in ("Hidden", "Folder", "../Scripts/Hidden"):
        assert client.post("/api/rule", json={"text": name}).json["rule"] is None


def test_a_shared_server_has_it_only_if_the_host_asks(tmp_path):
    def golly_of(host, **options):
        return settings_for(
            host, data_dir=tmp_path, patterns=None, rules_dir=None, database_url=None, **options
        ).golly

    folder = install(tmp_path / "golly")
    assert golly_of("127.0.0.1") == "auto"
    assert golly_of("127.0.0.1", golly="off") is None
    assert golly_of("0.0.0.0") is golly_of("127.0.0.1", is_shared=True) is None
    assert golly_of("0.0.0.0", golly="auto") == "auto"
    assert golly_of("127.0.0.1", is_shared=True, golly=str(folder)) == folder
    with pytest.raises(click.ClickException, match="Patterns and Rules"):
        golly_of("127.0.0.1", golly=str(tmp_path))


@pytest.mark.parametrize(
    ("system", "place"),
    [("linux", "share/golly"), ("darwin", "Applications/golly-4.3-mac"), ("win32", "Apps/Golly")],
)
def test_it_is_found_in_each_systems_usual_place(tmp_path, monkeypatch, system, place):
    folder = install(tmp_path / place)
    (folder.parent / "golly-notes").mkdir()
    variables = {"PATH": "", "HOME": "", "XDG_DATA_DIRS": "share", "ProgramFiles": "Apps"}
    for name, inside in variables.items():
        monkeypatch.setenv(name, str(tmp_path / inside))
    monkeypatch.setattr(gollys.shutil, "which", lambda _: None)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        assert gollys.find_golly() == folder


def test_the_real_one(tmp_path, golly):
    client = client_for(tmp_path, golly.data)
    assert found(client, group="golly", limit=0)["total"] > 300
    assert names(client, "breeder", limit=2) == ["breeder", "Glider train breeder"]
    assert "Langtons-Loops" in names(client, "langton")
    assert (
        opened(client, "golly:Patterns/Life/Breeders/breeder.lif")["pattern"]["population"]
        == "4060"
    )
