"""The main jobs, from drawing to a live room, in each browser."""

import pytest
from selenium.webdriver import Keys

import engine
from tests.browsers.tab import Tab
from tests.e2e.patterns import GLIDER, GLIDER_CELLS, row, shifted
from tests.e2e.spill import CHECKERBOARD, COUNT_SPILLED
from tests.support import browsers, images, reference
from tests.support.cells import alive
from tests.support.waiting import PATIENCE_SECONDS, wait_until

# Selenium's own driver for WebKitGTK calls what Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

# Everything that shows in the notices' place over the board, a spinner included.
NOTICES_HEIGHT = """
return Math.max(...[...document.querySelectorAll(".notice")].map((each) => each.offsetHeight));
"""


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request, tmp_path_factory):
    programs = browsers.find_programs(request.param)
    if missing := [name for name, path in programs.items() if not path]:
        pytest.skip(f"{' and '.join(missing)} not found: try CI=1 make test-programs")
    with browsers.launch(request.param, tmp_path_factory.mktemp("home")) as driver:
        # WebKit's driver would wait for ever on a command that gets stuck.
        driver.command_executor.client_config.timeout = PATIENCE_SECONDS
        yield driver


@pytest.fixture
def tab(driver, server):
    tab = Tab(driver, server.url)
    yield tab
    tab.check_errors()


def test_load_play_draw_and_reload(tab):
    tab.open(GLIDER, speed=4)
    tab.expect_cells(GLIDER_CELLS)
    wait_until(lambda: tab.run(NOTICES_HEIGHT) == 0, "the spinner to go")
    # With nothing else changing, which would restyle the page anyway.
    for text in ("Working", ""):
        tab.run("arguments[0].textContent = arguments[1]", tab.find("[data-testid=status]"), text)
        assert bool(tab.run(NOTICES_HEIGHT)) == bool(text)
    assert tab.find("[data-testid=board]").value_of_css_property("-webkit-user-select") == "none"

    tab.click("Play")
    wait_until(lambda: tab.count("generation"), "a step")
    tab.click("Pause")
    tab.click("Reset")
    wait_until(lambda: tab.count("generation") == 0, "the start")
    tab.drag((-6, -4), (-2, -4))
    drawn = GLIDER_CELLS | row(-6, -2, -4)
    tab.press(" ")
    tab.expect_cells(reference.step(drawn))
    tab.visit(tab.url)
    tab.expect_cells(reference.step(drawn))
    tab.press("z", control=True)
    tab.expect_cells(GLIDER_CELLS)


def test_cut_copy_and_paste_work_at_the_first_press(tab):
    tab.open(GLIDER)
    tab.drag((-6, -4), (-4, -4))
    tab.click("Select")
    tab.drag((-7, -5), (-3, -3))
    tab.click("Copy")
    tab.expect_text("Copied the selection")
    assert alive(engine.loads(tab.clipboard()).cells()) == row(-6, -4, -4)

    tab.press(Keys.ESCAPE)
    tab.drag((0, 0), (2, 2))
    tab.press("x", control=True)
    tab.expect_cells(row(-6, -4, -4))
    tab.press("v", control=True)
    tab.expect_text("Stamp")
    tab.drag((5, 5))
    tab.press(Keys.ESCAPE)
    tab.expect_cells(row(-6, -4, -4) | shifted(GLIDER_CELLS, 4, 4))


def test_share_and_export(tab):
    later = shifted(GLIDER_CELLS, 1, 1)
    tab.open(GLIDER, gen=4)
    tab.expect_cells(later)
    tab.click("Share")
    tab.click("Copy for a forum")
    tab.expect_text("The pattern is on the clipboard.")
    assert tab.clipboard().endswith(f"{GLIDER}\n[/code]")
    tab.find("#share-name").send_keys("Walker")
    tab.click("Copy")
    tab.expect_text("The link is on the clipboard.")

    tab.visit(tab.clipboard())
    tab.expect_cells(later)
    tab.click("Export")
    tab.expect_text("It opens in Golly too.")
    saved = engine.loads(tab.download("Download")).snapshot()
    assert (saved.name, alive(saved.cells)) == ("Walker", later)
    tab.click("Animated GIF")
    gif = tab.download("Download")
    frames = [reference.run(later, generation) for generation in range(60)]
    assert images.frames(gif, images.with_margin(*frames)) == frames


def test_a_moved_selection_is_foreseen_and_a_rule_is_searched(tab):
    engine.census(1)  # compiles at an ordinary priority, which the server's search does not have
    tab.open("2o$2o!")
    tab.click("Select")
    tab.drag((0, 0), (1, 0))
    tab.press(Keys.ARROW_UP)
    tab.press(Keys.ARROW_UP)
    tab.expect_text("Dies at generation 1")
    tab.press(Keys.ESCAPE)
    tab.click("Rule")
    tab.click("Discover")
    tab.expect_text("Beehive")
    tab.click("Stop")


def test_a_live_room_outlasts_a_reload_and_leaves_a_copy(tab):
    tab.open(GLIDER)
    tab.click("Share")
    tab.click("Go live")
    tab.expect_text("1 here")
    tab.click("Close")
    tab.drag((-6, -4), (-2, -4))
    drawn = GLIDER_CELLS | row(-6, -2, -4)
    wait_until(lambda: tab.count("population") == len(drawn), "the stroke")
    assert "/r/" in tab.driver.current_url
    tab.visit(tab.driver.current_url)
    tab.expect_text("1 here")
    tab.click("Step")
    wait_until(lambda: tab.count("population") == len(reference.step(drawn)), "the step")
    tab.click("Share")
    tab.click("End the room")
    tab.click("End it for everyone")
    tab.expect_text("The room has ended")
    tab.visit(tab.url)
    assert tab.count("population") == len(reference.step(drawn))


def test_cells_stay_between_their_grid_lines(tab):
    tab.open(CHECKERBOARD, at="-20,-20", x=0.3, y=0.6, zoom=9.37)
    assert tab.run(f"return ({COUNT_SPILLED})(...arguments)", tab.find("[data-testid=board]")) == 0
