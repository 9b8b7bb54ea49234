"""The page owns the drawing, so a reload or a lost server loses nothing."""

import json

from playwright.sync_api import expect

from tests.e2e.patterns import BLOCK, EXPLOSIVE, GLIDER, GLIDER_CELLS, row
from tests.e2e.storage import cards, stored_bases
from tests.support import reference
from tests.support.waiting import wait_until


def test_a_reload_gives_back_the_drawing_generation_and_view(petri):
    petri.open(GLIDER, gen=2, x=3, zoom=12, speed=5)
    petri.drag((-9, 0), (-5, 0))
    petri.press("Space", "Space")
    petri.expect_counts(generation=4)
    petri.reload()
    petri.expect_counts(generation=4)
    petri.expect_cells(reference.run(reference.run(GLIDER_CELLS, 2) | row(-9, -5, 0), 2))
    expect(petri.part("speed")).to_have_text("5 gen/s")


def test_a_reload_gives_back_a_soup(petri):
    petri.open(GLIDER, gen=500)
    petri.click("Random")
    expect(petri.button("Pause")).to_be_visible()
    petri.run_past(2)
    generation, population = petri.pause(), petri.population
    petri.reload()
    petri.expect_counts(generation=generation, population=population)


def test_each_tab_keeps_its_own_board(petri):
    petri.open(GLIDER)
    other = petri.new_tab()
    other.open(BLOCK)
    petri.reload()
    other.reload()
    assert (petri.population, other.population, other.errors) == (5, 4, [])


def test_drawing_goes_on_while_the_server_is_down(new_petri, start_server):
    server = start_server()
    petri = new_petri(server.url)
    petri.expect_outage()
    petri.open(GLIDER, gen=4)
    server.kill()
    expect(petri.part("status")).to_contain_text("Offline")
    petri.click("Step")
    expect(petri.alert).to_contain_text("offline")
    petri.drag((-8, 0), (-6, 0))
    petri.press("ArrowRight")
    petri.x += 4
    drawn = reference.run(GLIDER_CELLS, 4) | row(-8, -6, 0)
    petri.expect_cells(drawn)

    server.restart()
    petri.expect_counts(population=8, generation=4)
    expect(petri.part("status")).to_have_text("")
    petri.click("Step")
    petri.expect_cells(reference.step(drawn))


def test_the_page_works_without_storage_and_says_so(petri):
    petri.page.add_init_script("indexedDB.open = () => { throw new DOMException('off'); }")
    petri.open(GLIDER)
    expect(petri.page.get_by_text("storage is full or off")).to_be_visible()
    petri.click("Step")
    petri.expect_counts(generation=1)


def test_offline_strokes_undo_and_redo_survive_a_closed_tab(new_petri, start_server):
    server = start_server()
    petri = new_petri(server.url)
    petri.expect_outage()
    petri.open(GLIDER, gen=4)
    glider = reference.run(GLIDER_CELLS, 4)
    server.kill()
    expect(petri.part("status")).to_contain_text("Offline")
    petri.drag((-8, 0), (-6, 0))
    petri.drag((-8, 3), (-5, 3))
    petri.click("Undo")
    petri.click("Undo")
    petri.expect_cells(glider)
    assert petri.colours((-8, 0), (-8, 3)) == ["empty", "empty"]
    expect(petri.button("Undo")).to_be_disabled()
    petri.click("Redo")
    petri.expect_cells(glider | row(-8, -6, 0))

    tab = petri.new_tab()
    petri.page.close()
    server.restart()
    tab.visit()
    tab.expect_counts(generation=4, population=8)
    tab.expect_cells(glider | row(-8, -6, 0))
    tab.click("Redo")
    tab.expect_cells(glider | row(-8, -6, 0) | row(-8, -5, 3))


def test_a_long_run_is_restored_from_its_base(new_petri, start_server):
    server = start_server()
    petri = new_petri(server.url)
    petri.expect_outage()
    petri.open(GLIDER, rule=f"{EXPLOSIVE}:T200,200")  # never settles, so replaying it grows slow
    petri.click("Random")
    petri.run_past(0)
    petri.slider.press("End")
    wait_until(lambda: stored_bases(petri), "a base")
    generation, population = petri.pause(), petri.population

    sent = []
    petri.page.on("websocket", lambda ws: ws.on("framesent", lambda m: sent.append(json.loads(m))))
    server.restart()
    petri.reload()
    petri.expect_counts(generation=generation, population=population)
    restore = next(command for command in sent if command["type"] == "restore")
    assert restore["base"]["entry"] == 1

    # An edit in place of the soup drops the soup's base.
    petri.click("Undo")
    petri.expect_counts(generation=0, population=5)
    petri.set_rule("B36/S23")
    wait_until(lambda: not stored_bases(petri), "the base to go")


def test_a_full_storage_is_said_until_there_is_room(petri):
    petri.open(GLIDER)
    warning = petri.page.get_by_text("storage is full or off")
    expect(warning).to_be_hidden()
    petri.page.evaluate("""() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    petri.click_cell((-5, 0))
    expect(warning).to_be_visible()
    petri.page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    petri.click_cell((-7, 0))
    expect(warning).to_be_hidden()
    petri.reload()
    petri.expect_counts(population=7)


def test_offline_the_board_on_screen_is_the_one_that_is_drawn_on(new_petri, start_server):
    server = start_server()
    petri = new_petri(server.url)
    petri.expect_outage()
    petri.open(BLOCK, name="Other")
    petri.click_cell((5, 5))
    petri.expect_counts(population=5)
    petri.open(GLIDER)
    server.kill()
    expect(petri.page.locator(".counters.stale")).to_be_visible()
    petri.click("Clear")
    expect(petri.alert).to_contain_text("offline")
    petri.click("Dismiss the error")
    cards(petri).get_by_role("button", name="Open Other").click()
    expect(petri.alert).to_contain_text("offline")
    petri.drag((-3, 0), (-2, 0))

    server.restart()
    petri.expect_counts(population=7)
    petri.expect_cells(GLIDER_CELLS | row(-3, -2, 0))
    expect(petri.page.locator(".counters.stale")).to_be_hidden()
