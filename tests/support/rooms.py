"""Live rooms without a browser."""

import json
import secrets
from contextlib import suppress
from urllib.request import Request, urlopen

from simple_websocket import ConnectionClosed

from tests.support.client import BoardClient, Frame

EMPTY = "x = 0, y = 0, rule = B3/S23\n!\n"


def post(url: str, body: dict) -> dict:
    with urlopen(Request(url, json.dumps(body).encode()), timeout=60) as response:
        return json.load(response)


def new_room(url: str, text: str = EMPTY, **fields) -> dict:
    """Its `id`, and the host's `secret`."""
    return post(f"{url}/api/rooms", {"text": text, "generation": "0", "speed": 30} | fields)


def stroke(cells, state: int = 1) -> dict:
    points = [coordinate for cell in cells for coordinate in cell]
    return {"kind": "stroke", "x": "0", "y": "0", "state": state, "points": points}


def block(x: int, y: int) -> set:
    return {(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)}


class RoomClient(BoardClient):
    """A page in a room. Without a secret it is a new guest."""

    def __init__(self, url: str, room_id: str, secret=None, page=None, language="en"):
        super().__init__(url, f"/ws?room={room_id}&lang={language}")
        self.secret, self.page = secret or secrets.token_hex(16), page or secrets.token_hex(16)
        self.serial = 0
        with suppress(OSError, ConnectionClosed):  # a missing room hangs up without waiting for it
            self.send("join", secret=self.secret, page=self.page)

    def enter(self):
        """Wait to be let in, and look at the board."""
        self.id = self.event("room")["you"]["id"]
        self.send("look", wanted=True)
        self.look()
        return self

    def change(self, kind: str, **fields) -> dict:
        self.serial += 1
        return self.ask(kind, serial=self.serial, **fields)

    def edit(self, edit: dict) -> dict:
        return self.change("edit", edit=edit)

    def draw(self, cells, state: int = 1) -> dict:
        answer = self.edit(stroke(cells, state))
        assert answer["type"] == "done", answer
        return answer

    def frame_that(self, is_wanted) -> Frame:
        while not is_wanted(frame := self.next_frame()):
            pass
        return frame

    def sees(self, cells: set) -> Frame:
        return self.frame_that(lambda frame: frame.cells == cells)

    def event_that(self, kind: str, is_wanted) -> dict:
        while not is_wanted(event := self.event(kind)):
            pass
        return event
