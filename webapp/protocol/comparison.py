"""How a second board differs from the first. Links carry this, so its meaning must never change."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from engine.errors import PetriError, RuleError
from engine.kinds import kind_of
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import Rule, RuleFiles, parse_rule, split_order
from engine.rules.models.order import ordered
from engine.rules.rule import SEED
from engine.sentences import tr
from engine.view import View
from webapp.protocol.fields import Generation

_DIFFERENCE = re.compile(
    rf"order:(?P<order>together|sweep|random{SEED})"
    r"|rule:(?P<rule>.+)"
    r"|cell: *(?P<x>-?[0-9]{1,400}) *, *(?P<y>-?[0-9]{1,400})"
)


class Comparison(Struct, frozen=True):
    """A difference, and the generation at which the boards part."""

    difference: Annotated[str, Meta(max_length=2000)]
    split: Generation = "0"
    twin: str | None = None  # the second board's first cells, if they parted before the first's


@dataclass(frozen=True)
class Difference:
    """Another update order, another rule, or one changed cell."""

    order: str | None = None
    rule: str | None = None
    cell: tuple[int, int] | None = None

    @staticmethod
    def parse(text: str) -> "Difference":
        """Return the difference that some text names."""
        match = _DIFFERENCE.fullmatch(text.strip())
        if not match:
            raise PetriError(
                tr(
                    "Two boards can differ by order:together, order:sweep, order:random7, "
                    "rule:B36/S23 or cell:10,-5, and not by {text!r}.",
                    text=text[:40],
                )
            )
        cell = (int(match["x"]), int(match["y"])) if match["x"] else None
        return Difference(match["order"], match["rule"], cell)

    def rule_beside(self, first: Rule) -> Rule:
        """Return the second board's rule. It has the first's grid and order unless it names any."""
        if "compare" not in kind_of(first).capabilities:
            raise RuleError(tr("Only worlds of cells in two dimensions can be compared."))
        if self.order == "together":
            return first.unordered
        if self.order:
            try:
                return ordered(first.unordered, self.order)
            except RuleError as error:
                raise RuleError(
                    tr("This board cannot run in that order: {error}.", error=error)
                ) from None
        if not self.rule:
            return first
        notation, at, order = split_order(self.rule)
        space = str(first.unordered).removeprefix(first.notation)
        text = self.rule if ":" in notation else notation + space + (at + order or first.order)
        rule = parse_rule(text, RuleFiles().including(first.source))
        if kind_of(rule) is not kind_of(first) or rule.lattice is not first.lattice:
            raise RuleError(
                tr("The cells of {rule} have another shape than this board's.", rule=rule)
            )
        return rule

    def cells_beside(self, first: Pattern) -> Quadtree:
        """Return the second board's cells: the one that differs is emptied, or given state 1."""
        if not self.cell:
            return first.cells
        view = View(*self.cell, 1, 1)
        if first.rule.box and not first.rule.box.overlap(view.box):
            raise PetriError(tr("That cell is outside the grid."))
        one = Quadtree.from_array(np.ones((1, 1), np.uint8), *self.cell)
        return (
            first.cells.erased(one) if first.cells.render(view).any() else first.cells.pasted(one)
        )

    def applied_to(self, first: Pattern) -> Pattern:
        """Return the second board at the moment that the two part."""
        return replace(first, cells=self.cells_beside(first)).under(self.rule_beside(first.rule))
