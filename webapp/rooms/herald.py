"""Telling a room's pages what has changed, apart from the board's picture."""

from collections.abc import Collection

from msgspec.structs import replace

from webapp.protocol import commands, events, rooms
from webapp.rooms.guest import Guest
from webapp.rooms.ledger import Ledger
from webapp.rooms.presence import Crowd, Cursor
from webapp.rooms.story import Tally


class Herald:
    """A page whose line is full is skipped, and later told how things stand by then."""

    def __init__(self, ledger: Ledger, crowd: Crowd, keep_days: int) -> None:
        self._ledger = ledger
        self._crowd = crowd
        self._keep_days = keep_days
        self._standing: rooms.Standing | None = None
        self._revision = -1  # of the story
        self._tally: Tally | None = None
        self._is_touched = False
        self._cursors: dict[int, Cursor] = {}
        self._members = rooms.Members([])

    def tell_log(self, guests: Collection[Guest]) -> None:
        """Pass on what has been read from the log."""
        before = self._standing, self._revision
        self._read_state()
        if before != (self._standing, self._revision):
            for guest in _reachable(guests):
                # One whose own change is in hand hears of the edits along with its answer.
                is_changing = isinstance(guest.command, commands.Alteration)
                self._tell_standing(guest)
                if before[1] != self._revision and not is_changing:
                    self.tell_edits(guest, by_others=True)

    def tell_crowd(self, guests: Collection[Guest]) -> None:
        """Pass on who has come, gone or moved, and the cards that have changed."""
        removed = self._ledger.state.removed
        cursors = {m: at for m, at in self._crowd.cursors.items() if m not in removed}
        if cursors.keys() != self._cursors.keys():
            self._members = rooms.Members(list(map(rooms.member_of, sorted(cursors))))
        moved = [(member, at) for member, at in cursors.items() if self._cursors.get(member) != at]
        self._cursors = cursors
        message = events.encode(rooms.Cursors(moved)) if moved else None
        for guest in _reachable(guests):
            self._tell_presence(guest)
            if message and [member for member, _ in moved[:2]] != [guest.member]:
                guest.channel.send(message)

    def catch_up(self, guest: Guest) -> None:
        """Tell a page all that it may lack."""
        guest.is_behind = False
        self._read_state()
        self._tell_standing(guest)
        self.tell_edits(guest, by_others=True)
        self._tell_presence(guest)
        guest.send(rooms.Cursors(list(self._cursors.items())))

    def tell_edits(self, guest: Guest, *, by_others: bool) -> None:
        """Tell a page what its member can undo."""
        assert self._tally
        assert guest.member is not None
        undoable, redoable = (counts[guest.member] for counts in self._tally)
        guest.send(rooms.Edited(undoable, redoable, self._is_touched, by_others))

    def _read_state(self) -> None:
        state = self._ledger.state
        story, start = state.story, state.story.start
        code, code_expires = state.code or (None, None)
        self._standing = rooms.Standing(
            you=rooms.member_of(rooms.HOST),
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
        if story.revision != self._revision:
            self._revision, self._tally = story.revision, story.tally()
            last = story.in_force()[-1]
            self._is_touched = not last.is_start or bool(last.folded)

    def _tell_standing(self, guest: Guest) -> None:
        assert self._standing
        assert guest.member is not None
        guest.tell(replace(self._standing, you=rooms.member_of(guest.member)))

    def _tell_presence(self, guest: Guest) -> None:
        if guest.told.get(rooms.Members) is not self._members:
            guest.told[rooms.Members] = self._members
            guest.send(self._members)
        if self._crowd.sight and guest.member != rooms.HOST:
            guest.tell(rooms.HostSight(self._crowd.sight))
        if self._ledger.state.challenge:
            self._tell_wall(guest, self._ledger.state.challenge.id)

    def _tell_wall(self, guest: Guest, challenge: int) -> None:
        attempts, removed = self._crowd.attempts, self._ledger.state.removed
        members = attempts if guest.member == rooms.HOST else attempts.keys() & {guest.member}
        shown = {
            member: attempt
            for member, attempt in attempts.items()
            if member in members and attempt.challenge == challenge and member not in removed
        }
        is_whole = not guest.cards or not guest.cards.keys() <= shown.keys()
        changed = [a for m, a in shown.items() if is_whole or guest.cards.get(m) != a]
        if changed or (is_whole and guest.cards):
            cards = [rooms.Card(rooms.member_of(a.member), a.picture, a.solved) for a in changed]
            guest.send(rooms.Wall(cards, is_whole))
        guest.cards = shown


def _reachable(guests: Collection[Guest]) -> list[Guest]:
    for guest in guests:
        guest.is_behind |= guest.channel.is_backed_up
    return [guest for guest in guests if not guest.is_behind]
