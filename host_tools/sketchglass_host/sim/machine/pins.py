"""The level on each GPIO, from what the firmware drives and what is wired to it."""

from collections.abc import Callable

from .boards import BoardType


class Pins:
    def __init__(self, board: BoardType, changed: Callable[[], None]) -> None:
        self.grounded: set[int] = set()  # by a pressed button
        self.watchers: list[Callable[[], None]] = []  # told when that set changes
        self.listeners: dict[int, Callable[[], object]] = {}  # a chip that hears an output
        self.senders: dict[int, Callable[[], bool | None]] = {}  # one that may drive an input
        self._board, self._changed = board, changed
        self._claimed: set[int] = set()
        self._outputs: dict[int, tuple[float, int]] = {}

    def check_free(self, number: int) -> None:
        if number in self._claimed:
            raise ValueError(f"{self._board.pin_name(number)} in use")

    def claim(self, *numbers: int) -> None:
        for number in numbers:
            self.check_free(number)
        self._claimed.update(numbers)

    def release(self, *numbers: int) -> None:
        for number in numbers:
            self._claimed.discard(number)
            self._outputs.pop(number, None)
        self._changed()

    def release_all(self, keep: frozenset[int] = frozenset()) -> None:
        self.watchers.clear()
        self.release(*self._claimed - keep)

    def drive(self, number: int, duty: float | None, frequency: int = 0) -> None:
        """Sets an output pin. A duty of 0 or 1 is a steady level, and None stops driving it."""
        if duty is None:
            self._outputs.pop(number, None)
        else:
            self._outputs[number] = duty, frequency
        if number in self.listeners:
            self.listeners[number]()
        self._changed()

    def duty(self, number: int, undriven: float) -> float:
        output = self._outputs.get(number)
        return undriven if output is None else output[0]

    def tone(self, number: int) -> int:
        duty, frequency = self._outputs.get(number, (0, 0))
        return frequency if 0 < duty < 1 else 0

    def read(self, number: int, pulled_up: bool) -> bool:
        """Reads a pin. A floating input is low, so a forgotten pull-up looks like a held button."""
        if number in self.senders and (level := self.senders[number]()) is not None:
            return level
        return pulled_up and number not in self.grounded

    def ground(self, numbers: set[int]) -> None:
        self.grounded = numbers
        for watcher in list(self.watchers):
            watcher()
