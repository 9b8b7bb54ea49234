"""The @TABLE section of a rule file: transitions, of which the first that matches applies."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from engine.errors import LimitError, RuleError
from engine.native import Array
from engine.rules.neighbourhoods import RING
from engine.rules.rule import MAX_STATES
from engine.sentences import tr

MAX_LINES = 50_000
MAX_VARIABLES = 10_000
MAX_TRANSITIONS = 200_000  # after variables and symmetries have been written out

Lines = list[tuple[int, str]]  # numbered, without comments or blank ones

# The neighbours of a transition's columns, clockwise.
_COLUMNS = {
    "moore": RING,
    "vonneumann": ("N", "E", "S", "W"),
    "hexagonal": ("N", "E", "SE", "S", "W", "NW"),
    "onedimensional": ("W", "E"),
}
_SYMMETRY = re.compile(r"none|permute|(?:rotate([2-8]))?(reflect(?:_horizontal)?)?")


class Table(NamedTuple):
    """Transitions. Column 0 of `inputs` is the cell itself, and the others its `neighbours`."""

    states: int
    neighbours: tuple[str, ...]
    permutes: bool  # whether the order of the neighbours does not matter
    sets: Array  # bool[set, state]
    inputs: Array  # [transition, column], indices into `sets`
    outputs: Array


class _Reader:
    """Takes in a table line by line."""

    def __init__(self) -> None:
        self.settings: dict[str, str] = {}
        self.variables: dict[str, frozenset[int]] = {}
        self.sets: dict[frozenset[int], int] = {}
        self.transitions: dict[tuple[int, ...], int] = {}
        self.written_out = 0

    @cached_property
    def states(self) -> int:
        text = self._setting("n_states")
        if not re.fullmatch(r"[0-9]{1,3}", text) or not 2 <= int(text) <= MAX_STATES:
            raise RuleError(tr("n_states must be from 2 to {most}", most=MAX_STATES))
        return int(text)

    @cached_property
    def neighbours(self) -> tuple[str, ...]:
        name = self._setting("neighborhood")
        if name not in _COLUMNS:
            raise RuleError(
                tr("the neighborhood must be Moore, vonNeumann, hexagonal or oneDimensional")
            )
        return _COLUMNS[name]

    def _setting(self, key: str) -> str:
        if key not in self.settings:
            raise RuleError(tr("{key} must be given before the transitions", key=key))
        return self.settings[key]

    @cached_property
    def orders(self) -> list[list[int]]:
        """The orders of the neighbours that the symmetry makes equal."""
        name, count = self._setting("symmetries"), len(self.neighbours)
        match = _SYMMETRY.fullmatch(name)
        if not match or count % int(match[1] or 1):
            raise RuleError(
                tr("the symmetry {name!r} does not suit the neighborhood", name=name[:40])
            )
        turns = range(0, count, count // int(match[1] or 1))
        # A reflection keeps north where it is, or in one dimension swaps west and east.
        ways = [(1, 0), (-1, int(count == 2))] if match[2] else [(1, 0)]
        return [
            [(way * place + start + turn) % count for place in range(count)]
            for way, start in ways
            for turn in turns
        ]

    def add(self, line: str) -> None:
        if setting := re.fullmatch(r"(?i)(n_states|neighborhood|symmetries)\s*[:=]\s*(\S*)", line):
            key, value = setting[1].lower(), setting[2].lower()
            if self.settings.setdefault(key, value) != value:
                raise RuleError(tr("{key} is given twice, with different values", key=key))
        elif variable := re.fullmatch(r"(?i)var\s++([^\s={,]++)[\s={]++([^{}]*+)\}?", line):
            values = map(self._values, dict.fromkeys(variable[2].replace(",", " ").split()))
            self.variables[variable[1]] = frozenset().union(*values)
            if len(self.variables) > MAX_VARIABLES:
                raise LimitError(
                    tr("The rule's table has more than {most:,} variables.", most=MAX_VARIABLES)
                )
        else:
            self._add_transition(re.findall(r"[^\s,]+", line) if "," in line else line.split())

    def _values(self, token: str) -> frozenset[int]:
        if token in self.variables:
            return self.variables[token]
        if not re.fullmatch(r"[0-9]{1,3}", token) or int(token) >= self.states:
            raise RuleError(tr("{token!r} is neither a state nor a variable", token=token[:40]))
        return frozenset([int(token)])

    def _add_transition(self, tokens: list[str]) -> None:
        tokens = list(tokens[0]) if len(tokens) == 1 else tokens
        if len(tokens) != len(self.neighbours) + 2:
            raise RuleError(tr("a transition needs {count} states", count=len(self.neighbours) + 2))
        for (centre, *around), output in self._bindings(tokens, len(self.orders)):
            for order in self.orders:
                self.transitions.setdefault((centre, *map(around.__getitem__, order)), output)

    def _bindings(self, tokens: list[str], copies: int) -> Iterator[tuple[list[int], int]]:
        """Yield input sets and an output for each value of the variables that occur twice."""
        values = {token: self._values(token) for token in tokens}
        if len(values[tokens[-1]]) != 1 and tokens[-1] not in tokens[:-1]:
            raise RuleError(
                tr("the result {result!r} is not one of the transition's inputs", result=tokens[-1])
            )
        bound = [token for token, uses in Counter(tokens).items() if uses > 1]
        self.written_out += copies * math.prod(len(values[token]) for token in bound)
        if self.written_out > MAX_TRANSITIONS:
            raise LimitError(
                tr("The rule's table has more than {most:,} transitions.", most=MAX_TRANSITIONS)
            )
        for choice in product(*(values[token] for token in bound)):
            values |= {
                token: frozenset([state]) for token, state in zip(bound, choice, strict=True)
            }
            inputs = [self.sets.setdefault(values[token], len(self.sets)) for token in tokens[:-1]]
            yield inputs, min(values[tokens[-1]])


def read_table(lines: Lines) -> Table:
    """Return the table in the lines of a section."""
    if len(lines) > MAX_LINES:
        raise LimitError(tr("The rule's table has more than {most:,} lines.", most=MAX_LINES))
    reader = _Reader()
    for number, line in lines:
        try:
            reader.add(line)
        except RuleError as error:
            raise RuleError(tr("line {number}: {error}", number=number, error=error)) from None
    permutes = bool(reader.orders) and reader.settings["symmetries"] == "permute"
    sets = np.zeros((len(reader.sets), reader.states), np.bool_)
    for states, index in reader.sets.items():
        sets[index, list(states)] = True
    inputs = np.array(list(reader.transitions), np.int32).reshape(-1, len(reader.neighbours) + 1)
    outputs = np.array(list(reader.transitions.values()), np.uint8)
    if outputs[sets[inputs, 0].all(axis=1)][:1].any():
        raise RuleError(tr("it brings empty space to life, which would fill the plane"))
    return Table(reader.states, reader.neighbours, permutes, sets, inputs, outputs)
