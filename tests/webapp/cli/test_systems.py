"""What differs from one operating system, network or container to the next."""

import mimetypes
import os
import socket
import subprocess
import sys
from contextlib import closing

import pytest
from flask import request

from tests.support.network import made_up_network
from tests.support.server import ROOT
from webapp.cli import host, ports
from webapp.cli.server_options import settings_for
from webapp.settings import Settings
from webapp.startup import create_shell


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


@pytest.mark.parametrize(
    ("listens_on", "name", "status"),
    [
        ("::1", "[::1]:8323", 200),
        ("::1", "LOCALHOST", 200),
        ("::ffff:127.0.0.1", "[::ffff:7f00:1]:8323", 200),  # as a browser writes it
        ("::1", "[::2]:8323", 400),
        ("::1", "[::1].example", 400),
        ("127.0.0.1", "localhost.example", 400),
    ],
)
def test_a_server_answers_to_its_own_address(tmp_path, listens_on, name, status):
    settings = settings_for(listens_on, data_dir=tmp_path, patterns=None, rules_dir=None)
    response = create_shell(settings).test_client().get("/healthz", headers={"Host": name})
    assert response.status_code == status
    assert "example" not in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("flags", "visitor"),
    [
        ("", "127.0.0.1"),
        ("--proxies 1", "192.0.2.1"),
        ("--proxies 2", "192.0.2.2"),
        ("--public-url http://localhost/", "192.0.2.1"),
    ],
)
@pytest.mark.skipif(os.name != "posix", reason="needs gunicorn")
def test_visitors_are_told_apart_behind_as_many_proxies_as_given(monkeypatch, flags, visitor):
    apps = []

    def run(settings, descriptor, workers):
        os.close(descriptor)
        apps.append(create_shell(settings))

    monkeypatch.setattr(sys.modules[host.callback.__module__], "_run_gunicorn", run)
    host.main(["--port", "0", *flags.split()], standalone_mode=False)
    apps[0].add_url_rule("/who", "who", lambda: request.remote_addr)
    headers = {"X-Forwarded-For": "192.0.2.2, 192.0.2.1"}
    assert apps[0].test_client().get("/who", headers=headers).text == visitor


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


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
def test_workers_and_threads_are_counted_by_the_cores_that_may_be_used():
    script = """
import os
os.cpu_count = lambda: 64
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from engine.steppers import Resources
from webapp.cli import host
print(Resources.threads, host.make_context("host", []).params["workers"])
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).split() == [b"1", b"2"]
