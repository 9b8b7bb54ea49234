"""Vector code that runs two tiles of the arena for a round.

With AVX-512 the two windows lie side by side in the same registers. Otherwise they take turns.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from typing import NamedTuple

from llvmlite import ir

from engine.soups.arena.layout import CORE, HALO, LINE, LINES, ROUND, STRIP
from engine.steppers.bitwise.circuit import ALWAYS, CELLS, NEVER, circuit_for
from engine.steppers.bitwise.ternary import ternary_gates_for
from engine.steppers.bitwise.window import HAS_AVX512, WORD, Emitter, MachineCode, Value

_LANES = 8  # of one window
_ROW = ir.IntType(32)
_ROWS = ir.VectorType(_ROW, _LANES)
_INSIDE = (1 << CORE) - 1 << HALO
_WEST_EDGE = (1 << HALO) - 1 << HALO
_EAST_EDGE = (1 << HALO) - 1 << CORE
# The first and last lanes stay as they were, as they belong to the tiles above and below.
_NEW_CORE = [0, *range(_LANES + 1, 2 * _LANES - 1), _LANES - 1]
_EACH_BYTE = 0x0101_0101_0101


class _Turned(NamedTuple):
    """Rows that are yet to be moved by some lanes. Moving is dear, so it is put off."""

    rows: Value
    lanes: int = 0


@lru_cache(maxsize=16)
def compile_visit(table: int, *, draws: bool) -> MachineCode:
    """Compile `visit(first, second, to_target, to_envelope)`.

    It takes the addresses of two windows, which may be the same, and the distances from there to
    the other planes. It returns two bytes, one a window, for each of the strips to the west, here
    and to the east. Their three low bits say whether the tiles above, level and below can see a
    change. If it `draws`, it adds each generation's cells to the envelope, which is a change too.
    """
    emitter = Emitter()
    code, (first, second, to_target, to_envelope) = emitter.code, emitter.function.args
    changed_lanes = WORD(0)
    for turn, windows in enumerate([[first, second]] if HAS_AVX512 else [[first], [second]]):
        lanes = _Visit(emitter, table, windows).run(to_target, to_envelope if draws else None)
        changed_lanes = code.or_(changed_lanes, code.shl(lanes, WORD(_LANES * turn)))
    return emitter.compile(_who_sees(code, changed_lanes))


def _who_sees(code: ir.IRBuilder, changed_lanes: Value) -> Value:
    """Turn each byte's bit for each lane into a bit for each of three tiles."""
    lanes = code.and_(changed_lanes, WORD(0b0111_1110 * _EACH_BYTE))  # those of the core

    def moved_bit(bits: Value, source: int, target: int) -> Value:
        return code.and_(code.lshr(bits, WORD(source - target)), WORD(_EACH_BYTE << target))

    carries = code.add(lanes, WORD(0x7F * _EACH_BYTE))  # into bit 7, if any lane changed
    return reduce(
        code.or_, [moved_bit(lanes, 1, 0), moved_bit(carries, 7, 1), moved_bit(lanes, 6, 2)]
    )


