"""The words on the showpieces' boards, which are stored in English and translated when shown."""

from collections.abc import Iterator
from functools import cache

from engine.library.catalogue import showpieces
from engine.scripts import Label, labels_in
from engine.sentences import from_data

LABEL = "label"  # the context under which catalogues hold them


def worded_labels() -> Iterator[Label]:
    """Yield the showpieces' labels, except numbers and formulas, which have no small letters."""
    for entry in showpieces():
        yield from (label for label in labels_in(entry.script) if label.text != label.text.upper())


def shown_label(label: Label) -> str:
    """Return a label's text, ready to be translated if it is a showpiece's and not a user's."""
    return from_data(label.text, LABEL) if _look_of(label) in _own_looks() else label.text


def _look_of(label: Label) -> tuple[object, ...]:
    return label.text, label.colour, label.size


@cache
def _own_looks() -> set[tuple[object, ...]]:
    return set(map(_look_of, worded_labels()))
