"""supervisor, time, and the modules that choose USB devices."""

import math
from typing import NoReturn

from ..machine.errors import ReloadException
from ..machine.mcu import Mcu, current
from .base import Names, enumeration, module, offer

TICKS_PERIOD = 1 << 29
TICKS_AT_BOOT = 0x1FFF0000  # the first wrap comes after 65.5 s
FLOAT_BITS = 22
RunReason = enumeration("supervisor.RunReason", "STARTUP AUTO_RELOAD SUPERVISOR_RELOAD REPL_RELOAD")
SafeModeReason = enumeration(
    "supervisor.SafeModeReason",
    """NONE BROWNOUT FLASH_WRITE_FAIL GC_ALLOC_OUTSIDE_VM HARD_FAULT INTERRUPT_ERROR NLR_JUMP_FAIL
    NO_CIRCUITPY NO_HEAP PROGRAMMATIC SDK_FATAL_ERROR STACK_OVERFLOW USER WATCHDOG
    USB_BOOT_DEVICE_NOT_INTERFACE_ZERO USB_TOO_MANY_ENDPOINTS USB_TOO_MANY_INTERFACE_NAMES""",
)
NEXT_CODE_OPTIONS = {"reload_on_success", "reload_on_error"} | {
    f"sticky_on_{outcome}" for outcome in ("success", "error", "reload")
}


def ticks_of(mcu: Mcu) -> int:
    return (int((mcu.clock.now - mcu.started_us) / 1000) + TICKS_AT_BOOT) % TICKS_PERIOD


class Runtime:
    __slots__ = ("_mcu", "ble_workflow", "rgb_status_brightness")

    def __init__(self, mcu: Mcu) -> None:
        self._mcu = mcu
        self.ble_workflow, self.rgb_status_brightness = False, 63

    @property
    def usb_connected(self) -> bool:
        self._mcu.poll()
        return self._mcu.hardware.port.enumerated

    @property
    def serial_connected(self) -> bool:
        self._mcu.poll()
        return self._mcu.hardware.port.connected

    @property
    def serial_bytes_available(self) -> int:
        self._mcu.poll()
        return self._mcu.hardware.port.waiting

    @property
    def run_reason(self) -> object:
        return getattr(RunReason, self._mcu.kept["run_reason"])

    @property
    def safe_mode_reason(self) -> object:
        return getattr(SafeModeReason, self._mcu.safe_mode, None)

    @property
    def autoreload(self) -> bool:
        return bool(self._mcu.kept["autoreload"])

    @autoreload.setter
    def autoreload(self, on: bool) -> None:
        self._mcu.kept["autoreload"] = on


class StatusBar:
    __slots__ = ("console", "display")

    def __init__(self) -> None:
        self.console = self.display = True


def reload() -> NoReturn:
    current().kept["run_reason"] = "SUPERVISOR_RELOAD"
    raise ReloadException


def set_next_code_file(filename: str | None, **options: bool) -> None:
    for unknown in options.keys() - NEXT_CODE_OPTIONS:
        raise TypeError(f"unexpected keyword argument '{unknown}'")
    chosen = {name for name, on in options.items() if on}
    current().kept.update(next_code=(filename, chosen), next_code_is_new=True)


def get_previous_traceback() -> str | None:
    text: str | None = current().kept.get("traceback")
    return text


def get_setting(key: str, default: object = None) -> object:
    mcu = current()
    mcu.work()
    setting = mcu.hardware.drive.setting(key)
    if setting is None:
        return default
    text, quoted = setting
    if quoted or text in ("true", "false"):
        return text if quoted else text == "true"
    try:
        return int(text, 0)
    except ValueError:
        raise ValueError("Invalid value") from None


def set_usb_identification(
    manufacturer: str | None = None, product: str | None = None, vid: int = -1, pid: int = -1
) -> None:
    choose_usb_devices()
    if product is not None:
        current().hardware.port.product = product


def choose_usb_devices(**wanted: bool) -> None:
    mcu = current()
    mcu.check()
    port = mcu.hardware.port
    if port.started:
        raise RuntimeError("Cannot change USB devices now")
    port.devices = (port.devices - wanted.keys()) | {name for name, on in wanted.items() if on}


@module("supervisor")
def _supervisor(mcu: Mcu) -> Names:
    def ticks_ms() -> int:
        mcu.poll()
        return ticks_of(mcu)

    functions = ticks_ms, reload, set_next_code_file, get_previous_traceback, get_setting
    return {function.__name__: function for function in functions} | {
        "set_usb_identification": set_usb_identification,
        "runtime": Runtime(mcu),
        "status_bar": StatusBar(),
        "RunReason": RunReason,
        "SafeModeReason": SafeModeReason,
    }


@module("time")
def _time(mcu: Mcu) -> Names:
    def sleep(seconds: float, /) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        mcu.sleep(int(seconds * 1000 + 0.5) * 1000)

    def monotonic_ns() -> int:
        mcu.poll()
        return int(mcu.uptime_us * 1000)

    def monotonic() -> float:
        """`time.monotonic`.

        With the board's short floats, it loses milliseconds after about an hour.
        """
        fraction, exponent = math.frexp(monotonic_ns() // 1_000_000 / 1000)
        return math.ldexp(int(fraction * (1 << FLOAT_BITS)), exponent - FLOAT_BITS)

    return {"sleep": sleep, "monotonic": monotonic, "monotonic_ns": monotonic_ns}


offer("usb_hid", disable=lambda: choose_usb_devices(hid=False))
offer(
    "usb_midi",
    disable=lambda: choose_usb_devices(midi=False),
    enable=lambda: choose_usb_devices(midi=True),
)
