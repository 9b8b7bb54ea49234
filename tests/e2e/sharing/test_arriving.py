"""What a link shows on another screen than the sharer's."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.e2e.patterns import BLOCK, BLOCK_CELLS, GLIDER, row
from tests.e2e.phones import LANDSCAPE, PORTRAIT, TOUCH, expect_qr_code, survey, tap
from tests.support.waiting import wait_until

DESKTOP = {"width": 1440, "height": 860}
EMBED = {"width": 640, "height": 420}


def zoom_of(petri):
    return float(petri.part("zoom").text_content().removesuffix(" px"))


def test_a_row_near_the_top_of_a_desktop_shows_on_a_phone_and_in_a_frame(new_petri):
    sharer = new_petri(viewport=DESKTOP)
    sharer.open()
    sharer.drag((-25, -20), (-16, -20))
    sharer.expect_counts(population=10)
    link = sharer.share()
    given, canvas = dict(parse_qsl(urlsplit(link).query)), sharer.canvas.bounding_box()
    expected = (canvas["width"] / 16, canvas["height"] / 16)
    assert (float(given["w"]), float(given["h"])) == pytest.approx(expected, abs=0.001)
    sharer.visit(link)
    sharer.expect_cells(row(-25, -16, -20))

    phone = new_petri(viewport=PORTRAIT, **TOUCH)
    phone.visit(link)
    # 179 px lie left of the centre, inside the margin, for 25 cells.
    phone.zoom = 7
    phone.expect_cells(row(-25, -16, -20))
    for size, address in ((LANDSCAPE, link), (EMBED, link.replace("/?", "/embed?"))):
        phone.page.set_viewport_size(size)
        phone.visit(address)
        wait_until(lambda: survey(phone)["pixels"] >= 10 * 16, "the row")
        assert (survey(phone)["atEdge"], survey(phone)["coveredBy"]) == (0, [])


def test_only_cells_that_the_sharer_saw_make_a_phone_zoom_out(new_petri):
    phone = new_petri(viewport=PORTRAIT, **TOUCH)
    phone.open("2o$2o998$1000b2o$1000b2o!", w=90, h=54)
    expect(phone.part("zoom")).to_have_text("16 px")
    phone.expect_cells(BLOCK_CELLS)
    phone.visit(f"/?rle={BLOCK}&w=13&h=13")
    expect(phone.part("zoom")).to_have_text("30 px")


def test_a_link_without_its_size_zooms_out_only_if_nothing_would_show(new_petri):
    phone = new_petri(viewport=PORTRAIT, **TOUCH)
    # The box around these two blocks spans the view, but neither is in it.
    phone.open("2o56b2o$2o56b2o!", at="-30,0")
    phone.zoom = 5
    phone.expect_cells({(x, y) for x in (-30, -29, 28, 29) for y in (0, 1)})
    for rle, at in (("2o26b2o$2o26b2o!", "0,0"), (BLOCK, "100,0")):
        phone.open(rle, at=at)
        # The answer comes after those to whatever the page asked on arrival.
        phone.share()
        assert zoom_of(phone) == 16


def test_the_name_author_and_comment_are_in_plain_sight(new_petri):
    petri = new_petri()
    query = f"?rle={GLIDER}&name=Homework&author=<b>Ada&comment=Where does it go?"
    for size, path in ((DESKTOP, "/"), (EMBED, "/embed"), (LANDSCAPE, "/"), (PORTRAIT, "/")):
        petri.page.set_viewport_size(size)
        petri.visit(path + query)
        for words in ("Homework", "by <b>Ada", "Where does it go?"):
            expect(petri.part("byline").get_by_text(words)).to_be_in_viewport(ratio=1)
        wait_until(lambda: survey(petri)["pixels"], "the glider")
        assert survey(petri)["coveredBy"] == []
    for name in ("Explore", "Pulsar"):
        petri.click(name)
    expect(petri.part("byline")).to_be_hidden()


def test_an_edit_marks_the_words_on_show_as_the_originals(new_petri):
    phone = new_petri(viewport=PORTRAIT, **TOUCH)
    phone.open(GLIDER, name="Walker", comment="It never stops.")
    expect(phone.part("byline")).to_be_visible()
    mark = phone.part("byline").get_by_text("Before your edits")
    before = phone.canvas.bounding_box()
    expect(mark).to_be_hidden()
    tap(phone, "Draw")
    phone.page.touchscreen.tap(*phone.points((-1, 1))[0])
    expect(mark).to_be_visible()
    assert phone.canvas.bounding_box() == before
    tap(phone, "Undo")
    expect(mark).to_be_hidden()


def test_the_share_dialog_has_the_links_qr_code_and_the_systems_sheet(new_petri):
    phone = new_petri(viewport=PORTRAIT, **TOUCH)
    phone.page.add_init_script("navigator.share = async (data) => { window.sent = data; }")
    phone.open(GLIDER)
    tap(phone, "Share")
    phone.page.get_by_label("Name", exact=True).fill("Mine")
    field = phone.page.get_by_role("textbox", name="Link", exact=True)
    wait_until(lambda: "name=Mine" in field.input_value(), "the new link")
    link = field.input_value()
    tap(phone, "Send to an app…")
    wait_until(lambda: phone.page.evaluate("window.sent"), "the sheet")
    assert phone.page.evaluate("sent") == {"title": "Mine", "url": link}

    expect_qr_code(phone, link)
