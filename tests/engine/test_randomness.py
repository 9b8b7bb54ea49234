import numpy as np
import pytest

from engine.randomness import soup, symmetric_soup
from engine.view import Box, View
from tests.support.cells import alive

# The published first outputs of SplitMix64 for the seed 1234567.
OUTPUTS = [
    6457827717110365317,
    3203168211198807973,
    9817491932198370423,
    4593380528125082431,
    16408922859458223821,
]


def test_each_cell_of_a_soup_follows_splitmix64():
    for x, output in enumerate(OUTPUTS):
        fraction = (output >> 11) / 2**53
        assert (x, 0) not in alive(soup(Box(0, 0, 4, 0), fraction, 1234567))
        assert (x, 0) in alive(soup(Box(0, 0, 4, 0), fraction + 2**-53, 1234567))


def test_a_soup_fills_its_box_in_reading_order():
    assert alive(soup(Box.at(-1, 7, 2, 2), 0.5, 1234567)) == {(-1, 7), (0, 7), (0, 8)}


def test_the_lowest_bits_choose_the_state():
    expected = {(x, 0, 1 + output % 2**16 * 200 // 2**16) for x, output in enumerate(OUTPUTS)}
    assert set(soup(Box(0, 0, 4, 0), 1, 1234567, states=200)) == expected


@pytest.mark.parametrize(("width", "height"), [(20_001, 35), (33, 20_001), (999, 999)])
def test_a_soup_made_in_parts_is_one_stream(width, height):
    bits = 1234567 + np.arange(1, width * height + 1, dtype=np.uint64) * 0x9E3779B97F4A7C15
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB
    bits ^= bits >> 31
    assert bits[:5].tolist() == OUTPUTS
    box = Box.at(-5, 3, width, height)
    assert np.array_equal(soup(box, 0.5, 1234567).render(View.of(box)).ravel(), bits < 2**63)


TURNS = {
    "C2": [lambda cells: np.rot90(cells, 2)],
    "C4": [np.rot90],
    "D2_+": [np.flipud],
    "D2_x": [np.transpose],
    "D4_+": [np.flipud, np.fliplr],
    "D4_x": [np.transpose, lambda cells: np.rot90(cells, 2)],
    "D8": [np.rot90, np.flipud],
}
SIZES_IN_30_BY_21 = {
    "C2_1": (29, 21),
    "C2_2": (29, 20),
    "C2_4": (30, 20),
    "C4_1": (21, 21),
    "C4_4": (20, 20),
    "D2_+1": (30, 21),
    "D2_+2": (30, 20),
    "D2_x": (21, 21),
    "D4_+1": (29, 21),
    "D4_+2": (30, 21),
    "D4_+4": (30, 20),
    "D4_x1": (21, 21),
    "D4_x4": (20, 20),
    "D8_1": (21, 21),
    "D8_4": (20, 20),
}


@pytest.mark.parametrize(("symmetry", "size"), SIZES_IN_30_BY_21.items())
def test_a_symmetric_soup_has_just_its_symmetry(symmetry, size):
    cells = symmetric_soup(Box.at(-7, 3, 30, 21), 1, 5, 200, symmetry)
    assert (cells.bounds.width, cells.bounds.height) == size
    states = cells.render(View.of(cells.bounds))
    [group] = [name for name in TURNS if symmetry.startswith(name)]
    assert all(np.array_equal(turn(states), states) for turn in TURNS[group])
    # The top left corner comes before all its images, so it is as in a plain soup.
    plain = soup(cells.bounds, 1, 5, 200).render(View.of(cells.bounds))
    assert np.array_equal(np.triu(states[:9, :9]), np.triu(plain[:9, :9]))
