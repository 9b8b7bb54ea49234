"""Looking for a shared board's fate once, however many pages watch it."""

from threading import Lock

from webapp.board.board import Board
from webapp.capacity.quotas import BoardQuota
from webapp.live.analysis import Analysis
from webapp.protocol import commands, events
from webapp.rooms.client import Client


class _Search:
    """One analysis, and the pages that it tells. It stands in for a channel, on any thread."""

    def __init__(self, horizon: int, board: Board, quota: BoardQuota) -> None:
        self.analysis = Analysis(self, board, quota)
        self.watch = commands.Watch(fate=horizon)
        self.clients: set[Client] = set()
        self._board = board
        self._version: object = None
        self._told: list[events.Event] = []  # the present search's first and latest
        self._lock = Lock()

    def update(self) -> None:
        if self._board.timeline.running is not self._version:
            self._version = self._board.timeline.running
            self.analysis.close()
            self._told = []
            self.analysis.update(self.watch, None)

    def add(self, client: Client) -> None:
        with self._lock:
            self.clients.add(client)
            for event in self._told:
                client.send(event)

    def remove(self, client: Client) -> None:
        with self._lock:
            self.clients.discard(client)

    def send_event(self, event: events.Event) -> None:
        with self._lock:
            self._told[1:] = [event]
            # A page whose line is full is left out, and added again with its next frame.
            self.clients -= {client for client in self.clients if client.channel.is_backed_up}
            for client in self.clients:
                client.send(event)


class SharedFates:
    """A search for each horizon that pages have asked for."""

    def __init__(self, board: Board, quota: BoardQuota) -> None:
        self._board = board
        self._quota = quota
        self._searches: dict[int, _Search] = {}
        self._horizons: dict[Client, int] = {}

    def update(self) -> None:
        """Catch up with the board."""
        for search in self._searches.values():
            search.update()

    def watch(self, client: Client, horizon: int | None) -> None:
        """Keep a page told of the fate within a horizon, or with None, no longer."""
        if self._horizons.get(client) != horizon:
            self._forget(client)
        if horizon is None:
            return
        if not (search := self._searches.get(horizon)):
            search = self._searches[horizon] = _Search(horizon, self._board, self._quota)
            search.update()
        if client not in search.clients:
            self._horizons[client] = horizon
            search.add(client)

    def _forget(self, client: Client) -> None:
        if horizon := self._horizons.pop(client, None):
            self._searches[horizon].remove(client)
            if horizon not in self._horizons.values():
                self._searches.pop(horizon).analysis.close()
