"""Starts a unit as CircuitPython does, again after every reset, until the script has ended."""

import builtins
import gc
import sys

from . import air, chips, screen, system
from .unit import Ended, unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .unit import Script

for _part in (air, chips, screen, system):
    sys.modules.update(_part.MODULES)
builtins.open = system.open_on_drive  # type: ignore[assignment]


def run(script: "Script") -> None:
    """Boots the unit and runs the script.

    Firmware modules that the script imported stay separate.
    """
    unit.script = script
    sys.path[:] = [unit.drive + "/lib"]
    reason = "POWER_ON"
    while reason != "finished":
        try:
            _start(reason)
            raise Ended("script failed", RuntimeError("code.py has ended"))
        except Ended as ended:
            if ended.args[0] == "script failed":
                raise ended.args[1] from None
            reason = ended.args[0]


def _start(reason: str) -> None:
    """Starts the unit once.

    `reason` is "reload", "repl", "sleep", "safe mode" or a ResetReason's name.
    """
    unit.globals = {}
    if unit.kind != "eink":
        unit.display = None
    if reason == "sleep":
        unit.status, system.runtime.safe_mode_reason = "asleep", "NONE"
        while not any(unit.buttons):
            unit.sleep(0.01)
    unit.status = "running"
    system.runtime.run_reason = "SUPERVISOR_RELOAD"
    if reason not in ("reload", "repl"):
        system.runtime.run_reason = "STARTUP"
        system.cpu.reset_reason = reason
        system.MODULES["alarm"].wake_alarm = "button" if reason == "sleep" else None
        if reason != "sleep":
            system.sleep_memory[:] = bytes(len(system.sleep_memory))
        unit.writable, unit.drive_visible = False, True
        _execute("safemode.py" if reason == "safe mode" else "boot.py", {})
    try:
        _execute("repl.py" if reason == "repl" else "code.py", unit.globals)
    except KeyboardInterrupt:
        raise Ended("repl") from None
    if reason == "repl":
        raise Ended("reload")


def _execute(name: str, names: "dict[str, Any]") -> None:
    for module in list(sys.modules):
        if module not in chips.MODULES and module.startswith(("sketchglass", "adafruit")):
            del sys.modules[module]
    gc.collect()  # a board gives each program an empty heap
    with open("/" + name) as file:
        exec(compile(file.read(), name, "exec"), names)
