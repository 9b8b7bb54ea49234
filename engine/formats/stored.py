"""A strict reader for the text that Petri writes into edits, bases and links.

That text must mean the same in every release, while the readers for pastes keep learning to guess.
So this one guesses nothing: it knows the layout of Petri's RLE and macrocell files, and no other.
"""

import re

from engine.errors import PatternError
from engine.formats import macrocell, rle
from engine.formats.reading import Reading, RuleChoice
from engine.formats.rle.body import parse_body
from engine.formats.rle.reader import default_origin
from engine.pattern import Pattern
from engine.sentences import tr

_MACROCELL_START = b"[M2] (Petri)\n"
_RULE_FILE_START = re.compile(rb"\n(?=(?i:@RULE) )")
_RLE_HEAD = re.compile(
    rb"(?:\#CXRLE Pos=(?P<left>-?\d{1,500}),(?P<top>-?\d{1,500})(?: Gen=(?P<gen>\d{1,500}))?\n)?"
    rb"(?:\#N (?P<name>.*)\n)?"
    rb"(?:\#O (?P<author>.*)\n)?"
    rb"(?P<comments>(?:\#C(?: .*)?\n)*+)"
    rb"x = (?P<width>\d{1,30}), y = (?P<height>\d{1,30})(?:, rule = (?P<rule>\S+))?\n"
)
# A link's `rle` has no head.
_BARE_BODY = re.compile(rb"(?:\d*+(?:[bo$.A-X]|[p-y][A-X]))*+!")


def read(text: bytes, rules: RuleChoice) -> Reading:
    """Return the pattern in text that Petri wrote, or raise a PatternError."""
    if b"@" in text and (start := _RULE_FILE_START.search(text, max(0, text.find(b"@") - 1))):
        rules = RuleChoice(rules.given, rules.files.including(text[start.end() :].decode()))
        text = text[: start.end()]
    if text.startswith(_MACROCELL_START):
        return macrocell.read(text, rules)[0]
    if head := _RLE_HEAD.match(text):
        return _read_rle(text, head.end(), head.groupdict(b""), rules)
    if _BARE_BODY.fullmatch(text):
        return _read_rle(text, 0, dict.fromkeys(_RLE_HEAD.groupindex, b""), rules)
    raise _not_stored()


def check_letters(text: str) -> None:
    """Raise if a link's text is a bare body but for a letter that is no state."""
    if re.fullmatch(r"[A-Za-z0-9$.]++!", text) and (bad := re.search(r"[^\dbo$.!A-Xp-y]", text)):
        raise PatternError(
            tr(
                "The link's pattern is not RLE: character {place} is '{letter}', which is no "
                "state. States are written b, o, A to X, and pA to yO.",
                place=bad.end(),
                letter=bad[0],
            )
        ) from None


def _read_rle(text: bytes, start: int, head: dict[str, bytes], rules: RuleChoice) -> Reading:
    rule = rules.rule(head["rule"].decode() or None)
    body = parse_body(text, start, rule)
    if body.loose_counts or text[body.end :].rstrip() != b"!":
        raise _not_stored()
    if head["left"]:
        origin = int(head["left"]), int(head["top"])
    else:
        origin = default_origin((int(head["width"] or 0), int(head["height"] or 0)), rule)
    pattern = Pattern(
        body.cells().moved(*origin),
        rule,
        int(head["gen"] or 0),
        head["name"].decode().strip(),
        head["author"].decode().strip(),
        tuple(line[len("#C ") :].rstrip() for line in head["comments"].decode().splitlines()),
    )
    return Reading(pattern, rle.NAME, origin=origin)


def _not_stored() -> PatternError:
    return PatternError(tr("No pattern that Petri wrote was found in this text."))
