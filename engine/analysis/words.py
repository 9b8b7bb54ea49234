"""Fates and objects in plain words, for the page and the terminal alike."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from engine.analysis.fate import Fate
from engine.analysis.objects import Object, Orbit
from engine.sentences import (
    capitalised,
    in_english,
    paragraph,
    series,
    tr,
    tr_context,
    tr_plural,
    with_article,
)

_SYMMETRIES = {
    "C1": tr_context("symmetry", "None"),
    "C2": tr_context("symmetry", "Half turn"),
    "C4": tr_context("symmetry", "Quarter turn"),
    "D2_+": tr_context("symmetry", "One mirror"),
    "D2_x": tr_context("symmetry", "One diagonal mirror"),
    "D4_+": tr_context("symmetry", "Two mirrors"),
    "D4_x": tr_context("symmetry", "Two diagonal mirrors"),
    "D8": tr_context("symmetry", "Four mirrors"),
}
_GROWTH = {
    "linear": tr("Its growth is linear: twice the time gives twice the cells."),
    "quadratic": tr("Its growth is quadratic: twice the time gives four times the cells."),
    "other": tr("Its population kept rising, but neither linearly nor quadratically."),
}
_MOD_MEANINGS = {
    "quarter turn": tr("Generations until a copy appears by a quarter turn"),
    "half turn": tr("Generations until a copy appears by a half turn"),
    "mirror": tr("Generations until a copy appears by a mirror"),
    "diagonal mirror": tr("Generations until a copy appears by a diagonal mirror"),
    None: tr("Generations until a copy appears by a turn or mirror"),
}
# By the signs of dx and dy.
_DIRECTIONS = {
    (0, -1): tr_context("going", "up"),
    (0, 1): tr_context("going", "down"),
    (-1, 0): tr_context("going", "left"),
    (1, 0): tr_context("going", "right"),
    (-1, -1): tr_context("going", "up and left"),
    (1, -1): tr_context("going", "up and right"),
    (-1, 1): tr_context("going", "down and left"),
    (1, 1): tr_context("going", "down and right"),
}
_MOST_KINDS_TOLD = 3


class Fact(NamedTuple):
    """A statistic in words. It is `wide` if its value needs a line to itself."""

    name: str
    value: str
    meaning: str
    wide: bool = False


def speed_in_c(period: int, dx: int, dy: int) -> str:
    """Return a speed as Life's hobbyists write it, c being one cell a generation."""
    longer, shorter = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    if 0 < shorter < longer:
        return f"({longer},{shorter})c/{period}"
    cells, generations = Fraction(longer, period).as_integer_ratio()
    return f"{cells if cells > 1 else ''}c{f'/{generations}' if generations > 1 else ''}"


def speed_of(period: int, dx: int, dy: int) -> str:
    """Return a speed, with its slope where that does not show, such as "c/4 diagonal"."""
    speed = speed_in_c(period, dx, dy)
    if not (dx and dy):
        return tr("{speed} orthogonal", speed=speed)
    return tr("{speed} diagonal", speed=speed) if abs(dx) == abs(dy) else speed


def sort_of(orbit: Orbit) -> str:
    """Return what kind of object it is, such as "oscillator, period 2"."""
    if orbit.dx or orbit.dy:
        return tr("spaceship, {speed}", speed=speed_of(orbit.period, orbit.dx, orbit.dy))
    if orbit.period > 1:
        return tr("oscillator, period {period}", period=orbit.period)
    return tr("still life")


def name_of(orbit: Orbit) -> str:
    """Return an object's name, or else a few words that can stand for one."""
    if name := orbit.name:
        return name
    if orbit.dx or orbit.dy:
        return tr("p{period} spaceship", period=orbit.period)
    if orbit.period > 1:
        return tr("p{period} oscillator", period=orbit.period)
    return tr("{cells:,}-cell still life", cells=len(orbit.phases[0]))


def one_of(name: str) -> str:
    """Return a pattern's name for the middle of a sentence, such as "a glider"."""
    return with_article(mid_sentence(name))


def mid_sentence(name: str) -> str:
    """Return a pattern's name in lower case, if it is a common noun."""
    is_common_noun = name.isalpha() and name.istitle()
    return in_english(name.lower(), name) if is_common_noun else name


def course_of(orbit: Orbit) -> str:
    """Return what kind of object an engine emits, and for a spaceship which way it goes."""
    dx, dy = orbit.dx, orbit.dy
    if not (dx or dy):
        return sort_of(orbit)
    way = _DIRECTIONS[int(np.sign(dx)), int(np.sign(dy))]
    return tr("{speed}, going {way}", speed=speed_of(orbit.period, dx, dy), way=way)


