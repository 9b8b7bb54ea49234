"""What the cards of the Library and of Worlds show, standing still and moving."""

from dataclasses import replace

from flask import Response

from engine.export import Scene, running, still
from engine.export.thumbnail import THUMBNAIL
from engine.jobs import Job
from engine.kinds import draw
from engine.library import Entry
from engine.pattern import Pattern
from engine.world import World
from webapp.presets.preset import Preset

_FRAMES_OF_A_PATTERN = 64  # at most
_FRAMES_OF_A_WORLD = 24
_SEED_SHOWN_AT = 15  # the generation, as one cell makes no picture
_GUN_MARGIN = 6  # cells, in which its ships are seen to leave
_GUN_WARM_UP = 240  # generations
_KEEP_SECONDS = 3600


def png_response(picture: bytes) -> Response:
    """Return a picture that browsers keep for a while."""
    response = Response(picture, mimetype="image/png")
    response.cache_control.max_age = _KEEP_SECONDS
    return response


def of_pattern(pattern: Pattern) -> Job[bytes]:
    """Return a still of cells as they are."""
    return _draw(still(pattern))


def of_entry(entry: Entry, moving: bool) -> Job[bytes]:
    """Return a library entry's picture. What repeats soon enough moves in a seamless loop."""
    pattern = entry.pattern()
    if moving:
        return _draw(_run_of(entry, pattern))
    shown_at = entry.pictured_at or (_SEED_SHOWN_AT if entry.population == 1 else 0)
    if shown_at or entry.pictured_area:
        return _draw(running(World(pattern), shown_at, shown_at, entry.pictured_area))
    return of_pattern(pattern)


def of_preset(preset: Preset, moving: bool) -> Job[bytes]:
    """Return a world's picture."""
    first = preset.pictured_at
    last = first + _FRAMES_OF_A_WORLD - 1 if moving else first
    return _draw(running(World(preset.pattern()), first, last, preset.pictured_area))


def _draw(scene: Scene) -> Job[bytes]:
    # Cards are deep colours in both themes.
    return draw(replace(scene, dark=True), THUMBNAIL)


def _run_of(entry: Entry, pattern: Pattern) -> Scene:
    world, grid, bounds = World(pattern), pattern.rule.grid, pattern.cells.bounds
    assert bounds
    if grid or not entry.period or entry.kind in ("puffer", "settles"):
        return running(world, 0, _FRAMES_OF_A_PATTERN - 1, grid.box if grid else None)
    last = min(entry.period, _FRAMES_OF_A_PATTERN) - 1
    if entry.kind == "gun":
        return running(world, _GUN_WARM_UP, _GUN_WARM_UP + last, bounds.grown(_GUN_MARGIN))
    return _following(running(world, 0, last), entry.dx / entry.period, entry.dy / entry.period)


def _following(scene: Scene, dx: float, dy: float) -> Scene:
    """Keep in place what moves so many cells a generation."""

    def pattern_at(generation: int) -> Job[Pattern]:
        pattern = yield from scene.pattern_at(generation)
        cells = pattern.cells.moved(-int(dx * generation), -int(dy * generation))
        return replace(pattern, cells=cells)

    return replace(scene, pattern_at=pattern_at)
