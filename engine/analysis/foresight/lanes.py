"""The lanes of a board's spaceships: where each flies, from when it forms until it is stopped."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.analysis.cell_lists import ROW, fits_a_list, keys_of, points_of
from engine.analysis.marks import unmarked
from engine.analysis.objects import Object, Orbit, can_split, objects_in
from engine.jobs import Job, holding
from engine.memory import Loan
from engine.native import Array
from engine.pattern import Pattern
from engine.steppers import Resources
from engine.world import World

MOST_CELLS = 20_000
_LONGEST_STRIDE = 32
# Generations from now at which the cells are listed, and at which ships are looked for.
_SAMPLES = (*range(0, 128, 8), *range(128, 1025, _LONGEST_STRIDE))
_LOOKS = (0, 32, 64, 128, 256, 512, 992)
_FEWEST_IN_A_STREAM = 3
_DIGITS = 3  # to which places and times are rounded, so that equal ones compare equal


class Lane(NamedTuple):
    """A band along a direction. Its places count from the top left of the board's bounds."""

    orbit: Orbit  # of its ships
    start: tuple[float, float]  # the middle of its rear end
    length: float | None  # None if its ships are still flying when the look ahead ends
    width: float
    period: int | None  # the generations between ships, if they are a steady stream


class _Flight(NamedTuple):
    """One ship's way, in distances along its direction."""

    rear: float
    front: float
    arrival: float  # when its middle passes distance 0
    flies_on: bool  # whether it is still there when the look ahead ends


class _Track(NamedTuple):
    """What ships on one lane share."""

    apgcode: str | None
    dx: int
    dy: int
    near_edge: float  # distances across its direction
    far_edge: float


def lanes_of(pattern: Pattern, resources: Resources) -> Job[list[Lane]]:
    """Look about a thousand generations ahead, and return the lanes that are flown in that time."""
    pattern = unmarked(pattern)
    box = pattern.cells.bounds
    if not (box and can_split(pattern.rule)):
        return []
    world = World(pattern, resources)
    samples: dict[int, Array] = {}
    ships: list[Object] = []
    with Loan() as loan:
        for later in _SAMPLES:
            stride = pattern.generation + later - world.generation
            yield from holding(world.nbytes, world.advance(stride))
            if world.population > MOST_CELLS or not fits_a_list((now := world.snapshot()).cells):
                break
            samples[now.generation] = loan.keep(keys_of(now.cells, box.left, box.top))
            if later in _LOOKS:
                objects = yield from objects_in(now)
                ships += [found for found in objects if found.orbit.kind == "spaceship"]
        by_orbit: dict[tuple[Orbit, int], list[tuple[int, int]]] = defaultdict(list)
        for orbit, x, y, generation in ships:
            by_orbit[orbit, generation].append((x - box.left, y - box.top))
        flights: dict[_Track, list[_Flight]] = defaultdict(list)
        examples: dict[_Track, Orbit] = {}
        for (orbit, generation), corners in by_orbit.items():
            for track, flight in _flights(orbit, generation, np.array(corners), samples):
                flights[track].append(flight)
                examples[track] = orbit
            yield None
    return [
        _lane(examples[track], track, joined)
        for track, on_track in flights.items()
        for joined in _overlapping(on_track)
    ]


def _flights(
    orbit: Orbit, generation: int, corners: Array, samples: dict[int, Array]
) -> Iterator[tuple[_Track, _Flight]]:
    """Follow some like ships, whose key 0 is at `corners` at a generation, through the samples."""
    origins = corners[:, 1, None] * ROW + corners[:, 0, None]
    is_there = np.column_stack(
        [
            _holds_rows(keys, origins + orbit.keys_after(when - generation))
            for when, keys in samples.items()
        ]
    )
    times = [when - generation for when in samples]
    distance = math.hypot(orbit.dx, orbit.dy)
    speed = distance / orbit.period
    along = np.array([orbit.dx, orbit.dy]) / distance
    across = np.array([-along[1], along[0]])
    cells = _steady_cells(orbit)
    sides = cells @ across
    margin = np.abs(across).sum() / 2  # from a cell's middle to its corner
    start = next(iter(samples))
    for corner, present in zip(corners, is_there.tolist(), strict=True):
        if not (span := _span_around(present, times)):
            continue
        side, middle = corner @ across, corner @ along + (cells @ along).mean()
        edges = np.round([side + sides.min() - margin, side + sides.max() + margin], _DIGITS)
        rear, front = (middle + speed * times[at] for at in span)
        flies_on = span[1] == len(times) - 1
        arrival = round(generation - start - middle / speed, _DIGITS)
        track = _Track(orbit.apgcode, orbit.dx, orbit.dy, *edges.tolist())
        yield track, _Flight(float(rear), float(front), float(arrival), flies_on)


def _holds_rows(keys: Array, rows: Array) -> Array:
    """Say of each row of keys whether a sorted list has them all."""
    if not len(keys):
        return np.zeros(len(rows), bool)
    return np.asarray((keys[keys.searchsorted(rows) % len(keys)] == rows).all(axis=1))


def _steady_cells(orbit: Orbit) -> Array:
    """Return the middles of the cells of all phases, with the ship's steady motion taken out."""
    velocity = np.array(orbit.velocity)
    phases = (np.column_stack(points_of(keys)) for keys in orbit.phases)
    return np.concatenate([cells + 0.5 - phase * velocity for phase, cells in enumerate(phases)])


def _span_around(present: Sequence[bool], times: Sequence[int]) -> tuple[int, int] | None:
    """Return the first and last sample of a ship's unbroken flight, if it lasts for two."""
    first = last = max(at for at, time in enumerate(times) if time <= 0)
    if not present[first]:
        return None
    while first > 0 and present[first - 1]:
        first -= 1
    while last + 1 < len(present) and present[last + 1]:
        last += 1
    return (first, last) if last > first else None


def _overlapping(flights: list[_Flight]) -> Iterator[list[_Flight]]:
    """Group the flights on one track into stretches with no gap."""
    joined: list[_Flight] = []
    front = -math.inf
    for flight in sorted(flights):
        if joined and flight.rear > front:
            yield joined
            joined = []
        joined.append(flight)
        front = max(front, flight.front)
    yield joined


def _lane(orbit: Orbit, track: _Track, flights: list[_Flight]) -> Lane:
    rear, front = flights[0].rear, max(flight.front for flight in flights)
    side, distance = (track.near_edge + track.far_edge) / 2, math.hypot(orbit.dx, orbit.dy)
    x, y = orbit.dx / distance, orbit.dy / distance
    # The last ship to be seen may be just short of what stopped the others.
    stopped = max((flight.front for flight in flights if not flight.flies_on), default=-math.inf)
    is_endless = front > stopped + _LONGEST_STRIDE * distance / orbit.period
    return Lane(
        orbit,
        start=(rear * x - side * y, rear * y + side * x),
        length=None if is_endless else front - rear,
        width=track.far_edge - track.near_edge,
        period=_period_of(flights),
    )


def _period_of(flights: list[_Flight]) -> int | None:
    """Return the time between ships if it is steady. A short-lived ship may have gone unseen."""
    arrivals = sorted({flight.arrival for flight in flights})
    gaps = [gap for a, b in pairwise(arrivals) if (gap := round(b - a))]
    if len(gaps) < _FEWEST_IN_A_STREAM - 1:
        return None
    period = math.gcd(*gaps)
    is_steady = gaps.count(period) > (len(gaps) / 2 if flights[0].flies_on else 0)
    return period if is_steady else None
