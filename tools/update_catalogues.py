"""Bring webapp/locale/*.po up to date with the sentences in Python, templates and JavaScript.

Run it as `python -m tools.update_catalogues`. It adds new sentences untranslated, drops those that
are gone, and lists what a translator has yet to do.
"""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO

import click
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from tools.find_sentences import Found, sentences_in, source_files
from webapp.languages import FOLDER

# What a translation must keep: the places for values, and a template's tags.
_FIXED_PART = re.compile(r"\{[^{}]*\}|%\(\w+\)[sd]|</?[a-z][^>]*>")


@click.command()
@click.option("--check", is_flag=True, help="Change nothing, but fail on a stale catalogue too.")
def main(check: bool) -> None:
    """Update the catalogues, and fail if a translation is missing or does not fit its source."""
    found = [each for path in source_files() for each in sentences_in(path)]
    faults = []
    for path in sorted(FOLDER.glob("*.po")):
        catalogue = read_po(BytesIO(path.read_bytes()), locale=path.stem)
        before = _outline_of(catalogue)
        update(catalogue, found)
        if not check:
            path.write_bytes(written(catalogue))
        elif _outline_of(catalogue) != before:
            faults.append(f"{path.name} is stale. Run `make catalogues`.")
        faults += [f"{path.name}: {fault}" for fault in faults_of(catalogue)]
    if faults:
        raise click.ClickException("\n".join(faults))


def update(catalogue: Catalog, found: Iterable[Found]) -> None:
    """Give a catalogue just the sentences that were found, with the translations that it had."""
    old = {(message.id, message.context): message for message in catalogue if message.id}
    for source, context in old:
        catalogue.delete(source, context)
    catalogue.obsolete.clear()
    for path, source, context in found:
        was = old.get((source, context), Message(source))
        catalogue.add(
            source,
            None if was.fuzzy else was.string,
            [(path, 0)],  # without a line, so that most edits leave the catalogue as it is
            user_comments=was.user_comments,
            context=context,
        )


def written(catalogue: Catalog) -> bytes:
    """Return a catalogue's file."""
    file = BytesIO()
    catalogue.project, catalogue.version = "Petri", "1"
    write_po(file, catalogue, width=0)
    return file.getvalue()


def faults_of(catalogue: Catalog) -> Iterator[str]:
    """Yield what is wrong with each translation that is missing or has other places for values."""
    for message in list(catalogue)[1:]:  # the first is the header
        english = message.id if isinstance(message.id, str) else message.id[-1]
        forms = [message.string] if isinstance(message.string, str) else message.string
        if not (forms and all(forms)):
            yield f"{english!r} is not translated."
        elif _fixed_parts(forms) != _fixed_parts([english]):
            yield f"The translation of {english!r} has other places or tags."


def _outline_of(catalogue: Catalog) -> list[object]:
    """Return the sentences and their files, which decide the part that the page is sent."""
    messages = [each for each in catalogue if each.id]
    return [(each.id, each.context, {path for path, _ in each.locations}) for each in messages]


def _fixed_parts(forms: Iterable[str]) -> set[str]:
    """A translation may quote a value in its own way, so `{name!r}` counts as `{name}`."""
    return {part.replace("!r", "") for form in forms for part in _FIXED_PART.findall(form)}


if __name__ == "__main__":
    main()
