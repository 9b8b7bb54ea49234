"""The page in Chinese: input methods, the language switch, and translated names."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.driver import Petri
from tests.e2e.patterns import GLIDER

ENTER, ESCAPE, TAKEN_BY_INPUT_METHOD = 13, 27, 229


def full_width(text: str) -> str:
    return "".join(chr(ord(sign) + 0xFEE0) for sign in text)


def press_while_composing(petri: Petri, key: str, code: int) -> None:
    """Press a key as Chrome and Firefox report it during a composition, then as Safari does."""
    tools = petri.page.context.new_cdp_session(petri.page)

    def key_down(code: int) -> None:
        event = {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": code}
        tools.send("Input.dispatchKeyEvent", event)

    tools.send("Input.imeSetComposition", {"text": "0", "selectionStart": 1, "selectionEnd": 1})
    key_down(code)
    tools.send("Input.insertText", {"text": "0"})
    key_down(TAKEN_BY_INPUT_METHOD)


@pytest.mark.parametrize(("key", "code"), [("Enter", ENTER), ("Escape", ESCAPE)])
def test_a_key_that_an_input_method_takes_does_nothing_else(petri, key, code):
    petri.open(GLIDER)
    generation = petri.part("generation")
    generation.fill("4")

    press_while_composing(petri, key, code)

    expect(generation).to_be_focused()
    expect(generation).to_have_value("40")
    petri.press("Enter")
    petri.expect_counts(generation=40)


def test_full_width_numbers_and_rules_are_understood(petri):
    petri.open(GLIDER)
    petri.go_to(full_width("1,024"))
    petri.expect_counts(generation=1024)

    petri.set_rule(full_width("B36") + "、" + full_width("S23:T64,64"))
    expect(petri.rule).to_have_value("B36/S23:T64,64")

    petri.page.get_by_role("tab", name="Rule").click()
    petri.page.get_by_label("Width").select_text()
    petri.page.keyboard.insert_text(full_width("128"))
    petri.press("Tab")
    expect(petri.rule).to_have_value("B36/S23:T128,64")


def test_the_tour_has_the_switch_and_its_links_keep_the_language(new_petri):
    petri = new_petri(locale="en-GB")
    page = petri.page
    page.goto(petri.url + "/learn?lang=en")

    page.get_by_role("radio", name="中文").click()

    expect(page.get_by_role("heading", level=1)).to_have_text("生命游戏导览")
    expect(page.locator("[data-challenge]").first).to_be_attached()
    links = page.eval_on_selector_all("a", "(links) => links.map(({ href }) => href)")
    ours = [link for link in links if link.startswith(petri.url)]
    assert len(ours) > 20
    assert [link for link in ours if "lang=zh" not in link] == []


def test_an_embed_opens_petri_in_its_own_language(petri):
    petri.visit("/embed?pattern=glider&lang=zh")
    link = petri.page.get_by_role("link", name="在 Petri 中打开")
    expect(link).to_have_attribute("href", re.compile(r"/\?pattern=glider&lang=zh$"))


def test_removing_a_state_of_a_translated_example_keeps_the_cells_of_the_others(petri):
    petri.visit("/?world=forest-fire-1&lang=zh")
    petri.page.get_by_role("tab", name="规则").click()
    petri.click("暂停")
    expect(petri.button("播放")).to_be_visible()
    petri.click("重置")
    plot = petri.part("state-plot")
    expect(plot).to_contain_text("第 0 代")
    _, trees = plot.get_by_role("listitem").all_text_contents()

    petri.click("移除状态 1")

    expect(plot.get_by_role("listitem")).to_have_text([trees])
    petri.expect_counts(population=int(re.sub(r"\D", "", trees)))
