"""Catagolue's codes for whole soups of Life that are unusual."""

from engine.native import Array

SLOW_DEATH = 500  # generations
_LONG_LIFE = 25_000
_LARGE_ASH = 3000  # cells


def is_huge(lifespans: Array, populations: Array) -> Array:
    """Say of each soup whether it lived long or left much."""
    huge: Array = (lifespans >= _LONG_LIFE) | (populations >= _LARGE_ASH)
    return huge


def codes(lifespan: int, population: int) -> list[str]:
    """Return the codes of a soup that has settled."""
    earned = {
        f"methuselah_{lifespan // 1000}k": lifespan >= _LONG_LIFE,
        f"messless_{lifespan // 100}h": lifespan >= SLOW_DEATH and not population,
        f"megasized_{population // 100}h": population >= _LARGE_ASH,
    }
    return [code for code, applies in earned.items() if applies]
