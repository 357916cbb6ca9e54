"""The table unit's dealings with the pad: what it should show, and the drawings it sends."""

from sketchglass.battery import is_low
from sketchglass.link.messages import PadState
from sketchglass.link.table import TableLink
from sketchglass.play.moment import RESULT
from sketchglass.store import pairing, room
from sketchglass.store.album import Album
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board
    from sketchglass.play.contract import Match
    from sketchglass.play.evening import Evening
    from sketchglass.play.view import View
    from sketchglass.store.drawing import Drawing
    from sketchglass.table.contents import Fonts

_SCREENS_WITHOUT_RADIO = ("timer", "die")


class PadSync:
    def __init__(self, board: "Board", evening: "Evening", fonts: "Fonts") -> None:
        self.link = TableLink(board.radio, pairing.on_drive(board.path("/")), board.random)
        self.gallery = self.link.gallery = Album(room.open_shelf(board.path("/")))
        if not self.gallery.has_shelf:
            board.report("room", False)
        self._board = board
        self._evening = evening
        self._fonts = fonts
        self._view: View | None = None
        self._changes = 0
        self._keeping = False
        self._pad_touch_works = True
        self._unerased = (self.link.drawing, 0, self.link.drawing)
        self._report()

    @property
    def drawing(self) -> "Drawing":
        """The present word's, as far as it has arrived. Once that is over, less a last erase."""
        drawing, match = self.link.drawing, self._evening.match
        if match is None or match.moment.phase < RESULT or drawing.has_ink or not drawing.size:
            return drawing
        if self._unerased[0] is not drawing or self._unerased[1] != drawing.size:
            self._unerased = (drawing, drawing.size, drawing.copy(drawing.picture_end))
        return self._unerased[2]

    def start_pairing(self, now: int) -> None:
        self.link.cancel_pairing()
        self.link.start_pairing(now)

    def keep(self) -> None:
        self._keeping = True
        self._evening.kit.status.set("kept", None)
        self.gallery.keep()

    def step(self, now: int, quiet: bool) -> int:
        view = self._evening.view
        if view is not self._view:
            self._view = view
            self._follow(view, now)
        deadline = self.link.step(now, quiet)
        self._report()
        return deadline

    def store_step(self, now: int = 0) -> int:
        """A slice of storing or loading drawings, which may block for 50 ms."""
        gallery = self.gallery
        if not gallery.busy:
            return now + 1000
        gallery.step()
        if gallery.changes != self._changes:
            self._changes = gallery.changes
            self._list_pictures(self._evening.view)
            if gallery.saved:
                self._report_storage()
        return now

    def _report_storage(self) -> None:
        gallery, status = self.gallery, self._evening.kit.status
        status.set("in_the_way", gallery.in_the_way)
        if gallery.has_shelf:
            self._board.report("full", not gallery.lacks_room)
        else:
            self._board.report("room", False)
        if self._keeping:
            self._keeping, status.nearly_full = False, gallery.nearly_full
            status.set("kept", gallery.kept)

    def _follow(self, view: "View", now: int) -> None:
        evening, link = self._evening, self.link
        if view.screen != "pairing" and link.pairing:
            link.cancel_pairing()
        match = evening.match if evening.in_game else None
        if match is None:
            link.want_radio(view.screen not in _SCREENS_WITHOUT_RADIO)
        else:
            link.want_radio(match.uses_pad)
            self._collect(match, view)
        link.brightness = evening.kit.settings["pad_brightness"]
        if match is None or not match.uses_pad or not match.deals:
            link.show(PadState("free", language=evening.kit.language), now)
        else:
            self._tell_of(match, view, now)
        self._list_pictures(view)

    def _tell_of(self, match: "Match", view: "View", now: int) -> None:
        clock, mode = match.clock, match.pad_mode
        ended = mode == "answer"
        initial, answer = match.initial, match.answer if ended else ""
        if answer and view.cheers:
            answer = icons.CHECK + " " + answer
        guess = match.guesses[-1] if match.guesses and mode == "draw" else ""
        state = PadState(
            mode,
            _sheet_number(match, match.moment.number),
            clock.left(now),
            0 if ended else clock.total_ms,
            clock.running,
            initial,
            answer,
            self._evening.kit.language,
            self._fonts.own_letters(initial + answer),
            guess,
            _public_picture(match, ended),
        )
        self.link.show(state, now)

    def _collect(self, match: "Match", view: "View") -> None:
        gallery, number = self.gallery, _sheet_number(match, match.moment.number)
        gallery.open(match.seed)
        while match.corrections:
            deal, guesser, outcome = match.corrections.pop(0)
            gallery.judge(_sheet_number(match, deal), guesser, outcome)
        if view.screen == "result":
            artist, guesser = match.sketch_credits()
            gallery.add(
                number, self.link.drawing_of(number), view.word, artist, guesser, view.outcome
            )
        elif view.screen == "verdict":
            gallery.judge(number, "", "")  # it has been undone, if it had one

    def _list_pictures(self, view: "View") -> None:
        if view.screen not in ("gallery", "question"):  # a question may lead back to the gallery
            entries = self.gallery.entries if view.screen == "winner" else ()
            pictures = [entry for entry in entries if entry.drawn_size]
            self._evening.kit.status.set("pictures", pictures or ())

    def _report(self) -> None:
        link, status = self.link, self._evening.kit.status
        cell = link.pad_battery
        percent = None if cell is None else cell[1]
        if link.pad_touch_works != self._pad_touch_works:
            self._pad_touch_works = link.pad_touch_works
            self._board.report("pad_touch", link.pad_touch_works)
        low = link.connected and is_low(cell, status.pad_battery_low)
        if (
            link.connected != status.connected
            or link.missing != status.pad_missing
            or percent != status.pad_battery
            or low != status.pad_battery_low
            or link.pairing != status.pairing
            or link.paired != status.paired
        ):
            status.connected, status.paired = link.connected, link.paired
            status.pad_missing = link.missing
            status.pad_battery, status.pad_battery_low = percent, low
            status.pairing, status.pairing_saved = link.pairing, link.pairing_saved
            self._evening.changed()


def _public_picture(match: "Match", ended: bool) -> bytes:
    term = match.term
    if term and ended and match.answer:
        return term.rows
    return term.clue if term and match.initial else b""


def _sheet_number(match: "Match", deal: int) -> int:
    return (match.seed + deal) & 0xFFFF
