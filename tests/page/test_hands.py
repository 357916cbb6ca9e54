"""Input that is too quick for a real unit is stretched, on the real firmware in virtual time."""

import random

import pytest

from sketchglass_host.sim import World
from sketchglass_host.sim.web.stage import Stage
from support.page import inked


@pytest.fixture
def stage():
    with World().boot() as world:
        world.run(2000)
        yield Stage(world)


def test_taps_of_no_length_each_leave_a_dot_and_are_never_joined(stage):
    hands, chance = stage.props["pad"].hands, random.Random(1)
    dots = [(20 + 22 * n, chance.randrange(140, 180)) for n in range(20)]
    for dot in dots:
        hands.touch("tab", 0, dot, 0)
        hands.lift("tab", 0)
    stage.advance(3000)
    ink = inked(stage.world.pad.pixels())
    assert all(ink[y, x] for x, y in dots)
    assert not any(ink[:, x + 11].any() for x, _ in dots)


def test_a_backlog_keeps_the_shape_of_a_slow_stroke(stage):
    hands = stage.props["pad"].hands
    zigzag = [(100 + x, 100 + abs(x % 40 - 20)) for x in range(0, 201, 2)]
    for number, point in enumerate(zigzag):
        hands.touch("tab", 0, point, 16 * number)
    hands.lift("tab", 0)
    stage.advance(16 * len(zigzag))
    ink = inked(stage.world.pad.pixels())
    assert all(ink[y, x] for x, y in zigzag)


def test_a_button_stays_down_until_every_tab_lets_go(stage):
    hands, pins = stage.props["pad"].hands, stage.world.pad.hardware.pins
    hands.press("one tab", 0)
    hands.press("another", 0)
    hands.let_go("one tab")
    stage.advance(200)
    assert pins.grounded
    hands.let_go("another")
    stage.advance(200)
    assert not pins.grounded
