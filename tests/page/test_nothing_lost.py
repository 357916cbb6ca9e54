"""The party keeps the guests' words and the names through restarts, corrections and failures."""

import json
import shutil
import time
from pathlib import Path

import pytest

from sketchglass_host.decks import build_from_file, build_from_terms
from sketchglass_host.party import launch
from sketchglass_host.party.addresses import RESUME_WITHIN_S, Addresses
from sketchglass_host.party.guest_deck import merged_deck
from sketchglass_host.party.hat import Hat, Word
from sketchglass_host.web.state import StateFile
from support.fonts import make_ttf
from support.party import ask, do, hosted
from support.usb import Bench


def add(links, *words):
    link = do(links, "guests", on=True)["link"]
    return [ask(link + "words", word.encode())[0] for word in words]


def test_late_words_join_the_deck_after_a_restart_and_corrections_stay(monkeypatch, tmp_path):
    def evening():
        with hosted(None, tmp_path, tmp_path) as links:
            add(links, "owl", "rude", "walruss", "kiet")
            do(links, "correct_hat", card="walruss", text="walrus")
            do(links, "flash_guests", sure=False)
            draft = do(links, "open", name="Guests")["draft"]
            changes = [["rude", ""], ["kiet", "kite"]]
            draft = do(links, "revise", draft=draft, corrections=changes, name="")["draft"]
            assert do(links, "put", draft=draft, sure=False)["count"] == 3
        with hosted(None, tmp_path, tmp_path) as links:
            add(links, "late")
            return do(links, "flash_guests", sure=False)

    with Bench(monkeypatch, table="eink", pad=False, decks={}) as bench:
        assert bench.beside(evening)["removed"] == 2
        assert sorted(bench.decks()["Guests"]) == ["kite", "late", "owl", "walrus"]
    assert not list(tmp_path.glob("guests-*"))


def test_saving_some_names_keeps_the_others_and_asks_before_an_unseen_one_goes(
    monkeypatch, tmp_path
):
    def stored():
        return json.loads((bench.table.drive / "names.json").read_bytes())

    def host():
        with hosted(None, tmp_path) as links:
            do(links, "names", names={"players": ["Ada", "Bo"]})
            assert stored() == {"players": ["Ada", "Bo"], "teams": ["Owls"]}
            late = [["players", 3, "", "Dee"], ["players", 0, "", "Al"]]
            assert "“Ada”" in do(links, "rename", seats=late, sure=False)["question"]
            assert stored()["players"] == ["Ada", "Bo"]
            do(links, "rename", seats=late, sure=True)
            assert stored() == {"players": ["Al", "Bo", "", "Dee"], "teams": ["Owls"]}
            for name in ("Bo", "Al"):
                do(links, "add_player", name=name)
            assert "host" not in do(links, "add_player", name="al")["error"]
            do(links, "choose_team", player=2, team=1)
            assert "Dee" in do(links, "keep_players", sure=False)["question"]
            do(links, "keep_players", sure=True)
            assert stored() == {"players": ["Bo", "Al"], "teams": ["Owls"], "members": [None, 1]}
            do(links, "names", names={"players": ["Al", "Bo", "", "Dee"]})

    with Bench(monkeypatch, table="eink", pad=False, decks={}) as bench:
        bench.run("names", "--team", "Owls")
        bench.beside(host)
        assert "no longer on the unit: Bo, Dee" in bench.run("names", "Al").err
        assert (stored()["players"], stored()["teams"]) == (["Al"], ["Owls"])


@pytest.mark.parametrize(
    ("in_hat", "last_put", "on_unit", "after"),
    [
        ("new", "", "old", "old new"),  # the deck came from another PC
        ("owl", "owl tpyo", "owl tpyo", "owl"),  # a guest has taken a word back
        ("new", "old", "old own", "own new"),  # the hat was emptied
        ("", "owl", "owl own", "own"),
        ("Owl owl", "owl", "owl", "Owl"),
    ],
)
def test_the_guests_deck_follows_the_hat_and_keeps_its_other_terms(
    in_hat, last_put, on_unit, after
):
    words = [Word(text, text) for text in in_hat.split()]
    old = build_from_terms("Guests", on_unit.split())
    deck = merged_deck("Guests", "en", words, last_put.split(), old)
    assert [term.text for term in deck.built.terms] == after.split()


def test_a_word_that_needs_a_second_font_is_refused_at_once(silent_port, tmp_path, font_folder):
    make_ttf(font_folder / "hebrew.ttf", "שלוםענן")
    make_ttf(font_folder / "chinese.ttf", "熊猫")
    with hosted(str(silent_port.path), tmp_path) as links:
        assert add(links, "שלום", "owl", "ענן", "熊猫") == [200, 200, 200, 422]
    words = [Word(text, text) for text in ("שלום", "熊猫")]
    assert merged_deck("Guests", "en", words, [], None).unusable == words[1:]


def test_words_that_are_not_on_the_unit_outlast_a_stop(silent_port, tmp_path, capsys):
    words = ["lighthouse", "salt, pepper", "#hashtag", "1. FC Köln", "Stop, thief!"]
    (tmp_path / "file").touch()
    for out in (tmp_path / "out", tmp_path / "file" / "out"):
        with hosted(str(silent_port.path), out) as links:
            add(links, *words)
    [listed] = tmp_path.glob("out/guests-*")
    assert [term.text for term in build_from_file(listed).terms] == words
    assert capsys.readouterr().err.splitlines()[-len(words) :] == words


def test_the_first_format_opens_and_an_old_invitation_does_not_resume(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("state-1"), tmp_path, dirs_exist_ok=True)
    hat = Hat(file=StateFile(tmp_path / "hat.json"))
    assert (hat.words, hat.flashed, hat.deck) == (["Bär", "🐶 pup"], 1, "Guests")
    addresses = Addresses(StateFile(tmp_path / "addresses.json"))
    for later_s, address, token in (
        (60, "192.168.1.20", "sample"),
        (60, "10.0.0.7", None),
        (RESUME_WITHIN_S, "192.168.1.20", None),
    ):
        monkeypatch.setattr(time, "time", lambda later_s=later_s: 1798516800 + later_s)
        assert addresses.open_token(address) == token


@pytest.mark.parametrize("stored", ['{"version": 2}', '{"version": 1, "words": 3}', "[]", "\0"])
def test_a_hat_that_cannot_be_read_is_set_aside_and_named(tmp_path, stored):
    (tmp_path / "hat.json").write_text(stored)
    hat = Hat(file=StateFile(tmp_path / "hat.json"))
    hat.add("Ada", "owl")
    assert "hat-unread-1.json" in hat.file.trouble
    assert (tmp_path / "hat-unread-1.json").read_text() == stored


def test_two_parties_at_once_keep_their_words_apart():
    with launch.state_folder(None) as first, launch.state_folder(None) as second:
        assert first != second and first.is_relative_to(Path.home())
    with launch.state_folder(None) as later:
        assert later == first
