"""Guns and puffers: finding an engine's period and speed, and what it emits.

Seen from its engine, an emitter repeats exactly, streams and trails included: after a period each
object is where the one before it was. Only the far ends differ, which have gained a period's
output, and so does any debris from the start. So only those few cells are split into objects.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.analysis.cell_lists import (
    BYTES_A_LISTED_CELL,
    MAX_SIDE,
    ROW,
    keys_of,
    point_of,
    points_of,
)
from engine.analysis.meetings import meetings_of
from engine.analysis.objects import GLANCE, Object, Orbit, Splitter, consists_of
from engine.analysis.record import Record
from engine.jobs import Job
from engine.memory import borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.view import Box

_MOST_CELLS = 600_000
# Generations to watch and the longest period to find: for most objects, and for loose convoys.
_GLANCE, _LONG_LOOK = (GLANCE, 64), (400, 200)
_MOST_CELLS_FOR_A_LONG_LOOK = 12_000
_CELLS_OF_BYSTANDERS = 200  # oscillators that stand by an engine, with periods of their own
_WIDEST_OBJECT = 100
_WIDEST_TRUSTED_ENGINE = 2000  # cells, if the search is too short to see output cross it
_WORK_A_CELL_WATCHED = 20
_AROUND = np.array([dy * ROW + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy])


class Motion(NamedTuple):
    """A shift in some generations."""

    period: int
    dx: int
    dy: int


class Emission(NamedTuple):
    """How many of one object, going one way, an engine emits in a period."""

    example: Object
    number: int


class Emitter(NamedTuple):
    """An engine's motion and output."""

    motion: Motion
    output: list[Emission]  # the commonest first
    loose: list[Object]  # the far ends of its output, and whatever else does not repeat with it

    def counts(self, periods: int = 1) -> dict[tuple[str | None, int, int], int]:
        """Return its output in some periods, by apgcode and direction."""
        return {_sort_of(example): periods * number for example, number in self.output}


