"""What becomes of a pattern."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from engine.analysis.emitters import Emission
from engine.analysis.objects import Object, batches
from engine.analysis.statistics import PeriodMap
from engine.jobs import Job
from engine.sentences import english

DEFAULT_GENERATIONS = 100_000

Kind = Literal[
    "dies", "still life", "oscillator", "spaceship", "settles", "gun", "puffer", "grows", "unknown"
]
Growth = Literal["linear", "quadratic", "other"]


@dataclass(frozen=True)
class Fate:
    """A verdict. It is `proven` by death or an exact recurrence, and otherwise only observed."""

    kind: Kind
    proven: bool = False
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    settles_at: int | None = None
    population: int | None = None
    apgcode: str | None = None
    name: str | None = None
    census: dict[str, int] | None = None
    stats: dict[str, Any] | None = None
    emits: dict[str, int] | None = None
    growth: Growth | None = None
    # How many generations the search took, and what the census counted.
    searched: int = field(default=0, compare=False, repr=False)
    objects: Sequence[Object] = field(default=(), compare=False, repr=False)
    period_map: PeriodMap | None = field(default=None, compare=False, repr=False)
    # What it emits, by direction too, and whether its quadratic growth is of separate objects.
    output: Sequence[Emission] = field(default=(), compare=False, repr=False)
    breeds: bool = field(default=False, compare=False, repr=False)
    # Whether it had settled from the start, and whether its spaceships go round a torus.
    from_the_start: bool = field(default=False, compare=False, repr=False)
    laps: bool = field(default=False, compare=False, repr=False)
    # Unknown without a search, as the rule draws new random numbers every generation.
    by_chance: bool = field(default=False, compare=False, repr=False)

    def _repr_html_(self) -> str:
        from engine.analysis.summary import html_of  # which imports this module

        return html_of(self)

    def as_json(self) -> dict[str, Any]:
        """Return the verdict's own fields."""
        own = {each.name: getattr(self, each.name) for each in fields(self) if each.compare}
        return own | {"name": self.name and english(self.name)}


def census_of(objects: Sequence[Object]) -> Job[dict[str, int] | None]:
    """Count objects by apgcode, the commonest first. There is no census if any lacks a code."""
    census: Counter[str] = Counter()
    for batch in batches(objects):
        for orbit, count in Counter(found.orbit for found in batch).items():
            census[(yield from orbit.find_apgcode()) or ""] += count
        yield None
    if not census or "" in census:
        return None
    return dict(sorted(census.items(), key=lambda item: (-item[1], item[0])))
