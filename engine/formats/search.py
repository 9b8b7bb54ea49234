"""Find every pattern in a text. Each format is tried on what the ones before it left."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.errors import LimitError, PatternError
from engine.formats import apgcode, refusals, rle
from engine.formats.limits import MAX_COMMENTS, MAX_PATTERNS, MAX_PROSE_BYTES, check_lines
from engine.formats.reading import Fault, Format, Found, Reading, RuleChoice
from engine.formats.rule_sections import split_off_rules
from engine.formats.text import blanked, has_sign, is_binary, pieces
from engine.memory import Loan, borrowed
from engine.pattern import Pattern
from engine.rules.rule_files import name_in
from engine.sentences import tr

RULE_FILE = "rule file"

_BYTES_A_COMMENT = 200
_MOST_FAULTS_TOLD = 3
# A line that is no comment, with the end of a row of RLE or of all of it.
_SIGN_OF_RLE = re.compile(
    rb"(?im)^(?![ \t>]*+[#!])[^\n$]*+(?<=[\dbo.A-X])\$|^[ \t>]*+[\dbo]++\n?![ \t]*+$"
)
_OTHER_LINE = re.compile(rb"(?m)^(?! *+(?:#(?:[CDNO]|CXRLE)(?: |$)|re?a?d? *+$))[ \t]*+\S")
_RLE_IN_A_STRING = re.compile(rb"[\"']((?:#[^\"\n\\]*+\\n)*+x ?= ?\d[^\"'\n!\\]*+\\n[^\"'\n!]*+!)")
# LifeViewer takes a script after a pattern's "!" as it does one in a comment.
_BARE_SCRIPT = re.compile(
    rb'(?m)(?:^[ \t>]*+|(?<=[\dbo$.A-X]!) *+)(\[\[\s++[A-Z](?:"[^"\n]*+"|[^][])*+(?<=\s)\]\])'
)


def read_text(
    text: bytes, formats: Sequence[Format], rules: RuleChoice, loan: Loan
) -> list[Reading]:
    """The patterns in clean UTF-8 text, at least one, which stay on loan."""
    if len(text) > MAX_PROSE_BYTES and is_binary(text):
        raise refusals.no_pattern(text)  # without a long search
    check_lines(text)
    # Readers make up to two copies, and keep comments as strings.
    with borrowed(3 * len(text) + _BYTES_A_COMMENT * min(text.count(b"#"), MAX_COMMENTS)):
        text, sources = split_off_rules(text)
        rules = replace(rules, files=rules.files.including(*sources))
        found = _found_in(_with_scripts_as_comments(_unescaped(text)), formats, rules, loan)
    readings = [each for each in found if isinstance(each, Reading)]
    faults = [each.error for each in found if isinstance(each, Fault)]
    if faults and not readings:
        raise faults[0]
    if not readings and not sources:
        raise refusals.no_pattern(text)
    left_out = [
        tr("Part of the text was left out. {error}", error=error)
        for error in faults[:_MOST_FAULTS_TOLD]
    ]
    doubts = () if all(each.names_rule for each in readings) else rules.doubts(text)
    # Prose often mentions the apgcode of a pattern that it then spells out, and has decorations.
    readings.sort(key=lambda each: (each.format == apgcode.NAME or each.is_guess, each.span))
    return [
        each.warned(*(() if each.names_rule else doubts), *left_out) for each in readings
    ] or rules_alone(sources, rules)


def rules_alone(sources: list[str], rules: RuleChoice) -> list[Reading]:
    """An empty pattern for each rule file."""
    return [Reading(Pattern(rule=rules.rule(name_in(source))), RULE_FILE) for source in sources]


def _found_in(text: bytes, formats: Sequence[Format], rules: RuleChoice, loan: Loan) -> list[Found]:
    found: list[Found] = []
    waiting = list(formats)
    while waiting and len(found) <= MAX_PATTERNS and _has_more(text):
        candidate = _next_of(waiting, text)
        waiting.remove(candidate)
        try:
            more = candidate.read(text, rules)
        except (PatternError, LimitError) as error:
            if candidate.has_header or not found:
                raise
            more = [Fault(PatternError(str(error)), (0, 0))]
        loan.add(sum(each.pattern.cells.nbytes for each in more if isinstance(each, Reading)))
        found += more
        text = blanked(text, [each.span for each in more]) if more else text
    return found


def _has_more(text: bytes) -> bool:
    """Whether a text has more than comments and the places of patterns that were read."""
    return any(_OTHER_LINE.search(piece) for piece in pieces(text) if not piece.isspace())


def _next_of(waiting: list[Format], text: bytes) -> Format:
    """Rows of bare RLE could pass for a grid's, so it goes first wherever there is a sign of it."""
    bare_rle = [each for each in waiting if each.read is rle.read_bare]
    if bare_rle and not waiting[0].has_header and has_sign(_SIGN_OF_RLE, text):
        return bare_rle[0]
    return waiting[0]


def _unescaped(text: bytes) -> bytes:
    """The text with real line ends in any RLE that a program has as a string."""
    if b"\\" not in text or len(text) > MAX_PROSE_BYTES:
        return text
    return _RLE_IN_A_STRING.sub(lambda rle: b"\n" + rle[1].replace(b"\\n", b"\n"), text)


def _with_scripts_as_comments(text: bytes) -> bytes:
    def commented(match: re.Match[bytes]) -> bytes:
        before = b"\n" * (match.start() > 0 and text[match.start() - 1] != ord("\n"))
        after = b"\n" * (not text.startswith(b"\n", match.end()))
        return before + b"#C " + match[1].replace(b"\n", b"\n#C ") + after

    # The search is slow, so skip the cells.
    start = text.rfind(b"\n", 0, max(0, text.find(b"[["))) + 1
    if b"[[" not in text or len(text) - start > MAX_PROSE_BYTES:
        return text
    head, text = text[:start], text[start:]
    return head + _BARE_SCRIPT.sub(commented, text)
