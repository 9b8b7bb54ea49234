"""Hexagons, triangles and rhombi, against geometry that is worked out apart from the page's."""

import json
from cmath import exp, pi
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.e2e.driver import READ_COLOURS
from tests.support.tilings import TILINGS, centre_of, share_an_edge
from tests.support.waiting import wait_until

NEARBY = list(product(range(-13, 14), range(-6, 7)))
ZOOM = 16


class Tiled:
    """A board whose camera is on a cell of the first site, from which cells are counted."""

    def __init__(self, petri, rule, at=(0, 0)):
        self.petri, self.corners = petri, TILINGS[rule][0]
        petri.open(rule=rule, x=at[0], y=at[1], zoom=ZOOM)

    def points(self, cells, corner=0, share=0.0):
        """Where cells' centres are, or the points a share of the way to one of their corners."""
        box = self.petri.canvas.bounding_box()
        middle = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        outlines = [self.corners(*cell) for cell in cells]
        spots = [centre_of(o) * (1 - share) + o[corner % len(o)] * share for o in outlines]
        return [((middle + ZOOM * spot).real, (middle + ZOOM * spot).imag) for spot in spots]

    def click(self, cells):
        for corner, cell in enumerate(cells):
            self.petri.page.mouse.click(*self.points([cell], corner, 0.85)[0])

    def drag(self, start, end):
        mouse, (first, last) = self.petri.page.mouse, self.points([start, end])
        mouse.move(*first)
        mouse.down()
        mouse.move(*last)
        mouse.up()

    def drawn(self, corner=0, share=0.0):
        points = json.dumps(self.points(NEARBY, corner, share))
        colours = self.petri.canvas.evaluate(READ_COLOURS, points).split(",")
        return {c for c, colour in zip(NEARBY, colours, strict=True) if colour in ("alive", "born")}

    def expect(self, cells):
        self.petri.page.mouse.move(0, 0)
        try:
            wait_until(lambda: self.drawn() == cells, "the cells")
        except AssertionError:
            assert self.drawn() == cells

    def shape(self, cells):
        """The centres of cells, counted from their own centre."""
        centres = [centre_of(self.corners(*cell)) for cell in cells]
        return [centre - centre_of(centres) for centre in centres]


def stepped(cells, corners, rule):
    births, survivals = (half.strip("BSHL") for half in rule.split("/")[-2:])

    def count(cell):
        own = corners(*cell)
        return sum(any(abs(a - b) < 1e-6 for a in own for b in corners(*c)) for c in cells - {cell})

    return {cell for cell in NEARBY if str(count(cell)) in (survivals if cell in cells else births)}


def alike(one, other):
    return len(one) == len(other) and all(any(abs(a - b) < 1e-6 for b in other) for a in one)


@pytest.mark.parametrize("rule", TILINGS)
def test_drawing_stepping_and_sharing_far_from_the_origin(petri, rule):
    board = Tiled(petri, rule, at=(6 * 10**20, -6 * 10**19))
    cells = {(-2, -1), (-1, -1), (0, -1), (-1, 0), (0, 0), (1, 0), (3, 0), (1, 1), (2, 1)}
    board.click(sorted(cells))
    petri.expect_counts(population=len(cells))
    board.expect(cells)
    for corner in range(3):
        assert board.drawn(corner, 0.6) == cells

    after = stepped(cells, board.corners, rule)
    assert after not in (set(), cells)
    petri.click("Step")
    board.expect(after)
    link = petri.share()
    petri.click("Step back")
    board.expect(cells)
    petri.visit(link)
    petri.expect_counts(generation=1, population=len(after))
    board.expect(after)

    # One jump of the pointer leaves a chain of cells that meet edge to edge.
    petri.click("Clear")
    board.expect(set())
    board.drag((4, -4), (-5, 4))
    wait_until(lambda: petri.population > 0, "the stroke")
    petri.page.mouse.move(0, 0)
    wait_until(lambda: len(board.drawn()) == petri.population, "the stroke's cells")
    line, reached = board.drawn(), [(4, -4)]
    for cell in reached:
        others = line - set(reached)
        reached += [c for c in others if share_an_edge(board.corners(*cell), board.corners(*c))]
    assert set(reached) == line
    assert (-5, 4) in line
    assert len(line) < 50


@pytest.mark.parametrize("rule", TILINGS)
def test_turns_and_moves_keep_the_shape(petri, rule):
    board = Tiled(petri, rule)
    cells = {(-2, 0), (-1, 0), (0, 0), (1, 0), (2, 0), (2, 1)}
    board.click(sorted(cells))
    petri.expect_counts(population=len(cells))
    shape = board.shape(cells)

    def expect_shape(expected):
        petri.page.mouse.move(0, 0)
        wait_until(lambda: alike(board.shape(board.drawn()), expected), "the turned cells")

    petri.press("Control+a", ">")
    expect_shape([centre * exp(1j * pi / 3) for centre in shape])
    petri.press("y")
    expect_shape([(centre * exp(1j * pi / 3)).conjugate() for centre in shape])
    petri.press("Control+z", ">", ">", ">", ">", ">")
    board.expect(cells)
    expect(petri.page.locator("[data-part=edit-title]")).to_have_text("5 \u00d7 2")

    petri.press("<", "ArrowDown", "ArrowRight")
    expect_shape([centre * exp(-1j * pi / 3) for centre in shape])
    petri.press("Delete")
    petri.expect_counts(population=0)


def test_a_preset_and_the_rule_tab_suit_the_lattice(petri):
    page = petri.page
    petri.open()
    page.get_by_role("tab", name="Worlds").click()
    petri.click("Rhombic glider")
    expect(petri.rule).to_have_value("Rhombille10/B36/S24:T36,12")
    petri.run_past(8)
    petri.go_to(40)
    petri.expect_counts(generation=40, population=4)
    expect(page.locator("button[data-action=space-time]")).to_have_attribute("hidden", "")

    page.get_by_role("tab", name="Rule").click()
    page.get_by_role("checkbox", name="Survives with 10").check()
    expect(petri.rule).to_have_value("Rhombille10/B36/S24x:T36,12")
    expect(page.get_by_role("checkbox", name="Survives with 11")).to_be_hidden()
    boundary = page.get_by_role("combobox", name="Boundary")
    expect(boundary.locator("option:enabled")).to_have_text(
        ["None: the infinite plane", "Bounded plane", "Torus", "Tube"]
    )
    boundary.select_option("none")
    expect(petri.rule).to_have_value("Rhombille10/B36/S24x")
    boundary.select_option("T")
    expect(petri.rule).to_have_value("Rhombille10/B36/S24x:T66,64")
