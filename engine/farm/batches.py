"""What a worker is sent, and what it does with it."""

import threading
from collections.abc import Callable, MutableMapping
from typing import NamedTuple

from cachetools import LRUCache

from engine.clock import monotonic
from engine.errors import RuleError
from engine.jobs import finish
from engine.rules import Rule, RuleFiles, name_of, parse_rule
from engine.sentences import tr
from engine.soups import Searcher, Tally

_SEARCHERS_KEPT = 8


class Search(NamedTuple):
    """A series of soups, as text that any process can make them from."""

    rule: str
    source: str | None  # of the rule's file, if it has one
    symmetry: str
    root: str

    def parsed_rule(self) -> Rule:
        """Return the rule that its text stands for."""
        return parse_rule(self.rule, RuleFiles().including(self.source))


class Counted(NamedTuple):
    """What a batch left, and how long it took."""

    tally: Tally
    seconds: float


class _OfThisThread(threading.local):
    """A searcher does one job at a time, and a Dask worker may have many threads."""

    def __init__(self) -> None:
        self.searchers: MutableMapping[Search, Searcher] = LRUCache(_SEARCHERS_KEPT)


_of_this_thread = _OfThisThread()


def searcher_for(search: Search) -> Searcher:
    """Return a compiled searcher, which remembers the objects of this thread's earlier batches."""
    kept, key = _of_this_thread.searchers, search._replace(root="")
    if key not in kept:
        searcher = Searcher(search.parsed_rule(), search.symmetry)
        finish(searcher.prepare())
        kept[key] = searcher
    return kept[key]


def prepare(search: Search) -> None:
    """Compile what a search needs."""
    searcher_for(search)


def refuse_explosion(search: Search, should_pause: Callable[[], bool] = lambda: False) -> None:
    """Raise a RuleError if a search would find next to nothing, and very slowly.

    The trial can take seconds. If it is paused, the next call goes on with it.
    """
    if finish(searcher_for(search).explodes(should_pause)):
        rule = search.parsed_rule()
        raise RuleError(
            tr(
                "The rule {rule} explodes: most of its soups grow or churn without end, so they "
                "leave nothing to count.",
                rule=name_of(rule) or str(rule),
            )
        )


def count_batch(search: Search, numbers: range) -> Counted:
    """Search some soups."""
    searcher = searcher_for(search)
    began = monotonic()
    tally = finish(searcher.search(search.root, numbers))
    return Counted(tally, monotonic() - began)
