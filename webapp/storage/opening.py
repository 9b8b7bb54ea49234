"""Choosing the database. PostgreSQL's library is imported only for those who use it."""

from typing import TYPE_CHECKING

from webapp.settings import Settings
from webapp.storage.database import Database, StoreError
from webapp.storage.sqlite import Sqlite

if TYPE_CHECKING:
    from webapp.storage.postgres import Postgres


def database_for(settings: Settings) -> Database:
    """Return a server's database, without connecting to it yet."""
    return postgres(settings.database_url) if settings.database_url else Sqlite(settings.data_dir)


def postgres(url: str) -> "Postgres":
    """Return the database at a URL, without connecting to it yet."""
    try:
        from webapp.storage.postgres import Postgres
    except ImportError:
        raise StoreError(
            "PostgreSQL needs psycopg. In the checkout: pip install '.[postgres]'"
        ) from None
    return Postgres(url)
