"""Counting what the soups of one rule and symmetry leave."""

from collections.abc import Callable

import numpy as np

from engine.analysis.objects import can_split
from engine.errors import RuleError
from engine.jobs import Compiling, Job, holding
from engine.kinds import kind_of
from engine.memory import borrowed
from engine.rules import LIFE, Rule
from engine.rules.two_state import TwoState
from engine.sentences import tr
from engine.soups import notable
from engine.soups.arena import layout, runner
from engine.soups.arena.runner import Runner
from engine.soups.following import follow, unresolved
from engine.soups.growth import other_code
from engine.soups.plain_rule import plain_rule_of
from engine.soups.seeds import check_symmetry, layout_of, soup_of
from engine.soups.tally import Tally

_TRIALS = 15


class Searcher:
    """Searches soups, one job at a time. It remembers objects, so keep it from batch to batch."""

    def __init__(self, rule: Rule, symmetry: str = "C1") -> None:
        check_symmetry(symmetry)
        if rule.box or rule.cycle is None or kind_of(rule).name != "plane":
            raise RuleError(
                tr(
                    "A soup search needs the infinite plane and a rule without chance, not {rule}.",
                    rule=str(rule),
                )
            )
        if rule.fills_empty_space:
            raise RuleError(
                tr(
                    "Empty space comes alive under {rule}, so its soups leave no objects.",
                    rule=str(rule),
                )
            )
        self.rule, self.symmetry = rule, symmetry
        self._plain_rule: Rule | None = None
        self._runner: Runner | None = None
        self._trial = Tally()

    def nbytes(self) -> int:
        """Return about how much memory it keeps between jobs."""
        return self._runner.nbytes() if self._runner else 0

    def prepare(self) -> Job[None]:
        """Compile now what a search will need."""
        yield Compiling(self.rule)
        yield from self.search("", range(1))
        yield from follow(soup_of("", LIFE))

    def explodes(self, should_pause: Callable[[], bool] = lambda: False) -> Job[bool]:
        """Say whether trial soups have shown that most never settle.

        `should_pause` is asked after each. A later call goes on with the next.
        """
        tally = self._trial
        while 2 * max(len(tally.unresolved), tally.soups - len(tally.unresolved)) < _TRIALS:
            yield from self.search("trial", range(tally.soups, tally.soups + 1), tally)
            if should_pause():
                break
        return 2 * len(tally.unresolved) > _TRIALS

    def search(self, root: str, numbers: range, tally: Tally | None = None) -> Job[Tally]:
        """Add some soups to a tally, or to a new one, and return that.

        Between slices the tally holds whole soups, the first so many. Progress is their share.
        """
        tally = Tally() if tally is None else tally
        self._plain_rule = self._plain_rule or (yield from plain_rule_of(self.rule))
        rule, placements = self._plain_rule, layout_of(self.symmetry, root)
        fits_the_arena = can_split(rule) and np.abs(placements[1:]).max() <= runner.FARTHEST_START
        if not (isinstance(rule, TwoState) and fits_the_arena):
            for done, number in enumerate(numbers, 1):
                yield from self._follow(root, number, tally)
                yield done / len(numbers)
            return tally
        if not self._runner:
            yield Compiling(rule)
            with borrowed(runner.BYTES):
                self._runner = Runner(rule, placements.shape[1])
        self._runner.lay_out(*placements)
        yield from holding(self.nbytes, self._run_in_arena(self._runner, root, numbers, tally))
        return tally

    def _run_in_arena(self, arena: Runner, root: str, numbers: range, tally: Tally) -> Job[None]:
        before = tally.soups
        for first in range(0, len(numbers), layout.SOUPS_A_BATCH):
            arena.load(root, numbers[first : first + layout.SOUPS_A_BATCH])
            while arena.waiting:
                leftover = yield from arena.work(tally)
                if leftover and leftover.is_hopeless:
                    tally.add(leftover.number, unresolved(other_code(leftover.populations)))
                elif leftover:
                    yield from self._follow(root, leftover.number, tally)
                yield (tally.soups - before) / len(numbers)

    def _follow(self, root: str, number: int, tally: Tally) -> Job[None]:
        rule = self._plain_rule or self.rule
        outcome = yield from follow(soup_of(f"{root}{number}", rule, self.symmetry))
        tally.add(number, outcome)
        if rule == LIFE and outcome.lifespan:
            for code in notable.codes(outcome.lifespan, outcome.population):
                tally.add_notable(number, code)
