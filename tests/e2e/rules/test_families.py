"""Arrows on von Neumann's cells, and the blocks of Margolus rules."""

from playwright.sync_api import expect

from tests.support.waiting import wait_until

# Whether the canvas has the colour of a cell's middle at each of some points in the window.
SAME_AS_MIDDLE = """(canvas, points) => {
  const box = canvas.getBoundingClientRect(), ratio = canvas.width / box.width;
  const [middle, ...others] = points.map(([x, y]) => String(canvas.getContext("2d")
    .getImageData((x - box.left) * ratio, (y - box.top) * ratio, 1, 1).data));
  return others.map((colour) => colour === middle);
}"""


def heading_of(petri, cell):
    """The way that an arrow points: near the cell's edge its tail is wide, and its tip is not."""
    [(x, y)], zoom = petri.points(cell), float(petri.zoom)
    tails = {"right": (-0.4, 0.1), "left": (0.41, 0.1), "up": (0.1, 0.41), "down": (0.1, -0.4)}
    points = [(float(x) + dx * zoom, float(y) + dy * zoom) for dx, dy in [(0, 0), *tails.values()]]
    found = petri.canvas.evaluate(SAME_AS_MIDDLE, points)
    return [name for name, is_inside in zip(tails, found, strict=True) if is_inside]


def test_arrows_are_drawn_inspected_and_turned(petri):
    petri.open("IJKL!", rule="JvN29", zoom=64)
    for x, way in enumerate(["right", "up", "left", "down"]):
        wait_until(lambda x=x, way=way: heading_of(petri, (x, 0)) == [way], f"an arrow {way}")
    petri.canvas.focus()
    petri.press("ControlOrMeta+a")
    petri.press("y")
    wait_until(lambda: heading_of(petri, (1, 0)) == ["down"], "the flipped arrow")
    petri.press("Escape")
    petri.click("Inspect")
    petri.click_cell((0, 0))
    expect(petri.part("why")).to_contain_text(
        "Ordinary right: it stays as it is (no pulse comes in)"
    )


def test_a_pasted_ball_keeps_its_direction_wherever_and_whenever_it_lands(petri):
    petri.open("$o!", rule="BBM")  # at the bottom left of its block, so it flies up and right
    petri.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    petri.go_to(1)
    petri.expect_cells({(1, 0)})
    petri.canvas.focus()
    petri.press("ControlOrMeta+a", "ControlOrMeta+c")
    petri.go_to(2)
    petri.expect_cells({(2, -1)})
    petri.canvas.focus()
    petri.point_at((-5, 4))
    petri.press("ControlOrMeta+v")
    expect(petri.button("Stamp")).to_be_visible()
    petri.click_cell((-5, 4))
    petri.expect_cells({(2, -1), (-6, 3)})
    petri.go_to(5)
    petri.expect_cells({(5, -4), (-3, 0)})
    petri.reload()
    petri.expect_counts(generation=5, population=2)
