"""What a world needs from an algorithm."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Protocol

import numpy as np

from engine.errors import LimitError
from engine.memory import available, borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.quadtree.nodes import LEAF_SIDE
from engine.quadtree.paint import Order
from engine.rules import Rule
from engine.sentences import tr
from engine.view import Box, View

# A container or a batch job may be allowed fewer than the machine has.
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
MEGABYTE = 1 << 20


@dataclass(frozen=True)
class Resources:
    """What a world may use: bytes of memory, threads, and an algorithm by its name."""

    memory: int = 1024 * MEGABYTE
    threads: int = min(8, CORES)
    algorithm: str = "auto"

    @property
    def megabytes(self) -> str:
        """The memory, as a message shows it."""
        return f"{self.memory / MEGABYTE:,.1f}".removesuffix(".0")

    def limit(self, held: int) -> int:
        """Return the most that a stepper may hold, given what it holds now.

        A quarter of a budget stays free, as its owner must still be able to take snapshots.
        """
        return min(self.memory, (held + available()) * 3 // 4)

    def out_of_memory(self) -> LimitError:
        """Return the error for work that does not fit, in the budget's words if that is short."""
        try:
            with borrowed(self.memory):
                pass
        except LimitError as refusal:
            return refusal
        return LimitError(
            tr(
                "The pattern needs more than its {megabytes} MB of memory to go on.",
                megabytes=self.megabytes,
            )
        )


class Stepper(Protocol):
    """One algorithm, holding the cells of one rule in its own layout."""

    def __init__(self, pattern: Pattern, resources: Resources) -> None: ...

    @staticmethod
    def runs(rule: Rule) -> bool:
        """Say whether the algorithm can run a rule at all."""

    @staticmethod
    def supports(pattern: Pattern, resources: Resources) -> bool:
        """Say whether the algorithm can run the pattern's rule and hold its cells."""

    @staticmethod
    def prepare(rule: Rule) -> None:
        """Compile now all that running a rule will need."""

    def load(self, pattern: Pattern) -> None:
        """Replace the cells with a pattern's of the same rule. Edits and seeks arrive this way."""

    def advance(self, most: int) -> int:
        """Work for a few milliseconds, and return the generations gained: from 0 to `most`.

        Unfinished work is kept for the next call, and between calls the cells are those of a whole
        generation. So a caller cancels by not calling again. The same holds after a LimitError.
        """

    def single_steps(self, most: int) -> Iterator[int]:
        """Gain a generation for each item taken, which is its population.

        This is for steps so quick that calls would cost more. It may end at any time, at once if
        the algorithm has no such way, and must be dropped when the cells are changed otherwise.
        """

    def draw(self, x: int, y: int, offsets: Array, state: int) -> bool:
        """Set cells in place, or return False and change none. All are within the rule's box."""

    def snapshot(self) -> Quadtree:
        """Return a copy of the cells."""

    def render(self, view: View, order: Order = ()) -> Array:
        """Return a view's pixels: states, or without an order densities when it is zoomed out."""

    def nbytes(self) -> int:
        """Return about how much memory it holds."""

    def population(self) -> int:
        """Count the cells that are not empty."""

    def bounds(self) -> Box | None:
        """Return the smallest box around the cells."""


class Contender(Stepper, Protocol):
    """An algorithm that can be raced against another, and says roughly what it costs."""

    # Whether it remembers futures: it then starts slowly, may leap ahead, and is worth keeping.
    remembers: ClassVar[bool]
    # If so, the time of its first few steps for each distinct leaf of a quadtree. If not, the time
    # of a generation for each filled one.
    seconds_a_leaf: ClassVar[float]


@lru_cache(maxsize=32)
def rehearse(algorithm: type[Stepper], rule: Rule) -> None:
    """Put a few cells through an algorithm, which makes it compile its kernels."""
    two_leaves = Quadtree.from_points(np.array([0, LEAF_SIDE]), np.array([0, 0]))
    stepper = algorithm(Pattern(two_leaves, rule).confined(), Resources())
    for _ in range(2):  # the first generation is not like the rest
        while not stepper.advance(1):
            pass
    stepper.population()
    stepper.bounds()
    stepper.snapshot()
