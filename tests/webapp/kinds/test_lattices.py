"""Edits and pictures on other lattices, against geometry that is worked out apart."""

import json
import re
from cmath import exp, pi
from io import BytesIO
from itertools import product
from operator import itemgetter

import msgspec
import numpy as np
import pytest
from PIL import Image

from engine import formats
from engine.errors import PatternError
from engine.jobs import finish
from engine.pattern import Pattern
from engine.quadtree import Quadtree
from engine.rules import parse_rule
from engine.turning import pose_of
from tests import vectors
from tests.support.pictures import scene_of, written
from tests.support.tilings import TILINGS, centre_of
from webapp.protocol import descriptions
from webapp.protocol.api import GhostRequest
from webapp.protocol.edits import AnyEdit
from webapp.routes.paste_preview import reshape

CELLS = {(1, 0), (2, 0), (3, 0), (5, 0), (3, 1), (4, 1), (2, 2)}
FAR = 6 * 10**20


def pattern_of(rule, cells=CELLS, shift=0):
    return Pattern(Quadtree.from_points(*np.array(list(cells)).T).moved(shift, 0), parse_rule(rule))


def edited(pattern, **edit):
    return msgspec.convert(edit, AnyEdit).apply(pattern)


def shape_of(rule, cells):
    """The corners of cells, counted from their middle."""
    corners = [corner for x, y, *_ in cells for corner in TILINGS[rule][0](x, y)]
    return np.array(corners) - centre_of(corners)


def assert_alike(one, other, within=1e-6):
    assert len(one) == len(other)
    distances = abs(one[:, None] - other)
    assert max(distances.min(axis=0).max(), distances.min(axis=1).max()) < within


@pytest.mark.parametrize("rule", TILINGS)
def test_every_pose_is_a_rigid_turn_that_can_be_taken_back(rule):
    start, shape = pattern_of(rule, shift=FAR), shape_of(rule, CELLS)
    area = [str(edge) for edge in start.cells.bounds]
    for pose in product(range(6), (False, True)):
        turned = edited(start, kind="turn", area=area, before=(0, False), after=pose)
        expected = (-shape.conjugate() if pose[1] else shape) * exp(1j * pi / 3 * pose[0])
        assert_alike(shape_of(rule, turned.cells.moved(-FAR, 0)), expected)
        assert edited(turned, kind="turn", area=area, before=pose, after=(0, False)) == start

    request = {"text": formats.compact(pattern_of(rule)), "turn": "clockwise", "shown_under": rule}
    ghost = finish(reshape(GhostRequest(**request)))
    place = {name: getattr(ghost, name) for name in ("text", "left", "top")}
    stamped = edited(Pattern(rule=start.rule), kind="stamp", **place)
    assert_alike(shape_of(rule, stamped.cells), shape * exp(1j * pi / 3))


def test_a_shift_that_would_change_shapes_is_refused():
    start = pattern_of("B456/S34L")
    for edit in (
        {"kind": "move", "area": ["1", "0", "5", "2"]},
        {"kind": "stamp", "text": formats.compact(start)},
    ):
        with pytest.raises(PatternError, match="would change shape"):
            edited(start, **edit, left="2", top="0")
        assert (2, 1, 1) in set(edited(start, **edit, left="2", top="1").cells)


@pytest.mark.parametrize("rule", TILINGS)
def test_pictures_have_the_true_shapes(rule):
    scene, shape = scene_of([pattern_of(rule)]), shape_of(rule, CELLS)
    corners = []
    for outline in re.findall(r"M([^z]*)z", written(scene, ".svg").decode()):
        steps = np.array(outline.replace("l", " ").split(), float).view(complex)
        corners += list(steps.cumsum())
    assert_alike(np.array(corners) - centre_of(corners), shape, within=0.02)

    nearby = list(product(range(-1, 8), range(3)))
    origin = centre_of([corner for cell in CELLS for corner in TILINGS[rule][0](*cell)])
    for suffix in (".png", ".gif", "card"):
        ink = np.pad(np.array(Image.open(BytesIO(written(scene, suffix)))) > 0, 300)
        ys, xs = np.nonzero(ink)
        zoom = np.ptp(xs) / np.ptp(shape.real)
        for cell in nearby:
            outline = np.array(TILINGS[rule][0](*cell))
            inside = (0.75 * outline + 0.25 * outline.mean() - origin - shape.real.min()) * zoom
            spots = inside + complex(xs.min(), ys.min() - shape.imag.min() * zoom)
            assert set(ink[spots.imag.astype(int), spots.real.astype(int)]) == {cell in CELLS}


def test_a_rule_tells_which_boundaries_it_allows():
    for rule, kinds, shifts in (
        ("B2/S34H", "none P T K C S", True),
        ("B456/S34L", "none P T", False),
        ("R1,C3,M0,S2..3,B0..1,NM:T9,8", "P T", False),
        ("R1,C0,M0,S2..3,B0..1,NM:T9,8", "none P T", False),
        ("Critters", "none P T", False),
    ):
        described = descriptions.rule(parse_rule(rule))
        assert (described.boundaries, described.shifts) == (kinds.split(), shifts)


@pytest.mark.parametrize("shared", vectors.read("poses")["lattices"], ids=itemgetter("rule"))
def test_a_turned_box_lies_where_the_page_expects_it(shared):
    rule = parse_rule(shared["rule"])
    described = msgspec.json.encode(descriptions.rule(rule).lattice)
    assert rounded(described) == rounded(json.dumps(shared["lattice"]))
    for case in shared["cases"]:
        left, top, right, bottom = case["box"]
        full = pattern_of(shared["rule"], product(range(left, right + 1), range(top, bottom + 1)))
        area = [str(edge) for edge in case["box"]]
        turned = edited(full, kind="turn", area=area, before=(0, False), after=case["pose"])
        assert list(turned.cells.bounds) == case["hull"]
        if len(case["turns"]) == 1:
            steps, mirrored = pose_of(rule.lattice, *case["turns"])
            assert [steps % rule.lattice.turns, mirrored] == case["pose"]


def rounded(text):
    return json.loads(text, parse_float=lambda digits: round(float(digits), 9))
