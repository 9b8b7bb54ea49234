"""A breeder on the plan of Bill Gosper's first: rakes that build a row of glider guns.

Each rake flies right, and sends a wave of gliders back towards the middle. There the waves meet,
and make a gun every 64 generations: two ponds, which become ships and then queen bees, between two
blocks. Every reaction and every rake's place is found here by trial.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count, product

from engine.view import Box
from tools.showpieces.life import (
    Cells,
    Glider,
    all_at,
    copies_in,
    corner_of,
    meetings,
    moved,
    orientations,
    part,
    run,
    run_tree,
    shape_of,
    step,
    tree,
)
from tools.showpieces.piece import BRIGHT, Label, Piece
from tools.showpieces.rake import APART, HALF_HEIGHT, PERIOD, Launch, rake, run_with

SPACING = PERIOD // 2  # from one gun to the next
_GUN_PERIOD = 30
_REACTION_TIME = 64  # within which each step of the building is over
_WAVE_GAP = 240  # along the row between two waves of one side, so that a rake fits between them
_NEAREST_RAKE = 56  # in cells from the row
_RAKE_GAP = APART + HALF_HEIGHT + 10  # so that each flies clear of the next one's blocks
_LEAD_IN = 3000  # generations before the first reaction, when all gliders are still far off
_GUNS_CHECKED = 40
_GUNS_AT_FIRST = 12

Shot = tuple[Glider, ...]  # gliders that take part in one reaction, at about generation 0


@cache
def _gun_phases() -> list[Cells]:
    """It stands upright and fires up and left, away from the gliders that are still to come."""
    gun = frozenset((4 - y, 18 - x) for x, y in part("gosper-glider-gun"))
    return [run(gun, phase) for phase in range(_GUN_PERIOD)]


def _blocks() -> list[Cells]:
    block = part("block")
    return [moved(block, *shift) for shift in copies_in(_gun_phases()[0], block)]


def _hits(target: Cells) -> Iterator[Glider]:
    """Yield the gliders from either side that would hit a still life."""
    left, top = corner_of(target)
    for down, lane in product((1, -1), range(-6, 8)):
        yield Glider(-1, down, left + 9 + lane, top + 1 - 8 * down)


@cache
def _pairs() -> list[tuple[Shot, Cells]]:
    """Return the collisions of a glider from each side, with what they leave."""
    pairs = meetings((-1, 1), (-1, -1))
    return [(pair, run(all_at(pair, 0), _REACTION_TIME)) for pair in pairs]


def _from_nothing(target: Cells) -> list[Shot]:
    shots = []
    for pair, left_over in _pairs():
        if left_over and shape_of(left_over) == shape_of(target):
            (x, y), (to_x, to_y) = corner_of(left_over), corner_of(target)
            shots.append(tuple(glider.shifted(to_x - x, to_y - y) for glider in pair))
    return shots


def _from_pond(ship: Cells) -> Iterator[tuple[Cells, Shot]]:
    pond = part("pond")
    for glider in _hits(pond):
        left_over = run(pond | glider.at(0), _REACTION_TIME)
        if left_over and shape_of(left_over) == shape_of(ship):
            (x, y), (to_x, to_y) = corner_of(left_over), corner_of(ship)
            yield moved(pond, to_x - x, to_y - y), (glider.shifted(to_x - x, to_y - y),)


def _bees() -> set[tuple[Cells, Glider]]:
    """Return ships, each with a glider that turns it into one of the gun's bees, on time."""
    found = set()
    for ship in {shape_of(cells) for cells in orientations(part("ship"))}:
        for glider in _hits(ship):
            cells = ship | glider.at(0)
            for age in range(1, _REACTION_TIME):
                cells = step(cells)
                for phase, gun in enumerate(_gun_phases()) if 12 <= len(cells) <= 24 else ():
                    for dx, dy in copies_in(gun, cells):
                        delay = (phase - age) % _GUN_PERIOD
                        found.add((moved(ship, dx, dy), glider.shifted(dx, dy, delay)))
    return found


def _finishes() -> Iterator[tuple[list[Cells], Shot]]:
    """Yield two ships, and a glider from each side, that become the gun between its blocks."""
    bees = sorted(_bees(), key=lambda bee: (bee[1], sorted(bee[0])))
    for (upper, first), (lower, second), laps in product(bees, bees, (0, -1, 1)):
        if first.down == 1 and second.down == -1 and corner_of(upper)[1] < corner_of(lower)[1]:
            shot = first, second.shifted(0, 0, laps * _GUN_PERIOD)
            start = upper.union(lower, *_blocks(), all_at(shot, -2 * _GUN_PERIOD))
            if run(start, 12 * _GUN_PERIOD) >= _gun_phases()[0]:
                yield [upper, lower], shot


def _waves(gliders: list[Glider], generation: int, guns: int) -> Cells:
    """Return the gliders for a row of guns, at a generation when none has arrived."""
    every = (it.shifted(SPACING * gun, 0, PERIOD * gun) for it in gliders for gun in range(guns))
    return all_at(every, generation)


