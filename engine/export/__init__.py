"""Pictures of patterns. An image format is one function and one line in `IMAGES`.

`engine.kinds.draw` writes a scene in a format, with the artist that its kind of world has.
"""

from collections.abc import Callable
from dataclasses import dataclass

from engine.errors import PatternError
from engine.export import raster, svg
from engine.export.artist import Artist
from engine.export.scene import MAX_FRAMES, Scene, running, still
from engine.jobs import Job
from engine.sentences import tr

__all__ = [
    "CARD",
    "IMAGES",
    "MAX_FRAMES",
    "ImageFormat",
    "Scene",
    "image_format",
    "running",
    "still",
]


@dataclass(frozen=True)
class ImageFormat:
    name: str
    write: Callable[[Scene, Artist], Job[bytes]]
    animated: bool = False


IMAGES = {
    ".png": ImageFormat("PNG", raster.png),
    ".svg": ImageFormat("SVG", svg.drawing),
    ".gif": ImageFormat(tr("Animated GIF"), raster.gif, animated=True),
}
CARD = ImageFormat("Link preview", raster.card)


def image_format(suffix: str) -> ImageFormat:
    """Return the format that a suffix names."""
    if suffix.lower() not in IMAGES:
        raise PatternError(
            tr(
                "Petri cannot draw {suffix} files. Use {suffixes}.",
                suffix=suffix[:40],
                suffixes=", ".join(IMAGES),
            )
        )
    return IMAGES[suffix.lower()]
