"""Write engine/library/showpieces.json from the scripts in tools/showpieces.

Run it as `python -m tools.build_showpieces`.
"""

import click
import msgspec

from engine.library import showpieces
from tools.build_library import ROOT, check_links_survive
from tools.showpieces import ant, breeder, collisions, gates, wireworld

OUTPUT = ROOT / "engine/library/showpieces.json"


@click.command()
def main() -> None:
    """Rebuild the data file of the library's showpieces."""
    pieces = [
        collisions.piece(),
        breeder.piece(),
        *gates.pieces(),
        *wireworld.pieces(),
        ant.piece(),
    ]
    built = [piece.entry() for piece in pieces]
    check_links_survive(built, showpieces())
    OUTPUT.write_bytes(b"[\n" + b",\n".join(map(msgspec.json.encode, built)) + b"\n]\n")
    click.echo(f"Wrote {len(built)} showpieces to {OUTPUT.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
