"""What the page is told of a pattern's LifeViewer script."""

from fractions import Fraction

from msgspec import Struct

from engine import formats, scripts
from engine.library.labels import shown_label
from engine.scripts.commands import Comments, decimal
from webapp.protocol.fields import MAX_SPEED, MIN_SPEED, Big


class Playback(Struct):
    """How a script wants its pattern opened. What it leaves out is null."""

    x: str | None  # the view's middle on the board. This and the next two are decimal text
    y: str | None
    zoom: str | None
    speed: float | None
    play: bool
    fit: bool  # whether to keep the pattern in view
    generation: Big | None  # to go to at once
    stop: Big | None
    loop: Big | None
    track: tuple[float, float] | None  # cells that the view moves each generation

    @classmethod
    def of(cls, reading: formats.Reading) -> "Playback | None":
        wanted = scripts.playback_in(reading.pattern.comments)
        if wanted == scripts.Playback():
            return None

        def generation(count: int | None) -> str | None:
            # A file that Petri wrote part of the way there has the generation that it reached.
            first = reading.pattern.generation
            return None if count is None else str(count if count > first else first + count)

        x, y = _middle(reading)
        is_aimed = not wanted.fits and any(v is not None for v in (wanted.x, wanted.y, wanted.zoom))
        return cls(
            x=decimal(x + (wanted.x or 0)) if is_aimed else None,
            y=decimal(y + (wanted.y or 0)) if is_aimed else None,
            zoom=f"{wanted.zoom:.6g}" if is_aimed and wanted.zoom else None,
            speed=wanted.speed and float(min(max(wanted.speed, MIN_SPEED), MAX_SPEED)),
            play=wanted.plays,
            fit=wanted.fits,
            generation=generation(wanted.start_from),
            stop=generation(wanted.stop),
            loop=generation(wanted.loop),
            track=wanted.track and (float(wanted.track[0]), float(wanted.track[1])),
        )


def _middle(reading: formats.Reading) -> tuple[Fraction, Fraction]:
    """The middle of the box that the pattern's header claims, or else of its cells."""
    box = reading.claimed or reading.frame or reading.pattern.cells.bounds
    if not box:
        return Fraction(), Fraction()
    return box.left + Fraction(box.width, 2), box.top + Fraction(box.height, 2)


class BoardLabel(Struct):
    """Text on the board. `engine.scripts.Label` explains the fields."""

    command: str  # as it stands in the comments
    text: str
    x: str  # this and the next are decimal text
    y: str
    zoom: float
    fixed: bool
    size: float
    opacity: float
    colour: str | None
    zooms: tuple[float, float]
    times: tuple[Big, Big, Big] | None
    track: tuple[float, float]

    @classmethod
    def of(cls, label: scripts.Label, text: str) -> "BoardLabel":
        first, last, fade = map(str, label.times or (0, 0, 0))
        return cls(
            command=text[slice(*label.span)],
            text=shown_label(label),
            x=decimal(label.x),
            y=decimal(label.y),
            zoom=label.zoom,
            fixed=label.is_fixed,
            size=label.size,
            opacity=label.opacity,
            colour=label.colour,
            zooms=label.zooms,
            times=label.times and (first, last, fade),
            track=(float(label.track[0]), float(label.track[1])),
        )


def labels_in(comments: Comments) -> list[BoardLabel]:
    text = "\n".join(comments)
    return [BoardLabel.of(label, text) for label in scripts.labels_in(comments)]
