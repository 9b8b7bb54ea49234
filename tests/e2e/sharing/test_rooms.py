"""Live rooms: a host and two guests, across two server processes that share a database."""

import re
import sqlite3
from contextlib import closing
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.e2e.axe import serious_violations
from tests.e2e.phones import CONTROLS, PORTRAIT, TOUCH, expect_qr_code, survey, tap
from tests.e2e.rooms import (
    dialog,
    expect_all,
    expect_allowed,
    expect_strip,
    go_live,
    handle,
    in_live_pane,
    wait_for_room,
)
from tests.e2e.storage import cards
from tests.support.relay import Relay
from tests.support.waiting import wait_until

BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}
ACROSS, UPRIGHT = {(6, 0), (7, 0), (8, 0)}, {(7, -1), (7, 0), (7, 1)}
DOMINO = {(-8, 5), (-7, 5)}
OWN = {(3, 3), (4, 3), (5, 3), (6, 3), (7, 3)}


@pytest.fixture
def second(server, start_server):
    """Another process on the first one's database."""
    return start_server("--data-dir", str(server.data_dir))


def draw(petri, cells):
    """Draw a straight run of cells, and put the pointer away so that it hides none."""
    petri.drag(min(cells), max(cells))
    petri.page.mouse.move(0, 0)


def paste_link(petri, query):
    petri.paste(f"{petri.url}/?{query}")


