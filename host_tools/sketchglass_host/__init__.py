"""The PC side of Sketchglass: command line, decks, USB and simulator."""
