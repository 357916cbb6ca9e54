"""The table unit's dealings with the pad: what it should show, and the drawings it sends."""

from sketchglass.cell import is_low
from sketchglass.link.messages import PadState
from sketchglass.link.table import TableLink
from sketchglass.store import gallery, pairing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board
    from sketchglass.play.evening import Evening
    from sketchglass.play.match import Match
    from sketchglass.play.view import View
    from sketchglass.store.drawing import Drawing
    from sketchglass.table.contents import Fonts

GALLERY_BYTES = 48 * 1024
_SCREENS_WITHOUT_RADIO = ("timer", "die")


class PadDesk:
    def __init__(self, board: "Board", evening: "Evening", fonts: "Fonts") -> None:
        self.link = TableLink(board.radio, board.path(pairing.PATH), board.random)
        self.gallery = self.link.gallery = gallery.Gallery(GALLERY_BYTES)
        self._folder = board.path(gallery.FOLDER)
        self._evening = evening
        self._fonts = fonts
        self._view: View | None = None
        self._match: Match | None = None

    @property
    def drawing(self) -> "Drawing":
        """The present word's, as far as it has arrived."""
        return self.link.drawing

    def start_pairing(self, now: int) -> None:
        self.link.cancel_pairing()
        self.link.start_pairing(now)

    def keep(self) -> None:
        status = self._evening.kit.status
        status.kept = False
        if not status.battery_low:  # a power cut while writing can cost the whole drive
            try:
                self.gallery.keep(self._folder)
                status.kept = True
            except OSError:
                pass
        self._evening.changed()

    def step(self, now: int, quiet: bool) -> int:
        view = self._evening.view
        if view is not self._view:
            self._view = view
            self._follow(view, now)
        deadline = self.link.step(now, quiet)
        self._report()
        return deadline

    def _follow(self, view: "View", now: int) -> None:
        evening, link = self._evening, self.link
        if evening.match is not self._match:
            self._match = evening.match
            self.gallery.clear()
        if view.screen != "pairing" and link.pairing:
            link.cancel_pairing()
        match = evening.match if evening.in_game else None
        if match is None:
            link.want_radio(view.screen not in _SCREENS_WITHOUT_RADIO)
        else:
            link.want_radio(match.uses_pad)
        if match is None or not match.uses_pad or not match.deals:
            link.show(PadState("free", language=evening.kit.language), now)
        else:
            self._tell_of(match, now)
            self._collect(match, view)
        if view.screen != "gallery":
            self._list_pictures(view)

    def _tell_of(self, match: "Match", now: int) -> None:
        clock, mode = match.clock, match.pad_mode
        ended = mode == "answer"
        initial, answer = match.initial, match.answer if ended else ""
        extra, shown = self._fonts.extra_title, initial + answer
        state = PadState(
            mode,
            self._sheet_number(match),
            clock.left(now),
            0 if ended else clock.total_ms,
            clock.running,
            initial,
            answer,
            self._evening.kit.language,
            extra.subset(shown) if extra and shown else b"",
        )
        self.link.show(state, now)

    def _collect(self, match: "Match", view: "View") -> None:
        number = self._sheet_number(match)
        earlier = [entry for entry in self.gallery.entries if entry.number == number]
        if view.screen == "result":
            drawing = earlier[0].drawing if earlier and not self.drawing.size else self.drawing
            self.gallery.add(number, drawing, view.word, *match.sketch_credits())
        elif view.screen == "verdict" and earlier:  # undone
            earlier[0].guesser = ""

    def _list_pictures(self, view: "View") -> None:
        status = self._evening.kit.status
        if view.screen == "winner":
            pictures = [entry for entry in self.gallery.entries if entry.drawing.has_ink]
            if bool(pictures) != bool(status.pictures):
                self._evening.changed()
            status.pictures = pictures
        else:
            status.pictures = ()

    def _report(self) -> None:
        link, status = self.link, self._evening.kit.status
        cell = link.pad_battery
        percent = None if cell is None else cell[1]
        low = link.connected and is_low(cell, status.pad_battery_low)
        if (
            link.connected != status.connected
            or percent != status.pad_battery
            or low != status.pad_battery_low
            or link.pairing != status.pairing
            or link.paired != status.paired
        ):
            status.connected, status.paired = link.connected, link.paired
            status.pad_battery, status.pad_battery_low = percent, low
            status.pairing, status.pairing_saved = link.pairing, link.pairing_saved
            self._evening.changed()

    @staticmethod
    def _sheet_number(match: "Match") -> int:
        return (match.seed + match.moment.number) & 0xFFFF
