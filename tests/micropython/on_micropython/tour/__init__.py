"""Scripts that take a unit through all that it can show. They run on MicroPython."""
