"""Tells the players when strokes may still be on a pad, and when they may be lost."""

from sketchglass.play.history import deal_of, step_of
from sketchglass.play.moment import OUTCOMES, OWN, STEPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.link.table import TableLink
    from sketchglass.play.contract import Match
    from sketchglass.play.evening import Evening
    from sketchglass.store.album import Album

_SILENT_MS = 2000  # a pad that restarts is silent for longer than this
_CATCH_UP_MS = 1000  # for a pad that is back to send its first strokes
_WARN_MS = 20_000


def _ended_with(match: "Match | None", word: int) -> bool:
    """Whether the game is over, and the word with that number was one of its own."""
    return match is not None and match.over and (word - match.seed) & 0xFFFF <= match.deals


class InkWatch:
    """Keeps each link's `awaited` and the status's `ink_warning` current. Call `step` often."""

    def __init__(self, evening: "Evening", pads: "dict[int, TableLink]") -> None:
        self._evening, self._pads = evening, pads
        self._warn_until = self._deal = 0  # a warning ends with its deal
        self._warning = ""
        match, saved = evening.match, evening.kit.settings["awaited_ink"] - 1
        self._restored = pads.get(saved >> 16)  # the link that awaited ink before a restart
        if self._restored:
            self._restored.awaited = saved & 0xFFFF
            evening.kit.status.ending_lacks_ink = _ended_with(match, saved)
        self._judged = (-1, 0)  # the game and the deal of the word before the present one
        if match and match.uses_pad and match.history.past and pads[0].paired:
            state = match.history.past[-1]
            judged = STEPS[step_of(state)[0] % OWN] in OUTCOMES[1:]
            if judged and deal_of(state) != match.moment.number:
                self._judged = (match.seed, deal_of(state))

    def step(self, now: int, stored: bool) -> None:
        """`stored` is whether all the ink that has arrived for earlier words is in flash."""
        evening, saved = self._evening, 0
        warning, away = "", False
        match = evening.match if evening.in_game else None
        for number in self._pads:
            link = self._pads[number]
            if now - link.heard_at > _SILENT_MS:
                link.silent_at = now
                if link.awaited < 0:
                    link.awaited, link.restarted = link.unheard_word(), False
            if link.awaited < 0:
                continue
            saved = 1 + link.awaited + (number << 16)
            # After a restart, the strokes are fetched only once the game is on screen again.
            away = away or link.silent_at == now or (link is self._restored and not match)
            if match and link.confirmed and now - link.silent_at > _CATCH_UP_MS:
                self._settle(link, now)
            elif match and match.over:
                # After a restart, a pad that is never heard may no longer be in use.
                away = link.missing == "lost" or _ended_with(match, link.awaited)
                warning = "ink_awaited" if away else warning
        if not match or match.moment.number != self._deal:
            self._warn_until = 0
        status = evening.kit.status
        status.set("ink_warning", self._warning if now < self._warn_until else warning)
        status.set("ending_lacks_ink", bool(warning or status.ending_lacks_ink and away))
        if saved or stored:
            evening.remember("awaited_ink", saved)

    def check_album(self, album: "Album", now: int) -> None:
        """Once the album has loaded: warns if the restart came before the last word was stored."""
        game, deal = self._judged
        if game == album.game and album.lacks(deal):
            self._warn("ink_unsaved", now)

    def _settle(self, link: "TableLink", now: int) -> None:
        """Warns if a pad that is back cannot bring what was awaited."""
        if link is self._restored:
            self._restored, lost = None, not link.drawing_of(link.awaited).size
        else:
            lost = not link.has_sheet(link.awaited)
        if lost or link.restarted:
            self._warn("pad_restarted" if link.restarted else "ink_lost", now)
        link.awaited = -1

    def _warn(self, key: str, now: int) -> None:
        match = self._evening.match
        assert match is not None
        self._warning, self._deal = key, match.moment.number
        self._warn_until = now + _WARN_MS