def headline_of(fate: Fate) -> str:
    """Return the verdict in a few words."""
    match fate.kind:
        case "settles" if fate.from_the_start:
            return capitalised(_flight(fate))
        case "settles":
            return tr("Settles at generation {generation:,}", generation=fate.settles_at)
        case "dies":
            return tr("Dies at generation {generation:,}", generation=fate.settles_at)
        case "oscillator":
            return tr("Oscillator, period {period:,}", period=fate.period)
        case "gun":
            return tr("Gun, period {period:,}", period=fate.period)
        case "spaceship" | "puffer":
            return _traveller(fate)
        case "grows":
            return tr("Breeder") if fate.breeds else tr("Keeps growing")
        case "unknown":
            return tr("Left to chance") if fate.by_chance else tr("Fate unknown")
    return tr("Still life")


def story_of(fate: Fate) -> str:
    """Return a sentence or two on what happens."""
    if fate.by_chance:
        return tr(
            "Its rule draws new random numbers every generation, so a repeat would prove nothing."
        )
    period = fate.period or 0
    match fate.kind:
        case "dies":
            return tr("Nothing is left.")
        case "still life":
            return tr("It never changes.")
        case "oscillator":
            return tr_plural(
                "It comes back to the same cells every generation.",
                "It comes back to the same cells every {n:,} generations.",
                period,
            )
        case "spaceship":
            return tr_plural(
                "It comes back to the same shape every generation, {way}.",
                "It comes back to the same shape every {n:,} generations, {way}.",
                period,
                way=_way(fate),
            )
        case "settles":
            return _remains(fate)
        case "gun":
            engine = tr_plural(
                "Its engine stays in place and repeats every generation.",
                "Its engine stays in place and repeats every {n:,} generations.",
                period,
            )
            return paragraph(engine, _output(fate))
        case "puffer":
            engine = tr_plural(
                "Its engine repeats every generation, {way}.",
                "Its engine repeats every {n:,} generations, {way}.",
                period,
                way=_way(fate),
            )
            return paragraph(engine, _output(fate))
        case "grows":
            return _GROWTH[fate.growth or "other"]
    return tr("It neither repeated nor settled for as long as it was followed.")


def evidence_of(fate: Fate) -> str:
    """Return how sure the verdict is."""
    if fate.by_chance:
        return tr("Not searched. The same seed always gives the same run.")
    if fate.proven:
        return tr("Proven.") if fate.kind == "dies" else tr("Proven: the cells recur exactly.")
    if fate.kind == "unknown":
        return tr_plural(
            "Followed for {n:,} generation.", "Followed for {n:,} generations.", fate.searched
        )
    return tr_plural(
        "Observed for {n:,} generation.", "Observed for {n:,} generations.", fate.searched
    )


def facts_of(fate: Fate) -> list[Fact]:
    """Return those statistics that apply, the chief ones first."""
    stats = fate.stats
    if not stats:
        return []
    cells = _span(f"{stats['min_population']:,}", f"{stats['max_population']:,}")
    width, height = stats["box"]
    facts = [
        Fact(
            tr_context("statistic", "Period"),
            f"{fate.period:,}",
            tr("Generations until it repeats"),
        ),
        Fact(tr_context("statistic", "Cells"), cells, tr("The least and the greatest population")),
        Fact(
            tr_context("statistic", "Box"),
            f"{width:,} \u00d7 {height:,}",
            tr("The width and height that it needs"),
        ),
    ]
    if fate.kind != "still life":
        heat = f"{stats['heat']:,.1f}".removesuffix(".0")
        facts.append(
            Fact(
                tr_context("statistic", "Heat"),
                heat,
                tr("Cells that change in a generation, on average"),
            )
        )
    if fate.kind == "spaceship":
        speed = speed_in_c(fate.period or 1, fate.dx or 0, fate.dy or 0)
        facts.append(
            Fact(tr_context("statistic", "Speed"), speed, tr("c is one cell a generation"))
        )
    if fate.kind == "oscillator":
        facts.append(
            Fact(
                tr_context("statistic", "Volatility"),
                f"{stats['volatility']:.2f}",
                tr("The share of its cells that ever change"),
            )
        )
    if stats["mod"] and fate.kind != "still life":
        meaning = _MOD_MEANINGS[stats["mod_turn"]]
        facts.append(Fact(tr_context("statistic", "Mod"), f"{stats['mod']:,}", meaning))
    if fate.kind == "oscillator":
        strict = f"{stats['strict_volatility']:.2f}"
        facts += [
            Fact(tr_context("statistic", "Rotor"), f"{stats['rotor']:,}", tr("Cells that change")),
            Fact(
                tr_context("statistic", "Stator"),
                f"{stats['stator']:,}",
                tr("Cells that stay alive"),
            ),
            Fact(
                tr_context("statistic", "Strict vol."),
                strict,
                tr("The share of its cells that have the full period"),
            ),
        ]
    if symmetry := stats["symmetry"]:
        value = tr("{symmetry} ({code})", symmetry=_SYMMETRIES[symmetry], code=symmetry)
        facts.append(
            Fact(
                tr_context("statistic", "Symmetry"),
                value,
                tr("What leaves it looking the same"),
                wide=True,
            )
        )
    meaning = tr("It runs just the same under every rule between these")
    if stats["min_rule"]:
        facts.append(
            Fact(tr("Rule range"), _span(stats["min_rule"], stats["max_rule"]), meaning, True)
        )
    lettered = stats["min_isotropic_rule"], stats["max_isotropic_rule"]
    if lettered[0] and lettered != (stats["min_rule"], stats["max_rule"]):
        facts.append(Fact(tr("In Hensel's letters"), _span(*lettered), meaning, wide=True))
    return facts


