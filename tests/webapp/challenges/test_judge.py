"""Questions and challenges as links, and their judge."""

import json
import urllib.request
from dataclasses import replace

import pytest

from engine import library
from engine.jobs import finish
from engine.rules import parse_rule
from tests.support.challenges import check, opened, switched
from tests.support.client import BoardClient
from tests.webapp.sharing.test_previews import tags
from webapp.app import create_app
from webapp.challenges import judge
from webapp.protocol.challenges import Challenge
from webapp.settings import Settings

VIEW = {"x": "3", "y": "4", "zoom": "16", "speed": 20}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    app = create_app(Settings(tmp_path_factory.mktemp("data")))
    app.extensions["petri"].compiled.wait()
    return app


@pytest.fixture(scope="module")
def client(app):
    return app.test_client()


# Lifespans and endings are the published ones: Diehard 130, the R-pentomino 1103, Acorn 5206.
@pytest.mark.parametrize(
    ("board", "goal", "solved", "said"),
    [
        ("pattern=diehard", "dies", True, "gone by generation 130."),
        ("pattern=r-pentomino", "dies", False, "settles at generation 1,103."),
        ("rle=2o$2o!", "Still-Life", True, "never changes"),
        ("rle=2o$o!", "still life", False, "should be one from the start"),
        ("rle=3o!", "still life", False, "would not change at all"),
        ("pattern=pulsar", "oscillator", True, "every 3 generations"),
        ("rle=3o$bo!", "oscillator", False, "4 \u00d7 Blinker. It becomes an oscillator"),
        ("rle=2o$2o!", "oscillator", False, "would change"),
        ("pattern=lwss", "spaceship", True, "again after 4 generations"),
        ("pattern=r-pentomino", "spaceship", False, "would come back to the shape"),
        ("pattern=gosper-glider-gun", "gun", True, "every 30 generations"),
        ("pattern=glider", "gun", False, "A gun would stay in place"),
        ("pattern=gosper-glider-gun", "settles", False, "should die out, or settle"),
        ("pattern=acorn", "settles", True, "generation 5,206"),
        ("pattern=r-pentomino", "lasts:1103", True, "1,103"),
        ("pattern=r-pentomino", "lasts:1104", False, "lasts 1,103 generations, and the goal is"),
        ("pattern=diehard&from=1000", "lasts:130", True, "generation 1,130"),
        ("pattern=diehard&from=1000", "lasts:131", False, "lasts 130 generations"),
        ("rle=3o!", "lasts:1", False, "repeats from the start"),
        ("pattern=gosper-glider-gun", "lasts:5e4", True, "every 30"),
        ("pattern=r-pentomino", "leaves:xs6_356", True, "1,103"),
        ("pattern=r-pentomino", "leaves:xs8_6996", False, "does not leave this behind: Pond."),
        ("rle=3o$bo!", "leaves:xp2_111", True, "Blinker"),  # the blinker's other phase
        ("pattern=gosper-glider-gun", "leaves:xq4_153", True, "sends out"),
        ("rle=o$bo!&rule=B2/S", "oscillator", True, "every 2 generations"),
        ("rle=o!&rule=ECA4", "still life", True, "never changes"),
        ("rule=B3/S23", "dies", False, "The board is empty"),
    ],
)
def test_a_goal_is_judged_and_explained(client, board, goal, solved, said):
    result = check(client, opened(client, f"{board}&goal={goal}"), [])
    assert result["solved"] == solved
    assert said in " ".join(result["sentences"])


@pytest.mark.parametrize("corner", [0, -(10**30)])
@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ([(1, 1)], "It never changes."),
        ([(0, 0), (1, 0), (0, 1)], "It changes 3 cells, and the most allowed is 2."),
        ([(1, 1), (3, 0)], "It changes 1 cell outside the area."),
    ],
)
def test_the_terms_are_enforced(client, corner, cells, said):
    area = f"{corner},{corner},{corner + 2},{corner + 2}"
    link = opened(client, f"rle=2o$o!&at={corner},{corner}&goal=still+life&cells=2&area={area}")
    changes = switched(link, [(x + corner, y + corner) for x, y in cells])
    unchanged = [str(corner + 9), str(corner), 0]
    result = check(client, link, [*changes, unchanged])
    assert (result["sentences"], result["changed"]) == ([said], len(cells))
    assert result["solved"] == (len(cells) == 1)


def test_an_attempt_under_another_rule_or_at_another_time_is_a_miss():
    start = library.find("glider").pattern()
    for attempt in (replace(start, rule=parse_rule("B/S")), replace(start, generation=4)):
        result = finish(judge.judge(Challenge(goal="dies"), start, attempt))
        assert (result.solved, result.shown_until) == (False, None)
        assert result.sentences[0].startswith("Only cells may be changed")


