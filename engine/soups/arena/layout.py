"""The arrays that the arena's kernel works on, and its limits.

The arena is 64 by 64 tiles. A tile is the 24x24 core of a 32x32 window, which fits in a few vector
registers and stays exact for a round of four generations.

A plane of cells is a strip for each column of tiles. A strip keeps each of its rows in the middle
of a 32-bit word, and row y is word y // 4 of its line y % 4. Eight words from each of the four
lines are then a window, in which the rows above and below a line's are the lines beside it.
"""

from typing import NamedTuple

import numpy as np

from engine.native import Array, aligned_zeros
from engine.soups.seeds import BITS
from engine.soups.tally import LIFESPAN_STEP

TILES = 64
CORE = 24
HALO = 4
LINES = 4
LINE = TILES * CORE // LINES + 6  # padded, so that the planes do not compete for cache lines
STRIP = LINES * LINE
PLANE = TILES * STRIP
ENVELOPE = 2  # a plane; 0 and 1 take turns to hold the present
MIDDLE = TILES // 2 * CORE + 4  # where the cell (0, 0) is: a 16x16 soup is then in one tile

ROUND = HALO
LOOK = LIFESPAN_STEP  # generations between looks at the population and for ships

# The bounds on one soup. They count work and not time, so every machine gives the same result.
MOST_LOOKS = 4096
MOST_VISITS = 4_000_000
MOST_NEW_CELLS = 60_000
MOST_SHIPS = 1024
MOST_RESTARTS = 16
MOST_CLUSTERS = 1 << 14
MOST_CELLS_A_CLUSTER = 1 << 14

# Between soups, the table of shapes is emptied once it has so many. One soup cannot then fill it.
ENOUGH_SHAPES = 1 << 14
MOST_SIGHTINGS = 1 << 14
MOST_SHAPES = ENOUGH_SHAPES + 2 * MOST_CLUSTERS + MOST_SIGHTINGS
BUCKETS = 1 << MOST_SHAPES.bit_length()
SIGHTINGS = 1 << 12  # a later one takes the place of an earlier one
SOUPS_A_BATCH = 512

# Sets of tiles, with a word for each strip. Sets 0 and 1 are those awake in the planes 0 and 1.
FILLED, CHANGED, USED, TRIED, GROUP = range(2, 7)

# What the kernel does next for a soup.
START, RESTART, RUN, DROP, DRAW, COLLECT = range(6)
# Why it returns. The last three give up on the present soup.
WORKING, PAUSED, NEW_CLUSTER, NEW_GROUP, AT_THE_RIM, CROWDED, TANGLED = range(7)


def _record(integers: str, reals: str = "") -> np.dtype[np.void]:
    fields = [(name, "i8") for name in integers.split()] + [(name, "f8") for name in reals.split()]
    return np.dtype(fields, align=True)


STATE = _record(
    "step_code draw_code "  # the addresses of the two visits
    "first_strips first_rows "  # a bit for each that a soup may start in
    "slow_death "  # a soup that dies so late is left over, for its lifespan to be found exactly
    "soups soup stage shapes found work "  # of the search
    "clock clock_at_start "  # looks at all soups so far
    "restarts sightings "  # of this soup
    "look visits population outskirts ships last_drop dropped_cells "  # of this attempt at it
    "side awake_strips strips rows "  # the present plane, and bits for where the soup has been
    "period drawn reach clusters "  # of its ash
    "untried first_cell end_cell"  # the parts of `tiles` and of `cells` that are in use
)
# A box around a ship at generation 0, and its speed in cells a generation.
_FLIGHT = "left top right bottom across down"
SHAPE = _record("hash is_whole", _FLIGHT)  # is it whole objects, or whole ships, by itself?
SHIP = _record("shape look", _FLIGHT)
SIGHTING = _record("hash clock")
RESULT = _record("lifespan population end")  # its shapes are in `found`, up to `end`


class Arena(NamedTuple):
    """All that the kernel reads and writes."""

    state: Array  # one STATE
    digests: Array  # of the soups to run
    placements: Array  # a bit of a digest, the word that it goes to and its place there
    words: Array  # the three planes
    pairs: Array  # the same, two words at a time
    sets: Array
    counts: Array  # each tile's population at the last look
    tiles: Array  # two lists of tiles, as x * TILES + y
    populations: Array  # at each look, with the ships that were dropped
    outskirts: Array  # the same, of the outer tiles alone
    hashes: Array  # of the cells at some looks
    bans: Array  # the looks at which no ship may be dropped
    ships: Array
    sightings: Array  # of groups that might be ships
    cells: Array  # of the last cluster or group: their keys, and whether each is alive
    buckets: Array  # one more than the index of a shape, by its hash
    shapes: Array
    clusters: Array  # the shapes of this soup's ash
    found: Array  # the shapes of finished soups
    results: Array


def new_arena(placements: int) -> Arena:
    """Return an empty arena. Its pages take no memory until they are written."""
    words = aligned_zeros((3 * PLANE,), np.uint32)
    return Arena(
        state=np.zeros(1, STATE),
        digests=np.zeros((SOUPS_A_BATCH, BITS // 8), np.uint8),
        placements=np.zeros((placements, 3), np.uint32),
        words=words,
        pairs=words.view(np.int64),
        sets=np.zeros((GROUP + 1, TILES), np.int64),
        counts=np.zeros(TILES * TILES, np.int64),
        tiles=np.zeros((2, TILES * TILES), np.int64),
        populations=np.zeros(MOST_LOOKS + 1, np.int64),
        outskirts=np.zeros(MOST_LOOKS + 1, np.int64),
        hashes=np.zeros(MOST_LOOKS + 1, np.int64),
        bans=np.zeros(MOST_LOOKS + 1, np.bool_),
        ships=np.zeros(MOST_SHIPS + 1, SHIP),
        sightings=np.zeros(SIGHTINGS, SIGHTING),
        cells=np.zeros((2, MOST_CELLS_A_CLUSTER + 25), np.int64),  # and one cell's surroundings
        buckets=np.zeros(BUCKETS, np.int32),
        shapes=np.zeros(MOST_SHAPES, SHAPE),
        clusters=np.zeros(MOST_CLUSTERS, np.int32),
        found=np.zeros(2 * (MOST_CLUSTERS + MOST_SHIPS), np.int32),
        results=np.zeros(SOUPS_A_BATCH, RESULT),
    )
