"""The Export dialog."""

import math

from playwright.sync_api import expect

import engine
from tests.e2e.patterns import R_PENTOMINO, R_PENTOMINO_CELLS
from tests.support import images, reference
from tests.support.cells import alive
from tests.support.waiting import wait_until


def choose(petri, *choices):
    for choice in choices:
        petri.page.get_by_role("radio", name=choice, exact=True).check()


def set_range(petri, first, last):
    petri.page.get_by_label("First generation").fill(str(first))
    petri.page.get_by_label("Last generation", exact=True).fill(str(last))


def download(petri, name):
    with petri.page.expect_download() as started:
        petri.click("Download")
    assert started.value.suggested_filename == name
    return started.value.path().read_bytes()


def test_the_board_in_every_format(petri):
    expected = [reference.run(R_PENTOMINO_CELLS, n) for n in range(21)]
    now, box = expected[12], images.with_margin(expected[12])
    petri.open(R_PENTOMINO, gen=12, name="My R")
    petri.expect_counts(generation=12)
    petri.click("Export")
    expect(petri.page.get_by_role("radio", name="Selection")).to_be_disabled()
    world = engine.loads(download(petri, "my-r.rle"))
    assert (alive(world.cells()), world.generation) == (now, 12)
    choose(petri, "PNG", "Dark")
    assert images.frames(download(petri, "my-r.png"), box, dark=True) == [now]
    choose(petri, "SVG", "Light")
    assert images.drawn(download(petri, "my-r.svg"), box).keys() == now
    choose(petri, "Animated GIF")
    set_range(petri, 5, "2e1")
    gif = download(petri, "my-r.gif")
    assert images.frames(gif, images.with_margin(*expected[5:])) == expected[5:]
    petri.click("Close")
    petri.click("Step")
    petri.expect_cells(expected[13])


def test_the_dialog_says_what_holds_for_the_chosen_file(petri):
    petri.open(R_PENTOMINO, rule="B36/S23")
    petri.click("Export")
    dialog = petri.page.get_by_role("dialog")
    expect(dialog).to_contain_text("keeps the whole pattern. It opens in Golly too.")
    choose(petri, "plaintext")
    expect(dialog).to_contain_text("the position and the generation. Golly would run it as Life")


def test_the_selection(petri):
    box = (-2, -1, 1, 4)
    expected = [images.inside(reference.run(R_PENTOMINO_CELLS, n), box) for n in range(12, 16)]
    petri.open(R_PENTOMINO, gen=12)
    petri.expect_counts(generation=12)
    petri.click("Select")
    petri.drag(box[:2], box[2:])
    petri.click("Export")
    assert alive(engine.loads(download(petri, "pattern.rle")).cells()) == expected[0]
    choose(petri, "Animated GIF")
    set_range(petri, 12, 15)
    assert images.frames(download(petri, "pattern.gif"), box) == expected


def test_a_long_export_shows_progress_and_can_be_cancelled(petri):
    downloads = []
    petri.page.on("download", lambda started: downloads.append(started.suggested_filename))
    petri.open(zoom=1)
    petri.click("Random")
    wait_until(lambda: petri.population > 1000, "the soup")
    petri.click("Export")
    choose(petri, "Animated GIF")
    expect(petri.button("Play")).to_be_visible()
    dialog, generation = petri.page.get_by_role("dialog"), petri.generation
    for last, cause in [("soon", "whole number"), ("5,000", "2,000 frames")]:
        set_range(petri, 0, last)
        petri.click("Download")
        expect(dialog.get_by_role("alert")).to_contain_text(cause)

    set_range(petri, 0, 1999)
    petri.click("Download")
    bar = dialog.get_by_role("progressbar")
    wait_until(lambda: bar.evaluate("bar => bar.position") > 0, "some progress")
    petri.click("Cancel")
    expect(dialog).to_contain_text("Cancelled.")
    expect(bar).to_be_hidden()
    petri.click("Close")
    assert downloads == []
    petri.click("Step")
    petri.expect_counts(generation=generation + 1)


def test_a_picture_frames_the_view_or_leaves_out_escaped_ships(petri):
    block = {(0, 0), (1, 0), (0, 1), (1, 1)}
    petri.open("2o$2o99$101bo$102bo$100b3o!", name="Left")
    petri.click("Export")
    expect(petri.page.get_by_role("radio", name="What is in view")).to_be_hidden()
    choose(petri, "PNG", "Light", "Without escaped ships")
    assert images.frames(download(petri, "left.png"), (-2, -2, 3, 3)) == [block]
    choose(petri, "Animated GIF")
    set_range(petri, 0, 0)
    assert images.frames(download(petri, "left.gif"), (-2, -2, 3, 3)) == [block]
    choose(petri, "PNG", "What is in view")
    canvas = petri.canvas.bounding_box()
    across, down = (math.ceil(canvas[side] / 32) for side in ("width", "height"))
    view = (-across, -down, across - 1, down - 1)
    assert images.frames(download(petri, "left.png"), view) == [block]
    choose(petri, "RLE")
    assert engine.loads(download(petri, "left.rle")).population == 9
