"""The binary messages that show a board. docs/protocol.md has their layout."""

import zlib
from collections.abc import Mapping

import numpy as np
from msgspec import UNSET, Struct, UnsetType

from engine.native import Array
from engine.view import View
from engine.world import World
from webapp.languages import encoder_for
from webapp.protocol.edits import Carry
from webapp.protocol.fields import Big, Bounds, edges
from webapp.protocol.findings import Why


class PlaneLayout(Struct, omit_defaults=True, gc=False):
    """One picture in a frame.

    `cells` is always there. `next`, the generation after, is there if it is watched and `scale`
    is 0. A second board that is level with the first adds `twin`, and `differing`, which is not 0
    where they differ. With a `carry` there may be `carried`, the cells that it put down, and
    `beneath`, all that stayed. A kind of world may add parts of its own, which do not depend on the
    view: `solid` is all the stored rows of a 3D grid, and `puzzle` the states in a Sudoku's box.
    """

    name: str
    bits: int  # for each pixel: 1 or 8
    pixels: int | None = None  # how many, if not those of the view


class Compared(Struct, omit_defaults=True):
    """How a second board stands."""

    generation: Big
    problem: str | None  # why it cannot follow the first
    population: Big | None = None  # only if it is level with the first
    count: Big | None = None  # of the cells that differ; likewise


class Header(Struct, omit_defaults=True):
    """What a frame says besides its pictures. Counts and bounds are of the whole world."""

    seq: int  # the last command applied, `view` and `watch` aside
    generation: Big
    population: Big
    bounds: Bounds
    span: tuple[Big, Big]  # the first and furthest generations since the last load, clear or soup
    start: Big  # the generation that `reset` returns to
    playing: bool
    rate: Big | None  # the generations a second really reached
    left: Big  # this and the next four are the view that the planes show
    top: Big
    width: int
    height: int
    scale: int
    planes: list[PlaneLayout]  # in the order of their data
    deflated: bool  # whether all plane data is one zlib stream; only for pages on another machine
    ending: str | None = None  # a sentence on why the rule has stopped for good
    # Only in one dimension: the bounds around the first generation's row and the present one.
    stacked: Bounds | UnsetType = UNSET
    why: Why | None = None  # if a cell is watched, except in 3D
    compare: Compared | None = None  # if there is a second board
    carry: Carry | None = None  # the edit that made these very cells, if it is a `carry`


def header_of(
    world: World,
    view: View,
    *,
    seq: int,
    span: tuple[int, int],
    start: int,
    playing: bool,
    rate: int | None,
) -> Header:
    """Return the fields that every frame has. Set any others on it before `pack`."""
    return Header(
        seq=seq,
        generation=str(world.generation),
        population=str(world.population),
        bounds=edges(world.bounds),
        span=(str(span[0]), str(span[1])),
        start=str(start),
        playing=playing,
        rate=None if rate is None else str(rate),
        left=str(view.left),
        top=str(view.top),
        width=view.width,
        height=view.height,
        scale=view.scale,
        planes=[],
        deflated=False,
    )


def picture_of(world: World, view: View) -> Array:
    """Return a world's plane. Zoomed out, two states give densities, and more keep their states."""
    return world.render_states(view) if world.rule.states > 2 else world.render(view)


def pack(
    header: Header,
    planes: dict[str, Array],
    *,
    bits: int,
    deflate: bool,
    parts: Mapping[str, Array],
) -> bytes:
    """Encode pictures of a view, at 1 or 8 bits a pixel, and then the parts of a kind of world.

    This fills in the header's `planes` and `deflated`.
    """
    header.planes = [PlaneLayout(name, bits) for name in planes]
    header.deflated = deflate
    data = [_packed(picture) if bits == 1 else picture.tobytes() for picture in planes.values()]
    for name, part in parts.items():
        is_boolean = part.dtype == np.bool_
        header.planes.append(PlaneLayout(name, 1 if is_boolean else 8, part.size))
        data.append(_packed(part) if is_boolean else part.tobytes())
    if deflate:
        return zlib.compress(b"".join(data), 1)
    return b"".join(data)


def encode(header: Header, data: bytes, language: str) -> bytes:
    """Return the message for a header and what `pack` made for it."""
    head = encoder_for(language).encode(header)
    return b"".join([len(head).to_bytes(4, "little"), head, data])


def _packed(picture: Array) -> bytes:
    return np.packbits(picture, bitorder="little").tobytes()
