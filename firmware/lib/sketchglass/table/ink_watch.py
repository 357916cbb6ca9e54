"""Follows the strokes that may still be on a pad, and tells the players when they may be lost."""

from sketchglass.link.sheets import KEPT_SHEETS, Sheet
from sketchglass.play.history import deal_of, step_of, verdict_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.link.table import TableLink
    from sketchglass.play.contract import Match
    from sketchglass.play.evening import Evening
    from sketchglass.store.album import Album

_SILENT_MS = 2000  # a pad that restarts is silent for longer than this
_CATCH_UP_MS = 1000  # for a pad that is back to send its first strokes
_WARN_MS = 20_000
_WHOLE_OUTAGE_MS = 3_600_000


class _Outage:
    """A pad's silence, from the word numbered `word` until the pad has had time to send its ink."""

    def __init__(self, word: int) -> None:
        self.word = word
        self.silent_at = 0  # when the pad last counted as silent
        self.sheets: list[Sheet] = []  # blank ones in place of those that a restart has lost

    def pick_up(self, match: "Match") -> "list[Sheet]":
        """After a restart, makes sheets for the latest words, which the pad then offers again."""
        moment = match.moment
        for back in range(KEPT_SHEETS):
            sheet = Sheet((match.seed + moment.number - back) & 0xFFFF)
            sheet.place = -1
            # The clocks' times are lost. They are not needed if no later word has been drawn.
            if sheet.id == self.word and back <= (not moment.sketched):
                sheet.began_at = -_WHOLE_OUTAGE_MS
            self.sheets.append(sheet)
        return self.sheets

    def spoils_ending(self, match: "Match | None") -> bool:
        """Whether the game is over, and the word was one of its own."""
        return match is not None and match.over and (self.word - match.seed) & 0xFFFF <= match.deals


class InkWatch:
    """Keeps the status's `ink_warning` and `ending_lacks_ink` current. Call `step` often."""

    def __init__(self, evening: "Evening", pads: "dict[int, TableLink]", album: "Album") -> None:
        self._evening, self._pads, self._album = evening, pads, album
        self._outages: dict[int, _Outage] = {}  # by the pad's number
        self._warn_until = self._deal = 0  # a warning ends with its deal
        self._warning = ""
        match, saved = evening.match, evening.kit.settings["awaited_ink"] - 1
        if match and saved >> 16 in pads:
            outage = self._outages[saved >> 16] = _Outage(saved & 0xFFFF)
            link = pads[saved >> 16]
            link.sheets, link.missing = outage.pick_up(match), "lost"
            evening.kit.status.ending_lacks_ink = outage.spoils_ending(match)
        # The game and the deal of the word before the present one, until the album has loaded.
        self._judged: tuple[int, int] | None = None
        if match and match.uses_pad and match.history.past and pads[0].paired:
            state = match.history.past[-1]
            if verdict_in(step_of(state)[0]) and deal_of(state) != match.moment.number:
                self._judged = (match.seed, deal_of(state))

    def step(self, now: int, running: bool) -> None:
        evening, album, outages = self._evening, self._album, self._outages
        match = evening.match if evening.in_game else None
        saved = 0
        away = asks = album.awaits_ink = False
        for number in self._pads:
            link, outage = self._pads[number], self._outage_of(number, now)
            if not outage:
                continue
            saved = 1 + outage.word + (number << 16)
            if link.sheet_of(outage.word):
                album.awaits_ink = True
            elif outage.sheets and link.missing == "lost":
                link.missing = "absent"  # not heard since the restart, it may be out of use
            away = away or outage.silent_at == now
            if not match:
                if outage.sheets:  # they reach the album only once the game is on screen again
                    outage.sheets[0].ended_at, away = now, True
            elif link.confirmed and now - outage.silent_at > _CATCH_UP_MS:
                if album.loaded or not outage.sheets:
                    self._settle(link, outages.pop(number), now)
            elif match.over:
                asks = asks or link.missing == "lost" or outage.spoils_ending(match)
        if self._judged and match and album.loaded:
            (game, deal), self._judged = self._judged, None
            if game == album.game and album.lacks(deal):
                self._warn("ink_unsaved", now)
        if not match or match.moment.number != self._deal:
            self._warn_until = 0
        status, request = evening.kit.status, "ink_awaited" if asks else ""
        status.set("ink_warning", self._warning if now < self._warn_until else request)
        status.set("ending_lacks_ink", asks or (status.ending_lacks_ink and away))
        # Late strokes wait in memory while a clock runs, so until then a restart needs them again.
        if saved or (album.saved and not running):
            evening.remember("awaited_ink", saved)

    def _outage_of(self, number: int, now: int) -> "_Outage | None":
        link, outages = self._pads[number], self._outages
        if not link.paired:
            outages.pop(number, None)
        elif now - link.heard_at > _SILENT_MS:
            if number not in outages and link.unheard_word() >= 0:
                outages[number], link.restarted = _Outage(link.unheard_word()), False
            if number in outages:
                outages[number].silent_at = now
        return outages.get(number)

    def _settle(self, link: "TableLink", outage: _Outage, now: int) -> None:
        """Gives the album what a pad has offered again, and warns if it could not bring it all."""
        album, lost = self._album, not link.sheet_of(outage.word)
        for sheet in outage.sheets:
            # Which of several artists had this pad was lost in the restart.
            if sheet.place < 0 and len(album.of_word(sheet.id)) == 1:
                sheet.place = 0
            album.update(sheet.id | sheet.place << 16, sheet.drawing)
            lost = lost or (sheet.place < 0 if sheet.drawing.size else sheet.id == outage.word)
        if lost or link.restarted:
            self._warn("pad_restarted" if link.restarted else "ink_lost", now)

    def _warn(self, key: str, now: int) -> None:
        match = self._evening.match
        assert match is not None
        self._warning, self._deal = key, match.moment.number
        self._warn_until = now + _WARN_MS
