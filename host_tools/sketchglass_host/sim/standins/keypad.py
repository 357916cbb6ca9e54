"""keypad: buttons are scanned in the background, also while the firmware is in a slow call."""

from collections import deque
from collections.abc import Sequence

from ..clock import Timer
from ..machine.errors import in_range
from ..machine.mcu import Mcu
from .base import Peripheral, Pin, offer, pin_number
from .supervisor import ticks_of

TICK_US = 1e6 / 1024


class Event:
    __slots__ = ("_fields",)

    def __init__(
        self, key_number: int = 0, pressed: bool = True, timestamp: int | None = None
    ) -> None:
        self._fields = key_number, pressed, timestamp or 0

    @property
    def key_number(self) -> int:
        return self._fields[0]

    @property
    def pressed(self) -> bool:
        return self._fields[1]

    @property
    def released(self) -> bool:
        return not self._fields[1]

    @property
    def timestamp(self) -> int:
        return self._fields[2]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._fields[:2] == other._fields[:2]

    def __hash__(self) -> int:
        return hash(self._fields[:2])


class EventQueue:
    __slots__ = ("_capacity", "_events", "_mcu", "_overflowed")

    def __init__(self, mcu: Mcu, capacity: int) -> None:
        self._mcu, self._capacity = mcu, capacity
        self._events: deque[Event] = deque()
        self._overflowed = False

    def _record(self, event: Event) -> None:
        if len(self._events) < self._capacity:
            self._events.append(event)
        else:
            self._overflowed = True

    def get(self) -> Event | None:
        return self._events.popleft() if self else None

    def get_into(self, event: Event) -> bool:
        if not self:
            return False
        event._fields = self._events.popleft()._fields
        return True

    def clear(self) -> None:
        self._events.clear()
        self._overflowed = False

    @property
    def overflowed(self) -> bool:
        return self._overflowed

    def __len__(self) -> int:
        self._mcu.poll()
        return len(self._events)


class Keys(Peripheral):
    """`keypad.Keys`.

    It scans at fixed times, and skips the scans that could not change anything.
    """

    __slots__ = (
        "_counts",
        "_epoch",
        "_events",
        "_interval_us",
        "_pressed_level",
        "_pull",
        "_threshold",
        "_timer",
    )

    def __init__(
        self,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        self._threshold = in_range(debounce_threshold, 1, 127, "debounce_threshold")
        super().__init__(*map(pin_number, pins))
        self._pressed_level, self._pull = bool(value_when_pressed), pull
        self._interval_us = max(1, int(interval * 1024)) * TICK_US
        self._events = EventQueue(self._mcu, max_events)
        self._timer: Timer | None = None
        self._mcu.hardware.pins.watchers.append(self._schedule)
        self.reset()

    def _release(self) -> None:
        self._mcu.hardware.pins.watchers.remove(self._schedule)
        self._mcu.clock.cancel(self._timer)
        super()._release()

    def _schedule(self) -> None:
        if self._timer is None:
            clock = self._mcu.clock
            scans = int((clock.now - self._epoch + 0.01) / self._interval_us) + 1
            self._timer = clock.at(self._epoch + scans * self._interval_us, self._scan)

    def _scan(self) -> None:
        self._timer = None
        if self._mcu.halted:
            return
        pulled_up = self._pull and not self._pressed_level
        for key, pin in enumerate(self._pins):
            pressed = self._mcu.hardware.pins.read(pin, pulled_up) == self._pressed_level
            step = 1 if pressed else -1
            if self._counts[key] != step * self._threshold:
                self._counts[key] += step
                if self._counts[key] == 0:
                    self._counts[key] = step * self._threshold
                    self._events._record(Event(key, pressed, ticks_of(self._mcu)))
                self._schedule()

    def reset(self) -> None:
        self._check_live()
        self._mcu.check()
        self._mcu.clock.cancel(self._timer)
        self._epoch = self._mcu.clock.now
        self._counts = [-self._threshold] * len(self._pins)
        self._scan()

    @property
    def events(self) -> EventQueue:
        self._check_live()
        return self._events

    @property
    def key_count(self) -> int:
        return len(self._pins)


offer("keypad", Event, EventQueue, Keys)
