"""`petri serve`: start the server and open the page."""

import logging
import os
import signal
import socket
import threading
import webbrowser
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from flask import Flask
from werkzeug.serving import BaseWSGIServer, make_server

from webapp.cli.lan import announce, find_lan_url, lan_host
from webapp.cli.messages import tell
from webapp.cli.pattern_file import read_file
from webapp.cli.ports import claim_port, local_url
from webapp.cli.server_options import server_options, setting, settings_for
from webapp.settings import Settings, is_loopback
from webapp.startup import serve_at_once

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication


@click.command()
@click.argument("file", required=False)
@setting("--lan", is_flag=True, help="Serve the local network too, and print its address.")
@setting("--no-browser", is_flag=True, help="Only print the address.")
@server_options
def serve(
    file: str | None, host: str | None, port: int, lan: bool, no_browser: bool, **options: Any
) -> None:
    """Open Petri in the browser, on the pattern in FILE if given.

    If another program has the port, the next is taken.
    """
    host = lan_host(host) if lan else "127.0.0.1" if host is None else host
    settings = settings_for(host, **options)
    path = "" if file is None else _path_to_open(file, settings)
    claimed = claim_port(host, port)
    url = local_url(host, claimed.number) + path

    if claimed.listener is None:
        if lan and not claimed.lan_url:
            raise click.ClickException(
                f"The Petri on port {claimed.number} was started without --lan. "
                "Stop it first, or choose another port with --port."
            )
        click.echo(f"Petri is already running at {url}")
        if settings.patterns:
            tell("It keeps its own library. To use --patterns, stop it or choose another --port.")
        if claimed.lan_url:
            announce(claimed.lan_url + path)
        if not no_browser:
            webbrowser.open(url)
        return

    if lan:
        settings = replace(settings, lan_url=find_lan_url(host, claimed.number))
    server = http_server(_starting_app(settings), host, claimed.listener)
    # An orderly exit would tear the compiler down under threads that may still be using it.
    # Nothing is lost: pages own their drawings, and links are committed before they are shown.
    signal.signal(signal.SIGINT, lambda number, frame: os._exit(0))
    if port not in (0, claimed.number):
        tell(f"Another program has port {port}.")
    if not is_loopback(host):
        tell("Anyone who can reach this machine can use this Petri.")
    click.echo(f"Petri is running at {url}")
    if settings.lan_url:
        announce(settings.lan_url + path)
    click.echo("Press Ctrl-C to stop it.")
    if not no_browser:
        # With some browsers this call lasts until they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.serve_forever()


def _path_to_open(file: str, settings: Settings) -> str:
    from webapp.sharing.link_store import LinkStore
    from webapp.sharing.links import path_for
    from webapp.storage.opening import database_for

    reading = read_file(file, rules_dir=settings.rules_dir)
    named = reading.named_after("" if file == "-" else Path(file).name)
    with closing(database_for(settings)) as database:
        return path_for(named.pattern, LinkStore(database))


def _starting_app(settings: Settings) -> "WSGIApplication":
    def create() -> Flask:
        from webapp.app import create_app

        return create_app(settings)

    return serve_at_once(settings, create)


def http_server(app: "WSGIApplication", host: str, listener: socket.socket) -> BaseWSGIServer:
    """Return a server that has taken over a listening socket."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)  # not a line for every request
    with listener:  # the server works on a duplicate
        port = listener.getsockname()[1]
        return make_server(host, port, app, threaded=True, fd=listener.fileno())
