"""Shapes, selections and undo."""

from playwright.sync_api import expect

from tests.e2e.patterns import BLOCK_CELLS, GLIDER, GLIDER_CELLS, row, shifted
from tests.support.reference import picture
from tests.support.waiting import wait_until


def test_a_shape_is_one_undo_step_and_escape_cancels_it(petri):
    petri.open()
    expect(petri.button("Undo")).to_be_disabled()
    line = {(n, n) for n in range(-6, -1)}
    frame = picture("OOOOO O...O O...O OOOOO")
    petri.click("Line")
    petri.drag((-6, -6), (3, -6), (-2, -2))
    petri.click("Rectangle")
    petri.drag((4, 3), (9, 9), (0, 0))
    petri.expect_counts(population=19)
    petri.expect_cells(line | frame)

    petri.drag((6, 0), (7, 1), release=False)
    petri.expect_cells(line | frame | shifted(BLOCK_CELLS, 6, 0))
    petri.press("Escape")
    petri.page.mouse.up()
    petri.expect_cells(line | frame)

    petri.click("Undo")
    petri.expect_counts(population=5)
    petri.press("ControlOrMeta+z")
    petri.expect_counts(population=0)
    petri.click("Redo")
    petri.expect_counts(population=5)
    petri.press("ControlOrMeta+y")
    petri.expect_counts(population=19)
    petri.expect_cells(line | frame)
    expect(petri.button("Redo")).to_be_disabled()


def test_a_selection_moves_and_turns_exactly_far_past_2_to_the_53(petri):
    far = 2**70 + 1

    def expect_ell(shape, right, down):
        petri.expect_cells(shifted(shifted(picture(shape), right, down) | {(8, 0)}, far, 0))

    petri.open("o7bo$o$2o!", at=f"{far},0", x=far)
    petri.click("Select")
    petri.drag((far, 0), (far + 1, 2))
    expect(petri.part("edit-title")).to_have_text("2 \N{MULTIPLICATION SIGN} 3")

    petri.drag((far, 1), (far + 3, 5), release=False)
    expect_ell("O. O. OO", 3, 4)
    petri.press("Escape")
    petri.page.mouse.up()
    expect_ell("O. O. OO", 0, 0)

    petri.drag((far, 1), (far + 3, 5))
    petri.press("ArrowLeft", "ArrowUp")
    expect_ell("O. O. OO", 2, 3)
    petri.press(">")
    expect_ell("OOO O..", 1, 4)
    petri.press("x")
    expect_ell("OOO ..O", 1, 4)
    petri.click("Flip top to bottom")
    expect_ell("..O OOO", 1, 4)
    petri.press("<")
    expect_ell("OO .O .O", 2, 3)

    # The box goes back with its cells, so that the next key still finds them.
    petri.press(*["ControlOrMeta+z"] * 7)
    expect(petri.part("announcer")).to_have_text(
        "Selected 2 \N{MULTIPLICATION SIGN} 3 at x 1.1805e21, y 0"
    )
    petri.press("Delete")
    petri.expect_counts(population=1)


def test_a_held_arrow_is_one_edit_that_passes_over_other_cells(petri):
    petri.open("obo!")
    petri.click("Select")
    petri.drag((0, -1), (0, 1))
    for _ in range(5):
        petri.page.keyboard.down("ArrowRight")
    petri.page.keyboard.up("ArrowRight")
    petri.press("Escape")
    petri.expect_cells({(2, 0), (5, 0)})
    petri.click("Undo")
    petri.expect_cells({(0, 0), (2, 0)})
    expect(petri.button("Undo")).to_be_disabled()


def test_a_selection_is_cleared_inside_or_outside_and_filled(petri):
    petri.open("9o!")
    petri.press("s")
    petri.drag((2, -1), (5, 1))
    petri.press("Backspace")
    petri.expect_cells(row(0, 1, 0) | row(6, 8, 0))
    petri.press("ControlOrMeta+z", "Shift+Delete")
    petri.expect_counts(population=4)
    petri.expect_cells(row(2, 5, 0))

    petri.drag((-20, -10), (-1, 9))
    petri.click("Fill at random")
    wait_until(lambda: petri.population > 4, "the random cells")
    # 35% of 400 cells, give or take six standard deviations.
    assert 80 < petri.population - 4 < 200
    petri.click("Clear inside")
    petri.expect_counts(population=4)


def test_a_selection_of_millions_of_cells_is_turned_and_moved(petri):
    side = 2000
    petri.open(f"{side}o!")
    petri.choose_file("square.rle", ("$".join([f"{side}o"] * side) + "!").encode())
    petri.expect_counts(population=side**2)
    petri.press("ControlOrMeta+a", ">", "Shift+ArrowRight")
    expect(petri.part("announcer")).to_contain_text("at x 10, y 0")
    # Any cell that had not come along would now be outside the box.
    petri.press("Shift+Delete", "Escape", " ")
    # Of a solid square, the corners survive and a line is born along each side.
    petri.expect_counts(generation=1, population=4 + 4 * (side - 2))


def test_the_help_sheet_lists_the_keys_that_work(petri):
    petri.open(GLIDER)
    petri.press("?")
    sheet = petri.page.get_by_role("dialog")
    for entry in ("Rotate right>", "Clear outsideShift+Del", "NudgeArrows", "RectangleU"):
        expect(sheet).to_contain_text(entry)
    petri.press("Escape", "u")
    expect(petri.button("Rectangle")).to_have_attribute("aria-pressed", "true")
    petri.press("x", "Delete")
    petri.expect_cells(GLIDER_CELLS)
