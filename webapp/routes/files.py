"""The routes that read files and links, and list the formats that can be written."""

from collections.abc import Mapping

from flask import Blueprint, Response, request
from msgspec.structs import asdict

from engine import export, formats, scripts
from engine.formats.text import to_clean_utf8
from engine.jobs import Job
from engine.scripts.commands import MAX_SCRIPT_LETTERS
from engine.sentences import tr
from webapp.challenges.judge import goal_of
from webapp.protocol.api import (
    ExportFormat,
    ExportFormats,
    Link,
    LinkOpening,
    QrCode,
    QrRequest,
    Reading,
    Readings,
    Script,
    ScriptRequest,
)
from webapp.protocol.scripts import labels_in
from webapp.routes.computing import compute, in_one_slice
from webapp.routes.messages import answer, decoded
from webapp.routes.services import Services, services
from webapp.sharing import links, pasted_links, qr

_FIRST_OFFERED = {"RLE": 0, "plaintext": 1, "Life 1.06": 2, "macrocell": 3, "RLE3": 4}
_SHOWN_NAMES = {formats.RULE_FILE: tr("rule file"), "plaintext": tr("plaintext")}

routes = Blueprint("files", __name__)


@routes.post("/api/read")
def read() -> Response:
    name = request.args.get("name", "")
    if request.mimetype != "multipart/form-data":
        return answer(compute(_read(services(), request.get_data(), name, [])))
    # A form has the rule files that were dropped on the page too.
    rule_files = [part.read() for part in request.files.getlist("rule")]
    return answer(compute(_read(services(), request.files["file"].read(), name, rule_files)))


def _read(shared: Services, data: bytes, name: str, rule_files: list[bytes]) -> Job[Readings]:
    files = shared.rule_files.including(*(to_clean_utf8(file).decode() for file in rule_files))
    if parameters := pasted_links.parameters_in(data):
        start, opening = shared.open_link((yield from shared.with_stored(parameters)), files)
        yield from _check_goal(start, opening)
        if start:
            return Readings([Reading.of(start, _described(opening))])
    patterns = []
    for reading in formats.read(data, files=files, file_name=name):
        yield None
        patterns.append(Reading.of(reading.named_after(name)))
    return Readings(patterns)


@routes.post("/api/script")
def script() -> Response:
    text = decoded(request.get_data(), ScriptRequest).text[:MAX_SCRIPT_LETTERS]
    return answer(compute(in_one_slice(lambda: _script(tuple(text.split("\n"))))))


def _script(comments: tuple[str, ...]) -> Script:
    return Script(labels_in(comments), list(scripts.colours_in(comments).items()))


@routes.get("/api/link")
def link() -> Response:
    return answer(compute(_open(services(), request.args)))


def _open(shared: Services, parameters: Mapping[str, str]) -> Job[Link]:
    start, opening = shared.open_link((yield from shared.with_stored(parameters)))
    yield from _check_goal(start, opening)
    return (yield from in_one_slice(lambda: described_link(start, opening)))


def _check_goal(start: formats.Reading | None, opening: links.Opening) -> Job[None]:
    """Refuse a link whose goal has no meaning under its rule, which takes a search to tell."""
    if start and opening.challenge and opening.challenge.goal:
        yield from goal_of(opening.challenge, start.pattern)


def described_link(start: formats.Reading | None, opening: links.Opening) -> Link:
    """Return a link as the page is told of it."""
    return Link(**asdict(_described(opening)), pattern=Reading.of(start) if start else None)


def _described(opening: links.Opening) -> LinkOpening:
    return LinkOpening(
        generation=None if opening.generation is None else str(opening.generation),
        x=opening.x,
        y=opening.y,
        zoom=opening.zoom,
        speed=opening.speed,
        play=opening.play,
        compare=opening.compare,
        w=opening.w,
        h=opening.h,
        challenge=opening.challenge,
    )


@routes.post("/api/qr")
def qr_code() -> Response:
    text = decoded(request.get_data(), QrRequest).text
    return answer(compute(in_one_slice(lambda: QrCode(qr.rows_of(text)))))


@routes.get("/api/exports")
def exports() -> Response:
    files = [
        ExportFormat(
            _SHOWN_NAMES.get(each.name, each.name),
            each.suffixes[0],
            "pattern",
            each.lattice,
            each.name == formats.RULE_FILE,
        )
        for each in sorted(formats.FORMATS, key=lambda each: _FIRST_OFFERED.get(each.name, 9))
        if each.suffixes
    ]
    images = [
        ExportFormat(each.name, suffix, "animation" if each.animated else "picture", None)
        for suffix, each in export.IMAGES.items()
    ]
    return answer(ExportFormats(files + images, export.MAX_FRAMES))
