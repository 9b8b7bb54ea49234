"""Inventing a rule from sentences."""

import re

from playwright.sync_api import expect

from tests.e2e import phones
from tests.e2e.axe import serious_violations
from tests.support.waiting import wait_until


def designer_of(petri):
    return petri.page.get_by_role("region", name="Designer")


def open_designer(petri):
    petri.page.get_by_role("tab", name="Rule").click()
    petri.click("Invent a rule")
    expect(designer_of(petri)).to_be_visible()
    return designer_of(petri)


def sentence(petri, number):
    return designer_of(petri).get_by_role("listitem", name=f"Sentence {number}")


def choose(within, name, word):
    within.get_by_role("combobox", name=name, exact=True).select_option(label=word)


def type_in(within, name, text):
    field = within.get_by_label(name, exact=True)
    field.fill(text)
    field.blur()


def expect_words(petri, *sentences):
    """Wait for the sentences as they read on screen."""
    read = """(list) => [...list.children].map((row) => [...row.querySelectorAll(".phrase")]
      .filter((line) => line.offsetParent)
      .map((line) => [...line.childNodes].map(
        (it) => it.value ?? it.querySelector?.("select").value ?? it.data).join(""))
      .join(" "))"""
    listed = designer_of(petri).locator("ol")
    try:
        wait_until(lambda: listed.evaluate(read) == list(sentences), "the sentences")
    except AssertionError:
        assert listed.evaluate(read) == list(sentences)


def expect_figures(petri, *figures):
    expect(petri.part("state-plot").get_by_role("listitem")).to_have_text(list(figures))


def test_a_rule_is_designed_shared_and_edited_again_in_another_browser(petri, new_petri):
    spreads = "A <b>tree #1 cell becomes fire if at least 1 neighbour is fire"
    petri.open("o!")
    designer = open_designer(petri)
    petri.click("Start afresh")
    type_in(designer, "The rule's name", "Bush fire")
    type_in(designer, "Name of state 1", "fire")
    type_in(designer, "Colour of state 1", "#ff6600")
    petri.click("Add a state")
    type_in(designer, "Name of state 2", "<b>tree #1")
    petri.click("Add a sentence")
    choose(sentence(petri, 1), "What it becomes", "fire")
    choose(sentence(petri, 1), "The neighbours' state", "fire")
    expect_words(petri, spreads)
    expect(petri.rule).to_have_value("Bush-fire-rule")

    petri.page.get_by_role("button", name="State to draw with").click()
    petri.page.get_by_role("radio", name="<b>tree #1").click()
    petri.drag((1, 0), (4, 0))
    expect_figures(petri, "fire 1", "<b>tree #1 4")
    petri.click("Step")
    expect_figures(petri, "fire 2", "<b>tree #1 3")
    wait_until(lambda: petri.colours((1, 0)) == ["#ff6600"], "the fire's colour")
    link = petri.share()

    other = new_petri(viewport=phones.PORTRAIT, **phones.TOUCH)
    other.visit(link)
    phones.open_tab(other, "Rule")
    expect_words(other, spreads)
    other.click("Add a sentence")
    choose(sentence(other, 2), "The cell's state", "fire")
    choose(sentence(other, 2), "What it becomes", "empty")
    other.button("Remove the condition").last.click()
    expect_words(other, spreads, "A fire cell becomes empty")
    other.page.keyboard.press("Escape")
    phones.tap(other, "Step")
    phones.open_tab(other, "Rule")
    expect_figures(other, "fire 1", "<b>tree #1 2")
    assert other.page.evaluate("document.documentElement.scrollWidth") == phones.PORTRAIT["width"]

    petri.visit(link)
    expect_words(petri, spreads)
    petri.click("Inspect")
    petri.point_at((2, 0))
    expect(petri.part("why")).to_contain_text(f"it becomes fire (sentence 1: “{spreads}”)")


def test_a_running_board_goes_on_under_each_change_and_undo_takes_it_back(petri):
    born = "An empty cell becomes alive if exactly 3 neighbours are alive"
    lonely = "An alive cell becomes empty if at most 1 neighbour is alive"
    crowded = "An alive cell becomes empty if at least 4 neighbours are alive"
    petri.open("2o$2o!", play=1)
    open_designer(petri)
    expect_words(petri, born, lonely, crowded)
    choose(sentence(petri, 3), "Number of neighbours", "3")
    petri.expect_counts(population=0)
    expect(petri.button("Pause")).to_be_visible()
    petri.click("Take back the last change")
    petri.expect_counts(population=4)
    expect_words(petri, born, lonely, crowded)
    expect(petri.rule).to_have_value("B3/S23")

    sentence(petri, 2).get_by_role("button", name="Move up").click()
    expect_words(petri, lonely, born, crowded)
    expect(petri.rule).to_have_value("My-rule")
    petri.reload()
    expect(petri.rule).to_have_value("My-rule")
    expect_words(petri, lonely, born, crowded)


def test_filling_empty_space_waits_for_a_chance_which_brings_a_grid_and_a_seed(petri):
    petri.open("!")
    designer = open_designer(petri)
    first = sentence(petri, 1)
    first.get_by_role("button", name="Remove the condition").click()
    expect(first).to_contain_text("This would fill all empty space")
    expect(petri.rule).to_have_value("B3/S23")

    first.get_by_role("button", name="Chance", exact=True).click()
    expect(petri.rule).to_have_value("My-rule:T128,128")
    type_in(first, "Chance in percent", "often")
    expect(petri.alert).to_contain_text("a number from 0 to 100")
    type_in(first, "Chance in percent", "12,5")
    populations = []
    for seed in ("5", "6", "5"):
        type_in(designer, "Seed", seed)
        petri.click("Step")
        petri.expect_counts(generation=1)
        populations.append(petri.population)
        petri.click("Step back")
        petri.expect_counts(generation=0)
    assert populations[0] == populations[2] != populations[1]
    assert abs(populations[0] - 128 * 128 / 8) < 200


def test_examples_and_surprises_open_in_the_designer_and_a_state_can_be_removed(petri):
    petri.open("o!")
    designer = open_designer(petri)
    petri.click("Rock, paper, scissors")
    expect(designer.get_by_label("Name of state 2")).to_have_value("paper")
    petri.run_past(3)
    petri.pause()
    plot = petri.part("state-plot")
    expect(plot).to_contain_text(f"at generation {petri.generation}")
    expect(plot.locator("g path")).to_have_count(3)
    _, paper, scissors = plot.get_by_role("listitem").all_text_contents()
    petri.click("Remove state 1")
    expect_words(petri, "A paper cell becomes scissors if at least 3 neighbours are scissors")
    expect_figures(petri, paper, scissors)

    assert serious_violations(petri.page, ".designer") == []

    petri.click("Surprise me")
    expect(petri.page).to_have_title("Random soup · Petri", timeout=60_000)
    expect(sentence(petri, 5)).to_be_visible()
    petri.run_past(3)


def test_the_tour_builds_a_forest_fire_that_opens_in_the_designer(petri):
    petri.page.goto(f"{petri.url}/learn")
    figure = petri.part("forest")
    figure.get_by_role("button", name="2. Fire burns out").click()
    expect(figure.get_by_test_id("generation")).to_have_attribute("data-value", re.compile(r"\d"))
    petri.visit(figure.get_by_role("link", name="Open in Petri").get_attribute("href"))
    petri.page.get_by_role("tab", name="Rule").click()
    expect_words(
        petri,
        "A tree cell becomes fire if at least 1 neighbour is fire",
        "A fire cell becomes empty",
    )
