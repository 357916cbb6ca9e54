"""Tells a PC what is public, for its big screen. docs/formats/reports.md has the lines.

A line is made only once the one before it has gone, and says how things stand then. So nothing
queues up for a PC that is slow, and no write ever waits.
"""

import json
from binascii import b2a_base64

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from usb_cdc import Serial

    from sketchglass.play.kit import Kit
    from sketchglass.play.view import View
    from sketchglass.store.album.picture import Picture
    from sketchglass.store.drawing import Drawing
    from sketchglass.table.pad_sync import PadSync
    from sketchglass.table.remote import Remote

# Only what is named here leaves the unit. The game's seed does not: it decides the deals.
FIELDS = ("screen", "title", "caption", "number", "who", "task", "notices") + (
    "word",
    "initial",
    "guesses",
    "outcome",
    "on_pad",
    "die",
    "away",
    "awards",
    "stars",
)

_CHUNK = 192  # bytes of a drawing to a line
_BEAT_MS = 1000
_NEXT_MS = 3
_STALLED_MS = 50
_PATIENCE_MS = 100  # for so long a new view waits for a pass with time to spare


class _Ink:
    """How much of one artist's drawing the PC has."""

    def __init__(self, place: int) -> None:
        self.place = place
        self._head = ("~ink%s %%d " % (place or "")).encode()
        self._drawing: Drawing | None = None
        self._revision = self._sent = 0

    def report(self, drawing: "Drawing", write: "Callable[[bytes], None]") -> None:
        """Writes a line with the drawing's next events, if there are any."""
        if drawing is not self._drawing or drawing.revision != self._revision:
            self._drawing, self._revision, self._sent = drawing, drawing.revision, 0
        elif self._sent == drawing.size:
            return
        at = min(self._sent, drawing.size)
        events = drawing.view(at, _CHUNK)
        self._sent = at + len(events)
        write(self._head % at)
        write(b2a_base64(events))


