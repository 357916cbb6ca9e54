"""Records the finger's strokes and erases in a drawing, and keeps the display in step with it."""

from sketchglass.pad.canvas import inside
from sketchglass.store.drawing import (
    DOWN,
    ERASE,
    EVENT_SIZE,
    HEIGHT,
    LIMIT,
    MOVE,
    RESTORE,
    WIDTH,
    Drawing,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.pad.canvas import Canvas


_FEW_STROKES, _FEW_EVENTS = 2, 300


def _is_slight(drawing: Drawing, start: int, end: int) -> bool:
    if end - start > _FEW_EVENTS * EVENT_SIZE:
        return False
    heads = drawing.read(start, end - start)
    return sum(heads[at] >> 6 == DOWN for at in range(0, len(heads), EVENT_SIZE)) <= _FEW_STROKES


class InkRecorder:
    """Records into the current word's drawing, or into a private one outside a game."""

    def __init__(self, canvas: "Canvas") -> None:
        self.drawing = Drawing()
        self.hint_shown = True
        self._canvas = canvas
        self._private = True
        self._awaited: Drawing | None = None
        self._x = self._y = -1

    def use(self, sheet: "Drawing | None", cut_off: bool = False) -> None:
        """Switches to this word's drawing. With None, the picture stays but new ink is private.

        If the table unit was `cut_off` in mid-word, the ink still counts when it returns with that
        word.
        """
        if sheet is None:
            if not self._private:
                self._awaited = self.drawing if cut_off else None
                self.drawing = self.drawing.copy()
        elif self._private and sheet is self._awaited and sheet.size <= self.drawing.size:
            sheet.write(0, self.drawing.read())
            self.drawing = sheet
        elif sheet is not self.drawing:
            if self.hint_shown or sheet.read() != self.drawing.read():
                self._wipe()
                self._canvas.paint(sheet)
            self.drawing = sheet
        self._private = sheet is None

    def ink(self, x: int, y: int, joined: bool, now: int) -> None:
        if not (3 < x < 476 and 3 < y < 316):
            x, y = inside(x, WIDTH), inside(y, HEIGHT)
        if joined and self._x >= 0:
            self._canvas.line(self._x, self._y, x, y)
            self.drawing.add(MOVE, x, y, now)
        else:
            if self.hint_shown:
                self._wipe()
            self._canvas.line(x, y, x, y)
            self.drawing.add(DOWN, x, y, now)
        self._x = x
        self._y = y

    def erase(self, now: int) -> None:
        drawing = self.drawing
        self._wipe()
        # Erasing a blank sheet is no event, so that a hold still finds the last picture.
        if drawing.has_ink:
            if self._private and drawing.size > LIMIT * 3 // 4:
                drawing = self.drawing = Drawing(drawing.read(drawing.visible_start(), LIMIT // 2))
            drawing.add(ERASE, 0, 0, now)

    def restore(self, now: int) -> None:
        """Undoes the last erase.

        If that removed only a few strokes, the erase before is undone too.
        """
        drawing = self.drawing
        if not drawing.can_restore:
            return
        end = drawing.size - EVENT_SIZE
        start = drawing.visible_start(end)
        if start and not drawing.has_ink and _is_slight(drawing, start, end):
            drawing.write(end, b"")
        drawing.add(RESTORE, 0, 0, now)
        self._canvas.paint(drawing)
        self._x = -1

    def _wipe(self) -> None:
        self._canvas.wipe()
        self.hint_shown = False
        self._x = -1
