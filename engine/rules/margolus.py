"""Margolus rules, which replace whole blocks of 2 by 2 cells, and shift the blocks each time."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from engine.errors import RuleError
from engine.rules.grids import Grid
from engine.rules.layers import Layer
from engine.rules.rule import Rule
from engine.sentences import tr

FULL = 15  # a block is four bits: NW 1, NE 2, SW 4, SE 8

BlockTable = tuple[int, ...]


@dataclass(frozen=True)
class Margolus(Rule):
    """What each block becomes.

    A block's top-left cell has an even x and y in even generations, and an odd x and y in odd ones.
    """

    table: BlockTable

    @property
    def notation(self) -> str:
        return "M" + ",".join(map(str, self.table))

    @property
    def block_side(self) -> int:
        return 2

    @property
    def cycle(self) -> int:
        return 2

    @property
    def strobes(self) -> bool:
        """Whether all of empty space is alive in odd generations, which are stored inverted."""
        return self.table[0] == FULL

    @property
    def block_tables(self) -> tuple[BlockTable, BlockTable]:
        """The tables that the stored cells follow from even generations, and from odd ones."""
        if not self.strobes:
            return self.table, self.table
        return tuple(FULL - block for block in self.table), self.table[::-1]

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        return tuple(
            Layer(tuple(_table_of_corner(blocks, corner) for corner in range(4))).seen_from(at, at)
            for at, blocks in enumerate(self.block_tables)
        )

    @property
    def caveat(self) -> str | None:
        if not self.strobes:
            return None
        return tr(
            "This rule fills every empty block and empties it again. To keep the background "
            "still, odd generations are shown with dead and alive swapped."
        )

    def on(self, grid: Grid | None) -> Self:
        if grid and (grid.kind not in "PT" or grid.shift_x or grid.shift_y):
            raise RuleError(tr("a Margolus rule runs only on a plane (:P) or a plain torus (:T)"))
        if grid and (grid.width % 2 or grid.height % 2):
            raise RuleError(tr("a Margolus rule needs a grid of an even width and height"))
        return replace(self, grid=grid)


def _table_of_corner(blocks: BlockTable, corner: int) -> int:
    """Return the outcomes, by neighbourhood, of a cell in one corner of its block."""
    down, across = divmod(corner, 2)
    places = [4 - 3 * (y - down) - (x - across) for y in (0, 1) for x in (0, 1)]

    def block_in(cells: int) -> int:
        return sum((cells >> place & 1) << bit for bit, place in enumerate(places))

    return sum((blocks[block_in(cells)] >> corner & 1) << cells for cells in range(512))


def parse(text: str) -> Margolus | None:
    """Read a rule, in LifeViewer's spelling or MCell's; return None for any other text."""
    match = re.fullmatch(r"(?i)M(?:S,D)?([0-9]+[,;][0-9,;]*)", text)
    if match is None:
        return None
    table = tuple(map(int, re.findall(r"[0-9]+", match[1])))
    if len(table) != FULL + 1 or max(table) > FULL:
        raise RuleError(tr("a Margolus rule is M and 16 numbers from 0 to 15, with commas between"))
    if table[0] and (table[0], table[FULL]) != (FULL, 0):
        raise RuleError(tr("a Margolus rule must begin with 0, or begin with 15 and end with 0"))
    return Margolus(table)
