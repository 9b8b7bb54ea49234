"""Turn a two-state table, or the states around one, into a small circuit of boolean gates.

A signal is a function of the nine cells of a neighbourhood, held as its truth table: bit i is its
value for neighbourhood i. A gate on signals is then the same gate on Python ints.
"""

import operator
import random
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, cycle, islice, permutations
from typing import NamedTuple

from engine.rules.layers import Layer

NEVER = 0
ALWAYS = (1 << 512) - 1
# In reading order: NW N NE, W C E, SW S SE.
CELLS = tuple(
    sum(1 << index for index in range(512) if index >> (8 - cell) & 1) for cell in range(9)
)

# The circuit of a layer's states has other inputs: the bits of a state, and the table's outcome.
OUTCOME, PLANES = CELLS[0], CELLS[:0:-1]

_ATTEMPTS = 60
_FEW_CELLS = 4  # not worth counting
# In gates: a circuit that no other questions will improve on, and one that counting does not suit.
_CHEAP, _HOPELESS = 28, 64
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "and_not": lambda first, second: first & ~second,
}


class Gate(NamedTuple):
    """An operation on two signals."""

    operation: str
    first: int
    second: int


class Circuit(NamedTuple):
    """The gate that makes each signal, inputs before their uses, and the resulting signal."""

    gates: dict[int, Gate]
    output: int


class StateCircuit(NamedTuple):
    """The gates that tell a cell's part in a layer, and the bits of its next state."""

    gates: dict[int, Gate]
    is_alive: int
    kills: int
    next_planes: list[int]


class _Builder:
    """A growing set of signals, each made once."""

    def __init__(self, gates: dict[int, Gate] | None = None) -> None:
        self.gates = dict(gates or {})

    def gate(self, operation: str, first: int, second: int) -> int:
        signal = _OPERATIONS[operation](first, second)
        if signal not in CELLS and signal not in (NEVER, ALWAYS):
            self.gates.setdefault(signal, Gate(operation, first, second))
        return signal

    def add_two(self, a: int, b: int) -> tuple[int, int]:
        """Return the low and high bit of a sum."""
        return self.gate("xor", a, b), self.gate("and", a, b)

    def add_three(self, a: int, b: int, c: int) -> tuple[int, int]:
        """Return the low and high bit of a sum."""
        partial, carry = self.add_two(a, b)
        low, other_carry = self.add_two(partial, c)
        return low, self.gate("or", carry, other_carry)

    def build(self, on: int, off: int, questions: Sequence[int]) -> int:
        """Make a signal that is true for the cases in `on` and false for those in `off`.

        It asks the questions in turn, as a decision tree would, and they must tell `on` from `off`.
        """
        found = self._reuse(on, off)
        if found is not None:
            return found
        yes, *later = questions
        no = ALWAYS ^ yes
        if not (on | off) & yes or not (on | off) & no:
            return self.build(on, off, later)
        if not on & no:
            return self.gate("and", yes, self.build(on, off & yes, later))
        if not on & yes:
            return self.gate("and_not", self.build(on, off & no, later), yes)
        if not off & yes:
            return self.gate("or", yes, self.build(on & no, off, later))
        # Answer for "no", then correct that answer where it is wrong for "yes".
        answer = self.build(on & no, off & no, later)
        wrong = (on & ~answer) | (off & answer)
        if not wrong:
            return answer
        correction = self.build(wrong, (on | off) & ~wrong, questions)
        return self.gate("xor", answer, correction)

    def _reuse(self, on: int, off: int) -> int | None:
        """Find a signal that fits, or that one more gate makes fit."""
        cases = on | off
        signals = [NEVER, ALWAYS, *CELLS, *self.gates]
        by_values = {signal & cases: signal for signal in reversed(signals)}
        if on in by_values:
            return by_values[on]
        wide = [values for values in by_values if values & on == on]
        narrow = [values for values in by_values if not values & off]
        apart = [values for values in by_values if not values & on]
        options = (("and", wide, wide), ("or", narrow, narrow), ("and_not", wide, apart))
        for name, firsts, seconds in options:
            operation = _OPERATIONS[name]
            for first in firsts:
                for second in seconds:
                    if operation(first, second) == on:
                        return self.gate(name, by_values[first], by_values[second])
        for values in by_values:
            if values ^ on in by_values:
                return self.gate("xor", by_values[values], by_values[values ^ on])
        return None

    def gates_for(self, *signals: int) -> dict[int, Gate]:
        """Return only the gates that some signals need."""
        needed = set(signals)
        for signal, gate in reversed(self.gates.items()):
            if signal in needed:
                needed.update((gate.first, gate.second))
        return {signal: gate for signal, gate in self.gates.items() if signal in needed}


def _counting_questions(builder: _Builder) -> list[tuple[int, ...]]:
    """Return sets of signals that say, in more or less detail, how many cells are alive.

    Rows are added up first, so that a kernel can share each row's sum among three rows of output.
    """
    rows = CELLS[:3], CELLS[3:6], CELLS[6:]
    above, level, below = (builder.add_three(west, east, middle) for west, middle, east in rows)
    west, centre, east = rows[1]

    def odd_and_mixed(a: int, b: int, c: int) -> tuple[int, int]:
        """Tell how many of three bits are set, in a way that shares a gate with the next row."""
        upper, lower = builder.gate("xor", a, b), builder.gate("xor", b, c)
        return builder.gate("xor", upper, c), builder.gate("or", upper, lower)

    low_bits, high_bits = (odd_and_mixed(*bits) for bits in zip(above, level, below, strict=True))
    beside = builder.add_two(west, east)
    ones, carry = builder.add_three(above[0], below[0], beside[0])
    outer, inner = builder.add_two(above[1], below[1]), builder.add_two(beside[1], carry)
    twos, more = builder.add_two(outer[0], inner[0])
    fours = builder.gate("or", builder.gate("xor", outer[1], inner[1]), more)
    eights = builder.gate("and", outer[1], inner[1])
    return [(centre, *low_bits, *high_bits), (centre, ones, twos, fours, eights)]


