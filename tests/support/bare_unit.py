"""Simulated units with the real boards and runner, under an app that only does as it is told."""

from functools import cache

import numpy as np

from sketchglass.boards.descriptions import describe
from sketchglass_host import drive
from sketchglass_host.rooms import room_files
from sketchglass_host.sim import World
from sketchglass_host.sim.standins.terminalio import BuiltinFont
from support.reading import read_kit_fonts

KINDS = ("pad", "lcd", "eink")

APP = """
from sketchglass.boards.notice import Notice

class TableApp:
    def __init__(self, board):
        self.board, self.jobs, self.buttons = board, [], []
        if board.kind != "pad" and board.journal.load() == b"poison":
            raise ValueError("poisoned save")

    def show(self, text):
        Notice(self.board).show(text, [])

    def settle(self):
        pass

    def step(self, now):
        event = self.board.next_button()
        if event:
            self.buttons.append(event)
        if self.jobs:
            self.jobs.pop()(self.board)
        return now + 50

PadApp = TableApp
"""
_drive_files = cache(drive.drive_files)


def bare_world(kind, settings=None, both=False, **options):
    """Returns the world and its unit of that kind. With `both`, the other unit is there too."""
    table = kind if kind != "pad" else "lcd" if both else None
    files = {}
    for role, unit_kind in ("table", table or "lcd"), ("pad", "pad"):
        files[role] = _drive_files(unit_kind, options.get("board")) | {
            f"lib/sketchglass/{role}/app.py": APP
        }
        files[role] |= room_files(describe(unit_kind, options.get("board")))
        if settings is not None and unit_kind == kind:
            files[role]["settings.toml"] = settings
    world = World(table=table, pad=both or kind == "pad", files=files, **options)
    return world, world.pad if kind == "pad" else world.table


def call(world, unit, job):
    """Runs job(board) in the app's next step and returns its result."""
    results = []
    unit.app.jobs.append(lambda board: results.append(job(board)))
    world.run_until(lambda: results, 30_000, step_ms=1)
    return results[0]


def click(world, unit, index=0, ms=80):
    unit.press(index)
    world.run(ms)
    unit.release(index)
    world.run(80)


@cache
def _letters():
    font = BuiltinFont()
    sheet = font.bitmap
    pixels = np.array([[sheet[x, y] for x in range(sheet.width)] for y in range(12)], bool)
    starts = {chr(code): 6 * font.get_glyph(code).tile_index for code in range(32, 127)}
    return {pixels[:, x : x + 6].tobytes(): letter for letter, x in starts.items()}


def read_screen(unit, turned=False):
    """The text on the screen, read from its pixels, as one line."""
    pixels = unit.pixels()[::-1, ::-1] if turned else unit.pixels()
    return _read_built_in_font(unit, pixels) or read_kit_fonts(pixels, unit.kind == "eink")


def _read_built_in_font(unit, pixels):
    scale, margin = (1, 4) if unit.kind == "eink" else (2, 10)
    ink = pixels[margin::scale, margin:-margin:scale, 0] > 127
    if unit.kind == "eink":
        ink ^= True
    words = []
    for y in [0, *range(14, len(ink) - 11, 12)]:
        cells = (ink[y : y + 12, x : x + 6].tobytes() for x in range(0, ink.shape[1] - 5, 6))
        words += "".join(_letters().get(cell, " ") for cell in cells).split()
    return " ".join(words) if any(len(word) > 2 for word in words) else ""


def await_text(world, unit, text, timeout_ms=40_000):
    world.run_until(lambda: text in read_screen(unit) and not unit.refreshing, timeout_ms, 200)
    world.run(500)
