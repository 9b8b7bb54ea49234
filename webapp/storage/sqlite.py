"""The default database: one file, which the processes of one machine share."""

import logging
import os
import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from urllib.parse import quote

from engine.jobs import timeout
from engine.sentences import tr
from webapp.storage import schema
from webapp.storage.database import (
    LOCK_TIMEOUT_SECONDS,
    Database,
    Listener,
    Row,
    StoreError,
    StoreFullError,
    Transaction,
)

_log = logging.getLogger("petri")

_SECONDS_BETWEEN_TRIES = 0.005
_SECONDS_BETWEEN_POLLS = 0.015


class _Transaction(Transaction):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, statement: str, *values: object) -> int:
        return self._connection.execute(statement, values).rowcount

    def run_many(self, statement: str, rows: Sequence[Row]) -> None:
        self._connection.executemany(statement, rows)

    def rows(self, query: str, *values: object) -> list[Row]:
        return self._connection.execute(query, values).fetchall()

    def locking(self, query: str, *, skip_locked: bool = False) -> str:
        return query  # a writer has the whole database to itself

    def announce(self, topic: str) -> None:
        """Listeners notice every commit."""


class Sqlite(Database):
    """Each transaction has a connection of its own, so an idle database is whole in its file."""

    blob_type = "BLOB"

    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / "links.sqlite3"
        # SQLite waits for its lock in ever longer sleeps. Threads do better to queue here.
        self._writer = Lock()

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._prepared() as connection:
            connection.execute("BEGIN")
            yield _Transaction(connection)

    @contextmanager
    def writing(self, *, durable: bool = True) -> Iterator[Transaction]:
        with self._prepared() as connection, self._turn_to_write(), connection:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            connection.execute("BEGIN IMMEDIATE")
            yield _Transaction(connection)

    def look_up(self, query: str, *values: object) -> Row | None:
        def select(options: str) -> Row | None:
            with self._connect(options) as connection:
                has_tables = _version_of(connection) > 0
                return _Transaction(connection).row(query, *values) if has_tables else None

        with _explained():
            if not self.path.exists():
                return None
            try:
                return select("mode=rw")
            except sqlite3.OperationalError:
                # Even reading makes files beside a database in WAL mode, unless it is immutable.
                # That misses rows that a crash has left in the log.
                row = select("immutable=1")
                log = self.path.with_name(f"{self.path.name}-wal")
                if row is None and log.exists() and log.stat().st_size:
                    raise
                return row

    @contextmanager
    def listening(self) -> Iterator[Listener]:
        with self._prepared() as connection:
            seen = _data_version(connection)

            def wait(seconds: float) -> Collection[str] | None:
                nonlocal seen
                time.sleep(min(seconds, _SECONDS_BETWEEN_POLLS))
                before, seen = seen, _data_version(connection)
                return () if seen == before else None

            yield wait

    def now(self) -> float:
        return time.time()

    def close(self) -> None:
        """No connection is kept idle."""

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        if not self._writer.acquire(timeout=LOCK_TIMEOUT_SECONDS):
            raise sqlite3.OperationalError("database is locked")
        try:
            yield
        finally:
            self._writer.release()

    @contextmanager
    def _prepared(self) -> Iterator[sqlite3.Connection]:
        """Connect, creating or migrating the database if need be."""
        with _explained():
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._connect("mode=rwc") as connection:
                if _version_of(connection) < schema.VERSION:
                    self._migrate(connection)
                yield connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        _switch_to_wal(connection)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            transaction = _Transaction(connection)
            # Another process may have come first. And version 1 made its table before it set
            # its number, so a crash may have come between.
            has_links = transaction.value("SELECT count(*) FROM sqlite_master WHERE name = 'links'")
            schema.migrate(transaction, max(_version_of(connection), has_links), self.blob_type)
            connection.execute(f"PRAGMA user_version = {schema.VERSION}")

    def _connect(self, options: str) -> closing[sqlite3.Connection]:
        # Windows' network paths need an empty authority before them.
        path = quote(os.fsencode(self.path.absolute().as_posix()), safe="/:")
        uri = f"file://{'' if path.startswith('/') else '/'}{path}?{options}"
        return closing(sqlite3.connect(uri, LOCK_TIMEOUT_SECONDS, isolation_level=None, uri=True))


@contextmanager
def _explained() -> Iterator[None]:
    """Turn what goes wrong with the disk or the database into a StoreError."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        _log.error("the database cannot be used: %s", reason)
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            raise StoreFullError from error
        raise StoreError(
            tr("The server's database cannot be used: {reason}.", reason=reason)
        ) from error


def _version_of(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    schema.check_version(version)
    return version


def _data_version(connection: sqlite3.Connection) -> int:
    """Return a number that changes whenever another connection commits."""
    version: int = connection.execute("PRAGMA data_version").fetchone()[0]
    return version


def _switch_to_wal(connection: sqlite3.Connection) -> None:
    """Unlike other statements, this fails at once if another process is doing the same."""
    is_late = timeout(LOCK_TIMEOUT_SECONDS)
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or is_late():
                raise
            time.sleep(_SECONDS_BETWEEN_TRIES)
