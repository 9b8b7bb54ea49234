"""The page on a phone, upright and on its side."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.e2e.axe import serious_violations
from tests.e2e.patterns import BLOCK, BLOCK_CELLS, GLIDER
from tests.e2e.phones import CONTROLS, LANDSCAPE, PORTRAIT, SIZES, TOUCH, open_tab, survey, tap
from tests.support.fuzzing import IS_FUZZING
from tests.support.relay import Relay
from tests.support.waiting import wait_until
from webapp.presets import PRESETS

both_ways = pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)


@pytest.fixture
def phone(new_petri):
    return new_petri(viewport=PORTRAIT, **TOUCH)


def expect_uncovered(petri, what):
    """Wait until cells are drawn, and none of them is cut off or under anything."""

    def faults():
        found = survey(petri)
        return [not found["pixels"], found["atEdge"], found["coveredBy"]]

    try:
        wait_until(lambda: not any(faults()), what)
    except AssertionError:
        assert faults() == [False, 0, []], what


def expect_room_to_watch(petri, size, what):
    controls = petri.page.evaluate(CONTROLS)
    assert len(controls) <= 14, what
    assert [each for each in controls if each["side"] < 44 or not each["isOnScreen"]] == [], what
    boxes = [each.bounding_box() for each in petri.page.locator("body > * > canvas:visible").all()]
    area = sum(box["width"] * box["height"] for box in boxes)
    assert area >= 0.7 * size["width"] * size["height"], what


@both_ways
def test_a_picked_pattern_lies_in_the_uncovered_area(new_petri, size):
    petri = new_petri(viewport=size, **TOUCH)
    petri.visit()
    expect_room_to_watch(petri, size, "the welcome")
    for name, population in (("Pulsar", 48), ("Gosper glider gun", 36)):
        open_tab(petri, "Library")
        petri.button(name).tap()
        petri.run_past(0)
        expect(petri.page).to_have_title(f"{name} · Petri")
        expect(petri.part("headline")).to_contain_text("period")
        petri.press("r")
        petri.expect_counts(generation=0, population=population)
        expect_uncovered(petri, name)
        petri.part("headline").tap()
        expect(petri.part("fate")).to_be_in_viewport()
        expect_uncovered(petri, f"{name} beside its facts")
        tap(petri, "Close")


@both_ways
def test_every_preset_lies_in_the_uncovered_area(new_petri, size):
    petri = new_petri(viewport=size, reduced_motion="reduce", **TOUCH)
    petri.open()
    presets = list(PRESETS.values())
    # Each is seen one way up, and both ways by `make fuzz`.
    for preset in presets if IS_FUZZING else presets[size == LANDSCAPE :: 2]:
        open_tab(petri, "Worlds")
        petri.button(preset.name).tap()
        expect(petri.page).to_have_title(f"{preset.name} · Petri", timeout=60_000)
        if preset.opening.play:
            expect(petri.button("Pause")).to_be_visible(timeout=60_000)
        petri.press("r")
        petri.expect_counts(generation=0)
        expect_room_to_watch(petri, size, preset.id)
        is_solid = petri.part("world").is_visible()
        if is_solid:
            tap(petri, "Draw")
        expect_uncovered(petri, preset.id)
        if is_solid:
            tap(petri, "Done")


def test_another_lattice_is_framed_when_it_follows_a_running_board_on_a_slow_line(
    new_petri, server
):
    """The old board's frames are still on their way, so the new lattice is described late."""
    with Relay(server.port, round_trip=0.15) as relay:
        petri = new_petri(relay.url, viewport=LANDSCAPE, reduced_motion="reduce", **TOUCH)
        petri.open("3o!", speed=60)
        tap(petri, "Play")
        open_tab(petri, "Worlds")
        petri.button("Triangle soup").tap()
        expect(petri.page).to_have_title("Triangle soup · Petri")
        petri.run_past(0)
        petri.press("r")
        petri.expect_counts(generation=0)
        expect_uncovered(petri, "the triangles")
        petri.page.goto("about:blank")


