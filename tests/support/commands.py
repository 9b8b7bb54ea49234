"""The `petri` command, in a process of its own."""

import os
import shlex
import subprocess
from pathlib import Path

from tests.support.server import PETRI, ROOT
from tests.support.waiting import PATIENCE_SECONDS


def environment(**variables: str) -> dict[str, str]:
    return os.environ | {"PYTHONPATH": str(ROOT), "TERM": "xterm"} | variables


def launch(
    command: str, folder: Path, stdin: str = "", **variables: str
) -> subprocess.CompletedProcess[str]:
    """Run a command to its end."""
    return subprocess.run(
        [*PETRI, *shlex.split(command)],
        input=stdin,
        cwd=folder,
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )


def assert_refused(done: subprocess.CompletedProcess[str], cause: str) -> None:
    """It failed, printed nothing, and gave the cause in one plain line."""
    assert done.returncode in (1, 2)
    assert done.stdout == ""
    [line] = done.stderr.splitlines()
    assert line.startswith("petri: ")
    assert cause in line
