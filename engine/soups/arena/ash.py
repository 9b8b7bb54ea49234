"""Seeing that a soup has settled, and cutting what is left into clusters."""

import numpy as np

from engine.analysis.cell_lists import ROW
from engine.native import inline, shift_right, trailing_zeros
from engine.soups.arena.hashing import hash_cells, mixed, shape_of
from engine.soups.arena.layout import (
    CORE,
    ENVELOPE,
    FILLED,
    HALO,
    LOOK,
    MOST_CELLS_A_CLUSTER,
    MOST_CLUSTERS,
    NEW_CLUSTER,
    TANGLED,
    WORKING,
    Arena,
)
from engine.soups.arena.tiles import (
    PAIRS,
    at,
    list_tiles,
    pair,
    place_of,
    row_of,
    rows_with_cells,
    word,
)

_LOOKS_A_HASH = 3


@inline
def _has_had_population(arena: Arena) -> bool:
    """Say whether the arena might be repeating. If not, spare it a hash."""
    arena.hashes[arena.look], matches = 0, 0
    for earlier in range(arena.look):
        matches += arena.populations[at(earlier)] == arena.populations[arena.look]
    return matches > 0


@inline
def period_in_looks(arena: Arena) -> int:
    """Return after how many looks the arena was last as it is now, or 0."""
    hashed = 0
    if arena.look % _LOOKS_A_HASH or not _has_had_population(arena):
        return 0
    for tile in arena.tiles[: list_tiles(arena, FILLED)]:
        value = tile
        for index in range(PAIRS):
            value = (value ^ shift_right(value, 29)) * 0x2545F4914F6CDD1D
            value += arena.words.view(np.int64)[pair(arena.side, tile, index)]
        hashed += mixed(value)
    arena.hashes[arena.look] = hashed
    for earlier in range(arena.look - _LOOKS_A_HASH, 0, -_LOOKS_A_HASH):
        if arena.hashes[at(earlier)] == hashed:
            return int(arena.look - earlier)
    return 0


@inline
def lifespan_of(arena: Arena) -> int:
    """Return the generation of the first look from which the population has repeated."""
    lag = max(1, arena.period // LOOK)
    settled = arena.look - lag
    while settled >= 0 and arena.populations[settled] == arena.populations[settled + lag]:
        settled -= 1
    return int(settled + 1) * LOOK


@inline
def _flood(arena: Arena, x: int, y: int) -> int:
    """Move the cluster around a cell from the envelope to the list. Return 0 if it is too large."""
    words, keys = arena.words, arena.keys
    reach, side, done, count = arena.reach, arena.side, 0, 1
    keys[0] = y * ROW + x
    words[word(ENVELOPE, x // CORE, y)] ^= 1 << x % CORE + HALO
    while done < count:
        if count > MOST_CELLS_A_CLUSTER:
            return 0
        x, y = keys[at(done)] & 0xFFFF, keys[at(done)] >> 32
        arena.is_alive[at(done)] = row_of(arena, side, x // CORE, y) >> x % CORE + HALO & 1
        for strip in range((x - reach) // CORE, (x + reach) // CORE + 1):
            left = strip * CORE - HALO
            columns = (2 << 2 * reach) - 1 << x - reach - left
            for row in range(y - reach, y + reach + 1):
                near = row_of(arena, ENVELOPE, strip, row) & columns
                words[word(ENVELOPE, strip, row)] ^= near
                while near:
                    keys[at(count)] = row * ROW + left + trailing_zeros(near)
                    near &= near - 1
                    count += 1
        done += 1
    return count


@inline
def collect_clusters(arena: Arena) -> int:
    """Take the clusters out of the envelope, and note their shapes."""
    while arena.untried:
        tile = arena.tiles[at(arena.untried - 1)]
        (strip, top), rows = place_of(tile), rows_with_cells(arena, ENVELOPE, tile)
        while rows:
            y, rows = top * CORE + trailing_zeros(rows), rows & rows - 1
            while arena.words[word(ENVELOPE, strip, y)]:
                bits = row_of(arena, ENVELOPE, strip, y)
                count = _flood(arena, strip * CORE - HALO + trailing_zeros(bits), y)
                if not count or arena.cluster_count == MOST_CLUSTERS:
                    return TANGLED
                shape, is_new = shape_of(arena, hash_cells(arena, 0, count, NEW_CLUSTER)[0])
                arena.clusters[arena.cluster_count] = shape
                arena.cluster_count += 1
                if is_new:
                    return NEW_CLUSTER
        arena.untried -= 1
    return WORKING
