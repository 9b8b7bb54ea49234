"""Petri's own words among a pattern's name and comments.

Files, links and saved boards hold them in English, so that each reader can be shown them in their
own language. Any other words are shown as they were written.
"""

import re

from engine.sentences import from_data, tr

EDITED = " (edited)"
EDITED_FROM = "Edited from "
# The contexts under which catalogues hold the names and the descriptions of patterns.
NAME, DESCRIPTION = "pattern", "description"
RANDOM_SOUP = "Random soup"

_MOST_OWN_COMMENTS = 3
_SOUP_NAME = re.compile(r"Soup (\S+) \((\S+)\)")
_SIZED_NAME = re.compile(r"([1-9][0-9]{0,2})-cell (still life|oscillator|spaceship)")


def soup_name(seed: str, symmetry: str) -> str:
    """Return the name of a soup that was made from a seed."""
    return tr("Soup {seed} ({symmetry})", seed=seed, symmetry=symmetry)


def sized_name(size: int, kind: str) -> str:
    """Return what to call a still life, an oscillator or a spaceship that has no name."""
    if kind == "still life":
        return tr("{size:,}-cell still life", size=size)
    if kind == "oscillator":
        return tr("{size:,}-cell oscillator", size=size)
    return tr("{size:,}-cell spaceship", size=size)


def shown_name(name: str) -> str:
    """Return a pattern's name, ready to be translated."""
    if name.endswith(EDITED):
        return tr("{name} (edited)", name=_shown_unedited(name.removesuffix(EDITED)))
    return _shown_unedited(name)


def _shown_unedited(name: str) -> str:
    if soup := _SOUP_NAME.fullmatch(name):
        return soup_name(*soup.groups())
    if sized := _SIZED_NAME.fullmatch(name):
        return sized_name(int(sized[1]), sized[2])
    return from_data(name, NAME)


def shown_comment(line: str) -> str:
    """Return a line of a pattern's comments, ready to be translated."""
    if line.startswith(EDITED_FROM) and line.endswith("."):
        return tr("Edited from {name}.", name=shown_name(line[len(EDITED_FROM) : -1]))
    return from_data(line, DESCRIPTION)


def shown_comments(lines: tuple[str, ...]) -> tuple[str, ...]:
    """Return all the lines. A file may have thousands, and Petri's own come first."""
    return (*map(shown_comment, lines[:_MOST_OWN_COMMENTS]), *lines[_MOST_OWN_COMMENTS:])
