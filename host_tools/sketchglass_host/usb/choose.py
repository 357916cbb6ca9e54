"""Finds the one unit that a command is meant for. If there could be several, it raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from sketchglass_host.errors import UserError
from sketchglass_host.usb import ports
from sketchglass_host.usb.boards import WANTED_BOARDS
from sketchglass_host.usb.generic import factory_advice
from sketchglass_host.usb.ports import Port
from sketchglass_host.usb.unit import Unit, open_unit

UNIT_NAMES = {"table": "table unit", "pad": "pad"}
KIND_NAMES = {"pad": "pad", "lcd": "LCD table unit", "eink": "e-ink table unit"}


def kit_ports() -> list[Port]:
    """The consoles of the kit's boards. A command uses no other port unless the user names it."""
    return [port for port in ports.system_ports() if port.is_console and port.board_id]


def choose_port(role: str, or_fresh: bool = False) -> str:
    """The port of the one unit with this role. With `or_fresh`, a board with no role will do."""
    candidates = kit_ports()
    if not candidates:
        raise UserError(_nothing_found(role))
    if len(candidates) == 1 and not candidates[0].role:
        return candidates[0].device  # The session itself will ask what it is.
    roles = {port.device: port.role or _ask_role(port) for port in candidates}
    matches = [name for name, found in roles.items() if found == role or (or_fresh and not found)]
    if len(matches) == 1:
        return matches[0]
    listed = ", ".join(
        f"{name} ({UNIT_NAMES.get(found or '', 'not installed')})" for name, found in roles.items()
    )
    if matches:
        raise UserError(
            f"More than one board could be the {UNIT_NAMES[role]}: {listed}. Name one with "
            "--port, or unplug the others."
        )
    if or_fresh and (advice := factory_advice()):
        raise UserError(advice)
    raise UserError(
        f"No {UNIT_NAMES[role]} is plugged in, only {listed}. Plug it in and press its button to "
        "wake it."
    )


@contextmanager
def connect(role: str | None, port: str | None = None) -> Iterator[Unit]:
    """Opens a session with the installed "table" or "pad".

    With no `role`, it takes whichever unit is on `port`, or else the table unit.
    """
    with open_unit(port or choose_port(role or "table")) as unit:
        found = unit.board.role
        if found is None:
            raise UserError(
                unit.board.wrong_board()
                or f"The board on {unit.device} has no Sketchglass on it yet. Run "
                f"`sketchglass install {role or 'table'}` first."
            )
        if role and found != role:
            raise UserError(
                f"{unit.device} is the {UNIT_NAMES[found]}, and this needs the "
                f"{UNIT_NAMES[role]}. See `sketchglass devices`."
            )
        yield unit


def _ask_role(port: Port) -> str | None:
    try:
        with open_unit(port.device) as unit:
            return unit.board.role
    except UserError as error:
        raise UserError(
            f"Several boards are plugged in, and one cannot be asked what it is. {error} Or name "
            "the unit with --port."
        ) from None


def _nothing_found(role: str) -> str:
    if advice := factory_advice():
        return advice
    others = [str(port) for port in ports.system_ports() if port.is_console]
    if others:
        return f"Only the wrong board is plugged in: {', '.join(others)}. {WANTED_BOARDS}"
    return (
        f"No {UNIT_NAMES[role]} was found on USB. Switch it on, press its button to wake it, and "
        "use a cable that carries data. `sketchglass doctor` says more."
    )
