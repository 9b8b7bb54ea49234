"""Uses the page as a person does, and reads the board from the canvas's own pixels."""

import json
import re
from fractions import Fraction
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import ConsoleMessage, Locator, Page, expect

from tests.support.reference import Cells
from tests.support.waiting import wait_until

Cell = tuple[int, int]
Point = tuple[float, float]

# Names the colour at each point after the style sheet's --cell colours.
READ_COLOURS = """(canvas, points) => {
  const style = getComputedStyle(canvas);
  const names = Object.fromEntries(["empty", "alive", "born", "died", "grid"].map(
    (name) => [style.getPropertyValue(`--cell-${name}`).trim(), name]));
  const box = canvas.getBoundingClientRect();
  const pixels = JSON.parse(points).map(([x, y]) => [
    Math.floor((x - box.left) * canvas.width / box.width),
    Math.floor((y - box.top) * canvas.height / box.height)]);
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const along = pixels.map((pixel) => pixel[axis]).sort((a, b) => a - b);
    return [along[0], along.at(-1) - along[0] + 1];
  });
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy.drawImage(canvas, -left, -top);
  const { data } = copy.getImageData(0, 0, width, height);
  return pixels.map(([x, y]) => {
    const at = 4 * ((y - top) * width + x - left);
    const digits = [...data.subarray(at, at + 3)].map((byte) => byte.toString(16).padStart(2, "0"));
    return names[`#${digits.join("")}`] ?? `#${digits.join("")}`;
  }).join();
}"""

# The box [left, top, right, bottom] of the canvas's pixels that differ clearly from an empty cell.
FIND_INK = """(canvas) => {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  const empty = getComputedStyle(canvas).getPropertyValue("--cell-empty").trim();
  const red = parseInt(empty.slice(1, 3), 16);
  let box = null;
  for (let at = 0; at < data.length / 4; at++) {
    if (Math.abs(data[4 * at] - red) < 100) continue;
    const x = at % canvas.width, y = Math.floor(at / canvas.width);
    box = box ? [Math.min(box[0], x), box[1], Math.max(box[2], x), y] : [x, y, x, y];
  }
  return box;
}"""

RECORD_FRAMES = """() => {
  const [generation, population] = ["generation", "population"].map(
    (id) => document.querySelector(`[data-testid=${id}]`));
  window.framesShown = [];
  const observer = new MutationObserver(
    () => framesShown.push([generation.dataset.value, population.dataset.value]));
  for (const counter of [generation, population]) {
    observer.observe(counter, { attributeFilter: ["data-value"] });
  }
}"""


