"""The pad's end of the link: it follows the table's state and sends the strokes."""

from binascii import crc32

from sketchglass.battery import PAD_BRIGHTNESS
from sketchglass.lang import LANGUAGES
from sketchglass.link import messages
from sketchglass.link.channel import LONG_AGO, Channel
from sketchglass.link.handshake import Handshake
from sketchglass.link.offline_ink import OfflineInk
from sketchglass.link.sheets import KEPT_SHEETS, NO_SHEET, Sheet, find, put_first
from sketchglass.store.drawing import LIMIT, Drawing
from sketchglass.store.pairing import MOST_PADS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.link.channel import Radio, Random, Store
    from sketchglass.link.messages import Message

_POLL_MS = 20
_ASK_MS = 40
_INK_MS = 100
# Several pads send less often, since a packet costs the table unit 2 ms and 550 bytes of garbage.
_SHARED_INK_MS, _INK_MS_A_PAD = 200, 70
_SHARED_HEARTBEAT_MS = 1500  # while ink flows, which shows as well that the pad is there
_HEARTBEAT_MS = 500
_SILENT_MS = 700  # a heartbeat has been missed
_LOST_MS = 5000
_WARN_MS = 2000
# After a word, the table unit may just as well have been switched off for the night.
_WARN_AFTER_WORD_MS, _WARN_IN_WORD_MS = 300_000, 86_400_000
_LAST_SECONDS_MS = 4000  # the table unit sends nothing just before its buzzer
_LOST_UNDER_FINGER_MS = 1700  # the clock may have started unheard, and ink must not wait

# Listening costs about 55 mA. Whenever no clock is about to start or stop, the radio is off and
# comes on only to ask the table unit for its state.
_SETTLE_MS = 3000
_LISTEN_MS = 130
# While the table unit's radio is off too; after a change it is on, and repeats the change.
_GLANCE_MS = 60
_OVERDUE_MS = messages.TABLE_NAP_MS + 1000
_NAP_MS = 400
_ALONE_NAP_MS = 1200
_LIFT_WAIT_MS = 3000
_START_REPORTS = 4  # some may be lost

_NO_CAPTION = ("", "", b"")


