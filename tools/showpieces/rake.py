"""A rake that flies right, and sends one glider down and to the left every 64 generations.

A glider train sends a glider to each side every 32 generations, and leaves blocks every 64. Here
the blocks of one train stop every other glider of a second, and escorts remove the other waves.
"""

from collections.abc import Iterable
from functools import cache
from itertools import count, product
from typing import NamedTuple

from engine.quadtree import Quadtree
from tools.showpieces.life import Cells, Glider, copies_in, listed, moved, part, run, run_tree, tree

PERIOD = 64
HALF_HEIGHT = 32  # of a train with its escorts
APART = 52  # the two trains' middle rows

_ESCORT_LAPS = 10  # cells that a glider flies before its escort meets it
_TRIAL = 20 * PERIOD


class Launch(NamedTuple):
    """Cells that are put on the board at a generation."""

    start: int
    cells: Cells

    def shifted(self, dx: int, dy: int, delay: int) -> "Launch":
        return Launch(self.start + delay, moved(self.cells, dx, dy))


def run_with(launches: Iterable[Launch], end: int) -> Quadtree:
    """Return the board at a generation by which all have been launched."""
    first, *later = sorted(launches, key=lambda launch: launch.start)
    now, cells = first.start, tree(first.cells)
    for launch in later:
        now, cells = launch.start, run_tree(cells, launch.start - now).pasted(tree(launch.cells))
    return run_tree(cells, end - now)


def _wave(cells: Cells, generation: int, down: int) -> list[Glider]:
    """Return the gliders that fly back to one side, the oldest first."""
    found = [
        Glider(-1, down, x, y, generation - phase)
        for phase in range(4)
        for x, y in copies_in(cells, Glider(-1, down).at(phase))
    ]
    return sorted(found, key=lambda glider: -glider.y * down)


@cache
def _train() -> Cells:
    """Its middle row is row 0."""
    cells = part("glider-train")
    return moved(cells, 0, -max(y for _, y in cells) // 2)


@cache
def _escort(down: int) -> Launch:
    """Return a spaceship that flies beside a train, and removes each glider on that side."""
    first = _wave(run(_train(), _TRIAL), _TRIAL, down)[0]
    meeting = next(time for time in count(0, 4) if min(y * down for _, y in first.at(time)) > 14)
    meeting += 4 * _ESCORT_LAPS
    (x, y), near = min(first.at(meeting)), range(-6, 7)
    for name, flip, phase in product(("MWSS", "HWSS"), (1, -1), range(4)):
        ship = run(frozenset((-x, flip * y) for x, y in part(name)), phase)
        for dx, dy in product(near, near):
            escort = moved(ship, x + dx - meeting // 2, y + dy)
            later = moved(escort, _TRIAL // 2, 0)
            if run(escort | first.at(0), _TRIAL) == later:
                together = run(escort | _train(), _TRIAL)
                if together >= later and len(_wave(together, _TRIAL, down)) < 3:
                    return Launch(0, escort)
    raise AssertionError("No spaceship removes the gliders.")


@cache
def rake() -> tuple[Launch, Glider]:
    """Return the rake, whose lower train's middle row is row 0, and its first glider."""
    upper = Launch(0, _train() | _escort(-1).cells)
    # The lower train has a head start, so that its blocks are there for the first glider.
    lower = Launch(-2 * PERIOD, moved(upper.cells | _escort(1).cells, -PERIOD, 0))
    for behind in count():
        cells = run_with([lower, upper.shifted(-behind, -APART, 0)], 0)
        late = run_tree(cells, _TRIAL)
        growth = run_tree(late, PERIOD).population - late.population
        wave = [it for it in _wave(listed(late), _TRIAL, 1) if it.y > HALF_HEIGHT]
        is_regular = len({(it.x + 3 * it.y - it.when / 2, (it.x + it.y) % 32) for it in wave}) == 1
        has_stray_wave = len(_wave(listed(late), _TRIAL, -1)) > 8
        # A glider, the upper train's two blocks, and at most one of the lower's.
        if growth <= 5 + 8 + 4 and len(wave) > 8 and is_regular and not has_stray_wave:
            return Launch(0, listed(cells)), wave[0]
        assert behind < 100, "No row of blocks thins the wave."
    raise AssertionError
