"""Another Python process that calls functions for this one.

It is not one of `multiprocessing`'s, which on Windows and macOS run the main script again, are
stopped by the terminal's Ctrl-C, and outlive a parent that is killed. This one talks over its
standard input and output, and ends when those close.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from engine.errors import LimitError
from engine.sentences import tr

T = TypeVar("T")

_NICENESS = 10
_PROGRAM = f"from {__name__} import serve; serve()"


class WorkerLostError(LimitError):
    """A worker's process ended before it answered."""


class Worker:
    """Makes one call at a time. Its process starts with the first, and again after it has ended."""

    def __init__(self, *, gives_way: bool = False) -> None:
        self._gives_way = gives_way  # to other programs that want the processor
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Return or raise what a module's function does."""
        process = self._process = self._process or _start(self._gives_way)
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump((function, arguments), process.stdin)
            process.stdin.flush()
            result: T
            result, error = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            raise WorkerLostError(
                tr("A searching process was ended from outside, perhaps for want of memory.")
            ) from None
        if error:
            raise error
        return result

    def kill(self) -> None:
        """End the process, from any thread. A call that is under way raises a WorkerLostError."""
        if process := self._process:
            process.kill()

    def close(self) -> None:
        """End the process between calls, and wait until it has gone."""
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # its pipe may be broken
                process.kill()


def _start(gives_way: bool) -> subprocess.Popen[bytes]:
    # It must import this same engine, even if the working folder has changed since.
    paths = [str(path) or str(Path(__file__).parents[2]) for path in sys.path]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"}
    # In a process group of its own, it does not hear Ctrl-C.
    options: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if gives_way else 0
        options = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority}
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", _PROGRAM],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        **options,
    )
    if gives_way and sys.platform != "win32":
        with suppress(OSError):  # it may already have less
            os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
    return process


def serve() -> None:
    """Answer the parent's calls until it has gone."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # Printing must not spoil an answer.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    with suppress(EOFError, OSError, pickle.UnpicklingError), answers:
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(_outcome(function, arguments), answers)
            answers.flush()


def _outcome(function: Callable[..., T], arguments: tuple[Any, ...]) -> tuple[T | None, Any]:
    try:
        return function(*arguments), None
    except Exception as error:  # noqa: BLE001 - the parent raises it
        return None, error
