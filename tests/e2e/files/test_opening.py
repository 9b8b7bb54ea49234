"""Opening by file, drop and paste, and saving."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from tests.e2e.driver import Petri
from tests.e2e.patterns import BLOCK, BLOCK_CELLS, GLIDER, GLIDER_CELLS, shifted
from tests.support.rule_files import DRIFT, DRIFTER

FILE = f"""#CXRLE Pos=500,-200 Gen=12
#N <b>Walker</b>
#O Richard Guy
#C Found in 1969.
x = 3, y = 3, rule = B36/S23
{GLIDER}
"""


def note(petri):
    return petri.page.locator("[data-part=note]")


def choose(petri, text):
    petri.choose_file("walker.rle", text.encode())


def drop(petri, text, **others):
    """Drop a file, and others whose names have "_" for "."."""
    transfer = petri.page.evaluate_handle(
        """(files) => {
          const transfer = new DataTransfer();
          for (const [name, text] of Object.entries(files)) {
            transfer.items.add(new File([text], name.replace("_", ".")));
          }
          return transfer;
        }""",
        {"walker_rle": text} | others,
    )
    petri.canvas.dispatch_event("dragover", {"dataTransfer": transfer})
    expect(petri.page.get_by_text("Drop a pattern file")).to_be_visible()
    petri.canvas.dispatch_event("drop", {"dataTransfer": transfer})


@pytest.mark.parametrize("give", [choose, drop, Petri.paste])
def test_a_file_opens_paused_and_in_view(petri, give):
    petri.open(BLOCK, play=1)
    give(petri, FILE)
    petri.expect_counts(population=5, generation=12)
    expect(petri.button("Play")).to_be_visible()
    expect(petri.rule).to_have_value("B36/S23")
    expect(note(petri)).to_have_text(
        "Opened <b>Walker</b> by Richard Guy: RLE, rule B36/S23, 5 cells."
    )
    petri.locate_camera()
    petri.expect_cells(shifted(GLIDER_CELLS, 500, -200))


def test_the_words_of_a_file_are_shown_as_text(petri):
    petri.open()
    choose(petri, FILE)
    expect(petri.page.get_by_role("heading", name="<b>Walker</b>")).to_be_visible()
    expect(petri.page.get_by_role("tabpanel")).to_contain_text("By Richard GuyFound in 1969.")


def test_a_bad_file_is_explained_and_changes_nothing(petri):
    petri.expect_refusal()
    petri.open(BLOCK)
    choose(petri, FILE.replace("B36/S23", "Nonsense"))
    expect(petri.alert).to_contain_text("Nonsense")
    petri.expect_cells(BLOCK_CELLS)
    petri.click("Dismiss the error")
    expect(petri.alert).to_have_text("")


def test_a_saved_file_opens_as_the_same_board(petri):
    petri.open(GLIDER, gen=8, name="My glider")
    petri.click("Export")
    with petri.page.expect_download() as download:
        petri.click("Download")
    petri.press("Escape")
    assert download.value.suggested_filename == "my-glider.rle"
    petri.click("Clear")
    petri.expect_counts(population=0)
    petri.choose_file("saved.rle", download.value.path().read_bytes())
    petri.expect_counts(generation=8, population=5)
    petri.locate_camera()
    petri.expect_cells(shifted(GLIDER_CELLS, 2, 2))


def test_one_of_several_patterns_is_picked(petri):
    petri.open(BLOCK)
    dialog = petri.page.get_by_role("dialog", name="Pick a pattern")
    post = f"Try this:\n[code]\n{FILE}[/code]\nor this:\n[code]\nx = 3, y = 1\n3o!\n[/code]"
    petri.paste(post)
    expect(dialog.get_by_role("listitem")).to_have_count(2)
    petri.press("Escape")
    petri.expect_cells(BLOCK_CELLS)
    petri.paste(post)
    dialog.get_by_role("button", name="3 cells").click()
    petri.expect_counts(population=3)

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("walker.rle", FILE)
        archive.writestr("drifter.rle", DRIFTER)
        archive.writestr("Drift.rule", DRIFT)
        archive.writestr("broken.rle", "x = 1, y = 1, rule = B9/S\no!")
    petri.choose_file("all.zip", packed.getvalue())
    dialog.get_by_role("button", name="drifter.rle").click()
    expect(petri.rule).to_have_value("Drift")
    expect(note(petri)).to_contain_text("broken.rle in the zip file cannot be opened")


def test_a_rule_file_may_come_alone_or_before_with_or_after_its_pattern(petri):
    def named(name):
        return DRIFT.replace("Drift", name), DRIFTER.replace("Drift", name)

    petri.expect_refusal()
    petri.open(BLOCK)
    rule, pattern = named("Before")
    petri.choose_file("Before.rule", rule.encode())
    expect(petri.rule).to_have_value("Before")
    petri.expect_counts(population=4)
    petri.set_rule("LifeHistory")
    expect(petri.page.get_by_role("button", name="State to draw with: alive")).to_be_visible()

    # It has fewer states than the board now, so it is only offered.
    petri.paste(named("Fewer")[0])
    expect(petri.page.get_by_role("button", name="Fewer rule file")).to_be_visible()
    expect(petri.rule).to_have_value("LifeHistory")

    drop(petri, pattern)
    expect(note(petri)).to_contain_text("rule Before, 2 cells")
    rule, pattern = named("With")
    drop(petri, pattern, With_rule=rule)
    expect(note(petri)).to_contain_text("rule With, 2 cells")
    rule, pattern = named("After")
    drop(petri, pattern)
    expect(petri.alert).to_contain_text("drop that on the page")
    petri.choose_file("After.rule", rule.encode())
    expect(note(petri)).to_contain_text("rule After, 2 cells")
    expect(petri.alert).to_have_text("")


def test_every_written_format_opens_again(petri):
    petri.open(GLIDER)
    for name in ("RLE", "plaintext", "Life 1.06", "macrocell"):
        petri.click("Export")
        petri.page.get_by_role("radio", name=name).check()
        with petri.page.expect_download() as download:
            petri.click("Download")
        petri.press("Escape")
        petri.choose_file("saved", download.value.path().read_bytes())
        expect(note(petri)).to_contain_text(f"{name}, rule B3/S23, 5 cells", ignore_case=True)
