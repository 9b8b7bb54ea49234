"""Draw and Erase."""

import pytest
from playwright.sync_api import expect

from tests.e2e.patterns import BLOCK, BLOCK_CELLS, row, shifted
from tests.support import reference


def test_a_click_draws_a_cell_and_another_empties_it(petri):
    petri.open()
    petri.click_cell((-3, 2))
    petri.expect_counts(population=1)
    petri.expect_cells({(-3, 2)})
    petri.click_cell((-3, 2))
    petri.expect_counts(population=0)
    petri.expect_cells(set())


def test_a_fast_stroke_has_no_gaps_and_retracing_keeps_it(petri):
    petri.open()
    stroke = row(-10, 5, -4) | {(5 + n, -4 + n) for n in range(9)}
    petri.drag((-10, -4), (5, -4), (13, 4), (5, -4))
    petri.expect_counts(population=len(stroke))
    petri.drag((5, -4), (-11, -4))
    petri.expect_counts(population=len(stroke) + 1)
    petri.expect_cells(stroke | {(-11, -4)})


def test_erase_only_empties(petri):
    petri.open("9o!")
    petri.click("Erase")
    petri.click_cell((0, 2))
    petri.drag((2, 0), (6, 0))
    petri.expect_counts(population=4)
    petri.expect_cells(row(0, 1, 0) | row(7, 8, 0))


def test_a_stroke_shows_at_once_and_escape_rolls_it_back(petri):
    petri.open()
    petri.drag((0, 0), (6, 0), release=False)
    petri.expect_cells(row(0, 6, 0))
    petri.press("Escape")
    petri.page.mouse.up()
    petri.click_cell((3, 2))
    petri.expect_counts(population=1)
    petri.expect_cells({(3, 2)})


def test_the_board_runs_on_under_a_stroke_which_lands_whole(petri):
    petri.open(BLOCK, speed=60, play=1)
    petri.drag((6, 0), (8, 0), release=False)
    petri.run_past(petri.generation + 3)
    petri.page.mouse.up()
    petri.expect_counts(population=7)
    petri.run_past(petri.generation + 1)
    petri.click("Reset")
    expect(petri.button("Play")).to_be_visible()
    assert petri.generation > 3
    petri.expect_cells(BLOCK_CELLS | row(6, 8, 0))


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_the_cell_under_the_pointer_changes(new_petri, ratio):
    petri = new_petri(device_scale_factor=ratio)
    for zoom, size in [(64, (1111, 701)), (7.5, (1003, 655)), (3, (1200, 720))]:
        petri.open(x=10.25, y=-3.5, zoom=zoom)
        petri.page.set_viewport_size({"width": size[0], "height": size[1]})
        petri.page.wait_for_function(
            "c => Math.abs(c.width - c.getBoundingClientRect().width * devicePixelRatio) < 1",
            arg=petri.canvas.element_handle(),
        )
        petri.click_cell((8, -5), within=0.1)
        petri.click_cell((12, -3), within=0.9)
        petri.expect_counts(population=2)
        petri.expect_cells({(8, -5), (12, -3)})
        assert "rle=o2$4bo!&rule=B3/S23&at=8,-5&" in petri.share()


def test_drawing_is_exact_far_past_2_to_the_53(petri):
    far = 2**80 + 1
    petri.open(x=f"{far}.5", y=-far)
    petri.drag((far + 1, -far), (far + 3, -far))
    petri.click("Step")
    petri.expect_counts(generation=1)
    petri.expect_cells(shifted(reference.step(row(1, 3, 0)), far, -far))
    assert f"at={far + 1},{-far}&" in petri.share()


def test_far_out_a_click_works_and_a_huge_stroke_is_refused(petri):
    petri.open(zoom="0.00001")
    petri.drag((0, 0), (20_000_000, 0))
    expect(petri.alert).to_contain_text("Zoom in")
    petri.click_cell((0, 0))
    petri.expect_counts(population=1)
