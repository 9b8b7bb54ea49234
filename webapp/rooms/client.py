"""One page's connection to a room, the host's included, and its share of the room's time."""

import math
from collections import deque
from threading import Event

from engine.clock import monotonic
from engine.jobs import Job
from webapp.board.board import Board
from webapp.capacity.quotas import BoardQuota
from webapp.capacity.rate_limiter import RateLimiter
from webapp.live.channel import Channel
from webapp.live.inbox import Inbox
from webapp.live.viewer import Viewer
from webapp.protocol import commands, events, rooms
from webapp.rooms.presence import Attempt

# Those that run in order, and each get an answer.
QueuedCommand = (
    commands.BoardCommand | rooms.HostCommand
    | rooms.Join | rooms.Hold | rooms.Describe | rooms.Attempt
)  # fmt: skip

_MOST_WAITING_COMMANDS = 200
_MOST_WAITING_BYTES = 2**20
_SMALLEST_SHARE_FOR_FRAMES = 0.1
_SMALLEST_SHARE_FOR_COMMANDS = 0.04  # less, as an edit also makes everyone's next frame dearer
_SECONDS_OF_BURST = 2
_LONGEST_WAIT = 3.0  # seconds; compiling may have been what was slow


class CpuShare:
    """Makes a page wait once it has used more than its share of the room's time."""

    def __init__(self, smallest_share: float) -> None:
        self._smallest_share = smallest_share
        self._paid_until = 0.0

    def seconds_to_wait(self) -> float:
        """Return how long it is until more work is allowed."""
        return max(0.0, self._paid_until - _SECONDS_OF_BURST - monotonic())

    def use(self, seconds: float, pages: int) -> None:
        """Count some work, in a room that has so many pages on this process."""
        now, share = monotonic(), max(1 / max(pages, 1), self._smallest_share)
        owed = max(self._paid_until, now) + seconds / share
        self._paid_until = min(owed, now + _SECONDS_OF_BURST + _LONGEST_WAIT)


class Client:
    """The server's end of a page in a room."""

    def __init__(self, channel: Channel, board: Board, quota: BoardQuota) -> None:
        self.channel = channel
        self.quota = quota
        self.inbox = Inbox(channel, quota.limits, decoder=rooms.DECODER)
        self.viewer = Viewer(channel, self.inbox, board, quota)
        self.came_at = monotonic()
        self.has_left = Event()
        self.member: int | None = None  # once it has joined
        self.page_id = ""
        self.is_looking = False  # at the shared board
        self.held_at: int | None = None  # the generation on its screen, while it holds that still
        self.waiting: deque[QueuedCommand] = deque()
        self.command: QueuedCommand | None = None  # the one in hand
        self.job: Job[None] | None = None  # which answers it
        self.writes = RateLimiter(
            _SECONDS_OF_BURST * quota.limits.room_edits_a_second, _SECONDS_OF_BURST
        )
        self.command_time = CpuShare(_SMALLEST_SHARE_FOR_COMMANDS)
        self.frame_time = CpuShare(_SMALLEST_SHARE_FOR_FRAMES)
        # What the page has been told.
        self.told: dict[type, object] = {}
        self.told_revision = -1  # of the history
        self.cards: dict[int, Attempt] = {}
        self.is_behind = True  # whether it has missed events, as its line was full

    def nbytes(self) -> int:
        """Return about how much memory it holds, apart from commands, which are bounded."""
        return self.viewer.nbytes()

    @property
    def seconds_to_next_message(self) -> float:
        """The time until there is a message that it may have read."""
        if not self.channel.has_messages or self.channel.is_backed_up:
            return math.inf
        if self.waiting and (
            len(self.waiting) >= _MOST_WAITING_COMMANDS
            or sum(command.nbytes for command in self.waiting) >= _MOST_WAITING_BYTES
        ):
            return math.inf
        return max(self.inbox.seconds_to_wait, self.command_time.seconds_to_wait())

    def send(self, event: events.Event) -> None:
        """Queue an event."""
        self.viewer.send(event)

    def tell(self, event: events.Event) -> None:
        """Send an event, unless it is the same as the last of its type."""
        if self.told.get(type(event)) != event:
            self.told[type(event)] = event
            self.send(event)

    def is_interrupted(self, command: commands.BoardCommand) -> bool:
        """Say whether the commands that wait cut one short."""
        return commands.cuts_short(self.waiting, command)

    def close(self) -> None:
        """Stop its work, and let its request end."""
        if self.job:
            self.job.close()
        self.job = None
        self.waiting.clear()
        self.viewer.analysis.close()
        self.has_left.set()
