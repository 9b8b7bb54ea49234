"""Quotas that are counted in the database, and so across all workers and machines.

To keep clear of deadlocks, a transaction locks a rate limit first, then a link or a room, and
the totals last.
"""

import hashlib
import ipaddress
from dataclasses import dataclass

from webapp.storage.database import Database, StoreFullError, Transaction

# A room is counted in whole blocks, so that few of its appends need the totals' lock.
_ROOM_BLOCK_BYTES = 1 << 14


@dataclass(frozen=True)
class SharedRateLimit:
    """So many uses from one address in so many seconds, which may all come at once."""

    name: str
    uses: int
    seconds: float

    def use(self, transaction: Transaction, address: str, now: float) -> float:
        """Count a use and return 0, or return the seconds to wait until one is allowed."""
        row_id = self._row_id(address)
        # This locks the row, whether it is new or not.
        transaction.run(
            "INSERT INTO rate_limits VALUES (?, 0) "
            "ON CONFLICT (id) DO UPDATE SET paid_until = rate_limits.paid_until",
            row_id,
        )
        paid_until = transaction.value("SELECT paid_until FROM rate_limits WHERE id = ?", row_id)
        owed: float = max(0.0, paid_until - now) + self._interval
        # The margin is for callers that read the clock in one order and got the lock in another.
        if owed > self.seconds + self._interval / 10:
            return owed - self.seconds
        transaction.run("UPDATE rate_limits SET paid_until = ? WHERE id = ?", now + owed, row_id)
        return 0

    def give_back(self, transaction: Transaction, address: str) -> None:
        """Take back the use that this transaction has counted."""
        statement = "UPDATE rate_limits SET paid_until = paid_until - ? WHERE id = ?"
        transaction.run(statement, self._interval, self._row_id(address))

    @property
    def _interval(self) -> float:
        return self.seconds / self.uses

    def _row_id(self, address: str) -> str:
        digest = hashlib.sha256(_network_of(address).encode(errors="replace")).hexdigest()
        return f"{self.name}:{digest[:32]}"


def _network_of(address: str) -> str:
    """Return what counts as one visitor. With IPv6, each has a whole network to choose from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def count_bytes(transaction: Transaction, more: int, most: int) -> None:
    """Add to the bytes stored, or raise a StoreFullError if they would grow past the most."""
    if more < 0:
        transaction.run("UPDATE totals SET bytes = bytes + ?", more)
    elif more > 0:
        statement = "UPDATE totals SET bytes = bytes + ? WHERE bytes + ? <= ?"
        if not transaction.run(statement, more, more, most):
            raise StoreFullError


def counted_size(room_bytes: int) -> int:
    """Return what a room of some bytes adds to the bytes stored."""
    blocks = (room_bytes + _ROOM_BLOCK_BYTES - 1) // _ROOM_BLOCK_BYTES
    return blocks * _ROOM_BLOCK_BYTES


def delete_rooms(transaction: Transaction, sizes: dict[str, int]) -> None:
    """Delete locked rooms, given with their bytes, and all that belongs to them."""
    for room_id in sizes:
        transaction.run("DELETE FROM rooms WHERE id = ?", room_id)
    if sizes:
        freed = sum(map(counted_size, sizes.values()))
        transaction.run("UPDATE totals SET bytes = bytes - ?, rooms = rooms - ?", freed, len(sizes))


def delete_expired(database: Database) -> None:
    """Free what has had its time. Queries already pass over it, so this can wait until needed."""
    with database.writing(durable=False) as transaction:
        now = database.now()
        for table, key, time in (
            ("rate_limits", "id", "paid_until"),
            ("join_codes", "code", "expires_at"),
        ):
            query = f"SELECT {key} FROM {table} WHERE {time} <= ?"
            expired = transaction.locking(query, skip_locked=True)
            transaction.run(f"DELETE FROM {table} WHERE {key} IN ({expired})", now)
    with database.writing(durable=False) as transaction:
        query = "SELECT id, bytes FROM rooms WHERE expires_at <= ?"
        idle = transaction.rows(transaction.locking(query, skip_locked=True), now)
        delete_rooms(transaction, dict(idle))
