"""CircuitPython programs for the simulated boards. They are read as text, never imported."""
