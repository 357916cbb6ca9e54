import csv
import io
import json
import random

import pytest
from PIL import Image

from sketchglass.store.deck import Deck
from sketchglass_host.decks import Term, build_deck, build_from_file
from support.fonts import make_ttf
from support.lists import xlsx
from support.usb import Bench

AWKWARD = [
    *("=1+1", "+49", "-ish", "@home", "a;=1+1", "007", "1/2", "May 5", "TRUE", "'tis", "''", "'=x"),
    *('say "hi"', '"', "hop, skip,", ">not marked", "# sign", "owl#h", "word", "Easy:", "- dash"),
    *("../..", "<b>x</b>", "a | b", "back\\", "```", "sep=;", "ёж", "iglo"),
]


def test_check_prints_one_json_object(deck_command, save):
    result = deck_command("check", save("a.csv", "word,category,level\n>öl,O,easy\nÖl"), "--json")
    report = json.loads(result.stdout)
    assert report["terms"] == [
        {"text": "öl", "initial": "Ö", "category": "O", "difficulty": "easy", "all_play": True}
    ]
    assert report["skipped"] == [{"where": "line 3", "text": "Öl", "reason": "duplicate of line 2"}]
    assert "separator comma" in report["read_as"]


def test_check_reports_in_words_and_keeps_control_characters_from_the_terminal(deck_command, save):
    output = deck_command("check", save("a.txt", "owl\nfork\nred\x07\x9b31m\n")).stdout
    assert "2 kept, 1 skipped" in output
    assert 'Skipped line 3, "red\\x07\\x9b31m"' in output
    assert "Warning: The deck is too small" in output


def test_a_refusal_goes_to_standard_error(deck_command, save):
    result = deck_command("check", save("a.txt", ""), "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "empty" in result.stderr


def test_build_writes_a_deck_whose_name_is_only_text(deck_command, save, tmp_path):
    deck_command("build", save("party.txt", "owl"), "--name", '../"it\'s"\n', "--language", "de_AT")
    deck = Deck(io.BytesIO((tmp_path / "party.sgd").read_bytes()))
    assert (deck.name, deck.language, deck.term(0).text) == ('../"it\'s"', "de-at", "owl")


@pytest.mark.parametrize(
    "options", [("--name", "x" * 41), ("--name", ""), ("--language", "Turkish")]
)
def test_a_bad_option_is_named(deck_command, save, options):
    assert options[0] in deck_command("check", save("a.txt", "owl"), *options).stderr


def test_a_damaged_deck_file_is_refused(deck_command, save):
    assert "damaged" in deck_command("check", save("a.sgd", build_deck("A", ["owl"])[:-1])).stderr


def test_the_list_being_read_is_never_overwritten(deck_command, save):
    source = save("a.csv", "owl")
    assert deck_command("export", source, "--out", "a.csv").exit_code == 1
    assert source.read_text() == "owl"


@pytest.fixture
def awkward_deck(save):
    chance = random.Random(6)
    labels = ([None, "P", "D", "AP"], [None, "easy", "hard"], [False, True])
    terms = [Term(text, *map(chance.choice, labels)) for text in AWKWARD]
    return save("deck.sgd", build_deck('=Fête, "1"', terms, "tr"))


@pytest.mark.parametrize("name", ["back.csv", "back.tsv", "back.txt"])
def test_an_export_imports_to_the_same_deck(deck_command, awkward_deck, name):
    deck_command("export", awkward_deck, "--out", name)
    assert build_from_file(name).data == awkward_deck.read_bytes()


def test_an_export_is_safe_in_a_spreadsheet_and_survives_one(deck_command, awkward_deck, load):
    rows = list(csv.reader(io.StringIO(deck_command("export", awkward_deck).stdout)))
    cells = {cell for row in rows for cell in row if cell}
    assert not [cell for cell in cells if cell[0] in "=+-@0123456789"]
    assert {"'TRUE", "'May 5", "word"} <= cells
    assert load("saved.xlsx", xlsx(Sheet=rows)).data == awkward_deck.read_bytes()


def test_a_built_in_deck_can_be_exported_by_name(deck_command):
    deck_command("export", "deutsch", "--out", "mine.csv")
    assert build_from_file("mine.csv").terms == build_from_file("deutsch").terms


def test_preview_draws_the_decks_own_glyphs(deck_command, save, tmp_path):
    font = make_ttf(tmp_path / "bars.ttf", "猫犬")

    def picture(*arguments):
        assert deck_command("preview", *arguments, "--out", "cards.png").exit_code == 0
        return Image.open(io.BytesIO((tmp_path / "cards.png").read_bytes())).tobytes()

    cat = save("cat.txt", "猫")
    deck_command("build", cat, "--font", font)
    assert picture("cat.sgd") == picture(cat, "--font", font)
    assert picture("cat.sgd") != picture(save("dog.txt", "犬"), "--font", font)


def test_preview_of_a_long_list_includes_its_longest_term(deck_command, save, tmp_path):
    deck_command("preview", save("a.txt", "owl\nfork\nmop\nweather vane\njam"), "--count", 2)
    deck_command("preview", save("b.txt", "owl\nweather vane"))
    assert (tmp_path / "a-cards.png").read_bytes() == (tmp_path / "b-cards.png").read_bytes()


def test_a_deck_on_the_unit_can_be_exported(monkeypatch, awkward_deck, tmp_path):
    decks = {"fete.sgd": awkward_deck.read_bytes()}
    with Bench(monkeypatch, pad=False, decks=decks) as bench:
        bench.run("deck", "export", '=Fête, "1"', "--from-unit", "--out", tmp_path / "back.csv")
    assert build_from_file(tmp_path / "back.csv").data == awkward_deck.read_bytes()