def _front_of(glider: Glider) -> float:
    """Return where its wave crosses the row at generation 0."""
    return glider.x + 3 * glider.y * glider.down - glider.when / 2


def _before(shot: Shot, later: list[Glider], deadline: int) -> list[Glider]:
    """Return a shot timed to be over by a generation, and with room for the later shots' rakes."""
    for delay in count(deadline - _REACTION_TIME, -1):
        timed = [glider.shifted(0, 0, delay) for glider in shot]
        pairs = [(one, other) for one in timed for other in later if one.down == other.down]
        if all(_front_of(one) - _front_of(other) >= _WAVE_GAP for one, other in pairs):
            return timed
    raise AssertionError


def _ways_to(target: Cells) -> list[tuple[list[Cells], Shot]]:
    """Return the reactions that make a still life, each with any that it needs to start from."""
    from_ponds = [([pond], shot) for pond, shot in _from_pond(target)]
    return [([], shot) for shot in _from_nothing(target)] or from_ponds


def _recipes(standing: list[Cells], gliders: list[Glider]) -> Iterator[list[Glider]]:
    """Yield all the gliders for the gun, given the last ones and the still lifes that they need.

    It works back in time, and takes one still life apart at each step.
    """
    if not _builds_guns(standing, gliders):
        return
    if not standing:
        yield gliders
    deadline = min(glider.when for glider in gliders)
    for target in standing:
        others = [cells for cells in standing if cells != target]
        for (needed, shot), slack in product(_ways_to(target), range(0, PERIOD, PERIOD // 4)):
            timed = [glider.shifted(0, 0, -slack) for glider in _before(shot, gliders, deadline)]
            yield from _recipes(others + needed, gliders + timed)


def _builds_guns(standing: list[Cells], gliders: list[Glider]) -> bool:
    """Say whether waves turn still lifes into a row of guns, and leave only those guns' gliders."""
    start, guns, end = min(glider.when for glider in gliders) - _LEAD_IN, 8, 1200
    given = [moved(cells, SPACING * gun, 0) for gun in range(guns) for cells in standing]
    row = run_tree(tree(_waves(gliders, start, guns).union(*given)), end - start)
    bodies = [
        moved(_gun_phases()[(end - PERIOD * gun) % _GUN_PERIOD], SPACING * gun, 0)
        for gun in range(guns)
    ]
    growth = run_tree(row, _GUN_PERIOD).population - row.population
    return not tree(frozenset().union(*bodies)).erased(row) and growth == 5 * guns


def _rake_for(glider: Glider, distance: int) -> Launch:
    """Return the rake, so many cells from the row, whose first glider is this one."""
    launch, own = rake()
    side = glider.down
    laps = distance + side * glider.y - own.y  # back along the glider's path
    facing = Launch(launch.start, frozenset((x, side * y) for x, y in launch.cells))
    return facing.shifted(
        glider.x - own.x + laps, -side * distance, glider.when - own.when - 4 * laps
    )


def _rakes(gliders: list[Glider]) -> list[Launch]:
    """Put a rake in each wave's place, from the inside out, where the guns miss its blocks."""
    start = min(glider.when for glider in gliders) - _LEAD_IN
    end = PERIOD * _GUNS_CHECKED + _LEAD_IN
    guns = (end - start) // PERIOD
    checked = Box(-end, -end, SPACING * _GUNS_CHECKED, end)
    wanted = run_with([Launch(start, _waves(gliders, start, guns))], end).cropped(checked)
    rakes: list[Launch] = []
    nearest = dict.fromkeys((1, -1), _NEAREST_RAKE)
    for done, glider in enumerate(gliders, 1):
        waves = Launch(start, _waves(gliders[done:], start, guns))
        distance = next(
            distance
            for distance in range(nearest[glider.down], nearest[glider.down] + SPACING)
            if not wanted.erased(run_with([waves, *rakes, _rake_for(glider, distance)], end))
        )
        rakes.append(_rake_for(glider, distance))
        nearest[glider.down] = distance + _RAKE_GAP
    return rakes


def piece() -> Piece:
    ships, last = next(_finishes())
    rakes = _rakes(next(_recipes([*_blocks(), *ships], list(last))))
    # A few gliders escape as the rakes start up.
    reach = max(abs(y) for launch in rakes for _, y in launch.cells) + 8
    cells = run_with(rakes, _GUNS_AT_FIRST * PERIOD).cropped(Box(-reach, -reach, 9 * reach, reach))
    assert cells.bounds
    left, top, right, bottom = cells.bounds
    size, middle = cells.bounds.width // 44, (left + right) // 2
    return Piece(
        "glider-train-breeder",
        "Glider train breeder",
        f"{len(rakes)} rakes build a glider gun every {PERIOD} generations, so its growth is "
        "quadratic. Go to generation 1e12.",
        cells,
        [
            Label(middle, top - size, "Go to generation 1e12, then press Fit", size, BRIGHT),
            Label(middle, bottom + size, "#P cells", size),
        ],
        speed=240,
        pictured_at=3000,
        aliases=("quadratic growth",),
        has_lexicon_parts=True,
    )
