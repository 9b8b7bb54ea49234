"""A design: named states, and clauses of which the first that matches a cell decides it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.credits import shown_name
from engine.rules.neighbourhoods import RING
from engine.rules.rule import MAX_SEED
from engine.sentences import from_data

MAX_NAMED_STATES = 8  # the empty state comes on top
MAX_CLAUSES = 32
MAX_CONDITIONS = 3
MAX_NAME_LENGTH = 40

Neighbourhood = Literal["moore", "von neumann", "hexagonal"]
Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH, pattern=r"\S")]
State = Annotated[int, Meta(ge=0, le=MAX_NAMED_STATES)]
Count = Annotated[int, Meta(ge=0, le=len(RING))]

_PLACES = {
    "moore": RING,
    "von neumann": ("N", "E", "S", "W"),
    "hexagonal": ("N", "E", "SE", "S", "W", "NW"),
}


class NamedState(Struct, frozen=True, forbid_unknown_fields=True):
    """A state other than the empty one."""

    name: Name
    colour: Annotated[str, Meta(pattern=r"^[0-9a-f]{6}\Z")]  # rrggbb


class Condition(Struct, frozen=True, forbid_unknown_fields=True):
    """How many neighbours must be in a state. A bound that is null does not apply."""

    state: State | None  # null for any but the empty one
    least: Count | None
    most: Count | None

    def __post_init__(self) -> None:
        if self.least is None and self.most is None:
            raise ValueError("a condition needs a least or a most")

    def allowed(self, neighbours: int) -> tuple[int, frozenset[int]]:
        """Return one state, and the numbers of neighbours in it that meet the condition."""
        most = neighbours if self.most is None else min(self.most, neighbours)
        counts = range(self.least or 0, most + 1)
        if self.state is None:
            return 0, frozenset(neighbours - count for count in counts)
        return self.state, frozenset(counts)


class Clause(Struct, frozen=True, forbid_unknown_fields=True):
    """A sentence: a cell in one state becomes another, if it meets all the conditions."""

    was: State | None  # null for any
    becomes: State
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=MAX_CONDITIONS)]
    chance: Annotated[float, Meta(ge=0, le=100)] | None  # in percent

    def allowed(self, neighbours: int) -> dict[int, frozenset[int]]:
        """Return, for each state that it counts, the numbers of neighbours that it accepts."""
        allowed: dict[int, frozenset[int]] = {}
        for condition in self.conditions:
            state, counts = condition.allowed(neighbours)
            allowed[state] = allowed.get(state, counts) & counts
        return allowed

    def fits(self, cell: int, around: Sequence[int]) -> bool:
        """Say whether it matches a cell with neighbours in some states, its chance aside."""
        allowed = self.allowed(len(around)).items()
        return self.was in (None, cell) and all(around.count(s) in counts for s, counts in allowed)


class Design(Struct, frozen=True, forbid_unknown_fields=True):
    """A rule as the designer shows it. A cell that no clause matches stays as it is."""

    version: Literal[1]
    name: Name
    neighbourhood: Neighbourhood
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]  # matters only if a clause has a chance
    states: Annotated[tuple[NamedState, ...], Meta(min_length=1, max_length=MAX_NAMED_STATES)]
    clauses: Annotated[tuple[Clause, ...], Meta(max_length=MAX_CLAUSES)]

    def __post_init__(self) -> None:
        if len({state.name for state in self.states}) < len(self.states):
            raise ValueError("two states have the same name")
        for number, clause in enumerate(self.clauses, 1):
            named = [clause.was, clause.becomes, *(each.state for each in clause.conditions)]
            if max(state or 0 for state in named) > len(self.states):
                raise ValueError(f"sentence {number} names a state that there is not")

    def shown(self) -> "Design":
        """Return it with names that are translated, if it is one of Petri's own examples."""
        states = (NamedState(from_data(each.name, self.name), each.colour) for each in self.states)
        return replace(self, name=shown_name(self.name), states=tuple(states))

    @property
    def places(self) -> tuple[str, ...]:
        """The directions of a cell's neighbours."""
        return _PLACES[self.neighbourhood]

    @property
    def has_chance(self) -> bool:
        """Whether any clause has a chance."""
        return any(clause.chance is not None for clause in self.clauses)

    @property
    def fills_empty_space(self) -> bool:
        """Whether an empty cell among empty neighbours can come to life."""
        for clause in self.clauses:
            if clause.fits(0, [0] * len(self.places)):
                if clause.becomes:
                    return True
                if clause.chance is None:
                    break
        return False
