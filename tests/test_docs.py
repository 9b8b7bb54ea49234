"""The examples in the README and the docs do what they say."""

import html
import json
import os
import re
import shlex
import string
import subprocess
from importlib.util import find_spec
from urllib.parse import quote, urlsplit
from urllib.request import urlopen

import pytest

from engine import formats, library
from engine.rules import parse_rule
from tests.support.server import PETRI, ROOT
from webapp.cli import petri

PAGES = {path: path.read_text() for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TEXT = "\n".join(PAGES.values())


def blocks(language: str) -> list:
    return [
        pytest.param(block, id=f"{path.stem}-{number}")
        for path, text in PAGES.items()
        for number, block in enumerate(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))
    ]


@pytest.mark.parametrize("code", blocks("python"))
def test_python(code, tmp_path, monkeypatch):
    assert "assert" in code
    monkeypatch.chdir(tmp_path)
    exec(code if "import engine" in code else f"import engine\n{code}", {})


@pytest.mark.parametrize("session", blocks("console"))
def test_commands(session, tmp_path):
    formats.save(library.find("gosper-glider-gun").pattern(), tmp_path / "gun.rle")
    command, _, shown = session.removeprefix("$ ").partition("\n")
    printed = subprocess.run(
        command.replace("petri ", f"{shlex.join(PETRI)} "),
        shell=True,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    printed, shown = (re.sub(r'(seconds"?:? +)[\d.e-]+', r"\1", text) for text in (printed, shown))
    assert printed == shown or not shown
    assert all((tmp_path / name).stat().st_size for name in re.findall(r"-o (\S+)", command))


def test_example_links_open(server):
    """Each address of Petri's, whole or as `/?query`, but for those of files that a user brings."""
    start = r"(?:http://127\.0\.0\.1:8323|(?<=`)(?=/(?:embed)?\?))"
    addresses = set(re.findall(start + r'(/[^\s`">)]*)', html.unescape(TEXT)))
    addresses = {each for each in addresses if not re.search(r"=file:|=<|QUERY|=$", each)}
    assert len(addresses) >= 20
    for address in addresses:
        link = urlsplit(quote(address, safe=string.punctuation))
        with urlopen(f"{server.url}{link.path}?{link.query}") as answer:
            assert not link.fragment or f'id="{link.fragment}"' in answer.read().decode(), address
        if link.query and link.path != "/learn":
            with urlopen(f"{server.url}/api/link?{link.query}") as answer:
                assert json.load(answer)["pattern"]["population"] != "0", address


def test_commands_that_are_not_run_have_real_options():
    commands = re.findall(r"(?m)(?:^|`)petri ([^`#\n]*(?:\n +\[.*)?)", TEXT)
    assert len(commands) >= 20
    for line in commands:
        name = re.match(r"\[?([a-z][a-z-]*)", line)
        command = petri.commands[name[1] if name else "serve"]
        options = {option for parameter in command.params for option in parameter.opts}
        assert set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", line)) <= options, line


def test_make_targets_and_tools_exist():
    targets = re.findall(r"(?m)^([a-z-]+):", (ROOT / "Makefile").read_text())
    named = re.findall(
        r"(?m)(?:^|`|=1 )make ([a-z][a-z-]*(?: [a-z][a-z-]*)*)(?=`|$|  | ARGS)", TEXT
    )
    assert {"run", "test"} <= set(" ".join(named).split()) <= set(targets)
    assert all(find_spec(module) for module in re.findall(r"\btools\.\w+", TEXT))


def test_the_index_lists_every_page():
    index = PAGES[ROOT / "docs/README.md"]
    pages = [path.name for path in ROOT.glob("docs/*.md") if path.name != "README.md"]
    assert [name for name in pages if f"]({name})" not in index] == []


@pytest.mark.parametrize(("page", "row"), [("rules", r"\| [^|`]+ \| "), ("worlds", r"\| ")])
def test_the_rules_in_tables_are_read(page, row):
    rules = re.findall(rf"(?m)^{row}`([A-Z0-9][^`]*)` \|", PAGES[ROOT / f"docs/{page}.md"])
    rules = [text.replace(r"\|", "|") for text in rules]  # as a table must write it
    assert len(rules) >= 5
    for text in set(rules) - {"Langtons-Loops"}:  # that one needs its file
        assert parse_rule(str(parse_rule(text))) == parse_rule(text)


def test_cross_references_lead_somewhere():
    for path, text in PAGES.items():
        for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), (path.name, file)
            titles = re.findall(r"(?m)^#+ (.*)", PAGES.get(target, "").lower())
            anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
            assert not heading or heading in anchors, (path.name, file, heading)
