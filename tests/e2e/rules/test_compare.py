"""Update orders, and two boards side by side."""

from playwright.sync_api import expect

from tests.support.reference import picture, step, sweep

GLIDER = picture(".o. ..o ooo")


def expect_differing(petri, first, second):
    expect(petri.part("differing")).to_have_attribute("data-value", str(len(first ^ second)))


def on_twin(petri, cell):
    (x, y), boxes = (
        petri.points(cell)[0],
        [petri.part(id).bounding_box() for id in ("board", "twin")],
    )
    return x + boxes[1]["x"] - boxes[0]["x"], y + boxes[1]["y"] - boxes[0]["y"]


def test_two_boards_are_edited_stepped_and_reopened_together(petri):
    petri.open("bo$2bo$3o!", rule="B3/S23:T20,20", compare="order:sweep")
    expect(petri.part("second-label")).to_have_text("In place, row by row")
    petri.click("Step")
    first, second = step(GLIDER), sweep(GLIDER, 20)
    expect_differing(petri, first, second)
    marked, plain = petri.colours(min(first ^ second), (-8, -8))
    assert marked.startswith("#")
    assert plain == "empty"

    petri.page.mouse.click(*on_twin(petri, (3, 2)))
    petri.click_cell((3, 3))
    first, second = first | {(3, 2), (3, 3)}, second | {(3, 2), (3, 3)}
    petri.expect_counts(population=len(first))
    for _ in range(3):
        petri.click("Step")
    petri.expect_counts(generation=4)
    petri.click("Step back")
    petri.expect_counts(generation=3)
    first, second = step(step(first)), sweep(sweep(second, 20), 20)
    expect_differing(petri, first, second)

    petri.visit(petri.share())
    petri.expect_counts(generation=3, population=len(first))
    expect_differing(petri, first, second)

    petri.page.get_by_label("How the second board differs").select_option("One cell")
    petri.page.mouse.click(*on_twin(petri, (-5, 4)))
    expect(petri.part("second-label")).to_have_text("Cell -5, 4 changed")
    petri.click("Close the second board")
    expect(petri.part("twin")).to_be_hidden()
    petri.expect_counts(population=len(first))


def test_a_comparison_outlasts_a_restart_and_a_reload(new_petri, start_server):
    server = start_server()
    petri = new_petri(server.url)
    petri.expect_outage()
    petri.open("bo$2bo$3o!", rule="B3/S23:T20,20")
    petri.click("Compare")
    expect_differing(petri, GLIDER, GLIDER)
    server.kill()
    expect(petri.part("status")).to_contain_text("Offline")
    server.restart()
    expect(petri.part("status")).to_have_text("", timeout=60_000)
    petri.click("Step")
    petri.expect_counts(generation=1)
    expect_differing(petri, step(GLIDER), sweep(GLIDER, 20))
    petri.reload()
    petri.go_to(2)
    petri.expect_counts(generation=2)
    expect_differing(petri, step(step(GLIDER)), sweep(sweep(GLIDER, 20), 20))


def test_the_rule_tab_keeps_the_order_until_the_grid_goes(petri):
    petri.open("bo$2bo$3o!", rule="B3/S23:T20,20")
    page = petri.page
    page.get_by_role("tab", name="Rule").click()
    page.get_by_role("combobox", name="Update order").select_option("Row by row")
    expect(petri.rule).to_have_value("B3/S23:T20,20@sweep")
    page.get_by_label("Born with 6").check()
    expect(petri.rule).to_have_value("B36/S23:T20,20@sweep")
    boundary = page.get_by_role("combobox", name="Boundary")
    boundary.select_option("Bounded plane")
    expect(petri.rule).to_have_value("B36/S23:P20,20@sweep")
    boundary.select_option("none")
    expect(petri.rule).to_have_value("B36/S23")
    expect(page.get_by_text("Cells now update all at once")).to_be_visible()
