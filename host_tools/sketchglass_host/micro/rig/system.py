"""Pins, keys, resets, the drive, and the modules in which the two interpreters differ."""

import hashlib
import io
import os
import sys

from .screen import EPaperDisplay
from .unit import Ended, Names, ignore, unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_PINS = (
    "SCK MOSI D9 D10 D11 D12 A0 SCL SDA I2C_POWER BUTTON_A BUTTON_B BUTTON_C BUTTON_D "
    "NEOPIXEL NEOPIXEL_POWER SPEAKER SPEAKER_ENABLE BATTERY "
    "EPD_SCK EPD_MOSI EPD_CS EPD_DC EPD_RESET EPD_BUSY"
)
_BUTTONS = {"D12": 0, "BUTTON_A": 0, "BUTTON_B": 1, "BUTTON_C": 2, "BUTTON_D": 3}
_READ_ONLY = 30
_open = open

nvm = bytearray(8192)
sleep_memory = bytearray(4096)
cpu = Names(reset_reason="POWER_ON")
runtime = Names(run_reason="STARTUP", safe_mode_reason="NONE", usb_connected=False)


def _constants(names: str) -> Names:
    return Names(**{name: name for name in names.split()})


def _ending(reason: str) -> "Callable[..., None]":
    def end(*_: object, **__: object) -> None:
        raise Ended(reason)

    return end


class DigitalInOut:
    deinit = ignore

    def __init__(self, pin: str) -> None:
        self._button = _BUTTONS.get(pin)
        self._value = False

    @property
    def value(self) -> bool:
        return self._value if self._button is None else not unit.buttons[self._button]

    @value.setter
    def value(self, value: bool) -> None:
        self._value = value

    def switch_to_output(self, value: bool, drive_mode: str = "") -> None:
        self._value = value

    def switch_to_input(self, pull: str) -> None:
        pass


class PWMOut:
    deinit = ignore

    def __init__(
        self, pin: str, *, frequency: int, duty_cycle: int, variable_frequency: bool = False
    ) -> None:
        self.duty_cycle = duty_cycle
        self.frequency = frequency


class AnalogIn:
    def __init__(self, pin: str) -> None:
        pass

    @property
    def value(self) -> int:
        return unit.millivolts * 65535 // 6600


class Keys:
    """A fake `keypad.Keys`, which is also its own event queue."""

    deinit = ignore

    def __init__(self, pins: "list[str]", **_: object) -> None:
        self.key_count = len(pins)
        self.events = self
        self.clear()
        self.reset()

    def __bool__(self) -> bool:
        return bool(unit.key_events)

    def clear(self) -> None:
        unit.key_events.clear()

    def reset(self) -> None:
        for index in range(self.key_count):
            if unit.buttons[index]:
                unit.set_button(index, True)

    def get_into(self, event: Names) -> bool:
        if not unit.key_events:
            return False
        event.key_number, event.pressed, event.timestamp = unit.key_events.pop(0)
        return True


def open_on_drive(path: str, mode: str = "r", buffering: int = -1) -> "Any":
    if mode not in ("r", "rb") and not unit.writable:
        raise OSError(_READ_ONLY)
    # A path made from `__file__` is on the drive already.
    return _open(path if path.startswith(unit.drive) else unit.drive + path, mode)


def _on_drive(function: "Callable[..., object]") -> "Callable[..., object]":
    return lambda *paths: function(*(unit.drive + path for path in paths))


def _getenv(key: str, default: str) -> str:
    with open_on_drive("/settings.toml") as file:
        for line in file.read().split("\n"):
            if line.startswith(key + " = "):
                return str(line.split(" = ")[1].strip('"'))
    return default


def _remount(path: str, readonly: bool) -> None:
    unit.writable = not readonly


def _reset() -> None:
    mode, cpu.next_mode = getattr(cpu, "next_mode", "SOFTWARE"), "SOFTWARE"
    runtime.safe_mode_reason = "PROGRAMMATIC" if mode == "safe mode" else "NONE"
    _ending(mode)()


def _disable_usb_drive() -> None:
    unit.drive_visible = False


def format_exception(error: BaseException) -> "list[str]":
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    unit.errors.append(text.getvalue())
    return unit.errors[-1:]


def _decompress(data: bytes) -> bytes:
    return bytes(__import__("deflate").DeflateIO(io.BytesIO(data)).read())


_board = _constants(_PINS)
_board.SPI = ignore
_board.board_id = "adafruit_feather_esp32s3_4mbflash_2mbpsram"
if unit.kind == "eink":
    _board.board_id = "adafruit_magtag_2.9_grayscale"
    _board.DISPLAY = unit.display = EPaperDisplay()

MODULES: "dict[str, Any]" = {
    "alarm": Names(
        sleep_memory=sleep_memory,
        wake_alarm=None,
        pin=Names(PinAlarm=ignore),
        exit_and_deep_sleep_until_alarms=_ending("sleep"),
    ),
    "analogio": Names(AnalogIn=AnalogIn),
    "board": _board,
    "digitalio": Names(
        DigitalInOut=DigitalInOut, Pull=_constants("UP"), DriveMode=_constants("OPEN_DRAIN")
    ),
    "hashlib": Names(new=lambda name: getattr(hashlib, name)()),
    "keypad": Names(Keys=Keys, Event=Names),
    "microcontroller": Names(
        nvm=nvm,
        cpu=cpu,
        watchdog=Names(mode=None, feed=lambda: None),
        reset=_reset,
        on_next_reset=lambda mode: setattr(cpu, "next_mode", mode),
        RunMode=Names(NORMAL="SOFTWARE", SAFE_MODE="safe mode"),
        delay_us=ignore,
        ResetReason=_constants("POWER_ON RESET_PIN WATCHDOG"),
    ),
    "neopixel_write": Names(neopixel_write=ignore),
    "os": Names(
        getenv=_getenv,
        urandom=unit.random,
        uname=lambda: Names(release="10.2.1"),
        **{
            name: _on_drive(getattr(os, name))
            for name in ("listdir", "mkdir", "remove", "rename", "rmdir", "stat")
        },
    ),
    "pwmio": Names(PWMOut=PWMOut),
    "storage": Names(disable_usb_drive=_disable_usb_drive, remount=_remount),
    "supervisor": Names(
        runtime=runtime,
        status_bar=Names(),
        ticks_ms=unit.ticks_ms,
        reload=_ending("reload"),
        set_usb_identification=ignore,
        RunReason=_constants("STARTUP"),
    ),
    "time": Names(sleep=unit.sleep, monotonic=lambda: unit.now / 1000),
    "traceback": Names(format_exception=format_exception),
    "usb_cdc": Names(console=Names(connected=False, in_waiting=0)),
    "usb_hid": Names(disable=ignore),
    "usb_midi": Names(disable=ignore),
    "watchdog": Names(WatchDogMode=_constants("RESET")),
    "zlib": Names(decompress=_decompress),
}
