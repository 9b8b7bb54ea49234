"""Vector code that runs a rule's circuits on a window: the vectors of each plane in turn.

After g generations the outer g cells of the window are wrong, and the rest are exact. A window may
be less tall than usual, by an even number of vectors.
"""

from collections.abc import Callable, Sequence
from functools import cache, reduce

from engine.rules.layers import Layer
from engine.steppers.bitwise.circuit import (
    ALWAYS,
    CELLS,
    NEVER,
    OUTCOME,
    PLANES,
    Gate,
    circuit_for,
    state_circuit_for,
)
from engine.steppers.bitwise.window import LANES, Emitter, Value, splat


def evolve(
    emitter: Emitter, layers: Sequence[Layer], window: list[Value], times: Value
) -> list[Value]:
    """Return the window after a generation under each layer, so many times over."""

    def body(rows: list[Value]) -> list[Value]:
        for layer in layers:
            rows = _Generation(emitter, layer, rows).following()
        return rows

    return emitter.repeat(times, window, body)


class _Generation:
    """Emits the gates of one generation. Neighbouring rows share those that they both need."""

    def __init__(self, emitter: Emitter, layer: Layer, window: list[Value]) -> None:
        self._emitter, self._layer = emitter, layer
        self._states = state_circuit_for(layer)
        self._vectors = vectors = len(window) // layer.planes
        code, self._one, self._odd_columns = emitter.code, splat(1), splat(~0x5555555555555555)
        self._operations: dict[str, Callable[[Value, Value], Value]] = {
            "and": code.and_,
            "or": code.or_,
            "xor": code.xor,
            "and_not": lambda first, second: code.and_(first, code.not_(second)),
            "west": code.shl,
            "east": code.lshr,
        }
        self._emitted: dict[tuple[str, int, int], Value] = {}
        self._constants = {NEVER: splat(0), ALWAYS: splat(-1)}
        # What is known about the states of each vector's own cells.
        self._own = [
            self._constants | dict(zip(PLANES, window[vector::vectors], strict=False))
            for vector in range(vectors)
        ]
        self._rows = cache(self._emit_rows)

    def following(self) -> list[Value]:
        """Return the next window."""
        by_vector = []
        for vector, own in enumerate(self._own):
            own[OUTCOME] = self._outcome(vector)
            gates, _, _, planes = self._states
            by_vector.append([self._signal(gates, own, plane) for plane in planes])
        return [rows for plane in zip(*by_vector, strict=True) for rows in plane]

    def _outcome(self, vector: int) -> Value:
        even, odd = (self._layer.table_at(x, vector) for x in (0, 1))
        outcome = self._follow(even, vector)
        if odd != even:
            difference = self._gate("xor", outcome, self._follow(odd, vector))
            outcome = self._gate("xor", outcome, self._gate("and", difference, self._odd_columns))
        if not self._layer.killers:
            return outcome
        killers = [self._rows(self._states.kills, vector + dy) for dy in (-1, 0, 1)]
        is_killed = self._any(self._across(self._any(killers)))
        is_alive = self._rows(self._states.is_alive, vector)
        return self._gate("and_not", outcome, self._gate("and", is_killed, is_alive))

    def _follow(self, table: int, vector: int) -> Value:
        gates, output = circuit_for(table)
        around = self._around(self._states.is_alive, vector)
        values = self._constants | dict(zip(CELLS, around, strict=True))
        for signal in gates:
            self._signal(gates, values, signal)
        return values[output]

    def _emit_rows(self, signal: int, vector: int) -> Value:
        """Return a signal about each cell's own state, for a vector or one just past the ends."""
        turn, vector = divmod(vector, self._vectors)
        rows = self._signal(self._states.gates, self._own[vector], signal)
        lanes = [(lane + turn) % LANES for lane in range(LANES)]
        return self._emitter.shuffle(rows, rows, lanes) if turn else rows

    def _around(self, signal: int, vector: int) -> list[Value]:
        """Return a signal for the nine cells around each cell, in reading order."""
        rows = [self._rows(signal, vector + dy) for dy in (-1, 0, 1)]
        return [cell for row in rows for cell in self._across(row)]

    def _across(self, rows: Value) -> list[Value]:
        return [self._gate("west", rows, self._one), rows, self._gate("east", rows, self._one)]

    def _any(self, values: list[Value]) -> Value:
        return reduce(lambda first, second: self._gate("or", first, second), values)

    def _signal(self, gates: dict[int, Gate], values: dict[int, Value], signal: int) -> Value:
        if signal not in values:
            operation, *inputs = gates[signal]
            first, second = (self._signal(gates, values, each) for each in inputs)
            values[signal] = self._gate(operation, first, second)
        return values[signal]

    def _gate(self, operation: str, first: Value, second: Value) -> Value:
        key = (operation, id(first), id(second))
        if key not in self._emitted:
            self._emitted[key] = self._operations[operation](first, second)
        return self._emitted[key]
