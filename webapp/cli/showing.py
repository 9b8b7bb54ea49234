"""`webapp.show`: the live page on a program's world, from a server inside that program."""

import socket
import sys
import threading
import time
import webbrowser

from engine import World
from engine.clock import monotonic
from engine.errors import PatternError
from webapp.app import create_app
from webapp.capacity.quotas import Quotas
from webapp.cli.ports import claim_port, local_url
from webapp.cli.serve import http_server
from webapp.settings import Settings
from webapp.sharing.link_store import LinkStore
from webapp.sharing.links import path_for

# Browsers keep drawings by port. This is not `petri serve`'s, whose page cannot be framed.
PORT = 8353
_HOST = "127.0.0.1"
_FRAME_HEIGHT = 640
_SECONDS_TO_OPEN = 15.0
_SECONDS_TO_RELOAD = 3.0
_SECONDS_BETWEEN_CHECKS = 0.1

_own_servers: dict[int, Quotas] = {}  # by port


def show(world: World) -> None:
    """Do what `webapp.show` says."""
    if not isinstance(world, World):
        raise PatternError(f"show takes a world, not {world!r:.40}.")
    settings = Settings(golly="auto", may_be_framed=True)
    path = path_for(world.snapshot(), LinkStore(settings.data_dir))
    port = claim_port(_HOST, PORT)
    if port.listener:
        _own_servers[port.number] = _serve(settings, port.listener)
    url = local_url(_HOST, port.number) + path
    if "ipykernel" in sys.modules:
        from IPython.display import IFrame, display

        display(IFrame(url, "100%", _FRAME_HEIGHT, extras=['allow="clipboard-write; fullscreen"']))
        return
    print(f"Petri is showing the world at {url}", flush=True)
    # With some browsers this call lasts until they are closed.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    is_at_a_prompt = hasattr(sys, "ps1")
    if port.number in _own_servers and not is_at_a_prompt:
        _wait_for_pages_to_close(_own_servers[port.number])


def _serve(settings: Settings, listener: socket.socket) -> Quotas:
    app = create_app(settings)
    server = http_server(app, _HOST, listener)
    threading.Thread(target=server.serve_forever, name="petri", daemon=True).start()
    quotas: Quotas = app.extensions["petri"].quotas
    return quotas


def _wait_for_pages_to_close(quotas: Quotas) -> None:
    """A script that ended now would take the server with it."""
    deadline = monotonic() + _SECONDS_TO_OPEN
    while monotonic() < deadline:
        time.sleep(_SECONDS_BETWEEN_CHECKS)
        if quotas.boards:
            deadline = monotonic() + _SECONDS_TO_RELOAD
