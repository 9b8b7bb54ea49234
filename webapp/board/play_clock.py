"""When a playing board steps next, and by how much."""

import math
from collections import deque

from engine.clock import monotonic
from webapp.protocol.fields import Speed

FRAMES_A_SECOND = 60
_RATE_WINDOW_SECONDS = 1.0
FIRST_STEP_AT_MAX = 1024
_SECONDS_A_DOUBLING = 0.25
_SECONDS_MADE_UP = 0.1


def step_for(speed: float) -> int:
    """Return the generations from one frame to the next. Powers of two suit every stepper best."""
    return 1 << max(0, math.ceil(math.log2(speed / FRAMES_A_SECOND)))


class PlayClock:
    """A board's play clock."""

    def __init__(self) -> None:
        self.playing = False
        self.step = 1  # the generations to advance for the next frame
        self._speed: Speed = 30.0
        self._due = self._doubled = 0.0
        self._recent: deque[tuple[float, int]] = deque()

    def play(self) -> None:
        """Start playing, the first step being due at once."""
        if not self.playing:
            self.playing = True
            self.set_speed(self._speed)
            self._due = monotonic()

    def pause(self) -> None:
        """Stop playing."""
        self.playing = False
        self._recent.clear()

    def mirror(self, playing: bool, step: int) -> None:
        """Stand for a clock that is kept elsewhere, and only measure the rate."""
        if not playing:
            self.pause()
        self.playing, self.step = playing, step

    def forget_rate(self) -> None:
        """Note that the board is about to jump."""
        self._recent.clear()

    def set_speed(self, speed: Speed) -> None:
        """Aim for some generations a second."""
        self._speed = speed
        if speed == "max":
            self.step, self._doubled = FIRST_STEP_AT_MAX, monotonic()
        else:
            self.step = step_for(speed)
        self._due = min(self._due, monotonic() + self._interval)
        self._recent.clear()

    @property
    def _interval(self) -> float:
        return 1 / FRAMES_A_SECOND if self._speed == "max" else self.step / self._speed

    @property
    def seconds_to_wait(self) -> float:
        """The time until the next step is due; without end when paused."""
        return max(0.0, self._due - monotonic()) if self.playing else math.inf

    def stepped(self, generation: int, *, completed: bool) -> None:
        """Note that the board reached a generation, by a whole step or a part of one."""
        now = monotonic()
        # Small delays are made up for; after a long one the board does not rush to catch up.
        self._due = max(self._due + self._interval, now - _SECONDS_MADE_UP)
        if self._speed == "max" and completed and now - self._doubled > _SECONDS_A_DOUBLING:
            self.step, self._doubled = 2 * self.step, now
        self._recent.append((now, generation))
        while len(self._recent) > 2 and now - self._recent[0][0] > _RATE_WINDOW_SECONDS:
            self._recent.popleft()

    @property
    def rate(self) -> int | None:
        """The generations a second really reached lately, once that is known."""
        if len(self._recent) < 2:
            return None
        (began, first), (ended, last) = self._recent[0], self._recent[-1]
        milliseconds = round(1000 * (ended - began))
        if milliseconds < 500 * _RATE_WINDOW_SECONDS:
            return None
        return (1000 * (last - first) + milliseconds // 2) // milliseconds
