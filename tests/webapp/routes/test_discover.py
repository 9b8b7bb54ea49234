"""Discover's route, and links to soups."""

from collections import Counter

import psutil
import pytest

import engine
from tests.support.waiting import wait_until
from tests.webapp.sharing.test_links import opened
from webapp.app import create_app
from webapp.settings import Limits, Settings
from webapp.sharing import links

P46_SEED = "n_GcpqZ62YqD3310086454"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    engine.census(1)  # compiles at an ordinary priority
    app = create_app(Settings(tmp_path_factory.mktemp("data"), limits=Limits.shared()))
    yield app.test_client()
    app.extensions["petri"].searches._end_process()


def ask(client, address="127.0.0.1", lang="en", **fields):
    body = {"rule": "B3/S23", "source": None, "symmetry": "C1", "root": "k_", "first": 0}
    body |= {"known": []} | fields

    def once():
        sender = {"REMOTE_ADDR": address}
        answer = client.post(f"/api/discover?lang={lang}", json=body, environ_base=sender).json
        return answer if answer["soups"] or answer["problem"] else None

    return wait_until(once, "a search")


def searching_processes():
    children = [each for each in psutil.Process().children() if each.status() != "zombie"]
    return [each for each in children if "engine.farm.worker" in " ".join(each.cmdline())]


def test_requests_add_up_to_the_census(client):
    soups, counts, described = 0, Counter(), {}
    while soups < 10 or "xq4_153" not in counts:
        answer = ask(client, first=soups, known=list(described)[:200])
        soups += answer["soups"]
        for find in answer["finds"]:
            assert (find["about"] is None) == (find["apgcode"] in list(described)[:200])
            counts[find["apgcode"]] += find["count"]
        described |= {it["apgcode"]: it["about"] for it in answer["finds"] if it["about"]}
    assert counts == engine.census(soups, root="k_", workers=1).counts
    glider = described["xq4_153"]
    assert (glider["name"], glider["sort"]) == ("Glider", "spaceship, c/4 diagonal")
    assert sum(map(sum, glider["picture"])) == 5
    assert engine.identify(engine.loads(glider["text"])).apgcode == "xq4_153"


def test_a_rule_of_the_users_own_comes_with_its_file(client):
    def step(cell, around):
        return 2 if cell and sum(map(bool, around)) >= 3 else 0

    rule = engine.make_rule(step, states=3, name="Erosion")
    answer = ask(client, rule="Erosion", source=rule.source)
    assert answer["problem"] is None
    assert {state for row in answer["finds"][0]["about"]["picture"] for state in row} <= {0, 2}
    assert Counter({it["apgcode"]: it["count"] for it in answer["finds"]}) == Counter(
        engine.census(answer["soups"], rule, "k_", workers=1).counts
    )


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"rule": "B2/S"}, "explodes"), ({"rule": "ECA30"}, "plane"), ({"symmetry": "C9"}, "C9")],
)
def test_why_there_can_be_no_search(client, fields, cause):
    assert cause in ask(client, **fields)["problem"]


def test_finds_refusals_and_soups_are_in_the_readers_language(client):
    described = {it["apgcode"]: it["about"] for it in ask(client, lang="zh")["finds"]}
    block = described["xs4_33"]
    assert (block["name"], block["sort"]) == ("方块", "静物")
    assert "#N Block" in block["text"]
    assert "爆炸" in ask(client, lang="zh", rule="B2/S")["problem"]
    for query, name in [
        ("soup=k_1", "随机汤 k_1（C1）"),
        ("rle=%23N 3-cell oscillator%0A3o!", "3 细胞振荡器"),
    ]:
        assert client.get(f"/api/link?{query}&lang=zh").json["pattern"]["name"] == name


def test_an_address_has_a_budget(client):
    assert ask(client, "192.0.2.1")["minutes_an_hour"] == 20
    limiter = client.application.extensions["petri"].searches._limiter("192.0.2.1")
    limiter.use(20 * 60)
    assert "its 20 minutes" in ask(client, "192.0.2.1")["problem"]
    assert ask(client, "192.0.2.2")["soups"]


def test_the_process_gives_way_and_ends_when_nobody_asks(client, monkeypatch):
    ask(client)
    [process] = searching_processes()
    assert process.nice() >= 10
    monkeypatch.setattr("webapp.discovery.service._IDLE_SECONDS", 0.05)
    ask(client)
    wait_until(lambda: not process.is_running(), "the process to end")


def test_a_soup_link_opens_is_pasted_and_has_a_preview(client):
    world, _ = opened(client, f"soup={P46_SEED}")
    assert world.population == 138
    pasted = client.post("/api/read", data=f"Look: https://example.org/?soup={P46_SEED}, a p46!")
    assert pasted.json["patterns"][0]["population"] == "138"
    assert f"Soup {P46_SEED} (C1)" in client.get(f"/?soup={P46_SEED}").text
    pictures = [client.get(f"/preview.png?soup={seed}").data for seed in "ab"]
    assert pictures[0].startswith(b"\x89PNG")
    assert pictures[0] != pictures[1]


def test_a_soup_is_shared_by_its_seed_until_it_is_changed(client):
    world, _ = opened(client, "soup=k_1&symmetry=D2_+1&rule=B36/S23")
    assert world.same_cells(engine.soup("k_1", "B36/S23", "D2_+1"))
    start = world.snapshot()
    assert links.query_for(start, links.Opening()) == "?soup=k_1&symmetry=D2_%2B1&rule=B36/S23"
    assert links.query_for(world.moved(1, 0).snapshot(), links.Opening()).startswith("?rle=")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("soup=a&symmetry=C3", "no symmetry"),
        ("soup=a&rle=o!", "either rle or soup"),
        ("soup=a&world=phantom-jams", "cannot have a pattern"),
    ],
)
def test_bad_soup_links(client, query, cause):
    assert cause in client.get(f"/api/link?{query}").json["error"]
