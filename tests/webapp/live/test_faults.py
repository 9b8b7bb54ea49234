"""Long work can be stopped, and a command that fails changes nothing, over real sockets."""

import pytest

from tests.benchmarks.workloads import GLIDER, soup
from tests.support.client import BoardClient
from tests.support.server import Server

FAR = 10**12  # no test can wait for these rules to get there
TORUS = "B23/S23:T256,256"


@pytest.fixture
def board(server):
    with BoardClient(server.url) as board:
        board.look()
        yield board


def entry(generation, **edit):
    return {"generation": str(generation), "edit": edit}


def load(text):
    return entry(0, kind="load", text=text)


def dot():
    return {"kind": "stroke", "x": "20", "y": "20", "state": 1, "points": [0, 0]}


def present(board):
    """The generation, the rule and the cells, as a pattern file."""
    answer = board.do("write")
    return answer["generation"], answer["text"]


def base_at(*known):
    patterns = [f"#CXRLE Pos=0,0 Gen={g}\nx = 3, y = 3, rule = {TORUS}\n{GLIDER}" for g in known]
    return {"entry": 1, "patterns": patterns}


def open_far_on(board, *known):
    """Open chaos that was edited at generation FAR, with a base of only some generations."""
    entries = [load(soup(256, 256, TORUS)), entry(FAR, **dot())]
    board.do("restore", entries=entries, generation=str(known[-1]), base=base_at(*known))


def cancelled(board, kind, **fields):
    """Cancel a command once it is under way, and return its answer."""
    board.events.clear()
    seq = board.send(kind, **fields)
    board.event("busy")
    board.do("cancel")
    return board.event("done", "error", seq=seq)


def test_a_reset_that_must_replay_can_be_cancelled(board):
    open_far_on(board, FAR + 5)
    answer = cancelled(board, "reset")
    assert int(board.do("step")["generation"]) == int(answer["generation"]) + 1