def test_a_sheet_stays_open_when_an_earlier_edit_arrives(new_petri, server):
    with Relay(server.port, round_trip=0.3) as relay:
        petri = new_petri(relay.url, viewport=PORTRAIT, reduced_motion="reduce", **TOUCH)
        petri.open(GLIDER)
        tap(petri, "Draw")
        petri.page.touchscreen.tap(*petri.points((-4, -4))[0])
        tap(petri, "More")
        petri.expect_counts(population=6)
        expect(petri.button("Paste")).to_be_visible()
        petri.page.goto("about:blank")


def test_a_fitted_view_follows_the_free_area_until_it_is_moved(phone):
    phone.visit("/?rle=60o59$60o!")
    expect(phone.part("zoom")).to_have_text("5 px")
    phone.page.set_viewport_size(LANDSCAPE)
    expect(phone.part("zoom")).to_have_text("3 px")
    phone.press("]")
    phone.page.set_viewport_size(PORTRAIT)
    expect(phone.canvas).to_have_js_property("width", PORTRAIT["width"])
    expect(phone.part("zoom")).to_have_text("6 px")
    for _ in range(2):
        phone.page.touchscreen.tap(200, 300)
    expect(phone.part("zoom")).to_have_text("5 px")


def test_a_finger_moves_the_board_until_draw_which_pauses_until_done(phone):
    phone.open(BLOCK, play=1)
    phone.run_past(0)
    board = phone.canvas.bounding_box()
    phone.drag((-5, -5), (-3, -5))
    phone.x = -2
    phone.expect_cells(BLOCK_CELLS)
    tap(phone, "Draw")
    expect(phone.button("Play")).to_be_visible()
    phone.page.touchscreen.tap(*phone.points((5, 5))[0])
    phone.expect_cells(BLOCK_CELLS | {(5, 5)})
    expect(phone.page.get_by_text("5 cells", exact=True)).to_be_visible()
    assert phone.canvas.bounding_box() == board
    tap(phone, "Done")
    expect(phone.button("Pause")).to_be_visible()
    phone.expect_counts(population=4)


def test_the_hint_leads_to_drawing_on_the_running_board(phone):
    phone.visit()
    tap(phone, "Draw on it")
    expect(phone.part("hint")).to_be_hidden()
    phone.page.touchscreen.tap(100, 150)
    expect(phone.button("Undo")).to_be_enabled()
    phone.run_past(phone.generation + 2)


def test_every_control_of_the_desktop_can_be_reached(new_petri):
    petri = new_petri(has_touch=True)
    petri.open(GLIDER)
    petri.click("Panel")
    expect(petri.part("headline")).to_contain_text("Spaceship")
    wanted = {control["name"] for control in petri.page.evaluate(CONTROLS)} - {"Panel"}
    petri.page.set_viewport_size(PORTRAIT)
    found = set()
    for name in ("Menu", "Close", "Speed: 20 gen/s", "Close", "Draw", "More"):
        tap(petri, name)
        found |= {control["name"] for control in petri.page.evaluate(CONTROLS)}
    assert wanted - found == set()

    petri.page.set_viewport_size({"width": 1200, "height": 720})
    expect(petri.rule).to_be_in_viewport()
    petri.click_cell((5, 5))
    petri.expect_counts(population=6)


def test_one_sheet_shows_at_a_time_and_the_board_closes_it(phone):
    phone.open()
    sheet = phone.page.get_by_role("dialog")
    tap(phone, "Menu")
    phone.set_rule("nonsense")
    expect(phone.alert).to_be_in_viewport()
    phone.set_rule("B36/S23")
    expect(sheet).to_be_hidden()
    tap(phone, "Menu", "Export")
    expect(sheet).to_have_accessible_name("Export")
    tap(phone, "Close", "Explore")
    phone.page.touchscreen.tap(200, 70)
    expect(sheet).to_be_hidden()
    tap(phone, "Explore", "Acorn")
    expect(sheet).to_be_hidden()
    phone.run_past(1)
    expect(phone.page).to_have_title("Acorn · Petri")


