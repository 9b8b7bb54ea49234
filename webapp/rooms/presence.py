"""Who is in a room and where they point, across processes. None of it is in the log."""

import msgspec
from msgspec import Struct

from engine.clock import monotonic
from webapp.protocol.rooms import Sight
from webapp.rooms.database_thread import DatabaseThread
from webapp.storage.room_store import PRESENCE_SECONDS, Presence

Cursor = tuple[str, str] | None

_SECONDS_BETWEEN_UPDATES = 0.1
_SECONDS_BETWEEN_HEARTBEATS = PRESENCE_SECONDS / 3


class Attempt(Struct, frozen=True):
    """A guest's copy of a challenge."""

    challenge: int
    member: int
    text: str
    picture: bytes
    solved: bool


class RoomPresence:
    """Each process stores its members' cursors under one key, and reads the others'."""

    def __init__(self, database: DatabaseThread, keep_seconds: float) -> None:
        self.cursors: dict[int, Cursor] = {}  # of all who are here, as of the last `update`
        self.sight: Sight | None = None
        self.attempts: dict[int, Attempt] = {}  # by member, and perhaps at an earlier challenge
        self._database = database
        self._keep_seconds = keep_seconds
        self._key = f"here/{database.name}"
        self._local: dict[int, Cursor] = {}
        self._remote: dict[str, dict[int, Cursor]] = {}
        self._stored: dict[int, Cursor] | None = None
        self._stored_attempts: set[str] = set()  # their keys
        self._new_sight: Sight | None = None
        self._is_stale = False
        self._updated_at = self._stored_at = -PRESENCE_SECONDS

    @property
    def members(self) -> set[int]:
        """Those who are here now."""
        return set(self._local).union(*self._remote.values())

    def point(self, member: int, cursor: Cursor) -> None:
        """Note that a member is on this process, and where they point."""
        self._local[member] = cursor
        self._is_stale = True

    def forget(self, member: int) -> None:
        """Note that a member has left this process."""
        self._local.pop(member, None)
        self._is_stale = True

    def lead(self, sight: Sight) -> None:
        """Note where the host is looking."""
        self._new_sight, self._is_stale = sight, True

    def hand_in(self, attempt: Attempt) -> None:
        """Store an attempt in place of its member's last."""
        self.attempts[attempt.member], self._is_stale = attempt, True
        self._keep(f"attempt/{attempt.member}", attempt)

    def has_solved(self, member: int, challenge: int) -> bool:
        """Say whether a member's attempt is a solution to a challenge."""
        attempt = self.attempts.get(member)
        return bool(attempt and attempt.solved and attempt.challenge == challenge)

    def clear_attempts(self) -> None:
        """Drop all attempts."""
        for member in self.attempts:
            self._database.set_presence(f"attempt/{member}", None, self._keep_seconds)

    def read(self, presence: Presence) -> None:
        """Take in what other processes have stored."""
        for key, content in presence.changed.items():
            if key == "sight":
                self.sight = msgspec.json.decode(content, type=Sight)
            elif key.startswith("attempt/"):
                attempt = msgspec.json.decode(content, type=Attempt)
                self._stored_attempts.add(key)
                if not self.has_solved(attempt.member, attempt.challenge):
                    self.attempts[attempt.member] = attempt
            elif key != self._key:
                self._remote[key] = msgspec.json.decode(content, type=dict[int, Cursor])
        self._remote = {key: each for key, each in self._remote.items() if key in presence.keys}
        for key in self._stored_attempts - presence.keys:
            self.attempts.pop(int(key.removeprefix("attempt/")), None)
        self._stored_attempts &= presence.keys
        self._is_stale = True

    @property
    def seconds_to_wait(self) -> float:
        """The time until `update` has something to do."""
        due = self._stored_at + _SECONDS_BETWEEN_HEARTBEATS
        if self._is_stale:
            due = min(due, self._updated_at + _SECONDS_BETWEEN_UPDATES)
        return max(0, due - monotonic())

    def update(self) -> None:
        """Bring `cursors` up to date, and store this process's part."""
        now = self._updated_at = monotonic()
        self._is_stale = False
        self.cursors = {}
        for part in (*self._remote.values(), self._local):
            for member, cursor in part.items():
                self.cursors[member] = cursor or self.cursors.get(member)
        if self._new_sight:
            self._keep("sight", self._new_sight)
            self._new_sight = None
        if self._local != self._stored or now >= self._stored_at + _SECONDS_BETWEEN_HEARTBEATS:
            self._stored, self._stored_at = dict(self._local), now
            self._database.set_presence(
                self._key, msgspec.json.encode(self._local), PRESENCE_SECONDS
            )

    def close(self) -> None:
        """Say that nobody is on this process any more."""
        self._database.set_presence(self._key, None, PRESENCE_SECONDS)

    def _keep(self, key: str, value: Struct) -> None:
        self._database.set_presence(key, msgspec.json.encode(value), self._keep_seconds)
