"""The verdict, the census, labels, the inspector, and the marks of births and deaths."""

import re

from playwright.sync_api import expect

from engine import formats, library
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.view import Box
from tests.e2e.axe import serious_violations
from tests.e2e.patterns import GLIDER, R_PENTOMINO
from tests.support.waiting import wait_until

BLOCK_NAME = (library.name_for("xs4_33") or "4-cell still life").lower()
GLIDER_NAME = (library.name_for("xq4_153") or "p4 spaceship").lower()

# Keeps the words that the board's last painting wrote, with the place of each.
RECORD_LABELS = """() => {
  const prototype = CanvasRenderingContext2D.prototype;
  const { fillText, scale } = prototype;
  window.labels = [];
  prototype.scale = function (...rest) { labels = []; scale.apply(this, rest); };
  prototype.fillText = function (...rest) { labels.push(rest); fillText.apply(this, rest); };
}"""


# Keeps the colours in which whole paths are filled.
RECORD_PATHS = """() => {
  const prototype = CanvasRenderingContext2D.prototype;
  const { fill } = prototype;
  window.fills = new Set();
  prototype.fill = function (...rest) {
    if (rest[0] instanceof Path2D) fills.add(this.fillStyle);
    fill.apply(this, rest);
  };
}"""

# Keeps the area of the rectangles in the last path that had any.
RECORD_RECTANGLES = """() => {
  const prototype = CanvasRenderingContext2D.prototype;
  const { beginPath, rect } = prototype;
  let sum = 0;
  window.area = 0;
  prototype.beginPath = function () { sum = 0; beginPath.call(this); };
  prototype.rect = function (...box) { area = sum += box[2] * box[3]; rect.apply(this, box); };
}"""


def expect_labels(petri, *names):
    """Wait for these labels, and return the places of all."""

    def shown():
        labels = petri.page.evaluate("labels")
        return sorted(name.lower() for name, *_ in labels) == sorted(names) and [labels]

    return [(x, y) for _, x, y in wait_until(shown, f"the labels {names}")[0]]


def test_the_verdict_comes_unasked_and_its_census_leads_to_the_objects(petri):
    petri.open(R_PENTOMINO)
    petri.page.evaluate(RECORD_LABELS)
    expect(petri.part("headline")).to_have_text("Settles at generation 1,103", timeout=60_000)
    petri.part("headline").click()
    fate = petri.part("fate")
    expect(fate).to_contain_text("Observed")
    expect(fate.locator(".census .figure")).to_have_text([f"\u00d7 {n}" for n in "8644111"])

    gliders = fate.get_by_role("button", name="c/4 diagonal")
    gliders.click()
    expect(gliders).to_have_attribute("aria-pressed", "true")
    petri.expect_counts(generation=1103, population=116)
    wait_until(lambda: petri.page.evaluate("labels.length") >= 4, "the gliders' labels")
    fate.get_by_role("button", name="\u00d7 8").click()
    expect_labels(petri, *[BLOCK_NAME] * 8)
    assert serious_violations(petri.page) == []
    petri.press("Escape")
    expect_labels(petri)

    petri.click("Reset")
    petri.expect_counts(generation=0)
    petri.click("Go to generation 1,103")
    petri.expect_counts(generation=1103)
    petri.click("Clear")
    expect(fate).to_contain_text("Nothing here yet")
    petri.locate_camera()
    x, y = int(petri.x), int(petri.y)
    petri.drag((x, y), (x + 2, y))
    expect(fate).to_contain_text("Oscillator, period 2")
    expect(fate).to_contain_text("Proven")


def test_a_selection_has_its_own_fate_and_labels_follow_their_objects(petri):
    petri.open("bo$2bo$3o8$10b2o$10b2o!")  # the glider is on its way to the block
    petri.page.evaluate(RECORD_LABELS)
    petri.page.get_by_role("tab", name="Pattern").click()
    petri.press("s")
    petri.drag((-1, -1), (4, 4))
    expect(petri.part("fate")).to_contain_text("Spaceship, c/4 diagonal", timeout=60_000)
    petri.press("Escape")
    expect(petri.part("fate")).to_contain_text("at generation")
    petri.press("n")
    expect_labels(petri, BLOCK_NAME, GLIDER_NAME)

    petri.open(GLIDER, gen=2**70, x=2**68, y=2**68)
    petri.page.evaluate(RECORD_LABELS)
    expect(petri.part("headline")).to_contain_text("Spaceship")
    petri.point_at((2**68, 2**68))
    [(x, y)] = expect_labels(petri, GLIDER_NAME)
    petri.go_to(2**70 + 8)
    petri.expect_counts(generation=2**70 + 8)
    assert expect_labels(petri, GLIDER_NAME) == [(x + 32, y + 32)]


