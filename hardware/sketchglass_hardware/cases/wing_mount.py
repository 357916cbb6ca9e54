"""What the pad's shell and the LCD unit's have in common: window, posts and openings."""

from build123d import Pos, loft

from .. import dimensions as d
from .bought import GLASS_FACE, UP, USB_END, USB_Z, WING_HOLES
from .model import M25, Screw, Solid, Span, along_y, arched, around, rod, rounded

INSIDE_FACE = GLASS_FACE + d.GAP  # the shell never presses on the glass
WINDOW_X = around(0, d.PICTURE_WIDTH + 2)
WINDOW_Y = around(d.PICTURE_Y, d.PICTURE_LENGTH + 2)
USB_OPENING_X = around(0, d.USB_PLUG_WIDTH + 1.5)
USB_OPENING_Z = around(USB_Z, d.USB_PLUG_HEIGHT + 2)
REACH = 25.0  # longer than any wall is thick


def screws() -> list[Screw]:
    return [Screw(M25, (x, y, 0), UP, "wing", "shell") for x, y in WING_HOLES]


def posts() -> list[Solid]:
    diameter = d.WING_HOLES_X - d.GLASS_WIDTH - 2 * d.GAP
    height = INSIDE_FACE - d.BOARD
    # Each leans out into the wall, where it has room to be strong.
    return [
        rod((x + lean * (1 if x > 0 else -1), y, d.BOARD), UP, diameter, height)
        for x, y in WING_HOLES
        for lean in (0, 1.2)
    ]


def window(face: float) -> Solid:
    """Sloping out at 45 degrees, so that a finger reaches the picture's edge."""
    grow = face - INSIDE_FACE
    wider = [(low - grow, high + grow) for low, high in (WINDOW_X, WINDOW_Y)]
    inner = Pos(0, 0, INSIDE_FACE) * rounded(WINDOW_X, WINDOW_Y, 1.5)
    return loft([inner, Pos(0, 0, face) * rounded(wider[0], wider[1], 1.5 + grow)])


def usb_opening() -> Solid:
    return along_y(arched(USB_OPENING_X, USB_OPENING_Z, 2.5), (USB_END, USB_END + REACH))


def switch_end_opening(x: Span, z: Span, radius: float) -> Solid:
    return along_y(arched(x, z, radius), (-USB_END - REACH, -USB_END))


def room() -> dict[str, Solid]:
    plug = rounded(around(0, d.USB_PLUG_WIDTH), around(USB_Z, d.USB_PLUG_HEIGHT), 2)
    return {"USB plug": along_y(plug, (USB_END + 1.2, USB_END + REACH))}
