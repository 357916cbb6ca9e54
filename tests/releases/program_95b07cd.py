"""A program that ran on the second release. Never change it to suit later code."""

import io
import os
import tempfile
from pathlib import Path

from sketchglass.games import GAMES, find_game
from sketchglass.games.forehead import SETUP
from sketchglass.play.kit import Kit
from sketchglass.play.view import View
from sketchglass.rules import ForeheadGame
from sketchglass.store.album import Album
from sketchglass.store.deck import Deck
from sketchglass.store.drawing import Drawing
from sketchglass_host.decks import (
    Ambiguous,
    build_from_file,
    build_from_terms,
    builtin_decks,
    read_deck,
    rebuild,
)
from sketchglass_host.drive import drive_files
from sketchglass_host.sim import Assumptions, Profile, World

game = ForeheadGame(players=4, first=0, terms=2, rounds=1)
game.leave(3)
game.guessed(2)
assert game.scores == [2, 0, 2, 0]
assert [each.save_code for each in GAMES[:3]] == [1, 2, 3] and find_game("glass") is GAMES[2]

built = build_from_terms("Ours", ["cat", "dog", "owl", "yak"], language="en")
fewer = read_deck(rebuild(built, built.terms[:3]).data, name="Fewer")
assert (fewer.name, len(fewer.terms)) == ("Fewer", 3)
assert "English" in [read_deck(data).name for data in builtin_decks().values()]
with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "words.csv")
    path.write_text("word,hint\nchat,miaule\nchien,aboie\n", "utf-8")
    assert {term.text: term.hint for term in build_from_file(path).terms}["chat"] == "miaule"
    assert issubclass(Ambiguous, Exception)

match = SETUP(Kit([Deck(io.BytesIO(built.data))], os.urandom), "forehead", False).new_match()
assert [row.total for row in match.standings()] == [0, 0, 0, 0]
view = View("message", "Hello")
assert view.offer("next", "Next") == view.find("next") == ("next", None, "Next")
assert (view.track, view.judged, view.cheers) == ((), True, False)

album, drawing = Album(None), Drawing()
drawing.add(1, 10, 10, 0)
album.open(5)
album.add(1, drawing, "cat", "Ada", "Bo", "guessed")
album.finish()
assert [(entry.word, entry.guesser) for entry in album.entries] == [("cat", "Bo")]

assert drive_files("pad")["unit.txt"] == b"pad"
options = {"table": "eink", "pad": False, "assumptions": Assumptions().scaled(0.5)}
with World(**options) as world, Profile(world.table) as profile:
    world.boot()
    world.run(6000)
    assert world.table.refreshes and not world.table.errors
assert str(profile)
