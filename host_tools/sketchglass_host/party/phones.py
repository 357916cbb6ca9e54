"""The players' phones: what each is told, and what it may do for its own seats.

A phone sends JSON objects which `_Phone.receive` lists. None of a phone's bytes
reach the unit as they came: only checked names and numbers, which `Remote` encodes.
"""

import asyncio
import contextlib
import json
from collections.abc import Callable
from typing import Any

from aiohttp import web

from sketchglass.store.drawing import EVENT_SIZE, LIMIT
from sketchglass_host.party.cable import Cable
from sketchglass_host.party.hat import RefusedError
from sketchglass_host.party.public_view import PublicView
from sketchglass_host.party.remote import Remote, now_ms
from sketchglass_host.party.reports import Clock, Point, points_of
from sketchglass_host.party.roster import MOST_ON_A_PHONE, MOST_SEATS, Roster
from sketchglass_host.party.seating import acting, artists_phones
from sketchglass_host.phone_pads import PhonePad
from sketchglass_host.usb.names import LONGEST
from sketchglass_host.web.feeds import Changes, Feeds
from sketchglass_host.web.texts import texts

MOST_PAGES = 4  # open at once with one token
MOST_UNSEATED = MOST_SEATS  # pages that have yet to join
MESSAGES_A_SECOND = 60
POINTS_A_SECOND = 200
COMMANDS_A_SECOND = 3  # for the unit, such as a look at the word
JOINS_A_SECOND = 0.5

_BURST_S = 4  # what has queued up while a phone was out of reach may come at once
_STEP_S = 0.015
_STALE_S = 4  # a Start that was held up for so long would surprise its sender
LIMITS = {"longest_name": LONGEST, "seats": MOST_SEATS, "sharing": MOST_ON_A_PHONE}
_SHOWN = (
    *("screen", "title", "caption", "task", "number", "who", "word", "outcome", "initial"),
    *("standings", "track", "members", "in_game", "on_pad", "offers", "unread", "unfinished"),
    *("teams", "phone_notes", "kit_guesses", "clue", "away"),
)


class Allowance:
    """A rate limit: so much a second, of which a few seconds' worth can be saved up."""

    def __init__(self, per_second: float) -> None:
        self._per_ms, self._most = per_second / 1000, per_second * _BURST_S
        self._left, self._at = self._most, now_ms()

    def take(self, amount: int = 1) -> bool:
        now = now_ms()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._per_ms), now
        enough = amount <= self._left
        self._left -= amount * enough
        return enough


class Receipt:
    """Counts what has arrived from a phone's outbox, which sends again what is not confirmed."""

    def __init__(self) -> None:
        self.run: int | None = None
        self.count = 0

    def unseen(self, message: dict[str, Any], size: int) -> int:
        """How many of a message's `size` entries are new. None are, if it follows a gap."""
        match message:
            case {"run": int(run), "at": int(at)}:
                if run != self.run:
                    self.run, self.count = run, at
                return max(0, at + size - self.count) if at <= self.count else 0
        return size


class Phones:
    """All open phone pages. `changed` is called when `players` or `view` changes."""

    def __init__(self, cable: Cable, roster: Roster, changed: Callable[[], None]) -> None:
        self.cable, self.roster, self.remote = cable, roster, Remote(cable, roster)
        self.feeds = Feeds()
        self.players: list[dict[str, Any]] = []  # what everybody may know of them
        self.receipts: dict[str, Receipt] = {}  # by token, since they outlast a connection
        self._changed = changed
        self._open: list[_Phone] = []
        self._public = PublicView()
        self._sources: tuple[object, ...] = ()  # the inputs from which `_public` was last made

    @property
    def view(self) -> dict[str, Any]:
        """The unit's latest view, as `PublicView` words it."""
        connected = {phone.token for phone in self._open}
        sources = (self.cable.reports.view, self.roster.changes, connected)
        if sources != self._sources:
            self._sources = sources
            self._public.update(self.cable.reports.view, self.roster.players, connected)
            self._changed()
        return self._public.view

    async def talk(self, request: web.Request) -> web.StreamResponse:
        token = request.query.get("token", "")
        token, most = (token, MOST_PAGES) if self.roster.on_phone(token) else ("", MOST_UNSEATED)
        if sum(phone.token == token for phone in self._open) >= most:
            raise web.HTTPServiceUnavailable(text="Too many phones are connected.")
        self._open.append(phone := _Phone(self, token))
        try:
            return await self.feeds.talk(request, phone.news, phone.receive)
        finally:
            self._open.remove(phone)
            phone.release()

    async def run(self, invited: Callable[[], bool], stop: asyncio.Event) -> None:
        """Steps the phones' pads. A page is updated when its state changes, not for ink."""
        reports, before = self.cable.reports, None
        while not stop.is_set():
            self.remote.step(invited())
            self._list_players()
            while reports.secrets:
                secret = reports.secrets.pop(0)
                for phone in self._open:
                    phone.offer(secret)
            pads = [self.remote.pads.of_seat(seat) for seat in self.remote.pads.seats]
            changes = [reports.endings, *(pad and pad.changes for pad in pads)]
            shown = (self.cable.state, self.view, self.roster.changes, self.players, changes)
            if shown != before:
                before = shown
                self.feeds.changed()
            await asyncio.sleep(_STEP_S)

    def _list_players(self) -> None:
        connected, roster = {phone.token for phone in self._open} | {""}, self.roster
        seated = roster.next_game if self.remote.closing_up else roster.players
        watchers = self.remote.watchers
        players = [
            {"id": one.id, "seat": seat, "name": one.name, "away": one.phone not in connected}
            | {"watches": one in watchers}
            for seat, one in enumerate(seated)
            if not one.gone
        ]
        if players != self.players:
            self.players = players
            self._changed()


