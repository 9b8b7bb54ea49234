"""Live rooms over real sockets. The host is on one process, and guests on both."""

import base64
import json
import sqlite3
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from tests.support import reference
from tests.support.client import BoardClient
from tests.support.rooms import RoomClient, block, new_room, post, stroke
from tests.support.waiting import wait_until

GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n"
GLIDER_CELLS = reference.picture(".o. ..o ooo")
PLACED_GLIDER = f"#CXRLE Pos=0,0\n{GLIDER}"
R_PENTOMINO = reference.picture(".oo oo. .o.")


@pytest.fixture
def party(pair, connect):
    """Opens a room, with its host, a guest on the same process, and one on the other."""

    def open_room(*text, **fields):
        room = new_room(pair[0].url, *text, **fields)
        host = connect(pair[0], room, room["secret"]).enter()
        return room, host, connect(pair[0], room).enter(), connect(pair[1], room).enter()

    return open_room


def refusal(answer):
    assert answer["type"] == "error", answer
    return answer["message"]


def test_everyone_sees_each_edit_and_the_same_generation(party):
    _, host, near, far = party()
    far.draw(R_PENTOMINO)
    for page in (host, near, far):
        page.sees(R_PENTOMINO)
    host.do("play")
    frame = far.frame_that(lambda frame: frame.generation >= 5)
    assert frame["playing"]
    # A process that had to compile first shows a late generation, which outgrows the view.
    expected = reference.run(R_PENTOMINO, frame.generation)
    assert frame.population == len(expected)
    assert frame.cells == {(x, y) for x, y in expected if -32 <= x < 64 and -32 <= y < 64}
    host.do("seek", generation="30")
    host.do("step")
    for page in (host, near, far):
        frame = page.frame_that(lambda frame: frame.generation == 31 and not frame["playing"])
        assert frame.cells == reference.run(R_PENTOMINO, 31)


def test_undo_takes_back_only_ones_own_edit_and_leaves_the_clock(party, pair, connect):
    room, host, near, far = party()
    near.draw(block(0, 0))
    host.do("seek", generation="7")
    far.sees(block(0, 0))
    far.draw(block(10, 0))
    assert "nothing of yours" in refusal(host.change("undo"))
    reloaded = connect(pair[1], room, near.secret).enter()
    assert reloaded.id == near.id
    assert reloaded.event("edited")["undoable"] == 1
    reloaded.change("undo")
    assert host.sees(block(10, 0)).generation == 7
    near.change("redo")
    far.sees(block(0, 0) | block(10, 0))


def test_undoing_a_clear_brings_everyones_board_back(party):
    _, host, near, far = party()
    far.draw(block(0, 0))
    host.do("seek", generation="9")
    host.edit({"kind": "clear"})
    near.draw(block(5, 5))
    assert far.sees(block(5, 5)).generation == 0
    host.change("undo")
    assert far.sees(block(0, 0)).generation == 9


def test_a_floating_selection_moves_on_though_others_draw_meanwhile(party):
    _, host, near, far = party()
    near.draw(block(0, 0))
    carry = {
        "kind": "carry",
        "lift": 7,
        "area": ["0", "0", "1", "1"],
        "pose": [0, False],
        "dy": "0",
    }
    near.edit(carry | {"dx": "4"})
    far.draw(block(0, 10))
    near.edit(carry | {"dx": "8"})
    host.sees(block(8, 0) | block(0, 10))


def test_a_pause_never_goes_back_past_someones_edit(party):
    _, host, _, far = party(playing=True)
    far.frame_that(lambda frame: frame.generation > 3)
    far.draw(block(0, 0))
    host.do("pause", generation="0")
    assert host.frame_that(lambda frame: not frame["playing"]).cells == block(0, 0)


def test_an_edit_or_a_copy_during_a_replay_is_of_the_generation_that_was_shown(party):
    _, host, near, _ = party("x = 3, y = 3, rule = B2/S\n2o$obo$bo!\n")
    near.draw(block(5, 5))
    host.do("seek", generation="1500")
    near.send("undo")
    host.event("edited", by_others=True, touched=False)
    assert host.do("write", area=["0", "0", "1", "1"])["generation"] == "1500"
    near.send("redo")
    host.events.clear()
    host.event("edited", by_others=True, touched=True)
    frame = host.frame_after(host.draw(block(0, 0)))
    assert frame["start"] == "1500"


