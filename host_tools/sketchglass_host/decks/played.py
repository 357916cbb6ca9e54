"""Carries the words that were played over to a new edition of their deck."""

import difflib
import io

from sketchglass.play.dealer import Dealer
from sketchglass.store.deck import Deck, DeckError
from sketchglass_host.decks.terms import duplicate_key
from sketchglass_host.decks.unpacking import unpack_deck
from sketchglass_host.decks.writer import pack_deck

# With more changed terms than this, similar spellings are not taken for corrected typos.
_MOST_CORRECTED = 40


def _same_words(played: set[str], old: list[str], new: list[str], language: str) -> set[str]:
    """The terms of `new` that were played, even if their capitals or a typo have changed."""
    texts = {duplicate_key(text, language): text for text in new}
    keys = {duplicate_key(text, language) for text in played}
    added = sorted(texts.keys() - {duplicate_key(text, language) for text in old})
    if len(gone := keys - texts.keys()) <= _MOST_CORRECTED and len(added) <= _MOST_CORRECTED:
        keys.update(*(difflib.get_close_matches(key, added, 1, 0.8) for key in gone))
    return {texts[key] for key in keys & texts.keys()}


def with_played(new: bytes, old: bytes, dealer: Dealer) -> bytes:
    """The deck file `new`, with the words that `dealer` has dealt from `old` marked as played."""
    if new == old:
        return new
    try:
        before, after = unpack_deck(old), unpack_deck(new)
    except DeckError:
        return new
    old_texts = [term.text for term in before.editions[0].terms]
    new_texts = [term.text for term in after.editions[0].terms]

    def repacked(by: Dealer) -> bytes:
        played = {old_texts[index] for index in by.used(before.deck)}
        same = _same_words(played, old_texts, new_texts, after.editions[0].language)
        return pack_deck(after.editions, after.fonts, same, after.deck.built_in)

    # If the words are the same, the unit's own record still fits, and so does a game in progress.
    for data in (new, repacked(Dealer())):
        if Deck(io.BytesIO(data)).id == before.deck.id:
            return data
    return repacked(dealer)
