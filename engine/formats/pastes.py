"""The commands of a LifeViewer script that change cells: follow them, or say that they were not."""

import re
from collections.abc import Callable
from dataclasses import replace

from engine import scripts
from engine.errors import LimitError, PatternError
from engine.formats.limits import MAX_PATTERNS, check_room_for_more
from engine.formats.reading import Reading
from engine.formats.rle.body import parse_body
from engine.memory import Loan
from engine.quadtree import Quadtree
from engine.rules import Rule
from engine.scripts import Command
from engine.sentences import any_of, in_english, tr, tr_plural
from engine.view import Box

_NOT_FOLLOWED = ("RANDOMIZE", "RANDOMISE", "RANDCELLS", "KILLGLIDERS")
_SETTINGS = ("RLE", "PASTET", "PASTEMODE", "PASTEDELTA")
_MODES_BY_NUMBER = {"1": "AND", "6": "XOR", "7": "OR"}
# Each turns about the first cell.
_TRANSFORMS: dict[str, Callable[[Quadtree], Quadtree]] = {
    "IDENTITY": lambda cells: cells,
    "FLIP": lambda cells: cells.mirrored().flipped(),
    "FLIPX": Quadtree.mirrored,
    "FLIPY": Quadtree.flipped,
    "SWAPXY": Quadtree.transposed,
    "SWAPXYFLIP": lambda cells: cells.transposed().mirrored().flipped(),
    "RCW": lambda cells: cells.transposed().mirrored(),
    "RCCW": lambda cells: cells.transposed().flipped(),
}
# Given the board, the cells of a paste, and its box.
_MODES: dict[str, Callable[[Quadtree, Quadtree, Box], Quadtree]] = {
    "OR": lambda board, cells, _: board.pasted(cells),
    "COPY": lambda board, cells, box: board.cleared(box).pasted(cells),
    "XOR": lambda board, cells, _: board.erased(cells).pasted(cells.erased(board)),
    "AND": lambda board, cells, box: board.erased(Quadtree.filled(box).erased(cells)),
}


def applied(reading: Reading) -> Reading:
    """The reading with its pastes of generation 0 made, and taken out of its script."""
    pattern = reading.pattern
    commands = list(scripts.commands_in(pattern.comments))
    pastes = [command for command in commands if command.name == "PASTE"]
    if len(pastes) > MAX_PATTERNS:
        raise LimitError(tr("The script has more than {most:,} pastes.", most=MAX_PATTERNS))
    cells, done = _pasted(pattern.cells, commands, pattern.rule) if pastes else (pattern.cells, [])
    left = [command.name for command in commands if command.name in _NOT_FOLLOWED]
    left += [tr("a PASTE that is later, repeated or unreadable")] * (len(done) < len(pastes))
    notes = []
    if done:
        notes.append(
            tr_plural(
                "The cells include {n} paste (PASTE) from the LifeViewer script.",
                "The cells include {n} pastes (PASTE) from the LifeViewer script.",
                len(done),
            )
        )
    if left := list(dict.fromkeys(left)):
        what = in_english(" or ".join(left), any_of(left))
        notes.append(
            tr(
                "Petri does not follow {what} in the LifeViewer script, so the cells may differ "
                "from LifeViewer's.",
                what=what,
            )
        )
    if done and len(done) == len(pastes):
        done += [command for command in commands if command.name in _SETTINGS]
    comments = scripts.without(pattern.comments, done) if done else pattern.comments
    pattern = replace(pattern, cells=cells, comments=comments)
    return replace(reading, pattern=pattern, warnings=(*reading.warnings, *notes))


def _pasted(board: Quadtree, commands: list[Command], rule: Rule) -> tuple[Quadtree, list[Command]]:
    named: dict[str, Command] = {}
    done: list[Command] = []
    mode, is_now, squares = "OR", True, 0
    with Loan() as loan:
        for command in commands:
            words = command.words
            if command.name == "RLE" and words:
                named[words[0]] = command._replace(arguments=command.arguments[1:])
            elif command.name == "PASTEMODE" and words:
                mode = _MODES_BY_NUMBER.get(words[0], words[0].upper())
            elif command.name == "PASTET":
                is_now = len(words) == 1 and command.numbers == [0]
            elif command.name == "PASTE" and words and is_now and mode in _MODES:
                source = named.get(words[0])
                if (cells := _cells(source or command, rule)) is None:
                    continue
                squares += cells.filled_leaves + len(board.nodes.leaves)
                check_room_for_more(squares)
                cells = _placed(cells, command) if source else cells
                board = _MODES[mode](board, cells, cells.bounds) if cells.bounds else board
                loan.resize(board.nbytes + cells.nbytes)
                done.append(command)
    return board, done


def _cells(command: Command, rule: Rule) -> Quadtree | None:
    """The cells that a command spells out, if they can be read."""
    numbers = command.number_tokens
    parts = [t.text for t in command.arguments if t not in numbers and t.text not in _TRANSFORMS]
    source = "".join(parts).removesuffix("!")
    if not source or (re.search(r"[p-y](?![A-X])", source.replace("o", "")) and "$" not in source):
        return None
    try:
        body = parse_body(source.encode(), 0, rule)
    except PatternError:
        return None
    return _placed(body.cells(), command) if body.end == len(source) else None


def _placed(cells: Quadtree, command: Command) -> Quadtree:
    for word in command.words[1:]:
        cells = _TRANSFORMS.get(word, _TRANSFORMS["IDENTITY"])(cells)
    x, y = [*map(int, command.numbers), 0, 0][:2]
    return cells.moved(x, y)
