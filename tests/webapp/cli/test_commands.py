"""The `petri` command, run as a user runs it."""

import json
import os
import select
import shlex
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

import engine
from tests.engine.formats.test_formats import zipped
from tests.engine.rules.test_rule_files import DRIFTED, PATTERN, TABLE
from tests.support import images, reference
from tests.support.server import PETRI, ROOT
from tests.support.waiting import PATIENCE_SECONDS, wait_until

GLIDER = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
R_PENTOMINO = "b2o$2o$bo!"
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT), "TERM": "xterm"}


@pytest.fixture
def petri(tmp_path):
    """Runs a command to its end, in a folder that holds glider.rle."""
    (tmp_path / "glider.rle").write_text(GLIDER)

    def petri(command, stdin="", **environment):
        return subprocess.run(
            [*PETRI, *shlex.split(command)],
            input=stdin,
            cwd=tmp_path,
            env={**ENVIRONMENT, **environment},
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            check=False,
        )

    return petri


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


def test_run_prints_json(petri):
    done = petri("run glider.rle --gens 1e3 --json")
    result = json.loads(done.stdout)
    assert result.pop("seconds") >= 0
    assert result == {
        "rule": "B3/S23",
        "generation": 1000,
        "population": 5,
        "bounds": [250, 250, 252, 252],
    }
    assert (done.returncode, done.stderr) == (0, "")


def test_run_reads_standard_input_and_prints_a_table(petri):
    rows = [line.split() for line in petri("run - --gens 1,103", R_PENTOMINO).stdout.splitlines()]
    assert rows[:3] == [["rule", "B3/S23"], ["generation", "1,103"], ["population", "116"]]


def test_run_takes_another_rule_and_reports_an_empty_world(petri):
    done = petri("run - --gens 1 --rule b/s --json", GLIDER.replace("B3/S23", "NoSuchRule"))
    result = json.loads(done.stdout)
    assert (result["rule"], result["population"], result["bounds"]) == ("B/S", 0, None)


def test_a_saved_run_goes_on_where_it_stopped(petri, tmp_path):
    petri("run glider.rle --gens 2**3 -o later.rle")
    assert "#N Glider" in (tmp_path / "later.rle").read_text()
    result = json.loads(petri("run later.rle --gens 4 --json").stdout)
    assert (result["generation"], result["bounds"]) == (12, [3, 3, 5, 5])


def test_run_draws_the_result_or_a_range_of_generations(petri, tmp_path):
    def saved(name, flags=""):
        done = petri(f"run - --gens 12 -o {name} {flags} --json", R_PENTOMINO)
        assert json.loads(done.stdout)["generation"] == 12
        return (tmp_path / name).read_bytes()

    expected = [reference.run(reference.picture(".oo oo. .o."), n) for n in range(13)]
    last, box = expected[-1], (-2, -1, 1, 5)
    assert images.frames(saved("a.png"), images.with_margin(last)) == [last]
    assert images.drawn(saved("a.svg", "--box -2,-1,1,5"), box).keys() == images.inside(last, box)
    gif = saved("a.gif", "--from 3")
    assert images.frames(gif, images.with_margin(*expected[3:])) == expected[3:]
    cropped = engine.loads(saved("a.rle", "--box -2,-1,1,5"))
    assert {(x, y) for x, y, _ in cropped.cells()} == images.inside(last, box)


def test_run_names_the_pattern_that_it_takes_from_a_zip(petri, tmp_path):
    (tmp_path / "two.zip").write_bytes(zipped({"a.cells": "OOO", "b.rle": GLIDER}))
    done = petri("run two.zip --gens 1 --json")
    assert json.loads(done.stdout)["bounds"] == [1, -1, 1, 1]
    assert "2 patterns. Only the first, a.cells, is used." in done.stderr


def test_run_finds_a_rule_in_a_folder_and_saves_it_with_the_pattern(petri, tmp_path):
    (tmp_path / "Drift.rule").write_text(TABLE)
    assert petri("run - --gens 1 --rules . -o out.mc.gz", PATTERN).returncode == 0
    assert (tmp_path / "out.mc.gz").read_bytes().startswith(b"\x1f\x8b")
    assert set(engine.load(tmp_path / "out.mc.gz").cells()) == DRIFTED


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("out.cells", "!Name: Glider\n.O.\n..O\nOOO\n"),
        ("out.LIF", "#Life 1.06\n2 1\n3 2\n1 3\n2 3\n3 3\n"),
    ],
)
def test_run_saves_the_format_that_the_suffix_names(petri, tmp_path, name, text):
    petri(f"run glider.rle --gens 4 -o {name}")
    assert (tmp_path / name).read_text() == text


@pytest.mark.parametrize("name", ["old.rle", "old.mc.gz", "old.png"])
def test_a_save_that_runs_out_of_room_leaves_the_old_file(tmp_path, name):
    resource = pytest.importorskip("resource")
    (tmp_path / name).write_text("precious")
    done = subprocess.run(
        [*PETRI, "run", "-", "--gens", "0", "-o", name],
        input=GLIDER,
        cwd=tmp_path,
        env=ENVIRONMENT | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
    )
    assert done.stderr == f"petri: {name}: File too large.\n"
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "precious"}


