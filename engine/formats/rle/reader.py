"""Find RLE patterns in a file or a paste, whatever stands around them, and read them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from engine.errors import PatternError
from engine.formats.limits import MAX_PATTERNS, MAX_PROSE_BYTES, check_room_for_more
from engine.formats.reading import Fault, Found, Reading, RuleChoice
from engine.formats.refusals import is_code
from engine.formats.rle.body import Body, parse_body
from engine.formats.rle.comments import Comments
from engine.formats.text import line_number, pieces
from engine.memory import Loan
from engine.pattern import Pattern
from engine.rules import Rule
from engine.sentences import tr
from engine.view import Box

NAME = "RLE"

# Text begins after indentation, the marks of quoted mail, or a tag that opens a block of code.
MARGIN = rb"(?:^|\[code\]|<code>|<pre>|`)[ \t>]{0,200}+"
# Old files give a position as h and v, which Golly ignores.
OFFSET = rb"[hv][ \t]*+=[ \t]*+[-+]?\d++[ \t,;]*+"
SIZE = rb"x[ \t]*+=[ \t]*+-?\d++[ \t,;]*+y[ \t]*+=[ \t]*+-?\d++[ \t,;]*+(?:%b)*+" % OFFSET
RULE_KEY = rb"[\s>]*+rule[ \t]*+[=:][ \t]*+"
COMMENT = MARGIN + rb"\#(?P<comment>.*)"
# After prose on the same line, only its rule tells a header from talk about coordinates.
HEADER = rb"(?:%b%b|\b%b(?=%b))(?P<has_rule>%b)?" % (MARGIN, SIZE, SIZE, RULE_KEY, RULE_KEY)
COMMENT_OR_HEADER = re.compile(COMMENT + b"|" + HEADER, re.MULTILINE | re.IGNORECASE)
COMMENT_LINE = re.compile(COMMENT, re.MULTILINE | re.IGNORECASE)
# A rule may hold commas and spaces, and where line ends were lost the body follows it.
END_OF_RULE = re.compile(rb"\n|(?<!,[Nn])#|\Z|[ \t](?=[^\s$!]*+[$!]|[\db]*+o[\dbo]*+\s)")
CLOSING_TAG = re.compile(rb"\[/code\]|</code>|</pre>|`|\Z", re.IGNORECASE)

# With no header to go by, cells are known by spellings that prose does not have.
SURELY_CELLS = rb"[bo]\d*+\$|\$\d*+[bo]|[bo]\d++[bo]|\d[bo][bo!]|[.A-X]\d*+\$\d*+[.p-y]{0,9}[A-X]"
COMMENT_OR_CELLS = re.compile(
    rb"%b|(?P<bad_header>(?i:\brule *+=|^ *+x *+=))|^\d*+[bo$][\dbo$]*+$|%b"
    % (COMMENT, SURELY_CELLS),
    re.MULTILINE,
)
BEFORE_CELLS = re.compile(rb"(?:.*(?:\[code\]|<code>|<pre>|`|: |[\"']))?[ \t>]*", re.IGNORECASE)
# A body such as "obo!" could be a word, so it counts only when it is all that there is.
SHORT_BODY = re.compile(
    rb"\s*+(?:\#.*+\s*+)*+((?:[\dbo$.A-X]|[p-y][A-X]){0,200}!)\s*+(?:\#.*+\s*+)*+"
)
# B and O are states of their own only under a rule that has so many.
IN_CAPITALS = re.compile(rb"[\dbo$\s>]*+[BO][\dBObo$\s>]*+(?=!|\Z)")
COMMENTS_BELOW = re.compile(rb"[^\n]*+(?:\n[ \t>]*+#.*+)++")
NEXT_HEADER = re.compile(rb"(?i)[\s>]*+x *+=")
LONE_PREFIX = re.compile(rb"[p-y](?![A-X])")


@dataclass(frozen=True)
class _Start:
    """Where a body begins, and what the text before it says."""

    header: int  # where its header begins, or else the body
    position: int
    comments: Comments
    rule: str | None = None
    has_header: bool = True
    size: tuple[int, int] = (0, 0)  # as the header claims


def read(text: bytes, rules: RuleChoice) -> list[Found]:
    """The patterns in clean UTF-8 text that have a header."""
    return _read_all(text, _find_header, rules)


def read_bare(text: bytes, rules: RuleChoice) -> list[Found]:
    """The patterns in clean UTF-8 text that have no header."""
    return _read_all(text, _find_short_body, rules) or _read_all(text, _find_bare_body, rules)


def _read_all(
    text: bytes, find_start: Callable[[bytes, int], _Start | None], rules: RuleChoice
) -> list[Found]:
    found: list[Found] = []
    position = squares = 0
    with Loan() as loan:
        for _ in range(MAX_PATTERNS + 1):
            if not (start := find_start(text, position)):
                break
            check_room_for_more(squares)
            begin = position
            try:
                reading, position = _read_pattern(text, start, rules)
            except PatternError as error:
                if _is_meant_as_rle(text, start):
                    position = text.find(b"!", start.position) + 1 or len(text)
                    found.append(
                        Fault(error, (_top_of_comments(text, begin, start.header), position))
                    )
                else:
                    position = text.find(b"\n", start.position) + 1 or len(text)
                continue
            squares += loan.keep(reading.pattern.cells).filled_leaves
            end = _end_of_own_comments(text, position)
            span = _top_of_comments(text, begin, start.header), end
            found.append(replace(_with_later_comments(reading, text[position:end]), span=span))
            position = end
    if found and isinstance(found[-1], Reading) and len(found) <= MAX_PATTERNS:
        found[-1] = _with_later_comments(found[-1], text[position:])
    return found


def _is_meant_as_rle(text: bytes, start: _Start) -> bool:
    """Whether text that cannot be read is a faulty pattern, and not prose or a program."""
    if start.has_header:
        return start.rule is not None or not is_code(text)
    line = text[start.position : start.position + 200].partition(b"\n")[0]
    is_mostly_cells = 5 * len(re.sub(rb"[\dbo$!.A-X]", b"", line)) <= len(line) + 2
    return is_mostly_cells and (b"$" in line or line == text[:300].strip())


def _top_of_comments(text: bytes, position: int, header: int) -> int:
    """Where the comments above a header begin. The rows of a picture drawn with # are none."""
    top = end = header
    has_gap = False
    while end > position:
        start = max(position, text.rfind(b"\n", position, end - 1) + 1)
        line = text[start:end].strip(b" \t\n>")
        if line and not line.startswith(b"#"):
            break
        has_gap = not line or (has_gap and not re.search(rb"\w", line))
        top, end = (top if has_gap else start), start
    return top


