"""One-dimensional worlds show their generations stacked, in frames and in pictures."""

import base64
from io import BytesIO
from math import comb
from urllib.request import urlopen

import numpy as np
from click.testing import CliRunner
from PIL import Image

from tests.support import images
from tests.support.client import BoardClient
from tests.support.reference import pascal, stacked_rows
from webapp.cli.run import run


def file_of(rule):
    return f"#CXRLE Pos=0,0\nx = 1, y = 1, rule = {rule}\no!"


def expect(board, cells, **header):
    """Frames may lack rows while they are replayed, but show no wrong ones."""
    while True:
        frame = board.next_frame()
        if frame["seq"] == board.applied and header.items() <= frame.items():
            assert frame.cells <= cells
            if frame.cells == cells:
                return frame


def do(board, kind, **fields):
    board.applied = board.do(kind, **fields)["seq"]


def test_frames_stack_the_story_through_steps_edits_undo_and_pans(server):
    with BoardClient(server.url) as board:
        board.open(file_of("ECA30"))
        do(board, "seek", generation="9")
        assert expect(board, stacked_rows(30, {0}, 9))["stacked"] == ["-9", "-9", "9", "0"]

        stroke = {"kind": "stroke", "x": "20", "y": "0", "state": 1, "points": [0, 0]}
        do(board, "edit", edit=stroke)
        do(board, "seek", generation="25")
        expect(board, stacked_rows(30, {0}, 25, {9: {20}}))
        do(board, "back")
        expect(board, stacked_rows(30, {0}, 24, {9: {20}}))
        do(board, "undo")
        do(board, "seek", generation="24")
        expect(board, stacked_rows(30, {0}, 24))

        do(board, "seek", generation="900")
        board.look(left=700, top=-96)
        seen = images.inside(stacked_rows(30, {0}, 900), (700, -96, 795, -1))
        expect(board, seen, left="700")


def test_the_stack_is_there_far_ahead_far_out_and_only_since_the_line_began(server):
    with BoardClient(server.url) as board:
        far = 2**40
        board.open(file_of("ECA90"))
        board.look(left=far - 32)
        do(board, "seek", generation=str(far + 15))
        later = {(far + x, y) for x, y in pascal(15)}
        # All the binomials of the rows just before a power of two are known from their own ends.
        before = {
            (far - back - 2 * k, -15 - back)
            for back in range(1, 18)
            for k in range(17)
            if comb(far - back, k) % 2 and back + 2 * k <= 32
        }
        expect(board, later | before, left=str(far - 32))

        # Every fourth row of Pascal's triangle is the triangle again, four times as wide.
        board.look(left=-128, top=-128, scale=2)
        do(board, "seek", generation="120")
        expect(board, {(x - 96, y - 96) for x, y in pascal(30)}, scale=2)

        board.open("#CXRLE Pos=0,0\nx = 1, y = 1, rule = B/S0\no!", generation=5)
        do(board, "edit", edit={"kind": "rule", "rule": "ECA90"})
        do(board, "seek", generation="12")
        expect(board, pascal(7), scale=0)


def test_pictures_show_the_stack(server, tmp_path):
    box = images.with_margin(pascal(12))
    with BoardClient(server.url) as board:
        board.open(file_of("ECA90"), generation=12)
        png = base64.b64decode(board.do("export", suffix=".png")["data"])
        assert images.frames(png, box) == [pascal(12)]

    (tmp_path / "one.rle").write_text(file_of("ECA90"))

    def saved(name, *options):
        arguments = [str(tmp_path / "one.rle"), "--gens", "12", "-o", str(tmp_path / name)]
        assert CliRunner().invoke(run, [*arguments, *options]).exit_code == 0
        return (tmp_path / name).read_bytes()

    assert set(images.drawn(saved("a.svg"), box)) == pascal(12)
    assert images.frames(saved("a.gif", "--from", "10"), box) == [pascal(n) for n in (10, 11, 12)]

    with urlopen(f"{server.url}/api/worlds/rule-90.png") as answer:
        card = Image.open(BytesIO(answer.read())).convert("RGBA").getchannel("A")
    ys, xs = np.nonzero(np.array(card.crop(card.getbbox()).resize((63, 32), Image.NEAREST)))
    assert set(zip(xs - 31, ys - 31, strict=True)) == pascal(31)
    with urlopen(f"{server.url}/preview.png?rle=o!&rule=ECA90&gen=299") as answer:
        assert np.count_nonzero(np.array(Image.open(BytesIO(answer.read())))) == len(pascal(299))


def test_the_inspector_speaks_of_three_cells_and_the_search_for_a_fate_is_short(server):
    with BoardClient(server.url) as board:
        board.send("watch", cell=["1", "0"], fate=100_000)
        board.open(file_of("ECA30:T101"))
        why = board.next_frame()["why"]
        assert why["situation"] == "Dead, in the middle of the three cells 100"
        assert (why["outcome"], why["clause"], why["note"]) == ("is born", "bit 4 of 30 is 1", "")
        assert board.event("fate", status="found")["searched"] == 4000
