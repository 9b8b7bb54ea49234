"""Keeping a room's clock going, at a rate that the slowest process can hold."""

from engine.kinds import kind_of
from engine.world import World
from webapp.rooms.clock import LEASE_SECONDS, Clock
from webapp.rooms.database_thread import PendingRecord
from webapp.rooms.log import RoomLog
from webapp.rooms.records import Tick

# Seconds behind the clock.
_SHORT_LAG = 0.1
_LONGEST_LAG = 0.4
_SECONDS_BETWEEN_TICKS = 0.03  # a short loop at a high speed would fill the log
_SECONDS_TO_CATCH_UP = 1.0  # a rewind or a late start is no reason to slow everyone
_SECONDS_A_DOUBLING = 0.25
_SECONDS_A_RECOVERY = 2.0  # between doublings, once the rate has proved too high
_SECONDS_BETWEEN_RETRIES = 1.0
# Generations a second.
_SLOWEST_RATE = 0.5
_WATCHABLE_RATE = 15.0


class ClockController:
    """Every process has one. Of ticks for the same clock, only the first to be logged counts."""

    def __init__(self, log: RoomLog) -> None:
        self._log = log
        self._sent: tuple[int, float, PendingRecord] | None = None  # for which revision, and when
        self._lagging: tuple[float, int] | None = None  # since when, and from which generation
        self._slowed_at = 0.0

    def review(self, world: World, now: float, *, is_consistent: bool) -> None:
        """Send a tick if one is due. `is_consistent` says that the world has all the edits."""
        clock = self._log.state.clock
        if not clock.playing:
            self._lagging = None
        elif tick := (is_consistent and self._correction(clock, world, now)) or _renewal(
            clock, now
        ):
            self._send(tick, now)

    def halt(self, generation: int, now: float) -> None:
        """Stop the clock, as the board cannot go on."""
        self._send(Tick(self._log.state.clock.revision, 0, generation), now)

    def _correction(self, clock: Clock, world: World, now: float) -> Tick | None:
        generation = world.generation
        if generation == clock.stop or kind_of(world.rule).ending(world):
            return Tick(clock.revision, 0, generation)
        if clock.loop and generation == clock.limit:
            return Tick(clock.revision, clock.rate, clock.loop[1], loops=True)
        lag = clock.at(now) - generation
        if lag > max(clock.rate * _LONGEST_LAG, clock.step):
            return self._slowing(clock, generation, now)
        self._lagging = None
        was_slowed = now - self._slowed_at < LEASE_SECONDS
        patience = _SECONDS_A_RECOVERY if was_slowed else _SECONDS_A_DOUBLING
        keeps_up = lag <= max(clock.rate * _SHORT_LAG, clock.step)
        if keeps_up and clock.rate < clock.full_rate and now - clock.since > patience:
            return Tick(clock.revision, 2 * clock.rate)
        return None

    def _slowing(self, clock: Clock, generation: int, now: float) -> Tick | None:
        if not self._lagging or generation < self._lagging[1]:
            self._lagging = now, generation
        since, first = self._lagging
        if now - since < _SECONDS_TO_CATCH_UP:
            return None
        self._lagging, self._slowed_at = None, now
        reached = min(generation - first, clock.rate * (now - since)) / (now - since)
        # One stall, such as compiling, must not leave the room crawling.
        lowest = min(clock.rate, max(_SLOWEST_RATE, min(clock.rate / 4, _WATCHABLE_RATE)))
        return Tick(clock.revision, max(reached, lowest), generation)

    def _send(self, tick: Tick, now: float) -> None:
        if self._sent:
            revision, sent_at, pending = self._sent
            rest = _SECONDS_BETWEEN_RETRIES if revision == tick.revision else _SECONDS_BETWEEN_TICKS
            if (tick.rate and now - sent_at < rest) or not pending.is_settled:
                return
        self._sent = tick.revision, now, self._log.post(tick)


def _renewal(clock: Clock, now: float) -> Tick | None:
    return Tick(clock.revision, clock.rate) if now - clock.since > LEASE_SECONDS / 2 else None
