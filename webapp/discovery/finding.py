"""What the searching process does for one request."""

from collections.abc import Callable
from contextvars import Context
from functools import lru_cache, partial

from engine import formats
from engine.farm.batches import Search, refuse_explosion, searcher_for
from engine.farm.finds import find_of
from engine.jobs import finish, timeout, until
from engine.memory import BUDGET
from engine.pattern import Pattern
from engine.rules import Rule
from engine.soups import Tally
from engine.soups.tally import LIFESPAN_STEP
from engine.view import View
from webapp.capacity.memory_pool import MemoryBudget, MemoryPool
from webapp.protocol.api import Discoveries, DiscoverRequest, Find, FindDescription, LongLived

_MOST_SOUPS = 100_000
_SECONDS_FOR_A_SOUP = 10.0  # then it counts as unresolved, since others are waiting
_PICTURE_SIDE = 32
_LETTERS_OF_A_CODE = 100


def discover(request: DiscoverRequest, seconds: float, nbytes: int) -> Discoveries:
    """Search for about some seconds, and at least one soup, in so much memory."""
    context = Context()
    context.run(BUDGET.set, MemoryBudget(MemoryPool(shared=nbytes, assured=0), nbytes))
    return context.run(_search, request, seconds)


def _search(request: DiscoverRequest, seconds: float) -> Discoveries:
    search = Search(request.rule, request.source, request.symmetry, request.root)
    searcher, tally = searcher_for(search), Tally()
    is_due, is_overdue = timeout(seconds), timeout(_SECONDS_FOR_A_SOUP)
    job = searcher.search(search.root, range(request.first, request.first + _MOST_SOUPS), tally)
    finish(until(lambda: is_due() if tally.soups else is_overdue(), job))
    if not tally.soups:
        tally = Tally(1, unresolved=[request.first])
    # Only a rule that looks explosive is tried, and a turn at a time, since others are waiting.
    if 2 * len(tally.unresolved) > tally.soups:
        refuse_explosion(search, should_pause=timeout(seconds))
    known, describe = set(request.known), _describer(search.parsed_rule())
    finds = [
        Find(code, count, tally.samples[code][0], None if code in known else describe(code))
        for code, count in tally.counts.items()
    ]
    longest = next((LongLived(*it) for it in tally.longest if it.generations > LIFESPAN_STEP), None)
    return Discoveries(tally.soups, finds, tally.unresolved, longest)


@lru_cache(maxsize=8)
def _describer(rule: Rule) -> Callable[[str], FindDescription]:
    """A cache for each rule, since a rule's file may be too large to keep many of."""
    return lru_cache(maxsize=1024)(partial(_describe, rule))


def _describe(rule: Rule, apgcode: str) -> FindDescription:
    find = find_of(apgcode, rule)
    name = find.name or find.stand_in
    # Of a still life with no name, "still life" has been said already.
    sort = apgcode[:_LETTERS_OF_A_CODE] if find.nature == "still" and not find.name else find.sort
    described = FindDescription(find.nature, name, sort, find.cells.population, [], None)
    if box := find.cells.bounds:
        view = View.around(box, _PICTURE_SIDE, _PICTURE_SIDE)
        described.picture = find.cells.render(view).tolist()
        text = formats.write(Pattern(find.cells, rule, name=name), ".rle")
        described.text = text.removesuffix(rule.source or "")
    return described
