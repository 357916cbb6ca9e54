"""What a logic analyser on a unit's buses and pins would record. See `Unit.watch`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Point = tuple[int, int]
Area = tuple[int, int, int, int]  # left, top, right, bottom; the last two are exclusive


class DisplayWrite(NamedTuple):
    """An event: pixels were sent to the LCD. `area` and `pixels` (RGB565) are as on the upright
    unit.
    """

    start_us: float
    time_us: float
    area: Area
    wire_bytes: int  # with the addressing commands
    changed: int  # how many pixels now have another colour
    pixels: NDArray[np.uint16]


class TouchReady(NamedTuple):
    """An event: the touch chip has a new report, in the coordinates of the upright unit."""

    time_us: float
    points: tuple[Point, ...]


class TouchRead(NamedTuple):
    """An event: the firmware began to read the touch report of `ready_us`, for the first time."""

    time_us: float
    ready_us: float
    points: tuple[Point, ...]


class Press(NamedTuple):
    """An event: a finger has landed on the touch screen, or a button has gone down."""

    time_us: float


class BusTransfer(NamedTuple):
    """An event: an I2C transaction has ended."""

    time_us: float
    address: int
    wire_bytes: int


class Transmit(NamedTuple):
    time_us: float
    size: int
    air_us: float


class Pass(NamedTuple):
    """An event: one pass of the main loop, begun at `start_us`, has ended in `time.sleep`."""

    start_us: float
    time_us: float


class Collection(NamedTuple):
    """An event: the garbage collector has run."""

    time_us: float
    live_bytes: int
    duration_us: float = 0


class Change(NamedTuple):
    """Something that draws current changed.

    cpu: "off", "busy", "idle" or "deep sleep"; cpu_mhz; radio: bool; backlight: 0 to 1;
    panel: whether the LCD is awake, or the e-ink refreshing; panel_supply: whether the e-ink's
    voltages are on; tone: Hz; amplifier: bool;
    lights: the NeoPixels' colours, or None without power.
    """

    time_us: float
    name: str
    value: object


Event = (
    DisplayWrite
    | TouchReady
    | TouchRead
    | Press
    | BusTransfer
    | Transmit
    | Pass
    | Change
    | Collection
)


class Probes(list[Callable[[Event], object]]):
    """The callbacks that watch a unit's events.

    Hot paths skip making an event if there are none.
    """

    def emit(self, event: Event) -> None:
        for watcher in self:
            watcher(event)
