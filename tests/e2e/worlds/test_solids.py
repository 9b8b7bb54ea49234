"""Three-dimensional worlds: the solid, and editing a slice at a time."""

from io import BytesIO

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.e2e.axe import serious_violations
from tests.support.waiting import wait_until

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def coloured(petri):
    """How many of the solid's pixels are strongly coloured."""
    picture = Image.open(BytesIO(petri.page.screenshot(clip=petri.part("world").bounding_box())))
    return np.count_nonzero(np.ptp(np.array(picture.convert("RGB")), axis=2)[70:-60] > 45)


def in_slice(z, dx=0):
    return {(x + 4 + dx, 12 * z + y + 4 + dx) for x, y in GLIDER}


def test_cubes_are_drawn_by_the_slice_and_fly(petri):
    page, label = petri.page, petri.part("slice")
    petri.open(rule="3D5..7/6:T12", x=6, y=42)
    expect(label).to_have_text("z 3")
    for z in (3, 4):
        for cell in in_slice(z):
            petri.click_cell(cell)
        petri.press(".")
        petri.y += 12
    petri.expect_counts(population=10)
    expect(label).to_have_text("z 5")
    wait_until(lambda: coloured(petri) > 3000, "the glider, under the marked slice")
    petri.point_at((2, 61))
    expect(petri.part("position")).to_have_text("x 2  y 1  z 5")
    for name in ("Inspect", "Follow", "Space-time"):
        expect(petri.button(name)).to_be_hidden()
    assert serious_violations(page) == []

    # A stroke stops at the slice's edge, and so does a selection that is dragged over it.
    petri.drag((1, 62), (1, 55))
    petri.expect_counts(population=13)
    petri.click("Select")
    petri.drag((0, 57), (2, 62))
    expect(petri.part("edit-title")).to_have_text("3 \u00d7 3")
    petri.drag((1, 61), (5, 56))
    wait_until(
        lambda: petri.colours((5, 60), (5, 62), (1, 61)) == ["alive", "alive", "empty"], "it"
    )
    petri.press("Control+z", "Control+z", ",")
    petri.y -= 12

    for _ in range(5):
        petri.click("Step")
    petri.click("Step back")
    petri.expect_counts(generation=4, population=10)
    petri.visit(petri.share())
    expect(label).to_have_text("z 4")
    expect(petri.part("world-caption")).to_contain_text("Generation 4 on a 12\u00b3 cubic grid")
    petri.expect_cells(in_slice(4, dx=1))

    petri.set_rule("3D5..7/6:T40")
    expect(label).to_have_text("z 20")
    petri.expect_counts(population=10)
    petri.set_rule("Life")
    expect(petri.part("world")).to_be_hidden()
    expect(page.get_by_text("outside the fullest slice were dropped: 5.")).to_be_visible()
    petri.click("Undo")
    petri.expect_counts(population=10)
    petri.click("Export")
    page.get_by_label("RLE3").check()
    with page.expect_download() as download:
        petri.click("Download")
    text = download.value.path().read_text()
    assert text.endswith("x=3 y=3 z=2 rule=3D5..7/6\nbo$2bo$3o/bo$2bo$3o!\n")
    petri.click("Close")
    petri.click("Random")
    petri.pause()
    petri.click("Reset")
    wait_until(lambda: abs(petri.population - 0.35 * 20**3) < 250, "a soup of half the side")


def test_the_honeycomb_on_a_phone_and_in_a_frame(new_petri):
    petri = new_petri(viewport={"width": 390, "height": 844})
    petri.open(rule="Honeycomb/B1/S012345678:T5", x=7.5, y=12.5)
    expect(petri.canvas).to_be_hidden()
    petri.click("Edit slices")
    expect(petri.part("slice")).to_have_text("z 2")
    box = petri.canvas.bounding_box()
    # The middle of a slice is an octahedron.
    petri.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    petri.expect_counts(population=1)
    petri.click("Done")
    petri.click("Step")
    petri.click("Step")
    petri.click("Step back")
    petri.expect_counts(generation=1, population=9)  # a tetrahedron on each face
    link = petri.share()
    for address in (link, link.replace("/?", "/embed?")):
        petri.visit(address)
        petri.expect_counts(generation=1, population=9)
        wait_until(lambda: coloured(petri) > 500, "the star")
