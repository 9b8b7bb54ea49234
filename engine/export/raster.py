"""Formats made of pixels: PNG, animated GIF, and the card that previews a link."""

import struct
import zlib
from functools import reduce
from itertools import chain

import numpy as np
from PIL import GifImagePlugin, Image

from engine.errors import LimitError
from engine.export.artist import Artist, Bitmap, Framing
from engine.export.buffer import Buffer, bands
from engine.export.scene import Scene
from engine.jobs import Job
from engine.memory import borrowed
from engine.sentences import tr
from engine.view import Box

# The most cells a side that are shown one by one, and the pixels that fewer are enlarged towards.
PNG_CELLS, PNG_PIXELS = 4096, 1024
GIF_CELLS, GIF_PIXELS = 1024, 640
CARD_SIZE = (1200, 630)
MAX_GIF_MEGABYTES = 50

_CARD_ROOM = (1120, 560)
_FRAME_MILLISECONDS = 80
_FRAMING_SHARE = 0.3  # of the work on a GIF
_GIF_END = b";"
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_INDEXED = 3  # the colour type
_PIXELS_COMPRESSED_AT_ONCE = 1 << 15


def png(scene: Scene, artist: Artist) -> Job[bytes]:
    """Return the last generation as a PNG file."""
    pattern = yield from scene.pattern_at(scene.last)
    framing = Framing(pattern.cells.bounds, (PNG_CELLS,) * 2, (PNG_PIXELS,) * 2)
    painter = yield from artist.painter(scene, pattern, framing)
    with borrowed(painter.nbytes):
        bitmap = yield from painter.paint(pattern)
        return (yield from _as_png(bitmap))


def card(scene: Scene, artist: Artist) -> Job[bytes]:
    """Return the last generation as a PNG file of the size that link previews have."""
    pattern = yield from scene.pattern_at(scene.last)
    framing = Framing(pattern.cells.bounds, _CARD_ROOM, _CARD_ROOM)
    painter = yield from artist.painter(scene, pattern, framing)
    width, height = CARD_SIZE
    with borrowed(painter.nbytes + 2 * width * height):
        pixels, palette = yield from painter.paint(pattern)
        left, top = (pixels.shape[1] - width) // 2, (pixels.shape[0] - height) // 2
        # Cropping past the edges pads with the background.
        padded = Image.fromarray(pixels).crop((left, top, left + width, top + height))
        return (yield from _as_png(Bitmap(np.asarray(padded), palette)))


def gif(scene: Scene, artist: Artist) -> Job[bytes]:
    """Return a looping GIF file, in one view that holds every generation."""
    bounds = scene.area or (yield from bounds_of_all(scene))
    begun = 0 if scene.area else _FRAMING_SHARE
    framing = Framing(bounds, (GIF_CELLS,) * 2, (GIF_PIXELS,) * 2, is_still=False)
    pattern = yield from scene.pattern_at(scene.first)
    painter = yield from artist.painter(scene, pattern, framing)
    # Image.save would hold every frame in memory, and could not be stopped while it encodes.
    with borrowed(painter.nbytes), Buffer() as buffer:
        for done, generation in enumerate(scene.generations):
            if done:
                pattern = yield from scene.pattern_at(generation)
            pixels, palette = yield from painter.paint(pattern)
            yield begun + (1 - begun) * done / len(scene.generations)
            image = Image.fromarray(pixels)
            image.putpalette(bytes(chain(*palette)))
            if not done:
                buffer.write(*GifImagePlugin.getheader(image, info={"loop": 0})[0])
                first_palette = palette
            # After a change of rule, a frame brings its own colours.
            frame = GifImagePlugin.getdata(
                image, duration=_FRAME_MILLISECONDS, include_color_table=palette != first_palette
            )
            buffer.write(*frame)
            if buffer.file.tell() > MAX_GIF_MEGABYTES << 20:
                raise LimitError(
                    tr(
                        "The GIF would pass {megabytes} MB at generation {generation:,}. Choose a "
                        "shorter range or a smaller area.",
                        megabytes=MAX_GIF_MEGABYTES,
                        generation=generation,
                    )
                )
        buffer.write(_GIF_END)
        return buffer.file.getvalue()


def bounds_of_all(scene: Scene) -> Job[Box | None]:
    """Return the box around the cells of every generation of a scene."""
    boxes = []
    for done, generation in enumerate(scene.generations):
        yield _FRAMING_SHARE * done / len(scene.generations)
        pattern = yield from scene.pattern_at(generation)
        if bounds := pattern.cells.bounds:
            boxes.append(bounds)
    return reduce(Box.union, boxes) if boxes else None


def _as_png(bitmap: Bitmap) -> Job[bytes]:
    """Encode a band at a time. Pillow takes only a whole image, and up to a second over it."""
    height, width = bitmap.pixels.shape
    depth = 1 if len(bitmap.palette) == 2 else 8
    header = struct.pack(">2I5B", width, height, depth, _PNG_INDEXED, 0, 0, 0)
    compressor = zlib.compressobj()
    with Buffer() as buffer:
        buffer.write(_PNG_SIGNATURE, _chunk(b"IHDR", header))
        buffer.write(_chunk(b"PLTE", bytes(chain(*bitmap.palette))))
        for rows in bands(height, width, _PIXELS_COMPRESSED_AT_ONCE):
            band = np.packbits(bitmap.pixels[rows], axis=1) if depth == 1 else bitmap.pixels[rows]
            # Each row begins with its filter type, and 0 is none.
            if data := compressor.compress(np.insert(band, 0, 0, axis=1).tobytes()):
                buffer.write(_chunk(b"IDAT", data))
            yield None
        buffer.write(_chunk(b"IDAT", compressor.flush()), _chunk(b"IEND", b""))
        return buffer.file.getvalue()


def _chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
