"""Sends small parts of the frame to the LCD without allocating, for pictures that keep moving."""

from bitmaptools import blit
from displayio import Bitmap

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.gfx.frame import Frame

WIDEST = const(64)
ROWS = const(16)


class Patches:
    """Temporary copies of parts of the frame.

    Drawing on one shows, but leaves the frame as it is.
    """

    def __init__(self, frame: "Frame") -> None:
        self.bitmap = frame.bitmap
        self._frame, self.show_pixels = frame, frame.panel.show
        self._copies = [Bitmap(width, ROWS, 65536) for width in range(8, WIDEST + 1, 8)]
        # For each width, a view of the first 2, 4, 6... rows.
        self._views = [
            [memoryview(copy)[: copy.width * rows] for rows in range(0, copy.height + 1, 2)]  # type: ignore[arg-type]
            for copy in self._copies
        ]

    def copy(self, left: int, top: int, right: int, bottom: int) -> Bitmap:
        """Copies an area of the frame. Its height must be even; its width is rounded up to 8s."""
        size = right - left - 1 >> 3
        copy = self._copies[size]
        blit(copy, self.bitmap, 0, 0, left, top, left + 8 * size + 8, bottom)  # type: ignore[call-arg]
        return copy

    def show(self, left: int, top: int, right: int, bottom: int) -> None:
        """Sends the patch that was copied with the same arguments."""
        size = right - left - 1 >> 3
        self.show_pixels(
            left, top, left + 8 * size + 8, bottom, self._views[size][bottom - top >> 1]
        )

    def send(self, left: int, top: int, right: int, bottom: int) -> None:
        if right - left > WIDEST:
            self._frame.send(left, top, right, bottom)
        else:
            size = right - left - 1 >> 3
            right = left + 8 * size + 8
            blit(self._copies[size], self.bitmap, 0, 0, left, top, right, bottom)  # type: ignore[call-arg]
            self.show_pixels(left, top, right, bottom, self._views[size][bottom - top >> 1])
