"""The pictures on the cards of Worlds are kept as files, which must not go stale."""

from io import BytesIO

import numpy as np
from PIL import Image

from engine.jobs import finish
from webapp.presets import PRESETS
from webapp.routes import thumbnails


def pixels_of(picture: bytes) -> np.ndarray:
    return np.array(Image.open(BytesIO(picture)).convert("RGBA"))


def is_fresh(preset) -> bool:
    drawn = finish(thumbnails.of_preset(preset, moving=False))
    return np.array_equal(pixels_of(preset.picture.read_bytes()), pixels_of(drawn))


def test_each_picture_is_what_its_preset_draws():
    stale = [name for name, preset in PRESETS.items() if not is_fresh(preset)]
    assert not stale, "Run `python -m tools.draw_worlds`."


def test_no_picture_has_outlived_its_preset():
    assert {path.stem for path in PRESETS["life"].picture.parent.iterdir()} == set(PRESETS)
