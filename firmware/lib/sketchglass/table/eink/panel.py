"""Starts the e-ink display's refreshes, chooses fast or full ones, and notices when they end."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from sketchglass.boards.base import Board
    from sketchglass.gfx.surface import Surface

# After this many fast refreshes, a full one clears the ghosting: at the next quiet moment, or at
# once.
_SOME_GHOSTS, _MANY_GHOSTS = 20, 120


class Refresher:
    def __init__(self, board: "Board", surface: "Surface | None" = None) -> None:
        self.refreshing = False
        self.fast: bool = board.display.fast
        # From the start of drawing to the end of the refresh, as last measured.
        self.takes_ms = 500 if self.fast else 4000
        self._board = board
        self._display = board.display
        self._began_at = 0
        self._usual = False

    @property
    def free(self) -> bool:
        return not (self.refreshing or self._display.poll())

    @property
    def smudged(self) -> bool:
        return bool(self._display.ghosts >= _SOME_GHOSTS)

    def refresh(
        self,
        full: bool = True,
        may_flash: bool = True,
        secret: str = "",
        began_at: int = 0,
        meanwhile: "Callable[[], object]" = lambda: None,
    ) -> None:
        """Starts a refresh. `began_at` is when drawing began, or 0 to leave `takes_ms` as it is."""
        full = full or (may_flash and self._display.ghosts >= _MANY_GHOSTS)
        flashes = self._display.show(full, secret, meanwhile)
        self._began_at, self._usual = began_at, bool(began_at) and flashes != self.fast
        self.refreshing = True

    def finished(self, now: int) -> bool:
        """Whether a refresh has just ended. It is True only once for each."""
        if self._display.poll() or not self.refreshing:
            return False
        self.refreshing = False
        if self._usual:
            self.takes_ms = now - self._began_at
        return True
