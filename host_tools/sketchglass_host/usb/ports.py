"""What is plugged into this PC. Looking writes to no port and no drive."""

from dataclasses import dataclass
from pathlib import Path

import psutil
import serial.tools.list_ports
from adafruit_board_toolkit import circuitpython_serial

from sketchglass.boards.pins import FEATHER_ID, MAGTAG_ID

ADAFRUIT = 0x239A
ESPRESSIF = 0x303A
MAKERS = (ADAFRUIT, ESPRESSIF)
BOARD_IDS = {(ADAFRUIT, 0x811C): FEATHER_ID, (ADAFRUIT, 0x80E6): MAGTAG_ID}
# boot.py gives a unit these USB names, so that it can be told apart without stopping its game.
ROLES = {"Sketchglass table": "table", "Sketchglass pad": "pad"}


@dataclass(frozen=True)
class Port:
    device: str
    is_console: bool = False
    """Its USB interface is named as CircuitPython's console."""
    vendor_id: int | None = None
    product_id: int | None = None
    product: str = ""
    uid: str = ""

    @property
    def board_id(self) -> str | None:
        """Set for the boards that the kit is built from."""
        return BOARD_IDS.get((self.vendor_id or 0, self.product_id or 0))

    @property
    def role(self) -> str | None:
        return ROLES.get(self.product)

    def __str__(self) -> str:
        return f"{self.device} ({self.product})" if self.product else self.device


def system_ports() -> list[Port]:
    consoles = {port.device for port in circuitpython_serial.repl_comports()}
    return [
        Port(
            port.device,
            port.device in consoles,
            port.vid,
            port.pid,
            port.product or "",
            (port.serial_number or "").upper(),
        )
        for port in sorted(serial.tools.list_ports.comports())
        if port.vid is not None
    ]


def system_drives() -> list[Path]:
    """The mounted FAT drives."""
    return [
        Path(partition.mountpoint)
        for partition in psutil.disk_partitions(all=True)
        if partition.fstype.lower() in ("vfat", "msdos", "msdosfs", "fat", "fat12", "fat16")
    ]
