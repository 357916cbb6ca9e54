"""The self-test's screen: in the kit's own fonts, or in the built-in one if those do not load."""

import displayio

from sketchglass.boards.notice import NIGHT, SAND, Notice, wrap
from sketchglass.gfx.inks import FIRST, Inks, TwoInks
from sketchglass.gfx.surface import Surface
from sketchglass.text import TERM_FONTS, Font
from sketchglass.text import wrap as wrap_in_font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Sequence

    from sketchglass.boards.base import Board

_GROUND, _TEXT, _ACCENT, _FAINT = range(FIRST, FIRST + 4)


class Screen(Notice):
    """The self-test's screen: a `Notice`, with its text drawn again in the kit's own fonts."""

    def __init__(self, board: "Board") -> None:
        super().__init__(board)
        display, eink = board.display, board.kind == "eink"
        self._surface: "Surface | None" = None
        self.text_rows = self.rows
        try:
            title, body, small = (
                Font(open(board.path("/fonts/%s.sgf" % name), "rb")) for name in TERM_FONTS
            )
        except (OSError, ValueError):
            return
        self._fonts = body, small if eink else body, small, title
        size = display.width, display.height
        # The margin, where the text begins, and the distance between its lines.
        self._margin, self._top, self._step = (4, 25, 17) if eink else (14, 56, 26)
        self.text_rows = (size[1] - self._top - 1) // self._step
        if eink:
            self._surface = Surface(*size, TwoInks((0xFFFFFF, 0, 0, 0)), display.canvas)
        else:
            inks = Inks((NIGHT, 0xFFF6E5, SAND, 0xA3A9D1), 1)
            self._surface = Surface(*size, inks)
            self.group.append(displayio.TileGrid(self._surface.bitmap, pixel_shader=inks.palette))

    def fitted(self, paragraphs: "Sequence[str]") -> "list[str]":
        """Wraps paragraphs into lines. `text_rows` lines fit on the screen."""
        if self._surface is None:
            return wrap(paragraphs, self.columns)
        width = self._surface.width - 2 * self._margin
        return wrap_in_font("\n".join(paragraphs), self._fonts[1], width)

    def write(
        self,
        heading: str,
        paragraphs: "Sequence[str]",
        actions: "Sequence[str]" = (),
        cancel: str = "",
    ) -> None:
        """Shows a page. `actions` say what to press, and `cancel` is a small label in the top
        right.

        With no heading, the corners stay free for marks to tap.
        """
        plain = list(paragraphs) + list(actions)
        if heading:
            super().write(heading + " " * (self.columns - len(heading + cancel)) + cancel, plain)
        else:
            super().write("", ["", ""] + plain + ["", cancel])
        self._words = heading, paragraphs, actions, cancel
        if self._surface and self._board.kind != "eink":
            self._paint(self._surface.bitmap)

    def _paint(self, canvas: displayio.Bitmap) -> None:
        surface = self._surface
        if surface is None:
            super()._paint(canvas)
            return
        heading, text, actions, cancel = self._words
        body, font, small, title = self._fonts
        x, y, width, height = self._margin, self._top, surface.width, surface.height
        canvas.fill(surface.inks.values[_GROUND])
        baseline, left = y * 2 // 3 + 3, width - x - small.width(cancel)
        surface.text(heading, body, x, baseline - body.ascent, _FAINT, _GROUND)
        left = left if heading else left // 2
        surface.text(cancel, small, left, baseline - small.ascent, _FAINT, _GROUND)
        large = wrap_in_font("\n".join(text).strip(), title, width - 2 * x)
        if font is body and len(large) < 5 and len(text) < 5:  # a short step on an LCD
            surface.centred(large, title, width // 2, height * 3 // 8, _TEXT, _GROUND)
            surface.centred(list(actions), body, width // 2, height * 2 // 3, _ACCENT, _GROUND)
            return
        for ink, block in ((_TEXT, text), (_ACCENT, actions)):
            for line in self.fitted(block):
                surface.text(line, font, x, y, ink, _GROUND)
                y += self._step
