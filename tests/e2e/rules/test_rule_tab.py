"""The Rule tab, palettes, the state picker and bounded grids."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.e2e.axe import serious_violations
from tests.e2e.patterns import BLOCK, BLOCK_CELLS, GLIDER, GLIDER_CELLS
from tests.support.rule_files import BLUE, DRIFT, DRIFTER, RED
from tests.support.waiting import wait_until

HEAD, TAIL, WIRE = "#38a0ff", "#f0505a", "#cd8c28"


def open_tab(petri):
    petri.page.get_by_role("tab", name="Rule").click()
    return petri.page.get_by_role("tabpanel")


def expect_colours(petri, colours):
    wait_until(lambda: petri.colours(*colours) == list(colours.values()), f"the colours {colours}")


def pen(petri):
    return petri.page.get_by_role("button", name="State to draw with")


def test_presets_toggles_and_typing_change_the_rule_and_keep_the_cells(petri):
    petri.open(BLOCK, rule="B3/S23:T40,30")
    tab, note = open_tab(petri), petri.page.locator("[data-part=note]")
    tab.get_by_role("button", name="HighLife").click()
    expect(petri.rule).to_have_value("B36/S23:T40,30")
    expect(tab.get_by_role("checkbox", name="Born with 6")).to_be_checked()
    tab.get_by_role("checkbox", name="Born with 6").uncheck()
    tab.get_by_role("checkbox", name="Survives with 8").check()
    expect(tab.get_by_role("heading", name="EightLife")).to_be_visible()
    petri.expect_cells(BLOCK_CELLS)

    tab.get_by_role("checkbox", name="Born with 0").check()
    expect(tab).to_contain_text("dead and alive swapped")
    expect(note).to_contain_text("dead and alive swapped")

    field = tab.get_by_label("Notation or name")
    field.fill("B9/S23")
    expect(tab).to_contain_text("cannot count 9")
    expect(field).to_have_attribute("aria-invalid", "true")
    assert serious_violations(petri.page) == []
    field.fill("star wars")
    expect(tab).to_contain_text("Star Wars (345/2/4): 4 states")
    expect(petri.rule).to_have_value("B03/S238:T40,30")
    field.press("Enter")
    expect(petri.rule).to_have_value("345/2/4")
    expect(note).to_have_text("")
    tab.get_by_role("checkbox", name="Born with 0").click()
    expect(petri.alert).to_contain_text("cannot have B0")
    expect(tab.get_by_role("checkbox", name="Born with 0")).not_to_be_checked()

    tab.get_by_role("button", name="tlife").click()
    expect(tab.get_by_role("checkbox")).to_have_count(0)


def test_a_boundary_is_chosen_drawn_and_filled(petri):
    petri.open(GLIDER)
    tab = open_tab(petri)
    boundary = tab.get_by_role("combobox", name="Boundary")
    for shape, suffix in {
        "Bounded plane": "P64,64",
        "Klein bottle": "K64*,64",
        "Cross-surface": "C64,64",
        "Sphere": "S64",
        "Tube": "T0,64",
        "Torus": "T64,64",
    }.items():
        boundary.select_option(label=shape)
        expect(petri.rule).to_have_value(f"B3/S23:{suffix}")
    for name, value, suffix in [
        ("Width", 10, "10,64"),
        ("Height", 10, "10,10"),
        ("Shift", -2, "10-2,10"),
        ("Shift", 0, "10,10"),
    ]:
        tab.get_by_role("spinbutton", name=name).fill(str(value))
        petri.press("Enter")
        expect(petri.rule).to_have_value(f"B3/S23:T{suffix}")

    petri.go_to(40)  # once round, at a cell every four generations
    petri.expect_counts(generation=40)
    petri.click("Fit")
    petri.locate_camera()
    assert (petri.x, petri.y) == (0, 0)
    petri.expect_cells(GLIDER_CELLS)
    assert petri.colours((-5, -5), (4, 4), (-7, -4), (4, 6)) == ["empty", "empty", "grid", "grid"]

    petri.set_rule("Life:P4,4")
    expect(petri.page.get_by_text(re.compile("Cells outside .* were dropped"))).to_be_visible()

    petri.visit("/?rle=o!&at=30,20&rule=Life:T100,100")
    petri.locate_camera()
    assert (petri.x, petri.y) == (0, 0)

    # Far from the grid, under a rule in which nothing changes.
    petri.open(rule="B/S012345678:P300,200", x=9000)
    petri.click("Random")
    wait_until(lambda: 20_000 < petri.population < 22_000, "35% of the grid")
    wait_until(petri.ink, "the soup to be in view")


def test_states_are_picked_drawn_moved_and_listed_in_their_colours(petri):
    petri.open("BA3C!", rule="WireWorld")
    expect_colours(petri, {(0, 0): TAIL, (1, 0): HEAD, (2, 0): WIRE})
    petri.page.get_by_role("tab", name="Pattern").click()
    expect(petri.page.get_by_role("tabpanel")).to_contain_text("Electron headElectron tailWire")

    pen(petri).focus()
    petri.press("Enter")
    expect(petri.page.get_by_role("radio", name="Electron head")).to_be_focused()
    assert serious_violations(petri.page) == []
    petri.press("ArrowDown", "ArrowDown", "Enter")
    expect(pen(petri)).to_have_accessible_name("State to draw with: wire")
    petri.drag((5, 0), (8, 0), release=False)
    expect_colours(petri, {(6, 0): WIRE})
    petri.page.mouse.up()
    petri.go_to(6)
    expect_colours(petri, {(6, 0): TAIL, (7, 0): HEAD, (1, 0): WIRE})

    petri.click("Select")
    petri.click("Select all")
    expect(petri.part("edit-title")).to_have_text("9 \u00d7 1")
    petri.drag((3, 0), (3, 4), release=False)
    expect_colours(petri, {(6, 4): TAIL, (7, 4): HEAD})
    petri.page.mouse.up()

    petri.press("ControlOrMeta+c")
    expect(petri.page.get_by_text("Copied the selection")).to_be_visible()
    petri.point_at((4, -4))
    petri.press("ControlOrMeta+v")
    expect(petri.button("Stamp")).to_be_visible()
    wait_until(lambda: "empty" not in petri.colours((6, -4), (7, -4)), "the ghost")
    tail, head = (bytes.fromhex(colour[1:]) for colour in petri.colours((6, -4), (7, -4)))
    assert tail[0] > tail[2] + 50  # red, though the board shows through
    assert head[2] > head[0] + 50
    petri.press("Escape")

    petri.set_rule("/2/256")
    pen(petri).click()
    petri.page.get_by_role("radio", name="255", exact=True).click()
    expect(petri.page.get_by_role("radiogroup", name="State to draw with")).to_be_hidden()
    expect(pen(petri)).to_have_accessible_name("State to draw with: state 255")
    petri.set_rule("Life")
    expect(pen(petri)).to_be_hidden()
    petri.click("Draw")
    petri.click_cell((-5, -5))
    petri.expect_counts(population=2)  # with the one head, whose state Life has too


def test_a_rule_file_goes_with_its_board_through_reload_restart_link_and_embed(
    new_petri, start_server, tmp_path
):
    (tmp_path / "Drift.rule").write_text(DRIFT)
    server = start_server("--rules", str(tmp_path))
    petri = new_petri(server.url)
    petri.expect_outage()
    petri.open("o!", rule="Life:P20,10")
    open_tab(petri).get_by_role("button", name="Drift").click()
    expect(petri.rule).to_have_value("Drift:P20,10")
    pen(petri).click()
    petri.page.get_by_role("radio", name="2").click()
    petri.click_cell((1, 0))
    petri.click("Step")
    drifted = {(1, 0): RED, (2, 0): BLUE, (12, 0): "grid"}
    expect_colours(petri, drifted)
    petri.click("My boards")
    for colour in (RED, BLUE):
        expect(petri.page.locator(f".board-picture [fill='{colour}']")).to_be_visible()
    petri.press("Escape")
    path = urlsplit(petri.share()).path
    assert path.startswith("/s/")

    (tmp_path / "Drift.rule").unlink()
    server.restart()
    petri.reload()
    expect_colours(petri, drifted)
    friend = new_petri(server.url)
    for address in (f"/embed?s={path[3:]}", path):
        friend.visit(address)
        expect_colours(friend, drifted)
    friend.choose_file("drifter.rle", DRIFTER.encode())
    expect(friend.rule).to_have_value("Drift")
