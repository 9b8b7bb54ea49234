"""The edits that a page can make. Browsers store them, so their meaning must never change."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar, NamedTuple

import numpy as np
from msgspec import Meta, Struct

from engine import formats
from engine.construction import PasteMode, inverted, pasted, run_alone
from engine.credits import RANDOM_SOUP
from engine.errors import LimitError, PatternError
from engine.jobs import finish
from engine.kinds import converted, kind_of
from engine.kinds.sudoku import with_given
from engine.memory import Loan, borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree, Turn
from engine.quadtree.drawing import grouped
from engine.randomness import soup, symmetric_soup
from engine.rules import Rule, RuleFiles, parse_rule, simplified
from engine.sentences import tr
from engine.turning import Pose, posed, reposed, with_states_posed
from engine.view import Box
from engine.world import World
from webapp.protocol.fields import MAX_SIDE, Area, Coordinate, Count, Side

MAX_STROKE_CELLS = 1_000_000
_BYTES_A_LISTED_INT = 40
_BYTES_AN_OFFSET = 20
_BYTES_A_COMBINED_OFFSET = 160

Offset = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Density = Annotated[float, Meta(ge=0, le=1)]
LiveState = Annotated[int, Meta(ge=1, le=255)]


def _random_cells(
    box: Box, density: float, seed: int, states: int, rule: Rule, symmetry: str = "C1"
) -> Quadtree:
    """Return a soup whose live cells are spread evenly over the states from 1 to `states`."""
    if states >= rule.states:
        raise PatternError(tr("The rule {rule} has no state {state}.", rule=rule, state=states))
    if symmetry == "C1":
        return soup(box, density, seed, states)
    return symmetric_soup(box, density, seed, states, symmetry)


def _replaced(pattern: Pattern, box: Box, cells: Quadtree) -> Pattern:
    """Return the pattern with a box emptied, and some cells put over it."""
    with Loan() as loan:
        loan.keep(cells)
        rest = pattern.cells.cleared(box)
        loan.add(0 if rest is pattern.cells else rest.nbytes)
        return replace(pattern, cells=rest.pasted(cells))


def _check_shift(rule: Rule, dx: int, dy: int) -> None:
    if rule.lattice.site_of(dx, dy):
        raise PatternError(
            tr(
                "On the {lattice} lattice, cells would change shape there.",
                lattice=rule.lattice.words,
            )
        )


class BaseEdit(Struct, frozen=True, tag_field="kind"):
    """A change to a pattern, as `engine.versions.Edit` describes it."""

    starts_afresh: ClassVar[bool] = False
    is_drawing: ClassVar[bool] = False
    runs_rule: ClassVar[bool] = False

    @property
    def series(self) -> int | None:
        return None

    @property
    def nbytes(self) -> int:
        return 0

    def outline(self, pattern: Pattern) -> Pattern:
        return pattern


class Load(BaseEdit, frozen=True, tag="load"):
    """Replace the board with a pattern file as the server wrote it."""

    starts_afresh: ClassVar[bool] = True
    text: str

    @property
    def nbytes(self) -> int:
        return len(self.text)

    def apply(self, pattern: Pattern) -> Pattern:
        return formats.read_stored(self.text)

    outline = apply


class Clear(BaseEdit, frozen=True, tag="clear"):
    """Keep only the rule, at generation 0."""

    starts_afresh: ClassVar[bool] = True

    def apply(self, pattern: Pattern) -> Pattern:
        return Pattern(rule=pattern.rule)

    outline = apply


class _WithRule(BaseEdit, frozen=True):
    rule: str
    source: str | None = None  # the rule file's text, so that replay never depends on a folder

    @property
    def nbytes(self) -> int:
        return len(self.source or "")

    def parsed_rule(self) -> Rule:
        return parse_rule(self.rule, RuleFiles().including(self.source))


class Blank(_WithRule, frozen=True, tag="blank"):
    """Replace the board with an empty one under a rule."""

    starts_afresh: ClassVar[bool] = True

    def apply(self, pattern: Pattern) -> Pattern:
        return Pattern(rule=self.parsed_rule())

    outline = apply


class _AnySoup(BaseEdit, frozen=True):
    starts_afresh: ClassVar[bool] = True

    def outline(self, pattern: Pattern) -> Pattern:
        return Pattern(rule=pattern.rule, name=RANDOM_SOUP)


class Soup(_AnySoup, frozen=True, tag="soup"):
    """Replace the board with a box of random cells, under the same rule at generation 0."""

    left: Coordinate
    top: Coordinate
    width: Side
    height: Side
    density: Density
    seed: Count
    states: LiveState = 1
    symmetry: str = "C1"  # by Catagolue's name

    def apply(self, pattern: Pattern) -> Pattern:
        box = Box.at(int(self.left), int(self.top), self.width, self.height)
        rule = pattern.rule
        cells = _random_cells(box, self.density, self.seed, self.states, rule, self.symmetry)
        return replace(self.outline(pattern), cells=cells)


class SolidSoup(_AnySoup, frozen=True, tag="solid-soup"):
    """Replace a 3D board with a block of random cells in the middle of its grid."""

    side: Side
    density: Density
    seed: Count

    def apply(self, pattern: Pattern) -> Pattern:
        cells = kind_of(pattern.rule).soup(pattern.rule, self.side, self.density, self.seed)
        return replace(self.outline(pattern), cells=cells)


class Stroke(BaseEdit, frozen=True, tag="stroke"):
    """Set cells, given as dx, dy, dx, dy... from (x, y), to one state."""

    is_drawing: ClassVar[bool] = True
    x: Coordinate
    y: Coordinate
    state: Annotated[int, Meta(ge=0, le=255)]
    points: Annotated[list[Offset], Meta(max_length=2 * MAX_STROKE_CELLS)]

    @property
    def nbytes(self) -> int:
        return _BYTES_A_LISTED_INT * len(self.points)

    def apply(self, pattern: Pattern) -> Pattern:
        with borrowed(_BYTES_AN_OFFSET * len(self.points)):
            return replace(pattern, cells=pattern.cells.drawn(*self._marks(pattern.rule)))

    def draw_on(self, world: World) -> None:
        """Apply the stroke to a running world, in place where its stepper allows."""
        with borrowed(_BYTES_AN_OFFSET * len(self.points)):
            world.draw(*self._marks(world.rule))

    def _marks(self, rule: Rule) -> tuple[int, int, Array, int]:
        if len(self.points) % 2:
            raise PatternError(tr("A stroke's points must come in pairs."))
        if self.state >= rule.states:
            raise PatternError(
                tr("The rule {rule} has no state {state}.", rule=rule, state=self.state)
            )
        return int(self.x), int(self.y), np.array(self.points, np.int64).reshape(-1, 2), self.state

    @staticmethod
    def combined(strokes: Iterable["Stroke"]) -> list["Stroke"]:
        """Return a few strokes that do what these do in turn: about one for each state."""
        states: dict[tuple[int, int], int] = {}
        with Loan() as loan:
            for stroke in strokes:
                if len(stroke.points) % 2:
                    return [stroke]  # which raises the error when it is applied
                loan.add(_BYTES_A_COMBINED_OFFSET * len(stroke.points))
                x, y = int(stroke.x), int(stroke.y)
                for dx, dy in zip(stroke.points[::2], stroke.points[1::2], strict=True):
                    states[x + dx, y + dy] = stroke.state
            points = grouped(states)
        return [Stroke(str(x), str(y), state, part) for (x, y, state), part in points.items()]


class ChangeRule(_WithRule, frozen=True, tag="rule"):
    """Go on under another rule."""

    simplifies: bool = False  # whether a table that has a plainer notation takes that

    def apply(self, pattern: Pattern) -> Pattern:
        rule = self.parsed_rule()
        return converted(pattern, simplified(rule) if self.simplifies else rule)

    outline = apply


class Erase(BaseEdit, frozen=True, tag="erase"):
    """Empty an area, or everything but it."""

    area: Area
    outside: bool = False

    def apply(self, pattern: Pattern) -> Pattern:
        cells, box = pattern.cells, self.area.box
        return replace(pattern, cells=cells.cropped(box) if self.outside else cells.cleared(box))


class Fill(BaseEdit, frozen=True, tag="fill"):
    """Replace the cells of an area, of up to 2^26 cells, with random ones."""

    area: Area
    density: Density
    seed: Count
    states: LiveState = 1

    def apply(self, pattern: Pattern) -> Pattern:
        box = self.area.box
        if box.width * box.height > MAX_SIDE**2:
            raise LimitError(
                tr("A random fill can cover at most {most:,} cells.", most=MAX_SIDE**2)
            )
        cells = _random_cells(box, self.density, self.seed, self.states, pattern.rule)
        return _replaced(pattern, box, cells)


class Invert(BaseEdit, frozen=True, tag="invert"):
    """Exchange an area's empty cells with those of one state."""

    area: Area
    state: LiveState = 1

    def apply(self, pattern: Pattern) -> Pattern:
        if self.state >= pattern.rule.states:
            raise PatternError(
                tr("The rule {rule} has no state {state}.", rule=pattern.rule, state=self.state)
            )
        cells = inverted(pattern.cells, self.area.box, self.state, pattern.rule)
        return replace(pattern, cells=cells)