def test_a_held_page_edits_and_copies_the_generation_on_its_screen(party):
    _, host, _, far = party(PLACED_GLIDER, playing=True, speed=10)
    held = far.frame_that(lambda frame: frame.generation > 1).generation
    far.do("hold", generation=str(held))
    later = host.frame_that(lambda frame: frame.generation > held + 2)
    assert later["playing"]
    assert far.do("write")["generation"] == str(held)
    far.draw(reference.run(GLIDER_CELLS, held), state=0)
    host.sees(set())


def test_the_server_enforces_rights(party, pair, connect):
    room, host, near, far = party()
    for kind, fields in {
        "play": {},
        "pause": {},
        "step": {},
        "seek": {"generation": "5"},
        "speed": {"speed": 5},
        "compare": {},
        "describe": {"credits": {"name": "Mine"}},
        "pass-clock": {"member": far.id},
        "lock": {"locked": True},
        "close": {"closed": True},
        "remove": {"member": near.id},
        "renew-code": {},
        "challenge": {},
        "show-attempt": {"member": near.id},
        "end": {},
    }.items():
        assert "Only the host" in refusal(far.ask(kind, **fields)), kind
    for edit in ({"kind": "clear"}, {"kind": "rule", "rule": "B36/S23"}):
        assert "Only the host" in refusal(far.edit(edit))

    host.do("lock", locked=True)
    host.do("pass-clock", member=far.id)
    far.event("room", clock=far.id, locked=True)
    assert "locked" in refusal(near.edit(stroke(block(0, 0))))
    far.draw(block(4, 4))
    far.do("step")
    assert "Only the host" in refusal(far.ask("lock", locked=False))

    host.do("remove", member=far.id, erases=True)
    assert far.event("parted")["reason"] == "removed"
    assert connect(pair[0], room, far.secret).event("parted")["reason"] == "removed"
    near.event("room", clock=0, locked=True)
    near.frame_that(lambda frame: frame.generation == 1 and not frame.cells)

    host.do("close", closed=True)
    assert connect(pair[1], room).event("parted")["reason"] == "closed"
    assert connect(pair[1], room, near.secret).enter().id == near.id


def test_ending_a_room_leaves_each_member_its_board(party, pair, connect):
    room, host, near, far = party()
    near.draw(block(0, 0))
    far.sees(block(0, 0))
    host.do("end")
    for page in (host, near, far):
        parted = page.event("parted")
        assert parted["reason"] == "ended"
        assert "2o$2o!" in parted["text"]
    assert connect(pair[1], room).event("parted")["reason"] == "missing"
    assert connect(pair[1], {"id": "nonsense"}).event("parted")["reason"] == "missing"


def test_handles_cursors_and_the_hosts_view_reach_everyone(party, pair, connect):
    room, host, near, far = party()
    members = host.event_that("members", lambda event: len(event["members"]) == 3)["members"]
    assert len({each["handle"] for each in members}) == 3
    far.send("point", at=["1.5", "-2"])
    host.event_that("cursors", lambda event: [far.id, ["1.5", "-2"]] in event["moved"])
    near.send("lead", sight={"x": "9", "y": "9", "zoom": "9"})
    sight = {"x": "1", "y": "2", "zoom": "3"}
    host.send("lead", sight=sight)
    assert far.event("sight")["sight"] == sight
    late = connect(pair[1], room).enter()
    assert late.event("sight")["sight"] == sight
    far.socket.close()
    here = [0, near.id, late.id]
    host.event_that("members", lambda event: [each["id"] for each in event["members"]] == here)


def test_each_page_on_one_process_reads_its_own_language(pair, connect):
    room = new_room(pair[0].url, GLIDER)
    host = connect(pair[0], room, room["secret"]).enter()
    chinese = connect(pair[0], room, language="zh").enter()
    english = connect(pair[0], room).enter()

    def handles(page):
        event = page.event_that("members", lambda event: len(event["members"]) == 3)
        return [member["handle"] for member in event["members"]]

    assert handles(chinese) == ["青绿滑翔机", "紫色蟾蜍", "琥珀信标"]
    assert handles(english) == ["Teal glider", "Violet toad", "Amber beacon"]
    assert refusal(chinese.ask("end")) == "只有主持人才能这样做。"
    assert refusal(english.ask("end")) == "Only the host can do that."
    verdicts = []
    for page in (chinese, english):  # who share one search
        page.send("watch", fate=100)
        page.next_frame()  # which returns the credit for the frame that starts the search
        verdicts.append(json.dumps(page.event("fate", status="found"), ensure_ascii=False))
    assert ["滑翔机" in verdict for verdict in verdicts] == [True, False]
    host.do("end")
    assert chinese.event("parted")["message"] == "主持人已结束这个房间。"
    assert english.event("parted")["message"] == "The host has ended this room."


