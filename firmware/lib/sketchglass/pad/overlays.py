"""What lies over the drawing: time bar, initial, answer and notices. Also the opening hint."""

import io

import bitmaptools
import displayio

from sketchglass.gfx.surface import Surface
from sketchglass.pad.colours import AMBER, BROWN, CLEAR, GREY, PAPER, RED, SLATE, TEAL, WHITE
from sketchglass.store.drawing import HEIGHT, WIDTH
from sketchglass.text import Font, FontError, fit, icons, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busdisplay import BusDisplay

    from sketchglass.pad.canvas import Canvas

BAR_HEIGHT = 6
_BAR_STEP = 3
_HURRY_MS = 5000
_MARGIN = 8
_TEXT_WIDTH = 436
_BADGE = 76


class Overlays:
    def __init__(
        self, display: "BusDisplay", canvas: "Canvas", path: "Callable[[str], str]"
    ) -> None:
        self._display = display
        self._canvas = canvas
        self._inks = canvas.surface.inks
        self._small, self._body, self._title, self._large, self._initial = (
            Font(open(path(f"/fonts/{name}.sgf"), "rb"))
            for name in ("small", "body", "title", "large", "initial")
        )
        self._bar = displayio.Bitmap(WIDTH, BAR_HEIGHT, 256)
        self._bar_length = 0
        self._bar_colour = AMBER
        self._layers: "dict[str, displayio.TileGrid]" = {}
        self._boxes = {"bar": (0, 0, WIDTH, BAR_HEIGHT)}
        canvas.cover(list(self._boxes.values()))
        self._caption = ("", "", b"")
        self.notice_text = ""
        self.group = displayio.Group()
        self.group.append(canvas.layer)
        self.group.append(displayio.TileGrid(self._bar, pixel_shader=self._inks.palette))

    def time_bar(self, left_ms: int, total_ms: int) -> None:
        length = -(-left_ms * (WIDTH // _BAR_STEP) // total_ms) * _BAR_STEP if total_ms else 0
        shown = self._bar_length
        if length == shown:
            return
        colour = RED if left_ms <= _HURRY_MS else AMBER
        if length < shown:
            bitmaptools.fill_region(self._bar, length, 0, shown, BAR_HEIGHT, CLEAR)
        if length and (length > shown or colour != self._bar_colour):
            bitmaptools.fill_region(self._bar, 0, 0, length, BAR_HEIGHT, colour)
        self._bar_length = length
        self._bar_colour = colour
        self._display.refresh()

    def caption(self, caption: "tuple[str, str, bytes]", guess: bool = False) -> None:
        """Shows the answer or guess if there is one, or else the initial, over the least ink."""
        if caption != self._caption:
            self._caption = caption
            self._show_caption(caption, guess)

    def _show_caption(self, caption: "tuple[str, str, bytes]", guess: bool) -> None:
        initial, answer, glyphs = caption
        try:
            extra = Font(io.BytesIO(glyphs)) if glyphs else None
        except FontError:
            extra = None
        title = self._title.with_extra(extra)
        large = self._large
        if guess and answer and large.has_all(answer) and large.width(answer) <= _TEXT_WIDTH:
            surface = self._label([answer], large, TEAL, 0)
        elif answer:
            surface = self._banner(answer, title)
        elif initial:
            surface = self._badge(initial, title)
        else:
            self._place("caption", None, 0, 0)
            return
        width, height = surface.width, surface.height
        right, top, bottom = WIDTH - _MARGIN - width, BAR_HEIGHT + 6, HEIGHT - _MARGIN - height
        columns = (right // 2 + _MARGIN // 2, _MARGIN, right) if answer else (_MARGIN, right)
        places = [(x, y) for x in columns for y in ((bottom, top) if answer else (top,))]
        x, y = min(places, key=lambda at: self._canvas.ink_under(at[0], at[1], width, height))
        self._place("caption", surface, x, y)

    def notice(self, text: str, alarming: bool = False) -> None:
        if text == self.notice_text:
            return
        self.notice_text = text
        if not text:
            self._place("notice", None, 0, 0)
            return
        lines = wrap(text, self._body, _TEXT_WIDTH)
        surface = self._label(lines, self._body, RED if alarming else TEAL, 10)
        self._place("notice", surface, (WIDTH - surface.width) // 2, (HEIGHT - surface.height) // 2)

    def hint(self, title: str, lines: "list[str]") -> None:
        """Written on the sheet itself, so that the first stroke can wipe it without waiting."""
        surface = self._canvas.surface
        y = 96 - 17 * len(lines)
        surface.disc(WIDTH // 2, y + 28, 28, AMBER, PAPER)
        surface.centred([icons.PENCIL], self._title, WIDTH // 2, y + 28, WHITE, AMBER)
        self._canvas.mark(WIDTH // 2 - 28, y, 56, 56)
        y += 76
        for text in [title] + lines:
            font, ink = (self._title, SLATE) if text is title else (self._body, GREY)
            self._canvas.mark(*surface.centred([text], font, WIDTH // 2, y + 16, ink, PAPER))
            y += font.height + 10

    def _banner(self, answer: str, title: Font) -> Surface:
        # A deck's own letters come in the title size only.
        fitted = None
        if all(self._body.has(letter) for letter in answer):
            fitted = fit(answer, (title, self._body, self._small), _TEXT_WIDTH, 54)
        font, lines = fitted or (title, wrap(answer, title, _TEXT_WIDTH)[:6])
        return self._label(lines, font, TEAL, 4)

    def _badge(self, initial: str, title: Font) -> Surface:
        initial = initial[:3]
        large = all(self._initial.has(letter) for letter in initial)
        font = self._initial if large else title
        width = min(max(_BADGE, font.width(initial) + 20), _TEXT_WIDTH)
        surface = Surface(width, _BADGE, self._inks)
        surface.rounded(0, 0, width, _BADGE, 18, AMBER, PAPER)
        surface.centred([initial], font, width // 2, _BADGE // 2, BROWN, AMBER)
        return surface

    def _label(self, lines: "list[str]", font: Font, ground: int, padding: int) -> Surface:
        width = min(max([16] + [font.width(line) for line in lines]), _TEXT_WIDTH) + 28
        height = max(len(lines), 1) * font.height + 2 * padding
        surface = Surface(width, height, self._inks)
        surface.rounded(0, 0, width, height, 12, ground, PAPER)
        surface.centred(lines, font, width // 2, height // 2, WHITE, ground)
        return surface

    def _place(self, name: str, surface: "Surface | None", x: int, y: int) -> None:
        if name in self._layers:
            self.group.remove(self._layers.pop(name))
            del self._boxes[name]
        if surface:
            layer = displayio.TileGrid(surface.bitmap, pixel_shader=self._inks.palette, x=x, y=y)
            self._layers[name] = layer
            self.group.insert(2 if name == "caption" else len(self.group), layer)
            self._boxes[name] = (x, y, surface.width, surface.height)
        self._canvas.cover(list(self._boxes.values()))
        self._display.refresh()
