"""Petri's own words among a pattern's name and comments.

Files, links and saved boards hold them in English, so that each reader can be shown them in their
own language. Any other words are shown as they were written.
"""

from engine.sentences import from_data, tr

EDITED = " (edited)"
EDITED_FROM = "Edited from "
# The contexts under which catalogues hold the names and the descriptions of patterns.
NAME, DESCRIPTION = "pattern", "description"
RANDOM_SOUP = "Random soup"

_MOST_OWN_COMMENTS = 3


def shown_name(name: str) -> str:
    """Return a pattern's name, ready to be translated."""
    if name.endswith(EDITED):
        return tr("{name} (edited)", name=from_data(name.removesuffix(EDITED), NAME))
    return from_data(name, NAME)


def shown_comment(line: str) -> str:
    """Return a line of a pattern's comments, ready to be translated."""
    if line.startswith(EDITED_FROM) and line.endswith("."):
        return tr("Edited from {name}.", name=shown_name(line[len(EDITED_FROM) : -1]))
    return from_data(line, DESCRIPTION)


def shown_comments(lines: tuple[str, ...]) -> tuple[str, ...]:
    """Return all the lines. A file may have thousands, and Petri's own come first."""
    return (*map(shown_comment, lines[:_MOST_OWN_COMMENTS]), *lines[_MOST_OWN_COMMENTS:])
