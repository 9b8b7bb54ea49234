"""Saved boards: new tabs, tabs side by side, My boards, and what belongs to each board."""

import json
import re

from playwright.sync_api import expect

from tests.e2e.patterns import BLOCK, BLOCK_CELLS, GLIDER, GLIDER_CELLS, row
from tests.e2e.storage import cards, plant, sample, stored_records, stored_rows
from tests.support import reference
from tests.support.waiting import wait_until

FIRST_SAVE = sample("version-1.json")


def test_a_new_tab_gives_back_the_last_drawing_at_its_generation(petri):
    petri.open(GLIDER)
    petri.drag((-8, 0), (-6, 0))
    petri.click("Play")
    petri.run_past(2)
    generation = petri.pause()
    petri.reload()
    petri.expect_counts(generation=generation)
    petri.click("Step")
    petri.expect_counts(generation=generation + 1)
    visit, tab = petri.new_tab(), petri.new_tab()
    petri.page.close()
    visit.open(BLOCK)
    visit.page.close()

    tab.visit()
    tab.expect_counts(generation=generation + 1)
    tab.expect_cells(reference.run(GLIDER_CELLS | row(-8, -6, 0), generation + 1))
    tab.click_cell((-8, 8))
    expect(cards(tab)).to_have_count(1)


def test_new_and_duplicated_tabs_never_overwrite_each_other(petri):
    petri.open(BLOCK)
    petri.click_cell((-4, 0))
    petri.expect_counts(population=5)
    fresh = petri.new_tab()
    fresh.visit()
    # Like a duplicated tab, a window that a page opens starts with a copy of its sessionStorage.
    with petri.page.expect_popup() as popup:
        petri.page.evaluate("() => { open(location.href); }")
    twin = type(petri)(popup.value, petri.url)
    twin.wait_for_frame()

    common = BLOCK_CELLS | {(-4, 0)}
    fresh.click_cell((-4, 2))
    fresh.expect_counts(population=6)
    twin.click_cell((-4, 4))
    twin.expect_counts(population=6)
    for tab, own in ((petri, set()), (fresh, {(-4, 2)}), (twin, {(-4, 4)})):
        tab.reload()
        tab.expect_counts(population=len(common | own))
        tab.expect_cells(common | own)
    expect(cards(petri)).to_have_count(3)
    assert twin.errors == []

    theirs = petri.page.locator(".board-card").filter(has_not_text="Open now").first
    theirs.get_by_role("button", name="Rename").click()
    petri.page.get_by_label("New name").fill("Theirs")
    petri.press("Enter")
    wait_until(lambda: "Theirs · Petri" in (fresh.page.title(), twin.page.title()), "the name")


def test_my_boards_keeps_what_a_clear_a_soup_a_file_or_a_link_replaced(petri):
    petri.open(GLIDER)
    petri.drag((-8, 0), (-6, 0))
    petri.click("Step")
    first = reference.step(GLIDER_CELLS | row(-8, -6, 0))
    petri.expect_cells(first)
    petri.click("Clear")
    petri.expect_counts(population=0)
    petri.reload()
    petri.click("Undo")
    petri.expect_cells(first)
    petri.click("Redo")
    petri.expect_counts(population=0)
    petri.click_cell((1, 1))
    petri.click("Random")
    petri.run_past(0)
    petri.choose_file("block.rle", f"x = 2, y = 2\n{BLOCK}".encode())
    petri.expect_counts(population=4)
    petri.set_rule("B36/S23")
    expect(petri.button("Undo")).to_be_enabled()
    petri.open(BLOCK)
    petri.open(GLIDER)

    listed = cards(petri)
    expect(listed).to_have_count(3)
    expect(listed.first.locator("path")).to_have_attribute("d", "M0 0h2v1h-2zM0 1h2v1h-2z")
    listed.last.get_by_role("button", name="Rename").click()
    petri.page.get_by_label("New name").fill("<b>First</b>")
    petri.press("Enter")
    expect(listed.last).to_contain_text("<b>First</b>")
    listed.first.get_by_role("button", name="Delete").click()
    petri.click("Delete for good")
    expect(listed).to_have_count(2)
    petri.click("Open <b>First</b>")
    petri.expect_counts(generation=1)
    petri.expect_cells(first)
    petri.reload()
    expect(petri.page).to_have_title("<b>First</b> · Petri")
    expect(cards(petri)).to_have_count(2)


