import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from sketchglass_host.sim.probes import DisplayWrite
from support.bare import LCD, reach

SCENES = Path(__file__).with_name("scenes.py")
RED, BLACK = (255, 0, 0), (0, 0, 0)
DOT = """
    bitmap = displayio.Bitmap(display.width, display.height, 2)
    palette = displayio.Palette(2)
    palette[1] = 0xFF0000
    display.root_group = displayio.Group()
    display.root_group.append(displayio.TileGrid(bitmap, pixel_shader=palette))
    bitmap[10, 20] = 1
"""


def screen(width=480, height=320, more=""):
    return f"display = adafruit_hx8357.HX8357(bus, width={width}, height={height}, {more})"


def red_pixels(unit):
    return [(int(x), int(y)) for y, x in np.argwhere((unit.pixels() == RED).all(axis=2))]


def test_pixels_and_dirty_areas_agree_with_blinka(bare):
    output = subprocess.run([sys.executable, SCENES], capture_output=True, text=True, check=False)
    assert output.returncode == 0, output.stderr
    expected = [json.loads(line) for line in output.stdout.splitlines() if line.startswith("{")]
    code = """
        import scenes, time
        for step, name in enumerate(scenes.steps(display)):
            display.refresh()
            time.sleep(0.01)
    """
    world, unit = bare.start(
        LCD,
        screen(48, 32, "auto_refresh=False"),
        code,
        kind="pad",
        files={"scenes.py": SCENES.read_bytes()},
    )
    glass, written = np.zeros((32, 48), int), {}

    def record(event):
        if isinstance(event, DisplayWrite):
            left, top, right, bottom = event.area
            glass[top:bottom, left:right] = event.pixels
            pixels = [[x, y] for x in range(left, right) for y in range(top, bottom)]
            written.setdefault(unit.globals["step"], []).extend(pixels)
            pictures[unit.globals["step"]] = glass.tolist()

    pictures = {}
    unit.watch(record)
    reach(world, unit, "done")

    picture = None
    assert len(expected) > 100
    for step, blinka in enumerate(expected):
        picture = pictures.get(step, picture)
        assert picture == blinka["glass"], (step, blinka["name"])
        if blinka["name"] != "settle":  # Blinka redraws everything once more than the board
            assert sorted(written.get(step, [])) == blinka["written"], (step, blinka["name"])


@pytest.mark.parametrize(
    ("kind", "setup", "where"),
    [
        ("pad", screen(), (10, 20)),
        ("pad", screen(more="rotation=180"), (469, 299)),
        ("pad", screen() + "\nbus.send(0x36, b'\\x60')", (469, 299)),
        ("lcd", screen(320, 480, "rotation=270"), (10, 20)),
        ("lcd", screen(320, 480, "rotation=90"), (309, 459)),
        ("lcd", screen(320, 480) + "\nbus.send(0x36, b'\\xc0')", (10, 20)),
        ("lcd", screen(320, 480) + "\nbus.send(0x36, b'\\x00')", (309, 459)),
    ],
)
def test_rotation_and_madctl_place_a_pixel(bare, kind, setup, where):
    world, unit = bare.start(LCD, setup, DOT, "display.refresh()", kind=kind)
    probed = np.zeros(unit.size[::-1], int)

    def record(event):
        if isinstance(event, DisplayWrite):
            probed[event.area[1] : event.area[3], event.area[0] : event.area[2]] = event.pixels

    unit.watch(record)
    reach(world, unit, "done")
    assert red_pixels(unit) == [where]
    assert np.argwhere(probed).tolist() == [[where[1], where[0]]]


def test_turning_the_unit_over_turns_the_onlookers_view(bare):
    _, unit = bare.run(LCD, screen(320, 480, "rotation=270"), DOT, "display.refresh()")
    frame = unit.frame
    unit.turn_over()
    assert red_pixels(unit) == [(309, 459)]
    assert unit.frame != frame


@pytest.mark.parametrize(("asked_mhz", "true_mhz", "transactions"), [(20, 20, 6), (24, 80 / 3, 18)])
def test_a_full_redraw_costs_its_pixels_bytes_and_transactions(
    bare, asked_mhz, true_mhz, transactions
):
    timed = """
        import time
        time.sleep(0)
        start = time.monotonic_ns()
        display.refresh()
        took_ms = (time.monotonic_ns() - start) / 1e6
    """
    setup = LCD.replace("FourWire(", f"FourWire(baudrate={asked_mhz}_000_000, spi_bus=")
    _, unit = bare.run(setup, screen(more="auto_refresh=False"), DOT, timed, kind="pad")
    wire_ms = (480 * 320 * 2 + 320 * 11) * 8 / (1000 * true_mhz)
    expected = 480 * 320 * 0.0013 + wire_ms + 320 * transactions * 0.025
    assert unit.globals["took_ms"] == pytest.approx(expected, abs=2)


