"""A real PostgreSQL on loopback, in a folder that is thrown away."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Self

from tests.support.nginx import free_port
from tests.support.waiting import wait_until

PASSWORD = "correct-horse-battery"


def find_postgres() -> Path | None:
    """Return the folder of the server's programs. Debian keeps them off the PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, folders)])
    program = shutil.which("postgres", path=path)
    return Path(program).resolve().parent if program and os.name == "posix" else None


class Cluster:
    """A server that asks for a password, and whose databases belong to an ordinary user."""

    def __init__(self, *, fsync: bool = False) -> None:
        self._fsync = fsync
        self._programs = find_postgres()
        self._numbers = count()
        self.port = free_port()
        # Not pytest's folder, which only its owner may enter: PostgreSQL refuses to run as root.
        self._folder = Path(tempfile.mkdtemp(prefix="petri-postgres-"))
        self._run_as = {"cwd": self._folder}
        if os.geteuid() == 0:
            self._run_as |= {"user": 65534, "group": 65534, "extra_groups": []}
            os.chown(self._folder, 65534, 65534)
        (self._folder / "password").write_text(PASSWORD)
        (self._folder / "password").chmod(0o644)
        options = ["--username=admin", "--pwfile=password", "--auth=scram-sha-256", "--no-locale"]
        command = [self._programs / "initdb", "--no-sync", *options, "data"]
        done = subprocess.run(command, capture_output=True, text=True, check=False, **self._run_as)
        assert done.returncode == 0, done.stderr
        self.start()
        self.administer(f"CREATE USER petri PASSWORD '{PASSWORD}'")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    def new_database(self) -> str:
        """Return the URL of an empty database."""
        name = f"test{next(self._numbers)}"
        self.administer(f"CREATE DATABASE {name} OWNER petri")
        return self._url("petri", name)

    def administer(self, statement: str) -> None:
        import psycopg

        with psycopg.connect(self._url("admin", "postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def start(self) -> None:
        import psycopg

        settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "shared_buffers": "16MB",
            # Only a power cut could tell. Commits still have to be written to survive a crash.
            "fsync": "on" if self._fsync else "off",
            # The most careless default, which Petri has to override.
            "synchronous_commit": "off",
        }
        options = [f"--{name}={value}" for name, value in settings.items()]
        log = self._folder / "log"
        with log.open("a") as output:
            self._process = subprocess.Popen(
                [self._programs / "postgres", "-D", "data", *options],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                **self._run_as,
            )

        def answers() -> bool:
            assert self._process.poll() is None, log.read_text()
            with suppress(psycopg.OperationalError):
                self.administer("SELECT 1")
                return True
            return False

        wait_until(answers, "PostgreSQL")

    def crash(self) -> None:
        """End all its processes at once, with nothing written out. The next start must recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def _url(self, user: str, database: str) -> str:
        return f"postgresql://{user}:{PASSWORD}@127.0.0.1:{self.port}/{database}"
