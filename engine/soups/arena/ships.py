"""Finding the ships that have left a soup, and dropping them from the arena."""

from typing import Any

from engine.analysis.cell_lists import ROW
from engine.native import inline, trailing_zeros
from engine.soups.arena.hashing import hash_cells, shape_of
from engine.soups.arena.layout import (
    CHANGED,
    CORE,
    FILLED,
    GROUP,
    HALO,
    MOST_SIGHTINGS,
    NEW_GROUP,
    SIGHTINGS,
    TILES,
    UNTRIED,
    WORKING,
    Arena,
)
from engine.soups.arena.paths import launch
from engine.soups.arena.tiles import (
    at,
    distance_out,
    erase,
    is_in,
    list_tiles,
    place_of,
    recount,
    row_of,
    rows_with_cells,
    strips_reached,
)

# A group of tiles may hold ships if it is small, or once it is some tiles from the middle.
_SMALL_GROUP, _LARGE_GROUP, _FAR = 24, 1000, 8
_WIDEST_GAP = 4  # between the cells of a piece of a group


@inline
def _gather_group(arena: Arena, seed: int, most_cells: int) -> tuple[int, bool]:
    """List the filled tiles that hang together with one, as GROUP, while they might be a ship.

    Return how many are listed, and whether that is all of them. No part of a ship sleeps.
    """
    sets, group, awake = arena.sets, arena.group, arena.sets[arena.side]
    group[0], done, count, cells = seed, 0, 1, 0
    sets[GROUP, seed >> 6] |= 1 << (seed & TILES - 1)
    while done < count:
        x, y = place_of(group[at(done)])
        cells += arena.counts[at(group[at(done)])]
        if cells > most_cells or not awake[at(x)] >> y & 1:
            return count, False
        for near in range(x - 1, x + 2):
            ys = sets[FILLED, at(near)] & ~sets[GROUP, at(near)] & 7 << y - 1
            sets[GROUP, at(near)] |= ys
            while ys:
                group[at(count)] = near * TILES + trailing_zeros(ys)
                ys &= ys - 1
                count += 1
        done += 1
    return count, True


@inline
def _list_cells(arena: Arena, tiles: Any) -> int:
    side, count = arena.side, 0
    for tile in tiles:
        strip, top = place_of(tile)
        rows = rows_with_cells(arena, side, tile)
        while rows:
            y, rows = top * CORE + trailing_zeros(rows), rows & rows - 1
            bits = row_of(arena, side, strip, y)
            while bits:
                arena.keys[at(count)] = y * ROW + strip * CORE - HALO + trailing_zeros(bits)
                arena.is_alive[at(count)] = 1
                bits &= bits - 1
                count += 1
    return count


@inline
def _was_sighted(arena: Arena, hashed: int, place: int) -> bool:
    """Note a group. Python is asked only about one that an earlier look saw somewhere else."""
    sighting = arena.sightings[hashed & SIGHTINGS - 1]
    if sighting.hash == hashed and sighting.clock > arena.clock_at_start:
        return bool(sighting.clock < arena.clock and sighting.place != place)
    if arena.sighting_count < MOST_SIGHTINGS:
        sighting.hash, sighting.clock, sighting.place = hashed, arena.clock, place
        arena.sighting_count += 1
    return False


@inline
def _end_of_piece(keys: Any, start: int, count: int) -> int:
    """Move the cells that hang together with one up beside it, and return where they end."""
    done, end = start, start + 1
    while done < end:
        x, y = keys[at(done)] & ROW - 1, keys[at(done)] >> 32
        for other in range(end, count):
            key = keys[at(other)]
            if max(abs((key & ROW - 1) - x), abs((key >> 32) - y)) <= _WIDEST_GAP:
                keys[at(other)], keys[at(end)] = keys[at(end)], key
                end += 1
        done += 1
    return end


@inline
def _launch_all(arena: Arena, count: int, by_pieces: bool) -> int:
    """Launch all the listed cells as ships, or none. Return NEW_GROUP at a new shape."""
    start, ships = 0, arena.ship_count
    while start < count:
        end = _end_of_piece(arena.keys, start, count) if by_pieces else count
        hashed, first = hash_cells(arena, start, end, NEW_GROUP)
        if not _was_sighted(arena, hashed, first):
            break
        shape, is_new = shape_of(arena, hashed)
        if is_new:
            arena.ship_count = ships
            return NEW_GROUP
        if not (arena.shapes[shape].is_whole and launch(arena, shape, first)):
            break
        start = end
    if start < count:
        arena.ship_count = ships
    return WORKING


@inline
def _drop_group(arena: Arena, group: Any, is_far: bool) -> int:
    """Drop a group if it is all ships that have left. A large ship may be in several pieces."""
    cells = _list_cells(arena, group)
    ships = arena.ship_count
    for attempt in range(1 + is_far):
        if _launch_all(arena, cells, attempt == 0) == NEW_GROUP:
            return NEW_GROUP
        if arena.ship_count > ships:
            for tile in group:
                erase(arena, arena.side, tile)  # it is awake, so a round erases the other plane
            recount(arena, group)
            arena.dropped_cells += cells
            arena.last_drop = arena.look
            break
    return WORKING


@inline
def list_candidates(arena: Arena) -> int:
    """List the filled tiles that have changed and have no filled neighbour asleep."""
    sets, awake = arena.sets, arena.sets[at(arena.side)]
    for x in strips_reached(arena):
        asleep = 0
        for near in range(max(x - 1, 0), min(x + 2, TILES)):
            asleep |= sets[FILLED, at(near)] & ~awake[at(near)]
        asleep |= asleep << 1 | asleep >> 1
        sets[UNTRIED, at(x)] = sets[CHANGED, at(x)] & sets[FILLED, at(x)] & ~asleep
    return list_tiles(arena, UNTRIED)


@inline
def drop_ships(arena: Arena) -> int:
    """Try the group of each listed tile."""
    reason = WORKING
    while arena.untried:
        seed = arena.tiles[at(arena.untried - 1)]
        is_far = distance_out(seed) >= _FAR
        most_cells = _LARGE_GROUP if is_far else _SMALL_GROUP
        if arena.counts[at(seed)] <= most_cells and is_in(arena, UNTRIED, seed):
            count, is_apart = _gather_group(arena, seed, most_cells)
            group = arena.group[:count]
            if is_apart:
                reason = _drop_group(arena, group, is_far)
            for tile in group:
                x = at(place_of(tile)[0])
                arena.sets[UNTRIED, x] &= ~(arena.sets[GROUP, x] * (reason == WORKING))
                arena.sets[GROUP, x] = 0
            if reason == NEW_GROUP:
                break
        arena.untried -= 1
    return reason
