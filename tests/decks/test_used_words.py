"""A deck that is edited and flashed again keeps its used words."""

import io

from sketchglass.play.dealer import Dealer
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


def test_a_damaged_old_deck_is_simply_replaced():
    new = build_deck("A", ["owl"])
    assert with_played(new, played_deck()[:-1], Dealer()) == new
