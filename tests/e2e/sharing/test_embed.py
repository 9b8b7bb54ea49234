"""A board in another page."""

from playwright.sync_api import expect

from tests.e2e.patterns import GLIDER, GLIDER_CELLS, shifted


def test_an_embedded_board_runs_and_is_neither_edited_nor_saved(petri):
    petri.visit(f"/embed?rle={GLIDER}&at=0,0&gen=4&x=0&y=0&zoom=16")
    petri.expect_cells(shifted(GLIDER_CELLS, 1, 1))
    petri.drag((-6, -6), (-3, -6))
    petri.x = -3
    petri.expect_cells(shifted(GLIDER_CELLS, 1, 1))
    petri.click("Play")
    petri.run_past(6)
    petri.pause()
    petri.click("Reset")
    petri.expect_counts(generation=0, population=5)
    kept = "async () => [await indexedDB.databases(), localStorage.length, sessionStorage.length]"
    assert petri.page.evaluate(kept) == [[], 0, 0]

    petri.expect_refusal()
    petri.page.goto(f"{petri.url}/embed?pattern=unicorn")
    expect(petri.alert).to_contain_text("unicorn")


def test_the_embed_code_of_a_stored_board_works_and_leads_to_the_full_page(petri, new_petri):
    petri.open("obo$" * 1000 + "!", name='"Ladder"')
    petri.click("Share")
    code = petri.page.get_by_role("textbox", name="Embed code").input_value()
    assert "/embed?s=" in code

    blog = new_petri().page
    blog.goto(f"{petri.url}/embed?rle=o!")  # a blank page may not frame a loopback address
    blog.set_content(code)
    frame = blog.frame_locator("iframe")
    expect(frame.get_by_test_id("population")).to_have_attribute("data-value", "2000")
    with blog.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in Petri").click()
    expect(opened.value.get_by_test_id("population")).to_have_attribute("data-value", "2000")
    expect(opened.value.get_by_role("button", name="Share", exact=True)).to_be_visible()
