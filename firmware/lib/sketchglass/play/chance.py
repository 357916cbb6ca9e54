"""Computes dice rolls and shuffles from a seed and a counter.

Nothing here has state, so a roll is the same after an undo or a power cut, and on every
interpreter.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FIRST_ARTIST, OPENING, ROLL, DEAL, TRIANGLE, SHUFFLE = range(6)

_MASK = 0xFFFFFFFF


def mix(*values: int) -> int:
    """Hashes some integers to 32 bits. The constants are those of MurmurHash3's finaliser."""
    bits = 0
    for value in values:
        bits = ((bits ^ value) + 0x9E3779B9) & _MASK
        bits = (bits ^ bits >> 16) * 0x85EBCA6B & _MASK
        bits = (bits ^ bits >> 13) * 0xC2B2AE35 & _MASK
        bits ^= bits >> 16
    return bits


def below(limit: int, seed: int, purpose: int, counter: int) -> int:
    """A pseudo-random number from 0 to `limit - 1`, all equally likely.

    The same arguments always give the same number.
    """
    fair = (_MASK + 1) // limit * limit
    attempt = 0
    while True:
        bits = mix(seed, purpose, counter, attempt)
        if bits < fair:
            return bits % limit
        attempt += 1


def free_roll(random: "Callable[[int], bytes]") -> int:
    """A random roll from 1 to 6, for the die outside a game."""
    while True:
        byte = random(1)[0]
        if byte < 252:
            return byte % 6 + 1


def shuffled(position: int, count: int, key: int) -> int:
    """Where `position` lands in a shuffle of `count` cards, without storing the shuffle.

    A Feistel network permutes the next power of four; repeating it until the result is in
    range permutes `count` too.
    """
    half = 2
    while 1 << 2 * half < count:
        half += 1
    mask = (1 << half) - 1
    while True:
        left, right = position >> half, position & mask
        for stage in range(4):
            left, right = right, left ^ mix(key, right << 2 | stage) & mask
        position = left << half | right
        if position < count:
            return position
