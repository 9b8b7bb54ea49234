"""The progress bar of a long command."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

INTERRUPTED_STATUS = 128 + signal.SIGINT


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """Gives a function that shows a share done and some words, if there is a terminal to do it."""
    if not sys.stderr.isatty():
        yield lambda done, words: None
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = (BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), "{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=1)
        yield lambda done, words: progress.update(task, completed=done, description=words)
