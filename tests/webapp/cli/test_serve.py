"""`petri serve`, which is also what `petri` alone does."""

import json
import shlex
import signal
import socket
import subprocess
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

import engine
from tests.support.commands import assert_refused, environment, launch
from tests.support.network import made_up_network
from tests.support.server import PETRI
from tests.support.waiting import PATIENCE_SECONDS, wait_until
from webapp.cli import ports


@pytest.fixture
def browser_log(tmp_path):
    """A file of the addresses opened by a program that is named in BROWSER, and that name."""
    log, program = tmp_path / "opened.txt", tmp_path / "browser"
    log.touch()
    program.write_text(f'#!/bin/sh\nprintf "%s\\n" "$1" >> {shlex.quote(str(log))}\n')
    program.chmod(0o755)
    return log, str(program)


def fetch(url, **headers):
    opener = build_opener(ProxyHandler({}))
    with opener.open(Request(url, headers=headers), timeout=PATIENCE_SECONDS) as response:
        return response.read().decode()


def test_help_lists_the_commands_without_waiting_for_numba(tmp_path):
    done = launch("--help", tmp_path, PYTHONPROFILEIMPORTTIME="1")
    assert {"run", "serve"} <= set(done.stdout.split())
    assert "click" in done.stderr
    assert "numba" not in done.stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("--port 0 --lan --host 127.0.0.1", "--lan"),
        ("serve missing.rle --port 0 --no-browser", "missing.rle"),
        ("--port 65536", "--port"),
        ("--port 0 --data-dir glider.rle", "is a file"),
    ],
)
def test_bad_input_gets_one_plain_line(tmp_path, command, cause):
    (tmp_path / "glider.rle").write_text("bo$2bo$3o!")
    assert_refused(launch(command, tmp_path), cause)


def test_serve_answers_quietly_and_only_to_its_own_names(server):
    assert "<canvas" in fetch(f"{server.url}/")
    assert json.loads(fetch(f"{server.url}/healthz"))["app"] == "petri"
    with pytest.raises(HTTPError, match="400"):
        fetch(f"{server.url}/", Host="other.example")
    assert "GET" not in server.output


def test_serve_is_the_default_opens_the_browser_and_stops_on_ctrl_c(tmp_path, browser_log):
    log, browser = browser_log
    command = [*PETRI, "--port", "0", "--data-dir", str(tmp_path)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(BROWSER=browser), **pipes) as process:
        try:
            url = wait_until(log.read_text, "the browser").strip()
            assert "<canvas" in fetch(url)
            process.send_signal(signal.SIGINT)
            printed, errors = process.communicate(timeout=PATIENCE_SECONDS)
        finally:
            process.kill()
    assert url.startswith("http://127.0.0.1:")
    assert url in printed
    assert (process.returncode, errors) == (0, "")


@pytest.mark.parametrize("rows", [1, 1000], ids=["in the link", "stored"])
def test_a_second_launch_opens_its_file_in_the_running_petri(server, tmp_path, browser_log, rows):
    log, browser = browser_log
    text = "#CXRLE Pos=-4,9\nx = 3, y = 1, rule = B36/S23\n" + "obo$" * rows + "!"
    flags = f"--port {server.port} --data-dir {shlex.quote(str(server.data_dir))}"
    done = launch(f"- {flags}", tmp_path, text, BROWSER=browser)
    url = log.read_text().strip()
    assert (done.returncode, done.stdout) == (0, f"Petri is already running at {url}\n")

    path = url.removeprefix(f"{server.url}/")
    assert path.startswith("?" if rows == 1 else "s/")
    query = path[1:] if rows == 1 else path.replace("/", "=")
    opened = engine.loads(json.loads(fetch(f"{server.url}/api/link?{query}"))["pattern"]["text"])
    assert str(opened.rule) == "B36/S23"
    assert list(opened.cells()) == list(engine.loads(text).cells())


class OtherProgram(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"app": "other"}')


def test_a_later_port_is_taken_if_another_program_has_the_first(start_server, tmp_path):
    with HTTPServer(("127.0.0.1", 0), OtherProgram) as other:
        threading.Thread(target=other.serve_forever, args=[0.01]).start()
        try:
            server = start_server("--port", str(other.server_port))
            again = launch(f"--port {other.server_port} --no-browser", tmp_path)
        finally:
            other.shutdown()
    assert server.port > other.server_port
    assert f"Another program has port {other.server_port}" in server.output
    assert again.stdout == f"Petri is already running at {server.url}/\n"


def test_a_killed_server_gets_its_port_back_at_once(start_server):
    server = start_server()
    port = server.port
    fetch(f"{server.url}/healthz")
    server.restart()
    assert server.port == port
    assert json.loads(fetch(f"{server.url}/healthz"))["app"] == "petri"


def test_a_second_launch_finds_a_petri_that_listens_everywhere(start_server, tmp_path, monkeypatch):
    server = start_server("--lan", env=made_up_network(tmp_path))
    create_server = socket.create_server

    def as_on_windows_and_macos(address, **options):
        """They let a program bind one address of a port whose wildcard another holds."""
        return create_server((address[0], 0), **options)

    monkeypatch.setattr(socket, "create_server", as_on_windows_and_macos)
    found = ports.claim_port("127.0.0.1", server.port)
    assert (found.number, found.listener, bool(found.lan_url)) == (server.port, None, True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_a_program_on_another_address_leaves_the_port_free():
    with socket.create_server(("127.0.0.2", 0)) as other:
        number = other.getsockname()[1]
        found = ports.claim_port("127.0.0.1", number)
        with closing(found.listener):
            assert found.number == number
