"""Reads decks with the unit's own firmware, so that the answer is what the game will see."""

from sketchglass.store.deck import Deck, DeckError


def describe_deck(path: str) -> "dict[str, object]":
    with open("/" + path, "rb") as file:
        try:
            deck = Deck(file)
            deck.verify()
        except DeckError as error:
            return {"damage": str(error)}
        return {"name": deck.name, "language": deck.language, "terms": deck.count}
