"""A pattern: cells, and what is needed to run and to credit them."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Protocol

from engine import scripts
from engine.credits import EDITED, EDITED_FROM
from engine.native import Array
from engine.quadtree import Quadtree
from engine.rules import LIFE, Rule
from engine.view import View


class Viewable(Protocol):
    """Cells that can be looked at without being copied: a pattern, or a running world."""

    @property
    def rule(self) -> Rule: ...

    @property
    def generation(self) -> int: ...

    def render(self, view: View) -> Array: ...

    def render_states(self, view: View) -> Array: ...


@dataclass(frozen=True)
class Pattern:
    """Immutable cells with their rule and generation, which together decide all that follows."""

    cells: Quadtree = field(default_factory=Quadtree.empty)
    rule: Rule = LIFE
    generation: int = 0
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()

    def credited(self, name: str | None, author: str | None, comment: str | None) -> "Pattern":
        """Return the pattern with another name, author or comment, where one is given."""
        return replace(
            self,
            name=self.name if name is None else name,
            author=self.author if author is None else author,
            comments=self.comments if comment is None else tuple(comment.splitlines()),
        )

    def credited_as(self, other: "Pattern") -> "Pattern":
        """Return the pattern with another's name, author and comments."""
        return replace(self, name=other.name, author=other.author, comments=other.comments)

    def derived_from(self, original: "Pattern") -> "Pattern":
        """Return an edited pattern that credits its original, but no longer claims to be it.

        It keeps the script, whose labels are part of the board.
        """
        name = original.name
        comments, script = _split(original.comments)
        is_derived = len(comments) == 1 and comments[0].startswith(EDITED_FROM)
        if original.author or not is_derived:
            author = original.author and f" by {original.author}"
            source = f"{name or 'a pattern'}{author}"
            comments = (f"{EDITED_FROM}{source}.",) if name or author else ()
        # A model with other numbers is still that model.
        if self.rule.notation != original.rule.notation and not _is_retuned(self, original):
            name = ""
        name = name and name.removesuffix(EDITED) + EDITED
        return replace(self, name=name, author="", comments=(*comments, *script))

    def under(self, rule: Rule) -> "Pattern":
        """Return the pattern under another rule, without the states that this one lacks."""
        states = [self.rule.state_under(rule.unordered, state) for state in range(self.rule.states)]
        same = states == list(range(self.rule.states))
        return replace(self, rule=rule, cells=self.cells if same else self.cells.recoloured(states))

    def render(self, view: View) -> Array:
        """Return a view's pixels: states, or densities when it is zoomed out."""
        return self.cells.render(view)

    def render_states(self, view: View) -> Array:
        """Return a state for each pixel of a view: the most prominent one that it covers."""
        return self.cells.render(view, self.rule.prominence)

    def whole_grid(self) -> Array:
        """Return the states in the box of a rule that has one."""
        box = self.rule.box
        assert box
        return self.cells.render(View.of(box))

    def confined(self) -> "Pattern":
        """Return the pattern without any cells that lie outside its rule's grid."""
        box = self.rule.box
        cells = self.cells.cropped(box) if box else self.cells
        return self if cells is self.cells else replace(self, cells=cells)


@lru_cache(maxsize=8)  # as every stroke asks
def _split(comments: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return scripts.prose_in(comments), scripts.scripts_in(comments)


def _is_retuned(pattern: Pattern, original: Pattern) -> bool:
    now, before = pattern.rule.parameters, original.rule.parameters
    return bool(now and before and now.template == before.template)
