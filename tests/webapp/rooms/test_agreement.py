"""The page's real client code in a room on two processes, through lost lines and crashes."""

import json
import subprocess

import pytest

from tests.support import fuzzing
from tests.support.rooms import block, new_room
from tests.support.server import ROOT

SCRIPT = ROOT / "tests" / "js" / "stateful" / "room.js"
ROUNDS_A_SEED = 12


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_clients_that_edit_undo_play_and_reconnect_end_with_equal_cells(
    start_server, request, database
):
    flags = ["--max-room-undo", "12"]  # so that old edits are folded all the time
    if database == "postgres":
        flags += ["--database-url", request.getfixturevalue("postgres").new_database()]
    first = start_server(*flags)
    servers = first, start_server(*flags, "--data-dir", str(first.data_dir))
    for seed in range(database == "postgres", 2 * fuzzing.ROUNDS, 2):
        arguments = [str(seed), str(ROUNDS_A_SEED), *(f"{server.url}/" for server in servers)]
        command = ["node", "--experimental-websocket", SCRIPT, *arguments]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as node:
            for line in node.stdout:
                if line.startswith("kill"):
                    servers[int(line.split()[1])].restart()
        assert node.returncode == 0
        # Otherwise the acts have stopped testing what they are there for.
        assert all(json.loads(line).values()), line


def test_a_playing_room_survives_a_crash_with_every_answered_edit(start_server, connect):
    server = start_server()
    room = new_room(server.url, playing=True)
    guest, cells = connect(server, room).enter(), set()
    for index in range(10):
        guest.draw(block(4 * index, 0))
        cells |= block(4 * index, 0)
    seen = guest.sees(cells)
    server.restart()
    again = connect(server, room, guest.secret).enter()
    frame = again.next_frame()
    assert (again.id, frame.cells, frame["playing"]) == (guest.id, cells, True)
    assert frame["start"] == seen["start"]  # the generation of the last edit
    again.frame_that(lambda later: later.generation > seen.generation and later.cells == cells)
    again.change("undo")
    again.sees(cells - block(36, 0))


def test_edits_wait_out_a_crash_of_the_database(start_server, postgres, connect):
    server = start_server("--database-url", postgres.new_database())
    guest = connect(server, new_room(server.url)).enter()
    guest.draw(block(0, 0))
    postgres.crash()
    try:
        seq = guest.send("undo", serial=2)
    finally:
        postgres.start()
    guest.event("done", seq=seq)
    guest.frame_that(lambda frame: frame["seq"] == seq and not frame.cells)
