"""busdisplay, the MagTag's EPaperDisplay, and the displayio module itself."""

import math

import numpy as np

from ..chips import epaper
from ..costs import rates
from ..machine.errors import integer
from ..machine.mcu import Mcu, current
from ..probes import Area
from .base import offer
from .bitmap import Bitmap, Palette, overlap, size_of
from .buses import SPI
from .fourwire import FourWire
from .layers import Group, composite
from .terminalio import console_grid
from .tile_grid import TileGrid

BUFFER_PIXELS = 256  # displayio renders through 512 bytes, and addresses each bufferful anew
SLAB_PIXELS = 8192  # how much of a large area appears on the simulated display at once
FRAME_US = 17_000
EPAPER_FRAME_US = 5_000_000


class Display:
    __slots__ = ("_full", "_height", "_mcu", "_refreshed_us", "_root", "_rotation", "_width")

    def __init__(self, width: int, height: int, rotation: int) -> None:
        mcu = self._mcu = current()
        if "display" in mcu.kept:
            raise RuntimeError("Too many displays")
        self._width, self._height = integer(width), integer(height)
        self._rotation = self._checked_rotation(rotation)
        self._root: Group | None = None
        self._refreshed_us = -math.inf
        self._show_console()
        mcu.kept["display"] = self

    @staticmethod
    def _checked_rotation(rotation: int) -> int:
        if integer(rotation) % 90:
            raise ValueError("Display rotation must be in 90 degree increments")
        return rotation % 360

    width = property(lambda self: self._width)
    height = property(lambda self: self._height)

    @property
    def rotation(self) -> int:
        return self._rotation

    @rotation.setter
    def rotation(self, rotation: int) -> None:
        rotation = self._checked_rotation(rotation)
        if (rotation - self._rotation) % 180:
            self._width, self._height = self._height, self._width
        self._rotation, self._full = rotation, True

    @property
    def root_group(self) -> Group | None:
        return self._root

    @root_group.setter
    def root_group(self, group: Group | None) -> None:
        if group is not None and not isinstance(group, Group):
            raise ValueError("Must be a Group subclass.")
        if group is self._root:
            return
        if group is not None and group._in_group:
            raise ValueError("Group already used")
        if self._root is not None:
            self._root._in_group = False
        if group is not None:
            group._in_group = True
            group._place((0, 0, 1))
        self._root, self._full = group, True

    def _on_heap(self) -> tuple[int, Group | None]:
        return 0, self._root

    def _show_console(self) -> None:
        console = self.root_group = Group()
        text = self._mcu.hardware.port.transcript.text
        console.append(console_grid(text, self._width, self._height))

    def _changes(self) -> list[Area]:
        if self._mcu.kept.get("display") is not self:
            raise AttributeError("'NoneType' object has no attribute 'refresh'")
        screen = 0, 0, self._width, self._height
        if self._full:
            return [screen]
        areas: list[Area] = []
        if self._root is not None:
            self._root._add_changes(areas)
        return [part for area in reversed(areas) if (part := overlap(area, screen))]

    def _finish_refresh(self) -> None:
        if self._root is not None:
            self._root._finish_refresh()
        self._full, self._refreshed_us = False, self._mcu.clock.now


