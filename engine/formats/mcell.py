"""MCell (.mcl): tagged lines, with a body much like RLE's."""

import re
from dataclasses import replace

import numpy as np

from engine.errors import PatternError
from engine.formats.limits import MAX_PATTERNS, check_room_for_more
from engine.formats.reading import Reading, RuleChoice
from engine.formats.rle.body import parse_body
from engine.formats.rle.reader import LONE_PREFIX, on_a_block
from engine.formats.text import LINE_START, LineSpans, bare_lines, bytes_for_lines, has_sign
from engine.memory import Loan
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import parse_rule
from engine.sentences import tr

NAME = "MCell"

_HEADER = re.compile(LINE_START + rb"#MCell\b")
_TAGGED = re.compile(rb"(?i)#(L(?=[A-X]*+[\d.$])|[A-Z]+)[ \t]?(.*)")
_AS_RLE = bytes.maketrans(b"abcdefghij", b"pqrstuvwxy")
_GAMES = ("life", "generations", "larger than life", "margolus", "special rules")
_ALL_STATES = parse_rule("//256")


def read(text: bytes, rules: RuleChoice) -> list[Reading]:
    """The patterns in clean UTF-8 text, if it is in this format."""
    if not has_sign(_HEADER, text):
        return []
    with Loan() as loan:
        loan.add(2 * bytes_for_lines(text))
        return _read_files(text, rules, loan)


def _read_files(text: bytes, rules: RuleChoice, loan: Loan) -> list[Reading]:
    files: list[dict[str, list[str]]] = []
    numbers: list[list[int]] = []  # of each file's first and last line
    for number, line in bare_lines(text):
        if not (match := _TAGGED.match(line)):
            continue
        tag = match[1].decode().upper()
        if tag == "MCELL":
            if len(files) > MAX_PATTERNS:
                break
            files.append({})
            numbers.append([number, number])
        if files:
            files[-1].setdefault(tag, []).append(match[2].decode())
            if tag == "L" or number == numbers[-1][1] + 1:
                numbers[-1][1] = number
    readings, squares, spans = [], 0, LineSpans(text)
    for lines, (first, last) in zip(files, numbers, strict=True):
        if lines.keys() & {"L", "GAME", "BOARD"}:
            check_room_for_more(squares)
            readings.append(replace(_reading(lines, rules), span=spans.of(first, last)))
            squares += loan.keep(readings[-1].pattern.cells).filled_leaves
    return readings


def _reading(lines: dict[str, list[str]], rules: RuleChoice) -> Reading:
    rule = rules.rule(_written_rule({tag: values[0].strip() for tag, values in lines.items()}))
    source = (
        "".join("".join(line.split()) for line in lines.get("L", [])).encode().translate(_AS_RLE)
    )
    body = parse_body(source, 0, _ALL_STATES)
    if body.end < len(source.removesuffix(b"!")) or (
        rule.states > 2 and LONE_PREFIX.search(source)
    ):
        raise PatternError(tr("The #L lines of the MCell file hold something that is not a cell."))
    too_high = any((runs.states >= rule.states).any() for runs in body.batches())
    known = np.array([state if state < rule.states else 1 for state in range(256)], np.uint8)
    cells = Quadtree.from_batches(
        runs._replace(states=known[runs.states]) for runs in body.batches()
    )
    if rule.grid and cells.bounds:
        width, height = rule.grid.width, rule.grid.height
        left = width and (width + 1 - cells.bounds.width) // 2 - width // 2
        top = height and (height + 1 - cells.bounds.height) // 2 - height // 2
        left = on_a_block(left, cells.bounds.right + 1, width, rule.block_side)
        top = on_a_block(top, cells.bounds.bottom + 1, height, rule.block_side)
        cells = cells.moved(left, top)
    reading = Reading(Pattern(cells, rule, comments=tuple(lines.get("D", []))), NAME)
    warning = tr(
        "Cells in states that {rule} does not have became state 1, as in Golly.", rule=rule.notation
    )
    return replace(reading, warnings=(warning,)) if too_high else reading


def _written_rule(fields: dict[str, str]) -> str:
    # Other families, such as Vote, have rule strings that could pass for Life's.
    family = fields.get("GAME", "Life")
    known = family.lower() in _GAMES
    rule = fields.get("GOLLY") or (fields.get("RULE", "Life") if known else f"{family} (MCell)")
    board = re.fullmatch(r"(\d+) *x *(\d+)", fields.get("BOARD", ""), re.IGNORECASE)
    if board and "WRAP" in fields and ":" not in rule:
        return f"{rule}:{'T' if fields['WRAP'] == '1' else 'P'}{board[1]},{board[2]}"
    return rule
