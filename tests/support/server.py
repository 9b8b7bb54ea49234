"""A real Petri server in a process of its own."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from tests.support.waiting import wait_until

ROOT = Path(__file__).parents[2]
PETRI = [sys.executable, "-m", "webapp"]


class Server:
    """Starts on a free loopback port. `flags` come last, so they override the defaults."""

    def __init__(
        self, folder: Path, *flags: str, env: Mapping[str, str] | None = None, hosted: bool = False
    ) -> None:
        self._command = ["host"] if hosted else ["serve", "--no-browser"]
        self.data_dir = folder / "data"
        self._log = folder / "server.log"
        self._flags = flags
        # The library must be the same whether or not this machine has Golly.
        self._env = {**os.environ, "PETRI_GOLLY": "off", **(env or {})}
        self._log.touch()
        self._start(port=0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()

    @property
    def output(self) -> str:
        """All that the server has printed, across restarts."""
        return self._log.read_text()

    @property
    def port(self) -> int:
        return urlsplit(self.url).port

    def kill(self) -> None:
        """End it as a crash would, with no chance to tidy up."""
        if self._command == ["host"] and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()

    def restart(self, *more_flags: str) -> None:
        """Start again on the same port and data folder."""
        self._flags += more_flags
        url = self.url
        self.kill()
        self._start(self.port)
        assert self.url == url, "another program took the port"

    def _start(self, port: int) -> None:
        flags = ["--port", str(port), "--data-dir", str(self.data_dir)]
        seen = len(self.output)
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*PETRI, *self._command, *flags, *self._flags],
                cwd=ROOT,
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=self._command == ["host"],  # so that its workers die with it
            )

        def address() -> re.Match[str] | None:
            assert self.process.poll() is None, f"the server stopped:\n{self.output}"
            return re.search(r"(http://[^/\s]+)/.*\n", self.output[seen:])

        try:
            self.url = wait_until(address, "the server's address")[1]
        except BaseException:
            self.kill()
            raise
