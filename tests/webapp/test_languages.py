"""Which language a reader gets, and that sentences reach them in it."""

import copy
import pickle
import re

import pytest

from engine.errors import PetriError
from engine.sentences import all_of, from_data, tr, tr_plural
from tests.support.client import BoardClient
from webapp.app import create_app
from webapp.languages import encoder_for, translated
from webapp.settings import Settings

CHINESE = re.compile("[一-鿿]")


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return create_app(Settings(tmp_path_factory.mktemp("data")))


@pytest.fixture
def client(app):
    return app.test_client()


def test_a_sentence_is_its_english():
    assert tr_plural("{n:,} cell", "{n:,} cells", 1) == "1 cell"
    assert tr_plural("{n:,} cell", "{n:,} cells", 1200) == "1,200 cells"
    assert all_of(["a", "b", "c"]) == "a, b and c"


@pytest.mark.parametrize(
    "passed_on",
    [
        lambda text: str(PetriError(text)),
        copy.deepcopy,
        lambda text: pickle.loads(pickle.dumps(text)),
    ],
)
def test_a_sentence_can_be_translated_after_it_is_passed_on(passed_on):
    ships = all_of([from_data("Glider", "pattern"), from_data("Loafer", "pattern")])
    assert translated(passed_on(ships), "zh") == "滑翔机和懒汉"


def test_only_sentences_are_translated_in_a_message():
    message = [from_data("Glider", "pattern"), "Glider", from_data("{odd}"), tr("{x}", x="{y}")]
    assert encoder_for("zh").encode(message).decode() == '["滑翔机","Glider","{odd}","{y}"]'


@pytest.mark.parametrize(
    ("address", "cookie", "browser", "language"),
    [
        ("/", "", "", "en"),
        ("/", "", "zh-CN,zh;q=0.9,en;q=0.8", "zh"),
        ("/", "", "en-GB,zh;q=0.5", "en"),
        ("/", "", "fr,zh-Hans;q=0.5", "zh"),
        ("/", "en", "zh", "en"),
        ("/?lang=zh", "en", "en", "zh"),
        ("/embed?lang=zh-CN", "", "", "zh"),
        ("/learn?lang=klingon", "zh", "", "zh"),
    ],
)
def test_the_address_outranks_the_switch_and_that_the_browser(
    client, address, cookie, browser, language
):
    client.set_cookie("petri-lang", cookie)
    page = client.get(address, headers={"Accept-Language": browser}).text
    assert f'<html lang="{language}"' in page
    assert ("/catalogue/" in page) == (language != "en")


def test_a_cache_is_told_that_the_page_depends_on_its_reader(client):
    assert {"Accept-Language", "Cookie"} <= set(client.get("/").vary)


def test_one_readers_language_is_not_kept_for_the_next(client):
    for address in ("/api/library?limit=3&", "/api/worlds?", "/api/link?world=life&", "/?gen=1&"):
        english = client.get(f"{address}lang=en").text
        assert client.get(f"{address}lang=zh").text != english
        assert client.get(f"{address}lang=en").text == english


@pytest.mark.parametrize(
    ("query", "first", "not_among"),
    [
        ("滑翔机", "glider", "block"),
        ("滑翔机枪", "gosper-glider-gun", "glider"),
        ("r五连块", "r-pentomino", "glider"),
        ("振荡器 p3", "pulsar", "blinker"),
        ("静物", "block", "blinker"),
        ("兰顿", "langtons-ant", "glider"),
    ],
)
def test_the_library_is_searched_in_chinese_by_any_reader(client, query, first, not_among):
    found = client.get("/api/library", query_string={"q": query, "limit": 30}).json["patterns"]
    assert found[0]["id"] == first
    assert not_among not in [each["id"] for each in found]


def test_a_link_names_a_pattern_in_chinese_and_opens_in_its_readers_language(client):
    english, chinese = (
        client.get(f"/api/link?pattern=滑翔机&lang={code}").json["pattern"] for code in ("en", "zh")
    )
    assert (english["name"], chinese["name"]) == ("Glider", "滑翔机")
    assert english["text"] == chinese["text"]


def test_every_world_is_described_in_chinese(client):
    for group in client.get("/api/worlds?lang=zh").json["groups"]:
        assert CHINESE.search(group["title"])
        assert all(CHINESE.search(card["line"]) for card in group["presets"])


def test_a_preview_is_in_its_readers_language_and_keeps_a_users_words(client):
    page = client.get("/?rle=3o!&name=我的图案&author=小明&lang=zh").text
    assert 'og:title" content="我的图案"' in page
    assert 'og:description" content="作者：小明。' in page


def test_a_socket_tells_of_a_board_and_a_refusal_in_its_language(server, client):
    with BoardClient(server.url, "/ws?lang=zh") as page:
        page.open(client.get("/api/link?pattern=glider").json["pattern"]["text"])
        assert page.event("about")["name"] == "滑翔机"
        assert page.ask("nonsense")["message"].startswith("服务器无法理解")
