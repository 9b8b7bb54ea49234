"""What a census found."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from engine.farm.batches import Search
from engine.rules import Rule
from engine.soups import Tally


@dataclass(frozen=True, repr=False)
class Census:
    """What the first `soups` soups of a root left. Soup i has the seed `root` followed by i."""

    rule: str
    symmetry: str
    root: str
    soups: int
    seconds: float = field(compare=False)
    counts: dict[str, int]  # by apgcode, the commonest first
    samples: dict[str, list[int]]  # the first ten soups that left each
    unresolved: list[int]
    notable: dict[str, int]  # whole soups, by Catagolue's classes
    notable_samples: dict[str, list[int]]
    longest: list[dict[str, int]]  # `generations` and `soup`
    _rule: Rule = field(compare=False)

    @classmethod
    def of(cls, rule: Rule, search: Search, tally: Tally, seconds: float) -> Self:
        counted: dict[str, Any] = {**tally.as_json(), "seconds": round(seconds, 6)}
        return cls(search.rule, search.symmetry, search.root, **counted, _rule=rule)

    def as_json(self) -> dict[str, Any]:
        """Return its fields."""
        return {it.name: getattr(self, it.name) for it in fields(self) if it.name != "_rule"}

    def __repr__(self) -> str:
        return (
            f"<Census of {self.soups:,} soups of {self.rule}: {sum(self.counts.values()):,} "
            f"objects of {len(self.counts):,} kinds>"
        )

    def __str__(self) -> str:
        from engine.farm.reports import table_of  # which imports this module

        return table_of(self)

    def _repr_html_(self) -> str:
        from engine.farm.reports import html_of

        return html_of(self)
