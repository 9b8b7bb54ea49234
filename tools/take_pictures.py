"""Take the manual's pictures of the page, into docs/pictures.

Run it as `python -m tools.take_pictures`, with the names of some pictures to take only those.
"""

import tempfile
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

import click
from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from tests.support.chromium import FLAGS, find_chromium
from tests.support.server import ROOT, Server

FOLDER = ROOT / "docs/pictures"
_PATIENCE_MS = 120_000  # the kernels may have to compile


def overview(page: Page) -> Image.Image:
    """The whole page, for the README."""
    return _whole_page(page, "en")


def chinese(page: Page) -> Image.Image:
    """The whole page, for the Chinese README."""
    return _whole_page(page, "zh")


def census(page: Page) -> Image.Image:
    """The R-pentomino's objects, labelled and counted."""
    _open(page, "pattern=r-pentomino&gen=1103&x=14&y=10&zoom=5")
    page.get_by_test_id("headline").get_by_text("Settles").click()
    page.keyboard.press("n")
    expect(page.get_by_text("Beehive").first).to_be_visible()
    return _cropped(page, (90, 51, 1100, 530))


def foresight(page: Page) -> Image.Image:
    """An eater that has been placed in a gun's stream."""
    _open(page, "pattern=gosper-glider-gun&at=0,0&gen=90&x=29&y=16&zoom=9")
    page.get_by_role("searchbox").fill("eater 1")
    page.get_by_role("button", name="Add Eater 1 to this board").click()
    expect(page.get_by_test_id("lane")).to_be_visible()
    page.mouse.move(445, 385)
    page.keyboard.press("q")
    expect(page.get_by_test_id("places-status")).to_contain_text("Tried")
    page.get_by_role("button", name="Eats the stream").first.click()
    expect(page.get_by_test_id("foresight")).to_contain_text("Eats the stream")
    return _cropped(page, (78, 51, 770, 560))


def challenge(page: Page) -> Image.Image:
    """A challenge before the first move."""
    page.set_viewport_size({"width": 800, "height": 600})
    _open(page, "rle=bo$2bo$obo!&at=0,0&ask=Make+it+fly&goal=spaceship&cells=1&area=-1,-1,3,3")
    expect(page.get_by_role("button", name="Check")).to_be_visible()
    return _cropped(page, (110, 122, 690, 438))


def designer(page: Page) -> Image.Image:
    """The forest fire and its sentences."""
    _open(page, "world=forest-fire&gen=300&play=0")
    page.get_by_role("tab", name="Rule").click()
    page.get_by_role("listitem", name="Sentence 3").scroll_into_view_if_needed()
    return _cropped(page, (78, 51, 1100, 574))


def worlds(page: Page) -> Image.Image:
    """Three worlds side by side."""
    side, gap = 300, 12
    queries = [
        "hexagonal-snowflake&gen=14&zoom=13",
        "rule-30&gen=140&zoom=3",
        "phantom-jams&gen=300",
    ]
    strip = Image.new("RGB", (len(queries) * (side + gap) - gap, side), "white")
    for index, query in enumerate(queries):
        _open(page, f"world={query}&play=0")
        picture = _cropped(page, (210, 100, 620, 510)).resize((side, side))
        strip.paste(picture, (index * (side + gap), 0))
    return strip


PICTURES: dict[str, Callable[[Page], Image.Image]] = {
    take.__name__: take
    for take in (overview, chinese, census, foresight, challenge, designer, worlds)
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(PICTURES)))
def main(names: tuple[str, ...]) -> None:
    """Take the pictures, on a server of their own."""
    FOLDER.mkdir(exist_ok=True)
    expect.set_options(timeout=_PATIENCE_MS)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        for name in names or PICTURES:
            page = browser.new_page(
                base_url=server.url,
                viewport={"width": 1100, "height": 720},
                reduced_motion="reduce",
            )
            picture = PICTURES[name](page).quantize(128, Image.Quantize.FASTOCTREE)
            picture.save(FOLDER / f"{name}.png", optimize=True)
            page.close()


def _open(page: Page, query: str) -> None:
    page.goto(f"/?{query}")
    expect(page.locator("[data-testid=generation][data-value]")).to_be_attached()


def _whole_page(page: Page, language: str) -> Image.Image:
    page.set_viewport_size({"width": 1280, "height": 720})
    _open(page, f"pattern=gosper-glider-gun&at=0,0&gen=150&x=26&y=20&zoom=11&lang={language}")
    return _cropped(page, (0, 0, 1280, 720))


def _cropped(page: Page, box: tuple[int, int, int, int]) -> Image.Image:
    """Return a part of the window, once it has stopped changing."""
    before, now = b"", page.screenshot()
    while now != before:
        page.wait_for_timeout(1500)
        before, now = now, page.screenshot()
    return Image.open(BytesIO(now)).convert("RGB").crop(box)


if __name__ == "__main__":
    main()
