"""What each command does in a room. Most become a record, and are answered once that is applied.

These jobs run between the slices of the room's own work. They only read the board, and only wait.
"""

import hashlib
import math
from collections.abc import Callable
from typing import Literal, assert_never

from engine.errors import LimitError, PetriError
from engine.jobs import Job, Wait, sleep, timeout
from engine.sentences import tr, tr_plural
from webapp.board.comparison_run import Twin
from webapp.capacity.blocking import off_thread
from webapp.capacity.rate_limiter import RateLimiter
from webapp.protocol import commands, events, rooms
from webapp.protocol.edits import AnyEdit, Load
from webapp.protocol.fields import edges
from webapp.rooms import queries, records
from webapp.rooms.attempts import AttemptChecker
from webapp.rooms.background import in_background
from webapp.rooms.client import Client, QueuedCommand
from webapp.rooms.log import RoomLog
from webapp.rooms.presence import RoomPresence
from webapp.rooms.replica import Replica
from webapp.rooms.state import AccessDeniedError, removal_error
from webapp.rooms.validation import check_size, validate_edit
from webapp.storage.room_store import RoomStore

_LONGEST_HOLD = 3.0  # seconds of play that an edit may be made before the present
_SECONDS_TO_ARRIVE = 0.1  # before a later command cuts a move short
_LONGEST_WAIT_FOR_A_MOVE = 1.0  # seconds; an edit is then made wherever the move has got to
# The same for a board that is new to this process, such as after a crash, when the others are
# already where it is going.
_LONGEST_WAIT_TO_CATCH_UP = 60.0
_NEWCOMERS_A_MINUTE = 300
_MOST_EDITS_PER_UNDO_LIMIT = 10  # which folding keeps a room far from, unless it fails


