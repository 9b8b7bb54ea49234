"""What chats and forums show for a link: a few words, and a picture."""

from contextlib import suppress
from dataclasses import dataclass, replace

from engine.credits import shown_comment, shown_name
from engine.errors import LimitError
from engine.export import CARD, Scene, running
from engine.jobs import Compiling, Job, holding, within
from engine.kinds import draw, kind_of
from engine.numbers import written
from engine.pattern import Pattern
from engine.rules import name_of
from engine.scripts import prose_in
from engine.sentences import paragraph, tr
from engine.steppers import Resources
from engine.world import World
from webapp.challenges.goals import parse_goal
from webapp.protocol.challenges import Challenge
from webapp.sharing import framing
from webapp.sharing.links import Opening

_ABOUT_PETRI = tr("Watch, draw and share Conway's Game of Life on an infinite plane.")
STEPPING_SECONDS = 2.0
_FRAMING_SECONDS = 1.0
_MOST_ROWS = 550  # of a one-dimensional world: what a card has room for
_RESOURCES = Resources(memory=128 << 20, threads=1)


@dataclass(frozen=True)
class Summary:
    title: str = "Petri"
    description: str = _ABOUT_PETRI


def summarise(start: Pattern, opening: Opening) -> Summary:
    """Describe a board without running it."""
    if opening.challenge:
        return _summary_of_challenge(opening.challenge, start)
    rule, generation = name_of(start.rule) or start.rule, written(opening.generation or 0)
    description = paragraph(
        start.author and tr("By {author}.", author=start.author),
        tr("{rule}, generation {generation}.", rule=rule, generation=generation),
        *map(shown_comment, prose_in(start.comments)[:10]),
    )
    return Summary(shown_name(start.name) or tr("A board in Petri"), description)


def _summary_of_challenge(challenge: Challenge, start: Pattern) -> Summary:
    rule = name_of(start.rule) or start.rule
    if not challenge.goal:
        return Summary(challenge.ask, tr("A question in Petri, under the rule {rule}.", rule=rule))
    task = parse_goal(challenge.goal).task
    description = paragraph(tr("A challenge in Petri, under the rule {rule}.", rule=rule), task)
    if challenge.answer is not None:
        description = tr("An answer to a challenge. Open it, and Petri checks it.")
    return Summary(challenge.ask or task, description)


def picture(start: Pattern, opening: Opening) -> Job[tuple[bytes, bool]]:
    """Return a PNG file of as late a generation as time allows, and whether it is the one asked."""
    # What becomes of a board might answer its question.
    generation = start.generation if opening.challenge else opening.generation or 0
    world, top_row = World(start, _RESOURCES), start
    rows = min(kind_of(start.rule).picture.generations_shown, _MOST_ROWS)

    def advance() -> Job[None]:
        nonlocal top_row
        yield from world.advance(max(0, generation - rows + 1 - start.generation))
        top_row = world.snapshot()
        yield from world.advance(generation - world.generation)

    if generation > start.generation:
        with suppress(LimitError):
            yield Compiling(start.rule)
            world.prepare()  # compiling happens once, and is not the link's fault
            yield from within(STEPPING_SECONDS, holding(world.nbytes, advance()))
    reached = world.generation
    if reached - rows < top_row.generation < reached:
        world.restore(top_row)
    scene = running(world, reached, reached, dark=True)
    scene = yield from holding(world.nbytes, _framed(scene, opening))
    card = yield from holding(world.nbytes, draw(scene, CARD))
    return card, reached == generation


def _framed(scene: Scene, opening: Opening) -> Job[Scene]:
    """Frame the link's view if that shows anything, and otherwise the pattern."""
    pattern = yield from scene.pattern_at(scene.last)
    view = framing.view_of(opening, pattern.rule)
    with suppress(LimitError):
        if view and (shown := pattern.cells.cropped(view).bounds):
            # On other lattices a box is a parallelogram, much wider than the view that it covers.
            is_square = pattern.rule.lattice.flat.is_square
            return replace(scene, area=view if is_square else shown.grown(1))
        return (yield from within(_FRAMING_SECONDS, framing.without_escaped_ships(scene))) or scene
    return scene
