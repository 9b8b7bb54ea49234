"""How many elements Chromium styles again. One careless `:has()` rule can make that all of them."""

import json
from statistics import median

import pytest

from tests.e2e.phones import PORTRAIT, TOUCH

TOGGLE_SOMETHING = """() => {
  const stop = document.querySelector("[data-part=stop]");
  for (let times = 0; times < 10; times++) {
    stop.hidden = !stop.hidden;
    stop.getBoundingClientRect();
  }
}"""


def restyled(browser, work):
    """The usual number of elements in one pass of styling, during some work."""
    browser.start_tracing(categories=["devtools.timeline"])
    try:
        work()
    finally:
        events = json.loads(browser.stop_tracing())["traceEvents"]
    return median(e["args"]["elementCount"] for e in events if e["name"] == "UpdateLayoutTree")


@pytest.mark.parametrize("screen", [{}, {"viewport": PORTRAIT, **TOUCH}], ids=["desktop", "phone"])
def test_a_small_change_restyles_a_small_part_of_the_page(browser, new_petri, screen):
    petri = new_petri(**screen)
    petri.open("b2o$2o$bo!")
    assert restyled(browser, lambda: petri.page.evaluate(TOGGLE_SOMETHING)) < 40
    petri.press("Enter")
    petri.run_past(2)
    assert restyled(browser, lambda: petri.run_past(petri.generation + 12)) < 5
