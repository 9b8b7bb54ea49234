"""The algorithms that advance cells."""

from engine.errors import LimitError, RuleError
from engine.pattern import Pattern
from engine.sentences import tr
from engine.steppers.auto import Auto
from engine.steppers.dense import Dense
from engine.steppers.hashlife import HashLife
from engine.steppers.states import States
from engine.steppers.stepper import Resources, Stepper
from engine.steppers.tiles import BoundedTiles, Tiles

__all__ = ["ALGORITHMS", "Resources", "Stepper", "algorithm_for"]

# For each choice that a user has, the steppers to try in turn.
ALGORITHMS: dict[str, tuple[type[Stepper], ...]] = {
    "auto": (Auto, Tiles, BoundedTiles, Dense, States),
    "tiles": (Tiles, BoundedTiles, Dense, States),
    "hashlife": (HashLife,),
}


def algorithm_for(pattern: Pattern, resources: Resources) -> type[Stepper]:
    """Return a kind of stepper that can hold a pattern."""
    for algorithm in ALGORITHMS[resources.algorithm]:
        if algorithm.supports(pattern, resources):
            return algorithm
    if not any(algorithm.runs(pattern.rule) for algorithm in ALGORITHMS[resources.algorithm]):
        raise RuleError(
            tr(
                "HashLife cannot run {rule}: it needs the infinite plane, and square or hexagonal "
                "cells that follow their nearest neighbours.",
                rule=pattern.rule,
            )
        )
    if resources.algorithm == "auto":
        raise resources.out_of_memory()
    raise LimitError(
        tr(
            "The {algorithm} algorithm cannot hold this pattern in {megabytes} MB of memory.",
            algorithm=resources.algorithm,
            megabytes=resources.megabytes,
        )
    )
