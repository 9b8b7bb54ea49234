"""Phones, and what lies over their boards."""

from io import BytesIO

import numpy as np
import segno
from PIL import Image
from playwright.sync_api import expect

PORTRAIT, LANDSCAPE = {"width": 390, "height": 664}, {"width": 740, "height": 360}
SIZES = {"portrait": PORTRAIT, "landscape": LANDSCAPE}
TOUCH = {"has_touch": True, "is_mobile": True}

# Of the pixels that show cells on each visible flat canvas: how many there are, how many are at the
# canvas's edge, and which elements paint over any. It knows nothing of the page's own free area.
SURVEY = """() => {
  const shows = (element) => element.checkVisibility({ visibilityProperty: true });
  const paints = (element) => element.matches("button, select, input, p:not(:empty)")
    || getComputedStyle(element).backgroundColor !== "rgba(0, 0, 0, 0)";
  const result = { pixels: 0, atEdge: 0, coveredBy: [] };
  for (const canvas of document.querySelectorAll("[data-testid=board], [data-testid=twin]")) {
    if (!shows(canvas)) continue;
    const { width, height } = canvas, box = canvas.getBoundingClientRect();
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const [empty, cursor] = ["empty", "cursor"].map((name) =>
      getComputedStyle(canvas).getPropertyValue(`--cell-${name}`).match(/\\w\\w/g)
        .map((pair) => parseInt(pair, 16)));
    const distance = (x, y, colour) => Math.max(
      ...colour.map((value, at) => Math.abs(data[4 * (y * width + x) + at] - value)));
    // The cells of a line are the row over the mark that runs across. Above it is only the past.
    let [first, last] = [0, height - 1];
    if (document.body.dataset.world === "line") {
      while (last > 0 && [-90, 90].some((dx) => distance((width >> 1) + dx, last, cursor))) last--;
      [first, last] = [last - 4, last - 2];
    }
    const covers = [...document.body.querySelectorAll("*")]
      .filter((element) => !element.contains(canvas) && shows(element) && paints(element))
      .map((element) => [element, element.getBoundingClientRect()]);
    for (let y = first; y <= last; y++) for (let x = 0; x < width; x++) {
      if (distance(x, y, empty) < 100 || !distance(x, y, cursor)) continue;
      result.pixels++;
      result.atEdge += !x || !y || x === width - 1 || y === height - 1;
      const [left, top] = [box.left + x * box.width / width, box.top + y * box.height / height];
      const at = covers.findIndex(([, cover]) =>
        left >= cover.left && left < cover.right && top >= cover.top && top < cover.bottom);
      if (at >= 0) result.coveredBy.push(covers.splice(at, 1)[0][0].outerHTML.slice(0, 80));
    }
  }
  return result;
}"""

CONTROLS = """() => [...document.querySelectorAll("button, a, input, select, [role=slider]")]
  .filter((control) => control.checkVisibility({ visibilityProperty: true }))
  .map((control) => {
    const { width, height, left, top, right, bottom } = control.getBoundingClientRect();
    const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    const name = control.ariaLabel ?? (control.textContent.trim() || control.id);
    return { name, side: Math.min(width, height), isOnScreen };
  })"""


def tap(petri, *names):
    for name in names:
        expect(petri.button(name)).to_be_in_viewport(ratio=1)
        petri.button(name).tap()


def open_tab(petri, name):
    tap(petri, "Menu")
    petri.page.get_by_role("tab", name=name).tap()


def survey(petri):
    return petri.page.evaluate(SURVEY)


def expect_qr_code(phone, link):
    """Enlarge the QR code in sight on an upright phone, and compare its squares with the link's."""
    tap(phone, "Enlarge the QR code")
    expected = np.pad(np.array(segno.make_qr(link.encode()).matrix, bool), 4)
    screen = Image.open(BytesIO(phone.page.screenshot())).convert("L")
    top = (screen.height - screen.width) // 2
    code = screen.crop((0, top, screen.width, top + screen.width))
    assert np.array_equal(np.array(code.resize(expected.shape, Image.NEAREST)) < 128, expected)
