"""A board that fits the server's memory reopens. One that does not is kept, and the page works."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.e2e.patterns import BLOCK, GLIDER
from tests.e2e.storage import cards, plant, sample, stored_bases, stored_rows
from tests.support.waiting import wait_until

# The smallest limit on a message, and boards that pass it as a 4096 soup passes the default.
MESSAGE_MB, SOUP_SIDE, TORUS_SIDE, NOISE_SIDE = 1, 1024, 1500, 900
MESSAGE_BYTES = MESSAGE_MB * 2**20
SMALL_BOARDS = ("--max-board-mb", "8")
[RECORD] = sample("version-1.json")["records"]
LOAD_GLIDER = {"kind": "load", "text": f"x = 3, y = 3, rule = B3/S23\n{GLIDER}\n"}
LARGE_SOUP = {"kind": "soup", "left": "0", "top": "0", "width": 8192, "height": 8192}
LARGE_SOUP |= {"density": 0.5, "seed": 1}


@pytest.fixture
def host(start_server):
    return start_server("--max-message-mb", str(MESSAGE_MB), "--workers", "1", hosted=True)


def noise(seed: int) -> tuple[str, int]:
    """A pattern file that fills over half of a message, and its population."""
    choices = random.Random(seed)
    body = "$\n".join("".join(choices.choices("bo", k=NOISE_SIDE)) for _ in range(NOISE_SIDE))
    header = f"#CXRLE Pos=0,0\nx = {NOISE_SIDE}, y = {NOISE_SIDE}, rule = B3/S23"
    return f"{header}\n{body}!\n", body.count("o")


def old_record(*edits: dict, **drawing: object) -> dict:
    """A record of version 1."""
    entries = [{"generation": "0", "edit": edit} for edit in edits]
    drawing = {"entries": entries, "undone": 0, "generation": "0"} | drawing
    return RECORD | {"name": "Large", "drawing": drawing, "pending": []}


def expect_page_to_work(petri):
    petri.click("Step")
    petri.expect_counts(generation=1)
    petri.click("Reset")
    petri.expect_counts(generation=0)
    petri.click("Clear")
    petri.expect_counts(population=0)


def test_a_board_whose_base_is_larger_than_a_message_reopens(new_petri, host):
    petri = new_petri(host.url)
    petri.open(BLOCK, rule=f"B1357/S1357:T{TORUS_SIDE},{TORUS_SIDE}", speed="max")
    petri.click("Soup options")
    petri.page.get_by_label("Size", exact=True).select_option(str(SOUP_SIDE))
    petri.press("Escape")
    petri.click("Random")
    petri.run_past(TORUS_SIDE)

    def has_large_base() -> bool:
        petri.canvas.click()  # a base follows an edit that would be slow to replay
        return len(json.dumps(stored_bases(petri))) > MESSAGE_BYTES

    wait_until(has_large_base, "a large base")
    generation, population = petri.pause(), petri.population
    petri.reload()
    petri.expect_counts(generation=generation, population=population)
    expect(petri.alert).to_be_empty()
    assert stored_bases(petri), "the base was refused"

    entries = [
        entry for row in stored_rows(petri) if row["id"][1] == "entries" for entry in row["value"]
    ]
    [base] = stored_bases(petri)
    old = new_petri(host.url)
    plant(old, [old_record(entries=entries, base=base, generation=str(generation))])
    old.visit()
    old.expect_counts(generation=generation, population=population)
    expect(old.alert).to_be_empty()


def test_two_loads_that_are_together_larger_than_a_message_outlast_a_lost_line(new_petri, host):
    petri = new_petri(host.url)
    petri.expect_outage()
    petri.open()
    patterns = [noise(1), noise(2)]
    for text, population in patterns:
        petri.choose_file("noise.rle", text.encode())
        petri.expect_counts(population=population)
    assert len(json.dumps(stored_rows(petri))) > MESSAGE_BYTES
    host.kill()
    expect(petri.part("status")).to_contain_text("Offline")
    host.restart()
    expect(petri.part("status")).not_to_contain_text("Offline")
    expect_page_to_work(petri)
    for _, population in reversed(patterns):
        petri.click("Undo")
        petri.expect_counts(population=population)
    expect(petri.alert).to_be_empty()


def test_an_old_record_that_is_larger_than_a_message_opens(new_petri, host):
    petri = new_petri(host.url)
    (first, first_population), (second, population) = noise(1), noise(2)
    plant(petri, [old_record({"kind": "load", "text": first}, {"kind": "load", "text": second})])
    petri.visit()
    petri.expect_counts(population=population)
    petri.click("Undo")
    petri.expect_counts(population=first_population)
    expect_page_to_work(petri)


def test_an_undo_or_redo_that_does_not_fit_changes_nothing(new_petri, start_server):
    petri = new_petri(start_server(*SMALL_BOARDS).url)
    petri.zoom = 8
    block = {"kind": "load", "text": f"x = 2, y = 2, rule = B3/S23\n{BLOCK}\n"}
    plant(
        petri,
        [old_record(LOAD_GLIDER, LARGE_SOUP, block, LARGE_SOUP, undone=1) | {"shelf": "recent"}],
    )
    petri.visit()
    for button in ("Undo", "Redo"):
        petri.reload()
        petri.click(button)
        expect(petri.alert).to_contain_text("memory")
        petri.expect_counts(population=4)
    # The server would make these on another board than the page's if it had moved.
    petri.click_cell((-10, -10))
    petri.expect_counts(population=5)
    petri.click("Undo")
    petri.expect_counts(population=4)
    petri.click("Undo")
    expect(petri.alert).to_contain_text("memory")
    petri.click("Redo")
    petri.expect_counts(population=5)
    petri.reload()
    petri.expect_counts(population=5)


def test_a_board_that_does_not_fit_is_kept_and_opens_from_its_file(new_petri, start_server):
    server = start_server()
    petri = new_petri(server.url)
    petri.expect_outage()
    plant(petri, [old_record(LOAD_GLIDER, LARGE_SOUP) | {"shelf": "recent"}])
    petri.visit()
    population = petri.population

    def expect_refusal():
        expect(petri.alert).to_contain_text("kept as it was", timeout=60_000)
        expect(petri.alert).to_contain_text("memory")
        petri.expect_counts(population=0)

    def download(button) -> bytes:
        with petri.page.expect_download() as event:
            button.click()
        assert event.value.suggested_filename.endswith(".petri")
        return Path(event.value.path()).read_bytes()

    server.restart(*SMALL_BOARDS)
    expect_refusal()
    offered = download(petri.button("Download"))
    expect_page_to_work(petri)
    petri.choose_file("block.rle", f"x = 2, y = 2\n{BLOCK}".encode())
    petri.expect_counts(population=4)

    petri.reload()
    listed = cards(petri)
    expect(listed).to_have_count(1)
    kept = json.loads(download(listed.get_by_role("button", name="Download")))
    del kept["savedAt"], kept["thumbnail"]  # which only a card has
    assert kept == json.loads(offered)
    listed.get_by_role("button", name="Open").click()
    expect_refusal()

    elsewhere = new_petri()
    elsewhere.open()
    elsewhere.choose_file("large.petri", offered)
    elsewhere.expect_counts(population=population)
    elsewhere.click("Undo")
    elsewhere.expect_counts(population=5)
