"""The table unit's end of the link: it repeats the pad's state and collects the strokes."""

import struct
from binascii import crc32

from sketchglass.battery import PAD_BRIGHTNESS
from sketchglass.lang import LANGUAGES
from sketchglass.link import messages
from sketchglass.link.channel import LONG_AGO, Channel
from sketchglass.link.handshake import Handshake
from sketchglass.link.messages import CHUNK, PadState
from sketchglass.link.sheets import NO_SHEET, Sheet, find, put_first
from sketchglass.store.drawing import Drawing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.link.channel import Radio, Random, Store
    from sketchglass.link.messages import Message
    from sketchglass.store.album import Album

_POLL_MS = 25
_OFF_POLL_MS = 1000
_HEARTBEAT_MS = 500
_INSIST_MS = 1000  # for so long a change is repeated at every poll, until the pad confirms it
_LOST_MS = 5000
_OUT_OF_STEP_MS = 1500  # without a confirmation: the pad may have missed a clock's start or stop
_LINGER_MS = 3000  # the radio stays on this much longer, for the last state and the last strokes
# A pad that is alone calls every 1.3 s. For one that stays silent, the radio comes on only now
# and then.
_LOOK_MS = 1500
_GIVE_UP_MS = 90_000
_LOOK_EVERY_MS = 5000


