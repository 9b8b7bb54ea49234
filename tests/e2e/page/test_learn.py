"""The tour."""

from playwright.sync_api import expect

from tests.e2e.axe import serious_violations
from tests.support.waiting import wait_until

KEEP_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); sockets.push(this); }
};"""


def visit(page, name):
    figure = page.get_by_test_id(name)
    figure.evaluate("(figure) => figure.scrollIntoView({block: 'center'})")
    return figure


def press(within, name):
    within.get_by_role("button", name=name).click()


def expect_counts(within, **counts):
    for name, count in counts.items():
        expect(within.get_by_test_id(name)).to_have_attribute("data-value", str(count))


def test_a_reader_draws_counts_and_takes_a_board_away(petri):
    page = petri.page
    petri.visit()
    expect(page.get_by_role("link", name="Learn")).to_have_attribute("href", "/learn")
    page.add_init_script(KEEP_SOCKETS)
    page.get_by_role("link", name="Take the tour").click()

    rules = visit(page, "four-rules")
    expect(rules).to_contain_text("is alive and has 1 live neighbour, so it dies")
    press(rules, "Birth")
    expect(rules).to_contain_text("is dead and has 3 live neighbours, so it is born")
    canvas = rules.get_by_test_id("board")
    canvas.click()
    expect(rules).to_contain_text("is alive and has 3 live neighbours, so it survives")
    expect_counts(rules, population=4)
    top = page.evaluate("scrollY")
    page.mouse.wheel(0, 60)
    page.wait_for_function("(top) => scrollY > top", arg=top)

    cases = visit(page, "cases")
    expect(cases.get_by_role("listitem")).to_have_text(
        ["is born in 56", "survives in 84", "dies in 172", "stays dead in 200"]
    )
    cases.locator("svg g").nth(511).click()
    press(cases, "Top left")
    expect(cases).to_contain_text("is alive and has 7 live neighbours, so it dies")
    press(cases, "Sorted by count")
    widths = "(all) => new Set(all.map((one) => Math.round(one.getBoundingClientRect().x))).size"
    wait_until(lambda: cases.locator("g.born").evaluate_all(widths) == 5, "one heap of births")

    counter, counted = page.get_by_test_id("counter"), visit(page, "counted")
    expect(page.get_by_test_id("sequence")).to_have_text("12, 12, 12, 12, 15")
    press(counter, "15 at tick 4")
    expect_counts(counted, generation=4, population=15)
    page.wait_for_function("sockets.filter((each) => each.readyState < 3).length === 1")
    counter.get_by_label("Matrix").fill("life_counter([[1, 1], [1]], 2)")
    press(counter, "Count")
    expect(counter.get_by_role("alert")).to_contain_text("Row 2 has 1 values")
    counter.get_by_label("Matrix").fill("life_counter([[1, 1], [1, 0]], 2)")
    press(counter, "Count")
    expect(page.get_by_test_id("sequence")).to_have_text("3, 4, 4")
    expect_counts(counted, generation=0, population=3)
    assert serious_violations(page) == []

    # The drawing outlives its connection. Without the added cell, only one would be left.
    known = page.evaluate("sockets.length")
    visit(page, "four-rules")
    page.wait_for_function(
        "(known) => sockets[known] && sockets.slice(known).every((each) => each.readyState === 1)",
        arg=known,
    )
    press(rules, "Step")
    expect_counts(rules, generation=1, population=4)
    with page.context.expect_page() as opened:
        rules.get_by_role("link", name="Open in Petri").click()
    expect_counts(opened.value, generation=1, population=4)
    opened.value.get_by_role("button", name="Reset", exact=True).click()
    expect_counts(opened.value, generation=0, population=4)


def test_on_a_phone_a_swipe_scrolls_and_a_tap_or_a_key_draws(new_petri):
    options = {"has_touch": True, "color_scheme": "dark", "reduced_motion": "reduce"}
    petri = new_petri(viewport={"width": 390, "height": 844}, **options)
    page = petri.page
    page.goto(f"{petri.url}/learn")
    figure = visit(page, "still-lifes")
    expect_counts(figure, generation=0, population=4)
    canvas = figure.get_by_test_id("board")
    canvas.tap(position={"x": 30, "y": 30})
    expect_counts(figure, population=5)
    figure.get_by_role("button", name="Boat").focus()
    petri.press("Tab", "ArrowRight", "ArrowRight", " ")
    expect_counts(figure, population=6)

    top, box = page.evaluate("scrollY"), canvas.bounding_box()
    touches = page.context.new_cdp_session(page)
    for kind, rise in [("Start", 0), ("Move", 30), ("Move", 60), ("Move", 90), ("End", None)]:
        points = [] if rise is None else [{"x": 60, "y": box["y"] + 200 - rise}]
        touches.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.wait_for_function("(top) => scrollY > top + 30", arg=top)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert serious_violations(page) == []
    expect_counts(figure, population=6)


def test_it_opens_on_a_living_board_and_captions_follow_the_readers_changes(new_petri):
    petri = new_petri(viewport={"width": 390, "height": 664})
    page = petri.page
    page.goto(f"{petri.url}/learn")
    first = page.get_by_test_id("acorn")
    expect(first.get_by_test_id("board")).to_be_in_viewport(ratio=1)
    generation = first.get_by_test_id("generation")
    wait_until(lambda: int(generation.get_attribute("data-value") or 0) > 421, "a running board")

    figure = visit(page, "still-lifes")
    caption = figure.locator("figcaption")
    expect_counts(figure, population=4)
    press(figure, "Boat")
    expect_counts(figure, population=5)
    figure.get_by_test_id("board").click(position={"x": 30, "y": 30})
    expect(caption).to_contain_text("now your own")
    expect(figure.get_by_role("button", pressed=True)).to_have_count(0)
    press(figure, "Undo")
    expect(caption).to_contain_text("The only still life of five cells")
    press(figure, "Undo")
    expect(figure.get_by_role("button", pressed=True)).to_have_text("Block")
