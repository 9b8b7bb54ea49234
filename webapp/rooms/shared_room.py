"""A room as one process serves it: one job on the scheduler, so that nothing here needs a lock."""

import logging
import math
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from threading import Event

from engine import formats
from engine.clock import monotonic, work_time
from engine.errors import PetriError
from engine.jobs import Job, Progress, Wait, interleaved, sleep, until, within
from webapp.board.board import Board
from webapp.capacity import scheduler
from webapp.capacity.quotas import BoardQuota
from webapp.capacity.rate_limiter import throttled
from webapp.live.channel import Channel
from webapp.live.reports import message_for
from webapp.protocol import commands, events, rooms
from webapp.rooms.archivist import Archivist
from webapp.rooms.attempts import Examiner, LinkOpener
from webapp.rooms.feed import Feed, Gone, Ticket
from webapp.rooms.guest import Guest, Order
from webapp.rooms.herald import Herald
from webapp.rooms.ledger import Ledger, UnknownOutcomeError
from webapp.rooms.orders import Orders
from webapp.rooms.presence import Crowd
from webapp.rooms.runner import Runner
from webapp.rooms.screens import Screens, share_among
from webapp.rooms.state import ShutOutError, removed
from webapp.settings import MEGABYTE
from webapp.sharing.link_store import LinkStore
from webapp.storage.room_store import Log, RoomStore, UnknownRoomError

_log = logging.getLogger(__name__)

