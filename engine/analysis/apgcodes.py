"""The canonical apgcode of something periodic: the shortest, then first, of all its spellings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from engine.analysis.cell_lists import ROW, points_of
from engine.formats.apgcode import decode
from engine.jobs import Job, finish
from engine.native import Array
from engine.quadtree import Quadtree
from engine.rules import Rule
from engine.rules.generations import Generations
from engine.rules.lattices import HEXAGONAL
from engine.rules.ranged import Ranged
from engine.rules.two_state import TwoState

MAX_AREA = 20_000_000  # of the boxes around all phases

_MOST_CELLS_CACHED = 64
_STRIP = 5
_DIGITS = b"0123456789abcdefghijklmnopqrstuvwxyz"
_ZEROS = {1: b"0", 2: b"w", 3: b"x"} | {4 + n: b"y" + _DIGITS[n : n + 1] for n in range(36)}

Orientation = tuple[int, int, bool]  # the steps along y and x, and whether those are then swapped
_ORIENTATIONS: list[Orientation] = list(product((1, -1), (1, -1), (False, True)))
_THIRD_OF_A_TURN = (5, 8, 2, 1, 4, 7, 6, 0, 3)  # where each cell of a neighbourhood goes


def apgcode_of(
    phases: Sequence[Array],
    moves: bool,
    rule: Rule,
    states: Sequence[Array] | None = None,
    generation: int = 0,
) -> Job[str | None]:
    """Return the code for the cell lists of a whole period, unless they are too large.

    With states, it is an extended code: each bit of the states is spelled, parted by "_". The first
    phase is at `generation`, and only phases that could be generation 0 are spelled.
    """
    if states:
        return (yield from _apgcode(phases, moves, rule, states, generation))
    if sum(map(len, phases)) <= _MOST_CELLS_CACHED and all(map(_is_compact, phases)):
        return _cached_apgcode(tuple(keys.tobytes() for keys in phases), moves, rule)
    return (yield from _apgcode(phases, moves, rule))


def cells_of_apgcode(apgcode: str, rule: Rule) -> Quadtree:
    """Return the cells of a code that `apgcode_of` gave, even an extended one."""
    layers = [decode(digits) for digits in apgcode.split("_")[1:]]
    if len(layers) == 1:
        return layers[0]
    numbers: Counter[tuple[int, int]] = Counter()
    for bit, layer in enumerate(layers):
        numbers.update({(x, y): 1 << bit for x, y, _ in layer})
    states = np.arange(1, rule.states)
    points, numbered = np.array(list(numbers)), np.array(list(numbers.values()))
    cells = Quadtree.empty()
    for state, number in zip(states.tolist(), _numbered(states, rule), strict=True):
        if number in numbered:
            xs, ys = points[numbered == number].T
            cells = cells.pasted(Quadtree.from_points(xs, ys, state))
    return cells


def form_of(keys: Array, rule: Rule) -> bytes:
    """Return what is the same for a list wherever it is, and however the rule lets it turn."""
    along_x, along_y = _turning_steps(rule)
    xs, ys = points_of(keys)
    turned = np.sort(along_x * xs + along_y * ys)
    forms: list[bytes] = [each.tobytes() for each in turned - turned[:, :1]]
    return min(forms)


@lru_cache(maxsize=32)
def _turning_steps(rule: Rule) -> Array:
    """Return two columns: what a step along x, and along y, adds to a key in each orientation."""
    steps = [
        (across * ROW, down) if swapped else (across, down * ROW)
        for down, across, swapped in _symmetries(rule)
    ]
    return np.array(steps, np.int64).T[:, :, None]


def _is_compact(keys: Array) -> bool:
    return max(int(np.ptp(axis)) for axis in points_of(keys)) < _MOST_CELLS_CACHED


@lru_cache(maxsize=1024)
def _cached_apgcode(phases: tuple[bytes, ...], moves: bool, rule: Rule) -> str | None:
    """Every soup leaves much the same small objects."""
    return finish(_apgcode([np.frombuffer(keys, np.int64) for keys in phases], moves, rule))


def _apgcode(
    phases: Sequence[Array],
    moves: bool,
    rule: Rule,
    states: Sequence[Array] | None = None,
    generation: int = 0,
) -> Job[str | None]:
    spellings, area = [], 0
    for phase, keys in enumerate(phases):
        if (generation + phase) % (rule.cycle or 1):
            continue
        for xs, ys in _thirds_of_a_turn(keys, rule):
            shape = int(ys.max()) + 1, int(xs.max()) + 1
            area += shape[0] * shape[1]
            if area > MAX_AREA:
                return None
            picture = np.zeros(shape, np.uint16 if states else np.uint8)
            picture[ys, xs] = _numbered(states[phase], rule) if states else 1
            layers = [picture >> bit & 1 for bit in range(int(picture.max()).bit_length())]
            for way in _symmetries(rule):
                spellings.append(b"_".join(_spelled(_turned(layer, way)) for layer in layers))
                yield None
    period = len(phases)
    prefix = f"xq{period}" if moves else f"xp{period}" if period > 1 else f"xs{len(phases[0])}"
    return f"{prefix}_{min(spellings, key=lambda text: (len(text), text)).decode()}"


def _thirds_of_a_turn(keys: Array, rule: Rule) -> Iterator[tuple[Array, Array]]:
    """Yield cells from their corner. Hexagons also turn in ways that an array cannot."""
    xs, ys = points_of(keys)
    for _ in range(3 if _turns_by_thirds(rule) else 1):
        yield xs - xs.min(), ys - ys.min()
        xs, ys = -ys, xs - ys


@lru_cache(maxsize=32)
def _turns_by_thirds(rule: Rule) -> bool:
    """Say whether a rule is on hexagons, and the same after a third of a turn."""
    if isinstance(rule, Generations):
        return _turns_by_thirds(rule.base)
    if rule.lattice != HEXAGONAL:
        return False
    if isinstance(rule, Ranged):
        weights, reach = rule.weights_at(0), rule.reach
        by_place = {(x - reach, y - reach): weights[y, x] for y, x in np.argwhere(weights).tolist()}
        return by_place == {(-y, x - y): weight for (x, y), weight in by_place.items()}
    if not isinstance(rule, TwoState):
        return False
    outcomes = _outcomes_of(rule)
    return np.array_equal(outcomes, outcomes.transpose(_THIRD_OF_A_TURN))


def _outcomes_of(rule: TwoState) -> Array:
    """Return its table with an axis for each cell of the neighbourhood, in reading order."""
    return np.array([rule.table >> cells & 1 for cells in range(512)]).reshape((2,) * 9)


def _numbered(states: Array, rule: Rule) -> Array:
    """Return Catagolue's numbers for states. A fading cell has bit 1, and counts down above it."""
    if not isinstance(rule, Generations):
        return states
    return np.where(states > 1, 4 * (rule.states - states.astype(np.int64)) - 2, 1)


