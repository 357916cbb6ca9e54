"""When the panel may be refreshed, and when its new picture can be seen."""

import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board
    from sketchglass.gfx.surface import Surface

_FASTEST_MS = 1000  # the busy line may rise late, so an earlier "done" is not believed


class Panel:
    def __init__(self, board: "Board", surface: "Surface") -> None:
        self.refreshing = False
        self.takes_ms = 4000  # from the call to the picture, as last seen
        self._board = board
        self._called_at = 0
        group = displayio.Group()
        group.append(displayio.TileGrid(surface.bitmap, pixel_shader=surface.inks.palette))
        board.display.root_group = group

    @property
    def free(self) -> bool:
        display = self._board.display
        return not (self.refreshing or display.busy or display.time_to_refresh)

    def refresh(self) -> None:
        """Blocks for about 0.4 s."""
        self._called_at = self._board.now()
        self._board.display.refresh()
        self.refreshing = True

    def finished(self, now: int) -> bool:
        """True once for each refresh."""
        took = now - self._called_at
        if not self.refreshing or took < _FASTEST_MS or self._board.display.busy:
            return False
        self.refreshing, self.takes_ms = False, took
        return True
