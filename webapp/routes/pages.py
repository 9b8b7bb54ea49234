"""The routes that people open."""

from contextlib import suppress
from urllib.parse import quote, urlencode

from flask import Blueprint, Response, render_template, request

from engine.errors import PetriError
from engine.export.raster import CARD_SIZE
from engine.jobs import Job
from webapp.routes.computing import compute
from webapp.routes.services import Services, services
from webapp.sharing import previews

routes = Blueprint("pages", __name__)

_SUMMARY_SECONDS = 1.0  # a page must not wait long just for its title
_PREVIEW_CACHE_SECONDS = 24 * 3600


@routes.get("/")
@routes.get("/s/<link_id>")
def board(link_id: str | None = None) -> str:
    parameters = request.args.to_dict() | ({"s": link_id} if link_id else {})
    if not parameters.keys() - {"lang"}:
        return render_template("index.html")
    summary = previews.Summary()
    # The page's own script asks again, and explains what is wrong with a link.
    with suppress(PetriError):
        summary = compute(_summary(services(), parameters), _SUMMARY_SECONDS)
    query = urlencode(parameters, safe="$!,/:", quote_via=quote)
    return render_template("link.html", summary=summary, query=query, size=CARD_SIZE)


@routes.get("/embed")
def embed() -> str:
    return render_template("embed.html", query=request.query_string.decode(errors="replace"))


@routes.get("/preview.png")
def preview() -> Response:
    picture, complete = compute(_preview(services(), request.args.to_dict()))
    response = Response(picture, mimetype="image/png")
    response.cache_control.max_age = _PREVIEW_CACHE_SECONDS if complete else 0
    return response


def _summary(shared: Services, parameters: dict[str, str]) -> Job[previews.Summary]:
    start, opening = yield from shared.board_of(parameters)
    return previews.summarise(start, opening)


def _preview(shared: Services, parameters: dict[str, str]) -> Job[tuple[bytes, bool]]:
    start, opening = yield from shared.board_of(parameters)
    return (yield from previews.picture(start, opening))
