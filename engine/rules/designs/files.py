"""A design as a .rule file: a @DESIGN section, which Golly skips, and a @TABLE, which it runs.

A file counts as a design only while its table is the one written here, so for version 1 that
must never change.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from hashlib import sha256
from itertools import product

import msgspec

from engine.errors import RuleError
from engine.rules.designs.design import Clause, Design
from engine.rules.rule import Colour
from engine.rules.tree_files import colour_lines, rule_file
from engine.sentences import tr

_GOLLY_NEIGHBOURHOODS = {"moore": "Moore", "von neumann": "vonNeumann", "hexagonal": "hexagonal"}
_LISTS = ("states", "clauses")


def read_design(text: str) -> Design:
    """Return the design in the text of a @DESIGN section."""
    try:
        return msgspec.json.decode(text, type=Design)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if "$.version" in str(error):
            raise RuleError(tr("its design is from a later version of Petri")) from None
        raise RuleError(tr("its design is damaged ({error})", error=str(error)[:200])) from None


def notation_of(design: Design) -> str:
    """Return a name that suits a file, and that no notation or well-known rule has."""
    name = unicodedata.normalize("NFKD", design.name)
    words = re.findall(r"[A-Za-z0-9]+", name.encode("ascii", "ignore").decode())
    if words and words[-1].lower() == "rule":
        words.pop()
    # Rule files are known by name, so names that differ only in what ASCII lacks must stay apart.
    lost = "".join(letter for letter in name if letter.isalpha() and not letter.isascii())
    digest = [sha256(lost.encode()).hexdigest()[:6]] if lost else []
    return "-".join([*(words or ["My"]), *digest, "rule"])


def colours_of(design: Design) -> tuple[Colour, ...]:
    """Return the colours of the states from 1 on."""
    channels = (bytes.fromhex(state.colour) for state in design.states)
    return tuple((red, green, blue) for red, green, blue in channels)


def write_design(design: Design) -> str:
    """Return a design's rule file. With chance it has no table, since Golly has no chance."""
    names = (" ".join(re.findall(r"\w+", state.name)) for state in design.states)
    sections = {
        "DESIGN": _design_lines(design),
        "TABLE": table_lines(design),
        "COLORS": colour_lines(colours_of(design)),
        "NAMES": [f"{state} {name}" for state, name in enumerate(names, 1) if name],
    }
    return rule_file(notation_of(design), sections)


def _design_lines(design: Design) -> list[str]:
    """Return JSON with a line for each state and each clause."""
    fields = msgspec.to_builtins(design)
    head = _json({name: value for name, value in fields.items() if name not in _LISTS})
    lists = (f'"{name}": [\n' + ",\n".join(map(_json, fields[name])) + "\n]" for name in _LISTS)
    text = ",\n".join([head.removesuffix("}"), *lists]) + "}"
    return list(filter(None, text.splitlines()))


def _json(value: object) -> str:
    """Write JSON whose strings hold nothing that means something in a rule file or a forum post."""

    def escaped(string: re.Match[str]) -> str:
        return re.sub(r"[#@`<>&\[\]=]|(?<= ) ", lambda sign: f"\\u{ord(sign[0]):04x}", string[0])

    return re.sub(r'"(?:\\.|[^"\\])*"', escaped, json.dumps(value))


def table_lines(design: Design) -> list[str]:
    """Return the lines of a @TABLE section. As with clauses, the first that matches wins."""
    if design.has_chance:
        return []
    states, neighbours = len(design.states) + 1, len(design.places)
    variables: dict[str, str] = {}

    def one_of(choices: list[int], place: int) -> str:
        """A variable has one value throughout a line, so each place needs its own."""
        if len(choices) == 1:
            return str(choices[0])
        name = f"s{''.join(map(str, choices))}_{place}"
        variables[name] = f"var {name}={{{','.join(map(str, choices))}}}"
        return name

    transitions = [
        ",".join([*(one_of(each, place) for place, each in enumerate(row)), str(clause.becomes)])
        for clause in design.clauses
        for row in _rows(clause, states, neighbours)
    ]
    return [
        f"n_states:{states}",
        f"neighborhood:{_GOLLY_NEIGHBOURHOODS[design.neighbourhood]}",
        "symmetries:permute",
        *variables.values(),
        *(transitions or [",".join("0" * (neighbours + 2))]),  # Golly needs at least one
    ]


def _rows(clause: Clause, states: int, neighbours: int) -> Iterator[list[list[int]]]:
    """Yield each way to match a clause, as the states allowed to the cell and to each neighbour."""
    cell = list(range(states)) if clause.was is None else [clause.was]
    allowed = clause.allowed(neighbours)
    # A state without an upper bound takes its least places, and may fill the spare ones too.
    capped = [state for state, counts in allowed.items() if neighbours not in counts]
    spare = [state for state in range(states) if state not in capped]
    choices = [
        sorted(counts)[: None if state in capped else 1] for state, counts in allowed.items()
    ]
    for counts in product(*choices):
        fixed = [[state] for state, n in zip(allowed, counts, strict=True) for _ in range(n)]
        left = neighbours - len(fixed)
        if left == 0 or (left > 0 and spare):
            yield [cell, *fixed, *[spare] * left]