def test_an_export_of_the_past_ends_where_the_board_was_even_if_cancelled(board):
    open_far_on(board, FAR + 5)
    before = present(board)
    assert board.do("export", suffix=".gif", first="0", last="3")["data"]
    assert present(board) == before
    assert cancelled(board, "export", suffix=".gif", first=str(FAR // 2))["data"] is None
    assert present(board) == before


def test_a_second_board_that_must_replay_keeps_no_command_waiting(board):
    open_far_on(board, FAR + 5)
    board.do("compare", comparison={"difference": "rule:B236/S23:T256,256"})
    assert board.frame_after(board.do("step"))["compare"].get("population") is None
    board.do("compare")
    assert "compare" not in board.frame_after(board.do("step"))


def test_an_undo_that_is_cancelled_has_undone(board):
    open_far_on(board, FAR)
    assert cancelled(board, "undo")["type"] == "done"
    assert board.ask("undo")["message"] == "There is nothing to undo."
    assert board.do("redo")["generation"] == str(FAR)


def test_a_stroke_after_an_undo_lands_where_the_undo_ends_whatever_follows(board):
    entries = [load(soup(256, 256, TORUS)), entry(20_000, **dot())]
    for follower in ("undo", "pause", "reset"):
        board.do("restore", entries=entries, generation="20000", base=base_at(20_000))
        board.send("undo")
        stroke = board.send("edit", edit=dot())
        board.do(follower)
        assert board.event("done", seq=stroke)["generation"] == "20000"


def test_a_jump_can_be_stopped_behind_a_flood_of_commands(board):
    board.open(soup(256, 256, TORUS))
    jump = board.send("seek", generation=str(FAR))
    for _ in range(1100):  # as from a key that is held down
        board.send("step")
    board.do("pause")
    assert int(board.event("done", seq=jump)["generation"]) < FAR


@pytest.fixture(scope="module")
def small_server(tmp_path_factory):
    flags = ["--max-board-mb", "16", "--max-message-mb", "1"]
    with Server(tmp_path_factory.mktemp("server"), *flags) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def small_board(small_server):
    with BoardClient(small_server.url) as board:
        board.look()
        yield board


def huge_fill():
    area = ["0", "0", "8191", "8191"]
    return {"kind": "fill", "area": area, "density": 0.5, "seed": 1, "states": 255}


MANY_STATES = f"x = 3, y = 3, rule = 345/2/256\n{GLIDER}"


def test_an_edit_that_does_not_fit_is_refused_and_leaves_nothing_to_undo(small_board):
    small_board.open(MANY_STATES)
    before = present(small_board)
    assert "16 MB" in small_board.ask("edit", edit=huge_fill())["message"]
    assert present(small_board) == before
    assert small_board.ask("undo")["message"] == "There is nothing to undo."


def test_a_board_plays_on_after_an_edit_that_its_second_board_has_no_room_for(small_board):
    small_board.open(MANY_STATES)
    small_board.do("compare", comparison={"difference": "rule:34/2/256"})
    small_board.frame_after(small_board.do("step"))
    fill = huge_fill() | {"area": ["0", "0", "1400", "1400"]}
    small_board.do("edit", edit=fill)
    frames = (small_board.frame_after({"seq": small_board.seq}) for _ in range(20))
    assert any("16 MB" in (frame["compare"]["problem"] or "") for frame in frames)
    play = small_board.do("play")
    assert any(small_board.frame_after(play).generation > 1 for _ in range(10))


def test_an_undo_that_fails_undoes_nothing(small_board):
    entries = [load(MANY_STATES), entry(0, **huge_fill()), entry(0, kind="clear")]
    small_board.do("restore", entries=entries, generation="0")
    small_board.do("edit", edit=dot())
    small_board.do("undo")
    before = present(small_board)
    assert "16 MB" in small_board.ask("undo")["message"]
    assert present(small_board) == before
    assert small_board.do("redo")["bounds"] == ["20"] * 4


def test_a_redo_that_fails_redoes_nothing(small_board):
    entries = [load(MANY_STATES), entry(0, **dot()), entry(0, **huge_fill())]
    small_board.do("restore", entries=entries, generation="0", undone=1)
    before = present(small_board)
    assert "16 MB" in small_board.ask("redo")["message"]
    assert present(small_board) == before
    assert small_board.do("undo")["bounds"] == ["0", "0", "2", "2"]


def test_a_restore_that_fails_leaves_the_board_before_it(small_board):
    small_board.open(GLIDER)
    small_board.do("edit", edit=dot())
    before = present(small_board)
    entries = [load(MANY_STATES), entry(0, **huge_fill())]
    assert "16 MB" in small_board.ask("restore", entries=entries, generation="0")["message"]
    assert present(small_board) == before
    assert small_board.do("undo")["bounds"] == ["0", "0", "2", "2"]


def test_a_board_larger_than_a_message_reopens_in_pieces(small_board):
    text = soup(1000, 1000)
    small_board.open(text)
    whole = present(small_board)
    entries = [load(text), load(text)]
    assert len(text) * 2 > 2**20
    answer = small_board.restore_in_pieces(2**19, entries=entries, generation="0")
    assert answer["type"] == "done"
    assert present(small_board) == whole


def test_a_large_board_opens_in_place_of_one_that_has_filled_the_memory(small_board):
    small_board.open(soup(900, 900, "B23/S23"))
    assert "16 MB" in small_board.ask("seek", generation=str(FAR))["message"]
    entries = [load(soup(1500, 1500))] * 2
    answer = small_board.restore_in_pieces(2**19, entries=entries, generation="0")
    assert answer["type"] == "done", answer


def test_pieces_that_pass_the_memory_limit_are_refused_and_the_board_goes_on(small_board):
    small_board.open(GLIDER)
    entries = [load("b" * 2**20 + "o!")] * 17
    answer = small_board.restore_in_pieces(2**19, entries=entries, generation="0")
    assert "16 MB" in answer["message"]
    assert small_board.frame_after(small_board.do("step")).population == 5


def test_a_board_that_is_full_of_edits_can_still_undo_and_reopen(small_server, small_board):
    small_board.open(GLIDER)
    stamp = {
        "kind": "stamp",
        "text": f"#C {'x' * 10**5}\nx = 1, y = 1, rule = B3/S23\no!",
        "left": "0",
        "top": "0",
    }
    answers = [small_board.ask("edit", edit=stamp) for _ in range(200)]
    assert answers[0]["type"] == "done", answers[0]
    assert "16 MB" in answers[-1]["message"]
    small_board.do("undo")
    kept = [entry(0, **stamp) for answer in answers if answer["type"] == "done"]
    with BoardClient(small_server.url) as reopened:
        answer = reopened.restore_in_pieces(2**19, entries=[load(GLIDER), *kept], generation="0")
    assert answer["type"] == "done"
