"""The page's own files, which browsers keep until one of them changes."""

import gzip
import json
import mimetypes
import os
import re
import shutil

import pytest
from flask import render_template

from tests.support.server import ROOT
from webapp import assets, startup
from webapp.settings import Settings
from webapp.startup import create_shell


def test_a_changed_file_changes_the_address_of_all(tmp_path, monkeypatch):
    (tmp_path / "js/app").mkdir(parents=True)
    (tmp_path / "js/app/main.js").write_text("import './other.js';")
    (tmp_path / "js/app/other.js").write_text("1")
    monkeypatch.setattr(startup, "_folder", lambda name: tmp_path)
    app = startup.create_shell(Settings())
    app.add_url_rule("/", "page", lambda: app.url_for("static", filename="js/app/main.js"))
    client = app.test_client()

    address = client.get("/").text
    assert re.fullmatch(r"/static/\d+/js/app/main.js", address)
    assert client.get("/").text == address
    with client.get(address.replace("main", "other")) as kept:
        assert (kept.text, kept.cache_control.immutable) == ("1", True)
    with client.get("/static/js/app/other.js") as unstamped:
        assert (unstamped.text, unstamped.cache_control.no_cache) == ("1", True)

    (tmp_path / "js/app/other.js").write_text("22")
    assert client.get("/").text != address


def test_the_page_preloads_what_it_imports_at_once_and_nothing_else(tmp_path):
    sources = {
        "app/main.js": 'import { a } from "../a.js";\nimport {\n  b,\n} from "./b.js";',
        "a.js": 'import { b } from "./app/b.js";\nconst later = () => import("./lazy.js");',
        "app/b.js": '/** @import { Shape } from "../types.js" */',
        "lazy.js": "",
        "types.js": "",
    }
    (tmp_path / "js/app").mkdir(parents=True)
    for name, source in sources.items():
        (tmp_path / "js" / name).write_text(source)

    preloaded = assets.sources_of(tmp_path, "board").modules
    assert preloaded == ["js/app/main.js", "js/a.js", "js/app/b.js"]


def test_the_bundle_is_served_until_the_content_of_a_source_changes(tmp_path, monkeypatch):
    static = tmp_path / "static"
    shutil.copytree(ROOT / "static", static, ignore=shutil.ignore_patterns("bundle"))
    monkeypatch.setattr(startup, "_folder", {"static": static, "templates": ROOT / "templates"}.get)
    app = startup.create_shell(Settings())
    app.add_url_rule("/", "page", lambda: render_template("index.html"))
    client = app.test_client()

    def bundled_files():
        return re.findall(r'"(/static/\d+/bundle/[^"]+)"', client.get("/").text)

    assert bundled_files() == []
    shutil.copytree(ROOT / "static/bundle", static / "bundle")
    # Whether the real bundle is fresh is for `make check` to say.
    manifest = static / "bundle/manifest.json"
    fresh = json.loads(manifest.read_text()) | {"sources": assets.fingerprint_of(static)}
    manifest.write_text(json.dumps(fresh))
    # A style sheet, the script, and the one chunk that it imports.
    assert [client.head(file, buffered=True).status_code for file in bundled_files()] == [200] * 3

    source = static / "js/core/box.js"
    source.write_bytes(
        "".join(f"{line}\r\n" for line in source.read_text("utf-8").splitlines()).encode()
    )
    os.utime(manifest, (0, 0))
    assert len(bundled_files()) == 3
    source.write_bytes(source.read_bytes() + b"// edited")
    assert bundled_files() == []
    assert "js/core/box.js" in client.get("/").text


@pytest.mark.parametrize(
    ("accepted", "encoding"), [("br, gzip", "gzip"), ("gzip;q=0", None), ("", None)]
)
def test_text_is_compressed_for_those_who_take_that(accepted, encoding):
    client, headers = startup.create_shell(Settings()).test_client(), {"Accept-Encoding": accepted}
    with client.get("/static/css/theme.css", headers=headers) as response:
        content = gzip.decompress(response.data) if encoding else response.data
    assert content == (ROOT / "static/css/theme.css").read_bytes()
    assert (response.content_encoding, "Accept-Encoding" in response.vary) == (encoding, True)
    headers["If-None-Match"] = response.headers["ETag"]
    with client.get("/static/css/theme.css", headers=headers) as again:
        assert again.status_code == 304


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("js/core/box.js", "text/javascript"),
        ("css/theme.css", "text/css"),
        ("logo.svg", "image/svg+xml"),
    ],
)
def test_files_have_their_types_whatever_the_system_says(monkeypatch, path, expected):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, "." + path.rpartition(".")[2], "text/plain")
    with create_shell(Settings()).test_client().get(f"/static/{path}") as response:
        assert response.mimetype == expected
