"""The routes that list rules, and check one that is being typed."""

import os

from flask import Blueprint, Response, request

from engine.errors import PetriError
from engine.rules import RuleFiles, parse_rule
from engine.rules.names import NAMED
from engine.sentences import english
from webapp.protocol import descriptions
from webapp.protocol.api import CheckedRule, RuleCatalogue, RulePreset, RuleProblem, RuleRequest
from webapp.routes.computing import compute, in_one_slice
from webapp.routes.messages import answer, decoded
from webapp.routes.services import services

routes = Blueprint("rules", __name__)


@routes.post("/api/rule")
def check() -> Response:
    body, files = request.get_data(), services().rule_files
    return answer(compute(in_one_slice(lambda: _check(body, files))))


def _check(body: bytes, files: RuleFiles) -> CheckedRule | RuleProblem:
    # A half-typed rule is no failure of the request, and must not fill the browser's console.
    try:
        typed = decoded(body, RuleRequest)
        rule = parse_rule(typed.text, files.including(*typed.sources))
        return CheckedRule(descriptions.rule(rule), problem=None)
    except PetriError as error:
        return RuleProblem(rule=None, problem=str(error))


@routes.get("/api/rules")
def catalogue() -> Response:
    folder = services().settings.rules_dir
    # A file's name need not be valid UTF-8, and JSON must.
    files = [os.fsencode(file.stem) for file in folder.glob("*.rule")] if folder else []
    presets = [RulePreset(it.name, it.notation, it.description) for it in NAMED if it.description]
    names = [english(it.name) for it in NAMED]  # as they are typed
    return answer(RuleCatalogue(presets, names, sorted(f.decode(errors="replace") for f in files)))
