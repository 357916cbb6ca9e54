"""X25519 (RFC 7748), which CircuitPython lacks. It is not constant-time."""

import hashlib

_PRIME = (1 << 255) - 19
BASE_POINT = b"\x09" + bytes(31)


def x25519(secret: bytes, point: bytes) -> bytes:
    scalar = int.from_bytes(secret, "little") & ((1 << 254) - 8) | 1 << 254
    u = int.from_bytes(point, "little") & ((1 << 255) - 1)
    x2, z2, x3, z3 = 1, 0, u, 1
    for bit in range(254, -1, -1):
        swap = scalar >> bit & 1
        if swap:
            x2, z2, x3, z3 = x3, z3, x2, z2
        plus, minus = x2 + z2, x2 - z2
        first, second = (x3 - z3) * plus % _PRIME, (x3 + z3) * minus % _PRIME
        x3 = (first + second) ** 2 % _PRIME
        z3 = u * (first - second) ** 2 % _PRIME
        plus, minus = plus * plus % _PRIME, minus * minus % _PRIME
        x2 = plus * minus % _PRIME
        z2 = (plus - minus) * (plus + 121665 * (plus - minus)) % _PRIME
        if swap:
            x2, z2, x3, z3 = x3, z3, x2, z2
    return (x2 * pow(z2, _PRIME - 2, _PRIME) % _PRIME).to_bytes(32, "little")


def shared_key(secret: bytes, their_public: bytes) -> "bytes | None":
    """The 16-byte radio key, or None for a public value that would make it guessable."""
    shared = x25519(secret, their_public)
    if not any(shared):
        return None
    # CircuitPython has only hashlib.new, and MicroPython only hashlib.sha256.
    digest = hashlib.new("sha256") if hasattr(hashlib, "new") else hashlib.sha256()
    digest.update(b"Sketchglass link 1" + shared)
    return digest.digest()[:16]
