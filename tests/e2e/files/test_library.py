import re

import pytest
from playwright.sync_api import expect

from tests.e2e.axe import serious_violations


def search(petri, words):
    petri.page.get_by_role("searchbox", name="Search the library").fill(words)


def rows(petri):
    return petri.page.get_by_role("list", name="Patterns").get_by_role("listitem")


def test_search_filter_scroll_open_and_stamp(petri):
    requests = []
    petri.page.on("request", lambda request: requests.append(request.url))
    petri.open("2o$2o!")
    tab = petri.page.get_by_role("tabpanel")
    expect(rows(petri).first).to_contain_text("Gun, period 30")
    expect(tab.get_by_role("link", name="CC BY-SA 3.0")).to_be_in_viewport()
    assert len([url for url in requests if "/api/library" in url]) == 1
    first_page = rows(petri).count()
    tab.hover()
    petri.page.mouse.wheel(0, 5000)
    expect(rows(petri).nth(first_page)).to_be_attached()

    search(petri, "LWSS")
    expect(rows(petri).first).to_contain_text("Lightweight spaceship")
    petri.click("Add Lightweight spaceship to this board")
    expect(petri.button("Stamp")).to_be_visible()
    petri.click_cell((8, 5))
    petri.expect_counts(population=4 + 9)

    tab.get_by_role("radio", name="Other rules").check()
    expect(tab).to_contain_text("Nothing matches in Other rules")
    search(petri, "wire clock")
    # The gate's description speaks of clocks.
    clocks = ["WireWorld clock and adder", "WireWorld clock", "WireWorld XOR gate"]
    expect(rows(petri).locator("strong")).to_have_text(clocks)
    petri.click("Clear")
    petri.expect_counts(population=0)
    petri.click("WireWorld clock")
    expect(petri.rule).to_have_value("WireWorld")
    petri.run_past(1)


def test_a_folder_of_ones_own(new_petri, start_server, tmp_path):
    (tmp_path / "Mine").mkdir()
    (tmp_path / "Mine/<i>row & #1.rle").write_text("3o!")
    (tmp_path / "bad.rle").write_text("x = 1, y = 1, rule = Nonsense\no!")
    petri = new_petri(start_server("--patterns", str(tmp_path)).url)
    petri.open()
    petri.page.get_by_role("radio", name="My files").check()
    petri.page.get_by_text("Skipped 1 file").click()
    expect(petri.page.get_by_text("bad.rle: ")).to_contain_text("Nonsense")
    expect(rows(petri)).to_have_count(1)
    assert serious_violations(petri.page, ".library") == []
    petri.click("<i>row & #1")
    petri.expect_counts(population=3)


@pytest.mark.parametrize(
    ("options", "moves"),
    [({}, "on hover"), ({"has_touch": True}, "in view"), ({"reduced_motion": "reduce"}, "never")],
)
def test_thumbnails_move(new_petri, options, moves):
    petri = new_petri(**options)
    petri.open()
    picture, moving = petri.button("Glider").locator("img"), re.compile(r"glider\.png\?moving$")
    if moves != "in view":
        expect(picture).to_have_attribute("src", re.compile("^data:"))
        picture.hover()
    if moves == "never":
        assert picture.get_attribute("src").startswith("data:")
        return
    expect(picture).to_have_js_property("currentSrc", f"{petri.url}/api/library/glider.png?moving")
    petri.page.get_by_role("tabpanel").hover(position={"x": 5, "y": 5})
    petri.page.mouse.wheel(0, 900)
    expect(picture).not_to_have_attribute("src", moving)


def test_a_showpiece_has_its_labels_and_its_speed(petri):
    petri.open()
    petri.page.get_by_role("radio", name="Showpieces").check()
    with petri.page.expect_response("**/api/script*") as script:
        petri.click("Glider train breeder")
    assert "1e12" in script.value.json()["labels"][0]["text"]
    expect(petri.part("speed")).to_have_text("240 gen/s")
    petri.go_to("1e12")
    petri.expect_counts(generation=10**12)
    assert petri.population * 768 == pytest.approx(10**24, rel=1e-6)


def test_gollys_file_is_credited_and_outlives_golly(new_petri, start_server, golly, tmp_path):
    folder = tmp_path / "golly"
    folder.symlink_to(golly.data)
    server = start_server("--golly", str(folder))
    petri = new_petri(server.url)
    petri.open()
    search(petri, "langtons loops")
    expect(petri.page.get_by_role("link", name="Golly")).to_be_visible()
    rows(petri).filter(has_text="86 cells").get_by_role("button").first.click()
    expect(petri.rule).to_have_value("Langtons-Loops")
    petri.go_to(151)
    # Langton's loop has made its first copy by then.
    petri.expect_counts(generation=151)
    population, link = petri.population, petri.share()
    assert population > 2 * 80

    folder.unlink()
    petri.reload()
    petri.expect_counts(generation=151, population=population)
    visitor = new_petri(server.url)
    visitor.visit(link)
    visitor.expect_counts(generation=151, population=population)
