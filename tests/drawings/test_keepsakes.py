"""The poster, film, page and record of a game."""

import csv
import io
import json
import re

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageColor

from sketchglass.store.gallery import Entry, GalleryError, gallery_bytes, read_game
from sketchglass_host.cli import sketchglass
from sketchglass_host.drawings import poster
from sketchglass_host.drawings.canvas import CREAM, SEATS
from sketchglass_host.drawings.game import Game
from sketchglass_host.drawings.keepsakes import Keepsakes
from sketchglass_host.drawings.pictures import final_strokes
from sketchglass_host.usb.shelf import UnitShelf
from support.sketches import circle, sketch

FROZEN = (
    b"SGGL\x02\x01\x00\x01\x00\x05\x00K\xc3\xa4se\x03\x00Ann\x02\x00Bo\x06\x00\x00\n\x14K\xdf?"
    b'[{"game": "Forehead", "language": "de", "over": true, "scores": [["Ann", 2, true], '
    b'["Bo", 1, false]], "squares": 0, "stars": null}, '
    b'{"1": ["K\\u00e4se", "gelb", "Ann", "Bo", "guessed", 4200]}]\xa8!\x92<'
)
HEAD = read_game(FROZEN)[1][0]


def rows(record):
    return list(csv.reader(io.StringIO(record.decode("utf-8-sig"), newline="")))[1:]


def export(tmp_path, data):
    (tmp_path / "a.sgg").write_bytes(data)
    arguments = ["drawings", str(tmp_path / "a.sgg"), "--out", str(tmp_path), "--json"]
    return json.loads(CliRunner().invoke(sketchglass, arguments).stdout)["galleries"][0]


def test_a_version_2_file_gives_all_four_in_the_language_of_the_game(tmp_path):
    assert gallery_bytes(*read_game(FROZEN)) == FROZEN
    files = export(tmp_path, FROZEN)
    record = (tmp_path / files["record"]).read_bytes()
    assert rows(record) == [["1", "Käse", "gelb", "Ann", "Bo", "guessed", "4", ""]]
    assert ">Ann gewinnt!</h1>" in (tmp_path / files["page"]).read_text("utf-8")
    with Image.open(files["film"]) as film, Image.open(files["poster"]) as poster:
        assert film.n_frames > 3 and poster.getpixel((540, 250)) == ImageColor.getrgb(SEATS[0])


def test_a_game_on_paper_has_no_film_and_its_cells_stay_text(tmp_path):
    words = ["=1+1", "+cmd", "-x", "@home", "007", "1/2", "TRUE", 'a, "b"', "4 legs"]
    page = {str(n): [word, "", "Ann", "", "missed", 0] for n, word in enumerate(words)}
    files = export(tmp_path, gallery_bytes([], [HEAD, page]))
    assert files["film"] is None and (tmp_path / files["poster"]).exists()
    cells = [row[1] for row in rows((tmp_path / files["record"]).read_bytes())]
    assert cells == ["'" + word for word in words[:-2]] + words[-2:]


@pytest.mark.parametrize(("count", "players"), [(1, 2), (5, 3), (12, 10), (80, 10)])
def test_the_poster_fits_a_chat_and_shows_every_drawing(count, players, monkeypatch):
    shown = []
    monkeypatch.setattr("sketchglass_host.drawings.poster.final_strokes", noting(shown))
    entries = [Entry(n, sketch(circle(99, 99, 50)), "W" * 32, "W" * 16, "Bo") for n in range(count)]
    head = HEAD | {"scores": [["W" * 16, seat, seat == players - 1] for seat in range(players)]}
    page = {"1": ["W" * 32, "", "W" * 16, "Bo", "guessed", 900]}
    image = Image.open(io.BytesIO(Keepsakes(Game(entries, [head, page])).make("poster.png")))
    assert image.width == 1080 <= image.height <= 1920
    assert sorted(map(id, shown)) == sorted(id(entry.drawing) for entry in entries)
    paper = (np.array(image) == ImageColor.getrgb(CREAM)).all(axis=2)
    assert paper.mean() > 0.15 and not (paper[:, :30].any() or paper[:, -30:].any())


def noting(shown):
    return lambda drawing: shown.append(drawing) or final_strokes(drawing)


