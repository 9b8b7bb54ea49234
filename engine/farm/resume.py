"""The file that lets a census go on after it has been stopped or killed.

It holds the tally of the first so many soups, and is replaced whole or not at all. Every later
release must read it: docs/discovering.md has the format.
"""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from engine.errors import PetriError
from engine.farm.run import Run
from engine.formats.saving import save_whole
from engine.rules import RuleFiles, parse_rule
from engine.soups import Tally

_FORMAT = "petri-census"
_VERSION = 1

_Count = Annotated[int, msgspec.Meta(ge=0)]
_Samples = dict[str, Annotated[list[_Count], msgspec.Meta(min_length=1)]]


class _Header(msgspec.Struct):
    format: Literal["petri-census"]
    version: int


class _Lifespan(msgspec.Struct):
    generations: _Count
    soup: _Count


class _Version1(_Header):
    rule: str
    rule_source: str | None
    symmetry: str
    root: str
    soups: _Count
    seconds: Annotated[float, msgspec.Meta(ge=0)]
    counts: dict[str, _Count]
    samples: _Samples
    unresolved: list[_Count]
    notable: dict[str, _Count]
    notable_samples: _Samples
    longest: list[_Lifespan]

    def __post_init__(self) -> None:
        if (set(self.counts), set(self.notable)) != (set(self.samples), set(self.notable_samples)):
            raise ValueError("The counts and the samples do not match")


def save(run: Run, path: Path) -> None:
    """Write a run as it is now."""
    header = {"format": _FORMAT, "version": _VERSION, "rule_source": run.search.source}
    save_whole(path, msgspec.json.encode(header | run.result().as_json()) + b"\n")


def load(path: Path) -> Run | None:
    """Return the run in a file, or None if there is no such file yet or it is empty."""
    data = path.read_bytes() if path.exists() else b""
    if not data:
        return None
    try:
        if msgspec.json.decode(data, type=_Header).version > _VERSION:
            raise PetriError(f"{path} was written by a later Petri. Upgrade to go on with it.")
        stored = msgspec.json.decode(data, type=_Version1)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise PetriError(
            f"{path} is not a file that --resume wrote, or is damaged, and was left alone: {error}."
        ) from None
    rule = parse_rule(stored.rule, RuleFiles().including(stored.rule_source))
    run = Run.new(rule, stored.symmetry, stored.root)
    run.tally, run.seconds = Tally.from_json(msgspec.to_builtins(stored)), stored.seconds
    return run
