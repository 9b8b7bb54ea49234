"""What each edit led to.

A version is the cells that an edit left, running on for ever. Its parent is the version that was
running when the edit was made, so an edit in the past branches off before later ones. A version
and its ancestors are a story.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from engine.kinds import kind_of
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.world import World


class Edit(Protocol):
    """A repeatable change to a pattern."""

    @property
    def starts_afresh(self) -> bool:
        """Whether it discards the cells and the generation. If not, it keeps the generation."""

    @property
    def is_drawing(self) -> bool:
        """Whether it is a `Drawing`."""

    @property
    def runs_rule(self) -> bool:
        """Whether applying it steps some cells, and so may have to compile the rule."""

    @property
    def series(self) -> int | None:
        """A number that it shares with the edits that it revises, as `Version.base_for` says."""

    @property
    def nbytes(self) -> int:
        """About how much memory it holds."""

    def apply(self, pattern: Pattern) -> Pattern:
        """Return the changed pattern."""

    def outline(self, pattern: Pattern) -> Pattern:
        """Return what `apply` would, but leave the cells out if that saves work."""


class Drawing(Edit, Protocol):
    """An edit that sets a few cells. There may be many thousands, so they replay in bulk."""

    def draw_on(self, world: World) -> None:
        """Apply it to a running world."""

    def combined(self, edits: Iterable[Any], /) -> Sequence["Drawing"]:
        """Return a few edits that do what many of its type do in turn."""


class Version:
    """An edit in its place in a story."""

    def __init__(self, edit: Edit, made_at: int, running: "Version | None", after: Pattern) -> None:
        self.edit = edit
        self.made_at = made_at
        self.parent = parent = None if edit.starts_afresh else running
        self.begins: int = made_at if parent else after.generation
        # Its start without the cells, which may take long to replay.
        self.blank = replace(after, cells=Quadtree.empty(), generation=self.begins)
        if parent:
            self.blank = self.blank.derived_from(parent.blank)
        self.depth: int = parent.depth + 1 if parent else 0
        self.story_begins: int = parent.story_begins if parent else self.begins
        self.kind_begins: int = self.begins  # since when the world has been of this kind
        if parent and kind_of(parent.blank.rule) is kind_of(after.rule):
            self.kind_begins = parent.kind_begins
        self.seconds = 0.0  # spent on its edit and on stepping it

    def at(self, generation: int) -> "Version":
        """Return the version of its story that runs at a generation, or else the first."""
        version = self
        while version.begins > generation and version.parent:
            version = version.parent
        return version

    def base_for(self, edit: Edit, generation: int) -> "Version":
        """Return the version that an edit changes, if it is made while this one runs.

        That is this one, unless the edit revises this one's and so takes its place.
        """
        is_same_series = edit.series is not None and edit.series == self.edit.series
        return self.parent if self.parent and is_same_series and generation == self.begins else self

    @property
    def joins_parent(self) -> bool:
        """Whether its edit and its parent's can be replayed in one batch."""
        parent = self.parent
        return (
            self.edit.is_drawing
            and parent is not None
            and parent.begins == self.begins
            and type(parent.edit) is type(self.edit)
        )


def first_difference(one: Version, other: Version) -> int | None:
    """Return the first generation at which two stories differ, or None if they are the same."""
    found: list[int] = []
    ends: list[Version | None] = [one, other]
    while ends[0] is not ends[1]:
        deeper = max(filter(None, ends), key=lambda version: version.depth)
        found.append(deeper.begins)
        ends[ends.index(deeper)] = deeper.parent
    return min(found, default=None)
