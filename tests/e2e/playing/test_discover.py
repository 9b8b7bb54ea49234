"""Discover, links to soups, and Random's symmetry and seed."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

import engine
from tests.e2e import phones
from tests.support.cells import alive
from tests.support.waiting import wait_until

# The search gives way to everything else on the machine, other tests included.
SEARCHING_MS = 180_000


@pytest.fixture(scope="module", autouse=True)
def compiled():
    engine.census(1)


def soups_searched(petri):
    return int(petri.part("discover-totals").get_attribute("data-soups"))


def watch_requests(petri):
    """Return a list that gains the first soup of each request from now on."""
    asked = []

    def note(request):
        if urlsplit(request.url).path == "/api/discover":
            asked.append(request.post_data_json["first"])

    petri.page.on("request", note)
    return asked


def expect_more(petri, asked):
    count = len(asked) + 2
    # The page's events are heard only during a call to it.
    wait_until(lambda: petri.page.title() and len(asked) >= count, "the search to go on")


def test_finding_the_c7_spaceship_and_opening_its_soup(petri):
    page = petri.page
    petri.open("3o!", rule="B36/S245")
    asked = watch_requests(petri)
    page.get_by_role("tab", name="Rule").click()
    petri.click("Discover")
    ships = page.get_by_role("list", name="Spaceships").get_by_role("listitem")
    ship = ships.filter(has_text="c/7 diagonal").first
    expect(ship).to_be_visible(timeout=SEARCHING_MS)
    code = ship.get_attribute("data-apgcode")

    ship.get_by_role("button", name="Watch its soup").click()
    expect(page.get_by_text(re.compile(r"Soup [\d,]+ leaves this find"))).to_be_visible()
    link = petri.share()
    seed = dict(parse_qsl(urlsplit(link).query))["soup"]
    assert code in engine.identify(engine.soup(seed, "B36/S245")).census

    ship.get_by_role("button", name="c/7 diagonal").click()
    page.get_by_role("tab", name="Pattern").click()
    expect(page.get_by_role("heading", name="Spaceship, c/7 diagonal")).to_be_visible()
    expect_more(petri, asked)

    # Back stops it, and coming again goes on from the same soup.
    page.get_by_role("tab", name="Rule").click()
    petri.click("Back to the rule")
    petri.share()
    stopped_at, soups = len(asked), soups_searched(petri)
    petri.run_past(petri.generation + 40)
    assert len(asked) == stopped_at
    petri.click("Discover")
    expect_more(petri, asked)
    assert asked[stopped_at] >= soups > 0

    petri.set_rule("B2/S")
    expect(page.get_by_text("Seeds explodes")).to_be_visible(timeout=SEARCHING_MS)
    expect(ships).to_have_count(0)

    petri.visit(f"/embed?soup={seed}&rule=B36/S245")
    petri.expect_counts(population=engine.soup(seed).population)


def test_on_a_phone_a_find_takes_the_screen_and_leads_back(new_petri):
    petri = new_petri(viewport=phones.PORTRAIT, **phones.TOUCH)
    petri.open("2o$2o!")
    phones.open_tab(petri, "Rule")
    petri.button("Discover").tap()
    glider = petri.page.get_by_role("button", name=re.compile("^Glider spaceship"))
    expect(glider).to_be_visible(timeout=SEARCHING_MS)
    phones.tap(petri, "Stop")
    pane = petri.page.get_by_role("region", name="Discover")
    assert pane.evaluate("(pane) => pane.scrollWidth <= pane.clientWidth + 8")
    glider.tap()
    petri.expect_counts(population=5)
    expect(pane).to_be_hidden()
    phones.tap(petri, "More finds")
    expect(petri.button("Go on")).to_be_in_viewport()


def test_random_has_a_symmetry_and_a_seed_that_makes_it_again(petri):
    def start():
        parameters = dict(parse_qsl(urlsplit(petri.share()).query))
        return alive(engine.loads(parameters["rle"]).cells())

    def make(text):
        petri.click("Soup options")
        seed.fill(text)
        seed.press("Enter")

    page = petri.page
    seed = page.get_by_role("textbox", name="Seed", exact=True)
    petri.open()
    petri.click("Soup options")
    page.get_by_label("Size", exact=True).select_option("16")
    page.get_by_label("Symmetry").select_option("C4_1")
    petri.click("Random")
    petri.run_past(0)
    first = start()
    assert len(first) > 20
    right, bottom = map(max, zip(*first, strict=True))
    left = min(x for x, _ in first)
    assert {(left + bottom - y, bottom - right + x) for x, y in first} == first
    petri.click("Soup options")
    shown = seed.input_value()
    petri.press("Escape")

    petri.click("Clear")
    make(shown)
    petri.run_past(0)
    assert start() == first
    make("k_abc")
    wait_until(lambda: "?soup=k_abc&symmetry=C4_1" in petri.share(), "Catagolue's soup")


def test_a_new_rule_withdraws_the_request_for_the_old_one(petri):
    page, held = petri.page, []

    def hold(route):
        held.append(route)

    page.route("**/api/discover*", hold)
    petri.open("3o!")
    page.get_by_role("tab", name="Rule").click()
    with page.expect_request("**/api/discover*"):
        petri.click("Discover")
    with page.expect_event("requestfailed") as withdrawn:
        petri.set_rule("B37/S23")
    assert withdrawn.value.post_data_json["rule"] == "B3/S23"
    wait_until(lambda: page.title() and len(held) == 2, "the new rule's request")
    held[1].fulfill(json={"soups": 9, "finds": [], "unresolved": [2, 5], "longest": None})
    expect(page.get_by_text("the search is slow")).to_be_visible()