def test_a_host_and_two_guests_draw_on_one_board(new_petri, start_server):
    first = start_server()
    second = start_server("--data-dir", str(first.data_dir))
    host, ann, ben = new_petri(first.url), new_petri(second.url), new_petri(first.url)
    host.open("2o$2o!", name="<b>Lesson</b>")
    path, code = go_live(host)
    assert host.page.url == host.url + path
    (kept,) = host.page.evaluate("JSON.parse(localStorage.getItem('petri.rooms'))")
    assert kept["secret"] not in path

    # One guest follows the link. The other has a drawing, and types the code.
    ann.visit(path)
    ben.open()
    draw(ben, OWN)
    ben.expect_cells(OWN)
    ben.expect_refusal()
    ben.click("Join a room")
    for typed in ("BBB BBB", code.lower()):
        ben.page.get_by_role("textbox", name="Join code").fill(typed)
        ben.press("Enter")
        if typed == "BBB BBB":
            expect(dialog(ben, "Join a live room")).to_contain_text("No room has that code")
    everyone = [host, ann, ben]
    for tab in everyone:
        expect_strip(tab, "3 here", "Everyone may draw")
        expect(tab.page.get_by_role("banner")).to_contain_text("<b>Lesson</b>")
    assert len({handle(tab) for tab in everyone}) == 3
    expect_all(everyone, BLOCK)

    # Undo takes back one's own edit, and not the last.
    draw(ann, DOMINO)
    expect_all([ben], BLOCK | DOMINO)
    draw(ben, ACROSS)
    expect_all(everyone, BLOCK | DOMINO | ACROSS)
    expect_allowed(host, "Undo", allowed=False)
    ann.click("Undo")
    expect_all(everyone, BLOCK | ACROSS)

    # A cursor is at its cell.
    ann.point_at((-4, -6))
    cursor = host.part("cursor").filter(has_text=handle(ann))
    (wanted,) = host.points((-4, -6))
    corner = "cursor => { const { x, y } = cursor.getBoundingClientRect(); return [x, y]; }"
    wait_until(lambda: cursor.evaluate(corner) == pytest.approx(wanted, abs=2), "the cursor")
    ann.page.mouse.move(0, 0)
    expect(cursor).to_have_count(0)

    # Guests follow the host's view, until they move their own.
    ann.click("Zoom out")
    expect(ann.button("Follow the host")).to_be_visible()
    host.click("Zoom in")
    expect(ben.part("zoom")).to_have_text(host.part("zoom").inner_text())
    expect(ann.part("zoom")).not_to_have_text(host.part("zoom").inner_text())
    ann.click("Follow the host")
    host.zoom = ann.zoom = ben.zoom = 32
    expect_all(everyone, BLOCK | ACROSS)

    # The clock is the host's, until it is passed.
    expect_allowed(ann, "Play", "Step", "Reset", "Random", "Clear", "Open", allowed=False)
    expect(ann.scrubber).to_be_disabled()
    ann.canvas.press("Enter")
    expect(ann.alert).to_contain_text("only the host")
    host.click("Step")
    expect_all(everyone, BLOCK | UPRIGHT)
    in_live_pane(host, f"Pass the clock to {handle(ann)}")
    assert serious_violations(host.page) == []
    host.click("Close")
    expect_strip(ben, f"{handle(ann)} has the clock")
    ann.click("Play")
    ben.run_past(5)
    ann.click("Pause")
    ann.go_to(100)
    for tab in everyone:
        tab.expect_counts(generation=100)
    ann.click("You have the clock")
    expect_allowed(ann, "Step", allowed=False)

    # While drawing is locked, a drag moves the view.
    host.click("Everyone may draw")
    expect_strip(ann, "Drawing is locked")
    expect_allowed(ann, "Draw", "Erase", "Paste", allowed=False)
    assert serious_violations(ann.page, "body") == []
    draw(ann, DOMINO)
    ann.click("Follow the host")
    host.click("Drawing is locked")
    expect_allowed(ann, "Draw")
    expect_all(everyone, BLOCK | ACROSS)

    # A reload keeps each one's place, and the host's rights.
    names = [handle(tab) for tab in everyone]
    for tab in everyone:
        tab.reload()
    assert [handle(tab) for tab in everyone] == names
    expect_all(everyone, BLOCK | ACROSS)
    expect_allowed(host, "Step")

    # A guest whose server is killed draws on, and the stroke arrives once it is back.
    ann.expect_outage()
    second.kill()
    expect_strip(ann, "Reconnecting…")
    draw(ann, DOMINO)
    second.restart()
    wait_for_room(ann)
    expect_all(everyone, BLOCK | ACROSS | DOMINO)

    # With both killed, the room keeps every acknowledged edit, and whose it was.
    for tab in (host, ben):
        tab.expect_outage()
    draw(host, OWN)
    expect_all([ann], BLOCK | ACROSS | DOMINO | OWN)
    second.kill()
    first.restart()
    second.restart()
    for tab in everyone:
        wait_for_room(tab)
    ben.reload()
    expect_all(everyone, BLOCK | ACROSS | DOMINO | OWN)
    host.click("Undo")
    expect_all(everyone, BLOCK | ACROSS | DOMINO)

    # A guest keeps a copy, is removed, and has the drawing from before.
    in_live_pane(ben, "Keep a copy")
    expect(dialog(ben, "Share")).to_contain_text("It is in My boards")
    expect(ben.button("End the room")).to_be_hidden()
    in_live_pane(host, f"Remove {handle(ben)}", "Remove", "Close")
    expect(dialog(ben, "You were removed")).to_be_visible()
    ben.click("OK")
    ben.zoom = 16
    expect_all([ben], OWN)
    expect(ben.part("room")).to_be_hidden()
    expect(cards(ben)).to_have_count(2)
    ben.click("Open <b>Lesson</b> (edited)")
    ben.expect_counts(generation=100, population=9)
    ben.visit(path)
    expect(dialog(ben, "You were removed")).to_be_visible()

    # Those who are there at the end keep the board as their own.
    in_live_pane(host, "End the room", "End it for everyone")
    for tab in (host, ann):
        expect(dialog(tab, "The room has ended")).to_contain_text("in My boards")
        tab.click("OK")
        tab.reload()
        expect_all([tab], BLOCK | ACROSS | DOMINO)
        expect_allowed(tab, "Step")
    ann.visit(path)
    expect(dialog(ann, "There is no such room")).to_be_visible()


