"""A slow line on loopback: a TCP relay that delays and throttles what passes through it."""

import math
import queue
import socket
import threading
import time
from contextlib import suppress

_CHUNK_BYTES = 16_384


class _Direction:
    """One way of the line, which all connections share."""

    def __init__(self, delay: float, bytes_a_second: float) -> None:
        self.delay, self.bytes_a_second = delay, bytes_a_second
        self.bytes = 0
        self._free_at = 0.0
        self._lock = threading.Lock()

    def arrival(self, size: int) -> float:
        with self._lock:
            self.bytes += size
            self._free_at = max(self._free_at, time.monotonic()) + size / self.bytes_a_second
            return self._free_at + self.delay


class Relay:
    """Stands before a port on this machine. A new connection costs a round trip, as with TCP."""

    def __init__(self, port: int, round_trip: float, megabits: float = math.inf) -> None:
        self.up, self.down = (_Direction(round_trip / 2, megabits * 125_000) for _ in range(2))
        self._port, self._round_trip = port, round_trip
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets: list[socket.socket] = []
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        _in_background(self._accept)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        _hang_up(self._listener)
        self.drop()

    def drop(self) -> None:
        """Break the connections that are open. New ones still get through."""
        dropped, self._sockets = self._sockets, []
        for each in dropped:
            _hang_up(each)

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for source, target, direction in ((near, far, self.up), (far, near, self.down)):
                    source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    chunks = queue.SimpleQueue()
                    _in_background(self._read, source, direction, chunks)
                    _in_background(_write, target, chunks)

    def _read(self, source, direction, chunks) -> None:
        if direction is self.up:
            time.sleep(self._round_trip)
        with suppress(OSError):
            while chunk := source.recv(_CHUNK_BYTES):
                chunks.put((direction.arrival(len(chunk)), chunk))
        chunks.put(None)


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()


def _write(target, chunks) -> None:
    with suppress(OSError):
        for arrival, chunk in iter(chunks.get, None):
            time.sleep(max(0, arrival - time.monotonic()))
            target.sendall(chunk)
        target.shutdown(socket.SHUT_WR)


def _in_background(function, *arguments) -> None:
    threading.Thread(target=function, args=arguments, daemon=True).start()
