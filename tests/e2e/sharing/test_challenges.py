"""Making, playing and handing in questions and challenges."""

import re

from playwright.sync_api import expect

from tests.e2e.axe import serious_violations
from tests.e2e.phones import CONTROLS, PORTRAIT, TOUCH, open_tab, tap
from tests.support.relay import Relay

DIEHARD = "6bo$2o$bo3b3o!"
CORNER = {(0, 0), (1, 0), (0, 1)}


def start_corner(petri):
    """Three cells of a block."""
    petri.open("2o$o!", goal="still life", cells=2, area="-1,-1,3,3", hint="Fill it in", zoom=32)
    expect(petri.part("cells-left")).to_have_text("2 cells left")


def test_a_question_holds_its_answer_back_until_reveal(petri):
    page, card = petri.page, petri.part("question")
    petri.open(DIEHARD, name="Diehard", comment="It vanishes.", ask="<b>Will it last?")
    expect(card.get_by_role("heading")).to_have_text("<b>Will it last?")
    page.get_by_role("tab", name="Pattern", exact=True).click()
    petri.press("n")
    petri.go_to(20)
    petri.expect_counts(generation=20)
    for _ in range(2):
        expect(card).to_be_visible()
        expect(page).to_have_title("Question · Petri")
        expect(page.locator(".scrubber .plot")).to_be_hidden()
        assert not re.search("Diehard|vanishes|Dies at", page.locator("body").inner_text())
        petri.reload()

    # Another board has its verdict, and Undo comes back to the question.
    petri.click("Clear")
    expect(card).to_be_hidden()
    petri.drag((0, 0), (2, 0))
    expect(petri.part("headline")).to_have_text("Oscillator, period 2")
    petri.press("Control+z", "Control+z")
    expect(card).to_be_visible()
    expect(petri.part("headline")).to_be_hidden()

    petri.click("Reveal")
    expect(petri.part("headline")).to_have_text("Dies at generation 130")
    expect(card).to_contain_text("It vanishes.")
    expect(page).to_have_title("Diehard · Petri")
    petri.run_past(20)
    expect(page.locator(".scrubber .plot")).to_be_visible()

    petri.visit("/embed?pattern=diehard&ask=Will+it+last")
    expect(card).to_contain_text("Will it last")
    assert "Diehard" not in page.locator("body").inner_text()
    petri.click("Reveal")
    expect(petri.part("byline")).to_contain_text("Diehard")


def test_a_challenge_is_missed_solved_handed_in_and_marked(petri, new_petri):
    page, left, result = petri.page, petri.part("cells-left"), petri.part("result")
    start_corner(petri)
    petri.click_cell((5, 5))
    expect(petri.alert).to_contain_text("inside the dashed box")
    petri.drag((3, -1), (3, 3))
    expect(petri.alert).to_contain_text("no changes left")
    petri.expect_counts(population=5)
    petri.set_rule("B3/S1234")
    expect(petri.alert).to_contain_text("only draw and erase")
    petri.press("Escape")
    petri.reload()
    expect(left).to_have_text("0 cells left")
    petri.click("Start over")
    expect(left).to_have_text("2 cells left")
    petri.expect_counts(population=3)
    expect(petri.part("challenge-hint")).to_be_empty()
    petri.click("Hint")
    expect(petri.part("challenge-hint")).to_have_text("Fill it in")
    expect(petri.part("headline")).to_be_hidden()

    assert serious_violations(page, ".quiz") == []

    petri.click("Check")
    expect(result).to_contain_text(re.compile("Not yet.*should be one from the start"))
    petri.expect_counts(generation=1, population=4)
    expect(petri.part("headline")).to_have_text("Settles at generation 1")
    # The cell is alive on screen, but the change is made at the start, where it is not.
    petri.click_cell((1, 1))
    petri.expect_counts(generation=0, population=4)
    expect(left).to_have_text("1 cell left")
    expect(petri.part("headline")).to_be_hidden()
    petri.click("Check")
    expect(result).to_have_text("Solved! It never changes.")
    petri.reload()

    petri.click("Hand in")
    page.get_by_role("textbox", name="Your name").fill("Bo <i>")
    field = page.get_by_role("textbox", name="Link to hand in")
    expect(field).to_have_value(re.compile("answer=1,1,1&by=Bo"))
    assert serious_violations(page) + serious_violations(page, ".quiz") == []
    link, teacher = field.input_value(), new_petri()
    teacher.visit(link)
    expect(teacher.part("question")).to_contain_text("Handed in by Bo <i>")
    expect(teacher.part("result")).to_have_text("Solved! It never changes.")
    teacher.visit(link.replace("answer=1,1,1", "answer=1,1,1/9,9,1"))
    expect(teacher.part("result")).to_have_text("Not yet. It changes 1 cell outside the area.")

    teacher.click("Leave the question")
    teacher.set_rule("B3/S1234")
    expect(teacher.part("question")).to_be_hidden()
    expect(teacher.page.locator("[data-part=rule-name]")).to_have_text("Mazectric")


