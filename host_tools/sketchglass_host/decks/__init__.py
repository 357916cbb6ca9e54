"""Turns word lists into decks."""

from sketchglass_host.decks.importer import Built, build_from_file, read_deck
from sketchglass_host.decks.shipped import builtin_decks
from sketchglass_host.decks.terms import Term
from sketchglass_host.decks.writer import build_deck

__all__ = ["Built", "Term", "build_deck", "build_from_file", "builtin_decks", "read_deck"]
