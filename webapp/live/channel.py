"""A websocket that never blocks: flask-sock shakes hands, and the scheduler does the rest.

Call `configure_sockets(app)` once, and wrap the `ws` of each socket route in a `Channel`.
"""

import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from selectors import EVENT_READ, EVENT_WRITE
from threading import Event, RLock, Thread
from typing import Any, Self

from flask import Flask, request
from simple_websocket import Server
from werkzeug.exceptions import BadRequest
from wsproto import events
from wsproto.connection import ConnectionState
from wsproto.frame_protocol import CloseReason
from wsproto.utilities import RemoteProtocolError

from engine.clock import monotonic
from engine.jobs import Job, sleep
from webapp.capacity import scheduler
from webapp.languages import ENGLISH
from webapp.protocol.events import Event as PageEvent
from webapp.protocol.events import encode
from webapp.settings import is_loopback

MAX_MESSAGE_BYTES = 64 * 2**20
MAX_UNREAD_MESSAGES = 500  # past this, or a message's bytes, the peer is made to wait
_MOST_UNSENT_BYTES = 2**20
_READ_BYTES = 2**16
_GOODBYE_SECONDS = 1.0
_LONGEST_LOCAL_PING = 0.05


class _NoThread(Thread):
    """Stands in for the thread on which simple-websocket would read."""

    def start(self) -> None:
        pass


def configure_sockets(
    app: Flask, *, patience: float = 20.0, message_bytes: int = MAX_MESSAGE_BYTES
) -> None:
    """Prepare the app's socket routes. A peer that stalls for `patience` seconds is dropped."""
    app.config["SOCK_SERVER_OPTIONS"] = {
        "max_message_size": message_bytes,
        "ping_interval": patience,
        "thread_class": _NoThread,
    }
    app.before_request(_decline_compression)
    app.register_error_handler(
        RemoteProtocolError, lambda error: BadRequest(f"Not a websocket handshake: {error}")
    )


def _decline_compression() -> None:
    """The library accepts compression whenever it is offered, at 41 ms a full-HD frame."""
    request.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)


