"""A page without a browser: it speaks the protocol over a real socket."""

import json
import socket
import zlib
from collections import deque
from contextlib import suppress

import numpy as np
from simple_websocket import Client, ConnectionClosed
from wsproto.utilities import LocalProtocolError

PATIENCE = 60
PIECE_BYTES = 10**6
_LARGEST_MESSAGE_BYTES = 16 * 2**20  # what a shared server takes by default


def in_pieces(restore: dict, size: int = PIECE_BYTES) -> list[bytes | str]:
    """A restore as binary pieces of its JSON, and the command that joins them."""
    data = json.dumps(restore, ensure_ascii=False).encode()
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    return [*pieces, json.dumps({"type": "assemble", "seq": restore["seq"]})]


def messages_for(command: dict) -> list[bytes | str]:
    """A command as one message, unless it is a restore too large for one."""
    text = json.dumps(command)
    if command["type"] == "restore" and len(text) > _LARGEST_MESSAGE_BYTES:
        return in_pieces(command)
    return [text]


class Frame(dict):
    """A frame's header, with its planes as arrays."""

    def __init__(self, message: bytes):
        size = int.from_bytes(message[:4], "little")
        super().__init__(json.loads(message[4 : 4 + size]))
        data = message[4 + size :]
        data = np.frombuffer(zlib.decompress(data) if self["deflated"] else data, np.uint8)
        self.planes = {}
        for plane in self["planes"]:
            shape = [plane["pixels"]] if "pixels" in plane else [self["height"], self["width"]]
            pixels = int(np.prod(shape))
            part, data = np.split(data, [-(-pixels * plane["bits"] // 8)])
            values = np.unpackbits(part, bitorder="little") if plane["bits"] == 1 else part
            self.planes[plane["name"]] = values[:pixels].reshape(shape)
        self.generation, self.population = int(self["generation"]), int(self["population"])

    @property
    def cells(self) -> set:
        left, top = int(self["left"]), int(self["top"])
        return {(left + x, top + y) for y, x in np.argwhere(self.planes["cells"]).tolist()}


class _Socket(Client):
    def handshake(self) -> None:
        """The library would sit on any message that it read together with the handshake."""
        self.receive_bytes = 1
        super().handshake()
        self.receive_bytes = 1 << 16


class BoardClient:
    def __init__(self, url: str, path: str = "/ws"):
        self.socket = _Socket.connect(url.replace("http", "ws", 1) + path)
        with suppress(OSError):  # the server may have refused it and hung up already
            self.socket.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # as browsers
        self.seq = 0
        self.frames = deque()
        self.events = []
        self.plot = {"samples": [], "edits": []}
        self.bytes_received = 0

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        with suppress(OSError, ConnectionClosed, LocalProtocolError):  # the server hung up first
            self.socket.close()

    def send(self, kind: str, **fields) -> int:
        self.seq += 1
        for message in messages_for({"type": kind, "seq": self.seq, **fields}):
            self.socket.send(message)
        return self.seq

    def restore_in_pieces(self, piece_bytes: int = PIECE_BYTES, **fields) -> dict:
        self.seq += 1
        for message in in_pieces({"type": "restore", "seq": self.seq, **fields}, piece_bytes):
            self.socket.send(message)
        return self.event("done", "error", seq=self.seq)

    def receive(self) -> None:
        message = self.socket.receive(PATIENCE)
        assert message is not None, "the server went quiet"
        self.bytes_received += len(message)
        if isinstance(message, bytes):
            self.frames.append(Frame(message))
            return
        event = json.loads(message)
        if event["type"] == "plot":
            # The server sends what has changed, and tests read the whole plot.
            self.plot = {
                name: known[: event.get(f"kept_{name}", 0)] + event[name]
                for name, known in self.plot.items()
            }
            event |= self.plot
        self.events.append(event)

    def event(self, *kinds: str, **wanted) -> dict:
        """Take the first event of some kinds, waiting for one if need be."""
        while True:
            for event in self.events:
                if event["type"] in kinds and wanted.items() <= event.items():
                    self.events.remove(event)
                    return event
            self.receive()

    def ask(self, kind: str, **fields) -> dict:
        return self.event("done", "error", seq=self.send(kind, **fields))

    def do(self, kind: str, **fields) -> dict:
        answer = self.ask(kind, **fields)
        assert answer["type"] == "done", answer
        return answer

    def look(self, left=-32, top=-32, width=96, height=96, scale=0) -> None:
        self.send("view", left=str(left), top=str(top), width=width, height=height, scale=scale)

    def open(self, text: str, generation: int = 0) -> None:
        self.look()
        load = {"generation": "0", "edit": {"kind": "load", "text": text}}
        self.do("restore", entries=[load], generation=str(generation))

    def next_frame(self) -> Frame:
        while not self.frames:
            self.receive()
        self.socket.send('{"type": "credit"}')
        return self.frames.popleft()

    def frame_after(self, answer: dict) -> Frame:
        """The first frame that shows a command as done."""
        while True:
            frame = self.next_frame()
            if frame["seq"] >= answer["seq"]:
                return frame
