"""Tells the players when strokes may still be on a pad, and when they may be lost."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.link.table import TableLink
    from sketchglass.play.evening import Evening

_SILENT_MS = 2000  # a pad that restarts is silent for longer than this
_CATCH_UP_MS = 1000  # for a pad that is back to send its first strokes
_WARN_MS = 20_000


class InkWatch:
    """Keeps each link's `awaited` and the status's `ink_warning` current. Call `step` often."""

    def __init__(self, evening: "Evening", pads: "dict[int, TableLink]") -> None:
        self._evening, self._pads = evening, pads
        self._warn_until = self._warned_deal = 0
        self._warning = ""
        saved = evening.kit.settings["awaited_ink"] - 1
        self._restored = pads.get(saved >> 16)  # the link that awaited ink before a restart
        if self._restored:
            self._restored.awaited = saved & 0xFFFF

    def step(self, now: int) -> None:
        evening, saved, warning = self._evening, 0, ""
        match = evening.match if evening.in_game else None
        deal = match.moment.number if match else 0
        for number in self._pads:
            link = self._pads[number]
            if now - link.heard_at > _SILENT_MS:
                link.silent_at = now
                if link.awaited < 0:
                    link.awaited, link.restarted = link.unheard_word(), False
            if link.awaited < 0:
                continue
            saved = 1 + link.awaited + (number << 16)
            if match and link.confirmed and now - link.silent_at > _CATCH_UP_MS:
                self._take_stock(link, deal, now)
            elif match and match.over:
                # After a restart, a pad that is never heard may no longer be in use.
                of_this_game = (link.awaited - match.seed) & 0xFFFF <= match.deals
                warning = "ink_awaited" if of_this_game or link.missing == "lost" else warning
        if deal != self._warned_deal:
            self._warn_until = 0
        evening.kit.status.set("ink_warning", self._warning if now < self._warn_until else warning)
        evening.remember("awaited_ink", saved)

    def _take_stock(self, link: "TableLink", deal: int, now: int) -> None:
        """Warns if a pad that is back cannot bring what was awaited."""
        if link is self._restored:
            self._restored, lost = None, not link.drawing_of(link.awaited).size
        else:
            lost = not link.has_sheet(link.awaited)
        if lost or link.restarted:
            self._warning = "pad_restarted" if link.restarted else "ink_lost"
            self._warn_until, self._warned_deal = now + _WARN_MS, deal
        link.awaited = -1
