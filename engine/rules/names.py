"""Rules that are known by a name. Links may use these, so a name never changes its meaning."""

import difflib
import re
from typing import NamedTuple

from engine.sentences import english, tr, tr_context


class Named(NamedTuple):
    """A well-known rule in canonical notation. Those with a description are offered as presets.

    Its name is shown translated unless it is a coined word, but is always typed in English.
    """

    name: str
    notation: str
    description: str = ""
    aliases: tuple[str, ...] = ()


_NAMES_OF_LIFE = ("Conway's Life", "Conway", "Game of Life", "Conway's Game of Life", "CGoL", "GoL")

NAMED = (
    Named(tr_context("rule", "Life"), "B3/S23", tr("Conway's original."), _NAMES_OF_LIFE),
    Named("HighLife", "B36/S23", tr("Like Life, with a small pattern that copies itself.")),
    Named(
        tr_context("rule", "Day & Night"),
        "B3678/S34678",
        tr("Dead and live regions follow the same laws."),
    ),
    Named(
        tr_context("rule", "Seeds"),
        "B2/S",
        tr("Every cell dies at once, yet almost everything explodes."),
    ),
    Named(
        tr_context("rule", "Life without Death"),
        "B3/S012345678",
        tr("Nothing dies; ladders grow."),
        ("Flakes",),
    ),
    Named(tr_context("rule", "Maze"), "B3/S12345", tr("Grows corridors and walls.")),
    Named("Diamoeba", "B35678/S5678", tr("Large diamonds with restless edges.")),
    Named(
        tr_context("rule", "Anneal"),
        "B4678/S35678",
        tr("Regions smooth out like drops of oil."),
        ("Twisted Majority",),
    ),
    Named(
        tr_context("rule", "Replicator"),
        "B1357/S1357",
        tr("Every pattern turns into copies of itself."),
    ),
    Named("2x2", "B36/S125", tr("Blocks of 2 by 2 cells stay blocks.")),
    Named("tlife", "B3/S2-i34q", tr("Life with two shapes of neighbours changed; a T flies.")),
    Named(
        tr_context("rule", "Just Friends"),
        "B2-a/S12",
        tr("Two parents give birth, unless they touch."),
    ),
    Named(
        tr_context("rule", "Brian's Brain"),
        "/2/3",
        tr("Cells fire, then rest, and nearly all of it flies."),
    ),
    Named(
        tr_context("rule", "Star Wars"), "345/2/4", tr("Fleets stream between growing fortresses.")
    ),
    Named(
        tr_context("rule", "Bosco's Rule"),
        "R5,C0,M1,S34..58,B34..45,NM",
        tr("Cells see 5 away."),
        ("Bosco", "Bugs"),
    ),
    Named(
        tr_context("rule", "WireWorld"),
        "WireWorld",
        tr("Draw wires, and build circuits from electrons."),
    ),
    Named("LifeHistory", "LifeHistory", tr("Life that remembers where it has been.")),
    Named("LifeSuper", "LifeSuper", tr("Life with colours that newborn cells inherit.")),
    Named("StateInvestigator", "LifeInvestigator"),
    Named("JvN29", "JvN29"),
    Named("Nobili32", "Nobili32"),
    Named("Hutton32", "Hutton32"),
    Named(
        tr_context("rule", "Billiard Balls"),
        "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
        aliases=("BBM",),
    ),
    Named(tr_context("rule", "Critters"), "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0"),
    Named(tr_context("rule", "Sand"), "M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15"),
    Named("34 Life", "B34/S34", aliases=("3-4 Life",)),
    Named(tr_context("rule", "Amoeba"), "B357/S1358"),
    Named("AntiLife", "B0123478/S01234678"),
    Named(tr_context("rule", "Assimilation"), "B345/S4567"),
    Named(tr_context("rule", "Coagulations"), "B378/S235678"),
    Named("Conway++", "B3/S234c"),
    Named("Conway--", "B3/S2-ei3"),
    Named(tr_context("rule", "Coral"), "B3/S45678"),
    Named("DotLife", "B3/S023"),
    Named("DryLife", "B37/S23"),
    Named("EightLife", "B3/S238"),
    Named(tr_context("rule", "Flock"), "B3/S12"),
    Named("Fredkin", "B1357/S02468"),
    Named(tr_context("rule", "Gnarl"), "B1/S1"),
    Named(tr_context("rule", "Goat Flock"), "B2in3/S123a"),
    Named("HoneyLife", "B38/S238"),
    Named("LeapLife", "B2n3/S23-q"),
    Named(tr_context("rule", "Live Free or Die"), "B2/S0"),
    Named(tr_context("rule", "Long Life"), "B345/S5"),
    Named("Mazectric", "B3/S1234"),
    Named("Morley", "B368/S245", aliases=("Move",)),
    Named(tr_context("rule", "Pedestrian Life"), "B38/S23"),
    Named(tr_context("rule", "Salad"), "B2i34c/S2-i3"),
    Named(tr_context("rule", "Serviettes"), "B234/S", aliases=("Persian Rug",)),
    Named(tr_context("rule", "Snowflakes"), "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    Named(tr_context("rule", "Stains"), "B3678/S235678"),
    Named(tr_context("rule", "Vote"), "B5678/S45678"),
    Named(tr_context("rule", "Walled Cities"), "B45678/S2345"),
    Named(tr_context("rule", "Banners"), "2367/3457/5"),
    Named("Bloomerang", "234/34678/24"),
    Named(tr_context("rule", "Caterpillars"), "124567/378/4"),
    Named(tr_context("rule", "Fireworks"), "2/13/21"),
    Named(tr_context("rule", "Frogs"), "12/34/3"),
    Named(tr_context("rule", "Lava"), "12345/45678/8"),
    Named(tr_context("rule", "Spirals"), "2/234/5"),
    Named(tr_context("rule", "Majority"), "R4,C0,M1,S41..81,B41..81,NM"),
    Named(tr_context("rule", "Waffle"), "R7,C0,M1,S100..200,B75..170,NM"),
)


def _key(name: str) -> str:
    """Leave out what people spell in different ways. A sign at the end makes another rule."""
    return re.sub(r"and|[\s&'\u2019_]|-(?!-*$)", "", name.lower())


_NOTATIONS = {_key(name): rule.notation for rule in NAMED for name in (rule.name, *rule.aliases)}


def nearest_names(name: str) -> list[str]:
    """Return the known names that are most like one that is not."""
    names = {_key(each): rule.name for rule in NAMED for each in (rule.name, *rule.aliases)}
    keys = difflib.get_close_matches(_key(name[:60]), names, cutoff=0.7)
    return list(dict.fromkeys(english(names[key]) for key in keys))


def notation_for(name: str) -> str | None:
    """Return the rule that a name stands for."""
    return _NOTATIONS.get(_key(name))
