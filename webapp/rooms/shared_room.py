"""A room as one process serves it: one job on the scheduler, so that nothing here needs a lock."""

import math
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from threading import Event

from engine import formats
from engine.clock import monotonic, work_time
from engine.errors import PetriError
from engine.jobs import Job, Progress, Wait, interleaved, sleep, until, within
from engine.sentences import tr
from webapp.board.board import Board
from webapp.capacity import scheduler
from webapp.capacity.quotas import BoardQuota
from webapp.capacity.rate_limiter import throttled
from webapp.live.channel import Channel
from webapp.live.reports import message_for
from webapp.protocol import commands, events, rooms
from webapp.rooms.attempts import AttemptChecker, LinkOpener
from webapp.rooms.client import Client, QueuedCommand
from webapp.rooms.compaction import Compactor
from webapp.rooms.database_thread import DatabaseThread, PendingRecord, RoomGone
from webapp.rooms.frames import FrameSender
from webapp.rooms.handlers import CommandHandler
from webapp.rooms.log import RoomLog, UnknownOutcomeError
from webapp.rooms.notifier import Notifier
from webapp.rooms.presence import RoomPresence
from webapp.rooms.replica import Replica
from webapp.rooms.state import AccessDeniedError, removal_error
from webapp.settings import MEGABYTE
from webapp.sharing.link_store import LinkStore
from webapp.storage.room_store import Log, RoomStore, UnknownRoomError

_SECONDS_TO_JOIN = 20.0
_SECONDS_BETWEEN_COMPILER_CHECKS = 0.02
_SECONDS_FOR_A_LAST_COPY = 1.0
_MESSAGES_AT_A_TIME = 20  # from one page, before the others have their turn
_MOST_PAGES_OF_A_MEMBER = 8  # on one process
# Each run of the board costs a frame for every page. So with this many, edits are made in batches,
# and at 30 generations a second they add no frames.
_CROWD = 10
_SECONDS_A_BATCH = 0.04
_SECONDS_A_DAY = 24 * 3600


