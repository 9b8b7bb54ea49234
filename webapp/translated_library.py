"""Finding the library's patterns by their translations, whatever language the reader has."""

import unicodedata
from functools import cache
from typing import NamedTuple

from engine import library
from engine.credits import shown_comment, shown_name
from engine.library import Entry
from engine.library.catalogue import key_of
from engine.library_search import GROUPS, Item, built_in, facts_of, search
from webapp.languages import ENGLISH, LANGUAGES, translated


class _Card(NamedTuple):
    """What a pattern is found by in one language, without case, spaces or punctuation."""

    entry: Entry
    name: str
    facts: str
    description: str

    def rank(self, words: list[str]) -> int | None:
        """Return how well it fits, lower being better. Chinese has no spaces to find words by."""
        if self.name == "".join(words):
            return 0
        places = [self.name, self.name + self.facts, self.name + self.facts + self.description]
        fitting = (rank for rank, text in enumerate(places, 1) if all(w in text for w in words))
        return next(fitting, None)


def find_in_any_language(name: str) -> Entry:
    """Return the entry with an id, an alias, or a name in any language."""
    cards = [] if name.isascii() else _cards()
    found = (card.entry for card in cards if card.name == key_of(name))
    return next(found, None) or library.find(name)


def search_translations(query: str) -> list[Item]:
    """Return what has all the words of a query. Those in ASCII, such as p30, mean what they do."""
    words = unicodedata.normalize("NFKC", query).split()
    foreign = [key for word in words if not word.isascii() and (key := key_of(word))]
    if not foreign:
        return []
    ranks = {
        card.entry.id: card.rank(foreign) for card in _cards() if card.rank(foreign) is not None
    }
    allowed = search(" ".join(word for word in words if word.isascii()), [])
    found = [entry for entry in allowed if isinstance(entry, Entry) and entry.id in ranks]
    return sorted(found, key=lambda entry: ranks[entry.id] or 0)


@cache
def _cards() -> list[_Card]:
    languages = [language for language in LANGUAGES if language != ENGLISH]
    return [_card_of(entry, language) for entry in built_in() for language in languages]


def _card_of(entry: Entry, language: str) -> _Card:
    def key(*texts: str) -> str:
        return " ".join(key_of(translated(text, language)) for text in texts)

    groups = [group.label for name, group in GROUPS.items() if name != "all" and group.holds(entry)]
    name, description = shown_name(entry.name), shown_comment(entry.description)
    return _Card(entry, key(name), " " + key(facts_of(entry), *groups), " " + key(description))
