"""The record of each word and the scores, from the table to the PC."""

import gzip
from pathlib import Path

from sketchglass.store.album.scoresheet import words_of
from sketchglass.store.drawing import Drawing
from sketchglass.store.gallery import Entry, read_game
from sketchglass_host.drawings.game import Game
from sketchglass_host.drawings.poster import credit_line
from sketchglass_host.usb.shelf import SHELF_FILE, games_on, shelf_of
from support.lcd import Lcd
from support.pad_set import Table


def test_a_game_on_paper_is_recorded_through_an_undo_and_a_power_cut():
    with Lcd() as lcd:
        lcd.tap("forehead", "begin")
        first = lcd.read()
        lcd.tap("start")
        lcd.run(2000)
        lcd.tap("foul", "undo")
        lcd.choose_first("guessed")
        guesser = lcd.app.evening.match.sketch_credits()[1]
        lcd.run(2000)
        lcd.restart()
        lcd.tap("game", "next")
        lcd.read()
        lcd.tap("start", "foul", "undo", "menu", "end_game")
        lcd.world.run_until(lambda: lcd.app.pad_sync.gallery.saved, 6000, 100)
        (word,) = lcd.app.evening.kit.status.played
        assert (word.word, word.guesser, word.outcome) == (first, guesser, "guessed")
        assert 2000 <= word.ms < 4000
        (file,) = games_on(shelf_of((lcd.unit.drive / SHELF_FILE).read_bytes())).values()
    entries, sheet = read_game(file)
    assert (entries, words_of(sheet)) == ([], [word])
    assert sheet[0]["over"] and [guesser, 2, True] in sheet[0]["scores"]


def test_a_frozen_shelf_and_gallery_file_of_version_2_give_up_their_scoresheet():
    here = Path(__file__).parent
    shelf = shelf_of(gzip.decompress((here / "shelf-scoresheet.bin.gz").read_bytes()))
    for file in (*games_on(shelf).values(), (here / "gallery-2.sgg").read_bytes()):
        (entry,), sheet = read_game(file)
        assert (entry.word, entry.drawing.size) == ("carrot rocket", 6)
        assert words_of(sheet) == [
            (1, "carrot rocket", "", "Player 4", "Player 1", "guessed", 1688, (), ())
        ]
        assert sheet[0]["scores"][:2] == [["Player 1", 2, True], ["Player 2", 0, False]]


def test_the_end_of_a_game_reaches_the_shelf_after_a_power_cut_during_the_winners_tune():
    def scores():
        (file,) = games_on(shelf_of((lcd.unit.drive / SHELF_FILE).read_bytes())).values()
        return read_game(file)[1][0]

    with Lcd() as lcd:
        lcd.tap("forehead", "begin")
        lcd.read()
        lcd.tap("start", "stop")
        lcd.choose_first("guessed")
        lcd.run(3000)
        lcd.tap("menu")
        lcd.app.pad_sync.gallery.store = lambda picture: None  # the cut comes first
        lcd.tap("end_game")
        lcd.world.run_until(lambda: lcd.app.evening.saved, 3000, 50)
        assert not scores()["over"]
        lcd.restart()
        lcd.run(3000)
        assert lcd.view.screen == "home" and scores()["over"]
        assert scores() in lcd.app.evening.kit.status.scoresheet, "for the PC's poster"


def stored_game(table):
    table.run(500)
    table.until(lambda: table.app.pad_sync.gallery.saved)
    (file,) = games_on(shelf_of((table.unit.drive / SHELF_FILE).read_bytes())).values()
    return Game(*read_game(file))


def test_the_record_has_a_foul_in_a_tied_all_play_and_the_poster_an_unfinished_drawing():
    with Table(pads=2) as table:
        table.tap("teams", *[("more", "people")] * 2, ("more", "teams"), ("more", "team_pad"))
        table.tap("begin", "next")
        for ending in (("foul", ("foul", 0), "stop", "tie", "next"), ("pause", "menu", "end_game")):
            while not table.view.find("start"):
                word = table.read()
            table.start()
            table.await_modes("draw", "draw")
            table.stroke(0)
            table.run(500)
            table.tap(*ending)
        game = stored_game(table)
        assert game.record().decode().splitlines()[1].endswith(",Player 1") and len(game.words) == 1
        credits = [credit_line(game, entry) for entry in game.drawn]
        assert credits == ["Player 1 (foul)", "Player 4 (not counted)"]
        assert game.drawn[1].word == "…" and game.scores[0].members == ["Player 1", "Player 4"]

        table.tap("gallery", "next")
        assert table.view.hint == "Not counted"

        table.tap("game", "undo", "resume")
        assert table.view.screen == "clock" and table.drawings[0]
        table.tap("stop", ("guessed", 0), "menu", "end_game")
        game = stored_game(table)
        assert credit_line(game, game.drawn[1]) == "Player 4 → Team 1"
        assert game.drawn[1].word == word


def test_an_abandoned_drawing_is_no_word_of_the_record():
    drawing = Drawing(bytes((64, 9, 9)) * 4)
    entries = [Entry(1, drawing, "…", "Ben", ""), Entry(2, drawing, "owl", "Cy", "Ben")]
    for sheet in ([], [{"2": ["owl", "", "Cy", "Ben", "guessed", 900]}]):
        game = Game(entries, sheet)
        assert [word.word for word in game.words] == ["owl"]
        assert [game.verdict(entry) for entry in entries] == ["not_counted", "guessed"]


def test_verdicts_that_were_undone_stay_out_of_the_record_after_a_power_cut():
    with Lcd() as lcd:
        lcd.tap("forehead", "begin")
        for _ in range(3):
            lcd.read()
            lcd.tap("start", "foul", "next")
            lcd.run(3000)
        lcd.tap("undo")
        lcd.run(3000)
        lcd.restart()
        lcd.tap("game", "undo", "menu", "end_game")
        lcd.run(3000)
        assert [word.deal for word in lcd.app.evening.kit.status.played] == [1]
