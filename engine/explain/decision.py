"""What the inspector is told of a cell."""

from typing import NamedTuple

from engine.native import Array
from engine.sentences import paragraph


class Decision(NamedTuple):
    """What a rule makes of a cell. It reads: "{situation}: it {outcome} ({clause}). {note}"."""

    next_state: int
    neighbours: Array  # of each cell around it, whether the rule looks there
    counted: int  # how many of those it counts
    situation: str
    outcome: str
    clause: str
    note: str = ""

    def with_note(self, sentence: str) -> "Decision":
        """Return the decision with one more sentence in its note."""
        return self._replace(note=paragraph(self.note, sentence))


class Explanation(NamedTuple):
    """A square of states with a cell in the middle, and the decision on that cell."""

    states: Array
    decision: Decision
