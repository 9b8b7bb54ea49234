"""`petri run`."""

import json
import os
import select
import signal
import subprocess
import sys

import pytest

import engine
from tests.engine.rules.test_rule_files import DRIFTED, PATTERN, TABLE
from tests.support import images, reference
from tests.support.commands import assert_refused, environment, launch
from tests.support.files import zipped
from tests.support.server import PETRI
from tests.support.waiting import PATIENCE_SECONDS, wait_until

GLIDER = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
R_PENTOMINO = "b2o$2o$bo!"


@pytest.fixture(autouse=True)
def glider_file(tmp_path):
    (tmp_path / "glider.rle").write_text(GLIDER)


def test_run_prints_json(tmp_path):
    done = launch("run glider.rle --gens 1e3 --json", tmp_path)
    result = json.loads(done.stdout)
    assert result.pop("seconds") >= 0
    assert result == {
        "rule": "B3/S23",
        "generation": 1000,
        "population": 5,
        "bounds": [250, 250, 252, 252],
    }
    assert (done.returncode, done.stderr) == (0, "")


def test_run_reads_standard_input_and_prints_a_table(tmp_path):
    done = launch("run - --gens 1,103", tmp_path, R_PENTOMINO)
    rows = [line.split() for line in done.stdout.splitlines()]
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
    (tmp_path / "glider.rle").unlink()
    (tmp_path / name).write_text("precious")
    done = subprocess.run(
        [*PETRI, "run", "-", "--gens", "0", "-o", name],
        input=GLIDER,
        cwd=tmp_path,
        env=environment(PYTHONDONTWRITEBYTECODE="1"),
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
        ("run - --gens 1", "Remember to buy oranges!", "No pattern"),
        ("run - --gens 1", "999999999999o!", "cells"),
    ],
)
def test_bad_input_gets_one_plain_line(petri, command, stdin, cause):
    assert_refused(petri(command, stdin), cause)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_ends_the_run_cleanly(tmp_path):
    screen, terminal = os.openpty()
    shown = bytearray()

    def is_shown(text):
        if select.select([screen], [], [], 0)[0]:
            shown.extend(os.read(screen, 4096))
        return text in shown

    command = [*PETRI, "run", "glider.rle", "--gens", "2^900", "-o", "out.rle"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment(), stderr=terminal) as process:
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


@pytest.mark.parametrize("flags", ["--algo hashlife", "--algo tiles --threads 2", "--memory 8"])
def test_run_gives_the_same_cells_whatever_it_may_use(petri, tmp_path, flags):
    result = petri(f"run - --gens 1103 {flags} --json -o out.mc.gz", stdin=R_PENTOMINO)
    assert json.loads(result.stdout)["population"] == 116
    assert engine.load(tmp_path / "out.mc.gz").generation == 1103


def test_run_says_where_it_stopped_for_lack_of_memory(petri):
    result = petri("run - --gens 1e6 --rule B23/S --memory 1", stdin=R_PENTOMINO)
    assert result.returncode != 0
    assert "more than its 1 MB of memory to go on. It stopped at generation" in result.stderr
