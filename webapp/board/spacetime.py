"""The last generations of a part of a board, for the space-time view."""

import base64

import numpy as np

from engine.errors import LimitError
from engine.jobs import Job
from engine.sentences import tr
from engine.timeline import Timeline
from engine.view import Box, View
from engine.world import World

MAX_SIDE = 256
MAX_CELLS = 150_000


def view_of(box: Box) -> View:
    """Return the view of a box that is small enough."""
    if max(box.width, box.height) > MAX_SIDE:
        raise LimitError(tr("Space-time shows at most {most} cells a side.", most=MAX_SIDE))
    return View.of(box)


def earlier_layers(timeline: Timeline, view: View, count: int) -> Job[list[bytes]]:
    """Return up to `count` generations before the present, or none if memory is short."""
    present, replay = timeline.world.generation, timeline.aside()
    layers = []
    try:
        for generation in range(max(timeline.span[0], present - count), present):
            yield from replay.seek(timeline.latest, generation)
            layers.append(layer_of(replay.world, view))
    except LimitError:
        return []
    return layers


def layer_of(world: World, view: View) -> bytes:
    """Return three bytes for each cell that is not empty: its column, row and state."""
    picture = world.render(view)
    rows, columns = np.nonzero(picture)
    fields = [columns, rows, picture[rows, columns]]
    return np.stack(fields, axis=1).astype(np.uint8).tobytes()


def encoded(layers: list[bytes]) -> list[str]:
    """Return as text as many of the last layers as may be sent."""
    while sum(map(len, layers)) > 3 * MAX_CELLS:
        layers = layers[1:]
    return [base64.b64encode(layer).decode() for layer in layers]
