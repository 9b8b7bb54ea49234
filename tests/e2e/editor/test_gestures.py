"""A gesture acts on the cells that the user sees, and on no others."""

from playwright.sync_api import expect

from engine import formats
from tests.e2e.patterns import BLOCK_CELLS, GLIDER, GLIDER_CELLS, shifted
from tests.e2e.storage import cards
from tests.support import reference
from tests.support.cells import alive
from tests.support.relay import Relay

GLIDER_AND_BLOCK = "bo4b2o$2bo3b2o$3o!"
THE_BLOCK = shifted(BLOCK_CELLS, 6, 0)


def copied_cells(petri):
    expect(petri.page.get_by_text("Copied the selection")).to_be_visible()
    text = petri.page.evaluate("navigator.clipboard.readText()")
    return alive(formats.read(text)[0].pattern.cells)


def test_a_selection_floats_over_its_neighbours_until_it_is_put_down(petri):
    petri.open(GLIDER_AND_BLOCK)
    petri.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    petri.click("Select")
    petri.drag((0, 0), (2, 2))
    petri.press(*["ArrowRight"] * 5)
    petri.expect_cells(shifted(GLIDER_CELLS, 5, 0) | THE_BLOCK)
    petri.press("ControlOrMeta+c")
    assert copied_cells(petri) == shifted(GLIDER_CELLS, 5, 0)

    # While it is dragged on, the block shows again.
    petri.drag((6, 1), (6, 6), release=False)
    petri.expect_cells(shifted(GLIDER_CELLS, 5, 5) | THE_BLOCK)
    petri.press("Escape")
    petri.page.mouse.up()
    petri.press("Delete")
    petri.expect_cells(THE_BLOCK)
    petri.press("ControlOrMeta+z", ">", "<", *["ArrowRight"] * 7)
    petri.expect_cells(shifted(GLIDER_CELLS, 12, 0) | THE_BLOCK)
    petri.reload()
    petri.expect_cells(shifted(GLIDER_CELLS, 12, 0) | THE_BLOCK)


def test_far_from_the_server_gestures_take_the_cells_on_screen(new_petri, server):
    with Relay(server.port, round_trip=0.15) as line:
        petri = new_petri(line.url, permissions=["clipboard-read", "clipboard-write"])
        petri.open("b2o$2o$bo!", speed=60, zoom=4)
        petri.click("Select")
        petri.drag((-40, -40), (40, 40))
        petri.click("Play")
        petri.run_past(10)
        shown = petri.button("Cut").evaluate("""(button) => {
            button.click();
            return Number(document.querySelector("[data-testid=generation]").dataset.value);
        }""")
        cells = reference.run(reference.picture(".oo oo. .o."), shown)
        assert copied_cells(petri) == {cell for cell in cells if max(map(abs, cell)) <= 40}
        petri.run_past(shown)
        petri.click("Undo")
        petri.expect_counts(generation=shown, population=len(cells))

        petri.open(GLIDER, speed=30, zoom=4)
        petri.click("Select")
        petri.drag((-2, -2), (80, 70))
        petri.click("Play")
        petri.run_past(4)
        petri.drag((1, 1), release=False)
        began = petri.generation
        petri.point_at((-9, 1))
        petri.page.mouse.up()
        expect(petri.button("Play")).to_be_visible()
        petri.expect_cells(shifted(reference.run(GLIDER_CELLS, began), -10, 0))
        petri.page.goto("about:blank")


def test_cells_that_are_cut_are_pasted_over_the_same_board(petri):
    petri.open()
    petri.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    petri.drag((0, 0), (2, 0))
    petri.expect_counts(population=3)
    petri.press("ControlOrMeta+a", "ControlOrMeta+x")
    petri.expect_counts(population=0)
    petri.reload()
    petri.press("ControlOrMeta+v")
    expect(petri.button("Stamp")).to_be_visible()
    petri.click_cell((1, 4))
    petri.expect_cells({(0, 4), (1, 4), (2, 4)})
    expect(cards(petri)).to_contain_text(["Open now"])


def test_the_second_half_of_a_double_click_does_nothing_else(petri):
    petri.open("o!", at="-9,-9")
    petri.click("Add Glider to this board")
    expect(petri.button("Stamp")).to_be_visible()
    petri.page.mouse.dblclick(*petri.points((1, 1))[0])
    petri.expect_cells(GLIDER_CELLS)
    petri.click("Add Glider to this board")
    petri.button("Discard").dblclick()

    for name in ("Share", "Export"):
        petri.button(name).dblclick()
        expect(petri.page.get_by_role("dialog")).to_be_visible()
        petri.button("Close").dblclick()
    petri.click("Undo")
    petri.expect_counts(population=1)
    expect(petri.button("Undo")).to_be_disabled()


def test_reset_says_where_it_goes_and_offers_the_beginning(petri):
    petri.open(GLIDER, gen=4)
    petri.click_cell((-5, -5))
    petri.click("Step")
    title = "Reset to generation 4, the last edit (R)"
    expect(petri.button("Reset")).to_have_attribute("title", title)
    petri.click("Reset")
    petri.expect_counts(generation=4, population=6)
    petri.click("Go to generation 0")
    petri.expect_counts(generation=0, population=5)
    expect(petri.button("Go to generation 0")).to_be_hidden()


def test_clear_comes_close_enough_to_draw_and_takes_the_notices_along(petri):
    petri.open()
    petri.choose_file("far.rle", b"x = 0, y = 0\no9000000bo!")
    note = petri.page.get_by_text("Opened far")
    expect(note).to_be_visible()
    petri.click("Clear")
    petri.expect_counts(population=0)
    assert note.is_hidden()
    petri.drag((0, 0), (2, 0))
    petri.expect_cells({(0, 0), (1, 0), (2, 0)})
