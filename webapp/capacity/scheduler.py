"""One scheduler a process runs every job, a slice at a time.

A single thread, the loop, watches the sockets and runs the slices, because threads that compete
for the interpreter's lock spend more time waking than working. Each round of the loop runs all
tasks that have woken, and then one slice of long work. So under overload rounds grow longer,
and all boards slow evenly.

Some work cannot be sliced, such as compiling. If a slice overruns, a watchdog starts a new loop
thread and leaves the old one to finish it. That task then runs on a pool for a while.
"""

import heapq
import logging
import math
import selectors
import socket
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context, ContextVar
from enum import Enum
from functools import cache, partial
from itertools import count
from threading import Event, Lock, Thread, get_ident
from time import sleep
from typing import Any, Generic, TypeVar

from engine.clock import monotonic, work_time
from engine.jobs import Job, Wait
from engine.memory import BUDGET, Budget

_log = logging.getLogger(__name__)

T = TypeVar("T")

_SLICE_SECONDS = 0.002  # a job is resumed until it waits, or has worked so long
_OVERRUN_SECONDS = 0.02
_SECONDS_ON_THE_POOL = 1.0
_POOL_THREADS = 8
_CROWD = 8  # sockets written to in one round
_SECONDS_FOR_ANSWERS = 0.004
_TICK_SECONDS = 1 / 60  # timers are rounded up to this, so that one waking serves many

CURRENT_TASK: ContextVar["Task[Any] | None"] = ContextVar("task", default=None)


class Priority(Enum):
    """A task's share of the time for long work."""

    NORMAL = 3
    BACKGROUND = 1


class Task(Future[T], Generic[T]):
    """A job on the scheduler. It can be cancelled until it ends, and stops after its slice."""

    def __init__(self, job: Job[T], budget: Budget | None, priority: Priority) -> None:
        super().__init__()
        self.job = job
        self.priority = priority
        self.context = Context()
        self.context.run(BUDGET.set, budget)
        self.context.run(CURRENT_TASK.set, self)
        self.is_waiting = True
        self.is_woken = False  # since its last slice began
        self.wakes_at = math.inf
        self.virtual_time = 0.0  # its long work so far, divided by its share
        self.pooled_until = 0.0

    def wake(self) -> None:
        """End the job's `Wait`, or skip its next one. Any thread may call this."""
        _scheduler().wake(self)

    def cancel(self) -> bool:
        """Close the job instead of resuming it."""
        cancelled = super().cancel()
        self.wake()
        return cancelled

    def run_slice(self) -> float | None:
        """Work for a moment. Return the seconds to wait then, or None if the job has ended."""
        deadline = monotonic() + _SLICE_SECONDS
        try:
            while not self.cancelled():
                progress = next(self.job)
                if isinstance(progress, Wait):
                    return progress.seconds
                if monotonic() > deadline:
                    return 0
            self.job.close()
        except StopIteration as end:
            with suppress(InvalidStateError):  # cancelled meanwhile
                self.set_result(end.value)
        except Exception as error:  # noqa: BLE001 - it is raised to whoever asks for the result
            with suppress(InvalidStateError):
                self.set_exception(error)
        return None


