"""The files of Golly's 3D.lua: RLE with a third size, in which "/" starts the next layer.

3D version=1 size=40 pos=19,18,18
#N Bays' glider
x=4 y=3 z=2 rule=3D4,5/5
o2bo$o2bo$b2o/b2o$b2o!
"""

import re
from dataclasses import replace

import numpy as np

from engine.errors import LimitError, PatternError
from engine.formats.limits import MAX_PATTERNS, check_room_for_more
from engine.formats.reading import Reading, RuleChoice
from engine.formats.rle.body import format_body, parse_body
from engine.formats.rle.comments import Comments
from engine.formats.rle.writer import LINE_WIDTH, comment_lines
from engine.formats.text import LINE_START, LineSpans, bare_lines, bytes_for_lines, has_sign
from engine.kinds import converted
from engine.kinds.solid import layers
from engine.memory import Loan, borrowed
from engine.native import Array
from engine.numbers import parse_generations
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import Rule
from engine.rules.solids import DEFAULT_SIDE, SIDES, Cubic
from engine.sentences import tr

NAME = "RLE3"

_DEFAULT_RULE = "3D5..7/6"  # 3D.lua's
_MAX_BYTES = 8 << 20  # several times what the largest grid can need
_BYTES_A_CUBE = 6  # in the arrays of a whole grid
_PLACEMENT = rb"3D[ \t]++(?:version|size|pos|gen)[ \t]*+="
_SIZE = rb"x[ \t]*+=[ \t]*+\d++[ \t,]*+y[ \t]*+=[ \t]*+\d++[ \t,]*+z[ \t]*+=[ \t]*+\d++"
_SIGN = re.compile(LINE_START + rb"(?:%b|%b)" % (_PLACEMENT, _SIZE))
_PLACEMENT_LINE = re.compile(_PLACEMENT, re.IGNORECASE)
_HEADER = re.compile(_SIZE + rb"[ \t,]*+(?:rule[ \t]*+=(.*))?", re.IGNORECASE)
_FIELD = re.compile(r"(\w++)\s*+=\s*+((?:,\s*+(?=[-\d])|\S)*+)")
_NOT_CELLS = re.compile(rb"[^\dbo$/.]")
_LAYER = re.compile(rb"((?:\d*+[^\d/])*+)(\d*+)/")
_TOO_LARGE = tr(
    "The pattern does not fit the largest 3D grid, whose side is {most}.", most=SIDES[-1]
)


def read(text: bytes, rules: RuleChoice) -> list[Reading]:
    """The patterns in clean UTF-8 text."""
    if not has_sign(_SIGN, text):
        return []
    if len(text) > _MAX_BYTES:
        raise LimitError(
            tr("An RLE3 file can have at most {megabytes} MB.", megabytes=_MAX_BYTES >> 20)
        )
    with Loan() as loan:
        loan.add(2 * bytes_for_lines(text) + _BYTES_A_CUBE * SIDES[-1] ** 3)
        return _read_patterns(text, rules, loan)


def _read_patterns(text: bytes, rules: RuleChoice, loan: Loan) -> list[Reading]:
    readings: list[Reading] = []
    fields: dict[str, str] = {}
    comments = Comments(at_top=False)
    lines, spans, first = bare_lines(text), LineSpans(text), 0
    for number, line in lines:
        if line.startswith(b"#"):
            comments.add(line[1:])
        elif _PLACEMENT_LINE.match(line):
            fields = dict(_FIELD.findall(line.decode().lower()))
            first = number
        elif len(readings) <= MAX_PATTERNS and (header := _HEADER.match(line)):
            check_room_for_more(sum(each.pattern.cells.filled_leaves for each in readings))
            body, last = [], number
            for row_number, row in lines:
                if row.startswith(b"#"):
                    comments.add(row[1:])
                elif row == b"code":  # a closing fence
                    break
                else:
                    body.append(row)
                    last = row_number
                    if b"!" in row:
                        break
            written = header[1].decode().strip() if header[1] else _DEFAULT_RULE
            reading = _reading(b"".join(body), fields, comments, written, rules)
            readings.append(replace(reading, span=spans.of(first or number, last)))
            loan.keep(readings[-1].pattern.cells)
            fields, comments, first = {}, Comments(at_top=False), 0
    if not readings:
        raise PatternError(tr("The RLE3 file lacks its header, such as: x=4 y=3 z=2 rule=3D4,5/5"))
    return readings


