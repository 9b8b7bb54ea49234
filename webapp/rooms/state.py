"""The state that a room's log leads to: its members and their rights, its clock and its edits."""

from typing import assert_never

from msgspec import Struct, field

from engine.errors import PetriError
from engine.numbers import check_generation
from engine.sentences import tr
from webapp.protocol.edits import AnyEdit, ChangeRule, SetGiven
from webapp.protocol.rooms import HOST, Parting, RoomChallenge
from webapp.rooms import records
from webapp.rooms.clock import Clock
from webapp.rooms.history import NOBODY, EditHistory, Entry

MOST_MEMBERS = 1000  # remembered; past that the earliest guests come back as newcomers
_PAGES_REMEMBERED = 8  # of one member
_REFUSALS_REMEMBERED = 32  # of one page


class AccessDeniedError(PetriError):
    """Someone may not be in the room."""

    def __init__(self, reason: Parting, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def removal_error() -> AccessDeniedError:
    """Return the error for a guest whom the host has sent away."""
    return AccessDeniedError("removed", tr("The host has removed you from this room."))


def needs_clock(edit: AnyEdit) -> bool:
    """Say whether an edit does more than draw, and so is only for those who run the clock."""
    return edit.starts_afresh or isinstance(edit, ChangeRule | SetGiven)


class Serials(Struct, array_like=True):
    """Which of a page's changes have been made."""

    last: int = 0
    refused: tuple[int, ...] = ()  # of those before it


class RoomState(Struct):
    """It depends on the log alone. Snapshots store it, so a field never changes its meaning."""

    seq: int = 0  # of the last record applied
    history: EditHistory = field(default_factory=EditHistory, name="story")
    clock: Clock = field(default_factory=Clock)
    members: dict[str, int] = field(default_factory=dict)  # the guests' numbers, by key
    last_member: int = HOST
    removed: list[int] = field(default_factory=list)
    serials: dict[int, dict[str, Serials]] = field(default_factory=dict)  # by member and page
    clock_holder: int = HOST
    locked: bool = False
    closed: bool = False
    code: tuple[str, float] | None = None  # and when it expires
    challenge: RoomChallenge | None = None

    def runs_clock(self, member: int) -> bool:
        """Say whether a member may play, pause, jump, and replace the board."""
        return member in (HOST, self.clock_holder)

    def is_duplicate(self, change: records.Change) -> bool:
        """Say whether a change has been made already."""
        serials = self._serials_for(change)
        return 0 < change.serial <= serials.last and change.serial not in serials.refused

    def check(self, record: records.AnyRecord) -> None:
        """Raise a PetriError if a record is not allowed now."""
        if isinstance(record, records.Join) and record.key not in self.members and self.closed:
            raise AccessDeniedError("closed", tr("The host has closed this room to newcomers."))
        if not isinstance(record, records.MemberRecord):
            return
        if record.member in self.removed:
            raise removal_error()
        if isinstance(record, records.HostRecord):
            self.check_host(record.member)
        elif isinstance(record, records.Change):
            self._check_change(record)
        elif not self.runs_clock(record.member):
            raise PetriError(
                tr("Only the host, or whoever the host gives the clock to, can do that.")
            )
        if isinstance(record, records.Remove | records.PassClock):
            self._check_target(record)

    def check_host(self, member: int) -> None:
        """Raise a PetriError unless a member is the host."""
        if member != HOST:
            raise PetriError(tr("Only the host can do that."))

    def apply(self, record: records.AnyRecord, seq: int, time: float) -> None:
        """Take the log's next record. If that raises a PetriError, it has changed nothing."""
        self.seq = seq
        if isinstance(record, records.Change) and self.is_duplicate(record):
            return
        self.check(record)
        match record:
            case records.Join():
                self._admit(record.key)
            case records.Change():
                self._change(record, time)
            case records.Play() | records.Pause() | records.Seek() | records.SetSpeed():
                self._set_clock(record, time)
            case records.Tick():
                self._tick(record, time)
            case records.Fold():
                self.history.fold(record.entries, record.text)
            case _:
                self._apply_setting(record)

    def _apply_setting(self, record: records.SettingRecord) -> None:
        match record:
            case records.Compare():
                self.history.start.comparison = record.comparison
            case records.Describe():
                self.history.start.credits = record.credits
            case records.PassClock():
                self.clock_holder = record.to
            case records.Lock():
                self.locked = record.locked
            case records.Close():
                self.closed = record.closed
            case records.Remove():
                self._remove(record)
            case records.SetCode():
                self.code = record.code, record.expires_at
            case records.SetChallenge():
                self.challenge = RoomChallenge(self.seq, record.query) if record.query else None
            case _:
                assert_never(record)

    def _serials_for(self, change: records.Change) -> Serials:
        return self.serials.get(change.member, {}).get(change.page) or Serials()

    def _note_serial(self, change: records.Change) -> None:
        before = self._serials_for(change)
        passed = range(before.last + 1, change.serial)[-_REFUSALS_REMEMBERED:]
        pages = self.serials.setdefault(change.member, {})
        pages.pop(change.page, None)
        refused = (*before.refused, *passed)[-_REFUSALS_REMEMBERED:]
        pages[change.page] = Serials(change.serial, refused)
        if len(pages) > _PAGES_REMEMBERED:
            del pages[next(iter(pages))]

    def _check_change(self, record: records.Change) -> None:
        if record.serial in self._serials_for(record).refused:
            raise PetriError(tr("The room refused a change just as the connection was lost."))
        runs_clock = self.runs_clock(record.member)
        if self.locked and not runs_clock:
            raise PetriError(tr("The host has locked drawing."))
        change = record.change
        edit = self._entry_for(record).edit if isinstance(change, str) else change
        if needs_clock(edit) and not runs_clock:
            raise PetriError(
                tr(
                    "Only the host, or whoever the host gives the clock to, can replace the board "
                    "or change its rule."
                )
            )

    def _check_target(self, record: records.Remove | records.PassClock) -> None:
        is_removal = isinstance(record, records.Remove)
        member = record.guest if isinstance(record, records.Remove) else record.to
        if member == HOST and is_removal:
            raise PetriError(tr("The host cannot be removed."))
        if member > self.last_member or member in self.removed:
            raise PetriError(tr("That guest is not in the room."))

    def _entry_for(self, record: records.Change) -> Entry:
        """Return the entry that an undo or a redo is about."""
        if record.change == "undo":
            entry = self.history.last_of(record.member)
            refusal = tr("There is nothing of yours to undo.")
        else:
            entry = self.history.last_undone_of(record.member)
            refusal = tr("There is nothing to redo.")
        if entry is None:
            raise PetriError(refusal)
        return entry

    def _admit(self, key: str) -> None:
        if key in self.members:
            return
        self.last_member += 1
        self.members[key] = self.last_member
        if len(self.members) > MOST_MEMBERS:
            earliest = self.members.pop(next(iter(self.members)))
            self.serials.pop(earliest, None)

    def _remove(self, record: records.Remove) -> None:
        self.removed = [*self.removed, record.guest][-MOST_MEMBERS:]
        if self.clock_holder == record.guest:
            self.clock_holder = HOST
        if record.erases:
            self.history.erase(record.guest)

    def _change(self, record: records.Change, time: float) -> None:
        history, change, now = self.history, record.change, self.clock.at(time)
        if isinstance(change, str):
            entry = self._entry_for(record)
            history.set_undone(entry, self.seq if change == "undo" else 0)
            if entry.is_start:
                self._return_to_board(entry.left_at if entry.undone else entry.generation)
        elif change.starts_afresh:
            member = record.member if history.entries else NOBODY
            history.add(Entry(self.seq, member, self.seq, record.generation, change, left_at=now))
            self._return_to_board(record.generation)
        else:
            generation = max(history.floor, min(record.generation, now))
            history.add(Entry(self.seq, record.member, history.start.id, generation, change))
        if record.serial:
            self._note_serial(record)

    def _return_to_board(self, generation: int) -> None:
        self.history.floor = generation = max(generation, self.history.start.generation)
        self.clock.stop = self.clock.loop = None
        self.clock.move(generation)

    def _set_clock(self, record: records.ClockRecord, time: float) -> None:
        clock = self.clock
        now = clock.at(time)
        match record:
            case records.Play(stop=stop, loop=loop):
                clock.renew(time, clock.rate)
                clock.stop = stop if stop is not None and now < stop else None
                clock.loop = loop if loop and max(now, loop[1]) < loop[0] else None
                if not clock.playing:
                    clock.play(time)
            case records.SetSpeed():
                clock.speed = record.speed
                if clock.playing:
                    clock.play(time)
            case records.Pause():
                self._move(max(self.history.floor, min(record.generation, now)))
            case records.Seek():
                self._move(check_generation(max(0, record.generation + now * record.is_relative)))

    def _move(self, generation: int) -> None:
        generation = max(generation, self.history.start.generation)
        self.history.floor = min(self.history.floor, generation)
        self.clock.stop = self.clock.loop = None
        self.clock.move(generation)

    def _tick(self, tick: records.Tick, time: float) -> None:
        clock = self.clock
        if tick.revision != clock.revision:
            return
        if tick.generation is None:
            clock.renew(time, tick.rate)
        elif tick.loops:
            stops = clock.stop, clock.loop
            self._move(tick.generation)
            clock.stop, clock.loop = stops
            clock.set(clock.generation, time, tick.rate)
        elif tick.rate:
            clock.set(max(tick.generation, self.history.floor), time, tick.rate)
        else:
            self._move(max(tick.generation, self.history.floor))
