"""Choosing between a direct algorithm and one that remembers, by how fast each really goes.

The direct one takes about the same time for each generation, so a glance measures it. The other
starts slowly and may then leap ahead, so it gets trial runs, kept to a small share of the time.
Speeds here, called paces, are in seconds per generation.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from engine.clock import work_time
from engine.errors import LimitError
from engine.memory import borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.quadtree.paint import Order
from engine.rules import Rule
from engine.steppers.hashlife import HashLife
from engine.steppers.states import States
from engine.steppers.stepper import Contender, Resources
from engine.steppers.tiles import Tiles
from engine.view import Box, View

# Of those that run a rule, the first direct one is raced against the first that remembers.
_CONTENDERS: tuple[type[Contender], ...] = (Tiles, States, HashLife)

_TRIAL_SHARE = 0.1
_MOST_PAST_SECONDS = 5.0  # the most past work that counts toward a trial's length
_SAMPLE_SECONDS = 0.002  # shorter timings are mostly noise
_PROBE_GENERATIONS = 16
_LEAST_PROBE_SECONDS = 0.002
_FAR_BEHIND = 10
_UNBEATABLE_PACE = 1e-7  # less than one tile takes
# Rough costs, to judge whether a measurement is worth making.
_SECONDS_A_LEAF_CONVERTED = 2e-6
_SECONDS_A_CONVERSION = 1e-3
# A small pattern on a long run usually settles or repeats, so remembering goes first.
_FEW_LEAVES = 64
_LONG_RUN = 1 << 14
# Remembering gains little on steps this short, unless the pattern is huge and regular.
_SHORT_RUN = 16
_SLOW_PACE = 1e-3


@dataclass
class _Trial:
    """A chance for remembering to beat a pace, timed in the seconds that the stepper has spent."""

    began: float
    ends: float
    to_beat: float
    best: float = math.inf
    setbacks: int = 0


class Auto:
    """A stepper that hands its cells to whichever algorithm is faster. Results are the same."""

    def __init__(self, pattern: Pattern, resources: Resources) -> None:
        self._resources = resources
        self._rule, self._generation = pattern.rule, pattern.generation
        self._direct, self._remembering = _rivals_for(pattern.rule)
        self._trial: _Trial | None = None
        self._spent = self._next_review = 0.0
        self._sample_began, self._sample_generations = 0.0, 0
        self._out_of_memory = False  # one algorithm has run out, so the other keeps the cells
        # Until the first step shows how far there is to go, no algorithm has the cells.
        self._inner: Contender | None = None
        self._waiting = pattern.cells

    @staticmethod
    def runs(rule: Rule) -> bool:
        """Say whether there are two algorithms to choose from."""
        return len(_rivals_for(rule)) == 2

    @staticmethod
    def supports(pattern: Pattern, resources: Resources) -> bool:
        """Say whether both algorithms run the rule, and either can hold the cells."""
        rivals = _rivals_for(pattern.rule)
        return len(rivals) == 2 and any(each.supports(pattern, resources) for each in rivals[::-1])

    @staticmethod
    def prepare(rule: Rule) -> None:
        """Compile both algorithms."""
        for algorithm in _rivals_for(rule):
            algorithm.prepare(rule)

    def load(self, pattern: Pattern) -> None:
        """Replace the cells. An algorithm that remembers stays, for it may know their future."""
        self._out_of_memory, self._generation = False, pattern.generation
        if self._inner and self._inner.remembers and self._inner.supports(pattern, self._resources):
            self._inner.load(pattern)
        else:
            self._inner, self._waiting = None, pattern.cells

    def advance(self, most: int) -> int:
        """Work for a few milliseconds, and return the generations gained."""
        inner = self._inner or self._start(self._waiting, most)
        began = work_time()
        try:
            gained = inner.advance(most)
        except LimitError:
            other = self._direct if inner.remembers else self._remembering
            if self._out_of_memory or not self._switch(other, self.snapshot()):
                raise
            self._out_of_memory = True
            return 0
        self._spent += work_time() - began
        self._sample_generations += gained
        self._generation += gained
        if self._spent - self._sample_began > _SAMPLE_SECONDS and not self._out_of_memory:
            # Without the memory for a snapshot, the present algorithm just goes on.
            with suppress(LimitError):
                self._review(most - gained)
        return gained

    def single_steps(self, most: int) -> Iterator[int]:
        """Pass on the present algorithm's. Reading the clock would slow them, so none is timed."""
        for population in self._inner.single_steps(most) if self._inner else ():
            self._generation += 1
            yield population

    def _start(self, cells: Quadtree, remaining: int) -> Contender:
        guess = min(cells.filled_leaves, 10**18) * self._direct.seconds_a_leaf
        if remaining >= _LONG_RUN and len(cells.nodes.leaves) <= _FEW_LEAVES:
            started = self._switch(self._remembering, cells)
        else:
            started = self._try_remembering(cells, guess, remaining)
        if not (
            started or self._switch(self._direct, cells) or self._switch(self._remembering, cells)
        ):
            raise self._resources.out_of_memory()
        self._waiting = Quadtree.empty()
        assert self._inner
        return self._inner

    def _review(self, remaining: int) -> None:
        """Look at the latest pace, and perhaps change algorithm."""
        seconds, generations = self._spent - self._sample_began, self._sample_generations
        pace = seconds / max(1, generations)
        if generations:
            self._sample_began, self._sample_generations = self._spent, 0
        if self._trial:
            self._judge(self._trial, pace if generations else None, remaining)
        elif not generations or self._spent < self._next_review:
            pass
        elif self._inner and self._inner.remembers:
            self._probe_direct(pace)
        elif self._trial_seconds(pace, remaining) > 4 * _conversion_seconds(
            self.population() // 32
        ):
            self._try_remembering(self.snapshot(), pace, remaining)
        else:
            self._next_review = self._spent * (1 + _TRIAL_SHARE)

    def _trial_seconds(self, pace: float, remaining: int) -> float:
        if remaining < _SHORT_RUN and pace < _SLOW_PACE:
            return 0.0
        return _TRIAL_SHARE * (min(self._spent, _MOST_PAST_SECONDS) + pace * remaining)

    def _try_remembering(self, cells: Quadtree, pace: float, remaining: int) -> bool:
        """Begin a trial against the direct pace, if one is due and can be long enough to tell."""
        seconds = self._trial_seconds(pace, remaining)
        learning = len(cells.nodes.leaves) * self._remembering.seconds_a_leaf
        needed = 4 * _SECONDS_A_CONVERSION + learning
        if seconds < needed or not self._switch(self._remembering, cells):
            self._next_review = self._spent + min(seconds, needed) / _TRIAL_SHARE / 2
            return False
        self._trial = _Trial(self._spent, self._spent + seconds, pace)
        return True

    def _judge(self, trial: _Trial, pace: float | None, remaining: int) -> None:
        """End a trial once it is won, or has run out of time, or has stopped improving."""
        if pace is not None:
            trial.setbacks = trial.setbacks + 1 if pace > 0.8 * trial.best else 0
            trial.best = min(trial.best, pace)
        hopeless = trial.setbacks >= 2 and trial.best > 2 * trial.to_beat
        if trial.best < trial.to_beat:
            self._trial = None
        elif hopeless or self._spent > trial.ends:
            self._switch(self._direct, self.snapshot())
            self._next_review = self._spent + (self._spent - trial.began) / _TRIAL_SHARE / 2

    def _probe_direct(self, pace: float) -> None:
        """Time the direct algorithm on a copy, and change to it if it is clearly faster."""
        budget = _TRIAL_SHARE * self._spent / 2
        # Even the snapshot is wasted if no probe of it could be afforded.
        if pace < _UNBEATABLE_PACE or budget < _LEAST_PROBE_SECONDS:
            return
        began = work_time()
        pattern = Pattern(self.snapshot(), self._rule, self._generation)
        leaves = min(pattern.cells.filled_leaves, 10**18)
        cost = (
            _conversion_seconds(leaves) + leaves * self._direct.seconds_a_leaf * _PROBE_GENERATIONS
        )
        affordable = cost < budget
        direct_pace = _pace_of(self._direct, pattern, self._resources) if affordable else math.inf
        if 2 * direct_pace < pace:
            self._switch(self._direct, pattern.cells)
        # What is far behind is unlikely to catch up soon.
        patience = 4 if affordable and direct_pace > _FAR_BEHIND * pace else 1
        cost = work_time() - began
        self._next_review = 1.5 * self._spent + patience * 4 * cost / _TRIAL_SHARE

    def _switch(self, algorithm: type[Contender], cells: Quadtree) -> bool:
        """Hand cells to an algorithm; say whether it took them."""
        pattern, self._trial = Pattern(cells, self._rule, self._generation), None
        if not algorithm.supports(pattern, self._resources):
            return False
        algorithm.prepare(pattern.rule)
        try:
            with borrowed(cells.nbytes if self._inner else 0):
                self._inner = algorithm(pattern, self._resources)
        except LimitError:
            return False
        self._sample_began, self._sample_generations = self._spent, 0
        return True

    def draw(self, x: int, y: int, offsets: Array, state: int) -> bool:
        """Set cells in place, if the present algorithm can."""
        return bool(self._inner and self._inner.draw(x, y, offsets, state))

    def snapshot(self) -> Quadtree:
        """Return a copy of the cells."""
        return self._inner.snapshot() if self._inner else self._waiting

    def render(self, view: View, order: Order = ()) -> Array:
        """Return a view's pixels."""
        return (self._inner or self._waiting).render(view, order)

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        return self._inner.nbytes() if self._inner else 0

    def population(self) -> int:
        """Count the cells that are not empty."""
        return self._inner.population() if self._inner else self._waiting.population

    def bounds(self) -> Box | None:
        """Return the smallest box around the cells."""
        return self._inner.bounds() if self._inner else self._waiting.bounds


def _rivals_for(rule: Rule) -> list[type[Contender]]:
    """Return a direct algorithm and one that remembers, or those of them that there are."""
    running = [algorithm for algorithm in _CONTENDERS if algorithm.runs(rule)]
    direct = [algorithm for algorithm in running if not algorithm.remembers]
    return direct[:1] + [algorithm for algorithm in running if algorithm.remembers][:1]


def _conversion_seconds(leaves: int) -> float:
    return _SECONDS_A_CONVERSION + leaves * _SECONDS_A_LEAF_CONVERTED


def _pace_of(algorithm: type[Contender], pattern: Pattern, resources: Resources) -> float:
    """Measure a direct pace, after a first run in which the tiles that can fall asleep do."""
    if not algorithm.supports(pattern, resources):
        return math.inf
    algorithm.prepare(pattern.rule)
    try:
        stepper = algorithm(pattern, resources)
        for _ in range(2):
            began, remaining = work_time(), _PROBE_GENERATIONS
            while remaining:
                remaining -= stepper.advance(remaining)
    except LimitError:
        return math.inf
    return (work_time() - began) / _PROBE_GENERATIONS
