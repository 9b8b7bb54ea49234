"""Pictures of two colours: PNG, GIF, BMP and PBM. A cell may be a pixel, or a square of them."""

import io
import re
import struct
import warnings

import numpy as np
from PIL import Image

from engine.errors import LimitError, PatternError, PetriError
from engine.formats.reading import Reading, RuleChoice
from engine.memory import borrowed
from engine.native import Array
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.sentences import tr, tr_plural
from engine.view import Box

MAX_PIXELS = 4100 * 4100  # the largest that Petri exports

_SIGNATURE = re.compile(
    rb"\x89PNG\r\n|GIF8[79]a|BM.{4}\0{4}.{4}[\x0c-\x7c]\0{3}|P[1-6]\s++(?:#[^\n]*+\s++)*+\d++\s++\d",
    re.DOTALL,
)
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error)
_BYTES_A_PIXEL = 20
_MOST_COLOURS = 3  # with that of grid lines
_SMALLEST_RULED_CELL = 4  # pixels


def is_bitmap(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


def read(data: bytes, rules: RuleChoice) -> Reading:
    """The cells of a picture, or of an animation's first frame."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=("PNG", "GIF", "BMP", "PPM"))
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        with image, borrowed(_BYTES_A_PIXEL * image.width * image.height + 4 * len(data)):
            return _reading(image, rules)
    except Image.DecompressionBombError:
        raise LimitError(
            tr("The picture has more than {most:,} pixels.", most=MAX_PIXELS)
        ) from None
    except PetriError:
        raise
    except _DAMAGE:
        raise PatternError(tr("The picture is damaged or cut short.")) from None


def _reading(image: Image.Image, rules: RuleChoice) -> Reading:
    name = "PBM" if image.format == "PPM" else str(image.format)
    if name == "PBM" and image.mode == "1":  # the format says that black is 1
        alive = ~np.asarray(image)
        notes: tuple[str, ...] = ()
    else:
        shades, colours = _indexed(image, name)
        cells, size = _sampled(shades, len(colours), name)
        background = _background(cells, colours)
        alive = cells != background
        ink = next(colours[shade] for shade in np.unique(cells) if shade != background)
        is_darker = _lightness(ink) < _lightness(colours[background])
        notes = (_how_it_was_read(is_darker, size),)
    pattern = Pattern(Quadtree.from_array(alive.astype(np.uint8)), rules.rule(None))
    frame = Box.at(0, 0, alive.shape[1], alive.shape[0])
    return Reading(
        pattern,
        tr("{name} picture", name=name),
        notes,
        names_rule=False,
        frame=frame,
        is_guess=bool(notes),
    )


def _how_it_was_read(is_darker: bool, cell_size: int) -> str:
    if is_darker:
        return tr_plural(
            "Petri read the darker colour as alive, and took each cell to be one pixel.",
            "Petri read the darker colour as alive, and took each cell to be about {n} pixels "
            "wide.",
            cell_size,
        )
    return tr_plural(
        "Petri read the lighter colour as alive, and took each cell to be one pixel.",
        "Petri read the lighter colour as alive, and took each cell to be about {n} pixels wide.",
        cell_size,
    )


def _indexed(image: Image.Image, name: str) -> tuple[Array, list[bytes]]:
    """Each pixel's colour as an index into a list of RGBA bytes."""
    channels = np.array(image.convert("RGBA"))
    pixels = channels.view(np.uint32)[..., 0]
    pixels[channels[..., 3] == 0] = 0  # all that is transparent is alike
    shades = np.zeros(pixels.shape, np.uint8)
    colours: list[bytes] = []
    left = np.ones(pixels.shape, bool)
    while left.any():
        if len(colours) == _MOST_COLOURS:
            raise _not_two_colours(name)
        colour = pixels.flat[left.argmax()]
        matching = pixels == colour
        shades[matching] = len(colours)
        left &= ~matching
        colours.append(colour.tobytes())
    return shades, colours


def _not_two_colours(name: str) -> PatternError:
    return PatternError(
        tr(
            "This {name} picture has more than two colours, as a photograph or a smoothed "
            "screenshot has. Petri reads pictures with one colour for live cells and one for dead "
            "ones.",
            name=name,
        )
    )


def _sampled(shades: Array, colours: int, name: str) -> tuple[Array, int]:
    """A pixel from the middle of each cell, and how many pixels wide a cell is."""
    for line in range(colours):
        rows, columns = (_between_lines(side, line, colours) for side in (shades, shades.T))
        if len(rows) and len(columns):
            break
    else:
        rows, columns = _by_pitch(shades) if colours == 2 else (np.arange(1), np.arange(1))
    cells = shades[np.ix_(rows, columns)]
    if colours > 2 and len(np.unique(cells)) != 2:
        raise _not_two_colours(name)
    if len(np.unique(cells)) < 2:
        raise PatternError(
            tr("This {name} picture shows no cells: it is all of one colour.", name=name)
        )
    return cells, shades.shape[1] // len(columns)


def _between_lines(shades: Array, line: int, colours: int) -> Array:
    """The middle rows of the spaces between evenly ruled, thin lines of a colour, or none."""
    on_line = shades == line
    # Live cells may be painted over lines that have a colour of their own.
    is_line = on_line.all(axis=1) if colours == 2 else on_line.mean(axis=1) > 0.4
    edges = np.flatnonzero(np.diff(is_line, prepend=True, append=True))
    starts, ends = edges[::2], edges[1::2]
    sizes = ends - starts
    if len(sizes) < 3 or sizes.min() < _SMALLEST_RULED_CELL or np.ptp(sizes) > 2:
        return edges[:0]
    is_thin = 3 * (starts[1:] - ends[:-1]).max() <= sizes.min()
    # Otherwise the margin is empty cells, and the gaps between live ones only look like lines.
    fills_picture = max(starts[0], len(shades) - ends[-1]) < sizes.min()
    return (starts + ends) // 2 if is_thin and fills_picture else edges[:0]


def _by_pitch(shades: Array) -> tuple[Array, Array]:
    """The middle rows and columns of cells of one size, which thin gaps may part."""
    edges = [1 + np.flatnonzero((side[1:] != side[:-1]).any(axis=1)) for side in (shades, shades.T)]
    spans = np.concatenate([np.diff(each) for each in edges])
    pitch = int(np.gcd.reduce([*np.concatenate(edges), *shades.shape]))
    if (uncropped := int(np.gcd.reduce(spans))) >= _SMALLEST_RULED_CELL and pitch == 1:
        pitch = uncropped
    if parted := _parted(edges, spans, shades.shape):
        pitch, middles = parted
    else:
        if pitch == 2 and max(shades.shape) <= 16:
            pitch = 1  # blocks, rather than a picture that was enlarged so little
        middles = [int(each[0] if len(each) else 0) + pitch // 2 for each in edges]
    rows, columns = (
        np.arange(middle % pitch, size, pitch)
        for middle, size in zip(middles, shades.shape, strict=True)
    )
    return rows, columns


def _parted(
    edges: list[Array], spans: Array, shape: tuple[int, ...]
) -> tuple[int, list[int]] | None:
    """The pitch and a middle on each axis, if the cells are squares with gaps between them."""
    if not all(len(each) > 1 for each in edges):
        return None
    side = int(spans[spans >= _SMALLEST_RULED_CELL].min(initial=1 << 30))
    if side > min(shape) or ((spans % side == 0).all() and all(size % side == 0 for size in shape)):
        return None
    pitches = range(side + 1, side + side // 4 + 2)
    for pitch in sorted(pitches, key=lambda pitch: any(size % pitch for size in shape)):
        starts = [_cell_start(each, side, pitch) for each in edges]
        if min(starts) >= 0:
            return pitch, [start + side // 2 for start in starts]
    return None


def _cell_start(edges: Array, side: int, pitch: int) -> int:
    """Where in each pitch a cell begins, if all edges are those of cells; or else -1."""
    places = set((edges % pitch).tolist())
    return next((at for at in places if places == {at, (at + side) % pitch}), -1)


def _background(cells: Array, colours: list[bytes]) -> int:
    """The colour that is transparent, or all around, or much the commoner, or else the lighter."""
    pair = np.unique(cells).tolist()
    border = np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]])
    return int(
        max(
            pair,
            key=lambda shade: (
                colours[shade][3] == 0,
                min(cells.shape) > 2 and (border == shade).all(),
                (cells == shade).mean() > 2 / 3,
                _lightness(colours[shade]),
            ),
        )
    )


def _lightness(colour: bytes) -> int:
    """As it looks on white."""
    return sum(colour[:3]) if colour[3] else 3 * 255
