"""Populations and edits along a story, kept few enough to draw."""

from bisect import bisect_left
from typing import Generic, NamedTuple, TypeVar

_MOST_POINTS = 512

Value = TypeVar("Value")
Point = tuple[int, int]  # a generation and a value
StatePoint = tuple[int, tuple[int, ...]]  # a generation, and the cells in each state from 1 on


class Series(Generic[Value]):
    """Points in order, spread about evenly over the generations seen."""

    def __init__(self) -> None:
        self.points: list[tuple[int, Value]] = []

    def add(self, generation: int, value: Value) -> None:
        """Note the value at a generation."""
        points = self.points
        index = bisect_left(points, (generation,))
        is_known = index < len(points) and points[index][0] == generation
        points[index : index + is_known] = [(generation, value)]
        self._thin()

    def swap(self, generation: int, others: list[tuple[int, Value]]) -> list[tuple[int, Value]]:
        """Put other points in place of those from a generation on, and return the latter."""
        index = bisect_left(self.points, (generation,))
        removed, self.points[index:] = self.points[index:], others
        self._thin()
        return removed

    def _thin(self) -> None:
        """Keep the first point in each of some equal spans of generations, and the very last."""
        if len(self.points) <= _MOST_POINTS:
            return
        *earlier, last = self.points
        # Spans are powers of two, so that thinning again keeps the gaps even.
        span_bits = ((last[0] - earlier[0][0]) // (_MOST_POINTS * 3 // 4)).bit_length()
        spans: dict[int, tuple[int, Value]] = {}
        for point in earlier:
            spans.setdefault(point[0] >> span_bits, point)
        self.points = [*spans.values(), last]


class Tail(NamedTuple):
    """A plot from some generation on."""

    populations: list[Point]
    edits: list[Point]
    states: list[StatePoint]


class Plot:
    """The populations seen, and the generations at which there are edits."""

    def __init__(self) -> None:
        self.populations = Series[int]()
        self.edits = Series[int]()
        self.states = Series[tuple[int, ...]]()  # only under designed rules

    @property
    def furthest(self) -> int:
        """The last generation seen."""
        points = self.populations.points
        return points[-1][0] if points else 0

    def adopt(self, other: "Plot", generation: int) -> None:
        """Take on the populations that another plot of the same story has from a generation on."""
        self.populations.points = [p for p in other.populations.points if p[0] >= generation]
        self.states.points = [p for p in other.states.points if p[0] >= generation]

    def swap(self, generation: int, tail: Tail) -> Tail:
        """Go on from a generation with another story's tail, and return the present one."""
        return Tail(
            self.populations.swap(generation, tail.populations),
            self.edits.swap(generation, tail.edits),
            self.states.swap(generation, tail.states),
        )
