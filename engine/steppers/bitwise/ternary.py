"""A rule as gates of three inputs, each of which is one instruction with AVX-512.

LLVM makes some of these out of a plain circuit, but it leaves a third more than are needed.
Signals are truth tables, as in `circuit.py`.
"""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations, product
from operator import and_
from typing import NamedTuple

from engine.steppers.bitwise.circuit import ALWAYS, CELLS, NEVER, circuit_for

Network = dict[int, set[int]]  # the inputs of each signal's gate, which come before it
Link = tuple[int, set[int]]  # a signal and its inputs

_INPUTS = 3
_ATTEMPTS = 20
_GATES_TO_COUNT = 6  # that a row needs beyond those of the rows around it
_LONGEST_CHAIN = 3  # trying four takes seconds
# Any two of these tell how many of three bits are set.
_ODD, _MOST, _MIXED = (1, 3), (2, 3), (1, 2)


class TernaryGate(NamedTuple):
    """A function of three signals. Their values, from the high bit down, pick a bit of `table`."""

    table: int
    inputs: tuple[int, ...]


@lru_cache(maxsize=32)
def ternary_gates_for(table: int) -> dict[int, TernaryGate]:
    """Return the gate that makes each signal, inputs before their uses. One is the table."""
    network = _merged_gates(table)
    if len(network) > _GATES_TO_COUNT:
        network = _counting_chain(table) or network
    # Each row's adder lists its inputs in the same order, so that a kernel can share it.
    rank = [NEVER, ALWAYS, *CELLS, *network].index
    return {signal: _gate(signal, sorted(used, key=rank)) for signal, used in network.items()}


def _cases(signals: Sequence[int]) -> list[int]:
    """Return the neighbourhoods in which some signals have each combination of values."""
    return [reduce(and_, case) for case in product(*((ALWAYS ^ each, each) for each in signals))]


def _gate(signal: int, inputs: list[int]) -> TernaryGate:
    three = (inputs * _INPUTS)[:_INPUTS]
    table = sum(bool(signal & case) << bit for bit, case in enumerate(_cases(three)))
    return TernaryGate(table, tuple(three))


def _merged_gates(table: int) -> Network:
    """Merge the gates of the plain circuit, in the best of several orders."""
    plain = {signal: {*inputs} for signal, (_, *inputs) in circuit_for(table).gates.items()}
    inner, shuffler = [signal for signal in plain if signal != table], random.Random(0)
    orders = (shuffler.sample(inner, len(inner)) for _ in range(_ATTEMPTS))
    return min((_merged(plain, order) for order in orders), key=len)


def _merged(network: Network, order: list[int]) -> Network:
    """Remove each gate whose users all have room for its inputs, until there is no such gate."""
    network, size = dict(network), None
    while len(network) != size:
        size = len(network)
        for signal in filter(network.__contains__, order):
            users = {
                user: used - {signal} | network[signal]
                for user, used in network.items()
                if signal in used
            }
            if all(len(used) <= _INPUTS for used in users.values()):
                network.update(users)
                del network[signal]
    return network


def _counting_chain(table: int) -> Network | None:
    """Add up the rows, then their sums' low and high bits, and look for a short chain on those."""
    rows = CELLS[:3], CELLS[3:6], CELLS[6:]
    lows, highs = ([_count_is(counts, row) for row in rows] for counts in (_ODD, _MOST))
    adders = dict(zip([*lows, *highs], map(set, rows * 2), strict=True))
    for of_lows, of_highs in product([(_ODD, _MOST), (_ODD, _MIXED)], repeat=2):
        sums = {_count_is(counts, lows): set(lows) for counts in of_lows}
        sums |= {_count_is(counts, highs): set(highs) for counts in of_highs}
        signals = [CELLS[4], *sums]
        if any(case & table and case & ~table for case in _cases(signals)):
            break  # the rule does more than count
        if chain := _Chains(signals).find(table, ALWAYS ^ table, _LONGEST_CHAIN):
            network = adders | sums
            for signal, inputs in chain:
                if signal not in (NEVER, ALWAYS, *CELLS):
                    network.setdefault(signal, inputs)  # it may be one of those before
            return network
    return None


def _count_is(counts: Sequence[int], bits: Sequence[int]) -> int:
    return sum(case for index, case in enumerate(_cases(bits)) if index.bit_count() in counts)


class _Chains:
    """A search for gates in a line, each of which takes the one before and two given signals."""

    def __init__(self, signals: list[int]) -> None:
        self._pairs, self._triples = (
            {inputs: _cases(inputs) for inputs in combinations(signals, size)} for size in (2, 3)
        )

    def find(self, on: int, off: int, length: int) -> list[Link] | None:
        """Return gates whose last is true for the cases in `on`, and false for those in `off`."""
        for inputs, cases in self._triples.items():
            if not any(case & on and case & off for case in cases):
                return [_last_gate(on, inputs)]
        for pair, cases in self._pairs.items() if length > 1 else ():
            for needed in _ways_to_decide(on, off, cases):
                if chain := self.find(*needed, length - 1):
                    return [*chain, _last_gate(on, (*pair, chain[-1][0]))]
        return None


def _ways_to_decide(on: int, off: int, cases: list[int]) -> Iterator[tuple[int, int]]:
    """Yield where one more signal must be on and off, to decide the cases that are still open."""
    undecided = [case for case in cases if case & on and case & off]
    matters = (on | off) & sum(undecided)
    for count in range(len(undecided)):
        for inverted in combinations(undecided[1:], count):
            needed = (on ^ sum(inverted)) & matters
            yield needed, matters ^ needed


def _last_gate(on: int, inputs: Sequence[int]) -> Link:
    return sum(case for case in _cases(inputs) if case & on), set(inputs)
