"""What some soups of one root have left."""

from bisect import insort
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

MOST_SAMPLES = 10
MOST_LONGEST = 10
LIFESPAN_STEP = 32


class Outcome(NamedTuple):
    """What one soup left."""

    counts: Counter[str]
    lifespan: int | None = None  # if it settled
    population: int = 0
    is_resolved: bool = True


class Lifespan(NamedTuple):
    """When a soup's population began to repeat, to within LIFESPAN_STEP generations."""

    generations: int
    soup: int


@dataclass
class Tally:
    """Counts that come out the same however the soups are divided up, and in any order.

    `counts` holds objects by apgcode, and growth by its `yl` or `zz` code. `notable` holds whole
    soups, such as `methuselah_25k`. Each code in either has its lowest soup numbers as samples.
    An unresolved soup adds no objects, only the code of its growth, if it was growing.
    """

    soups: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    samples: dict[str, list[int]] = field(default_factory=dict)
    notable: Counter[str] = field(default_factory=Counter)
    notable_samples: dict[str, list[int]] = field(default_factory=dict)
    longest: list[Lifespan] = field(default_factory=list)  # the longest first
    unresolved: list[int] = field(default_factory=list)  # in order

    def merge(self, other: "Tally") -> None:
        """Add the tally of other soups."""
        self.soups += other.soups
        self.counts.update(other.counts)
        self.notable.update(other.notable)
        for code, soups in other.samples.items():
            add_samples(self.samples, code, soups)
        for code, soups in other.notable_samples.items():
            add_samples(self.notable_samples, code, soups)
        self.add_lifespans(other.longest)
        if other.unresolved:
            self.unresolved = sorted(self.unresolved + other.unresolved)

    def add(self, soup: int, outcome: Outcome) -> None:
        """Count one soup."""
        self.soups += 1
        self.counts.update(outcome.counts)
        for code in outcome.counts:
            add_samples(self.samples, code, [soup])
        if outcome.lifespan is not None:
            rounded_up = outcome.lifespan + -outcome.lifespan % LIFESPAN_STEP
            self.add_lifespans([Lifespan(rounded_up, soup)])
        if not outcome.is_resolved:
            insort(self.unresolved, soup)

    def add_notable(self, soup: int, code: str) -> None:
        """Note something about a whole soup."""
        self.notable[code] += 1
        add_samples(self.notable_samples, code, [soup])

    def add_lifespans(self, lifespans: Iterable[Lifespan]) -> None:
        """Keep those that are among the longest."""
        ranked = sorted([*self.longest, *lifespans], key=lambda it: (-it.generations, it.soup))
        self.longest = ranked[:MOST_LONGEST]

    def as_json(self) -> dict[str, Any]:
        """Return plain data, with the commonest codes first."""
        counts, notable = _commonest_first(self.counts), _commonest_first(self.notable)
        return {
            "soups": self.soups,
            "counts": counts,
            "samples": {code: list(self.samples[code]) for code in counts},
            "notable": notable,
            "notable_samples": {code: list(self.notable_samples[code]) for code in notable},
            "longest": [lifespan._asdict() for lifespan in self.longest],
            "unresolved": list(self.unresolved),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Read what `as_json` returned."""
        return cls(
            data["soups"],
            Counter(data["counts"]),
            {code: list(soups) for code, soups in data["samples"].items()},
            Counter(data["notable"]),
            {code: list(soups) for code, soups in data["notable_samples"].items()},
            [Lifespan(**lifespan) for lifespan in data["longest"]],
            list(data["unresolved"]),
        )


def add_samples(samples: dict[str, list[int]], code: str, soups: Iterable[int]) -> None:
    """Keep those soups that are among a code's lowest."""
    samples[code] = sorted({*samples.get(code, ()), *soups})[:MOST_SAMPLES]


def _commonest_first(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
