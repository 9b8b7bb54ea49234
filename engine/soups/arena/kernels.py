"""The kernel that takes soups from their seeds to lists of shapes.

A soup runs a look at a time. Ships that have left are dropped, but their paths are still watched:
if anything comes near one, the soup starts again and keeps that ship for longer. Once the arena
repeats, the envelope of its period is cut into clusters, which are looked up by their hashes.

The kernel returns whenever it meets a new shape, for Python to say what that is, and goes on where
it was when it is called again. Nothing that it does depends on which shapes were known before.
"""

from typing import Any

import numpy as np

from engine.analysis.cell_lists import ROW
from engine.native import call_address, count_ones, inline, kernel, shift_right, trailing_zeros
from engine.soups.arena.layout import (
    AT_THE_RIM,
    BUCKETS,
    CHANGED,
    COLLECT,
    CORE,
    CROWDED,
    DRAW,
    DROP,
    ENOUGH_SHAPES,
    ENVELOPE,
    FILLED,
    GROUP,
    HALO,
    LINE,
    LINES,
    LOOK,
    MOST_CELLS_A_CLUSTER,
    MOST_CLUSTERS,
    MOST_LOOKS,
    MOST_NEW_CELLS,
    MOST_RESTARTS,
    MOST_SHIPS,
    MOST_SIGHTINGS,
    MOST_VISITS,
    NEW_CLUSTER,
    NEW_GROUP,
    PAUSED,
    PLANE,
    RESTART,
    ROUND,
    RUN,
    SIGHTINGS,
    START,
    STRIP,
    TANGLED,
    TILES,
    TRIED,
    USED,
    WORKING,
    Arena,
)

Record = Any  # an item of one of the arena's arrays of records

_RIM = 1 | -1 << TILES - 1
_WORDS_A_TILE = CORE // LINES  # in each line
_VISITS_A_SLICE = 50_000
_VISITS_A_STAGE = 10  # what a stage's other work is worth
_LOOKS_A_HASH = 3
_NEVER = 1 << 40
# Cells affect each other from two away, and within a round they may stray three from their tiles.
_REACH = 2
_MARGIN = _REACH + ROUND - 1
_MARGIN_A_RESTART = 12
# A group of tiles may hold ships if it is small, or once it is some tiles from the middle.
_SMALL_GROUP, _LARGE_GROUP, _FAR = 24, 1000, 8
_WIDEST_GAP = 4  # between the cells of a piece of a group
_OUTSKIRTS = TILES // 4


# Tiles, and sets of them.


@inline
def _at(index: int) -> Any:
    """Spare an index the test for being negative."""
    return np.uint64(index)


@inline
def _word(plane: int, strip: int, y: int) -> Any:
    return _at(plane * PLANE + strip * STRIP + (y & LINES - 1) * LINE + (y >> 2))


@inline
def _pair(plane: int, tile: int, line: int, pair: int) -> Any:
    strip, y = _place(tile)
    return _at((plane * PLANE + strip * STRIP + line * LINE + y * _WORDS_A_TILE >> 1) + pair)


@inline
def _place(tile: int) -> tuple[int, int]:
    return tile >> 6, tile & TILES - 1