class BusDisplay(Display):
    __slots__ = ("_bus", "_called_us")

    def __init__(
        self,
        display_bus: FourWire,
        init_sequence: bytes,
        *,
        width: int,
        height: int,
        rotation: int = 0,
        auto_refresh: bool = True,
    ) -> None:
        if not isinstance(display_bus, FourWire):
            raise ValueError("Unsupported display bus type")
        super().__init__(width, height, rotation)
        self._bus = display_bus
        rest = bytes(init_sequence)
        while rest:
            size, has_delay = rest[1] & 0x7F, rest[1] >> 7
            display_bus.send(rest[0], rest[2 : 2 + size])
            delay_ms = rest[2 + size] if has_delay else 10
            self._mcu.spend(1000 * (500 if delay_ms == 255 else delay_ms))
            rest = rest[2 + size + has_delay :]
        self.auto_refresh = auto_refresh

    @property
    def bus(self) -> FourWire:
        return self._bus

    @property
    def auto_refresh(self) -> bool:
        return self._mcu.background is not None

    @auto_refresh.setter
    def auto_refresh(self, on: bool) -> None:
        self._mcu.background = self._refresh_if_due if on else None
        self._called_us: float | None = None

    def _refresh_if_due(self) -> float:
        if self._mcu.clock.now >= self._refreshed_us + FRAME_US - 1:
            self._draw()
        return self._refreshed_us + FRAME_US

    def refresh(self, *, target_frames_per_second: int | None = None) -> bool:
        mcu = self._mcu
        mcu.work()
        called, self._called_us = self._called_us, mcu.clock.now
        if target_frames_per_second and called is not None and not self.auto_refresh:
            frame_us = 1000 // target_frames_per_second * 1000
            if mcu.clock.now - called > frame_us:
                return False
            mcu.spend(frame_us - (mcu.clock.now - self._refreshed_us) % frame_us)
        self._draw()
        return True

    def _draw(self) -> None:
        for area in self._changes():
            pixels = composite(self._root, area, grey=False)
            if self._root is not None:
                visits = self._root._count() * -(-size_of(area) // BUFFER_PIXELS)
                self._mcu.execute(visits * rates.LAYER_VISIT)
            self._mcu.output()
            left, top, right, bottom = area
            width, height = self._width, self._height
            for _ in range(self._rotation // 90):
                left, top, right, bottom = height - bottom, left, height - top, right
                width, height, pixels = height, width, pixels[::-1].T
            rows_per_buffer = max(1, BUFFER_PIXELS // (right - left))
            slab = bottom - top
            if size_of(area) > SLAB_PIXELS:
                slab = SLAB_PIXELS // (right - left) // rows_per_buffer * rows_per_buffer
            for row in range(0, bottom - top, slab):
                rows = pixels[row : row + slab]
                window = left, top + row, right, top + row + len(rows)
                data = rows.astype(">u2").tobytes()
                self._bus._send_pixels(window, data, -(-len(rows) // rows_per_buffer))
        self._finish_refresh()


class EPaperDisplay(Display):
    """`EPaperDisplay`. It always redraws the whole panel, as the MagTag's controllers do."""

    __slots__ = ("_panel",)

    def __init__(self, panel: epaper.Epaper) -> None:
        super().__init__(epaper.WIDTH, epaper.HEIGHT, 270)
        self._panel = panel

    @property
    def time_to_refresh(self) -> float:
        self._mcu.poll()
        return math.ceil(max(0, self._free_at() - self._mcu.clock.now) / 1000) / 1000

    def _free_at(self) -> float:
        return self._refreshed_us + EPAPER_FRAME_US

    @property
    def busy(self) -> bool:
        self._mcu.poll()
        return self._panel.active

    def refresh(self) -> None:
        mcu = self._mcu
        mcu.output()
        if self._panel.active or self._root is not None and mcu.clock.now < self._free_at():
            self._panel.refused += 1
            raise RuntimeError("Refresh too soon")
        if self._root is None or not self._changes():
            return
        called = mcu.clock.now
        pixels = composite(self._root, (0, 0, self._width, self._height), grey=True)
        mcu.spend(mcu.assume.epaper_call_us)
        self._panel.start(np.rot90(pixels, (270 - self._rotation) // 90).astype(np.uint8), called)
        self._finish_refresh()


def release_displays() -> None:
    mcu = current()
    mcu.work()
    display, bus = mcu.kept.pop("display", None), mcu.kept.pop("display_bus", None)
    mcu.background = None
    if display:
        display.root_group = None
    if isinstance(display, EPaperDisplay) and display._panel.active:
        mcu.spend(display._panel.busy_until - mcu.clock.now + 1)
    if bus:
        bus._holder.deinit()
        spi: SPI = bus._spi
        spi._lasting = False
        if spi._program_ended not in mcu.at_program_end:  # left by an earlier program
            mcu.at_program_end.append(spi._program_ended)
            if mcu.kept.get("SPI") is not spi:
                spi.deinit()


def board_init(mcu: Mcu) -> None:
    if isinstance(mcu.hardware.panel, epaper.Epaper):
        EPaperDisplay(mcu.hardware.panel)


def board_deinit(mcu: Mcu) -> None:
    release_displays()
    while mcu.at_program_end:
        mcu.at_program_end.pop()()


def program_ended(mcu: Mcu) -> None:
    """Makes the display show the console again, as it does on the board when a program ends."""
    display = mcu.kept.get("display")
    if display:
        display._show_console()
    if isinstance(display, BusDisplay):
        display.auto_refresh = True


def show_console(mcu: Mcu) -> float:
    """Puts the console on the panel if it may. Returns when to try again."""
    display = mcu.kept.get("display")
    if isinstance(display, BusDisplay):
        display._draw()
    elif isinstance(display, EPaperDisplay) and display._full:
        free_at = max(display._free_at(), display._panel.busy_until)
        if mcu.clock.now <= free_at:
            return free_at + 1000
        display.refresh()
    return math.inf


offer("displayio", Bitmap, Palette, TileGrid, Group, release_displays)
offer("busdisplay", BusDisplay)
offer("epaperdisplay", EPaperDisplay)
