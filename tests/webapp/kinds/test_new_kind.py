"""A kind of world that the server has never heard of works through the table of kinds alone."""

import sys
from base64 import b64decode
from io import BytesIO

import numpy as np
from PIL import Image

from tests.support import server as servers
from tests.support.client import BoardClient

WIRE = "x = 6, y = 1, rule = WireWorld\nBA4C!"  # an electron, four cells from the wire's end


def test_a_made_up_kind_runs_over_a_socket(start_server, monkeypatch):
    monkeypatch.setattr(servers, "PETRI", [sys.executable, "-m", "tests.support.circuit_kind"])
    with BoardClient(start_server().url) as page:
        page.open("#CXRLE Pos=0,0\n" + WIRE)
        frame = page.frame_after(page.do("step"))
        rule = [event for event in page.events if event["type"] == "about"][-1]["rule"]
        assert (rule["kind"], rule["capabilities"]) == ("circuit", ["cells", "ending"])
        assert (rule["soup_density"], rule["boundaries"]) == (0.25, [])
        assert frame.planes["panel"].tolist() == [3, 2, 1, 3, 3, 3] + [0] * 10
        assert np.flatnonzero(frame.planes["sparks"]).tolist() == [2]

        stroke = {"kind": "stroke", "x": "20", "y": "0", "state": 3, "points": [0, 0]}
        assert page.ask("edit", edit=stroke)["message"] == "A circuit must fit its panel."

        frame = page.frame_after(page.do("play"))
        while frame["playing"]:
            frame = page.next_frame()
        assert (frame.generation, frame["ending"]) == (5, "The current has died.")

        picture = Image.open(BytesIO(b64decode(page.do("export", suffix=".png")["data"])))
        assert picture.width == 4 * picture.height  # the panel, and not just the wire

        assert page.frame_after(
            page.do("edit", edit={"kind": "rule", "rule": "B3/S23"})
        ).planes.keys() == {"cells"}
