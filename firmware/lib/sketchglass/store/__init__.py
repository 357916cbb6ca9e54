"""What a unit keeps: decks, saved games, drawings."""
