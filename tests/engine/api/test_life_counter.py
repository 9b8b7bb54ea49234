import numpy as np
import pytest

from engine import life_counter

ROWS = ["0100000", "0010000", "1110000", "0000011", "0000011", "0000000", "1110000"]
MATRIX = [[int(digit) for digit in row] for row in ROWS]


@pytest.mark.parametrize(
    "state",
    [
        MATRIX,
        tuple(map(tuple, MATRIX)),
        np.array(MATRIX),
        np.array(MATRIX, bool),
        list(np.array(MATRIX, float)),
    ],
)
def test_counts_any_kind_of_matrix(state):
    assert [life_counter(state, ticks) for ticks in range(5)] == [12, 12, 12, 12, 15]


def test_cells_live_on_beyond_the_matrix():
    assert life_counter([[0, 1, 1], [1, 1, 0], [0, 1, 0]], 1103) == 116


@pytest.mark.parametrize("state", [[], [[]], [[0, 0]]])
def test_an_empty_matrix_has_no_cells(state):
    assert life_counter(state, 10**12) == 0


@pytest.mark.parametrize(
    ("state", "ticks", "cause"),
    [
        ([[0, 1], [1]], 1, "Row 2 has 1 values"),
        ([[0, 1], [1, 2]], 1, "Row 2, column 2 holds 2"),
        (np.array([[0.5]]), 1, "holds 0.5"),
        ([["1"]], 1, "holds '1'"),
        ([0, 1], 1, "Row 1 must be"),
        (None, 1, "matrix must be"),
        ([[1]], -1, "negative, and -1"),
    ],
)
def test_bad_input_is_named(state, ticks, cause):
    with pytest.raises(ValueError, match=cause):
        life_counter(state, ticks)
