"""`Board`, the base class of every unit's hardware: time, buttons, radio and sleep.

The methods for a feature that a board lacks do nothing.
"""

import os
import time

import keypad
import microcontroller
import supervisor
import usb_cdc

from sketchglass.boards import power, timings
from sketchglass.boards.bus import Bus
from sketchglass.boards.identity import THIS, button_pins, pin
from sketchglass.boards.settings import Corrections
from sketchglass.chips.radio import Radio
from sketchglass.store import room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Sequence

    from sketchglass.store.journal import BaseJournal

_TICKS_MASK = (1 << 29) - 1
_BUTTON_POLL_MS = 10
_SECONDS = tuple(ms / 1000 for ms in range(_BUTTON_POLL_MS + 1))
_RELEASE_WAIT_MS = 5000
_ASK = b"\x14"  # Ctrl-T


class Board:
    """One unit's hardware. `faults` lists the chips that are not working at present."""

    description = THIS
    kind = THIS.kind
    upside_down = False
    volume = 1  # 1 is loud, 2 quiet and 3 medium
    play_ms = 0  # how long `play` usually takes
    display: "Any"  # a BusDisplay, or an EinkPanel
    journal: "BaseJournal"  # table units only
    before_off: "Callable[[], None] | None" = None  # set while an app runs
    console: "Any" = usb_cdc.console
    pin = staticmethod(pin)  # for the drivers

    def __init__(self) -> None:
        self._ticks = supervisor.ticks_ms()
        self._now = 0
        self.faults: "list[str]" = []
        self.settings = Corrections()
        self.bus = Bus(self.settings.i2c_khz)
        self.radio = Radio(self.now, self.settings.radio_dbm)
        self._restarted_for_radio = power.take_note(power.RADIO_RESTART)
        self._keys = keypad.Keys(
            button_pins(), value_when_pressed=False, interval=0.005, debounce_threshold=2
        )
        self._events = self._keys.events
        self._event = keypad.Event()
        self._down = 0  # a bit for each button whose press was handed out
        self._watchdog = microcontroller.watchdog

    def now(self) -> int:
        ticks = supervisor.ticks_ms()
        self._now += (ticks - self._ticks) & _TICKS_MASK
        self._ticks = ticks
        return self._now

    def wait(self, deadline: int) -> None:
        """Return at the deadline, or sooner when a button event is waiting."""
        watchdog = self._watchdog
        while True:
            if watchdog is not None:
                watchdog.feed()
            left = deadline - self.now()
            if left <= 0 or self._events:
                time.sleep(0)
                return
            if left <= _BUTTON_POLL_MS:
                time.sleep(_SECONDS[left])
                return
            time.sleep(_SECONDS[_BUTTON_POLL_MS])

    def next_button(self) -> "tuple[int, bool, int] | None":
        """The next button event as (index, pressed, when), or None.

        A release always follows its press.
        """
        event = self._event
        while self._events.get_into(event):
            bit = 1 << event.key_number
            if event.pressed != bool(self._down & bit):
                self._down ^= bit
                when = self.now() - ((self._ticks - event.timestamp) & _TICKS_MASK)
                return event.key_number, event.pressed, when
        return None

    def drop_buttons(self) -> None:
        """Discards all button presses so far, and their releases when they come."""
        self._events.clear()
        self._down = 0

    def held_buttons(self) -> "list[int]":
        """The buttons that are down now, also if they have been since the start. Takes 30 ms."""
        self.drop_buttons()
        self._keys.reset()
        time.sleep(0.03)
        while self.next_button():
            pass
        held = [index for index in range(self._keys.key_count) if self._down >> index & 1]
        self.drop_buttons()
        return held

    def report(self, chip: str, working: bool) -> None:
        if not chip:
            return
        if working and chip in self.faults:
            self.faults.remove(chip)
        elif not working and chip not in self.faults:
            self.faults.append(chip)

    def touches(self) -> "list[tuple[int, int]]":
        return []

    def wake_panel(self, fully: bool = True) -> None:
        """Starts up the display, before the first picture.

        Without `fully`, it skips steps that wait.
        """

    def turn(self, upside_down: bool) -> None:
        pass

    def backlight(self, percent: int) -> None:
        pass

    def tone(self, hz: int) -> None:
        pass

    def score(self, tune: "tuple[int, ...]", chord: "tuple[int, ...] | None") -> object:
        """Prepares a tune (pairs of Hz and ms) for `play`. None if the board can only play `tone`.

        `chord` lists the semitones to add to the last note. None makes the notes percussive.
        """
        return None

    def play(self, score: "Any") -> None:
        """Starts a whole tune, which then plays by itself."""

    def lights(self, colours: "Sequence[tuple[int, int, int]] | None") -> None:
        pass

    def gravity(self) -> "tuple[int, int, int] | None":
        return None

    def battery(self) -> "tuple[int, int] | None":
        return None

    def usb_connected(self) -> bool:
        return supervisor.runtime.usb_connected

    def pc_asks(self) -> bool:
        """Whether a PC has asked for reports since the last call."""
        waiting = self.console.in_waiting
        return bool(waiting) and _ASK in self.console.read(waiting)

    def random(self, size: int) -> bytes:
        return os.urandom(size)

    def path(self, name: str) -> str:
        return name

    def settle(self) -> None:
        """Stops any sound and finishes saving. Call it before the program ends for any reason."""
        self.radio.off()

    def power_down(self) -> None:
        """Switch off what would draw current in sleep, and free the backlight's pin."""

    def sleep(self) -> None:
        """Sleep deeply until a button is pressed. Does not return."""
        self.backlight(0)
        self.settle()
        limit = self.now() + _RELEASE_WAIT_MS
        while self._down and self.now() < limit:  # a button still down would wake it at once
            self.wait(limit)
            self.next_button()
        self._keys.deinit()
        self.power_down()
        dark = power.darken()
        self.reset_if_room_written(microcontroller.RunMode.SAFE_MODE)  # safemode.py then sleeps
        power.sleep_until_button(dark)

    def reset_if_room_written(self, mode: "Any" = microcontroller.RunMode.NORMAL) -> None:
        """Resets the chip instead of ending the program, if a room (see store/room.py) was written.

        Ending the program closes the room's file, and a power cut during that write would lose the
        whole room. A reset also wipes sleep memory and drops USB, so it is skipped with a PC
        attached.
        """
        if room.any_written() and not self.usb_connected():
            microcontroller.on_next_reset(mode)
            microcontroller.reset()

    def self_test(self) -> None:
        """Restart into the self-test, which restarts into the game. Does not return."""
        self.settle()
        timings.time_collection(self.now)
        power.leave_note(power.SELF_TEST_ASKED)
        if self.upside_down:
            power.leave_note(power.TURNED)
        power.restart()

    def radio_needs_restart(self) -> bool:
        """Whether the radio is stuck and a restart may fix it.

        False if the last restart did not help.
        """
        return self.radio.stuck and (self.radio.has_sent or not self._restarted_for_radio)

    def restart_for_radio(self) -> None:
        """Restarts the program, which is the only way to free the radio's buffers.

        Does not return.
        """
        self.settle()
        if self.radio.has_sent:  # otherwise the note has to survive, to prevent a loop
            self.reset_if_room_written()
        power.leave_note(power.RADIO_RESTART)
        power.restart()
