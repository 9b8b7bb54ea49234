"""Leaves of 32x32 cells, stepped by a rule's circuit on whole rows at once."""

from functools import lru_cache

from llvmlite import ir

from engine.quadtree.nodes import LEAF_SIDE, PLANE_BYTES
from engine.rules.layers import Layer
from engine.steppers.bitwise.evolution import evolve
from engine.steppers.bitwise.window import LANES, SIDE, VECTORS, WORD, Emitter, MachineCode, Value
from engine.steppers.hashlife.leaves.design import Leaves

_ROW = ir.IntType(32)
_PLANE = ir.VectorType(_ROW, LEAF_SIDE)
_HALF_WINDOW = ir.VectorType(WORD, LEAF_SIDE)
_MARGIN = LEAF_SIDE // 2
# In a step's last generations, only the rows within that many of the centre can still reach it.
_LATE = 8
_LATE_ROWS = range(_MARGIN - _LATE, SIDE - _MARGIN + _LATE)


@lru_cache(maxsize=32)
def leaves_for(layers: tuple[Layer, ...]) -> Leaves:
    """Return the leaves for a rule's one or two layers."""
    codes = tuple(_compile(layers[phase:] + layers[:phase]) for phase in range(len(layers)))
    return Leaves(LEAF_SIDE, layers[0].planes, codes, work=2 + 2 * layers[0].planes)


def _compile(layers: tuple[Layer, ...]) -> MachineCode:
    emitter, planes = Emitter(), layers[0].planes
    code, cycle = emitter.code, WORD(len(layers))
    quarters, leaves, result, generations = emitter.function.args
    ids = [code.zext(emitter.load(quarters, _ROW, quarter), WORD) for quarter in range(4)]
    addresses = [code.add(leaves, code.mul(leaf, WORD(planes * PLANE_BYTES))) for leaf in ids]
    window = [rows for plane in range(planes) for rows in _gather(emitter, addresses, plane)]

    is_short = code.icmp_signed("<", generations, WORD(_LATE))
    late = code.select(is_short, generations, WORD(_LATE))
    window = evolve(emitter, layers, window, code.udiv(code.sub(generations, late), cycle))
    window = [rows for plane in _by_plane(window, planes) for rows in _trimmed(emitter, plane)]
    window = evolve(emitter, layers, window, code.udiv(late, cycle))
    if len(layers) > 1:
        window = evolve(emitter, layers[:1], window, code.and_(late, WORD(1)))

    for index, plane in enumerate(_by_plane(window, planes)):
        rows = _pick_rows(emitter, plane, range(_LATE, _LATE + LEAF_SIDE))
        centre = code.lshr(rows, _HALF_WINDOW([_MARGIN] * LEAF_SIDE))
        code.store(code.trunc(centre, _PLANE), emitter.pointer(result, _PLANE, index), align=8)
    return emitter.compile(WORD(0))


def _by_plane(window: list[Value], planes: int) -> list[list[Value]]:
    vectors = len(window) // planes
    return [window[first : first + vectors] for first in range(0, len(window), vectors)]


def _trimmed(emitter: Emitter, plane: list[Value]) -> list[Value]:
    """Return a plane of only the rows that the late generations need, in fewer vectors."""
    vectors = len(_LATE_ROWS) // LANES
    return [_pick_rows(emitter, plane, _LATE_ROWS[first::vectors]) for first in range(vectors)]


def _pick_rows(emitter: Emitter, plane: list[Value], ys: range) -> Value:
    """Return one vector of some of a plane's rows."""
    code, picked = emitter.code, ir.VectorType(WORD, len(ys))(None)
    for place, y in enumerate(ys):
        lane, vector = divmod(y, len(plane))
        row = code.extract_element(plane[vector], WORD(lane))
        picked = code.insert_element(picked, row, WORD(place))
    return picked


def _gather(emitter: Emitter, leaves: list[Value], plane: int) -> list[Value]:
    """Join a plane of four leaves into a window."""
    code = emitter.code
    nw, ne, sw, se = (code.load(emitter.pointer(leaf, _PLANE, plane), align=8) for leaf in leaves)
    side_by_side = [row + east * LEAF_SIDE for row in range(LEAF_SIDE) for east in (0, 1)]
    north, south = (
        code.bitcast(emitter.shuffle(west, east, side_by_side), _HALF_WINDOW)
        for west, east in ((nw, ne), (sw, se))
    )
    return [emitter.shuffle(north, south, range(first, SIDE, VECTORS)) for first in range(VECTORS)]