class TableLink:
    """The table unit's link to one pad. If `gallery` is set, late strokes are passed on to it."""

    def __init__(self, radio: "Radio", pairing_path: "Store", random: "Random") -> None:
        self.connected = False
        self.missing = ""  # "asleep", "lost" or "absent", once that is certain
        self.brightness = PAD_BRIGHTNESS  # for the pad's display
        self.number = 0  # for the pad to show, from 1; 0 for none
        self.pad_count = 0  # the more there are, the less often each sends its ink
        self.may_repeat = True  # or a state goes out only when it is new or asked for
        self.nap_until = LONG_AGO
        self._tells_light = False
        self.pad_battery: "tuple[int, int] | None" = None
        self.pad_touch_works = True
        self.restarted = False  # the pad has said so since this was last cleared
        self.gallery: "Album | None" = None
        self._channel = Channel(radio, pairing_path, random)
        self._handshake = Handshake(self._channel, random, False)
        self._handler = self._handle  # binding a method allocates, so it is done once
        self._wanted = False
        self._wanted_at = self._shown_at = self._sent_at = self.heard_at = LONG_AGO
        self._looked_at = self._confirmed_at = LONG_AGO
        self._missed_at = 0
        self._sought_at = 0  # since when the pad has been wanted
        self._state = PadState("free")
        self._caption = self._caption_start = b""
        self._caption_checksum = 0
        self._serial = 0
        self.confirmed = False  # the pad has the present state
        self.pad_listens = False  # in this state, the pad's radio does not rest
        self._asked = False
        self.sheets = [Sheet(NO_SHEET)]  # the present word's is first
        self._uses = 0
        self._late: "list[Sheet]" = []
        self._quiet = False

    @property
    def paired(self) -> bool:
        return self._channel.stored is not None or self._channel.tried is not None

    @property
    def stored(self) -> bool:
        """Whether a pairing is stored.

        Unlike `paired`, it is False until the pad has confirmed it.
        """
        return self._channel.stored is not None

    def knows(self, address: bytes) -> bool:
        channel = self._channel
        return any(peer and peer[0] == address for peer in (channel.stored, channel.tried))

    def forget(self) -> None:
        self._channel.forget()
        self.heard_at, self.missing = LONG_AGO, ""

    @property
    def pairing(self) -> "str | None":
        return self._handshake.status

    @property
    def pairing_saved(self) -> bool:
        return self._handshake.saved

    @property
    def drawing(self) -> "Drawing":
        return self.sheets[0].drawing

    def drawing_of(self, number: int) -> "Drawing":
        """The drawing of the word with this number, or a blank one if the link does not have it."""
        sheet = self.sheet_of(number)
        return sheet.drawing if sheet else Drawing()

    def sheet_of(self, number: int) -> "Sheet | None":
        for sheet in self.sheets:
            if sheet.number == number:
                return sheet
        return None

    def unheard_word(self) -> int:
        """The number of the first word that the pad was to draw since it was last heard, or -1."""
        if self.heard_at == LONG_AGO:
            return -1
        number = self.sheets[0].number if self._state.takes_ink else -1
        for sheet in self.sheets:
            if sheet.ended_at >= self.heard_at:  # what is heard in the same pass was sent before
                number = sheet.number
        return number

    def size_of(self, number: int) -> int:
        """The size of the present drawing, if it is that word's. Else 0."""
        sheet = self.sheets[0]
        return sheet.drawing.size if sheet.id & 0xFFFF == number else 0

    @property
    def drawing_complete(self) -> bool:
        return self.confirmed and self.sheets[0].agreed

    def want_radio(self, wanted: bool) -> None:
        self._wanted = wanted

    def start_pairing(self, now: int) -> None:
        self._handshake.start(now)
        self.heard_at = LONG_AGO

    def cancel_pairing(self) -> None:
        """Stops pairing, and clears a result of "done" or "failed"."""
        self._handshake.stop()

    def show(self, state: PadState, now: int) -> None:
        if self._state.takes_ink:
            self.sheets[0].ended_at = now
        if state.mode != "free":
            self._turn_to(state.drawing & 0xFFFF, state.mode in ("locked", "answer"), state.place)
            self.sheets[0].place = state.place
        sheet = self.sheets[0]
        if state.mode == "ready":
            sheet.drawing.write(0, b"")
            sheet.began_at = None
        elif state.mode == "draw" and sheet.began_at is None:
            sheet.began_at = now - (state.total_ms - state.left_ms)
        if state.mode != self._state.mode:
            self._looked_at = now
        if self.number:
            self._drop_earlier_ink()
        self._state, self.pad_listens = state, state.mode not in ("free", "answer")
        self._caption = messages.pack_caption(state)
        self._caption_start, self._caption_checksum = self._caption[:CHUNK], crc32(self._caption)
        self._shown_at = now
        self._sent_at = self.nap_until = LONG_AGO
        self._serial = (self._serial + 1) & 0xFF
        self.confirmed = False

    def _drop_earlier_ink(self) -> None:
        """Frees memory among several pads. After an undo, the pad sends the drawing again."""
        for sheet in self.sheets[1:]:
            if sheet.agreed and sheet.their_size and sheet not in self._late:
                sheet.drawing, sheet.their_size = Drawing(), 0

    def _turn_to(self, number: int, may_turn_back: bool, place: int) -> None:
        if self.sheets[0].id == NO_SHEET:
            # Use 0 tells the pad that this unit has restarted: a sheet of that number carries on.
            self.sheets = [Sheet(number)]
        elif self.sheets[0].number != number:
            self._uses = self._uses % 254 + 1
            sheet = (may_turn_back and self.sheet_of(number)) or Sheet(self._uses << 16 | number)
            self.sheets = put_first(self.sheets, sheet)
            # An undo can go back further than the sheets do, above all after a restart.
            if may_turn_back and not sheet.drawing.size and self.gallery:
                picture = self.gallery.find(number | place << 16)
                sheet.drawing = picture.drawing.copy() if picture else sheet.drawing

    def step(self, now: int, quiet: bool = False) -> int:
        """Returns when to call again. While `quiet`, nothing is sent and nothing slow is done."""
        channel = self._channel
        searching = self.pairing == "searching"
        if searching:
            self.missing, self._sought_at = "", now
        if searching or (self._wanted and self.paired):
            if now - self._wanted_at >= _LINGER_MS:
                self._sought_at = self._looked_at = now
            self._wanted_at = now
        in_use = now - self._wanted_at < _LINGER_MS
        if in_use and self.missing and not searching:
            in_use = self._looks(now)
        napping = in_use and now < self.nap_until and not (searching or self._late)
        if not quiet:
            channel.power(in_use and not napping)
        if channel.is_on:
            self._quiet = quiet
            channel.receive(now, self._handler, quiet)
        self.connected = (channel.is_on or in_use) and now - self.heard_at < _LOST_MS
        if not self.connected:
            self.pad_battery, self.pad_touch_works = None, True
            if channel.is_on and not self.missing and now - self._sought_at >= _LOST_MS:
                # If it went while nobody was listening, it may as well have fallen asleep.
                self.missing = "lost" if self.heard_at >= self._sought_at else "absent"
                self._missed_at = now
        if quiet:
            return now + _POLL_MS
        if not channel.is_on:
            return self.nap_until if napping else now + _OFF_POLL_MS
        if searching:
            self._handshake.step(now)
            return now + _POLL_MS
        if not self._state.running:
            channel.try_both(now)
        insisting = not self.confirmed and now - self._shown_at < _INSIST_MS
        due = now - self._sent_at >= (_POLL_MS if insisting else _HEARTBEAT_MS)
        new = self._sent_at == LONG_AGO and self.connected
        if self._asked or new or (due and self.may_repeat):
            self._send_state(now)
        while self._late and not self._state.running:
            sheet = self._late.pop()
            if self.gallery and sheet.drawing.size and sheet.place >= 0:
                self.gallery.update(sheet.number | sheet.place << 16, sheet.drawing)
        return now + _POLL_MS

    def _looks(self, now: int) -> bool:
        """Whether to listen for a pad that is missing."""
        # Starting the radio blocks and would stop the sand, so it stays on while the clock runs.
        if self._channel.tried or self._state.running:
            return True
        if self.missing != "asleep" and now - self._missed_at < _GIVE_UP_MS:
            return True
        if now - self._looked_at >= _LOOK_EVERY_MS:
            self._looked_at = now
        return now - self._looked_at < _LOOK_MS

    def _send_state(self, now: int) -> None:
        state = self._state
        if not self.confirmed and now - self._confirmed_at > _OUT_OF_STEP_MS:
            self._send_clocks(now)
        left = state.left_ms - (now - self._shown_at if state.running else 0)
        sheet = self.sheets[0]
        numbers = (
            sheet.id,
            sheet.drawing.size,
            sheet.drawing.checksum(sheet.drawing.size),
            self._serial,
            messages.MODES.index(state.mode),
            int(state.running),
            LANGUAGES.index(state.language),
            max(left, 0),
            state.total_ms,
            len(self._caption),
            self._caption_checksum,
        )
        self._channel.send(messages.STATE, numbers, self._caption_start)
        if self.number or self.brightness != PAD_BRIGHTNESS:
            self._tells_light = True
        if self._tells_light and not state.running and (self.confirmed or self._asked):
            tail = bytes((self.number, self.pad_count))
            self._channel.send(messages.LIGHT, (self.brightness,), tail)
        self._sent_at = now
        self._asked = False

    def _send_clocks(self, now: int) -> None:
        """Tells a pad that was out of reach when each recent word was being drawn."""
        spans = b""
        for sheet in self.sheets:
            if sheet.began_at is not None:
                drawing = sheet is self.sheets[0] and self._state.takes_ink
                ago = (max(0, now - sheet.began_at), 0 if drawing else max(0, now - sheet.ended_at))
                spans += struct.pack(messages.SPAN, sheet.id, sheet.drawing.size, *ago)
        if spans:
            self._channel.send(messages.CLOCKS, (), spans)

    def _handle(self, message: "Message", now: int) -> None:
        kind, numbers, tail = message
        if kind == messages.STATUS:
            self.pad_touch_works = not tail.startswith(messages.NO_TOUCH)
            self._take_status(numbers, now)
        elif kind == messages.STARTED:
            self.restarted = True
        elif kind == messages.INK:
            if self.confirmed and not self.missing:  # it stands in for a STATUS
                self.heard_at = self._confirmed_at = now
            self._take_ink(numbers, tail)
        elif self._quiet:
            return
        elif kind == messages.WANT_INK:
            sheet = find(self.sheets, numbers[0])
            if sheet:
                sheet.send(self._channel, numbers[1])
            else:
                self._channel.send(messages.HAVE, (numbers[0], messages.NOT_WANTED, 0))
        elif kind == messages.WANT_CAPTION and numbers[0] == self._caption_checksum:
            offset = numbers[1]
            self._channel.send(messages.CAPTION, numbers, self._caption[offset : offset + CHUNK])

    def _take_status(self, numbers: "tuple[int, ...]", now: int) -> None:
        sheet_id, size, checksum, serial, wish, millivolts, percent = numbers
        if wish == messages.SLEEPING:
            self.heard_at, self.missing = LONG_AGO, "asleep"
            return
        self.heard_at, self.missing = now, ""
        self.pad_battery = (millivolts, percent) if percent <= 100 else None
        sheet = self.sheets[0]
        if sheet_id == sheet.id:
            sheet.their_size = size if sheet.starts_with(size, checksum) else -1
        self.confirmed = serial == self._serial and (
            sheet_id == sheet.id or self._state.mode == "free"
        )
        if self.confirmed:
            self._confirmed_at = now
        if wish == messages.ASKING or not self.confirmed:
            self._asked = True
        elif wish == messages.RESTING and self._state.mode == "answer" and sheet.agreed:
            self.nap_until = now + messages.TABLE_NAP_MS

    def _take_ink(self, numbers: "tuple[int, ...]", events: bytes) -> None:
        # A sheet from before this unit restarted has only its number here.
        sheet = find(self.sheets, numbers[0]) or find(self.sheets, numbers[0] & 0xFFFF)
        if sheet:
            drawing = sheet.drawing
            size, revision = drawing.size, drawing.revision
            sheet.take(numbers, events)
            reply = (numbers[0], drawing.size, drawing.checksum(drawing.size))
            if (drawing.size != size or drawing.revision != revision) and sheet not in self._late:
                self._note_late(sheet)
        else:
            reply = (numbers[0], messages.NOT_WANTED, 0)
        if not self._quiet:
            self._channel.send(messages.HAVE, reply)

    def _note_late(self, sheet: Sheet) -> None:
        # A function with a comprehension allocates whenever it is called, so this one is apart.
        self._late = [other for other in self._late if other in self.sheets] + [sheet]
