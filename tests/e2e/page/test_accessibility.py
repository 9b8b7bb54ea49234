"""axe's rules in both themes, and reduced motion."""

import pytest
from playwright.sync_api import expect

from tests.e2e.axe import serious_violations
from tests.e2e.patterns import GLIDER


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_petri, theme):
    petri = new_petri(color_scheme=theme, reduced_motion="reduce")
    petri.visit()
    assert serious_violations(petri.page) == [], "the welcome"

    petri.click_cell((3, 12))
    petri.click("Follow")
    petri.click("Step")
    petri.page.get_by_role("tab", name="Pattern").click()
    petri.press("Control+a")
    petri.go_to("soon")
    petri.click("View options")
    assert serious_violations(petri.page) == [], "a selection, an error and the View menu"
    petri.click("Soup options")
    assert serious_violations(petri.page) == [], "the soup menu"

    for opener in ("Share", "Export", "My boards", "Help"):
        petri.click(opener)
        expect(petri.page.get_by_role("dialog")).to_be_visible()
        assert serious_violations(petri.page) == [], opener
        petri.click("Close")

    petri.visit("/embed?pattern=glider")
    assert serious_violations(petri.page) == [], "the embed"


def test_with_reduced_motion_nothing_moves_unasked(new_petri):
    petri = new_petri(reduced_motion="reduce")
    petri.visit()
    expect(petri.button("Play")).to_be_visible()
    petri.click("Step")
    petri.expect_counts(generation=1)

    # Follow makes one cut to the centre, where it would otherwise creep along with the glider.
    petri.open(GLIDER)
    petri.click("Follow")
    petri.go_to(60)
    petri.expect_counts(generation=60)
    petri.locate_camera()
    assert (petri.x, petri.y) == (16.5, 16.5)
