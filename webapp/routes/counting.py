"""Counting a typed matrix's live cells, tick by tick."""

import ast
import re
import unicodedata

from engine.clock import monotonic
from engine.errors import LimitError, PetriError
from engine.formats import grid
from engine.formats.reading import Fault, Reading, RuleChoice
from engine.jobs import Job, holding
from engine.numbers import parse_generations
from engine.pattern import Pattern
from engine.rules import LIFE
from engine.sentences import tr
from engine.steppers import Resources
from engine.world import World

MAX_TICKS = 10_000
MAX_LETTERS = 200_000

_SECONDS = 5.0
_CALL = re.compile(r"(?<!def )\blife_counter\s*\(")
_PROMPT = re.compile(r"(?m)^[ \t]*(?:>>>|\.\.\.) ")
_REMARK = re.compile(r"#(?![\w/]+[!?]|N/A).*")  # but not a spreadsheet's #REF! or #N/A
# A row, and what parts it from the next: as in "010,001", "0 1 0, 0 0 1" and "0,1,0, 0,0,1".
_ROWS_BETWEEN_COMMAS = [
    (re.compile(r"[01](?:[ \t]*+[01])++"), re.compile(r",\s*+|\n")),
    (re.compile(r"[01](?:,[01])++"), re.compile(r",\s++|\n")),
]
_MOST_CUTS = 4
_GO_ON = tr("Open the board in Petri to go further.")


def read_question(text: str, ticks: str) -> tuple[Pattern, int]:
    """Read a matrix, or a call of life_counter. A call's own ticks outrank the given ones."""
    if len(text) > MAX_LETTERS:
        raise LimitError(
            tr("That is over {most:,} characters. Paste it into the full page.", most=MAX_LETTERS)
        )
    code = "\n".join(unicodedata.normalize("NFKC", text).splitlines())
    code = _PROMPT.sub("", _REMARK.sub("", code))
    if call := _CALL.search(code):
        before = code[: call.start()]
        arguments = _arguments(code[call.start() :])
        text = _value_of(arguments.get("state", ""), before)
        ticks = _value_of(arguments.get("tick_n", ticks), before)
    return _matrix(text), _tick_count(ticks.strip())


def populations(pattern: Pattern, ticks: int) -> Job[list[int]]:
    """Return the number of live cells at the start and after each tick."""
    world = World(pattern, Resources(threads=1))
    world.prepare()
    deadline = monotonic() + _SECONDS
    found = [world.population]
    for tick in range(ticks):
        if monotonic() > deadline:
            raise LimitError(
                tr(
                    "There was only time to count {tick:,} ticks. {advice}",
                    tick=tick,
                    advice=_GO_ON,
                )
            )
        yield from holding(world.nbytes, world.advance(1))
        found.append(world.population)
    return found


def _arguments(code: str) -> dict[str, str]:
    """Return the text of each argument, by name, of the call that some code begins with."""
    calls = [node for node in ast.walk(_first_statement(code)) if isinstance(node, ast.Call)]
    call = min(calls, key=lambda node: (node.lineno, node.col_offset), default=None)
    if call is None:
        raise PetriError(tr("The call of life_counter has a comma or a bracket missing."))
    if len(call.args) + len(call.keywords) > 2:
        raise PetriError(
            tr(
                "life_counter takes a matrix and a number of ticks, and this call has more. Are "
                "the matrix's rows inside one pair of brackets?"
            )
        )
    named = dict(zip(("state", "tick_n"), call.args, strict=False))
    named |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
    return {name: ast.get_source_segment(code, node) or "" for name, node in named.items()}


def _value_of(argument: str, before: str) -> str:
    """Return an argument, or if it is a name, what the earlier code last assigned to that."""
    name = argument.strip()
    if not (name.isidentifier() and before.strip()):
        return argument
    assignments = list(re.finditer(rf"\b{name}\s*=(?!=)\s*", before))
    if not assignments:
        raise PetriError(
            tr("The call uses {name}, which is given no value before it.", name=name[:40])
        )
    code = before[assignments[-1].end() :]
    value = ast.get_source_segment(code, _first_statement(code))
    if not value:
        raise PetriError(
            tr("The value of {name} has a comma or a bracket missing.", name=name[:40])
        )
    return value


def _first_statement(code: str) -> ast.AST:
    """Parse the start of some code, cutting off any output or prose at its syntax error."""
    for _ in range(_MOST_CUTS):
        try:
            return next(iter(ast.parse(code).body), ast.Pass())
        except SyntaxError as error:
            *whole, last = code.split("\n")[: error.lineno]
            code = "\n".join([*whole, last[: max(0, (error.offset or 0) - 1)]])
        except (ValueError, RecursionError, MemoryError):  # null bytes, or nesting without end
            break
    return ast.Pass()


def _row_on_each_line(text: str) -> str:
    """Break lines at commas that part whole rows. In a file, commas part only values."""
    for row, separator in _ROWS_BETWEEN_COMMAS:
        rows = [piece.strip() for piece in separator.split(text.strip().removesuffix(","))]
        if all(map(row.fullmatch, rows)):
            return "\n".join(rows)
    return text


def _matrix(text: str) -> Pattern:
    found = grid.read(_row_on_each_line(text).encode(), RuleChoice(LIFE))
    for each in found:
        if isinstance(each, Fault):
            raise each.error
    readings = [each for each in found if isinstance(each, Reading)]
    if not readings:
        raise PetriError(tr("There is no matrix here. Write rows of 0s and 1s, one to a line."))
    if readings[1:]:
        raise PetriError(
            tr("There are {count} matrices here. Count one at a time.", count=len(readings))
        )
    return readings[0].pattern


def _tick_count(text: str) -> int:
    if not text:
        raise PetriError(tr("Say how many ticks to count."))
    if re.fullmatch(r"-\s*\d+", text):
        raise PetriError(
            tr("The number of ticks cannot be negative, and {text} is.", text=text[:40])
        )
    ticks = parse_generations(text)
    if ticks > MAX_TICKS:
        raise LimitError(
            tr("This lists at most {most:,} ticks. {advice}", most=MAX_TICKS, advice=_GO_ON)
        )
    return ticks
