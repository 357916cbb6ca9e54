"""Which unit this is, and its pins. Small, because boot.py and safemode.py need it too."""

import board

from sketchglass.boards import pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

IS_MAGTAG = board.board_id == pins.MAGTAG_ID
_PINS = pins.EINK_PINS if IS_MAGTAG else pins.LCD_PINS  # the pad has a subset of the LCD unit's


def unit_kind() -> str:
    if IS_MAGTAG:
        return "eink"
    with open("/unit.txt") as file:
        return "pad" if "pad" in file.read() else "lcd"


def pin(job: str) -> "Pin":
    found: "Pin" = getattr(board, _PINS[job])
    return found


def button_pins() -> "list[Pin]":
    """From left to right."""
    return [pin(job) for job in sorted(_PINS) if job.startswith("button")]
