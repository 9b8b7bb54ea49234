"""Snapshots that shorten replay, thinned out to fit a budget."""

from collections.abc import Hashable, Set
from dataclasses import dataclass

from engine.pattern import Pattern

_MOST_CHECKPOINTS = 128


@dataclass(eq=False)
class _Checkpoint:
    version: Hashable
    pattern: Pattern
    seconds: float  # the replay that it saves
    last_used: int


class Checkpoints:
    """Patterns by version and generation. Any may be forgotten. Other threads may call `latest`."""

    def __init__(self, memory: int) -> None:
        self.nbytes = 0
        self._memory = memory
        self._by_age: list[_Checkpoint] = []
        self._by_version: dict[Hashable, list[_Checkpoint]] = {}  # each by generation
        self._clock = 0

    def add(self, version: Hashable, pattern: Pattern, seconds: float) -> None:
        """Keep a pattern that took some time to reach from the checkpoint before it."""
        known = self._by_version.get(version, [])
        if any(each.pattern.generation == pattern.generation for each in known):
            return
        self._clock += 1
        added = _Checkpoint(version, pattern, seconds, self._clock)
        self._by_age.append(added)
        self._by_version[version] = sorted([*known, added], key=lambda c: c.pattern.generation)
        self.nbytes += pattern.cells.nbytes
        while len(self._by_age) > _MOST_CHECKPOINTS or (
            len(self._by_age) > 1 and self.nbytes > self._memory
        ):
            self._thin()

    def adopt(self, other: "Checkpoints") -> None:
        """Keep the patterns that another set has."""
        for checkpoint in other._by_age:
            self.add(checkpoint.version, checkpoint.pattern, checkpoint.seconds)

    def latest(self, version: Hashable, generation: int) -> Pattern | None:
        """Return a version's last pattern at or before a generation."""
        for checkpoint in reversed(self._by_version.get(version, ())):
            if checkpoint.pattern.generation <= generation:
                checkpoint.last_used = self._clock
                return checkpoint.pattern
        return None

    def forget(self, versions: Set[Hashable]) -> None:
        """Drop the patterns of versions that are gone."""
        for version in versions:
            for checkpoint in self._by_version.get(version, ()):
                self._drop(checkpoint)

    def clear(self) -> None:
        """Drop all patterns."""
        self.forget(set(self._by_version))

    def _thin(self) -> None:
        """Drop the one that saves least for its age, so that gaps widen into the past."""
        *older, newest = self._by_age
        # Reset, sharing and the fate all need the running version's start, so it goes last.
        start = self._by_version[newest.version][0]
        candidates = [checkpoint for checkpoint in older if checkpoint is not start] or older
        dropped = min(candidates, key=lambda c: c.seconds / (1 + self._clock - c.last_used))
        self._successor(dropped).seconds += dropped.seconds
        self._drop(dropped)

    def _successor(self, checkpoint: _Checkpoint) -> _Checkpoint:
        """Return the checkpoint that was most likely reached from one that is not the newest."""
        siblings = self._by_version[checkpoint.version]
        later = self._by_age if checkpoint is siblings[-1] else siblings
        return later[later.index(checkpoint) + 1]

    def _drop(self, checkpoint: _Checkpoint) -> None:
        self._by_age.remove(checkpoint)
        self.nbytes -= checkpoint.pattern.cells.nbytes
        if rest := [c for c in self._by_version[checkpoint.version] if c is not checkpoint]:
            self._by_version[checkpoint.version] = rest
        else:
            del self._by_version[checkpoint.version]
