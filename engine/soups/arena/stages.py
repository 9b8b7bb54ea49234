"""The kernel that takes soups from their seeds to lists of shapes.

A soup runs a look at a time. Ships that have left are dropped, but their paths are still watched:
if anything comes near one, the soup starts again and keeps that ship for longer. Once the arena
repeats, the envelope of its period is cut into clusters, which are looked up by their hashes.

The kernel returns whenever it meets a new shape, for Python to say what that is, and goes on where
it was when it is called again. Nothing that it does depends on which shapes were known before.
Each stage returns WORKING, or a reason to go back to Python.
"""

import numpy as np

from engine.native import Array, folder_kernel, inline
from engine.soups.arena.ash import collect_clusters, lifespan_of, period_in_looks
from engine.soups.arena.layout import (
    AT_THE_RIM,
    CHANGED,
    COLLECT,
    CROWDED,
    DRAW,
    DROP,
    ENOUGH_SHAPES,
    ENVELOPE,
    FILLED,
    LOOK,
    MOST_CLUSTERS,
    MOST_LOOKS,
    MOST_NEW_CELLS,
    MOST_RESTARTS,
    MOST_SHIPS,
    MOST_VISITS,
    NEW_GROUP,
    PAUSED,
    ROUND,
    RUN,
    START,
    TANGLED,
    USED,
    WORKING,
    Arena,
)
from engine.soups.arena.paths import NEVER, REACH, disturbs_ships
from engine.soups.arena.rounds import run_rounds, wake_around_filled
from engine.soups.arena.ships import drop_ships, list_candidates
from engine.soups.arena.tiles import at, erase, forget_changes, list_tiles, recount, strips_reached

_VISITS_A_SLICE = 80_000
_VISITS_A_STAGE = 10  # what a stage's other work is worth


@inline
def _start(arena: Arena, placements: Array) -> int:
    """Clear the arena and lay out the soup."""
    if arena.stage == START:
        for look in range(len(arena.bans) if arena.restarts else 0):
            arena.bans[look] = False
        arena.restarts = arena.sighting_count = 0
        arena.clock_at_start = arena.clock
    elif arena.restarts > MOST_RESTARTS:
        return TANGLED
    forget_changes(arena)
    for tile in arena.tiles[: list_tiles(arena, USED)]:
        for plane in range(ENVELOPE + 1):
            erase(arena, plane, tile)
        arena.counts[at(tile)] = 0
    for x in strips_reached(arena):
        for which in range(len(arena.sets)):
            arena.sets[which, at(x)] = 0
    arena.side = arena.awake_strips = arena.look = arena.visits = arena.population = 0
    arena.ship_count = arena.last_drop = arena.dropped_cells = arena.outer_population = 0
    digest = arena.digests[arena.soup]
    for index in range(len(placements)):
        bit, target, shift = placements[index]
        arena.words[target] |= (np.int64(digest[bit >> 3]) >> 7 - (bit & 7) & 1) << shift
    arena.strips, arena.rows = arena.first_strips, arena.first_rows
    for x in strips_reached(arena):
        arena.sets[USED, x] = arena.rows
    recount(arena, arena.tiles[: list_tiles(arena, USED)])
    arena.populations[0] = arena.population
    arena.stage = RUN
    return WORKING if wake_around_filled(arena) else TANGLED


