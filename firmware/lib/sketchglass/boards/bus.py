"""The I2C bus that the chips share."""

import time

import busio
import digitalio
from adafruit_bus_device.i2c_device import I2CDevice

from sketchglass.boards.identity import THIS, pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_POWER_UP_S = 0.01


def _unjam() -> None:
    """Frees a stuck I2C bus.

    A chip that was reset in mid-byte holds SDA low until it is clocked on.
    """
    clock = digitalio.DigitalInOut(pin("i2c_clock"))
    clock.switch_to_output(True, digitalio.DriveMode.OPEN_DRAIN)
    for _ in range(9):
        clock.value = False
        clock.value = True
    clock.deinit()


class Bus:
    """The shared I2C bus. `i2c` is None until its lines are seen to be pulled up."""

    def __init__(self, khz: int) -> None:
        self._khz = khz
        self.i2c: "busio.I2C | None" = None
        self._power = None
        if "i2c_power" in THIS.pins:
            # It feeds the pull-ups and the STEMMA socket, and CircuitPython lets go of it.
            self._power = digitalio.DigitalInOut(pin("i2c_power"))
            self._power.switch_to_output(True)
            time.sleep(_POWER_UP_S)

    def close(self) -> None:
        for part in (self.i2c, self._power):
            if part is not None:
                part.deinit()

    def reach(self, address: int) -> "busio.I2C":
        """Return the bus if a chip answers there, else raise OSError.

        On a jammed bus this gives up after 10 ms, where a read would take seconds.
        """
        if self.i2c is None:
            self.i2c = self._open() or self._open()
        if self.i2c is None:
            raise OSError("SDA or SCL is held low")
        if self.i2c.try_lock():
            try:
                if self.i2c.probe(address):
                    return self.i2c
            finally:
                self.i2c.unlock()
        raise OSError("no answer at 0x%02x" % address)

    def _open(self) -> "busio.I2C | None":
        try:
            return busio.I2C(pin("i2c_clock"), pin("i2c_data"), frequency=self._khz * 1000)
        except RuntimeError:
            _unjam()
            return None

    def read(self, address: int, register: int) -> int:
        value = bytearray(1)
        with self.device(address) as device:
            device.write_then_readinto(bytes((register,)), value)
        return value[0]

    def write(self, address: int, register: int, value: int) -> None:
        with self.device(address) as device:
            device.write(bytes((register, value)))

    def change(self, address: int, register: int, mask: int, value: int) -> None:
        """Changes the bits of a register that `mask` selects to those of `value`."""
        self.write(address, register, self.read(address, register) & ~mask | value)

    def device(self, address: int) -> "Any":  # the stubs have I2CDevice.__exit__ wrong
        return I2CDevice(self.reach(address), address, False)

    def answers(self, address: int, tries: int = 1) -> bool:
        for _ in range(tries):
            try:
                self.reach(address)
            except OSError:
                continue
            return True
        return False