class _Visit:
    """Writes the code for the windows that share registers."""

    def __init__(self, emitter: Emitter, table: int, windows: Sequence[Value]) -> None:
        self._emitter, self._code, self._windows = emitter, emitter.code, windows
        self._vector = vector = ir.VectorType(_ROW, _LANES * len(windows))
        self._constants = {NEVER: _Turned(vector(0)), ALWAYS: _Turned(vector(-1))}
        self._output = table
        self._gates: dict[int, tuple[str | int, Sequence[int]]] = {}
        if HAS_AVX512:
            self._gates.update(ternary_gates_for(table))
        else:
            plain = circuit_for(table).gates
            self._gates.update({signal: (name, used) for signal, (name, *used) in plain.items()})
        # Neighbouring lines share the gates that they both need.
        self._gate: Callable[..., Value] = cache(self._apply)
        self._moved = cache(self._move)

    def run(self, to_target: Value, to_envelope: Value | None) -> Value:
        """Return 16 bits for each of three strips, with a bit for each lane that it sees change."""
        code, vector = self._code, self._vector
        history = [[self._window_line(line) for line in range(LINES)]]
        for _ in range(ROUND):
            history.append([self._following(history[-1], line) for line in range(LINES)])
        changes = []
        for line, rows in enumerate(history[-1]):
            changes.append(code.xor(rows, history[0][line]))
            self._store(to_target, line, rows)
            if to_envelope:
                seen = self._load(to_envelope, line)
                alive = reduce(code.or_, (lines[line] for lines in history[1:]))
                self._store(to_envelope, line, code.or_(seen, alive))
                changes.append(code.and_(alive, code.not_(seen)))
        changed, lanes = reduce(code.or_, changes), WORD(0)
        for strip, columns in enumerate((_WEST_EDGE, _INSIDE, _EAST_EDGE)):
            has_changed = code.icmp_unsigned("!=", code.and_(changed, vector(columns)), vector(0))
            bits = code.zext(code.bitcast(has_changed, ir.IntType(vector.count)), WORD)
            lanes = code.or_(lanes, code.shl(bits, WORD(2 * _LANES * strip)))
        return lanes

    def _pointer(self, window: Value, distance: Value, words: int) -> Value:
        address = self._code.add(self._code.add(window, distance), WORD(_ROW.width // 8 * words))
        return self._emitter.pointer(address, _ROWS, 0)

    def _load(self, distance: Value, line: int, strip: int = 0) -> Value:
        words = strip * STRIP + line * LINE
        pointers = [self._pointer(window, distance, words) for window in self._windows]
        return self._emitter.joined([self._code.load(each, align=4) for each in pointers])

    def _store(self, distance: Value, line: int, rows: Value) -> None:
        """Write the cores of the windows."""
        code, shuffle = self._code, self._emitter.shuffle
        rows = code.and_(rows, self._vector(_INSIDE))
        for index, window in enumerate(self._windows):
            pointer = self._pointer(window, distance, line * LINE)
            own = shuffle(rows, rows, range(_LANES * index, _LANES * (index + 1)))
            code.store(shuffle(code.load(pointer, align=4), own, _NEW_CORE), pointer, align=4)

    def _window_line(self, line: int) -> Value:
        code, core = self._code, self._vector(CORE)
        west, own, east = (self._load(WORD(0), line, strip) for strip in (-1, 0, 1))
        return code.or_(own, code.or_(code.lshr(west, core), code.shl(east, core)))

    def _following(self, window: list[Value], line: int) -> Value:
        around = []
        for near in (line - 1, line, line + 1):
            lanes, rows = near // LINES, window[near % LINES]
            west, east = (self._gate(side, rows) for side in ("west", "east"))
            around += [_Turned(cells, lanes) for cells in (west, rows, east)]
        signals = self._constants | dict(zip(CELLS, around, strict=True))
        for signal, (operation, used) in self._gates.items():
            inputs = [signals[each] for each in used]
            if len({each.lanes for each in inputs}) > 1:
                inputs = [_Turned(self._moved(each)) for each in inputs]
            rows = self._gate(operation, *(each.rows for each in inputs))
            signals[signal] = _Turned(rows, inputs[0].lanes)
        return self._moved(signals[self._output])

    def _apply(self, operation: str | int, *inputs: Value) -> Value:
        """Write a shift, a plain gate, or the gate of three inputs that has a table."""
        code, vector = self._code, self._vector
        if isinstance(operation, int):
            shape = ir.FunctionType(vector, [vector, vector, vector, _ROW])
            instruction = code.module.declare_intrinsic("llvm.x86.avx512.pternlog.d.512", (), shape)
            return code.call(instruction, [*inputs, _ROW(operation)])
        operations: dict[str, Callable[..., Value]] = {
            "and": code.and_,
            "or": code.or_,
            "xor": code.xor,
            "and_not": lambda first, second: code.and_(first, code.not_(second)),
            "west": lambda rows: code.shl(rows, vector(1)),
            "east": lambda rows: code.lshr(rows, vector(1)),
        }
        return operations[operation](*inputs)

    def _move(self, signal: _Turned) -> Value:
        """What passes from one window to the next is in the halo, and never reaches a core."""
        (rows, lanes), count = signal, self._vector.count
        order = [(lane + lanes) % count for lane in range(count)]
        return self._emitter.shuffle(rows, rows, order) if lanes else rows
