"""The part of the app that needs no engine, and so can answer while Numba is being imported."""

import gc
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from flask import Flask, render_template
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from webapp.assets import serve_files
from webapp.languages import speak_languages
from webapp.routes.compression import compress
from webapp.routes.middleware import guard
from webapp.settings import MEGABYTE, Settings

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment


class _TemplateCache(FileSystemBytecodeCache):
    """Keeps compiled templates beside Python's bytecode, for a quicker start."""

    def __init__(self) -> None:
        # An upgrade may compile the same template differently.
        installed_at = Path(__file__).stat().st_mtime_ns
        super().__init__(str(Path(__file__).parent / "__pycache__"), f"%s.{installed_at}.jinja")

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # the folder may be missing or read-only
            super().dump_bytecode(bucket)


def create_shell(settings: Settings) -> Flask:
    """Return an app with the bare page, its files, and the health check."""
    app = Flask("webapp", static_folder=None, template_folder=_folder("templates"))
    app.url_map.strict_slashes = False  # people and programs add a slash to a link
    serve_files(app, _folder("static"), settings.notices_changed_files)
    guard(app, settings)
    speak_languages(app)
    app.jinja_env.bytecode_cache = _TemplateCache()
    app.after_request(compress)
    app.jinja_env.globals["message_bytes"] = settings.limits.message_mb * MEGABYTE
    app.jinja_env.globals["lan_url"] = settings.lan_url
    app.jinja_env.globals["room_idle_days"] = settings.limits.room_idle_days
    health = {"app": "petri", "status": "ok", "lan_url": settings.lan_url}
    app.add_url_rule("/healthz", "health", lambda: health)
    return app


def serve_at_once(settings: Settings, create: Callable[[], Flask]) -> "WSGIApplication":
    """Make an app in the background. Meanwhile a shell serves what it can, and the rest waits."""
    shell = create_shell(settings)
    shell.add_url_rule("/", "page", lambda: render_template("index.html"))
    app = ThreadPoolExecutor(1).submit(_without_collecting, create)

    def dispatch(environ: "WSGIEnvironment", respond: "StartResponse") -> Iterable[bytes]:
        path, query = environ["PATH_INFO"], environ["QUERY_STRING"]
        needs_no_engine = path.startswith(("/static/", "/healthz")) or (path == "/" and not query)
        return (shell if needs_no_engine and not app.done() else app.result())(environ, respond)

    return dispatch


def _without_collecting(create: Callable[[], Flask]) -> Flask:
    """Imports make many objects and next to no garbage, so looking for it only delays the start."""
    gc.disable()
    try:
        return create()
    finally:
        gc.freeze()
        gc.enable()


def _folder(name: str) -> Path:
    """Find a folder inside an installed package, or else at the top of the checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
