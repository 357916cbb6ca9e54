"""microcontroller and watchdog."""

from collections.abc import Callable
from typing import Any

from ..clock import Timer
from ..machine.errors import in_range, integer
from ..machine.mcu import Mcu
from .base import Names, Pin, buffer_bytes, enumeration, module, offer

ResetReason = enumeration(
    "microcontroller.ResetReason",
    "POWER_ON BROWNOUT SOFTWARE DEEP_SLEEP_ALARM RESET_PIN WATCHDOG UNKNOWN RESCUE_DEBUG",
)
RunMode = enumeration("microcontroller.RunMode", "NORMAL SAFE_MODE UF2 BOOTLOADER")
WatchDogMode = enumeration("watchdog.WatchDogMode", "RAISE RESET")
SPEEDS_MHZ = (240, 160, 80)


class WatchDogTimeout(Exception):  # noqa: N818 (CircuitPython's name)
    pass


class Memory:
    """Indexed like a bytearray, but with no buffer protocol and a fixed length."""

    __slots__ = ("_data", "_mcu")

    def __init__(self, mcu: Mcu, data: bytearray) -> None:
        self._mcu, self._data = mcu, data

    def __len__(self) -> int:
        return len(self._data)

    @staticmethod
    def _check_step(index: int | slice) -> None:
        if isinstance(index, slice) and index.step not in (None, 1):
            raise NotImplementedError("only slices with step=1 (aka None) are supported")

    def __getitem__(self, index: int | slice) -> int | bytearray:
        self._check_step(index)
        self._load()
        return self._data[index]

    def __setitem__(self, index: int | slice, value: Any) -> None:
        self._check_step(index)
        changed = bytearray(self._data)
        if isinstance(index, slice):
            changed[index] = buffer_bytes(value)
            if len(changed) != len(self._data):
                raise ValueError("Slice and value different lengths.")
        else:
            changed[index] = in_range(value, 0, 255, "bytes")
        self._store(changed)

    def _load(self) -> None:
        self._mcu.check()

    def _store(self, data: bytearray) -> None:
        self._mcu.check()
        self._data[:] = data


class ByteArray(Memory):
    """`microcontroller.nvm`. Every write erases all of it first."""

    __slots__ = ()

    def _load(self) -> None:
        self._mcu.work()
        self._mcu.spend(self._mcu.assume.nvm_read_us)

    def _store(self, data: bytearray) -> None:
        self._load()
        self._mcu.hardware.nvm_writes += 1
        self._data[:] = bytes(len(data))
        self._mcu.spend(self._mcu.assume.nvm_write_us)
        self._data[:] = data


class WatchDogTimer:
    __slots__ = ("_fed_us", "_mcu", "_mode", "_timeout", "_timer")

    def __init__(self, mcu: Mcu) -> None:
        self._mcu = mcu
        self._timeout = self._fed_us = 0.0
        self._mode: object = None
        self._timer: Timer | None = None

    def feed(self) -> None:
        mcu = self._mcu
        mcu.work()
        self._fed_us = mcu.clock.now

    @property
    def timeout(self) -> float:
        return self._timeout

    @timeout.setter
    def timeout(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("timeout must be >= 0")
        self._timeout = float(seconds)
        self._check_stopped()

    def _check_stopped(self) -> None:
        if self._mode is not None:  # the port would subscribe the same task twice
            raise OSError("Invalid argument")

    @property
    def mode(self) -> object:
        return self._mode

    @mode.setter
    def mode(self, mode: object) -> None:
        self._mcu.check()
        if mode is not None and not isinstance(mode, WatchDogMode):
            raise TypeError(f"mode must be of type WatchDogMode, not {type(mode).__name__}")
        if mode is None:
            self._mode = None
            self._mcu.clock.cancel(self._timer)
        elif mode is not self._mode:
            self._check_stopped()
            self._mode, self._fed_us = mode, self._mcu.clock.now
            self._timer = self._mcu.clock.after(self._timeout * 1e6, self._expire)

    def _expire(self) -> None:
        mcu, due = self._mcu, self._fed_us + self._timeout * 1e6
        if mcu.halted:
            return
        if mcu.clock.now < due:
            self._timer = mcu.clock.at(due, self._expire)
        elif self._mode is WatchDogMode.RESET:
            mcu.hardware.reset("WATCHDOG")
        else:
            self._mode = None
            if mcu.hardware.port.interruptible:
                mcu.interrupt(WatchDogTimeout())

    def _program_ended(self) -> None:
        self.mode = None


class Processor:
    __slots__ = ("_mcu",)

    def __init__(self, mcu: Mcu) -> None:
        self._mcu = mcu

    @property
    def frequency(self) -> int:
        return self._mcu.megahertz * 1_000_000

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        self._mcu.check()
        if integer(hertz) < SPEEDS_MHZ[-1] * 1_000_000:
            raise NotImplementedError("not simulated: below 80 MHz the buses slow down too")
        self._mcu.set_speed(next(mhz for mhz in SPEEDS_MHZ if mhz * 1_000_000 <= hertz))

    @property
    def reset_reason(self) -> object:
        return getattr(ResetReason, self._mcu.reset_reason)

    @property
    def uid(self) -> bytearray:
        return bytearray(self._mcu.hardware.uid)


def _resetter(mcu: Mcu) -> Callable[[], None]:
    def reset() -> None:
        mcu.check()
        safe = mcu.kept.get("run_mode") is RunMode.SAFE_MODE
        mcu.stop_and(lambda: mcu.hardware.reset("SOFTWARE", "PROGRAMMATIC" if safe else "NONE"))

    return reset


@module("microcontroller")
def _microcontroller(mcu: Mcu) -> Names:
    watchdog = mcu.kept.setdefault("watchdog", WatchDogTimer(mcu))
    mcu.at_program_end.append(watchdog._program_ended)

    def delay_us(delay: int, /) -> None:
        mcu.work()
        mcu.spend(integer(delay))

    return {
        "Pin": Pin,
        "Processor": Processor,
        "ResetReason": ResetReason,
        "RunMode": RunMode,
        "cpu": Processor(mcu),
        "nvm": ByteArray(mcu, mcu.hardware.nvm),
        "watchdog": watchdog,
        "delay_us": delay_us,
        "reset": _resetter(mcu),
        "on_next_reset": lambda run_mode: mcu.kept.update(run_mode=run_mode),
    }


offer("watchdog", WatchDogMode, WatchDogTimeout, WatchDogTimer)
offer("nvm", ByteArray)
