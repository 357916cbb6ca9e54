"""The simulator in a browser: pixels and tones go out, touches and presses come in."""
