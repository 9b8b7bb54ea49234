"""SplitMix64, the source of all chance. Links hold only seeds, so it must never change."""

import numpy as np

from engine.native import Array, inline, kernel, shift_right

# SplitMix64's constants, as signed 64-bit integers.
_INCREMENT = 0x9E3779B97F4A7C15 - (1 << 64)
_FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9 - (1 << 64)
_SECOND_MULTIPLIER = 0x94D049BB133111EB - (1 << 64)
_FRACTION_BITS = 53


@inline
def _splitmix64(seed: int, index: int) -> int:
    """Return output number `index`, from 0, of the generator with a seed."""
    bits = seed + (index + 1) * _INCREMENT
    bits = (bits ^ shift_right(bits, 30)) * _FIRST_MULTIPLIER
    bits = (bits ^ shift_right(bits, 27)) * _SECOND_MULTIPLIER
    return bits ^ shift_right(bits, 31)


@inline
def _state(bits: int, threshold: int, states: int) -> int:
    is_alive = shift_right(bits, 64 - _FRACTION_BITS) < threshold
    return is_alive * (1 + ((bits & 0xFFFF) * states >> 16))


@kernel
def scatter(cells: Array, first: int, seed: int, density: float, states: int) -> None:
    """Fill bytes, from cell number `first` on, as `engine.randomness.soup` describes."""
    threshold = int(density * 2.0**_FRACTION_BITS)
    for cell in range(len(cells)):
        cells[cell] = _state(_splitmix64(seed, first + cell), threshold, states)


@kernel
def scatter_numbered(cells: Array, numbers: Array, seed: int, density: float, states: int) -> None:
    """Fill bytes as `scatter` does, given the number of each cell."""
    threshold = int(density * 2.0**_FRACTION_BITS)
    for cell in range(len(cells)):
        cells[cell] = _state(_splitmix64(seed, numbers[cell]), threshold, states)


@inline
def draw(seed: int, generation: int, index: int) -> int:
    """Return one of the numbers that `draws` gives."""
    return shift_right(_splitmix64(_splitmix64(seed, generation), index), 1)


@kernel
def _fill(numbers: Array, seed: int, generation: int) -> None:
    for cell in range(len(numbers)):
        numbers[cell] = draw(seed, generation, cell)


def wrapped(generation: int) -> int:
    """Return a generation as the signed 64 bits that `draw` takes."""
    return (generation + 2**63) % 2**64 - 2**63


def draws(seed: int, generation: int, count: int) -> Array:
    """Return a number below 2^63 for each of some cells.

    Output `generation` of the seed's generator seeds another, whose output i, halved, is cell i's.
    """
    numbers = np.empty(count, np.int64)
    _fill(numbers, seed, wrapped(generation))
    return numbers
