"""The base driver for accelerometers that give three little-endian 16-bit readings over 4 g."""

from sketchglass.chips import CHIP_ERRORS, Chip

_COUNTS_PER_TENTH_G = 819
_NOISE = 16  # milli-g. A smaller change gives the last reading again, which allocates nothing


class Accelerometer(Chip):
    name = "motion"
    readings = b""  # what to write before reading them

    def start(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        raise NotImplementedError

    def connect(self) -> None:
        self.axes = self.board.settings.rotated(self.board.settings.motion_axes)
        self._device = self.board.bus.device(self.address)
        self.start()
        self._raw = bytearray(6)
        self._last = (0, 0, 0)
        self._settled_at = self.board.now() + 80  # the LIS3DH's seven samples

    def read(self) -> "tuple[int, int, int] | None":
        if not (self.working or self.reconnect()):
            return None
        try:
            with self._device as device:
                device.write_then_readinto(self.readings, self._raw)
            if not any(self._raw):
                if self.board.now() < self._settled_at:
                    return None
                raise OSError("reads zero")  # as it does after losing power for a moment
        except CHIP_ERRORS as error:
            self.missed(error)
            return None
        self.succeeded()
        x, y = self._milli_g(0), self._milli_g(1)
        z, last = self._milli_g(2), self._last
        if abs(x - last[0]) > _NOISE or abs(y - last[1]) > _NOISE or abs(z - last[2]) > _NOISE:
            self._last = x, y, z
        return self._last

    def _milli_g(self, screen_axis: int) -> int:
        axis, sign = self.axes[screen_axis]
        counts = ((self._raw[2 * axis + 1] << 8 | self._raw[2 * axis]) ^ 0x8000) - 0x8000
        return (100 * counts + _COUNTS_PER_TENTH_G // 2) // _COUNTS_PER_TENTH_G * sign

    def power_down(self) -> None:
        try:
            if self.working:
                self.stop()
        except CHIP_ERRORS:
            pass
