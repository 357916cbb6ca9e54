"""Renders one drawing as a PNG, an SVG or an animated GIF."""

import html
import io
from typing import NamedTuple

from PIL import Image, ImageDraw

from sketchglass.store.drawing import (
    DOWN,
    HEIGHT,
    INK_RGB,
    INK_WIDTH,
    MOVE,
    PAPER_RGB,
    WIDTH,
    Drawing,
)

_STILL_SCALE = 2
_SHADES = 16
_FRAME_MS = 60
_MOST_FRAMES = 70
_LAST_FRAME_MS = 2500
_LONGEST_PAUSE_MS = 300

Point = tuple[int, int]


class Stroke(NamedTuple):
    points: list[Point]
    times: list[int]  # ms, with long pauses cut short


def final_strokes(drawing: Drawing) -> list[Stroke]:
    """The strokes of the last non-blank picture, so that a final erase hides nothing."""
    end = drawing.picture_end
    return _strokes(drawing, drawing.visible_start(end), end)


def _strokes(drawing: Drawing, start: int, end: int) -> list[Stroke]:
    strokes: list[Stroke] = []
    now = 0
    for _, kind, x, y, pause in drawing.events(start, end):
        if kind in (DOWN, MOVE):
            now += min(pause, _LONGEST_PAUSE_MS) if strokes else 0
            if kind == DOWN or not strokes:
                strokes.append(Stroke([], []))
            strokes[-1].points.append((x, y))
            strokes[-1].times.append(now)
    return strokes


def plain_text(text: str) -> str:
    """The text escaped for HTML and XML, without the control characters that XML forbids."""
    return html.escape("".join("\ufffd" if _is_control(ch) else ch for ch in text))


def _is_control(character: str) -> bool:
    return character < " " or "\x7f" <= character <= "\x9f" or character in "\ufffe\uffff"


def svg(drawing: Drawing, title: str) -> str:
    paths = "".join(
        f'<path data-ms="{stroke.times[0]} {stroke.times[-1]}" d="{_path(stroke.points)}"/>'
        for stroke in final_strokes(drawing)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img">'
        f"<title>{plain_text(title)}</title>"
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#{PAPER_RGB:06x}"/>'
        f'<g fill="none" stroke="#{INK_RGB:06x}" stroke-width="{INK_WIDTH}" '
        f'stroke-linecap="round" stroke-linejoin="round">{paths}</g></svg>\n'
    )


def _path(points: list[Point]) -> str:
    # A path of one point is not drawn; one of no length is a dot.
    return "M" + " ".join(f"{x},{y}" for x, y in (points if len(points) > 1 else points * 2))


class _Sheet:
    """An image to draw strokes on.

    It is twice the size wanted, and scaled down for smooth edges.
    """

    def __init__(self, scale: int) -> None:
        self._zoom = 2 * scale
        self._image = Image.new("L", (WIDTH * self._zoom, HEIGHT * self._zoom))
        self._draw = ImageDraw.Draw(self._image)

    def line(self, start: Point, end: Point) -> None:
        x0, y0, x1, y1 = (round((value + 0.5) * self._zoom) for value in (*start, *end))
        width = INK_WIDTH * self._zoom
        self._draw.line((x0, y0, x1, y1), _SHADES - 1, width)
        radius = width // 2
        self._draw.ellipse(
            (x1 - radius, y1 - radius, x1 + radius - 1, y1 + radius - 1), _SHADES - 1
        )

    def show(self, strokes: list[Stroke]) -> None:
        self._image.paste(0, (0, 0, *self._image.size))
        for points, _ in strokes:
            for start, end in zip([points[0], *points], points, strict=False):
                self.line(start, end)

    def picture(self) -> Image.Image:
        picture = self._image.reduce(2)
        ends = list(zip(PAPER_RGB.to_bytes(3), INK_RGB.to_bytes(3), strict=True))
        picture.putpalette(
            [a + (b - a) * shade // (_SHADES - 1) for shade in range(_SHADES) for a, b in ends]
        )
        return picture


def still(drawing: Drawing) -> Image.Image:
    sheet = _Sheet(_STILL_SCALE)
    sheet.show(final_strokes(drawing))
    return sheet.picture()


def gif(drawing: Drawing) -> bytes:
    """The drawing as it was made, erasing included, sped up to last a few seconds."""
    events = list(drawing.events(0, drawing.picture_end))
    length = sum(min(pause, _LONGEST_PAUSE_MS) for *_, pause in events)
    per_frame = max(_FRAME_MS, length / _MOST_FRAMES)
    sheet = _Sheet(1)
    frames: list[Image.Image] = []
    now = 0
    last: Point | None = None
    for end, kind, x, y, pause in events:
        now += min(pause, _LONGEST_PAUSE_MS)
        while len(frames) * per_frame < now:
            frames.append(sheet.picture())
        if kind in (DOWN, MOVE):
            sheet.line(last if last and kind == MOVE else (x, y), (x, y))
            last = (x, y)
        else:
            sheet.show(_strokes(drawing, drawing.visible_start(end), end))
    # The finished picture comes first, since previews show only a GIF's first frame.
    data = io.BytesIO()
    sheet.picture().save(
        data,
        "GIF",
        save_all=True,
        append_images=frames,
        duration=[_LAST_FRAME_MS] + [_FRAME_MS] * len(frames),
        loop=0,
        optimize=False,
    )
    return data.getvalue()
