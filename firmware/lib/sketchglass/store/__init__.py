"""What a unit stores: decks, the saved game, drawings, the pairing and the crash log."""
