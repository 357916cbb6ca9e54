"""The LIS3DH accelerometer."""

import adafruit_lis3dh  # type: ignore[import-untyped]

from sketchglass.boards.chip import CHIP_ERRORS, Chip

_MILLI_G = 1000 / adafruit_lis3dh.STANDARD_GRAVITY


class Motion(Chip):
    name = "motion"

    def connect(self) -> None:
        self.axes = self.board.settings.rotated(self.board.settings.motion_axes)
        i2c = self.board.bus.reach(self.address)
        self._driver = adafruit_lis3dh.LIS3DH_I2C(i2c, address=self.address)
        self._driver.range = adafruit_lis3dh.RANGE_4_G  # a shake goes past 2 g
        self._driver.data_rate = adafruit_lis3dh.DATARATE_100_HZ
        self._settled_at = self.board.now() + 80  # the datasheet's seven samples

    def read(self) -> "tuple[int, int, int] | None":
        if not (self.working or self.reconnect()):
            return None
        try:
            raw = self._driver.acceleration
            if not any(raw):
                if self.board.now() < self._settled_at:
                    return None
                raise OSError("reads zero")  # as it does after losing power for a moment
        except CHIP_ERRORS as error:
            self.missed(error)
            return None
        self.succeeded()
        x, y, z = self.axes
        return (
            round(raw[x[0]] * _MILLI_G) * x[1],
            round(raw[y[0]] * _MILLI_G) * y[1],
            round(raw[z[0]] * _MILLI_G) * z[1],
        )

    def power_down(self) -> None:
        try:
            if self.working:
                self._driver.data_rate = adafruit_lis3dh.DATARATE_POWERDOWN
        except CHIP_ERRORS:
            pass
