"""Goes live, joins, and works a room's controls as a person does."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import Locator, expect

from tests.e2e.driver import Petri


def go_live(host: Petri) -> tuple[str, str]:
    """Return the room's path, which works on any of the servers, and its join code."""
    host.click("Share")
    expect(host.button("Go live")).to_be_in_viewport(ratio=1)
    host.click("Go live")
    expect(host.part("join-code")).to_have_text(re.compile(r"\w{3} \w{3}"))
    link = host.page.get_by_role("textbox", name="Live link").input_value()
    code = host.part("join-code").inner_text()
    host.click("Close")
    return urlsplit(link).path, code


def expect_strip(petri: Petri, *words: str) -> None:
    for each in words:
        expect(petri.part("room").get_by_text(each).first).to_be_attached()


def wait_for_room(petri: Petri) -> None:
    # A server that has just started loads its kernels first.
    expect(petri.part("room")).to_have_attribute("data-status", "live", timeout=60_000)


def handle(petri: Petri) -> str:
    return petri.part("handle").text_content()


def in_live_pane(petri: Petri, *buttons: str) -> None:
    petri.click("Share")
    for name in buttons:
        petri.click(name)


def dialog(petri: Petri, name: str) -> Locator:
    return petri.page.get_by_role("dialog", name=name)


def expect_allowed(petri: Petri, *buttons: str, allowed: bool = True) -> None:
    for name in buttons:
        expect(petri.button(name)).to_have_attribute("aria-disabled", str(not allowed).lower())


def expect_all(tabs: list[Petri], cells: set) -> None:
    for tab in tabs:
        tab.expect_counts(population=len(cells))
        tab.expect_cells(cells)
