"""Every way in which two gliders can meet, laid out by what comes of it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from engine import library
from engine.analysis import find_fate
from engine.jobs import finish
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.view import Box
from tools.showpieces.life import Cells, all_at, meetings, orientations, run_tree, shape_of, tree
from tools.showpieces.piece import BRIGHT, Label, Piece

_RUN_UP = 12  # generations before they meet
_CLEAR_AT = 4000  # by when all gliders that come of them have left the board behind
_WIDTH = 420
_TIDY_PLOT = 18  # the width that a small reaction is given
_LETTER_WIDTH = 3.6
_ROW_HEIGHT = 34
_MARGIN = 4

_OTHER_NAMES = {"Eater 1": "eater"}
_PLURALS = {"loaf": "loaves"}


def collisions() -> list[Cells]:
    """Return each collision once, whichever way round it is, shortly before it happens."""
    found: dict[tuple[tuple[int, int], ...], Cells] = {}
    for heading in ((-1, 1), (-1, -1)):
        for pair in meetings((1, 1), heading):
            key = min(tuple(sorted(shape_of(cells))) for cells in orientations(all_at(pair, 0)))
            found.setdefault(key, shape_of(all_at(pair, -_RUN_UP)))
    return list(found.values())


def outcome_of(cells: Cells) -> str:
    """Return what is left in the end, in words."""
    census = finish(find_fate(Pattern(tree(cells)))).census or {}
    things = []
    for code, number in census.items():
        name = library.name_for(code) or code
        name = _OTHER_NAMES.get(name, name.lower())
        things.append(name if number == 1 else f"{number} {_PLURALS.get(name, name + 's')}")
    return ", ".join(things) or "nothing"


def piece() -> Piece:
    groups: dict[str, list[Cells]] = defaultdict(list)
    for cells in collisions():
        groups[outcome_of(cells)].append(cells)
    # The tidy ones come first.
    ordered = sorted(groups.items(), key=lambda group: (_room_for(group[1]), -len(group[1])))

    board, future, labels = Quadtree.empty(), Quadtree.empty(), []
    x = y = 0
    for words, members in ordered:
        plot = max(_TIDY_PLOT, _room_for(members) + _MARGIN)
        text = _wrapped(words)
        text_width = round(_LETTER_WIDTH * max(map(len, text.splitlines())))
        plot = max(plot, -(-text_width // len(members)))
        for row in _rows(members, _WIDTH // plot):
            if x and x + plot * len(row) > _WIDTH:
                x, y = 0, y + max(_ROW_HEIGHT, min(plot, 2 * _ROW_HEIGHT))
            first = x
            for cells in row:
                board, future, x = _placed(board, future, cells, x + plot // 2, y)
                x += plot // 2
            labels.append(Label((first + x) / 2, y + 15 + 3 * text.count("\n"), text, 6, BRIGHT))
            x += 3 * _MARGIN
    total = sum(map(len, groups.values()))
    return Piece(
        "two-glider-collisions",
        "Two-glider collisions",
        f"All {total} ways for two gliders to meet. Each is a synthesis of what it leaves.",
        board,
        labels,
        speed=10,
        zoom=2,  # any less, and its labels cannot be read
        pictured_area=Box(0, -14, 79, 45),
        aliases=("two-glider syntheses", "two-glider synthesis", "2-glider collisions"),
    )


def _room_for(members: list[Cells]) -> int:
    """Return the room that they end up taking, without gliders that fly off. 0 if it is little."""
    widest = 0
    for cells in members:
        late = run_tree(tree(cells), _CLEAR_AT)
        if box := late.erased(late.unlike(run_tree(late, 40))).bounds:
            widest = max(widest, box.width, box.height)
    return widest + 2 * _MARGIN if widest > 8 else 0


def _wrapped(words: str) -> str:
    things = words.split(", ")
    return ",\n".join(", ".join(things[at : at + 2]) for at in range(0, len(things), 2))


def _rows(members: list[Cells], most: int) -> Iterator[list[Cells]]:
    return (members[at : at + most] for at in range(0, len(members), most))


def _placed(
    board: Quadtree, future: Quadtree, cells: Cells, middle: int, y: int
) -> tuple[Quadtree, Quadtree, int]:
    """Add a collision at the first place from `middle` on where it leaves the others alone."""
    width, height = (max(axis) + 1 for axis in zip(*cells, strict=True))
    start = tree(cells).moved(-(width // 2), y - height // 2)
    end = run_tree(start, _CLEAR_AT)
    for x in count(middle, 2):
        together, expected = board.pasted(start.moved(x, 0)), future.pasted(end.moved(x, 0))
        if run_tree(together, _CLEAR_AT) == expected:
            return together, expected, x
    raise AssertionError
