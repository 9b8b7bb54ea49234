"""The neighbourhoods of rules with a range: what follows the N, as a weight for each cell."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.errors import RuleError
from engine.native import Array
from engine.rules.lattices import HEXAGONAL, SQUARE, TRIANGULAR, Lattice
from engine.sentences import tr

MAX_REACH = 500
_MOST_RANGE = {"G": 50, "L": MAX_REACH // 2}

# The weight of the cell at (x, y) from the middle, for a range r.
_NAMED: dict[str, Callable[[Array, Array, int], Array]] = {
    "M": lambda x, y, r: (abs(x) <= r) & (abs(y) <= r),
    "N": lambda x, y, r: abs(x) + abs(y) <= r,
    "C": lambda x, y, r: x * x + y * y <= r * r + r,
    "2": lambda x, y, r: x * x + y * y <= r * r,
    "+": lambda x, y, r: (x == 0) | (y == 0),
    "X": lambda x, y, r: abs(x) == abs(y),
    "*": lambda x, y, r: (x == 0) | (y == 0) | (abs(x) == abs(y)),
    "#": lambda x, y, r: (abs(x) == 1) | (abs(y) == 1),
    "B": lambda x, y, r: (x + y) % 2 == 1,
    "D": lambda x, y, r: (x + y) % 2 == 0,
    "H": lambda x, y, r: abs(x - y) <= r,
    "A": lambda x, y, r: (x == 0) | (y == 0) | (x == y),
    "3": lambda x, y, r: (x == 0) & (y < 0) | (y == 0) & (x < 0) | (x == y) & (x > 0),
    "G": lambda x, y, r: (r + 1 - abs(x)) * (r + 1 - abs(y)),
    # For a triangle that points down, whose widest rows are its own and the one above.
    "L": lambda x, y, r: (abs(y) <= r) & (abs(x) <= 2 * r - np.maximum(y, -1 - y)),
}
_LATTICES = {"H": HEXAGONAL, "A": HEXAGONAL, "3": HEXAGONAL, "L": TRIANGULAR}
_CUSTOM = re.compile(r"@(?P<digits>[0-9A-F]*)(?P<lattice>[HL]?)")
_WEIGHTED = re.compile(r"W(?P<digits>[0-9A-F]*)(?:,(?P<states>[0-9A-F]+))?(?P<lattice>[HL]?)")


class Shape(NamedTuple):
    """A square of weights with the cell in the middle. A triangle that points up has it flipped."""

    weights: Array
    lattice: Lattice
    state_weights: tuple[int, ...] = ()  # from state 0 on; if there are none, only state 1 counts
    is_weighted: bool = False


@lru_cache(maxsize=4)
def shape_of(code: str, radius: int, counts_itself: bool) -> Shape:
    """Read a neighbourhood's code, in capitals."""
    most = _MOST_RANGE.get(code, MAX_REACH)
    if not 1 <= radius <= most:
        raise RuleError(tr("the range must be from 1 to {most}", most=most))
    if match := _WEIGHTED.fullmatch(code):
        weights = _signed_weights(match["digits"], 2 * radius + 1)
        state_weights = tuple(int(digit, 16) for digit in match["states"] or "")
        return Shape(weights, _LATTICES.get(match["lattice"], SQUARE), state_weights, True)
    if match := _CUSTOM.fullmatch(code):
        weights, lattice = _chosen_cells(match["digits"], 2 * radius + 1), match["lattice"]
    elif code in _NAMED:
        reach = 2 * radius if code == "L" else radius
        offsets = np.arange(-reach, reach + 1, dtype=np.int32)
        weights, lattice = _NAMED[code](offsets, offsets[:, None], radius).astype(np.int32), code
    else:
        raise RuleError(
            tr(
                "the neighbourhoods are N and one of {letters}, or N@ or NW and hex digits",
                letters=" ".join(_NAMED),
            )
        )
    # As in Golly, a Gaussian has its middle cell at full weight.
    middle = len(weights) // 2
    weights[middle, middle] = counts_itself + (weights[middle, middle] if code == "G" else 0)
    return Shape(weights, _LATTICES.get(lattice, SQUARE), is_weighted=code == "G")


def _chosen_cells(digits: str, side: int) -> Array:
    """Read a bit for each cell but the middle one."""
    others = side * side - 1
    if 4 * len(digits) != others:
        raise RuleError(
            tr(
                "at this range N@ takes {needed} hex digits, not {count}",
                needed=others // 4,
                count=len(digits),
            )
        )
    bits = np.unpackbits(np.frombuffer(bytes.fromhex(digits), np.uint8))
    return np.insert(bits, others // 2, 0).reshape(side, side).astype(np.int32)


def _signed_weights(digits: str, side: int) -> Array:
    """Read one or two hex digits for each cell, of which the top bit is a minus sign."""
    cells = side * side
    if len(digits) not in (cells, 2 * cells):
        raise RuleError(
            tr(
                "at this range NW takes {cells} or {twice} hex digits, not {count}",
                cells=cells,
                twice=2 * cells,
                count=len(digits),
            )
        )
    each = len(digits) // cells
    sign = 1 << (4 * each - 1)
    values = (int(digits[at : at + each], 16) for at in range(0, len(digits), each))
    weights = [sign - value if value & sign else value for value in values]
    return np.array(weights, np.int32).reshape(side, side)
