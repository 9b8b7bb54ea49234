"""The soup that Catagolue makes of a seed: the 256 bits of its SHA-256, laid out in a symmetry."""

import secrets
import string
from collections.abc import Callable, Iterable
from functools import lru_cache
from hashlib import sha256

import numpy as np

from engine.errors import PatternError, RuleError
from engine.kinds import kind_of
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import Rule
from engine.sentences import series, tr

BITS = 256
_MOST_DOUBLINGS = 4

# Each stage adds the image of all the cells so far.
Stage = Callable[[int, int], tuple[int, int]]
_C2_1: list[Stage] = [lambda x, y: (-x, -y)]
_C2_4: list[Stage] = [lambda x, y: (-x - 1, -y - 1)]
_C4_1: list[Stage] = [*_C2_1, lambda x, y: (y, -x)]
_C4_4: list[Stage] = [*_C2_4, lambda x, y: (y, -x - 1)]
_D2_1: list[Stage] = [lambda x, y: (x, -y)]
_D2_2: list[Stage] = [lambda x, y: (x, -y - 1)]
_D2_X: list[Stage] = [lambda x, y: (y, x)]
_STAGES: dict[str, list[Stage]] = {
    "C1": [],
    "C2_1": _C2_1,
    "C2_2": [lambda x, y: (-x, -y - 1)],
    "C2_4": _C2_4,
    "C4_1": _C4_1,
    "C4_4": _C4_4,
    "D2_+1": _D2_1,
    "D2_+2": _D2_2,
    "D2_x": _D2_X,
    "D4_+1": [*_D2_1, lambda x, y: (-x, y)],
    "D4_+2": [*_D2_1, lambda x, y: (-x - 1, y)],
    "D4_+4": [*_D2_2, lambda x, y: (-x - 1, y)],
    "D4_x1": [*_D2_X, lambda x, y: (-y, -x)],
    "D4_x4": [*_D2_X, lambda x, y: (-y - 1, -x - 1)],
    "D8_1": [*_D2_X, *_C4_1],
    "D8_4": [*_D2_X, *_C4_4],
}
_C2_2_ON_THE_OTHER_AXIS: list[Stage] = [lambda x, y: (-x - 1, -y)]
# A diagonal mirror leaves no room for the square's lower half. These two put it elsewhere.
_LOWER_HALVES: dict[str, Stage] = {"D4_x1": lambda x, y: (y, -x), "D4_x4": lambda x, y: (y, -x - 1)}
_WIDTHS = {"8x32": 32, "4x64": 64, "2x128": 128, "1x256": 256}

SYMMETRIES = (*_STAGES, *_WIDTHS)


def check_symmetry(symmetry: str) -> None:
    """Raise a PatternError unless this is one of SYMMETRIES, perhaps after a few `i`."""
    base = symmetry.lstrip("i") if isinstance(symmetry, str) else None
    if base not in SYMMETRIES or len(symmetry) - len(base) > _MOST_DOUBLINGS:
        raise PatternError(
            tr(
                "There is no symmetry {given!r:.40}. Choose from {choices}. "
                "Up to {most} times, an i in front doubles the cells.",
                given=symmetry,
                choices=series(SYMMETRIES),
                most=_MOST_DOUBLINGS,
            )
        )


def random_root() -> str:
    """Return a new root in Catagolue's form."""
    return "p_" + "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(12))


def soup_of(seed: str, rule: Rule, symmetry: str = "C1") -> Pattern:
    """Return the soup of a seed. It is cut to the rule's grid, if there is one."""
    if kind_of(rule).name != "plane":
        raise RuleError(
            tr("Soups from seeds need a flat board, which {rule} does not have.", rule=str(rule))
        )
    bits, xs, ys = layout_of(symmetry, seed)
    is_alive = np.unpackbits(digests_of([seed])[0])[bits] == 1
    return Pattern(Quadtree.from_points(xs[is_alive], ys[is_alive]), rule).confined()


def digests_of(seeds: Iterable[str]) -> Array:
    """Return a row of 32 bytes for each seed."""
    digests = [sha256(seed.encode(errors="surrogatepass")).digest() for seed in seeds]
    return np.frombuffer(b"".join(digests), np.uint8).reshape(-1, BITS // 8)


def layout_of(symmetry: str, root: str) -> Array:
    """Return three rows: bits of a digest, from the highest, and the x and y that each one sets."""
    check_symmetry(symmetry)
    return _layout(symmetry, root.startswith("l_"))


@lru_cache(maxsize=16)
def _layout(symmetry: str, uses_other_axis: bool) -> Array:
    base = symmetry.lstrip("i")
    width, stages = _WIDTHS.get(base, 16), _STAGES.get(base, [])
    if base == "C2_2" and uses_other_axis:
        stages = _C2_2_ON_THE_OTHER_AXIS
    square = {(bit, bit % width, bit // width) for bit in range(BITS)}
    cells = {(bit, x, y) for bit, x, y in square if x >= y or stages[:1] != _D2_X}
    if move := _LOWER_HALVES.get(base):
        cells |= {(bit, *move(x, y)) for bit, x, y in square if x <= y}
    for stage in stages:
        cells |= {(bit, *stage(x, y)) for bit, x, y in cells}
    scale = 1 << len(symmetry) - len(base)
    block = np.array([(0, dx, dy) for dy in range(scale) for dx in range(scale)])
    corners = np.array(sorted(cells)) * (1, scale, scale)
    return np.ascontiguousarray((corners[:, None] + block).reshape(-1, 3).T, np.int64)
