"""The labels of a pattern's script, and the colours that it gives to states, in pictures."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple
from xml.sax.saxutils import escape

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from engine import scripts
from engine.export.artist import Bitmap
from engine.export.palette import Colour, Palette, as_hex, ink_for, mixed
from engine.export.scene import LARGEST_CELL, Scene
from engine.jobs import Job
from engine.memory import borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.rules.lattices import Lattice
from engine.view import Box, View

_SIZES = (11, 64)  # the least and the greatest, in pixels
_LETTER_WIDTH, _LINE_HEIGHT = 0.62, 1.25  # as shares of the size
_LONGEST_LINE, _MOST_LINES = 200, 20
_NEARBY = 64  # cells; a picture grows to hold labels this near, or as near as the pattern is wide
_SHADES = 4  # of a label's colour, which smooth its edges
# Pillow's own font has only ASCII.
_WIDE_FONTS = (
    "NotoSansCJK-Regular.ttc",
    "wqy-microhei.ttc",
    "msyh.ttc",
    "Hiragino Sans GB.ttc",
    "Arial Unicode.ttf",
    "DejaVuSans.ttf",
)


class Placement(NamedTuple):
    """Where cells are in a picture."""

    view: View
    lattice: Lattice
    zoom: float  # the picture's pixels for each of the view's
    left: float = 0  # where the picture begins, in the view's pixels
    top: float = 0

    @property
    def pixels_a_cell(self) -> float:
        return self.zoom * 2.0**-self.view.scale


class _Text(NamedTuple):
    lines: list[str]
    x: float  # of its middle, in the picture's pixels
    y: float
    size: float
    label: scripts.Label


def with_room(bounds: Box | None, first: Pattern, scene: Scene, pixels: int) -> Box | None:
    """Return the bounds with the labels near them, in a picture about so many pixels wide."""
    box = cells = bounds or Box(0, 0, 0, 0)
    reach = _NEARBY + max(cells.width, cells.height)
    labels = [] if scene.area else scripts.labels_in(first.comments)
    for _ in range(3 if labels else 0):  # as the picture widens, a label covers more cells
        across = max(box.width, box.height, pixels // LARGEST_CELL) + 2  # cells
        for label in labels:
            for generation in filter(label.shows_at, {first.generation, scene.last}):
                x, y = map(floor, label.place_at(generation))
                if bounds and not cells.overlap(Box(x - reach, y - reach, x + reach, y + reach)):
                    continue
                size = _size(label, pixels / min(across, 2**60))
                lines = _lines(label, generation, first.cells.population)
                extents = max(map(_width, lines)), _LINE_HEIGHT * len(lines)
                dx, dy = (
                    min(reach, ceil(each * size / 2) * across // pixels + 1) for each in extents
                )
                box = box.union(Box(x - dx, y - dy, x + dx, y + dy))
    return bounds if box == cells else box


def recoloured(palette: Palette, pattern: Pattern, view: View) -> Palette:
    """Return a palette of states with the colours that a script gives to live ones."""
    given = {} if view.scale else scripts.colours_in(pattern.comments)
    return tuple(
        _channels(given[state]) if state and state in given else colour
        for state, colour in enumerate(palette)
    )


def painted(bitmap: Bitmap, pattern: Pattern, placement: Placement, dark: bool) -> Job[Bitmap]:
    """Draw the labels into a bitmap. Every generation of a pattern gets the same palette."""
    labels = scripts.labels_in(pattern.comments)
    pixels, palette = bitmap
    shades = {_ink(label, dark): [0] for label in labels}
    for ink, indices in shades.items():
        for step in range(1, _SHADES + 1):
            colour = mixed(palette[0], ink, step / _SHADES)
            palette = (*palette, colour) if len(palette) < 256 else palette
            indices.append(int(np.abs(np.array(palette) - colour).sum(axis=1).argmin()))
    for text in _texts(labels, pattern, placement):
        _stamp(pixels, text, np.array(shades[_ink(text.label, dark)], np.uint8))
        yield None
    return Bitmap(pixels, palette)


def as_svg(pattern: Pattern, placement: Placement, paper: str, dark: bool) -> Iterator[str]:
    """Yield an element for each line of each label, in the units of the view."""
    _, _, zoom, left, top = placement
    for lines, x, y, size, label in _texts(scripts.labels_in(pattern.comments), pattern, placement):
        for row, line in enumerate(lines):
            down = y + (row - (len(lines) - 1) / 2) * _LINE_HEIGHT * size
            yield (
                f'<text transform="translate({left + x / zoom:.3f} {top + down / zoom:.3f})'
                f' scale({1 / zoom:.6g})" font-size="{size:.1f}" font-family="sans-serif"'
                f' text-anchor="middle" dominant-baseline="central" opacity="{label.opacity:g}"'
                f' fill="{as_hex(_ink(label, dark))}" stroke="{paper}" stroke-width="4"'
                f' stroke-linejoin="round" paint-order="stroke">{escape(line)}</text>\n'
            )


def _texts(labels: list[scripts.Label], pattern: Pattern, placement: Placement) -> Iterator[_Text]:
    """A picture leaves out only the labels that are meant for a much closer view."""
    view, lattice, zoom, left, top = placement
    slant, rise = lattice.axes[1]
    for label in labels:
        is_too_far = placement.pixels_a_cell < label.zooms[0] and not label.is_fixed
        if is_too_far or not label.shows_at(pattern.generation):
            continue
        x, y = label.place_at(pattern.generation)
        across, down = (x - view.left) / 2**view.scale, (y - view.top) / 2**view.scale
        if max(abs(across), abs(down)) > 2 * max(view.width, view.height):
            continue
        middle = np.mean(lattice.outlines[lattice.site_of(floor(x), floor(y))], axis=0)
        dx, dy = (middle * 2.0**-view.scale).tolist()
        yield _Text(
            _lines(label, pattern.generation, pattern.cells.population),
            (float(across) + slant * float(down) + dx - left) * zoom,
            (rise * float(down) + dy - top) * zoom,
            _size(label, placement.pixels_a_cell),
            label,
        )


def _lines(label: scripts.Label, generation: int, population: int) -> list[str]:
    lines = label.text_at(generation, population).split("\n")[:_MOST_LINES]
    return ["".join(filter(str.isprintable, line[:_LONGEST_LINE])) for line in lines]


def _width(line: str) -> float:
    """Return about how wide a line is, as a share of its size. A Chinese character is a square."""
    return sum(1 if unicodedata.east_asian_width(c) in "WF" else _LETTER_WIDTH for c in line)


def _size(label: scripts.Label, pixels_a_cell: float) -> float:
    scale = 1.25 if label.is_fixed else min(pixels_a_cell / label.zoom, 1.5)
    return min(max(label.size * scale, _SIZES[0]), _SIZES[1])


def _ink(label: scripts.Label, dark: bool) -> Colour:
    return _channels(label.colour) if label.colour else ink_for(dark)


def _channels(colour: str) -> Colour:
    return tuple(bytes.fromhex(colour[1:]))


def _stamp(pixels: Array, text: _Text, shades: Array) -> None:
    """Draw a text on a halo of the background."""
    words = "\n".join(text.lines)
    font = _font(round(text.size), words.isascii())
    if font is _font(round(text.size), True):
        words = "".join(
            c for c in unicodedata.normalize("NFKD", words) if not unicodedata.combining(c)
        )
    reach_x, reach_y = text.size * max(map(len, text.lines)), text.size * len(text.lines)
    left, top = max(0, int(text.x - reach_x)), max(0, int(text.y - reach_y))
    part = pixels[top : max(0, int(text.y + reach_y)), left : max(0, int(text.x + reach_x))]
    if not part.size:
        return
    with borrowed(12 * part.size):
        # The halo is 1, and the letters go from there to 255.
        image = Image.new("L", part.shape[::-1])
        ImageDraw.Draw(image).multiline_text(
            (text.x - left, text.y - top),
            words,
            255,
            font,
            "mm",
            align="center",
            stroke_width=2,
            stroke_fill=1,
        )
        cover = np.asarray(image)
        levels = np.rint(cover * np.float32(text.label.opacity * _SHADES / 255)).astype(np.uint8)
        part[cover > 0] = shades[levels[cover > 0]]


@lru_cache(maxsize=128)
def _font(size: int, is_ascii: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    if is_ascii:
        return ImageFont.load_default(size)
    for name in _WIDE_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return _font(size, True)
