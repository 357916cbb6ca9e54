"""Finds out which kind of unit this is. It is small, because boot.py and safemode.py import it."""

import board

from sketchglass.boards.descriptions import DESCRIPTIONS, for_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from sketchglass.boards.base import Board


def _role() -> str:
    try:
        with open("/unit.txt") as file:
            return "pad" if "pad" in file.read() else "table"
    except OSError:
        return "table"


THIS = for_role(board.board_id, _role()) or for_role(board.board_id, "table") or DESCRIPTIONS[0]


def unit_kind() -> str:
    return THIS.kind


def pin(job: str) -> "Pin":
    found: "Pin" = getattr(board, THIS.pins[job])
    return found


def button_pins() -> "list[Pin]":
    """The pins of the unit's buttons, from left to right."""
    return [pin(job) for job in sorted(THIS.pins) if job.startswith("button")]


def make_board() -> "Board":
    from sketchglass.loader import load  # here, because boot.py does not need it

    module, name = THIS.driver
    made: "Board" = getattr(load("sketchglass.boards." + module), name)()
    return made
