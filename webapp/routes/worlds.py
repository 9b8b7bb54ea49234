"""The routes of the Worlds tab."""

from functools import cache

from flask import Blueprint, Response, abort, request

from engine.formats import Reading
from engine.sentences import tr
from webapp.presets import FEATURED, GROUPS, PRESETS, tables
from webapp.presets.preset import Preset
from webapp.protocol.api import Link, WorldGroup, Worlds
from webapp.routes import thumbnails
from webapp.routes.computing import compute, in_one_slice
from webapp.routes.files import described_link
from webapp.routes.messages import answer

routes = Blueprint("worlds", __name__, url_prefix="/api/worlds")


@routes.get("")
def index() -> Response:
    cards = {each.id: each.card for each in PRESETS.values()}
    featured = WorldGroup(tr("Start here"), False, [cards[name] for name in FEATURED])
    groups = [
        WorldGroup(
            group.heading,
            has_editor=group is tables.GROUP,
            presets=[cards[each.id] for each in group.presets if each.id not in FEATURED],
        )
        for group in GROUPS
    ]
    return answer(Worlds([featured, *(group for group in groups if group.presets)]))


@routes.get("/<name>")
def opening(name: str) -> Response:
    preset = _find(name)

    def link() -> Link:
        return described_link(Reading(preset.pattern(), "world"), preset.link_opening)

    return answer(compute(in_one_slice(link)))


@routes.get("/<name>.png")
def picture(name: str) -> Response:
    preset = _find(name)
    moving = "moving" in request.args
    return thumbnails.png_response(_animation(preset) if moving else preset.picture.read_bytes())


def _find(name: str) -> Preset:
    return PRESETS.get(name) or abort(404, tr("There is no such world."))


@cache
def _animation(preset: Preset) -> bytes:
    # The presets' rules are few, and are not the visitor's choice.
    return compute(thumbnails.of_preset(preset, moving=True), limit_compiling=False)
