"""The boards: which chips each has and on which pins, and how a unit starts and stops."""