class _Scheduler:
    def __init__(self) -> None:
        self._lock = Lock()
        self._woken: deque[Task[Any]] = deque()
        # Two heaps. The middle number keeps tasks with equal keys in order of arrival.
        self._working: list[tuple[float, int, Task[Any]]] = []
        self._timers: list[tuple[float, int, Task[Any]]] = []
        self._arrivals = count()
        self._virtual_time = 0.0
        self._calls: deque[Callable[[], None]] = deque()
        self._selector = selectors.DefaultSelector()
        self._bell, self._bell_push = socket.socketpair()
        self._bell_push.setblocking(False)
        self._selector.register(self._bell, selectors.EVENT_READ, lambda _: self._bell.recv(4096))
        self._pool = ThreadPoolExecutor(_POOL_THREADS, "slow-slice")
        self._slice: tuple[int, float] | None = None  # the loop thread's id, and when it began
        self._is_selecting = False
        self._has_worked = Event()
        Thread(target=self._loop, name="scheduler", daemon=True).start()
        Thread(target=self._watchdog, name="watchdog", daemon=True).start()

    def wake(self, task: Task[Any]) -> None:
        with self._lock:
            task.is_woken = True
            if task.is_waiting:
                task.is_waiting = False
                self._woken.append(task)
                self._ring()

    def call_soon(self, call: Callable[[], None]) -> None:
        with self._lock:
            self._calls.append(call)
            self._ring()

    def watch(self, sock: socket.socket, events: int, on_ready: Callable[[int], None]) -> None:
        self.call_soon(partial(self._change_watch, sock, events, on_ready))

    def _ring(self) -> None:
        """Get the loop out of `select`."""
        if self._is_selecting:
            self._is_selecting = False
            with suppress(BlockingIOError):
                self._bell_push.send(b"\0")

    def _loop(self) -> None:
        while True:
            self._poll()
            for _ in range(len(self._woken)):
                if not self._run(self._woken.popleft()):
                    return
            if self._working:
                with self._lock:
                    self._virtual_time, _, task = heapq.heappop(self._working)
                if not self._run(task):
                    return

    def _poll(self) -> None:
        """Serve the sockets and the timers, first waiting for one if there is nothing to do."""
        is_crowded = len(self._calls) >= _CROWD
        while self._calls:
            _guarded(self._calls.popleft())
        with self._lock:
            self._is_selecting = not (self._woken or self._working or self._calls)
            wakes_at = self._timers[0][0] if self._timers else monotonic() + 3600
            timeout = wakes_at - monotonic() if self._is_selecting else 0
        if is_crowded and timeout > 0:
            # Many pages are about to answer. Waking once for all of them costs far less.
            sleep(min(timeout, _SECONDS_FOR_ANSWERS))
            timeout = 0
        ready = self._selector.select(timeout)
        self._is_selecting = False
        for key, events in ready:
            _guarded(key.data, events)
        with self._lock:
            now = monotonic()
            while self._timers and self._timers[0][0] <= now:
                wakes_at, _, task = heapq.heappop(self._timers)
                if task.wakes_at == wakes_at:
                    task.wakes_at = math.inf
                    if task.is_waiting:
                        task.is_waiting = False
                        self._woken.append(task)

    def _change_watch(
        self, sock: socket.socket, events: int, on_ready: Callable[[int], None]
    ) -> None:
        with suppress(KeyError):
            self._selector.unregister(sock)
        if events:
            self._selector.register(sock, events, on_ready)
        else:
            on_ready(0)

    def _run(self, task: Task[Any]) -> bool:
        """Give a task a slice, and say whether this thread is still the loop."""
        now = monotonic()
        if now < task.pooled_until:
            self._pool.submit(self._run_slice, task)
            return True
        self._slice = mine = get_ident(), now
        if not self._has_worked.is_set():
            self._has_worked.set()
        self._run_slice(task)
        with self._lock:
            if self._slice is not mine:
                return False
            self._slice = None
        return True

    def _run_slice(self, task: Task[Any]) -> None:
        task.is_woken = False
        began = work_time()
        wait = task.context.run(task.run_slice)
        if wait is None:
            task.context.run(CURRENT_TASK.set, None)  # a cycle would keep its result in memory
            return
        worked, now = work_time() - began, monotonic()
        if worked > _OVERRUN_SECONDS:
            task.pooled_until = now + _SECONDS_ON_THE_POOL
        with self._lock:
            if wait == 0:
                start = max(task.virtual_time, self._virtual_time)
                task.virtual_time = start + min(worked, _OVERRUN_SECONDS) / task.priority.value
                heapq.heappush(self._working, (task.virtual_time, next(self._arrivals), task))
            elif task.is_woken:
                self._woken.append(task)
            else:
                task.is_waiting = True
                self._set_timer(task, now + wait)
            self._ring()

    def _set_timer(self, task: Task[Any], due: float) -> None:
        """Wake a task no later than a time. An earlier timer stands, as waking early is allowed."""
        if due < task.wakes_at - _TICK_SECONDS:
            task.wakes_at = math.ceil(due / _TICK_SECONDS) * _TICK_SECONDS
            heapq.heappush(self._timers, (task.wakes_at, next(self._arrivals), task))

    def _watchdog(self) -> None:
        while self._has_worked.wait():
            self._has_worked.clear()
            sleep(_OVERRUN_SECONDS)
            with self._lock:
                if not self._slice:
                    continue
                self._has_worked.set()
                if monotonic() - self._slice[1] > _OVERRUN_SECONDS:
                    self._slice = None
                    Thread(target=self._loop, name="scheduler", daemon=True).start()


def _guarded(call: Callable[..., object], *arguments: object) -> None:
    try:
        call(*arguments)
    except Exception:  # noqa: BLE001 - one socket must not stop all boards
        _log.exception("A socket failed")


# Made on first use, so that each forked worker has its own.
_create = cache(_Scheduler)
_creating = Lock()


def _scheduler() -> _Scheduler:
    with _creating:
        return _create()


def submit(
    job: Job[T], budget: Budget | None = None, priority: Priority = Priority.NORMAL
) -> Task[T]:
    """Start a job, from any thread. Its `Wait`s may end early, so it must check what it awaits."""
    task = Task(job, budget, priority)
    task.wake()
    return task


def call_soon(call: Callable[[], None]) -> None:
    """Have the loop make a quick call at the end of its round."""
    _scheduler().call_soon(call)


def watch(sock: socket.socket, events: int, on_ready: Callable[[int], None]) -> None:
    """Have the loop call `on_ready` with those of some selector events that a socket has.

    With no events it calls `on_ready(0)` once, when it has let go of the socket.
    """
    _scheduler().watch(sock, events, on_ready)
