"""Trying random designs until one has soups that neither die nor explode."""

from collections.abc import Callable
from random import Random

from engine.jobs import Job, holding
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.randomness import soup
from engine.rules import Rule
from engine.rules.designs.design import Clause, Condition, Design, NamedState
from engine.rules.designs.rules import rule_of
from engine.sentences import english, tr, tr_context
from engine.state_counts import state_populations
from engine.steppers import Resources
from engine.view import Box
from engine.world import World

_SOUP = Box.at(-32, -32, 64, 64)
_DENSITY = 0.4
_SOUPS = 8
_GENERATIONS_A_CHECK = 24  # a multiple of the common periods, so that mere blinking is no change
_CHECKS = 84
_LIVELY_CHECKS = 5  # at each of the first so many, it must have changed and still have two colours
_LEAST_CHANGED = 30  # cells
_LEAST_POPULATION = 30
_MOST_POPULATION = _SOUP.width * _SOUP.height // 2
_MOST_LATE_GROWTH = 1.25  # over the second half of the run

_STATES = (
    NamedState(tr_context("invented state", "moss"), "34a860"),
    NamedState(tr_context("invented state", "coral"), "f0625a"),
    NamedState(tr_context("invented state", "gold"), "e8b020"),
    NamedState(tr_context("invented state", "sky"), "38a0ff"),
    NamedState(tr_context("invented state", "plum"), "b060e0"),
)
_MOODS = (
    tr_context("mood", "Restless"),
    tr_context("mood", "Wandering"),
    tr_context("mood", "Flickering"),
    tr_context("mood", "Curious"),
    tr_context("mood", "Drifting"),
    tr_context("mood", "Busy"),
)
_PLACES = (
    tr_context("place", "garden"),
    tr_context("place", "reef"),
    tr_context("place", "meadow"),
    tr_context("place", "swarm"),
    tr_context("place", "lagoon"),
    tr_context("place", "embers"),
)


def surprise(seed: int, say: Callable[[str], str] = english) -> Job[Pattern]:
    """Return a soup under the first random design that passes. The seed decides which.

    Its names become the user's own text, so `say` puts them into the user's language for good.
    """
    random = Random(seed)
    while True:
        rule = rule_of(_random_design(random, say))
        for _ in range(_SOUPS):
            start = _soup(rule, random)
            world = World(start, Resources(threads=1, algorithm="tiles"))
            if not (yield from holding(world.nbytes, _stays_lively(world))):
                break
        else:
            return start


def _soup(rule: Rule, random: Random) -> Pattern:
    return Pattern(soup(_SOUP, _DENSITY, random.getrandbits(32), rule.states - 1), rule)


def _stays_lively(world: World) -> Job[bool]:
    populations = []
    for check in range(_CHECKS):
        before = world.snapshot().cells if check < _LIVELY_CHECKS else None
        yield from world.advance(_GENERATIONS_A_CHECK)
        populations.append(world.population)
        if not _LEAST_POPULATION <= populations[-1] <= _MOST_POPULATION:
            return False
        if before and not _is_lively(world, before):
            return False
    return populations[-1] <= _MOST_LATE_GROWTH * populations[_CHECKS // 2]


def _is_lively(world: World, before: Quadtree) -> bool:
    changed = before.unlike(world.snapshot().cells).population
    return changed >= _LEAST_CHANGED and max(state_populations(world)) < world.population


def _random_design(random: Random, say: Callable[[str], str]) -> Design:
    """Return births, and for each state a way to change and ways to die."""
    chosen = random.sample(_STATES, random.randint(2, 3))
    states = tuple(NamedState(say(state.name), state.colour) for state in chosen)
    living = range(1, len(states) + 1)

    def some_state() -> int | None:
        return random.choice([None, None, *living])

    def clause(was: int, becomes: int, condition: Condition) -> Clause:
        return Clause(was, becomes, (condition,), None)

    parents = [3, random.choice([2, 3, 4, 5, 6])]
    clauses = [clause(0, random.choice(living), Condition(some_state(), n, n)) for n in parents]
    for state in living:
        most = random.randint(2, 5)
        successor = state % len(states) + 1
        clauses += [
            clause(state, 0, Condition(None, None, random.randint(0, 2))),
            clause(state, 0, Condition(some_state(), most + 1, None)),
            clause(state, successor, Condition(some_state(), random.randint(1, most), None)),
        ]
    name = say(tr("{mood} {place}", mood=random.choice(_MOODS), place=random.choice(_PLACES)))
    return Design(1, name, "moore", 1, states, tuple(dict.fromkeys(clauses)))
