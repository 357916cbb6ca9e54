"""Models of the parts around the microcontroller, at the level of bus bytes and registers."""
