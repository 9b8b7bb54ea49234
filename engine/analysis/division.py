"""Dividing cells that repeat into groups that run apart just as they do together.

They fall into islands, in which cells touch in the same generation or in the next. A cell of one
island never sees another, so islands matter to each other only by preventing births between them.
A division gives each island a colour, so that no colour alone would cause such a birth.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from engine.analysis.cell_lists import BYTES_A_LISTED_CELL, ROW, Trace
from engine.jobs import Job
from engine.memory import borrowed
from engine.native import Array
from engine.rules.lattices import HEXAGONAL
from engine.rules.neighbourhoods import MOORE
from engine.rules.two_state import TwoState

# A dead cell between islands: each of them, with its cells as bits of that cell's neighbourhood.
Gap = tuple[tuple[int, int], ...]

_MOST_CELLS = 100_000  # in all phases together
_MOST_CELLS_A_PHASE = 4000
_MOST_COLOURINGS = 100_000
_MOST_FREE_ISLANDS = 100
_COLOURINGS_A_SLICE = 500
_AROUND = np.array([dy * ROW + dx for dy, dx in product((-1, 0, 1), repeat=2)])
_BITS = 1 << np.arange(9)  # of a cell, as seen from each place around it


def divide(phases: Sequence[Array], rule: TwoState) -> Job[list[Array]]:
    """Return the first phase in the fewest groups that run alone, or none if it cannot be done."""
    sizes, table = [len(keys) for keys in phases], rule.stored_tables[0]
    if sum(sizes) > _MOST_CELLS or max(sizes) > _MOST_CELLS_A_PHASE:
        return []
    touching = rule.neighbours if rule.lattice == HEXAGONAL else MOORE
    with borrowed(BYTES_A_LISTED_CELL * (sum(sizes) + len(_AROUND) * max(sizes))):
        labels = yield from _islands(phases, table, touching)
        if not labels[0].any():
            return []
        gaps: set[Gap] = set()
        for keys, its_labels in zip(phases, labels, strict=True):
            gaps.update(_gaps(keys, its_labels, touching))
            yield None
    leaders, gaps = yield from _merged(int(labels[0].max()) + 1, gaps, table)
    colours = yield from _colouring(sorted(set(leaders)), gaps, table)
    if not colours:
        return []
    by_cell = np.array([colours[leader] for leader in leaders])[labels[0]]
    return [phases[0][by_cell == colour] for colour in range(by_cell.max() + 1)]


def _islands(phases: Sequence[Array], table: int, touching: int) -> Job[list[Array]]:
    """Number the island of each cell of each phase, from 0."""
    trace, labels = Trace(phases[0], table, islands_by=touching), []
    for _ in phases:
        labels.append(trace.labels)
        yield from trace.step()
        yield None
    trace.join_with_start()
    roots = yield from trace.roots_of(np.arange(len(phases[0])))
    numbers = np.unique(roots, return_inverse=True)[1]
    return [numbers[each] for each in labels]


def _gaps(keys: Array, labels: Array, touching: int) -> Iterator[Gap]:
    seen = np.flatnonzero(_BITS & touching)
    places = (keys[:, None] + _AROUND[seen]).ravel()
    order = np.argsort(places, kind="stable")
    owners, bits = np.repeat(labels, len(seen))[order], np.tile(_BITS[seen], len(keys))[order]
    starts = np.unique(places[order], return_index=True)[1]
    is_mixed = np.minimum.reduceat(owners, starts) != np.maximum.reduceat(owners, starts)
    ends = np.append(starts[1:], len(places))
    for start, end in zip(starts[is_mixed].tolist(), ends[is_mixed].tolist(), strict=True):
        yield _gap(zip(owners[start:end].tolist(), bits[start:end].tolist(), strict=True))


def _gap(cells: Iterator[tuple[int, int]]) -> Gap:
    """Put together the cells that have the same owner."""
    by_owner: dict[int, int] = defaultdict(int)
    for owner, bits in cells:
        by_owner[owner] |= bits
    return tuple(sorted(by_owner.items()))


def _renamed(gap: Gap, names: Sequence[int] | dict[int, int]) -> Gap:
    return _gap((names[island], bits) for island, bits in gap)


def _gives_birth(gap: Gap, table: int) -> bool:
    return any(table >> bits & 1 for _, bits in gap)


def _merged(islands: int, gaps: set[Gap], table: int) -> Job[tuple[list[int], set[Gap]]]:
    """Join islands where only one can prevent another's birth. Return each one's leader."""
    leaders = list(range(islands))
    while pairs := [gap for gap in gaps if len(gap) == 2 and _gives_birth(gap, table)]:
        for (first, _), (second, _) in pairs:
            kept, gone = sorted((leaders[first], leaders[second]))
            if kept != gone:
                leaders = [kept if leader == gone else leader for leader in leaders]
                yield None
        gaps = {joined for gap in gaps if len(joined := _renamed(gap, leaders)) > 1}
    return leaders, gaps


def _colouring(islands: list[int], gaps: set[Gap], table: int) -> Job[dict[int, int] | None]:
    """Return a colour for each island, with as few colours as will do, but at least two."""
    if len(islands) > _MOST_FREE_ISLANDS:
        return None
    decided_by = defaultdict(list)  # the gaps whose last island this is
    for gap in gaps:
        decided_by[gap[-1][0]].append(gap)
    colours: dict[int, int] = {}
    tried = 0

    def extend(done: int, used: int, wanted: int) -> Job[bool]:
        nonlocal tried
        if done == len(islands):
            return used == wanted
        for colour in range(min(used + 1, wanted)):
            colours[islands[done]] = colour
            tried += 1
            if tried > _MOST_COLOURINGS:
                return False
            if tried % _COLOURINGS_A_SLICE == 0:
                yield None
            decided = decided_by[islands[done]]
            is_sound = not any(_gives_birth(_renamed(gap, colours), table) for gap in decided)
            if is_sound and (yield from extend(done + 1, max(used, colour + 1), wanted)):
                return True
        return False

    for wanted in range(2, len(islands) + 1):
        if (yield from extend(0, 0, wanted)):
            return colours
    return None
