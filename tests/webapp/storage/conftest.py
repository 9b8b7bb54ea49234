"""The same tests run on each kind of database."""

import pytest

from webapp.storage.sqlite import Sqlite


@pytest.fixture
def connect(tmp_path):
    """Open the test's database afresh, as another process would."""
    return lambda: Sqlite(tmp_path)
