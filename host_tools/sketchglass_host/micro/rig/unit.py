"""The unit's state and its virtual time. A script is a generator that yields times to wait."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Script = Iterator[int]


class Ended(BaseException):
    """Raised to stop the firmware, as a reset does. Its argument is the reason."""


class Unit:
    def __init__(self) -> None:
        self.kind, self.drive = sys.argv[1:3]
        self.now = 0
        self.status = "running"  # or "asleep"
        self.globals: dict[str, Any] = {}  # code.py's
        self.display: Any = None
        self.buttons = [False] * 4
        self.key_events: list[tuple[int, bool, int]] = []
        self.writable = False
        self.drive_visible = True
        self.millivolts = 3900
        self.errors: list[str] = []
        self.strike: BaseException | None = None  # raised inside the next sleep
        self.on_refresh: Callable[[], None] = _nothing
        self.on_sleep: Callable[[], None] = _nothing
        self.on_wake: Callable[[], None] = _nothing
        self.neighbour: Callable[[int], None] | None = None
        self.script: Script = iter(())
        self._script_due = 0
        self._noise = 1

    @property
    def app(self) -> "Any":
        runner = self.globals.get("runner")
        return runner.app if runner else None

    def ticks_ms(self) -> int:
        return (self.now - 65000) & 0x1FFFFFFF  # wraps after 65 s, as on the boards

    def random(self, size: int) -> bytes:
        return bytes(self.below(256) for _ in range(size))

    def below(self, limit: int) -> int:
        self._noise = (self._noise * 48271) % 0x7FFFFFFF
        return self._noise // 256 % limit

    def set_button(self, index: int, pressed: bool) -> None:
        self.buttons[index] = pressed
        self.key_events.append((index, pressed, self.ticks_ms()))

    def sleep(self, seconds: float) -> None:
        self.on_sleep()
        self.now += int(seconds * 1000 + 0.5) or 1
        try:
            if self.neighbour:
                self.neighbour(self.now)
            if self.now >= self._script_due:
                wait = next(self.script)
                self._script_due = self.now + wait
        except StopIteration:
            raise Ended("finished") from None
        except Exception as error:  # the firmware must not take it for one of its own
            raise Ended("script failed", error) from None
        strike, self.strike = self.strike, None
        if strike:
            raise strike
        self.on_wake()


def _nothing() -> None:
    pass


unit = Unit()


class Names:
    """A module or a plain object, with these attributes."""

    def __init__(self, **names: object) -> None:
        for name, value in names.items():
            setattr(self, name, value)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> "Any": ...
        def __setattr__(self, name: str, value: object) -> None: ...


def ignore(*_: object, **__: object) -> None:
    pass
