"""Running the tiles that are awake."""

import numpy as np

from engine.native import Array, call_address, inline, shift_right, trailing_zeros
from engine.soups.arena.layout import (
    CHANGED,
    ENVELOPE,
    FILLED,
    PLANE,
    STRIP,
    TILES,
    WORDS_A_TILE,
    Arena,
)
from engine.soups.arena.tiles import at, place_of, strips_reached

_RIM = 1 | -1 << TILES - 1
_BYTES_A_WORD = 4


@inline
def wake_around_filled(arena: Arena) -> bool:
    """Wake every tile that can see a cell. Say whether that stays clear of the rim."""
    for x in strips_reached(arena):
        ys = arena.sets[FILLED, x]
        if ys:
            ys |= ys << 1 | shift_right(ys, 1)
            for near in range(x - 1, x + 2):
                arena.sets[arena.side, near] |= ys
            arena.awake_strips |= 7 << x - 1
            arena.rows |= ys
    arena.strips |= arena.awake_strips
    return not (arena.strips | arena.rows) & _RIM


@inline
def _take_awake(awake: Array, strips: int, otherwise: int) -> tuple[int, int]:
    """Take a tile out of a set, and return it and the strips that still have some."""
    x = trailing_zeros(strips) if strips else place_of(otherwise)[0]
    ys = awake[at(x)]
    awake[at(x)] = rest = ys & ys - 1
    return x * TILES + trailing_zeros(ys) if ys else otherwise, strips & ~((rest == 0) << x)


@inline
def _window_offset(tile: int) -> int:
    x, y = place_of(tile)
    return _BYTES_A_WORD * (x * STRIP + y * WORDS_A_TILE - 1)


@inline
def _wake(arena: Arena, side: int, tile: int, sees: int) -> tuple[int, int]:
    """Wake the tiles that see a visit's changes. Return bits for their strips and their rows."""
    (x, y), sets = place_of(tile), arena.sets
    west, here, east = sees & 7, sees >> 16 & 7, sees >> 32 & 7
    sets[at(side), at(x - 1)] |= west << y - 1
    sets[at(side), at(x)] |= here << y - 1
    sets[at(side), at(x + 1)] |= east << y - 1
    sets[CHANGED, at(x)] |= (here & 2) << y - 1
    return (west >> 1 & 1 | here & 2 | east << 1 & 4) << x - 1, here << y - 1


@inline
def run_rounds(arena: Arena, code: int, rounds: int) -> bool:
    """Visit the tiles that are awake, round by round. Say whether they stay clear of the rim."""
    words, plane = np.int64(arena.words.ctypes.data), _BYTES_A_WORD * PLANE
    side, strips, rows, visits = arena.side, arena.awake_strips, arena.rows, 0
    while rounds and strips and not (strips | rows) & _RIM:
        awake, source, woken = arena.sets[at(side)], words + plane * side, 0
        to_target, to_envelope = plane * (1 - 2 * side), plane * (ENVELOPE - side)
        while strips:
            first, strips = _take_awake(awake, strips, 0)
            second, strips = _take_awake(awake, strips, first)
            windows = source + _window_offset(first), source + _window_offset(second)
            sees = call_address(code, *windows, to_target, to_envelope)
            first_strips, first_rows = _wake(arena, 1 - side, first, sees)
            second_strips, second_rows = _wake(arena, 1 - side, second, sees >> 8)
            woken |= first_strips | second_strips
            rows |= first_rows | second_rows
            visits += 2
        side, strips, rounds = 1 - side, woken, rounds - 1
        arena.strips |= woken
    arena.side, arena.awake_strips, arena.rows = side, strips, rows
    arena.visits += visits
    return not (strips | rows) & _RIM
