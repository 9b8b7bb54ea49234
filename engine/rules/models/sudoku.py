"""Sudoku as an automaton: each square sees only its 20 peers, and nothing ever backtracks.

A square is a block of 3x3 cells, one for each digit, so a puzzle is just its givens.
"""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.errors import RuleError
from engine.native import Array, count_ones, inline, kernel, trailing_zeros
from engine.rules.grids import Grid
from engine.rules.rule import SEED, Colour, Parameters, WholeGrid, seed_parameter
from engine.sentences import tr, tr_context
from engine.splitmix import draws
from engine.view import Box

CANDIDATE, RULED_OUT, GUESSED, FORCED, GIVEN = range(5)
PATIENCE = 10_000  # generations

_SQUARES = np.arange(81).reshape(9, 9)
UNITS = np.concatenate(
    [_SQUARES, _SQUARES.T, _SQUARES.reshape((3,) * 4).swapaxes(1, 2).reshape(9, 9)]
)
# For each square, the eight others of its row, its column and its box.
_MATES = np.array([[u[u != square] for u in UNITS if square in u] for square in range(81)])
_PEERS = np.array([np.unique(mates) for mates in _MATES])
_ALL_DIGITS = (1 << 9) - 1
_ONE_WILD_GUESS_IN = 5


def squares_of(cells: Array) -> Array:
    """Return 27x27 cells as states by square and digit."""
    return np.ascontiguousarray(cells.reshape(9, 3, 9, 3).swapaxes(1, 2).reshape(81, 9))


def cells_of(squares: Array) -> Array:
    """Return states by square and digit as 27x27 cells."""
    return squares.reshape(9, 9, 3, 3).swapaxes(1, 2).reshape(27, 27)


def cells_with_givens(digits: list[int]) -> Array:
    """Return the cells of a puzzle, from its 81 digits with 0 for a blank."""
    return cells_of((np.equal.outer(digits, np.arange(1, 10)) * GIVEN).astype(np.uint8))


def digits_of(squares: Array, least: int = GUESSED) -> Array:
    """Return each square's digit if it is at least so sure, or else 0."""
    return np.where(squares.max(axis=1) >= least, squares.argmax(axis=1) + 1, 0)


def conflicts(squares: Array) -> Array:
    """Say of each square whether a peer has its digit too, or every digit is ruled out."""
    digits = digits_of(squares)
    is_shared = (digits[_PEERS] == digits[:, None]).any(axis=1)
    clashes: Array = np.where(digits > 0, is_shared, (squares == RULED_OUT).all(axis=1))
    return clashes


@dataclass(frozen=True)
class Sudoku(WholeGrid):
    """Squares take the digits that are forced, and guess at the rest until nothing conflicts."""

    model_name = tr("Sudoku")

    seed: int

    @property
    def notation(self) -> str:
        return f"Sudoku{self.seed}"

    @property
    def states(self) -> int:
        return GIVEN + 1

    @property
    def box(self) -> Box:
        return Box.at(0, 0, 27, 27)

    @property
    def cycle(self) -> None:
        return None

    @property
    def fills_empty_space(self) -> bool:
        return True

    @property
    def colours(self) -> tuple[Colour, ...]:
        return ((140, 146, 160), (235, 160, 40), (30, 190, 160), (70, 120, 235))

    @property
    def state_names(self) -> tuple[str, ...]:
        return (
            tr_context("state", "ruled out"),
            tr_context("state", "guessed"),
            tr_context("state", "forced"),
            tr_context("state", "given"),
        )

    @property
    def space(self) -> str:
        return tr("9 \u00d7 9 squares")

    @property
    def parameters(self) -> Parameters:
        return Parameters("Sudoku{seed}", (seed_parameter(self.seed),))

    def on(self, grid: Grid | None) -> Self:
        if grid:
            raise RuleError(tr("Sudoku has its own grid"))
        return self

    def ending(self, cells: Array, generation: int) -> str | None:
        if is_solved(squares_of(cells)):
            return tr("Solved: every row, column and box has each digit once.")
        if generation >= PATIENCE:
            return tr(
                "It gave up after {most:,} generations. Another seed may do better.", most=PATIENCE
            )
        return None

    def next_cells(self, cells: Array, generation: int) -> Array:
        if self.ending(cells, generation):
            return cells
        squares = squares_of(cells)
        following, scratch = squares.copy(), np.zeros((3, 81), np.int64)
        _step(squares, _MATES, _PEERS, draws(self.seed, generation, 81), scratch, following)
        return cells_of(following)


