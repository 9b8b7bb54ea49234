"""Traffic and the five elements, and the controls that are built from a model's parameters."""

import re

from playwright.sync_api import expect

from tests.support.waiting import wait_until

STOPPED = "#eb3c3c"
ELEMENTS = {"#34a860": "A", "#e84838": "B", "#deac34": "C", "#acb4c2": "D", "#3478e0": "E"}


def test_traffic_is_drawn_in_stepped_taken_back_reopened_and_retuned(petri):
    def expect_cars(*rows):
        """The places of the cars in the last generations, the present last."""
        cells = [(x, y) for y in range(1 - len(rows), 1) for x in range(-10, 10)]
        cars = {(x, y) for y, row in enumerate(rows, 1 - len(rows)) for x in row}

        def drawn():
            colours = zip(cells, petri.colours(*cells), strict=True)
            return {cell for cell, colour in colours if colour != "empty"}

        wait_until(lambda: drawn() == cars, f"the cars {rows}")

    petri.open("A!", rule="NaSch2,0,7:T20")
    petri.page.get_by_role("tab", name="Worlds").click()
    model = petri.page.get_by_role("region", name="This model")
    petri.click_cell((1, 0))
    petri.expect_counts(population=2)
    for _ in range(3):
        petri.click("Step")
    expect_cars((0, 1), (0, 2), (1, 4), (3, 6))
    assert petri.colours((0, -2)) == [STOPPED]
    expect(model.get_by_test_id("flow")).to_have_text("Now: density 0.10, flow 0.20.")
    expect(model.get_by_text("exact")).to_be_visible()
    petri.click("Step back")
    expect_cars((0, 1), (0, 2), (1, 4))
    petri.visit(petri.share())
    expect_cars((0, 1), (0, 2), (1, 4))

    petri.click("Select")
    petri.drag((0, 0), (5, 0))
    petri.press("ControlOrMeta+c")
    expect(petri.page.get_by_text("Copied the selection")).to_be_visible()
    petri.press("ControlOrMeta+v")
    expect(petri.button("Stamp")).to_be_visible()
    petri.click_cell((-6, 0))
    petri.expect_counts(population=4)
    petri.press("Escape")

    petri.page.get_by_role("tab", name="Rule").click()
    expect(petri.page.get_by_label("Line or ring")).to_be_hidden()
    petri.click("Play")
    model.get_by_label("Top speed").fill("1")
    model.get_by_label("Chance of dawdling").fill("0.3")
    expect(petri.rule).to_have_value("NaSch1,0.3,7:T20")
    petri.run_past(petri.generation + 2)
    expect(petri.page.get_by_text("were dropped")).to_be_hidden()
    petri.click("New seed")
    expect(petri.rule).to_have_value(re.compile(r"NaSch1,0.3,(?!7:)\d+:T20"))
    petri.click("Undo")
    expect(model.get_by_label("Seed")).to_have_value("7")
    length = model.get_by_label("Cells of road")
    length.fill("0")
    length.press("Enter")
    expect(petri.alert).to_contain_text("Cells of road must be a whole number from 1")
    length.fill("300")
    length.press("Enter")
    expect(petri.rule).to_have_value("NaSch1,0.3,7:T300")


def test_the_tour_leads_to_a_battle_where_a_cast_is_answered_taken_back_and_reopened(petri):
    def expect_rows(rows):
        cells = [(x, y) for y in (-1, 0) for x in range(-2, 3)]

        def drawn():
            return "".join(ELEMENTS.get(each, ".") for each in petri.colours(*cells, within=0.2))

        wait_until(lambda: drawn() == rows.replace(" ", ""), f"the rows {rows}")

    petri.page.goto(petri.url + "/learn")
    petri.page.get_by_role("link", name="Battle of elements").click()
    petri.wait_for_frame()
    petri.locate_camera()
    expect_rows("CDEBA ACBDE")
    petri.click("Water")
    petri.click_cell((-1, 0))
    petri.expect_counts(generation=1)
    expect_rows("ABEED DCEBE")
    petri.click("Step back")
    expect_rows("CDEBA AEBDE")
    petri.click("Step")
    expect_rows("ABEED DCEBE")
    petri.visit(petri.share())
    expect_rows("ABEED DCEBE")

    petri.click("Clear")
    petri.expect_counts(population=0)
    petri.click("Random")
    petri.expect_counts(population=10)
