"""The baselines' LCD table unit: one bitmap, and displayio's own 60 Hz refresh.

A tap changes the screen, and the button starts an hourglass of 30 s.
"""

# mypy: disable-error-code="attr-defined"

import time

import adafruit_ft5336  # type: ignore[import-untyped]
import adafruit_hx8357  # type: ignore[import-untyped]
import board
import busio
import digitalio
import displayio
import espnow
import fourwire
import keypad
import pwmio
from bitmaptools import fill_region

TUTORIAL = False
WITH_PAD = True
POLL_S = 0.1 if TUTORIAL else 0.005
LENGTH_MS = 30_000
START_HZ, END_HZ = 1319, 880
MIDDLE, NECK, ROWS, HALF_WIDTH, FULL = 96, 228, 154, 72, 122
GLASS, SAND = 2, 3

displayio.release_displays()
bus = fourwire.FourWire(board.SPI(), command=board.D10, chip_select=board.D9)
display = adafruit_hx8357.HX8357(bus, width=320, height=480, rotation=270)
i2c_power = digitalio.DigitalInOut(board.I2C_POWER)
i2c_power.switch_to_output(True)
touch = adafruit_ft5336.Adafruit_FT5336(busio.I2C(board.SCL, board.SDA, frequency=400_000))
keys = keypad.Keys((board.D12,), value_when_pressed=False, interval=0.005)
piezo = pwmio.PWMOut(board.A0, variable_frequency=True)
if not TUTORIAL:
    backlight = pwmio.PWMOut(board.D11, frequency=20_000, duty_cycle=0x8000)
if WITH_PAD and not TUTORIAL:
    radio = espnow.ESPNow()

palette = displayio.Palette(4)
for index, colour in enumerate((0x14162B, 0x2A2F57, 0x1E2242, 0xFFC44D)):
    palette[index] = colour
screen = displayio.Bitmap(320, 480, 4)
group = displayio.Group()
group.append(displayio.TileGrid(screen, pixel_shader=palette))
display.root_group = group


def beep(hz: int) -> None:
    piezo.frequency, piezo.duty_cycle = hz, 0x8000


def rows(top: int, bottom: int, half_width: int, ink: int) -> None:
    if top < bottom:
        fill_region(screen, MIDDLE - half_width, top, MIDDLE + half_width, bottom, ink)


page = fallen = beeped_at = 0
started_at = None
touching = False
while True:
    now = time.monotonic_ns() // 1_000_000
    if started_at is not None and now - started_at >= LENGTH_MS:
        beep(END_HZ)
        started_at, beeped_at = None, now
    elif piezo.duty_cycle and now - beeped_at > 200:
        piezo.duty_cycle = 0
    event = keys.events.get()
    pressed, tapped = event and event.pressed, touch.points
    if pressed or (tapped and not touching):
        page = 1 - page
        screen.fill(page)
    touching = bool(tapped)
    if pressed:
        beep(START_HZ)
        started_at, beeped_at, fallen = now, now, 0
        rows(NECK - FULL, NECK, HALF_WIDTH, SAND)
    if started_at is not None:
        level = FULL * (now - started_at) // LENGTH_MS
        rows(NECK - FULL + fallen, NECK - FULL + level, HALF_WIDTH, GLASS)
        rows(NECK + ROWS - level, NECK + ROWS - fallen, HALF_WIDTH, SAND)
        fallen, floor = level, NECK + ROWS - level
        rows(NECK, floor, 2, GLASS)
        for grain in range(NECK + now // 5 % 24, floor, 24):
            rows(grain, min(grain + 12, floor), 2, SAND)
    time.sleep(POLL_S)
