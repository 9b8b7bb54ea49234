"""Text for users, which is English now and can be put into another language later.

The engine never knows who will read what it says, and one answer may go to several readers. So a
sentence is a `str` in English that also remembers its source and values. The server translates it
as it goes out. Joining, slicing or changing its case gives plain English again: write each
sentence whole, and put sentences inside each other as values.
"""

from collections.abc import Iterable
from gettext import NullTranslations

_ENGLISH = NullTranslations()


class Sentence(str):
    """English text, with the means to say it again from a gettext catalogue."""

    __slots__ = ("context", "plural", "source", "values")
    context: str | None
    plural: tuple[str, int] | None
    source: str
    values: dict[str, object]

    def __str__(self) -> str:
        return self  # so that `str(error)` can still be translated

    def translated(self, catalogue: NullTranslations) -> str:
        """Return it in a catalogue's language, as plain text."""
        if type(catalogue) is NullTranslations:
            return english(self)
        values = {
            name: value.translated(catalogue) if isinstance(value, Sentence) else value
            for name, value in self.values.items()
        }
        return _look_up(catalogue, self.source, self.context, self.plural).format_map(values)


def tr(source: str, /, **values: object) -> Sentence:
    """Return a sentence, with values in its named places as for `str.format`."""
    return _sentence(source, values)


def tr_plural(singular: str, plural: str, n: int, /, **values: object) -> Sentence:
    """Return the form of a sentence that goes with a count, which is its value `n`."""
    return _sentence(singular, {"n": n, **values}, plural=(plural, n))


def tr_context(context: str, source: str, /, **values: object) -> Sentence:
    """Return a sentence whose English has other meanings elsewhere. The context tells which."""
    return _sentence(source, values, context=context)


def from_data(text: str, context: str | None = None) -> Sentence:
    """Return text from a data file, which is translated if a catalogue has it.

    tools/find_sentences.py names the files that it takes such text from.
    """
    return _sentence(text.replace("{", "{{").replace("}", "}}"), {}, context=context)


def in_english(wording: str, text: str) -> Sentence:
    """Return text with another wording in English alone, such as a name in lower case."""
    return _sentence("{text}", {"text": text}, wording=wording)


def capitalised(text: str) -> Sentence:
    """Return text to begin a sentence with."""
    return in_english(text[:1].upper() + text[1:], text)


def with_article(name: str) -> Sentence:
    """Return a name after "a" or "an", in English alone."""
    has_vowel_sound = name.lower().startswith((*"aeiou8", "11-", "18-"))
    return in_english(f"{'an' if has_vowel_sound else 'a'} {name}", name)


def english(text: str) -> str:
    """Return text as a plain `str`, which is never translated and which any encoder takes."""
    return str.__str__(text)


def paragraph(*sentences: str) -> str:
    """Return sentences one after the other, leaving out empty ones."""
    *others, last = [sentence for sentence in sentences if sentence] or [""]
    if not others:
        return last
    return tr_context("two sentences", "{first} {second}", first=paragraph(*others), second=last)


def dotted(*facts: str) -> str:
    """Return short facts as in "a · b · c", leaving out empty ones."""
    *others, last = [fact for fact in facts if fact] or [""]
    return tr("{others} · {last}", others=dotted(*others), last=last) if others else last


def series(items: Iterable[str]) -> str:
    """Return items as in "a, b, c"."""
    items = list(items)
    if len(items) <= 1:
        return items[0] if items else ""
    # By halves, so that a long series is not nested deeply.
    first, rest = series(items[: len(items) // 2]), series(items[len(items) // 2 :])
    return tr_context("a list", "{first}, {rest}", first=first, rest=rest)


def all_of(items: Iterable[str]) -> str:
    """Return items as in "a, b and c"."""
    *others, last = list(items) or [""]
    return tr("{others} and {last}", others=series(others), last=last) if others else last


def any_of(items: Iterable[str]) -> str:
    """Return items as in "a, b or c"."""
    *others, last = list(items) or [""]
    return tr("{others} or {last}", others=series(others), last=last) if others else last


def _sentence(
    source: str,
    values: dict[str, object],
    context: str | None = None,
    plural: tuple[str, int] | None = None,
    wording: str = "",
) -> Sentence:
    # An error's own message may be a sentence, and its traceback must not be kept.
    values = {
        name: str(value) if isinstance(value, Exception) else value
        for name, value in values.items()
    }
    sentence = Sentence(wording or _look_up(_ENGLISH, source, context, plural).format_map(values))
    sentence.source, sentence.values = source, values
    sentence.context, sentence.plural = context, plural
    return sentence


def _look_up(
    catalogue: NullTranslations, source: str, context: str | None, plural: tuple[str, int] | None
) -> str:
    if plural:
        return catalogue.ngettext(source, *plural)
    return catalogue.pgettext(context, source) if context else catalogue.gettext(source)
