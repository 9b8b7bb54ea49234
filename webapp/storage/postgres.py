"""A PostgreSQL database, which many machines can share. Only this module needs psycopg."""

import logging
import re
import time
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from threading import Semaphore
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus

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

_Connection = psycopg.Connection[Row]

_CONNECTIONS = 4  # in one process, and one more that listens
_CHANNEL = "petri_rooms"
_MIGRATION_LOCK = int.from_bytes(b"petri")
_SECONDS_BETWEEN_CLOCK_READINGS = 60
# The URL may override these.
_DEFAULTS = {
    "application_name": "petri",
    "connect_timeout": 5,
    "gssencmode": "disable",  # on macOS, looking for Kerberos tickets can crash a forked worker
    # These notice within half a minute that the server has vanished.
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
# A frozen worker must not keep a room locked, and a commit must be on disk whatever the default.
_SESSION = f"""
    SET lock_timeout = '{LOCK_TIMEOUT_SECONDS}s';
    SET idle_in_transaction_session_timeout = '{LOCK_TIMEOUT_SECONDS}s';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_BEGIN_WRITING = "BEGIN ISOLATION LEVEL READ COMMITTED"


class _Transaction(Transaction):
    def __init__(self, connection: _Connection) -> None:
        self._connection = connection

    def run(self, statement: str, *values: object) -> int:
        return self._connection.execute(_translated(statement), values).rowcount

    def run_many(self, statement: str, rows: Sequence[Row]) -> None:
        if rows:
            self._connection.cursor().executemany(_translated(statement), rows)

    def rows(self, query: str, *values: object) -> list[Row]:
        return self._connection.execute(_translated(query), values, binary=True).fetchall()

    def locking(self, query: str, *, skip_locked: bool = False) -> str:
        return f"{query} FOR UPDATE SKIP LOCKED" if skip_locked else f"{query} FOR UPDATE"

    def announce(self, topic: str) -> None:
        self.run("SELECT pg_notify(?, ?)", _CHANNEL, topic)


class Postgres(Database):
    """Keeps a few connections, and replaces those that a restart of the database has ended."""

    blob_type = "BYTEA"

    def __init__(self, url: str) -> None:
        self._parameters: dict[str, Any] = _DEFAULTS | _parsed(url) | {"client_encoding": "utf8"}
        self._idle: deque[_Connection] = deque()
        self._places = Semaphore(_CONNECTIONS)
        self._clock_offset = 0.0
        self._is_clock_reading_due = timeout(-1)
        self._last_reason: str | None = None

    def check(self) -> None:
        """Connect and prepare the tables, or raise a StoreError that tells the operator why not."""
        try:
            self._connect().close()
        except psycopg.Error as error:
            raise StoreError(f"The database cannot be used: {_reason_for(error)}") from None

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY") as transaction:
            yield transaction

    @contextmanager
    def writing(self, *, durable: bool = True) -> Iterator[Transaction]:
        options = "" if durable else "; SET LOCAL synchronous_commit = off"
        with self._transaction(_BEGIN_WRITING + options) as transaction:
            yield transaction

    @contextmanager
    def listening(self) -> Iterator[Listener]:
        with self._explained(), closing(self._connect()) as connection:
            connection.execute(f"LISTEN {_CHANNEL}")

            def wait(seconds: float) -> Collection[str]:
                return {each.payload for each in connection.notifies(timeout=seconds, stop_after=1)}

            yield wait

    def now(self) -> float:
        return time.time() + self._clock_offset

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Transaction]:
        with self._explained(), self._place():
            connection = self._begun(begin)
            try:
                if self._is_clock_reading_due():
                    self._read_clock(connection)
                yield _Transaction(connection)
                connection.commit()
                self._last_reason = None
            finally:
                self._take_back(connection)

    @contextmanager
    def _place(self) -> Iterator[None]:
        if not self._places.acquire(timeout=LOCK_TIMEOUT_SECONDS):
            raise psycopg.OperationalError("all connections are busy")
        try:
            yield
        finally:
            self._places.release()

    def _begun(self, begin: str) -> _Connection:
        """Return a connection in a new transaction. Beginning shows whether an idle one is dead."""
        with suppress(IndexError):
            while connection := self._idle.pop():
                try:
                    connection.execute(begin, prepare=False)
                except psycopg.Error:
                    connection.close()
                else:
                    return connection
        connection = self._connect()
        connection.execute(begin, prepare=False)
        return connection

    def _take_back(self, connection: _Connection) -> None:
        with suppress(psycopg.Error):
            connection.rollback()
        if connection.info.transaction_status == TransactionStatus.IDLE:
            self._idle.append(connection)
        else:
            connection.close()

    def _connect(self) -> _Connection:
        connection = psycopg.connect(autocommit=True, **self._parameters)
        try:
            connection.execute(_SESSION)
            if _version_of(_Transaction(connection)) < schema.VERSION:
                self._migrate(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _migrate(self, connection: _Connection) -> None:
        # The lock comes before the transaction, which then sees the tables of whoever came first.
        transaction = _Transaction(connection)
        transaction.run("SELECT pg_advisory_lock(?)", _MIGRATION_LOCK)
        with connection.transaction():
            schema.migrate(transaction, _version_of(transaction), self.blob_type)
            transaction.run("CREATE TABLE IF NOT EXISTS petri_version (version INTEGER NOT NULL)")
            transaction.run("DELETE FROM petri_version")
            transaction.run("INSERT INTO petri_version VALUES (?)", schema.VERSION)
        transaction.run("SELECT pg_advisory_unlock(?)", _MIGRATION_LOCK)

    def _read_clock(self, connection: _Connection) -> None:
        """Learn how far the database's clock is from this machine's, by the quickest of 3 tries."""
        readings = []
        for _ in range(3):
            asked = time.time()
            there = _Transaction(connection).value("SELECT date_part('epoch', clock_timestamp())")
            answered = time.time()
            readings.append((answered - asked, there - (asked + answered) / 2))
        _, self._clock_offset = min(readings)
        self._is_clock_reading_due = timeout(_SECONDS_BETWEEN_CLOCK_READINGS)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn psycopg's errors into a StoreError. The reason names hosts, so it is only logged."""
        try:
            yield
        except psycopg.Error as error:
            reason = _reason_for(error)
            if reason != self._last_reason:
                self._last_reason = reason
                _log.error("the database cannot be used: %s", reason)
            if isinstance(error, psycopg.errors.DiskFull):
                raise StoreFullError from None
            raise StoreError(
                tr("The server's database cannot be used just now. Try again in a moment.")
            ) from None


def _translated(statement: str) -> str:
    return statement.replace("%", "%%").replace("?", "%s")


def _version_of(transaction: Transaction) -> int:
    if transaction.value("SELECT to_regclass('petri_version') IS NULL"):
        return 0
    version: int = transaction.value("SELECT version FROM petri_version")
    schema.check_version(version)
    return version


def _reason_for(error: psycopg.Error) -> str:
    """Return an error's first line. The later ones may quote what someone has stored."""
    return " ".join(str(error).partition("\n")[0].split())


def _parsed(url: str) -> dict[str, Any]:
    """Return a URL's connection parameters, unless part of a password may have strayed among them.

    Errors quote hosts, ports and names, and libpq's own complaint would quote the whole URL.
    """
    url = url.strip()
    if re.fullmatch(r"postgres(ql)?://([^@/?]*@)?[^@]*", url):
        with suppress(psycopg.Error, UnicodeError):
            parameters = conninfo_to_dict(url)
            if re.fullmatch(r"[0-9,]*", str(parameters.get("port", ""))):
                return parameters
    raise StoreError(
        "A database's URL looks like postgresql://user:password@host:5432/name, and this one does "
        "not. In a password, write @ as %40, / as %2F, ? as %3F, % as %25 and a space as %20."
    )
