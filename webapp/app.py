"""The Flask application."""

import gc
from threading import Event, Thread

import numpy as np
from flask import Flask, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from engine import formats
from engine.errors import PetriError
from engine.library import entries
from engine.sentences import tr
from engine.steppers import Resources
from engine.view import View
from engine.world import World
from webapp.capacity.quotas import Quotas
from webapp.live.channel import configure_sockets
from webapp.protocol.api import Failure
from webapp.rooms.registry import OpenRooms
from webapp.routes import (
    backups,
    challenges,
    designs,
    discover,
    files,
    learn,
    library,
    pages,
    paste_preview,
    rooms,
    rules,
    socket,
    traffic,
    worlds,
)
from webapp.routes.computing import BusyError
from webapp.routes.messages import answer
from webapp.routes.services import Services, services
from webapp.settings import MEGABYTE, Settings
from webapp.sharing.link_store import LinkStore, UnknownLinkError
from webapp.startup import create_shell
from webapp.storage.database import StoreError
from webapp.storage.opening import database_for
from webapp.storage.room_store import RoomStore, UnknownRoomError


def create_app(settings: Settings | None = None) -> Flask:
    """Return an app that serves pages at once, while the engine compiles in the background."""
    settings = settings or Settings()
    app = create_shell(settings)
    limits = settings.limits
    app.config["MAX_CONTENT_LENGTH"] = limits.message_mb * MEGABYTE
    database = database_for(settings)
    store, room_store = LinkStore(database, limits), RoomStore(database, limits)
    quotas = Quotas(limits, settings.threads or Resources.threads)
    compiled = Event()
    open_rooms = OpenRooms(room_store, store, quotas, compiled)
    app.extensions["petri"] = Services(settings, store, compiled, quotas, room_store, open_rooms)
    configure_sockets(app, message_bytes=limits.message_mb * MEGABYTE)
    for module in (
        backups,
        challenges,
        designs,
        discover,
        files,
        learn,
        library,
        pages,
        paste_preview,
        rooms,
        rules,
        socket,
        traffic,
        worlds,
    ):
        app.register_blueprint(module.routes)
    app.register_error_handler(PetriError, _explain)
    app.register_error_handler(HTTPException, _explain_refusal)
    Thread(target=_warm_up, args=[compiled], name="warm-up", daemon=True).start()
    return app


def _explain(error: PetriError) -> ResponseReturnValue:
    if isinstance(error, UnknownLinkError | UnknownRoomError):
        return answer(Failure(str(error)), 404)
    return answer(Failure(str(error)), 503 if isinstance(error, StoreError | BusyError) else 400)


def _explain_refusal(error: HTTPException) -> ResponseReturnValue:
    if not request.path.startswith("/api/"):
        return error
    if isinstance(error, RequestEntityTooLarge):
        megabytes = services().settings.limits.message_mb
        return answer(
            Failure(tr("The file is larger than {megabytes} MB.", megabytes=megabytes)), 413
        )
    return answer(Failure(error.description or error.name), error.code or 500)


def _warm_up(compiled: Event) -> None:
    """Compile what a first frame needs, and then what playing and drawing need."""
    try:
        pattern = entries()[0].pattern()
        formats.compact(pattern)
        world = World(pattern)
        world.render(View(0, 0, 1, 1))
    finally:
        compiled.set()
    # HashLife comes last: it takes longest, and nothing needs it at once.
    world.step()
    for scale in (0, 1):
        world.render(View(0, 0, 1, 1, scale))
    world.draw(0, 0, np.zeros((1, 2), np.int64), 1)
    world.snapshot()
    world.prepare()
    # The compiler leaves so many objects that a full collection would stall every board.
    gc.freeze()