class Emitters:
    """Looks for a gun or a puffer in a record."""

    def __init__(self, record: Record, splitter: Splitter) -> None:
        self._record, self._splitter = record, splitter

    def find(self, now: Pattern, rhythm: int, horizon: int) -> Job[Emitter | None]:
        """Explain a population that gains alike in each rhythm, looking up to a generation."""
        # An engine may be a turned or mirrored copy of itself after a quarter of its period.
        longest = 4 * rhythm
        later = yield from self._record.later(now, now.generation + longest)
        if not (_fits(now) and _fits(later)):
            return None
        for motion in (yield from _likely_motions(now, later)):
            if emitter := (yield from self._emitter(now, later, motion, longest)):
                emitter = yield from self._shortest(now, later, emitter)
                lasts = yield from self._lasts(now, emitter, longest, horizon)
                return emitter if lasts else None
        return None

    def _emitter(
        self, now: Pattern, later: Pattern, motion: Motion, lasting: int, *, patient: bool = True
    ) -> Job[Emitter | None]:
        """Return what a period adds, if all that differs is objects that last for a while."""
        if not (differing := (yield from _differences(now, later, motion))):
            return None
        looks = [_GLANCE]
        if patient and differing[1].cells.population <= _MOST_CELLS_FOR_A_LONG_LOOK:
            looks.append(_LONG_LOOK)
        for look in looks:
            old = yield from self._objects(differing[0], look, lasting)
            new = None if old is None else (yield from self._objects(differing[1], look, lasting))
            if old is None or new is None:
                continue
            # What keeps pace with the engine is no output, such as a boat that comes and goes.
            pace = motion.dx / motion.period, motion.dy / motion.period
            gains = Counter(_sort_of(each) for each in new if each.orbit.velocity != pace)
            gains.subtract(_sort_of(each) for each in old if each.orbit.velocity != pace)
            if -gains or not +gains or any(code is None for code, _, _ in +gains):
                return None
            examples = {_sort_of(found): found for found in new}
            order = sorted(+gains, key=lambda sort: (-gains[sort], sort))
            return Emitter(motion, [Emission(examples[sort], gains[sort]) for sort in order], new)
        return None

    def _objects(
        self, part: Pattern, look: tuple[int, int], lasting: int
    ) -> Job[list[Object] | None]:
        """Return a part's objects, if by itself it is nothing else for some generations."""
        if not part.cells:
            return []
        self._record.work += _WORK_A_CELL_WATCHED * look[0] * part.cells.population
        split = yield from self._splitter.split(part, *look)
        if not split or split.rest or not split.objects:
            return None
        # Between its bursts, an engine too may seem to be mere objects.
        for generation in (part.generation, split.generation + lasting):
            then = yield from self._record.later(part, generation)
            if not (yield from consists_of(split.objects, then)):
                return None
        for orbit in {found.orbit for found in split.objects}:
            yield from orbit.find_apgcode()
        return split.objects

    def _shortest(self, now: Pattern, last: Pattern, whole: Emitter) -> Job[Emitter]:
        """Return the same emitter with its least period."""
        longest, dx, dy = whole.motion
        lost = now.cells.erased(last.cells.moved(-dx, -dy))
        steady, later = now.cells.erased(lost), now
        for laps in range(longest, 1, -1):
            if any(n % laps for n in (*whole.motion, *whole.counts().values())):
                continue
            motion = Motion(longest // laps, dx // laps, dy // laps)
            later = yield from self._record.later(later, now.generation + motion.period)
            missing = steady.erased(later.cells.moved(-motion.dx, -motion.dy)).population
            # Some of the debris lands on other debris by chance, and seemed steady.
            by_chance = lost.population // 10
            if missing <= by_chance + _CELLS_OF_BYSTANDERS:
                found = yield from self._emitter(
                    now, later, motion, longest, patient=missing <= by_chance
                )
                if found and found.counts(laps) == whole.counts():
                    return found
        return whole

    def _lasts(self, now: Pattern, emitter: Emitter, lasting: int, horizon: int) -> Job[bool]:
        """Jump to when all that was in the way has been met, and see that nothing has changed."""
        start, (period, dx, dy) = self._record.landmarks[0], emitter.motion
        assert start.cells.bounds
        speeds = {
            max(abs(across - dx / period), abs(down - dy / period))
            for across, down in {found.orbit.velocity for found in emitter.loose}
        }
        side = max(start.cells.bounds.width, start.cells.bounds.height)
        slowest = min(speeds - {0}, default=1)
        crossed = now.generation + int(side / slowest)
        if crossed > horizon:
            widest = max(_WIDEST_TRUSTED_ENGINE, slowest * (horizon - start.generation))
            if not (yield from self._is_undisturbed(now, emitter.motion, widest)):
                return False
            crossed = now.generation
        far = min(max(crossed, 2 * now.generation - start.generation), horizon)
        laps = max(0, far - now.generation) // period
        before = yield from self._record.later(now, now.generation + laps * period)
        after = yield from self._record.later(before, before.generation + period)
        self._record.reach = max(self._record.reach, before.generation - start.generation)
        again = yield from self._emitter(before, after, emitter.motion, lasting)
        if not again or again.counts() != emitter.counts():
            return False
        return (yield from meetings_of(again.loose)).last < 0

    def _is_undisturbed(self, now: Pattern, motion: Motion, widest: float) -> Job[bool]:
        """Say whether all that an engine and its output will pass has been passed before."""
        self._record.work += _WORK_A_CELL_WATCHED * GLANCE * now.cells.population
        split = yield from self._splitter.split(now, *_GLANCE)
        if not (split and (box := split.rest.bounds)):
            return False
        # What lies further apart may be several engines, whose output has yet to reach the others.
        if max(box.width, box.height) > widest:
            return False
        period, dx, dy = motion
        keys = np.array([0, (box.height - 1) * ROW + box.width - 1])  # only its corners count
        steady = tuple(keys + n * dy // period * ROW + n * dx // period for n in range(period))
        engine = Object(Orbit(now.rule, steady, dx, dy), box.left, box.top, split.generation)
        # Ships inside the engine are its moving parts, and do not fly on.
        outside = [each for each in split.objects if not box.overlap(Box.at(each.x, each.y, 1, 1))]
        meetings = yield from meetings_of([engine, *outside])
        return meetings.last < self._record.elapsed / 2


def _sort_of(found: Object) -> tuple[str | None, int, int]:
    return found.orbit.apgcode, found.orbit.dx, found.orbit.dy


def _fits(pattern: Pattern) -> bool:
    box = pattern.cells.bounds
    return bool(
        box and pattern.cells.population <= _MOST_CELLS and max(box.width, box.height) <= MAX_SIDE
    )


def _holds(keys: Array, wanted: Array) -> Array:
    """Say of each wanted key whether a sorted list has it."""
    found: Array = keys[keys.searchsorted(wanted) % len(keys)] == wanted
    return found


def _likely_motions(now: Pattern, later: Pattern) -> Job[list[Motion]]:
    """Return the few shifts that carry the most cells onto later ones, the best first."""
    box, later_box = now.cells.bounds, later.cells.bounds
    assert box
    assert later_box
    period = later.generation - now.generation
    # An oblique engine is found only if it leads the way.
    left, top, right, bottom = (new - old for old, new in zip(box, later_box, strict=True))
    likely = [0, *(dy * ROW + dx for dx in (left, right) for dy in (top, bottom))]
    with borrowed(BYTES_A_LISTED_CELL * (later.cells.population + len(_AROUND) * period)):
        old = keys_of(now.cells, box.left, box.top)
        yield None
        new = keys_of(later.cells, box.left, box.top)
        shifts = np.outer(_AROUND, np.arange(1, period + 1)).ravel()
        # Larger and larger samples of the cells weed out the shifts.
        for samples, kept in ((16, 400), (256, 24), (len(old), 3)):
            shifts = np.union1d(shifts, likely)
            sample = old[:: max(1, len(old) // samples)]
            hits = []
            for batch in np.array_split(shifts, 1 + len(shifts) * len(sample) // 100_000):
                hits.append(_holds(new, batch[:, None] + sample).sum(axis=1))
                yield None
            scores = np.concatenate(hits)
            best = np.argsort(-scores, kind="stable")[:kept]
            shifts = shifts[best[4 * scores[best] > len(sample)]]
    return [Motion(period, *point_of(shift)) for shift in shifts]


def _differences(
    now: Pattern, later: Pattern, motion: Motion
) -> Job[tuple[Pattern, Pattern] | None]:
    """Return the cells of each that the other lacks after a shift, with all that touch those."""
    box = now.cells.bounds
    if not (box and _fits(now) and _fits(later)):
        return None
    corners = (box.left, box.top), (box.left + motion.dx, box.top + motion.dy)
    with borrowed(BYTES_A_LISTED_CELL * (now.cells.population + later.cells.population)):
        old = keys_of(now.cells, *corners[0])
        yield None
        new = keys_of(later.cells, *corners[1])
        yield None
        is_shared = _holds(new, old)
        shared, added = old[is_shared], new[~_holds(old, new)]
        # What mostly changes is no steady state.
        if 4 * len(shared) < len(old):
            return None
        edge, is_taken = np.concatenate([old[~is_shared], added]), np.zeros(len(shared), bool)
        for _ in range(_WIDEST_OBJECT):
            yield None
            touched = np.zeros(len(shared), bool)
            for offset in _AROUND:
                near = edge + offset
                touched[shared.searchsorted(near[_holds(shared, near)])] = True
            edge = shared[touched & ~is_taken]
            is_taken |= touched
            if not len(edge):
                parts = old[~is_shared], added
                first, second = (np.concatenate([part, shared[is_taken]]) for part in parts)
                return _part(now, first, corners[0]), _part(later, second, corners[1])
    return None


def _part(pattern: Pattern, keys: Array, corner: tuple[int, int]) -> Pattern:
    cells = Quadtree.from_points(*points_of(keys)).moved(*corner)
    return Pattern(cells, pattern.rule, pattern.generation)


def totals_of(output: Sequence[Emission]) -> dict[str, int]:
    """Count an output by apgcode, whichever way it goes, the commonest first."""
    totals: Counter[str] = Counter()
    for example, number in output:
        totals[example.orbit.apgcode or ""] += number
    return dict(totals.most_common())
