"""Carries out a PC's commands for the players' phones. docs/formats/reports.md lists them."""

import json
from binascii import b2a_base64

from sketchglass.play.moment import READ
from sketchglass.table.contents import read_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from sketchglass.boards.base import Board
    from sketchglass.link.wire import Wire
    from sketchglass.play.evening import Evening
    from sketchglass.play.secret import Secret
    from sketchglass.play.view import View

_PHONE_ACTIONS = ("start", "other")  # verdicts stay with this unit
_MOST_WAITING = 32
_SAVE_WAIT_MS = 10


class Remote:
    """Carries out the phones' commands.

    A word that a phone reads is never put into a view, so no screen can show it.
    """

    def __init__(self, board: "Board", evening: "Evening", wire: "Wire") -> None:
        self.commands: list[bytes] = []
        self._evening, self._unsent = evening, wire.unsent
        self._stored = read_names(board)
        self._names: list[str] = []
        self._secret: Secret | None = None
        self._left_ms: dict[int, int] = {}  # of each phone's reading time for that secret
        self._held_at: dict[int, int] = {}
        wire.on_command = self.commands.append

    def tell(self, kind: bytes, value: object) -> None:
        if len(self._unsent) < _MOST_WAITING:
            self._unsent.append(kind + json.dumps(value).encode() + b"\n")

    def facts(self, view: "View") -> "dict[str, object]":
        """What phones need to know of a view."""
        evening, match, readers = self._evening, self._evening.match, self._readers()
        return {
            "in_game": evening.in_game,
            "unfinished": bool(match and not match.over),
            "lacks_ink": evening.kit.status.ending_lacks_ink,
            "members": match.team_seats if match and evening.in_game else None,
            "seated": match.open_seats() if match and evening.page is match else None,
            "readers": [seat for seat in readers if self._left_ms.get(seat, 1) > 0],
            "unread": readers[match.secret.readings :] if match and not view.primary else [],
            "offers": {one.id: one.label for one in view.actions if one.id in _PHONE_ACTIONS},
        }

    def step(self, now: int) -> int:
        """Carries out the oldest command, and returns when to come again."""
        try:
            command = json.loads(self.commands[0])
            if command[0] == "hold" and not self._evening.saved:
                return now + _SAVE_WAIT_MS  # a word is shown only after its deal is saved
            do = getattr(self, "_do_" + command[0], None)
        except ValueError:
            do = None
        self.commands.pop(0)
        if do:
            do(now, *command[1:])
            self._evening.changed()
        return now

    def _readers(self) -> "list[int]":
        match = self._evening.match
        if not (match and self._evening.page is match and match.moment.phase == READ):
            return []
        if match.secret is not self._secret:
            self._secret, self._left_ms, self._held_at = match.secret, {}, {}
        return match.reader_seats() if match.term and not match.moment.public else []

    def _do_hold(self, now: int, seat: int) -> None:
        self._do_release(now, seat)
        match: Any = self._evening.match
        readers = self._readers()
        if seat not in readers or self._left_ms.get(seat, 1) <= 0:
            return
        secret, term = match.secret, match.term
        if seat in readers[secret.readings :]:
            secret.count_reader(seat)
        if secret.timed:
            self._held_at[seat] = now
            self._left_ms.setdefault(seat, secret.limit_ms)
        card = {"seat": seat, "number": match.moment.number, "ms": self._left_ms.get(seat)}
        card["text"], card["hint"] = term.text, term.hint
        card["picture"] = b2a_base64(term.rows).decode().strip()
        self.tell(b"~secret ", card)

    def _do_release(self, now: int, seat: int) -> None:
        if seat in self._held_at:
            self._left_ms[seat] -= now - self._held_at.pop(seat)

    def _do_act(self, now: int, seat: int, action_id: str) -> None:
        match = self._evening.match
        if match and action_id in _PHONE_ACTIONS and seat in match.reader_seats():
            self._evening.act(action_id, None, now)

    def _do_away(self, now: int, silent_ms: int) -> None:
        self._evening.kit.status.phone_silent_ms = silent_ms

    def _do_continue(self, now: int) -> None:
        if self._evening.view.screen == "home":
            self._evening.act("game", None, now)

    def _do_names(self, now: int, first: int, names: "list[str]") -> None:
        self._names = self._names[:first] + names

    def _do_seats(self, now: int, teams: "list[int | None]") -> None:
        stored, kit = self._stored, self._evening.kit
        if teams:
            kit.set_names(self._names[: len(teams)], stored[1], teams)
        else:
            kit.set_names(*stored)

    def _do_count(self, now: int, players: int) -> None:
        page: Any = self._evening.page
        if self._evening.view.screen == "setup" and not page.keeps_count:
            counts = page.OPTIONS[0].values
            page.do_players(max(counts[0], min(players, counts[-1])), now)

    def _do_playing(self, now: int, seats: "list[int]") -> None:
        self._evening.seat_players(seats)