def is_solved(squares: Array) -> bool:
    """Say whether each square has one digit, and each unit all nine."""
    held = squares >= GUESSED
    return bool((held.sum(axis=1) == 1).all() and held[UNITS].any(axis=1).all())


@inline
def _read(squares: Array, values: Array, certain: Array, marks: Array) -> None:
    """Sum each square up as sets of digits. Of several values, the surest counts."""
    for square in range(len(squares)):
        surest = RULED_OUT
        for digit in range(9):
            state = squares[square, digit]
            marks[square] |= (state != RULED_OUT) << digit
            if state > surest:
                surest, values[square] = state, 1 << digit
        if surest >= FORCED:
            certain[square] = marks[square] = values[square]


@inline
def _forced(candidates: int, mates: Array, marks: Array) -> int:
    """Return the only candidate, or one that has no other place in a unit, or else 0."""
    if count_ones(candidates) == 1:
        return candidates
    for unit in range(len(mates)):
        only_here = candidates
        for mate in range(mates.shape[1]):
            only_here &= ~marks[mates[unit, mate]]
        if only_here:
            return only_here & -only_here
    return 0


@inline
def _conflicts(value: int, peers: Array, values: Array) -> int:
    count = 0
    for peer in range(len(peers)):
        count += values[peers[peer]] == value
    return count


@inline
def _guess(candidates: int, peers: Array, values: Array, chance: int) -> int:
    choices, fewest = 0, len(peers)
    for digit in range(9):
        count = _conflicts(1 << digit, peers, values)
        if candidates >> digit & 1 and count <= fewest:
            choices, fewest = (choices if count == fewest else 0) | 1 << digit, count
    if chance % _ONE_WILD_GUESS_IN == 0:
        choices = candidates
    for _ in range(chance // _ONE_WILD_GUESS_IN % max(1, count_ones(choices))):
        choices &= choices - 1
    return choices & -choices


@kernel
def _step(
    squares: Array, mates: Array, peers: Array, chances: Array, scratch: Array, following: Array
) -> None:
    values, certain, marks = scratch[0], scratch[1], scratch[2]
    _read(squares, values, certain, marks)
    for square in range(len(squares)):
        if certain[square]:
            continue
        candidates = _ALL_DIGITS
        for peer in range(peers.shape[1]):
            candidates &= ~certain[peers[square, peer]]
        value, state = _forced(candidates, mates[square], marks), FORCED
        if not value:
            value, state = values[square] & candidates, GUESSED
            is_conflicted = not value or _conflicts(value, peers[square], values) > 0
            if is_conflicted and chances[square] & 1:
                value = _guess(candidates, peers[square], values, chances[square] >> 1)
        for digit in range(9):
            following[square, digit] = CANDIDATE if candidates >> digit & 1 else RULED_OUT
        if value:
            following[square, trailing_zeros(value)] = state


def parse(text: str) -> Sudoku | None:
    """Read a rule; return None if the text is not of this family."""
    match = re.fullmatch(rf"sudoku({SEED})?", text.lower())
    if match is None and text.lower().startswith("sudoku"):
        raise RuleError(tr("Sudoku takes only a seed, as in Sudoku7"))
    return Sudoku(int(match[1] or 0)) if match else None
