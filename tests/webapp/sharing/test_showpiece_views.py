"""How a showpiece is shown: its speed and zoom in a link, and its labels in each language."""

import pytest

from engine import library
from webapp.app import create_app
from webapp.settings import Settings


@pytest.fixture
def client(tmp_path):
    return create_app(Settings(tmp_path)).test_client()


@pytest.mark.parametrize(
    ("query", "speed", "zoom"),
    [
        ("langtons-ant", 480, "6"),
        ("langtons-ant&speed=3&zoom=20", 3, "20"),
        ("langtons-ant&gen=20000", 480, None),
        ("glider", None, None),
    ],
)
def test_a_link_has_its_speed_and_zoom_unless_it_sets_its_own(client, query, speed, zoom):
    link = client.get(f"/api/link?pattern={query}").json
    assert (link.get("speed"), link.get("zoom")) == (speed, zoom)


def test_its_labels_are_translated_and_a_users_are_not(client):
    comments = library.find("two-glider-collisions").pattern(at=(70, -5)).comments
    text = "\n".join(['[[ LABEL 0 0 16 FIXED "pond" ]]', *comments])

    def labels(language):
        answer = client.post(f"/api/script?lang={language}", json={"text": text})
        return [label["text"] for label in answer.json["labels"]]

    own, *english = labels("en")
    also_own, *chinese = labels("zh")
    assert own == also_own == "pond"
    assert chinese[english.index("pond")] == "池塘"
    assert not any(label.isascii() for label in chinese)
