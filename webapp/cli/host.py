"""`petri host`: serve many people, with gunicorn."""

import logging
import os
import traceback
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
from flask import Flask

from webapp.cli.ports import listen, local_url
from webapp.cli.server_options import server_options, setting, settings_for
from webapp.settings import MAX_COMPUTING_REQUESTS, Settings, is_loopback

# A container or a service may be allowed fewer than the machine has.
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
_SPARE_THREADS = 32  # for pages and files, as each board or computing request keeps a thread
_LONGEST_REQUEST_LINE = 8190  # the most that gunicorn takes, short of no limit


@click.command()
@setting(
    "--workers",
    type=click.IntRange(1, 256),
    default=max(2, _CORES or 1),
    help="Processes to run.  [default: the cores, at least 2]",
)
@setting("--public-url", metavar="URL", help="The address that people use, behind a proxy.")
@setting(
    "--proxies",
    type=click.IntRange(0, 10),
    help="How many add to X-Forwarded-For.  [default: 1 with --public-url on loopback, else 0]",
)
@server_options
def host(
    workers: int,
    public_url: str | None,
    proxies: int | None,
    host: str | None,
    port: int,
    **options: Any,
) -> None:
    """Serve a class or the public, with several workers and stricter limits."""
    if not find_spec("gunicorn") or os.name != "posix":
        raise click.ClickException(
            "Hosting needs gunicorn, on Linux or macOS. In the checkout: pip install '.[host]'"
        )
    host = "127.0.0.1" if host is None else host
    settings = settings_for(host, is_shared=True, public_url=_checked(public_url), **options)
    if proxies is None:
        proxies = int(bool(public_url) and is_loopback(host))
    settings = replace(settings, proxies=proxies)
    try:
        listener = listen(host, port)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {reason}.") from None
    click.echo(f"Petri is running at {local_url(host, listener.getsockname()[1])}")
    _run_gunicorn(settings, listener.detach(), workers)


def _checked(public_url: str | None) -> str | None:
    if public_url is None:
        return None
    try:
        parts = urlsplit(public_url.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise click.ClickException(
            f"--public-url looks like https://example.org/petri/, and {public_url[:80]!r} does not."
        )
    netloc = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    return f"{parts.scheme}://{netloc}{parts.path.rstrip('/')}/"


class _OneLine(logging.Formatter):
    """Gives a fault's kind and place, but not its words, which may quote someone's pattern."""

    def format(self, record: logging.LogRecord) -> str:
        line = (
            f"{self.formatTime(record)} [{record.process}] {record.levelname} {record.getMessage()}"
        )
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)[-3:]
            places = " > ".join(f"{Path(each.filename).name}:{each.lineno}" for each in frames)
            line += f": {type(error).__name__} at {places}"
        # Gunicorn quotes an address that it cannot serve, and a query may be a whole drawing.
        return " ".join(line.split()).partition("?")[0]


def _run_gunicorn(settings: Settings, descriptor: int, workers: int) -> None:
    from gunicorn.app.base import BaseApplication

    from webapp.cli.balancing import BalancedWorker, assign_slot

    sockets = settings.limits.boards + settings.limits.room_pages
    options = {
        "bind": f"fd://{descriptor}",
        "workers": workers,
        "worker_class": BalancedWorker,
        "pre_fork": assign_slot,
        "threads": sockets + MAX_COMPUTING_REQUESTS + _SPARE_THREADS,
        # Pages own their drawings and links are committed at once, so nothing needs to finish.
        "graceful_timeout": 1,
        "timeout": 120,
        "limit_request_line": _LONGEST_REQUEST_LINE,
        "control_socket_disable": True,
        "logconfig_dict": {
            "version": 1,
            "formatters": {"line": {"()": _OneLine}},
            "handlers": {"out": {"class": "logging.StreamHandler", "formatter": "line"}},
            "root": {"level": "INFO", "handlers": ["out"]},
            "loggers": {
                "gunicorn.error": {"level": "INFO", "handlers": ["out"], "propagate": False},
                "gunicorn.access": {"level": "ERROR", "handlers": [], "propagate": False},
            },
        },
    }

    class Application(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name in options.keys() & self.cfg.settings:
                self.cfg.set(name, options[name])

        def load(self) -> Flask:
            from webapp.app import create_app

            return create_app(settings)

    Application().run()
