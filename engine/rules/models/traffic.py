"""Nagel and Schreckenberg's cars on a ring road. A car's state is one more than its speed."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Self

import numpy as np

from engine.errors import RuleError
from engine.native import Array
from engine.rules.elementary import ring_of
from engine.rules.grids import Grid
from engine.rules.rule import (
    SEED,
    Colour,
    Parameter,
    Parameters,
    Rule,
    WholeGrid,
    gradient,
    seed_parameter,
)
from engine.sentences import tr, tr_context
from engine.splitmix import draws

MAX_SPEED = 20
MAX_LENGTH = 1_000_000

_FORM = re.compile(rf"nasch([0-9]{{1,9}}),([01]|[01]?\.[0-9]{{1,6}})(?:,({SEED}))?")


@dataclass(frozen=True)
class Traffic(WholeGrid):
    """Each car speeds up by one, brakes for the car ahead, may dawdle by one, and moves."""

    model_name = tr("Traffic")

    top_speed: int
    dawdling: Decimal
    seed: int

    @property
    def notation(self) -> str:
        return f"NaSch{self.top_speed},{self.dawdling.normalize():f},{self.seed}"

    def __str__(self) -> str:
        return f"{self.notation}:T{self._length}"

    @property
    def _length(self) -> int:
        return self.grid.width if self.grid else 0

    @property
    def states(self) -> int:
        return self.top_speed + 2

    @property
    def cycle(self) -> int | None:
        return 1 if self.dawdling in (0, 1) else None

    @property
    def colours(self) -> tuple[Colour, ...]:
        return ((235, 60, 60), *gradient((245, 165, 35), (30, 190, 160), self.top_speed))

    @property
    def state_names(self) -> tuple[str, ...]:
        return (
            tr_context("state", "stopped"),
            *(tr("speed {speed}", speed=speed) for speed in range(1, self.top_speed + 1)),
        )

    @property
    def space(self) -> str:
        return tr("ring road of {length:,}", length=self._length)

    @property
    def parameters(self) -> Parameters:
        return Parameters(
            "NaSch{speed},{dawdling},{seed}:T{length}",
            (
                Parameter("speed", tr("Top speed"), self.top_speed, 1, MAX_SPEED),
                Parameter("dawdling", tr("Chance of dawdling"), float(self.dawdling), 0, 1, 0.01),
                Parameter("length", tr("Cells of road"), self._length, 1, MAX_LENGTH),
                seed_parameter(self.seed),
            ),
        )

    def state_under(self, other: Rule, state: int) -> int:
        return min(state, other.states - 1)

    def on(self, grid: Grid | None) -> Self:
        if not grid or grid.width > MAX_LENGTH:
            raise RuleError(
                tr("traffic needs a ring road of up to {most:,}, such as :T200", most=MAX_LENGTH)
            )
        return replace(self, grid=ring_of(grid))

    def next_cells(self, cells: Array, generation: int) -> Array:
        length, places = cells.size, np.flatnonzero(cells)
        gaps = np.diff(places, append=places[:1] + length) - 1
        speeds = np.minimum(np.minimum(cells[0, places], self.top_speed), gaps)
        chances = draws(self.seed, generation, length)[places] >> 10
        speeds -= (chances < int(self.dawdling * 2**53)) & (speeds > 0)
        following = np.zeros_like(cells)
        following[0, (places + speeds) % length] = speeds + 1
        return following


def parse(text: str) -> Traffic | None:
    """Read a rule; return None if the text is not of this family."""
    if not text.lower().startswith("nasch"):
        return None
    match = _FORM.fullmatch(text.lower())
    if not (match and 1 <= int(match[1]) <= MAX_SPEED and Decimal(match[2]) <= 1):
        raise RuleError(
            tr(
                "traffic has a top speed from 1 to {most}, a chance of dawdling from 0 to 1 and a "
                "seed, as in NaSch5,0.25,7:T200",
                most=MAX_SPEED,
            )
        )
    return Traffic(int(match[1]), Decimal(match[2]), int(match[3] or 0))