class Reporter:
    """Sends reports to one PC that has asked for them.

    It stops for good once the port is closed.
    """

    def __init__(
        self,
        console: "Serial",
        kit: "Kit",
        pads: "PadSync | None" = None,
        remote: "Remote | None" = None,
    ) -> None:
        console.write_timeout = 0  # `print` would wait for as long as the PC does not read
        self._console: Serial | None = console
        self._kit, self._remote = kit, remote
        self._unsent = bytearray(b"\n~hello 1\n")  # emptying it keeps its memory
        self._write = self._unsent.extend
        self._view: View | None = None
        self._same_at = self._beat_at = 0
        self._drawings = pads.drawings if pads else []
        self._packets = pads.wire.unsent if pads and pads.wire else []
        del self._packets[:]  # they were for the PC that asked before
        self._inks = [_Ink(place) for place in range(len(self._drawings) or 1)]
        self._pictures: Sequence[Picture] = ()
        self._sheet: Sequence[object] = ()
        self._shown = self._picture_at = self._pages_sent = 0
        self._picture: Drawing | bytes = b""
        self._picture_end = b""
        self._album = pads.gallery if pads else None
        self._ended_game = -1  # the last whose whole ending the PC has

    def step(self, view: "View", drawing: "Drawing", now: int, idle: bool) -> int:
        """Sends what is most urgent. Returns when to come again. `drawing` is artist 0's."""
        console = self._console
        if console is None:
            return now + _BEAT_MS
        unsent = self._unsent
        if not unsent:
            self._write_lines(view, drawing, now, idle)
        if not unsent:
            return self._beat_at if view is self._view else now + _NEXT_MS
        if not console.connected:
            self._console = None
            return now + _BEAT_MS
        sent = console.write(unsent) or 0
        unsent[:sent] = b""
        return now + (_NEXT_MS if sent else _STALLED_MS)

    def _write_lines(self, view: "View", drawing: "Drawing", now: int, idle: bool) -> None:
        write = self._write
        if view is self._view:
            self._same_at = now
        elif idle or now - self._same_at >= _PATIENCE_MS:
            self._view, self._same_at = view, now
            write(self._describe(view))
            write(self._clock(view, now))
            return
        while self._packets:
            write(self._packets.pop(0))
        for ink in self._inks:
            ink.report(self._drawings[ink.place] if ink.place else drawing, write)
        if now >= self._beat_at and view is self._view:
            write(self._clock(view, now))
        elif idle and not self._unsent:
            write(self._gallery())

    def _describe(self, view: "View") -> bytes:
        facts = self._remote.facts(view) if self._remote else {}
        facts["language"] = self._kit.language
        for name in FIELDS:
            facts[name] = getattr(view, name)
        if not (view.on_turn or view.on_shake):  # or it says how to handle this unit
            facts["hint"] = view.hint
        card = view.card
        facts["card_hint"] = card.hint if card else ""
        for name, rows in (("picture", card and card.rows), ("clue", view.clue)):
            if rows:
                facts[name] = b2a_base64(rows).decode().strip()
        facts["artists"] = [
            [one.seat, one.team, one.name, bool(one.pads), one.may_draw] for one in view.artists
        ]
        facts["track"], facts["rolls"] = view.race.track, view.race.rolls
        if view.race.track:
            say = self._kit.say
            facts["signs"] = [say("race_start"), say("race_finish")] + say("legend").split(", ")
        asked = view.choices if view.screen == "verdict" else ()
        facts["choices"] = [choice.label for choice in asked if choice not in view.seats]
        # The board's JSON writer does not take a named tuple for a tuple.
        facts["standings"] = [list(row) for row in view.standings]
        return b"~view " + json.dumps(facts).encode() + b"\n"

    def _clock(self, view: "View", now: int) -> bytes:
        self._beat_at, clock = now + _BEAT_MS, view.clock
        if clock is None:
            return b"~clock 0 0 0\n"
        return b"~clock %d %d %d\n" % (clock.left(now), clock.total_ms, clock.running)

    def _scoresheet(self) -> bytes:
        sheet = self._kit.status.scoresheet
        if sheet is not self._sheet:
            self._sheet, self._pages_sent = sheet, 0
        at = self._pages_sent
        if at == len(sheet):
            return b"" if sheet else self._late_picture()
        self._pages_sent += 1
        if self._album and at + 1 == len(sheet):
            self._ended_game = self._album.game
        return b"~sheet " + json.dumps([at, len(sheet), sheet[at]]).encode() + b"\n"

    def _gallery(self) -> bytes:
        pictures, source = self._kit.status.pictures, self._picture
        if pictures is not self._pictures:
            self._pictures, self._shown, self._picture = pictures, 0, b""
            self._pages_sent = 0
            return b"~gallery\n"
        if source:
            at = self._picture_at
            part = (
                source[at : at + _CHUNK] if isinstance(source, bytes) else source.read(at, _CHUNK)
            )
            self._picture_at += _CHUNK
            if len(part) < _CHUNK:
                self._picture = b""
                return b"~part " + b2a_base64(part) + self._picture_end
            return b"~part " + b2a_base64(part)
        if self._shown == len(pictures):
            return self._scoresheet()
        self._shown += 1
        return self._begin_picture(pictures[self._shown - 1], b"~done\n")

    def _late_picture(self) -> bytes:
        """Begins a picture whose strokes came after the players had left their game's ending."""
        picture = self._album.late.pop(0) if self._album and self._album.late else None
        if picture and picture.game == self._ended_game:
            return self._begin_picture(picture, b"~late\n")
        return b""

    def _begin_picture(self, picture: "Picture", end: bytes) -> bytes:
        # Not `picture.drawing`, which reads every event.
        self._picture = picture.unthinned or picture.events
        self._picture_at, self._picture_end = 0, end
        credits = json.dumps([picture.word, picture.artist, picture.guesser]).encode()
        head = ("~deal %d\n~place %d\n~picture " % (picture.deal, picture.number >> 16)).encode()
        return head + credits + b"\n" + (b"" if self._picture else end)
