"""One board: its processor, pins, drive, USB port, and the way CircuitPython starts on it."""
