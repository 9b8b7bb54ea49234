"""Finding a pattern's fate.

Every generation is compared with the start and with a recent snapshot, which finds exact
recurrences under any rule. Now and then, if the population has a rhythm, the cells are split into
objects. It has settled if all of them repeat and none will meet. A population that gains steadily
may be that of a gun or a puffer.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise

from engine.analysis.apgcodes import MAX_AREA
from engine.analysis.cell_lists import fits_a_list, keys_of
from engine.analysis.emitters import Emitters, totals_of
from engine.analysis.fate import DEFAULT_GENERATIONS, Fate, Growth, Kind, census_of
from engine.analysis.many_states import StateSplitter, can_split_states
from engine.analysis.marks import unmarked
from engine.analysis.meetings import USUAL_PERIOD, lasting_objects
from engine.analysis.objects import (
    GLANCE,
    Object,
    Orbit,
    Splitter,
    can_split,
    consists_of,
    is_clear_of_edges,
)
from engine.analysis.record import Record, Recurrence
from engine.analysis.statistics import statistics_of
from engine.analysis.torus import objects_on_torus, ship_on_torus
from engine.analysis.walls import fate_clear_of_walls
from engine.errors import LimitError
from engine.jobs import Job, holding
from engine.native import Array
from engine.pattern import Pattern
from engine.rules import LIFE
from engine.rules.generations import Generations
from engine.rules.grids import MAX_SIDE
from engine.rules.ranged import Ranged
from engine.rules.two_state import TwoState
from engine.steppers import Resources
from engine.world import World

_WORK_A_GENERATION = 20_000  # cells; larger patterns are followed for fewer generations
_FEWEST_GENERATIONS = 8
_LEAST_FOR_A_TREND = 10_000
_MOST_CELLS_OF_A_SMALL_SOUP = 1000
_FIRST_LOOK = 48
_LONGEST_PERIOD_ON_A_TORUS = 100
_ENOUGH_OF_A_BLOB = 200_000  # cells; until then, fast growth may yet prove quadratic
_STEADY_GROWTH, _GROWTH_IN_AREA = 1.6, 3.0


def find_fate(
    start: Pattern,
    generations: int = DEFAULT_GENERATIONS,
    resources: Resources | None = None,
    *,
    statistics: bool = True,
) -> Job[Fate]:
    """Follow a pattern for at most some generations, and say what becomes of it.

    The job's progress is the share of those generations that it has run. Leaving out the
    `statistics` of an oscillator or a spaceship saves time, and changes nothing else.
    """
    if start.rule.cycle is None and (start.cells or start.rule.fills_empty_space):
        return Fate("unknown", by_chance=True)
    search = _Search(unmarked(start), resources or Resources(), statistics)
    clear = yield from fate_clear_of_walls(
        search.record, lambda bare: _Search(bare, search.resources, statistics).verdict(generations)
    )
    if clear:
        return clear
    ship = yield from ship_on_torus(
        search.record,
        lambda unbounded: _Search(unbounded, search.resources, statistics).verdict(
            min(generations, _LONGEST_PERIOD_ON_A_TORUS), reports_progress=False
        ),
    )
    return ship or (yield from search.verdict(generations))


class _Search:
    def __init__(self, start: Pattern, resources: Resources, wants_statistics: bool) -> None:
        self.resources = resources
        self._wants_statistics = wants_statistics
        self.record = Record(start, resources)
        self._start, self._rule = self.record.landmarks[0], start.rule
        self._splitter: Splitter | StateSplitter | None = None
        if can_split(start.rule):
            self._splitter = Splitter(start.rule)
        elif can_split_states(start.rule):
            self._splitter = StateSplitter(start.rule, resources)
        self._horizon = start.generation

    @property
    def elapsed(self) -> int:
        return self.record.elapsed

    def verdict(self, generations: int, *, reports_progress: bool = True) -> Job[Fate]:
        fate, self._horizon = None, self._start.generation + generations
        with suppress(LimitError):
            fate = yield from holding(self._nbytes, self._run(generations, reports_progress))
        fate = fate or self._trend(_STEADY_GROWTH) or Fate("unknown")
        if fate.growth == "quadratic":
            with suppress(LimitError):
                fate = replace(fate, breeds=(yield from holding(self._nbytes, self._is_breeding())))
        return replace(fate, searched=max(self.elapsed, self.record.reach if fate.emits else 0))

    def _nbytes(self) -> int:
        return self.record.nbytes() + (self._splitter.nbytes() if self._splitter else 0)

    def _run(self, generations: int, reports_progress: bool) -> Job[Fate | None]:
        record, next_look = self.record, _FIRST_LOOK
        most_work = _WORK_A_GENERATION * max(generations, DEFAULT_GENERATIONS)
        while not self._is_dead():
            is_over_budget = record.work > most_work and record.elapsed >= _FEWEST_GENERATIONS
            if record.elapsed >= generations or is_over_budget:
                return (yield from self._look(is_last=True))
            most = min(next_look, generations) - record.elapsed
            if recurrence := (yield from record.run(most, most_work)):
                return (yield from self._recurring(recurrence))
            yield record.elapsed / generations if reports_progress else None
            if record.elapsed == next_look:
                next_look += max(_FIRST_LOOK, next_look // 4) | 1
                if fate := (yield from self._look()) or self._early_trend():
                    return fate
        return Fate("dies", True, settles_at=record.world.generation, population=0)

    def _is_dead(self) -> bool:
        return not self.record.populations[-1] and not self._rule.fills_empty_space

    def _trend(self, least_growth: float) -> Fate | None:
        box = self._rule.box
        is_finite = box and max(box.width, box.height) <= MAX_SIDE
        gains = self.record.gains()
        if is_finite or not gains or min(b / a for a, b in pairwise(gains)) < least_growth:
            return None
        return Fate("grows", growth=_growth_of(gains))

    def _early_trend(self) -> Fate | None:
        """Return growth so fast that looking further would tell no more."""
        fate = self._trend(_GROWTH_IN_AREA)
        is_clear = fate and fate.growth == "quadratic"
        return fate if is_clear or self.record.populations[-1] > _ENOUGH_OF_A_BLOB else None

    def _look(self, *, is_last: bool = False) -> Job[Fate | None]:
        """Try to explain the present by its objects."""
        now = self.record.mark()
        if not self._splitter or self._rule.grid or not self.elapsed:
            return None
        rhythm = self.record.rhythm(max(USUAL_PERIOD, self.elapsed // 3))
        if isinstance(self._splitter, StateSplitter):
            # A circuit's population never changes, and it is not worth splitting again and again.
            is_due = isinstance(self._rule, Generations) or is_last
            if not (is_due and rhythm and not rhythm[1]):
                return None
        if rhythm is None and now.cells.population > _MOST_CELLS_OF_A_SMALL_SOUP:
            firing = yield from self.record.firing_period(self.elapsed // 3)
            if firing and (fate := (yield from self._emitting(now, firing, is_last=is_last))):
                return fate
        if rhythm is None and not is_last:
            return None
        # Oscillators of many periods may have no rhythm that is short enough to notice.
        period, gain = rhythm or (USUAL_PERIOD, 0)
        if gain:
            return (yield from self._emitting(now, period, is_last=is_last)) if gain > 0 else None
        objects = yield from lasting_objects(self._splitter, now, period)
        return (yield from self._settling(objects)) if objects else None

    def _settling(self, objects: Sequence[Object]) -> Job[Fate]:
        orbits = {found.orbit for found in objects}
        period = math.lcm(*(orbit.period for orbit in orbits))
        shifts = {(o.dx * (period // o.period), o.dy * (period // o.period)) for o in orbits}
        settled = yield from self.record.first_generation(period, partial(consists_of, objects))
        if len(shifts) == 1 and settled.generation == self._start.generation:
            return (yield from self._periodic(Recurrence(settled, period, *shifts.pop()), objects))
        fate = yield from _settled(settled, objects, proven=len(shifts) == 1)
        return replace(fate, from_the_start=settled.generation == self._start.generation)

    def _recurring(self, recurrence: Recurrence) -> Job[Fate]:
        pattern, period, dx, dy = recurrence
        objects: Sequence[Object] = ()
        if self._splitter:
            objects = yield from lasting_objects(self._splitter, pattern, period)
        if self._rule.grid and not all(
            is_clear_of_edges(found, self._rule) and found.orbit.kind != "spaceship"
            for found in objects
        ):
            objects = ()
        if self._rule.grid and self._splitter and not objects:
            populations = self.record.populations[-period - 1 : -1]
            with suppress(LimitError):  # the verdict stands without them
                objects = yield from objects_on_torus(recurrence, populations, self._splitter)
        laps = bool(self._rule.grid) and any(found.orbit.kind == "spaceship" for found in objects)
        if pattern is self._start:
            fate = yield from self._periodic((yield from self._shortest(recurrence)), objects)
            return replace(fate, laps=laps)

        def recurs(earlier: Pattern) -> Job[bool]:
            later = yield from self.record.later(earlier, earlier.generation + period)
            return later.cells == earlier.cells.moved(dx, dy)

        settled = yield from self.record.first_generation(period, recurs)
        return replace((yield from _settled(settled, objects, proven=True)), laps=laps)

    def _shortest(self, recurrence: Recurrence) -> Job[Recurrence]:
        """Halve a period if the cells repeat twice in it, though the rule does so only once."""
        pattern, period, dx, dy = recurrence
        half = period // 2
        # Under a caveat, what looks the same after an odd time is really its own inverse.
        if self._rule.cycle != 2 or self._rule.caveat or half % 2 == 0 or dx % 2 or dy % 2:
            return recurrence
        dx, dy = dx // 2, dy // 2
        if self._rule.lattice.site_of(dx, dy):
            return recurrence
        earlier, later = pattern, (yield from self.record.later(pattern, pattern.generation + half))
        for _ in range(half):
            if later.cells != earlier.cells.moved(dx, dy):
                return recurrence
            earlier = yield from self.record.later(earlier, earlier.generation + 1)
            later = yield from self.record.later(later, later.generation + 1)
        return Recurrence(pattern, half, dx, dy)

    def _periodic(self, recurrence: Recurrence, objects: Sequence[Object]) -> Job[Fate]:
        pattern, period, dx, dy = recurrence
        is_one = len(objects) == 1 and objects[0].orbit.period == period and self._rule.states == 2
        whole = objects[0].orbit if is_one else (yield from self._orbit_of(recurrence))
        if whole:
            yield from whole.find_apgcode()
        kind: Kind = "spaceship" if dx or dy else "oscillator" if period > 1 else "still life"
        statistics = None
        with suppress(LimitError):  # the verdict stands without them
            if self._wants_statistics:
                statistics = yield from statistics_of(recurrence, self.resources)
        return Fate(
            kind,
            True,
            period,
            dx,
            dy,
            population=pattern.cells.population,
            apgcode=whole.apgcode if whole else None,
            name=whole.name if whole else None,
            census=(yield from census_of(objects)),
            stats=statistics.figures if statistics else None,
            objects=objects,
            period_map=statistics.period_map if statistics else None,
        )

    def _orbit_of(self, recurrence: Recurrence) -> Job[Orbit | None]:
        """Return all the cells as one orbit, if that can have an apgcode."""
        pattern, period, dx, dy = recurrence
        box, rule = pattern.cells.bounds, self._rule
        has_codes = isinstance(rule, TwoState | Ranged) and rule.states == 2 and rule.cycle == 1
        if not (has_codes and rule.sites == 1 and box and fits_a_list(pattern.cells)):
            return None
        if period * max(box.width * box.height, 2000) > MAX_AREA:
            return None
        if rule.grid:
            # A code stands for cells on the plane, so what needs the edges to repeat has none.
            unbounded = replace(pattern, rule=rule.on(None))
            later = yield from self.record.later(unbounded, pattern.generation + period)
            if later.cells != pattern.cells.moved(dx, dy):
                return None
        world = World(pattern, self.resources)
        phases: list[Array] = []
        while len(phases) < period and world.population:
            phases.append(keys_of(world.snapshot().cells, box.left, box.top))
            yield from world.advance(1)
        return Orbit(rule, tuple(phases), dx, dy) if len(phases) == period else None

    def _emitting(self, now: Pattern, rhythm: int, *, is_last: bool) -> Job[Fate | None]:
        """Explain a population that gains the same again and again."""
        assert isinstance(self._splitter, Splitter)
        emitter = yield from Emitters(self.record, self._splitter).find(now, rhythm, self._horizon)
        if not emitter:
            is_trend = is_last and self.elapsed >= _LEAST_FOR_A_TREND
            return Fate("grows", growth="linear") if is_trend else None
        (period, dx, dy), output, _ = emitter
        kind: Kind = "puffer" if dx or dy else "gun"
        emits = totals_of(output)
        return Fate(kind, False, period, dx, dy, emits=emits, growth="linear", output=output)

    def _is_breeding(self) -> Job[bool]:
        """Say whether most cells are in separate objects, and not in a growing blob or its ash."""
        seen = [*self.record.landmarks, self.record.world.snapshot()]
        listable = [each for each in seen if fits_a_list(each.cells)]
        if not (isinstance(self._splitter, Splitter) and listable):
            return False
        now = listable[-1]
        split = yield from self._splitter.split(now, GLANCE, 2 * USUAL_PERIOD)
        # Life has no blob that grows by itself, so whatever fills it with objects was built to.
        orbits = [found.orbit for found in split.objects] if split else []
        bred = [each for each in orbits if self._rule == LIFE or each.kind == "spaceship"]
        return 2 * sum(len(each.phases[0]) for each in bred) > now.cells.population


def _growth_of(gains: Sequence[int]) -> Growth:
    """Name growth by its gains as the time doubles: they double if linear, and go up fourfold."""
    first, second, third = gains
    if 1.8 <= third / second <= 2.2:
        return "linear"
    # Taking away twice the gain before removes any linear part.
    curve, later_curve = second - 2 * first, third - 2 * second
    is_fourfold = curve > 0 and 3.6 <= later_curve / curve <= 4.4
    return "quadratic" if is_fourfold or 3.7 <= third / second <= 4.3 else "other"


def _settled(pattern: Pattern, objects: Sequence[Object], *, proven: bool) -> Job[Fate]:
    return Fate(
        "settles",
        proven,
        settles_at=pattern.generation,
        population=pattern.cells.population,
        census=(yield from census_of(objects)),
        objects=objects,
    )
