"""What a chat or a forum gets when it looks a link up."""

import html
import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from tests.support import images, reference
from tests.support.cells import box_of
from webapp.app import create_app
from webapp.settings import Settings
from webapp.sharing import previews

R_PENTOMINO = reference.picture(".oo oo. .o.")


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    app = create_app(Settings(tmp_path_factory.mktemp("data")))
    app.extensions["petri"].compiled.wait()
    return app


def tags(app, address):
    page = app.test_client().get(address)
    assert (page.status_code, "<canvas" in page.text) == (200, True)
    found = re.findall(r'<meta property="og:(\S+)" content="([^"]*)">', page.text)
    return {name: html.unescape(content) for name, content in found}


@pytest.mark.parametrize("stored", [False, True])
def test_a_link_is_previewed_at_its_generation(app, stored):
    address = '/?rle=b2o$2o$bo!&author=Ada&name="><b>R&gen=30'
    if stored:
        board = {"rle": "b2o$2o$bo!", "author": "Ada", "name": '"><b>R', "gen": "4"}
        address = f"/s/{app.extensions['petri'].store.put(board)}?gen=30"
    found = tags(app, address)
    assert (found["title"], found["description"]) == ('"><b>R', "By Ada. Life, generation 30.")

    image = Image.open(BytesIO(app.test_client().get(found["image"]).data)).convert("L")
    assert image.size == (int(found["image:width"]), int(found["image:height"])) == (1200, 630)
    left, top, right, bottom = box_of(np.argwhere(np.array(image).T > 128).tolist())
    cropped = BytesIO()
    image.crop((left, top, right + 2, bottom + 2)).save(cropped, "PNG")  # with the last gap
    expected = reference.run(R_PENTOMINO, 30)
    assert images.frames(cropped.getvalue(), box_of(expected), dark=True) == [expected]


def test_a_generation_out_of_reach_gets_a_picture_that_is_not_kept(app, monkeypatch):
    monkeypatch.setattr(previews, "STEPPING_SECONDS", 0.05)
    answer = app.test_client().get("/preview.png?pattern=gosper-glider-gun&gen=2^1000")
    assert Image.open(BytesIO(answer.data)).convert("L").getextrema()[1] > 100
    assert answer.cache_control.max_age == 0


@pytest.mark.parametrize("address", ["/?rle=hello", "/?rle=o!&gen=soon", "/s/missing"])
def test_a_bad_link_still_gets_the_page(app, address):
    found = tags(app, address)
    assert found["title"] == "Petri"
    assert app.test_client().get(found["image"]).status_code in (400, 404)


def ink_of(app, query):
    """The light pixels of a link's preview, as (x, y)."""
    image = Image.open(BytesIO(app.test_client().get(f"/preview.png?{query}").data)).convert("L")
    return np.argwhere(np.array(image).T > 128)


@pytest.mark.parametrize("view", ["", "&x=9000&y=0&zoom=16"])
def test_a_preview_without_a_view_of_cells_leaves_out_escaped_ships(app, view):
    # The acorn leaves 633 cells, of which 65 are its 13 gliders.
    ink = ink_of(app, f"pattern=acorn&gen=5206{view}")
    assert len(ink) in [(633 - 65) * zoom**2 for zoom in (2, 3, 4)]


def test_ships_that_have_nothing_to_leave_or_are_on_their_way_to_it_are_previewed(app):
    def cells(rle):
        ink = ink_of(app, f"rle={rle}")
        column = np.unique(ink[ink[:, 1] == ink[:, 1].min(), 0])  # of the glider's lone top cell
        return len(ink) / len(column) ** 2

    assert cells("bo$2bo$3o!") == 5
    assert cells("bo$2bo$3o18$20b2o$20b2o!") == 9


@pytest.mark.parametrize("view", ["x=0&y=0&zoom=1&w=40&h=20", "x=0&y=0&zoom=43"])
def test_a_preview_shows_the_links_view(app, view):
    # 20 rows in 560 pixels, with the far block left out. A cell has a gap on two sides.
    ink = ink_of(app, f"rle=2o$2o99$100b2o$100b2o!&at=0,0&{view}")
    assert box_of(ink.tolist()) == (600, 315, 600 + 54, 315 + 54)
