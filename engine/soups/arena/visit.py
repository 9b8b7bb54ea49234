"""Portable vector code that runs one tile of the arena for a round."""

from functools import cache, lru_cache, reduce
from typing import NamedTuple

from llvmlite import ir

from engine.soups.arena.layout import CORE, HALO, LINE, LINES, ROUND, STRIP
from engine.steppers.bitwise.circuit import ALWAYS, CELLS, NEVER, circuit_for
from engine.steppers.bitwise.window import WORD, Emitter, MachineCode, Value

_LANES = 8
_ROW = ir.IntType(32)
_ROWS = ir.VectorType(_ROW, _LANES)
_INSIDE = (1 << CORE) - 1 << HALO
_WEST_EDGE = (1 << HALO) - 1 << HALO
_EAST_EDGE = (1 << HALO) - 1 << CORE
_EACH_BYTE = 0x010101


class _Turned(NamedTuple):
    """Rows that are yet to be moved by some lanes. Moving is dear, so it is put off."""

    rows: Value
    lanes: int = 0


@lru_cache(maxsize=16)
def compile_visit(table: int, *, draws: bool) -> MachineCode:
    """Compile `visit(source, target, envelope, 0)`, which takes the addresses of a window.

    It returns a byte for the strips to the west, here and to the east. Their three low bits say
    whether the tiles above, level and below can see a change. If it `draws`, it adds each
    generation's cells to the envelope, and that too counts as a change.
    """
    return _Visit(table).compile(draws)


class _Visit:
    def __init__(self, table: int) -> None:
        self._emitter, self._circuit = Emitter(), circuit_for(table)
        self._code = code = self._emitter.code
        operations = {
            "and": code.and_,
            "or": code.or_,
            "xor": code.xor,
            "and_not": lambda first, second: code.and_(first, code.not_(second)),
            "west": code.shl,
            "east": code.lshr,
        }
        # Neighbouring lines share the gates that they both need.
        self._gate = cache(lambda name, first, second: operations[name](first, second))
        self._moved = cache(self._move)
        self._one = _ROWS(1)
        self._constants = {NEVER: _Turned(_ROWS(0)), ALWAYS: _Turned(_ROWS(-1))}

    def compile(self, draws: bool) -> MachineCode:
        code, (source, target, envelope, _) = self._code, self._emitter.function.args
        window = [self._window_line(source, line) for line in range(LINES)]
        history = [window]
        for _ in range(ROUND):
            history.append([self._following(history[-1], line) for line in range(LINES)])
        core, changes = _ROWS([0, *[_INSIDE] * (_LANES - 2), 0]), []
        for line, rows in enumerate(history[-1]):
            changes.append(code.xor(rows, self._load(source, line)))
            old = self._load(target, line)
            self._store(target, line, self._with_core(old, code.and_(rows, _ROWS(_INSIDE))))
            if draws:
                seen = self._load(envelope, line)
                alive = reduce(code.or_, (lines[line] for lines in history[1:]))
                self._store(envelope, line, code.or_(seen, code.and_(alive, core)))
                changes.append(code.and_(alive, code.not_(seen)))
        return self._emitter.compile(self._who_sees(reduce(code.or_, changes)))

    def _pointer(self, address: Value, line: int, strip: int) -> Value:
        offset = WORD(_ROW.width // 8 * (strip * STRIP + line * LINE))
        return self._emitter.pointer(self._code.add(address, offset), _ROWS, 0)

    def _load(self, address: Value, line: int, strip: int = 0) -> Value:
        return self._code.load(self._pointer(address, line, strip), align=4)

    def _store(self, address: Value, line: int, rows: Value) -> None:
        self._code.store(rows, self._pointer(address, line, 0), align=4)

    def _with_core(self, old: Value, new: Value) -> Value:
        """Keep the first and last lanes, which belong to the tiles above and below."""
        return self._emitter.shuffle(old, new, [0, *range(_LANES + 1, 2 * _LANES - 1), _LANES - 1])

    def _window_line(self, source: Value, line: int) -> Value:
        code = self._code
        west, own, east = (self._load(source, line, strip) for strip in (-1, 0, 1))
        return code.or_(own, code.or_(code.lshr(west, _ROWS(CORE)), code.shl(east, _ROWS(CORE))))

    def _following(self, window: list[Value], line: int) -> Value:
        around = []
        for near in (line - 1, line, line + 1):
            lanes, rows = near // LINES, window[near % LINES]
            west, east = (self._gate(side, rows, self._one) for side in ("west", "east"))
            around += [_Turned(cells, lanes) for cells in (west, rows, east)]
        signals = self._constants | dict(zip(CELLS, around, strict=True))
        for signal, (name, *inputs) in self._circuit.gates.items():
            first, second = (signals[each] for each in inputs)
            if first.lanes == second.lanes:
                signals[signal] = _Turned(self._gate(name, first.rows, second.rows), first.lanes)
            else:
                signals[signal] = _Turned(self._gate(name, self._moved(first), self._moved(second)))
        return self._moved(signals[self._circuit.output])

    def _move(self, signal: _Turned) -> Value:
        rows, lanes = signal
        order = [(lane + lanes) % _LANES for lane in range(_LANES)]
        return self._emitter.shuffle(rows, rows, order) if lanes else rows

    def _who_sees(self, changes: Value) -> Value:
        code, lanes = self._code, WORD(0)
        for strip, columns in enumerate((_WEST_EDGE, _INSIDE, _EAST_EDGE)):
            has_changed = code.icmp_unsigned("!=", code.and_(changes, _ROWS(columns)), _ROWS(0))
            byte = code.zext(code.bitcast(has_changed, ir.IntType(_LANES)), WORD)
            lanes = code.or_(lanes, code.shl(byte, WORD(8 * strip)))
        lanes = code.and_(lanes, WORD(0b0111_1110 * _EACH_BYTE))  # those of the core

        def moved_bit(bits: Value, source: int, target: int) -> Value:
            return code.and_(code.lshr(bits, WORD(source - target)), WORD(_EACH_BYTE << target))

        carries = code.add(lanes, WORD(0x7F * _EACH_BYTE))  # into bit 7, if any lane changed
        above, level, below = (
            moved_bit(lanes, 1, 0),
            moved_bit(carries, 7, 1),
            moved_bit(lanes, 6, 2),
        )
        return code.or_(code.or_(above, level), below)
