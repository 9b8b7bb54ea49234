"""The routes that set and judge challenges."""

from flask import Blueprint, Response, request

from engine import formats
from engine.jobs import Job
from webapp.challenges.judge import judge, with_changes
from webapp.protocol.challenges import Attempt, Result
from webapp.routes.computing import compute
from webapp.routes.messages import answer, decoded

routes = Blueprint("challenges", __name__)


@routes.post("/api/challenges/check")
def check() -> Response:
    return answer(compute(_check(decoded(request.get_data(), Attempt))))


def _check(attempt: Attempt) -> Job[Result]:
    start = formats.read_stored(attempt.start)
    return (yield from judge(attempt.challenge, start, with_changes(start, attempt.changes)))
