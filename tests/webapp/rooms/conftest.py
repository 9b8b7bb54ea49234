from contextlib import ExitStack

import pytest

from tests.conftest import stop_and_check
from tests.support.rooms import RoomClient
from tests.support.server import Server


@pytest.fixture(scope="package")
def pair(tmp_path_factory):
    """Two processes on one database, with limits that tests can reach."""
    limits = ["--max-room-undo", "10", "--max-room-guests", "4", "--max-room-edit-kb", "16"]
    first = Server(tmp_path_factory.mktemp("first"), *limits)
    second = Server(tmp_path_factory.mktemp("second"), *limits, "--data-dir", str(first.data_dir))
    yield first, second
    stop_and_check(first, second)


@pytest.fixture
def connect():
    """Opens pages, and closes them after the test."""
    with ExitStack() as stack:
        yield lambda server, room, *secrets, **options: stack.enter_context(
            RoomClient(server.url, room["id"], *secrets, **options)
        )
