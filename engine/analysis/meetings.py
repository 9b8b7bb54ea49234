"""Whether objects on their straight paths will come close enough to affect each other."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.analysis.many_states import StateSplitter
from engine.analysis.objects import GLANCE, Object, Splitter, batches, consists_of
from engine.jobs import Job
from engine.memory import borrowed
from engine.pattern import Pattern

USUAL_PERIOD = 32

_ROUNDING = 0.001
_SHORTEST_STREAM_PERIOD = 14  # gliders cannot follow each other more closely
_GENERATIONS_A_CELL_FLOWN = 4
_MOST_CELLS_WATCHED_IN_FLIGHT = 1_000_000
_MOST_CELLS_WATCHED = 60_000_000
_BYTES_AN_OBJECT = 300


class Meetings(NamedTuple):
    """What lies ahead for some objects."""

    last: float  # in how many generations the last passing ends; negative if none is to come
    joint_period: int  # the longest of any two that stay close for ever


def lasting_objects(
    splitter: Splitter | StateSplitter, pattern: Pattern, period: int
) -> Job[Sequence[Object]]:
    """Return a pattern's objects if it has nothing else, and they never meet."""
    watched = 2 * max(period, GLANCE)
    while watched * pattern.cells.population <= _MOST_CELLS_WATCHED:
        split = yield from splitter.split(pattern, watched, 4 * max(period, USUAL_PERIOD))
        if split and split.rest and watched < _longest_flight(pattern, period):
            # A gun and its eater are one object only once a ship has flown from one to the other.
            watched *= 2
            continue
        if not split or split.rest or not split.objects:
            break
        meetings = yield from meetings_of(split.objects)
        if meetings.last >= 0:
            break
        if meetings.joint_period <= split.quiet:
            return split.objects if (yield from consists_of(split.objects, pattern)) else ()
        watched = 2 * max(watched, meetings.joint_period)
    return ()


def _longest_flight(pattern: Pattern, period: int) -> int:
    """Return for how long it is worth watching for a stream to link a pattern's parts."""
    box = pattern.cells.bounds
    # The usual period is a guess, made where none has shown.
    if not box or period < _SHORTEST_STREAM_PERIOD or period == USUAL_PERIOD:
        return 0
    flight = _GENERATIONS_A_CELL_FLOWN * max(box.width, box.height)
    return min(flight, _MOST_CELLS_WATCHED_IN_FLIGHT // pattern.cells.population)


def meetings_of(objects: Sequence[Object]) -> Job[Meetings]:
    """Look ahead from the generation that the objects share."""
    with borrowed(_BYTES_AN_OBJECT * len(objects)):
        return (yield from _meetings(objects))


def _meetings(objects: Sequence[Object]) -> Job[Meetings]:
    first, rows = objects[0], []
    reach = 2 * first.orbit.rule.reach + _ROUNDING  # cells this far apart share a neighbour
    for batch in batches(objects):
        places = np.array([(x - first.x, y - first.y) * 2 for _, x, y, _ in batch], float)
        envelopes = places + np.array([found.orbit.envelope for found in batch])
        motions = [(*found.orbit.velocity, found.orbit.period) for found in batch]
        rows.append(np.hstack([envelopes, motions]))
        yield None
    boxes, velocities, periods = np.hsplit(np.concatenate(rows), [4, 6])
    periods = periods[:, 0].astype(int)
    last, joint_period = -1.0, 2
    for index in np.flatnonzero((periods > 2) | velocities.any(axis=1)).tolist():
        yield None
        # Along each axis, it is close to another while it has gained from `near` to `far` on that.
        near = boxes[:, :2] - boxes[index, 2:] - reach
        far = boxes[:, 2:] - boxes[index, :2] + reach
        gains = velocities[index] - velocities
        with np.errstate(divide="ignore"):
            times = np.sort([near / gains, far / gains], axis=0)
        begin, end = times[0].max(axis=1), times[1].min(axis=1)
        close = (begin <= end) & (begin < math.inf) & (end >= 0)
        close[index] = False
        together = ~gains.any(axis=1)
        last = max(last, end[close & ~together].max(initial=-1))
        joint_periods = np.lcm(periods[close & together], periods[index])
        joint_period = max(joint_period, int(joint_periods.max(initial=1)))
    return Meetings(last, joint_period)
