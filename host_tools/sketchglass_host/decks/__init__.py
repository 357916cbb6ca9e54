"""Turns word lists into decks."""

from sketchglass_host.decks.shipped import builtin_decks
from sketchglass_host.decks.terms import Term
from sketchglass_host.decks.writer import build_deck

__all__ = ["Term", "build_deck", "builtin_decks"]
