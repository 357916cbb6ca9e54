"""For a product that has no CircuitPython build of its own, and comes with another program."""

from sketchglass.boards.descriptions import Description, WavesharePad
from sketchglass_host.usb import ports
from sketchglass_host.usb.boards import RECOMMENDED_VERSION
from sketchglass_host.usb.unit import Unit

FROM_THE_FACTORY = f"""\
If it is a {WavesharePad.name}, put CircuitPython on it. That erases the maker's program.
  1. Download the .bin file of CircuitPython {RECOMMENDED_VERSION} from
     https://circuitpython.org/board/{WavesharePad.board_id}/
  2. Hold the board's BOOT key, press RESET, and let both go.
  3. pip install esptool
  4. esptool --chip esp32s3 write-flash --erase-all 0 FILE.bin
  5. Press RESET, wait for the CIRCUITPY drive, and run `sketchglass install` again.
Nobody is known to have run CircuitPython on this board yet."""


def factory_advice(device: str | None = None) -> str | None:
    """If that port, or any, is an Espressif chip that runs something else."""
    for port in ports.system_ports():
        foreign = port.vendor_id == ports.ESPRESSIF and not (port.is_console or port.board_id)
        if foreign and device in (None, port.device):
            return f"{port} does not run CircuitPython, so it was left alone. {FROM_THE_FACTORY}"
    return None


def why_unconfirmed(made: Description, unit: Unit | None) -> str | None:
    """The firmware sets a charger and a supply, so it must not reach a board that is another."""
    if not made.generic_build:
        return None
    if unit is None:
        return (
            f"Many boards run this CircuitPython, and only its chips show that this one is a "
            f"{made.name}. Asking them takes its serial port: name that with --port."
        )
    pins = made.pins["i2c_clock"], made.pins["i2c_data"]
    missing = unit.call("chips", "missing_chips", *pins, made.addresses(), made.chip_ids)
    if not missing:
        return None
    parts = ", ".join(part for job, (part, _) in made.chips.items() if job in missing)
    hint = " The 3.5B is another board, and will not do." if missing == ["touch"] else ""
    return f"This is no {made.name}: it has the same CircuitPython, but no {parts}.{hint}"
