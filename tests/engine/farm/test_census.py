"""`engine.census`, and how it shares soups among workers."""

import os
import random
import signal
import socket
import subprocess
import sys
from concurrent.futures import Future
from threading import Timer

import pytest

import engine
from engine.analysis.apgcodes import cells_of_apgcode
from engine.farm.batches import Counted, Search
from engine.farm.finds import find_of
from engine.farm.pools import dask_client
from engine.farm.sharing import share_out
from engine.farm.worker import Worker, WorkerLostError
from engine.rules import parse_rule
from engine.soups import Tally
from tests.support.server import ROOT
from tests.support.waiting import PATIENCE_SECONDS


def test_the_first_soups_leave_the_cells_that_golly_counts():
    # bgolly's populations at generation 6000. All that these soups leave keeps its population.
    totals = []
    for soups in (1, 2, 3):
        counts = engine.census(soups, root="benchseed").counts
        totals.append(sum(engine.named(code).population * count for code, count in counts.items()))
    assert totals == [344, 344 + 60, 344 + 60 + 18]


def test_a_script_with_no_main_guard_gets_the_same_census_from_workers(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import engine\n"
        "print('started')\n"
        "def step(cell, around): return int(sum(around) == 3 or (cell and sum(around) == 2))\n"
        "rule = engine.make_rule(step, name='Mine')\n"
        "print(engine.census(40, rule, 'k_', 'C2_4', workers=2).counts)\n"
    )
    ran = subprocess.run(
        [sys.executable, script],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        timeout=3 * PATIENCE_SECONDS,
        check=True,
    )
    expected = engine.census(40, root="k_", symmetry="C2_4", workers=1).counts
    assert (ran.stdout, ran.stderr) == (f"started\n{expected}\n", "")


@pytest.mark.skipif(os.name != "posix", reason="sends itself a signal")
def test_ctrl_c_returns_the_soups_so_far():
    engine.census(1)  # compiles
    usual = signal.getsignal(signal.SIGINT)

    def press_once_searching():
        if signal.getsignal(signal.SIGINT) is usual:
            Timer(0.05, press_once_searching).start()
        else:
            os.kill(os.getpid(), signal.SIGINT)

    press_once_searching()
    with pytest.warns(UserWarning, match="Stopped after"):
        stopped = engine.census(10**9, workers=1)
    assert stopped == engine.census(stopped.soups, root=stopped.root, workers=1)
    assert signal.getsignal(signal.SIGINT) is usual


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"soups": -1}, "soups is a whole number"),
        ({"soups": 1.5}, "soups is a whole number"),
        ({"workers": 0}, "workers is a whole number"),
        ({"root": "a\nb"}, "A root is a line"),
        ({"root": 7}, "A root is a line"),
        ({"symmetry": "C3"}, "no symmetry 'C3'"),
        ({"client": "tcp"}, "distributed.Client"),
        ({"client": "tcp", "workers": 2}, "not both"),
        ({"rule": "B3/S23:T20,20"}, "infinite plane"),
        ({"rule": "B2/S"}, "Seeds explodes"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(ValueError, match=cause):
        engine.census(**{"soups": 10**6} | options)


def test_a_census_shows_itself_and_keeps_its_root_as_text():
    census = engine.census(2, root="<b>")
    assert repr(census).startswith("<Census of 2 soups of B3/S23: ")
    assert "Block" in str(census)
    assert "<td>Block</td>" in census._repr_html_()
    assert "<b>" not in census._repr_html_()


class UnrulyPool:
    """Finishes one batch at a time, in any order, and loses each at most once."""

    def __init__(self):
        self.chance, self.queued, self.lost, self.most_out = random.Random(1), [], set(), 0
        self.out = 0

    def size(self):
        if self.queued:
            future, numbers = self.queued.pop(self.chance.randrange(len(self.queued)))
            if numbers not in self.lost and self.chance.random() < 0.3:
                self.lost.add(numbers)
                future.set_exception(WorkerLostError())
            else:
                future.set_result(Counted(Tally(len(numbers), unresolved=list(numbers)), 0.5))
        return 3

    def submit(self, function, search, numbers):
        self.queued.append((Future(), numbers))
        self.out += 1
        self.most_out = max(self.most_out, self.out)
        return self.queued[-1][0]

    def result_of(self, future):
        self.out -= 1
        return future.result()


def test_the_tally_is_always_of_the_first_soups_and_few_batches_are_out(monkeypatch):
    monkeypatch.setattr("engine.farm.sharing._POLL_SECONDS", 0)
    pool, tally = UnrulyPool(), Tally(5, unresolved=[0, 1, 2, 3, 4])
    for _ in share_out(pool, Search("", None, "", ""), tally, 1000):
        assert tally.unresolved == list(range(tally.soups))
    assert tally.soups == 1000
    assert len(pool.lost) > 100
    assert pool.most_out <= 60


def test_a_worker_passes_on_errors_and_starts_again_after_it_has_died():
    worker = Worker()
    try:
        first = worker.call(os.getpid)
        with pytest.raises(engine.RuleError, match="nonsense"):
            worker.call(parse_rule, "nonsense")
        assert worker.call(print, "this is no answer") is None
        with pytest.raises(WorkerLostError):
            worker.call(os._exit, 1)
        assert worker.call(os.getpid) not in (first, os.getpid())
    finally:
        worker.close()


@pytest.mark.parametrize(
    ("rule", "rle", "sort"),
    [
        ("B3/S23", "bo$2bo$3o!", "spaceship, c/4 diagonal"),
        ("B3/S23", "3o!", "oscillator, period 2"),
        ("/2/3", "2A$2B!", "spaceship, c orthogonal"),
        ("345/2/4", "2A$2B$2C!", "spaceship, c orthogonal"),
    ],
)
def test_a_code_gives_back_its_object(rule, rle, sort):
    world = engine.loads(f"x = 9, y = 9, rule = {rule}\n{rle}")
    [code] = engine.identify(world).census
    cells = cells_of_apgcode(code, world.rule)
    assert sorted(state for *_, state in cells) == sorted(it[2] for it in world.snapshot().cells)
    assert find_of(code, world.rule).sort == sort


def test_a_scheduler_that_is_not_there(monkeypatch):
    monkeypatch.setattr("engine.farm.pools._CONNECTING_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(ValueError, match="No Dask scheduler answers"), dask_client(address):
            pass


@pytest.mark.parametrize(
    ("rule", "code", "name"),
    [
        ("B36/S23", "xs4_33", "Block"),
        ("B36/S23", "xq4_153", "Glider"),
        ("B36/S245", "xp2_7", "Blinker"),
        ("B2c/S1", "xp2_7", ""),
        ("B2/S23H", "xs4_33", ""),
    ],
)
def test_an_object_has_its_name_from_life_if_it_runs_as_there(rule, code, name):
    assert find_of(code, parse_rule(rule)).name == name


def test_a_rule_that_dies_at_once_says_so_and_has_no_long_lived_soups():
    assert str(engine.census(5, "B8/S")).split("\n\n")[1:] == ["Every soup died out."]
