"""Works out the LCD's hourglass, so that no unit has to at each start.

Usage: python tools/make_hourglass.py
"""

import math
import textwrap
from collections.abc import Iterable
from pathlib import Path

TARGET = Path(__file__).parents[1] / "firmware/lib/sketchglass/table/lcd/sand_shape.py"

WIDTH, HEIGHT = 176, 336
CAP = 14
ROWS = HEIGHT // 2 - CAP  # in each bulb
WALL = 2.8
NECK = 3
WIDEST = 72
FULL = 122  # rows of sand in the top bulb at the start
FUNNEL = 12  # rows
FUNNEL_SLOPE = 4  # pixels outwards for each row
PILE_SLOPE = 2
GRAIN_ROWS = 32
STREAM_ROWS = 48  # after which the stream's pattern repeats


def inside(row: int) -> float:
    """Half the width of a bulb, `row` rows from the neck."""
    along = row / ROWS
    if along < 0.7:
        return NECK + (WIDEST - NECK) * math.pow(math.sin(along / 0.7 * math.pi / 2), 1.35)
    return WIDEST - 14 * math.pow((along - 0.7) / 0.3, 2.5)


def outside(row: int) -> float:
    """A slanted wall is wider, measured along a row."""
    return inside(row) + WALL * math.hypot(1, inside(row + 1) - inside(row))


HALVES = [int(inside(row)) for row in range(ROWS)]


def sand_under(level: int) -> int:
    """In the top bulb, less the funnel in its surface."""
    funnel = min(FUNNEL, FULL - level, level // 2)
    hollows = (min(HALVES[level - funnel + row], (row + 1) * FUNNEL_SLOPE) for row in range(funnel))
    return sum(HALVES[:level]) - sum(hollows)


def sand_in_piles() -> list[int]:
    """For each height, up to the one that holds all the sand."""
    piles = [0]
    while piles[-1] < sand_under(FULL):
        height = len(piles)
        piles.append(
            sum(min(HALVES[ROWS - 1 - up], (height - up) * PILE_SLOPE) for up in range(height))
        )
    return piles


def speckles(count: int, kinds: tuple[int, ...]) -> list[int]:
    """Four pixels a byte, the leftmost in the lowest bits."""
    state, packed = 7, [0] * (count // 4)
    for place in range(count):
        state = state * 75 % 65537
        packed[place // 4] |= kinds[state % len(kinds)] << place % 4 * 2
    return packed


def as_bytes(name: str, meaning: str, values: Iterable[int]) -> str:
    lines = "".join(f'    "{line}"\n' for line in textwrap.wrap(bytes(values).hex(), 92))
    return f"# {meaning}\n{name} = unhexlify(\n{lines})\n"


def as_numbers(name: str, meaning: str, values: Iterable[int]) -> str:
    lines = textwrap.indent(textwrap.fill(", ".join(map(str, values)), 92), "    ")
    return f"# {meaning}\n{name} = (\n{lines}\n)  # fmt: skip\n"


def source() -> str:
    measures = "WIDTH HEIGHT CAP ROWS WIDEST FULL FUNNEL FUNNEL_SLOPE PILE_SLOPE"
    rows = range(ROWS)
    return "\n".join(
        [
            '"""Made by tools/make_hourglass.py. Rows count from the neck."""\n',
            "from binascii import unhexlify\n",
            "".join(f"{name} = {globals()[name]}\n" for name in measures.split()),
            as_bytes("HALVES", "Half the width inside the glass", HALVES),
            as_bytes("WALLS", "And outside it", (int(outside(row)) for row in rows)),
            as_bytes("RIMS", "Thirds of one more pixel", (int(outside(r) % 1 * 3) for r in rows)),
            as_numbers("ABOVE", "The sand under each level", map(sand_under, range(FULL + 1))),
            as_numbers("BELOW", "The sand in a pile of each height", sand_in_piles()),
            as_bytes(
                "GRAINS",
                "Two bits a pixel, WIDTH wide: plain, dark or light",
                speckles(WIDTH * GRAIN_ROWS, (0,) * 9 + (1, 2)),
            ),
            as_bytes(
                "STREAM",
                "The same, 4 wide; 3 is a gap",
                speckles(4 * STREAM_ROWS, (0, 0, 2, 3, 3)),
            ),
        ]
    )


if __name__ == "__main__":
    TARGET.write_text(source())