def test_a_search_that_runs_out_of_time_is_no_solution(monkeypatch):
    monkeypatch.setattr(judge, "SECONDS_TO_JUDGE", 0)
    acorn = library.find("acorn").pattern()
    result = finish(judge.judge(Challenge(goal="lasts:5"), acorn, acorn))
    assert (result.solved, "could not tell" in result.sentences[0]) == (False, True)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("goal=fly", "There is no goal 'fly'. The goals are dies, still life,"),
        ("goal=dies:3", "There is no goal"),
        ("goal=lasts", "from 1 to 50,000 generations"),
        ("goal=lasts:0", "from 1 to 50,000 generations"),
        ("goal=lasts:1e9", "not '1e9'"),
        ("goal=leaves:block", "takes an apgcode"),
        ("goal=leaves:xs2_3", "Nothing can leave xs2_3 behind"),
        ("goal=dies&cells=0", "cells must be a whole number from 1"),
        ("goal=dies&cells=two", "not 'two'"),
        ("goal=dies&area=1,2,3", "four whole numbers"),
        ("goal=dies&area=5,0,1,9", "ends before it begins"),
        ("goal=dies&area=50,50,60,60&rule=B3/S23:T20,20", "outside the board's grid"),
        ("cells=3", "cells, which needs a goal"),
        ("ask=Why&area=0,0,1,1", "area, which needs a goal"),
        ("ask=" + "x" * 501, "ask may have 500 letters"),
        ("goal=dies&answer=1,2", "x, y and a state"),
        ("goal=dies&answer=1,2,2", "a state that the rule B3/S23 lacks"),
        (f"goal=dies&answer=0,0,1/{10**12},0,1", "within a billion cells"),
        ("goal=dies&rle=20001o!", "Give it a smaller area"),
        ("goal=dies&rule=3D5..7/6", "needs a flat world or a line"),
        ("goal=dies&world=phantom-jams", "goal"),
        ("challenge=nothing", "no challenge called 'nothing'"),
        ("challenge=blink&cells=9", "cannot have cells as well"),
        ("challenge=blink&rle=3o!", "cannot have rle as well"),
    ],
)
def test_a_bad_link_says_what_is_wrong(client, query, said):
    answer = client.get(f"/api/link?{query}")
    assert (answer.status_code, said in answer.json["error"]) == (400, True), answer.json
    assert client.get(f"/?{query}").status_code == 200


def test_a_question_keeps_its_answer_out_of_the_board_and_the_preview(app, client):
    board = "pattern=diehard&comment=It+vanishes&gen=100"
    link = opened(client, f"{board}&ask=<b>Will+it+last%3F")
    assert link["challenge"]["held_back"]["name"] == "Diehard"
    assert not {"diehard", "vanishes"} & set(json.dumps(link["pattern"]).lower().split())
    assert (link["pattern"]["name"], "#N" in link["pattern"]["text"]) == ("", False)

    found = tags(app, f"/?{board}&ask=<b>Will+it+last%3F")
    assert found["title"] == "<b>Will it last?"
    assert found["description"] == "A question in Petri, under the rule Life."
    start, later = (client.get(f"/preview.png?pattern=diehard&gen={n}").data for n in (0, 100))
    assert client.get(found["image"]).data == start != later


def test_a_goal_or_a_preset_does_not_run_by_itself(client):
    link = opened(client, "pattern=diehard&goal=dies&gen=100&play=1&compare=order:sweep")
    assert (link["generation"], link["play"], "compare" in link) == ("0", False, False)
    assert opened(client, "world=phantom-jams")["play"]
    assert not opened(client, "world=phantom-jams&ask=Will+it+jam")["play"]


@pytest.mark.parametrize("text", ["?challenge=blink", "?rle=3o!&goal=still life", "?goal=gun"])
def test_a_pasted_link_brings_its_challenge(client, text):
    [reading] = client.post("/api/read", data=f"http://example.org/{text}").json["patterns"]
    assert reading["link"]["challenge"]["goal"] in ("oscillator", "still life", "gun")


@pytest.mark.parametrize("body", ["2o$o!", "o2b" * 2000 + "!"], ids=["short", "stored"])
def test_a_made_link_opens_at_the_start_without_its_words(server, body):
    text = f"#N Spoiler\n#O Ada\n#C It dies.\nx = 0, y = 0\n{body}"
    challenge = {"ask": "Mend & go?", "goal": "leaves:xp2_111", "cells": 2, "hint": "Look"}
    challenge |= {"area": ["-1", "-2", "3", "4"], "answer": [["1", "1", 1]], "by": "Bo"}
    with BoardClient(server.url) as page:
        page.open(text, generation=7)
        path = page.do("share", **VIEW, play=True, challenge=challenge)["path"]
        question = page.do("share", **VIEW, play=True, challenge={"ask": "Why?"})["path"]
        refusal = page.ask("share", **VIEW, challenge={"goal": "lasts:x"})
    assert "as in lasts:100" in refusal["message"]
    assert path.startswith("s/") == (len(body) > 100)
    words = {"held_back": {"name": "", "author": "Ada", "comment": ""}}
    for made, asked in [(path, challenge | {"goal": "leaves:xp2_7"}), (question, {"ask": "Why?"})]:
        query = made.replace("s/", "?s=", 1) if made.startswith("s/") else made
        with urllib.request.urlopen(f"{server.url}/api/link{query}") as answer:
            link = json.load(answer)
        assert link["challenge"] == asked | words
        assert (link["generation"], link["play"], link["x"]) == ("0", False, None)
