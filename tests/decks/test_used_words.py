"""A deck that is edited and flashed again keeps its used words."""

import io

from sketchglass.play.dealer import Dealer, pool
from sketchglass.store.deck import Deck
from sketchglass_host.decks import Term, build_deck
from sketchglass_host.decks.played import with_played
from sketchglass_host.decks.unpacking import unpack_deck
from sketchglass_host.decks.writer import pack_deck


def used(data):
    deck = Deck(io.BytesIO(data))
    return {deck.term(index).text for index in Dealer().used(deck)}


def played_deck():
    editions = unpack_deck(build_deck("A", ["owl", "lighthuose", "fork", "mop"])).editions
    return pack_deck(editions, {}, {"owl", "lighthuose", "mop"})


def test_used_words_stay_used_through_new_labels_capitals_and_a_mended_typo():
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
