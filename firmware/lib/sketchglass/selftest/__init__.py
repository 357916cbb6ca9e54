"""The self-test: checks a unit's parts, and measures its speed."""
