"""The routes that list, set and judge challenges."""

from flask import Blueprint, Response, request

from engine import formats
from engine.jobs import Job
from webapp.challenges import course
from webapp.challenges.judge import givens_of, goal_of, judge, with_changes
from webapp.protocol.challenges import (
    Attempt,
    Briefing,
    ChallengeCard,
    ChallengeLevel,
    ChallengeLevels,
    Posed,
    Result,
)
from webapp.routes.computing import compute
from webapp.routes.messages import answer, decoded

routes = Blueprint("challenges", __name__, url_prefix="/api/challenges")


@routes.get("")
def index() -> Response:
    levels = [ChallengeLevel(title, list(map(_card, each))) for title, each in course.LEVELS]
    return answer(ChallengeLevels(levels))


def _card(each: course.Exercise) -> ChallengeCard:
    return ChallengeCard(each.id, each.title, each.ask, each.alive, each.area, each.cells)


@routes.post("/briefing")
def briefing() -> Response:
    return answer(compute(_briefing(decoded(request.get_data(), Posed))))


def _briefing(posed: Posed) -> Job[Briefing]:
    challenge, start = posed.challenge, formats.read_stored(posed.start)
    task = (yield from goal_of(challenge, start)).task
    givens = [(str(x), str(y), state) for x, y, state in givens_of(challenge, start)]
    if not challenge.id:
        return Briefing(task, givens, (challenge.hint,) if challenge.hint else ())
    exercise = course.find_exercise(challenge.id)
    level, following = course.level_of(exercise).title, course.id_after(exercise)
    return Briefing(task, givens, exercise.hints, exercise.title, level, following)


@routes.post("/check")
def check() -> Response:
    return answer(compute(_check(decoded(request.get_data(), Attempt))))


def _check(attempt: Attempt) -> Job[Result]:
    start = formats.read_stored(attempt.start)
    return (yield from judge(attempt.challenge, start, with_changes(start, attempt.changes)))
