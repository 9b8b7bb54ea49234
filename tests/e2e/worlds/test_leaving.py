"""Nothing of a world stays behind when the user goes back to Life."""

import pytest
from playwright.sync_api import expect

from tests.e2e.storage import cards


def pick_life(petri):
    petri.open_tab("Rule")
    petri.page.get_by_role("list", name="Presets").get_by_role("button").first.click()


def expect_plain_life(petri):
    expect(petri.rule).to_have_value("B3/S23")
    expect(petri.part("twin")).to_be_hidden()
    expect(petri.part("speed")).to_have_text("20 gen/s")
    expect(petri.alert).to_have_text("")
    petri.click("Clear")
    petri.expect_counts(population=0)
    petri.locate_camera()
    assert petri.zoom <= 16


@pytest.mark.parametrize("world", ["random-order", "element-battle", "rule-160", "easy-sudoku"])
def test_picking_life_leaves_a_worlds_grid_order_speed_and_zoom(petri, world):
    petri.visit(f"/?world={world}")
    petri.reload()
    pick_life(petri)
    expect(petri.rule).to_have_value("B3/S23")
    if world == "easy-sudoku":
        petri.expect_counts(generation=0, population=0)
    expect_plain_life(petri)


def test_undoing_the_way_out_of_a_world_brings_all_of_it_back(petri):
    petri.visit("/")
    petri.open_tab("Worlds")
    petri.click("Why Life needs a second buffer")
    expect(petri.part("twin")).to_be_visible()
    petri.run_past(0)
    speed, zoom = (petri.part(name).inner_text() for name in ("speed", "zoom"))
    assert speed != "20 gen/s"
    petri.set_rule("Life")
    for _ in range(2):
        expect(petri.part("twin")).to_be_hidden()
        petri.click("Undo")
        expect(petri.part("twin")).to_be_visible()
        expect(petri.part("speed")).to_have_text(speed)
        expect(petri.part("zoom")).to_have_text(zoom)
        petri.click("Redo")
    expect_plain_life(petri)


def test_every_way_out_of_a_comparison_closes_the_second_board(petri):
    def from_the_library():
        petri.open_tab("Library")
        petri.click("Glider")

    def from_my_boards():
        cards(petri).get_by_role("button", name="Open Mine").click()

    def by_typing():
        petri.set_rule("Life")

    petri.open("o!", name="Mine")
    petri.click_cell((3, 3))
    for leave in (
        lambda: petri.click("Undo"),
        from_the_library,
        from_my_boards,
        by_typing,
        lambda: petri.click("Plain Life"),
    ):
        petri.open_tab("Worlds")
        petri.click("Why Life needs a second buffer")
        expect(petri.part("twin")).to_be_visible()
        petri.run_past(0)
        leave()
        expect_plain_life(petri)


@pytest.mark.parametrize("rule", ["B2/S34H", "ECA30", "WireWorld", "B3/S23:T2,2"])
def test_a_library_pattern_that_has_no_place_on_a_drawing_opens_by_itself(petri, rule):
    petri.open(rule=rule)
    petri.click_cell((0, 0))
    petri.expect_counts(population=1)
    petri.click("Glider")
    expect(petri.rule).to_have_value("B3/S23")
    petri.expect_counts(population=5)
