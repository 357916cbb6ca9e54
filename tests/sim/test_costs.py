"""Virtual time follows the work that a program does."""

import pytest

SUMS = "def sums(count):\n    total = 0\n    for n in range(count):\n        total += n & 7\n"
BITMAPS = """import bitmaptools, displayio
a, b = displayio.Bitmap(100, 100, 256), displayio.Bitmap(100, 100, 256)
"""


@pytest.fixture
def took_ms(bare):
    def run(setup, body, **options):
        clock = "time.monotonic_ns()"
        code = f"import time\n{setup}\nstart = {clock}\n{body}\ntook = {clock} - start\ndone = 1"
        world, unit = bare.start(code, **options)
        world.run_until(lambda: "done" in unit.globals or unit.errors, 60_000, 100)
        return unit.globals["took"] / 1e6

    return lambda setup, body, **options: run(setup, body + "\nkept = globals()", **options)
