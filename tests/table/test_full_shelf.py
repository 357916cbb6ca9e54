"""Keep all protects drawings, and players can make room when kept games fill the unit."""

import random

from sketchglass.store.album import Album
from sketchglass.store.drawing import DOWN, MOVE, Drawing
from sketchglass_host.rooms import size_of
from sketchglass_host.usb.shelf import SHELF_FILE, shelf_of
from support.lcd import Lcd
from support.shelf import stored_games


def sketch(seed, points):
    dice, drawing = random.Random(seed), Drawing()
    for point in range(points):
        kind = MOVE if point % 25 else DOWN
        drawing.add(kind, dice.randrange(480), dice.randrange(320), 20 * point)
    return drawing


def store_game(shelf, game, words, keep, points=200):
    """Each game has a new album, as after a restart. Returns it."""
    album = Album(shelf)
    album.open(game)
    for number in range(words):
        album.add(game + number, sketch(number, points), f"{game}.{number}", "Ann", "Bo")
        album.finish()
    if keep:
        album.keep()
        album.finish()
    return album


def games_in(album):
    return [record.game for record in album.records]


def test_later_games_overwrite_the_oldest_game_that_is_not_kept():
    shelf = shelf_of(bytes(size_of(42)))
    assert store_game(shelf, 1, 4, keep=True).kept
    for game in range(2, 9):
        album = store_game(shelf, game, 4, keep=False)
    assert games_in(album).count(1) == games_in(album).count(8) == 4
    assert 2 not in games_in(album)


def test_a_game_that_does_not_fit_loses_none_of_its_first_drawings_and_is_not_called_kept():
    album = store_game(shelf_of(bytes(size_of(22))), 1, 14, keep=True)
    assert not album.kept and album.lacks_room
    assert 4 < len(album.records) < 14
    assert [record.number for record in album.records] == list(range(1, len(album.records) + 1))


def test_late_strokes_of_the_last_game_never_overwrite_the_one_being_played():
    album = store_game(shelf_of(bytes(size_of(22))), 100, 1, keep=False, points=3)
    album.open(200)
    for number in range(200, 230):
        album.add(number, sketch(number, 3), "word", "Ann", "Bo")
    album.finish()
    stored = games_in(album).count(200)
    album.update(100, sketch(0, 200))
    album.finish()
    assert games_in(album).count(200) == stored > 0


def fill_with_kept_games(unit):
    shelf, game = shelf_of((unit.drive / SHELF_FILE).read_bytes()), 1
    while store_game(shelf, game, 25, keep=True, points=3).kept:
        game += 1
    (unit.drive / SHELF_FILE).write_bytes(shelf._room._file.getvalue())


def test_on_a_full_unit_keep_all_asks_before_it_overwrites_the_oldest_kept_game():
    def first_words():
        return [game[0].word for game in stored_games(lcd.unit)]

    with Lcd(pad=True, before_boot=fill_with_kept_games) as lcd:
        before = first_words()
        lcd.tap("forehead", "begin")
        word = lcd.read()
        lcd.tap("start")
        for fingers in ([(100, 100)], [(200, 150)], []):
            lcd.pad.touch(fingers)
            lcd.run(50)
        lcd.tap("foul")
        lcd.world.run_until(lambda: lcd.view.notices, 5000, 100)
        assert "No room for new drawings" in lcd.view.notices[0]
        lcd.tap("menu", "end_game", "gallery")
        assert lcd.view.hint == "Foul!"
        lcd.tap("keep")
        assert lcd.view.hint.endswith("Its drawings: 25")
        lcd.tap("back")
        lcd.run(1000)
        assert first_words() == before
        lcd.tap("keep", "keep")
        lcd.run(3000)
        assert lcd.view.notices[0].startswith("Kept")
        lcd.restart()
        assert first_words()[-len(before) :] == before[1:] + [word]