class Advance(BaseEdit, frozen=True, tag="advance"):
    """Run an area's cells alone, or all but those, while the rest and the generation stay."""

    runs_rule: ClassVar[bool] = True
    area: Area
    outside: bool = False

    def apply(self, pattern: Pattern) -> Pattern:
        box = self.area.box
        with Loan() as loan:
            later = loan.keep(finish(run_alone(pattern, box, self.outside)))
            if not self.outside:
                return _replaced(pattern, box, later)
            return replace(pattern, cells=later.pasted(loan.keep(pattern.cells.cropped(box))))


class Move(BaseEdit, frozen=True, tag="move"):
    """Lift an area, turn it, and put its cells down with its new top left at (left, top)."""

    area: Area
    left: Coordinate
    top: Coordinate
    turn: Turn = "none"

    def apply(self, pattern: Pattern) -> Pattern:
        box = self.area.box
        _check_shift(pattern.rule, int(self.left) - box.left, int(self.top) - box.top)
        with Loan() as loan:
            lifted = loan.keep(pattern.cells.cropped(box)).turned(self.turn, box)
        lifted = lifted.moved(int(self.left) - box.left, int(self.top) - box.top)
        return _replaced(pattern, box, lifted)


class Repose(BaseEdit, frozen=True, tag="turn"):
    """Turn an area along with its lattice, from the way that it lies now to another."""

    area: Area
    before: Pose
    after: Pose

    def apply(self, pattern: Pattern) -> Pattern:
        lattice = pattern.rule.lattice.flat
        cells = reposed(pattern.cells, lattice, self.area.box, self.before, self.after)
        return replace(pattern, cells=cells)