def test_auto_refresh_draws_during_sleep_and_wrong_pins_draw_nothing(bare):
    world, unit = bare.run(LCD, screen(), DOT, kind="pad")
    world.run(900)
    assert red_pixels(unit) == [(10, 20)]
    world, unit = bare.run(LCD.replace("D9", "D5"), screen(), DOT, kind="pad")
    world.run(400)
    assert red_pixels(unit) == []


def test_replace_color_marks_nothing_dirty(bare):
    code = "display.refresh()\nimport bitmaptools\nbitmaptools.replace_color(bitmap, 1, 0)"
    _, unit = bare.run(LCD, screen(), DOT, code, "display.refresh()", kind="pad")
    assert red_pixels(unit) == [(10, 20)]


def test_draw_line_picks_the_boards_pixels(bare):
    code = "import bitmaptools\nbitmap.fill(0)\nbitmaptools.draw_line(bitmap, 4, 2, -1, 0, 1)"
    _, unit = bare.run(LCD, screen(), DOT, code, "display.refresh()", kind="pad")
    assert red_pixels(unit) == [(0, 0), (1, 1), (2, 1), (3, 2), (4, 2)]


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("b[0, 0] = 4", "ValueError: value must be 0-3"),
        ("b.fill(4)", "ValueError: value must be 0-3"),
        ("b[8, 0] = 1", "IndexError: x must be 0-7"),
        ("b[-1, 0]", "IndexError: x must be 0-7"),
        ("b[0.0, 0]", "TypeError: can't convert float to int"),
        ("b.note = 1", "AttributeError"),
        ("bitmaptools.draw_line(b, 0, 0, 1, 1, 4)", "ValueError: out of range of target"),
        ("bitmaptools.fill_region(b, 0, 0, 9, 1, 1)", "ValueError: x2 must be 0-8"),
        ("bitmaptools.fill_region(b, 3, 0, 2, 1, 1)", "ValueError: x2 must be 3-8"),
        ("bitmaptools.blit(b, b, -1, 0)", "ValueError: x must be 0-8"),
        ("bitmaptools.blit(b, Bitmap(1, 1, 5), 0, 0)", "ValueError: source palette too large"),
        ("bitmaptools.arrayblit(b, bytes(63))", "IndexError: index out of range"),
        ("import io; bitmaptools.readinto(b, io.BytesIO(bytes(15)), 2)", "EOFError"),
        ("Palette(1)[0] = 1 << 24", "TypeError: color must be between"),
        ("TileGrid(b, pixel_shader=Palette(1), tile_width=3)", "ValueError: Tile width must"),
        ("TileGrid(b, pixel_shader=Palette(1)).x = 0.5", "TypeError"),
        ("g = Group(); Group().append(g); Group().append(g)", "ValueError: Layer already in"),
        ("import terminalio; terminalio.FONT.bitmap.fill(0)", "RuntimeError: Read-only"),
    ],
)
def test_displayio_raises_what_the_board_raises(bare, code, error):
    setup = "from displayio import *\nimport bitmaptools\nb = Bitmap(8, 8, 4)"
    assert bare.error(setup, code).startswith(error)


def test_a_display_outlives_a_reload_and_must_be_released(bare):
    again = "import supervisor\nsupervisor.reload()"
    forgetful = LCD.replace("displayio.release_displays()", "")
    assert bare.error(forgetful, screen(), again) == "ValueError: D10 in use"


PAPER = (
    """
    import board, displayio, time
    display = board.DISPLAY
"""
    + DOT
    + "    palette[0], palette[1] = 0xFFFFFF, 0\n"
)


def test_eink_shows_a_picture_only_when_the_refresh_ends_and_keeps_it_without_power(bare):
    world, unit = bare.run(PAPER, "display.refresh()", kind="eink")
    (refresh,) = unit.refreshes
    assert refresh.started_ms - refresh.called_ms == pytest.approx(380)
    world.run(refresh.visible_ms - world.now_ms - 1)
    assert unit.refreshing
    assert tuple(unit.pixels()[20, 10]) != BLACK
    world.run(2)
    unit.power_off()
    world.run(60_000)
    assert not unit.refreshing
    assert np.argwhere(unit.pixels()[:, :, 0] < 255).tolist() == [[20, 10]]


def test_eink_refuses_a_refresh_within_five_seconds(bare):
    twice = "display.refresh()\nbitmap[0] = 1\ntime.sleep({})\ndisplay.refresh()"
    assert bare.error(PAPER, twice.format(4.9), kind="eink") == "RuntimeError: Refresh too soon"
    _, unit = bare.run(PAPER, twice.format("display.time_to_refresh"), kind="eink")
    assert (len(unit.refreshes), unit.early_refreshes) == (2, 0)


def test_a_cut_while_eink_is_wiped_leaves_the_old_picture_legible(bare):
    wipe = "display.refresh()\ntime.sleep(5)\nbitmap.fill(0)\ndisplay.refresh()"
    world, unit = bare.run(PAPER, wipe, kind="eink")
    unit.power_off()
    world.run(10_000)
    assert unit.pixels()[20, 10, 0] < unit.pixels()[0, 0, 0] - 100
