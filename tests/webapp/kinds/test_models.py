"""The flow of traffic, the models' presets, and links that name a world."""

import json
from urllib.error import HTTPError
from urllib.request import urlopen

import numpy as np
import pytest

import engine
from engine.analysis.words import headline_of
from engine.view import View
from webapp.presets import GROUPS


def get(server, path):
    with urlopen(server.url + path) as response:
        return json.load(response)


@pytest.mark.parametrize(
    ("rule", "formula", "error"),
    [
        ("ECA184:T30", lambda d: np.minimum(d, 1 - d), 1e-9),
        ("NaSch5,0:T1000000", lambda d: np.minimum(5 * d, 1 - d), 0.005),
        ("NaSch1,0.5,3:T9", lambda d: (1 - np.sqrt(1 - 2 * d * (1 - d))) / 2, 0.005),
    ],
)
def test_the_measured_and_the_exact_flow_follow_the_known_formulas(server, rule, formula, error):
    curves = get(server, f"/api/flow?rule={rule}")
    densities, flows = np.array(curves["measured"]).T
    assert len(densities) > 20
    assert flows == pytest.approx(formula(densities), abs=error)
    assert np.interp(densities, *np.array(curves["exact"]).T) == pytest.approx(formula(densities))


def test_a_link_that_names_a_world_opens_as_its_card_does(server):
    for preset in (preset for group in GROUPS for preset in group.presets):
        card = get(server, f"/api/worlds/{preset.id}")
        link = get(server, f"/api/link?world={preset.id}")
        assert link.pop("pattern")["text"] == card.pop("pattern")["text"]
        assert link == card | {"generation": card["generation"] or "0"}
    link = get(server, "/api/link?world=phantom-jams&gen=3&play=0")
    assert (link["generation"], link["play"]) == ("3", False)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("flow?rule=Life", "Only traffic"),
        ("link?world=narnia", "no world called 'narnia'"),
        ("link?world=rule-30&rle=o!", "a pattern as well"),
    ],
)
def test_bad_requests_are_named(server, path, cause):
    with pytest.raises(HTTPError) as refusal:
        get(server, f"/api/{path}")
    assert cause in json.load(refusal.value)["error"]


def test_the_waves_of_elements_last(server):
    world = engine.loads(get(server, "/api/worlds/element-waves")["pattern"]["text"])
    world.step(2000)
    before = world.render(View(-100, -100, 200, 200)).copy()
    world.step()
    assert (before != world.render(View(-100, -100, 200, 200))).mean() > 0.1
    assert np.bincount(before.ravel())[1:].min() > 2000


def test_only_a_rule_with_chance_goes_unsearched():
    fate = engine.identify(engine.loads("A!", rule="NaSch5,0.25:T20"))
    assert (fate.kind, fate.searched, headline_of(fate)) == ("unknown", 0, "Left to chance")
    assert engine.identify(engine.loads("A!", rule="NaSch5,0:T20")).proven
