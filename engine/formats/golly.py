"""What Golly makes of the files that Petri writes."""

import re
import textwrap
from dataclasses import replace

from engine.pattern import Pattern
from engine.rules import LIFE, Rule
from engine.rules.designs.rules import CertainDesign, ChanceDesign
from engine.rules.extensions import Extension
from engine.rules.generations import Generations
from engine.rules.history import History
from engine.rules.investigator import Investigator
from engine.rules.life_super import Super
from engine.rules.ranged import Ranged
from engine.rules.rule_files import FileRule
from engine.rules.solids import Cubic
from engine.rules.two_state import TwoState
from engine.rules.von_neumann import Hutton32, JvN29, Nobili32
from engine.rules.wireworld import WireWorld
from engine.sentences import tr

# Golly takes the rest of a line for cells after 20,000 bytes, or 10,000 in a macrocell file.
# A character has up to four bytes.
_LONGEST_LINE = 2000
_FARTHEST_LISTED_CELL = 2**31 - 1
_FAMILIES = (
    *(TwoState, Generations, Ranged, WireWorld, FileRule, CertainDesign),
    *(History, Super, Investigator, JvN29, Nobili32, Hutton32),
)


def with_short_lines(pattern: Pattern) -> Pattern:
    """Wrap comments that are too long. The rest of a long name or author becomes a comment."""
    name, *more_name = _wrapped(pattern.name)
    author, *more_author = _wrapped(pattern.author)
    comments = [line for comment in pattern.comments for line in _wrapped(comment)]
    return replace(
        pattern, name=name, author=author, comments=(*more_name, *more_author, *comments)
    )


def _wrapped(text: str) -> list[str]:
    if len(text) <= _LONGEST_LINE:
        return [text]
    return textwrap.wrap(text, _LONGEST_LINE, break_on_hyphens=False) or [""]


def verdict(pattern: Pattern, suffix: str) -> str:
    """Say whether Golly opens a pattern's file with that suffix, and if not, what to do."""
    rule = pattern.rule
    if isinstance(rule, Cubic):
        if suffix == ".rle3":
            return tr("Golly opens it with its script 3D.lua.")
        return tr("Golly cannot open it: choose RLE3 for that.")
    if isinstance(rule, ChanceDesign):
        return tr("Golly cannot open it, as its rules have no chance.")
    if type(rule) not in _FAMILIES or _has_hexagonal_letters(rule):
        return tr("Golly cannot open it, as it lacks the rule {rule}.", rule=rule)
    if suffix == ".rule":
        return tr(
            "Golly finds it in its Rules folder, under the name {rule}.rule.", rule=rule.notation
        )
    return _objection(pattern, suffix) or _condition(rule) or tr("It opens in Golly too.")


def _has_hexagonal_letters(rule: Rule) -> bool:
    base = rule.base if isinstance(rule, Generations | Extension) else rule
    return isinstance(base, TwoState) and bool(re.fullmatch("B.*[omp].*H", base.text))


def _objection(pattern: Pattern, suffix: str) -> str | None:
    rule, bounds = pattern.rule, pattern.cells.bounds
    if suffix == ".cells":
        return None if rule == LIFE else tr("Golly would run it as Life: choose RLE for that.")
    if suffix == ".mc":
        return None if _suits_macrocell(rule) else tr("Golly cannot open it: choose RLE for that.")
    if bounds and max(map(abs, bounds)) > _FARTHEST_LISTED_CELL:
        if _suits_macrocell(rule):
            return tr(
                "Golly cannot place cells this far from the origin: choose macrocell for that."
            )
        return tr("Golly cannot place cells this far from the origin.")
    return None


def _suits_macrocell(rule: Rule) -> bool:
    """Only its hashing algorithms read them, and only HashLife those of two states."""
    if isinstance(rule, TwoState):
        return rule.cycle == 1
    return rule.states > 2 and not isinstance(rule, Ranged)


def _condition(rule: Rule) -> str | None:
    if rule.source:
        return tr("Golly opens it if {rule}.rule is in its Rules folder.", rule=rule.notation)
    is_new_range = isinstance(rule, Ranged) and (rule.shape not in ("M", "N", "C") or rule.caveat)
    if is_new_range or isinstance(rule, Super | Investigator):
        return tr("It opens in Golly 5.")
    is_hrot = isinstance(rule, Ranged) and rule.counts_itself is None
    if is_hrot or (isinstance(rule, History) and rule.base != LIFE):
        return tr("It opens in Golly 4 and later.")
    return None