@pytest.mark.parametrize(
    ("totals", "over", "headline"),
    [
        ((0, 0), True, "Game over"),
        ((3, 3, 1), True, "A and B win!"),
        ((3, 1), False, "The scores so far"),
        ((7,), True, "A scores 7"),
    ],
)
def test_the_headline_names_only_real_winners(totals, over, headline):
    scores = [["ABC"[at], total, total == max(totals)] for at, total in enumerate(totals)]
    head = HEAD | {"language": "en", "over": over, "scores": scores}
    assert Game([], [head]).headline == headline


@pytest.mark.parametrize("page", [7, {"1": ["cat"]}, HEAD | {"scores": [[1, 2, 3]]}])
def test_a_scoresheet_of_the_wrong_shape_is_refused(page):
    with pytest.raises(GalleryError, match="damaged"):
        read_game(gallery_bytes([], [page]))


def test_a_game_that_is_restored_to_a_unit_keeps_its_scoresheet(monkeypatch):
    class Unit:
        class files:  # noqa: N801
            read_if_there = staticmethod(lambda *_: bytes(512 * 60))

    shelf = UnitShelf(Unit)
    monkeypatch.setattr(shelf, "_send", lambda slot, data: None)
    assert shelf.add_game(FROZEN) and shelf.add_game(FROZEN)
    assert list(shelf.games().values()) == [FROZEN]


def test_a_streak_is_called_one_and_the_film_ends_on_the_whole_poster():
    head = HEAD | {"language": "en", "scores": [["Ann", 7, True]], "streak": True}
    game = Game([Entry(n, sketch(circle(99, 99, 50)), "sun", "Ann", "") for n in range(3)], [head])
    assert game.headline == "Ann: a streak of 7"
    with Image.open(io.BytesIO(Keepsakes(game).make("film.gif"))) as film:
        film.seek(film.n_frames - 1)
        assert np.asarray(film.convert("L"))[-1].max() < 100, "a card is cut by the edge"


def test_the_poster_keeps_each_seats_colour_and_marks_who_left(monkeypatch):
    written = []
    monkeypatch.setattr(poster.Canvas, "text", lambda _, text, *a, **k: written.append(text))
    game = Game([], [HEAD | {"language": "en", "seats": [[1, False], [4, True]]}])
    poster.poster(game, poster.typeface_for(game))
    assert [row.seat for row in game.scores] == [1, 4] and {"Ann", "Bo (left)"} <= set(written)


def test_the_posters_bars_are_in_proportion_though_a_race_was_ended_early():
    scores = [["Red", 6, True], ["Blue", 3, False]]
    game = Game([], [HEAD | {"language": "en", "scores": scores, "squares": 30}])
    pixels = np.asarray(poster.poster(game, poster.typeface_for(game)).convert("RGB"))
    lengths = [
        (pixels == ImageColor.getrgb(colour)).all(axis=2).sum(axis=1).max()
        for colour in (SEATS[0], poster._tinted(SEATS[1]))
    ]
    assert lengths[1] / lengths[0] == pytest.approx(0.5, abs=0.06)


def test_the_posters_badge_goes_to_the_fastest_word_with_a_drawing_even_in_an_all_play():
    (entry,), _ = read_game(FROZEN)
    drawn = [Entry(1, entry.drawing, "owl", "Cy", "Ann")]
    drawn += [Entry(2, entry.drawing, "cat", artist, "Bo") for artist in ("Cy", "Dee")]
    words = {
        "1": ["owl", "", "Cy", "Ann", "guessed", 9000],
        "2": ["cat", "", "Cy, Dee", "Bo", "guessed", 2500, [["Cy", 0], ["Dee", 0]]],
        "3": ["sun", "", "Cy", "Ann", "guessed", 1000],
    }
    assert Game(drawn, [HEAD, words]).fastest() == (drawn[2], 3)


