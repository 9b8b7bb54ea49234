"""Stepping back, the scrubber, going to a generation, Follow, trails and age."""

import re

from playwright.sync_api import expect

from tests.e2e.patterns import (
    BLINKER,
    EXPLOSIVE,
    GLIDER,
    GLIDER_CELLS,
    R_PENTOMINO,
    R_PENTOMINO_CELLS,
    row,
)
from tests.support import reference
from tests.support.waiting import wait_until


def scrub(petri, *shares: float) -> None:
    box = petri.scrubber.bounding_box()
    for index, share in enumerate(shares):
        petri.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        if index == 0:
            petri.page.mouse.down()
    petri.page.mouse.up()


def test_step_back_and_the_scrubber_show_the_past(petri):
    petri.open(R_PENTOMINO, gen=40, zoom=8)
    petri.click("Step back")
    petri.press("b", "Backspace")
    petri.expect_counts(generation=37)
    petri.expect_cells(reference.run(R_PENTOMINO_CELLS, 37))

    scrub(petri, 0.9, 0.1, 0.25)
    petri.expect_counts(generation=10)
    petri.expect_cells(reference.run(R_PENTOMINO_CELLS, 10))
    petri.press("ArrowRight", "ArrowRight", "ArrowLeft", "PageUp")
    petri.expect_counts(generation=15)
    expect(petri.scrubber).to_have_attribute("aria-valuetext", "15 of 40")
    petri.press("End", "ArrowRight")
    petri.expect_counts(generation=40)
    petri.press("Home", "b")
    petri.expect_counts(generation=0)
    petri.expect_cells(R_PENTOMINO_CELLS)

    line = petri.scrubber.locator(".plot-line").get_attribute("d")
    heights = [100 - float(y) for y in re.findall(r" ([\d.]+)", line)]
    populations = [len(reference.run(R_PENTOMINO_CELLS, n)) for n in range(41)]
    assert [round(h / max(heights) * max(populations)) for h in heights] == populations


def test_an_edit_in_the_past_starts_a_new_future_and_undo_brings_back_the_old(petri):
    petri.open(GLIDER, gen=8)
    petri.drag((-8, 0), (-6, 0))
    old = reference.run(reference.run(GLIDER_CELLS, 8) | row(-8, -6, 0), 8)
    petri.go_to(16)
    petri.expect_cells(old)
    expect(petri.part("edit-marks")).to_have_attribute("d", "M500.0 0V100")

    petri.go_to(4)
    petri.expect_counts(generation=4)
    petri.drag((-8, 6), (-5, 6))
    start = reference.run(GLIDER_CELLS, 4) | row(-8, -5, 6)
    petri.go_to(16)
    petri.expect_cells(reference.run(start, 12))
    expect(petri.part("edit-marks")).to_have_attribute("d", "M250.0 0V100")
    petri.click("Reset")
    petri.expect_cells(start)

    petri.click("Undo")
    petri.reload()
    petri.go_to(16)
    petri.expect_cells(old)
    petri.click("Redo")
    petri.expect_counts(generation=4)
    petri.expect_cells(start)


def test_a_typed_generation_is_reached_or_refused_or_cancelled(petri):
    petri.open(R_PENTOMINO)
    petri.go_to("1,103")
    petri.expect_counts(generation=1103, population=116)
    petri.go_to("1.2e3")
    expect(petri.part("generation")).to_have_value("1,200")
    for text, reason in {"soon": "whole number", "1.5e0": "whole", "2^1001": "2^1000"}.items():
        petri.go_to(text)
        expect(petri.alert).to_contain_text(reason)
    petri.press("Escape")
    expect(petri.part("generation")).to_have_value("1,200")

    petri.go_to(0)
    petri.expect_counts(generation=0)
    petri.set_rule(EXPLOSIVE)
    petri.go_to("2^40")
    expect(petri.part("status")).to_contain_text("1,099,511,627,776")
    expect(petri.page.get_by_role("progressbar")).to_be_visible()
    expect(petri.scrubber.locator(".plot-line")).to_have_attribute("d", re.compile("(L.*){3}"))
    petri.click("Cancel")
    expect(petri.part("status")).to_have_text("")
    assert 0 < petri.generation < 2**40
    for focused in (petri.canvas, petri.part("generation")):
        petri.go_to("2^41")
        expect(petri.button("Cancel")).to_be_visible()
        focused.press("Escape")
        expect(petri.part("status")).to_have_text("")


def test_the_scrubber_is_exact_past_2_to_the_53(petri):
    first = 2**70
    petri.open(GLIDER, gen=first + 20, **{"from": first})
    scrub(petri, 0.35)
    petri.press("ArrowLeft")
    petri.expect_counts(generation=first + 6)
    petri.expect_cells(reference.run(GLIDER_CELLS, 6))


def test_follow_keeps_a_glider_and_a_growing_pattern_in_view(petri):
    petri.open(GLIDER)
    follow = petri.button("Follow")
    follow.click()
    petri.go_to(4000)
    petri.expect_counts(generation=4000)
    wait_until(petri.ink, "the glider")
    expect(petri.part("zoom")).to_have_text("16 px")
    petri.locate_camera()
    petri.expect_cells({(x + 1000, y + 1000) for x, y in GLIDER_CELLS})
    petri.press("ArrowLeft")
    expect(follow).to_have_attribute("aria-pressed", "false")

    petri.open(R_PENTOMINO, speed=480)
    follow.click()
    petri.click("Play")
    petri.run_past(300)
    cells = reference.run(R_PENTOMINO_CELLS, petri.pause())
    petri.locate_camera()
    box = petri.canvas.bounding_box()
    for x, y in petri.points(*cells):
        assert 0 < x - box["x"] < box["width"]
        assert 0 < y - box["y"] < box["height"]


def test_trails_and_age_are_options_that_last(petri):
    # A lone cell dies at once, and the fourth cell of the block is born at once.
    petri.open("2o4bo$o!")
    old, young, dead = (0, 0), (1, 1), (6, 0)
    for generation in (1, 2, 3):  # ages count frames, and quick steps may share one
        petri.press("Space")
        petri.expect_counts(generation=generation)
    assert petri.colours(old, young, dead) == ["alive", "alive", "empty"]
    petri.click("View options")
    petri.page.get_by_label("Trails").check()
    wait_until(lambda: petri.colours(dead) != ["empty"], "a trail")
    assert petri.colours(old, young) == ["alive", "alive"]
    petri.page.get_by_label("Colour by age").check()
    wait_until(lambda: petri.colours(young) != ["alive"], "a young cell's colour")
    assert petri.colours(old, (3, 3)) == ["alive", "empty"]

    petri.open(BLINKER)
    petri.click("View options")
    expect(petri.page.get_by_label("Trails")).to_be_checked()
