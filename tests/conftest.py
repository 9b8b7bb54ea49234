"""Fixtures that all the tests share."""

import gc
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

from tests.support import fuzzing
from tests.support.chromium import launch_arguments
from tests.support.golly import Golly, find_golly
from tests.support.postgres import Cluster, find_postgres
from tests.support.server import Server

# The same examples on every run, and no deadline: the first example compiles the kernels.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    max_examples=fuzzing.sample(150),
)
settings.load_profile("seeded")


def pytest_configure() -> None:
    # Tests start hundreds of Pythons. With no bytecode on disk, each would compile all of Petri.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # As the `petri` command has it: imports and Numba make many objects and little garbage.
    gc.set_threshold(50_000)
    # Browsers, drivers and servers wake each other all the time. On Linux they save a tenth of
    # their time if the one that is woken waits its turn. Child processes inherit this.
    if sys.platform == "linux":
        with suppress(OSError):  # some containers forbid it
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def pytest_collection_finish() -> None:
    gc.freeze()


def stop_and_check(*servers: Server) -> None:
    for server in servers:
        server.kill()
    for server in servers:
        assert not re.search(r"Traceback| ERROR .*\.py:", server.output), server.output


@pytest.fixture(scope="session")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """One server for all the tests that leave it running."""
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    stop_and_check(server)


@pytest.fixture
def start_server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Callable[..., Server]]:
    """Start servers of a test's own, to give them flags, kill them or restart them."""
    servers = []

    def start(*flags: str, **options) -> Server:
        servers.append(Server(tmp_path_factory.mktemp("server"), *flags, **options))
        return servers[-1]

    yield start
    stop_and_check(*servers)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args: dict) -> dict:
    return {**browser_type_launch_args, **launch_arguments()}


@pytest.fixture(scope="session")
def golly() -> Golly:
    golly = find_golly()
    if golly is None:
        reason = "Golly is not installed: put bgolly on the PATH, or set PETRI_BGOLLY"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return golly


@pytest.fixture(scope="session")
def postgres() -> Iterator[Cluster]:
    """One PostgreSQL for all tests. Each takes a database of its own, and leaves it running."""
    if not (find_postgres() and find_spec("psycopg")):
        reason = "PostgreSQL is not installed: it needs postgres on the PATH, and psycopg"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with Cluster() as cluster:
        yield cluster
