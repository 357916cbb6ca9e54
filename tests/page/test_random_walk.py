"""A seeded visitor presses things at random on the real page, in every game on every display."""

import hashlib
import os
import random

import pytest

from sketchglass.games import GAMES
from sketchglass_host.demo.eink_hands import EinkHands
from sketchglass_host.demo.hands import LcdHands
from sketchglass_host.sim import World
from sketchglass_host.sim.web import server
from support.page import draw, served, wait_for

STEPS = int(os.environ.get("SKETCHGLASS_WALK_STEPS", 12))  # in each game
# For each unit, a hash of its canvas; then the box of each button on top of the LCD, in pixels.
SHOWN = """async () => {
  const hashes = [];
  for (const canvas of document.querySelectorAll(".device canvas")) {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const rgb = new Uint8Array((data.length / 4) * 3);
    for (let from = 0, to = 0; from < data.length; from++) if (from % 4 < 3) rgb[to++] = data[from];
    hashes.push([...new Uint8Array(await crypto.subtle.digest("SHA-1", rgb))]);
  }
  const boxes = [...document.querySelectorAll(".targets button")].map(({ style }) =>
    [style.left, style.top, style.width, style.height].map((share, at) =>
      Math.round(parseFloat(share) * (at % 2 ? 4.8 : 3.2))));
  return [hashes, boxes];
}"""
# Counts the commands that the page sends, so that the test can wait until all have arrived.
COUNT_SENT = """const send = WebSocket.prototype.send;
window.sent = 0;
WebSocket.prototype.send = function (text) { window.sent++; send.call(this, text); };"""


class Visitor:
    """Virtual time passes only between presses, so a seed gives the same walk on a busy PC."""

    def __init__(self, sim, page, received):
        self.sim, self.page, self._received = sim, page, received
        self.chance, self.screens = random.Random(1), set()
        self._lcd = sim.table.kind == "lcd"

    def enter(self, game):
        """Switches the table unit off and on, begins the game, and looks into its menu."""
        world, table = self.sim.world, self.sim.table
        hands = (LcdHands if self._lcd else EinkHands)(world, gestures=False)

        def restart():
            if table.app.view.screen != "home":
                table.power_off()
                table.power_on()
                world.boot()

        def leave_by(action):
            screen, end = table.app.view.screen, world.now_ms + 60_000
            while table.app.view.screen == screen:
                assert world.now_ms < end, f"{action} does not leave {screen}"
                hands.perform((action, None))

        self.sim.ask(restart)
        for action in (game, "begin", "menu", "game"):
            self.sim.ask(lambda action=action: leave_by(action))
            self.wait(500)

    def step(self):
        chance, keyboard = self.chance, self.page.keyboard
        buttons = self.page.locator(".targets button")
        roll = chance.random()
        if roll < 0.1:
            draw(self.page, *[(chance.randrange(480), chance.randrange(320)) for _ in range(3)])
        elif roll < 0.2:
            keyboard.press(chance.choice("tse"))
        elif not self._lcd:
            keyboard.press(chance.choice("12344"))
        elif count := buttons.count():
            buttons.nth(chance.randrange(count)).press("Enter")
        self.wait(900 if self._lcd else 3500)

    def wait(self, ms):
        """Lets time pass, and then the page must show just what the units show."""
        sim, page = self.sim, self.page
        sent = page.evaluate("sent")
        wait_for(lambda: len(self._received) == sent)
        sim.skip(ms)
        expected = sim.ask(self._expected)

        def agrees():
            assert page.problems == []
            hashes, boxes = page.evaluate(SHOWN)
            return [hashes, sorted(boxes)] == expected

        wait_for(agrees)

    def _expected(self):
        table = self.sim.table
        self.screens.add(table.app and table.app.view.screen)
        targets = table.app.screen.targets if self._lcd and table.app else []
        pictures = [unit.pixels().tobytes() for unit in (table, self.sim.pad)]
        hashes = [list(hashlib.sha1(picture).digest()) for picture in pictures]
        return [hashes, sorted(list(target[2:]) for target in targets)]


@pytest.mark.parametrize("display", ["lcd", "eink"])
def test_the_page_keeps_up_with_a_visitor_who_presses_anything(display, visit, monkeypatch):
    received, obey = [], server.obey
    monkeypatch.setattr(server, "obey", lambda *command: received.append(obey(*command)))
    with served(make_world=lambda: World(table=display), held=True) as sim:
        page = visit(sim.url, script=COUNT_SENT)
        page.on("console", lambda line: line.type == "error" and page.problems.append(line.text))
        visitor = Visitor(sim, page, received)
        for game in GAMES:
            visitor.enter(game.id)
            for _ in range(STEPS):
                visitor.step()
        page.close()
    assert len(visitor.screens) >= 6, visitor.screens