_SECONDS_TO_JOIN = 20.0
_SECONDS_BETWEEN_COMPILER_CHECKS = 0.02
_SECONDS_FOR_A_LAST_COPY = 1.0
_MESSAGES_AT_A_TIME = 20  # from one page, before the others have their turn
_MOST_PAGES_OF_A_MEMBER = 8  # on one process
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
        self._guests: dict[Guest, None] = {}  # in order of arrival
        self._stirred: deque[Guest] = deque()  # other threads add those that are new or have news
        self._active: dict[Guest, None] = {}  # those with messages or commands
        self._task: scheduler.Task[None] | None = None
        self._is_gone = False
        self._feed = Feed(store, room_id, self._wake)
        self._ledger = Ledger(self._feed, snapshot_bytes=limits.room_mb * MEGABYTE // 16)
        self._crowd = Crowd(self._feed, limits.room_idle_days * _SECONDS_A_DAY)
        self._runner = Runner(self._board, self._ledger, quota, store.now)
        self._archivist = Archivist(self._ledger, self._runner, quota)
        self._herald = Herald(self._ledger, self._crowd, limits.room_idle_days)
        self._screens = Screens(self._board, self._guests, quota)
        examiner = Examiner(self._crowd, open_link)
        self._orders = Orders(room_id, store, self._ledger, self._runner, self._crowd, examiner)
        quota.budget.held = lambda: (
            self._board.nbytes() + sum(map(Guest.nbytes, list(self._guests)))
        )

    def start(self, compiled: Event, may_close: Callable[[], bool]) -> scheduler.Task[None]:
        """Serve the room until it has no pages, and `may_close` says that none is on its way."""
        self._task = scheduler.submit(self._run(compiled, may_close), self._quota.budget)
        self._feed.start()
        return self._task

    def admit(self, channel: Channel, quota: BoardQuota) -> Guest:
        """Take on a page. Any thread may call this."""
        guest = Guest(channel, self._board, quota)

        def stir(is_urgent: bool = True) -> None:
            self._stirred.append(guest)
            if is_urgent:
                self._wake()

        channel.measure_distance()
        channel.on_change = stir
        channel.on_message = lambda: stir(not guest.viewer.has_spare_credit)
        stir()
        return guest

    @property
    def has_pages(self) -> bool:
        """Whether any page is here, or about to be."""
        return bool(self._guests or self._stirred)

    def dismiss_all(self) -> None:
        """Hang up on every page, once the job has ended."""
        for guest in [*self._guests, *self._stirred]:
            self._drop(guest)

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
                self._archivist.close()
        finally:
            self._crowd.close()
            self._feed.close()

    def _work(self, compiled: Event) -> Job[None]:
        while not compiled.is_set():
            yield from sleep(_SECONDS_BETWEEN_COMPILER_CHECKS)
        while not self._is_gone:
            wait = self._attend()
            if not self._ledger.state.seq:
                yield Wait(wait)
                continue
            if self._runner.seconds_to_wait() == 0:
                yield from self._run_board()
                wait = self._serve_pages()  # answers go before the frames that show them
            self._runner.keep_time(is_running=False)
            if self._runner.is_level:
                wait = min(wait, (yield from self._screens.show()))
            wait = min(wait, self._archivist.work(), self._runner.seconds_to_wait())
            yield Wait(wait) if wait else None
        yield from self._end()

    def _run_board(self) -> Job[None]:
        """Catch up with the log and the clock. Those whose edits that took pay for the time."""
        authors, self._ledger.authors = self._ledger.authors, set()
        worked, began, trouble = 0.0, work_time(), self._runner.trouble

        def between_slices(progress: Progress) -> Job[None]:
            nonlocal worked, began
            worked += work_time() - began
            yield progress
            self._runner.note_progress()
            self._attend()
            self._runner.keep_time(is_running=True)
            yield from self._screens.report(is_level=self._runner.is_level)
            began = work_time()

        self._screens.begin_work()
        job = throttled(self._runner.run(), self._quota.book_compiling)
        yield from interleaved(until(lambda: self._is_gone, job), between_slices)
        self._screens.end_work()
        self._quota.budget.settle()
        if self._runner.trouble and self._runner.trouble != trouble:
            self._screens.send_all(events.Error(0, self._runner.trouble))
        for guest in self._guests if authors - {rooms.HOST} else ():
            if guest.member in authors:
                guest.command_time.use(worked / len(authors), share_among(self._guests))

    def _attend(self) -> float:
        """Take in news and messages, and move commands on. Return the seconds until more is due."""
        self._read_news()
        wait = self._serve_pages()
        if self._ledger.state.seq and self._crowd.seconds_to_wait == 0:
            self._crowd.update()
            self._herald.tell_crowd(self._guests)
        return min(wait, self._crowd.seconds_to_wait or _SECONDS_BETWEEN_COMPILER_CHECKS)

    def _read_news(self) -> None:
        seq = self._ledger.state.seq
        while self._feed.news:
            match self._feed.news.popleft():
                case Log() as log:
                    self._ledger.read(log)
                case Ticket() as ticket:
                    self._ledger.settle(ticket)
                case Gone():
                    self._is_gone = True
                case presence:
                    self._crowd.read(presence)
        if (state := self._ledger.state).seq != seq:
            for guest in [guest for guest in self._guests if guest.member in state.removed]:
                self._shut_out(guest, removed())
            self._herald.tell_log(self._guests)

    def _serve_pages(self) -> float:
        while self._stirred:
            guest = self._stirred[0]
            if not guest.has_left.is_set():
                self._guests[guest] = self._active[guest] = None
            self._stirred.popleft()
        wait, share = math.inf, share_among(self._guests)
        for guest in list(self._active):
            is_overdue = guest.member is None and monotonic() > guest.came_at + _SECONDS_TO_JOIN
            if is_overdue or not guest.channel.is_open:
                self._drop(guest)
            elif self._ledger.state.seq and not self._is_gone and guest in self._guests:
                began = work_time()
                wait = min(wait, self._serve(guest))
                guest.command_time.use(work_time() - began, share)
        return wait

    def _serve(self, guest: Guest) -> float:
        """Read some of a page's messages and move its commands on. Return when to come back."""
        if guest.is_behind and guest.member is not None and not guest.channel.is_backed_up:
            self._herald.catch_up(guest)
        for _ in range(_MESSAGES_AT_A_TIME):
            if guest.seconds_to_next_message:
                break
            self._listen(guest)
        try:
            wait = min(self._advance(guest), guest.seconds_to_next_message)
        except ShutOutError as error:
            self._shut_out(guest, error)
            return math.inf
        except UnknownOutcomeError:
            self._drop(guest)  # the page will send its change again, and hear how that went
            return math.inf
        if guest.member is not None and not (guest.job or guest.channel.has_messages):
            del self._active[guest]
        return wait

    def _listen(self, guest: Guest) -> None:
        command = None
        try:
            match command := guest.inbox.take():
                case commands.Credit() | commands.SetView() | commands.Watch():
                    guest.viewer.adjust(command)
                case rooms.Look(wanted=wanted):
                    guest.is_looking, guest.held_at = wanted and guest.member is not None, None
                    guest.viewer.start_over()
                    self._screens.forget(guest)
                case rooms.Point(at=at):
                    if guest.member is not None:
                        self._crowd.point(guest.member, at)
                case rooms.Lead(sight=sight):
                    if guest.member == rooms.HOST:
                        self._crowd.lead(sight)
                case commands.Assemble() | None:
                    raise PetriError("A room takes no message in pieces.")
                case _:
                    guest.waiting.append(command)
        except PetriError as error:
            seq = getattr(error, "seq", command.seq if command else 0)
            guest.send(events.Error(seq, str(error)))

    def _advance(self, guest: Guest) -> float:
        while guest.job or guest.waiting:
            guest.job = guest.job or self._answer(guest, guest.waiting.popleft())
            if isinstance(progress := next(guest.job, None), Wait):
                return progress.seconds
            guest.job = None
        return math.inf

    def _answer(self, guest: Guest, command: Order) -> Job[None]:
        yield from sleep(guest.command_time.seconds_to_wait())
        guest.command = command
        try:
            answer: events.Event = yield from self._orders.run(guest, command)
        except (ShutOutError, UnknownOutcomeError):
            raise
        except Exception as error:  # noqa: BLE001 - a fault in one command must not end the room
            answer = events.Error(command.seq, message_for(error))
        guest.command = None
        if isinstance(command, rooms.Join) and guest.member is not None:
            self._welcome(guest)
        guest.viewer.answered, guest.viewer.board_changed = command.seq, True
        guest.send(answer)
        if isinstance(command, commands.Alteration) and guest.member is not None:
            self._herald.tell_edits(guest, by_others=isinstance(answer, events.Error))

    def _welcome(self, guest: Guest) -> None:
        self._herald.catch_up(guest)
        pages = [each for each in self._guests if each.member == guest.member]
        # A page that comes back has left its earlier connection, even if that is not known yet.
        for earlier in pages:
            if earlier is not guest and earlier.page == guest.page:
                self._drop(earlier)
        if sum(page in self._guests for page in pages) > _MOST_PAGES_OF_A_MEMBER:
            raise ShutOutError("full", "You have this room open many times. Close one of them.")

    def _shut_out(self, guest: Guest, error: ShutOutError) -> None:
        guest.send(rooms.Parted(error.reason, str(error)))
        self._drop(guest)

    def _drop(self, guest: Guest) -> None:
        self._guests.pop(guest, None)
        self._active.pop(guest, None)
        self._screens.forget(guest)
        guest.close()
        if guest.member is not None and all(g.member != guest.member for g in self._guests):
            self._crowd.forget(guest.member)

    def _end(self) -> Job[None]:
        """Send everyone away from a room that is gone. Its members may keep its board."""
        ended = rooms.Parted("ended", "The host has ended this room.")
        timeline = self._board.timeline
        if timeline.has_pattern:
            with suppress(PetriError):
                job = within(_SECONDS_FOR_A_LAST_COPY, timeline.start_of(timeline.running))
                ended.text = formats.compact((yield from job) or timeline.world.snapshot())
                ended.generation = str(timeline.world.generation)
        while True:
            self._serve_pages()
            for guest in list(self._guests):
                if isinstance(guest.command, rooms.End):
                    guest.send(events.Done(guest.command.seq, "0", None))
                missing = rooms.Parted("missing", str(UnknownRoomError()))
                guest.send(missing if guest.member is None else ended)
                self._drop(guest)
            yield Wait(_SECONDS_BETWEEN_COMPILER_CHECKS)
