"""Ctrl-C as a request to stop, which work can honour at a tidy moment."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread


@contextmanager
def catching_ctrl_c() -> Iterator[Callable[[], bool]]:
    """Give a function that says whether Ctrl-C was pressed. Only the main thread ever hears it."""
    if current_thread() is not main_thread():
        yield lambda: False
        return
    presses = []
    previous = signal.signal(signal.SIGINT, lambda number, frame: presses.append(number))
    try:
        yield lambda: bool(presses)
    finally:
        signal.signal(signal.SIGINT, previous)