class SharedRoom:
    """It reads the log, keeps a board in step with it, and serves this process's pages."""

    def __init__(
        self,
        room_id: str,
        store: RoomStore,
        links: LinkStore,
        quota: BoardQuota,
        open_link: LinkOpener,
    ) -> None:
        limits = quota.limits
        self._quota = quota
        self._board = Board(quota, links)
        self._clients: dict[Client, None] = {}  # in order of arrival
        self._changed: deque[Client] = (
            deque()
        )  # other threads add those that are new or have messages
        self._active: dict[Client, None] = {}  # those with messages or commands
        self._task: scheduler.Task[None] | None = None
        self._is_gone = False
        self._database = DatabaseThread(store, room_id, self._wake)
        self._log = RoomLog(self._database, snapshot_bytes=limits.room_mb * MEGABYTE // 16)
        self._presence = RoomPresence(self._database, limits.room_idle_days * _SECONDS_A_DAY)
        self._replica = Replica(self._board, self._log, quota, store.now)
        self._compactor = Compactor(self._log, self._replica, quota)
        self._notifier = Notifier(self._log, self._presence, limits.room_idle_days)
        self._frames = FrameSender(self._board, self._clients, quota)
        attempts = AttemptChecker(self._presence, open_link)
        self._handler = CommandHandler(
            room_id, store, self._log, self._replica, self._presence, attempts
        )
        quota.budget.held = lambda: (
            self._board.nbytes() + sum(map(Client.nbytes, list(self._clients)))
        )

    def start(self, compiled: Event, may_close: Callable[[], bool]) -> scheduler.Task[None]:
        """Serve the room until it has no pages, and `may_close` says that none is on its way."""
        self._task = scheduler.submit(self._run(compiled, may_close), self._quota.budget)
        self._database.start()
        return self._task

    def admit(self, channel: Channel, quota: BoardQuota) -> Client:
        """Take on a page. Any thread may call this."""
        client = Client(channel, self._board, quota)

        def mark_changed(is_urgent: bool = True) -> None:
            self._changed.append(client)
            if is_urgent:
                self._wake()

        channel.measure_distance()
        channel.on_change = mark_changed
        channel.on_message = lambda: mark_changed(not client.viewer.has_spare_credit)
        mark_changed()
        return client

    @property
    def has_pages(self) -> bool:
        """Whether any page is here, or about to be."""
        return bool(self._clients or self._changed)

    def disconnect_all(self) -> None:
        """Hang up on every page, once the job has ended."""
        for client in [*self._clients, *self._changed]:
            self._drop(client)

    def _wake(self) -> None:
        if self._task:
            self._task.wake()

    def _run(self, compiled: Event, may_close: Callable[[], bool]) -> Job[None]:
        try:
            with closing(self._work(compiled)) as work:
                for progress in work:
                    if not self.has_pages and may_close():
                        break
                    yield progress
            if not self._is_gone:
                self._compactor.close()
        finally:
            self._presence.close()
            self._database.close()

    def _work(self, compiled: Event) -> Job[None]:
        while not compiled.is_set():
            yield from sleep(_SECONDS_BETWEEN_COMPILER_CHECKS)
        while not self._is_gone:
            wait = self._poll()
            if not self._log.state.seq:
                yield Wait(wait)
                continue
            batch_seconds = _SECONDS_A_BATCH if len(self._clients) >= _CROWD else 0
            if self._replica.seconds_to_wait(batch_seconds) == 0:
                yield from self._run_board()
                wait = self._poll()  # answers go before the frames that show them
            self._replica.keep_time(is_running=False)
            if self._replica.is_consistent:
                wait = min(wait, (yield from self._frames.show()))
            wait = min(wait, self._compactor.work(), self._replica.seconds_to_wait(batch_seconds))
            yield Wait(wait) if wait else None
        yield from self._end()

    def _run_board(self) -> Job[None]:
        """Catch up with the log and the clock, and charge the time to the edits' authors."""
        authors, self._log.authors = self._log.authors, set()
        worked, began, earlier_error = 0.0, work_time(), self._replica.error

        def between_slices(progress: Progress) -> Job[None]:
            nonlocal worked, began
            worked += work_time() - began
            yield progress
            self._replica.note_progress()
            self._poll()
            self._replica.keep_time(is_running=True)
            yield from self._frames.report(is_consistent=self._replica.is_consistent)
            began = work_time()

        self._frames.begin_work()
        job = throttled(self._replica.run(), self._quota.book_compiling)
        yield from interleaved(until(lambda: self._is_gone, job), between_slices)
        self._frames.end_work()
        self._quota.budget.settle()
        if self._replica.error and self._replica.error != earlier_error:
            self._frames.send_all(events.Error(0, self._replica.error))
        if authors - {rooms.HOST}:
            for client in self._clients:
                if client.member in authors:
                    client.command_time.use(worked / len(authors), len(self._clients))

    def _poll(self) -> float:
        """Take in updates and messages, and run commands. Return the seconds until more is due."""
        self._read_updates()
        wait = self._serve_pages()
        if self._log.state.seq and self._presence.seconds_to_wait == 0:
            self._presence.update()
            self._notifier.tell_presence_changes(self._clients)
        wait = min(wait, self._notifier.tell_edits_of_others(self._clients))
        return min(wait, self._presence.seconds_to_wait or _SECONDS_BETWEEN_COMPILER_CHECKS)

    def _read_updates(self) -> None:
        seq = self._log.state.seq
        while self._database.updates:
            match self._database.updates.popleft():
                case Log() as entries:
                    self._log.read(entries)
                case PendingRecord() as pending:
                    self._log.settle(pending)
                case RoomGone():
                    self._is_gone = True
                case Exception() as fault:
                    raise fault
                case presence:
                    self._presence.read(presence)
        if (state := self._log.state).seq != seq:
            for client in [client for client in self._clients if client.member in state.removed]:
                self._deny(client, removal_error())
            self._notifier.tell_status_changes(self._clients)

    def _serve_pages(self) -> float:
        while self._changed:
            client = self._changed[0]
            if not client.has_left.is_set():
                self._clients[client] = self._active[client] = None
            self._changed.popleft()
        wait = math.inf
        for client in list(self._active):
            is_overdue = client.member is None and monotonic() > client.came_at + _SECONDS_TO_JOIN
            if is_overdue or not client.channel.is_open:
                self._drop(client)
            elif self._log.state.seq and not self._is_gone and client in self._clients:
                began = work_time()
                wait = min(wait, self._serve(client))
                client.command_time.use(work_time() - began, len(self._clients))
        return wait

    def _serve(self, client: Client) -> float:
        """Read some of a page's messages and move its commands on. Return when to come back."""
        if client.is_behind and client.member is not None and not client.channel.is_backed_up:
            self._notifier.catch_up(client)
        for _ in range(_MESSAGES_AT_A_TIME):
            if client.seconds_to_next_message:
                break
            self._listen(client)
        try:
            wait = min(self._advance(client), client.seconds_to_next_message)
        except AccessDeniedError as error:
            self._deny(client, error)
            return math.inf
        except UnknownOutcomeError:
            self._drop(client)  # the page will send its change again, and hear how that went
            return math.inf
        if client.member is not None and not (client.job or client.channel.has_messages):
            del self._active[client]
        return wait

    def _listen(self, client: Client) -> None:
        command = None
        try:
            match command := client.inbox.take():
                case commands.Credit() | commands.SetView() | commands.Watch():
                    client.viewer.adjust(command)
                case rooms.Look(wanted=wanted):
                    client.is_looking, client.held_at = wanted and client.member is not None, None
                    client.viewer.start_over()
                    self._frames.forget(client)
                case rooms.Point(at=at):
                    if client.member is not None:
                        self._presence.point(client.member, at)
                case rooms.Lead(sight=sight):
                    if client.member == rooms.HOST:
                        self._presence.lead(sight)
                case commands.Assemble() | None:
                    raise PetriError(tr("A room takes no message in pieces."))
                case _:
                    client.waiting.append(command)
        except PetriError as error:
            seq = getattr(error, "seq", command.seq if command else 0)
            client.send(events.Error(seq, str(error)))

    def _advance(self, client: Client) -> float:
        while client.job or client.waiting:
            client.job = client.job or self._answer(client, client.waiting.popleft())
            if isinstance(progress := next(client.job, None), Wait):
                return progress.seconds
            client.job = None
        return math.inf

    def _answer(self, client: Client, command: QueuedCommand) -> Job[None]:
        yield from sleep(client.command_time.seconds_to_wait())
        client.command = command
        try:
            answer: events.Event = yield from self._handler.run(client, command)
        except (AccessDeniedError, UnknownOutcomeError):
            raise
        except Exception as error:  # noqa: BLE001 - a fault in one command must not end the room
            answer = events.Error(command.seq, message_for(error))
        client.command = None
        if isinstance(command, rooms.Join) and client.member is not None:
            self._on_joined(client)
        client.viewer.answered, client.viewer.board_changed = command.seq, True
        client.send(answer)
        if isinstance(command, commands.Alteration) and client.member is not None:
            self._notifier.tell_edits(client, by_others=isinstance(answer, events.Error))

    def _on_joined(self, client: Client) -> None:
        self._notifier.catch_up(client)
        pages = [each for each in self._clients if each.member == client.member]
        # A page that comes back has left its earlier connection, even if that is not known yet.
        for earlier in pages:
            if earlier is not client and earlier.page_id == client.page_id:
                self._drop(earlier)
        if sum(page in self._clients for page in pages) > _MOST_PAGES_OF_A_MEMBER:
            raise AccessDeniedError(
                "full", tr("You have this room open many times. Close one of them.")
            )

    def _deny(self, client: Client, error: AccessDeniedError) -> None:
        client.send(rooms.Parted(error.reason, str(error)))
        self._drop(client)

    def _drop(self, client: Client) -> None:
        self._clients.pop(client, None)
        self._active.pop(client, None)
        self._frames.forget(client)
        client.close()
        if client.member is not None and all(g.member != client.member for g in self._clients):
            self._presence.forget(client.member)

    def _end(self) -> Job[None]:
        """Send everyone away from a room that is gone. Its members may keep its board."""
        ended = rooms.Parted("ended", tr("The host has ended this room."))
        timeline = self._board.timeline
        if timeline.has_pattern:
            with suppress(PetriError):
                job = within(_SECONDS_FOR_A_LAST_COPY, timeline.start_of(timeline.running))
                ended.text = formats.compact((yield from job) or timeline.world.snapshot())
                ended.generation = str(timeline.world.generation)
        while True:
            self._serve_pages()
            for client in list(self._clients):
                if isinstance(client.command, rooms.End):
                    client.send(events.Done(client.command.seq, "0", None))
                missing = rooms.Parted("missing", str(UnknownRoomError()))
                client.send(missing if client.member is None else ended)
                self._drop(client)
            yield Wait(_SECONDS_BETWEEN_COMPILER_CHECKS)
