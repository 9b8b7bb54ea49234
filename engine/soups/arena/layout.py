"""The record that the arena's kernel works on, and its limits.

The arena is 64 by 64 tiles. A tile is the 24x24 core of a 32x32 window, which fits in a few vector
registers and stays exact for a round of four generations.

A plane of cells is a strip for each column of tiles. A strip keeps each of its rows in the middle
of a 32-bit word, and row y is word y // 4 of its line y % 4. Eight words from each of the four
lines are then a window, in which the rows above and below a line's are the lines beside it.
"""

from typing import Any

import numpy as np

from engine.native import aligned_zeros
from engine.soups.seeds import BITS
from engine.soups.tally import LIFESPAN_STEP

TILES = 64
CORE = 24
HALO = 4
LINES = 4
WORDS_A_TILE = CORE // LINES  # in each line
LINE = TILES * WORDS_A_TILE + 6  # padded, so that the planes do not compete for cache lines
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
MOST_FOUND = 2 * (MOST_CLUSTERS + MOST_SHIPS)

# Sets of tiles, with a word for each strip. Sets 0 and 1 are those awake in the planes 0 and 1.
FILLED, CHANGED, USED, UNTRIED, GROUP = range(2, 7)

# What the kernel does next for a soup.
START, RESTART, RUN, DROP, DRAW, COLLECT = range(6)
# Why it returns. It is PAUSED if it needs more soups or room. The last three give up on a soup.
WORKING, PAUSED, NEW_CLUSTER, NEW_GROUP, AT_THE_RIM, CROWDED, TANGLED = range(7)

Record = Any  # one of the types below. Python reads a field by its name, and a kernel with a dot
Arena = Record


def _integers(names: str) -> list[tuple[str, str]]:
    return [(name, "i8") for name in names.split()]


# A box around a ship at generation 0, and its speed in cells a generation.
_FLIGHT = [(name, "f8") for name in ("left", "top", "right", "bottom", "across", "down")]
_SHAPE = np.dtype(_integers("hash is_whole") + _FLIGHT)  # is it whole objects or ships, alone?
_SHIP = np.dtype(_integers("shape look") + _FLIGHT)
_SIGHTING = np.dtype(_integers("hash clock place"))
_RESULT = np.dtype(_integers("lifespan population end"))  # its shapes are in `found`, up to `end`

# As one record, all of it is at fixed distances from one address, which makes quick code.
_ARENA = np.dtype(
    [
        ("words", "u4", 3 * PLANE),
        # Given by Python.
        *_integers("step_code draw_code"),  # the addresses of the two visits
        *_integers("first_strips first_rows"),  # a bit for each that a soup may start in
        ("slow_death", "i8"),  # a soup that dies so late is left over, for an exact lifespan
        ("soups", "i8"),
        ("digests", "u1", (SOUPS_A_BATCH, BITS // 8)),
        # The search.
        *_integers("soup stage work found_count"),
        *_integers("clock clock_at_start"),  # looks at all soups so far
        ("found", "i4", MOST_FOUND),  # the shapes of finished soups
        ("results", _RESULT, SOUPS_A_BATCH),
        # The tiles.
        ("side", "i8"),  # the plane that holds the present
        *_integers("awake_strips strips rows"),  # bits for where the soup is, and has been
        ("sets", "i8", (GROUP + 1, TILES)),
        ("counts", "i8", TILES * TILES),  # each tile's population at the last look
        ("tiles", "i8", TILES * TILES),  # a list, with each as x * TILES + y
        ("untried", "i8"),  # how much of that list is still to be worked on
        # This attempt at the soup.
        *_integers("look visits population outer_population"),
        ("populations", "i8", MOST_LOOKS + 1),  # at each look, with the ships that were dropped
        ("outer_populations", "i8", MOST_LOOKS + 1),  # of the outer tiles alone
        ("hashes", "i8", MOST_LOOKS + 1),  # of the cells at some looks
        # Its ships.
        *_integers("ship_count last_drop dropped_cells restarts sighting_count"),
        ("ships", _SHIP, MOST_SHIPS + 1),
        ("group", "i8", TILES * TILES),  # the tiles of what might be ships
        ("sightings", _SIGHTING, SIGHTINGS),  # of such groups
        ("bans", "i8", MOST_LOOKS + 1),  # the looks at which no ship may be dropped
        # Its ash.
        *_integers("period drawn reach cluster_count"),
        ("clusters", "i4", MOST_CLUSTERS),  # their shapes
        # The last cluster or group, with room for one more cell's surroundings.
        ("keys", "i8", MOST_CELLS_A_CLUSTER + 25),
        ("is_alive", "i8", MOST_CELLS_A_CLUSTER + 25),
        *_integers("first_cell end_cell"),  # the part of those that was last hashed
        # The table of shapes.
        ("shape_count", "i8"),
        ("buckets", "i4", BUCKETS),  # one more than the index of a shape, by its hash
        ("shapes", _SHAPE, MOST_SHAPES),
    ],
    align=True,
)


def new_arena() -> Arena:
    """Return an empty arena. Its pages take no memory until they are written."""
    return aligned_zeros((1,), _ARENA)[0]
