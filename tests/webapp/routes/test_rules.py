"""The routes that the Rule tab, dropped rule files and many states rely on."""

import base64
import io

import pytest

from engine import formats
from engine.pattern import Pattern
from tests.support.rule_files import BLUE, DRIFT, DRIFTER, RED
from webapp.app import create_app
from webapp.protocol import edits
from webapp.settings import Settings


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    (folder / "Kept.rule").write_text(DRIFT.replace("Drift", "Kept"))
    return create_app(Settings(tmp_path_factory.mktemp("data"), rules_dir=folder)).test_client()


def typed(client, text, *sources):
    answer = client.post("/api/rule", json={"text": text, "sources": sources})
    assert answer.status_code == 200
    return answer.json


def cells_of(text):
    return set(formats.read(text)[0].pattern.cells)


@pytest.mark.parametrize(
    ("text", "births", "survivals", "neighbours", "toggled"),
    [
        ("HighLife:T9", "36", "23", 8, "B1/S"),
        ("B2/S34H", "2", "34", 6, "B1/SH"),
        ("12/3/5V", "3", "12", 4, "/1/5V"),
        ("LifeHistory", "3", "23", 8, "B1/SHistory"),
    ],
)
def test_counts_can_be_toggled(client, text, births, survivals, neighbours, toggled):
    counts = typed(client, text)["rule"]["counts"]
    template = counts.pop("template")
    assert counts == {"births": births, "survivals": survivals, "neighbours": neighbours}
    assert typed(client, template.format(births=1, survivals=""))["rule"]["text"] == toggled


def test_rules_on_offer_and_typed_ones(client):
    offered = client.get("/api/rules").json
    assert offered["files"] == ["Kept"]
    for preset in offered["presets"]:
        assert typed(client, preset["text"])["rule"]["name"] == preset["name"]
    for text in ("tlife", "Bosco", "WireWorld", "W30", "Kept"):
        assert typed(client, text)["rule"]["counts"] is None
    assert typed(client, "Drift", DRIFT)["rule"]["colours"] == [RED, BLUE]
    assert ".rule file" in typed(client, "Drift")["problem"]
    assert "@RULE" in typed(client, "Drift", "nonsense")["problem"]
    assert client.post("/api/rule", data=b'{"text": "\xff"}').json["rule"] is None


def test_a_file_is_read_with_the_rule_files_that_come_with_it(client):
    def part(text):
        return io.BytesIO(text.encode()), "blob"

    assert client.post("/api/read", data=DRIFTER).status_code == 400
    assert client.post("/api/read", data={"rule": part(DRIFT)}).status_code == 400
    answer = client.post("/api/read", data={"file": part(DRIFTER), "rule": part(DRIFT)})
    [reading] = answer.json["patterns"]
    assert (reading["rule"], reading["states"]) == ("Drift", 3)
    assert cells_of(reading["text"]) == {(0, 0, 1), (1, 0, 2)}


def test_a_ghost_loses_no_cell_to_its_own_rule(client):
    def ghost(text, **fields):
        return client.post("/api/ghost", json={"text": text, **fields}).json

    turned = ghost("x = 7, y = 1, rule = B3/S23:T9,3\n7o!", turn="clockwise")
    assert len(cells_of(turned["text"])) == 7
    assert cells_of(ghost("o!", advance_under="/2/3")["text"]) == {(0, 0, 2)}
    drifted = ghost(DRIFTER + DRIFT, advance_under="Drift", rule_source=DRIFT)
    assert cells_of(drifted["text"]) == {(1, 0, 1), (2, 0, 2)}


def test_a_stamp_lands_as_its_ghost_showed_it(client):
    text = "x = 3, y = 1, rule = LifeHistory\nBAC!"
    shown = client.post("/api/ghost", json={"text": text, "shown_under": "Life"}).json
    assert list(base64.b64decode(shown["picture"]["pixels"])) == [0, 1, 1]
    assert set(edits.Stamp(text, "10", "5").apply(Pattern()).cells) == {(11, 5, 1), (12, 5, 1)}
