"""The panel is slow and its refresh call blocks. Clock, presses and tones must not suffer."""

import itertools
import random

import pytest

from sketchglass.table.speaker import END_HZ, START_HZ
from sketchglass_host.sim import Assumptions
from support.eink import A, B, C, D

REFUSE_HZ = 330


def on_the_clock(table):
    table.forehead()
    table.press(D, D)
    return table.tone_after(START_HZ, 0)


@pytest.mark.parametrize("slowness", [1, 2])
@pytest.mark.parametrize(("button", "seconds"), [(B, 30), (C, 60)])
def test_the_hourglass_drains_in_steps_and_ends_on_time(party, button, seconds, slowness):
    table = party(assumptions=Assumptions().scaled(slowness))
    table.click(button)
    table.run(seconds * 1000 + 500)
    end = table.tone_after(START_HZ, 0) + seconds * 1000
    assert abs(table.tone_after(END_HZ, 0) - end) <= 10
    steps = [refresh for refresh in table.table.refreshes[1:] if refresh.called_ms < end]
    assert all(refresh.started_ms < end - 6000 for refresh in steps)
    sand = [(refresh.pixels[6:46, :70] == 85).sum() for refresh in steps]
    assert len(sand) >= 3 and all(more > less for more, less in itertools.pairwise(sand))


def test_the_lights_carry_the_time_and_have_no_power_otherwise(party):
    table = party()
    assert table.table.lights is None
    start, lit = on_the_clock(table), []
    for second in (1, 9, 17, 24):
        table.run(start + second * 1000 - table.now_ms)
        lit.append(sum(map(any, table.table.lights)))
    assert lit == [4, 3, 2, 1]
    table.run(start + 30_010 - table.now_ms)
    assert all(red > 100 for red, _, _ in table.table.lights)
    table.run(8000)
    assert table.table.lights is None


@pytest.mark.parametrize(("button", "screen"), [(A, "paused"), (D, "verdict")])
@pytest.mark.parametrize("into_the_call_ms", [100, 1500])
def test_stop_and_pause_count_from_the_press_during_a_sand_step(
    party, button, screen, into_the_call_ms
):
    table = party()
    start = on_the_clock(table)
    steps = len(table.table.refreshes)
    table.run_until(lambda: len(table.table.refreshes) > steps, 10_000)
    table.run(table.table.refreshes[-1].called_ms + 8000 + into_the_call_ms - table.now_ms)
    pressed = table.now_ms
    table.click(button)
    table.run(300)
    step = table.table.refreshes[-1]
    assert (
        step.called_ms < pressed < (step.started_ms if into_the_call_ms < 380 else step.visible_ms)
    )
    assert table.view.screen == screen
    assert abs(30_000 - table.view.clock.left(0) - (pressed - start)) < 25


def test_a_start_that_says_so_also_stops_before_the_next_picture(party):
    table = party()
    table.forehead()
    table.press(D, B)
    assert table.shows("again: Guessed!")
    table.click(D)
    table.click(D)
    assert table.running, "a double press is no guess"
    table.run(1000)
    table.click(D)
    assert table.view.screen == "verdict"


def test_a_press_is_answered_at_once_but_never_acts_on_an_unseen_screen(party):
    table = party()
    table.table.press(D)
    table.run(20)
    assert table.table.tone and [any(light) for light in table.table.lights] == [0, 0, 0, 1]
    table.table.release(D)
    table.run(3000)
    assert table.view.screen == "setup" and not table.shows("Let's play")
    table.table.press(D)
    table.run(20)
    assert table.table.tone == REFUSE_HZ and table.table.lights[D][0]
    table.table.release(D)
    table.look()
    assert table.view.screen == "setup"


def test_a_drumming_finger_cannot_keep_a_word_on_the_panel(party):
    table = party()
    table.forehead()
    table.press(D)
    word = table.view.secret
    for _ in range(45):
        table.click(B)
    showing, hiding = table.table.refreshes[-2:]
    assert hiding.called_ms - showing.started_ms < 5400 and not table.shows(word)


@pytest.mark.parametrize("seed", range(2))
def test_random_presses(party, seed):
    table, dice = party(seed=seed), random.Random(seed)
    unit, seen = table.table, set()
    table.teams(6, 3) if seed % 2 else table.forehead(7)

    def watch(event):
        if event[1:] == ("panel", True):
            ends_at = unit.app.evening.ends_at
            left.append(60_000 if ends_at is None else ends_at - unit.app.now - 400)
            tones.append(unit.tone)

    left, tones = [], []
    unit.watch(watch)
    for _ in range(250):
        line = unit.app.screen.controls.line
        button = dice.choice((A, B, C, D, D, D))
        if dice.random() < 0.05:
            unit.shake()
        elif line is None or line.id != "self_test":
            table.click(button)
        else:
            table.click(A)
        table.run(dice.choice((0, 0, 300, 1500, 4000, 6000, 6000)))
        assert not unit.errors
        seen.add(table.view.screen)
        match = unit.app.evening.match
        if table.view.screen == "clock" and not match.moment.public:
            assert not table.shows(match.term.text)
    assert min(left) > 6000 and not any(tones)
    assert {"read", "clock", "result"} <= seen
