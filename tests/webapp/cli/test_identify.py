"""What `petri identify` prints."""

import json

from click.testing import CliRunner

import engine
from webapp.cli.identify import identify


def printed(name, *options):
    result = CliRunner().invoke(identify, ["-", *options], input=engine.named(name).dumps(".rle"))
    assert result.exit_code == 0, result.output
    return result.output


def test_an_oscillators_statistics():
    lines = [" ".join(line.split()) for line in printed("Pulsar").splitlines()]
    assert {"Cells 48 to 72", "Heat 42.7", "Volatility 0.73", "Of period 3 64 cells"} <= set(lines)
    fields = json.loads(printed("Pulsar", "--json"))
    assert (fields["stats"]["box"], fields["emits"], fields["growth"]) == ([15, 15], None, None)


def test_a_guns_output():
    assert "1  Glider: c/4 diagonal, going down and right" in printed("Gosper glider gun")
    fields = json.loads(printed("Gosper glider gun", "--json"))
    assert (fields["stats"], fields["emits"], fields["growth"]) == (None, {"xq4_153": 1}, "linear")