def test_a_drawing_whose_verdict_was_undone_is_not_called_missed():
    (entry,), _ = read_game(FROZEN)
    drawn = [Entry(deal, entry.drawing, word, "Cy", "") for deal, word in ((1, "owl"), (2, "cat"))]
    words = {"1": ["owl", "", "Cy", "", "", 9000], "2": ["cat", "", "Cy", "", "missed", 9000]}
    game = Game(drawn, [HEAD | {"language": "en"}, words])
    assert [poster.credit_line(game, one) for one in drawn] == ["Cy (not counted)", "Cy → nobody"]
    words["2"][4] = "foul"
    game = Game(drawn, [HEAD | {"language": "en"}, words])
    assert poster.credit_line(game, drawn[1]) == "Cy (foul)"
    assert poster.credit_line(Game(drawn[:1], [{"1": words["1"]}]), drawn[0]) == "Cy (not counted)"


def mixed_game():
    """Teams, with an undone guess, a foul, a foul in an All Play, a miss and two words on paper."""
    ink = sketch(circle(99, 99, 50))
    drawings = ((1, "owl", "Cy", "Bats"), (2, "cat", "Cy", ""), (3, "bike", "Ana", "Bats"))
    drawings += ((3, "bike", "Dev", "Bats"), (4, "elk", "Ana", ""))
    head = HEAD | {"game": "Teams", "language": "en", "members": [["Ana", "Cy"], ["<Bo>", "Dev"]]}
    head["scores"] = [["Bats", 5, True], ["Owls", 1, False]]
    words = {
        "1": ["owl", "", "Cy", "", "", 0],
        "2": ["cat", "", "Cy", "", "foul", 0],
        "3": ["bike", "", "Ana, Dev", "Bats", "guessed", 900, [["Ana", 0], ["Dev", 1]]],
        "4": ["elk", "", "Ana", "", "missed", 0],
        "5": ["kite", "", "Cy, Dev", "Owls", "guessed", 1900, [["Cy", 0], ["Dev", 0]]],
        "6": ["fog", "", "Cy, Dev", "", "missed", 0, [["Cy", 0], ["Dev", 0]]],
    }
    return Game([Entry(deal, ink, *rest) for deal, *rest in drawings], [head, words])


def test_the_page_and_the_poster_agree_on_each_drawing_and_name_the_words_on_paper(monkeypatch):
    game, written = mixed_game(), []
    monkeypatch.setattr(poster.Canvas, "text", lambda _, text, *a, **k: written.append(text))
    poster.poster(game, poster.typeface_for(game))
    credits = ["Cy (not counted)", "Cy (foul)", "Ana → Bats", "Dev (foul)", "Ana → nobody"]
    assert {*credits, "kite", "fog"} <= set(written) and written.count("elk") == 1
    page = Keepsakes(game).make("index.html").decode()
    verdicts = ["Not counted", "Foul", "Guessed by <bdi>Bats</bdi>", "Foul", "Not guessed"]
    assert re.findall(r'<span class="\w+">(.*?)</span>', page) == verdicts
    assert all(text in page for text in ("· Teams", "&lt;Bo&gt;, Dev", ">kite<", ">fog<"))
    starred = Keepsakes(Game([], [HEAD | {"stars": 2}])).make("index.html").decode()
    assert "<b>★★</b>★<" in starred and "★" not in page


@pytest.mark.parametrize("guesser", ["", "several teams"], ids=["on the TV", "from a unit"])
@pytest.mark.parametrize(
    ("language", "tie"), [("en", "tie"), ("de", "Gleichstand"), ("es", "empate"), ("fr", "égalité")]
)
def test_a_tie_is_called_a_tie_and_not_a_miss(guesser, language, tie):
    ink = sketch(circle(99, 99, 50))
    words = {
        "1": ["bike", "", "Ana, Dev, Cy", "", "tie", 900, [["Ana", 0], ["Dev", 0], ["Cy", 1]]],
        "2": ["kite", "", "Ana, Dev, Cy", "", "tie", 900, [["Ana", 0], ["Dev", 0], ["Cy", 0]]],
    }
    drawn = [Entry(1, ink, "bike", artist, guesser) for artist in ("Ana", "Dev", "Cy")]
    game = Game(drawn, [HEAD | {"language": language}, words])
    assert [game.verdict(entry) for entry in drawn] == ["tie", "tie", "foul"]
    assert poster.credit_line(game, drawn[0]) == f"Ana ({tie})"
    page = Keepsakes(game).make("index.html").decode()
    assert page.count(f">{tie.capitalize()}<") == 2 and ">kite<" in page
    assert "several teams" not in page
    assert game.summary == game.say("summary", guessed=2, words=2)
