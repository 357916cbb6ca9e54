"""A program that ran on the first release. Never change it to suit later code."""

import io
import os
import tempfile
import zlib

from sketchglass.pad.words import KEEP_HOLDING, PAIRED, say
from sketchglass.play.teams import *  # noqa: F403
from sketchglass.table.pad_desk import GALLERY_BYTES
from sketchglass_host.sim.web.lan import *  # noqa: F403

from sketchglass.play.kit import Kit, name_key
from sketchglass.play.setup import Setup
from sketchglass.rules import ForeheadGame, TeamGame
from sketchglass.store.deck import Deck
from sketchglass.store.drawing import Drawing
from sketchglass.store.gallery import Entry, gallery_bytes, read_gallery
from sketchglass_host.decks import build_deck
from sketchglass_host.drawings import export_gallery
from sketchglass_host.sim import World
from sketchglass_host.sim.machine.hardware import WIRING

game = ForeheadGame(players=5, first=0)
game.guessed(3)
assert game.scores == [2, 0, 0, 2, 0]
game = TeamGame(teams=3, first=0)
game.deal(marked=True)
game.guessed(1)
game.move(3)
assert game.positions == [0, 3, 0]

assert say(PAIRED, "de") == "Mit dem Tischgerät gekoppelt"
assert say(KEEP_HOLDING, "en") % 3 == "Keep holding to pair: 3"
assert (TeamsMatch.GAME, GALLERY_BYTES) == ("teams", 49152)  # noqa: F405
assert new_token() != new_token()  # noqa: F405
assert WIRING["lcd"][1]["piezo"] == "A0" and WIRING["eink"][2]["motion"] == 0x19

deck = Deck(io.BytesIO(build_deck("Ours", ["cat", "dog", "owl"])))
assert name_key(deck=deck) == zlib.crc32(b"Ours")
assert sorted(deck.term(number).text for number in range(deck.count)) == ["cat", "dog", "owl"]


class LoudSetup(Setup):
    def view(self):
        view = super().view()
        view.title = view.title.upper()
        return view


setup = LoudSetup(Kit([deck], os.urandom), "forehead", False)
setup.do_players(6, 0)
assert isinstance(setup, Setup)
assert (setup.view().title, setup.view().number) == ("FOREHEAD", 6)

drawing = Drawing()
drawing.add(1, 10, 10, 0)
drawing.add(0, 200, 100, 20)
entries = read_gallery(gallery_bytes([Entry(0, drawing, "cat", "Ada", "Bo")]))
with tempfile.TemporaryDirectory() as folder:
    assert "cat" in export_gallery(entries, folder).read_text("utf-8")

with World(seed=7, table="lcd", pad=False) as world:
    world.boot()
    world.run(2000)
    assert world.table.app.view.screen == "home"
    world.table.turn_over()
    world.run(3000)
    assert world.table.app.view.screen == "timer"
    assert world.table.screen().size == (320, 480) and not world.table.errors
