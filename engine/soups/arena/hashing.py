"""The table of shapes, which knows them by their hashes."""

from engine.native import inline, shift_right
from engine.soups.arena.layout import BUCKETS, Arena
from engine.soups.arena.tiles import at


@inline
def mixed(value: int) -> int:
    """Scramble the bits of a number."""
    value = (value ^ shift_right(value, 32)) * 0x2545F4914F6CDD1D
    value = (value ^ shift_right(value, 29)) * 0x5851F42D4C957F2D
    return value ^ shift_right(value, 32)


@inline
def hash_cells(arena: Arena, start: int, end: int, kind: int) -> tuple[int, int]:
    """Return a hash of some listed cells, whatever their order and place, and their first key."""
    keys, is_alive = arena.keys, arena.is_alive
    first, total = keys[start], kind
    for cell in range(start, end):
        first = min(first, keys[at(cell)])
    for cell in range(start, end):
        total += mixed(2 * (keys[at(cell)] - first + 1) + is_alive[at(cell)])
    arena.first_cell, arena.end_cell = start, end
    return total, first


@inline
def shape_of(arena: Arena, hashed: int) -> tuple[int, bool]:
    """Return the index of a shape, and whether it had to be entered."""
    bucket = hashed & BUCKETS - 1
    while arena.buckets[bucket]:
        shape = arena.buckets[bucket] - 1
        if arena.shapes[shape].hash == hashed:
            return shape, False
        bucket = bucket + 1 & BUCKETS - 1
    arena.shapes[arena.shape_count].hash = hashed
    arena.buckets[bucket] = arena.shape_count = arena.shape_count + 1
    return arena.shape_count - 1, True
