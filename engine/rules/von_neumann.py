"""Von Neumann's 29 states, and the 32 of Nobili and of Hutton, numbered as in Golly.

Arrows carry pulses. Confluent cells join, delay and split them. A pulse that runs into empty ground
sensitizes it, and the bits that follow choose what is built there. Ordinary and special arrows
destroy each other. Where the published definitions are silent, as on a cell that two arms build at
once, the outcomes are those that Golly was seen to give.
"""

from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from engine.rules.rule import Colour, Rule
from engine.rules.trees import Tree, TreeRule, grow_tree, joined_tree
from engine.sentences import tr, tr_context

SIDES = ("E", "N", "W", "S")
HEADINGS = ("right", "up", "left", "down")  # towards those sides

GROUND, S, S0, S1, S00, S01, S10, S11, S000 = range(9)
# Each of these is four states: add a heading.
ORDINARY, EXCITED_ORDINARY, SPECIAL, EXCITED_SPECIAL = 9, 13, 17, 21
# A confluent cell holds two bits: the one that it sends now, and the one that it will send next.
CONFLUENT, SENDS_NEXT, SENDS_NOW = 25, 1, 2
# A crossing is this state plus the bits of the pulses in it.
CROSSING, ACROSS, UPRIGHT = 28, 1, 2

SENSITIZED = range(S, ORDINARY)
ARROWS = range(ORDINARY, CONFLUENT)

# What a sensitized state becomes on reading a 0 and a 1.
_BUILDS = {
    S: (S0, S1),
    S0: (S00, S01),
    S1: (S10, S11),
    S00: (S000, ORDINARY + 2),
    S01: (ORDINARY + 3, SPECIAL),
    S10: (SPECIAL + 1, SPECIAL + 2),
    S11: (SPECIAL + 3, CONFLUENT),
    S000: (ORDINARY, ORDINARY + 1),
}
# Under Hutton's rule, what one that has no arm on it becomes.
_ABANDONED = {S01: S11, S10: SPECIAL, S11: EXCITED_ORDINARY + 2, S000: S000}

_BITS_READ = ("0", "1", "00", "01", "10", "11", "000")
_SENSITIZED_NAMES = (tr("sensitized"), *(tr("sensitized {bits}", bits=bits) for bits in _BITS_READ))
_WAYS = (
    tr_context("heading", "right"),
    tr_context("heading", "up"),
    tr_context("heading", "left"),
    tr_context("heading", "down"),
)
_LEGEND: dict[str, Colour] = {
    **{name: (250, 110 + 12 * n, 20) for n, name in enumerate(_SENSITIZED_NAMES)},
    **{tr("ordinary {way}", way=way): (70, 110, 225) for way in _WAYS},
    **{tr("excited ordinary {way}", way=way): (40, 200, 90) for way in _WAYS},
    **{tr("special {way}", way=way): (220, 60, 60) for way in _WAYS},
    **{tr("excited special {way}", way=way): (215, 90, 230) for way in _WAYS},
    tr("confluent"): (170, 150, 90),
    tr("confluent, about to send"): (30, 190, 190),
    tr("confluent, sending"): (235, 205, 30),
    tr("confluent, sending twice"): (160, 220, 60),
    tr("crossing, sending across"): (90, 200, 250),
    tr("crossing, sending up or down"): (160, 150, 255),
    tr("crossing, sending both ways"): (250, 150, 190),
}


class Port(IntEnum):
    """What a neighbour is to a cell."""

    NOTHING = auto()
    ORDINARY = auto()  # an arrow that points at it, like the next three
    ORDINARY_PULSE = auto()
    SPECIAL = auto()
    SPECIAL_PULSE = auto()
    OUTLET = auto()  # any other arrow
    CONFLUENT_PULSE = auto()


_INWARD = (Port.ORDINARY, Port.ORDINARY_PULSE, Port.SPECIAL, Port.SPECIAL_PULSE)
_PULSES = (Port.ORDINARY_PULSE, Port.SPECIAL_PULSE)

Ports = tuple[Port, ...]  # in the order of SIDES
Seen = tuple[int, frozenset[Port]]  # by an arrow: the state ahead, and its other sides


class Change(NamedTuple):
    """A cell's next state, and the reason in a few words."""

    state: int
    reason: str


def heading_of(arrow: int) -> int:
    """Return the index of the side that an arrow points to."""
    return (arrow - ORDINARY) % 4