class PadLink:
    """The pad's end of the link.

    `mode` is "free" while no table unit is in reach. `changes` counts changes to what is shown.
    """

    def __init__(self, radio: "Radio", pairing_path: "Store", random: "Random") -> None:
        self.connected = False
        self.changes = 0
        self.mode = "free"
        self.cut_off = False  # the table went silent before the word had ended
        self.brightness = PAD_BRIGHTNESS
        self.number = 0  # among its table unit's pads, from 1; 0 if it is the only one
        self.running = False
        self.total_ms = 0
        self.language: "str | None" = None
        self.caption = _NO_CAPTION  # initial, answer, glyphs
        self.battery: "tuple[int, int] | None" = None
        self.touch_works = True
        self.inked: "Drawing | None" = None  # what the finger draws on, if that is not `drawing`
        self._offline = OfflineInk()
        self._channel = Channel(radio, pairing_path, random)
        self.handshake = Handshake(self._channel, random, True)
        self._handler = self._handle  # binding a method allocates, so it is done once
        self._sheets = [Sheet(NO_SHEET)]
        self._recovery: "Sheet | None" = None
        self._spoilt: "Sheet | None" = None  # it may hold two words' ink, so it is not offered
        self._shared_ink_ms = _SHARED_INK_MS
        self._serial = self._table_boot = -1
        self._left_ms = 0
        self._caption_id = (0, 0)
        self._caption_part: "bytes | None" = None
        self._state_at = self._warn_until = LONG_AGO
        self._status_due = self._transfer_due = self._wake_at = self._stay_until = 0
        self._ask_until: "int | None" = None
        self._asking = True
        self._start_reports = _START_REPORTS
        self._told_rest = False  # since the last state

    @property
    def paired(self) -> bool:
        return self._channel.stored is not None

    @property
    def drawing(self) -> "Drawing":
        """The current word's drawing. What is added to it is sent to the table unit.

        The link never changes a drawing that it has handed out: it puts another in its place.
        """
        return self._sheets[0].drawing

    @property
    def awaits_start(self) -> bool:
        return self.mode == "ready" or (self.mode == "locked" and not self.running)

    def left_ms(self, now: int) -> int:
        return max(0, self._left_ms - (now - self._state_at)) if self.running else self._left_ms

    def out_of_reach(self, now: int) -> bool:
        """Whether the table unit has gone silent in a game."""
        if self.running:
            return now - self._channel.heard_at >= _WARN_MS and self._left_ms > _LAST_SECONDS_MS
        return not self.connected and now < self._warn_until

    def wake(self) -> None:
        """Asks the table unit for its state now, if the radio is off."""
        self._wake_at = 0

    def say_goodnight(self) -> None:
        """Tells the table unit that the pad is going to sleep.

        Nothing confirms it, so call it often.
        """
        if self._channel.peer:
            self._channel.power(True)
            self._send_wish(messages.SLEEPING)

    def stop(self) -> None:
        self._channel.power(False)

    def step(self, now: int, touched_at: int = LONG_AGO) -> int:
        """Sends and receives, and returns when to call again.

        `touched_at` is the last touch's time.
        """
        channel = self._channel
        searching = self.handshake.status == "searching"
        self._offline.watch(
            (self.inked or self.drawing).size, now, now - self._state_at > _SILENT_MS
        )
        waits = now - touched_at < _POLL_MS and self.awaits_start
        if self.connected and now - self._state_at >= (
            _LOST_UNDER_FINGER_MS if waits else _LOST_MS
        ):
            self._lose_table(now)
        if not channel.is_on:
            # Starting the radio blocks, so it waits for the finger to lift.
            wake_at = self._wake_at + (_LIFT_WAIT_MS if now - touched_at < _POLL_MS else 0)
            if not searching and (now < wake_at or not channel.peer):
                return now + _POLL_MS
            channel.power(True)
            self._asking = True
            self._ask_until = None
            return now
        if self._ask_until is None:
            self._ask_until = now + self._patience_ms(now)
            self._status_due = now
        channel.receive(now, self._handler, False)
        if now >= self._ask_until:
            self._asking = False
        if searching:
            self.handshake.step(now)
            self._stay_until = now + _SETTLE_MS
        if now >= self._status_due:
            self._send_status(now)
        # After a long silence, some of the ink may belong to a later word.
        if now >= self._transfer_due and self.connected and now - self._state_at < _LOST_MS:
            self._transfer(now)
        if (self.mode == "free" or self.mode == "answer") and self._may_rest(now, touched_at):
            if self.mode == "answer" and not self._told_rest:
                # The radio stays on for one more poll, so that the packet gets out.
                self._told_rest = True
                self._send_status(now, resting=True)
            else:
                channel.power(False)
                self._wake_at = now + (_NAP_MS if self.connected else _ALONE_NAP_MS)
        return now + _POLL_MS

    def _patience_ms(self, now: int) -> int:
        """How long to keep asking the table unit for its state, once the radio is on."""
        silence = now - self._state_at
        if self.connected and silence >= _OVERDUE_MS:
            return _LOST_MS - silence
        napping = self._told_rest and silence < messages.TABLE_NAP_MS
        return _GLANCE_MS if napping else _LISTEN_MS

    def _may_rest(self, now: int, touched_at: int) -> bool:
        if self._asking or now < self._stay_until or now - self._channel.pinged_at < _SETTLE_MS:
            return False
        return not self.connected or (now - touched_at >= _SETTLE_MS and not self._unsent())

    def _unsent(self) -> bool:
        if self._recovery or self._caption_part is not None:
            return True
        return not all(sheet.agreed for sheet in self._sheets)

    def _lose_table(self, now: int) -> None:
        # An artist's clock goes on without the table unit, so that strokes made meanwhile still
        # count. Any other pad may be needed for the next word.
        if self.mode == "draw" and self.running and self.left_ms(now):
            return
        self.cut_off = self.mode in ("ready", "locked") or (
            self.mode == "draw" and not self.running
        )
        lasts = _WARN_AFTER_WORD_MS if self.mode == "answer" else _WARN_IN_WORD_MS
        self._warn_until = now + lasts if self.mode != "free" else LONG_AGO
        self.connected = self.running = False
        self.mode = "free"
        self.total_ms = self.number = 0
        self._serial = -1
        self._take_caption((0, 0), b"")
        self.changes += 1

    def _send_status(self, now: int, resting: bool = False) -> None:
        asks = self._asking or now - self._state_at > 2 * _HEARTBEAT_MS
        wish = messages.ASKING if asks else messages.RESTING if resting else messages.CONTENT
        self._send_wish(wish)
        if self._start_reports and self.connected:
            self._start_reports -= 1
            self._channel.send(messages.STARTED, ())
        hurry = self._asking or self.handshake.status == "searching"
        inking = self.number and self.running and not (asks or self._sheets[0].agreed)
        beat = _SHARED_HEARTBEAT_MS if inking else _HEARTBEAT_MS
        self._status_due = now + (_ASK_MS if hurry else beat)

    def _send_wish(self, wish: int) -> None:
        millivolts, percent = self.battery or (0, messages.UNKNOWN)
        numbers = (self._serial & 0xFF, wish, millivolts, percent)
        tail = b"" if self.touch_works else messages.NO_TOUCH
        self._channel.send(messages.STATUS, self._sheets[0].summary() + numbers, tail)

    def _transfer(self, now: int) -> None:
        channel = self._channel
        self._transfer_due = now + (self._shared_ink_ms if self.number else _INK_MS)
        if self._caption_part is not None:
            channel.send(messages.WANT_CAPTION, (self._caption_id[1], len(self._caption_part)))
        recovery = self._recovery
        if recovery:
            channel.send(messages.WANT_INK, (recovery.id, recovery.drawing.size))
        for sheet in self._sheets:
            if not sheet.agreed and not (recovery and recovery.id == sheet.id):
                sheet.send(channel, sheet.their_size)

    def _handle(self, message: "Message", now: int) -> None:
        kind, numbers, tail = message
        if kind == messages.STATE:
            self._take_state(numbers, tail, now)
        elif kind == messages.HAVE:
            if self._recovery and numbers[:2] == (self._recovery.id, messages.NOT_WANTED):
                self._end_recovery()
            sheet = find(self._sheets, numbers[0])
            if sheet and self._take_summary(sheet, numbers[1], numbers[2]):
                self._transfer_due = now
        elif kind == messages.INK:
            recovery = self._recovery
            if recovery and recovery.id == numbers[0]:
                if not recovery.take(numbers, tail):
                    recovery.drawing.write(0, b"")
                elif recovery.agreed:
                    self._end_recovery()
                else:
                    self._transfer_due = now
        elif kind == messages.CLOCKS:
            self._offline.take_clocks(tail, now)
        elif kind == messages.LIGHT:
            self.brightness = max(10, min(numbers[0], 100))
            self.number = tail[0] if tail else 0
            pads = min(tail[1], MOST_PADS) if len(tail) > 1 else 0
            self._shared_ink_ms = max(_SHARED_INK_MS, pads * _INK_MS_A_PAD)
        elif kind == messages.CAPTION:
            part = self._caption_part
            if part is not None and numbers == (self._caption_id[1], len(part)):
                self._extend_caption(part + tail)
                self._transfer_due = now

    def _take_summary(self, sheet: Sheet, size: int, checksum: int) -> bool:
        """Notes how much of the drawing the table unit has. True if it should get more at once."""
        before = sheet.their_size
        if size == messages.NOT_WANTED:
            sheet.their_size = sheet.drawing.size
        else:
            sheet.their_size = size if sheet.starts_with(size, checksum) else -1
        return sheet.their_size - max(before, 0) >= messages.CHUNK

    def _take_state(self, numbers: "tuple[int, ...]", tail: bytes, now: int) -> None:
        sheet_id, size, checksum, serial, mode_index, running, language, left, total = numbers[:9]
        if mode_index >= len(messages.MODES) or numbers[9] > messages.CAPTION_LIMIT:
            return
        behind = not self.connected or (self.running and sheet_id != self._sheets[0].id)
        if behind and self._offline.asks_again(now):
            self._status_due, self._stay_until = now, now + _HEARTBEAT_MS
            return
        mode = messages.MODES[mode_index]
        before = (self.connected, self.mode, self.running, self.total_ms, self.language)
        was_cut_off = self.cut_off
        self.connected, self.cut_off = True, False
        self.mode = mode
        self.running = bool(running)
        self.total_ms = total
        self.language = LANGUAGES[language if language < len(LANGUAGES) else 0]
        self._left_ms = min(left, total)
        self._state_at = now
        offline, made = self._offline, []
        restarted = self._channel.their_boot != self._table_boot
        if restarted and offline.may_spoil(self._sheets[0], sheet_id):
            self._spoilt = self._sheets[0]
        if offline.waiting:
            if running and not offline.spans:  # an older table unit, or the message was lost
                offline.spans.append((sheet_id, size, now - (total - left), now))
            made = offline.share_out(self.inked or self.drawing, self._sheets, sheet_id, restarted)
            self._sheets[1:1] = made
            self.changes += 1
        offline.forget()
        if restarted:
            self._offer_again()
        if mode != "free":
            self._turn_to(sheet_id, size, made)
        if mode == "ready":
            self._recovery = None
            if self.drawing.size or was_cut_off:
                self._sheets[0].drawing = Drawing()
                self.changes += 1
        if sheet_id == self._sheets[0].id:
            self._take_summary(self._sheets[0], size, checksum)
        self._take_caption((numbers[9], numbers[10]), tail)
        if serial != self._serial:
            self._serial = serial
            self._status_due = self._transfer_due = now
            self._stay_until = max(self._stay_until, now + _LISTEN_MS)
        if before != (True, mode, self.running, total, self.language):
            self.changes += 1
            self._stay_until = now + (_HEARTBEAT_MS if mode == "answer" else _SETTLE_MS)
        self._asking = self._told_rest = False

    def _offer_again(self) -> None:
        """A table unit that has restarted may lack strokes that it had taken but not yet stored."""
        self._table_boot = self._channel.their_boot
        for sheet in self._sheets:
            sheet.their_size = sheet.drawing.size if sheet is self._spoilt else 0

    def _turn_to(self, sheet_id: int, their_size: int, made: "list[Sheet]") -> None:
        present = self._sheets[0]
        if present.id != NO_SHEET and sheet_id in (present.id, present.number):
            if sheet_id != present.id:
                self._end_recovery()
                present.id = sheet_id
            return
        # A half-fetched sheet is dropped: sending it would overwrite the table's whole one.
        if self._recovery or present.id == NO_SHEET:
            self._sheets.pop(0)
        if self.mode in ("locked", "answer"):
            # An undo may have gone back to a word whose ink the table unit lost in a restart.
            for earlier in self._sheets:
                awaited = sheet_id == earlier.number and earlier is not self._spoilt
                if awaited or (not their_size and earlier.number == sheet_id & 0xFFFF):
                    earlier.id = sheet_id
        sheet = find(self._sheets, sheet_id)
        self._recovery = Sheet(sheet_id) if their_size and (not sheet or sheet in made) else None
        self._sheets = put_first(self._sheets, sheet or Sheet(sheet_id), KEPT_SHEETS + 1)
        self.changes += 1

    def _end_recovery(self) -> None:
        """Puts what the table had before this pad restarted in front of what was drawn since."""
        if self._recovery:
            earlier = self._recovery.drawing
            self._sheets[0].their_size = earlier.size
            earlier.write(earlier.size, self.drawing.read(0, LIMIT - earlier.size))
            self._sheets[0].drawing = earlier
            self._recovery = None
            self._status_due = 0
            self.changes += 1

    def _take_caption(self, caption_id: "tuple[int, int]", start: bytes) -> None:
        if caption_id != self._caption_id:
            self._caption_id = caption_id
            self.caption = _NO_CAPTION
            self.changes += 1
            self._extend_caption(start)

    def _extend_caption(self, part: bytes) -> None:
        size, checksum = self._caption_id
        self._caption_part = part if len(part) < size else None
        if len(part) == size and crc32(part) == checksum:
            self.caption = messages.unpack_caption(part)
            self.changes += 1
