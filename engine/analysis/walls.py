"""Ships and engines under History and Super rules, on a board whose walls they never meet."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from engine.analysis.fate import Fate
from engine.analysis.record import Record
from engine.errors import LimitError
from engine.jobs import Job
from engine.pattern import Pattern
from engine.rules.history import History
from engine.rules.life_super import Super

_LONGEST_SIDE = 5000
_FIRST_COMPARISON = 256  # generations
_SLOWEST_SHIP = 200  # generations a cell


def fate_clear_of_walls(
    record: Record, find_fate: Callable[[Pattern], Job[Fate]]
) -> Job[Fate | None]:
    """Return the start's fate without its walls, if it moves or emits and they change nothing."""
    start = record.landmarks[0]
    rule, box = start.rule, start.cells.bounds
    if not (isinstance(rule, History | Super) and box) or rule.grid:
        return None
    bare, side = start.under(rule.base), max(box.width, box.height)

    def is_same_after(generations: int) -> Job[bool]:
        walled = yield from record.later(start, start.generation + generations)
        free = yield from record.later(bare, start.generation + generations)
        return walled.under(rule.base).cells == free.cells

    with suppress(LimitError):
        if side > _LONGEST_SIDE or not (yield from is_same_after(_FIRST_COMPARISON)):
            return None
        fate = yield from find_fate(bare)
        if fate.emits or any(found.orbit.kind == "spaceship" for found in fate.objects):
            passed = fate.searched + _SLOWEST_SHIP * side  # by when every ship is past the walls
            if (yield from is_same_after(passed)):
                return replace(fate, proven=False, searched=passed)
    return None
