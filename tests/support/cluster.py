"""A real Dask scheduler and worker processes, on loopback."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Self

from tests.support.server import ROOT
from tests.support.waiting import wait_until

_ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    """Starts as the docs say, but with no nanny to replace a worker that dies."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.workers: list[subprocess.Popen] = []
        file = folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port", "0", "--scheduler-file", str(file))
        try:
            wait_until(lambda: file.exists() and file.read_text().endswith("}"), "the scheduler")
        except BaseException:
            self.__exit__()
            raise
        self.address = json.loads(file.read_text())["address"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for process in [*self.workers, self.scheduler]:
            process.kill()
            process.wait()

    def add_workers(self, count: int) -> None:
        """Start some, and wait until the scheduler knows them."""
        expected = self._log().count("Register worker") + count
        for _ in range(count):
            self.workers.append(self._dask("worker", self.address, "--nthreads", "1", "--no-nanny"))
        wait_until(lambda: self._log().count("Register worker") >= expected, "the workers")

    def _log(self) -> str:
        return (self._folder / "dask.log").read_text()

    def _dask(self, *arguments: str) -> subprocess.Popen:
        with (self._folder / "dask.log").open("a") as log:
            return subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *_ON_LOOPBACK],
                cwd=self._folder,
                env=os.environ
                | {"PYTHONPATH": str(ROOT), "DASK_TEMPORARY_DIRECTORY": str(self._folder)},
                stdout=log,
                stderr=log,
            )