def _end_of_own_comments(text: bytes, position: int) -> int:
    """Comments right below a "!" are that pattern's, unless they head the next."""
    below = COMMENTS_BELOW.match(text, position)
    if not below or b"=" in text[position : text.find(b"\n", position)]:
        return position
    is_script = below[0].rstrip().endswith(b"]]") and text.startswith(b"\n\n", below.end())
    has_cells = re.search(SURELY_CELLS, text[position : text.find(b"\n", position)])
    heads_next = NEXT_HEADER.match(text, below.end()) or re.search(rb"#(?:N|CXRLE) ", below[0])
    return position if has_cells or (heads_next and not is_script) else below.end()


def _landmarks(kind: re.Pattern[bytes], text: bytes, position: int) -> Iterator[re.Match[bytes]]:
    """Matches in order, until a long stretch has none: a search holds up every other thread."""
    while match := kind.search(text, position, position + MAX_PROSE_BYTES):
        yield match
        position = match.end()


def _find_header(text: bytes, position: int) -> _Start | None:
    comments = Comments()
    for match in _landmarks(COMMENT_OR_HEADER, text, position):
        if match["comment"] is not None:
            comments.add(match["comment"])
        elif _heads_picture(text, match.end()):
            continue
        elif not match["has_rule"]:
            return _Start(match.start(), match.end(), comments, size=_size_in(match[0]))
        else:
            end = next(END_OF_RULE.finditer(text, match.end())).start()
            rule = re.sub(rb"(?i)(?<=[ \t,;])" + OFFSET, b"", text[match.end() : end])
            written = rule.decode().strip(" \t,;")
            return _Start(match.start(), end, comments, written, size=_size_in(match[0]))
    return None


def _heads_picture(text: bytes, position: int) -> bool:
    """Whether a header stands above rows of one length, with nothing that ends a row of RLE."""
    below = text[position : position + 2000]
    rows = below.strip().split(b"\n")[not below.startswith(b"\n") :][:3]
    has_rows = len(rows) > 1 and len(set(map(len, rows))) == 1 and len(set(b"".join(rows))) <= 3
    return has_rows and not re.search(rb"[$!]|\d[bo]", below)


def _size_in(header: bytes) -> tuple[int, int]:
    width, height = (
        int(number[:30]) for number in re.findall(rb"(?i)[xy]\s*=\s*(-?\d+)", header)[-2:]
    )
    return width, height


