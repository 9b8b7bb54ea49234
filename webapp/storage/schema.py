"""The tables, as the steps from each version to the next. Add a step; never change one."""

from engine.sentences import tr
from webapp.storage.database import StoreError, Transaction

_LINKS = ["CREATE TABLE links (id TEXT PRIMARY KEY, content {blob} NOT NULL)"]

_ROOMS = [
    """CREATE TABLE rooms (
        id TEXT PRIMARY KEY,
        secret_hash TEXT NOT NULL,
        active_at DOUBLE PRECISION NOT NULL,
        expires_at DOUBLE PRECISION NOT NULL,
        last_seq BIGINT NOT NULL DEFAULT 0,
        presence_stamp BIGINT NOT NULL DEFAULT 0,
        bytes BIGINT NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE room_entries (
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        seq BIGINT NOT NULL,
        client_key TEXT NOT NULL,
        content {blob} NOT NULL,
        appended_at DOUBLE PRECISION NOT NULL,
        PRIMARY KEY (room, seq),
        UNIQUE (room, client_key)
    )""",
    """CREATE TABLE room_snapshots (
        room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
        seq BIGINT NOT NULL,
        content {blob} NOT NULL
    )""",
    """CREATE TABLE room_presence (
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        name TEXT NOT NULL,
        stamp BIGINT NOT NULL,
        expires_at DOUBLE PRECISION NOT NULL,
        content {blob} NOT NULL,
        PRIMARY KEY (room, name)
    )""",
    """CREATE TABLE join_codes (
        code TEXT PRIMARY KEY,
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        expires_at DOUBLE PRECISION NOT NULL
    )""",
    "CREATE INDEX join_codes_by_room ON join_codes (room)",
    "CREATE TABLE rate_limits (id TEXT PRIMARY KEY, paid_until DOUBLE PRECISION NOT NULL)",
    "CREATE TABLE totals (bytes BIGINT NOT NULL, rooms BIGINT NOT NULL)",
    "INSERT INTO totals SELECT coalesce(sum(length(content)), 0), 0 FROM links",
]

_STEPS = [_LINKS, _ROOMS]
VERSION = len(_STEPS)


def check_version(version: int) -> None:
    """Refuse a database that this release might damage."""
    if version > VERSION:
        raise StoreError(tr("The database was written by a newer Petri. Upgrade to use it."))


def migrate(transaction: Transaction, version: int, blob_type: str) -> None:
    """Bring the tables of some version up to date. The caller keeps other processes out."""
    check_version(version)
    for step in _STEPS[version:]:
        for statement in step:
            transaction.run(statement.format(blob=blob_type))
