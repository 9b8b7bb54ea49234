"""A link as a QR code."""

from engine.errors import PetriError
from engine.sentences import tr

MAX_BYTES = 2953  # what the largest code holds
# Trying all eight masks for the easiest to scan takes half a second on the largest.
_MOST_BYTES_FOR_BEST_MASK = 300


def rows_of(text: str) -> list[str]:
    """Return the code's rows, in which 1 is dark."""
    import segno  # slow to import, and seldom needed

    data = text.encode()
    if not 0 < len(data) <= MAX_BYTES:
        raise PetriError(
            tr(
                "A QR code holds 1 to {most:,} bytes, and this is {count:,}.",
                most=MAX_BYTES,
                count=len(data),
            )
        )
    code = segno.make_qr(data, mask=None if len(data) <= _MOST_BYTES_FOR_BEST_MASK else 0)
    return ["".join(map(str, row)) for row in code.matrix]
