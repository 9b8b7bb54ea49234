"""Edits, seeks, undo and links on a real timeline, against a model that keeps every generation."""

import tempfile
from pathlib import Path
from urllib.parse import parse_qsl

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from engine.jobs import finish
from engine.steppers import Resources
from engine.timeline import Timeline
from engine.world import World
from tests.support import fuzzing, reference
from tests.support.cells import alive
from webapp.protocol.edits import AnyEdit
from webapp.sharing import links
from webapp.sharing.link_store import LinkStore

BIRTHS = {"B3/S23": (3,), "B36/S23": (3, 6)}
R_PENTOMINO = reference.picture(".oo oo. .o.")
TURNS = {
    "none": lambda x, y, width, height: (x, y),
    "clockwise": lambda x, y, width, height: (height - 1 - y, x),
    "anticlockwise": lambda x, y, width, height: (y, width - 1 - x),
    "flip-x": lambda x, y, width, height: (width - 1 - x, y),
    "flip-y": lambda x, y, width, height: (x, height - 1 - y),
}

near = st.integers(-5, 5)
sides = st.integers(1, 8)


class Story:
    """The cells and rule at each generation, and the generations at which there were edits."""

    def __init__(self, moments, edited, made_at=0):
        self.moments, self.edited, self.made_at = moments, edited, made_at
        self.before_carry = {}  # by lift and generation, where a carry is the last edit there

    def at(self, generation):
        while len(self.moments) <= generation:
            cells, rule = self.moments[-1]
            self.moments.append((reference.step(cells, BIRTHS[rule]), rule))
        return self.moments[generation]


