"""Rules, and reading them from the strings that people write."""

import re
import unicodedata

from engine.errors import RuleError
from engine.rules import (
    counting,
    elementary,
    generations,
    margolus,
    ranged,
    solids,
    two_state,
    von_neumann,
    wireworld,
)
from engine.rules.alternating import alternating
from engine.rules.grids import parse_grid
from engine.rules.history import History
from engine.rules.investigator import Investigator
from engine.rules.life_super import Super
from engine.rules.models import elements, order, sudoku, traffic
from engine.rules.names import NAMED, nearest_names, notation_for
from engine.rules.rule import Rule
from engine.rules.rule_files import RuleFiles, read_rule_file
from engine.sentences import any_of, in_english, tr

__all__ = ["LIFE", "Rule", "RuleFiles", "name_of", "parse_rule", "simplified", "split_order"]

_FAMILIES = (
    wireworld.parse,
    von_neumann.parse,
    History.parse,
    Super.parse,
    Investigator.parse,
    margolus.parse,
    ranged.parse,
    generations.parse,
    two_state.parse,
    counting.parse,
    solids.parse,
    elementary.parse,
    traffic.parse,
    elements.parse,
    sudoku.parse,
)
_MAX_LENGTH = 2000


def parse_rule(text: str, files: RuleFiles | None = None) -> Rule:
    """Return the rule that a string describes, or raise a RuleError that says what is wrong."""
    # A link turns "+" into a space. Only the neighbourhood N+, a MAP and a grid's shift have one.
    typed = unicodedata.normalize("NFKC", text[: _MAX_LENGTH + 1])
    typed = re.sub(r"(?i)(?<=,N) (?=$|[:|])", "+", typed).strip()
    if not typed:
        raise RuleError(tr("The rule is empty. Life is B3/S23."))
    plain, at, ordering = split_order(typed)
    name, colon, suffix = plain.partition(":")
    files = files or RuleFiles()
    try:
        if len(text) > _MAX_LENGTH:
            raise RuleError(tr("it is longer than {most:,} characters", most=_MAX_LENGTH))
        grid = (
            parse_grid(re.sub(r"(?<=[\d*]) (?=\d)", "+", suffix).replace(" ", ""))
            if colon
            else None
        )
        rules = [_find(_unspaced(part), files) for part in _turns_in(name, files)]
        found = alternating(*rules) if len(rules) > 1 else rules[0]
        rule = found.on(grid if colon else found.grid)
        return order.ordered(rule, "".join(ordering.split())) if at else rule
    except RuleError as error:
        raise RuleError(
            tr("The rule {text!r} cannot be run: {error}.", text=typed[:60], error=error)
        ) from None


def split_order(text: str) -> tuple[str, str, str]:
    """Partition a rule string at the "@" of its update order, which is not that of N@."""
    sign = re.search(r"(?i)(?<!,N)(?<!, N)@", text)
    return (text[: sign.start()], "@", text[sign.end() :]) if sign else (text, "", "")


def _turns_in(name: str, files: RuleFiles) -> list[str]:
    """Return the rules that alternate, or else the one."""
    if "|" not in name or name in files.texts or files.in_folder(name):
        return [name]
    return re.split(r" \| |\|", name)


def _unspaced(name: str) -> str:
    return name.replace(" ", "+") if name[:3].upper() == "MAP" else "".join(name.split())


def _find(name: str, files: RuleFiles) -> Rule:
    """Try a file that came with the pattern, then notations, the folder, and well-known names.

    The fallback folder comes last, so that having one changes no rule that could be run without it.
    """
    if name in files.texts:
        return read_rule_file(files.texts[name])
    try:
        if rule := _parse_notation("B3/S23" if name == "Life" else name):
            return rule
    except RuleError:
        if not (files.in_folder(name) or files.in_fallback(name)):
            raise
    if source := files.in_folder(name):
        return read_rule_file(source)
    if rule := _parse_notation(notation_for(name) or ""):
        return rule
    if source := files.in_fallback(name):
        return read_rule_file(source)
    if nearest := nearest_names(name):
        names = in_english(" or ".join(nearest), any_of(nearest))
        raise RuleError(
            tr(
                "it is not a notation or a name that Petri knows. Did you mean {names}? If it has "
                "a .rule file, drop that on the page or give its folder with --rules",
                names=names,
            )
        )
    raise RuleError(
        tr(
            "it is not a notation or a name that Petri knows, such as B3/S23 or HighLife. If it "
            "has a .rule file, drop that on the page or give its folder with --rules"
        )
    )


def _parse_notation(text: str) -> Rule | None:
    return next(filter(None, (parse(text) for parse in _FAMILIES)), None)


def simplified(rule: Rule) -> Rule:
    """Return a rule that is written as a whole table in its usual notation, if it has one."""
    base = rule.unordered
    if not isinstance(base, two_state.TwoState) or not base.whole_table:
        return rule
    notation = two_state.plain_notation(base.table)
    return parse_rule(notation + str(rule).removeprefix(rule.notation)) if notation else rule


def name_of(rule: Rule) -> str | None:
    """Return a rule's well-known name, if it has one."""
    names = (named.name for named in NAMED if named.notation == rule.notation)
    return None if rule.source else next(names, rule.unordered.model_name)


LIFE = parse_rule("B3/S23")