def test_guests_work_on_copies_of_a_challenge_and_the_host_sees_them(petri, new_petri, second):
    host, ann = petri, new_petri(second.url)
    ben = new_petri(viewport=PORTRAIT, **TOUCH)
    host.open("3o!")
    path, _ = go_live(host)
    ann.visit(path)
    three = BLOCK - {(1, 1)}
    challenge = {"rle": "2o$o!", "at": "0,0", "x": 0, "y": 0, "zoom": 16, "goal": "still life"}
    challenge |= {"ask": "Hold <i>still</i>", "cells": 1, "area": "-3,-3,4,4"}
    host.click("Send a challenge")
    field = host.page.get_by_role("textbox", name="Link of a challenge")
    field.fill(f"{host.url}/?rle=3o!")
    host.click("Send")
    expect(dialog(host, "Send a challenge")).to_contain_text("not the link of a question")
    field.fill(f"{host.url}/?{urlencode(challenge)}")
    host.click("Send")
    wall = dialog(host, "The wall")
    expect(wall).to_contain_text("Hold <i>still</i>")
    ben.visit(path)  # a late joiner
    for guest in (ann, ben):
        expect(guest.button("Check")).to_be_visible()
    expect(wall).to_contain_text("0 of 2 solved")
    tile = wall.get_by_role("listitem").filter(has_text=handle(ann))
    expect(tile).to_contain_text("Working")
    untouched = tile.locator("img").get_attribute("src")

    # The picture follows the copy, which lasts through a visit to the shared board and a reload.
    ann.expect_cells(three)
    ann.click_cell((1, 1))
    expect(tile.locator("img")).not_to_have_attribute("src", untouched)
    ann.click("Back to the shared board")
    expect_all([ann], {(0, 0), (1, 0), (2, 0)})
    expect(ann.button("Check")).to_be_hidden()
    ann.click("Work on the challenge")
    ann.expect_counts(population=4)
    ann.reload()
    ann.expect_counts(population=4)
    ben.expect_counts(population=3)
    ann.click("Check")
    expect(tile).to_contain_text("Solved")
    expect(wall).to_contain_text("1 of 2 solved")
    expect_strip(ann, "The host sees that you solved it")
    assert serious_violations(host.page) == []

    host.click(f"Put the copy of {handle(ann)} on the shared board")
    host.expect_counts(population=4)
    tap(ben, "Look")
    ben.expect_counts(population=4)

    # One of Petri's own takes everyone to a new copy, and the end brings them back.
    host.click("1 of 2 solved")
    host.click("Send another")
    dialog(host, "Send a challenge").get_by_role("listitem").first.click()
    expect(wall).to_contain_text("0 of 2 solved")
    expect(ben.button("Check")).to_be_visible()
    expect(ann.button("Check")).to_be_visible()
    paste_link(ann, "rle=o!&ask=Why")  # even from another question
    expect_strip(ann, "Only you see this board")
    host.click("End the challenge")
    for guest in (ann, ben):
        expect(guest.button("Following the host")).to_be_visible()
        guest.expect_counts(population=4)

    # And one that is made in the share dialog.
    host.click("Share")
    host.page.get_by_role("tab", name="Challenge").click()
    host.page.get_by_role("textbox", name="Question").fill("Will it last?")
    host.click("Send to the room")
    expect(ann.button("Reveal")).to_be_visible()


def test_the_shared_board_does_not_answer_a_question(petri, new_petri):
    host, guest = petri, new_petri()
    host.open("2o!", ask="Will it last?")
    path, _ = go_live(host)
    guest.visit(path)
    expect(guest.button("Reveal")).to_be_visible()
    guest.click("Back to the shared board")
    for tab in (host, guest):
        tab.page.get_by_role("tab", name="Pattern", exact=True).click()
        expect(tab.page.get_by_text("until the host ends the challenge")).to_be_visible()
        expect(tab.part("headline")).to_be_hidden()

    # An answer that is pasted opens apart, and leaves the room's board alone.
    paste_link(host, "challenge=first-flight&answer=1,2,1")
    expect(host.part("result")).to_contain_text("Solved!")
    host.click("Back to the shared board")
    host.expect_counts(population=2)

    host.click("The wall")
    expect(dialog(host, "The wall")).to_contain_text("Will it last?")
    expect(dialog(host, "The wall")).not_to_contain_text("solved")
    host.click("End the challenge")
    for tab in (host, guest):
        expect(tab.part("headline")).to_have_text("Dies at generation 1")


