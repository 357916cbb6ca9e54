"""A whole screen, drawn out of sight and sent to the panel a band at a time.

A refresh blocks for as long as its area takes, and a bitmap has one dirty rectangle. So the
picture is kept in one bitmap, and the display is shown a second that changes by a band a pass.
"""

import bitmaptools
import displayio

from sketchglass.gfx.surface import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from sketchglass.gfx.inks import Inks

BAND_PIXELS = 8000  # about 18 ms, modelled
_STRIP = 4  # rows that share one record of what changed


class Frame(Surface):
    def __init__(self, display: "BusDisplay", inks: "Inks", ground: int) -> None:
        super().__init__(display.width, display.height, inks)
        self._display = display
        self._shown = displayio.Bitmap(self.width, self.height, 256)
        self.bitmap.fill(ground)
        self._shown.fill(ground)
        strips = self.height // _STRIP
        self._lefts = [self.width] * strips
        self._rights = [0] * strips
        self._first = strips  # no strip above this one has changed
        group = displayio.Group()
        group.append(displayio.TileGrid(self._shown, pixel_shader=inks.palette))
        display.root_group = group
        display.refresh()

    @property
    def clean(self) -> bool:
        return self._first == len(self._lefts)

    def changed(self, x: int, y: int, width: int, height: int) -> None:
        lefts, rights = self._lefts, self._rights
        left, right = max(x, 0), min(x + width, self.width)
        first = max(y, 0) // _STRIP
        for strip in range(first, min((y + height + _STRIP - 1) // _STRIP, len(lefts))):
            if left < lefts[strip]:
                lefts[strip] = left
            if right > rights[strip]:
                rights[strip] = right
        self._first = min(self._first, first)

    def send_band(self, above: int = 9999) -> None:
        """Sends the topmost changed rows, stopping short of the row `above`."""
        lefts, rights = self._lefts, self._rights
        self._skip_unchanged()
        first = strip = self._first
        left, right = self.width, 0
        while strip < min(len(lefts), above // _STRIP) and rights[strip]:
            wider_left, wider_right = min(left, lefts[strip]), max(right, rights[strip])
            if (wider_right - wider_left) * (strip + 1 - first) * _STRIP > BAND_PIXELS:
                break
            left, right = wider_left, wider_right
            lefts[strip], rights[strip] = self.width, 0
            strip += 1
        if strip > first:
            self.send(left, first * _STRIP, right, strip * _STRIP)
        self._skip_unchanged()

    def send(self, left: int, top: int, right: int, bottom: int) -> None:
        """Sends one small rectangle at once."""
        bitmaptools.blit(self._shown, self.bitmap, left, top, x1=left, y1=top, x2=right, y2=bottom)
        self._display.refresh()

    def _skip_unchanged(self) -> None:
        while not self.clean and not self._rights[self._first]:
            self._first += 1
