"""The PC side of Sketchglass: command line, decks, USB and simulator."""

import sketchglass.old_names  # noqa: F401
