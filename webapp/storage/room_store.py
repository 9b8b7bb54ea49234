"""Live rooms in the database. A room is an ordered log, whose entries mean nothing here."""

import hashlib
import hmac
import logging
import math
import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from engine.errors import LimitError, PetriError
from engine.sentences import tr
from webapp.settings import MEGABYTE, Limits
from webapp.storage import usage
from webapp.storage.database import Database, Transaction
from webapp.storage.room_watcher import RoomInfo, RoomWatcher

_log = logging.getLogger("petri")

ID_LENGTH = 20  # 100 bits
CODE_LENGTH = 6
CODE_SECONDS = 2 * 3600
PRESENCE_SECONDS = 15.0
_ID_LETTERS = "abcdefghijklmnopqrstuvwxyz234567"
# No vowels, which would spell words, and nothing that looks like something else.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
_ID = re.compile(f"[{_ID_LETTERS}]{{{ID_LENGTH}}}")
_KEY = re.compile(r"[ -~]{1,128}")
_ENTRY_OVERHEAD_BYTES = 128  # about what its row and indexes take beside its content
_SECONDS_A_DAY = 24 * 3600


class UnknownRoomError(PetriError):
    """No room has an id or a join code. It may have ended or expired."""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or tr("There is no such room here. It may have ended."))


class StaleError(PetriError):
    """The log has grown since the caller read it."""


class NewRoom(NamedTuple):
    """A room's id, and its host's secret, of which only a hash is stored."""

    id: str
    secret: str


class JoinCode(NamedTuple):
    """A few letters that lead to a room for a while."""

    code: str
    expires_at: float


class Entry(NamedTuple):
    """A part of a log. Sequence numbers count from 1, without gaps."""

    seq: int
    key: str
    content: bytes
    time: float


class Snapshot(NamedTuple):
    """What stands for all the entries up to and including one."""

    seq: int
    content: bytes


class Log(NamedTuple):
    """What a reader lacks: a snapshot, if it must start from one, and the entries after that."""

    snapshot: Snapshot | None
    entries: list[Entry]
    last_seq: int


class Presence(NamedTuple):
    """The keys that are present, and the contents of those set since the stamp asked about."""

    stamp: int
    keys: frozenset[str]
    changed: dict[str, bytes]