class _Phone:
    """One open phone page."""

    def __init__(self, phones: Phones, token: str) -> None:
        self.token = token
        self._phones, self._roster, self._remote = phones, phones.roster, phones.remote
        self._reports = phones.cable.reports
        self._changes = Changes()
        self._clock: Clock | None = None
        self._inked: object = None  # what the page's ink was last replaced with
        self._holding: int | None = None  # the seat whose word is held open
        self._secret: dict[str, Any] | None = None
        self._given_back: list[Point] = []  # the parts so far of the page's copy of a lost drawing
        self._once: dict[str, Any] = {}  # to go out with the next update
        self._messages, self._points = Allowance(MESSAGES_A_SECOND), Allowance(POINTS_A_SECOND)
        self._joins, self._commands = Allowance(JOINS_A_SECOND), Allowance(COMMANDS_A_SECOND)

    def news(self) -> dict[str, Any]:
        """What has changed since the last call."""
        reports, seat, pad = self._reports, self._artist(), self._pad()
        view, live = self._phones.view, self._phones.cable.state == "live"
        if self._holding != seat or not live or not self._is_current(self._secret):
            self._secret = None
        artist = None if seat is None else acting(self._roster.players, view)[seat]
        facts = {
            "live": live,
            "language": reports.language,
            "texts": texts(reports.language, "phone"),
            "limits": LIMITS,
            "players": self._phones.players,
            "mine": [player.id for player in self._roster.on_phone(self.token)],
            "view": {name: view[name] for name in _SHOWN if name in view},
            "artist": seat,
            "artist_name": artist and artist.name,
            "borrowed": bool(artist and artist.phone != self.token),
            "ending": reports.endings,
            "may_read": seat in view.get("readers", ()),
            "secret": self._secret,
            "second": None if seat is None else now_ms() // 1000,
            "receipt": pad and (self._receipt().run, self._receipt().count),
            "pad": pad
            and {
                "mode": pad.mode,
                "text": pad.text,
                "erased": pad.drawing.can_restore,
                "lost": self._ink_is_lost(),
            },
        }
        news, self._once = self._changes(facts) | self._once, {}
        # The page draws its own ink, so this copy is sent only when the two may differ.
        if (inked := pad and (pad.drawing, pad.drawing.revision, pad.mode)) != self._inked:
            self._inked = inked
            news["ink"] = points_of(pad.drawing, pad.mode == "answer") if pad else []
        if reports.clock is not self._clock:
            self._clock = reports.clock
            news["clock"] = reports.clock.for_page()
        return news

    def receive(self, text: str) -> None:
        """Carries out one message. A malformed one, or one beyond the limits, is ignored."""
        if not self._messages.take():
            return
        seat, pad = self._artist(), self._pad()
        with contextlib.suppress(ValueError, RecursionError):
            match json.loads(text):
                case {"do": "join", "name": str(name)}:
                    self._join(name)
                case {"do": "rename", "player": int(player), "name": str(name)}:
                    self._rename(player, name)
                case {"do": "play_next", "player": int(player)} if self._commands.take():
                    own = self._roster.on_phone(self.token)
                    if any(one.id == player and one in own for one in self._remote.watchers):
                        self._roster.put_first([player])
                case {"do": "hold"} if seat is not None and self._commands.take():
                    self._holding = seat
                    self._remote.command("hold", seat)
                case {"do": "release"}:
                    self.release()
                case {"do": "start" | "other" as action, **facts} if seat is not None:
                    if not _is_stale(facts.get("second")) and self._commands.take():
                        self.release()
                        self._remote.command("act", seat, action)
                case {"do": "ink", "points": list(points), **facts} if pad:
                    if all(map(_is_point, points)):
                        self._take_ink(pad, points, facts)
                case {"do": "erase" | "restore" as action, **facts} if pad:
                    self._take_change(pad, action, facts)
                case {"do": "beat"} if pad:
                    self._remote.hear_artist(pad)
                case {"do": "give_back", "points": list(points), "more": bool(more)} if pad:
                    if all(map(_is_point, points)) and self._ink_is_lost():
                        self._take_back(pad, points, more)

    def offer(self, secret: dict[str, Any]) -> None:
        """Takes a secret word from the unit, but only if this phone is holding it open."""
        if secret["seat"] == self._holding:
            self._secret = secret
            self._phones.feeds.changed()

    def release(self) -> None:
        if self._holding is not None:
            self._remote.command("release", self._holding)
            self._holding = self._secret = None
            self._phones.feeds.changed()

    def _join(self, name: str) -> None:
        self._take_name(lambda: self._roster.join(name, self.token).phone)

    def _rename(self, player_id: int, name: str) -> None:
        def rename() -> str:
            player = self._roster.find(player_id)
            if player not in self._roster.on_phone(self.token):
                raise RefusedError("no_such_player")
            self._roster.rename(player, name)
            return self.token

        self._take_name(rename)

    def _take_name(self, change: Callable[[], str]) -> None:
        """Answers with the token that `change` returns, or with why it was refused."""
        try:
            if not self._joins.take():
                raise RefusedError("too_fast")
            self.token = self._once["token"] = change()
        except RefusedError as refusal:
            self._once["refused"] = str(refusal)
        self._phones.feeds.changed()

    def _receipt(self) -> Receipt:
        return self._phones.receipts.setdefault(self.token, Receipt())

    def _take_ink(self, pad: PhonePad, points: list[Point], facts: dict[Any, Any]) -> None:
        """`facts` may have the `number` of the word for which the points were drawn."""
        unseen, number = self._receipt().unseen(facts, len(points)), facts.get("number")
        if not unseen or pad.mode == "free" or not self._points.take(unseen):
            return
        self._receipt().count += unseen
        present = number == self._reports.view["number"]
        if present and not pad.takes_ink(now_ms()):
            pad.add_late(points[-unseen:])
            self._inked = ()
        elif present or number is None:
            pad.add(points[-unseen:], now_ms())

    def _take_change(self, pad: PhonePad, action: str, facts: dict[Any, Any]) -> None:
        if pad.mode == "free" or not self._receipt().unseen(facts, 1):
            return
        self._receipt().count += 1
        if facts.get("number") in (None, self._reports.view["number"]):
            (pad.erase if action == "erase" else pad.restore)(now_ms())
        self._inked = ()
        self._phones.feeds.changed()

    def _ink_is_lost(self) -> bool:
        """Whether neither this program nor the unit has what was drawn before a restart."""
        seat, pad = self._artist(), self._pad()
        if not (pad and pad.missed_the_start):
            return False
        place = [artist[0] for artist in self._reports.view["artists"]].index(seat)
        return not self._reports.drawings[place].size

    def _take_back(self, pad: PhonePad, points: list[Point], more: bool) -> None:
        self._given_back += points[: LIMIT // EVENT_SIZE - len(self._given_back)]
        if not more:
            pad.take_back(self._given_back)
            self._given_back, self._inked = [], ()
            self._phones.feeds.changed()

    def _is_current(self, secret: dict[str, Any] | None) -> bool:
        view = self._reports.view
        return bool(secret and secret["number"] == view["number"] and view["screen"] == "read")

    def _artist(self) -> int | None:
        """The seat that reads and draws the present word on this phone."""
        phones = artists_phones(self._roster.players, self._reports.view)
        return next((seat for seat, token in phones.items() if token == self.token), None)

    def _pad(self) -> PhonePad | None:
        seat = self._artist()
        return None if seat is None else self._remote.pads.of_seat(seat)


def _is_stale(second: object) -> bool:
    """`second` is the last that the page had heard when it sent a message."""
    return isinstance(second, int) and now_ms() // 1000 - second > _STALE_S


def _is_point(point: object) -> bool:
    return isinstance(point, list) and [type(number) for number in point] == [int] * 4
