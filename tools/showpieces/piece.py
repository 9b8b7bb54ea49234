"""A showpiece as its script leaves it: cells, labels, and the words for its card."""

from dataclasses import dataclass

from engine.formats import rle
from engine.library import Entry
from engine.quadtree import Quadtree
from engine.rules import LIFE
from engine.view import Box

QUIET = "128 138 156"  # red, green and blue; this and the next show on both themes
BRIGHT = "16 160 140"
_ZOOM = 4  # pixels a cell at which a label has the size that the script gives it


@dataclass(frozen=True)
class Label:
    """Text centred on a cell. It grows and shrinks with the cells."""

    x: float
    y: float
    text: str
    height: float  # of its letters, in cells
    colour: str = QUIET
    times: tuple[int, int] | None = None  # the first and last generation at which it shows

    def command(self, left: int, top: int) -> str:
        """Return it in LifeViewer's language, counting from a cell."""
        times = "{} {} 0".format(*self.times) if self.times else "ALL"
        size = min(self.height * _ZOOM, 100)
        text = self.text.replace("\n", "\\n")
        return (
            f"[[ COLOR LABEL {self.colour} LABELSIZE {size:g} LABELT {times} "
            f'LABEL {self.x - left:g} {self.y - top:g} {size / self.height:.4g} "{text}" ]]'
        )


@dataclass(frozen=True)
class Piece:
    """What becomes an entry of the library."""

    id: str
    name: str
    description: str
    cells: Quadtree
    labels: list[Label]
    speed: int  # generations a second
    aliases: tuple[str, ...] = ()
    rule: str = str(LIFE)
    rule_source: str | None = None
    family: str = ""
    has_lexicon_parts: bool = False
    pictured_at: int = 0
    pictured_area: Box | None = None
    zoom: int | None = None  # pixels a cell, if it is not to be fitted

    def entry(self) -> Entry:
        """Return it with its top left at (0, 0)."""
        assert self.cells.bounds
        left, top, _, _ = self.cells.bounds
        step = -(-self.speed // 60)
        zoom = f"ZOOM {self.zoom} " if self.zoom else ""
        settings = f"[[ {zoom}GPS {self.speed // step} STEP {step} LABELZOOMRANGE -64 64 ]]"
        return Entry(
            id=self.id,
            name=self.name,
            aliases=self.aliases,
            description=self.description,
            population=self.cells.population,
            rule=self.rule,
            rule_source=self.rule_source,
            family=self.family,
            in_lexicon=self.has_lexicon_parts,
            script=(settings, *(label.command(left, top) for label in self.labels)),
            pictured_at=self.pictured_at,
            pictured_area=self.pictured_area and self.pictured_area.moved(-left, -top),
            rle=rle.write_body(self.cells),
        )
