"""Many pages in one thread, each as light as can be, so that the server gets the cores."""

import selectors
import socket
import struct
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from urllib.parse import urlsplit

import msgspec

from tests.support.client import PATIENCE, messages_for

SCREEN = {"left": "-84", "top": "-68", "width": 168, "height": 136, "scale": 0}  # 16 pixels a cell

# A websocket frame's first byte is FINAL and an opcode (RFC 6455, section 5.2).
_FINAL, _TEXT, _BINARY, _CLOSE, _PING, _PONG = 0x80, 1, 2, 8, 9, 10
_MASKED = 0x80
_LENGTH_BYTES = {126: 2, 127: 8}  # these short lengths announce a longer one
_HANDSHAKE = (
    "GET {} HTTP/1.1\r\nHost: {}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def encoded(message: str | bytes, opcode: int = _BINARY) -> bytes:
    """A websocket frame. Its mask is zero, which spares this side the masking."""
    if isinstance(message, str):
        message, opcode = message.encode(), _TEXT
    size = len(message)
    if size < 126:
        length = struct.pack("!B", _MASKED | size)
    elif size < 2**16:
        length = struct.pack("!BH", _MASKED | 126, size)
    else:
        length = struct.pack("!BQ", _MASKED | 127, size)
    return bytes([_FINAL | opcode]) + length + bytes(4) + message


class Header(msgspec.Struct):
    seq: int
    generation: str
    population: str


_CREDIT = encoded('{"type":"credit"}')
_decode_header = msgspec.json.Decoder(Header).decode


class RefusedError(Exception):
    """The server answered a command with an error."""


class Page:
    """Keeps its drawing, returns a credit for each frame, and counts what it is sent."""

    def __init__(self, url: str, path: str = "/ws") -> None:
        self.url = url
        self.entries, self.base = [], None
        self.header: Header | None = None  # of the last frame
        self.generation = None
        self.frames = self.skipped = self.bytes_received = 0
        self.answers, self.delays = {}, []
        self.events = {}  # the last of each type
        self._sent_at, self._unread = {}, bytearray()
        address = urlsplit(url)
        self.socket = socket.create_connection((address.hostname, address.port))
        # Python's own time-out would cost one more system call for each read and write.
        for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
            self.socket.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", PATIENCE, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.socket.sendall(_HANDSHAKE.format(path, address.netloc).encode())
        while b"\r\n\r\n" not in self._unread:
            self._receive()
        response, _, self._unread = self._unread.partition(b"\r\n\r\n")
        assert response.startswith(b"HTTP/1.1 101"), response

    def send(self, kind: str, **fields) -> int:
        seq = len(self._sent_at) + 1
        self._sent_at[seq] = time.perf_counter()
        for message in messages_for({"type": kind, "seq": seq, **fields}):
            self.socket.sendall(encoded(message))
        return seq

    def ask(self, kind: str, **fields) -> dict:
        seq = self.send(kind, **fields)
        self.read_until(lambda: seq in self.answers)
        return self.answers.pop(seq)

    def do(self, kind: str, **fields) -> dict:
        answer = self.ask(kind, **fields)
        if answer["type"] == "error":
            raise RefusedError(answer["message"])
        return answer

    def edit(self, **edit) -> dict:
        answer = self.do("edit", edit=edit)
        self.entries.append({"generation": answer["generation"], "edit": edit})
        return answer

    def open(self, text: str) -> "Page":
        load = {"generation": "0", "edit": {"kind": "load", "text": text}}
        return self.restore({"entries": [load], "generation": "0"})

    def restore(self, record: dict) -> "Page":
        self.send("view", **SCREEN)
        self.see(self.do("restore", **record))
        self.entries = list(record["entries"])
        return self

    def record(self) -> dict:
        """What a browser would save of a paused board on which nothing is undone."""
        record = {"entries": list(self.entries), "generation": self.header.generation}
        return record | ({"base": self.base} if self.base else {})

    def see(self, answer: dict) -> None:
        """Wait for the frame that shows a command as done."""
        self.read_until(lambda: self.header and self.header.seq >= answer["seq"])

    def read_until(self, condition: Callable[[], object], seconds: float = PATIENCE) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError("timed out")
            self.read()

    def read(self) -> None:
        """Wait for some data, and take the messages that it completes."""
        self._receive()
        unread = self._unread
        while len(unread) >= 2:
            start = 2 + _LENGTH_BYTES.get(unread[1], 0)
            end = start + (int.from_bytes(unread[2:start]) if start > 2 else unread[1])
            if len(unread) < end:
                return
            assert unread[0] & _FINAL, "the server is not known to split messages"
            opcode, payload = unread[0] & ~_FINAL, unread[start:end]
            del unread[:end]
            if opcode == _BINARY:
                self._take_frame(payload)
            elif opcode == _TEXT:
                self._take_event(msgspec.json.decode(payload))
            elif opcode == _PING:
                self.socket.sendall(encoded(payload, _PONG))
            elif opcode == _CLOSE:
                raise ConnectionResetError("the server closed the socket")

    def _receive(self) -> None:
        data = self.socket.recv(1 << 16)
        if not data:
            raise ConnectionResetError("the server closed the socket")
        self.bytes_received += len(data)
        self._unread += data

    def _take_event(self, event: dict) -> None:
        if event["type"] in ("done", "error") and event["seq"]:
            self.answers[event["seq"]] = event
            self.delays.append(time.perf_counter() - self._sent_at[event["seq"]])
        elif event["type"] == "base":
            self.base = event["base"]
        else:
            self.events[event["type"]] = event

    def _take_frame(self, frame: bytearray) -> None:
        self.header = _decode_header(frame[4 : 4 + int.from_bytes(frame[:4], "little")])
        generation = int(self.header.generation)
        if self.generation is not None:
            self.skipped += max(0, generation - self.generation - 1)
        self.generation = generation
        self.frames += 1
        self.socket.sendall(_CREDIT)

    def close(self) -> None:
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)  # a forked process may hold it too
        self.socket.close()


def watch(
    pages: Sequence[Page], seconds: float, meanwhile: Callable[[], bool | None] = lambda: None
) -> None:
    """Keep pages reading for a while, or until a function, called 50 times a second, says True."""
    with selectors.DefaultSelector() as selector:
        for page in pages:
            selector.register(page.socket, selectors.EVENT_READ, page)
        due = time.perf_counter()
        end = due + seconds
        while (now := time.perf_counter()) < end:
            if now >= due:
                if meanwhile():
                    return
                due = max(due + 0.02, now)
            for key, _ in selector.select(0.01):
                key.data.read()
