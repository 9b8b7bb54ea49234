"""The goals that a challenge may have, and whether a fate reaches one."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass

from engine import formats, library
from engine.analysis import Fate, find_fate
from engine.errors import PetriError
from engine.jobs import Job
from engine.numbers import parse_generations
from engine.pattern import Pattern
from engine.rules import LIFE, Rule
from engine.sentences import all_of, tr, tr_plural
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
        return tr_plural(
            "Keep it from dying or settling for at least {n:,} generation.",
            "Keep it from dying or settling for at least {n:,} generations.",
            self.generations,
        )

    def miss(self, fate: Fate, start: Pattern) -> str | None:
        lifespan, least = lifespan_of(fate, start), self.generations
        if lifespan is None:
            if fate.kind != "unknown" or fate.searched >= least:
                return None
            return tr(
                "Petri could not follow it for the {least:,} generations that it should last.",
                least=least,
            )
        if lifespan >= least:
            return None
        if not lifespan:
            return tr(
                "It repeats from the start, and should go on for {least:,} before it does.",
                least=least,
            )
        return tr_plural(
            "It lasts {n:,} generation, and the goal is {least:,}.",
            "It lasts {n:,} generations, and the goal is {least:,}.",
            lifespan,
            least=least,
        )


@dataclass(frozen=True)
class _Leaves(Goal):
    apgcode: str
    name: str | None = None

    def __str__(self) -> str:
        return f"leaves:{self.apgcode}"

    @property
    def task(self) -> str:
        return tr("Make it leave this behind: {name}.", name=self.name or self.apgcode)

    def miss(self, fate: Fate, start: Pattern) -> str | None:
        if self.apgcode in (fate.apgcode, *(fate.census or ()), *(fate.emits or ())):
            return None
        return tr("It does not leave this behind: {name}.", name=self.name or self.apgcode)

    def under(self, rule: Rule, resources: Resources) -> Job[Goal]:
        """Take the code that a census would give, as any phase of an object may be spelled."""
        plane = rule.on(None)
        alone = formats.read(self.apgcode, rule=plane)[0].pattern
        fate = yield from find_fate(alone, _LONGEST_PERIOD_OF_AN_OBJECT, resources)
        if not fate.apgcode:
            raise ChallengeError(
                tr(
                    "Nothing can leave {apgcode} behind: under the rule {rule} it is no still "
                    "life, oscillator or spaceship that Petri can name.",
                    apgcode=self.apgcode,
                    rule=plane,
                )
            )
        return _Leaves(fate.apgcode, library.name_for(fate.apgcode) if plane == LIFE else None)


_BECOMING = {
    goal.name: goal
    for goal in (
        _Becomes(
            "dies", ("dies",), tr("Make every cell die out."), tr("Every cell should die out.")
        ),
        _Becomes(
            "still life",
            ("still life",),
            tr("Make a still life: cells that never change."),
            tr("A still life would not change at all."),
            tr("It becomes a still life, but it should be one from the start."),
        ),
        _Becomes(
            "oscillator",
            ("oscillator",),
            tr("Make an oscillator: cells that change, and come back as they were."),
            tr("An oscillator would change, and then come back to the cells that you drew."),
            tr("It becomes an oscillator, but it should be one from the start."),
        ),
        _Becomes(
            "spaceship",
            ("spaceship",),
            tr("Make a spaceship: a shape that comes back in another place."),
            tr("A spaceship would come back to the shape that you drew, in another place."),
            tr("It becomes a spaceship, but it should be one from the start."),
        ),
        _Becomes(
            "gun",
            ("gun",),
            tr("Make a gun: something that stays in place and fires spaceships for ever."),
            tr("A gun would stay in place and fire spaceships for ever."),
        ),
        _Becomes(
            "settles",
            ("dies", "settles", *_REPEATING),
            tr("Make it stop growing: it should die out, or settle into parts that repeat."),
            tr("It should die out, or settle into parts that repeat."),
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
                tr(
                    "The goal leaves takes an apgcode, as in leaves:xs4_33, not {text!r}.",
                    text=value[:40],
                )
            )
        return _Leaves(value)
    if name in _BECOMING and not value:
        return _BECOMING[name]
    raise ChallengeError(
        tr(
            "There is no goal {text!r}. The goals are {goals}.",
            text=text[:40],
            goals=all_of([*_BECOMING, "lasts:N", "leaves:APGCODE"]),
        )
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
            tr(
                "The goal lasts takes from 1 to {most:,} generations, as in lasts:100, "
                "not {text!r}.",
                most=MAX_LIFESPAN,
                text=text[:40],
            )
        )
    return generations


def _ends_as(fate: Fate) -> str | None:
    """Return what all that is left would be called, if it had been there from the start."""
    if fate.kind != "settles" or not fate.proven:
        return None
    kinds = {found.orbit.kind for found in fate.objects}
    return next((kind for kind in reversed(_REPEATING) if kind in kinds), None)
