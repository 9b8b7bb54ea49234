"""Worlds that only HashLife can run, in the page."""

import gzip
import re

from playwright.sync_api import expect

import engine
from engine import formats
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.view import Box
from tests.e2e.patterns import EXPLOSIVE
from tests.support import reference

GLIDER = reference.picture(".o. ..o ooo")


def test_drawing_hits_the_right_cell_after_a_jump_past_2_to_the_53(petri):
    far = 2**68
    petri.open("bo$2bo$3o!", x=far, y=far, zoom=16)
    petri.go_to("2^70")
    petri.expect_counts(generation=2**70, population=5)
    petri.click_cell((far - 5, far + 4))
    petri.expect_cells({(x + far, y + far) for x, y in GLIDER} | {(far - 5, far + 4)})


def test_at_full_speed_the_steps_keep_doubling(petri):
    petri.visit("/?pattern=gosper-glider-gun&speed=max&play=1")
    petri.run_past(2**18)
    generation = petri.pause()
    # The gun adds a glider of 5 cells every 30 generations.
    assert abs(petri.population - generation // 6) < 100


def test_a_wireworld_circuit_jumps_to_a_billion(petri):
    # An electron goes round a loop of 6 cells, and each time sends another down the wire.
    petri.open(".BA$C2.9C$.2C!", rule="WireWorld", x=6, y=1, zoom=24)
    petri.expect_counts(generation=0, population=14)
    head, tail, wire = petri.colours((2, 0), (1, 0), (0, 1))
    petri.go_to("1e9")
    petri.expect_counts(generation=10**9, population=14)
    # 10^9 is 4 past a multiple of 6, and the loop's electron left (2, 0) at each multiple.
    assert petri.colours((0, 1), (1, 2), (2, 2)) == [head, tail, wire]
    along = petri.colours(*((x, 1) for x in range(4, 12)))
    assert along == [wire, tail, head, wire, wire, wire, wire, tail]


def test_a_steady_jump_says_how_long_it_has_left(petri):
    petri.open("b2o$2o$bo!", rule=f"{EXPLOSIVE}:T300,300")
    petri.go_to("1e12")
    estimate = re.compile(r"now at [\d,]+, about \d+ (days|years) left")
    expect(petri.part("status")).to_have_text(estimate, timeout=60_000)
    petri.click("Cancel")
    expect(petri.part("status")).to_be_empty()


def test_a_macrocell_of_a_trillion_cells_opens_runs_and_is_exported(petri):
    blocks = Quadtree.filled(Box.at(0, 0, 2, 2))
    for power in range(2, 21):
        blocks = blocks.pasted(blocks.moved(2**power, 0))
        blocks = blocks.pasted(blocks.moved(0, 2**power))
    petri.open()
    petri.choose_file("blocks.mc.gz", gzip.compress(formats.write(Pattern(blocks), ".mc").encode()))
    petri.expect_counts(generation=0, population=4**20)
    petri.go_to("1e12")
    petri.expect_counts(generation=10**12, population=4**20)
    for width, shown in {390: "1.0995e12", 1920: "1,099,511,627,776"}.items():
        petri.page.set_viewport_size({"width": width, "height": 720})
        expect(petri.part("population")).to_have_text(shown)
    petri.click("Export")
    dialog = petri.page.get_by_role("dialog")
    expect(dialog).to_be_visible()
    dialog.get_by_role("radio", name="macrocell", exact=True).check()
    with petri.page.expect_download() as download:
        petri.click("Download")
    saved = engine.load(download.value.path())
    assert (saved.generation, saved.snapshot().cells) == (10**12, blocks)
