"""Links that name one of Catagolue's soups by its seed, in place of its cells."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from engine.credits import soup_name
from engine.errors import PetriError
from engine.pattern import Pattern
from engine.rules import LIFE, Rule
from engine.soups import soup_of

_SEED_AND_SYMMETRY = re.compile(r" (\S+) \((\S+)\)$")


def soup_in(given: Mapping[str, str], rule: Rule | None, at: tuple[int, int] | None) -> Pattern:
    """Return the soup that a link's parameters name. `at` is the top left of its bounds."""
    seed = given["soup"]
    # A query reads "+" as a space.
    symmetry = given.get("symmetry", "C1").strip().replace(" ", "+")
    name = f"{soup_name(' '.join(seed.split()), symmetry)}"  # stored as plain English
    soup = replace(soup_of(seed, rule or LIFE, symmetry), name=name)
    return replace(soup, cells=soup.cells.moved_to(*at)).confined() if at else soup


def parameters_of(start: Pattern) -> dict[str, str] | None:
    """Return the parameters that give just this pattern, if it is still a soup as it was opened."""
    if named := _SEED_AND_SYMMETRY.search(start.name[-500:]):
        parameters = {"soup": named[1], "symmetry": named[2], "rule": str(start.rule)}
        with suppress(PetriError):
            if soup_in(parameters, start.rule, None) == start:
                return parameters
    return None