def default_origin(size: tuple[int, int], rule: Rule) -> tuple[int, int]:
    """Where bgolly puts the first cell: on a bounded grid, it centres what claims to fit."""
    if not rule.grid:
        return 0, 0
    sides = (rule.grid.width, rule.grid.height)
    fits = all(0 < claim <= (side or claim) for claim, side in zip(size, sides, strict=True))
    width, height = size if fits else sides
    left, top = (
        on_a_block(-(length // 2), length, side, rule.block_side)
        for length, side in zip((width, height), sides, strict=True)
    )
    # As in LifeViewer, the first cell is always the lattice's first site.
    return left + -rule.lattice.site_of(left, top) % rule.lattice.sites, top


def on_a_block(start: int, length: int, side: int, block: int) -> int:
    """Move the start of a span to that of a block, if the span then still fits its grid's side."""
    first = -(side // 2)
    nearest = (start - start % block, start + -start % block)
    return next((at for at in nearest if not side or first <= at <= first + side - length), start)


def _find_short_body(text: bytes, position: int) -> _Start | None:
    match = SHORT_BODY.fullmatch(text, position)
    if match is None:
        return None
    comments = Comments()
    for comment in COMMENT_LINE.findall(text, position, match.start(1)):
        comments.add(comment)
    return _Start(match.start(1), match.start(1), comments, has_header=False)


def _find_bare_body(text: bytes, position: int) -> _Start | None:
    comments = Comments()
    bad_header = None
    for match in _landmarks(COMMENT_OR_CELLS, text, position):
        if match["comment"] is not None:
            comments.add(match["comment"])
        elif match["bad_header"]:
            bad_header = match
        else:
            line_start = max(position, text.rfind(b"\n", position, match.start()) + 1)
            margin = next(BEFORE_CELLS.finditer(text, line_start, match.start()))
            start = _Start(margin.end(), margin.end(), comments, has_header=False)
            # To go on would run the cells under the wrong rule.
            if bad_header and _is_meant_as_rle(text, start) and not is_code(text):
                raise PatternError(
                    tr(
                        "The header on line {line} cannot be read. It should look like: x = 3, y "
                        "= 3, rule = B3/S23",
                        line=line_number(text, bad_header.start()),
                    )
                )
            return start
    return None


def _read_pattern(text: bytes, start: _Start, rules: RuleChoice) -> tuple[Reading, int]:
    """The pattern whose body begins at `start`, and where the text after it begins."""
    comments = start.comments
    rule = rules.rule(comments.rule if start.rule is None else start.rule)
    has_capitals = max(text.find(letter, start.position) for letter in (b"B", b"O")) >= 0
    if rule.states == 2 and has_capitals and (shouted := IN_CAPITALS.match(text, start.position)):
        text = text[: start.position] + shouted[0].lower() + text[shouted.end() :]
    body = parse_body(text, start.position, rule)
    source = text[start.position : body.end]
    if b"#" in source:
        for piece in pieces(source):
            for comment in COMMENT_LINE.findall(piece):
                comments.add(comment)
        source = b"".join(COMMENT_LINE.sub(b"", piece) for piece in pieces(source))
    warnings = [*comments.warnings, *_check_body(text, body)]
    if not start.has_header and _is_prose(source, is_finished=text.startswith(b"!", body.end)):
        raise PatternError(
            tr("Line {line} is not RLE but other text.", line=line_number(text, start.position))
        )
    origin = comments.position or default_origin(start.size, rule)
    pattern = Pattern(
        body.cells().moved(*origin),
        rule,
        comments.generation,
        comments.name,
        comments.author,
        tuple(comments.lines),
    )
    names_rule = start.has_header or comments.rule is not None  # a header with none means Life
    reading = Reading(pattern, NAME, tuple(dict.fromkeys(warnings)), origin, names_rule=names_rule)
    claimed = Box.at(*origin, *start.size) if min(start.size) > 0 else None
    return replace(reading, claimed=claimed), body.end + 1


def _check_body(text: bytes, body: Body) -> list[str]:
    """Warnings about a body. Raises if it ran into something that cannot end one."""
    warnings: list[str] = []
    if body.loose_counts:
        warnings.append(tr("A count with a space after it was ignored, as Golly ignores it."))
    if CLOSING_TAG.match(text, body.end):
        warnings.append(tr("The pattern does not end with '!', so it may have been cut short."))
    elif not text.startswith(b"!", body.end):
        character = text[body.end : body.end + 4].decode(errors="ignore")[:1]
        raise PatternError(
            tr(
                "Line {line} is not RLE: it has {character!r} where only counts, cells (b and o), "
                "'$' and the final '!' belong.",
                line=line_number(text, body.end),
                character=character,
            )
        )
    return warnings


def _is_prose(source: bytes, *, is_finished: bool) -> bool:
    """Whether words happened to be made of RLE's letters, as "you" and "bob" are."""
    return any(map(LONE_PREFIX.search, pieces(source))) or not (
        is_finished or re.search(SURELY_CELLS, source)
    )


def _with_later_comments(reading: Reading, rest: bytes) -> Reading:
    """Comments after the last "!" are kept, but no longer say anything about the pattern."""
    later = Comments(at_top=False)
    for comment in COMMENT_LINE.findall(rest):
        if comment.strip(b"#. "):  # which would be a row of a picture
            later.add(comment)
    pattern = reading.pattern
    return replace(reading, pattern=replace(pattern, comments=(*pattern.comments, *later.lines)))