class Carried(NamedTuple):
    """A pattern's cells in two layers."""

    beneath: Quadtree
    carried: Quadtree


class Carry(BaseEdit, frozen=True, tag="carry"):
    """Lift an area, lay its cells in a pose, shift them, and put them over the rest.

    It takes the place of a carry of the same `lift` just before it, so what that covered is back.
    """

    lift: Count
    area: Area
    pose: Pose
    dx: Coordinate
    dy: Coordinate
    discards: bool = False  # whether the lifted cells are thrown away instead
    mode: PasteMode = "or"

    @property
    def series(self) -> int:
        return self.lift

    def apply(self, pattern: Pattern) -> Pattern:
        with Loan() as loan:
            beneath, carried = map(loan.keep, self.layers(pattern))
            mode = "or" if self.discards else self.mode
            cells = pasted(beneath, carried, mode, lambda: self._landing(pattern.rule))
            return replace(pattern, cells=cells)

    def _landing(self, rule: Rule) -> Quadtree:
        """Return the whole area, filled, as it now lies."""
        box = self.area.box
        turned = posed(Quadtree.filled(box), rule.lattice.flat, box, self.pose)
        return turned.moved(int(self.dx), int(self.dy))

    def layers(self, pattern: Pattern) -> Carried:
        """Return the cells that stay, and the lifted ones where they now lie."""
        box, dx, dy = self.area.box, int(self.dx), int(self.dy)
        _check_shift(pattern.rule, dx, dy)
        with Loan() as loan:
            beneath = loan.keep(pattern.cells.cleared(box))
            if self.discards:
                return Carried(beneath, Quadtree.empty())
            lifted = loan.keep(pattern.cells.cropped(box))
            turned = posed(lifted, pattern.rule.lattice.flat, box, self.pose)
            turned = with_states_posed(turned, pattern.rule, self.pose)
        return Carried(beneath, turned.moved(dx, dy))


class Stamp(BaseEdit, frozen=True, tag="stamp"):
    """Add the cells of a pattern file, with the top left of their bounds at (left, top)."""

    text: str
    left: Coordinate
    top: Coordinate
    mode: PasteMode = "or"

    @property
    def nbytes(self) -> int:
        return len(self.text)

    def apply(self, pattern: Pattern) -> Pattern:
        stamp = formats.read_stored(self.text)
        if (box := stamp.cells.bounds) and stamp.rule.lattice is pattern.rule.lattice:
            _check_shift(pattern.rule, int(self.left) - box.left, int(self.top) - box.top)
        # Placed first, so that dropping a state that the board lacks does not shift the rest.
        stamp = replace(stamp, cells=stamp.cells.moved_to(int(self.left), int(self.top)))
        with Loan() as loan:
            loan.keep(stamp.cells)
            cells = loan.keep(stamp.under(pattern.rule).cells)
            outline = partial(kind_of(pattern.rule).outline, stamp.cells, pattern.rule)
            return replace(pattern, cells=pasted(pattern.cells, cells, self.mode, outline))


class SetGiven(BaseEdit, frozen=True, tag="given"):
    """Give a Sudoku's square a digit, or none, and drop all that came of the old givens."""

    square: Annotated[int, Meta(ge=0, lt=81)]  # in reading order
    digit: Annotated[int, Meta(ge=0, le=9)]  # 0 for none

    def apply(self, pattern: Pattern) -> Pattern:
        return with_given(pattern, self.square, self.digit)


AnyEdit = (
    Load
    | Clear
    | Blank
    | Soup
    | SolidSoup
    | Stroke
    | ChangeRule
    | Erase
    | Fill
    | Invert
    | Advance
    | Move
    | Repose
    | Carry
    | Stamp
    | SetGiven
)
