"""A deck keeps its used words when it is edited and flashed again, or renewed by an update."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from sketchglass.play.dealer import Dealer, pool
from sketchglass.store.deck import Deck
from sketchglass.store.journal import Journal
from sketchglass_host.decks import Term, build_deck
from sketchglass_host.decks.played import with_played
from sketchglass_host.decks.unpacking import unpack_deck
from sketchglass_host.decks.writer import pack_deck
from sketchglass_host.demo.script import Script
from sketchglass_host.usb.files import DriveFiles
from sketchglass_host.usb.saves import opened
from sketchglass_host.usb.update import plan_update
from support.eeprom import Eeprom, Nvm
from support.evening import Table


def used(data):
    deck = Deck(io.BytesIO(data))
    return {deck.term(index).text for index in Dealer().used(deck)}


def played_deck():
    editions = unpack_deck(build_deck("A", ["owl", "lighthuose", "fork", "mop"])).editions
    return pack_deck(editions, {}, {"owl", "lighthuose", "mop"})


def test_used_words_stay_used_through_new_labels_capitals_and_a_corrected_typo():
    new = build_deck("A", ["kite", Term("Owl", "P", "easy"), "fork", "lighthouse"])
    assert used(with_played(new, played_deck(), Dealer())) == {"Owl", "lighthouse"}


def test_what_a_unit_has_dealt_does_not_come_again_after_an_edit():
    words = [f"word {number}" for number in range(30)]
    old, dealer = build_deck("A", words), Dealer()

    def deal(data, count):
        deck = Deck(io.BytesIO(data))
        dealt = [dealer.deal(deck, pool(deck, None, None), 7, n)[0] for n in range(count)]
        return [deck.term(index).text for index in dealt]

    before = deal(old, 12)
    after = deal(with_played(build_deck("A", ["kite", *words[::-1]]), old, dealer), 19)
    assert sorted(before + after) == sorted(["kite", *words])


def test_a_damaged_old_deck_is_simply_replaced():
    new = build_deck("A", ["owl"])
    assert with_played(new, played_deck()[:-1], Dealer()) == new


@pytest.mark.parametrize("release", [1, 2])
def test_a_released_unit_keeps_its_game_and_its_used_words_through_an_update(release, tmp_path):
    """Each sample holds that release's English deck and install record, and a saved game."""
    with zipfile.ZipFile(Path(__file__).with_name(f"mid-game-release-{release}.zip")) as sample:
        sample.extractall(tmp_path)
    save = (tmp_path / "save.bin").read_bytes()
    seen = json.loads((tmp_path / "seen.json").read_bytes())
    update = plan_update(DriveFiles(tmp_path), "eink", dealer=lambda: opened(save)[0].dealer)
    renewed = update.write["decks/english.sgd"]
    terms = unpack_deck(renewed).editions[0].terms
    kept = {term.text for term in terms} & set(seen["words"])
    assert len(kept) > 120
    assert kept <= used(renewed)
    assert len(used(renewed) - kept) <= 1  # the next word was dealt, and nobody has seen it

    eeprom, nvm = Eeprom(), Nvm()
    journal = Journal(eeprom, nvm)
    journal.load()
    journal.save(save)
    journal.flush()
    table, script = Table([renewed], eeprom=eeprom, nvm=nvm), Script("forehead", 4, 1)
    table.press("game")
    assert table.view.title == "The deck changed"
    table.press("use_deck")
    assert table.evening.match.rules.scores == seen["scores"]
    dealt = table.play(script)[0]
    assert len(dealt) >= 20
    assert not set(dealt) & kept