def _turned(picture: Array, way: Orientation) -> Array:
    down, across, swapped = way
    return picture[::down, ::across].T if swapped else picture[::down, ::across]


@lru_cache(maxsize=32)
def _symmetries(rule: Rule) -> list[Orientation]:
    """Return the orientations in which an object would behave the same."""
    if rule.sites > 1:  # turning the array would move cells to places of another kind
        return _ORIENTATIONS[:1]
    if isinstance(rule, Ranged):
        weights = rule.weights_at(0)
        return [way for way in _ORIENTATIONS if np.array_equal(weights, _turned(weights, way))]
    if isinstance(rule, Generations):
        return _symmetries(rule.base)
    if not isinstance(rule, TwoState):
        return _ORIENTATIONS
    outcomes = _outcomes_of(rule)
    places = np.arange(9).reshape(3, 3)
    return [
        way
        for way in _ORIENTATIONS
        if np.array_equal(outcomes, outcomes.transpose(_turned(places, way).reshape(-1)))
    ]


def _spelled(picture: Array) -> bytes:
    height, width = picture.shape
    padded = np.zeros((height + -height % _STRIP, width), np.uint8)
    padded[:height] = picture
    columns = np.packbits(padded.reshape(-1, _STRIP, width), axis=1, bitorder="little")[:, 0]
    strips = np.frombuffer(_DIGITS, np.uint8)[columns]
    text = b"z".join(strip.tobytes().rstrip(b"0") for strip in strips).rstrip(b"z")
    return re.sub(rb"0{1,39}", lambda zeros: _ZEROS[len(zeros[0])], text) or b"0"
