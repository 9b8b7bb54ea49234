"""Two WireWorld machines around one serial adder.

A number is a train of electrons, the lowest bit first. A long wire holds one while it goes round,
as the delay lines of the first computers did.
"""

from itertools import pairwise

from engine.quadtree import Quadtree
from tools.showpieces.life import Cell, moved, tree
from tools.showpieces.piece import BRIGHT, Label, Piece

HEAD, TAIL, WIRE = 1, 2, 3
BIT_TIME = 48  # generations, which is how long the carry takes to come round
BITS = 8
WORD_TIME = (BITS + 1) * BIT_TIME  # one more bit is in the adder while the others are on show

_LEAD = 26  # how far the lowest bit is from the adder when each bit is halfway along its column
_COLUMNS = [-3 + 6 * bit for bit in range(BITS)]  # of the register, the lowest bit first
_TOP, _BOTTOM = -46, -4

# Its inputs are rows 0 and 6. Row 3 gives their XOR, and row 9 gives their AND:
# the lower input, unless the XOR blocks it.
_HALF_ADDER = """
####..........
....#.........
...####.......
...#..########
...####...#...
....#......#..
####........#.
.#.........###
..#.........#.
..#........#.#
..#.......#...
...#######....
"""
_OR = """
#...
.#..
####
.#..
#...
"""


def _drawn(picture: str, left: int, top: int) -> frozenset[Cell]:
    rows = enumerate(picture.split())
    return moved(
        {(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "#"}, left, top
    )


def _wire(*corners: Cell) -> list[Cell]:
    """Return the cells along straight and diagonal lines. Each takes an electron a generation."""
    cells = [corners[0]]
    for (x, y), (to_x, to_y) in pairwise(corners):
        length = max(abs(to_x - x), abs(to_y - y))
        dx, dy = (to_x - x) // length, (to_y - y) // length
        cells += [(x + dx * along, y + dy * along) for along in range(1, length + 1)]
    return cells


def _adder() -> frozenset[Cell]:
    """Its inputs are (-1, 0) and (-1, 6), and the sum leaves at (38, 6), 39 generations later."""
    second = _drawn(_HALF_ADDER, 26, 3) - {(39, 6)}
    # Either half's carry goes through the OR, and meets the next bit at the second half.
    first_carry = _wire((12, 9), (13, 9), (14, 10), (14, 33), (15, 34), (16, 33), (16, 10), (17, 9))
    second_carry = _wire((39, 12), (40, 13), (40, 15), (38, 17), (20, 17), (19, 16), (19, 14))
    carry_in = [*_wire((17, 9), (20, 9)), *_wire((23, 11), (25, 9))]
    halves = _drawn(_HALF_ADDER, -1, 0) | second | {*_wire((12, 3), (26, 3))}
    return halves | _drawn(_OR, 20, 9) | {*first_carry, *second_carry, *carry_in}


def _register() -> list[Cell]:
    """Return the wire from the sum back to the upper input. Each of its columns holds a bit."""
    corners = [(38, 6), (39, 5), (39, _BOTTOM)]
    for bit in reversed(range(BITS)):
        x, (end, outwards) = _COLUMNS[bit], (_TOP, -1) if bit % 2 else (_BOTTOM, 1)
        corners.append((x, end))
        if bit:
            corners += [(x - 1, end + outwards), (x - 5, end + outwards), (x - 6, end)]
    return _wire(*corners, (-3, -1), (-2, 0), (-1, 0))


def _coil(right: int, length: int) -> list[Cell]:
    """Return the wire from (-6, -1) to the lower input, which winds through eight rows."""
    corners = [(-6, -1)]
    for row in range(8):
        y, (end, outwards) = 4 * row - 1, (right, 1) if row % 2 else (right - length, -1)
        corners.append((end, y))
        if row < 7:
            corners += [(end + outwards, y + 1), (end + outwards, y + 3), (end, y + 4)]
    return _wire(*corners, (-4, 27), (-3, 26), (-3, 7), (-2, 6), (-1, 6))


def _loaded(wires: frozenset[Cell], numbers: list[tuple[list[Cell], int]]) -> Quadtree:
    """Return a machine with a number on each of some wires, on its way to the wire's end."""
    cells = tree(wires.union(*(wire for wire, _ in numbers))).recoloured([0, WIRE])
    for wire, number in numbers:
        places = [-1 - _LEAD - BIT_TIME * bit for bit in range(BITS) if number >> bit & 1]
        for state, behind in ((HEAD, 0), (TAIL, 1)) if places else ():
            cells = cells.pasted(tree(wire[at - behind] for at in places).recoloured([0, state]))
    return cells


def computer(number: int, before: int) -> Quadtree:
    """Return the machine that adds its number and the one before, again and again."""
    branch = frozenset(_wire((-4, -1), (-6, -1)))
    return _loaded(_adder() | branch, [(_register(), number), (_coil(-8, 47), before)])


def counter(number: int, increment: int) -> Quadtree:
    """Return the machine whose coil is a ring, and so sends the same number each time round."""
    back = frozenset(_wire((-4, 7), (-5, 6), (-5, 0), (-6, -1)))
    return _loaded(_adder() | back, [(_register(), number), (_coil(-9, 46), increment)])


def _labels(coil: str, readings: list[str]) -> list[Label]:
    weights = [Label(x, -36 - bit % 2 * 5, str(1 << bit), 2.4) for bit, x in enumerate(_COLUMNS)]
    times = [(WORD_TIME * at, WORD_TIME * (at + 1) - 1) for at in range(len(readings))]
    how = f"Every {WORD_TIME} generations, add up\nthe columns that have an electron."
    return [
        *weights,
        Label(-31, -41, "Register \u2192", 3.6, BRIGHT),
        Label(-31, -33, how, 2.4),
        *(
            Label(-31, -18, words, 5, BRIGHT, when)
            for words, when in zip(readings, times, strict=True)
        ),
        Label(-31, 31, coil, 3.2, BRIGHT),
        Label(30, 24, "Adder", 3.6, BRIGHT),
        Label(7, 24, "Carry", 2.4),
    ]


def pieces() -> list[Piece]:
    pairs = [(1, 0)]
    while sum(pairs[-1]) + pairs[-1][0] < 1 << BITS:
        pairs.append((sum(pairs[-1]), pairs[-1][0]))
    return [
        Piece(
            "wireworld-clock-and-adder",
            "WireWorld clock and adder",
            "A ring of wire ticks, and a binary adder counts the ticks.",
            counter(0, 1),
            _labels("Clock", [f"{count} + 1 = {count + 1}" for count in range(16)]),
            speed=60,
            aliases=("WireWorld binary counter",),
            rule="WireWorld",
            family="WireWorld",
        ),
        Piece(
            "fibonacci-computer",
            "Fibonacci computer",
            "One fixed program: two numbers go round in wires, and an adder makes the next.",
            computer(1, 0),
            _labels("The number before", [f"{a} + {b} = {a + b}" for a, b in pairs]),
            speed=60,
            rule="WireWorld",
            family="WireWorld",
        ),
    ]
