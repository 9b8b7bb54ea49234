"""Find the sentences to translate in Python, JavaScript, templates, the library and the presets.

Babel's own readers of code pass over a call that stands in an f-string or inside another call, and
misread one whose text is not literal. These find the first kind and refuse the second.
"""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
from babel.messages.extract import extract_from_file

from engine.credits import DESCRIPTION, NAME, RANDOM_SOUP
from engine.library import golly
from engine.library.catalogue import CREDIT, CREDIT_FOR_PARTS
from engine.library.labels import LABEL, worded_labels
from webapp.presets import GROUPS, PRESETS
from webapp.presets.designs import EXAMPLES
from webapp.presets.preset import HEADING

ROOT = Path(__file__).parents[1]
_PRESETS = "webapp/presets"
_SOURCES = [
    "engine/**/*.py",
    "webapp/**/*.py",
    "templates/**/*.html",
    "static/js/**/*.js",
    "engine/library/*.json",
]
# Translated beside the patterns that Petri describes, since a census names them so often.
_COMMON_OBJECTS = {
    "aircraft-carrier", "barge", "bi-pond", "big-s", "boat-tie", "canoe", "bi-loaf", "hat",
    "integral-sign", "long-barge", "long-boat", "long-ship", "mango", "paperclip", "ship-tie",
    "shillelagh", "snake", "tub-with-tail", "trans-boat-with-tail", "cis-boat-with-tail",
    "ship-tie-boat", "table-on-table", "long-long-ship", "long-long-boat", "beehive-and-dock",
    "block-on-table", "fourteener", "block-and-dock", "dead-spark-coil", "bookends", "scorpion",
    "cis-mirrored-r-bee", "twinhat", "bipole", "great-on-off", "beehive-with-tail", "loop",
    "long-integral", "trans-loaf-with-tail", "moose-antlers", "long-snake", "long-shillelagh",
}  # fmt: skip

# How many of a function's first arguments are text.
_TEXTS = {"tr": 1, "trParts": 1, "tr_plural": 2, "trPlural": 2, "tr_context": 2, "trContext": 2}
_JS_CALL = re.compile(rf"(?<!\w)(?<![^.]\.)(?<!function )({'|'.join(_TEXTS)})\(")
_JS_STRING = r""" "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' """
_JS_ARGUMENT = re.compile(rf"(?: \s* \+? \s* (?:{_JS_STRING}) )+ \s* [,)]", re.VERBOSE)


class Found(NamedTuple):
    """A sentence in the source. One with a plural is a pair."""

    path: str
    source: str | tuple[str, ...]
    context: str | None = None


def source_files() -> list[str]:
    """Return the paths of the files that may have sentences."""
    groups = ([path.relative_to(ROOT).as_posix() for path in ROOT.glob(each)] for each in _SOURCES)
    return [path for group in groups for path in sorted(group)] + [_PRESETS]


def sentences_in(path: str) -> Iterator[Found]:
    """Yield the sentences of a file."""
    readers = {".py": _in_python, ".js": _in_script, ".html": _in_template, ".json": _in_library}
    return _in_presets(path) if path == _PRESETS else readers[Path(path).suffix](path)


def _in_python(path: str) -> Iterator[Found]:
    calls = [node for node in ast.walk(ast.parse(_text_of(path))) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and (name := call.func.id) in _TEXTS:
            literals = [each for each in call.args if isinstance(each, ast.Constant)]
            if literals[: _TEXTS[name]] != call.args[: _TEXTS[name]]:
                raise _not_literal(path, call.lineno)
            yield _found(path, name, [str(each.value) for each in literals])


def _in_script(path: str) -> Iterator[Found]:
    script = _text_of(path)
    for call in _JS_CALL.finditer(script):
        texts, position = [], call.end()
        for _ in range(_TEXTS[call[1]]):
            if not (argument := _JS_ARGUMENT.match(script, position)):
                raise _not_literal(path, script.count("\n", 0, position) + 1)
            pieces = re.findall(_JS_STRING, argument[0], re.VERBOSE)
            texts.append("".join(map(ast.literal_eval, pieces)))
            position = argument.end()
        yield _found(path, call[1], texts)


def _in_template(path: str) -> Iterator[Found]:
    options = {"trimmed": "true", "silent": "false"}
    for _, source, _, context in extract_from_file(
        "jinja2.ext:babel_extract", ROOT / path, options=options
    ):
        yield Found(path, source, context)


def _in_library(path: str) -> Iterator[Found]:
    for entry in json.loads(_text_of(path)):
        if "description" in entry or entry["id"] in _COMMON_OBJECTS:
            yield Found(path, entry["name"], NAME)
        if "description" in entry:
            yield Found(path, entry["description"], DESCRIPTION)
    for credit in (CREDIT, CREDIT_FOR_PARTS, golly.CREDIT):
        yield Found(path, credit, DESCRIPTION)
    if path.endswith("showpieces.json"):
        yield from (Found(path, label.text, LABEL) for label in worded_labels())


def _in_presets(path: str) -> Iterator[Found]:
    yield from (Found(path, group.title, HEADING) for group in GROUPS)
    yield Found(path, RANDOM_SOUP, NAME)
    for preset in PRESETS.values():
        yield Found(path, preset.name, NAME)
        yield Found(path, preset.line, DESCRIPTION)
    for design in EXAMPLES:
        yield from (Found(path, state.name, design.name) for state in design.states)


def _found(path: str, function: str, texts: list[str]) -> Found:
    if function in ("tr_plural", "trPlural"):
        return Found(path, (texts[0], texts[1]))
    if function in ("tr_context", "trContext"):
        return Found(path, texts[1], context=texts[0])
    return Found(path, texts[0])


def _not_literal(path: str, line: int) -> click.ClickException:
    return click.ClickException(f"{path}:{line}: text to translate must be written out in quotes.")


def _text_of(path: str) -> str:
    return (ROOT / path).read_text(encoding="utf-8")
