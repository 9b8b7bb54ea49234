from playwright.sync_api import expect

from tests.e2e.axe import serious_violations
from tests.e2e.phones import PORTRAIT, TOUCH, tap
from tests.support import reference
from tests.support.relay import Relay

GLIDER = reference.picture(".o. ..o ooo")
BLINKER = {(8, 1), (9, 1), (10, 1)}
BOTH = "bo$2bo5b3o$3o!"


def shifted(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def go_to(petri, *coordinates):
    for axis, value in zip("xyz", coordinates, strict=False):
        petri.page.get_by_role("textbox", name=axis, exact=True).fill(str(value))
    petri.press("Enter")


def test_shrink_advance_invert_and_move_in_a_mode(petri):
    petri.open(BOTH)
    petri.press("s")
    petri.drag((-3, -3), (5, 5))
    petri.press("Shift+S")
    expect(petri.part("edit-title")).to_have_text("3 \u00d7 3")
    petri.press("a", "a", "a", "a")
    expect(petri.part("edit-title")).to_have_text("4 \u00d7 4")
    petri.press("Shift+A")
    glider, upright = shifted(GLIDER, 1, 1), reference.step(BLINKER)
    petri.expect_cells(glider | upright)
    petri.expect_counts(generation=0)

    petri.click("More edits")
    assert serious_violations(petri.page, ".edit-menu") == []
    petri.click("Invert")
    inverse = {(x, y) for x in range(4) for y in range(4)} - glider
    petri.page.get_by_role("radio", name="Xor").check()
    petri.press("Escape")
    expect(petri.page.get_by_role("radio", name="Xor")).to_be_hidden()
    petri.drag((0, 0), (9, 0))
    petri.expect_cells(shifted(inverse, 9, 0) ^ upright)
    petri.press("Shift+M")
    petri.expect_cells(shifted(inverse, 9, 0) & upright)
    petri.press("Control+z")
    expect(petri.button("More edits. The paste mode is Xor.")).to_be_visible()
    petri.expect_cells(shifted(inverse, 9, 0) ^ upright)

    petri.reload()
    petri.expect_cells(shifted(inverse, 9, 0) ^ upright)
    petri.press("Control+z", "Control+z", "Control+z")
    petri.expect_cells(glider | BLINKER)
    petri.press("Control+a")
    expect(petri.button("More edits. The paste mode is Xor.")).to_be_visible()


def test_a_ghost_goes_back_a_phase_and_to_a_position(petri):
    petri.open("3o$3o$3o!", at="1000000,-2000000")
    petri.click("Add Glider to this board")
    expect(petri.button("Stamp")).to_be_visible()
    petri.press("Shift+M", "Space", "b", "b", "Shift+Space", "g")
    go_to(petri, "1e6", "nowhere")
    expect(petri.page.get_by_role("dialog")).to_contain_text("is not a coordinate")
    go_to(petri, "1e6", "-2,000,000")
    expect(petri.part("announcer")).to_contain_text("at x 1,000,000, y \u22122,000,000")
    petri.press("Enter")
    petri.x, petri.y = 10**6, -2 * 10**6
    # Two phases back is the same shape as two on, and Copy leaves nothing of the square.
    petri.expect_cells(shifted(reference.run(GLIDER, 2), 10**6, -2 * 10**6 - 1))


def test_positions_in_other_worlds(petri):
    petri.open("o!", rule="B3/S23:T10,10")
    petri.press("g")
    go_to(petri, 5, 0)
    expect(petri.page.get_by_role("dialog")).to_contain_text("outside the grid")

    petri.open("o!", rule="ECA30")
    petri.press("g")
    expect(petri.page.get_by_role("dialog").get_by_role("textbox")).to_have_count(1)
    go_to(petri, 500)
    petri.press("c")
    expect(petri.part("announcer")).to_contain_text("x 500, y 0")

    petri.open("o!", rule="3D5,6,7/6")
    petri.press("g")
    go_to(petri, 3, 4, 7)
    petri.press("c")
    expect(petri.part("announcer")).to_contain_text("x 3, y 4, z 7")


def test_a_position_can_be_typed_at_once_on_a_slow_line(new_petri, server):
    with Relay(server.port, round_trip=0.3) as relay:
        petri = new_petri(relay.url)
        petri.open("o!")
        petri.press("g", "5", "0", "Tab", "7", "Enter", "c")
        expect(petri.part("announcer")).to_contain_text("x 50, y 7")
        petri.page.goto("about:blank")


def test_select_all_does_not_wait_for_a_slow_line(new_petri, server):
    with Relay(server.port, round_trip=0.6) as relay:
        petri = new_petri(relay.url)
        petri.open()
        petri.drag((0, 0), (4, 0))
        petri.press("Control+a")
        assert petri.part("edit-title").text_content() == "5 \u00d7 1"
        petri.press("Shift+I", "Control+a")
        expect(petri.part("edit-title")).to_have_text("Drag to select")
        petri.page.goto("about:blank")  # or closing the relay fails whatever is still loading


def test_quick_keys_after_an_advance_keep_their_order_on_a_slow_line(new_petri, server):
    with Relay(server.port, round_trip=0.1) as relay:
        petri = new_petri(relay.url)
        petri.open(BOTH)
        petri.press("s")
        petri.drag((0, 0), (2, 2))
        petri.press("a", "Control+z", "a", "a", "Shift+A", "ArrowDown", "a", "Space", "a", "Escape")
        expect(petri.part("edit-title")).to_have_text("Drag to select")
        petri.expect_cells(shifted(reference.run(GLIDER, 5), 0, 1) | BLINKER)
        petri.press("Control+z", "Control+z", "Control+z", "Control+z")
        petri.expect_cells(reference.run(GLIDER, 2) | BLINKER)

        # Each key means what it does once its turn has come.
        petri.drag((0, 0), (4, 4))
        petri.press("a", "a", "Control+z", "Control+y", "d")
        petri.expect_cells(shifted(GLIDER, 1, 1) | BLINKER)
        petri.press("Control+a", "a", "Control+a", "Delete", "Space", "Enter")
        petri.run_past(3)
        petri.expect_counts(population=0)
        petri.page.goto("about:blank")


def test_the_ruler_and_the_menu_on_a_phone(new_petri):
    petri = new_petri(viewport=PORTRAIT, **TOUCH)
    petri.open(BOTH)
    tap(petri, "Draw", "More", "Ruler")
    for point in petri.points((-4, -3), (8, 2)):
        petri.page.touchscreen.tap(*point)
    expect(petri.part("ruler")).to_have_text("Δx 12 · Δy 5 · distance 13")
    tap(petri, "Put the ruler away")
    expect(petri.part("ruler")).to_be_hidden()

    petri.press("s")
    tap(petri, "Select all", "More edits", "Invert")
    petri.expect_counts(population=3 * 11 - 8)
