"""The slow way to run a soup, which suits any rule: the general engine, and the verdict's proof."""

from collections import Counter
from collections.abc import Sequence

from engine.analysis.fate import census_of
from engine.analysis.many_states import MOST_CELLS_TO_SPLIT, StateSplitter
from engine.analysis.meetings import USUAL_PERIOD, lasting_objects
from engine.analysis.objects import GLANCE, Object, Splitter, can_split
from engine.analysis.record import Record
from engine.jobs import Job, holding
from engine.pattern import Pattern
from engine.rules import Rule
from engine.soups.growth import LONGEST_LINEAR_PERIOD, linear_code, other_code
from engine.soups.tally import Outcome
from engine.steppers import Resources

# The bounds on one soup, checked at each look.
_MOST_GENERATIONS = 100_000
_MOST_NEW_CELLS = 60_000
_MOST_WORK = 300_000_000  # the sum of its populations

_FIRST_LOOK = 48
_LEAST_FOR_LINEAR_GROWTH = 3000  # generations; many a soup grows steadily for a few hundred
_MOST_ENGINES = 64
_NO_LIMIT = 1 << 62
_ONE_THREAD = Resources(threads=1)


def follow(soup: Pattern) -> Job[Outcome]:
    """Run a soup until it is objects that never meet, or grows linearly, or passes the bounds."""
    return _Follower(soup, is_part=False).outcome()


def unresolved(code: str | None) -> Outcome:
    """Return the outcome of a soup that was given up, with the code of its growth if any."""
    return Outcome(Counter([code] if code else []), is_resolved=False)


class _Follower:
    def __init__(self, start: Pattern, *, is_part: bool) -> None:
        self._record, self._is_part = Record(start, _ONE_THREAD), is_part
        self._splitter = _splitter_for(start.rule)
        new_cells = _MOST_NEW_CELLS if can_split(start.rule) else MOST_CELLS_TO_SPLIT
        self._most_cells = new_cells + 2 * start.cells.population

    def outcome(self) -> Job[Outcome]:
        return holding(lambda: self._record.nbytes() + self._splitter.nbytes(), self._run())

    def _run(self) -> Job[Outcome]:
        record, populations, look = self._record, self._record.populations, _FIRST_LOOK
        while True:
            while record.elapsed < look and populations[-1]:
                yield from record.run(look - record.elapsed, _NO_LIMIT)
                yield None
            if not populations[-1]:
                return Outcome(Counter(), record.elapsed)
            is_crowded = populations[-1] > self._most_cells
            is_last = look >= _MOST_GENERATIONS or sum(populations) > _MOST_WORK
            if outcome := (yield from self._look(is_last=is_last and not is_crowded)):
                return outcome
            if is_last or is_crowded:
                return unresolved(other_code(populations))
            look += max(_FIRST_LOOK, look // 4)

    def _look(self, *, is_last: bool) -> Job[Outcome | None]:
        record = self._record
        rhythm = record.rhythm(max(USUAL_PERIOD, record.elapsed // 3))
        # Oscillators of many periods may have no rhythm that is short enough to notice.
        if not rhythm and (not is_last or other_code(record.populations)):
            return None
        period, gain = rhythm or (USUAL_PERIOD, 0)
        if gain > 0 and record.elapsed >= _LEAST_FOR_LINEAR_GROWTH:
            return (yield from self._growing(period)) if period <= LONGEST_LINEAR_PERIOD else None
        if gain:
            return None
        objects = yield from lasting_objects(self._splitter, record.world.snapshot(), period)
        if not objects:
            return None
        counts = yield from _counted(objects)
        if counts is None:
            return unresolved(None)
        return Outcome(counts, self._lifespan(period) if rhythm else None, record.populations[-1])

    def _lifespan(self, period: int) -> int:
        populations = self._record.populations
        settled = len(populations) - period
        while settled and populations[settled - 1] == populations[settled - 1 + period]:
            settled -= 1
        return settled

    def _growing(self, period: int) -> Job[Outcome]:
        """Count each engine by its own growth, and the objects that stand clear of them now."""
        whole = linear_code(self._record.populations, period)
        if self._is_part:
            return Outcome(Counter([whole]))
        now = self._record.world.snapshot()
        watched = 2 * max(period, GLANCE)
        split = yield from self._splitter.split(now, watched, 4 * max(period, USUAL_PERIOD))
        counts = (yield from _counted(split.objects)) if split else None
        if not split or counts is None:
            return unresolved(whole)
        engines: Counter[str] = Counter()
        for index, cells in enumerate(split.unsettled):
            part = Pattern(cells, now.rule, split.generation)
            alone = yield from _Follower(part, is_part=True).outcome()
            if not alone.is_resolved or index == _MOST_ENGINES:
                return unresolved(whole)
            # A part that settles by itself is where some of the output collides.
            engines.update(code for code in alone.counts if code.startswith("yl"))
        return Outcome(counts + engines) if engines else unresolved(whole)


def _splitter_for(rule: Rule) -> Splitter | StateSplitter:
    return Splitter(rule) if can_split(rule) else StateSplitter(rule, _ONE_THREAD, keeps_rest=True)


def _counted(objects: Sequence[Object]) -> Job[Counter[str] | None]:
    """Count objects by apgcode, unless one is too large to have one."""
    census = (yield from census_of(objects)) if objects else {}
    return None if census is None else Counter(census)