def test_old_loads_and_boards_only_looked_at_are_dropped(petri):
    record = FIRST_SAVE["records"][0]
    plant(petri, [record | {"id": str(n), "shelf": "recent", "savedAt": n} for n in range(30)])
    petri.open(GLIDER)
    for length in range(1, 7):
        petri.choose_file("row.rle", f"x = {length}, y = 1\n{length}o!".encode())
        petri.expect_counts(population=length)
    wait_until(lambda: len(stored_records(petri)) == 10, "old records to go")
    petri.reload()
    for length in (5, 4, 3):
        petri.click("Undo")
        petri.expect_counts(population=length)
    expect(petri.button("Undo")).to_be_disabled()


def test_a_record_that_is_refused_or_of_a_later_version_is_left_alone(petri):
    record = FIRST_SAVE["records"][0]
    later = {"id": "later", "version": 3, "savedAt": 2**50, "cells": "in a form to come"}
    unknown = {"generation": "0", "edit": {"kind": "load", "text": "x = 1, y = 1, rule = B9\no!"}}
    refused = record | {"drawing": {"entries": [unknown], "undone": 0, "generation": "7"}}
    plant(petri, [later, refused])
    petri.visit()
    expect(petri.alert).to_contain_text("kept as it was")
    petri.expect_counts(population=0)
    petri.click_cell((0, 0))
    petri.expect_counts(population=1)
    expect(cards(petri)).to_have_count(2)
    records = stored_records(petri)
    assert later in records
    assert refused in records


def test_comparison_speed_view_and_credits_go_and_come_back_with_their_board(petri):
    def expect_board(is_first):
        expect(petri.part("twin")).to_be_visible(visible=is_first)
        expect(petri.part("speed")).to_have_text("1 gen/s" if is_first else "20 gen/s")
        petri.expect_counts(population=5 if is_first else 4)
        petri.locate_camera()
        assert (petri.x, petri.zoom) == ((3, 9) if is_first else (1, 16))
        expect(petri.page.locator("#share-author")).to_have_value("Ada" if is_first else "")
        expect(petri.page.locator("#share-comment")).to_have_value("A\nB" if is_first else "")

    petri.open(GLIDER, rule="B3/S23:T20,20", compare="order:sweep", speed=1, x=3, zoom=9)
    petri.click("Share")
    petri.page.locator("#share-author").fill("Ada")
    petri.page.locator("#share-comment").fill("A\nB")
    petri.click("Close")
    petri.reload()
    expect_board(is_first=True)
    petri.choose_file("block.rle", f"#CXRLE Pos=0,0\nx = 2, y = 2\n{BLOCK}".encode())
    expect_board(is_first=False)
    petri.reload()
    expect_board(is_first=False)
    petri.click("Undo")
    expect_board(is_first=True)
    petri.click("Redo")
    expect_board(is_first=False)
    cards(petri).get_by_role("button", name="Open").click()
    expect_board(is_first=True)
    petri.click("Clear")
    expect(petri.part("twin")).to_be_hidden()


def test_undoing_a_clear_goes_on_in_the_same_saved_board(petri):
    petri.open(BLOCK, name="Mine")
    petri.click_cell((-4, 0))
    for row_drawn, reloads in ((2, False), (4, True)):
        petri.click("Clear")
        petri.expect_counts(population=0)
        if reloads:
            petri.reload()
        petri.click("Undo")
        petri.expect_counts(population=4 + row_drawn // 2)
        petri.click_cell((-4, row_drawn))
    petri.expect_counts(population=7)
    expect(cards(petri)).to_have_text([re.compile(r"^Mine \(edited\)Generation 0Open now")])


def test_a_second_tab_says_that_it_makes_a_copy_and_names_it(petri):
    petri.open(BLOCK)
    petri.click_cell((-4, 0))
    petri.expect_counts(population=5)
    second = petri.new_tab()
    second.visit()
    second.reload()
    second.click_cell((-4, 2))
    expect(second.page.get_by_text("This is now a copy")).to_be_visible()
    expect(cards(second).locator("strong")).to_have_text(["Untitled (2)", "Untitled"])

    # Neither a board that is open here nor one that is open there is left in storage.
    for name in ("Untitled", "Untitled (2)"):
        second.click(f"Delete {name}")
        second.click("Delete for good")
        expect(second.button(f"Open {name}")).to_be_hidden()
    expect(petri.page.get_by_text("deleted in another tab")).to_be_visible()
    for tab in (petri, second):
        tab.expect_counts(population=0)
    assert "stroke" not in json.dumps(stored_rows(petri))
    second.reload()
    second.expect_counts(population=0)


def test_erasing_nothing_is_no_edit_and_lists_nothing(petri):
    for cells, population in (("!", 0), (BLOCK, 4)):
        petri.open(cells)
        petri.click("Erase")
        petri.click_cell((5, 5))
        petri.click("Step")
        petri.expect_counts(generation=1, population=population)
        expect(petri.button("Undo")).to_be_disabled()
    expect(cards(petri)).to_have_count(0)
