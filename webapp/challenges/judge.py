"""Judging an attempt at a challenge."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.analysis import Fate, find_fate, words
from engine.jobs import Job, within
from engine.kinds import kind_of
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.sentences import series, tr, tr_plural
from engine.steppers import Resources
from webapp.challenges.goals import ChallengeError, Goal, lifespan_of, parse_goal
from webapp.protocol.challenges import MAX_CHANGES, CellState, Challenge, Result

MAX_GIVENS = 20_000  # the page keeps a list of them, to count changes as they are drawn
SECONDS_TO_JUDGE = 30.0
_RESOURCES = Resources(memory=128 << 20, threads=1)
_PERIODS_SHOWN = 4
_GENERATIONS_SHOWN_OF_GROWTH = 300
_MOST_KINDS_TOLD = 4
_FARTHEST_OFFSET = 2**30


def judge(challenge: Challenge, start: Pattern, attempt: Pattern) -> Job[Result]:
    """Say whether an attempt, which is the start with some cells changed, reaches the goal."""
    goal = yield from goal_of(challenge, start)
    changed = attempt.cells.unlike(start.cells)
    if breach := _breach(challenge, start, attempt, changed):
        return Result(False, (breach,), changed.population)
    fate = yield from within(SECONDS_TO_JUDGE, find_fate(attempt, goal.horizon, _RESOURCES))
    if fate is None:
        excuse = tr(
            "Petri could not tell in {seconds:g} seconds what becomes of it.",
            seconds=SECONDS_TO_JUDGE,
        )
        return Result(False, (excuse,), changed.population)
    miss = goal.miss(fate, start)
    return Result(
        miss is None,
        tuple(filter(None, [*_story(fate), miss])),
        changed.population,
        str(_shown_until(fate, start)),
        lifespan_of(fate, start),
    )


def goal_of(challenge: Challenge, start: Pattern) -> Job[Goal]:
    """Return a challenge's goal, ready to judge by."""
    if challenge.goal is None:
        raise ChallengeError(tr("This question has no goal, so there is nothing to check."))
    check_playable(challenge, start)
    return (yield from parse_goal(challenge.goal).under(start.rule, _RESOURCES))


def check_playable(challenge: Challenge, start: Pattern) -> None:
    """Raise if a goal could not be set on a start, or could not be judged there."""
    rule, area = start.rule, challenge.area
    if not {"fate", "bounds"} <= kind_of(rule).capabilities:
        raise ChallengeError(
            tr("A goal needs a flat world or a line. This world can have a question.")
        )
    if rule.cycle is None:
        raise ChallengeError(
            tr("A goal cannot be judged under {rule}, as that rule uses chance.", rule=rule)
        )
    if area and rule.box and not rule.box.overlap(area.box):
        raise ChallengeError(tr("The challenge's area is outside the board's grid."))
    if (count := givens_of(challenge, start).population) > MAX_GIVENS:
        raise ChallengeError(
            tr(
                "A challenge's area may hold {most:,} live cells, and this one holds "
                "{count:,}. Give it a smaller area.",
                most=MAX_GIVENS,
                count=count,
            )
        )


def givens_of(challenge: Challenge, start: Pattern) -> Quadtree:
    """Return those of the start's cells that may be changed."""
    return start.cells.cropped(challenge.area.box) if challenge.area else start.cells


def with_changes(start: Pattern, changes: Sequence[CellState]) -> Pattern:
    """Return the attempt that has some cells set to other states."""
    states = {(int(x), int(y)): state for x, y, state in changes}
    if max(states.values(), default=0) >= start.rule.states:
        raise ChallengeError(
            tr("The answer has a state that the rule {rule} lacks.", rule=start.rule)
        )
    left, top = next(iter(states), (0, 0))
    offsets: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for (x, y), state in states.items():
        if max(abs(x - left), abs(y - top)) > _FARTHEST_OFFSET:
            raise ChallengeError(
                tr("The changed cells must lie within a billion cells of each other.")
            )
        offsets[state].append((x - left, y - top))
    cells = start.cells
    for state, points in offsets.items():
        cells = cells.drawn(left, top, np.array(points, np.int64), state)
    return replace(start, cells=cells).confined()


def _breach(
    challenge: Challenge, start: Pattern, attempt: Pattern, changed: Quadtree
) -> str | None:
    """Return how an attempt breaks the terms, if it does."""
    if (attempt.rule, attempt.generation) != (start.rule, start.generation):
        return tr("Only cells may be changed, and only before the board runs.")
    if challenge.area and (outside := changed.cleared(challenge.area.box).population):
        return tr_plural(
            "It changes {n:,} cell outside the area.",
            "It changes {n:,} cells outside the area.",
            outside,
        )
    most = challenge.cells or MAX_CHANGES
    if changed.population > most:
        return tr(
            "It changes {count:,} cells, and the most allowed is {most:,}.",
            count=changed.population,
            most=most,
        )
    if not attempt.cells:
        return tr("The board is empty, so there is nothing to run.")
    return None


def _story(fate: Fate) -> list[str]:
    """Return what happens, in sentences."""
    if fate.kind == "dies":
        return [tr("Every cell is gone by generation {generation:,}.", generation=fate.settles_at)]
    if fate.kind == "grows":
        return [tr("It keeps growing.")]
    if fate.kind == "spaceship":
        return [
            tr_plural(
                "It flies, and has the same shape again after {n:,} generation.",
                "It flies, and has the same shape again after {n:,} generations.",
                fate.period or 1,
            )
        ]
    if fate.kind == "unknown":
        return [
            tr_plural(
                "It had not settled after {n:,} generation.",
                "It had not settled after {n:,} generations.",
                fate.searched,
            )
        ]
    if fate.kind != "settles" or fate.from_the_start:
        return [words.story_of(fate)]
    names = Counter(words.name_of(found.orbit) for found in fate.objects)
    settling = tr("It settles at generation {generation:,}.", generation=fate.settles_at)
    if not 0 < len(names) <= _MOST_KINDS_TOLD:
        return [settling, words.story_of(fate)]
    left = series(
        tr("{count:,} \u00d7 {name}", count=count, name=name) for name, count in names.most_common()
    )
    return [settling, tr("It leaves {objects}.", objects=left)]


def _shown_until(fate: Fate, start: Pattern) -> int:
    if fate.settles_at is not None:
        return fate.settles_at
    generations = _PERIODS_SHOWN * fate.period if fate.period else _GENERATIONS_SHOWN_OF_GROWTH
    return start.generation + generations
