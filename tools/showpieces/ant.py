"""Langton's ant, as a rule table. It turns right on a blank cell, left on a mark, and flips it."""

from itertools import product

from tools.showpieces.life import tree
from tools.showpieces.piece import BRIGHT, Label, Piece

_NAME = "LangtonAnt"
_HEADINGS = ("up", "right", "down", "left")  # also the order of a table's neighbours
_OUTGROWN = 1000  # by when its marks reach the first label
_HIGHWAY_FROM = 10_000
_FOR_EVER = 10**30


def _ant(ground: int, heading: int) -> int:
    """Return the state of an ant on a blank cell (0) or a mark (1)."""
    return 2 + 4 * ground + heading % 4


def rule_file() -> str:
    lines = [
        f"@RULE {_NAME}",
        "@TABLE",
        "n_states:10",
        "neighborhood:vonNeumann",
        "symmetries:none",
    ]
    lines += [f"var {name}={{0,1,2,3,4,5,6,7,8,9}}" for name in "abcd"]
    for ground, heading in product(range(2), range(4)):
        lines.append(f"{_ant(ground, heading)},a,b,c,d,{1 - ground}")
        turned = heading + (-1 if ground else 1)
        neighbours = list("abcd")
        neighbours[(turned + 2) % 4] = str(_ant(ground, heading))
        lines += [f"{next_},{','.join(neighbours)},{_ant(next_, turned)}" for next_ in range(2)]
    lines += ["@COLORS", "1 56 160 255", *(f"{state} 240 80 90" for state in range(2, 10))]
    lines += ["@NAMES", "1 mark"]
    for (ground, place), heading in product(enumerate(("a blank", "a mark")), range(4)):
        lines.append(f"{_ant(ground, heading)} ant on {place}, facing {_HEADINGS[heading]}")
    return "\n".join(lines) + "\n"


def piece() -> Piece:
    wait = "Right on a blank cell, left on a mark.\nWait for generation 10,000."
    highway = "A highway, for ever:\n2 cells further every 104 generations."
    return Piece(
        "langtons-ant",
        "Langton's ant",
        "It turns right on a blank cell and left on a mark, and flips each. "
        "After 10,000 steps of muddle it builds a highway.",
        tree([(0, 0)]).recoloured([0, _ant(0, 0)]),
        [
            Label(0, -12, wait, 2, times=(0, _OUTGROWN - 1)),
            Label(0, -30, wait, 2, times=(_OUTGROWN, _HIGHWAY_FROM - 1)),
            Label(0, -30, highway, 2.4, BRIGHT, (_HIGHWAY_FROM, _FOR_EVER)),
        ],
        speed=480,
        zoom=6,
        pictured_at=11_200,
        rule=_NAME,
        rule_source=rule_file(),
        family="turmites",
    )
