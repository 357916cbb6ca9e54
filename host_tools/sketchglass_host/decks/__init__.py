"""Turns word lists into decks."""

from sketchglass_host.decks.importer import (
    Built,
    build_from_file,
    build_from_terms,
    read_deck,
    rebuild,
)
from sketchglass_host.decks.reading.base import Ambiguous, Choice
from sketchglass_host.decks.shipped import builtin_decks
from sketchglass_host.decks.terms import Term
from sketchglass_host.decks.writer import build_deck

__all__ = [
    "Ambiguous",
    "Built",
    "Choice",
    "Term",
    "build_deck",
    "build_from_file",
    "build_from_terms",
    "builtin_decks",
    "read_deck",
    "rebuild",
]
