"""A PC that reads a simulated unit's reports, in modelled time."""

from sketchglass_host.party.reports import ASK, Reports
from sketchglass_host.sim import Unit, World

_READ_EVERY_MS = 5


class Listener:
    """Opens a unit's port and asks for reports. It reads them while `reading` is set."""

    def __init__(self, world: World, unit: Unit) -> None:
        self.reports, self.heard, self.reading = Reports(), bytearray(), True
        self._world, self._port = world, unit.port
        unit.usb = unit.port.open = True
        unit.port.send(ASK)
        self._read()

    def _read(self) -> None:
        if self.reading:
            data = self._port.take()
            self.heard += data
            self.reports.take(data)
        self._world.after(_READ_EVERY_MS, self._read)
