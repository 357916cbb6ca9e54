"""The baselines' pad: one bitmap, a line for each sample, and displayio's own 60 Hz refresh."""

# mypy: disable-error-code="attr-defined"

import time

import adafruit_ft5336  # type: ignore[import-untyped]
import adafruit_hx8357  # type: ignore[import-untyped]
import bitmaptools
import board
import busio
import digitalio
import displayio
import espnow
import fourwire
import pwmio
import supervisor

TUTORIAL = False
POLL_S = 0.1 if TUTORIAL else 0.005
PIXEL_S = 0.003  # the tutorial's pause after each pixel of a line
SEND_MS = 100

displayio.release_displays()
bus = fourwire.FourWire(board.SPI(), command=board.D10, chip_select=board.D9)
display = adafruit_hx8357.HX8357(bus, width=480, height=320)
i2c_power = digitalio.DigitalInOut(board.I2C_POWER)
i2c_power.switch_to_output(True)
i2c = busio.I2C(board.SCL, board.SDA, frequency=400_000)
touch = adafruit_ft5336.Adafruit_FT5336(i2c, invert_x=True, swap_xy=True)
button = digitalio.DigitalInOut(board.D12)
button.switch_to_input(digitalio.Pull.UP)
if not TUTORIAL:
    backlight = pwmio.PWMOut(board.D11, frequency=20_000, duty_cycle=0x8000)
    radio, everyone = espnow.ESPNow(), espnow.Peer(b"\xff" * 6, lmk=None)
    radio.peers.append(everyone)

palette = displayio.Palette(2)
palette[0], palette[1] = 0xFBF4E4, 0x181820
sheet, brush = displayio.Bitmap(480, 320, 2), displayio.Bitmap(9, 9, 2)
for place in range(81):
    brush[place] = int((place % 9 - 4) ** 2 + (place // 9 - 4) ** 2 <= 20)
group = displayio.Group()
group.append(displayio.TileGrid(sheet, pixel_shader=palette))
display.root_group = group


def line(x: int, y: int, to_x: int, to_y: int) -> None:
    steps = max(abs(to_x - x), abs(to_y - y), 1)
    for step in range(1, steps + 1):
        left = round(x + (to_x - x) * step / steps) - 4
        top = round(y + (to_y - y) * step / steps) - 4
        bitmaptools.blit(sheet, brush, max(left, 0), max(top, 0), skip_source_index=0)
        if TUTORIAL:
            time.sleep(PIXEL_S)


last = None
was_down, sent_at, unsent = False, 0, bytearray()
while True:
    points = touch.points
    point = points[0][:2] if points else None
    if point and point != last:
        line(*(last or point), *point)
        if not TUTORIAL:
            unsent.extend(bytes((point[0] // 2, point[1] // 2)))
    last = point
    down = not button.value
    if down and not was_down:
        sheet.fill(0)
    was_down = down
    if unsent and abs(supervisor.ticks_ms() - sent_at) >= SEND_MS:
        radio.send(unsent, everyone)
        sent_at, unsent = supervisor.ticks_ms(), bytearray()
    time.sleep(POLL_S)
