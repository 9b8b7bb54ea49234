"""The languages that the page speaks: their catalogues, and which one a request wants.

English is the source text. Each other language is one gettext file in `locale/`, named by its code.
"""

import json
import zlib
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any

import msgspec
from babel import Locale
from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import Flask, Response, abort, g, request, url_for
from jinja2 import pass_context

ENGLISH = "en"
FOLDER = Path(__file__).parent / "locale"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))

_COOKIE = "petri-lang"  # static/js/ui/language-switch.js sets it
_KEEP_SECONDS = 30 * 24 * 3600


def wanted_language() -> str:
    """Return the request's language: by its address, else by the switch, else by the browser."""
    if "language" not in g:
        g.language = _first_known_wish()
    return str(g.language)


def _first_known_wish() -> str:
    wishes = [request.args.get("lang"), request.cookies.get(_COOKIE)]
    wishes += [code for code, quality in request.accept_languages if quality]
    codes = (wish.replace("_", "-").partition("-")[0].lower() for wish in wishes if wish)
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


@cache
def catalogue_of(language: str) -> NullTranslations:
    """Return a language's translations."""
    if language == ENGLISH:
        return NullTranslations()
    compiled = BytesIO()
    write_mo(compiled, _read(language))
    compiled.seek(0)
    return GNUTranslations(compiled)


def wanted_catalogue() -> NullTranslations:
    """Return the translations for the request."""
    return catalogue_of(wanted_language())


def translated(text: Any, language: str) -> Any:
    """Return a `Sentence` in a language, and anything else as it is."""
    # The first page is served before the engine, and so before that class, is imported.
    is_sentence = isinstance(text, str) and hasattr(text, "translated")
    return text.translated(catalogue_of(language)) if is_sentence else text


@cache
def encoder_for(language: str) -> msgspec.json.Encoder:
    """Return a JSON encoder that translates each `Sentence` in a message."""
    catalogue = catalogue_of(language)
    return msgspec.json.Encoder(enc_hook=lambda sentence: sentence.translated(catalogue))


def speak_languages(app: Flask) -> None:
    """Have an app's templates translate their text, and serve the catalogues of its scripts."""
    templates = app.jinja_env
    templates.add_extension("jinja2.ext.i18n")
    templates.policies["ext.i18n.trimmed"] = True
    templates.install_gettext_callables(  # type: ignore[attr-defined]
        gettext=lambda *arguments: wanted_catalogue().gettext(*arguments),
        ngettext=lambda *arguments: wanted_catalogue().ngettext(*arguments),
        pgettext=lambda *arguments: wanted_catalogue().pgettext(*arguments),
        newstyle=True,
    )
    # Asking for the context stops Jinja from doing this once, as it compiles the template.
    translate = pass_context(lambda _, value: translated(value, wanted_language()))
    templates.finalize = templates.filters["translated"] = translate
    templates.globals |= {
        "page_url": _page_url,
        "language": wanted_language,
        "language_names": _own_names,
        "catalogue_url": _catalogue_url,
    }
    templates.filters["without_language"] = _without_language
    app.add_url_rule("/static/<int:version>/catalogue/<language>.js", "catalogue", _send_script)
    app.after_request(_mark_as_varying)


@cache
def _read(language: str) -> Catalog:
    with (FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file)


@cache
def _own_names() -> dict[str, str]:
    """Return what each language calls itself."""
    return {code: Locale(code).language_name or code for code in LANGUAGES}


def _page_url(path: str) -> str:
    """Return the address of another page, which keeps a language that this one's address names."""
    address, mark, fragment = f"{request.script_root}/{path}".partition("#")
    if "lang" in request.args:
        address += f"{'&' if '?' in address else '?'}lang={wanted_language()}"
    return address + mark + fragment


def _without_language(query: str) -> str:
    return "&".join(part for part in query.split("&") if not part.startswith("lang="))


def _catalogue_url() -> str | None:
    language = wanted_language()
    if language == ENGLISH:
        return None
    return url_for("catalogue", language=language, version=zlib.crc32(_script_of(language)))


def _send_script(language: str, version: int) -> Response:
    if language == ENGLISH or language not in LANGUAGES:
        abort(404)
    response = Response(_script_of(language), mimetype="text/javascript")
    response.cache_control.max_age = _KEEP_SECONDS
    return response


@cache
def _script_of(language: str) -> bytes:
    """Return the script that gives static/js/core/sentences.js its part of a catalogue."""
    catalogue = _read(language)
    messages = {
        _key_of(message): message.string
        for message in catalogue
        if _is_translated(message) and any(path.endswith(".js") for path, _ in message.locations)
    }
    return (
        f"globalThis.petriCatalogue = {{ language: '{language}',\n"
        f"formOf: (n) => Number({catalogue.plural_expr}),\n"
        f"messages: {json.dumps(messages, ensure_ascii=False, separators=(',', ':'))} }};\n"
    ).encode()


def _is_translated(message: Message) -> bool:
    return bool(message.string and all(message.string) and not message.fuzzy)


def _key_of(message: Message) -> str:
    source = message.id if isinstance(message.id, str) else message.id[0]
    return f"{message.context}\x04{source}" if message.context else source


def _mark_as_varying(response: Response) -> Response:
    """Keep caches from giving one reader's language to another."""
    if request.endpoint not in ("static", "unstamped", "catalogue") and "lang" not in request.args:
        response.vary.update(["Accept-Language", "Cookie"])
    return response
