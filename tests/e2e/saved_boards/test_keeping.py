"""Keeping drawings when a browser closes, evicts or never had its storage."""

import io
import zipfile

from playwright.sync_api import expect

from tests.e2e.patterns import GLIDER, GLIDER_CELLS
from tests.e2e.storage import cards
from tests.support.files import zipped

SPY_ON_STORAGE = """
window.databases = new Set();
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (...details) {
  databases.add(this);
  return transaction.apply(this, details);
};
window.timesAsked = 0;
navigator.storage.persist = async () => { timesAsked += 1; };
"""


def test_saving_goes_on_after_the_browser_closes_the_database(petri):
    petri.page.add_init_script(SPY_ON_STORAGE)
    petri.open()
    petri.page.evaluate("databases.forEach((database) => database.close())")
    petri.click_cell((1, 1))
    petri.expect_counts(population=1)
    expect(cards(petri)).to_have_count(1)
    expect(petri.page.get_by_text("storage is full or off")).to_be_hidden()
    petri.reload()
    petri.expect_cells({(1, 1)})


def test_lasting_storage_is_asked_for_once_there_is_a_drawing(petri):
    petri.page.add_init_script(SPY_ON_STORAGE)
    petri.open(GLIDER)
    assert petri.page.evaluate("timesAsked") == 0
    petri.click_cell((-4, 1))
    petri.click_cell((-6, 1))
    petri.expect_counts(population=7)
    assert petri.page.evaluate("timesAsked") == 1


def test_all_boards_move_to_another_browser_in_one_zip(petri, new_petri):
    for name, cell, gen in [("First", (-4, 1), 0), ("Second", (-6, 2), 4)]:
        petri.open(GLIDER, name=name, gen=gen)
        petri.click_cell(cell)
        petri.expect_counts(population=6)
    thumbnails = cards(petri).locator(".board-opener svg")
    pictures = thumbnails.evaluate_all("all => all.map((svg) => svg.innerHTML)")
    with petri.page.expect_download() as started:
        petri.click("Export all")
    assert started.value.suggested_filename == "petri-boards.zip"
    data = started.value.path().read_bytes()

    def bring(data):
        with friend.page.expect_file_chooser() as chooser:
            friend.click("Import")
        chooser.value.set_files({"name": "a.zip", "mimeType": "application/zip", "buffer": data})

    friend = new_petri()
    friend.open()
    friend.choose_file("petri-boards (1).zip", data)
    dialog = friend.page.get_by_role("dialog", name="My boards")
    expect(dialog).to_contain_text("Added 2 boards.")
    thumbnails = dialog.locator(".board-opener svg")
    assert thumbnails.evaluate_all("all => all.map((svg) => svg.innerHTML)") == pictures

    archive = zipfile.ZipFile(io.BytesIO(data))
    bring(zipped({"old/a.petri": archive.read(archive.namelist()[0]), "cut.petri": "{"}))
    expect(dialog.get_by_role("alert")).to_contain_text(
        "Added 0 boards, and had 1 board already. Left out 1 board. cut.petri:"
    )
    expect(dialog.get_by_role("listitem")).to_have_count(2)
    dialog.get_by_role("button", name="Open First").click()
    friend.expect_cells(GLIDER_CELLS | {(-4, 1)})
    friend.click("Undo")
    friend.expect_counts(population=5)
