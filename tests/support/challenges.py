"""Opening and checking challenges over HTTP, as the page does."""

from engine import formats
from tests.support.cells import alive


def opened(client, query: str) -> dict:
    answer = client.get(f"/api/link?{query}")
    assert answer.status_code == 200, answer.json
    return answer.json


def switched(link: dict, cells) -> list:
    """The changes that bring some cells to life, or kill them if they are alive."""
    start = alive(formats.read_stored(link["pattern"]["text"]).cells)
    return [[str(x), str(y), int((x, y) not in start)] for x, y in cells]


def check(client, link: dict, changes: list) -> dict:
    attempt = {"challenge": link["challenge"], "start": link["pattern"]["text"], "changes": changes}
    return client.post("/api/challenges/check", json=attempt).json