@inline
def _run(arena: Arena) -> int:
    """Run for a look, and see that nothing nears a dropped ship."""
    if not run_rounds(arena, arena.step_code, LOOK // ROUND):
        return AT_THE_RIM
    arena.look += 1
    arena.clock += 1
    recount(arena, arena.tiles[: list_tiles(arena, CHANGED)])
    arena.populations[arena.look] = arena.population + arena.dropped_cells
    arena.outer_populations[arena.look] = arena.outer_population
    arena.untried = 0 if arena.bans[arena.look] else list_candidates(arena)
    arena.stage = DROP
    if arena.ship_count:
        for x in strips_reached(arena):
            arena.sets[CHANGED, at(x)] |= arena.sets[FILLED, at(x)]
        disturbs_ships(arena, (arena.look - 1) * LOOK, arena.look * LOOK)
    forget_changes(arena)
    return WORKING


@inline
def _drop(arena: Arena) -> int:
    """Drop the ships that have left, and see whether the rest has settled."""
    if drop_ships(arena) == NEW_GROUP:
        return NEW_GROUP
    looks = period_in_looks(arena) if arena.awake_strips else 0
    if not arena.awake_strips:
        arena.period = ROUND
    elif looks:
        if arena.last_drop > arena.look - looks:  # a gun
            return TANGLED
        arena.period = looks * LOOK
    elif arena.visits > MOST_VISITS or arena.population > MOST_NEW_CELLS + 2 * arena.populations[0]:
        return CROWDED
    else:
        arena.stage = RUN
        return TANGLED if arena.look == MOST_LOOKS else WORKING
    arena.stage, arena.drawn, arena.reach = DRAW, 0, 1
    return WORKING


@inline
def _draw(arena: Arena) -> int:
    """Run through the period, a look at a time, adding to the envelope."""
    generations = min(LOOK, arena.period - arena.drawn)
    is_inside = arena.drawn > 0 or wake_around_filled(arena)
    if not (is_inside and run_rounds(arena, arena.draw_code, generations // ROUND)):
        return TANGLED
    arena.drawn += generations
    if arena.drawn == arena.period and not disturbs_ships(arena, arena.look * LOOK, NEVER):
        arena.stage, arena.cluster_count, arena.untried = COLLECT, 0, list_tiles(arena, CHANGED)
    return WORKING


@inline
def _collect(arena: Arena) -> int:
    """Record the soup's clusters and ships, and go on to the next."""
    reason = collect_clusters(arena)
    if reason:
        return reason
    for cluster in range(arena.cluster_count):
        if not arena.shapes[arena.clusters[cluster]].is_whole:
            # Most islands are objects. One that needs another is taken with all that are near.
            arena.stage, arena.drawn, arena.reach = DRAW, 0, arena.reach + 1
            return WORKING if arena.reach <= REACH else TANGLED
    lifespan = lifespan_of(arena)
    if lifespan >= arena.slow_death and not arena.populations[arena.look]:
        return TANGLED
    for cluster in range(arena.cluster_count):
        arena.found[arena.found_count + cluster] = arena.clusters[cluster]
    for ship in range(arena.ship_count):
        arena.found[arena.found_count + arena.cluster_count + ship] = arena.ships[ship].shape
    arena.found_count += arena.cluster_count + arena.ship_count
    result = arena.results[arena.soup]
    result.lifespan, result.end = lifespan, arena.found_count
    result.population = arena.populations[arena.look]
    arena.soup, arena.stage = arena.soup + 1, START
    return WORKING


@inline
def _has_room(arena: Arena) -> bool:
    """Say whether there is another soup, and all that it might leave would fit."""
    fits = arena.found_count + MOST_CLUSTERS + MOST_SHIPS <= len(arena.found)
    return bool(arena.soup < arena.soups and fits and arena.shape_count <= ENOUGH_SHAPES)


@folder_kernel
def search(arena: Arena, placements: Array) -> int:
    """Work on the soups for a few milliseconds, and return the reason for stopping.

    Each of the placements is a bit of a digest, the word that it goes to, and its place there.
    """
    reason = WORKING
    while reason == WORKING and arena.work < _VISITS_A_SLICE:
        if arena.stage == START and not _has_room(arena):
            return PAUSED
        visits = arena.visits
        if arena.stage == RUN:
            reason = _run(arena)
        elif arena.stage == DROP:
            reason = _drop(arena)
        elif arena.stage == DRAW:
            reason = _draw(arena)
        elif arena.stage == COLLECT:
            reason = _collect(arena)
        else:
            reason = _start(arena, placements)
        arena.work += max(0, arena.visits - visits) + _VISITS_A_STAGE
    return reason
