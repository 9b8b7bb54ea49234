"""Telling a page how the population plot differs from the one that it has."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.plot import Plot, Point, StatePoint
from webapp.protocol import events


@dataclass(frozen=True, eq=False)
class ToldPlot:
    """A plot as a page has it."""

    populations: list[Point] = field(default_factory=list)
    edits: list[Point] = field(default_factory=list)
    states: list[StatePoint] = field(default_factory=list)

    @classmethod
    def of(cls, plot: Plot) -> "ToldPlot":
        """Return a copy of a plot as it is now."""
        return cls(list(plot.populations.points), list(plot.edits.points), list(plot.states.points))

    def message_since(self, old: "ToldPlot") -> str | None:
        """Return the event that makes an older plot this one, if they differ."""
        populations, edits, states = self.populations, self.edits, self.states
        if (populations, edits, states) == (old.populations, old.edits, old.states):
            return None
        kept_samples = common_length(populations, old.populations)
        kept_edits = common_length(edits, old.edits)
        kept_states = common_length(states, old.states)
        new_samples = [(str(at), str(count)) for at, count in populations[kept_samples:]]
        new_edits = [str(at) for at, _ in edits[kept_edits:]]
        new_states = tuple((str(at), list(map(str, each))) for at, each in states[kept_states:])
        return events.encode(
            events.Plot(kept_samples, new_samples, kept_edits, new_edits, kept_states, new_states)
        )


def common_length(one: Sequence[object], other: Sequence[object]) -> int:
    """Return how many items two lists begin with alike."""
    shortest = min(len(one), len(other))
    # Nearly always only the end differs, and comparing slices is far quicker than a loop.
    alike = max(0, shortest - 2)
    if one[:alike] != other[:alike]:
        alike = 0
    while alike < shortest and one[alike] == other[alike]:
        alike += 1
    return alike