def test_an_unknown_fate_can_be_followed_further(petri):
    # So many cells are followed for only a few generations.
    blocks = Quadtree.filled(Box.at(0, 0, 2, 2))
    for power in range(2, 15):
        blocks = blocks.pasted(blocks.moved(2**power, 0))
        blocks = blocks.pasted(blocks.moved(0, 2**power))
    cells = blocks.pasted(Quadtree.filled(Box.at(-50, -50, 14, 1)))
    petri.open()
    petri.choose_file("blocks.mc", formats.write(Pattern(cells), ".mc").encode())
    petri.page.get_by_role("tab", name="Pattern").click()
    fate = petri.part("fate")
    expect(fate).to_contain_text(re.compile("Fate unknown.*for 8 generations"), timeout=60_000)
    petri.click("Look further")
    expect(fate).to_contain_text("for 30 generations")


def test_the_inspector_by_mouse_and_keys_and_the_marks(petri):
    petri.open("3o!", zoom=32)
    why = petri.part("why")
    petri.click("Inspect")
    petri.point_at((1, -1))
    expect(why).to_contain_text("Dead, with 3 live neighbours: it is born (B3).")
    petri.click_cell((0, 0))
    petri.point_at((5, 5))
    expect(why).to_contain_text("Alive, with 1 live neighbour: it dies (no S1).")
    petri.page.get_by_role("tab", name="Pattern").click()
    petri.click("Step")
    expect(why).to_contain_text("it is born")
    petri.press("c", "ArrowRight")
    expect(why).to_contain_text("Alive, with 2 live neighbours: it survives (S2).")
    expect(petri.part("announcer")).to_contain_text("it survives")

    petri.click("Draw")
    expect(why).to_be_hidden()
    petri.click("View options")
    petri.page.get_by_role("checkbox", name="Births and deaths").check()
    cells, doomed = [(0, 0), (2, 0), (1, -1), (1, 1), (1, 0), (0, 1)], "#ff6b7d"
    marked = ["born", "born", doomed, doomed, "alive", "empty"]
    wait_until(lambda: petri.colours(*cells) == marked, "the marks")
    petri.expect_counts(generation=1, population=3)


def test_on_a_phone_a_tap_inspects_and_select_offers_to_select_all(new_petri):
    petri = new_petri(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    petri.open("3o!", rule="B3/S23:T8,8", at="-1,-4")
    for name in ("Draw", "More", "Inspect"):
        petri.button(name).tap()
    petri.page.touchscreen.tap(*petri.points((0, 3))[0])
    expect(petri.part("why")).to_contain_text("it is born (B3).The cells beyond the edge are those")
    expect(petri.part("why")).to_be_in_viewport(ratio=1)
    petri.button("Select").tap()
    expect(petri.button("Select all")).to_be_visible()


def test_an_oscillator_has_statistics_and_a_period_map_for_the_board(petri):
    petri.open("3o!")
    expect(petri.part("headline")).to_have_text("Oscillator, period 2", timeout=60_000)
    petri.part("headline").click()
    fate = petri.part("fate")
    expect(fate.locator(".statistics")).to_contain_text("Volatility0.80")
    expect(fate.locator(".statistics")).to_contain_text("Rule rangeB3/S2 to B345678/S02345678")
    expect(fate.locator(".period-map li")).to_have_text(
        ["Period 24 cells", "Period 11 cell, always alive"]
    )
    petri.page.evaluate(RECORD_PATHS)
    fate.get_by_label("Show on the board").check()
    wait_until(lambda: petri.page.evaluate("fills.size") == 2, "a colour for each period")
    assert serious_violations(petri.page) == []


def test_the_envelope_follows_the_board_and_history_is_a_click_away(petri):
    petri.open(GLIDER)
    petri.page.evaluate(RECORD_RECTANGLES)
    petri.click("View options")
    petri.page.get_by_label("Envelope").check()
    petri.press("Escape")
    wait_until(lambda: petri.page.evaluate("area") == 5, "the glider's own cells")
    petri.click("Step")
    wait_until(lambda: petri.page.evaluate("area") == 7, "the two cells that were born")
    petri.click("Reset")
    wait_until(lambda: petri.page.evaluate("area") == 5, "the glider's own cells again")

    petri.page.get_by_role("tab", name="Pattern").click()
    petri.click("Switch to History")
    expect(petri.page.locator(".pattern-tab .facts")).to_contain_text("LifeHistory")
    expect(petri.part("fate")).to_contain_text("Spaceship, c/4 diagonal", timeout=60_000)
    petri.click("Step")
    petri.expect_counts(generation=1, population=7)
    petri.click("Leave History")
    petri.expect_counts(generation=1, population=5)


def test_a_census_row_shows_its_code_and_can_be_stamped_and_opened(petri):
    petri.open("2o6b3o$2o!", rule="B36/S23")
    petri.page.get_by_role("tab", name="Pattern").click()
    expect(petri.part("fate")).to_contain_text("4 cells · xs4_33", timeout=60_000)
    petri.click("Use p2 oscillator")
    petri.click("Copy p2 oscillator")
    expect(petri.page.get_by_text("Copied p2 oscillator as RLE.")).to_be_visible()
    petri.click("Stamp p2 oscillator")
    expect(petri.page.get_by_role("button", name="Stamp", exact=True)).to_be_visible()
    petri.click_cell((0, 8))
    petri.expect_counts(population=10)
    petri.click("Use 4-cell still life")
    petri.click("Open 4-cell still life")
    petri.expect_counts(population=4)
