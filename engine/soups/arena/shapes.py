"""Saying what the shapes are that the arena's kernel meets. Each is seen once."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.analysis.apgcodes import form_of
from engine.analysis.cell_lists import Trace, points_of
from engine.analysis.objects import Orbit, Splitter
from engine.jobs import Job
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules.two_state import TwoState
from engine.soups.arena.layout import ENOUGH_SHAPES, NEW_GROUP, Arena
from engine.steppers import Resources
from engine.steppers.tiles import Tiles

Codes = tuple[str, ...]  # the apgcodes of some objects

_COMMON_SHIP_PERIOD = 4
_MOST_SWELLING = 20
_LONGEST_SHIP_PERIOD = 256
_LONGEST_PERIOD = 4096
_MOST_CELLS_AN_ORBIT = 500_000
_MOST_BYTES = 8 << 20
_BYTES_A_SHAPE = 100


class Shapes:
    """The Python half of an arena's table of shapes."""

    def __init__(self, arena: Arena, rule: TwoState) -> None:
        self._arena, self._rule = arena, rule
        self._forget_orbits()
        self.codes: list[Codes] = []  # of each shape

    def _forget_orbits(self) -> None:
        self._splitter = Splitter(self._rule)
        self._by_phase: dict[tuple[bytes, bytes], Codes] = {}
        self._by_form: dict[bytes, Codes] = {}  # of single objects, in each phase
        self._known_bytes = 0

    def nbytes(self) -> int:
        """Return about how much memory it holds."""
        return self._splitter.nbytes() + self._known_bytes + _BYTES_A_SHAPE * len(self.codes)

    def make_room(self) -> None:
        """Between soups, forget all shapes if there are many, or a job ended before naming one."""
        arena = self._arena
        if arena["shape_count"] != len(self.codes) or arena["shape_count"] > ENOUGH_SHAPES:
            self._arena["buckets"][:] = arena["shape_count"] = 0
            self.codes.clear()

    def name_newest(self, reason: int) -> Job[None]:
        """Say what the cells are at which the kernel has stopped."""
        if self._splitter.nbytes() + self._known_bytes > _MOST_BYTES:
            self._forget_orbits()
        arena = self._arena
        cells = slice(arena["first_cell"], arena["end_cell"])
        keys = arena["keys"][cells]
        alive = np.sort(keys[arena["is_alive"][cells] == 1])
        shape = self._arena["shapes"][len(self.codes)]
        if reason == NEW_GROUP:
            codes = yield from self._name_ships(alive - alive[0], shape)
        else:
            codes = yield from self._name_ash(alive - alive[0], np.sort(keys) - alive[0])
        shape["is_whole"] = bool(codes)
        self.codes.append(codes)

    def _name_ships(self, keys: Array, shape: Any) -> Job[Codes]:
        whole = yield from self._splitter.orbit_of(keys, _COMMON_SHIP_PERIOD)
        if not whole and (yield from self._might_repeat(keys)):
            whole = yield from self._splitter.orbit_of(keys, _LONGEST_SHIP_PERIOD)
        if not whole or whole.kind != "spaceship":
            return ()
        shape["left"], shape["top"], shape["right"], shape["bottom"] = whole.envelope
        shape["across"], shape["down"] = whole.velocity
        return (yield from self._codes_in(whole))

    def _might_repeat(self, keys: Array) -> Job[bool]:
        """Say whether the population and the width repeat, which is far quicker to see."""
        cells = Pattern(Quadtree.from_points(*points_of(keys)), self._rule)
        tiles = Tiles(cells, Resources(threads=1))
        measures: list[Sequence[int]] = []
        for wanted in (_LONGEST_SHIP_PERIOD + 1, 2 * _LONGEST_SHIP_PERIOD):
            while len(measures) < wanted:
                measures += tiles.measure(wanted - len(measures))
                if measures and measures[-1][0] > _MOST_SWELLING * len(keys):
                    return False
                yield None
            periods = (n for n in range(1, _LONGEST_SHIP_PERIOD + 1) if measures[n] == measures[0])
            if not any(measures[n:] == measures[:-n] for n in periods):
                return False
        return True

    def _name_ash(self, keys: Array, envelope: Array) -> Job[Codes]:
        if codes := self._by_phase.get((keys.tobytes(), envelope.tobytes())):
            return codes
        whole = yield from self._orbit_within(keys, envelope)
        codes = (yield from self._codes_in(whole)) if whole else ()
        if whole and len(codes) == 1:  # each phase of a slow oscillator would be dear to name
            for phase in whole.phases:
                cells = (phase - phase[0]).tobytes(), (envelope - phase[0]).tobytes()
                self._by_phase[cells] = codes
                self._known_bytes += _BYTES_A_SHAPE + phase.nbytes + envelope.nbytes
        return codes

    def _orbit_within(self, keys: Array, envelope: Array) -> Job[Orbit | None]:
        """Follow cells by themselves. They do as they did in the soup while they stay in bounds."""
        [table] = self._rule.stored_tables
        trace, phases, inside = Trace(keys, table), [keys], set(envelope.tolist())
        for _ in range(min(_LONGEST_PERIOD, _MOST_CELLS_AN_ORBIT // len(envelope))):
            yield from trace.step()
            if np.array_equal(trace.keys, keys):
                return Orbit(self._rule, tuple(phases), 0, 0)
            if not inside.issuperset(trace.keys.tolist()):
                break
            phases.append(trace.keys)
            yield None
        return None

    def _codes_in(self, whole: Orbit) -> Job[Codes]:
        if known := self._by_form.get(form_of(whole.phases[0], self._rule)):
            return known
        codes = []
        for orbit in (yield from self._splitter.objects_of(whole)):
            if not (code := (yield from orbit.find_apgcode())):
                return ()
            codes.append(code)
        # A group that can be divided in two ways might be divided otherwise when turned.
        for phase in whole.phases if len(codes) == 1 else ():
            self._by_form[form_of(phase, self._rule)] = (codes[0],)
            self._known_bytes += _BYTES_A_SHAPE + phase.nbytes
            yield None
        return tuple(codes)
