"""The goals that a challenge may have, and whether a fate reaches one."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass

from engine import formats, library
from engine.analysis import Fate, find_fate
from engine.errors import PetriError
from engine.jobs import Job
from engine.numbers import counted, parse_generations
from engine.pattern import Pattern
from engine.rules import LIFE, Rule
from engine.steppers import Resources

MAX_LIFESPAN = 50_000
_USUAL_HORIZON = 50_000
_LONGEST_PERIOD_OF_AN_OBJECT = 2000
_REPEATING = ("still life", "oscillator", "spaceship")


class ChallengeError(PetriError):
    """A challenge makes no sense."""


class Goal(ABC):
    """What an attempt should do. `str` gives it as a link writes it."""

    @property
    def horizon(self) -> int:
        """For how many generations to follow an attempt."""
        return _USUAL_HORIZON

    @property
    @abstractmethod
    def task(self) -> str:
        """The goal as a sentence for the player."""

    @abstractmethod
    def miss(self, fate: Fate, start: Pattern) -> str | None:
        """Return a sentence on how a fate falls short, or None if it reaches the goal."""

    def under(self, rule: Rule, resources: Resources) -> Job["Goal"]:
        """Return the goal as it is judged under a rule, or raise if it has no meaning there."""
        yield None
        return self


@dataclass(frozen=True)
class _Becomes(Goal):
    name: str
    kinds: tuple[str, ...]
    wanted: str
    missed: str
    too_late: str | None = None  # for cells that turn into the right thing, but are not it yet

    def __str__(self) -> str:
        return self.name

    @property
    def task(self) -> str:
        return self.wanted

    def miss(self, fate: Fate, start: Pattern) -> str | None:
        if fate.kind in self.kinds:
            return None
        return (_ends_as(fate) == self.name and self.too_late) or self.missed


@dataclass(frozen=True)
class _Lasts(Goal):
    generations: int

    def __str__(self) -> str:
        return f"lasts:{self.generations}"

    @property
    def horizon(self) -> int:
        # Settling is noticed only some time after it has happened.
        return max(_USUAL_HORIZON, 2 * self.generations)

    @property
    def task(self) -> str:
        least = counted(self.generations, "generation")
        return f"Keep it from dying or settling for at least {least}."

    def miss(self, fate: Fate, start: Pattern) -> str | None:
        lifespan, least = lifespan_of(fate, start), self.generations
        if lifespan is None:
            if fate.kind != "unknown" or fate.searched >= least:
                return None
            return f"Petri could not follow it for the {least:,} generations that it should last."
        if lifespan >= least:
            return None
        if not lifespan:
            return f"It repeats from the start, and should go on for {least:,} before it does."
        return f"It lasts {counted(lifespan, 'generation')}, and the goal is {least:,}."


@dataclass(frozen=True)
class _Leaves(Goal):
    apgcode: str
    name: str | None = None

    def __str__(self) -> str:
        return f"leaves:{self.apgcode}"

    @property
    def task(self) -> str:
        return f"Make it leave this behind: {self.name or self.apgcode}."

    def miss(self, fate: Fate, start: Pattern) -> str | None:
        if self.apgcode in (fate.apgcode, *(fate.census or ()), *(fate.emits or ())):
            return None
        return f"It does not leave this behind: {self.name or self.apgcode}."

    def under(self, rule: Rule, resources: Resources) -> Job[Goal]:
        """Take the code that a census would give, as any phase of an object may be spelled."""
        plane = rule.on(None)
        alone = formats.read(self.apgcode, rule=plane)[0].pattern
        fate = yield from find_fate(alone, _LONGEST_PERIOD_OF_AN_OBJECT, resources)
        if not fate.apgcode:
            raise ChallengeError(
                f"Nothing can leave {self.apgcode} behind: under the rule {plane} it is no still "
                "life, oscillator or spaceship that Petri can name."
            )
        return _Leaves(fate.apgcode, library.name_for(fate.apgcode) if plane == LIFE else None)


_BECOMING = {
    goal.name: goal
    for goal in (
        _Becomes("dies", ("dies",), "Make every cell die out.", "Every cell should die out."),
        _Becomes(
            "still life",
            ("still life",),
            "Make a still life: cells that never change.",
            "A still life would not change at all.",
            "It becomes a still life, but it should be one from the start.",
        ),
        _Becomes(
            "oscillator",
            ("oscillator",),
            "Make an oscillator: cells that change, and come back as they were.",
            "An oscillator would change, and then come back to the cells that you drew.",
            "It becomes an oscillator, but it should be one from the start.",
        ),
        _Becomes(
            "spaceship",
            ("spaceship",),
            "Make a spaceship: a shape that comes back in another place.",
            "A spaceship would come back to the shape that you drew, in another place.",
            "It becomes a spaceship, but it should be one from the start.",
        ),
        _Becomes(
            "gun",
            ("gun",),
            "Make a gun: something that stays in place and fires spaceships for ever.",
            "A gun would stay in place and fire spaceships for ever.",
        ),
        _Becomes(
            "settles",
            ("dies", "settles", *_REPEATING),
            "Make it stop growing: it should die out, or settle into parts that repeat.",
            "It should die out, or settle into parts that repeat.",
        ),
    )
}


def parse_goal(text: str) -> Goal:
    """Return the goal that a link names."""
    name, _, value = (part.strip() for part in text.lower().partition(":"))
    name = re.sub(r"[-_\s]+", " ", name)
    if name == "lasts":
        return _Lasts(_lifespan_in(value))
    if name == "leaves":
        if not re.fullmatch(r"x[spq][0-9]{1,12}_[0-9a-z]{1,400}", value):
            raise ChallengeError(
                f"The goal leaves takes an apgcode, as in leaves:xs4_33, not {value[:40]!r}."
            )
        return _Leaves(value)
    if name in _BECOMING and not value:
        return _BECOMING[name]
    raise ChallengeError(
        f"There is no goal {text[:40]!r}. The goals are {', '.join(_BECOMING)}, lasts:N and "
        "leaves:APGCODE."
    )


def lifespan_of(fate: Fate, start: Pattern) -> int | None:
    """Return the generations until a start has died or settled, or None if it was not seen to."""
    if fate.settles_at is not None:
        return fate.settles_at - start.generation
    return 0 if fate.kind in _REPEATING else None


def _lifespan_in(text: str) -> int:
    try:
        generations = parse_generations(text)
    except PetriError:
        generations = 0
    if not 1 <= generations <= MAX_LIFESPAN:
        raise ChallengeError(
            f"The goal lasts takes from 1 to {MAX_LIFESPAN:,} generations, as in lasts:100, "
            f"not {text[:40]!r}."
        )
    return generations


def _ends_as(fate: Fate) -> str | None:
    """Return what all that is left would be called, if it had been there from the start."""
    if fate.kind != "settles" or not fate.proven:
        return None
    kinds = {found.orbit.kind for found in fate.objects}
    return next((kind for kind in reversed(_REPEATING) if kind in kinds), None)
