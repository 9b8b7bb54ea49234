"""Turning a page's messages into commands, no faster than the limits allow."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from msgspec.json import Decoder

from engine import memory
from engine.errors import LimitError
from engine.sentences import tr
from webapp.capacity.rate_limiter import RateLimiter
from webapp.live.channel import Channel
from webapp.protocol import commands, rooms
from webapp.settings import Limits

_BYTES_A_DECODED_VALUE = 40


class Inbox:
    """The receiving end of a channel. Without a board to shrink, it takes no message in pieces."""

    def __init__(
        self,
        channel: Channel,
        limits: Limits,
        shrink_board: Callable[[], None] | None = None,
        decoder: Decoder[Any] = commands.DECODER,
    ) -> None:
        self.nbytes = 0  # of the pieces of a large restore
        self._channel = channel
        self._limits = limits
        self._decoder = decoder
        self._shrink_board = shrink_board
        self._limiter = RateLimiter(2 * limits.messages_a_second, 2)
        self._pieces: list[bytes] | None = []  # None once they are too many

    @property
    def seconds_to_wait(self) -> float:
        """The time until there is a message to take; without end if none has come."""
        return self._limiter.seconds_to_wait() if self._channel.has_messages else math.inf

    def take(self) -> rooms.AnyCommand | None:
        """Return the next message's command, or None if it is a piece of one."""
        self._limiter.use()
        message = self._channel.receive()
        if isinstance(message, bytes):
            self._add_piece(message)
            return None
        command: rooms.AnyCommand = commands.decode(message, self._decoder)
        if not (self._shrink_board and isinstance(command, commands.Assemble)):
            return command
        try:
            return self._assemble(command.seq)
        except (LimitError, commands.BadCommandError) as error:
            raise commands.BadCommandError(str(error), command.seq) from None

    def _borrowed(self, nbytes: int) -> AbstractContextManager[None]:
        """Borrow for a restore, which the caches of the board that it replaces must not block."""
        if self._shrink_board and nbytes > memory.available():
            self._shrink_board()
        return memory.borrowed(nbytes)

    def _add_piece(self, piece: bytes) -> None:
        if self._pieces is None or not self._shrink_board:
            return
        try:
            with self._borrowed(len(piece)):
                self._pieces.append(piece)
            self.nbytes += len(piece)
        except LimitError:
            self._pieces, self.nbytes = None, 0

    def _assemble(self, seq: int) -> commands.Restore:
        pieces, self._pieces = self._pieces, []
        size, self.nbytes = self.nbytes, 0
        if pieces is None:
            raise LimitError(
                tr(
                    "The drawing needs more memory than this Petri has for it: at most "
                    "{megabytes:,} MB.",
                    megabytes=self._limits.board_mb,
                )
            )
        values = sum(piece.count(b",") for piece in pieces)
        with self._borrowed(2 * size + _BYTES_A_DECODED_VALUE * values):
            message = b"".join(pieces)
            pieces.clear()
            command = commands.decode(message, commands.DECODER)
        if not isinstance(command, commands.Restore):
            raise commands.BadCommandError("Only a restore may come in pieces.", seq)
        command.seq = seq
        return command
