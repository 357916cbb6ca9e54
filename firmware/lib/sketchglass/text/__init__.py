"""Bitmap fonts and line breaking. The PC runs the same code to check and preview decks."""

from sketchglass.text.font import Font, FontError, codes
from sketchglass.text.layout import TERM_BOX, TERM_FONTS, fit, shorten, wrap

__all__ = ["TERM_BOX", "TERM_FONTS", "Font", "FontError", "codes", "fit", "shorten", "wrap"]