def periods_of(fate: Fate) -> list[tuple[int, str]]:
    """Return each period that an oscillator's cells have, the longest first, and how many do."""
    if not fate.period_map:
        return []
    counts = Counter(fate.period_map.periods.tolist())
    return [
        (period, _cells_with(period, count))
        for period, count in sorted(counts.items(), reverse=True)
    ]


def _cells_with(period: int, count: int) -> str:
    if period > 1:
        return tr_plural("{n:,} cell", "{n:,} cells", count)
    return tr_plural("{n:,} cell, always alive", "{n:,} cells, always alive", count)


def _traveller(fate: Fate) -> str:
    speed = speed_of(fate.period or 1, fate.dx or 0, fate.dy or 0)
    if fate.kind == "spaceship":
        return tr("Spaceship, {speed}", speed=speed)
    if _sends_ships(fate):
        return tr("Rake, {speed}", speed=speed)
    return tr("Puffer, {speed}", speed=speed)


def _sends_ships(fate: Fate) -> bool:
    return any(code.startswith("xq") for code in fate.emits or ())


def _output(fate: Fate) -> str:
    """Say what an engine adds in a period: by name if it is of few kinds, and else in all."""
    names: Counter[str] = Counter()
    for example, number in fate.output:
        names[name_of(example.orbit)] += number
    if len(names) <= _MOST_KINDS_TOLD:
        what = series(
            tr("{count:,} \u00d7 {name}", count=count, name=name) for name, count in names.items()
        )
    else:
        what = tr_plural("{n:,} object", "{n:,} objects", names.total())
    if _sends_ships(fate):
        return tr("Each time it sends out {what}, so its growth is linear.", what=what)
    return tr("Each time it leaves behind {what}, so its growth is linear.", what=what)


def _span(least: str, greatest: str) -> str:
    return (
        least if least == greatest else tr("{least} to {greatest}", least=least, greatest=greatest)
    )


def _way(fate: Fate) -> str:
    """Say how far it moves in a period."""
    dx, dy = fate.dx or 0, fate.dy or 0
    across = (
        tr_plural("{n:,} cell right", "{n:,} cells right", dx)
        if dx > 0
        else tr_plural("{n:,} cell left", "{n:,} cells left", -dx)
    )
    upright = (
        tr_plural("{n:,} cell down", "{n:,} cells down", dy)
        if dy > 0
        else tr_plural("{n:,} cell up", "{n:,} cells up", -dy)
    )
    if dx and dy:
        return tr("{across} and {upright}", across=across, upright=upright)
    return across if dx else upright


def _flight(fate: Fate) -> str:
    """Describe spaceships that have been free from the start, and what they leave behind."""
    ships = [found for found in fate.objects if found.orbit.kind == "spaceship"]
    others = [found for found in fate.objects if found.orbit.kind != "spaceship"]
    fleet = _lone_name(ships) or tr_plural("{n:,} spaceship", "{n:,} spaceships", len(ships))
    if not others:
        return tr("{ships} on separate courses", ships=fleet)
    rest = _lone_name(others) or tr_plural("{n:,} object", "{n:,} objects", len(others))
    # Places count from one of the others, and are taken at the start.
    x, y, start = others[0].x, others[0].y, fate.settles_at or 0
    boxes = [(ship.box_at(start), ship.orbit) for ship in ships]
    if all((box.left - x) * o.dx + (box.top - y) * o.dy > 0 for box, o in boxes):
        return tr("{ships} flying away from {objects}", ships=fleet, objects=rest)
    return tr("{ships} flying past {objects}", ships=fleet, objects=rest)


def _lone_name(objects: list[Object]) -> str | None:
    return one_of(name_of(objects[0].orbit)) if len(objects) == 1 else None


def _remains(fate: Fate) -> str:
    if fate.from_the_start:
        return tr("Each part repeats by itself already, and none of them will ever meet.")
    cells = tr_plural("{n:,} cell", "{n:,} cells", fate.population or 0)
    ships = sum(found.orbit.kind == "spaceship" for found in fate.objects)
    if ships and not fate.laps:
        return tr_plural(
            "It ends as {cells}, and {n:,} spaceship escapes.",
            "It ends as {cells}, and {n:,} spaceships escape.",
            ships,
            cells=cells,
        )
    return tr("It ends as {cells}, which repeat for ever.", cells=cells)