def _shape_questions(builder: _Builder) -> list[tuple[int, ...]]:
    """Return sets of signals about the edges and the corners apart, which suit isotropic rules."""
    nw, n, ne, w, centre, e, sw, s, se = CELLS
    counts, shapes = [centre], [centre]
    for pair, other_pair in (((w, e), (n, s)), ((nw, se), (sw, ne))):
        (one, both), (other_one, other_both) = builder.add_two(*pair), builder.add_two(*other_pair)
        is_odd, two_adjacent = builder.add_two(one, other_one)
        one_full_pair, all_four = builder.add_two(both, other_both)
        counts += [is_odd, builder.gate("or", one_full_pair, two_adjacent), all_four]
        shapes += [is_odd, two_adjacent, builder.gate("or", both, other_both), all_four]
    return [tuple(counts), tuple(shapes)]


def _vetoes(questions: Sequence[int], table: int) -> list[Gate]:
    """Return the gates on two questions for which one answer always means death."""
    gates = {
        operation(*pair): Gate(name, *pair)
        for name, operation in _OPERATIONS.items()
        for pair in permutations(questions, 2)
    }
    return [gate for signal, gate in gates.items() if signal & table in (NEVER, table)]


@lru_cache(maxsize=4096)
def _row_lower(signal: int) -> int | None:
    """Return the same function of the cells one row lower, unless it looks at the bottom row."""
    groups = signal.to_bytes(64, "little")  # one for each value of the upper rows
    if not set(groups) <= {0, 0xFF}:
        return None
    lower_rows = sum((group & 1) << index for index, group in enumerate(groups))
    return sum(lower_rows << (64 * top_row) for top_row in range(8))


def _cost(circuit: Circuit) -> int:
    """Count the gates that a row of output needs beyond those of the rows around it."""
    return sum(_row_lower(signal) not in circuit.gates for signal in circuit.gates)


def _matters(cell: int, table: int) -> bool:
    distance = (cell & -cell).bit_length() - 1  # between two cases that differ only in this cell
    return (table & cell) >> distance != table & ~cell


def _attempts(table: int, start: _Builder, questions: Sequence[int]) -> Iterator[Circuit]:
    """Yield circuits that ask some questions, in various orders, and then about single cells."""
    shuffler, vetoes = random.Random(0), _vetoes(questions, table)
    openings = [first for count in range(3) for first in combinations(vetoes, count)]
    for opening in islice(cycle(openings), _ATTEMPTS):
        builder = _Builder(start.gates_for(*questions))
        order = [builder.gate(*veto) for veto in opening]
        order += [*shuffler.sample(questions, len(questions)), *CELLS]
        output = builder.build(table, ALWAYS ^ table, order)
        yield Circuit(builder.gates_for(output), output)


@lru_cache(maxsize=32)
def circuit_for(table: int) -> Circuit:
    """Return the cheapest circuit found for a rule's 512 outcomes."""
    adders = _Builder()
    if len(cells := [cell for cell in CELLS if _matters(cell, table)]) <= _FEW_CELLS:
        return min(_attempts(table, adders, cells), key=_cost)
    best: list[Circuit] = []
    for questions in _counting_questions(adders):
        attempts = _attempts(table, adders, questions)
        first = min(islice(attempts, _ATTEMPTS // 6), key=_cost)
        best.append(min([first, *attempts], key=_cost) if _cost(first) < _HOPELESS else first)
    if min(map(_cost, best)) > _CHEAP:
        for questions in _shape_questions(adders):
            best.append(min(_attempts(table, adders, questions), key=_cost))
    return min(best, key=_cost)


@lru_cache(maxsize=32)
def state_circuit_for(layer: Layer) -> StateCircuit:
    """Return the cheapest circuit found for what a layer does with states."""
    states, planes = range(len(layer.if_on)), PLANES[: layer.planes]

    def cases(if_off: Sequence[int], if_on: Sequence[int]) -> tuple[int, int]:
        """Return where a bit is set and where it is clear. No other state can come up."""
        both = [*enumerate(if_off), *enumerate(if_on, 256)]
        on, off = (sum(1 << case for case, bit in both if bit == value) for value in (1, 0))
        return on, off

    def build(questions: Sequence[int]) -> StateCircuit:
        builder = _Builder()
        roles = ([state in chosen for state in states] for chosen in (layer.alive, layer.killers))
        is_alive, kills = (builder.build(*cases(role, role), planes) for role in roles)
        next_planes = []
        for plane in range(layer.planes):
            bits = ([new >> plane & 1 for new in news] for news in (layer.if_off, layer.if_on))
            next_planes.append(builder.build(*cases(*bits), questions))
        return StateCircuit(
            builder.gates_for(is_alive, kills, *next_planes), is_alive, kills, next_planes
        )

    shuffler, inputs = random.Random(0), [OUTCOME, *planes]
    orders = [inputs, inputs[::-1], *(shuffler.sample(inputs, len(inputs)) for _ in range(10))]
    return min(map(build, orders), key=lambda circuit: len(circuit.gates))
