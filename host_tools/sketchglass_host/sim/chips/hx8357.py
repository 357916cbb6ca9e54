"""A model of the HX8357 LCD controller, which turns command and data bytes into a picture."""

import struct
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..clock import Clock
from ..probes import Area, Change, DisplayWrite, Probes

WIDTH, HEIGHT = 320, 480
RESET, SLEEP_IN, SLEEP_OUT, INVERT_OFF, INVERT_ON = 0x01, 0x10, 0x11, 0x20, 0x21
DISPLAY_OFF, DISPLAY_ON, COLUMNS, ROWS, WRITE = 0x28, 0x29, 0x2A, 0x2B, 0x2C
MADCTL, PIXEL_FORMAT = 0x36, 0x3A
MIRROR_Y, MIRROR_X, EXCHANGE, BLUE_FIRST = 0x80, 0x40, 0x20, 0x08
SIXTEEN_BITS = 5

Pixels = NDArray[np.uint16]


@cache
def _power_on_noise() -> Pixels:
    return np.random.default_rng(0).integers(0, 1 << 16, (HEIGHT, WIDTH), np.uint16)


@cache
def _rgb_of_565() -> NDArray[np.uint8]:
    value = np.arange(1 << 16)
    red, green, blue = value >> 11, value >> 5 & 63, value & 31
    channels = [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2]
    return np.stack(channels, axis=1).astype(np.uint8)


class Hx8357:
    """The LCD controller.

    `landscape` says how the panel is mounted, and so how `pixels` is rotated.
    """

    # How another panel differs from the FeatherWing's.
    glass_madctl = 0
    glass_inverts = False

    def __init__(self, clock: Clock, probes: Probes, landscape: bool) -> None:
        self.frame = 0
        self._clock, self._probes, self._landscape = clock, probes, landscape
        # Indexed like the touch chip's raw coordinates, which run against the controller's.
        self._memory = np.zeros((HEIGHT, WIDTH), np.uint16)
        self._powered = self.active = False
        self._reset()

    def _reset(self) -> None:
        self._command = self._written = 0
        self._madctl = self.glass_madctl
        self._arguments = b""
        self._columns, self._rows = (0, WIDTH), (0, HEIGHT)
        self._on = self._inverted = self._sixteen_bits = False
        self._wake(False)

    def _wake(self, awake: bool) -> None:
        self.frame += 1
        if awake != self.active:
            self.active = awake
            self._probes.emit(Change(self._clock.now, "panel", awake))

    def power(self, on: bool) -> None:
        self._powered = on
        self._memory[:] = _power_on_noise()
        self._reset()

    def picture(self) -> NDArray[np.uint8]:
        memory = np.rot90(self._memory) if self._landscape else self._memory
        if self.active and self._on:
            inverted = self._inverted != self.glass_inverts
            return _rgb_of_565().take(~memory if inverted else memory, axis=0)
        # A panel that is not driven lets the backlight through.
        return np.full((*memory.shape, 3), 255 if self._powered else 0, np.uint8)

    def command(self, code: int) -> None:
        self._command, self._arguments, self._written = code, b"", 0
        if code >= COLUMNS:
            return
        if code == RESET:
            self._reset()
        elif code in (SLEEP_IN, SLEEP_OUT):
            self._wake(code == SLEEP_OUT)
        elif code in (DISPLAY_OFF, DISPLAY_ON):
            self._on = code == DISPLAY_ON
        elif code in (INVERT_OFF, INVERT_ON):
            self._inverted = code == INVERT_ON
        self.frame += 1

    def data(self, data: bytes, start_us: float, wire_bytes: int) -> None:
        """Takes the data bytes of a command.

        `start_us` and `wire_bytes` are passed on to the probes.
        """
        if self._command == WRITE:
            self._write(data, start_us, wire_bytes)
            return
        arguments = self._arguments = self._arguments + data
        if self._command in (COLUMNS, ROWS) and len(arguments) == 4:
            first, last = struct.unpack(">HH", arguments)
            if self._command == COLUMNS:
                self._columns = first, last + 1
            else:
                self._rows = first, last + 1
        elif self._command == MADCTL and arguments:
            self._madctl = arguments[0] ^ self.glass_madctl
        elif self._command == PIXEL_FORMAT and arguments:
            self._sixteen_bits = arguments[0] & 7 == SIXTEEN_BITS

    def _write(self, data: bytes, start_us: float, wire_bytes: int) -> None:
        madctl = self._madctl
        view = self._memory[:: 1 if madctl & MIRROR_Y else -1, :: 1 if madctl & MIRROR_X else -1]
        if madctl & EXCHANGE:
            view = view.T
        (left, right), (top, bottom) = self._columns, self._rows
        fits = left < right <= view.shape[1] and top < bottom <= view.shape[0]
        if not (fits and self._sixteen_bits):
            return
        window, width = view[top:bottom, left:right], right - left
        first = self._written
        values = np.frombuffer(data, ">u2", min(len(data) // 2, window.size - first))
        if not values.size:
            return
        if madctl & BLUE_FIRST:
            values = values << 11 | values & 0x07E0 | values >> 11
        self._written += values.size
        first_row, end_row = first // width, -(-self._written // width)
        rows = window[first_row:end_row]
        before = rows.tobytes()
        if values.size == rows.size:
            rows[:] = values.reshape(rows.shape)
        else:
            rows.flat[first % width : first % width + values.size] = values
        self.frame += before != rows.tobytes()
        if self._probes:
            changed = int(np.count_nonzero(np.frombuffer(before, np.uint16) != rows.ravel()))
            area, pixels = self._upright((left, top + first_row, right, top + end_row))
            event = DisplayWrite(start_us, self._clock.now, area, wire_bytes, changed, pixels)
            self._probes.emit(event)

    def _upright(self, addressed: Area) -> tuple[Area, Pixels]:
        left, top, right, bottom = addressed
        if self._madctl & EXCHANGE:
            left, top, right, bottom = top, left, bottom, right
        if not self._madctl & MIRROR_X:
            left, right = WIDTH - right, WIDTH - left
        if not self._madctl & MIRROR_Y:
            top, bottom = HEIGHT - bottom, HEIGHT - top
        pixels = self._memory[top:bottom, left:right].copy()
        if self._landscape:
            return (top, WIDTH - right, bottom, WIDTH - left), np.rot90(pixels)
        return (left, top, right, bottom), pixels
