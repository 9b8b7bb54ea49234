"""`petri host`, behind proxies and in a container."""

import os
import subprocess
import sys

import pytest
from flask import request

from tests.support.server import ROOT
from webapp.cli import host
from webapp.startup import create_shell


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
