"""What a newcomer meets."""

from playwright.sync_api import expect

from tests.e2e.patterns import GLIDER, row

CONTROLS = ("Play", "Step", "Step back", "Reset", "Clear", "Random", "Share")
CONTROLS += ("Draw", "Erase", "Undo", "Redo")


def test_it_opens_on_a_running_gosper_gun(petri):
    requests = []
    petri.page.on("request", lambda request: requests.append(request.url))
    petri.visit()
    expect(petri.page).to_have_title("Gosper glider gun · Petri")
    petri.run_past(2)
    petri.click("Reset")
    petri.expect_counts(generation=0, population=36)
    assert petri.ink()
    assert all(url.startswith(petri.url) for url in requests)


def test_each_control_has_one_name(petri):
    petri.open(GLIDER)
    for name in CONTROLS:
        expect(petri.button(name)).to_be_in_viewport()
    expect(petri.button("Draw")).to_have_attribute("aria-pressed", "true")
    expect(petri.slider).to_be_in_viewport()
    expect(petri.rule).to_have_value("B3/S23")
    expect(petri.alert).to_have_text("")


def test_the_hint_shows_on_the_first_visit_only(petri):
    petri.visit()
    expect(petri.part("hint")).to_contain_text("Random")
    petri.click("Got it")
    expect(petri.part("hint")).to_be_hidden()
    petri.page.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")
    petri.reload()
    expect(petri.part("hint")).to_be_hidden()


def test_the_hint_makes_way_for_a_second_board(petri):
    petri.visit()
    expect(petri.part("hint")).to_be_visible()
    petri.click("Compare")
    expect(petri.part("hint")).to_be_hidden()


def test_a_starter_pattern_is_one_click_away(petri):
    petri.open(GLIDER)
    petri.click("Pulsar")
    petri.run_past(1)
    petri.click("Reset")
    petri.expect_counts(generation=0, population=48)
    petri.page.get_by_role("tab", name="Pattern").click()
    expect(petri.page.get_by_role("tabpanel")).to_contain_text("13 × 13")  # noqa: RUF001


def test_help_lists_the_keys_and_keeps_them_from_the_board(petri):
    petri.open(GLIDER)
    petri.press("?")
    sheet = petri.page.get_by_role("dialog")
    expect(sheet).to_contain_text("StepSpace")
    petri.press("e", "Escape")
    expect(sheet).to_be_hidden()
    expect(petri.button("Draw")).to_have_attribute("aria-pressed", "true")


def test_a_cold_server_says_that_it_is_compiling(new_petri, start_server, tmp_path):
    petri = new_petri(start_server(env={"NUMBA_CACHE_DIR": str(tmp_path)}).url)
    petri.expect_outage()
    petri.page.goto(petri.url)
    expect(petri.part("status")).to_contain_text("compiling", ignore_case=True)
    petri.page.close()


def test_the_board_follows_the_system_theme(petri):
    petri.open("3o!")
    on_paper = petri.canvas.evaluate("canvas => canvas.toDataURL()")
    petri.page.emulate_media(color_scheme="dark")
    petri.expect_cells(row(0, 2, 0))
    assert petri.colours((0, 2)) == ["empty"]
    assert petri.canvas.evaluate("canvas => canvas.toDataURL()") != on_paper
