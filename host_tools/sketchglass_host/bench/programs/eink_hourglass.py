"""The baselines' e-ink unit: a button starts 30 s, and the panel is refreshed whenever it can."""

# mypy: disable-error-code="attr-defined"

import time

import board
import digitalio
import displayio
import keypad
import pwmio
from bitmaptools import fill_region

TUTORIAL = False
POLL_S = 0.1 if TUTORIAL else 0.005
LENGTH_MS = 30_000
START_HZ, END_HZ = 1319, 880

display = board.DISPLAY
pins = board.BUTTON_A, board.SPEAKER, board.SPEAKER_ENABLE
keys = keypad.Keys(pins[:1], value_when_pressed=False, interval=0.005)
speaker = pwmio.PWMOut(pins[1], variable_frequency=True)
amplifier = digitalio.DigitalInOut(pins[2])
amplifier.switch_to_output(True)
palette = displayio.Palette(2)
palette[0], palette[1] = 0xFFFFFF, 0
screen = displayio.Bitmap(296, 128, 2)
group = displayio.Group()
group.append(displayio.TileGrid(screen, pixel_shader=palette))
display.root_group = group


def beep(hz: int) -> None:
    speaker.frequency, speaker.duty_cycle = hz, 0x8000


beeped_at = 0
started_at = None
while True:
    now = time.monotonic_ns() // 1_000_000
    event = keys.events.get()
    if event and event.pressed:
        beep(START_HZ)
        started_at = beeped_at = now
    elif started_at is not None and now - started_at >= LENGTH_MS:
        beep(END_HZ)
        started_at, beeped_at = None, now
    elif speaker.duty_cycle and now - beeped_at > 200:
        speaker.duty_cycle = 0
    elif started_at is not None and not display.busy and not display.time_to_refresh:
        screen.fill(0)
        fill_region(screen, 0, 40, 296 - 295 * (now - started_at) // LENGTH_MS, 88, 1)
        display.refresh()
    time.sleep(POLL_S)
