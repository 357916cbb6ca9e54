"""The table unit: its loop, and a screen for each kind of display."""
