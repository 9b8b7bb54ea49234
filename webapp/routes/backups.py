"""The routes that pack a browser's saved boards into a zip, and unpack one. Nothing is kept."""

import io
import re
import zipfile

from flask import Blueprint, Response, request

from engine.errors import LimitError, PetriError
from engine.formats import archives
from engine.formats.limits import MAX_PATTERNS
from engine.jobs import Job
from engine.memory import borrowed
from engine.sentences import tr
from webapp.protocol.api import DrawingFile, DrawingFiles
from webapp.routes.computing import compute, in_one_slice
from webapp.routes.messages import answer, decoded

routes = Blueprint("backups", __name__)

_SUFFIX = ".petri"
_LONGEST_STEM = 60
_BYTES_A_SLICE = 1 << 16


@routes.post("/api/zip")
def pack() -> Response:
    return Response(compute(_pack(request.get_data())), mimetype="application/zip")


@routes.post("/api/unzip")
def unpack() -> Response:
    data = request.get_data()
    return answer(compute(in_one_slice(lambda: _unpack(data))))


def _pack(body: bytes) -> Job[bytes]:
    message, packed = archives.gunzipped(body), io.BytesIO()
    with borrowed(4 * len(message)):
        files = decoded(message, DrawingFiles).files
        if len(files) > MAX_PATTERNS:
            raise LimitError(
                tr("A zip can hold {most:,} boards, and there are more.", most=MAX_PATTERNS)
            )
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, file in enumerate(files, 1):
                data = file.text.encode()
                with archive.open(_member_name(number, file.name), "w") as member:
                    for start in range(0, len(data), _BYTES_A_SLICE):
                        member.write(data[start : start + _BYTES_A_SLICE])
                        yield None
        return packed.getvalue()


def _member_name(number: int, title: str) -> str:
    """Return a name that no other member has, and that any system can unpack."""
    words = re.findall(r"[^\W_]+", title.lower()) or ["drawing"]
    return f"{number}-{'-'.join(words)[:_LONGEST_STEM]}{_SUFFIX}"


def _unpack(data: bytes) -> DrawingFiles:
    members = archives.members(data)
    with borrowed(3 * sum(map(len, members.values()))):
        files = [
            DrawingFile(name, content.decode("utf-8-sig", "replace"))
            for name, content in members.items()
            if name.lower().endswith(_SUFFIX)
        ]
    if not files:
        raise PetriError(tr("That zip holds no saved boards. For one of patterns, use Open."))
    return DrawingFiles(files)
