"""A world that is interesting at once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from engine import formats
from engine.credits import shown_comment, shown_name
from engine.pattern import Pattern
from engine.randomness import soup
from engine.rules import parse_rule
from engine.sentences import from_data
from engine.view import Box
from webapp.protocol.api import WorldPreset
from webapp.sharing.links import USUAL_WINDOW, Opening

Start = Callable[[], Pattern]

PLAYING = Opening(play=True)
HEADING = "worlds"  # the context under which catalogues hold the groups' titles


@dataclass(frozen=True)
class Preset:
    """A start, how it opens, and the generation that its picture shows."""

    id: str
    name: str
    line: str
    start: Start
    pictured_at: int = 0
    opening: Opening = PLAYING
    pictured_area: Box | None = None  # fills the picture; 4 by 3 fits. By default, all the cells

    @property
    def link_opening(self) -> Opening:
        """How it opens. Its zoom suits a desktop, so a smaller screen zooms out to hold it."""
        if not self.opening.zoom:
            return self.opening
        w, h = (f"{pixels / float(self.opening.zoom):g}" for pixels in USUAL_WINDOW)
        return replace(self.opening, w=w, h=h)

    @property
    def card(self) -> WorldPreset:
        """What the page lists it by."""
        return WorldPreset(self.id, shown_name(self.name), shown_comment(self.line))

    @property
    def picture(self) -> Path:
        """Its card's picture, drawn beforehand so that no card waits for its rule to compile."""
        return Path(__file__).parent / "pictures" / f"{self.id}.png"

    def pattern(self) -> Pattern:
        """Return the start, with the preset's name and line."""
        return replace(self.start(), name=self.name, comments=(self.line,))


class Group(NamedTuple):
    """Presets under a heading."""

    title: str
    presets: tuple[Preset, ...]

    @property
    def heading(self) -> str:
        """Its title, ready to be translated."""
        return from_data(self.title, HEADING)


def drawn(rule: str, text: str) -> Start:
    """Return a start from the text of a pattern file."""
    return lambda: formats.read(text, rule=parse_rule(rule))[0].pattern


def scattered(rule: str, box: Box, density: float, seed: int = 1, states: int = 1) -> Start:
    """Return a start of random cells."""
    return lambda: Pattern(soup(box, density, seed, states), parse_rule(rule))
