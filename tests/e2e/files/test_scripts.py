"""LifeViewer's scripts, the Label tool, links in comments, and swapping alive and dead."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.e2e.patterns import BLOCK, GLIDER

FINDS_RED = """canvas => {
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const xs = [];
  for (let at = 0; at < data.length; at += 4)
    if (data[at] > 250 && data[at + 1] < 9 && data[at + 2] < 9) xs.push((at / 4) % width);
  return xs.length ? xs.reduce((a, b) => a + b) / xs.length : null;
}"""


def give(petri, script, comment="A ship."):
    text = f"#C {comment}\n#C [[ {script} ]]\nx = 3, y = 3, rule = B3/S23\n{GLIDER}"
    petri.open(BLOCK)
    petri.choose_file("ship.rle", text.encode())
    petri.expect_counts(population=5)


def shared(petri):
    return {name: value for name, [value] in parse_qs(urlsplit(petri.share()).query).items()}


def expect_red(petri, is_shown=True):
    canvas = petri.canvas.element_handle()
    petri.page.wait_for_function(
        f"c => ({FINDS_RED})(c) {'!' if is_shown else '='}== null", arg=canvas
    )


def test_a_script_sets_the_camera_and_plays_to_its_stop(petri):
    give(petri, "ZOOM 8 X 10 Y -4 GPS 50 STEP 8 STARTFROM 20 AUTOSTART STOP 101 TRACK 1/4 0")
    petri.expect_counts(generation=101)
    expect(petri.button("Play")).to_be_visible()
    link = shared(petri)
    assert [link[name] for name in ("x", "y", "zoom", "speed")] == ["36.75", "-2.5", "8", "400"]
    petri.click("Play")
    petri.run_past(200)


def test_a_loop_goes_on_until_the_board_is_changed(petri):
    give(petri, "LOOP 8 GPS 60 AUTOFIT")
    expect(petri.button("Follow")).to_have_attribute("aria-pressed", "true")
    seen = petri.part("generation").evaluate_handle(
        """counter => {
          const seen = [];
          const note = () => seen.push(Number(counter.dataset.value));
          new MutationObserver(note).observe(counter, { attributeFilter: ["data-value"] });
          return seen;
        }"""
    )
    petri.click("Play")
    petri.page.wait_for_function("seen => seen.length > 30", arg=seen)
    assert max(seen.json_value()) == 7
    petri.canvas.click(position={"x": 150, "y": 150})
    petri.run_past(20)


def test_labels_keep_their_times_and_outlast_an_edit_and_a_reload(petri):
    give(petri, 'COLOR LABEL Red LABELT 0 3 0 LABEL 1 -3 16 "Here"')
    expect_red(petri)
    petri.go_to(4)
    expect_red(petri, is_shown=False)
    petri.go_to(0)
    petri.canvas.click(position={"x": 150, "y": 150})
    petri.expect_counts(population=6)
    petri.reload()
    expect_red(petri)


def test_states_take_the_scripts_colours_until_another_pattern_opens(petri):
    give(petri, "COLOR ALIVE 255 0 0")
    expect_red(petri)
    swatches = petri.page.get_by_role("list", name="Legend").locator(".swatch")
    expect(swatches).to_have_css("background-color", "rgb(255, 0, 0)")
    petri.choose_file("block.rle", BLOCK.encode())
    expect_red(petri, is_shown=False)


def test_a_comment_shows_safe_links_and_no_script(petri):
    give(petri, "ZOOM 4", "See (www.example.com/a_b), javascript:alert(1) or http://a.org@b.org.")
    words = petri.page.locator(".words")
    expect(words).to_contain_text("See (www.example.com/a_b), javascript")
    expect(words).not_to_contain_text("ZOOM")
    expect(words.locator("a")).to_have_attribute("href", "https://www.example.com/a_b")


def test_the_label_tool_adds_changes_moves_and_removes_text(petri):
    def write(cell, text):
        petri.click_cell(cell)
        field = petri.page.get_by_role("textbox", name="Label text")
        field.fill(text)
        field.press("Enter")

    petri.open(BLOCK, comment="Still.", zoom=16, x=0, y=0)
    petri.press("t")
    with petri.page.expect_response("**/api/script?*"):
        write((4, -3), 'A "block"')
    assert shared(petri)["comment"] == 'Still.\n[[ LABEL 4 -3 16 FIXED "A \\"block\\"" ]]'
    with petri.page.expect_response("**/api/script?*"):
        write((4, -3), "Square")
    assert shared(petri)["comment"] == 'Still.\n[[ LABEL 4 -3 16 FIXED "Square" ]]'
    with petri.page.expect_response("**/api/script?*"):
        petri.drag((4, -3), (6, 2))
    assert shared(petri)["comment"] == 'Still.\n[[ LABEL 6 2 16 FIXED "Square" ]]'
    petri.click_cell((6, 2))
    petri.click("Remove")
    assert shared(petri)["comment"] == "Still."
    petri.expect_counts(population=4)


def test_alive_and_dead_are_swapped_in_one_click(petri):
    petri.open(BLOCK)
    petri.choose_file("glider.txt", b"OXO\nOOX\nXXX\n")
    expect(petri.page.get_by_text("'X' as alive and 'O' as dead")).to_be_visible()
    for population in (4, 5):
        petri.click("Swap alive and dead")
        petri.expect_counts(population=population)
