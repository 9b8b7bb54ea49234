"""The paths of the ships that have been dropped, and what might come near them."""

from engine.analysis.cell_lists import ROW
from engine.native import inline, shift_right, trailing_zeros
from engine.soups.arena.layout import (
    CHANGED,
    CORE,
    FILLED,
    GROUP,
    LOOK,
    MOST_LOOKS,
    MOST_SHIPS,
    RESTART,
    ROUND,
    TILES,
    Arena,
    Record,
)
from engine.soups.arena.tiles import at

NEVER = 1 << 40
# Cells affect each other from two away, and within a round they may stray three from their tiles.
REACH = 2
_MARGIN = REACH + ROUND - 1
_MARGIN_A_RESTART = 12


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
    stride = max(LOOK, int(CORE / 2 / max(abs(ship.across), abs(ship.down))))
    while start < end:
        later = min(start + stride, end)
        xs = _tiles_passed(ship.left, ship.right, ship.across, start, later, margin) & arena.strips
        ys = _tiles_passed(ship.top, ship.bottom, ship.down, start, later, margin) & arena.rows
        if not (xs and ys):
            break
        while xs:
            x = at(trailing_zeros(xs))
            if arena.sets[which, x] & ~arena.sets[GROUP, x] & ys:
                return later
            xs &= xs - 1
        start = later
    return 0


@inline
def _times_near(least: float, most: float, speed: float) -> tuple[float, float]:
    """Return the times between which a distance, growing at some speed, is within a range."""
    least, most = least - REACH - 0.5, most + REACH + 0.5  # the halves cover rounding
    if speed:
        return min(least / speed, most / speed), max(least / speed, most / speed)
    return (0.0, float(NEVER)) if least <= 0 <= most else (float(NEVER), 0.0)


@inline
def _will_meet(a: Record, b: Record, now: int) -> bool:
    begin_x, end_x = _times_near(b.left - a.right, b.right - a.left, a.across - b.across)
    begin_y, end_y = _times_near(b.top - a.bottom, b.bottom - a.top, a.down - b.down)
    return max(begin_x, begin_y, now) <= min(end_x, end_y)


@inline
def disturbs_ships(arena: Arena, start: int, end: int) -> bool:
    """Say whether a dropped ship nears the CHANGED tiles. If so, ban dropping it until then."""
    for index in range(arena.ship_count):
        ship = arena.ships[index]
        meeting = _nears_tiles(arena, CHANGED, ship, start, end, _MARGIN)
        if meeting:
            for look in range(ship.look, min(meeting // LOOK, MOST_LOOKS) + 1):
                arena.bans[look] = True
            arena.restarts += 1
            arena.stage = RESTART
            return True
    return False


@inline
def launch(arena: Arena, shape: int, first: int) -> bool:
    """Add a ship to those dropped, unless something is in its way."""
    known = arena.shapes[shape]
    ship, now = arena.ships[arena.ship_count], arena.look * LOOK
    x, y = (first & ROW - 1) - known.across * now, (first >> 32) - known.down * now
    ship.shape, ship.look, ship.across, ship.down = shape, arena.look, known.across, known.down
    ship.left, ship.right = x + known.left, x + known.right
    ship.top, ship.bottom = y + known.top, y + known.bottom
    margin = _MARGIN + _MARGIN_A_RESTART * arena.restarts
    if arena.ship_count == MOST_SHIPS or _nears_tiles(arena, FILLED, ship, now, NEVER, margin):
        return False
    for other in range(arena.ship_count):
        if _will_meet(ship, arena.ships[other], now):
            return False
    arena.ship_count += 1
    return True
