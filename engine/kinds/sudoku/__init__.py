"""Sudoku: 81 squares that are read as digits, and a run that ends."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from engine.errors import PatternError
from engine.kinds.kind import Kind
from engine.kinds.sudoku.picture import DIGITS
from engine.native import Array
from engine.pattern import Pattern, Viewable
from engine.quadtree import Quadtree
from engine.rules.models import sudoku
from engine.rules.models.sudoku import GIVEN, UNITS, cells_with_givens, digits_of, squares_of
from engine.sentences import english, tr
from engine.view import View

_WHOLE = View(0, 0, 27, 27)


class Sudoku(Kind):
    name = "sudoku"
    families = (sudoku.Sudoku,)
    capabilities = frozenset({"ending"})
    picture = DIGITS

    def frame_parts(self, world: Viewable) -> Mapping[str, Array]:
        return {"puzzle": world.render(_WHOLE)}

    def check(self, pattern: Pattern) -> Pattern:
        givens = squares_of(pattern.render(_WHOLE)) == GIVEN
        for square in np.flatnonzero(givens.sum(axis=1) > 1).tolist():
            raise PatternError(
                tr(
                    "Row {row}, column {column} has two givens.",
                    row=square // 9 + 1,
                    column=square % 9 + 1,
                )
            )
        for unit, digit in np.argwhere(givens[UNITS].sum(axis=1) > 1).tolist():
            number = unit % 9 + 1
            place = (
                tr("row {number}", number=number),
                tr("column {number}", number=number),
                tr("box {number}", number=number),
            )[unit // 9]
            raise PatternError(
                tr(
                    "The givens contradict each other: {place} has {digit} twice.",
                    place=place,
                    digit=digit + 1,
                )
            )
        return pattern

    def ending(self, world: Viewable) -> str | None:
        assert isinstance(world.rule, sudoku.Sudoku)
        return world.rule.ending(world.render(_WHOLE), world.generation)

    def report(self, world: Viewable) -> dict[str, Any]:
        digits = digits_of(squares_of(world.render(_WHOLE))).reshape(9, 9).tolist()
        rows = ["".join(str(digit or ".") for digit in row) for row in digits]
        ending = self.ending(world)
        return {"ending": ending and english(ending), "rows": rows}


def with_given(pattern: Pattern, square: int, digit: int) -> Pattern:
    """Give a square a digit, or none with 0, and drop all that came of the old givens."""
    if not isinstance(pattern.rule, sudoku.Sudoku):
        raise PatternError(tr("The rule {rule} has no squares to give a digit.", rule=pattern.rule))
    givens = digits_of(squares_of(pattern.render(_WHOLE)), GIVEN).tolist()
    givens[square] = digit
    return replace(pattern, cells=Quadtree.from_array(cells_with_givens(givens)))
