"""A census under way."""

import operator
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from engine.clock import monotonic
from engine.errors import PetriError
from engine.farm.batches import Search, refuse_explosion, searcher_for
from engine.farm.pools import DaskPool, LocalPool, Pool
from engine.farm.result import Census
from engine.farm.sharing import get_ready, share_out
from engine.jobs import within
from engine.rules import Rule
from engine.soups import Searcher, Tally, random_root
from engine.steppers.stepper import CORES

MAX_SOUPS = 10**15
MAX_WORKERS = 1024
LONGEST_ROOT = 200
_TRIAL_SECONDS = 0.2
_SECONDS_WORTH_SHARING = 3.0  # a process takes a second or two to start

Stage = Literal["no workers", "starting", "searching"]


@dataclass
class Run:
    """A search, the tally of its first so many soups, and the time that those took."""

    rule: Rule
    search: Search
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0.0

    @classmethod
    def new(cls, rule: Rule, symmetry: str, root: str | None) -> Self:
        """Return a run with no soups yet, or raise if there can be no such search."""
        Searcher(rule, symmetry)
        root = random_root() if root is None else root
        if not (isinstance(root, str) and root.isprintable() and len(root) <= LONGEST_ROOT):
            raise PetriError(
                f"A root is a line of up to {LONGEST_ROOT} characters, such as 'k_abc', "
                f"not {root!r:.40}."
            )
        return cls(rule, Search(str(rule), rule.source, symmetry, root))

    def result(self) -> Census:
        """Return what has been counted so far."""
        return Census.of(self.rule, self.search, self.tally, self.seconds)

    def extend(
        self, soups: int, workers: int | None = None, client: Any = None
    ) -> Generator[Stage, None, None]:
        """Compile, and return an iterator that searches until the tally has so many soups.

        That yields several times a second, and may then be closed.
        """
        soups = _whole_number("soups", soups, 0, MAX_SOUPS)
        if workers is not None and client is not None:
            raise PetriError("Give either a number of workers or a Dask client, not both.")
        if workers is not None:
            workers = _whole_number("workers", workers, 1, MAX_WORKERS)
        cluster = None if client is None else DaskPool(client)
        # This also fills the cache on disk, so that the workers need not all compile.
        refuse_explosion(self.search)
        return self._extend_on(cluster, soups) if cluster else self._extend_here(soups, workers)

    def _extend_here(self, soups: int, workers: int | None) -> Generator[Stage, None, None]:
        def search_alone() -> Any:
            numbers = range(self.tally.soups, soups)
            return searcher_for(self.search).search(self.search.root, numbers, self.tally)

        if workers is None:
            before = self.tally.soups
            yield from self._timed(within(_TRIAL_SECONDS, search_alone()))
            rate = (self.tally.soups - before) / _TRIAL_SECONDS
            is_short = soups - self.tally.soups <= rate * _SECONDS_WORTH_SHARING
            workers = 1 if is_short else CORES
        workers = min(workers, soups - self.tally.soups)
        if workers > 1:
            yield from self._extend_on(LocalPool(workers), soups)
        else:
            yield from self._timed(search_alone())

    def _extend_on(self, pool: Pool, soups: int) -> Generator[Stage, None, None]:
        with closing(pool):
            if self.tally.soups >= soups:
                return
            for _ in get_ready(pool, self.search):
                yield "starting" if pool.size() else "no workers"
            for stage in self._timed(share_out(pool, self.search, self.tally, soups)):
                yield stage if pool.size() else "no workers"

    def _timed(self, work: Iterable[object]) -> Iterator[Stage]:
        began = monotonic() - self.seconds
        for _ in work:
            self.seconds = monotonic() - began
            yield "searching"
        self.seconds = monotonic() - began


def _whole_number(name: str, given: Any, least: int, most: int) -> int:
    try:
        is_whole_float = isinstance(given, float) and given.is_integer()  # such as 1e6
        number = int(given) if is_whole_float else operator.index(given)
    except TypeError:
        number = least - 1
    if not least <= number <= most:
        raise PetriError(f"{name} is a whole number from {least} to {most:,}, not {given!r:.40}.")
    return number
