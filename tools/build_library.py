"""Write engine/library/patterns.json from the Life Lexicon and tools/library.toml.

Run it as `python -m tools.build_library`. The engine works out every entry's facts afresh.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click
import msgspec
from msgspec.structs import replace

from engine import formats
from engine.analysis import Fate, find_fate, objects_in
from engine.formats import rle
from engine.jobs import finish
from engine.library import Entry, entries
from engine.library.catalogue import key_of
from engine.pattern import Pattern
from engine.rules import parse_rule
from engine.world import World
from tools.lexicon import Term, read_lexicon

ROOT = Path(__file__).parents[1]
CHOICES = ROOT / "tools/library.toml"
OUTPUT = ROOT / "engine/library/patterns.json"
WARM_UP = 6000  # generations; the puffer train lets gliders go until about 5,500
PERIODS_COUNTED = 4

Choices = dict[str, Any]


@click.command()
@click.option(
    "--lexicon",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="/usr/share/golly/Help/Lexicon",
    show_default=True,
)
def main(lexicon: Path) -> None:
    """Rebuild the library's data file."""
    choices = tomllib.loads(CHOICES.read_text("utf-8"))
    limits = choices["generations"]
    library = without_repeats(
        with_facts(entry, limits.get(entry.id, limits["usual"]))
        for entry in chosen(read_lexicon(lexicon), choices)
    )
    check_links_survive(library, entries())
    lines = b",\n".join(map(msgspec.json.encode, library))
    OUTPUT.write_bytes(b"[\n" + lines + b"\n]\n")
    click.echo(f"Wrote {len(library)} patterns to {OUTPUT.relative_to(ROOT)}.")


def chosen(terms: list[Term], choices: Choices) -> list[Entry]:
    """Return the entries without their facts: the best known, other rules, and then the rest."""
    rest = {entry.id: entry for entry in from_lexicon(terms, choices)}
    for name, body in choices["cells"].items():
        known = rest.get(id_for(name), Entry(id=id_for(name), name=name, rle=body))
        rest[known.id] = replace(known, rle=body, in_lexicon=False)
    for name, aliases in choices["aliases"].items():
        known = rest[id_for(name)]
        rest[known.id] = replace(known, aliases=(*aliases, *known.aliases))
    best = [
        replace(rest.pop(id_for(name)), description=words)
        for name, words in choices["best_known"].items()
    ]
    others = [under_another_rule(**fields) for fields in choices["other"]]
    return [*best, *others, *sorted(rest.values(), key=_letters_first)]


def from_lexicon(terms: list[Term], choices: Choices) -> Iterator[Entry]:
    """Yield each term's first diagram under its name, and any others that the choices name."""
    left_out = {name for names in choices["left_out"].values() for name in names}
    for term in terms:
        for number, diagram in enumerate(term.diagrams, 1):
            aliases: tuple[str, ...] = ()
            name = choices["diagrams"].get(f"{term.name}#{number}")
            if not name and number == 1 and term.name not in left_out:
                name = choices["renamed"].get(term.name) or _capitalised(term.name)
                aliases = tuple(a for a in (term.name, *term.aliases) if key_of(a) != key_of(name))
            if name:
                body = rle.write_body(formats.read(diagram)[0].pattern.cells)
                yield Entry(id=id_for(name), name=name, aliases=aliases, rle=body)


def under_another_rule(name: str, family: str, rule: str, cells: str, words: str) -> Entry:
    """Return an entry from RLE or a picture, in the middle of its grid if it has one."""
    parsed = parse_rule(rule)
    found = formats.read(cells, rule=parsed.on(None))[0].pattern.cells
    assert found.bounds
    return Entry(
        id=id_for(name),
        name=name,
        description=words,
        rule=str(parsed),
        family=family,
        in_lexicon=False,
        at=(-(found.bounds.width // 2), -(found.bounds.height // 2)) if parsed.grid else (0, 0),
        rle=rle.write_body(found),
    )


def with_facts(entry: Entry, generations: int) -> Entry:
    pattern = entry.pattern()
    fate = finish(find_fate(pattern, generations))
    return replace(
        entry,
        kind=fate.kind,
        period=fate.period,
        dx=fate.dx or 0,
        dy=fate.dy or 0,
        settles_at=fate.settles_at,
        population=pattern.cells.population,
        apgcode=fate.apgcode,
        sends=ships_sent(pattern, fate) if fate.kind in ("gun", "puffer") else (),
    )


def ships_sent(pattern: Pattern, fate: Fate) -> tuple[str, ...]:
    """Return the ships whose number grows in each period, once any early ones have left."""
    assert fate.period
    world = World(pattern)

    def ships_after(generations: int) -> Counter[str]:
        world.step(generations)
        orbits = [found.orbit for found in finish(objects_in(world.snapshot()))]
        return Counter(each.apgcode for each in orbits if each.apgcode and (each.dx or each.dy))

    before = ships_after(WARM_UP)
    made = ships_after(PERIODS_COUNTED * fate.period) - before
    return tuple(sorted(code for code, count in made.items() if count >= PERIODS_COUNTED - 1))


def without_repeats(library: Iterable[Entry]) -> list[Entry]:
    """Keep one entry for each object. Its later names become aliases."""
    kept: dict[tuple[str, str], Entry] = {}
    for entry in library:
        key = (entry.rule, entry.apgcode or entry.rle)
        first = kept.get(key)
        later_names = (entry.name, *entry.aliases)
        kept[key] = replace(first, aliases=first.aliases + later_names) if first else entry
    return list(kept.values())


def check_links_survive(library: list[Entry], released: Iterable[Entry]) -> None:
    starts = {entry.id: (entry.rule, entry.at, entry.rle) for entry in library}
    if len({key_of(entry.id) for entry in library}) < len(library):
        raise click.ClickException("Two entries have the same name.")
    lost = [old.id for old in released if starts.get(old.id) != (old.rule, old.at, old.rle)]
    if lost:
        raise click.ClickException(f"Links to these would break: {', '.join(lost)}.")


def id_for(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", name.lower().replace("'", "")))


def _capitalised(name: str) -> str:
    """Names like "p30 gun" and "x66" keep their small letter."""
    return name if re.match(r".\d", name) else name[0].upper() + name[1:]


def _letters_first(entry: Entry) -> tuple[bool, str]:
    return entry.id[0].isdigit(), entry.id


if __name__ == "__main__":
    main()
