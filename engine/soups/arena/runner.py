"""Feeding soups to the arena's kernel, and counting what it finds."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from engine.jobs import Job, timeout
from engine.native import Array, bound
from engine.rules import LIFE
from engine.rules.two_state import TwoState
from engine.soups import notable
from engine.soups.arena import layout, stages
from engine.soups.arena.layout import CORE, HALO, LINE, LINES, MIDDLE, STRIP, TILES
from engine.soups.arena.shapes import Shapes
from engine.soups.arena.visit import compile_visit
from engine.soups.seeds import digests_of
from engine.soups.tally import MOST_LONGEST, MOST_SAMPLES, Lifespan, Tally, add_samples

FARTHEST_START = TILES // 4 * CORE
BYTES = 10 << 20  # of its arrays, and of the rule's code

_SECONDS_A_COUNT = 0.06  # after every slice would be dear. The results are the same
_LEAST_COLLAPSE = 60  # cells
_COLLAPSES = 3


class Leftover(NamedTuple):
    """A soup that the arena has not counted."""

    number: int
    is_hopeless: bool  # whether the general engine would do no better
    populations: list[int]  # at each look


class Runner:
    """An arena for one rule, and soups of one size."""

    def __init__(self, rule: TwoState, placements: int) -> None:
        self._arena = layout.new_arena()
        self._placements = np.zeros((placements, 3), np.uint32)
        self._is_life = rule == LIFE
        [table] = rule.stored_tables
        self._visits = [compile_visit(table, draws=draws) for draws in (False, True)]
        self._arena["step_code"], self._arena["draw_code"] = (v.address for v in self._visits)
        self._arena["slow_death"] = notable.SLOW_DEATH if self._is_life else np.iinfo(int).max
        self._search = bound(stages.search, self._arena, self._placements)
        self._shapes = Shapes(self._arena, rule)
        self.waiting = range(0)  # the soups of the batch that have been neither counted nor left

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        return BYTES + self._shapes.nbytes()

    def lay_out(self, bits: Array, xs: Array, ys: Array) -> None:
        """Say which cells each bit of a seed's digest sets."""
        xs, ys = xs + MIDDLE, ys + MIDDLE
        words = xs // CORE * STRIP + ys % LINES * LINE + ys // LINES
        self._placements[:] = np.transpose([bits, words, xs % CORE + HALO])
        for name, cells in (("first_strips", xs), ("first_rows", ys)):
            self._arena[name] = (2 << cells.max() // CORE) - (1 << cells.min() // CORE)

    def load(self, root: str, numbers: range) -> None:
        """Begin on a batch of soups, whatever it was doing."""
        self._arena["digests"][: len(numbers)] = digests_of([f"{root}{n}" for n in numbers])
        self._arena["soups"], self._arena["soup"], self._arena["found_count"] = len(numbers), 0, 0
        self._arena["stage"], self.waiting = layout.START, numbers

    def work(self, tally: Tally) -> Job[Leftover | None]:
        """Run for a few slices and count the soups that ended. It stops at one left over."""
        arena = self._arena
        if arena["stage"] == layout.START:
            self._shapes.make_room()
        reason = yield from self._run_a_while()
        self._count(tally)
        if reason in (layout.WORKING, layout.PAUSED):
            return None
        number, self.waiting = self.waiting[0], self.waiting[1:]
        arena["soup"], arena["stage"] = arena["soup"] + 1, layout.START
        looks = arena["look"] + 1
        outskirts = self._arena["outer_populations"][:looks]
        replicates = reason == layout.AT_THE_RIM and _keeps_collapsing(outskirts)
        is_hopeless = replicates or reason == layout.CROWDED
        return Leftover(number, is_hopeless, self._arena["populations"][:looks].tolist())

    def _run_a_while(self) -> Job[int]:
        is_due = timeout(_SECONDS_A_COUNT)
        while not is_due():
            self._arena["work"] = 0
            reason: int = self._search()
            if reason in (layout.NEW_CLUSTER, layout.NEW_GROUP):
                yield from self._shapes.name_newest(reason)
            elif reason != layout.WORKING:
                return reason
            yield None
        return layout.WORKING

    def _count(self, tally: Tally) -> None:
        arena = self._arena
        results = self._arena["results"][arena["soups"] - len(self.waiting) : arena["soup"]]
        if not len(results):
            return
        numbers, self.waiting = self.waiting[: len(results)], self.waiting[len(results) :]
        found, arena["found_count"] = self._arena["found"][: arena["found_count"]], 0
        tally.soups += len(numbers)
        self._count_shapes(tally, numbers, found, results["end"])
        lifespans = results["lifespan"]
        least = tally.longest[-1].generations if len(tally.longest) == MOST_LONGEST else 0
        if longest := np.flatnonzero(lifespans >= least).tolist():
            tally.add_lifespans(Lifespan(int(lifespans[at]), numbers[at]) for at in longest)
        if self._is_life:
            for at in np.flatnonzero(notable.is_huge(lifespans, results["population"])).tolist():
                for code in notable.codes(int(lifespans[at]), int(results["population"][at])):
                    tally.add_notable(numbers[at], code)

    def _count_shapes(self, tally: Tally, numbers: range, found: Array, ends: Array) -> None:
        counts, codes = np.bincount(found), self._shapes.codes
        shapes, lowest = np.flatnonzero(counts), min(numbers[0], numbers[-1])
        wanted = defaultdict(list)  # the shapes that hold each code that could use more samples
        for shape, count in zip(shapes.tolist(), counts[shapes].tolist(), strict=True):
            for code in codes[shape]:
                tally.counts[code] += count
                samples = tally.samples.get(code, [])
                if len(samples) < MOST_SAMPLES or lowest < samples[-1]:
                    wanted[code].append(shape)
        for code, holders in wanted.items():
            places = np.flatnonzero((found[:, None] == holders).any(axis=1))
            soups = set(ends.searchsorted(places, "right").tolist())
            add_samples(tally.samples, code, (numbers[at] for at in soups))


def _keeps_collapsing(populations: Array) -> bool:
    """Say whether most of some cells vanish again and again, as a replicator's copies do."""
    peak = collapses = 0
    for population in populations.tolist():
        peak = max(peak, population)
        if peak - population >= max(_LEAST_COLLAPSE, peak // 2):
            peak, collapses = population, collapses + 1
    return collapses >= _COLLAPSES
