"""Looking at a simulated unit runs none of its code, and a feed that fails says so."""

import pytest
from playwright.sync_api import expect

from sketchglass_host.demo.hands import LcdHands
from sketchglass_host.sim import World
from sketchglass_host.sim.observing import FirmwareCalledError, only_looking
from sketchglass_host.sim.web import feed
from sketchglass_host.sim.web.commands import Access
from sketchglass_host.sim.web.stage import Stage
from support.page import served, shows_the_same, wait_for


@pytest.fixture(scope="module")
def world():
    with World(pad=False) as world:
        world.boot().run(3000)
        yield world


def test_peek_gives_copies_of_stored_data_and_refuses_code(world):
    table = world.table
    assert table.peek("screen.targets") == tuple(table.app.screen.targets) != ()
    for path in ("view", "step", "screen", "screen.ready"):
        with pytest.raises(FirmwareCalledError):
            table.peek(path)
    with pytest.raises(FirmwareCalledError, match="outside its unit"), only_looking():
        table.app.step(0)


def test_the_feed_can_look_at_any_moment_while_a_game_is_chosen_twice(world):
    tab, hands = feed.Feed(Stage(world), Access(("table",))), LcdHands(world)
    messages = []

    def look():
        messages.append(tab.next_message())
        world.after(5, look)

    look()
    for _ in range(2):
        for action in ("glass", "home"):
            hands.tap((action, None))
            world.run(2500)
    assert sum(b'"begin None' in message for message in filter(None, messages)) >= 2


def test_a_feed_that_fails_is_logged_and_the_page_says_so_and_comes_back(
    visit, monkeypatch, caplog
):
    with served() as sim:
        page = visit(sim.url)
        with monkeypatch.context() as patch:
            patch.setattr(feed, "targets_on", lambda unit, language: unit.app.view)
            expect(page.get_by_text("Reconnecting…")).to_be_visible()
        expect(page.get_by_text("Reconnecting…")).to_be_hidden()
        wait_for(lambda: shows_the_same(sim, page, sim.table))
        page.close()
    assert "called from outside its unit" in caplog.text
    caplog.clear()
