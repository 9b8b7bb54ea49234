"""The route of a board's socket: a private one's, or with `room` a live room's."""

from flask import Blueprint, request
from flask_sock import Sock
from simple_websocket import Server

from webapp.capacity.quotas import FullError
from webapp.languages import wanted_language
from webapp.live.channel import Channel
from webapp.live.room import Room
from webapp.protocol import events
from webapp.routes.services import services

routes = Blueprint("socket", __name__)


@Sock().route("/ws", bp=routes)  # type: ignore[untyped-decorator]
def stream(socket: Server) -> None:
    shared, address = services(), request.remote_addr or ""
    with Channel(socket, wanted_language()) as channel:
        if (room_id := request.args.get("room")) is not None:
            shared.open_rooms.serve(room_id, channel, address, shared.board_of)
            return
        try:
            with shared.quotas.for_board(address) as quota:
                Room(quota, shared.store).serve(channel, shared.compiled)
        except FullError as error:
            channel.send_event(events.Full(str(error)))
