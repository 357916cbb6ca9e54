"""alarm: light and deep sleep, and the memory that outlasts them."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ..machine.errors import DeepSleepRequest
from ..machine.mcu import Mcu, current
from .base import Names, Pin, module, offer, pin_number
from .gpio import DigitalInOut
from .processor import Memory

if TYPE_CHECKING:
    from ..machine.hardware import Hardware

LAST_RTC_PIN = 21


class SleepMemory(Memory):
    __slots__ = ()


class PinAlarm:
    __slots__ = ("_pin", "_pull", "_value")

    def __init__(self, pin: Pin, value: bool, edge: bool = False, pull: bool = False) -> None:
        current().hardware.pins.check_free(pin_number(pin))
        if edge:
            raise ValueError("Cannot wake on pin edge. Only level.")
        self._pin, self._value, self._pull = pin, bool(value), pull

    pin = property(lambda self: self._pin)
    value = property(lambda self: self._value)


class TimeAlarm:
    __slots__ = ("_due_us",)

    def __init__(self, *, monotonic_time: float) -> None:
        self._due_us = current().started_us + monotonic_time * 1e6


Alarm = PinAlarm | TimeAlarm


def _check(alarms: Sequence[Alarm]) -> None:
    for alarm in alarms:
        if not isinstance(alarm, Alarm):
            raise TypeError("Expected a kind of Alarm")


def _triggered(hardware: "Hardware", alarms: Sequence[Alarm]) -> Alarm | None:
    for alarm in alarms:
        if isinstance(alarm, TimeAlarm):
            if hardware.clock.now >= alarm._due_us - 1:
                return alarm
        elif (
            hardware.pins.read(alarm._pin._number, alarm._pull and not alarm._value) == alarm._value
        ):
            return alarm
    return None


def _first_time(alarms: Sequence[Alarm]) -> float:
    return min((a._due_us for a in alarms if isinstance(a, TimeAlarm)), default=math.inf)


def wait_for(mcu: Mcu, alarms: Sequence[Alarm], give_up: Callable[[], bool]) -> Alarm | None:
    """Idles the processor until an alarm, for light sleep and for deep sleep while USB is
    connected.
    """
    watchers = mcu.hardware.pins.watchers
    watchers.append(mcu.wake)
    try:
        while not (alarm := _triggered(mcu.hardware, alarms)) and not give_up():
            mcu.idle(_first_time(alarms))
        return alarm
    finally:
        watchers.remove(mcu.wake)


def sleep_deeply(hardware: "Hardware", alarms: Sequence[Alarm], held: frozenset[int]) -> None:
    hardware.stop("asleep", held)
    resets = hardware.resets

    def look() -> None:
        still_asleep = hardware.status == "asleep" and hardware.resets == resets
        if still_asleep and (alarm := _triggered(hardware, alarms)):
            hardware.reset("DEEP_SLEEP_ALARM", wake_alarm=alarm)

    hardware.pins.watchers.append(look)
    if _first_time(alarms) < math.inf:
        hardware.clock.at(_first_time(alarms), look)
    look()


def light_sleep_until_alarms(*alarms: Alarm) -> Alarm | None:
    _check(alarms)
    mcu = current()
    mcu.output()
    return wait_for(mcu, alarms, lambda: not alarms)


def exit_and_deep_sleep_until_alarms(
    *alarms: Alarm, preserve_dios: Sequence[DigitalInOut] = ()
) -> None:
    _check(alarms)
    current().check()
    if any(isinstance(a, PinAlarm) and a._pin._number > LAST_RTC_PIN for a in alarms):
        raise ValueError("Invalid pin")
    levels = [alarm._value for alarm in alarms if isinstance(alarm, PinAlarm)]
    if levels.count(False) > 1 and levels.count(True) > 1:
        raise ValueError("Can only alarm on one low pin while others alarm high from deep sleep.")
    for dio in preserve_dios:
        if not isinstance(dio, DigitalInOut):
            raise TypeError(f"alarm must be of type DigitalInOut, not {type(dio).__name__}")
        dio._lasting = True
    held = frozenset(dio._pins[0] for dio in preserve_dios if dio._live)
    raise DeepSleepRequest(alarms, held)


@module("alarm")
def _alarm(mcu: Mcu) -> Names:
    return {
        "SleepMemory": SleepMemory,
        "sleep_memory": SleepMemory(mcu, mcu.hardware.sleep_memory),
        "wake_alarm": mcu.hardware.wake_alarm,
        "light_sleep_until_alarms": light_sleep_until_alarms,
        "exit_and_deep_sleep_until_alarms": exit_and_deep_sleep_until_alarms,
    }


offer("alarm.pin", PinAlarm)
offer("alarm.time", TimeAlarm)
