"""Draw the pictures on the cards of Worlds, into webapp/presets/pictures.

Run it as `python -m tools.draw_worlds` after adding or changing a preset.
"""

from engine.jobs import finish
from webapp.presets import PRESETS
from webapp.routes import thumbnails


def main() -> None:
    """Write each preset's picture."""
    for preset in PRESETS.values():
        preset.picture.parent.mkdir(exist_ok=True)
        preset.picture.write_bytes(finish(thumbnails.of_preset(preset, moving=False)))


if __name__ == "__main__":
    main()
