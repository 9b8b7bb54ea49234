"""What the stores need of a database. They write SQL that SQLite and PostgreSQL both take."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from typing import Any

from engine.errors import PetriError
from engine.sentences import tr

Row = tuple[Any, ...]
LOCK_TIMEOUT_SECONDS = 10

# Waits for news, at most some seconds. Returns the topics announced, or None if any may have been.
Listener = Callable[[float], Collection[str] | None]


class StoreError(PetriError):
    """The database cannot be read or written."""


class StoreFullError(StoreError):
    """The disk is full, or the database holds as much as it may."""

    def __init__(self) -> None:
        super().__init__(
            tr(
                "This Petri has no room to store more. Its earlier links still work, and you can "
                "export this board as a file."
            )
        )


class Transaction(ABC):
    """Statements that happen whole or not at all. Each `?` in one stands for a value."""

    @abstractmethod
    def run(self, statement: str, *values: object) -> int:
        """Return the number of rows that a statement changes."""

    @abstractmethod
    def run_many(self, statement: str, rows: Sequence[Row]) -> None:
        """Run a statement once with each row of values."""

    @abstractmethod
    def rows(self, query: str, *values: object) -> list[Row]:
        """Return all that a query finds."""

    def row(self, query: str, *values: object) -> Row | None:
        """Return the first row that a query finds, if any."""
        return next(iter(self.rows(query, *values)), None)

    def value(self, query: str, *values: object) -> Any:
        """Return the first value that a query finds, or None."""
        row = self.row(query, *values)
        return row[0] if row else None

    @abstractmethod
    def locking(self, query: str, *, skip_locked: bool = False) -> str:
        """Return a query whose rows no one else can change until this transaction ends."""

    @abstractmethod
    def announce(self, topic: str) -> None:
        """Tell every process's listener of a topic, once this transaction is committed."""


class Database(ABC):
    """Threads may share one. It connects, and creates or migrates its tables, when first used.

    All but `now` may block, and raise a StoreError if the database cannot be used.
    """

    blob_type: str

    @abstractmethod
    def reading(self) -> AbstractContextManager[Transaction]:
        """Begin a transaction that sees the database as it is at one moment."""

    @abstractmethod
    def writing(self, *, durable: bool = True) -> AbstractContextManager[Transaction]:
        """Begin a transaction. A durable one is on disk when its block ends."""

    def look_up(self, query: str, *values: object) -> Row | None:
        """Return a row of a table that every version has, even if nothing can be written."""
        with self.reading() as transaction:
            return transaction.row(query, *values)

    @abstractmethod
    def listening(self) -> AbstractContextManager[Listener]:
        """Hear what is announced from now on."""

    @abstractmethod
    def now(self) -> float:
        """Return the seconds since 1970 by the database's clock, on which all machines agree."""

    @abstractmethod
    def close(self) -> None:
        """Let go of idle connections."""
