"""Taking cells off a board: as a link, a pattern file or a picture. The board stays where it is."""

from dataclasses import replace

from msgspec import structs

from engine import export, formats
from engine.errors import PetriError
from engine.jobs import Job
from engine.kinds import draw
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.sentences import tr
from engine.timeline import Timeline
from webapp.board.carrying import present_carry
from webapp.board.comparison_run import Twin
from webapp.challenges.judge import goal_of
from webapp.protocol import commands
from webapp.protocol.challenges import Challenge
from webapp.sharing import links
from webapp.sharing.challenge_links import with_words_of
from webapp.sharing.framing import without_escaped_ships
from webapp.sharing.link_store import LinkStore


def link(
    timeline: Timeline, command: commands.Share, twin: Twin | None, store: LinkStore
) -> Job[str]:
    """Return the path of a link to a board, or "" if that needs storing and may not be."""
    start = yield from _excerpt(timeline, command)
    comparison = None
    if twin and not (command.area or command.challenge):
        comparison = yield from twin.for_link(timeline, start.generation)
    opening = links.Opening(
        timeline.world.generation,
        command.x,
        command.y,
        command.zoom,
        command.speed,
        command.play,
        comparison,
        command.w,
        command.h,
    )
    if command.challenge:
        start = formats.read_stored(command.posed_on) if command.posed_on else start
        start = with_words_of(start, command.challenge)
        opening = yield from _asking(command.challenge, start, opening)
    if not command.store:
        return links.query_for(start, opening) or ""
    return (yield from links.making_path(start, store, opening))


def _asking(challenge: Challenge, start: Pattern, opening: links.Opening) -> Job[links.Opening]:
    """Open at the start and paused, since the run might be the answer."""
    if challenge.goal:
        goal = yield from goal_of(challenge, start)  # so that every link made can be played
        return links.Opening(challenge=structs.replace(challenge, goal=str(goal)))
    # The view of a later generation would tell where the cells have gone.
    kept = opening if opening.generation == start.generation else links.Opening(speed=opening.speed)
    return replace(kept, play=False, challenge=challenge)


def pattern_file(timeline: Timeline, command: commands.Write) -> Job[str]:
    """Return the text of a pattern file."""
    if command.carried and (carry := present_carry(timeline)):
        before = yield from timeline.before_edit()
        pattern = _taken_from(before, carry.layers(before).carried).confined()
    else:
        pattern = yield from _excerpt(timeline, command)
    if command.suffix is None:
        return formats.compact(pattern)
    return formats.write(pattern, command.suffix)


def assessment(timeline: Timeline, command: commands.Assess) -> Job[str]:
    """Return what there is to know about a pattern file before choosing it."""
    pattern = yield from _excerpt(timeline, command)
    return formats.assess(pattern, command.suffix)


def picture(timeline: Timeline, command: commands.Export) -> Job[bytes]:
    """Return a picture or an animation. It follows the board's story, so edits show."""
    image = export.image_format(command.suffix)
    first = last = timeline.running.begins if command.start else timeline.world.generation
    if image.animated:
        first = int(command.first or first)
        last = int(command.last or first)
    if first < timeline.span[0]:
        raise PetriError(tr("This board begins at generation {first:,}.", first=timeline.span[0]))
    replay = timeline.aside()
    replay.enter(timeline.running, timeline.world.snapshot())

    def pattern_at(generation: int) -> Job[Pattern]:
        pattern = yield from replay.pattern_at(timeline.latest, generation)
        return pattern.credited(command.name, command.author, command.comment)

    area = command.area.box if command.area else None
    begins = timeline.running.kind_begins
    scene = export.Scene(pattern_at, first, last, area, command.dark, begins)
    if command.without_escaped and not area:
        scene = yield from without_escaped_ships(scene)
    return (yield from draw(scene, image))


def _excerpt(timeline: Timeline, command: commands.Excerpt) -> Job[Pattern]:
    if command.start:
        pattern = yield from timeline.start_of(timeline.running)
    else:
        pattern = timeline.world.snapshot()
    if command.area:
        pattern = _taken_from(pattern, pattern.cells.cropped(command.area.box))
    return pattern.credited(command.name, command.author, command.comment)


def _taken_from(whole: Pattern, cells: Quadtree) -> Pattern:
    """Return some cells on their own, at the first generation in which the rule acts as now."""
    return Pattern(cells, whole.rule, whole.generation % (whole.rule.cycle or 1))
