"""The editor of all 512 outcomes."""

from playwright.sync_api import expect

from tests.e2e.axe import serious_violations


def test_one_outcome_is_changed_run_taken_back_and_reopened(petri):
    petri.open("!")
    petri.click_cell((0, 0))
    petri.page.get_by_role("tab", name="Worlds").click()
    petri.click("Table editor")
    petri.click("Dead, count 1")
    petri.click("NW")
    petri.click("W")
    expect(petri.part("outcome")).to_have_text("Dead with W: it stays dead.")
    petri.click("Dead with W")
    expect(petri.part("outcome")).to_have_text("Dead with W: it is born.")
    assert serious_violations(petri.page, ".table-editor") == []

    # A lone cell now dies and is born again to its right.
    for _ in range(3):
        petri.click("Step")
    petri.expect_cells({(3, 0)})
    petri.click("Step back")
    petri.expect_cells({(2, 0)})
    petri.click("Close")
    petri.visit(petri.share())
    petri.expect_cells({(2, 0)})
    petri.click("Step")
    petri.expect_cells({(3, 0)})


def test_symmetry_changes_outcomes_together_by_keyboard_and_undo_takes_them_back(petri):
    petri.open("o!")
    petri.page.get_by_role("tab", name="Rule").click()
    petri.click("Edit the whole table")
    tiles = petri.page.get_by_role("group", name="Neighbourhoods").get_by_role("button")
    symmetry = petri.page.get_by_label("Symmetry")
    # Of the 56 ways to have three neighbours, Hensel's ten letters are the shapes.
    for label, count in [("None", 56), ("Rotations", 14), ("Both", 10)]:
        symmetry.select_option(label)
        expect(tiles).to_have_count(count)

    petri.click("Dead, count 1")
    petri.press(*["Tab"] * 17, "ArrowRight", "Enter")
    expect(petri.button("Dead with N, and 3 like it")).to_be_focused()
    petri.click("Step")
    petri.expect_cells({(0, -1), (-1, 0), (1, 0), (0, 1)})
    symmetry.select_option("By count")
    expect(tiles).to_have_attribute("aria-pressed", "mixed")
    tiles.click()
    tiles.click()
    expect(petri.rule).to_have_value("B3/S23")
    petri.press("Control+z")
    expect(tiles).to_have_attribute("aria-pressed", "true")
    petri.press("Escape")
    expect(symmetry).to_be_hidden()
