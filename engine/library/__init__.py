"""Named patterns: the library that comes with Petri, and a user's own collection."""

from engine.library.catalogue import CREDIT, Entry, entries, find, name_for, showpieces
from engine.library.collection import Collection

__all__ = ["CREDIT", "Collection", "Entry", "entries", "find", "name_for", "showpieces"]
