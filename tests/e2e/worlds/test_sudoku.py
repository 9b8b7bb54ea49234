"""A Sudoku is typed, pasted and solved on the same board as everything else."""

from playwright.sync_api import expect

from tests.support.sudoku import puzzle

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_a_puzzle_is_typed_pasted_solved_and_reopened(petri):
    square, ending = petri.part("square"), petri.part("ending")
    petri.open("3o!", gen=20_000)
    petri.set_rule("Sudoku")
    petri.expect_counts(generation=0, population=0)
    for name in ("Draw", "Inspect", "Random", "Space-time"):
        expect(petri.button(name)).to_be_hidden()
    petri.page.get_by_role("tab", name="Rule").click()
    expect(petri.page.get_by_role("heading", name="Sudoku", exact=True, level=2)).to_be_visible()
    expect(petri.page.get_by_role("heading", name="Boundary")).to_be_hidden()
    expect(petri.page.get_by_role("combobox", name="Boundary")).to_be_hidden()
    petri.locate_camera()
    petri.click_cell((7, 4))
    petri.press("3", "ArrowRight", "3")
    expect(petri.alert).to_contain_text("row 2 has 3 twice")
    petri.click("7")
    expect(square).to_have_text("Row 2, column 4: 7, given")
    petri.press("Delete")
    petri.expect_counts(population=1)

    grid, solution = puzzle(0, 36)
    text, blank = "".join(map(str, grid)), grid.index(0)
    petri.expect_refusal()
    petri.page.evaluate(PASTE, text.replace("0", str(max(grid[:9])), 1))
    expect(petri.alert).to_contain_text(f"row 1 has {max(grid[:9])} twice")
    assert petri.population == 1
    petri.page.evaluate(PASTE, text)
    petri.expect_counts(population=36)
    petri.click("Step")
    petri.click("Step")
    petri.expect_counts(generation=2)
    petri.click("Step back")
    petri.expect_counts(generation=1)

    # A new given starts again from the givens alone, as one edit that is kept.
    petri.page.get_by_label("Dismiss the note").dispatch_event("click")
    petri.locate_camera()
    petri.click_cell((3 * blank, 0))
    petri.press(str(solution[blank]))
    petri.expect_counts(generation=0, population=37)
    petri.reload()
    petri.expect_counts(generation=0, population=37)
    petri.click("Undo")
    petri.expect_counts(generation=0, population=36)

    petri.click("Play")
    expect(ending).to_contain_text("Solved")
    expect(petri.button("Play")).to_be_visible()
    petri.locate_camera()
    petri.click_cell((3 * blank, 0))
    expect(square).to_contain_text(f": {solution[blank]}, forced")
    link, solved_at = petri.share(), petri.generation
    petri.click("Step back")
    expect(ending).to_be_empty()
    petri.visit(link)
    expect(ending).to_contain_text("Solved")
    petri.expect_counts(generation=solved_at)
    petri.visit(link.replace("/?", "/embed?"))
    expect(petri.page.get_by_role("status")).to_contain_text("Solved")


def test_a_puzzle_that_was_saved_after_giving_up_starts_afresh_with_a_new_given(petri):
    petri.open()
    petri.choose_file("stuck.rle", b"#CXRLE Pos=0,0 Gen=10000\nx = 6, y = 2, rule = Sudoku7\n$5.D!")
    expect(petri.part("ending")).to_contain_text("gave up")
    petri.locate_camera()
    petri.click_cell((1, 1))
    petri.press("8")
    petri.expect_counts(generation=0, population=2)
    expect(petri.rule).to_have_value("Sudoku7")
    expect(petri.part("square")).to_have_text("Row 1, column 1: 8, given")
    petri.press("ArrowRight")
    expect(petri.part("square")).to_have_text("Row 1, column 2: 6, given")
