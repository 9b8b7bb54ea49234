"""Themes, palettes and the legend."""

import pytest
from playwright.sync_api import expect

from tests.e2e.axe import serious_violations
from tests.e2e.patterns import BLINKER
from tests.support.waiting import wait_until

BORN_OLD_DIED = (1, -1), (1, 0), (0, 0)
EMPTY_PIXEL = "(canvas) => canvas.getContext('2d').getImageData(4, 4, 1, 1).data[0]"


def choose(petri, name):
    petri.page.get_by_role("radio", name=name, exact=True).check()


def test_a_palette_recolours_the_board_and_the_legend_and_lasts(petri):
    petri.open(BLINKER)
    petri.click("Step")
    petri.expect_counts(generation=1)
    assert petri.colours(*BORN_OLD_DIED) == ["born", "alive", "empty"]
    petri.click("View options")
    legend = petri.page.locator("#view-menu").get_by_role("listitem")
    expect(legend).to_have_text(["Alive", "Just born"])
    for palette, colours, labels in [
        ("Changes", ["born", "alive", "died"], ["Alive", "Just born", "Just died"]),
        ("Ember", ["born", "alive", "empty"], ["Alive", "Just born"]),
        ("Plain", ["alive", "alive", "empty"], ["Alive"]),
    ]:
        choose(petri, palette)
        expect(legend).to_have_text(labels)
        wait_until(lambda colours=colours: petri.colours(*BORN_OLD_DIED) == colours, palette)
    assert serious_violations(petri.page, "#view-menu") == []

    petri.open("BAC!", rule="WireWorld")
    petri.click("View options")
    expect(petri.page.get_by_role("radio", name="Plain")).to_be_checked()
    expect(legend).to_have_count(3)


def test_the_theme_follows_the_system_until_one_is_chosen_and_reaches_other_tabs(petri):
    def expect_dark(tab, dark):
        wait_until(lambda: (tab.canvas.evaluate(EMPTY_PIXEL) < 128) == dark, "the theme")

    petri.open()
    petri.page.emulate_media(color_scheme="dark")
    expect_dark(petri, True)
    petri.click("View options")
    choose(petri, "Light")
    expect_dark(petri, False)
    petri.reload()
    expect_dark(petri, False)

    other = petri.new_tab()
    other.open()
    other.click("View options")
    choose(other, "Dark")
    expect_dark(other, True)
    petri.page.bring_to_front()
    expect_dark(petri, True)


@pytest.mark.parametrize("zoom", ["0.5", "0.125"])
def test_an_electron_on_a_wire_keeps_its_colour_when_zoomed_out(petri, zoom):
    petri.open("200CBA200C!", rule="WireWorld", x=201)
    wire, head = petri.colours((190, 0), (201, 0))
    petri.open("200CBA200C!", rule="WireWorld", x=201, zoom=zoom)
    nearby = [(x, y) for x in range(150, 250) for y in range(-16, 17, 2)]
    assert wire != head
    wait_until(lambda: set(petri.colours(*nearby)) == {"empty", wire, head}, "a wire and its head")