def test_a_change_that_is_sent_again_counts_once(party, pair, connect):
    room, host, near, _ = party()
    near.draw(block(0, 0))
    near.draw(block(4, 0))
    assert "no state" in refusal(near.edit(stroke(block(8, 0), state=5)))
    near.change("undo")
    again = connect(pair[1], room, near.secret, near.page).enter()
    again.serial = 1
    again.draw(block(4, 0))
    assert "refused" in refusal(again.edit(stroke(block(8, 0))))
    assert again.change("undo")["type"] == "done"
    again.draw(block(12, 0))
    host.sees(block(0, 0) | block(12, 0))


def test_old_edits_are_folded_and_a_late_process_agrees(pair, connect):
    room = new_room(pair[0].url)
    host, cells = connect(pair[0], room, room["secret"]).enter(), set()
    for index in range(150):
        added = {(x + index % 7 * 3, y + index % 5 * 3) for x, y in R_PENTOMINO}
        host.draw(added)
        host.do("step")
        cells = reference.step(cells | added)
    late = connect(pair[1], room, room["secret"]).enter()
    late.look(-100, -100, 200, 200)
    frame = late.sees(cells)
    assert frame.generation == 150
    assert int(frame["span"][0]) > 100
    for _ in range(10):
        assert late.change("undo")["type"] == "done"


def test_a_long_jump_can_be_cut_short_for_everyone(party):
    _, host, _, far = party("x = 3, y = 3, rule = B2/S\n2o$obo$bo!\n")
    seq = host.send("seek", generation=str(10**9))
    assert far.event("busy", target=str(10**9))
    host.do("cancel")
    host.event("done", seq=seq)
    reached = int(host.do("step")["generation"])
    assert reached < 10**9
    far.frame_that(lambda frame: frame.generation == reached)


def test_play_stops_loops_and_outruns_any_number_at_the_fastest_speed(party):
    _, host, _, far = party(GLIDER)
    host.do("play", stop="6")
    far.frame_that(lambda frame: frame.generation == 6 and not frame["playing"])
    host.do("play", loop=["10", "2"])
    far.frame_that(lambda frame: frame.generation < 6 and frame["playing"])
    host.do("play")
    host.do("speed", speed="max")
    assert far.frame_that(lambda frame: frame.generation > 10**6).population == 5


def test_guests_explain_export_share_and_see_the_hosts_comparison(party):
    _, host, _, far = party(PLACED_GLIDER, credits={"name": "<b>Lesson</b>"})
    host.do("seek", generation="4")
    far.frame_that(lambda frame: frame.generation == 4)
    far.send("watch", fate=100)
    assert "ship" in json.dumps(far.event("fate", status="found")["verdict"])
    assert (
        base64.b64decode(far.do("export", suffix=".gif", first="0", last="3")["data"])[:3] == b"GIF"
    )
    assert "rle=" in far.do("share", x="0", y="0", zoom="1", speed=30)["path"]
    assert len(far.do("past", area=["0", "0", "9", "9"], count=3)["layers"]) == 3
    assert far.do("measure", area=["0", "0", "9", "9"])["found"] == ["1", "1", "3", "3"]
    assert refusal(host.ask("compare", comparison={"difference": "nonsense"}))
    host.do("compare", comparison={"difference": "cell:1,0"})
    assert far.event_that("room", lambda e: e["comparison"])["credits"] == {"name": "<b>Lesson</b>"}
    assert far.frame_that(lambda frame: "twin" in frame.planes)["compare"]["count"] != "0"


def test_the_server_judges_attempts_and_the_host_shows_one(party, pair):
    _, host, near, far = party()
    assert "no question" in refusal(host.ask("challenge", query="rle=3o!"))
    with BoardClient(pair[0].url) as own:
        own.open("#CXRLE Pos=0,0\nx = 2, y = 2\n2o$o!\n")
        challenge = {"ask": "Make it still.", "goal": "still life", "cells": 1}
        link = own.do("share", x="0", y="0", zoom="1", speed=30, challenge=challenge)["path"]
    host.do("challenge", query=link)
    sent = far.event_that("room", lambda event: event["challenge"])["challenge"]["id"]

    def hand_in(page, cells):
        page.do(
            "attempt", challenge=sent, text=f"#CXRLE Pos=0,0\nx = 4, y = 3\n{cells}\n", check=True
        )

    hand_in(near, "b2o$o2bo$b2o!")  # a still life, but by too many changes
    hand_in(far, "2o$2o!")
    hand_in(far, "o!")
    cards = {}
    while len(cards) < 2:
        cards |= {card["member"]["id"]: card for card in host.event("wall")["cards"]}
    assert (cards[near.id]["solved"], cards[far.id]["solved"]) == (False, True)
    assert base64.b64decode(cards[far.id]["picture"])[1:4] == b"PNG"
    assert [card["member"]["id"] for card in near.event("wall")["cards"]] == [near.id]
    host.do("show-attempt", member=far.id)
    near.sees(block(0, 0))
    host.do("challenge")
    assert "over" in refusal(near.ask("attempt", challenge=sent, text=GLIDER))


