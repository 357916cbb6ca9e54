"""Stuck transmit buffers outlast switching the radio off and on, so the program restarts."""

import pytest

from sketchglass_host.demo.doodles import own_sketches
from sketchglass_host.demo.party import Party
from sketchglass_host.demo.script import Script
from sketchglass_host.sim import World


@pytest.mark.parametrize("name", ["table", "pad"])
def test_a_unit_restarts_between_words_and_the_game_goes_on(name):
    with World(seed=1) as world:
        unit, script = getattr(world.boot(), name), Script("forehead", 3, 1)
        party, app = Party(world, script, own_sketches()), unit.app
        while world.table.app.view.screen != "clock":
            party.step()
        world.run(3000)
        unit.inject("stuck pool")
        world.run(32_000)
        assert unit.app is app and world.table.app.view.screen == "verdict"
        while world.table.app.view.screen != "result":
            party.step()
        world.run_until(lambda: unit.app not in (app, None), 100_000, 500)
        world.run_until(lambda: world.table.app.desk.link.connected, 30_000, 500)
        assert world.table.app.evening.match.deals == 1 and not unit.errors


def test_a_radio_that_a_restart_does_not_cure_causes_no_loop():
    with World() as world:
        world.boot().pad.inject("stalled radio")
        world.run(90_000)
        assert world.pad.console_text.count("Sketchglass is running") == 2