def test_a_challenge_is_made_in_the_share_dialog(petri):
    page = petri.page
    petri.open("2o$o!", name="Almost a block", gen=3)
    petri.press("s")
    petri.drag((-1, -1), (2, 3))
    petri.click("Share")
    page.get_by_role("tab", name="Challenge").click()
    field = page.get_by_role("textbox", name="Challenge link")
    warning = page.get_by_role("dialog").get_by_role("alert")
    page.get_by_role("textbox", name="Question").fill("What next?")
    expect(field).to_have_value(re.compile(r"rle=2o\$o!.*&ask=What%20next%3F$"))
    page.get_by_label("Goal").select_option("leaves")
    page.get_by_label("The object's apgcode").fill("block")
    expect(warning).to_contain_text("takes an apgcode")
    page.get_by_label("The object's apgcode").fill("xs4_33")
    expect(warning).to_contain_text("reaches this goal untouched")
    page.get_by_label("Goal").select_option("dies")
    page.get_by_label("Cells to change").fill("1")
    expect(field).to_have_value(re.compile("goal=dies&cells=1&area=-1,-1,2,3$"))
    assert serious_violations(page) == []
    link = field.input_value()
    assert not re.search("Almost|gen=", link)

    petri.visit(link)
    expect(petri.part("question")).to_contain_text(
        "Make every cell die out. Change one cell inside"
    )
    petri.expect_counts(generation=0, population=3)


def test_nothing_can_be_typed_in_the_form_until_its_code_has_come(petri):
    page = petri.page
    petri.open("2o$o!")
    petri.click("Share")
    page.get_by_role("tab", name="Challenge").wait_for()
    page.route("**/*.js", lambda _: None)  # left unanswered until `unroute`
    page.get_by_role("tab", name="Challenge").click()
    question = page.get_by_role("textbox", name="Question")
    expect(question).to_be_disabled()
    page.unroute("**/*.js")
    question.fill("What next?")
    expect(page.get_by_role("textbox", name="Challenge link")).to_have_value(re.compile("ask=What"))


def test_quick_hands_on_a_slow_line_keep_to_the_terms(new_petri, server):
    with Relay(server.port, round_trip=0.15) as relay:
        petri = new_petri(relay.url)
        start_corner(petri)
        petri.click("Play")
        petri.run_past(2)
        for cell in [(3, 3), (3, 1), (3, -1)]:
            petri.click_cell(cell)
        expect(petri.part("cells-left")).to_have_text("0 cells left")
        petri.expect_counts(generation=0, population=5)
        # A result that comes for cells which have since changed is dropped.
        petri.click("Check")
        petri.click("Start over")
        expect(petri.button("Check")).to_have_attribute("aria-busy", "false")
        petri.expect_cells(CORNER)
        expect(petri.part("result")).to_have_text("")
        petri.page.close()


def test_petris_own_are_played_on_a_phone_and_ticked_in_the_tour(new_petri):
    petri = new_petri(viewport=PORTRAIT, **TOUCH)
    page, footer = petri.page, petri.page.locator(".footer")
    petri.open()
    height = footer.bounding_box()["height"]
    tap(petri, "Explore")
    page.get_by_role("button", name="Challenges").tap()
    page.get_by_role("link", name="First flight").tap()
    expect(petri.part("cells-left")).to_have_text("1 cell left")
    assert footer.bounding_box()["height"] == height
    assert [c for c in page.evaluate(CONTROLS) if c["side"] < 44 or not c["isOnScreen"]] == []
    petri.locate_camera()
    assert petri.zoom >= 44

    tap(petri, "Hint", "Hint")
    expect(petri.part("challenge-hint")).to_contain_text("full row")
    petri.locate_camera()
    page.touchscreen.tap(*petri.points((1, 2))[0])
    expect(petri.part("cells-left")).to_have_text("0 cells left")
    tap(petri, "Check")
    expect(petri.part("result")).to_contain_text("Solved!")
    petri.expect_counts(generation=16)
    tap(petri, "Draw")
    expect(petri.button("Check")).to_be_visible()
    tap(petri, "Check", "Next")
    expect(petri.part("question")).to_contain_text("Grow one from four")
    expect(petri.part("challenge-hint")).to_be_empty()
    open_tab(petri, "Rule")
    tap(petri, "Close", "Leave the question")
    expect(petri.button("Explore")).to_be_visible()

    page.goto(f"{petri.url}/learn#challenges")
    expect(page.get_by_text(re.compile(r"^1 of \d\d solved"))).to_be_visible()
    expect(page.get_by_role("link", name="First flight")).to_contain_text("Solved")
    page.get_by_role("link", name="Stop the gun").tap()
    expect(petri.part("question")).to_contain_text("Stop this gun with one cell.")
