"""Petri's engine: load a cellular automaton, run it, and look at the result."""

import dataclasses
import os
import re
import warnings
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from engine import formats, library
from engine import world as core
from engine.analysis import DEFAULT_GENERATIONS, Fate, find_fate
from engine.api import arrays, geometry
from engine.api.function_rules import make_rule
from engine.api.world import World
from engine.errors import LimitError, PatternError, RuleError
from engine.farm.result import Census
from engine.farm.run import Run
from engine.formats.matrix import cells_from_rows
from engine.interrupts import catching_ctrl_c
from engine.jobs import finish
from engine.numbers import whole_count
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import LIFE, Rule, RuleFiles, parse_rule
from engine.sentences import english
from engine.soups import soup_of

__all__ = [
    "Fate",
    "LimitError",
    "PatternError",
    "RuleError",
    "World",
    "census",
    "from_array",
    "identify",
    "life_counter",
    "load",
    "loads",
    "make_rule",
    "named",
    "soup",
]


FilePath = str | os.PathLike[str]


def load(
    path: FilePath, *, rule: str | Rule | None = None, rules_dir: FilePath | None = None
) -> World:
    """Open a pattern file. A given rule replaces the file's; `rules_dir` holds .rule files."""
    with Path(path).open("rb") as file:
        return _opened(file.read(formats.MAX_FILE_BYTES + 1), rule, rules_dir, Path(path).name)


def loads(
    data: str | bytes, *, rule: str | Rule | None = None, rules_dir: FilePath | None = None
) -> World:
    """Open the text or bytes of a pattern file, as `load` does. Of several, it takes the first."""
    if not isinstance(data, str | bytes | bytearray):
        raise PatternError(f"loads takes text or bytes, not {data!r:.40}. For rows use from_array.")
    return _opened(data, rule, rules_dir, "")


def _opened(
    data: str | bytes, rule: str | Rule | None, rules_dir: FilePath | None, name: str
) -> World:
    files = RuleFiles(folder=None if rules_dir is None else Path(rules_dir))
    given = None if rule is None else _rule_from(rule, files)
    reading = formats.read(data, rule=given, files=files, file_name=name)[0]
    for warning in reading.warnings:
        warnings.warn(english(warning), stacklevel=3)
    return World(reading.pattern)


def from_array(
    array: ArrayLike, rule: str | Rule | None = None, at: tuple[int, int] = (0, 0)
) -> World:
    """Return the world of some rows of states, by default under Life. `array[0, 0]` is at `at`."""
    empty = Pattern(rule=LIFE if rule is None else _rule_from(rule))
    left, top = arrays.whole_numbers(at, 2, "at=(x, y)")
    cells = Quadtree.from_array(arrays.states_in(array, empty.rule), left, top)
    return World(geometry.placed(empty, cells))


def named(name: str) -> World:
    """Return the world of a pattern in the library, such as "LWSS", or of an apgcode."""
    if re.match(r"x[spq]\d+_", str(name).strip()):
        return loads(name)
    return World(library.find(str(name)).pattern())


def soup(seed: str, rule: str | Rule = "B3/S23", symmetry: str = "C1") -> World:
    """Return the world of Catagolue's soup for a seed: a root followed by the soup's number."""
    if not isinstance(seed, str):
        raise PatternError(f"A soup's seed is text, such as 'k_abc123', not {seed!r:.40}.")
    return World(soup_of(seed, _rule_from(rule), symmetry))


def census(
    soups: int,
    rule: str | Rule = "B3/S23",
    root: str | None = None,
    symmetry: str = "C1",
    workers: int | None = None,
    client: Any = None,
) -> Census:
    """Count what some soups leave, on this machine's cores or on a Dask client's workers.

    Ctrl-C ends it early with a warning, and it returns what the soups so far have left.
    """
    run = Run.new(_rule_from(rule), symmetry, root)
    with closing(run.extend(soups, workers, client)) as stages, catching_ctrl_c() as interrupted:
        for _ in stages:
            if interrupted():
                warnings.warn(f"Stopped after {run.tally.soups:,} soups.", stacklevel=2)
                break
    return run.result()


def identify(world: World, *, max_gens: int = DEFAULT_GENERATIONS) -> Fate:
    """Say what becomes of a world, looking at most `max_gens` ahead. The world stays as it is."""
    if not isinstance(world, core.World):
        raise PatternError(f"identify takes a world, such as named('glider'), not {world!r:.40}.")
    fate = finish(find_fate(world.snapshot(), whole_count(max_gens)))
    return dataclasses.replace(fate, name=fate.name and english(fate.name))


def life_counter(state: Iterable[Iterable[int]], tick_n: int) -> int:
    """Return the live cells after `tick_n` generations of Life, from rows of 0s and 1s."""
    world = World(Pattern(cells_from_rows(state)))
    world.step(tick_n)
    return world.population


def _rule_from(rule: str | Rule, files: RuleFiles | None = None) -> Rule:
    if callable(rule):
        raise RuleError("A function is not yet a rule: give it to engine.make_rule first.")
    return rule if isinstance(rule, Rule) else parse_rule(str(rule), files)
