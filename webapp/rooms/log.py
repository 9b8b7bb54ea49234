"""A room's state as this process has read it, and adding to its log."""

import math

import msgspec
from msgspec import Struct

from engine import formats
from engine.errors import PetriError
from engine.jobs import Job, Wait
from webapp.rooms import records
from webapp.rooms.database_thread import DatabaseThread, PendingRecord
from webapp.rooms.replay import Shortcut
from webapp.rooms.state import RoomState
from webapp.storage.room_store import Log

_RECORDS_BETWEEN_SNAPSHOTS = 200


class UnknownOutcomeError(Exception):
    """A record is in the log, but was read only as part of a snapshot."""


class _Snapshot(Struct):
    """The state, and the fields of a `Shortcut` to its board."""

    state: RoomState
    entries: list[int]
    skipped: set[int]
    entry: int
    patterns: list[str]


class RoomLog:
    """The state changes only by what is read from the log, so it is the same in every process."""

    def __init__(self, database: DatabaseThread, snapshot_bytes: int) -> None:
        self.state = RoomState()
        self.authors: set[int] = set()  # of the changes read since the room last cleared this
        self._database = database
        self._snapshot_bytes = snapshot_bytes  # of records, after which a snapshot is due
        self._pending: dict[str, PendingRecord] = {}
        self._snapshot: _Snapshot | None = None  # the last that was read, until it is used
        self._snapshot_seq = 0
        self._bytes_since_snapshot = 0

    def post(self, record: records.AnyRecord) -> PendingRecord:
        """Send a record to the log."""
        pending = self._database.append(record)
        self._pending[pending.key] = pending
        return pending

    def commit(self, record: records.AnyRecord) -> Job[int]:
        """Return a record's place once it is on disk and applied, or raise why it was refused."""
        self.state.check(record)
        pending = self.post(record)
        while not pending.is_settled:
            yield Wait(math.inf)
        if pending.error:
            raise pending.error
        if not pending.seq:
            raise UnknownOutcomeError
        return pending.seq

    def read(self, log: Log) -> None:
        """Apply what has been added to the log."""
        if log.snapshot:
            self._snapshot = msgspec.json.decode(log.snapshot.content, type=_Snapshot)
            self.state, self._snapshot_seq = self._snapshot.state, log.snapshot.seq
            for pending in list(self._pending.values()):
                if pending.seq and pending.seq <= log.snapshot.seq:
                    pending.seq = None
                    self.settle(pending)
        for entry in log.entries:
            record, error = records.decode(entry.content), None
            try:
                self.state.apply(record, entry.seq, entry.time)
            except PetriError as refusal:
                error = refusal
            if isinstance(record, records.Change):
                self.authors.add(record.member)
            self._bytes_since_snapshot += len(entry.content)
            if own := self._pending.get(entry.key):
                own.error = error
                self.settle(own)

    def settle(self, pending: PendingRecord) -> None:
        """Let whoever waits for a record go on."""
        pending.is_settled = True
        self._pending.pop(pending.key, None)

    def take_shortcut(self) -> Shortcut | None:
        """Return the shortcut that came with a snapshot, once."""
        snapshot, self._snapshot = self._snapshot, None
        if not snapshot:
            return None
        patterns = list(map(formats.read_stored, snapshot.patterns))
        return Shortcut(snapshot.entries, snapshot.skipped, snapshot.entry, patterns)

    @property
    def has_grown(self) -> bool:
        """Whether anything has been logged since the last snapshot."""
        return self.state.seq > self._snapshot_seq

    @property
    def needs_snapshot(self) -> bool:
        """Whether the log has grown long since the last one."""
        is_long = self.state.seq - self._snapshot_seq >= _RECORDS_BETWEEN_SNAPSHOTS
        return is_long or self._bytes_since_snapshot > self._snapshot_bytes

    def save_snapshot(self, shortcut: Shortcut | None) -> None:
        """Store the state. The records since the snapshot before stay, for readers who lag."""
        entries, skipped, entry, patterns = shortcut or Shortcut([], set(), 0, [])
        texts = list(map(formats.compact, patterns))
        if sum(map(len, texts)) > 2 * self._snapshot_bytes:
            texts = []
        content = msgspec.json.encode(_Snapshot(self.state, entries, skipped, entry, texts))
        self._database.save_snapshot(self.state.seq, content, self._snapshot_seq)
        self._snapshot_seq, self._bytes_since_snapshot = self.state.seq, 0
