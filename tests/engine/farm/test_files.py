"""A census's reports, and the file that it resumes from."""

import csv
from dataclasses import replace

import pytest

import engine
from engine.farm import resume
from engine.farm.reports import csv_of, haul_of
from tests.support.server import ROOT

SAMPLE = ROOT / "tests/webapp/saved/version-1.census"


def test_csv_and_haul():
    census = engine.census(12, root="=abc")
    rows = list(csv.DictReader(csv_of(census).splitlines()))
    assert {row["apgcode"]: int(row["count"]) for row in rows} == census.counts
    assert rows[0]["seed"].startswith("'=abc")

    head, table, samples = haul_of(engine.census(12, root="abc")).strip().split("\n\n")
    fields = dict(line.split() for line in head.splitlines()[1:])
    assert fields["@MD5"] == "900150983cd24fb0d6963f7d28e17f72"  # RFC 1321's, of "abc"
    assert [fields[name] for name in ("@RULE", "@SYMMETRY", "@NUM_SOUPS")] == ["b3s23", "C1", "12"]
    counts = [int(line.split()[1]) for line in table.splitlines()[1:]]
    assert (sum(counts), counts) == (int(fields["@NUM_OBJECTS"]), sorted(counts, reverse=True))
    assert max(len(line.split()) for line in samples.splitlines()) == 1 + 10


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version":1', '"version":2', "later Petri"),
        ('"petri-census"', '"other"', "not a file that --resume wrote"),
        ('"soups":3', '"soups":-3', "damaged"),
        ('"samples":{"xp2_7"', '"samples":{"xs4_252"', "damaged"),
        ("}\n", "", "damaged"),
    ],
)
def test_a_file_that_cannot_be_resumed_is_refused(tmp_path, old, new, cause):
    assert old in SAMPLE.read_text()
    (tmp_path / "saved.json").write_text(SAMPLE.read_text().replace(old, new))
    with pytest.raises(ValueError, match=cause):
        resume.load(tmp_path / "saved.json")


def test_csv_has_the_seed_of_every_unresolved_soup():
    census = replace(engine.census(1, root="k_"), soups=30, unresolved=list(range(1, 30)))
    rows = [row for row in csv.DictReader(csv_of(census).splitlines()) if not row["apgcode"]]
    assert [(row["count"], row["seed"]) for row in rows] == [("1", f"k_{n}") for n in range(1, 30)]
