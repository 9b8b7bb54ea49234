"""Opening links and making them."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.e2e.patterns import EXPLOSIVE, GLIDER, GLIDER_CELLS, R_PENTOMINO, row, shifted
from tests.support import reference

# At generation 1103 it is 525 cells tall.
ROOM_FOR_THE_R_PENTOMINO = {"width": 1200, "height": 840}


def test_a_link_written_by_hand(petri):
    petri.visit("/?rle=bo$2bo$3o!&rule=B3/S23&at=0,0&gen=40&x=10&y=10&zoom=16&speed=30&other=1")
    petri.x = petri.y = 10
    petri.expect_counts(generation=40)
    petri.expect_cells(shifted(GLIDER_CELLS, 10, 10))
    expect(petri.part("speed")).to_have_text("30 gen/s")
    expect(petri.button("Play")).to_be_visible()


def test_a_link_without_a_view_is_fitted_at_its_generation(petri):
    petri.page.set_viewport_size(ROOM_FOR_THE_R_PENTOMINO)
    petri.visit(f"/?rle={R_PENTOMINO}&gen=1103")
    petri.expect_counts(generation=1103, population=116)
    expect(petri.part("zoom")).to_have_text("1 px")


def test_a_link_with_only_a_rule_is_an_empty_board(petri):
    petri.visit("/?rule=B36/S23")
    petri.expect_counts(generation=0, population=0)
    expect(petri.rule).to_have_value("B36/S23")


def test_a_link_reopens_a_board_edited_in_mid_run(petri, new_petri):
    highlife = {"births": (3, 6)}
    petri.open(GLIDER, rule="B36/S23", x=2.5, y=-1.25, zoom=6, speed=45, play=1)
    petri.run_past(3)
    edited_at = petri.pause()
    petri.drag((-12, -5), (-7, -5))
    petri.press("Space", "Space", "Space")
    petri.expect_counts(generation=edited_at + 3)
    start = reference.run(GLIDER_CELLS, edited_at, **highlife) | row(-12, -7, -5)

    friend = new_petri()
    friend.visit(petri.share())
    friend.expect_counts(generation=edited_at + 3)
    expect(friend.rule).to_have_value("B36/S23")
    expect(friend.part("speed")).to_have_text("45 gen/s")
    friend.locate_camera()
    assert (friend.x, friend.y, friend.zoom) == (2.5, -1.25, 6)
    friend.expect_cells(reference.run(start, 3, **highlife))
    friend.click("Reset")
    friend.expect_cells(start)


def test_a_large_board_gets_a_stored_link(petri, new_petri):
    petri.open()
    petri.click("Random")
    petri.run_past(2)
    generation = petri.pause()
    link = petri.share()
    assert link.startswith(f"{petri.url}/s/")
    friend = new_petri()
    friend.visit(link)
    friend.expect_counts(generation=generation, population=petri.population)
    friend.visit(f"{link}?gen=1")
    friend.expect_counts(generation=1)


def test_typing_stores_no_link_and_never_shows_a_stale_one(petri, server, new_petri):
    def stored():
        with closing(sqlite3.connect(server.data_dir / "links.sqlite3")) as database:
            return database.execute("SELECT count(*) FROM links").fetchone()[0]

    petri.page.context.grant_permissions(["clipboard-read"])
    petri.open("obo$" * 600 + "!")
    petri.click("Share")
    dialog = petri.page.get_by_role("dialog")
    link = dialog.get_by_role("textbox", name="Link", exact=True)
    first, before = link.input_value(), stored()
    dialog.get_by_label("Name").press_sequentially("Tall ladder")
    assert link.input_value() == dialog.get_by_label("Embed code").input_value() == ""
    dialog.get_by_label("Author").fill("Me")
    expect(link).to_have_attribute("placeholder", "Press Copy for the new link")
    assert stored() == before

    for button, what in [("Copy embed code", "embed code"), ("Copy", "link")]:
        petri.click(button)
        expect(dialog).to_contain_text(f"The {what} is on the clipboard.")
    copied = petri.page.evaluate("navigator.clipboard.readText()")
    assert (copied, stored()) == (link.input_value(), before + 1)
    assert copied != first
    friend = new_petri()
    friend.visit(f"{copied}/")
    friend.page.get_by_role("tab", name="Pattern").click()
    expect(friend.page.get_by_role("tabpanel")).to_contain_text("Tall ladder")

    dialog.get_by_label("Author").fill("You")
    link.click()
    expect(link).not_to_have_value("")
    assert stored() == before + 2


def test_credits_outlast_a_reload(petri):
    petri.open(GLIDER)
    petri.click("Share")
    typed = {"Name": "Walker", "Author": "Me", "Comment": "One\nTwo"}
    for label, text in typed.items():
        petri.page.get_by_role("dialog").get_by_label(label).fill(text)
    petri.click("Close")
    petri.reload()
    petri.click("Share")
    for label, text in typed.items():
        expect(petri.page.get_by_role("dialog").get_by_label(label)).to_have_value(text)


def test_copy_puts_the_link_on_the_clipboard(petri):
    petri.page.context.grant_permissions(["clipboard-read"])
    petri.open(GLIDER)
    petri.click("Share")
    petri.click("Copy")
    expect(petri.page.get_by_text("The link is on the clipboard.")).to_be_visible()
    expect(petri.page.get_by_role("dialog")).to_contain_text("opens only on your computer")
    link = petri.page.get_by_role("textbox", name="Link").input_value()
    assert petri.page.evaluate("navigator.clipboard.readText()") == link


def test_sharing_from_now_with_credits(petri, new_petri):
    petri.page.context.grant_permissions(["clipboard-read"])
    petri.open(GLIDER, gen=8, author="Richard Guy")
    petri.click("Share")
    dialog = petri.page.get_by_role("dialog")
    expect(dialog.get_by_label("Author")).to_have_value("Richard Guy")
    dialog.get_by_role("radio", name="From now").check()
    dialog.get_by_label("Name").fill("<i>Walker</i> & co")
    dialog.get_by_label("Comment").fill("One\nTwo")

    def copied(button, what):
        petri.click(button)
        expect(dialog).to_contain_text(f"The {what} is on the clipboard.")
        return petri.page.evaluate("navigator.clipboard.readText()")

    link = copied("Copy", "link")
    assert copied("Copy for a forum", "pattern") == (
        "[code]\n#CXRLE Pos=2,2 Gen=8\n#N <i>Walker</i> & co\n#O Richard Guy\n#C One\n#C Two\n"
        f"x = 3, y = 3, rule = B3/S23\n{GLIDER}\n[/code]"
    )
    assert "from=8" in link
    friend = new_petri()
    friend.visit(link)
    friend.expect_counts(generation=8)
    friend.expect_cells(shifted(GLIDER_CELLS, 2, 2))
    friend.page.get_by_role("tab", name="Pattern").click()
    expect(friend.page.get_by_role("heading", name="<i>Walker</i> & co")).to_be_visible()
    expect(friend.page.get_by_role("tabpanel")).to_contain_text("By Richard GuyOne")


def test_a_link_of_another_petri_opens_here_when_pasted_or_dropped(petri):
    petri.page.context.grant_permissions(["clipboard-write"])
    petri.page.set_viewport_size(ROOM_FOR_THE_R_PENTOMINO)
    petri.expect_refusal()
    petri.open()
    petri.click_cell((-5, -5))
    requests = []
    petri.page.on("request", lambda request: requests.append(request.url))

    def drop(link):
        make = "link => { const t = new DataTransfer(); t.setData('URL', link); return t; }"
        transfer = petri.page.evaluate_handle(make, link)
        petri.canvas.dispatch_event("drop", {"dataTransfer": transfer})

    link = f"https://petri.example/?rle={GLIDER}&at=0,0&gen=40&x=9&y=8&zoom=16&speed=45"
    petri.page.evaluate("text => navigator.clipboard.writeText(text)", f"Look: {link}, nice!")
    petri.press("ControlOrMeta+v")
    petri.expect_counts(generation=40, population=5)
    petri.x, petri.y = 9, 8
    petri.expect_cells(shifted(GLIDER_CELLS, 10, 10))
    expect(petri.part("speed")).to_have_text("45 gen/s")
    petri.click("Reset")
    petri.expect_cells(GLIDER_CELLS)

    drop(f"https://petri.example/?rle={R_PENTOMINO}&gen=1103")
    petri.expect_counts(generation=1103, population=116)
    expect(petri.part("zoom")).to_have_text("1 px")
    drop("https://petri.example/s/abcdefghijklmnop")
    expect(petri.alert).to_contain_text("only on the Petri that made it")
    petri.expect_counts(population=116)
    assert all(url.startswith((petri.url, "blob:", "data:")) for url in requests)


def test_a_long_jump_can_be_stopped(petri):
    petri.open(GLIDER, rule=EXPLOSIVE, gen=10**14)
    expect(petri.part("status")).to_contain_text("100,000,000,000,000, now at")
    petri.click("Cancel")
    expect(petri.part("status")).to_have_text("")
    petri.click("Reset")
    petri.expect_counts(generation=0, population=5)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (f"/?rle={GLIDER}&rule=Nonsense", "Nonsense"),
        ("/s/missing", "link"),
    ],
)
def test_a_bad_link_is_explained_over_an_empty_board(petri, address, cause):
    petri.expect_refusal()
    petri.visit(address)
    expect(petri.alert).to_contain_text(cause)
    petri.expect_counts(generation=0, population=0)
    petri.click_cell((1, 1))
    petri.expect_counts(population=1)
    petri.reload()
    petri.expect_cells({(1, 1)})
