"""Keeps the table unit in step with the roster, and carries the phones' commands and ink to it.

docs/formats/reports.md lists the commands. The unit checks each one, and may ignore it.
"""

import json
import time
from typing import Any

from sketchglass_host.party.cable import Cable
from sketchglass_host.party.roster import Player, Roster
from sketchglass_host.party.seating import acting, artists_phones
from sketchglass_host.phone_pads import PhonePad, PhonePads, line

_NAMES_A_LINE = 10
_AWAY_MS = 5000
# The unit takes no command just before its buzzer, so a shorter silence counts then.
_LAST_CHANCE_MS, _AWAY_LATE_MS = 3500, 1500


def now_ms() -> int:
    return int(1000 * time.monotonic())


class Remote:
    """Sends commands and ink to the table unit. Call `step` every 20 ms or so."""

    def __init__(self, cable: Cable, roster: Roster) -> None:
        self.pads = PhonePads()
        self._artist: PhonePad | None = None  # if a phone has been open for this word's ink
        self._heard_at = 0  # from that phone, or else when the clock started
        self._cable, self._roster = cable, roster
        self._hellos = 0
        self._view: dict[str, Any] = {}
        self._named: object = None
        self._counted: object = None
        self._asked: object = None
        cable.heard = lambda data: self.pads.take(data, now_ms())

    @property
    def closing_up(self) -> bool:
        """Whether a new game is being set up, in which the seats of those who left close up."""
        return self._view.get("screen") == "setup" and not self._keeps_seats(self._view)

    @property
    def watchers(self) -> list[Player]:
        """Those for whom the game being set up has no seat."""
        return self._roster.next_game[self._view["number"] :] if self.closing_up else []

    def _keeps_seats(self, view: dict[str, Any]) -> bool:
        """Whether the view is the set-up of "Play again", for just those who are still here."""
        vacant = view.get("away", ()) if view.get("screen") == "setup" else ()
        here = [seat for seat, one in enumerate(self._roster.players) if not one.gone]
        return bool(vacant) and sorted([*here, *vacant]) == [*range(view["number"] + len(vacant))]

    @property
    def too_old(self) -> bool:
        """Whether the unit's firmware predates commands, which would only fill its console."""
        view = self._cable.reports.view
        return bool(view) and "unfinished" not in view

    def command(self, *parts: object) -> None:
        text = json.dumps(parts, ensure_ascii=False, separators=(",", ":"))
        self._cable.send(line(text.encode()))

    def hear_artist(self, pad: PhonePad) -> None:
        self._artist, self._heard_at = pad, now_ms()

    def step(self, invited: bool) -> None:
        reports, roster = self._cable.reports, self._roster
        if self._cable.state != "live" or not reports.view or self.too_old:
            return
        if reports.hellos != self._hellos:
            self._hellos, self._named, self._counted = reports.hellos, None, None
            if invited and roster.in_game:
                self.command("continue")
        if reports.view is not self._view:
            self._follow(reports.view)
        self._send_names()
        self._seat_latecomers()
        self._mind_artist()
        seats = enumerate(roster.players if invited else ())
        self.pads.seats = {seat for seat, player in seats if player.phone}
        self.pads.seats.update(artists_phones(roster.players, reports.view) if invited else ())
        self._cable.send(self.pads.step(reports.view, now_ms()))

    def _follow(self, view: dict[str, Any]) -> None:
        roster, unfinished, in_game = self._roster, view["unfinished"], view["in_game"]
        if view["screen"] == "home" or (in_game and not self.closing_up):
            roster.volunteers = []
        no_game = not (unfinished or in_game or self._keeps_seats(view))
        if (self.closing_up and in_game) or (no_game and roster.players != roster.present):
            roster.start_new_game()
        if (unfinished, in_game) != (roster.unfinished, roster.in_game):
            roster.unfinished, roster.in_game = unfinished, in_game
            roster.save()
        if in_game or view["screen"] == "home":  # not on the pages that a set-up leads to
            self._counted = None
        self._view = view

    def _send_names(self) -> None:
        """Sends changed names and teams. A departed player's seat stays until the next game."""
        roster = self._roster
        players = roster.next_game if self.closing_up else acting(roster.players, self._view)
        names, teams = [one.name for one in players], [one.team for one in players]
        if (names, teams) != self._named:
            self._named = names, teams
            for at in range(0, len(names), _NAMES_A_LINE):
                self.command("names", at, names[at : at + _NAMES_A_LINE])
            self.command("seats", teams)
        # Each player count is sent only once, so that it can still be changed on the unit.
        if self.closing_up and players and len(players) != self._counted:
            self._counted = len(players)
            self.command("count", len(players))

    def _mind_artist(self) -> None:
        """Tells the unit that the artist's phone has gone silent, or still is after a pause."""
        reports, pad = self._cable.reports, self._artist
        clock = reports.clock.for_page()
        has_phone = pad in map(self.pads.of_seat, self.pads.seats)
        if pad and (pad.mode in ("ready", "answer") or not has_phone):
            self._artist = None
        elif not clock["running"]:
            self._heard_at = now_ms()
        # An artist with a phone may be drawing on a pad instead.
        elif pad and (pad.drawing.size or not reports.drawing.size):
            silent_ms = now_ms() - self._heard_at
            if silent_ms > (_AWAY_LATE_MS if clock["left"] < _LAST_CHANCE_MS else _AWAY_MS):
                self._heard_at = now_ms()
                self.command("away", silent_ms)

    def _seat_latecomers(self) -> None:
        """Between turns, tells the game who has come or gone. Undo on the unit takes that back."""
        seated, roster = self._view["seated"], self._roster
        if seated is None:
            return
        wanted = set(seated)
        for seat, player in enumerate(roster.players):
            if player.unannounced and player.gone == (seat in seated):
                wanted ^= {seat}
            elif player.unannounced:
                player.unannounced = False
                roster.save()
        # The rules may refuse, so it asks only once on each screen.
        request = (self._hellos, self._view["screen"], self._view["number"], wanted)
        if wanted != set(seated) and request != self._asked:
            self._asked = request
            self.command("playing", sorted(wanted))
