"""The PC side of Sketchglass: command line, decks, USB and simulator."""

import sketchglass  # noqa: F401  (it sets up the old names, ours too)
