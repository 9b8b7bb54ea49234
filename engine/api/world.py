"""The `World` that programs use: the engine's own, with conveniences and a lock."""

import os
from collections.abc import Callable, Sequence
from numbers import Integral
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np

from engine import export, formats
from engine import world as core
from engine.api import geometry
from engine.api.arrays import array_of, whole_numbers
from engine.api.notebook import Animation, facts_of, figure
from engine.errors import PatternError
from engine.formats.saving import save_whole
from engine.jobs import Job, finish
from engine.kinds import draw, kind_of
from engine.native import Array
from engine.numbers import whole_count
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.quadtree.drawing import grouped
from engine.steppers import Resources
from engine.view import Box, View

_ANIMATED_GENERATIONS = 30


class World(core.World):
    """Cells under a rule, at a generation that `step` advances. Threads take turns with it."""

    __iter__ = None  # or Python would try world[0], world[1] and so on

    def __init__(self, pattern: Pattern, resources: Resources | None = None) -> None:
        if not isinstance(pattern, Pattern):
            raise PatternError("To make a world, use engine.from_array, load, loads or named.")
        super().__init__(pattern, resources)
        self._lock = RLock()
        # Cells that were set are drawn together, when something next needs them.
        self._undrawn: dict[tuple[int, int], int] = {}
        # A picture of a line shows the generations since this.
        self._start: Pattern | None = None

    @property
    def population(self) -> int:
        """The number of cells that are not empty."""
        if (counted := self._counted) is not None:
            return counted
        with self._lock:
            self._draw_cells()
            return super().population

    @property
    def bounds(self) -> Box | None:
        """The inclusive (left, top, right, bottom) of the cells, or None if there are none."""
        with self._lock:
            self._draw_cells()
            return super().bounds

    def step(self, generations: int = 1, *, keep_going: Callable[[], bool] | None = None) -> None:
        """Advance some generations, or fewer if `keep_going()` returns False."""
        # A single step takes a few microseconds, so even `with` would show, let alone a job.
        self._lock.acquire()
        try:
            is_single = type(generations) is int and generations == 1
            if not is_single or keep_going or not self._try_single_step():
                super().step(generations, keep_going=keep_going)
                if is_single and not keep_going:
                    self._begin_single_steps()
        finally:
            self._lock.release()

    def populations(self, generations: int) -> list[int]:
        """Return the population now and after each of some steps. The world stays as it is."""
        world = self._with(self.snapshot())
        series = [world.population]
        for _ in range(whole_count(generations)):
            world.step()
            series.append(world.population)
        return series

    # Cells

    def __getitem__(self, place: tuple[int, int]) -> int:
        x, y = whole_numbers(place, 2, "world[x, y]")
        with self._lock:
            if (x, y) in self._undrawn:
                return self._undrawn[x, y]
            return int(super().render(View(x, y, 1, 1))[0, 0])

    def __setitem__(self, place: tuple[int, int], state: int) -> None:
        x, y = whole_numbers(place, 2, "world[x, y]")
        rule = self.rule
        if "cells" not in kind_of(rule).capabilities:
            raise PatternError(f"The cells of {rule} cannot be set one by one.")
        if not isinstance(state, Integral | np.bool_) or not 0 <= state < rule.states:
            raise PatternError(f"The states of {rule} are 0 to {rule.states - 1}, not {state!r}.")
        if rule.box and not rule.box.holds(x, y):
            raise PatternError(f"The cell ({x}, {y}) is outside the {rule.space}.")
        with self._lock:
            self._undrawn[x, y] = int(state)
            self._end_single_steps()

    def to_array(self, box: Sequence[int] | None = None) -> Array:
        """Return the states as uint8 [row, column], of the bounds or (left, top, right, bottom)."""
        return array_of(self.snapshot(), box)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise PatternError(
                "A world's cells are not stored as an array, so they must be copied."
            )
        return np.asarray(self.to_array(), dtype)

    def same_cells(self, other: "World") -> bool:
        """Say whether two worlds have the same states in the same places."""
        if not isinstance(other, World):
            raise PatternError(f"same_cells takes a world, not {other!r:.40}.")
        return self.snapshot().cells == other.snapshot().cells

    # New worlds

    def copy(self) -> "World":
        """Return a world that goes on by itself."""
        with self._lock:
            world = self._with(self.snapshot())
            world._start = self._start
        return world

    def __copy__(self) -> "World":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "World":
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[str], "World"], tuple[str]]:
        # As text, so that a later release can read it too.
        return unpickle, (formats.compact(self.snapshot()),)

    def moved(self, dx: int, dy: int) -> "World":
        """Return a world with the cells shifted right and down."""
        return self._with(geometry.moved(self.snapshot(), *whole_numbers((dx, dy), 2, "dx and dy")))

    def rotated(self, turns: int = 1) -> "World":
        """Return a world with the cells turned clockwise, by quarter turns if they are square."""
        return self._with(geometry.rotated(self.snapshot(), *whole_numbers([turns], 1, "turns")))

    def flipped(self, axis: str = "x") -> "World":
        """Return a world with left and right swapped for "x", or top and bottom for "y"."""
        return self._with(geometry.flipped(self.snapshot(), axis))

    def __or__(self, other: "World") -> "World":
        return self._combined(other, lambda a, b: b.pasted(a))

    def __and__(self, other: "World") -> "World":
        return self._combined(other, lambda a, b: a.erased(a.erased(b)))

    def __xor__(self, other: "World") -> "World":
        return self._combined(other, lambda a, b: a.erased(b).pasted(b.erased(a)))

    def __sub__(self, other: "World") -> "World":
        return self._combined(other, Quadtree.erased)

    # Text and pictures

    def dumps(self, suffix: str = ".rle") -> str:
        """Return the text of a pattern file in the format that a suffix names."""
        return formats.write(self.snapshot(), f".{str(suffix).removeprefix('.')}")

    def save(self, path: str | os.PathLike[str], gens: int | None = None) -> None:
        """Write a pattern file, a picture or a rule file. A GIF shows `gens` more generations."""
        path = Path(path)
        image = export.IMAGES.get(path.suffix.lower())
        if image and image.animated:
            save_whole(path, self._picture(image, _ANIMATED_GENERATIONS if gens is None else gens))
        elif gens is not None:
            raise PatternError("gens= is for an animation, such as a .gif file.")
        elif image:
            save_whole(path, self._picture(image))
        else:
            super().save(path)

    def animate(self, gens: int = _ANIMATED_GENERATIONS) -> Animation:
        """Return the next generations, for a notebook to play. The world stays as it is."""
        world = self.copy()
        gif = world._picture(export.IMAGES[".gif"], gens)
        return Animation(gif, f"{facts_of(world.snapshot())}, and {gens:,} more")

    def __repr__(self) -> str:
        return f"<World: {facts_of(self.snapshot())}>"

    def _repr_html_(self) -> str:
        return figure(self._repr_png_(), "image/png", facts_of(self.snapshot()))

    def _repr_png_(self) -> bytes:
        return self._picture(export.IMAGES[".png"])

    # The engine's own methods, which must see the cells that were set

    def advance(self, generations: int) -> Job[None]:
        self._draw_cells()
        if not self._start and "history" in kind_of(self.rule).capabilities:
            self._start = self.snapshot()
        for progress in super().advance(generations):
            yield progress
            self._draw_cells()

    def snapshot(self) -> Pattern:
        with self._lock:
            self._draw_cells()
            return super().snapshot()

    def render(self, view: View) -> Array:
        with self._lock:
            self._draw_cells()
            return super().render(view)

    def render_states(self, view: View) -> Array:
        with self._lock:
            self._draw_cells()
            return super().render_states(view)

    def restore(self, pattern: Pattern) -> None:
        with self._lock:
            self._undrawn, self._start = {}, None
            super().restore(pattern)

    def _draw_cells(self) -> None:
        if not self._undrawn:
            return
        strokes = grouped(self._undrawn)
        self._undrawn, self._start = {}, None
        for (left, top, state), offsets in strokes.items():
            self.draw(left, top, np.array(offsets, np.int64).reshape(-1, 2), state)

    def _with(self, pattern: Pattern) -> "World":
        return World(pattern, self._resources)

    def _combined(
        self, other: "World", combine: Callable[[Quadtree, Quadtree], Quadtree]
    ) -> "World":
        if not isinstance(other, World):
            return NotImplemented
        return self._with(geometry.combined(self.snapshot(), other.snapshot(), combine))

    def _picture(self, image: export.ImageFormat, gens: int = 0) -> bytes:
        with self._lock:
            present = self.snapshot()
            world = core.World(self._start or present, self._resources)
        first = present.generation
        return finish(draw(export.running(world, first, first + whole_count(gens)), image))


def unpickle(text: str) -> World:
    """Return a pickled world. Pickles name this function, so it must stay here."""
    return World(formats.read_stored(text))
