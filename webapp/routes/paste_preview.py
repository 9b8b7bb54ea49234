"""The route that reshapes a ghost: a pattern that floats over the board until it is stamped."""

from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, Response, request

from engine import formats
from engine.construction import next_phase, previous_phase
from engine.errors import RuleError
from engine.jobs import Job
from engine.kinds import kind_of
from engine.memory import Loan
from engine.pattern import Pattern
from engine.rules import Rule, RuleFiles, parse_rule
from engine.rules.history import History
from engine.rules.life_super import Super
from engine.sentences import tr
from engine.turning import Pose, pose_of, reposed, turned_squares
from engine.view import Box, View
from webapp.protocol.api import GhostPicture, GhostRequest, Reshaped
from webapp.routes.computing import compute
from webapp.routes.messages import answer, decoded

routes = Blueprint("paste_preview", __name__)

_PICTURE_SIDE = 1024


@routes.post("/api/ghost")
def ghost() -> Response:
    return answer(compute(reshape(decoded(request.get_data(), GhostRequest))))


def reshape(ghost: GhostRequest) -> Job[Reshaped]:
    """Turn or advance a ghost, and return its text and a picture of it."""
    with Loan() as loan:
        return (yield from _reshape(ghost, loan))


def _reshape(ghost: GhostRequest, loan: Loan) -> Job[Reshaped]:
    pattern = formats.read_linked(ghost.text).pattern
    loan.keep(pattern.cells)
    yield None
    files = RuleFiles().including(ghost.rule_source)
    board_rule = parse_rule(ghost.shown_under, files) if ghost.shown_under else None
    pattern = kind_of(pattern.rule).as_stamp(pattern, board_rule or pattern.rule)
    before = pattern.cells.bounds or Box(0, 0, 0, 0)
    if ghost.turn.endswith("clockwise"):
        kind_of(pattern.rule).check_rotation(pattern)
    lattice = (board_rule or pattern.rule).lattice.flat
    if lattice.is_square or ghost.turn == "none":
        cells = turned_squares(pattern.cells, pattern.rule, ghost.turn)
    else:
        cells = reposed(pattern.cells, lattice, before, Pose(), pose_of(lattice, ghost.turn))
    pattern = replace(pattern, cells=loan.keep(cells))
    yield None
    if ghost.advance_under:
        rule = parse_rule(ghost.advance_under, files)
        pattern = yield from _advanced(pattern, rule, ghost.backwards)
        loan.keep(pattern.cells)
    cells = pattern.cells
    if pattern.confined() is not pattern:
        # Reading it back would drop whatever now sticks out of its own grid.
        pattern = replace(pattern, rule=pattern.rule.unordered.on(None))
    shown = pattern.under(board_rule) if board_rule else pattern
    box = cells.bounds or before
    view = View.around(box, _PICTURE_SIDE, _PICTURE_SIDE)
    pixels = shown.cells.render(view).tobytes()
    yield None
    return Reshaped(
        text=formats.compact(pattern),
        generation=str(pattern.generation),
        population=str(cells.population),
        width=str(box.width),
        height=str(box.height),
        left=str(box.left),
        top=str(box.top),
        dx=str(box.left - before.left),
        dy=str(box.top - before.top),
        picture=GhostPicture(view.width, view.height, view.scale, pixels),
    )


def _advanced(pattern: Pattern, rule: Rule, backwards: bool) -> Job[Pattern]:
    """Go a phase on or back under a rule. The pattern keeps its own, if that has those states."""
    # A ghost has no place yet, so the edges of the board's grid do not concern it.
    unbounded = None
    with suppress(RuleError):
        unbounded = None if rule.fills_empty_space else rule.unordered.on(None)
    if unbounded is None:
        raise RuleError(tr("This rule needs its whole grid, so place the pattern first."))
    own = pattern.rule
    # A trail never repeats, so only a ghost that has marks and goes forwards leaves one.
    if isinstance(unbounded, History | Super) and (backwards or own.states == 2):
        rule = unbounded = unbounded.base
    phase = yield from (previous_phase if backwards else next_phase)(pattern.under(unbounded))
    keeps_own = own.states >= rule.states and all(
        own.state_under(rule, state) == state for state in range(rule.states)
    )
    # The generation matters only to a rule that differs from one to the next.
    generation = phase.generation if unbounded.cycle == 2 else pattern.generation
    return replace(
        pattern, cells=phase.cells, rule=own if keeps_own else phase.rule, generation=generation
    )
