"""What stand-ins share: the table of modules, enumerations, pins, and objects that hold pins."""

from collections.abc import Callable, Mapping
from typing import Any, Self

from ..machine.errors import deinited
from ..machine.mcu import Mcu, current

Names = Mapping[str, object]
Builder = Callable[[Mcu], Names]
MODULES: dict[str, Builder] = {}


def module(name: str) -> Callable[[Builder], Builder]:
    """Registers a function that gives a module's names for one processor."""

    def register(builder: Builder) -> Builder:
        MODULES[name] = builder
        return builder

    return register


def offer(name: str, *objects: Any, **values: object) -> None:
    """Registers a module whose names are the same on every processor."""
    names = {item.__name__: item for item in objects} | values
    MODULES[name] = lambda mcu: names


def enumeration(path: str, names: str) -> Any:
    """Makes a class like CircuitPython's enums, whose members have no `name` or `value`."""
    texts: dict[object, str] = {}
    kind = type(path.rpartition(".")[2], (), {"__slots__": (), "__repr__": lambda it: texts[it]})
    for name in names.split():
        member = kind()
        texts[member] = f"{path}.{name}"
        setattr(kind, name, member)
    return kind


def buffer_bytes(buffer: Any) -> memoryview:
    if type(buffer) is bytearray or type(buffer) is bytes:
        return memoryview(buffer)
    if hasattr(buffer, "_buffer"):
        buffer = buffer._buffer()
    try:
        return memoryview(buffer.encode() if isinstance(buffer, str) else buffer).cast("B")
    except TypeError:
        raise TypeError("object with buffer protocol required") from None


class Pin:
    __slots__ = ("_name", "_number")

    def __init__(self, name: str, number: int) -> None:
        self._name, self._number = name, number

    def __repr__(self) -> str:
        return f"board.{self._name}"


def pin_number(pin: object, name: str = "pin") -> int:
    if not isinstance(pin, Pin):
        raise TypeError(f"{name} must be of type Pin, not {type(pin).__name__}")
    return pin._number


class Peripheral:
    """The base of objects that claim pins until `deinit` or the end of the program."""

    __slots__ = ("_lasting", "_live", "_mcu", "_pins")

    def __init__(self, *pins: int) -> None:
        mcu = self._mcu = current()
        mcu.work()
        mcu.hardware.pins.claim(*pins)
        self._pins, self._live, self._lasting = pins, True, False
        mcu.at_program_end.append(self._program_ended)

    def _program_ended(self) -> None:
        if not self._lasting:
            self.deinit()

    def _check_live(self) -> None:
        if not self._live:
            raise deinited()

    def _release(self) -> None:
        self._mcu.hardware.pins.release(*self._pins)

    def deinit(self) -> None:
        self._mcu.check()
        if self._live:
            self._live = False
            self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.deinit()
