"""The twin of a board and the count of differing cells, against plain references."""

import json
import random
from urllib.request import urlopen

import numpy as np
import pytest

import engine
from engine.explain import explain_cell
from engine.jobs import finish
from tests.support.client import BoardClient
from tests.support.reference import picture, run, step, sweep
from webapp.protocol.api import GhostRequest
from webapp.routes.paste_preview import reshape

START = picture(".oo oo. .o.")
BODY = "b2o$2o$bo!"


def text(rule, body=BODY):
    return f"#CXRLE Pos=0,0\nx = 3, y = 3, rule = {rule}\n{body}"


def plane(frame, name):
    left, top = int(frame["left"]), int(frame["top"])
    return {(left + x, top + y) for y, x in np.argwhere(frame.planes[name]).tolist()}


def level(client, answer):
    frame = client.frame_after(answer)
    while "twin" not in frame.planes:
        assert not frame["compare"]["problem"]
        frame = client.next_frame()
    return frame


def stroke(cell):
    return {"kind": "stroke", "x": str(cell[0]), "y": str(cell[1]), "state": 1, "points": [0, 0]}


@pytest.mark.parametrize(
    ("rule", "difference", "parted", "second_step"),
    [
        ("B3/S23:T40,40", "order:sweep", set(), lambda cells: sweep(cells, 40)),
        ("B3/S23", "rule:HighLife", set(), lambda cells: step(cells, (3, 6))),
        ("B3/S23", "cell:1,1", {(1, 1)}, step),
    ],
)
def test_the_twin_follows_edits_undo_and_seeking_and_its_link(
    server, rule, difference, parted, second_step
):
    def expected(generation, edits):
        first, second = START, START
        for now in range(generation + 1):
            drawn = {cell for at, cell in edits if at == now}
            first, second = (step(first), second_step(second)) if now else (first, second)
            first, second = first | drawn, (second | drawn) ^ (parted if now == 2 else set())
            second = first ^ (parted if now == 2 else set()) if now <= 2 else second
        return first, second

    def check(client, answer, edits):
        frame = level(client, answer)
        first, second = expected(frame.generation, edits)
        assert (frame.cells, plane(frame, "twin")) == (first, second)
        assert plane(frame, "differing") == first ^ second
        assert frame["compare"]["count"] == str(len(first ^ second))
        return frame.generation

    chance, edits, now = random.Random(4), [], 0
    with BoardClient(server.url) as client:
        client.open(text(rule))
        client.do("compare", comparison={"difference": difference, "split": "2"})
        for _ in range(40):
            move = chance.choice(["draw", "seek", "step", "back", "undo"])
            if move == "draw" and now >= max((at for at, _ in edits), default=0):
                edits.append((now, (chance.randrange(-2, 5), chance.randrange(-2, 5))))
                answer = client.do("edit", edit=stroke(edits[-1][1]))
            elif move == "undo" and edits:
                edits.pop()
                answer = client.do("undo")
            elif move in ("step", "back"):
                answer = client.do(move)
            else:
                answer = client.do("seek", generation=str(chance.randrange(10)))
            now = check(client, answer, edits)

        client.do("seek", generation="12")
        edits.append((12, (0, 0)))
        client.do("edit", edit=stroke((0, 0)))
        path = client.do("share", x="0", y="0", zoom="8", speed=20)["path"]
    with urlopen(f"{server.url}/api/link{path}") as response:
        link = json.load(response)
    with BoardClient(server.url) as client:
        client.open(link["pattern"]["text"], 12)
        client.do("compare", comparison=link["compare"])
        assert check(client, client.do("seek", generation="14"), edits) == 14


def test_the_count_covers_cells_out_of_view_and_play_keeps_step(server):
    with BoardClient(server.url) as client:
        client.open(text("B3/S23"))
        client.look(0, 0, 8, 8)
        client.do("compare", comparison={"difference": "cell:5000,0"})
        client.do("compare", comparison={"difference": "cell:1,0"})
        client.do("speed", speed=600)
        answer, generation = client.do("play"), 0
        while generation < 100:
            frame = level(client, answer)
            generation = frame.generation
        differing = run(START, generation) ^ run(START - {(1, 0)}, generation)
        assert frame["compare"]["count"] == str(len(differing))
        assert len(differing) > frame.planes["differing"].sum()


def test_a_soup_and_a_clear_keep_the_rule_on_both_boards(server):
    soup = {"left": "-5", "top": "-5", "width": 10, "height": 10, "density": 0.4, "seed": 1}
    with BoardClient(server.url) as client:
        client.open(text("B3/S23:T10,10"))
        client.do("compare", comparison={"difference": "order:sweep"})
        cells = level(client, client.do("edit", edit={"kind": "soup", **soup})).cells
        assert plane(level(client, client.do("step")), "twin") == sweep(cells, 10)
        assert level(client, client.do("edit", edit={"kind": "clear"}))["compare"]["count"] == "0"
        assert plane(level(client, client.do("undo")), "twin") == sweep(cells, 10)


def test_an_endless_jump_can_be_cut_short_and_a_bad_difference_leaves_the_board(server):
    with BoardClient(server.url) as client:
        client.open(text("B3/S23:T40,40"))
        assert "can differ by" in client.ask("compare", comparison={"difference": "x"})["message"]
        level(client, client.do("compare", comparison={"difference": "order:random7"}))
        client.send("seek", generation=str(10**15))
        client.event("busy")
        frame = level(client, client.do("pause"))
        assert 0 < frame.generation == int(frame["compare"]["generation"]) < 10**15

        client.do("reset")
        frame = client.frame_after(client.do("edit", edit={"kind": "rule", "rule": "B3/S23"}))
        assert "finite grid" in frame["compare"]["problem"]
        assert client.frame_after(client.do("step")).cells == step(START)
        assert plane(level(client, client.do("undo")), "twin") == START


@pytest.mark.parametrize(
    "rule", ["B3/S23:T6,6@sweep", "B2/S/3:K6*,6@random7", "LifeHistory:P6,6@sweep"]
)
def test_an_ordered_rule_is_explained_truly_and_its_ghost_advances(rule):
    world = engine.loads(text(rule))
    foretold = {
        (x, y, explain_cell(world, x, y).decision.next_state)
        for x in range(-4, 4)
        for y in range(-4, 4)
    }
    world.step()
    assert {cell for cell in foretold if cell[2]} == set(world.cells())
    ghost = {"text": text(rule), "advance_under": rule, "shown_under": rule}
    assert int(finish(reshape(GhostRequest(**ghost))).population) > 0
