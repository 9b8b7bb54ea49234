"""Editing with fingers on a phone."""

import pytest
from playwright.sync_api import expect

from tests.e2e.patterns import GLIDER_CELLS, row, shifted
from tests.support import reference


@pytest.fixture
def phone(new_petri):
    petri = new_petri(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    petri.open()
    tap(petri, "Draw")
    return petri


def swipe(petri, *moments):
    """Each moment lists the cell under each finger."""
    screen = petri.page.context.new_cdp_session(petri.page)
    down = 0
    for cells in moments:
        fingers = [
            {"id": finger, "x": float(x), "y": float(y)}
            for finger, (x, y) in enumerate(petri.points(*cells))
        ]
        kind = "touchStart" if len(fingers) > down else "touchMove"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        down = len(fingers)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def tap(petri, *names):
    for name in names:
        expect(petri.button(name)).to_be_in_viewport(ratio=1)
        petri.button(name).tap()


def test_one_finger_draws_and_two_pan_and_pinch(phone):
    swipe(phone, [(-3, 0)], [(3, 0)])
    phone.expect_counts(population=7)
    # The first finger has begun a stroke by the time that the second lands.
    swipe(phone, [(-4, 2)], [(-2, 2)], [(-2, 2), (2, 2)], [(-4, 5), (4, 5)])
    expect(phone.part("zoom")).to_have_text("32 px")
    phone.locate_camera()
    assert (float(phone.x), float(phone.y)) == pytest.approx((0.25, -0.25), abs=0.05)
    phone.expect_cells(row(-3, 3, 0))
    phone.expect_counts(population=7)


def test_a_selection_and_a_ghost_need_no_keyboard(phone):
    swipe(phone, [(-5, -5)], [(-3, -5)])
    tap(phone, "Select")
    swipe(phone, [(-5, -6)], [(-3, -4)])
    swipe(phone, [(-4, -5)], [(-6, -5)])
    tap(phone, "Rotate right", "Deselect")
    blinker = {(-6, -6), (-6, -5), (-6, -4)}
    phone.expect_cells(blinker)

    tap(phone, "Menu")
    phone.page.get_by_role("tab", name="Library").tap()
    phone.button("Glider").tap()
    expect(phone.button("Stamp")).to_be_visible()
    phone.page.touchscreen.tap(*phone.points((1, 1))[0])
    swipe(phone, [(5, -3)], [(7, -5)])
    tap(phone, "Next phase", "Stamp")
    phone.expect_cells(blinker | shifted(reference.step(GLIDER_CELLS), 2, -2))
    tap(phone, "Undo")
    phone.expect_counts(population=3)