class RoomStore:
    """Threads and processes may share one. All but `watch` and `now` block: see `off_thread`.

    A method that is given the id of no room raises an UnknownRoomError. Every write but a
    snapshot counts as activity, and so puts off the room's expiry.
    """

    def __init__(self, database: Database, limits: Limits) -> None:
        self._database = database
        self._limits = limits
        self._watcher = RoomWatcher(database)
        self._new_rooms = usage.SharedRateLimit("rooms", limits.rooms_an_hour, 3600)
        self._wrong_codes = usage.SharedRateLimit("codes", limits.wrong_codes_a_minute, 60)

    def now(self) -> float:
        """Return the seconds since 1970, by a clock on which all machines agree."""
        return self._database.now()

    def create(self, address: str, first_entries: Sequence[tuple[str, bytes]] = ()) -> NewRoom:
        """Make a room for someone at an address, or raise a LimitError."""
        usage.delete_expired(self._database)
        room = NewRoom(_random_text(_ID_LETTERS, ID_LENGTH), secrets.token_urlsafe(24))
        with self._database.writing() as transaction:
            if wait := self._new_rooms.use(transaction, address, self.now()):
                _log.warning("room refused: too many from one address")
                raise LimitError(
                    tr(
                        "Many rooms have been opened from here. Try again in {seconds} seconds.",
                        seconds=math.ceil(wait),
                    )
                )
            transaction.run(
                "INSERT INTO rooms (id, secret_hash, active_at, expires_at) VALUES (?, ?, ?, ?)",
                room.id,
                _hash_of(room.secret),
                *self._activity(),
            )
            self._append(transaction, room.id, first_entries, after=None)
            count = "UPDATE totals SET rooms = rooms + 1 WHERE rooms < ?"
            if not transaction.run(count, self._limits.rooms):
                _log.warning("room refused: all %d are in use", self._limits.rooms)
                raise LimitError(tr("This Petri has as many live rooms as it can keep. Try later."))
        return room

    def info(self, room_id: str) -> RoomInfo:
        """Return how far a room has come."""
        with self._database.reading() as transaction:
            return self._info(transaction, room_id)

    def is_host(self, room_id: str, secret: str) -> bool:
        """Say whether a secret is that of a room's host."""
        with self._database.reading() as transaction:
            self._info(transaction, room_id)
            stored = transaction.value("SELECT secret_hash FROM rooms WHERE id = ?", room_id)
        return hmac.compare_digest(stored, _hash_of(secret))

    def touch(self, room_id: str) -> None:
        """Put off a room's expiry."""
        with self._database.writing(durable=False) as transaction:
            self._touch(transaction, room_id)

    def delete(self, room_id: str) -> None:
        """Remove a room for good, with its log and its join codes."""
        with self._database.writing() as transaction:
            self._info(transaction, room_id, lock=True)
            usage.delete_rooms(transaction, {room_id: _bytes_of(transaction, room_id)})
            transaction.announce(room_id)

    def join_code(self, room_id: str) -> JoinCode:
        """Return a room's join code: a new one, if the last has less than half its time left."""
        with self._database.writing() as transaction:
            self._touch(transaction, room_id)
            query = "SELECT code, expires_at FROM join_codes WHERE room = ? AND expires_at > ?"
            if row := transaction.row(query, room_id, self.now() + CODE_SECONDS / 2):
                return JoinCode(*row)
            insert = "INSERT INTO join_codes VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
            while True:
                new = JoinCode(_random_text(_CODE_LETTERS, CODE_LENGTH), self.now() + CODE_SECONDS)
                if transaction.run(insert, new.code, room_id, new.expires_at):
                    return new

    def room_for_code(self, code: str, address: str) -> str:
        """Return the id of a code's room. Too many wrong codes from an address raise a LimitError.

        Right ones are not counted, as a whole class may share an address.
        """
        code = re.sub(r"[^A-Z0-9]", "", code[:100].upper())
        with self._database.writing(durable=False) as transaction:
            now = self.now()
            if wait := self._wrong_codes.use(transaction, address, now):
                raise LimitError(
                    tr(
                        "Many wrong codes have been tried from here. Try again in {seconds} "
                        "seconds, or use the room's link.",
                        seconds=math.ceil(wait),
                    )
                )
            room_id: str | None = transaction.value(
                "SELECT room FROM join_codes JOIN rooms ON rooms.id = room "
                "WHERE code = ? AND join_codes.expires_at > ? AND rooms.expires_at > ?",
                code,
                now,
                now,
            )
            if room_id:
                self._wrong_codes.give_back(transaction, address)
                return room_id
        usage.delete_expired(self._database)
        raise UnknownRoomError(
            tr("No room has that code. Check it, or ask the host for a new one.")
        )

    def append(self, room_id: str, key: str, content: bytes, after: int | None = None) -> int:
        """Add one entry, as `append_all` does."""
        return self.append_all(room_id, [(key, content)], after)[0]

    def append_all(
        self, room_id: str, entries: Sequence[tuple[str, bytes]], after: int | None = None
    ) -> list[int]:
        """Add keys and contents, all or none, and return their numbers once they are on disk.

        A key that the log already has keeps its entry and its number, so it is safe to try again
        after any error. If there is a new key, and `after` is given and is not the log's last
        number, this raises a StaleError.
        """
        with self._database.writing() as transaction:
            return self._append(transaction, room_id, entries, after)

    def read(self, room_id: str, after: int | None = None) -> Log:
        """Return what follows a sequence number, or with None all that a newcomer needs.

        That starts with the snapshot for a newcomer, and for a reader whose next entry is dropped.
        """
        with self._database.reading() as transaction:
            last_seq = self._info(transaction, room_id).last_seq
            if after is not None:
                entries = _entries_after(transaction, room_id, after)
                if len(entries) >= last_seq - after:
                    return Log(None, entries, last_seq)
            row = transaction.row("SELECT seq, content FROM room_snapshots WHERE room = ?", room_id)
            snapshot = Snapshot(*row) if row else None
            entries = _entries_after(transaction, room_id, snapshot.seq if snapshot else 0)
            return Log(snapshot, entries, last_seq)

    def save_snapshot(self, room_id: str, seq: int, content: bytes, drop_through: int = 0) -> bool:
        """Replace the snapshot unless a later one is there, and say whether it was replaced.

        Entries up to `drop_through` are then deleted, and their keys forgotten.
        """
        with self._database.writing() as transaction:
            if not drop_through <= seq <= self._info(transaction, room_id, lock=True).last_seq:
                raise ValueError("A snapshot must lie in the log, and cover all that is dropped.")
            query = "SELECT seq, length(content) FROM room_snapshots WHERE room = ?"
            old_seq, old_bytes = transaction.row(query, room_id) or (0, 0)
            if old_seq > seq:
                return False
            transaction.run(
                "INSERT INTO room_snapshots VALUES (?, ?, ?) "
                "ON CONFLICT (room) DO UPDATE SET seq = excluded.seq, content = excluded.content",
                room_id,
                seq,
                content,
            )
            dropped = "FROM room_entries WHERE room = ? AND seq <= ?"
            query = f"SELECT coalesce(sum(length(content) + {_ENTRY_OVERHEAD_BYTES}), 0) {dropped}"
            freed = old_bytes + transaction.value(query, room_id, drop_through)
            transaction.run(f"DELETE {dropped}", room_id, drop_through)
            self._count_bytes(transaction, room_id, len(content) - freed)
        return True

    def set_presence(
        self, room_id: str, contents: Mapping[str, bytes | None], seconds: float = PRESENCE_SECONDS
    ) -> None:
        """Set some keys for some seconds, or remove those with None. A crash may lose this.

        It is far cheaper to set many keys at once than one at a time.
        """
        with self._database.writing(durable=False) as transaction:
            last_stamp, now = self._touch(transaction, room_id).presence_stamp, self.now()
            # A count alone would repeat the stamps that a crash has lost, and readers have seen.
            stamp = max(last_stamp + 1, int(now * 1e6))
            transaction.run("UPDATE rooms SET presence_stamp = ? WHERE id = ?", stamp, room_id)
            delete = "DELETE FROM room_presence WHERE room = ? AND"
            transaction.run(f"{delete} expires_at <= ?", room_id, now)
            transaction.run_many(
                f"{delete} name = ?",
                [(room_id, _checked(key)) for key, content in contents.items() if content is None],
            )
            transaction.run_many(
                "INSERT INTO room_presence VALUES (?, ?, ?, ?, ?) ON CONFLICT (room, name) "
                "DO UPDATE SET stamp = excluded.stamp, expires_at = excluded.expires_at, "
                "content = excluded.content",
                [
                    (room_id, _checked(key), stamp, now + seconds, content)
                    for key, content in contents.items()
                    if content is not None
                ],
            )
            transaction.announce(room_id)

    def presence(self, room_id: str, since: int = 0, prefix: str = "") -> Presence:
        """Return the keys with a prefix. `since` is the stamp of the caller's last such answer."""
        with self._database.reading() as transaction:
            stamp = self._info(transaction, room_id).presence_stamp
            rows = transaction.rows(
                "SELECT name, CASE WHEN stamp > ? THEN content END FROM room_presence "
                f"WHERE room = ? AND expires_at > ? AND substr(name, 1, {len(prefix)}) = ?",
                since,
                room_id,
                self.now(),
                prefix,
            )
        changed = {key: content for key, content in rows if content is not None}
        return Presence(stamp, frozenset(key for key, _ in rows), changed)

    def watch(
        self, room_id: str, on_change: Callable[[RoomInfo | None], None]
    ) -> Callable[[], None]:
        """Have another thread call `on_change` soon, and after changes. Return what stops that.

        It hears None if the room is gone, and must be quick. Changes that come close together
        make one call, as do those made while the database could not be reached. A presence key
        that runs out makes none.
        """
        return self._watcher.watch(_checked_id(room_id), on_change)

    def _info(self, transaction: Transaction, room_id: str, *, lock: bool = False) -> RoomInfo:
        query = "SELECT last_seq, presence_stamp, expires_at FROM rooms WHERE id = ?"
        row = transaction.row(transaction.locking(query) if lock else query, _checked_id(room_id))
        if row is None or RoomInfo(*row).expires_at <= self.now():
            raise UnknownRoomError
        return RoomInfo(*row)

    def _touch(self, transaction: Transaction, room_id: str) -> RoomInfo:
        """Lock a room and put off its expiry. Return it as it was."""
        info = self._info(transaction, room_id, lock=True)
        statement = "UPDATE rooms SET active_at = ?, expires_at = ? WHERE id = ?"
        transaction.run(statement, *self._activity(), room_id)
        return info

    def _activity(self) -> tuple[float, float]:
        """Return the time, and when a room expires that is idle from now on."""
        now = self.now()
        return now, now + self._limits.room_idle_days * _SECONDS_A_DAY

    def _append(
        self,
        transaction: Transaction,
        room_id: str,
        entries: Sequence[tuple[str, bytes]],
        after: int | None,
    ) -> list[int]:
        head = last_seq = self._touch(transaction, room_id).last_seq
        numbers, added_bytes = [], 0
        for key, content in entries:
            query = "SELECT seq FROM room_entries WHERE room = ? AND client_key = ?"
            seq = transaction.value(query, room_id, _checked(key))
            if seq is None:
                if after not in (None, head):
                    raise StaleError(tr("The room has changed meanwhile."))
                seq = last_seq = last_seq + 1
                insert = "INSERT INTO room_entries VALUES (?, ?, ?, ?, ?)"
                transaction.run(insert, room_id, seq, key, content, self.now())
                added_bytes += len(content) + _ENTRY_OVERHEAD_BYTES
            numbers.append(seq)
        if last_seq > head:
            transaction.run("UPDATE rooms SET last_seq = ? WHERE id = ?", last_seq, room_id)
            self._count_bytes(transaction, room_id, added_bytes)
            transaction.announce(room_id)
        return numbers

    def _count_bytes(self, transaction: Transaction, room_id: str, more: int) -> None:
        before = _bytes_of(transaction, room_id)
        if more > 0 and before + more > self._limits.room_mb * MEGABYTE:
            raise LimitError(
                tr(
                    "A room here holds up to {megabytes} MB, and that would be more. Keep a copy "
                    "of the board to go on with it.",
                    megabytes=self._limits.room_mb,
                )
            )
        transaction.run("UPDATE rooms SET bytes = ? WHERE id = ?", before + more, room_id)
        counted = usage.counted_size(before + more) - usage.counted_size(before)
        usage.count_bytes(transaction, counted, self._limits.store_mb * MEGABYTE)


def _entries_after(transaction: Transaction, room_id: str, seq: int) -> list[Entry]:
    query = (
        "SELECT seq, client_key, content, appended_at FROM room_entries "
        "WHERE room = ? AND seq > ? ORDER BY seq"
    )
    return [Entry(*row) for row in transaction.rows(query, room_id, seq)]


def _bytes_of(transaction: Transaction, room_id: str) -> int:
    return int(transaction.value("SELECT bytes FROM rooms WHERE id = ?", room_id))


def _random_text(letters: str, length: int) -> str:
    return "".join(secrets.choice(letters) for _ in range(length))


def _hash_of(secret: str) -> str:
    """A secret is long and random, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _checked_id(room_id: str) -> str:
    if not _ID.fullmatch(room_id):
        raise UnknownRoomError
    return room_id


def _checked(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise PetriError("A key is 1 to 128 printable ASCII characters.")
    return key