def test_random_in_explore_is_a_soup_of_life_after_any_world(phone):
    phone.open(rule="Sudoku")
    tap(phone, "Explore", "Random")
    expect(phone.page.locator("[data-part=rule]")).to_have_value("B3/S23")
    phone.run_past(1)
    assert phone.population > 100


def test_a_sudoku_has_its_digits_in_the_footer(phone):
    phone.open(rule="Sudoku", x=13.5, y=13.5, zoom=12)
    phone.page.touchscreen.tap(*phone.points((1, 1))[0])
    tap(phone, "7")
    expect(phone.part("square")).to_contain_text("Row 1, column 1: 7, given")
    tap(phone, "Done", "Digits", "Done")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_on_a_phone(new_petri, theme):
    petri = new_petri(viewport=PORTRAIT, color_scheme=theme, reduced_motion="reduce", **TOUCH)
    petri.visit("/?pattern=pulsar&author=Ada&comment=Look")
    expect(petri.part("headline")).to_contain_text("Oscillator")
    assert serious_violations(petri.page) == [], "watching"
    for opener in ("Explore", "Menu", "Speed: 20 gen/s", "Share"):
        tap(petri, opener)
        expect(petri.page.get_by_role("dialog")).to_be_visible()
        assert serious_violations(petri.page, ":modal, .sheet:not([hidden])") == [], opener
        tap(petri, "Close")
    petri.part("headline").tap()
    assert serious_violations(petri.page, ".panel") == [], "the facts"
    tap(petri, "Close", "Draw")
    assert serious_violations(petri.page, ".footer") == [], "drawing"
    tap(petri, "More")
    assert serious_violations(petri.page, ".sheet:not([hidden])") == [], "more tools"


def test_on_a_desktop_fit_and_follow_keep_clear_of_the_tools(petri):
    petri.visit("/?rle=195o109$195o!")
    expect_uncovered(petri, "a pattern as large as the board")
    # A glider that flies up and to the left.
    petri.open("3o$o$bo!", zoom=4)
    petri.click("Follow")
    for generation in range(200, 801, 200):
        petri.go_to(generation)
        petri.expect_counts(generation=generation)
        expect_uncovered(petri, f"the glider at {generation}")


def test_presenting_leaves_only_the_transport_in_large_type(petri):
    petri.visit("/?pattern=pulsar")
    petri.click("Present")
    expect(petri.part("zoom")).to_have_text("40 px")
    assert {control["name"] for control in petri.page.evaluate(CONTROLS)} == {
        *("Timeline", "Reset", "Step back", "Play", "Step"),
        *("generation", "speed", "Stop presenting"),
    }
    wait_until(lambda: petri.page.evaluate("!!document.fullscreenElement"), "the full screen")
    expect(petri.part("population")).to_have_css("font-size", re.compile(r"^[2-4]\d"))
    petri.click("Stop presenting")
    expect(petri.button("Share")).to_be_visible()
    expect(petri.part("zoom")).to_have_text("16 px")


@both_ways
def test_the_second_of_two_taps_misses_what_the_first_brought_up(new_petri, size):
    petri = new_petri(viewport=size, **TOUCH)
    session = petri.page.context.new_cdp_session(petri.page)

    def double_tap(name):
        """The touches carry their own times, so a busy machine cannot part them."""
        box = petri.button(name).bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        start = time.time()
        for at, points in enumerate(([point], [], [point], [])):
            touch = {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
            session.send("Input.dispatchTouchEvent", touch | {"timestamp": start + at * 0.06})
            petri.page.evaluate("new Promise(requestAnimationFrame)")

    petri.open(BLOCK)
    for name in ("Explore", "Menu"):
        double_tap(name)
        expect(petri.page.get_by_role("dialog", name=name)).to_be_visible()
        petri.press("Escape")
    double_tap("Draw")
    double_tap("More")
    expect(petri.page.get_by_role("dialog", name="More tools")).to_be_visible()
    petri.expect_counts(generation=0, population=4)
