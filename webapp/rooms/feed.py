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
class Ticket:
    """A record on its way to the log."""

    key: str
    content: bytes
    seq: int | None = None  # once it is on disk
    is_settled: bool = False  # whether it has been applied or refused
    error: PetriError | None = None


class Gone:
    """Says that the room has ended, or never was."""


News = Log | Presence | Ticket | Gone  # a ticket is one that the database refused


class Feed:
    """Writes what it is given, and reads what is new into `news`. While the database is away, it
    keeps trying."""

    def __init__(self, store: RoomStore, room_id: str, on_news: Callable[[], None]) -> None:
        self.name = secrets.token_hex(8)  # tells this process's writes from others'
        self.news: deque[News] = deque()
        self._store = store
        self._id = room_id
        self._on_news = on_news
        self._keys = count()
        self._lock = Lock()
        self._tickets: deque[Ticket] = deque()
        self._presence: dict[tuple[str, float], bytes | None] = {}  # by key and lifetime
        self._snapshot: tuple[int, bytes, int] | None = None
        self._info: RoomInfo | None = None  # the last that was announced
        self._seq: int | None = None
        self._stamp = 0
        self._is_closing = False
        self._stirred = Event()

    def start(self) -> None:
        """Begin to read."""
        Thread(target=self._run, name="room-feed", daemon=True).start()

    def append(self, record: records.AnyRecord) -> Ticket:
        """Send a record to the log."""
        ticket = Ticket(f"{self.name}-{next(self._keys)}", records.encode(record))
        self._tickets.append(ticket)
        self._stirred.set()
        return ticket

    def set_presence(self, key: str, content: bytes | None, seconds: float) -> None:
        """Set a key for some seconds, or remove it."""
        with self._lock:
            self._presence[key, seconds] = content
        self._stirred.set()

    def save_snapshot(self, seq: int, content: bytes, drop_through: int) -> None:
        """Store a snapshot, and drop the entries up to one."""
        self._snapshot = seq, content, drop_through
        self._stirred.set()

    def close(self) -> None:
        """Write what is left, and stop."""
        self._is_closing = True
        self._stirred.set()

    def _run(self) -> None:
        try:
            stop_watching = self._store.watch(self._id, self._on_change)
            try:
                self._exchange_until_closed()
            finally:
                stop_watching()
        except UnknownRoomError:
            self._tell(Gone())

    def _exchange_until_closed(self) -> None:
        while True:
            self._stirred.clear()
            is_last = self._is_closing
            try:
                self._exchange()
            except StoreError:
                self._stirred.set()
                sleep(_SECONDS_BETWEEN_RETRIES)
            if is_last:
                return
            if not self._stirred.wait(_SECONDS_BETWEEN_PRESENCE_CHECKS):
                self._info = None

    def _on_change(self, info: RoomInfo | None) -> None:
        self._info = info
        self._stirred.set()

    def _exchange(self) -> None:
        """Edits go first, as someone is waiting for them."""
        info = self._info
        tickets = [self._tickets[index] for index in range(len(self._tickets))]
        if tickets:
            self._append(tickets)
        if tickets or self._seq is None or not info or info.last_seq > self._seq:
            log = self._store.read(self._id, self._seq)
            self._seq = log.last_seq
            self._tell(log)
        for _ in tickets:
            self._tickets.popleft()
        self._write_presence()
        if not info or info.presence_stamp > self._stamp:
            presence = self._store.presence(self._id, self._stamp)
            self._stamp = presence.stamp
            self._tell(presence)
        snapshot, self._snapshot = self._snapshot, None
        if snapshot:
            try:
                self._store.save_snapshot(self._id, *snapshot)
            except (LimitError, StoreFullError) as error:
                _log.warning("a room's snapshot was not stored: %s", error)

    def _append(self, tickets: list[Ticket]) -> None:
        tickets = [ticket for ticket in tickets if not (ticket.seq or ticket.error)]
        try:
            numbers = self._store.append_all(self._id, [(t.key, t.content) for t in tickets])
        except (LimitError, StoreFullError) as error:
            if len(tickets) == 1:
                tickets[0].error = error
                self._tell(tickets[0])
                return
            for ticket in tickets:  # one may be too large, and the rest fit
                self._append([ticket])
            return
        for ticket, seq in zip(tickets, numbers, strict=True):
            ticket.seq = seq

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

    def _tell(self, news: News) -> None:
        self.news.append(news)
        self._on_news()
