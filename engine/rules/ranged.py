"""Rules that count live cells within a range: Larger than Life, and HROT, which generalises it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from engine.errors import RuleError
from engine.native import Array
from engine.rules.grids import Grid
from engine.rules.lattices import Lattice
from engine.rules.ranged_shapes import Shape, shape_of
from engine.rules.rule import MAX_STATES, Rule
from engine.rules.two_state import b0_caveat
from engine.sentences import tr

Spans = tuple[tuple[int, int], ...]  # inclusive

_NUMBER = r"\d{1,9}"
_SPAN = rf"{_NUMBER}(?:(?:\.\.|-){_NUMBER})?"
_SPANS = rf"(?:{_SPAN}(?:,{_SPAN})*)?"
_FIELDS = re.compile(
    rf"R(?P<reach>{_NUMBER}),C(?P<states>{_NUMBER})(?:,M(?P<middle>[01]))?"
    rf",S(?P<survivals>{_SPANS}),B(?P<births>{_SPANS})(?:,N(?P<shape>.+))?",
    re.ASCII,
)
_SHORT = re.compile(",".join([f"({_NUMBER})"] * 5), re.ASCII)


@dataclass(frozen=True)
class Ranged(Rule):
    """Counts of state 1 at which a cell is born or survives. More states fade as in Generations."""

    radius: int
    count: int
    survivals: Spans
    births: Spans
    shape: str  # what follows the N
    counts_itself: bool | None  # None in HROT's notation, where it never does

    @property
    def notation(self) -> str:
        if self.counts_itself is None:
            survivals, births = (
                ",".join(f"{low}-{high}" if high > low else str(low) for low, high in spans)
                for spans in (self.survivals, self.births)
            )
            shape = "" if self.shape == "M" else f",N{self.shape}"
            return f"R{self.radius},C{self.count},S{survivals},B{births}{shape}"
        survivals, births = ("{}..{}".format(*spans[0]) for spans in (self.survivals, self.births))
        return (
            f"R{self.radius},C{self.count if self.count > 2 else 0},M{self.counts_itself:d},"
            f"S{survivals},B{births},N{self.shape}"
        )

    @property
    def states(self) -> int:
        return self.count

    @property
    def _shape(self) -> Shape:
        return shape_of(self.shape, self.radius, bool(self.counts_itself))

    @cached_property
    def reach(self) -> int:
        return len(self._shape.weights) // 2

    @cached_property
    def lattice(self) -> Lattice:
        return self._shape.lattice

    @property
    def is_weighted(self) -> bool:
        """Whether some cells count for more than others."""
        return self._shape.is_weighted

    def weights_at(self, site: int) -> Array:
        """Return how much each cell of a square counts for the one in its middle."""
        return self._shape.weights[:: -1 if site else 1]

    @property
    def state_weights(self) -> tuple[int, ...]:
        """How much a neighbour counts for in each state."""
        return self._shape.state_weights or (0, 1) + (0,) * (self.count - 2)

    @property
    def size(self) -> int:
        """The highest count that the notation may name, which allows for the cell itself."""
        weights = self.weights_at(0)
        itself = int(weights[self.reach, self.reach] == 0)
        return int(weights.clip(0).sum()) * max(self.state_weights) + itself

    @cached_property
    def _background(self) -> tuple[bool, ...]:
        """Whether empty space comes alive, and whether space that is full stays so."""
        total = int(self.weights_at(0).sum())
        halves = zip((self.births, self.survivals), self.state_weights, strict=False)
        return tuple(
            any(low <= total * weight <= high for low, high in spans) for spans, weight in halves
        )

    @property
    def fills_empty_space(self) -> bool:
        """On a finite grid, birth in empty space is run as it is written."""
        return self._background[0] and bool(self.grid and self.grid.width and self.grid.height)

    def is_inverted(self, generation: int) -> bool:
        """Say whether a generation is stored inverted, as its endless background is alive."""
        is_born, stays = self._background
        return is_born and not self.fills_empty_space and (stays or generation % 2 == 1)

    @property
    def cycle(self) -> int:
        return 1 if self.is_inverted(0) == self.is_inverted(1) else 2

    @property
    def caveat(self) -> str | None:
        return b0_caveat(self.cycle) if self.is_inverted(1) else None

    def on(self, grid: Grid | None) -> Self:
        if grid:
            if grid.kind not in "PT" or grid.shift_x or grid.shift_y:
                raise RuleError(
                    tr("a rule with a range runs only on a plane (:P) or a plain torus (:T)")
                )
            # Golly widens a grid that is too small for the neighbourhood.
            width, height = (
                side and max(side, 2 * self.reach) for side in (grid.width, grid.height)
            )
            grid = replace(grid, width=width, height=height)
            if grid.kind == "T" and (self.site_of(width, 0) or self.site_of(0, height)):
                raise RuleError(
                    tr("to join its edges, the width and height must divide by {sites}", sites=2)
                )
        rule = replace(self, grid=grid)
        if rule.count > 2 and rule.is_inverted(1):
            raise RuleError(
                tr(
                    "with more than two states, birth in empty space needs a finite grid, such as "
                    ":T200,200"
                )
            )
        return rule


def parse(text: str) -> Ranged | None:
    """Read a rule; return None if the text is not of this family."""
    if short := _SHORT.fullmatch(text):
        text = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*short.groups())
    match = _FIELDS.fullmatch(text.upper())
    if match is None:
        if re.match(r"(?i)R\d+,", text):
            raise RuleError(tr("a rule with a range looks like R5,C0,M1,S34..58,B34..45,NM"))
        return None
    radius, count, shape = int(match["reach"]), int(match["states"]), match["shape"] or "M"
    if count > MAX_STATES:
        raise RuleError(tr("there can be at most {most} states", most=MAX_STATES))
    survivals, births = _spans(match["survivals"]), _spans(match["births"])
    counts_itself = None if match["middle"] is None else match["middle"] == "1"
    if counts_itself is not None and (len(survivals), len(births)) != (1, 1):
        raise RuleError(tr("with M0 or M1, S and B each take one span of counts, such as S34..58"))
    rule = Ranged(radius, max(2, count), survivals, births, shape, counts_itself)
    if len(rule.state_weights) != rule.states:
        raise RuleError(
            tr(
                "the weights of states must be {states} hex digits, one for each",
                states=rule.states,
            )
        )
    if max((high for _, high in survivals + births), default=0) > rule.size:
        raise RuleError(tr("the neighbourhood has only {size} cells to count", size=rule.size))
    return rule


def _spans(text: str) -> Spans:
    """Read counts and spans of them, and merge those that touch."""
    ends = [re.findall(r"\d+", span) for span in text.split(",") if span]
    merged: list[tuple[int, int]] = []
    for low, high in sorted((int(span[0]), int(span[-1])) for span in ends):
        if low > high:
            raise RuleError(tr("the span from {low} to {high} runs backwards", low=low, high=high))
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(merged[-1][1], high))
        else:
            merged.append((low, high))
    return tuple(merged)
