"""What each command does in a room. Most become a record, and are answered once that is applied.

These jobs run between the slices of the room's own work. They only read the board, and only wait.
"""

import hashlib
import math
from collections.abc import Callable
from typing import Literal, assert_never

from engine.errors import LimitError, PetriError
from engine.jobs import Job, Wait, sleep, timeout
from webapp.board.comparison_run import Twin
from webapp.capacity.blocking import off_thread
from webapp.capacity.rate_limiter import RateLimiter
from webapp.protocol import commands, events, rooms
from webapp.protocol.edits import AnyEdit, Load
from webapp.protocol.fields import edges
from webapp.rooms import queries, records
from webapp.rooms.attempts import Examiner
from webapp.rooms.background import in_background
from webapp.rooms.guest import Guest, Order
from webapp.rooms.ledger import Ledger
from webapp.rooms.presence import Crowd
from webapp.rooms.runner import Runner
from webapp.rooms.state import ShutOutError, removed
from webapp.rooms.vetting import check_size, vet
from webapp.storage.room_store import RoomStore

_LONGEST_HOLD = 3.0  # seconds of play that an edit may be made before the present
_SECONDS_TO_ARRIVE = 0.1  # before a later command cuts a move short
_NEWCOMERS_A_MINUTE = 300
_MOST_EDITS_PER_UNDO_LIMIT = 10  # which folding keeps a room far from, unless it fails


