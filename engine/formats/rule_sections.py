"""The text of a rule file inside a pattern file or a paste, where Golly 5 puts it too."""

import re

from engine.errors import LimitError, PatternError
from engine.formats.limits import MAX_PATTERNS
from engine.formats.text import LINE_START
from engine.pattern import Pattern
from engine.sentences import tr

_START = re.compile(LINE_START + rb"(@RULE[ \t])")
_LOGIC = re.compile(rb"(?im)^[ \t]*+@(?:TABLE|TREE|DESIGN)")
_END = re.compile(rb"(?im)\[/code\]|</code>|</pre>|```|^[ \t]*+(?:@RULE[ \t]|x *+= *+\d|\[M2\])|\Z")


def split_off_rules(text: bytes) -> tuple[bytes, list[str]]:
    """The text with its rule sections blanked out, and those sections."""
    kept, sources, position = [], [], 0
    if b"@" not in text or not (b"@RULE" in text or b"@rule" in text):
        return text, []
    first_line = text.rfind(b"\n", 0, text.find(b"@")) + 1  # the search is slow, so skip the cells
    while start := _START.search(text, max(position, first_line)):
        logic = _LOGIC.search(text, start.end())
        if not (logic or start[1].isupper()):
            break  # a mention of someone, in prose
        end = next(_END.finditer(text, logic.end() if logic else len(text))).start()
        section = text[start.start(1) : end]
        kept += [text[position : start.start(1)], b"\n" * section.count(b"\n")]
        sources.append(section.decode())
        if len(sources) > MAX_PATTERNS:
            raise LimitError(tr("The file holds more than {most:,} rules.", most=MAX_PATTERNS))
        position = end
    return b"".join([*kept, text[position:]]), sources


def write_rule(pattern: Pattern) -> str:
    """The file of a pattern's rule, without the cells."""
    if not pattern.rule.source:
        raise PatternError(
            tr("The rule {rule} is built in, and has no .rule file.", rule=pattern.rule)
        )
    return pattern.rule.source
