"""Where the tiles keep their cells, and sets of tiles."""

from typing import Any

import numpy as np

from engine.native import count_ones, inline, trailing_zeros
from engine.soups.arena.layout import (
    CHANGED,
    CORE,
    FILLED,
    LINE,
    LINES,
    PLANE,
    STRIP,
    TILES,
    USED,
    WORDS_A_TILE,
    Arena,
)

PAIRS = CORE // 2
_OUTSKIRTS = TILES // 4


@inline
def at(index: int) -> Any:
    """Spare an index the test for being negative."""
    return np.uint64(index)


@inline
def word(plane: int, strip: int, y: int) -> Any:
    """Return where a strip keeps a row of cells."""
    return at(plane * PLANE + strip * STRIP + (y & LINES - 1) * LINE + (y >> 2))


@inline
def row_of(arena: Arena, plane: int, strip: int, y: int) -> Any:
    """Return a row of a strip's cells, with the first in bit HALO."""
    return np.int64(arena.words[word(plane, strip, y)])


@inline
def pair(plane: int, tile: int, index: int) -> Any:
    """Return where one of a tile's PAIRS of words is, in `arena.words.view(np.int64)`."""
    (strip, y), (line, along) = place_of(tile), divmod(index, WORDS_A_TILE // 2)
    return at((plane * PLANE + strip * STRIP + line * LINE + y * WORDS_A_TILE >> 1) + along)


@inline
def place_of(tile: int) -> tuple[int, int]:
    """Return a tile's x and y."""
    return tile >> 6, tile & TILES - 1


@inline
def distance_out(tile: int) -> int:
    """Return how many tiles it is from the middle."""
    x, y = place_of(tile)
    return max(abs(x - TILES // 2), abs(y - TILES // 2))


@inline
def strips_reached(arena: Arena) -> range:
    """Return the strips that the soup has reached. They lie side by side."""
    first = trailing_zeros(arena.strips)
    return range(first, first + count_ones(arena.strips))


@inline
def is_in(arena: Arena, which: int, tile: int) -> bool:
    """Say whether a set has a tile."""
    x, y = place_of(tile)
    return bool(arena.sets[which, at(x)] >> y & 1)


@inline
def list_tiles(arena: Arena, which: int) -> int:
    """Write the tiles of a set into `arena.tiles`, and return how many they are."""
    count = 0
    for x in strips_reached(arena):
        ys = arena.sets[which, at(x)]
        while ys:
            arena.tiles[at(count)] = x * TILES + trailing_zeros(ys)
            ys &= ys - 1
            count += 1
    return count


@inline
def erase(arena: Arena, plane: int, tile: int) -> None:
    """Clear a tile's cells."""
    for index in range(PAIRS):
        arena.words.view(np.int64)[pair(plane, tile, index)] = 0


@inline
def rows_with_cells(arena: Arena, plane: int, tile: int) -> int:
    """Return a bit for each row of a tile that is not empty. That is quicker than many branches."""
    first, rows = word(plane, place_of(tile)[0], place_of(tile)[1] * CORE), 0
    for line in range(LINES):
        for along in range(WORDS_A_TILE):
            rows |= (arena.words[first + at(line * LINE + along)] != 0) << along * LINES + line
    return rows


@inline
def recount(arena: Arena, tiles: Any) -> None:
    """Bring the populations and the FILLED set up to date for some tiles."""
    for tile in tiles:
        count = 0
        for index in range(PAIRS):
            count += count_ones(arena.words.view(np.int64)[pair(arena.side, tile, index)])
        (x, y), gain = place_of(tile), count - arena.counts[at(tile)]
        arena.population += gain
        arena.outer_population += gain * (distance_out(tile) >= _OUTSKIRTS)
        arena.counts[at(tile)] = count
        arena.sets[FILLED, at(x)] = arena.sets[FILLED, at(x)] & ~(1 << y) | (count > 0) << y


@inline
def forget_changes(arena: Arena) -> None:
    """Begin the CHANGED set anew."""
    for x in strips_reached(arena):
        arena.sets[USED, at(x)] |= arena.sets[CHANGED, at(x)]
        arena.sets[CHANGED, at(x)] = 0