class Petri:
    """One tab. `x`, `y` and `zoom` are where the test believes the camera is."""

    def __init__(self, page: Page, url: str) -> None:
        self.page, self.url = page, url
        self.x, self.y, self.zoom = Fraction(0), Fraction(0), Fraction(16)
        self.canvas = page.get_by_test_id("board")
        self.alert = page.get_by_role("alert")
        self.rule = page.get_by_role("textbox", name="Rule", exact=True)
        self.slider = page.get_by_role("slider", name="Speed", exact=True)
        self.scrubber = page.get_by_role("slider", name="Timeline", exact=True)
        self.errors: list[str] = []
        self._excused: list[str] = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self._log(line))

    def _log(self, line: ConsoleMessage) -> None:
        if not any(re.search(excuse, line.text) for excuse in self._excused):
            self.errors.append(f"{line.text} ({line.location['url']})")

    def expect_refusal(self) -> None:
        """Excuse the line that the browser itself logs for a 4xx response."""
        self._excused.append(r"^Failed to load resource: .* status of 4\d\d")

    def expect_outage(self) -> None:
        """Excuse the lines that the browser itself logs while the server is down."""
        self._excused.append(r"^WebSocket connection to .* failed")
        self._excused.append(r"^Failed to load resource: (net::ERR_|.* status of 50[234])")

    # Opening

    def visit(self, address: str = "/") -> None:
        self.page.goto(address if "://" in address else self.url + address)
        self.wait_for_frame()

    def open(self, rle: str = "!", **parameters: object) -> None:
        """Open a pattern whose top left cell is (0, 0), in a view that the driver knows."""
        link = {"rle": rle, "at": "0,0", "x": 0, "y": 0, "zoom": 16} | parameters
        self._believe(link)
        self.visit(f"/?{urlencode(link)}")

    def new_tab(self) -> "Petri":
        """Another tab of the same browser, whose errors count as this one's."""
        tab = Petri(self.page.context.new_page(), self.url)
        tab.errors = self.errors
        return tab

    def reload(self) -> None:
        self.page.reload()
        self.wait_for_frame()

    def wait_for_frame(self) -> None:
        # The first frame of a test run may wait for the kernels to compile.
        expect(self.part("generation")).to_have_attribute(
            "data-value", re.compile(r"\d"), timeout=60_000
        )

    # Controls

    def part(self, test_id: str) -> Locator:
        return self.page.get_by_test_id(test_id)

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name: str) -> None:
        self.button(name).click()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)

    def paste(self, text: str) -> None:
        self.page.context.grant_permissions(["clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("ControlOrMeta+v")

    def open_tab(self, name: str) -> None:
        self.page.get_by_role("tab", name=name, exact=True).click()

    def pause(self) -> int:
        """Stop the board, and return the generation at which it stopped."""
        self.click("Pause")
        expect(self.button("Play")).to_be_visible()
        return self.generation

    def set_rule(self, rule: str) -> None:
        self.rule.fill(rule)
        self.rule.press("Enter")

    def go_to(self, generation: object) -> None:
        field = self.page.get_by_role("textbox", name="Generation", exact=True)
        field.fill(str(generation))
        field.press("Enter")

    def choose_file(self, name: str, content: bytes) -> None:
        with self.page.expect_file_chooser() as chooser:
            self.click("Open")
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def share(self) -> str:
        self.click("Share")
        link = self.page.get_by_role("textbox", name="Link", exact=True).input_value()
        self.click("Close")
        return link

    def locate_camera(self) -> None:
        """Learn where the camera is now, from the board's link."""
        self._believe(dict(parse_qsl(urlsplit(self.share()).query)))

    def _believe(self, link: dict) -> None:
        self.x, self.y, self.zoom = (Fraction(str(link[name])) for name in ("x", "y", "zoom"))

    # The pointer

    def points(self, *cells: Cell, within: float = 0.5) -> list[Point]:
        """Where cells are in the window, by the link format's own definition."""
        box, part = self.canvas.bounding_box(), Fraction(within)
        left, top = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return [
            (left + (x + part - self.x) * self.zoom, top + (y + part - self.y) * self.zoom)
            for x, y in cells
        ]

    def point_at(self, cell: Cell, within: float = 0.5) -> None:
        self.page.mouse.move(*self.points(cell, within=within)[0])

    def click_cell(self, cell: Cell, within: float = 0.5) -> None:
        self.page.mouse.click(*self.points(cell, within=within)[0])

    def drag(self, *cells: Cell, button: str = "left", release: bool = True) -> None:
        """Jump from cell to cell with a button down, as a very fast hand would."""
        first, *rest = self.points(*cells)
        self.page.mouse.move(*first)
        self.page.mouse.down(button=button)
        for point in rest:
            self.page.mouse.move(*point)
        if release:
            self.page.mouse.up(button=button)

    # What is on screen

    @property
    def generation(self) -> int:
        return int(self.part("generation").get_attribute("data-value"))

    @property
    def population(self) -> int:
        return int(self.part("population").get_attribute("data-value"))

    def expect_counts(self, **counts: int) -> None:
        """Wait for a `generation`, a `population` or both."""
        for name, count in counts.items():
            expect(self.part(name)).to_have_attribute("data-value", str(count))

    def run_past(self, generation: int) -> None:
        wait_until(lambda: self.generation > generation, f"a generation past {generation}")

    def colours(self, *cells: Cell, within: float = 0.5) -> list[str]:
        # As text both ways, since Playwright is slow to carry long lists.
        points = json.dumps(self.points(*cells, within=within))
        return self.canvas.evaluate(READ_COLOURS, points).split(",")

    def expect_cells(self, expected: Cells) -> None:
        """Wait until these cells, and no others near them, are drawn alive."""
        xs, ys = zip(*expected or {(int(self.x), int(self.y))}, strict=True)
        nearby = [
            (x, y) for x in range(min(xs) - 3, max(xs) + 4) for y in range(min(ys) - 3, max(ys) + 4)
        ]

        def drawn() -> Cells:
            colours = zip(nearby, self.colours(*nearby), strict=True)
            return {cell for cell, colour in colours if colour in ("alive", "born")}

        try:
            wait_until(lambda: drawn() == expected, "the cells")
        except AssertionError:
            assert drawn() == expected

    def ink(self) -> list[int] | None:
        """The box of the live pixels on the canvas."""
        return self.canvas.evaluate(FIND_INK)

    def record_frames(self) -> None:
        self.page.evaluate(RECORD_FRAMES)

    def recorded_frames(self) -> list[tuple[int, int]]:
        """The generation and population of each frame shown since `record_frames`."""
        return [(int(g), int(p)) for g, p in self.page.evaluate("framesShown")]
