"""A fallback for unknown e-ink panels, using CircuitPython's own refresh."""

import displayio

from sketchglass.chips.epaper import EinkPanel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from epaperdisplay import EPaperDisplay

    from sketchglass.boards.base import Board

_FASTEST_MS = 1000  # the busy line may rise late, so an earlier "done" is not believed
_PATIENCE_MS = 12_000


class StockPanel(EinkPanel):
    chip = "stock"

    def __init__(self, board: "Board", display: "EPaperDisplay") -> None:
        super().__init__(board)
        self._display = display
        self._asked_at = -_PATIENCE_MS
        self._due = False
        palette = displayio.Palette(256)
        for ink in range(256):
            palette[ink] = ink % 2 * 0xFFFFFF
        # It may wait 5 s for its turn, and the canvas may be painted on meanwhile.
        self._copy = displayio.Bitmap(self.width, self.height, 256)
        group = displayio.Group()
        group.append(displayio.TileGrid(self._copy, pixel_shader=palette))
        display.root_group = group

    def show(self, full: bool, secret: str, meanwhile: "Callable[[], object]") -> bool:
        memoryview(self._copy)[:] = memoryview(self.canvas)  # type: ignore[arg-type]
        self._copy.dirty()
        self.secret, self._due, self._asked_at = secret, True, self._board.now()
        return True

    def poll(self) -> bool:
        """Starts a waiting refresh, which blocks for about 0.4 s.

        True until the refresh has ended.
        """
        display, now = self._display, self._board.now()
        if now - self._asked_at >= _PATIENCE_MS:
            self.stuck = self._due or display.busy
            return False
        if self._due and not (display.busy or display.time_to_refresh):
            try:
                display.refresh()
                self._due, self._asked_at = False, now
            except RuntimeError:  # time_to_refresh reaches zero a little early
                pass
        return self._due or now - self._asked_at < _FASTEST_MS or display.busy
