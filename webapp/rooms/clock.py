"""A room's clock: generation g at time t, going on at some rate."""

from msgspec import Struct

from webapp.board.play_clock import FIRST_STEP_AT_MAX, FRAMES_A_SECOND, step_for
from webapp.protocol.fields import Speed

# A clock runs so long past its last change. So a room that everyone has left stands still.
LEASE_SECONDS = 6.0
_FASTEST_RATE = 1e300


class Clock(Struct):
    """Times are the database's, on which all machines agree."""

    generation: int = 0
    since: float = 0.0
    speed: Speed = 30.0
    rate: float = 0.0  # the generations a second, which may fall short of the speed; 0 when paused
    stop: int | None = None
    loop: tuple[int, int] | None = None  # in place of the first, go to the second
    revision: int = 0  # counts all changes
    moves: int = 0  # counts those that may take a board back

    @property
    def playing(self) -> bool:
        """Whether it runs."""
        return self.rate > 0

    @property
    def step(self) -> int:
        """The generations from one frame to the next."""
        return step_for(self.rate) if self.playing else 1

    @property
    def full_rate(self) -> float:
        """The rate that the speed asks for."""
        return _FASTEST_RATE if self.speed == "max" else self.speed

    @property
    def limit(self) -> int | None:
        """The generation at which it waits to be stopped or looped."""
        ends = [self.stop, self.loop[0] if self.loop else None]
        return min((end for end in ends if end is not None), default=None)

    def at(self, time: float) -> int:
        """Return the generation at a time."""
        elapsed = min(max(time - self.since, 0), LEASE_SECONDS)
        generation = self.generation + int(elapsed * self.rate / self.step) * self.step
        limit = self.limit
        return generation if limit is None else min(generation, limit)

    def seconds_to_next(self, time: float) -> float:
        """Return how long it is until the next step of a clock that runs."""
        interval = self.step / self.rate
        return interval - (time - self.since) % interval

    def move(self, generation: int) -> None:
        """Stop at a generation."""
        self.set(generation, self.since, 0)
        self.moves += 1

    def set(self, generation: int, time: float, rate: float) -> None:
        """Go on from a generation at a time."""
        self.generation, self.since, self.rate = generation, time, min(rate, self.full_rate)
        self.revision += 1

    def renew(self, time: float, rate: float) -> None:
        """Go on from where it is. At the same rate, the beat is kept."""
        generation = self.at(time)
        if 0 < rate == self.rate and time - self.since < LEASE_SECONDS and generation != self.limit:
            time = self.since + (generation - self.generation) / rate
        self.set(generation, time, rate)

    def play(self, time: float) -> None:
        """Run at the speed. The fastest starts modestly, and is doubled by ticks."""
        rate = FIRST_STEP_AT_MAX * FRAMES_A_SECOND if self.speed == "max" else self.speed
        self.renew(time, rate)
