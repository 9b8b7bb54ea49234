"""Copy, paste, and the ghost that a paste or a starter pattern becomes."""

import pytest
from playwright.sync_api import expect

from tests.e2e.driver import Petri
from tests.e2e.patterns import BLOCK, BLOCK_CELLS, GLIDER, GLIDER_CELLS, shifted
from tests.support import reference
from tests.support.chromium import FLAGS, launch_arguments
from tests.support.relay import Relay
from tests.support.server import Server

HIGHLIFE_GLIDER = f"x = 3, y = 3, rule = B36/S23\n{GLIDER}\n"


def start_drawing(petri):
    petri.open()
    petri.click_cell((-6, -4))
    petri.expect_counts(population=1)
    return {(-6, -4)}


def test_a_ghost_is_turned_and_advanced_before_it_is_stamped(petri):
    drawn = start_drawing(petri)
    petri.paste(HIGHLIFE_GLIDER)
    expect(petri.page.get_by_text("Made for B36/S23, but this board runs B3/S23")).to_be_visible()
    petri.point_at((4, 2))
    expect(petri.part("announcer")).to_contain_text("at x 3, y 1")
    petri.press(">", "x", " ")
    petri.click_cell((4, 2))

    # A right turn and then a flip swap x with y.
    turned = shifted({(y, x) for x, y in GLIDER_CELLS}, 3, 1)
    petri.expect_cells(drawn | reference.step(turned))
    petri.expect_counts(population=6, generation=0)
    expect(petri.rule).to_have_value("B3/S23")
    petri.click("Undo")
    petri.expect_counts(population=1)


def test_a_ghost_is_discarded_or_opened_as_a_board(petri):
    start_drawing(petri)
    petri.click("Glider")
    expect(petri.button("Stamp")).to_be_visible()
    expect(petri.page.get_by_text("Made for")).to_be_hidden()
    petri.press("Escape")
    expect(petri.button("Stamp")).to_be_hidden()
    petri.expect_counts(population=1)

    petri.paste(HIGHLIFE_GLIDER)
    petri.click("Open as new board")
    petri.expect_counts(population=5)
    expect(petri.rule).to_have_value("B36/S23")
    expect(petri.button("Play")).to_be_visible()


def test_a_copy_is_rle_and_pastes_back_beside_its_original(petri):
    petri.open("bo5b2o$2bo4b2o$3o!")
    petri.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    petri.click("Select")
    petri.drag((-1, -1), (4, 4))
    petri.press("ControlOrMeta+c")
    expect(petri.page.get_by_text("Copied the selection")).to_be_visible()
    copied = petri.page.evaluate("navigator.clipboard.readText()")
    assert copied.splitlines()[-2:] == ["x = 3, y = 3, rule = B3/S23", GLIDER]

    petri.click("Paste")
    expect(petri.button("Stamp")).to_be_visible()
    petri.click_cell((1, 6))
    petri.expect_cells(GLIDER_CELLS | shifted(BLOCK_CELLS, 7, 0) | shifted(GLIDER_CELLS, 0, 5))


@pytest.mark.parametrize(("key", "left"), [("c", GLIDER_CELLS), ("x", set())], ids=["copy", "cut"])
def test_a_copy_a_paste_and_the_ghosts_keys_keep_their_order_on_a_slow_line(
    new_petri, server, key, left
):
    with Relay(server.port, round_trip=0.15) as relay:
        petri = new_petri(relay.url)
        petri.open(GLIDER)
        petri.page.context.grant_permissions(["clipboard-write"])
        petri.page.evaluate("navigator.clipboard.writeText('9o!')")
        petri.press("s")
        petri.drag((0, 0), (2, 2))
        petri.point_at((1, 6))
        petri.press(f"ControlOrMeta+{key}", "ControlOrMeta+v", "ArrowRight", "Enter", "Escape")
        petri.expect_cells(left | shifted(GLIDER_CELLS, 1, 5))
        petri.page.goto("about:blank")


def test_select_all_stops_a_running_pattern_so_that_a_cut_takes_all_of_it(petri):
    petri.open(GLIDER, speed=60)
    petri.page.context.grant_permissions(["clipboard-write"])
    petri.press("Enter")
    petri.run_past(4)
    petri.press("ControlOrMeta+a")
    expect(petri.button("Play")).to_be_visible()
    petri.press("ControlOrMeta+x")
    petri.expect_counts(population=0)
    petri.press("ControlOrMeta+v", "Enter")
    petri.expect_counts(population=5)


@pytest.fixture
def plain_http(browser_type, tmp_path):
    """A tab on a name that browsers do not trust as they do localhost, though it is loopback."""
    flags = [*FLAGS, "--no-proxy-server", "--host-resolver-rules=MAP classroom.test 127.0.0.1"]
    with Server(tmp_path, "--host", "0.0.0.0") as server:
        browser = browser_type.launch(**launch_arguments() | {"args": flags})
        petri = Petri(browser.new_page(), f"http://classroom.test:{server.port}")
        yield petri
        browser.close()
    assert petri.errors == []


def test_cut_and_paste_work_without_the_clipboard_api(plain_http):
    petri = plain_http
    petri.open("bo5b2o$2bo4b2o$3o!")
    assert petri.page.evaluate("navigator.clipboard") is None
    petri.click("Select")
    petri.drag((0, 0), (2, 2))
    petri.press("ControlOrMeta+x")
    petri.expect_counts(population=4)
    petri.press("ControlOrMeta+v")
    expect(petri.button("Stamp")).to_be_visible()
    petri.click_cell((1, 6))
    cells = shifted(BLOCK_CELLS, 7, 0) | shifted(GLIDER_CELLS, 0, 5)
    petri.expect_cells(cells)

    petri.click("Paste")
    petri.page.get_by_role("textbox", name="Pattern text").fill(BLOCK)
    petri.click("Use this pattern")
    expect(petri.button("Stamp")).to_be_visible()
    petri.click_cell((7, 6))
    petri.expect_cells(cells | shifted(BLOCK_CELLS, 7, 6))


def test_a_spreadsheets_text_is_taken_and_not_its_picture(petri):
    petri.open()
    petri.canvas.evaluate("""(canvas) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File(["\\x89PNG"], "image.png", { type: "image/png" }));
      clipboardData.setData("text/plain", "0\\t1\\t0\\n0\\t0\\t1\\n1\\t1\\t1\\n");
      canvas.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    petri.expect_counts(population=5)
