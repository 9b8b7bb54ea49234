"""Catagolue's codes for patterns that grow, which it makes of their populations."""

import math
from collections.abc import Sequence
from hashlib import md5

import numpy as np

LONGEST_LINEAR_PERIOD = 4799

# The slope of the summed population against time, both on log scales, below which each applies.
_SLOPES = {
    1.1: None,
    1.65: "zz_REPLICATOR",
    2.1: "zz_LINEAR",
    2.9: "zz_EXPLOSIVE",
    math.inf: "zz_QUADRATIC",
}


def linear_code(populations: Sequence[int], period: int) -> str:
    """Return the `yl` code for populations that end by gaining steadily over a period.

    Each generation may gain its own amount, as a gun's ships swell and shrink.
    """
    latest = np.array(populations[-2 * period :], object)
    gains = latest[period:] - latest[:period]
    lag = next(n for n in range(1, period + 1) if np.array_equal(gains, np.roll(gains, n)))
    steps = latest[lag : lag + period] - latest[:period]
    total, squares, cubes = (_wrapped(sum(steps**power)) for power in (1, 2, 3))
    digest = md5(f"{squares}#{cubes}".encode(), usedforsecurity=False).hexdigest()
    return f"yl{period}_{lag}_{total}_{digest}"


def _wrapped(number: int) -> int:
    """apgsearch adds up in 32 bits."""
    return (number + 2**31) % 2**32 - 2**31


def other_code(populations: Sequence[int]) -> str | None:
    """Return the `zz` code for populations at even intervals from the start, if they grow.

    The slope is taken over two doublings of the time, as a replicator's swings repeat with each.
    """
    quarter = len(populations) // 4
    early, late = sum(populations[:quarter]), sum(populations[: 4 * quarter])
    if not early:
        return None
    return next(code for limit, code in _SLOPES.items() if late / early < 4**limit)
