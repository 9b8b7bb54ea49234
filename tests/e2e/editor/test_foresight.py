"""The chip beside a ghost, the lanes, and Find a place."""

import re

from playwright.sync_api import expect

from tests.e2e.editor.test_touch import swipe
from tests.e2e.phones import PORTRAIT, TOUCH, tap
from tests.support.relay import Relay

# A Gosper gun, and an eater that faces the wrong way for its stream.
GUN = (
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
    "11bo3bo$12b2o!"
)
EATER = "3bo$b3o$o$2o!"


def float_an_eater(petri):
    petri.open(GUN, x=24, y=16, zoom=12)
    # A pattern floats over a board that has been edited. A lone cell dies at once.
    petri.click_cell((0, 20))
    petri.expect_counts(population=37)
    petri.paste(EATER)
    expect(petri.button("Stamp")).to_be_visible()


def test_an_eater_is_put_in_a_guns_stream_by_the_pages_guidance_alone(petri):
    float_an_eater(petri)
    chip, lane = petri.part("foresight"), petri.part("lane")
    petri.point_at((10, 28))
    expect(chip).to_contain_text("Misses the stream")
    expect(petri.part("floating-position")).to_have_text("x 9, y 27")
    expect(lane).to_have_text("Glider lane, one every 30 generations")

    # The lane is the only tint in this row. Point at it, and leave the rest to the page.
    row = [(x, 24) for x in range(18, 55)]
    tinted = [c for c, colour in zip(row, petri.colours(*row), strict=True) if colour != "empty"]
    assert 4 <= len(tinted) <= 6
    petri.point_at(tinted[2])
    expect(chip).to_have_attribute("data-status", "found")
    expect(chip).not_to_contain_text(re.compile("Eats|Misses"))
    petri.press("q")
    expect(petri.part("places-status")).to_contain_text("Tried 968 ways", timeout=120_000)
    petri.press("ArrowDown")
    expect(petri.page.get_by_role("button", name="Eats the stream")).to_be_focused()
    petri.press("Enter")
    expect(chip).to_contain_text("Eats the stream")
    expect(chip).to_contain_text("Becomes an oscillator, period 30")
    # The mouse no longer carries it off.
    petri.point_at((10, 28))
    expect(chip).to_contain_text("Eats the stream")
    foreseen = chip.inner_text()
    petri.click("Stamp")

    expect(chip).to_be_hidden()
    expect(petri.part("headline")).to_have_text(
        re.search(r"Settles at generation \d+", foreseen)[0]
    )
    petri.go_to(3000)
    petri.expect_counts(generation=3000)
    population = petri.population
    petri.go_to(6000)
    petri.expect_counts(generation=6000, population=population)


def test_over_a_slow_line_an_answer_never_outlasts_its_question(new_petri, server):
    with Relay(server.port, round_trip=0.3) as relay:
        petri = new_petri(relay.url)
        float_an_eater(petri)
        chip = petri.part("foresight")
        petri.point_at((10, 28))
        for change in (lambda: petri.press("ArrowRight"), lambda: petri.press("ControlOrMeta+z")):
            expect(chip).to_contain_text("Misses the stream")
            change()
            assert "Misses" not in chip.inner_text()
        expect(chip).to_contain_text("Misses the stream")

        petri.click("Play")
        expect(chip).to_contain_text(re.compile(r"generation [1-9][\d,]*\."))
        petri.press("Shift+q")
        expect(petri.button("Play")).to_be_visible()
        expect(chip).to_have_attribute("data-status", "found")
        expect(chip).not_to_contain_text(re.compile(r"generation [\d,]+\."))
        petri.page.close()


def test_a_finger_finds_a_place_for_a_selection(new_petri):
    petri = new_petri(viewport=PORTRAIT, **TOUCH)
    petri.open("bo$2bo$3o6$2o$2o!", x=4, y=6)
    tap(petri, "Draw", "Select")
    swipe(petri, [(-1, 7)], [(2, 10)])
    swipe(petri, [(0, 8)], [(8, 8)])
    chip = petri.part("foresight")
    expect(chip).to_have_attribute("data-status", "found")
    expect(chip).to_be_in_viewport(ratio=1)
    tap(petri, "Find a place")
    expect(petri.part("places-status")).to_contain_text("Tried 121 ways", timeout=120_000)
    petri.page.get_by_role("button", name="Makes 4 \u00d7 beehive").tap()
    expect(chip).to_contain_text("Makes 4 \u00d7 beehive")
    foreseen = re.search(r"Settles at generation \d+", chip.inner_text())[0]
    tap(petri, "Deselect")
    expect(petri.page.get_by_role("region", name="Places")).to_be_hidden()
    expect(petri.part("headline")).to_have_text(foreseen)


def test_a_question_gets_no_answer_from_foresight_until_it_is_revealed(petri):
    petri.open("bo$2bo$3o!", ask="Where does it go?")
    petri.click_cell((-5, 5))
    petri.paste(EATER)
    petri.point_at((8, 8))
    expect(petri.part("floating-position")).to_be_visible()
    petri.press("q")
    for hidden in (petri.part("foresight"), petri.part("lane"), petri.button("Find a place")):
        expect(hidden).to_be_hidden()
    petri.click("Reveal")
    expect(petri.part("foresight")).to_have_attribute("data-status", "found")
    expect(petri.part("lane")).to_have_text("Glider lane")


def test_beside_a_second_board_the_bars_and_the_verdict_stay_in_reach(petri):
    petri.open("bo$2bo$3o!", compare="rule:B36/S23")
    petri.click_cell((-5, 5))
    petri.paste(EATER)
    expect(petri.part("foresight")).to_have_attribute("data-status", "found")
    for control in (petri.button("Find a place"), petri.part("headline"), petri.button("Stamp")):
        expect(control).to_be_in_viewport(ratio=1)
        control.click(trial=True)  # fails if something covers it
