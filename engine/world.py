"""A pattern being run."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from engine import formats
from engine.errors import LimitError
from engine.jobs import Compiling, Job
from engine.native import Array
from engine.numbers import MAX_GENERATION, check_generation, whole_count
from engine.pattern import Pattern
from engine.rules import Rule
from engine.sentences import tr
from engine.steppers import Resources, Stepper, algorithm_for
from engine.view import Box, View

_SINGLE_STEPS_IN_A_ROW = 128  # then an ordinary one, which `Auto` times
_NO_STEPS: Iterator[int] = iter(())


class World:
    """Cells under a rule, at a generation that `step` advances."""

    def __init__(self, pattern: Pattern, resources: Resources | None = None) -> None:
        self._resources = resources or Resources()
        self._pattern = pattern.confined()
        self._generation = pattern.generation
        self._stepper: Stepper | None = None
        self._is_ahead = False  # whether the stepper has cells that the pattern lacks
        self._idle_stepper: Stepper | None = None  # of this rule, with cells that are out of date
        self._single_steps = _NO_STEPS
        self._counted: int | None = None  # the population, if the last change was such a step

    @property
    def rule(self) -> Rule:
        """The rule; `str` gives its canonical form."""
        return self._pattern.rule

    @property
    def generation(self) -> int:
        """The present generation."""
        return self._generation

    @property
    def population(self) -> int:
        """The number of cells that are not empty."""
        stepper = self._stepper_ahead()
        return stepper.population() if stepper else self._pattern.cells.population

    @property
    def bounds(self) -> Box | None:
        """The inclusive (left, top, right, bottom) of the cells, or None if there are none."""
        stepper = self._stepper_ahead()
        return stepper.bounds() if stepper else self._pattern.cells.bounds

    def cells(self) -> Iterator[tuple[int, int, int]]:
        """Yield (x, y, state) for each cell that is not empty."""
        return iter(self.snapshot().cells)

    def step(self, generations: int = 1, *, keep_going: Callable[[], bool] | None = None) -> None:
        """Advance some generations.

        `keep_going` is called every few milliseconds, and stops the step early by returning False.
        After that, or a LimitError, the world is whole at the generation that it reached.
        """
        for progress in self.advance(generations):
            if progress is None and keep_going and not keep_going():
                return

    def advance(self, generations: int) -> Job[None]:
        """Return the job that `step` runs. Between its slices the world is whole."""
        target = check_generation(self._generation + whole_count(generations))
        while self._generation < target:
            if not (self._stepper or self._idle_stepper):
                yield Compiling(self.rule)
            self._work(target - self._generation)
            yield None

    def _work(self, most: int) -> int:
        """Do a slice of stepping, and return the generations gained."""
        self._end_single_steps()
        stepper = self._stepper or self._start_stepper()
        try:
            gained = stepper.advance(most)
        except LimitError as error:
            raise LimitError(
                tr(
                    "{error} It stopped at generation {generation:,}.",
                    error=error,
                    generation=self._generation,
                )
            ) from None
        if gained:
            self._generation += gained
            self._is_ahead = True
        return gained

    def _begin_single_steps(self) -> None:
        """Get ready for a loop that steps and counts, if the stepper has a quick way to."""
        if self._stepper:
            room = min(_SINGLE_STEPS_IN_A_ROW, MAX_GENERATION - self._generation)
            self._single_steps = self._stepper.single_steps(room)

    def _try_single_step(self) -> bool:
        """Gain a generation by the stepper's quick way, and say whether there was one."""
        self._counted = next(self._single_steps, None)
        if self._counted is None:
            return False
        self._generation += 1
        self._is_ahead = True
        return True

    def _end_single_steps(self) -> None:
        self._single_steps, self._counted = _NO_STEPS, None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the cells to a pattern file, in the format that its suffix names."""
        formats.save(self.snapshot(), Path(path))

    def prepare(self) -> None:
        """Compile now what the first step would have to."""
        algorithm_for(self._pattern, self._resources).prepare(self.rule)

    def snapshot(self) -> Pattern:
        """Return the present as an immutable pattern."""
        if stepper := self._stepper_ahead():
            cells = stepper.snapshot()
            self._pattern = replace(self._pattern, cells=cells, generation=self._generation)
            self._is_ahead = False
        return self._pattern

    def draw(self, x: int, y: int, offsets: Array, state: int) -> None:
        """Set cells to a state of the rule, given as rows of int64 (dx, dy) from (x, y)."""
        if box := self.rule.box:
            offsets = offsets[box.moved(-x, -y).holds(*offsets.T)]
        if not len(offsets):
            return
        self._end_single_steps()
        if self._stepper and self._stepper.draw(x, y, offsets, state):
            self._is_ahead = True
        else:
            present = self.snapshot()
            self.restore(replace(present, cells=present.cells.drawn(x, y, offsets, state)))

    def restore(self, pattern: Pattern) -> None:
        """Replace the present with a pattern."""
        pattern, same_rule = pattern.confined(), pattern.rule == self.rule
        self._idle_stepper = (self._stepper or self._idle_stepper) if same_rule else None
        self._pattern, self._generation = pattern, pattern.generation
        self._stepper, self._is_ahead = None, False
        self._end_single_steps()

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        stepper = self._stepper or self._idle_stepper
        return self._pattern.cells.nbytes + (stepper.nbytes() if stepper else 0)

    def shrink(self) -> None:
        """Free all but the present cells."""
        self.snapshot()
        self._stepper = self._idle_stepper = None
        self._end_single_steps()

    def render(self, view: View) -> Array:
        """Return a view's pixels: states, or densities when it is zoomed out."""
        return (self._stepper_ahead() or self._pattern.cells).render(view)

    def render_states(self, view: View) -> Array:
        """Return a state for each pixel of a view: the most prominent one that it covers."""
        return (self._stepper_ahead() or self._pattern.cells).render(view, self.rule.prominence)

    def _start_stepper(self) -> Stepper:
        algorithm = algorithm_for(self._pattern, self._resources)
        if self._idle_stepper and type(self._idle_stepper) is algorithm:
            # A new stepper may fit where the idle one's memory and the new cells do not.
            with suppress(LimitError):
                self._idle_stepper.load(self._pattern)
                self._stepper = self._idle_stepper
        self._idle_stepper = None
        if not self._stepper:
            self._stepper = algorithm(self._pattern, self._resources)
        return self._stepper

    def _stepper_ahead(self) -> Stepper | None:
        """Return the stepper if it has moved on from the pattern."""
        return self._stepper if self._is_ahead else None
