"""What a page asks about cells that float over its board, and what it is told."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.analysis import words
from engine.analysis.foresight import lanes
from engine.analysis.foresight.outcomes import Outcome
from engine.pattern import Pattern
from engine.view import Box
from webapp.protocol.edits import Carry, Stamp
from webapp.protocol.fields import Big, Count

MAX_FORESEEN_TEXT = 64_000  # as it is sent again at every nudge
_MOST_CELLS_PICTURED = 4000
_MARGINS_PICTURED = (1024, 256, 64, 24)

Placing = Stamp | Carry


class Floating(Struct, frozen=True):
    """An edit that has not been made, or that may yet be revised."""

    id: Count  # new for each question, and repeated in its answers
    shape: Count  # new whenever more than the edit's position has changed
    edit: Placing
    fate: Annotated[int, Meta(ge=1, le=1_600_000)]  # how many generations to search

    def __post_init__(self) -> None:
        if self.edit.nbytes > MAX_FORESEEN_TEXT:
            raise ValueError(f"a pattern to foresee has at most {MAX_FORESEEN_TEXT:,} characters")

    def within(self, generations: int) -> "Floating":
        """Return the same, looking no further than some generations."""
        return replace(self, fate=min(self.fate, generations))


class Prospect(Struct, frozen=True):
    """An outcome in words."""

    kind: str
    headline: str  # the verdict's, once the edit is made
    effect: str | None  # as in "Eats the stream"
    becomes: str | None  # as in "Becomes an oscillator, period 30"


class Afterimage(Struct, frozen=True):
    """The cells near an edit once its outcome has shown."""

    generation: Big
    x: Big
    y: Big
    runs: list[int]  # triples of x, y and length, from (`x`, `y`)


class Lane(Struct, frozen=True):
    """A band that ships fly along."""

    name: str  # of its ships
    period: int | None  # the generations between them, if they are a steady stream
    dx: int  # its direction
    dy: int
    x: Big
    y: Big
    start: tuple[float, float]  # the middle of its rear end, from (`x`, `y`)
    length: float | None  # null if it has no end in sight
    width: float


class FoundPlace(Struct, frozen=True):
    """An edit, and what would come of it."""

    edit: Placing
    generation: Big  # at which to make it: the one searched, or the next
    prospect: Prospect


def prospect(outcome: Outcome) -> Prospect:
    """Put an outcome in words."""
    fate, effect, _ = outcome
    return Prospect(fate.kind, words.headline_of(fate), effect and effect.words, outcome.becomes)


def afterimage(result: Pattern, around: Box) -> Afterimage | None:
    """Picture as much around a box as is quick to send and to draw."""
    for margin in _MARGINS_PICTURED:
        cells = result.cells.cropped(around.grown(margin))
        box = cells.bounds
        if box and cells.population <= _MOST_CELLS_PICTURED and max(box.width, box.height) < 2**31:
            runs = np.column_stack(cells.runs()[:3]).ravel().tolist()
            return Afterimage(str(result.generation), str(box.left), str(box.top), runs)
    return None


def lane(found: lanes.Lane, x: int, y: int) -> Lane:
    """Describe a lane whose places count from (x, y)."""
    orbit, start, length, width, period = found
    name = words.name_of(orbit)
    return Lane(name, period, orbit.dx, orbit.dy, str(x), str(y), start, length, width)
