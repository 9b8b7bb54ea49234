"""What the designer offers to start from."""

import secrets
from dataclasses import replace

from flask import Blueprint, Response

from engine.analysis.surprise import surprise
from engine.credits import RANDOM_SOUP
from engine.formats import Reading
from engine.jobs import Job
from webapp.languages import translated, wanted_language
from webapp.presets import designs
from webapp.presets.preset import PLAYING
from webapp.protocol.api import Link, WorldGroup
from webapp.routes.computing import compute
from webapp.routes.files import described_link
from webapp.routes.messages import answer

routes = Blueprint("designs", __name__, url_prefix="/api/designs")


@routes.get("")
def examples() -> Response:
    cards = [each.card for each in designs.GROUP.presets]
    return answer(WorldGroup(designs.GROUP.title, has_editor=False, presets=cards))


@routes.post("/surprise")
def random_design() -> Response:
    # All designs run on one kernel, so trying many of them compiles nothing.
    return answer(compute(_surprise_link(wanted_language()), limit_compiling=False))


def _surprise_link(language: str) -> Job[Link]:
    start = yield from surprise(secrets.randbits(64), lambda name: translated(name, language))
    return described_link(Reading(replace(start, name=RANDOM_SOUP), "world"), PLAYING)
