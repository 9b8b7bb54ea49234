"""Learning that rooms have changed, whichever process changed them."""

import logging
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from threading import Lock, Thread
from typing import NamedTuple

from engine.jobs import timeout
from webapp.storage.database import Database, Listener, StoreError

_log = logging.getLogger("petri")

_SECONDS_TO_LISTEN = 0.02  # how long a new watch may wait for its first call
_SECONDS_BETWEEN_FULL_CHECKS = 5.0  # nothing announces that a room has expired
_FIRST_RETRY_SECONDS = 0.05
_LONGEST_RETRY_SECONDS = 1.0
_ROOMS_IN_A_QUERY = 500


class RoomInfo(NamedTuple):
    """How far a room's log and presence have come, and when it ends if it stays idle."""

    last_seq: int
    presence_stamp: int
    expires_at: float


@dataclass(eq=False)
class _Watch:
    room_id: str
    on_change: Callable[[RoomInfo | None], None]
    is_new: bool = True
    seen: RoomInfo | None = None


class RoomWatcher:
    """One thread and one connection for all of a process's rooms, while any is watched."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = Lock()
        self._watches: set[_Watch] = set()
        self._is_running = False

    def watch(
        self, room_id: str, on_change: Callable[[RoomInfo | None], None]
    ) -> Callable[[], None]:
        """Do what `RoomStore.watch` says."""
        watch = _Watch(room_id, on_change)
        with self._lock:
            self._watches.add(watch)
            if not self._is_running:
                self._is_running = True
                Thread(target=self._run, name="room-watcher", daemon=True).start()

        def stop() -> None:
            with self._lock:
                self._watches.discard(watch)

        return stop

    def _run(self) -> None:
        pause = _FIRST_RETRY_SECONDS
        while self._should_go_on():
            try:
                with self._database.listening() as listener:
                    pause = _FIRST_RETRY_SECONDS
                    self._follow(listener)
            except Exception as error:  # noqa: BLE001 - no other thread would take over
                if not isinstance(error, StoreError):  # which the database has logged
                    _log.exception("The watcher of rooms failed")
                time.sleep(pause)
                pause = min(2 * pause, _LONGEST_RETRY_SECONDS)

    def _should_go_on(self) -> bool:
        with self._lock:
            self._is_running = bool(self._watches)
            return self._is_running

    def _follow(self, listener: Listener) -> None:
        """Report changes until no room is watched."""
        changed: Collection[str] | None = None  # any may have, while nobody was listening
        is_full_check_due = timeout(_SECONDS_BETWEEN_FULL_CHECKS)
        while watches := self._current_watches():
            if is_full_check_due():
                changed, is_full_check_due = None, timeout(_SECONDS_BETWEEN_FULL_CHECKS)
            if changed is not None:
                watches = [each for each in watches if each.is_new or each.room_id in changed]
            for start in range(0, len(watches), _ROOMS_IN_A_QUERY):
                self._report(watches[start : start + _ROOMS_IN_A_QUERY])
            changed = listener(_SECONDS_TO_LISTEN)

    def _current_watches(self) -> list[_Watch]:
        with self._lock:
            return list(self._watches)

    def _report(self, watches: list[_Watch]) -> None:
        with self._database.reading() as transaction:
            rows = transaction.rows(
                "SELECT id, last_seq, presence_stamp, expires_at FROM rooms "
                f"WHERE expires_at > ? AND id IN ({', '.join('?' * len(watches))})",
                self._database.now(),
                *(watch.room_id for watch in watches),
            )
        infos = {room_id: RoomInfo(*rest) for room_id, *rest in rows}
        for watch in watches:
            info = infos.get(watch.room_id)
            if watch.is_new or info != watch.seen:
                watch.is_new, watch.seen = False, info
                try:
                    watch.on_change(info)
                except Exception:  # noqa: BLE001 - one room must not stop the news of all
                    _log.exception("A room's watch failed")
