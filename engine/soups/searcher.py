"""Counting what the soups of one rule and symmetry leave."""

from collections import Counter

from engine.analysis import find_fate
from engine.errors import RuleError
from engine.jobs import Compiling, Job
from engine.kinds import kind_of
from engine.rules import Rule
from engine.soups.seeds import check_symmetry, soup_of
from engine.soups.tally import Lifespan, Tally
from engine.steppers import Resources

_TRIALS = 5


class Searcher:
    """Searches soups, one job at a time. It remembers objects, so keep it from batch to batch."""

    def __init__(self, rule: Rule, symmetry: str = "C1") -> None:
        check_symmetry(symmetry)
        if rule.box or rule.cycle is None or kind_of(rule).name != "plane":
            raise RuleError(
                f"A soup search needs the infinite plane and a rule without chance, not {rule}."
            )
        self.rule, self.symmetry = rule, symmetry

    def nbytes(self) -> int:
        """Return about how much memory it keeps between jobs."""
        return 0

    def prepare(self) -> Job[None]:
        """Compile now what a search will need."""
        yield Compiling(self.rule)
        yield from self.search("", range(1))

    def explodes(self) -> Job[bool]:
        """Say whether most soups grow without end, so that a search would find next to nothing."""
        tally = yield from self.search("trial", range(_TRIALS))
        return 2 * len(tally.unresolved) > _TRIALS

    def search(self, root: str, numbers: range, tally: Tally | None = None) -> Job[Tally]:
        """Add some soups to a tally, or to a new one, and return that.

        Between slices the tally holds whole soups, the first so many. Progress is their share.
        """
        tally = Tally() if tally is None else tally
        for done, number in enumerate(numbers, 1):
            soup = soup_of(f"{root}{number}", self.rule, self.symmetry)
            job = find_fate(soup, 30_000, Resources(threads=1))
            fate = yield from job
            counts = Counter(fate.census or {})
            found = Tally(1, counts, {code: [number] for code in counts})
            if counts or fate.kind == "dies":
                found.longest.append(Lifespan(fate.settles_at or 0, number))
            else:
                found.unresolved.append(number)
            tally.merge(found)
            yield done / len(numbers)
        return tally
