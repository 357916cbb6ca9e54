"""busio, the built-in adafruit_bus_device, and board."""

from typing import Any, Self

from ..chips.i2c_chip import I2cChip
from ..machine.errors import integer, os_error
from ..machine.mcu import Mcu
from ..probes import BusTransfer
from .base import Names, Peripheral, Pin, buffer_bytes, module, offer, pin_number

END = 2**30 - 1
BITS_PER_BYTE = 9  # with the acknowledgement
TRANSFER_TIMEOUT_US, PROBE_TIMEOUT_US = 1_000_000, 10_000


class _Bus(Peripheral):
    __slots__ = ("_locked",)

    def __init__(self, *pins: int) -> None:
        super().__init__(*pins)
        self._locked = False

    def try_lock(self) -> bool:
        self._check_live()
        if self._locked:
            self._mcu.poll()
            return False
        self._locked = True
        return True

    def unlock(self) -> None:
        self._locked = False


class I2C(_Bus):
    __slots__ = ("_byte_us",)

    def __init__(self, scl: Pin, sda: Pin, *, frequency: int = 100_000, timeout: int = 255) -> None:
        super().__init__(pin_number(scl, "scl"), pin_number(sda, "sda"))
        hardware = self._mcu.hardware
        wired = hardware.wired["i2c_clock"], hardware.wired["i2c_data"]
        if self._pins != wired or not hardware.bus_powered or "stuck bus" in hardware.faults:
            self.deinit()
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        self._byte_us = BITS_PER_BYTE * 1e6 / integer(frequency)

    def _address(self, address: int, timeout_us: int = TRANSFER_TIMEOUT_US) -> I2cChip | None:
        if not (self._live and self._locked):
            self._check_live()
            raise RuntimeError("Function requires lock")
        mcu = self._mcu
        mcu.work()
        if "stuck bus" in mcu.hardware.faults or not mcu.hardware.bus_powered:
            mcu.spend(timeout_us)
            raise os_error("ETIMEDOUT")
        chip = mcu.hardware.bus.get(address)
        if chip and chip.answers():
            return chip
        self._clock_out(address, 1)
        return None

    def _clock_out(self, address: int, count: int) -> None:
        mcu = self._mcu
        mcu.spend(count * self._byte_us)
        if mcu.hardware.probes:
            mcu.hardware.probes.emit(BusTransfer(mcu.clock.now, address, count))

    def probe(self, address: int) -> bool:
        try:
            chip = self._address(address, PROBE_TIMEOUT_US)
        except OSError:
            return False
        if chip:
            self._clock_out(address, 1)
        return chip is not None

    def scan(self) -> list[int]:
        return [address for address in range(0x08, 0x78) if self.probe(address)]

    def writeto(self, address: int, buffer: Any, *, start: int = 0, end: int = END) -> None:
        data = bytes(buffer_bytes(buffer)[start:end])
        chip = self._address(address)
        if chip:
            self._clock_out(address, 1 + len(data))
        # A chip acts on a write when it ends, so it has to be there still.
        if not (chip and address in self._mcu.hardware.bus and chip.write(data, stop=True)):
            raise os_error("EIO")

    def readfrom_into(self, address: int, buffer: Any, *, start: int = 0, end: int = END) -> None:
        self._read(address, b"", buffer_bytes(buffer)[start:end])

    def writeto_then_readfrom(
        self,
        address: int,
        out_buffer: Any,
        in_buffer: Any,
        *,
        out_start: int = 0,
        out_end: int = END,
        in_start: int = 0,
        in_end: int = END,
    ) -> None:
        data = buffer_bytes(out_buffer)[out_start:out_end].tobytes()
        self._read(address, data, buffer_bytes(in_buffer)[in_start:in_end])

    def _read(self, address: int, request: bytes, target: memoryview) -> None:
        count = len(target)
        if not count:
            raise ValueError("buffer length must be >= 1")
        chip = self._address(address)
        if not chip or request and not chip.write(request, stop=False):
            raise os_error("EIO")
        target[:] = chip.read(count)
        self._clock_out(address, 1 + count + (1 + len(request) if request else 0))


class SPI(_Bus):
    """`busio.SPI`. Only `fourwire` sends on it, since the display is the only part on this bus."""

    __slots__ = ()

    def __init__(self, clock: Pin, MOSI: Pin | None = None, MISO: Pin | None = None) -> None:  # noqa: N803
        super().__init__(*(pin_number(pin) for pin in (clock, MOSI, MISO) if pin is not None))
        self._mcu.hardware.spi_created()


class I2CDevice:
    __slots__ = ("_address", "_i2c")

    def __init__(self, i2c: I2C, device_address: int, probe: bool = True) -> None:
        self._i2c, self._address = i2c, device_address
        if probe:
            with self:
                found = i2c.probe(device_address)
            if not found:
                raise ValueError(f"No I2C device at address: 0x{device_address:x}")

    def __enter__(self) -> Self:
        while not self._i2c.try_lock():
            pass
        return self

    def __exit__(self, *_: object) -> None:
        self._i2c.unlock()

    def readinto(self, buffer: Any, *, start: int = 0, end: int = END) -> None:
        self._i2c.readfrom_into(self._address, buffer, start=start, end=integer(end))

    def write(self, buffer: Any, *, start: int = 0, end: int = END) -> None:
        self._i2c.writeto(self._address, buffer, start=start, end=integer(end))

    def write_then_readinto(self, out_buffer: Any, in_buffer: Any, **bounds: int) -> None:
        self._i2c.writeto_then_readfrom(self._address, out_buffer, in_buffer, **bounds)


@module("board")
def _board(mcu: Mcu) -> Names:
    board = mcu.hardware.board
    by_number = {number: Pin(board.pin_name(number), number) for number in board.pins.values()}
    pins = {name: by_number[number] for name, number in board.pins.items()}

    def shared(kind: type[_Bus], *names: str) -> _Bus:
        bus: _Bus | None = mcu.kept.get(kind.__name__)
        if bus is None or not bus._live:
            arguments: list[Any] = [pins[name] for name in names]
            bus = mcu.kept[kind.__name__] = kind(*arguments)
        return bus

    names: dict[str, object] = dict(pins, board_id=board.board_id)
    if "SCL" not in pins:
        return names
    names["I2C"] = names["STEMMA_I2C"] = lambda: shared(I2C, "SCL", "SDA")
    if mcu.hardware.kind == "eink":
        return names | {"DISPLAY": mcu.kept.get("display")}
    return names | {"SPI": lambda: shared(SPI, "SCK", "MOSI", "MISO")}


offer("busio", I2C, SPI)
offer("adafruit_bus_device")
offer("adafruit_bus_device.i2c_device", I2CDevice)
