"""Going live, and the ways into a room. Its socket is in socket.py."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.errors import LimitError
from webapp.capacity.quotas import BoardQuota
from webapp.protocol.rooms import CodeRequest, FoundRoom, RoomRequest
from webapp.rooms.registry import create_room
from webapp.routes.computing import compute
from webapp.routes.messages import answer, decoded
from webapp.routes.services import services
from webapp.storage.room_store import UnknownRoomError

routes = Blueprint("rooms", __name__)


@routes.post("/api/rooms")
def create() -> Response:
    shared, wanted = services(), decoded(request.get_data(), RoomRequest)
    quota = BoardQuota(shared.quotas, shared.quotas.new_budget(), request.remote_addr or "")
    return answer(compute(create_room(wanted, shared.rooms, quota)))


@routes.post("/api/rooms/find")
def find() -> Response:
    code = decoded(request.get_data(), CodeRequest).code
    return answer(FoundRoom(services().rooms.room_for_code(code, request.remote_addr or "")))


@routes.get("/r/<room_id>")
def room(room_id: str) -> ResponseReturnValue:
    """The page finds out for itself whether there is such a room."""
    return render_template("index.html"), {"X-Robots-Tag": "noindex"}


@routes.get("/j/<code>")
def by_code(code: str) -> ResponseReturnValue:
    try:
        room_id = services().rooms.room_for_code(code, request.remote_addr or "")
    except (UnknownRoomError, LimitError) as error:
        # The page asks again, and says what is wrong where the code can be mended.
        return render_template("index.html"), 404 if isinstance(error, UnknownRoomError) else 429
    return redirect(url_for("rooms.room", room_id=room_id))
