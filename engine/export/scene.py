"""What a picture shows, and the part of the plane that it frames."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from engine.errors import LimitError, PetriError
from engine.export.buffer import bands
from engine.jobs import Job
from engine.memory import borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.sentences import tr
from engine.view import Box, View

MAX_FRAMES = 2000
LARGEST_CELL = 32  # pixels
SMALLEST_PARTED_CELL = 6  # pixels; from this size on, a gap parts each cell from the next
_PIXELS_RENDERED_AT_ONCE = 1 << 18


@dataclass(frozen=True)
class Scene:
    """Generations `first` to `last` of a world. A still picture shows the last."""

    pattern_at: Callable[[int], Job[Pattern]]
    first: int
    last: int
    area: Box | None = None  # None frames all the cells, with a margin
    dark: bool = False
    begins: int | None = None  # how far before `first` a picture may reach, if it shows the past

    def __post_init__(self) -> None:
        check_range(self.first, self.last)

    @property
    def generations(self) -> range:
        """One for each frame."""
        return range(self.first, self.last + 1)

    def view(self, bounds: Box | None, width: int, height: int) -> View:
        """Frame the area, or else these bounds, zooming out if they pass width by height."""
        if self.area:
            return View.around(self.area, width, height)
        view = View.around(bounds or Box(0, 0, 0, 0), width, height)
        margin = 1 << view.scale
        return View(
            view.left - margin, view.top - margin, view.width + 2, view.height + 2, view.scale
        )

    def render(self, pattern: Pattern, view: View) -> Job[Array]:
        """Return a view's pixels. Zoomed out it overhangs the area, whose neighbours stay out."""
        cells = pattern.cells.cropped(self.area) if self.area else pattern.cells
        order = pattern.rule.prominence if pattern.rule.states > 2 else ()
        pixels = np.empty((view.height, view.width), np.uint8)
        at_once = _PIXELS_RENDERED_AT_ONCE >> min(view.scale, 3)
        with borrowed(cells.nbytes if self.area else 0):
            for rows in bands(view.height, view.width, at_once):
                top, height = view.top + (rows.start << view.scale), rows.stop - rows.start
                pixels[rows] = cells.render(view._replace(top=top, height=height), order)
                yield None
        return pixels


class _World(Protocol):
    @property
    def generation(self) -> int: ...
    def advance(self, generations: int) -> Job[None]: ...
    def snapshot(self) -> Pattern: ...
    def restore(self, pattern: Pattern) -> None: ...


def running(
    world: _World, first: int, last: int, area: Box | None = None, dark: bool = False
) -> Scene:
    """Return a scene that steps a world, and takes it back as far as its present generation."""
    opening = world.snapshot()

    def pattern_at(generation: int) -> Job[Pattern]:
        if generation < world.generation:
            world.restore(opening)
        yield from world.advance(generation - world.generation)
        return world.snapshot()

    return Scene(pattern_at, first, last, area, dark, begins=opening.generation)


def still(pattern: Pattern, area: Box | None = None, dark: bool = False) -> Scene:
    """Return the scene of one pattern."""

    def pattern_at(generation: int) -> Job[Pattern]:
        yield None
        return pattern

    return Scene(pattern_at, pattern.generation, pattern.generation, area, dark)


def check_range(first: int, last: int) -> None:
    """Refuse generations that make no animation."""
    if last < first:
        raise PetriError(
            tr(
                "The animation would end at generation {last:,}, before {first:,}.",
                last=last,
                first=first,
            )
        )
    if last - first >= MAX_FRAMES:
        raise LimitError(
            tr(
                "An animation has at most {most:,} frames, one a generation, and {first:,} to "
                "{last:,} is more. Choose a shorter range.",
                most=MAX_FRAMES,
                first=first,
                last=last,
            )
        )


def magnification(view: View, width: int, height: int) -> int:
    """Return the whole number by which to enlarge a view towards a size."""
    return max(1, min(width // view.width, height // view.height, LARGEST_CELL))
