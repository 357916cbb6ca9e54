"""What the e-ink display says is true, and matches its buttons."""

import numpy as np
import pytest

from support.eink import D, rows_showing


def test_counting_down_leaves_nothing_of_the_digits_before(party):
    table = party()
    table.do("timer", 30)
    table.run_until(lambda: table.table.app.screen._visible.seconds == 17, 15_000, 20)
    counted = table.panel[20:93, 74:170].copy()
    table.press(D)  # a pause draws the whole screen again
    table.settle()
    assert table.view.clock.seconds(0) == 17
    assert np.array_equal(counted, table.panel[20:93, 74:170])


def test_the_hourglass_button_says_what_it_does_next(party):
    table = party()
    table.do("timer", 30)
    for label in ("Stop", "Resume", "Stop"):
        table.settle()
        assert rows_showing(table.panel[95:], label)
        table.press(D)


@pytest.mark.parametrize("players", [6, 10])
def test_when_time_is_up_each_column_of_names_is_one_button(party, players):
    table = party()
    table.forehead(players)
    table.press(D, D)  # show the word, and start
    table.run(32_000)
    table.look()
    groups = [key.sign for key in table.table.app.screen.buttons if isinstance(key.sign, tuple)]
    assert sum(map(len, groups)) == players - 1
    for half, seats in zip(np.hsplit(table.panel, 2), groups, strict=True):
        assert all(rows_showing(half, f"Player {seat + 1}") for seat in seats)
