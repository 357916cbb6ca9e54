"""The Waveshare's QMI8658 accelerometer."""

from sketchglass.chips.accelerometer import Accelerometer

_CONTROL, _ACCELEROMETER, _ENABLE = 0x02, 0x03, 0x08


class Qmi8658(Accelerometer):
    readings = b"\x35"

    def start(self) -> None:
        bus, address = self.board.bus, self.address
        bus.write(address, _CONTROL, 0x40)  # step through the registers, low byte first
        bus.write(address, _ACCELEROMETER, 0x16)  # 4 g, 125 times a second
        bus.write(address, _ENABLE, 0x01)

    def stop(self) -> None:
        self.board.bus.write(self.address, _ENABLE, 0)
