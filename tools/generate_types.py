"""Write the page's types and shared constants from the Structs in webapp/protocol/.

`python -m tools.generate_types` writes the files, and with `--check` fails if they are stale.
"""

import inspect
import json
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import msgspec
from msgspec import inspect as schema

from engine.rules.designs import design
from engine.rules.designs.rules import MAX_SIDE_WITH_CHANCE
from engine.rules.rule import MAX_SEED
from webapp.protocol import (
    api,
    challenges,
    commands,
    edits,
    events,
    fields,
    foresight,
    frames,
    rooms,
)

FOLDER = Path(__file__).parent.parent / "static/js/core"

_NOTICE = """\
// Generated from webapp/protocol/ by tools/generate_types.py. Do not edit: run `make format`.
// biome-ignore-all format: generated
"""
_ALIASES = {
    "Speed": fields.Speed,
    "Command": rooms.AnyCommand,
    "Edit": edits.AnyEdit,
    "ServerEvent": events.AnyEvent | rooms.RoomEvent,
}
_CONSTANTS = {
    "MAX_SIDE": fields.MAX_SIDE,
    "MAX_STROKE_CELLS": edits.MAX_STROKE_CELLS,
    "MAX_NAMED_STATES": design.MAX_NAMED_STATES,
    "MAX_CLAUSES": design.MAX_CLAUSES,
    "MAX_CONDITIONS": design.MAX_CONDITIONS,
    "MAX_NAME_LENGTH": design.MAX_NAME_LENGTH,
    "MAX_CHANGES": challenges.MAX_CHANGES,
    "MAX_KNOWN_FINDS": api.MAX_KNOWN_FINDS,
    "MAX_FORESEEN_TEXT": foresight.MAX_FORESEEN_TEXT,
    "MAX_SEED": MAX_SEED,
    "MAX_SIDE_WITH_CHANCE": MAX_SIDE_WITH_CHANCE,
    "HOST": rooms.HOST,
    "REPLACING_EDITS": [
        edit.__struct_config__.tag for edit in get_args(edits.AnyEdit) if edit.starts_afresh
    ],
}
# Members of these families are named with a suffix, as `twin` or `edit` alone would be ambiguous.
_SUFFIXES = {commands.Command: "Command", edits.BaseEdit: "Edit", events.Event: "Event"}
_SCALARS: dict[type[schema.Type], str] = {
    schema.BoolType: "boolean",
    schema.BytesType: "Base64",
    schema.FloatType: "number",
    schema.IntType: "number",
    schema.NoneType: "null",
    schema.StrType: "string",
}
_BASICS = """\
/** An integer of any size, as decimal text. */
export type Big = string;

/** Bytes, as base64 text. */
export type Base64 = string;"""

Record = schema.StructType | schema.NamedTupleType


class Declarations:
    """Turns Python types into TypeScript, collecting a declaration for each class that they use."""

    def __init__(self) -> None:
        self.by_class: dict[type, str] = {}

    def expression(self, node: schema.Type) -> str:
        """Return the TypeScript for a type."""
        match node:
            case schema.Metadata():
                return (node.extra_json_schema or {}).get("title") or self.expression(node.type)
            case schema.UnionType():
                return " | ".join(map(self.expression, node.types))
            case schema.LiteralType():
                return " | ".join(map(json.dumps, node.values))
            case schema.CollectionType():
                item = self.expression(node.item_type)
                return f"({item})[]" if "|" in item else f"{item}[]"
            case schema.TupleType():
                return f"[{', '.join(map(self.expression, node.item_types))}]"
            case schema.DictType():
                return f"Record<string, {self.expression(node.value_type)}>"
            case schema.StructType() | schema.NamedTupleType():
                if node.cls not in self.by_class:
                    self.by_class[node.cls] = _comment(inspect.getdoc(node.cls)) + self._body(node)
                return _name_of(node.cls)
        return _SCALARS[type(node)]

    def _body(self, node: Record) -> str:
        head = f"export type {_name_of(node.cls)} ="
        if isinstance(node, schema.NamedTupleType) or node.array_like:
            items = (f"{field.name}: {self.expression(field.type)}" for field in node.fields)
            return f"{head} [{', '.join(items)}];"
        members = [f"{node.tag_field}: {json.dumps(node.tag)};\n"] if node.tag_field else []
        comments = dict(_field_comments(node.cls))
        for field in node.fields:
            text = self.expression(field.type)
            if field.default is None and node.cls.__struct_config__.omit_defaults:
                text = text.replace(" | null", "")
            mark = "" if field.required else "?"
            members.append(f"{_comment(comments.get(field.name))}{field.name}{mark}: {text};\n")
        return f"{head} {{\n{textwrap.indent(''.join(members), '  ')}}};"


def _name_of(cls: type) -> str:
    return cls.__name__ + "".join(word for base, word in _SUFFIXES.items() if issubclass(cls, base))


def _field_comments(cls: type) -> Iterator[tuple[str, str]]:
    """Yield the name of each field, inherited ones too, and the comment above or beside it."""
    for base in reversed(cls.__mro__[: cls.__mro__.index(msgspec.Struct)]):
        source = inspect.getsource(base)
        for above, name, beside in re.findall(
            r"^((?:    # .*\n)*)    (\w+): .*?(?:  # (.*))?$", source, re.MULTILINE
        ):
            yield name, beside or above.replace("    # ", "").strip()


def _comment(text: str | None) -> str:
    if not text:
        return ""
    if "\n" not in text:
        return f"/** {text} */\n"
    return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in text.split("\n")) + " */\n"


def generated_files() -> dict[str, str]:
    """Return the text of each file. Types are apart from values, so no browser downloads them."""
    declarations = Declarations()
    aliases = [
        f"export type {name} = "
        + declarations.expression(schema.type_info(alias)).replace(" |", "\n  |")
        + ";"
        for name, alias in _ALIASES.items()
    ]
    classes = [cls for _, cls in inspect.getmembers(api, inspect.isclass)]
    bodies = [cls for cls in classes if cls.__module__ == api.__name__]
    for cls in [frames.Header, *bodies, *rooms.BODIES, *challenges.BODIES]:
        declarations.expression(schema.type_info(cls))
    declared = [
        f"export const {name}: {'string[]' if isinstance(value, list) else 'number'};"
        for name, value in _CONSTANTS.items()
    ]
    values = [f"export const {name} = {json.dumps(value)};" for name, value in _CONSTANTS.items()]
    types = [_BASICS, "\n".join(declared), *aliases, *declarations.by_class.values()]
    return {
        "messages.d.ts": _NOTICE + "\n" + "\n\n".join(types) + "\n",
        "messages.js": _NOTICE + "\n" + "\n".join(values) + "\n",
    }


def main() -> None:
    for name, text in generated_files().items():
        path = FOLDER / name
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is stale. Run `make format`.")


if __name__ == "__main__":
    main()