def test_run_passes_on_what_it_has_doubts_about(petri):
    done = petri("run - --gens 0 --json", GLIDER.replace("3o!", "3 o!") + GLIDER)
    assert json.loads(done.stdout)["population"] == 3
    assert "2 patterns" in done.stderr
    assert "count" in done.stderr


@pytest.mark.parametrize(
    ("command", "stdin", "cause"),
    [
        ("run missing.rle --gens 1", "", "missing.rle: No such file"),
        ("run . --gens 1", "", "directory"),
        ("run glider.rle", "", "--gens"),
        ("run glider.rle --gens -5", "", "'-5'"),
        ("run glider.rle --gens many", "", "2**30"),  # cmd.exe drops a ^
        ("run glider.rle --gens 2^1001", "", "2^1000"),
        ("run glider.rle --gens 1 --rule B39/S23", "", "B39/S23"),
        ("run glider.rle --gens 2^900 -o out.doc", "", ".doc"),
        ("run glider.rle --gens 2^900 -o nowhere/out.rle", "", "nowhere"),
        ("run glider.rle --gens 2^900 -o out.gif", "", "2,000 frames"),
        ("run glider.rle --gens 2^900 -o out.png --from 3", "", "--from"),
        ("run glider.rle --gens 2^900 -o out.png --box 1,2,0,4", "", "--box"),
        ("--port 0 --lan --host 127.0.0.1", "", "--lan"),
        ("run - --gens 1", "Remember to buy oranges!", "No pattern"),
        ("run - --gens 1", "999999999999o!", "cells"),
        ("serve missing.rle --port 0 --no-browser", "", "missing.rle"),
        ("--port 65536", "", "--port"),
        ("--port 0 --data-dir glider.rle", "", "is a file"),
    ],
)
def test_bad_input_gets_one_plain_line(petri, command, stdin, cause):
    done = petri(command, stdin)
    assert done.returncode in (1, 2)
    assert done.stdout == ""
    [line] = done.stderr.splitlines()
    assert line.startswith("petri: ")
    assert cause in line


def test_help_lists_the_commands_without_waiting_for_numba(petri):
    done = petri("--help", PYTHONPROFILEIMPORTTIME="1")
    assert {"run", "serve"} <= set(done.stdout.split())
    assert "click" in done.stderr
    assert "numba" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_ends_the_run_cleanly(tmp_path):
    (tmp_path / "glider.rle").write_text(GLIDER)
    screen, terminal = os.openpty()
    shown = bytearray()

    def is_shown(text):
        if select.select([screen], [], [], 0)[0]:
            shown.extend(os.read(screen, 4096))
        return text in shown

    command = [*PETRI, "run", "glider.rle", "--gens", "2^900", "-o", "out.rle"]
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRONMENT, stderr=terminal) as process:
        try:
            wait_until(lambda: is_shown(b"0%"), "the progress bar")
            process.send_signal(signal.SIGINT)
            wait_until(lambda: is_shown(b"Nothing was saved."), "the last words")
            assert process.wait(PATIENCE_SECONDS) == 130
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)
    assert b"Stopped at generation" in shown
    assert b"Traceback" not in shown
    assert not (tmp_path / "out.rle").exists()


def test_serve_answers_quietly_and_only_to_its_own_names(server):
    assert "<canvas" in fetch(f"{server.url}/")
    assert json.loads(fetch(f"{server.url}/healthz"))["app"] == "petri"
    with pytest.raises(HTTPError, match="400"):
        fetch(f"{server.url}/", Host="other.example")
    assert "GET" not in server.output


def test_serve_is_the_default_opens_the_browser_and_stops_on_ctrl_c(tmp_path, browser_log):
    log, browser = browser_log
    command = [*PETRI, "--port", "0", "--data-dir", str(tmp_path)]
    environment = {**ENVIRONMENT, "BROWSER": browser}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment, **pipes) as process:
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
def test_a_second_launch_opens_its_file_in_the_running_petri(server, petri, browser_log, rows):
    log, browser = browser_log
    text = "#CXRLE Pos=-4,9\nx = 3, y = 1, rule = B36/S23\n" + "obo$" * rows + "!"
    flags = f"--port {server.port} --data-dir {shlex.quote(str(server.data_dir))}"
    done = petri(f"- {flags}", text, BROWSER=browser)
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


def test_a_later_port_is_taken_if_another_program_has_the_first(start_server, petri):
    with HTTPServer(("127.0.0.1", 0), OtherProgram) as other:
        threading.Thread(target=other.serve_forever, args=[0.01]).start()
        try:
            server = start_server("--port", str(other.server_port))
            again = petri(f"--port {other.server_port} --no-browser")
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


@pytest.mark.parametrize("flags", ["--algo hashlife", "--algo tiles --threads 2", "--memory 8"])
def test_run_gives_the_same_cells_whatever_it_may_use(petri, tmp_path, flags):
    result = petri(f"run - --gens 1103 {flags} --json -o out.mc.gz", stdin=R_PENTOMINO)
    assert json.loads(result.stdout)["population"] == 116
    assert engine.load(tmp_path / "out.mc.gz").generation == 1103


def test_run_says_where_it_stopped_for_lack_of_memory(petri):
    result = petri("run - --gens 1e6 --rule B23/S --memory 1", stdin=R_PENTOMINO)
    assert result.returncode != 0
    assert "more than its 1 MB of memory to go on. It stopped at generation" in result.stderr