@cache
def port_of(side: int, state: int) -> Port:
    """Return what a state on one side of a cell is to that cell."""
    if state in ARROWS:
        is_inward = heading_of(state) == (side + 2) % 4
        return _INWARD[(state - ORDINARY) // 4] if is_inward else Port.OUTLET
    if state > CROSSING:
        sends = (state - CROSSING) & (UPRIGHT if side % 2 else ACROSS)
    else:
        sends = state > CONFLUENT and (state - CONFLUENT) & SENDS_NOW
    return Port.CONFLUENT_PULSE if sends else Port.NOTHING


@dataclass(frozen=True)
class JvN29(TreeRule, Rule):
    """Von Neumann's own rule."""

    @property
    def notation(self) -> str:
        return type(self).__name__

    @property
    def states(self) -> int:
        return 29

    @property
    def colours(self) -> tuple[Colour, ...]:
        return tuple(_LEGEND.values())[: self.states - 1]

    @property
    def state_names(self) -> tuple[str, ...]:
        return tuple(_LEGEND)[: self.states - 1]

    @property
    def icons(self) -> tuple[str, ...]:
        return ("",) * len(SENSITIZED) + HEADINGS * 4 + ("diamond",) * (self.states - CONFLUENT)

    @property
    def prominence(self) -> tuple[int, ...]:
        quiet = (CONFLUENT, *range(SPECIAL, EXCITED_SPECIAL), *range(ORDINARY, EXCITED_ORDINARY))
        return (*(state for state in range(1, self.states) if state not in quiet), *quiet)

    def turned_state(self, state: int, steps: int, mirrored: bool) -> int:
        if state in ARROWS:
            heading = heading_of(state)
            return state - heading + ((2 - heading if mirrored else heading) - steps) % 4
        swapped = {CROSSING + ACROSS: CROSSING + UPRIGHT, CROSSING + UPRIGHT: CROSSING + ACROSS}
        return swapped.get(state, state) if steps % 2 else state

    @property
    def trees(self) -> tuple[Tree, ...]:
        return (_tree(self.on(None)),)

    def change(self, state: int, around: list[int]) -> Change:
        """Decide on a cell from the states on its SIDES."""
        ports = tuple(port_of(side, other) for side, other in enumerate(around))
        if state not in ARROWS:
            return self.block(state, ports)
        ahead = heading_of(state)
        return self.arrow(state, around[ahead], frozenset(ports[:ahead] + ports[ahead + 1 :]))

    def arrow(self, state: int, ahead: int, inputs: frozenset[Port]) -> Change:
        """Decide on an arrow from the state that it points at, and its other three sides."""
        heading = heading_of(state)
        own, hostile = _PULSES if state < SPECIAL else reversed(_PULSES)
        quiet = (ORDINARY if state < SPECIAL else SPECIAL) + heading
        if hostile in inputs or port_of(heading, ahead) == hostile:
            return Change(GROUND, tr("a pulse from an arrow of the other kind destroys it"))
        if own in inputs or Port.CONFLUENT_PULSE in inputs:
            return Change(quiet + 4, tr("a pulse comes in"))
        return Change(quiet, tr("no pulse comes in"))

    def block(self, state: int, ports: Ports) -> Change:
        """Decide on any cell but an arrow."""
        if state < ORDINARY:
            return self._build(state, ports)
        if Port.SPECIAL_PULSE in ports:
            return Change(GROUND, tr("a pulse from a special arrow destroys it"))
        return self._join(state, ports)

    def _build(self, state: int, ports: Ports) -> Change:
        bit = any(port in _PULSES for port in ports)
        if state == GROUND:
            return (
                Change(S, tr("a pulse comes in"))
                if bit
                else Change(GROUND, tr("no pulse comes in"))
            )
        return Change(_BUILDS[state][bit], tr("it reads a {bit:d}", bit=bit))

    def _join(self, state: int, ports: Ports) -> Change:
        if _all_pulse(ports):
            return Change(_shifted(state) + SENDS_NEXT, tr("every input has a pulse"))
        return Change(_shifted(state), tr("it takes a pulse on every input"))


@dataclass(frozen=True)
class Nobili32(JvN29):
    """A confluent cell where two lines meet is a crossing, and one with no output a memory."""

    @property
    def states(self) -> int:
        return 32

    def _join(self, state: int, ports: Ports) -> Change:
        # Each input faces an output.
        if all(Port.OUTLET in pair and set(pair) & set(_INWARD[:2]) for pair in _axes(ports)):
            return _crossed(ports)
        if Port.OUTLET not in ports and state <= CROSSING and not _all_pulse(ports):
            return Change(state, tr("with no output, it keeps its bits"))
        return super()._join(state, ports)


@dataclass(frozen=True)
class Hutton32(JvN29):
    """Nobili's states, with which one line of arrows can build, turn and retract."""

    @property
    def states(self) -> int:
        return 32

    def arrow(self, state: int, ahead: int, inputs: frozenset[Port]) -> Change:
        usual = super().arrow(state, ahead, inputs)
        if state >= EXCITED_SPECIAL:
            return self._special_tip(state, ahead, inputs) or usual
        if state >= SPECIAL or usual.state == GROUND:
            return usual
        is_excited, has_pulse = state >= EXCITED_ORDINARY, usual.state >= EXCITED_ORDINARY
        built = _BUILDS[ahead][is_excited] if ahead in SENSITIZED else GROUND
        if has_pulse and (ORDINARY <= built < EXCITED_ORDINARY or SPECIAL <= ahead < SPECIAL + 4):
            return Change(GROUND, tr("a pulse after a finished arrow retracts the arm"))
        if built == CONFLUENT:
            return Change(S if has_pulse else GROUND, tr("the arm retracts from a confluent cell"))
        if is_excited and not has_pulse and ahead <= S1:
            return Change(
                EXCITED_SPECIAL + heading_of(state), tr("the tip of an arm writes a {bit:d}", bit=0)
            )
        return usual

    def _special_tip(self, state: int, ahead: int, inputs: frozenset[Port]) -> Change | None:
        """Decide on an excited special arrow, if it is building."""
        heading, has_pulse = heading_of(state), Port.ORDINARY_PULSE in inputs
        if ahead == GROUND:
            after = state if Port.SPECIAL_PULSE in inputs else SPECIAL + heading
            return Change(after, tr("it builds an ordinary arrow"))
        if ahead not in SENSITIZED or not (has_pulse or Port.ORDINARY in inputs):
            return None
        if ahead <= S00:
            after = EXCITED_ORDINARY + heading if has_pulse else state
            return Change(after, tr("the tip of an arm writes a {bit:d}", bit=has_pulse))
        if has_pulse:
            return Change(GROUND, tr("a pulse after a finished arrow retracts the arm"))
        return Change(ORDINARY + heading, tr("the tip of an arm has finished writing"))

    def _build(self, state: int, ports: Ports) -> Change:
        bit = Port.ORDINARY_PULSE in ports
        arm = next((way for way in range(4) if ports[(way + 2) % 4] in _PULSES), None)
        if state == GROUND:
            if bit or arm is None:
                return super()._build(state, ports)
            return Change(ORDINARY + arm, tr("a special arrow builds an ordinary one"))
        if arm is None and state in _ABANDONED:
            return Change(_ABANDONED[state], tr("no arm is building it"))
        built = _BUILDS[state][bit]
        if arm is None or built not in ARROWS:
            return Change(built, tr("it reads a {bit:d}", bit=bit))
        if built == SPECIAL and ports[(arm + 2) % 4] == Port.SPECIAL_PULSE:
            return Change(CONFLUENT + arm, tr("two arms are building it at once"))
        turned = built - heading_of(built) + (heading_of(built) + arm) % 4
        return Change(
            turned, tr("it reads a {bit:d} from an arm that points {way}", bit=bit, way=_WAYS[arm])
        )

    def _join(self, state: int, ports: Ports) -> Change:
        is_crossing = sum(port in _INWARD for port in ports) == ports.count(Port.OUTLET) == 2
        if state > CROSSING or (is_crossing and state == CONFLUENT):
            return _crossed(ports)
        return super()._join(state, ports)


def _all_pulse(ports: Ports) -> bool:
    return Port.ORDINARY_PULSE in ports and Port.ORDINARY not in ports


def _shifted(confluent: int) -> int:
    """Return a confluent state once its present bit has gone."""
    sends = confluent <= CROSSING and (confluent - CONFLUENT) & SENDS_NEXT
    return CONFLUENT + SENDS_NOW if sends else CONFLUENT


def _axes(ports: Ports) -> tuple[Ports, Ports]:
    """Return the ports to the left and right, and those above and below."""
    return ports[::2], ports[1::2]


def _crossed(ports: Ports) -> Change:
    across, upright = (Port.ORDINARY_PULSE in pair for pair in _axes(ports))
    pulses = ACROSS * across + UPRIGHT * upright
    return Change(
        CROSSING + pulses if pulses else CONFLUENT, tr("pulses go straight over a crossing")
    )


@cache
def _tree(rule: JvN29) -> Tree:
    """Join a tree for the arrows of each heading and one for the rest. Each gives 0 elsewhere."""
    parts = [_arrow_tree(rule, heading) for heading in range(4)]
    return joined_tree([*parts, _block_tree(rule)], lambda answers, _: sum(answers))


def _arrow_tree(rule: JvN29, heading: int) -> Tree:
    arrows, ignored = ARROWS[heading::4], {Port.NOTHING, Port.SPECIAL, Port.OUTLET}

    def notice(seen: Seen, place: str, state: int) -> Seen:
        (ahead, inputs), side = seen, SIDES.index(place)
        if side == heading:
            return state, inputs
        port = port_of(side, state)
        return seen if port in ignored else (ahead, inputs | {port})

    def decide(seen: Seen, state: int) -> int:
        return rule.arrow(state, *seen).state if state in arrows else 0

    nothing: Seen = GROUND, frozenset()
    return grow_tree(rule.states, nothing, notice, decide, sees_corners=False)


def _block_tree(rule: JvN29) -> Tree:
    def notice(ports: Ports, place: str, state: int) -> Ports:
        side = SIDES.index(place)
        port = port_of(side, state)
        return ports if port == Port.CONFLUENT_PULSE else (*ports[:side], port, *ports[side + 1 :])

    def decide(ports: Ports, state: int) -> int:
        return 0 if state in ARROWS else rule.block(state, ports).state

    nothing: Ports = (Port.NOTHING,) * 4
    return grow_tree(rule.states, nothing, notice, decide, sees_corners=False)


_RULES = {rule.notation.lower(): rule for rule in (JvN29(), Nobili32(), Hutton32())}


def parse(text: str) -> JvN29 | None:
    """Read a rule's name; return None for any other text."""
    return _RULES.get(text.lower())