def _reading(
    body: bytes, fields: dict[str, str], comments: Comments, written: str, rules: RuleChoice
) -> Reading:
    own = replace(rules, given=None).rule(_DEFAULT_RULE if rules.given else written)
    if not isinstance(own, Cubic):
        raise PatternError(
            tr("RLE3 holds cubes, and {rule} is no rule for them.", rule=own.notation[:60])
        )
    if _numbers(fields, "version", "1") != [1]:
        raise PatternError(tr("Petri reads version 1 of RLE3, and this file has another."))
    cells, end, _ = body.lower().partition(b"!")
    solid = _cubes(b"".join(cells.split()), own)
    corner = _numbers(fields, "pos", "0,0,0")[::-1]
    [size] = _numbers(fields, "size", str(own.side if ":" in written else DEFAULT_SIDE))
    side = max(size, *map(int, np.add(corner, solid.shape)))
    if side not in SIDES:
        raise PatternError(
            _TOO_LARGE if side > SIDES[-1] else tr("A 3D grid's side is at least 3.")
        )
    own = replace(own, side=side)
    grid = layers.placed(solid, own, corner if "pos" in fields else None)
    generation = parse_generations(fields.get("gen", "0"))
    pattern = Pattern(grid, own, generation, comments.name, comments.author, tuple(comments.lines))
    warnings = (
        [] if end else [tr("The pattern does not end with '!', so it may have been cut short.")]
    )
    if "size" in fields and side > size:
        warnings.append(
            tr(
                "The grid's side was raised from {size} to {side}, to hold the pattern.",
                size=size,
                side=side,
            )
        )
    if rules.given:
        pattern = converted(pattern, rules.given)
        if dropped := grid.population - pattern.confined().cells.population:
            pattern, space = pattern.confined(), rules.given.space
            warnings.append(
                tr(
                    "Cells outside the {space} were dropped: {dropped:,} in all.",
                    space=space,
                    dropped=dropped,
                )
            )
    return Reading(pattern, NAME, tuple(warnings))


def _numbers(fields: dict[str, str], name: str, default: str) -> list[int]:
    parts = fields.get(name, default).split(",")
    if len(parts) != default.count(",") + 1 or not all(
        re.fullmatch(r"\s*[0-9]{1,9}", part) for part in parts
    ):
        raise PatternError(
            tr(
                "The RLE3 file's {name} should look like {name}={default}.",
                name=name,
                default=default,
            )
        )
    return list(map(int, parts))


def _cubes(body: bytes, rule: Rule) -> Array:
    """The cells by z, y and x, up to the last in each direction."""
    if stray := _NOT_CELLS.search(body):
        character = body[stray.start() :][:4].decode(errors="ignore")[:1]
        raise PatternError(
            tr(
                "The RLE3 file has {character!r} where only counts, cells (b and o), '$', '/' and "
                "the final '!' belong.",
                character=character,
            )
        )
    most = SIDES[-1]
    solid, z = np.zeros((most, most, most + 1), np.int8), 0
    for match in _LAYER.finditer(body.rstrip(b"0123456789/") + b"/"):
        batches = parse_body(match[1] + b"!", 0, rule).batches()
        if z >= most:
            raise PatternError(_TOO_LARGE)
        for xs, ys, lengths, _ in batches:
            if max(ys.max() + 1, (xs + lengths).max()) > most:
                raise PatternError(_TOO_LARGE)
            solid[z, ys, xs] += 1
            solid[z, ys, xs + lengths] -= 1
        z += max(1, int(match[2][:9] or 1))
    solid = solid.cumsum(axis=2, dtype=np.int8).astype(np.uint8)
    return solid[tuple(slice(span.stop) for span in layers.extent(solid))]


def write(pattern: Pattern) -> str:
    """A whole RLE3 file."""
    rule = pattern.rule
    if not isinstance(rule, Cubic):
        raise PatternError(
            tr("RLE3 holds only cubes, and not {rule}. Save it as .rle or .mc.", rule=rule)
        )
    with borrowed(2 * _BYTES_A_CUBE * rule.side**3):
        return _written(pattern, rule)


def _written(pattern: Pattern, rule: Cubic) -> str:
    solid = layers.stacked(pattern.cells, rule)
    zs, ys, xs = extent = layers.extent(solid)
    solid = solid[extent]
    body, last = "", 0
    for z in np.flatnonzero(solid.any(axis=(1, 2))).tolist():
        cells = Quadtree.from_array(solid[z])
        assert cells.bounds
        runs = cells.runs()
        runs = runs._replace(xs=runs.xs + cells.bounds.left, ys=runs.ys + cells.bounds.top)
        body += {0: "", 1: "/"}.get(z - last, f"{z - last}/")
        body, last = body + "".join(format_body([runs], many_states=False))[:-1], z
    generation = f" gen={pattern.generation}" if pattern.generation else ""
    lines = [
        f"3D version=1 size={rule.side} pos={xs.start},{ys.start},{zs.start}{generation}",
        *comment_lines(pattern),
        "x={2} y={1} z={0} rule={rule}".format(*solid.shape, rule=rule.notation),
        # A line ends after a letter, never inside a count.
        *re.findall(rf".{{0,{LINE_WIDTH - 1}}}\D", body + "!"),
    ]
    return "\n".join(lines) + "\n"
