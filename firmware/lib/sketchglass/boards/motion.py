"""The LIS3DH accelerometer."""

import adafruit_lis3dh  # type: ignore[import-untyped]
from adafruit_bus_device.i2c_device import I2CDevice

from sketchglass.boards.chip import CHIP_ERRORS, Chip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_READINGS = b"\xa8"  # the first of their six registers, and the bit that steps through them
_COUNTS_PER_TENTH_G = 819  # in the range of 4 g


class Motion(Chip):
    name = "motion"

    def connect(self) -> None:
        self.axes = self.board.settings.rotated(self.board.settings.motion_axes)
        i2c = self.board.bus.reach(self.address)
        self._driver = adafruit_lis3dh.LIS3DH_I2C(i2c, address=self.address)
        self._driver.range = adafruit_lis3dh.RANGE_4_G  # a shake goes past 2 g
        self._driver.data_rate = adafruit_lis3dh.DATARATE_100_HZ
        self._device: "Any" = I2CDevice(i2c, self.address, probe=False)
        self._raw = bytearray(6)
        self._settled_at = self.board.now() + 80  # the datasheet's seven samples

    def read(self) -> "tuple[int, int, int] | None":
        if not (self.working or self.reconnect()):
            return None
        try:
            # The driver reads the range again and allocates at every call.
            with self._device as device:
                device.write_then_readinto(_READINGS, self._raw)
            if not any(self._raw):
                if self.board.now() < self._settled_at:
                    return None
                raise OSError("reads zero")  # as it does after losing power for a moment
        except CHIP_ERRORS as error:
            self.missed(error)
            return None
        self.succeeded()
        x, y, z = self.axes
        return self._milli_g(x[0]) * x[1], self._milli_g(y[0]) * y[1], self._milli_g(z[0]) * z[1]

    def _milli_g(self, axis: int) -> int:
        counts = ((self._raw[2 * axis + 1] << 8 | self._raw[2 * axis]) ^ 0x8000) - 0x8000
        return (100 * counts + _COUNTS_PER_TENTH_G // 2) // _COUNTS_PER_TENTH_G

    def power_down(self) -> None:
        try:
            if self.working:
                self._driver.data_rate = adafruit_lis3dh.DATARATE_POWERDOWN
        except CHIP_ERRORS:
            pass
