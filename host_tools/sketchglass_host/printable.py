"""Makes text from a unit or a file safe to print."""


def printable(text: str) -> str:
    """Spells out whatever could steer a terminal."""
    return "".join(ch if ch.isprintable() else ascii(ch)[1:-1] for ch in text)