@inline
def _distance(tile: int) -> int:
    """Return how many tiles it is from the middle."""
    x, y = _place(tile)
    return max(abs(x - TILES // 2), abs(y - TILES // 2))


@inline
def _strips(state: Record) -> range:
    """Return the strips that the soup has reached. They lie side by side."""
    first = trailing_zeros(state.strips)
    return range(first, first + count_ones(state.strips))


@inline
def _holds(arena: Arena, which: int, tile: int) -> bool:
    x, y = _place(tile)
    return bool(arena.sets[which, _at(x)] >> y & 1)


@inline
def _list(arena: Arena, which: int) -> int:
    """Write the tiles of a set into the first list, and return how many they are."""
    count = 0
    for x in _strips(arena.state[0]):
        ys = arena.sets[which, _at(x)]
        while ys:
            arena.tiles[0, _at(count)] = x * TILES + trailing_zeros(ys)
            ys &= ys - 1
            count += 1
    return count


@inline
def _erase(arena: Arena, plane: int, tile: int) -> None:
    for line in range(LINES):
        for pair in range(_WORDS_A_TILE // 2):
            arena.pairs[_pair(plane, tile, line, pair)] = 0


@inline
def _wake_around_filled(arena: Arena) -> bool:
    """Wake every tile that can see a cell. Say whether that stays clear of the rim."""
    state = arena.state[0]
    for x in _strips(state):
        ys = arena.sets[FILLED, x]
        if ys:
            ys |= ys << 1 | shift_right(ys, 1)
            for near in range(x - 1, x + 2):
                arena.sets[state.side, near] |= ys
            state.awake_strips |= 7 << x - 1
            state.rows |= ys
    state.strips |= state.awake_strips
    return not (state.strips | state.rows) & _RIM


@inline
def _run_rounds(arena: Arena, code: int, rounds: int) -> bool:
    """Visit the tiles that are awake, round by round. Say whether they stay clear of the rim."""
    state, sets, words = arena.state[0], arena.sets, np.int64(arena.words.ctypes.data)
    side, strips, rows, visits = state.side, state.awake_strips, state.rows, 0
    while rounds and strips and not (strips | rows) & _RIM:
        now, then, woken = _at(side), _at(1 - side), 0
        source, target = words + 4 * PLANE * side, words + 4 * PLANE * (1 - side)
        while strips:
            x = trailing_zeros(strips)
            ys = sets[now, _at(x)]
            y = trailing_zeros(ys)
            sets[now, _at(x)] = ys = ys & ys - 1
            strips ^= (ys == 0) << x
            window = 4 * (x * STRIP + y * _WORDS_A_TILE - 1)
            envelope = words + 4 * PLANE * ENVELOPE + window
            sees = call_address(code, source + window, target + window, envelope, 0)
            west, here, east = sees & 7, sees >> 8 & 7, sees >> 16
            sets[then, _at(x - 1)] |= west << y - 1
            sets[then, _at(x)] |= here << y - 1
            sets[then, _at(x + 1)] |= east << y - 1
            sets[CHANGED, _at(x)] |= (here & 2) << y - 1
            woken |= (west >> 1 & 1 | here & 2 | east << 1 & 4) << x - 1
            rows |= here << y - 1
            visits += 1
        side, strips, rounds = 1 - side, woken, rounds - 1
        state.strips |= woken
    state.side, state.awake_strips, state.rows = side, strips, rows
    state.visits += visits
    return not (strips | rows) & _RIM


@inline
def _recount(arena: Arena, tiles: Any) -> None:
    state = arena.state[0]
    for tile in tiles:
        count = 0
        for line in range(LINES):
            for pair in range(_WORDS_A_TILE // 2):
                count += count_ones(arena.pairs[_pair(state.side, tile, line, pair)])
        x, y = _place(tile)
        state.population += count - arena.counts[_at(tile)]
        state.outskirts += (count - arena.counts[_at(tile)]) * (_distance(tile) >= _OUTSKIRTS)
        arena.counts[_at(tile)] = count
        arena.sets[FILLED, _at(x)] = arena.sets[FILLED, _at(x)] & ~(1 << y) | (count > 0) << y


@inline
def _forget_changes(arena: Arena) -> None:
    for x in _strips(arena.state[0]):
        arena.sets[USED, _at(x)] |= arena.sets[CHANGED, _at(x)]
        arena.sets[CHANGED, _at(x)] = arena.sets[TRIED, _at(x)] = 0


# The table of shapes.


@inline
def _mixed(value: int) -> int:
    value = (value ^ shift_right(value, 32)) * 0x2545F4914F6CDD1D
    value = (value ^ shift_right(value, 29)) * 0x5851F42D4C957F2D
    return value ^ shift_right(value, 32)


@inline
def _hash_cells(arena: Arena, start: int, end: int, kind: int) -> tuple[int, int]:
    """Return a hash of some listed cells, whatever their order and place, and their first key."""
    state, keys, is_alive = arena.state[0], arena.cells[0], arena.cells[1]
    first, total = keys[start], kind
    for cell in range(start, end):
        first = min(first, keys[_at(cell)])
    for cell in range(start, end):
        total += _mixed(2 * (keys[_at(cell)] - first + 1) + is_alive[_at(cell)])
    state.first_cell, state.end_cell = start, end
    return total, first


@inline
def _shape_of(arena: Arena, hashed: int) -> tuple[int, bool]:
    """Return the index of a shape, and whether it had to be entered."""
    state, bucket = arena.state[0], hashed & BUCKETS - 1
    while arena.buckets[bucket]:
        shape = arena.buckets[bucket] - 1
        if arena.shapes[shape].hash == hashed:
            return shape, False
        bucket = bucket + 1 & BUCKETS - 1
    arena.shapes[state.shapes].hash = hashed
    arena.buckets[bucket] = state.shapes = state.shapes + 1
    return state.shapes - 1, True


# Ships.


@inline
def _tiles_passed(low: float, high: float, speed: float, start: int, end: int, margin: int) -> int:
    """Return a bit for each tile along one axis that a ship comes near between two times."""
    first = int((low + min(speed * start, speed * end) - margin) * (1 / CORE))
    last = int((high + max(speed * start, speed * end) + margin) * (1 / CORE))
    if last < 0 or first >= TILES:
        return 0
    return shift_right(-1, TILES - 1 - min(last, TILES - 1)) & -1 << max(first, 0)


@inline
def _nears_tiles(arena: Arena, which: int, ship: Record, start: int, end: int, margin: int) -> int:
    """Return a generation by which a ship has come near a set's tiles, or 0. GROUP is left out."""
    state = arena.state[0]
    stride = max(LOOK, int(CORE / 2 / max(abs(ship.across), abs(ship.down))))
    while start < end:
        later = min(start + stride, end)
        xs = _tiles_passed(ship.left, ship.right, ship.across, start, later, margin) & state.strips
        ys = _tiles_passed(ship.top, ship.bottom, ship.down, start, later, margin) & state.rows
        if not (xs and ys):
            break
        while xs:
            x = _at(trailing_zeros(xs))
            if arena.sets[which, x] & ~arena.sets[GROUP, x] & ys:
                return later
            xs &= xs - 1
        start = later
    return 0


@inline
def _times_near(least: float, most: float, speed: float) -> tuple[float, float]:
    """Return the times between which a distance, growing at some speed, is within a range."""
    least, most = least - _REACH - 0.5, most + _REACH + 0.5  # the halves cover rounding
    if speed:
        return min(least / speed, most / speed), max(least / speed, most / speed)
    return (0.0, float(_NEVER)) if least <= 0 <= most else (float(_NEVER), 0.0)


@inline
def _will_meet(a: Record, b: Record, now: int) -> bool:
    begin_x, end_x = _times_near(b.left - a.right, b.right - a.left, a.across - b.across)
    begin_y, end_y = _times_near(b.top - a.bottom, b.bottom - a.top, a.down - b.down)
    return max(begin_x, begin_y, now) <= min(end_x, end_y)


@inline
def _disturbs_ships(arena: Arena, start: int, end: int) -> bool:
    """Say whether a dropped ship nears the CHANGED tiles. If so, ban dropping it until then."""
    state = arena.state[0]
    for index in range(state.ships):
        ship = arena.ships[index]
        meeting = _nears_tiles(arena, CHANGED, ship, start, end, _MARGIN)
        if meeting:
            for look in range(ship.look, min(meeting // LOOK, MOST_LOOKS) + 1):
                arena.bans[look] = True
            state.restarts += 1
            state.stage = RESTART
            return True
    return False


@inline
def _gather_group(arena: Arena, seed: int, most_cells: int) -> tuple[int, bool]:
    """List the filled tiles that hang together with one, as GROUP, while they might be a ship.

    Return how many are listed, and whether that is all of them. No part of a ship sleeps.
    """
    sets, group, awake = arena.sets, arena.tiles[1], arena.sets[arena.state[0].side]
    group[0], done, count, cells = seed, 0, 1, 0
    sets[GROUP, seed >> 6] |= 1 << (seed & TILES - 1)
    while done < count:
        x, y = _place(group[_at(done)])
        cells += arena.counts[_at(group[_at(done)])]
        if cells > most_cells or not awake[_at(x)] >> y & 1:
            return count, False
        for near in range(x - 1, x + 2):
            ys = sets[FILLED, _at(near)] & ~sets[GROUP, _at(near)] & 7 << y - 1
            sets[GROUP, _at(near)] |= ys
            while ys:
                group[_at(count)] = near * TILES + trailing_zeros(ys)
                ys &= ys - 1
                count += 1
        done += 1
    return count, True


@inline
def _list_cells(arena: Arena, tiles: Any) -> int:
    side, count = arena.state[0].side, 0
    for tile in tiles:
        strip, top = _place(tile)
        for y in range(top * CORE, top * CORE + CORE):
            bits = np.int64(arena.words[_word(side, strip, y)])
            while bits:
                arena.cells[0, _at(count)] = y * ROW + strip * CORE - HALO + trailing_zeros(bits)
                arena.cells[1, _at(count)] = 1
                bits &= bits - 1
                count += 1
    return count


@inline
def _was_sighted(arena: Arena, hashed: int) -> bool:
    """Note a group. Only one that an earlier look saw too is worth asking Python about."""
    state, sighting = arena.state[0], arena.sightings[hashed & SIGHTINGS - 1]
    if sighting.hash == hashed and sighting.clock > state.clock_at_start:
        return bool(sighting.clock < state.clock)
    if state.sightings < MOST_SIGHTINGS:
        sighting.hash, sighting.clock = hashed, state.clock
        state.sightings += 1
    return False


@inline
def _launch(arena: Arena, shape: int, first: int) -> bool:
    """Add a ship to those dropped, unless something is in its way."""
    state, known = arena.state[0], arena.shapes[shape]
    ship, now = arena.ships[state.ships], state.look * LOOK
    x, y = (first & ROW - 1) - known.across * now, (first >> 32) - known.down * now
    ship.shape, ship.look, ship.across, ship.down = shape, state.look, known.across, known.down
    ship.left, ship.right = x + known.left, x + known.right
    ship.top, ship.bottom = y + known.top, y + known.bottom
    margin = _MARGIN + _MARGIN_A_RESTART * state.restarts
    if state.ships == MOST_SHIPS or _nears_tiles(arena, FILLED, ship, now, _NEVER, margin):
        return False
    for other in range(state.ships):
        if _will_meet(ship, arena.ships[other], now):
            return False
    state.ships += 1
    return True


@inline
def _end_of_piece(keys: Any, start: int, count: int) -> int:
    """Move the cells that hang together with one up beside it, and return where they end."""
    done, end = start, start + 1
    while done < end:
        x, y = keys[_at(done)] & ROW - 1, keys[_at(done)] >> 32
        for other in range(end, count):
            key = keys[_at(other)]
            if max(abs((key & ROW - 1) - x), abs((key >> 32) - y)) <= _WIDEST_GAP:
                keys[_at(other)], keys[_at(end)] = keys[_at(end)], key
                end += 1
        done += 1
    return end


@inline
def _launch_all(arena: Arena, count: int, by_pieces: bool) -> int:
    """Launch all the listed cells as ships, or none. Return NEW_GROUP at a new shape."""
    state, start = arena.state[0], 0
    ships = state.ships
    while start < count:
        end = _end_of_piece(arena.cells[0], start, count) if by_pieces else count
        hashed, first = _hash_cells(arena, start, end, NEW_GROUP)
        if not _was_sighted(arena, hashed):
            break
        shape, is_new = _shape_of(arena, hashed)
        if is_new:
            state.ships = ships
            return NEW_GROUP
        if not (arena.shapes[shape].is_whole and _launch(arena, shape, first)):
            break
        start = end
    if start < count:
        state.ships = ships
    return WORKING


@inline
def _drop_group(arena: Arena, group: Any, is_far: bool) -> int:
    """Drop a group if it is all ships that have left. A large ship may be in several pieces."""
    state, cells = arena.state[0], _list_cells(arena, group)
    ships = state.ships
    for attempt in range(1 + is_far):
        if _launch_all(arena, cells, attempt == 0) == NEW_GROUP:
            return NEW_GROUP
        if state.ships > ships:
            for tile in group:
                _erase(arena, state.side, tile)  # it is awake, so a round erases the other plane
            _recount(arena, group)
            state.dropped_cells += cells
            state.last_drop = state.look
            break
    return WORKING


@inline
def _drop_ships(arena: Arena) -> int:
    """Try the groups that changed in this look."""
    state, reason = arena.state[0], WORKING
    while state.untried:
        seed = arena.tiles[0, _at(state.untried - 1)]
        is_far = _distance(seed) >= _FAR
        most_cells = _LARGE_GROUP if is_far else _SMALL_GROUP
        if 0 < arena.counts[_at(seed)] <= most_cells and not _holds(arena, TRIED, seed):
            count, is_apart = _gather_group(arena, seed, most_cells)
            group = arena.tiles[1, :count]
            if is_apart:
                reason = _drop_group(arena, group, is_far)
            for tile in group:
                x = _at(_place(tile)[0])
                arena.sets[TRIED, x] |= arena.sets[GROUP, x] * (reason == WORKING)
                arena.sets[GROUP, x] = 0
            if reason == NEW_GROUP:
                break
        state.untried -= 1
    return reason


# Ash.


@inline
def _flood(arena: Arena, x: int, y: int) -> int:
    """Move the cluster around a cell from the envelope to the list. Return 0 if it is too large."""
    state, words, keys = arena.state[0], arena.words, arena.cells[0]
    reach, side, done, count = state.reach, state.side, 0, 1
    keys[0] = y * ROW + x
    words[_word(ENVELOPE, x // CORE, y)] ^= 1 << x % CORE + HALO
    while done < count:
        if count > MOST_CELLS_A_CLUSTER:
            return 0
        x, y = keys[_at(done)] & 0xFFFF, keys[_at(done)] >> 32
        arena.cells[1, _at(done)] = (
            np.int64(words[_word(side, x // CORE, y)]) >> x % CORE + HALO & 1
        )
        for strip in range((x - reach) // CORE, (x + reach) // CORE + 1):
            left = strip * CORE - HALO
            columns = (2 << 2 * reach) - 1 << x - reach - left
            for row in range(y - reach, y + reach + 1):
                near = np.int64(words[_word(ENVELOPE, strip, row)]) & columns
                words[_word(ENVELOPE, strip, row)] ^= near
                while near:
                    keys[_at(count)] = row * ROW + left + trailing_zeros(near)
                    near &= near - 1
                    count += 1
        done += 1
    return count


@inline
def _collect_clusters(arena: Arena) -> int:
    """Take the clusters out of the envelope, and note their shapes."""
    state = arena.state[0]
    while state.untried:
        strip, top = _place(arena.tiles[0, _at(state.untried - 1)])
        for y in range(top * CORE, top * CORE + CORE):
            while arena.words[_word(ENVELOPE, strip, y)]:
                bits = np.int64(arena.words[_word(ENVELOPE, strip, y)])
                count = _flood(arena, strip * CORE - HALO + trailing_zeros(bits), y)
                if not count or state.clusters == MOST_CLUSTERS:
                    return TANGLED
                shape, is_new = _shape_of(arena, _hash_cells(arena, 0, count, NEW_CLUSTER)[0])
                arena.clusters[state.clusters] = shape
                state.clusters += 1
                if is_new:
                    return NEW_CLUSTER
        state.untried -= 1
    return WORKING


@inline
def _period_in_looks(arena: Arena) -> int:
    """Return after how many looks the arena was last as it is now, or 0."""
    state, hashed = arena.state[0], 0
    if state.look % _LOOKS_A_HASH:
        return 0
    for tile in arena.tiles[0, : _list(arena, FILLED)]:
        value = tile
        for line in range(LINES):
            for pair in range(_WORDS_A_TILE // 2):
                value = (value ^ shift_right(value, 29)) * 0x2545F4914F6CDD1D
                value += arena.pairs[_pair(state.side, tile, line, pair)]
        hashed += _mixed(value)
    arena.hashes[state.look] = hashed
    for earlier in range(state.look - _LOOKS_A_HASH, 0, -_LOOKS_A_HASH):
        if arena.hashes[_at(earlier)] == hashed:
            return int(state.look - earlier)
    return 0


@inline
def _lifespan(arena: Arena) -> int:
    """Return the generation of the first look from which the population has repeated."""
    state = arena.state[0]
    lag = max(1, state.period // LOOK)
    settled = state.look - lag
    while settled >= 0 and arena.populations[settled] == arena.populations[settled + lag]:
        settled -= 1
    return int(settled + 1) * LOOK


# The stages of a soup. Each returns WORKING, or a reason to go back to Python.


@inline
def _start(arena: Arena) -> int:
    state = arena.state[0]
    if state.stage == START:
        for look in range(len(arena.bans) if state.restarts else 0):
            arena.bans[look] = False
        state.restarts = state.sightings = 0
        state.clock_at_start = state.clock
    elif state.restarts > MOST_RESTARTS:
        return TANGLED
    _forget_changes(arena)
    for tile in arena.tiles[0, : _list(arena, USED)]:
        for plane in range(ENVELOPE + 1):
            _erase(arena, plane, tile)
        arena.counts[_at(tile)] = 0
    for x in _strips(state):
        for which in range(len(arena.sets)):
            arena.sets[which, _at(x)] = 0
    state.side = state.awake_strips = state.look = state.visits = state.population = 0
    state.ships = state.last_drop = state.dropped_cells = state.outskirts = 0
    digest = arena.digests[state.soup]
    for index in range(len(arena.placements)):
        bit, word, place = arena.placements[index]
        arena.words[word] |= (np.int64(digest[bit >> 3]) >> 7 - (bit & 7) & 1) << place
    state.strips, state.rows = state.first_strips, state.first_rows
    for x in _strips(state):
        arena.sets[USED, x] = state.rows
    _recount(arena, arena.tiles[0, : _list(arena, USED)])
    arena.populations[0] = state.population
    state.stage = RUN
    return WORKING if _wake_around_filled(arena) else TANGLED


@inline
def _run(arena: Arena) -> int:
    state = arena.state[0]
    if not _run_rounds(arena, state.step_code, LOOK // ROUND):
        return AT_THE_RIM
    state.look += 1
    state.clock += 1
    changed = _list(arena, CHANGED)
    _recount(arena, arena.tiles[0, :changed])
    arena.populations[state.look] = state.population + state.dropped_cells
    arena.outskirts[state.look] = state.outskirts
    state.untried = 0 if arena.bans[state.look] else changed
    state.stage = DROP
    if state.ships:
        for x in _strips(state):
            arena.sets[CHANGED, _at(x)] |= arena.sets[FILLED, _at(x)]
        _disturbs_ships(arena, (state.look - 1) * LOOK, state.look * LOOK)
    _forget_changes(arena)
    return WORKING


@inline
def _drop(arena: Arena) -> int:
    state = arena.state[0]
    if _drop_ships(arena) == NEW_GROUP:
        return NEW_GROUP
    looks = _period_in_looks(arena) if state.awake_strips else 0
    if not state.awake_strips:
        state.period = ROUND
    elif looks:
        if state.last_drop > state.look - looks:  # a gun
            return TANGLED
        state.period = looks * LOOK
    elif state.visits > MOST_VISITS or state.population > MOST_NEW_CELLS + 2 * arena.populations[0]:
        return CROWDED
    else:
        state.stage = RUN
        return TANGLED if state.look == MOST_LOOKS else WORKING
    state.stage, state.drawn, state.reach = DRAW, 0, 1
    return WORKING


@inline
def _draw(arena: Arena) -> int:
    state = arena.state[0]
    generations = min(LOOK, state.period - state.drawn)
    is_inside = state.drawn > 0 or _wake_around_filled(arena)
    if not (is_inside and _run_rounds(arena, state.draw_code, generations // ROUND)):
        return TANGLED
    state.drawn += generations
    if state.drawn == state.period and not _disturbs_ships(arena, state.look * LOOK, _NEVER):
        state.stage, state.clusters, state.untried = COLLECT, 0, _list(arena, CHANGED)
    return WORKING


@inline
def _collect(arena: Arena) -> int:
    state = arena.state[0]
    reason = _collect_clusters(arena)
    if reason:
        return reason
    for cluster in range(state.clusters):
        if not arena.shapes[arena.clusters[cluster]].is_whole:
            # Most islands are objects. One that needs another is taken with all that are near.
            state.stage, state.drawn, state.reach = DRAW, 0, state.reach + 1
            return WORKING if state.reach <= _REACH else TANGLED
    lifespan = _lifespan(arena)
    if lifespan >= state.slow_death and not arena.populations[state.look]:
        return TANGLED
    for cluster in range(state.clusters):
        arena.found[state.found + cluster] = arena.clusters[cluster]
    for ship in range(state.ships):
        arena.found[state.found + state.clusters + ship] = arena.ships[ship].shape
    state.found += state.clusters + state.ships
    result = arena.results[state.soup]
    result.lifespan, result.end = lifespan, state.found
    result.population = arena.populations[state.look]
    state.soup, state.stage = state.soup + 1, START
    return WORKING


@inline
def _has_room(arena: Arena) -> bool:
    """Say whether there is another soup, and all that it might leave would fit."""
    state = arena.state[0]
    fits = state.found + MOST_CLUSTERS + MOST_SHIPS <= len(arena.found)
    return bool(state.soup < state.soups and fits and state.shapes <= ENOUGH_SHAPES)


@kernel
def search(arena: Arena) -> int:
    """Work on the soups for a few milliseconds, and return the reason for stopping."""
    state, reason = arena.state[0], WORKING
    while reason == WORKING:
        if state.work > _VISITS_A_SLICE or (state.stage == START and not _has_room(arena)):
            return PAUSED
        visits = state.visits
        if state.stage == RUN:
            reason = _run(arena)
        elif state.stage == DROP:
            reason = _drop(arena)
        elif state.stage == DRAW:
            reason = _draw(arena)
        elif state.stage == COLLECT:
            reason = _collect(arena)
        else:
            reason = _start(arena)
        state.work += max(0, state.visits - visits) + _VISITS_A_STAGE
    return reason
