"""Parses the table unit's reports, which docs/formats/reports.md describes."""

import base64
import json
import time
from typing import Any, NamedTuple

from sketchglass.store.drawing import DOWN, MOVE, Drawing
from sketchglass.store.gallery import checked_scoresheet
from sketchglass.store.pairing import MOST_PADS

ASK = b"\x14"
VERSION = 1
_LONGEST_LINE = 16_384
_MOST_PICTURES = 200
_BEAT_MS = 1000  # a clock that is not reported again by then may have lost its power
_INK_LINES = [b"~ink"] + [b"~ink%d" % place for place in range(1, MOST_PADS)]

Point = tuple[int, int, int, int]  # 1 if a stroke starts here, x, y, ms since the point before


class Clock(NamedTuple):
    left_ms: int = 0
    total_ms: int = 0
    running: bool = False
    heard_s: float = 0

    def for_page(self) -> dict[str, Any]:
        """The clock as it stands now."""
        age_ms = round(1000 * (time.monotonic() - self.heard_s)) if self.running else 0
        left = max(0, self.left_ms - min(age_ms, _BEAT_MS))
        return {"left": left, "total": self.total_ms, "running": self.running}


def points_of(drawing: Drawing, final: bool) -> list[Point]:
    """The drawing's visible points. With `final`, an erase at the very end is ignored."""
    end = drawing.picture_end if final else drawing.size
    return points_between(drawing, drawing.visible_start(end), end)


def points_between(drawing: Drawing, start: int, end: int) -> list[Point]:
    events = drawing.events(start, end)
    return [(int(kind == DOWN), x, y, ms) for _, kind, x, y, ms in events if kind in (DOWN, MOVE)]


class Reports:
    """The game's public state, as far as the unit has reported it, and the words for phones."""

    def __init__(self) -> None:
        self.version: int | None = None  # None until the unit has answered
        self.hellos = 0
        self.tune: list[int] = []  # the latest: a pitch in Hz, a length in ms, and so on
        self.secrets: list[dict[str, Any]] = []  # secret words, waiting for a seat's phone
        self.view: dict[str, Any] = {}
        self.clock = Clock()
        self.drawings = [Drawing() for _ in _INK_LINES]  # in the order of the view's artists
        self.drawing = self.drawings[0]
        self.gallery: list[dict[str, Any]] = []
        # The last finished game whose drawings and scoresheet have all arrived.
        self.finished: tuple[list[dict[str, Any]], list[dict[str, Any]]] | None = None
        self.endings = 0  # counts the changes of `finished`
        self._pages: list[dict[str, Any]] = []
        self._credits: dict[str, Any] = {}
        self._position: dict[str, int] = {}  # of the next picture; an older unit does not say
        self._parts = Drawing()
        self._partial = b""

    @property
    def language(self) -> str:
        return str(self.view.get("language", "en"))

    def expect_hello(self) -> None:
        """Ignores reports until the next hello. The last state stays, for the big screen."""
        self.version, self._partial = None, b""

    def take(self, data: bytes) -> None:
        """Reads bytes from the console. After a damaged report, it waits for the next hello."""
        *lines, rest = (self._partial + data).split(b"\n")
        self._partial = rest[-_LONGEST_LINE:]
        for line in lines:
            kind, _, text = line.partition(b" ")
            try:
                if kind == b"~hello":
                    self.version, self.gallery, self.hellos = int(text), [], self.hellos + 1
                elif self.version == VERSION:
                    self._read(kind, text)
            except (ValueError, TypeError, RecursionError):
                self.version = None

    def _read(self, kind: bytes, text: bytes) -> None:
        if kind == b"~view":
            self.view = dict(json.loads(text))
        elif kind == b"~clock":
            left, total, running = map(int, text.split())
            self.clock = Clock(left, total, bool(running), time.monotonic())
        elif kind in _INK_LINES:
            at, _, events = text.partition(b" ")
            drawing = self.drawings[_INK_LINES.index(kind)]
            drawing.write(max(0, int(at)), base64.b64decode(events, validate=True))
        elif kind == b"~tune":
            self.tune = [int(number) for number in json.loads(text)]
        elif kind == b"~secret":
            self.secrets.append(dict(json.loads(text)))
        elif kind == b"~gallery":
            self.gallery = []
        elif kind == b"~sheet":
            at, count, page = json.loads(text)
            self._pages = self._pages[:at] + checked_scoresheet([page])
            if len(self._pages) == count:
                self._finish(list(self.gallery), self._pages)
        elif kind in (b"~deal", b"~place"):
            self._position[kind[1:].decode()] = int(text)
        elif kind == b"~picture":
            self._credits = dict(zip(("word", "artist", "guesser"), json.loads(text), strict=True))
            self._credits |= self._position
            self._parts = Drawing()
        elif kind == b"~part":
            self._parts.write(self._parts.size, base64.b64decode(text, validate=True))
        elif kind == b"~done" and len(self.gallery) < _MOST_PICTURES:
            self.gallery.append(self._picture())
        elif kind == b"~late" and self.finished:
            (pictures, pages), late = self.finished, self._picture()
            others = [picture for picture in pictures if _order(picture) != _order(late)]
            self._finish(sorted([*others, late], key=_order)[:_MOST_PICTURES], pages)

    def _picture(self) -> dict[str, Any]:
        return self._credits | {"points": points_of(self._parts, final=True)}

    def _finish(self, pictures: list[dict[str, Any]], pages: list[dict[str, Any]]) -> None:
        if self.finished != (pictures, pages):
            self.finished, self.endings = (pictures, pages), self.endings + 1


def _order(picture: dict[str, Any]) -> tuple[int, int]:
    return picture.get("deal", 0), picture.get("place", 0)