class CommandHandler:
    """Carries out the commands of a room's pages, each page's in order."""

    def __init__(
        self,
        room_id: str,
        store: RoomStore,
        log: RoomLog,
        replica: Replica,
        presence: RoomPresence,
        attempts: AttemptChecker,
    ) -> None:
        self._id = room_id
        self._store = store
        self._log = log
        self._replica = replica
        self._board = replica.board
        self._presence = presence
        self._attempts = attempts
        self._newcomers = RateLimiter(_NEWCOMERS_A_MINUTE, 60)

    def run(self, client: Client, command: QueuedCommand) -> Job[events.Done]:
        """Carry a command out, or raise a PetriError."""
        if isinstance(command, rooms.Join):
            yield from self._join(client, command)
        elif client.member is None:
            raise PetriError(tr("Join the room first."))
        elif isinstance(command, commands.Query):
            yield from self._wait_for_board()
            generation = self._generation_meant(client.held_at)
            return (yield from queries.answer(client, command, self._board, generation))
        elif isinstance(command, commands.Edit):
            yield from self._edit(client, client.member, command.edit, command.serial)
        elif isinstance(command, commands.Undo | commands.Redo):
            way: Literal["undo", "redo"] = "undo" if isinstance(command, commands.Undo) else "redo"
            change = records.Change(client.member, way, 0, client.page_id, command.serial)
            yield from self._change(client, change)
        elif isinstance(command, rooms.HostCommand):
            yield from self._run_host_command(client, client.member, command)
        elif isinstance(command, commands.Travel | commands.Cancel):
            yield from self._travel(client, client.member, command)
        else:
            yield from self._run_other(client, client.member, command)
        bounds = edges(self._board.timeline.world.bounds)
        return events.Done(command.seq, str(self._replica.generation), bounds)

    def _join(self, client: Client, command: rooms.Join) -> Job[None]:
        if client.member is not None:
            member = client.member  # a page asks again if it has lost track of the answer
        elif (yield from off_thread(self._store.is_host, self._id, command.secret)):
            member = rooms.HOST
        else:
            member = yield from self._admit(client, command.secret)
        if member in self._log.state.removed:
            raise removal_error()
        client.member, client.page_id = member, command.page
        self._presence.point(member, None)

    def _admit(self, client: Client, secret: str) -> Job[int]:
        key = hashlib.sha256(secret.encode()).hexdigest()[:32]
        if key not in self._log.state.members:
            self._check_room_for(None, client)
            yield from _wait_for_limiter(self._newcomers)
            yield from self._log.commit(records.Join(key))
        member = self._log.state.members[key]
        self._check_room_for(member, client)
        return member

    def _check_room_for(self, member: int | None, client: Client) -> None:
        most, here = client.quota.limits.room_guests, self._presence.members - {rooms.HOST}
        if member not in here and len(here) >= most:
            raise AccessDeniedError(
                "full",
                tr_plural(
                    "This room is full, with {n} guest. Waiting for a place.",
                    "This room is full, with {n} guests. Waiting for a place.",
                    most,
                ),
            )

    def _edit(self, client: Client, member: int, edit: AnyEdit, serial: int) -> Job[None]:
        state = self._log.state
        change = records.Change(member, edit, 0, client.page_id, serial)
        if not state.is_duplicate(change):
            state.check(change)
            most = _MOST_EDITS_PER_UNDO_LIMIT * client.quota.limits.room_undo
            if len(state.history.entries) > max(most, 1000) and not edit.starts_afresh:
                raise LimitError(
                    tr("This room has too many edits just now. Try again in a moment.")
                )
            yield from self._wait_for_board(despite_error=edit.starts_afresh)
            seen, is_trusted = self._generation_meant(client.held_at), state.runs_clock(member)
            after = yield from validate_edit(
                edit, self._board.timeline, client.quota, is_trusted=is_trusted
            )
            generation = after if edit.starts_afresh else seen
            change = records.Change(member, edit, generation, client.page_id, serial)
        yield from self._change(client, change)

    def _change(self, client: Client, change: records.Change) -> Job[None]:
        yield from _wait_for_limiter(client.writes)
        seq = self._log.state.seq
        if not self._log.state.is_duplicate(change):
            seq = yield from self._log.commit(change)
        yield from _until(lambda: self._replica.applied_seq >= seq)

    def _travel(
        self, client: Client, member: int, command: commands.Travel | commands.Cancel
    ) -> Job[None]:
        state = self._log.state
        record: records.Pause | records.Seek
        match command:
            case commands.Cancel():
                if not (self._replica.is_jumping and state.runs_clock(member)):
                    return
                record = records.Pause(member, self._replica.generation)
            case commands.Pause(generation=on_screen):
                record = records.Pause(
                    member, self._generation_meant(int(on_screen) if on_screen else None)
                )
            case commands.Step():
                record = records.Seek(member, 1, is_relative=True)
            case commands.StepBack():
                record = records.Seek(member, -1, is_relative=True)
            case commands.Seek():
                record = records.Seek(member, int(command.generation))
            case commands.Reset():
                yield from self._wait_for_board()
                record = records.Seek(member, self._board.timeline.running.begins)
            case _:
                raise PetriError(tr("A room's board cannot be restored from a page."))
        seq = yield from self._commit(client, record)
        is_slow = timeout(_SECONDS_TO_ARRIVE)
        while self._replica.reached_seq < seq:
            if self._replica.error and self._replica.applied_seq >= seq:
                raise LimitError(self._replica.error)
            if is_slow() and client.is_interrupted(command):
                return
            yield Wait(_SECONDS_TO_ARRIVE)

    def _run_other(
        self,
        client: Client,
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
                seq = yield from self._commit(client, play)
                yield from _until(lambda: self._replica.applied_seq >= seq)
            case commands.SetSpeed():
                yield from self._commit(client, records.SetSpeed(member, command.speed))
            case commands.Compare():
                yield from self._compare(client, records.Compare(member, command.comparison))
            case rooms.Describe():
                yield from self._commit(client, records.Describe(member, command.credits))
            case rooms.Hold(generation=generation):
                client.held_at = int(generation) if generation else None
            case rooms.Attempt():
                sent = self._log.state.challenge
                if not sent or sent.id != command.challenge:
                    raise PetriError(tr("That challenge is over."))
                yield from _wait_for_limiter(client.writes)
                yield from self._attempts.submit(member, command, sent, client.quota)
            case _:
                assert_never(command)

    def _compare(self, client: Client, record: records.Compare) -> Job[None]:
        self._log.state.check(record)
        if comparison := record.comparison:
            check_size(len(comparison.twin or ""), client.quota, is_trusted=False)

            def check() -> Job[None]:
                yield None
                Twin(comparison, client.quota.resources)

            yield from in_background(check(), client.quota)
        yield from self._commit(client, record)

    def _run_host_command(
        self, client: Client, member: int, command: rooms.HostCommand
    ) -> Job[None]:
        if not isinstance(command, rooms.PassClock):
            self._log.state.check_host(member)
        match command:
            case rooms.PassClock():
                yield from self._commit(client, records.PassClock(member, command.member))
            case rooms.Lock():
                yield from self._commit(client, records.Lock(member, command.locked))
            case rooms.Close():
                yield from self._commit(client, records.Close(member, command.closed))
            case rooms.Remove():
                yield from self._commit(
                    client, records.Remove(member, command.member, command.erases)
                )
            case rooms.RenewCode():
                code = yield from off_thread(self._store.join_code, self._id)
                yield from self._commit(client, records.SetCode(member, *code))
            case rooms.End():
                yield from off_thread(self._store.delete, self._id)
            case rooms.SetChallenge(query=query):
                if query:
                    yield from self._attempts.open(query, client.quota)
                self._presence.clear_attempts()
                yield from self._commit(client, records.SetChallenge(member, query))
            case rooms.ShowAttempt():
                if not (attempt := self._presence.attempts.get(command.member)):
                    raise PetriError(tr("That guest has not begun the challenge."))
                yield from self._edit(client, member, Load(attempt.text), serial=0)
            case _:
                assert_never(command)

    def _commit(self, client: Client, record: records.AnyRecord) -> Job[int]:
        yield from _wait_for_limiter(client.writes)
        return (yield from self._log.commit(record))

    def _wait_for_board(self, *, despite_error: bool = False) -> Job[None]:
        """Wait until the board has the edits that this process has read, and ends a short move."""
        replica, seq = self._replica, self._log.state.seq
        yield from _until(lambda: replica.applied_seq >= seq)
        longest = _LONGEST_WAIT_FOR_A_MOVE if replica.reached_seq else _LONGEST_WAIT_TO_CATCH_UP
        is_long_jump = timeout(longest)
        while not (replica.has_arrived or replica.error or is_long_jump()):
            yield Wait(_SECONDS_TO_ARRIVE)
        yield from _until(lambda: replica.is_consistent or bool(replica.error))
        if not (replica.is_consistent or (despite_error and self._board.timeline.has_pattern)):
            raise LimitError(replica.error)

    def _generation_meant(self, on_screen: int | None) -> int:
        """Return the generation that a page means, given the one that it says it shows."""
        clock, present = self._log.state.clock, self._replica.generation
        if on_screen is None or not clock.playing:
            return present
        return min(present, max(on_screen, present - math.ceil(_LONGEST_HOLD * clock.rate)))


def _until(condition: Callable[[], bool]) -> Job[None]:
    while not condition():
        yield Wait(math.inf)


def _wait_for_limiter(limiter: RateLimiter) -> Job[None]:
    while wait := limiter.seconds_to_wait():
        yield from sleep(wait)
    limiter.use()
