"""Boards that releases have saved. They must always open: add files, never edit one."""

import json

import pytest
from playwright.sync_api import expect

from tests.e2e.patterns import GLIDER_CELLS, row, shifted
from tests.e2e.storage import EXCHANGE, SAVED, cards, plant, sample, stored_records, stored_rows
from tests.support import reference
from tests.support.waiting import wait_until

FIRST_SAVE = sample("version-1.json")
[FIRST_RECORD] = FIRST_SAVE["records"]
# Opening this one writes nothing, as it has no changes to send.
QUIET_RECORD = FIRST_RECORD | {"pending": []}


def random_cells(left: int, top: int, side: int, seed: int) -> reference.Cells:
    """A square at density one half, by SplitMix64 as docs/protocol.md defines it."""
    cells = set()
    for index in range(side * side):
        z = (seed + (index + 1) * 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        if z ^ z >> 31 < 2**63:
            cells.add((left + index % side, top + index // side))
    return cells


def cells_of_every_edit() -> reference.Cells:
    """The samples' cells at generation 5, before their last strokes."""
    cells = reference.run(random_cells(0, 0, 8, seed=7), 2) | row(-8, -6, 0)
    cells = {(x, y) for x, y in cells if not (0 <= x <= 2 and 0 <= y <= 2)}
    cells |= random_cells(14, 0, 4, seed=9)
    cells = cells - row(-8, -6, 0) | {(-10, 4), (-10, 5), (-10, 6)}
    cells |= shifted(GLIDER_CELLS, -10, -10)
    return reference.run(cells, 3, births=(3, 6))


CELLS = cells_of_every_edit()


def expect_sample(petri):
    cells = CELLS | {(-14, 0)}
    petri.zoom = 8
    petri.expect_counts(generation=5, population=len(cells))
    petri.expect_cells(cells)
    expect(petri.rule).to_have_value("B36/S23")
    expect(petri.part("speed")).to_have_text("10 gen/s")
    expect(petri.page).to_have_title("Every edit · Petri")
    petri.click("Redo")
    petri.expect_cells(cells | {(-14, 2)})
    for _ in range(10):
        petri.click("Undo")
    petri.expect_cells(GLIDER_CELLS)


@pytest.mark.parametrize("name", ["version-1.json", "version-2.json"])
def test_a_save_opens(petri, name):
    save = sample(name)
    plant(petri, save["records"], save["localStorage"])
    petri.visit()
    expect_sample(petri)


def test_a_downloaded_drawing_opens(petri):
    petri.open()
    petri.choose_file("every-edit.petri", (SAVED / "version-1.petri").read_bytes())
    expect_sample(petri)


def test_a_migrated_save_is_whole(petri):
    plant(petri, FIRST_SAVE["records"], FIRST_SAVE["localStorage"])
    petri.visit()
    wait_until(lambda: not stored_records(petri)[0]["pending"], "the pending changes")
    [header] = stored_records(petri)
    assert (header["id"], header["version"]) == (FIRST_RECORD["id"], 2)
    petri.reload()
    expect_sample(petri)


def test_a_migration_that_is_cut_off_leaves_the_old_record(petri):
    plant(petri, [QUIET_RECORD])
    petri.zoom = 8
    petri.visit()
    # The header is the last row of a write, so the entries have been put by then.
    petri.page.evaluate("""() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (row) {
        if (row.version) throw new DOMException("", "QuotaExceededError");
        return put.call(this, row);
      };
    }""")
    petri.click_cell((-14, 0))
    expect(petri.page.get_by_text("storage is full or off")).to_be_visible()
    assert stored_rows(petri) == [QUIET_RECORD]
    petri.reload()
    petri.expect_counts(generation=5, population=len(CELLS))


def test_a_tab_of_the_first_version_keeps_its_record_and_its_database(petri):
    """The old tab is played by a page that holds the record and never closes its database."""
    old = petri.new_tab()
    [(key, bookmark)] = FIRST_SAVE["localStorage"].items()
    plant(old, [QUIET_RECORD], {key: json.dumps(json.loads(bookmark) | {"holder": "old tab"})})
    old.page.evaluate("() => { window.kept = indexedDB.open('petri', 1); }")
    petri.zoom = 8
    petri.visit()
    petri.click_cell((-14, 4))
    petri.expect_counts(population=len(CELLS) + 1)
    assert QUIET_RECORD in stored_records(old)

    old.page.evaluate(EXCHANGE, [FIRST_RECORD | {"name": "Old", "revision": "next"}])
    petri.reload()
    petri.expect_cells(CELLS | {(-14, 4)})
    expect(cards(petri)).to_have_count(2)
    petri.click("Open Old")
    petri.expect_cells(CELLS | {(-14, 0)})