def test_the_other_features_in_a_room_over_a_slow_line(petri, new_petri, server):
    with Relay(server.port, round_trip=0.15) as relay:
        host, guest = petri, new_petri(relay.url)
        guest.expect_outage()
        host.open("2o$2o!")
        path, _ = go_live(host)
        guest.visit(path)

        # A guest's pick from the Library joins the board, and does not replace it.
        guest.page.get_by_role("searchbox").fill("glider")
        guest.click("Glider")
        expect(guest.button("Stamp")).to_be_visible()
        guest.click_cell((-12, -6))
        host.expect_counts(population=9)

        # A stroke that is on its way when the line drops arrives once: one Undo takes it back.
        draw(guest, DOMINO)
        relay.drop()
        host.expect_counts(population=11)
        guest.click("Undo")
        for tab in (host, guest):
            tab.expect_counts(population=9)

        # Exporting and sharing stop nobody's clock.
        host.click("Play")
        guest.click("Export")
        with guest.page.expect_download():
            guest.click("Download")
        guest.press("Escape")
        guest.click("Share")
        guest.page.get_by_role("tab", name="Link").click()
        link = guest.page.get_by_role("textbox", name="Link", exact=True)
        expect(link).to_have_value(re.compile("rle="))
        guest.click("Close")
        host.run_past(host.generation + 3)
        host.pause()
        host.scrubber.press("Home")
        guest.expect_counts(generation=0)

        host.set_rule("B36/S23")
        expect(guest.rule).to_have_value("B36/S23")
        host.click("Compare")
        expect(guest.part("twin")).to_be_visible()
        expect(guest.button("Close the second board")).to_be_disabled()
        host.click("Compare")
        expect(guest.part("twin")).to_be_hidden()

        # Whatever replaces the board comes into view, and the guest is still following.
        guest.page.get_by_role("tab", name="Worlds").click()
        expect(guest.page.get_by_role("tabpanel")).to_have_attribute("aria-disabled", "true")
        far = b"#CXRLE Pos=9000,9000\nx = 3, y = 1, rule = B3/S23\n3o!"
        host.choose_file("far.rle", far)
        guest.expect_counts(population=3)
        wait_until(lambda: guest.ink() == host.ink() is not None, "the same picture")
        host.set_rule("ECA30")
        expect(guest.page.locator("body")).to_have_attribute("data-world", "line")
        expect(guest.button("Following the host")).to_be_visible()

        # A board of one's own leaves the room's alone, and Leave can be taken back.
        in_live_pane(guest, "Keep a copy", "Close")  # the list opens before the copy has come
        cards(guest).get_by_role("button", name="Open").click()
        expect_strip(guest, "Only you see this board")
        guest.click("Clear")
        guest.expect_counts(population=0)
        guest.click("Back to the shared board")
        guest.expect_counts(population=host.population)
        in_live_pane(guest, "Leave")
        expect_strip(host, "1 here")
        guest.click("Join a room")
        guest.click("Go back to your last room")
        expect_strip(host, "2 here")
        guest.page.close()


def test_each_person_reads_the_room_in_their_own_language(petri, new_petri, second):
    host, guest = petri, new_petri(second.url)
    host.open("2o$2o!")
    path, _ = go_live(host)
    guest.visit(f"{path}?lang=zh")
    guest.reload()
    expect_strip(guest, "2 人在线", "正在跟随主持人")
    assert (handle(host), handle(guest)) == ("Teal glider", "紫色蟾蜍")
    host.point_at((3, 3))
    expect(guest.part("cursor")).to_have_text("青绿滑翔机 · 主持人")

    host.click("Send a challenge")
    dialog(host, "Send a challenge").get_by_text("Hold still").click()
    expect(dialog(host, "The wall")).to_contain_text("Make a still life.")
    expect(dialog(host, "The wall")).to_contain_text("Violet toad")
    expect(guest.part("question")).to_contain_text("做一个静物。")
    guest.click("检查")
    expect(guest.part("result")).to_contain_text("棋盘是空的")


