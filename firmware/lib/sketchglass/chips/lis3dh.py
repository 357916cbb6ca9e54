"""The LIS3DH accelerometer. Adafruit's driver only sets it up, as its readings allocate memory."""

import adafruit_lis3dh  # type: ignore[import-untyped]

from sketchglass.chips.accelerometer import Accelerometer


class Lis3dh(Accelerometer):
    readings = b"\xa8"  # the first of their six registers, and the bit that steps through them

    def start(self) -> None:
        i2c = self.board.bus.reach(self.address)
        self._driver = adafruit_lis3dh.LIS3DH_I2C(i2c, address=self.address)
        self._driver.range = adafruit_lis3dh.RANGE_4_G  # a shake goes past 2 g
        self._driver.data_rate = adafruit_lis3dh.DATARATE_100_HZ

    def stop(self) -> None:
        self._driver.data_rate = adafruit_lis3dh.DATARATE_POWERDOWN
