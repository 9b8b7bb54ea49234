"""The same tests run on each kind of database."""

from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from webapp.settings import Settings
from webapp.storage.opening import database_for


@pytest.fixture(params=["sqlite", "postgres"])
def settings(request, tmp_path):
    """Settings that name an empty database."""
    settings = Settings(tmp_path)
    if request.param == "sqlite":
        return settings
    return replace(settings, database_url=request.getfixturevalue("postgres").new_database())


@pytest.fixture
def connect(settings):
    """Open the test's database afresh, as another process would."""
    with ExitStack() as opened:
        yield lambda: opened.enter_context(closing(database_for(settings)))