class Orders:
    """Carries out the commands of a room's pages, each page's in order."""

    def __init__(
        self,
        room_id: str,
        store: RoomStore,
        ledger: Ledger,
        runner: Runner,
        crowd: Crowd,
        examiner: Examiner,
    ) -> None:
        self._id = room_id
        self._store = store
        self._ledger = ledger
        self._runner = runner
        self._board = runner.board
        self._crowd = crowd
        self._examiner = examiner
        self._newcomers = RateLimiter(_NEWCOMERS_A_MINUTE, 60)

    def run(self, guest: Guest, command: Order) -> Job[events.Done]:
        """Carry a command out, or raise a PetriError."""
        if isinstance(command, rooms.Join):
            yield from self._join(guest, command)
        elif guest.member is None:
            raise PetriError("Join the room first.")
        elif isinstance(command, commands.Query):
            yield from self._level_board()
            generation = self._seen_by(guest.held_at)
            return (yield from queries.answer(guest, command, self._board, generation))
        elif isinstance(command, commands.Edit):
            yield from self._edit(guest, guest.member, command.edit, command.serial)
        elif isinstance(command, commands.Undo | commands.Redo):
            way: Literal["undo", "redo"]
            way = "undo" if isinstance(command, commands.Undo) else "redo"
            change = records.Change(guest.member, way, 0, guest.page, command.serial)
            yield from self._change(guest, change)
        elif isinstance(command, rooms.HostCommand):
            yield from self._preside(guest, guest.member, command)
        elif isinstance(command, commands.Travel | commands.Cancel):
            yield from self._travel(guest, guest.member, command)
        else:
            yield from self._set(guest, guest.member, command)
        world = self._board.timeline.world
        return events.Done(command.seq, str(world.generation), edges(world.bounds))

    def _join(self, guest: Guest, command: rooms.Join) -> Job[None]:
        if guest.member is not None:
            member = guest.member  # a page asks again if it has lost track of the answer
        elif (yield from off_thread(self._store.is_host, self._id, command.secret)):
            member = rooms.HOST
        else:
            member = yield from self._admit(guest, command.secret)
        if member in self._ledger.state.removed:
            raise removed()
        guest.member, guest.page = member, command.page
        self._crowd.point(member, None)

    def _admit(self, guest: Guest, secret: str) -> Job[int]:
        key = hashlib.sha256(secret.encode()).hexdigest()[:32]
        if key not in self._ledger.state.members:
            self._check_room_for(None, guest)
            yield from _turn_of(self._newcomers)
            yield from self._ledger.commit(records.Join(key))
        member = self._ledger.state.members[key]
        self._check_room_for(member, guest)
        return member

    def _check_room_for(self, member: int | None, guest: Guest) -> None:
        most, here = guest.quota.limits.room_guests, self._crowd.members - {rooms.HOST}
        if member not in here and len(here) >= most:
            raise ShutOutError(
                "full",
                f"This room is full, with {most} guests. Waiting for a place.",
            )

    def _edit(self, guest: Guest, member: int, edit: AnyEdit, serial: int) -> Job[None]:
        state = self._ledger.state
        change = records.Change(member, edit, 0, guest.page, serial)
        if not state.has_had(change):
            state.check(change)
            most = _MOST_EDITS_PER_UNDO_LIMIT * guest.quota.limits.room_undo
            if len(state.story.entries) > max(most, 1000) and not edit.starts_afresh:
                raise LimitError("This room has too many edits just now. Try again in a moment.")
            yield from self._level_board(in_trouble_too=edit.starts_afresh)
            seen, is_trusted = self._seen_by(guest.held_at), state.runs_clock(member)
            after = yield from vet(edit, self._board.timeline, guest.quota, is_trusted=is_trusted)
            generation = after if edit.starts_afresh else seen
            change = records.Change(member, edit, generation, guest.page, serial)
        yield from self._change(guest, change)

    def _change(self, guest: Guest, change: records.Change) -> Job[None]:
        yield from _turn_of(guest.writes)
        seq = self._ledger.state.seq
        if not self._ledger.state.has_had(change):
            seq = yield from self._ledger.commit(change)
        yield from _until(lambda: self._runner.applied >= seq)

    def _travel(
        self, guest: Guest, member: int, command: commands.Travel | commands.Cancel
    ) -> Job[None]:
        state = self._ledger.state
        record: records.Pause | records.Seek
        match command:
            case commands.Cancel():
                if not (self._runner.is_jumping and state.runs_clock(member)):
                    return
                record = records.Pause(member, self._board.timeline.world.generation)
            case commands.Pause(generation=on_screen):
                record = records.Pause(member, self._seen_by(int(on_screen) if on_screen else None))
            case commands.Step():
                record = records.Seek(member, 1, is_relative=True)
            case commands.StepBack():
                record = records.Seek(member, -1, is_relative=True)
            case commands.Seek():
                record = records.Seek(member, int(command.generation))
            case commands.Reset():
                yield from self._level_board()
                record = records.Seek(member, self._board.timeline.running.begins)
            case _:
                raise PetriError("A room's board cannot be restored from a page.")
        seq = yield from self._commit(guest, record)
        is_slow = timeout(_SECONDS_TO_ARRIVE)
        while self._runner.arrived < seq:
            if self._runner.trouble and self._runner.applied >= seq:
                raise LimitError(self._runner.trouble)
            if is_slow() and guest.is_interrupted(command):
                return
            yield Wait(_SECONDS_TO_ARRIVE)

    def _set(
        self,
        guest: Guest,
        member: int,
        command: commands.Play
        | commands.SetSpeed
        | commands.Compare
        | rooms.Describe
        | rooms.Hold
        | rooms.Attempt,
    ) -> Job[None]:
        match command:
            case commands.Play(stop=stop, loop=loop):
                ends = (int(loop[0]), int(loop[1])) if loop else None
                play = records.Play(member, int(stop) if stop else None, ends)
                seq = yield from self._commit(guest, play)
                yield from _until(lambda: self._runner.applied >= seq)
            case commands.SetSpeed():
                yield from self._commit(guest, records.SetSpeed(member, command.speed))
            case commands.Compare():
                yield from self._compare(guest, records.Compare(member, command.comparison))
            case rooms.Describe():
                yield from self._commit(guest, records.Describe(member, command.credits))
            case rooms.Hold(generation=generation):
                guest.held_at = int(generation) if generation else None
            case rooms.Attempt():
                sent = self._ledger.state.challenge
                if not sent or sent.id != command.challenge:
                    raise PetriError("That challenge is over.")
                yield from _turn_of(guest.writes)
                yield from self._examiner.take(member, command, sent, guest.quota)
            case _:
                assert_never(command)

    def _compare(self, guest: Guest, record: records.Compare) -> Job[None]:
        self._ledger.state.check(record)
        if comparison := record.comparison:
            check_size(len(comparison.twin or ""), guest.quota, is_trusted=False)

            def check() -> Job[None]:
                yield None
                Twin(comparison, guest.quota.resources)

            yield from in_background(check(), guest.quota)
        yield from self._commit(guest, record)

    def _preside(self, guest: Guest, member: int, command: rooms.HostCommand) -> Job[None]:
        if not isinstance(command, rooms.PassClock):
            self._ledger.state.check_host(member)
        match command:
            case rooms.PassClock():
                yield from self._commit(guest, records.PassClock(member, command.member))
            case rooms.Lock():
                yield from self._commit(guest, records.Lock(member, command.locked))
            case rooms.Close():
                yield from self._commit(guest, records.Close(member, command.closed))
            case rooms.Remove():
                yield from self._commit(
                    guest, records.Remove(member, command.member, command.erases)
                )
            case rooms.RenewCode():
                code = yield from off_thread(self._store.join_code, self._id)
                yield from self._commit(guest, records.SetCode(member, *code))
            case rooms.End():
                yield from off_thread(self._store.delete, self._id)
            case rooms.SetChallenge(query=query):
                if query:
                    yield from self._examiner.open(query, guest.quota)
                self._crowd.clear_attempts()
                yield from self._commit(guest, records.SetChallenge(member, query))
            case rooms.ShowAttempt():
                if not (attempt := self._crowd.attempts.get(command.member)):
                    raise PetriError("That guest has not begun the challenge.")
                yield from self._edit(guest, member, Load(attempt.text), serial=0)
            case _:
                assert_never(command)

    def _commit(self, guest: Guest, record: records.AnyRecord) -> Job[int]:
        yield from _turn_of(guest.writes)
        return (yield from self._ledger.commit(record))

    def _level_board(self, *, in_trouble_too: bool = False) -> Job[None]:
        """Wait until the board has the edits that this process has read."""
        runner, seq = self._runner, self._ledger.state.seq
        yield from _until(
            lambda: runner.applied >= seq and (runner.is_level or bool(runner.trouble))
        )
        if not (runner.is_level or (in_trouble_too and self._board.timeline.has_pattern)):
            raise LimitError(runner.trouble)

    def _seen_by(self, on_screen: int | None) -> int:
        """Return the generation that a page means, given the one that it says it shows."""
        clock, present = self._ledger.state.clock, self._board.timeline.world.generation
        if on_screen is None or not clock.playing:
            return present
        return min(present, max(on_screen, present - math.ceil(_LONGEST_HOLD * clock.rate)))


def _until(is_so: Callable[[], bool]) -> Job[None]:
    while not is_so():
        yield Wait(math.inf)


def _turn_of(limiter: RateLimiter) -> Job[None]:
    while wait := limiter.seconds_to_wait():
        yield from sleep(wait)
    limiter.use()
