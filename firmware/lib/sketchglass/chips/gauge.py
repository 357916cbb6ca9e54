"""The Feather's fuel gauge: a MAX17048, or an LC709203F on boards from before 2023."""

from sketchglass.chips import CHIP_ERRORS, Chip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adafruit_lc709203f import LC709203F  # type: ignore[import-untyped]
    from adafruit_max1704x import MAX17048  # type: ignore[import-untyped]


class Gauge(Chip):
    name = "gauge"
    _driver: "MAX17048 | LC709203F | None" = None

    def connect(self) -> None:
        bus, old_address = self.board.bus, self.board.description.address("old_gauge")
        if self._driver is not None:
            bus.reach(self.address)  # a new driver would block for 0.2 s
        elif bus.answers(old_address):
            from adafruit_lc709203f import LC709203F, PackSize

            self.address = old_address
            driver = LC709203F(bus.reach(self.address), self.address)
            driver.pack_size = PackSize.MAH1000
            self._driver = driver
        else:
            from adafruit_max1704x import MAX17048

            self._driver = MAX17048(bus.reach(self.address), self.address)

    def read(self) -> "tuple[int, int] | None":
        if not (self.working or self.reconnect()) or self._driver is None:
            return None
        try:
            millivolts = round(self._driver.cell_voltage * 1000)
            percent = round(self._driver.cell_percent)
        except CHIP_ERRORS as error:
            self.missed(error)
            return None
        self.succeeded()
        # A gauge that has only just started reads 0 V, which must not be taken for an empty
        # battery.
        if not 2500 <= millivolts <= 5000:
            return None
        return millivolts, min(percent, 100)