class TimeTravel(RuleBasedStateMachine):
    # So little memory for checkpoints that most of them are dropped.
    RESOURCES = Resources(memory=40_000)

    def __init__(self):
        super().__init__()
        self.entries = [(0, msgspec.convert({"kind": "load", "text": "b2o$2o$bo!"}, AnyEdit))]
        self.stories = [Story([(R_PENTOMINO, "B3/S23")], [0])]
        self.undone = self.generation = 0
        self.lifted = 0, 0, 0, 3, 2
        self.restore()

    @property
    def story(self):
        return self.stories[-1 - self.undone]

    @property
    def cells(self):
        return self.story.at(self.generation)[0]

    def edit(self, fields, cells, rule=None):
        edit, made_at = msgspec.convert(fields, AnyEdit), self.generation
        finish(self.timeline.edit(edit))
        rule = rule or self.story.at(made_at)[1]
        self.generation = now = 0 if edit.starts_afresh else made_at
        edited = [generation for generation in self.story.edited if generation < now]
        story = Story([*self.story.moments[:now], (cells, rule)], [*edited, now], made_at)
        story.before_carry = {key: c for key, c in self.story.before_carry.items() if key[1] < now}
        kept = len(self.stories) - self.undone
        self.stories[kept:], self.entries[kept:], self.undone = [story], [(made_at, edit)], 0

    @rule(points=st.sets(st.tuples(near, near), min_size=1), state=st.integers(0, 1))
    def stroke(self, points, state):
        flat = [number for point in points for number in point]
        fields = {"kind": "stroke", "x": "0", "y": "0", "state": state, "points": flat}
        self.edit(fields, self.cells | points if state else self.cells - points)

    def select(self, left, top, width, height):
        area = [str(edge) for edge in (left, top, left + width - 1, top + height - 1)]
        box = {(left + x, top + y) for x in range(width) for y in range(height)}
        return area, self.cells & box

    @rule(left=near, top=near, width=sides, height=sides, outside=st.booleans())
    def erase(self, left, top, width, height, outside):
        area, inside = self.select(left, top, width, height)
        fields = {"kind": "erase", "area": area, "outside": outside}
        self.edit(fields, inside if outside else self.cells - inside)

    @rule(
        left=near, top=near, width=sides, height=sides, to=near, turn=st.sampled_from(list(TURNS))
    )
    def move(self, left, top, width, height, to, turn):
        area, inside = self.select(left, top, width, height)
        turned = [TURNS[turn](x - left, y - top, width, height) for x, y in inside]
        fields = {"kind": "move", "area": area, "left": str(to), "top": str(-to), "turn": turn}
        self.edit(fields, self.cells - inside | {(x + to, y - to) for x, y in turned})

    @rule(corner=st.tuples(near, near), width=sides, height=sides)
    def lift(self, corner, width, height):
        self.lifted = len(self.entries) + self.generation, *corner, width, height

    @rule(dx=near, dy=near, steps=st.integers(0, 3), mirrored=st.booleans(), discards=st.booleans())
    def carry(self, dx, dy, steps, mirrored, discards):
        lift, left, top, width, height = self.lifted
        # The cells from before the carry that this one revises, if there is one.
        before = self.story.before_carry.get((lift, self.generation), self.cells)
        area, _ = self.select(left, top, width, height)
        inside = {(x, y) for x, y in before if 0 <= x - left < width and 0 <= y - top < height}
        middle_x, middle_y = left + (width - 1) // 2, top + (height - 1) // 2
        turned = [(x - left, y - top) for x, y in inside]
        for turn in ["flip-x"] * mirrored + ["clockwise"] * steps:
            turned = [TURNS[turn](x, y, width, height) for x, y in turned]
            width, height = (height, width) if turn == "clockwise" else (width, height)
        left, top = middle_x - (width - 1) // 2 + dx, middle_y - (height - 1) // 2 + dy
        landed = set() if discards else {(left + x, top + y) for x, y in turned}
        fields = {"kind": "carry", "lift": lift, "area": area, "pose": [steps, mirrored]}
        fields |= {"dx": str(dx), "dy": str(dy), "discards": discards}
        self.edit(fields, before - inside | landed)
        self.story.before_carry[lift, self.generation] = before

    @rule(left=near, top=near)
    def stamp(self, left, top):
        fields = {"kind": "stamp", "text": "$2b2o$b2o$2bo!", "left": str(left), "top": str(top)}
        self.edit(fields, self.cells | {(x + left, y + top) for x, y in R_PENTOMINO})

    @rule(text=st.sampled_from(list(BIRTHS)))
    def change_rule(self, text):
        self.edit({"kind": "rule", "rule": text}, self.cells, text)

    @rule(load=st.booleans())
    def start_afresh(self, load):
        if load:
            self.edit({"kind": "load", "text": "b2o$2o$bo!"}, R_PENTOMINO, "B3/S23")
        else:
            self.edit({"kind": "clear"}, set())

    @rule(generation=st.integers(0, 40))
    def seek(self, generation):
        finish(self.timeline.seek(generation))
        self.generation = generation

    @rule(by=st.sampled_from([1, -1]))
    def step(self, by):
        self.seek(max(0, self.generation + by))

    @precondition(lambda self: self.undone < len(self.stories) - 1)
    @rule()
    def undo(self):
        finish(self.timeline.undo())
        self.generation = self.story.made_at
        self.undone += 1

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        finish(self.timeline.redo())
        self.undone -= 1
        self.generation = self.story.edited[-1]

    @rule()
    def restore(self):
        self.timeline = Timeline(self.RESOURCES)
        finish(self.timeline.recall(self.entries, self.undone))
        finish(self.timeline.seek(self.generation))

    @rule()
    def follow_a_link(self):
        with tempfile.TemporaryDirectory() as folder:
            store = LinkStore(Path(folder))
            start = finish(self.timeline.start_of(self.timeline.running))
            path = links.path_for(start, store, links.Opening(self.generation))
            reading, opening = links.open_link(dict(parse_qsl(path[1:])), store)
        world = World(reading.pattern)
        assert world.generation == max(g for g in self.story.edited if g <= self.generation)
        world.step(opening.generation - world.generation)
        self.check(world)

    @invariant()
    def agrees_with_the_model(self):
        self.check(self.timeline.world)
        for generation, population in self.timeline.plot.populations.points:
            assert population == len(self.story.at(generation)[0])

    def check(self, world):
        assert world.generation == self.generation
        assert (alive(world.cells()), str(world.rule)) == self.story.at(self.generation)


TestTimeTravel = TimeTravel.TestCase
TestTimeTravel.settings = settings(max_examples=fuzzing.sample(60), stateful_step_count=40)
