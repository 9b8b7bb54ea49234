"""Looking for a shared board's fate once, however many pages watch it."""

from threading import Lock

from webapp.board.board import Board
from webapp.capacity.quotas import BoardQuota
from webapp.live.analysis import Analysis
from webapp.protocol import commands, events
from webapp.rooms.guest import Guest


class _Search:
    """One analysis, and the pages that it tells. It stands in for a channel, on any thread."""

    def __init__(self, horizon: int, board: Board, quota: BoardQuota) -> None:
        self.analysis = Analysis(self, board, quota)
        self.watch = commands.Watch(fate=horizon)
        self.guests: set[Guest] = set()
        self._board = board
        self._version: object = None
        self._told: list[
            events.Event
        ] = []  # of the present search: how it began, and how it stands
        self._lock = Lock()

    def update(self) -> None:
        if self._board.timeline.running is not self._version:
            self._version = self._board.timeline.running
            self.analysis.close()
            self._told = []
            self.analysis.update(self.watch, None)

    def add(self, guest: Guest) -> None:
        with self._lock:
            self.guests.add(guest)
            for event in self._told:
                guest.send(event)

    def remove(self, guest: Guest) -> None:
        with self._lock:
            self.guests.discard(guest)

    def send_event(self, event: events.Event) -> None:
        with self._lock:
            self._told[1:] = [event]
            # A page whose line is full is left out, and added again with its next frame.
            self.guests -= {guest for guest in self.guests if guest.channel.is_backed_up}
            for guest in self.guests:
                guest.send(event)


class SharedFates:
    """A search for each horizon that pages have asked for."""

    def __init__(self, board: Board, quota: BoardQuota) -> None:
        self._board = board
        self._quota = quota
        self._searches: dict[int, _Search] = {}
        self._horizons: dict[Guest, int] = {}

    def update(self) -> None:
        """Catch up with the board."""
        for search in self._searches.values():
            search.update()

    def watch(self, guest: Guest, horizon: int | None) -> None:
        """Keep a page told of the fate within a horizon, or with None, no longer."""
        if self._horizons.get(guest) != horizon:
            self._forget(guest)
        if horizon is None:
            return
        if not (search := self._searches.get(horizon)):
            search = self._searches[horizon] = _Search(horizon, self._board, self._quota)
            search.update()
        if guest not in search.guests:
            self._horizons[guest] = horizon
            search.add(guest)

    def _forget(self, guest: Guest) -> None:
        if horizon := self._horizons.pop(guest, None):
            self._searches[horizon].remove(guest)
            if horizon not in self._horizons.values():
                self._searches.pop(horizon).analysis.close()
