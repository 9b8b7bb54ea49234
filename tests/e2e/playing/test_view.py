"""Pan, zoom, fit and the grid."""

import pytest
from playwright.sync_api import expect

from tests.e2e.patterns import BLOCK, BLOCK_CELLS, GLIDER, GLIDER_CELLS, shifted
from tests.e2e.spill import CHECKERBOARD, COUNT_SPILLED
from tests.support import reference
from tests.support.waiting import wait_until


def test_every_way_to_pan(petri):
    petri.open(BLOCK)
    # On Linux the middle button also pastes the last selection, which must not reach the board.
    petri.rule.dblclick()
    petri.drag((0, 0), (5, 2), button="middle")
    petri.press("ArrowDown")
    petri.page.mouse.wheel(16, 32)
    petri.click("Pan")
    petri.drag((0, 0), (-1, 0))
    petri.locate_camera()
    assert (petri.x, petri.y, petri.zoom) == (-5 + 1 + 1, -2 + 4 + 2, 16)
    petri.expect_cells(BLOCK_CELLS)


def test_zooming_keeps_the_cell_under_the_pointer(petri):
    petri.open(GLIDER)
    petri.point_at((12, 7))
    position, zoom = petri.part("position"), petri.part("zoom")
    petri.page.mouse.wheel(0, -200)
    expect(zoom).to_have_text("32 px")
    expect(position).to_have_text("x 12 y 7")
    petri.press("]", "]")
    expect(zoom).to_have_text("64 px")
    petri.press(*"[" * 9)
    expect(zoom).to_have_text("1:8")
    expect(position).to_have_text("x 12 y 7")
    petri.press(*"]" * 6)
    petri.locate_camera()
    petri.expect_cells(GLIDER_CELLS)


def test_two_fingers_pinch_and_draw_nothing(new_petri):
    petri = new_petri(has_touch=True)
    petri.open(BLOCK)
    touch = petri.page.context.new_cdp_session(petri.page)
    for kind, spread in [("touchStart", [-50, 50]), ("touchMove", [-100, 100]), ("touchEnd", [])]:
        fingers = [{"x": 400 + dx, "y": 300} for dx in spread]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(petri.part("zoom")).to_have_text("32 px")
    assert "rle=2o$2o!&" in petri.share()


@pytest.mark.parametrize("zoom", ["0.7", "0.001", "1e-300"])
def test_a_lone_glider_shows_at_any_distance(petri, zoom):
    petri.open(GLIDER, zoom=zoom)
    # The first frame may be of the view that the page had before it read the link.
    left, top, right, bottom = wait_until(petri.ink, "the glider")
    box = petri.canvas.bounding_box()
    assert (left, right) == pytest.approx([box["width"] / 2] * 2, abs=4)
    assert (top, bottom) == pytest.approx([box["height"] / 2] * 2, abs=4)


def test_fit_finds_a_glider_that_has_left(petri):
    petri.open(GLIDER, gen=4000)
    petri.expect_counts(generation=4000)
    assert petri.ink() is None
    petri.press("f")
    petri.locate_camera()
    assert (petri.x, petri.y) == (1001.5, 1001.5)
    petri.expect_cells(shifted(GLIDER_CELLS, 1000, 1000))


def test_fit_shows_a_world_2_to_the_1000_wide(petri):
    petri.open(BLOCK, x=2**1000)
    petri.click_cell((2**1000, 0))
    petri.expect_counts(population=5)
    petri.click("Fit")
    expect(petri.part("zoom")).to_contain_text("1:2^99")
    width = petri.canvas.bounding_box()["width"]
    wait_until(lambda: (ink := petri.ink()) and ink[2] - ink[0] > 0.4 * width, "both ends")


def test_at_one_pixel_a_cell_each_cell_is_one_pixel(petri):
    petri.open(GLIDER, zoom=1, x=0.25, y=0.25)
    petri.click("Step")
    petri.expect_cells(reference.step(GLIDER_CELLS))


def test_grid_lines_show_only_when_close(petri):
    petri.open(zoom=16)
    assert petri.colours((3, 3), within=0) == ["grid"]
    petri.open(zoom=2)
    assert petri.colours((3, 3), within=0) == ["empty"]


def test_closing_the_panel_gives_the_board_its_room(petri):
    petri.open(GLIDER)
    petri.click("Panel")
    expect(petri.canvas).to_have_js_property("width", 1200)
    petri.expect_cells(GLIDER_CELLS)


def test_cells_stay_between_their_grid_lines(new_petri):
    for ratio, zoom in [(1, 9.37), (1.25, 13)]:
        petri = new_petri(device_scale_factor=ratio)
        petri.open(CHECKERBOARD, at="-20,-20", x=0.3, y=0.6, zoom=zoom)
        assert petri.canvas.evaluate(COUNT_SPILLED) == 0
