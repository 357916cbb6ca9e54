"""The self-test: what a builder checks first, and measurements of the real hardware."""
