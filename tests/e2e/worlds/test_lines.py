"""One dimension: the generations are stacked, and the bottom row is the one to draw in."""

from playwright.sync_api import expect

from tests.support.reference import pascal, stacked_rows
from tests.support.waiting import wait_until


def test_a_line_is_drawn_in_stepped_taken_back_and_reopened(petri):
    petri.open("!", rule="ECA90")
    petri.click_cell((0, -6))  # wherever the press is, it lands on the present row
    petri.expect_cells({(0, 0)})
    petri.go_to(7)
    petri.expect_counts(generation=7)
    petri.click("Step")
    petri.expect_cells(pascal(8))
    assert set(petri.colours(*pascal(8), (0, -7), (1, 0))) == {"alive", "empty"}
    petri.click("Step back")
    petri.expect_cells(pascal(7))
    for name in ("Space-time", "Rectangle"):
        expect(petri.button(name)).to_be_hidden()

    petri.click("Fit")
    petri.locate_camera()
    box = petri.canvas.bounding_box()
    assert 0.75 < (petri.points((0, 0))[0][1] - box["y"]) / box["height"] < 0.9
    link = petri.share()
    for address in (link, link.replace("/?", "/embed?")):
        petri.visit(address)
        petri.expect_cells(pascal(7))

    # A link from a taller screen still shows the present, and so all eight rows.
    petri.page.set_viewport_size({"width": 800, "height": 320})
    petri.reload()
    wait_until(lambda: (ink := petri.ink()) and ink[3] - ink[1] >= 8 * 16, "the whole triangle")


def test_the_eight_cases_are_toggles_and_an_odd_rule_moves_to_a_ring(petri):
    petri.open("o!", rule="ECA90")
    petri.page.get_by_role("tab", name="Rule").click()
    for case in ("110", "010"):
        petri.page.get_by_label(f"Alive after {case}").click()
    expect(petri.part("rule-number")).to_have_text("Rule 30, which is 00011110 in binary.")
    expect(petri.rule).to_have_value("ECA30")
    petri.go_to(9)
    petri.expect_cells(stacked_rows(30, {0}, 9))

    petri.page.get_by_label("Alive after 000").click()
    expect(petri.rule).to_have_value("ECA31:T200")
    expect(petri.page.get_by_text("this is now a ring of 200 cells")).to_be_visible()
    petri.page.get_by_label("Line or ring").select_option("line")
    expect(petri.alert).to_contain_text("needs a ring")
    expect(petri.page.get_by_label("Length")).to_have_value("200")


def test_random_fills_the_row_and_follow_keeps_it_low_and_whole(petri):
    petri.open("!", rule="ECA204")  # which changes nothing
    petri.click("Soup options")
    expect(petri.page.get_by_role("option", name="64 cells")).to_be_attached()
    petri.page.get_by_label("Density").fill("100")
    petri.click("Random")
    petri.run_past(3)
    petri.pause()
    box = petri.canvas.bounding_box()
    assert 0 <= petri.population - box["width"] / 4 <= 3

    petri.open("o!", rule="ECA90")
    petri.click("Follow")
    petri.go_to(300)
    petri.expect_counts(generation=300)
    petri.locate_camera()
    (left, y), (right, _) = petri.points((-300, 0), (300, 0))
    assert box["x"] < left < right < box["x"] + box["width"]
    assert 0.75 < (y - box["y"]) / box["height"] < 0.9


def test_undoing_the_load_of_a_line_returns_to_the_view_of_the_old_board(petri):
    petri.open("o300bo200$o!")
    petri.click("Fit")
    petri.choose_file("line.rle", b"x = 1, y = 1, rule = ECA90\no!")
    expect(petri.rule).to_have_value("ECA90")
    petri.click("Undo")
    petri.expect_counts(population=3)
    petri.locate_camera()
    box = petri.canvas.bounding_box()
    for x, y in petri.points((0, 0), (301, 200)):
        assert 0 < x - box["x"] < box["width"]
        assert 0 < y - box["y"] < box["height"]
