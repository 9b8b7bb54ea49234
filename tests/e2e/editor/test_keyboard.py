"""Editing with no pointer at all."""

import pytest
from playwright.sync_api import expect

from tests.e2e.axe import serious_violations
from tests.e2e.patterns import GLIDER_CELLS, row, shifted
from tests.support import reference


def tab_to(petri, target):
    for _ in range(80):
        petri.press("Tab")
        if target.evaluate("target => target === document.activeElement"):
            return
    raise AssertionError("Tab never reaches it")


def drag(petri, *keys):
    petri.page.keyboard.down("Shift")
    petri.press(*keys)
    petri.page.keyboard.up("Shift")


def test_the_cursor_draws_selects_and_is_announced(petri):
    petri.open(x=0.5, y=0.5)
    spoken = petri.part("announcer")
    expect(spoken).to_have_attribute("aria-live", "polite")
    tab_to(petri, petri.canvas)
    expect(spoken).to_have_text("x 0, y 0: empty. Draw")
    petri.press(" ")
    expect(spoken).to_have_text("x 0, y 0: alive. Draw")
    petri.press("ArrowDown", "ArrowDown", "ArrowDown", "l")
    expect(spoken).to_have_text("x 0, y 3: empty. Line")
    drag(petri, "ArrowDown", "ArrowRight", "ArrowRight", "ArrowUp")
    petri.expect_counts(population=4, generation=0)

    # Letting go of Shift and pressing it again goes on with the same selection.
    petri.press("s", "Shift+ArrowLeft", "Shift+ArrowLeft")
    expect(spoken).to_have_text("Selected 3 \N{MULTIPLICATION SIGN} 1 at x 0, y 3")
    petri.press("ArrowRight", "ArrowDown", "Escape")
    expect(spoken).to_have_text("x 1, y 4: alive. Select")
    petri.press("Escape")
    petri.expect_cells({(0, 0)} | row(1, 3, 4))
    petri.press(" ")
    petri.expect_counts(generation=1)
    petri.expect_cells(reference.step(row(1, 3, 4)))


def test_a_starter_pattern_is_placed_by_keys(petri):
    petri.open(x=0.5, y=0.5)
    petri.press("c", " ", "c")
    petri.expect_counts(population=1)
    tab_to(petri, petri.button("Glider"))
    petri.press("Enter")
    expect(petri.part("announcer")).to_contain_text("Enter stamps it")
    petri.press("Shift+ArrowRight", "ArrowDown", "Enter")
    petri.expect_cells({(0, 0)} | shifted(GLIDER_CELLS, 9, 0))


def test_the_view_follows_the_cursor(petri):
    petri.open(x=0.5, y=0.5, zoom=64)
    petri.press("c", *["ArrowRight"] * 20, " ", "Escape")
    petri.expect_counts(population=1)
    petri.locate_camera()
    assert petri.colours((20, 0)) in (["alive"], ["born"])


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_accepts_the_bars_of_a_selection_and_a_ghost(new_petri, theme):
    petri = new_petri(color_scheme=theme)
    petri.open(rule="B36/S23")
    petri.press("c", " ", "s", "Shift+ArrowRight")
    expect(petri.button("Cut")).to_be_visible()
    assert serious_violations(petri.page, ".stage") == []
    petri.click("Glider")
    expect(petri.page.get_by_text("Made for B3/S23")).to_be_visible()
    assert serious_violations(petri.page, ".stage") == []


def test_letter_keys_work_on_a_russian_layout(petri):
    petri.open()
    petri.click_cell((1, 1))
    petri.expect_counts(population=1)
    petri.canvas.dispatch_event("keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})
    petri.expect_counts(population=0)
