"""Logic gates of glider streams, in which a stream is 1 and no stream is 0.

Guns stand in a row. Those that fire right are the inputs, and one that fires left crosses their
streams. Where two streams cross, both vanish.
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import NamedTuple

from engine.view import Box
from tools.showpieces.life import Cell, Cells, moved, orientations, part, run, tree
from tools.showpieces.piece import BRIGHT, Label, Piece

_PERIOD = 30
_SPACING = 44  # between guns. It is even, so every crossing is timed like the first
_WARM_UP = 30 * _PERIOD
_LETTERS = 9  # their height in cells, which a phone shows at about a pixel each
_MUZZLE = (27, 13)  # a cell on the lane of a gun at (0, 0), just clear of it


class Gate(NamedTuple):
    name: str
    logic: Callable[..., bool]
    inputs: str
    formula: str
    description: str


GATES = (
    Gate(
        "NOT",
        lambda a: not a,
        "A",
        "NOT A",
        "A stream is 1, and the input shoots down the output.",
    ),
    Gate(
        "AND",
        lambda a, b: a and b,
        "AB",
        "A AND B",
        "A gets through only if B shoots down what would stop it.",
    ),
    Gate(
        "OR",
        lambda a, b: a or b,
        "AB",
        "A OR B",
        "Either input shoots down what would stop the output.",
    ),
)


def _gun() -> Cells:
    """It fires right and down."""
    return part("gosper-glider-gun")


def _is_steady(cells: Cells) -> bool:
    later = run(cells, _WARM_UP)
    return run(later, _PERIOD) == later


@cache
def _eater() -> Cells:
    """Return an eater at the gun's muzzle."""
    near = range(-4, 5)
    for eater, dx, dy in product(orientations(part("eater-1")), near, near):
        placed = moved(eater, _MUZZLE[0] + dx, _MUZZLE[1] + dy + 2)
        if _is_steady(_gun() | placed) and run(_gun() | placed, _WARM_UP) >= _gun():
            return placed
    raise AssertionError("No eater stops the gun.")


def _facing(cells: Cells, place: Cell) -> Cells:
    """Return cells that belong to a gun at (0, 0), for one at a place that fires left."""
    return moved({(-x, y) for x, y in cells}, *place)


@cache
def _crossing() -> Cell:
    """Return the place of a gun that fires left, whose stream and that of one at (0, 0) vanish."""
    for place in product(range(80, 104), range(4)):
        guns = _gun() | _facing(_gun(), place)
        if _is_steady(guns) and run(guns, _WARM_UP) >= guns:
            return place
    raise AssertionError("No two streams vanish.")


def stopper(number: int) -> Cells:
    """Return the eater that turns an input off. They are numbered from the right."""
    return moved(_eater(), -_SPACING * number, 0)


def panel(gate: Gate, values: tuple[bool, ...]) -> tuple[Cells, list[Label]]:
    """Return a gate whose inputs of 0 are stopped by an eater."""
    # The guns that fire right, from the right: the inputs from the last, and then the OR's own.
    columns = [-_SPACING * at for at in range(len(values) + (gate.name == "OR"))]
    cells = _facing(_gun(), _crossing()).union(*(moved(_gun(), x, 0) for x in columns))
    labels = []
    for number, (name, value) in enumerate(zip(gate.inputs[::-1], values[::-1], strict=True)):
        cells |= frozenset() if value else stopper(number)
        labels.append(Label(columns[number] + 6, 17, f"{name} = {value:d}", _LETTERS))

    def beyond_crossing(x: int) -> int:
        """How far along the lanes an eater must be, to be clear of the crossing with a gun's."""
        return (_crossing()[0] - x) // 2 - _MUZZLE[0] + 10

    last = beyond_crossing(columns[-1])
    is_output_leftwards = gate.name == "NOT"
    for x in columns:
        distance = beyond_crossing(x) + (16 if x == columns[-1] and not is_output_leftwards else 0)
        cells |= moved(_eater(), x + distance, distance)
    distance = last + (16 if is_output_leftwards else 0)
    cells |= _facing(moved(_eater(), distance, distance), _crossing())

    reach = _MUZZLE[0] + last + 16
    x = _crossing()[0] - reach + 38 if is_output_leftwards else columns[-1] + reach + 40
    result = f"{gate.formula} = {gate.logic(*values):d}"
    labels.append(Label(x, _MUZZLE[1] + last + 15, result, _LETTERS, BRIGHT))
    return run(cells, _WARM_UP), labels


def _piece(gate: Gate) -> Piece:
    board: Cells = frozenset()
    labels: list[Label] = []
    panels: list[Box] = []
    for at, values in enumerate(product((False, True), repeat=len(gate.inputs))):
        cells, own = panel(gate, values)
        box = tree(cells).bounds
        assert box
        dx, dy = at % 2 * (box.width + 24), at // 2 * (box.height + 10)
        board |= moved(cells, dx, dy)
        labels += [Label(it.x + dx, it.y + dy, it.text, it.height, it.colour) for it in own]
        panels.append(Box.at(box.left + dx - 4, box.top + dy - 8, box.width + 8, box.height + 16))
    return Piece(
        f"glider-{gate.name.lower()}-gate",
        f"Glider {gate.name} gate",
        f"{gate.description} Erase an input's eater to turn it on.",
        tree(board),
        labels,
        speed=30,
        pictured_area=panels[-1],
        aliases=(f"{gate.name} logic gate",),
    )


def pieces() -> list[Piece]:
    return list(map(_piece, GATES))
