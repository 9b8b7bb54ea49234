"""`petri census`, run as a user runs it, stopped and killed."""

import json
import os
import select
import shlex
import shutil
import signal
import subprocess
from contextlib import contextmanager

import psutil
import pytest
from distributed import Client

import engine
from tests.support.cluster import Cluster
from tests.support.commands import assert_refused, environment
from tests.support.server import PETRI, ROOT
from tests.support.waiting import PATIENCE_SECONDS, wait_until

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals")
SAMPLE = ROOT / "tests/webapp/saved/version-1.census"


@pytest.fixture(scope="module", autouse=True)
def compiled():
    engine.census(1)


@contextmanager
def started(options, folder, stderr=subprocess.PIPE):
    with subprocess.Popen(
        [*PETRI, "census", *shlex.split(options)],
        cwd=folder,
        env=environment(COLUMNS="120"),
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        process_group=0,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def ended(process):
    printed, told = process.communicate(timeout=PATIENCE_SECONDS)
    return process.returncode, printed, told


def run(options, folder):
    with started(options, folder) as process:
        return ended(process)


def soups_saved(folder):
    file = folder / "saved.json"
    return json.loads(file.read_text())["soups"] if file.exists() else 0


def wait_for_more_soups(folder):
    before = soups_saved(folder)
    wait_until(lambda: soups_saved(folder) > before, "more soups to be saved")


def assert_is_whole(printed):
    """It is what one process finds for that many soups."""
    result = json.loads(printed)
    expected = engine.census(result["soups"], root=result["root"], workers=1).as_json()
    assert result | {"seconds": 0} == expected | {"seconds": 0}
    return result


def test_a_table_and_a_file(tmp_path):
    status, printed, told = run("--soups 3 --root benchseed -o out.json", tmp_path)
    assert (status, told) == (0, "")
    saved = assert_is_whole((tmp_path / "out.json").read_text())
    assert (saved["rule"], saved["symmetry"], saved["soups"]) == ("B3/S23", "C1", 3)
    [row] = [line.split() for line in printed.splitlines() if line.endswith("xq4_153")]
    assert row[:5] == [str(saved["counts"]["xq4_153"]), "Glider", "spaceship,", "c/4", "diagonal"]


def test_a_terminal_shows_progress_and_gets_its_cursor_back(tmp_path):
    screen, terminal = os.openpty()
    shown = bytearray()

    def shows(text):
        while select.select([screen], [], [], 0)[0]:
            shown.extend(os.read(screen, 1 << 16))
        return text in shown

    with started("--soups 1e9 --workers 1", tmp_path, terminal) as process:
        wait_until(lambda: shows(b" a second, ") and shows(b" to go"), "the progress bar")
        process.send_signal(signal.SIGINT)
        wait_until(lambda: shows(b"Stopped after"), "the last word")
        assert "Block" in ended(process)[1]
    assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l")
    os.close(screen)
    os.close(terminal)


def test_no_soup_is_lost_or_repeated_whoever_is_killed(tmp_path):
    endless = "--soups 1e9 --workers 2 --resume saved.json --json"
    with started(endless, tmp_path) as process:
        wait_for_more_soups(tmp_path)
        workers = psutil.Process(process.pid).children()
        assert len(workers) == 2
        process.kill()
        assert ended(process)[2] == ""  # which waits for the workers too, as they share its pipe

    with started(endless, tmp_path) as process:
        wait_for_more_soups(tmp_path)
        psutil.Process(process.pid).children()[0].kill()
        wait_for_more_soups(tmp_path)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        status, printed, told = ended(process)
    soups = json.loads(printed)["soups"]
    assert (status, soups) == (130, soups_saved(tmp_path))
    assert told.startswith(f"petri: Stopped after {soups:,} of 1,000,000,000 soups")
    assert told.count("\n") == 1

    status, printed, _ = run(f"--soups {soups + 5} --resume saved.json --json", tmp_path)
    assert (status, assert_is_whole(printed)["soups"]) == (0, soups + 5)


def test_a_file_of_version_1_goes_on(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "saved.json")
    status, printed, told = run("--soups 9 --resume saved.json --symmetry C4_1", tmp_path)
    assert (status, printed) == (1, "")
    assert "another --symmetry, C1" in told
    status, printed, _ = run("--soups 9 --resume saved.json --json", tmp_path)
    expected = engine.census(9, root="benchseed")
    result = json.loads(printed)
    assert (status, result["counts"], result["samples"]) == (0, expected.counts, expected.samples)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--soups many", "--soups takes a whole number"),
        ("--soups 1e9 --rule B2/S", "explodes"),
        ("--soups 1e9 -o out.png", "end its name in .json, .csv, .txt"),
        ("--soups 1e9 --resume no/saved.json", "there is no folder"),
        ("--soups 1e9 --workers 2 --scheduler 127.0.0.1:1", "not both"),
    ],
)
def test_refusals_are_one_line(petri, options, cause):
    assert_refused(petri(f"census {options}"), cause)


def test_a_cluster_that_loses_a_worker_and_then_its_scheduler(tmp_path):
    with Cluster(tmp_path) as cluster:
        options = f"--soups 1e12 --scheduler {cluster.address} --resume saved.json --json"
        with started(options, tmp_path) as process:
            assert "no workers" in process.stderr.readline()
            cluster.add_workers(2)
            wait_for_more_soups(tmp_path)
            with Client(cluster.address) as client:
                # It is killed with a batch in hand, and the scheduler holds only a few in all.
                tasks = client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))
                assert tasks < 50
                wait_until(lambda: all(client.processing().values()), "both to be at work")
                cluster.workers[0].kill()
                for _ in range(2):
                    wait_for_more_soups(tmp_path)
                beside = engine.census(30, root="k_", client=client)
            assert beside == engine.census(30, root="k_", workers=1)

            cluster.scheduler.kill()
            status, printed, told = ended(process)
    assert assert_is_whole(printed)["soups"] == soups_saved(tmp_path)
    assert status == 1
    assert told.splitlines()[1:] == ["petri: The connection to the Dask scheduler was lost."]
