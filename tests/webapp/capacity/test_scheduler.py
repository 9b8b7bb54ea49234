"""The scheduler, with jobs that wait, fail, last and block."""

import math
from threading import Event

import pytest

from engine import memory
from engine.jobs import Wait, sleep
from tests.support.waiting import PATIENCE_SECONDS, wait_until
from webapp.capacity import scheduler


def answer(value):
    yield from sleep(0.001)
    return value


def test_a_result_and_an_error_reach_the_caller():
    def fail():
        yield
        raise KeyError("lost")

    assert scheduler.submit(answer(7)).result(PATIENCE_SECONDS) == 7
    with pytest.raises(KeyError, match="lost"):
        scheduler.submit(fail()).result(PATIENCE_SECONDS)


def test_waking_ends_a_wait_even_if_it_comes_first():
    running, go_on = Event(), Event()

    def job():
        running.set()
        go_on.wait(PATIENCE_SECONDS)
        yield Wait(math.inf)
        return "woken"

    task = scheduler.submit(job())
    assert running.wait(PATIENCE_SECONDS)
    task.wake()
    go_on.set()
    assert task.result(PATIENCE_SECONDS) == "woken"


@pytest.mark.parametrize("progress", [None, Wait(math.inf)])
def test_an_endless_job_lets_others_run_and_is_closed_when_cancelled(progress):
    running, closed = Event(), Event()

    def endless():
        try:
            while True:
                running.set()
                yield progress
        finally:
            closed.set()

    task = scheduler.submit(endless())
    assert running.wait(PATIENCE_SECONDS)
    assert scheduler.submit(answer(1)).result(PATIENCE_SECONDS) == 1
    task.cancel()
    assert closed.wait(PATIENCE_SECONDS)


def test_slices_that_block_hold_up_nothing_else():
    release, blocked = Event(), []

    def block():
        blocked.append(True)
        yield None if release.wait(PATIENCE_SECONDS) else pytest.fail("never released")

    tasks = [scheduler.submit(block()) for _ in range(12)]
    wait_until(lambda: len(blocked) == len(tasks), "every job to begin")
    assert scheduler.submit(answer(1)).result(PATIENCE_SECONDS) == 1
    release.set()
    assert [task.result(PATIENCE_SECONDS) for task in tasks] == [None] * len(tasks)


def test_each_job_sees_its_own_budget():
    def job():
        yield from sleep(0.01)
        return memory.BUDGET.get()

    budgets = [object(), None, object()]
    tasks = [scheduler.submit(job(), budget) for budget in budgets]
    assert [task.result(PATIENCE_SECONDS) for task in tasks] == budgets
