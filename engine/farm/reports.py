"""A census as text: a table for people, and files for programs."""

import csv
import io
import json
import re
from collections.abc import Callable
from hashlib import md5
from html import escape
from importlib.metadata import version
from typing import NamedTuple

from engine.farm.finds import find_of
from engine.farm.result import Census
from engine.numbers import counted
from engine.rules import Rule
from engine.rules.generations import Generations
from engine.soups.tally import LIFESPAN_STEP, MOST_SAMPLES

_HEADINGS = ("Count", "Name", "Kind", "First soup", "apgcode")
_LONGEST_TOLD = 3


class _Row(NamedTuple):
    number: int
    name: str
    sort: str
    soup: int
    apgcode: str


def table_of(census: Census) -> str:
    """Return a census for a terminal, the commonest objects first."""
    rows = [_HEADINGS, *_texts(census)]
    count, name, sort, soup, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    layout = f"{{:>{count}}}  {{:<{name}}}  {{:<{sort}}}  {{:>{soup}}}  {{}}"
    table = "\n".join(layout.format(*row) for row in rows) if census.counts else ""
    return "\n\n".join(filter(None, [_title(census), table, "\n".join(_remarks(census))]))


def html_of(census: Census) -> str:
    """Return a census for a notebook."""
    rows = [
        "".join(f"<{tag}>{escape(text)}</{tag}>" for text in row)
        for tag, row in [("th", _HEADINGS), *(("td", row) for row in _texts(census))]
    ]
    title, *remarks = (f"<p>{escape(line)}</p>" for line in [_title(census), *_remarks(census)])
    return f"{title}<table><tr>{'</tr><tr>'.join(rows)}</tr></table>{''.join(remarks)}"


def json_of(census: Census) -> str:
    """Return a census's fields as one line."""
    return json.dumps(census.as_json()) + "\n"


def csv_of(census: Census) -> str:
    """Return a row for each kind, with its first seed, and one for each unresolved soup."""
    # A spreadsheet would take such a seed for a formula.
    root = f"'{census.root}" if census.root.lstrip().startswith(tuple("=+-@")) else census.root
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["apgcode", "count", "name", "kind", "seed"])
    for row in _rows(census):
        writer.writerow([row.apgcode, row.number, row.name, row.sort, f"{root}{row.soup}"])
    writer.writerows(["", 1, "", "unresolved soup", f"{root}{soup}"] for soup in census.unresolved)
    return text.getvalue()


def haul_of(census: Census) -> str:
    """Return a census as apgsearch writes one for Catagolue, but without a proof of work."""
    counts, samples = census.counts | census.notable, census.samples | census.notable_samples
    if census.unresolved:
        counts["PATHOLOGICAL"] = len(census.unresolved)
        samples["PATHOLOGICAL"] = census.unresolved[:MOST_SAMPLES]
    codes = sorted(counts, key=lambda code: -counts[code])
    lines = [
        "unauthenticated",
        f"@VERSION petri-{version('petri-life')}",
        f"@MD5 {md5(census.root.encode(), usedforsecurity=False).hexdigest()}",
        f"@ROOT {census.root}",
        f"@RULE {_catagolue_name(census._rule)}",
        f"@SYMMETRY {census.symmetry}",
        f"@NUM_SOUPS {census.soups}",
        f"@NUM_OBJECTS {sum(counts.values())}",
        "",
        "@CENSUS TABLE",
        *(f"{code} {counts[code]}" for code in codes),
        "",
        "@SAMPLE_SOUPIDS",
        *(" ".join([code, *map(str, samples[code])]) for code in codes),
    ]
    return "\n".join(lines) + "\n"


WRITERS: dict[str, Callable[[Census], str]] = {".json": json_of, ".csv": csv_of, ".txt": haul_of}


def _catagolue_name(rule: Rule) -> str:
    if isinstance(rule, Generations):
        return f"g{rule.states}{_catagolue_name(rule.base)}"
    text = str(rule)
    return text.replace("/", "").lower() if re.fullmatch(r"B[^/]*/S[^/]*", text) else text


def _rows(census: Census) -> list[_Row]:
    finds = {code: find_of(code, census._rule) for code in census.counts}
    return [
        _Row(census.counts[code], find.name, find.sort, census.samples[code][0], code)
        for code, find in finds.items()
    ]


def _texts(census: Census) -> list[tuple[str, ...]]:
    return [(f"{it.number:,}", it.name, it.sort, str(it.soup), it.apgcode) for it in _rows(census)]


def _title(census: Census) -> str:
    objects, kinds = sum(census.counts.values()), len(census.counts)
    return (
        f"{counted(census.soups, 'soup')} of {census.rule} in {census.symmetry}, from the root "
        f"{census.root}, left {counted(objects, 'object')} of {counted(kinds, 'kind')}."
    )


def _remarks(census: Census) -> list[str]:
    def seeds(soups: list[int]) -> str:
        more = ["..."] if len(soups) > MOST_SAMPLES else []
        return ", ".join([f"{census.root}{soup}" for soup in soups[:MOST_SAMPLES]] + more)

    lines = [
        f"Long-lived: {seeds([each['soup']])}, about {counted(each['generations'], 'generation')}."
        for each in census.longest[:_LONGEST_TOLD]
        if each["generations"] > LIFESPAN_STEP  # which is what even the briefest is rounded up to
    ]
    if census.soups and not (census.counts or census.unresolved):
        lines.insert(0, "Every soup died out.")
    for code, count in census.notable.items():
        lines.append(f"{code}: {counted(count, 'soup')} ({seeds(census.notable_samples[code])}).")
    if soups := census.unresolved:
        rest = " JSON and CSV list them all." if len(soups) > MOST_SAMPLES else ""
        lines.append(f"Unresolved: {counted(len(soups), 'soup')} ({seeds(soups)}).{rest}")
    return lines
