"""The route of Discover. It keeps nothing of a search: the page asks for more until it leaves."""

from concurrent.futures import Future

from flask import Blueprint, Response, request

from engine.errors import PetriError
from engine.jobs import Job, Wait, within
from webapp.protocol.api import Discoveries, DiscoverRequest
from webapp.routes.computing import compute
from webapp.routes.messages import answer, decoded
from webapp.routes.services import services

routes = Blueprint("discover", __name__)

# Then the page is told of no soups, and asks again. Compiling goes on meanwhile.
_PATIENCE_SECONDS = 40
_POLL_SECONDS = 0.01


@routes.post("/api/discover")
def discover() -> Response:
    asked, service = decoded(request.get_data(), DiscoverRequest), services().searches
    try:
        future = service.submit(asked, request.remote_addr or "")
        try:
            found = compute(within(_PATIENCE_SECONDS, _result_of(future))) or _nothing()
        finally:
            future.cancel()
    except PetriError as error:
        # That a rule explodes is no failure of the request.
        found = _nothing(str(error))
    found.minutes_an_hour = service.minutes_an_hour
    return answer(found)


def _result_of(future: Future[Discoveries]) -> Job[Discoveries]:
    while not future.done():
        yield Wait(_POLL_SECONDS)
    return future.result()


def _nothing(problem: str | None = None) -> Discoveries:
    return Discoveries(0, [], [], None, problem)
