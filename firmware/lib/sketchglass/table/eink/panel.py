"""When the panel may be refreshed, how, and when its new picture can be seen."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from sketchglass.boards.base import Board
    from sketchglass.gfx.surface import Surface

# Fast refreshes since the last full one: a quiet moment is used to clean up, or else any.
_SOME_GHOSTS, _MANY_GHOSTS = 20, 120


class Refresher:
    def __init__(self, board: "Board", surface: "Surface | None" = None) -> None:
        self.refreshing = False
        self.fast: bool = board.display.fast
        self.takes_ms = 500 if self.fast else 4000  # from the first brush stroke, as last seen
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
        """`began_at` is when the painting began, if this picture's time is one to plan with."""
        full = full or (may_flash and self._display.ghosts >= _MANY_GHOSTS)
        flashes = self._display.show(full, secret, meanwhile)
        self._began_at, self._usual = began_at, bool(began_at) and flashes != self.fast
        self.refreshing = True

    def finished(self, now: int) -> bool:
        """True once for each refresh."""
        if self._display.poll() or not self.refreshing:
            return False
        self.refreshing = False
        if self._usual:
            self.takes_ms = now - self._began_at
        return True
