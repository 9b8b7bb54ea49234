"""The patterns in a zip file, with the rule files that it brings for them."""

from collections.abc import Sequence
from dataclasses import replace

from engine.errors import PatternError, PetriError, RuleError
from engine.formats import archives, macrocell
from engine.formats.limits import MAX_PATTERNS, check_room_for_more
from engine.formats.reading import Format, Reading, RuleChoice
from engine.formats.search import read_text, rules_alone
from engine.formats.text import to_clean_utf8
from engine.memory import Loan
from engine.rules.rule_files import SUFFIXES, titled
from engine.sentences import tr

_PATTERN_SUFFIXES = (".rle", ".rle3", ".mc", ".mcl", ".lif", ".life", ".cells", ".gz")


def read(data: bytes, formats: Sequence[Format], rules: RuleChoice, loan: Loan) -> list[Reading]:
    """At least one pattern, and at most one file's worth past MAX_PATTERNS. They stay on loan."""
    members = archives.members(data)
    loan.add(sum(len(data) * (2 if data.isascii() else 4) for data in members.values()))
    texts = {name: to_clean_utf8(data) for name, data in members.items()}
    # Where a rule comes in several forms, the last is used: its .rule file.
    rule_files = [name for end in SUFFIXES for name in members if name.lower().endswith(end)]
    sources = [titled(texts.pop(name).decode(), name) for name in rule_files]
    rules = replace(rules, files=rules.files.including(*sources))
    readings: list[Reading] = []
    failures: dict[str, PetriError] = {}
    squares = 0
    # Notes and other files are tried last, and it is no fault if they hold no pattern.
    for name in sorted(texts, key=lambda name: not name.lower().endswith(_PATTERN_SUFFIXES)):
        if len(readings) > MAX_PATTERNS:
            break
        check_room_for_more(squares)
        try:
            in_file = read_text(texts[name], formats, rules, loan)
        except (PatternError, RuleError) as error:
            if name.lower().endswith(_PATTERN_SUFFIXES) or isinstance(error, RuleError):
                failures[name] = error
            continue
        readings += [replace(found, member=name) for found in in_file]
        squares += sum(map(_squares_read, in_file))
    skipped = tuple(
        tr("{name} in the zip file cannot be opened. {error}", name=name, error=e)
        for name, e in failures.items()
    )
    if failures and not any(found.member.lower().endswith(_PATTERN_SUFFIXES) for found in readings):
        raise type(next(iter(failures.values())))(skipped[0])
    if not (readings or sources):
        raise PatternError(tr("The zip file holds no pattern. Petri does not run scripts."))
    return [found.warned(*skipped[:5]) for found in readings or rules_alone(sources, rules)]


def _squares_read(reading: Reading) -> int:
    """A macrocell file spells out each distinct square once, and the others every square."""
    cells = reading.pattern.cells
    return len(cells.nodes.leaves) if reading.format == macrocell.NAME else cells.filled_leaves
