import csv
import re
from collections import Counter
from pathlib import Path

import pytest

from engine import library
from engine.analysis import find_fate
from engine.analysis.words import headline_of
from engine.errors import PatternError
from engine.jobs import finish
from engine.library_search import facts_of
from engine.world import World
from tests.support import reference
from tests.support.cells import alive
from tools.lexicon import read_lexicon

FIRST_RELEASED = {
    "gosper-glider-gun": "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
    "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    "glider": "bo$2bo$3o!",
    "r-pentomino": "b2o$2o$bo!",
    "pulsar": "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$"
    "o4bobo4bo2$2b3o3b3o!",
    "lightweight-spaceship": "bo2bo$o$o3bo$4o!",
    "acorn": "bo$3bo$2o2b3o!",
    "pentadecathlon": "2bo4bo$2ob4ob2o$2bo4bo!",
    "diehard": "6bo$2o$bo3b3o!",
    "copperhead": "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
}


def test_it_has_hundreds_of_life_patterns_and_some_of_each_family():
    families = Counter(entry.family for entry in library.entries())
    assert families.pop("") >= 500
    assert len(families) >= 9
    assert min(families.values()) >= 2
    assert all(entry.description for entry in library.entries()[:50])
    for entry in library.entries():
        assert library.find(entry.id) is library.find(entry.name) is entry
        assert entry.pattern().cells.population == entry.population > 0


def test_the_first_ids_keep_their_cells_and_places():
    for name, body in FIRST_RELEASED.items():
        entry = library.find(name)
        assert (entry.id, entry.rle, entry.pattern().cells.bounds[:2]) == (name, body, (0, 0))


def test_names_are_forgiving_and_glossary_terms_are_not_patterns():
    for name in ("LWSS", "small fish", " Lightweight  Spaceship"):
        assert library.find(name).id == "lightweight-spaceship"
    assert library.find("kok\u2019s galaxy").id == "koks-galaxy"
    for name in ("still life", "soup", "tagalong", "rle", "", "--"):
        with pytest.raises(PatternError, match="no pattern called"):
            library.find(name)


def test_famous_patterns_have_their_names_and_published_facts():
    with (Path(__file__).parents[1] / "famous.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for row in rows:
        name = row["name"].removesuffix(" (cis)")
        entry = library.find(name)
        assert str(entry.period or entry.settles_at) == (row["period"] or row["lifespan"]), name
        if row["apgcode"]:
            assert (library.name_for(row["apgcode"]), entry.kind) == (name, row["kind"])
    assert library.name_for(library.find("Seeds moon").apgcode) is None


def test_whatever_is_said_to_recur_does():
    for entry in library.entries():
        if entry.kind not in ("still life", "oscillator", "spaceship"):
            continue
        start = entry.pattern()
        if not entry.family and entry.period * entry.population < 500:
            cells = alive(start.cells)
            moved = {(x + entry.dx, y + entry.dy) for x, y in cells}
            assert reference.run(cells, entry.period) == moved, entry.id
        elif not entry.family:
            world = World(start)
            world.step(entry.period)
            assert world.snapshot().cells == start.cells.moved(entry.dx, entry.dy), entry.id


def test_a_card_agrees_with_the_verdict_on_the_board():
    quick = [e for e in library.entries() if e.kind != "unknown" and (e.settles_at or 0) < 1000]
    for entry in [*quick[:12], *(each for each in quick if each.family == "bounded grids")]:
        verdict = headline_of(finish(find_fate(entry.pattern())))
        assert facts_of(entry).endswith(verdict), entry.id


def test_a_period_in_a_guns_name_is_the_one_that_was_found():
    named = [(re.match(r"p(\d+) .*gun", entry.name), entry) for entry in library.entries()]
    guns = [(int(match[1]), entry.period) for match, entry in named if match and entry.period]
    assert len(guns) > 10
    assert all(name == found for name, found in guns)


def test_periods_agree_with_the_lexicon(golly):
    folder = golly.data / "Help/Lexicon"
    entries = {name.lower(): e for e in library.entries() for name in (e.name, *e.aliases)}
    compared = 0
    for term in read_lexicon(folder):
        entry, period = entries.get(term.name.lower()), re.search(r"\bp(\d+)$", term.note)
        if entry and entry.period and period:
            assert entry.period == int(period[1]), term.name
            compared += 1
    assert compared > 280
