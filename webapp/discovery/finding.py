"""What the searching process does for one request."""

from functools import lru_cache

from engine import formats
from engine.farm.batches import Search, refuse_explosion, searcher_for
from engine.farm.finds import find_of
from engine.jobs import finish, timeout, until
from engine.pattern import Pattern
from engine.rules import Rule
from engine.soups import Tally
from engine.view import View
from webapp.protocol.api import Discoveries, DiscoverRequest, Find, FindDescription, LongLived

_MOST_SOUPS = 100_000
_SECONDS_FOR_A_SOUP = 10.0  # then it counts as unresolved, since others are waiting
_PICTURE_SIDE = 32


def discover(request: DiscoverRequest, seconds: float) -> Discoveries:
    """Search for about some seconds, and at least one soup."""
    search = Search(request.rule, request.source, request.symmetry, request.root)
    searcher, tally = searcher_for(search), Tally()
    is_due, is_overdue = timeout(seconds), timeout(_SECONDS_FOR_A_SOUP)
    job = searcher.search(search.root, range(request.first, request.first + _MOST_SOUPS), tally)
    finish(until(lambda: is_due() if tally.soups else is_overdue(), job))
    if not tally.soups:
        tally = Tally(1, unresolved=[request.first])
    # The trial can take seconds, so only a rule that looks explosive waits for it.
    if 2 * len(tally.unresolved) > tally.soups:
        refuse_explosion(search)
    known, rule = set(request.known), searcher.rule
    finds = [
        Find(code, count, tally.samples[code][0], None if code in known else _describe(code, rule))
        for code, count in tally.counts.items()
    ]
    longest = LongLived(*tally.longest[0]) if tally.longest else None
    return Discoveries(tally.soups, finds, tally.unresolved, longest)


@lru_cache(maxsize=4096)
def _describe(apgcode: str, rule: Rule) -> FindDescription:
    find = find_of(apgcode, rule)
    name = find.name or find.stand_in
    name = name[0].upper() + name[1:] if name[:2].isalpha() else name
    described = FindDescription(find.nature, name, find.sort, find.cells.population, [], None)
    if box := find.cells.bounds:
        view = View.around(box, _PICTURE_SIDE, _PICTURE_SIDE)
        described.picture = find.cells.render(view).tolist()
        text = formats.write(Pattern(find.cells, rule, name=name), ".rle")
        described.text = text.removesuffix(rule.source or "")
    return described
