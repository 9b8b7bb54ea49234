"""Bounded grids, in Golly's notation: the `:T30,20` after a rule."""

import re
from dataclasses import dataclass

from engine.errors import RuleError
from engine.sentences import tr, tr_context
from engine.view import Box

MAX_SIDE = 2_000_000_000
# Stands for the missing edges of a tube. No stepper can carry a cell this far.
_ENDLESS = 1 << 59

_SIDE = r"(\d{1,20})(\*?)([-+]\d{1,20})?(\*?)"
_SUFFIX = re.compile(rf"([PTKCS])(?:{_SIDE})?(?:,(?:{_SIDE})?)?", re.ASCII)
_NAMES = {
    "P": tr_context("grid", "plane"),
    "T": tr_context("grid", "torus"),
    "K": tr_context("grid", "Klein bottle"),
    "C": tr_context("grid", "cross-surface"),
    "S": tr_context("grid", "sphere"),
}


@dataclass(frozen=True)
class Grid:
    """A rectangle of cells, and how its edges are joined. A side of 0 has no end."""

    kind: str
    width: int
    height: int
    shift_x: int = 0  # how far x moves on crossing the top or the bottom
    shift_y: int = 0
    twist_x: bool = False  # whether x is mirrored on crossing the top or the bottom
    twist_y: bool = False

    @property
    def box(self) -> Box:
        """Its cells."""
        width, height = self.width or 2 * _ENDLESS, self.height or 2 * _ENDLESS
        return Box.at(-(width // 2), -(height // 2), width, height)

    @property
    def words(self) -> str:
        """Its size and shape, for people."""
        if self.width and self.height:
            shape = _NAMES[self.kind]
            return tr(
                "{width:,} \u00d7 {height:,} {shape}",
                width=self.width,
                height=self.height,
                shape=shape,
            )
        shape = tr_context("grid", "tube") if self.kind == "T" else tr_context("grid", "strip")
        if self.width:
            return tr("{shape} {width:,} wide", shape=shape, width=self.width)
        return tr("{shape} {height:,} high", shape=shape, height=self.height)

    def __str__(self) -> str:
        if self.kind == "S":
            return f"S{self.width}"
        sides = (self.width, self.twist_x, self.shift_x), (self.height, self.twist_y, self.shift_y)
        return self.kind + ",".join(
            f"{size}{'*' * (twist and self.kind == 'K')}{f'{shift:+}' if shift else ''}"
            for size, twist, shift in sides
        )


def parse_grid(suffix: str) -> Grid | None:
    """Read what follows the colon. A grid without any edge is None."""
    match = _SUFFIX.fullmatch(suffix.upper())
    if not match:
        raise RuleError(tr("a grid is P, T, K, C or S and a size, such as :T30,20"))
    kind = match[1]
    width = int(match[2] or 0)
    height = width if match[6] is None else int(match[6])
    shift_x, shift_y = int(match[4] or 0), int(match[8] or 0)
    twist_x, twist_y = bool(match[3] or match[5]), bool(match[7] or match[9])
    if not (width or height):
        return None
    problems = [
        (max(width, height) > MAX_SIDE, tr("a grid's side can be at most {most:,}", most=MAX_SIDE)),
        (
            kind in "KCS" and not width * height,
            tr("a {shape} needs a width and a height", shape=_NAMES[kind]),
        ),
        (kind == "S" and width != height, tr("a sphere must be square")),
        (twist_x + twist_y > (kind == "K"), tr("only a Klein bottle has a twist, on one side")),
        (shift_x and shift_y, tr("only one pair of edges can be shifted")),
        (
            (shift_x or shift_y) and (kind not in "TK" or not width * height),
            tr("only a finite torus or a Klein bottle can be shifted"),
        ),
        (
            kind == "K" and (shift_y if twist_x else shift_x),
            tr("a Klein bottle is shifted on its twisted side"),
        ),
    ]
    for found, problem in problems:
        if found:
            raise RuleError(problem)
    if kind == "K":
        shift_x, shift_y = _twisted_shift(shift_x, width), _twisted_shift(shift_y, height)
        return Grid(kind, width, height, shift_x, shift_y, twist_x, not twist_x)
    shift_x, shift_y = _reduced(shift_x, width), _reduced(shift_y, height)
    return Grid(kind, width, height, shift_x, shift_y, kind == "C", kind == "C")


def _reduced(shift: int, side: int) -> int:
    return shift and (shift % side if shift > 0 else -(-shift % side))


def _twisted_shift(shift: int, side: int) -> int:
    """Any shift of a twisted edge is like one of 1, or like none if the side is odd."""
    return int(bool(_reduced(shift, side)) and side % 2 == 0)