class Channel:
    """One page's connection. Any thread may use it, and what is sent once it is closed is lost."""

    def __init__(self, ws: Server, language: str = ENGLISH) -> None:
        self.language = language
        self.is_remote = not is_loopback(ws.environ.get("REMOTE_ADDR", ""))
        self.is_open = True
        self.message_bytes: int = ws.max_message_size
        self.on_message: Callable[[], None] = lambda: None
        # Called when there is room to send again, and at the end.
        self.on_change: Callable[[], None] = lambda: None
        self._socket: socket.socket = ws.sock
        self._protocol = ws.ws.connection
        ws.connected = False  # so that the library leaves the socket alone
        self._lock = RLock()
        self._parts: list[Any] = []  # of the message that is arriving
        self._part_bytes = 0
        self._unread: deque[str | bytes] = deque()
        self._unread_bytes = 0
        self._unsent = bytearray()
        self.heard_at = self._sent_at = monotonic()
        self._pong: events.Pong | None = None  # only the last ping needs an answer
        self._measuring_since: float | None = None
        self._watched = 0
        self._released = Event()
        self._socket.setblocking(False)
        with suppress(OSError):  # a Unix socket has no such option
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._pinging = scheduler.submit(self._ping(ws.ping_interval))
        self._flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """Say goodbye, and end the connection when the peer answers, or soon anyway."""
        self._send(events.CloseConnection(CloseReason.NORMAL_CLOSURE))
        self._released.wait(_GOODBYE_SECONDS)
        self._drop()
        self._released.wait()

    @property
    def has_messages(self) -> bool:
        """Whether `receive` has one."""
        return bool(self._unread)

    @property
    def is_backed_up(self) -> bool:
        """Whether so much is unsent that more should wait."""
        return len(self._unsent) > _MOST_UNSENT_BYTES

    def measure_distance(self) -> None:
        """Time a ping, to tell whether a page that seems to be local is at the end of a tunnel."""
        self._measuring_since = monotonic()
        self._send(events.Ping())

    def has_only(self, message: str) -> bool:
        """Say whether one message is all that there is to receive."""
        with self._lock:
            return len(self._unread) == 1 and self._unread[0] == message

    def receive(self) -> str | bytes:
        """Take the next message."""
        with self._lock:
            message = self._unread.popleft()
            self._unread_bytes -= len(message)
            self._update_watch()
            return message

    def send(self, message: str | bytes) -> None:
        """Queue text or binary data. It goes out when the scheduler's round ends."""
        self._send(
            events.TextMessage(message)
            if isinstance(message, str)
            else events.BytesMessage(message)
        )

    def send_event(self, event: PageEvent) -> None:
        """Queue an event, in the page's language."""
        self.send(encode(event, self.language))

    def _flush(self) -> None:
        """Send what the socket takes now. The rest follows as the peer makes room."""
        with self._lock:
            if self._pong and not self.is_backed_up:
                self._send(self._pong)
                self._pong = None
            if self._unsent:
                self._write()
            self._update_watch()

    def _write(self) -> None:
        was_backed_up = self.is_backed_up
        try:
            del self._unsent[: self._socket.send(self._unsent)]
        except BlockingIOError:
            return
        except OSError:
            self._drop()
        self._sent_at = monotonic()
        if was_backed_up and not self.is_backed_up:
            self.on_change()

    def _send(self, event: events.Event) -> None:
        with self._lock:
            if self.is_open and self._protocol.state is ConnectionState.OPEN:
                if not self._unsent:
                    self._sent_at = monotonic()
                    # Writing a round's frames together wakes the other end less often.
                    scheduler.call_soon(self._flush)
                self._unsent += self._protocol.send(event)

    @property
    def _is_reading(self) -> bool:
        return len(self._unread) < MAX_UNREAD_MESSAGES and self._unread_bytes < self.message_bytes

    def _update_watch(self) -> None:
        is_writing = self._unsent or self._pong
        wanted = (EVENT_READ if self._is_reading else 0) | (EVENT_WRITE if is_writing else 0)
        if self.is_open and wanted != self._watched:
            self._watched = wanted
            scheduler.watch(self._socket, wanted, self._on_ready)

    def _on_ready(self, ready: int) -> None:
        with self._lock:
            if ready & EVENT_READ and self.is_open:
                self._read()
            self._flush()

    def _read(self) -> None:
        try:
            data = self._socket.recv(_READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._drop()
            return
        self.heard_at = monotonic()
        self._protocol.receive_data(data)
        for event in self._protocol.events():
            if isinstance(event, events.Message):
                self._add_part(event)
            elif isinstance(event, events.Ping):
                self._pong = event.response()
            elif isinstance(event, events.Pong) and self._measuring_since:
                self.is_remote |= self.heard_at - self._measuring_since > _LONGEST_LOCAL_PING
                self._measuring_since = None
            elif isinstance(event, events.CloseConnection):
                self._hang_up(event.code)
            if not self.is_open:
                return

    def _add_part(self, part: events.Message[Any]) -> None:
        self._parts.append(part.data)
        self._part_bytes += len(part.data) or 1
        if self._part_bytes > self.message_bytes:
            self._hang_up(CloseReason.MESSAGE_TOO_BIG)
        elif part.message_finished:
            join = "".join if isinstance(part, events.TextMessage) else b"".join
            self._unread.append(join(self._parts))
            self._unread_bytes += len(self._unread[-1])
            self._parts, self._part_bytes = [], 0
            self.on_message()

    def _hang_up(self, reason: int) -> None:
        if self._protocol.state in (ConnectionState.OPEN, ConnectionState.REMOTE_CLOSING):
            self._unsent += self._protocol.send(events.CloseConnection(reason))
            self._flush()
        self._drop()

    def _drop(self) -> None:
        with self._lock:
            if not self.is_open:
                return
            self.is_open = False
            self._unsent.clear()
            self._pinging.cancel()
            # The web server closes the socket itself, but first it would append an HTTP response,
            # which a browser reports as a broken frame.
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            scheduler.watch(self._socket, 0, self._on_released)

    def _on_released(self, ready: int) -> None:
        self._released.set()
        self.on_change()

    def _ping(self, patience: float) -> Job[None]:
        """Drop a peer that neither answers nor takes data."""
        while True:
            asked_at = monotonic()
            yield from sleep(patience)
            with self._lock:
                # A ping can be stuck behind a long download, and its answer behind unread messages.
                is_deaf = self._unsent and self._sent_at < asked_at
                is_mute = not self._unsent and self.heard_at < asked_at - patience
                if is_deaf or (is_mute and self._is_reading):
                    self._drop()
                self._send(events.Ping())
