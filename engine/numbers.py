"""Generation counts as people type them."""

import operator
import re
import unicodedata

from engine.errors import LimitError, PatternError, PetriError
from engine.sentences import tr

MAX_GENERATION = 2**1000

_WHOLE = re.compile(r"\d+|\d{1,3}(?:[,_ ]\d{3})+", re.ASCII)
_SCIENTIFIC = re.compile(r"(\d+)(?:\.(\d+))?e\+?(\d+)", re.ASCII | re.IGNORECASE)
_POWER = re.compile(r"(\d+) ?(?:\^|\*\*) ?(\d+)", re.ASCII)
_MAX_EXPONENT = 2000
_MAX_LENGTH = 500


def parse_generations(text: str) -> int:
    """Read `1000`, `1,000`, `1e9` or `2^30` as an exact count."""
    typed = unicodedata.normalize("NFKC", text).strip()
    count = _evaluate(typed) if len(typed) <= _MAX_LENGTH else None
    if count is None:
        raise PetriError(
            tr(
                "{text!r} is not a number of generations. Write a whole number such as 1000, 1e9, "
                "2**30 or 2^30.",
                text=typed[:40],
            )
        )
    return check_generation(count)


def check_generation(generation: int) -> int:
    """Return a generation if a world can reach it."""
    if generation > MAX_GENERATION:
        raise LimitError(tr("Petri counts generations up to 2^1000, and this goes past that."))
    return generation


def whole_count(generations: int) -> int:
    """Return a number of generations that a program gave, if it is one."""
    try:
        count = operator.index(generations)
    except TypeError:
        raise PatternError(
            f"Generations are counted in whole numbers, not {generations!r}."
        ) from None
    if count < 0:
        raise PatternError(f"The number of generations cannot be negative, and {count} is.")
    return count


def _evaluate(typed: str) -> int | None:
    if _WHOLE.fullmatch(typed):
        return int(re.sub(r"\D", "", typed))
    if match := _POWER.fullmatch(typed):
        return _power(int(match[1]), int(match[2]))
    if match := _SCIENTIFIC.fullmatch(typed):
        decimals = match[2] or ""
        scaled = int(match[1] + decimals) * _power(10, int(match[3]))
        count, fraction = divmod(scaled, _power(10, len(decimals)))
        return None if fraction else count
    return None


def _power(base: int, exponent: int) -> int:
    """Raise to a power, stopping early where the result is past the limit anyway."""
    return int(base ** min(exponent, _MAX_EXPONENT))


def written(generation: int) -> str:
    """Return a generation's digits, or for a vast one its first few and a power of ten."""
    return f"{generation:,}" if generation < 10**15 else f"{generation:.3e}"


def counted(number: int, thing: str) -> str:
    """Return a number with its noun, such as "1 cell" or "2,000 cells"."""
    return f"{number:,} {thing}{'s' * (number != 1)}"
