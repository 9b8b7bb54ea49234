"""Wolfram's elementary automata: one row, in which a cell sees its left and right neighbours."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from engine.errors import RuleError
from engine.rules.grids import Grid
from engine.rules.two_state import TwoState
from engine.sentences import tr
from engine.view import Box

_LINE = Grid("P", 0, 1).box


@dataclass(frozen=True)
class Elementary(TwoState):
    """Bit 4 * left + 2 * itself + right of the rule's number is a cell's next state.

    As a table that ignores the rows above and below, it runs on the two-state steppers.
    """

    number: int

    @cached_property
    def stored_tables(self) -> tuple[int, ...]:
        return (self.table,)

    @property
    def fills_empty_space(self) -> bool:
        return self.has_b0

    @property
    def whole_table(self) -> str:
        return f"{self.number:08b}"[::-1]

    @property
    def caveat(self) -> str | None:
        return None

    @property
    def box(self) -> Box:
        return self.grid.box if self.grid else _LINE

    @property
    def space(self) -> str:
        return tr("ring of {width:,}", width=self.grid.width) if self.grid else tr("infinite line")

    def on(self, grid: Grid | None) -> Self:
        if grid is None and self.has_b0:
            raise RuleError(
                tr(
                    "an odd rule would fill the infinite line, so it needs a ring: {rule}:T200",
                    rule=self.text,
                )
            )
        return replace(self, grid=grid and ring_of(grid))

    def __str__(self) -> str:
        return f"{self.text}:T{self.grid.width}" if self.grid else self.text


def ring_of(grid: Grid) -> Grid:
    """Return the one row that a suffix such as :T200 means in one dimension."""
    ring = Grid("T", grid.width, 1)
    if not grid.width or grid not in (ring, replace(ring, height=grid.width)):
        raise RuleError(tr("a row can only be joined into a ring, such as :T200"))
    return ring


def parse(text: str) -> Elementary | None:
    """Read a rule; return None if the text is not of this family."""
    match = re.fullmatch(r"(?i)(?:ECA|Rule)(\d{1,9})", text, re.ASCII)
    if match is None:
        return None
    number = int(match[1])
    if number > 255:
        raise RuleError(tr("an elementary rule's number is from 0 to 255"))
    table = sum((number >> (cells >> 3 & 7) & 1) << cells for cells in range(512))
    return Elementary(table, f"ECA{number}", number)
