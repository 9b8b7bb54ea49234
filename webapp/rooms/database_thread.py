"""A room's traffic with the database, on a thread of its own so that boards never wait for it."""

import logging
import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from threading import Event, Lock, Thread
from time import sleep

from engine.errors import LimitError, PetriError
from webapp.rooms import records
from webapp.storage.database import StoreError, StoreFullError
from webapp.storage.room_store import Log, Presence, RoomStore, UnknownRoomError
from webapp.storage.room_watcher import RoomInfo

_log = logging.getLogger("petri")

_SECONDS_BETWEEN_RETRIES = 0.25
_SECONDS_BETWEEN_PRESENCE_CHECKS = 5.0  # nothing announces that a key has run out


@dataclass
class PendingRecord:
    """A record on its way to the log."""

    key: str
    content: bytes
    seq: int | None = None  # once it is on disk
    is_settled: bool = False  # whether it has been applied or refused
    error: PetriError | None = None


class RoomGone:
    """Says that the room has ended, or never was."""


# A pending record is one that the database refused. After an exception nothing more comes.
Update = Log | Presence | PendingRecord | RoomGone | Exception


class DatabaseThread:
    """Writes what it is given, and reads changes into `updates`. It retries during an outage."""

    def __init__(self, store: RoomStore, room_id: str, on_update: Callable[[], None]) -> None:
        self.name = secrets.token_hex(8)  # tells this process's writes from others'
        self.updates: deque[Update] = deque()
        self._store = store
        self._id = room_id
        self._on_update = on_update
        self._keys = count()
        self._lock = Lock()
        self._queue: deque[PendingRecord] = deque()
        self._presence: dict[tuple[str, float], bytes | None] = {}  # by key and lifetime
        self._snapshot: tuple[int, bytes, int] | None = None
        self._info: RoomInfo | None = None  # the last that was announced
        self._seq: int | None = None
        self._stamp = 0
        self._is_closing = False
        self._wakeup = Event()

    def start(self) -> None:
        """Begin to read."""
        Thread(target=self._run, name="room-database", daemon=True).start()

    def append(self, record: records.AnyRecord) -> PendingRecord:
        """Send a record to the log."""
        pending = PendingRecord(f"{self.name}-{next(self._keys)}", records.encode(record))
        self._queue.append(pending)
        self._wakeup.set()
        return pending

    def set_presence(self, key: str, content: bytes | None, seconds: float) -> None:
        """Set a key for some seconds, or remove it."""
        with self._lock:
            self._presence[key, seconds] = content
        self._wakeup.set()

    def save_snapshot(self, seq: int, content: bytes, drop_through: int) -> None:
        """Store a snapshot, and drop the entries up to one."""
        self._snapshot = seq, content, drop_through
        self._wakeup.set()

    def close(self) -> None:
        """Write what is left, and stop."""
        self._is_closing = True
        self._wakeup.set()

    def _run(self) -> None:
        try:
            stop_watching = self._store.watch(self._id, self._on_change)
            try:
                self._sync_until_closed()
            finally:
                stop_watching()
        except UnknownRoomError:
            self._publish(RoomGone())
        except Exception as error:  # noqa: BLE001 - the room must not wait for a dead thread
            self._publish(error)

    def _sync_until_closed(self) -> None:
        while True:
            self._wakeup.clear()
            is_last = self._is_closing
            try:
                self._sync()
            except StoreError:
                self._wakeup.set()
                sleep(_SECONDS_BETWEEN_RETRIES)
            if is_last:
                return
            if not self._wakeup.wait(_SECONDS_BETWEEN_PRESENCE_CHECKS):
                self._info = None

    def _on_change(self, info: RoomInfo | None) -> None:
        self._info = info
        self._wakeup.set()

    def _sync(self) -> None:
        """Edits go first, as someone is waiting for them."""
        info = self._info
        batch = list(self._queue.copy())  # other threads may append meanwhile
        if batch:
            self._append(batch)
        if batch or self._seq is None or not info or info.last_seq > self._seq:
            log = self._store.read(self._id, self._seq)
            self._seq = log.last_seq
            self._publish(log)
        for _ in batch:
            self._queue.popleft()
        self._write_presence()
        if not info or info.presence_stamp > self._stamp:
            presence = self._store.presence(self._id, self._stamp)
            self._stamp = presence.stamp
            self._publish(presence)
        snapshot, self._snapshot = self._snapshot, None
        if snapshot:
            try:
                self._store.save_snapshot(self._id, *snapshot)
            except (LimitError, StoreFullError) as error:
                _log.warning("a room's snapshot was not stored: %s", error)

    def _append(self, batch: list[PendingRecord]) -> None:
        batch = [pending for pending in batch if not (pending.seq or pending.error)]
        try:
            numbers = self._store.append_all(self._id, [(p.key, p.content) for p in batch])
        except (LimitError, StoreFullError) as error:
            if len(batch) == 1:
                batch[0].error = error
                self._publish(batch[0])
                return
            for pending in batch:  # one may be too large, and the rest fit
                self._append([pending])
            return
        for pending, seq in zip(batch, numbers, strict=True):
            pending.seq = seq

    def _write_presence(self) -> None:
        with self._lock:
            waiting, self._presence = self._presence, {}
        try:
            for seconds in {seconds for _, seconds in waiting}:
                contents = {key: waiting[key, each] for key, each in waiting if each == seconds}
                self._store.set_presence(self._id, contents, seconds)
        except StoreError:
            with self._lock:
                self._presence = waiting | self._presence
            raise

    def _publish(self, update: Update) -> None:
        self.updates.append(update)
        self._on_update()
