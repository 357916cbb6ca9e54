"""E-ink keeps its picture, so a word has to be taken off it."""

import pytest

from sketchglass.table.speaker import START_HZ
from sketchglass_host.demo.hands import leave_alone
from sketchglass_host.sim import Assumptions
from support.eink import A, B, C, D, shows


def reading(table):
    table.press(D)
    word = table.view.secret
    assert table.shows(word)
    return word


@pytest.mark.parametrize("busy_s", [1.5, 7])
def test_the_clock_starts_once_the_word_is_gone(party, busy_s):
    table = party(assumptions=Assumptions(epaper_busy_us=busy_s * 1e6))
    table.forehead()
    word, before = reading(table), len(table.table.refreshes)
    table.press(D)
    hiding = table.table.refreshes[before]
    assert not shows(hiding.pixels, word) and not hiding.fast
    assert 0 <= table.tone_after(START_HZ, 0) - hiding.visible_ms < 50


def test_five_seconds_count_from_when_the_word_is_visible(party):
    table = party()
    table.no_extra_all_plays()
    table.teams()
    word = reading(table)
    table.run(10_000)
    showing, hiding = table.table.refreshes[-2:]
    assert 5000 <= hiding.called_ms - showing.visible_ms < 5600
    assert not table.shows(word) and not table.running
    assert table.view.find("peek") is None


def test_an_all_play_is_announced_first_and_stays_five_seconds_for_each_picturist(party):
    table = party(seed=1)
    table.teams(6, 3)
    for _ in range(30):
        table.press(D)
        if table.view.all_play:
            break
        table.press(D, B)  # start, and foul
    word = table.table.app.evening.match.term.text
    assert table.shows("All Play!") and not table.shows(word)
    readers = table.view.readers
    assert reading(table) == word
    showing = table.table.refreshes[-1]
    table.run(20_000)
    hiding = table.table.refreshes[-1]
    assert shows(showing.pixels, word) and not table.shows(word) and not hiding.fast
    for name, refresh in zip(readers, table.table.refreshes[-4:-1], strict=True):
        assert shows(refresh.pixels, f"{name} reads now.")
    assert 15_000 <= hiding.called_ms - showing.visible_ms < 15_700


def test_an_abandoned_word_hides_itself_and_the_unit_sleeps_on_the_scores(party):
    table = party()
    table.forehead()
    word = reading(table)
    table.run(36_000)
    assert not table.shows(word) and not table.running
    leave_alone(table.table, 30 * 60_000)
    table.run(15_000)
    assert table.table.status == "asleep" and table.table.lights is None
    assert table.shows("Player 4") and table.shows("Press any button to wake me.")
    table.click(C)
    table.boot()
    table.look()
    assert table.view.screen == "home" and table.shows("Continue")


@pytest.mark.parametrize("tool", ["timer", "die"])
def test_it_wakes_into_the_tool_that_was_in_use(party, tool):
    table = party()
    table.do(tool, 60 if tool == "timer" else None)
    if table.running:
        table.run(1000)
        table.press(C)
    leave_alone(table.table, 30 * 60_000)
    table.run(15_000)
    assert table.table.status == "asleep"
    table.click(C)
    table.boot()
    table.look()
    assert table.view.screen == tool and not table.running
    assert tool == "die" or table.view.clock.left(0) == 60_000


def test_an_empty_cell_takes_the_word_with_it(party):
    table = party()
    table.forehead()
    word = reading(table)
    table.table.cell_percent = 0
    table.run(25_000)
    assert table.table.status == "asleep"
    assert table.shows("Battery empty") and not table.shows(word)


@pytest.mark.parametrize("eeprom", [True, False])
def test_the_first_refresh_after_a_power_cut_removes_the_word(party, eeprom):
    table = party()
    if not eeprom:
        table.table.unplug("eeprom")
    table.forehead()
    table.press(D, D, D, D)
    word = reading(table)
    table.table.power_off()
    table.run(1000)
    assert table.shows(word)
    before = len(table.table.refreshes)
    table.table.power_on()
    table.boot()
    table.look()
    assert len(table.table.refreshes) == before + 1 and not table.shows(word)
    table.press(D)
    assert not table.shows(word)
    assert reading(table) == word


def test_a_swapped_word_is_replaced_in_one_refresh(party):
    table = party()
    table.forehead()
    word, before = reading(table), len(table.table.refreshes)
    table.press(0)
    assert table.shows(table.view.secret) and not table.shows(word)
    assert len(table.table.refreshes) == before + 1


def test_a_fast_refresh_leaves_a_ghost_but_never_of_a_word(party):
    table = party()
    table.forehead()
    assert ((table.panel > 128) & (table.panel < 255)).any()
    reading(table)
    table.press(B)
    assert set(table.panel.flat) == {0, 255}


def test_hide_and_start_works_for_as_long_as_it_is_printed(party):
    table = party(panel="il0373")
    table.no_extra_all_plays()
    table.teams()
    reading(table)
    table.run(5500)
    assert table.shows("Hide and start") and not table.view.secret
    table.click(D)
    table.run_until(lambda: table.running, 12_000)


def test_a_second_press_of_start_neither_scores_nor_shows_the_word(party):
    table = party(panel="il0373")
    table.no_extra_all_plays()
    table.teams()
    reading(table)
    table.press(B)
    while not table.running:
        table.click(D)
    table.click(D)
    assert table.running and not table.view.word


def test_in_a_pause_the_word_is_only_for_the_artist(party):
    table = party()
    table.forehead()
    table.press(D, D, A)
    assert table.view.screen == "paused" and table.shows(f"Only for {table.view.artist}")


def test_stopping_the_program_wipes_the_word(party):
    table = party()
    table.forehead()
    word = reading(table)
    table.table.inject("exception")
    table.run(6000)
    assert not table.shows(word)
    table.table.errors.clear()