def test_limits_on_guests_and_their_edits(party, pair, connect):
    room, host, near, _ = party()
    assert "16 KB" in refusal(near.edit(stroke((x, 0) for x in range(5000))))
    assert host.edit(stroke((x, 0) for x in range(5000)))["type"] == "done"
    # A quick processor fills even the largest square in time. This takes five times as long.
    fill = {"kind": "fill", "area": ["0", "0", "0", str(2**24)], "density": 0.5, "seed": 1}
    assert "hold up everyone" in refusal(near.edit(fill))
    assert "restored" in refusal(host.ask("restore", entries=[], generation="0"))
    for _ in range(2):
        connect(pair[1], room).enter()
    host.event_that("members", lambda event: len(event["members"]) == 5)
    assert connect(pair[0], room).event("parted")["reason"] == "full"


def test_pages_that_stall_or_flood_hold_nobody_up(party):
    _, host, stalled, far = party(GLIDER, playing=True, speed=60)
    stalled.look(width=2000, height=2000, scale=1)  # and it never returns a credit
    last = [stalled.send("edit", edit=stroke(block(100, 100))) for _ in range(5000)][-1]
    far.draw(block(-20, -20))
    seen = host.frame_that(lambda frame: block(-20, -20) <= frame.cells)
    host.frame_that(lambda frame: frame.generation > seen.generation + 30)
    assert stalled.event("done", seq=last - 4999)
    assert not any(event.get("seq") == last for event in stalled.events)


def test_a_crowd_gets_every_edit_though_they_are_made_in_batches(pair, connect):
    room = new_room(pair[0].url)
    host = connect(pair[0], room, room["secret"]).enter()
    guests = [connect(pair[0], room).enter() for _ in range(3)]
    tabs = [connect(pair[0], room, guest.secret).enter() for guest in guests * 2]
    cells = set()
    for command in ("pause", "play"):
        host.do(command)
        for guest in guests:
            added = block(len(cells), 0)
            guest.send("edit", edit=stroke(added))
            cells |= added
        for page in (host, *guests, *tabs):
            page.sees(cells)
    for tab in tabs:
        tab.event("edited", undoable=2, by_others=True)


def test_an_idle_room_is_kept_for_the_time_that_it_states_and_no_longer(pair, connect):
    room = new_room(pair[0].url)
    with RoomClient(pair[0].url, room["id"]) as guest:
        days = guest.event("room")["keep_days"]
    with closing(sqlite3.connect(pair[0].data_dir / "links.sqlite3", timeout=60)) as database:

        def value(query):
            with database:
                return database.execute(query, [room["id"]]).fetchall()[0][0]

        # The last write is the one that says that the guest has left.
        wait_until(lambda: not value("SELECT count(*) FROM room_presence WHERE room = ?"), "quiet")
        kept = value("SELECT expires_at - active_at FROM rooms WHERE id = ?")
        assert (days, round(kept)) == (7, 7 * 24 * 3600)
        value("UPDATE rooms SET expires_at = active_at WHERE id = ? RETURNING id")
    assert connect(pair[1], room).event("parted")["reason"] == "missing"


def test_a_code_leads_to_its_room_and_guessing_is_cut_off(start_server, connect):
    server = start_server("--max-wrong-codes-a-minute", "3")
    room = new_room(server.url)
    code = connect(server, room).event("room")["code"]
    assert post(f"{server.url}/api/rooms/find", {"code": f" {code.lower()} "})["id"] == room["id"]
    with urlopen(f"{server.url}/j/{code}") as page:
        assert page.url == f"{server.url}/r/{room['id']}"
        assert room["secret"] not in page.read().decode()
    statuses = []
    for guess in ("AAAAAA", "AAAAAB", "AAAAAC", code):
        with pytest.raises(HTTPError) as error:
            urlopen(f"{server.url}/j/{guess}")
        statuses.append(error.value.code)
    assert statuses == [404, 404, 404, 429]
