"""Making rooms, and the ones that this process has open."""

import logging
from concurrent.futures import Future
from contextlib import ExitStack
from threading import Event, Lock

from engine import formats
from engine.jobs import Job
from engine.numbers import check_generation
from engine.sentences import tr
from webapp.board.comparison_run import Twin
from webapp.capacity.blocking import off_thread
from webapp.capacity.quotas import BoardQuota, FullError, Quotas
from webapp.live.channel import Channel
from webapp.protocol import rooms
from webapp.protocol.edits import Load
from webapp.rooms import records
from webapp.rooms.attempts import LinkOpener
from webapp.rooms.client import Client
from webapp.rooms.shared_room import SharedRoom
from webapp.rooms.validation import check_size
from webapp.sharing.link_store import LinkStore
from webapp.storage.database import StoreError
from webapp.storage.room_store import RoomStore, UnknownRoomError

_log = logging.getLogger(__name__)

_FULL = tr("This Petri is full just now. Waiting for a place.")


def create_room(
    request: rooms.RoomRequest, store: RoomStore, quota: BoardQuota
) -> Job[rooms.NewRoom]:
    """Make a room of a board, with a join code."""
    host, comparison = rooms.HOST, request.comparison
    size = len(request.text) + len((comparison and comparison.twin) or "")
    check_size(size, quota, is_trusted=True)
    start = formats.read_stored(request.text)
    if comparison:
        Twin(comparison, quota.resources)  # which raises if it is not one
    first: list[records.AnyRecord] = [
        records.Change(host, Load(request.text), start.generation),
        records.Seek(host, check_generation(int(request.generation))),
        records.SetSpeed(host, request.speed),
        records.Compare(host, comparison),
        records.Describe(host, request.credits),
        *([records.Play(host)] if request.playing else []),
    ]

    def write() -> rooms.NewRoom:
        entries = [(f"first-{index}", records.encode(each)) for index, each in enumerate(first)]
        room = store.create(quota.address, entries)
        code = records.SetCode(host, *store.join_code(room.id))
        store.append(room.id, "first-code", records.encode(code))
        return rooms.NewRoom(*room)

    return (yield from off_thread(write))


class OpenRooms:
    """A room is open here while any of its pages is, and then counts as one board."""

    def __init__(self, store: RoomStore, links: LinkStore, quotas: Quotas, compiled: Event) -> None:
        self._store = store
        self._links = links
        self._quotas = quotas
        self._compiled = compiled
        self._lock = Lock()
        self._rooms: dict[str, SharedRoom] = {}
        self._pages = 0

    def serve(self, room_id: str, channel: Channel, address: str, open_link: LinkOpener) -> None:
        """Serve a page until it goes away or is sent away."""
        try:
            self._store.info(room_id)
            client = self._enter(room_id, channel, address, open_link)
        except UnknownRoomError as error:
            channel.send_event(rooms.Parted("missing", str(error)))
        except FullError:
            channel.send_event(rooms.Parted("full", _FULL))
        except StoreError:
            pass  # the page tries again
        else:
            client.has_left.wait()
            with self._lock:
                self._pages -= 1

    def _enter(self, room_id: str, channel: Channel, address: str, open_link: LinkOpener) -> Client:
        quotas = self._quotas
        # A page's own work takes a budget each time, so this one is never drawn on.
        quota = BoardQuota(quotas, quotas.new_budget(), address)
        with self._lock:
            if self._pages >= quotas.limits.room_pages:
                raise FullError(_FULL)
            room = self._rooms.get(room_id)
            stack = ExitStack()
            if is_new := room is None:
                own = stack.enter_context(quotas.for_board(address))
                room = SharedRoom(room_id, self._store, self._links, own, open_link)
            assert room
            self._rooms[room_id] = room
            self._pages += 1
            client = room.admit(channel, quota)
        if is_new:
            task = room.start(self._compiled, lambda: self._close(room_id, room))
            task.add_done_callback(lambda ended: self._clean_up(room_id, room, ended, stack))
        return client

    def _close(self, room_id: str, room: SharedRoom) -> bool:
        """Take a room off the list, unless a page has just come."""
        with self._lock:
            if not room.has_pages:
                del self._rooms[room_id]
            return not room.has_pages

    def _clean_up(
        self, room_id: str, room: SharedRoom, task: Future[None], stack: ExitStack
    ) -> None:
        with stack:
            if error := task.exception():
                # Its pages will connect again, and the room be read afresh.
                _log.error("A room failed", exc_info=error)
            with self._lock:
                if self._rooms.get(room_id) is room:
                    del self._rooms[room_id]
            room.disconnect_all()
