"""Old names of the simulator and the benchmark."""

from pkgutil import resolve_name
from typing import Any

from sketchglass.old_names import Names


def _wiring() -> dict[str, tuple[Any, ...]]:
    builds = resolve_name("sketchglass_host.sim.machine.boards:BUILDS")
    wiring = {}
    for kind in ("pad", "lcd", "eink"):
        unit = resolve_name("sketchglass.boards.descriptions:describe")(kind)
        pins = resolve_name(f"sketchglass.boards.pins:{kind.upper()}_PINS")
        wiring[kind] = (builds[unit.board_id], pins, unit.addresses())
    return wiring


def _begin_pass(mcu: Any) -> None:
    """Does nothing. It remains for released programs that call it."""


MODULES: dict[str, str] = {
    "sketchglass_host.bench.micro": "sketchglass_host.micro",
}
NAMES: Names = {
    "sketchglass_host.cli.bench:DOUBLED_BITMAP_PIXEL_US": lambda: 0.66,
    "sketchglass_host.sim.console.ports:RECEIVE_BUFFERS": (
        "sketchglass_host.sim.machine.usb:FIFO_BYTES"
    ),
    "sketchglass_host.sim.machine.hardware:WIRING": _wiring,
    "sketchglass_host.sim.machine.mcu:Mcu.begin_pass": lambda: _begin_pass,
    "sketchglass_host.sim.standins.library:FREE_HEAP": lambda: 1_900_000,
}
