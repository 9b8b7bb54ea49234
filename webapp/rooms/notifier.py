"""Telling a room's pages what has changed, apart from the board's picture."""

import math
from collections.abc import Collection

from msgspec.structs import replace

from webapp.capacity.rate_limiter import RateLimiter
from webapp.protocol import commands, events, rooms
from webapp.rooms.client import Client
from webapp.rooms.handles import member_of
from webapp.rooms.history import UndoCounts
from webapp.rooms.log import RoomLog
from webapp.rooms.presence import Cursor, RoomPresence

_SECONDS_BETWEEN_ANNOUNCEMENTS = 0.1  # of edits, so that one busy author does not flood everyone


class Notifier:
    """A page whose line is full is skipped, and later told how things stand by then."""

    def __init__(self, log: RoomLog, presence: RoomPresence, keep_days: int) -> None:
        self._log = log
        self._presence = presence
        self._keep_days = keep_days
        self._status: rooms.RoomStatus | None = None
        self._revision = -1  # of the history
        self._announced_revision = -1
        self._announcements = RateLimiter(1, _SECONDS_BETWEEN_ANNOUNCEMENTS)
        self._undo_counts: UndoCounts | None = None
        self._is_touched = False
        self._cursors: dict[int, Cursor] = {}
        self._members = rooms.Members([])
        self._encoded_members: dict[str, str] = {}  # by language

    def tell_status_changes(self, clients: Collection[Client]) -> None:
        """Pass on the rights and settings that have been read from the log."""
        before = self._status
        self._read_state()
        if self._status != before:
            for client in _reachable(clients):
                self._tell_status(client)

    def tell_edits_of_others(self, clients: Collection[Client]) -> float:
        """Say that the edits have changed, if that is due. Return the seconds until it next is."""
        if self._announced_revision == self._revision:
            return math.inf
        if wait := self._announcements.seconds_to_wait():
            return wait
        self._announcements.use()
        self._announced_revision = self._revision
        for client in _reachable(clients):
            # One whose own change is in hand hears of the edits along with its answer.
            is_changing = isinstance(client.command, commands.Alteration)
            if client.told_revision != self._revision and not is_changing:
                self.tell_edits(client, by_others=True)
        return math.inf

    def tell_presence_changes(self, clients: Collection[Client]) -> None:
        """Pass on who has come, gone or moved, and the cards that have changed."""
        removed = self._log.state.removed
        cursors = {m: at for m, at in self._presence.cursors.items() if m not in removed}
        if cursors.keys() != self._cursors.keys():
            self._members = rooms.Members(list(map(member_of, sorted(cursors))))
            self._encoded_members = {}
        moved = [(member, at) for member, at in cursors.items() if self._cursors.get(member) != at]
        self._cursors = cursors
        message = events.encode(rooms.Cursors(moved)) if moved else None
        for client in _reachable(clients):
            self._tell_presence(client)
            if message and [member for member, _ in moved[:2]] != [client.member]:
                client.channel.send(message)

    def catch_up(self, client: Client) -> None:
        """Tell a page all that it may lack."""
        client.is_behind = False
        self._read_state()
        self._tell_status(client)
        self.tell_edits(client, by_others=True)
        self._tell_presence(client)
        client.send(rooms.Cursors(list(self._cursors.items())))

    def tell_edits(self, client: Client, *, by_others: bool) -> None:
        """Tell a page what its member can undo."""
        assert self._undo_counts
        assert client.member is not None
        undoable, redoable = (counts[client.member] for counts in self._undo_counts)
        client.told_revision = self._revision
        client.send(rooms.Edited(undoable, redoable, self._is_touched, by_others))

    def _read_state(self) -> None:
        state = self._log.state
        history, start = state.history, state.history.start
        code, code_expires = state.code or (None, None)
        self._status = rooms.RoomStatus(
            you=member_of(rooms.HOST),
            clock=state.clock_holder,
            locked=state.locked,
            closed=state.closed,
            code=code,
            code_expires=code_expires,
            keep_days=self._keep_days,
            challenge=state.challenge,
            board=start.id,
            speed=state.clock.speed,
            comparison=start.comparison,
            credits=start.credits,
        )
        if history.revision != self._revision:
            self._revision, self._undo_counts = history.revision, history.undo_counts()
            last = history.in_force()[-1]
            self._is_touched = not last.is_start or bool(last.folded)

    def _tell_status(self, client: Client) -> None:
        assert self._status
        assert client.member is not None
        client.tell(replace(self._status, you=member_of(client.member)))

    def _tell_presence(self, client: Client) -> None:
        if client.told.get(rooms.Members) is not self._members:
            client.told[rooms.Members] = self._members
            client.channel.send(self._members_in(client.channel.language))
        if self._presence.sight:
            client.tell(rooms.HostSight(self._presence.sight))
        if self._log.state.challenge:
            self._tell_wall(client, self._log.state.challenge.id)

    def _members_in(self, language: str) -> str:
        """Translating every handle for every page would hold up a large room as people come."""
        if language not in self._encoded_members:
            self._encoded_members[language] = events.encode(self._members, language)
        return self._encoded_members[language]

    def _tell_wall(self, client: Client, challenge: int) -> None:
        attempts, removed = self._presence.attempts, self._log.state.removed
        members = attempts if client.member == rooms.HOST else attempts.keys() & {client.member}
        shown = {
            member: attempt
            for member, attempt in attempts.items()
            if member in members and attempt.challenge == challenge and member not in removed
        }
        is_whole = not client.cards or not client.cards.keys() <= shown.keys()
        changed = [a for m, a in shown.items() if is_whole or client.cards.get(m) != a]
        if changed or (is_whole and client.cards):
            cards = [rooms.Card(member_of(a.member), a.picture, a.solved) for a in changed]
            client.send(rooms.Wall(cards, is_whole))
        client.cards = shown


def _reachable(clients: Collection[Client]) -> list[Client]:
    for client in clients:
        client.is_behind |= client.channel.is_backed_up
    return [client for client in clients if not client.is_behind]