def test_a_room_on_a_phone(petri, new_petri):
    host, phone = petri, new_petri(viewport=PORTRAIT, **TOUCH)
    host.open("o40bo$o40bo$o40bo!", x=21)
    path, code = go_live(host)
    host.click("Play")
    phone.visit()
    tap(phone, "Menu", "Join a room")
    phone.page.get_by_role("textbox", name="Join code").fill(code)
    tap(phone, "Join")
    expect_strip(phone, "2 here", "Following the host")
    phone.expect_counts(population=6)
    wait_until(lambda: survey(phone)["pixels"] > 0, "cells that are wider than a phone")
    controls = phone.page.evaluate(CONTROLS)
    assert [each for each in controls if not each["isOnScreen"]] == []
    assert all(each["side"] >= 44 for each in controls if "here" in each["name"])

    # Drawing does not pause the room, and a lock puts the tools away.
    tap(phone, "Draw")
    phone.canvas.tap()
    expect(host.part("cursor")).to_have_text(handle(phone))
    host.run_past(host.generation + 3)
    host.click("Everyone may draw")
    expect(phone.button("Done")).to_be_hidden()
    expect_allowed(phone, "Draw", allowed=False)

    # A small pattern after a wide one has the host's zoom, and Compare's bar leaves it room.
    paste_link(host, "rle=2o$2o!&zoom=16")
    phone.expect_counts(population=4)
    wait_until(lambda: (ink := phone.ink()) and ink[2] - ink[0] > 28, "cells of 16 pixels")
    host.click("Compare")
    expect(phone.part("twin")).to_be_visible()
    expect(phone.button("Close the second board")).to_be_hidden()
    host.click("Compare")

    # A guest can let in the next.
    tap(phone, "2 here")
    expect(phone.part("live-qr-code").locator("path")).to_have_attribute("d", re.compile("M"))
    expect_qr_code(phone, host.url + path)


def test_a_hosts_crowded_strip_fits_a_phone(petri, new_petri):
    host, guest = new_petri(viewport=PORTRAIT, **TOUCH), petri
    host.open("2o$2o!")
    path, _ = go_live(host)
    guest.visit(path)
    in_live_pane(host, f"Pass the clock to {handle(guest)}", "Close", "Send a challenge")
    dialog(host, "Send a challenge").get_by_text("Hold still").tap()
    expect(host.button("End the challenge")).to_be_in_viewport(ratio=1)
    assert host.page.evaluate("document.documentElement.scrollWidth") == PORTRAIT["width"]


def test_a_room_that_is_full_closed_or_expired_says_so(new_petri, start_server):
    server = start_server("--max-room-guests", "1", "--max-room-idle-days", "3")
    host, ann, ben = (new_petri(server.url) for _ in range(3))
    host.open("2o$2o!")
    path, _ = go_live(host)
    ann.visit(path)
    ann.click("Share")
    expect(dialog(ann, "Share")).to_contain_text("kept for 3 days")
    ben.page.goto(server.url + path)
    expect_strip(ben, "The room is full")
    ann.click("Leave")
    ben.expect_counts(population=4)

    host.click("Share")
    host.page.get_by_role("checkbox", name="New guests may join").uncheck()
    in_live_pane(ben, "Leave")
    expect_strip(host, "1 here")
    ben.page.evaluate("localStorage.removeItem('petri.rooms')")
    ben.visit(path)
    expect(dialog(ben, "The room is closed")).to_be_visible()

    host.page.close()
    for tab in (ann, ben):
        tab.expect_outage()
    server.kill()
    with closing(sqlite3.connect(server.data_dir / "links.sqlite3")) as database, database:
        database.execute("UPDATE rooms SET expires_at = 0")
    server.restart()
    ann.visit(path)
    expect(dialog(ann, "There is no such room")).to_contain_text("3 days")
