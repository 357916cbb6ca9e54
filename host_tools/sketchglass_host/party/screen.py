"""Updates for the big screen: the unit's reports, the guests' QR code and a count of words."""

import time
from typing import Any

from sketchglass_host.party.cable import Cable
from sketchglass_host.party.guests import Guests
from sketchglass_host.party.reports import Clock, points_of
from sketchglass_host.web.texts import texts

# The artist takes the pad off during these screens, and may press its erase button by accident.
_AFTER_DRAWING = ("verdict", "foul", "result")


class ScreenFeed:
    """Each call gives what has changed since the last one, for one open big screen."""

    def __init__(self, cable: Cable, guests: Guests) -> None:
        self._cable, self._guests = cable, guests
        self._told: dict[str, Any] = {}
        self._clock: Clock | None = None

    def __call__(self) -> dict[str, Any]:
        reports, guests, told = self._cable.reports, self._guests, self._told
        facts = {
            "cable": self._cable.state,
            "texts": texts(reports.language, "tv"),
            "view": reports.view,
            "guests": guests.code and {"qr": guests.code, "count": len(guests.hat.entries)},
        }
        news = {name: fact for name, fact in facts.items() if told.get(name, ()) != fact}
        told.update(facts)
        final = reports.view.get("screen") in _AFTER_DRAWING
        growing: dict[str, list[Any]] = {
            "ink": points_of(reports.drawing, final),
            "gallery": list(reports.gallery),
        }
        for name, items in growing.items():
            before, told[name] = told.get(name), items
            if items != before:
                keep = len(before) if before and items[: len(before)] == before else 0
                news[name] = {"keep": keep, "add": items[keep:]}
        if (clock := reports.clock) is not self._clock:
            self._clock = clock
            age_ms = round(1000 * (time.monotonic() - clock.heard_s)) if clock.running else 0
            left = max(0, clock.left_ms - age_ms)
            news["clock"] = {"left": left, "total": clock.total_ms, "running": clock.running}
        return news
