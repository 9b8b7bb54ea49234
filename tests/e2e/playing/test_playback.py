"""Play, pause, step, reset, speed, and what replaces the board."""

import re

from playwright.sync_api import expect

from tests.e2e.patterns import BLINKER, GLIDER, GLIDER_CELLS, R_PENTOMINO, R_PENTOMINO_CELLS
from tests.support import reference
from tests.support.relay import Relay


def test_step_play_pause_and_reset(petri):
    petri.open(R_PENTOMINO, zoom=4)
    petri.click("Step")
    petri.expect_counts(generation=1, population=6)
    petri.click("Play")
    petri.run_past(5)
    petri.expect_cells(reference.run(R_PENTOMINO_CELLS, petri.pause()))
    petri.click("Reset")
    petri.expect_counts(generation=0)
    petri.expect_cells(R_PENTOMINO_CELLS)


def test_keys_run_the_board_even_after_a_click_on_a_button(petri):
    petri.open(GLIDER)
    petri.click("Reset")
    petri.press("Space", "Space")
    petri.expect_counts(generation=2)
    petri.press("Enter")
    petri.run_past(3)
    petri.press("r")
    petri.expect_counts(generation=0)
    expect(petri.button("Play")).to_be_visible()


def test_fields_and_focused_buttons_keep_their_keys(petri):
    petri.open(GLIDER)
    petri.rule.press_sequentially("e ")
    petri.press("Escape")
    expect(petri.rule).to_have_value("B3/S23")
    expect(petri.button("Draw")).to_have_attribute("aria-pressed", "true")
    petri.button("Step").press("Enter")
    petri.expect_counts(generation=1)
    expect(petri.button("Play")).to_be_visible()


def test_at_60_a_second_every_generation_is_shown_in_order(petri):
    petri.open(R_PENTOMINO, speed=60)
    petri.record_frames()
    petri.click("Play")
    petri.run_past(60)
    generations = range(1, petri.pause() + 1)
    assert petri.recorded_frames() == [
        (n, len(reference.run(R_PENTOMINO_CELLS, n))) for n in generations
    ]


def test_speed_goes_from_half_a_generation_to_max(petri):
    petri.open(BLINKER, speed=7)
    speed = petri.part("speed")
    expect(speed).to_have_text("7 gen/s")
    petri.press("+")
    expect(speed).to_have_text("10 gen/s")
    petri.press("-")
    expect(speed).to_have_text("5 gen/s")
    petri.slider.press("Home")
    expect(speed).to_have_text("0.5 gen/s")
    petri.slider.press("End")
    expect(speed).to_have_text("Max")
    petri.click("Play")
    petri.run_past(10_000)
    expect(petri.part("rate")).to_have_text(re.compile(r"reaching [\d,]+/s"))


def test_births_and_deaths_are_coloured_and_survive_a_pan(petri):
    petri.page.add_init_script("localStorage.setItem('petri.palette', 'changes')")
    petri.open(BLINKER)
    cells = (1, -1), (1, 0), (0, 0), (0, 1)
    assert petri.colours(*cells) == ["empty", "alive", "alive", "empty"]
    petri.click("Step")
    petri.expect_counts(generation=1)
    assert petri.colours(*cells) == ["born", "alive", "died", "empty"]

    petri.press("[", "[", "]", "]", "ArrowRight", "ArrowDown")
    petri.locate_camera()
    petri.click_cell((9, 9))
    petri.expect_counts(population=4)
    assert petri.colours(*cells, (9, 9)) == ["born", "alive", "died", "empty", "alive"]

    petri.go_to(100)
    petri.expect_counts(generation=100)
    assert petri.colours(*cells, (9, 9)) == ["empty", "alive", "alive", "empty", "empty"]


def test_clear_stops_at_generation_0_with_no_stale_frame(petri):
    petri.open(R_PENTOMINO, speed=60, play=1)
    petri.run_past(10)
    petri.record_frames()
    petri.button("Clear").evaluate(
        "button => button.addEventListener('click', () => framesShown.splice(0))"
    )
    petri.click("Clear")
    petri.expect_counts(generation=0, population=0)
    expect(petri.button("Play")).to_be_visible()
    assert petri.recorded_frames() == [(0, 0)]
    assert petri.ink() is None


def test_loading_while_it_runs_shows_no_stale_frame(petri):
    petri.open(R_PENTOMINO, speed=60, play=1)
    petri.run_past(10)
    petri.record_frames()
    petri.page.evaluate("""() => new MutationObserver(() => framesShown.push(["-1", "-1"]))
        .observe(document.querySelector("title"), { childList: true })""")
    petri.choose_file("glider.rle", f"#N Visitor\nx = 3, y = 3\n{GLIDER}".encode())
    petri.expect_counts(generation=0, population=5)
    frames = petri.recorded_frames()
    assert frames[frames.index((-1, -1)) + 1 :] == [(0, 5)]


def test_random_fills_the_screen_and_plays(petri):
    petri.open(GLIDER, zoom=32)
    petri.click("Random")
    petri.run_past(1)
    expect(petri.part("zoom")).to_have_text("4 px")
    petri.click("Reset")
    petri.expect_counts(generation=0)
    box = petri.canvas.bounding_box()
    assert petri.ink() == [0, 0, box["width"] - 1, box["height"] - 1]
    assert 0.3 < petri.population / (box["width"] * box["height"] / 16) < 0.4


def test_a_soup_has_a_size_and_a_density(petri):
    petri.open()
    petri.click("Soup options")
    petri.page.get_by_label("Size").select_option("16")
    petri.page.get_by_role("slider", name="Density").fill("100")
    petri.click("Random")
    petri.run_past(0)
    petri.click("Reset")
    petri.expect_counts(generation=0, population=256)


def test_a_new_rule_keeps_the_cells_and_the_generation(petri):
    petri.open(GLIDER, gen=4)
    petri.set_rule("b2/s")
    expect(petri.rule).to_have_value("B2/S")
    petri.click("Step")
    petri.expect_counts(generation=5)
    petri.expect_cells(reference.step(reference.run(GLIDER_CELLS, 4), births=[2], survivals=[]))


def test_a_bad_rule_is_named_and_changes_nothing(petri):
    petri.open(GLIDER)
    petri.set_rule("B9/S23")
    expect(petri.alert).to_contain_text("9")
    expect(petri.rule).to_have_attribute("aria-invalid", "true")
    expect(petri.page.locator(".rule-name")).to_be_hidden()
    petri.click("Step")
    expect(petri.page.locator(".rule-name")).to_be_visible()
    petri.expect_cells(reference.step(GLIDER_CELLS))
    expect(petri.rule).to_have_value("B3/S23")
    expect(petri.alert).to_have_text("")


def test_far_from_the_server_pause_stops_on_the_generation_on_screen(new_petri, server):
    with Relay(server.port, round_trip=0.15) as line:
        petri = new_petri(line.url)
        petri.open(R_PENTOMINO, zoom=4, speed=60)
        petri.click("Play")
        petri.run_past(40)
        shown = petri.button("Pause").evaluate("""(button) => {
            button.click();
            return Number(document.querySelector("[data-testid=generation]").dataset.value);
        }""")
        expect(petri.button("Play")).to_be_visible()
        assert petri.generation == shown
        petri.click("Step")
        petri.expect_counts(generation=shown + 1)
        petri.expect_cells(reference.run(R_PENTOMINO_CELLS, shown + 1))
        petri.page.goto("about:blank")
