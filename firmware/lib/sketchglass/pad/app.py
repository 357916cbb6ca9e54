"""The pad's main loop. Every pass draws ink first; other work has deadlines of its own."""

import gc

from sketchglass import lang
from sketchglass.link.channel import LONG_AGO
from sketchglass.link.pad import PadLink
from sketchglass.pad.canvas import Canvas
from sketchglass.pad.colours import make_inks
from sketchglass.pad.finger import Finger
from sketchglass.pad.overlays import Overlays, usual_hint
from sketchglass.pad.pen import InkRecorder
from sketchglass.pad.power import Power
from sketchglass.store import pairing, room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board

RESTORE_HOLD_MS = 600
PAIR_WARNING_MS = 2000
PAIR_HOLD_MS = 5000

_TOUCH_MS = 5
_RESTING_TOUCH_MS = 20
_RESTING_AFTER_MS = 15000
_CHORES_MS = 50
_LIFTED_MS = 20
_BATTERY_MS = 2000
_NOTICE_MS = 4000
_UNTOUCHED_MS, _WORD_OVER_MS = 5000, 60000
_FAREWELL_MS = 8000
_GOODNIGHTS, _GOODNIGHT_MS = 12, 200  # for longer than the table unit's radio naps
_LANGUAGE_SLOT, _LANGUAGE_TAG = 1, b"L"


def _language_in(slot: "bytes | None") -> str:
    known = slot and slot[:1] == _LANGUAGE_TAG and slot[1] < len(lang.LANGUAGES)
    return lang.LANGUAGES[slot[1] if slot and known else 0]


class PadApp:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self.link = PadLink(board.radio, pairing.on_drive(board.path("/")), board.random)
        self._canvas = Canvas(board.display, make_inks())
        self._overlays = Overlays(board.display, self._canvas, board.path)
        self.pen = InkRecorder(self._canvas)
        self._finger = Finger(self.pen.ink)
        stored = room.read_slot(board.path("/"), _LANGUAGE_SLOT)
        board.report("room", stored is not None)
        self._language = self._stored_language = _language_in(stored)  # until a table unit says
        self._hint_due, self._blank_chores = False, 0
        hint = usual_hint(self._language, self.link.paired)
        board.wake_panel(False)  # its last pause passes while the hint is painted
        self._overlays.hint(*hint)
        board.wake_panel()
        board.display.root_group = self._overlays.group
        board.display.refresh()

        now = board.now()
        self._power = Power(now)
        self._unlocked = True
        self._locks_at: "int | None" = None
        self._touched_at = LONG_AGO
        self._last_touch: "list[tuple[int, int]]" = []
        self._noticed_touch = self._last_touch
        self._pressed_at: "int | None" = None
        self._may_restore = False
        self._seen_changes = 0
        self._link_due = self._chores_due = self._battery_due = now
        self._backlight = -1
        self._told: "list[str]" = []
        self._message: "tuple[str, bool, int] | None" = None
        self._sleeps_at: "int | None" = None
        self._light(self._power.backlight(now, False))

    def step(self, now: int) -> int:
        """One pass. Returns when the next is due."""
        board = self._board
        canvas = self._canvas
        if self._locks_at is not None and now >= self._locks_at:
            self._lock()
        points = board.touches()
        if self._unlocked:
            self._finger.update(points, now)
        if points:
            self._touched_at = now
            self._last_touch = points
        event = board.next_button()
        if event:
            self._button(event[1], now)
        if canvas.busy:
            canvas.step()
        elif self._overlays.busy:
            self._overlays.step()
        if now >= self._link_due:
            trying = self._unlocked or self.link.awaits_start
            inking = self._touched_at if trying else LONG_AGO
            if canvas.busy and self.link.mode != "ready":
                inking = now
            self.link.inked = self.pen.drawing
            board.radio.wait_until = self._touched_at + _LIFTED_MS
            self._link_due = self.link.step(now, inking)
            if self.link.changes != self._seen_changes:
                self._follow_table(now)
        if now >= self._chores_due:
            self._chores(now)
        if canvas.busy:
            return now
        if not points and not self._overlays.prepare():
            canvas.prepare()
        if self._unlocked and now - self._power.used_at < _RESTING_AFTER_MS:
            return now + _TOUCH_MS
        return now + _RESTING_TOUCH_MS

    def settle(self) -> None:
        """Does nothing: the table unit has the drawing, so a restart loses nothing on the pad."""

    def _say(self, key: str, *values: object) -> str:
        return lang.say(self._language, "pad_says_" + key, *values)

    def _show_hint(self) -> None:
        self._overlays.hint(*usual_hint(self._language, self.link.paired))

    def _lock(self) -> None:
        self._unlocked = False
        self._locks_at = None
        self._finger.reset()

    def _follow_table(self, now: int) -> None:
        link = self.link
        self._seen_changes = link.changes
        self.pen.use(None if link.mode == "free" else link.drawing, link.cut_off)
        if link.language and link.language != self._language:
            self._language = link.language
            lang.forget()
            if self.pen.hint_shown:
                self._canvas.wipe()
                self._hint_due = True
        if link.mode != "free":
            self._power.used_at = now
        self._chores_due = now

    def _button(self, pressed: bool, now: int) -> None:
        self._pressed_at = now if pressed else None
        self._may_restore = False
        if not pressed:
            return
        link = self.link
        if link.handshake.status == "searching":
            link.handshake.stop()
        # Once the answer is up the drawing is final, however the band is pulled off.
        elif not self._power.is_dimmed(now) and link.mode != "answer":
            self.pen.erase(now)
            self._may_restore = True
            self._chores_due = now + 2 * _CHORES_MS  # so that they do not slow the wiping
        self._power.used_at = now
        link.wake()

    def _chores(self, now: int) -> None:
        self._chores_due = now + _CHORES_MS
        link, power = self.link, self._power
        left = link.left_ms(now)
        running = link.running and left > 0
        # The pad keeps the time itself, so it locks at the buzzer even if the radio is silent.
        if link.mode == "free" or (link.mode == "draw" and (left or not link.total_ms)):
            self._unlocked = True
            self._locks_at = now + left if running and link.mode == "draw" else None
        elif self._unlocked:
            self._lock()
        # An object that only lies on the touch screen does not keep the pad awake.
        if self._last_touch != self._noticed_touch:
            self._noticed_touch = self._last_touch
            power.used_at = now
            if link.mode == "answer":
                link.wake()
        if running or link.handshake.status == "searching":
            power.used_at = now

        if self._hint_due and not self._canvas.busy:
            self._hint_due = False
            if self.pen.hint_shown:
                self._show_hint()
                self._board.display.refresh()
        power.brightness = link.brightness
        link.touch_works = "touch" not in self._board.faults
        blank = link.mode == "ready" and not self._canvas.busy
        if blank and self._blank_chores == 1:  # the first has taken the last answer away
            gc.collect()  # while the word is read, so that no collection interrupts the drawing
        self._blank_chores = self._blank_chores + 1 if blank else 0
        if not blank:
            self._light(power.backlight(now, False))
        timed = link.mode == "draw" or link.mode == "locked"
        self._overlays.time_bar(left, link.total_ms if timed else 0)
        if not self._canvas.busy:
            away = link.out_of_reach(now)
            guess = link.caption[1] if link.mode == "draw" or away else ""
            if away:
                self._overlays.guess(self._say("out_of_reach"), self._finger.at, True)
            else:
                self._overlays.guess(guess, self._finger.at)
            self._overlays.caption((link.caption[0], "", b"") if guess else link.caption)
            self._overlays.number(link.number if link.mode == "free" or blank else 0)
        countdown = self._hold(now)
        if now >= self._battery_due:
            self._check_battery(now, running)
            self._mind_radio(now)
            self._store_language(now)
        self._show_notice(now, countdown, running)
        self._light(power.backlight(now, blank and not self._overlays.notice_text))

    def _light(self, percent: int) -> None:
        if percent != self._backlight:
            self._backlight = percent
            self._board.backlight(percent)

    def _hold(self, now: int) -> int:
        """Acts on a held button. Returns the seconds until it starts pairing, or 0."""
        if self._pressed_at is None:
            return 0
        held = now - self._pressed_at
        if self._may_restore and held >= RESTORE_HOLD_MS:
            self._may_restore = False
            self.pen.restore(now)
        # A blind artist cannot see the countdown, so a hold never pairs during a game.
        if self.link.mode != "free" or held < PAIR_WARNING_MS:
            return 0
        if held < PAIR_HOLD_MS:
            return (PAIR_HOLD_MS - held + 999) // 1000
        self._pressed_at = None
        self.link.handshake.start(now)
        self._link_due = now
        return 0

    def _store_language(self, now: int) -> None:
        """Stores a changed language. That blocks for 0.1 s, so it waits until nobody is drawing."""
        idle = self.link.mode in ("free", "answer") and now - self._touched_at > _BATTERY_MS
        if idle and self._language != self._stored_language:
            self._stored_language = self._language
            record = _LANGUAGE_TAG + bytes((lang.LANGUAGES.index(self._language),))
            room.write_slot(self._board.path("/"), _LANGUAGE_SLOT, record)

    def _mind_radio(self, now: int) -> None:
        """Restarts the pad if its radio is stuck, but not during a word, as unsent ink would be
        lost.
        """
        if self._board.radio_needs_restart():
            in_play = self.link.mode not in ("free", "ready")
            used_at = self._power.used_at if in_play else self._touched_at
            if now - used_at > (_WORD_OVER_MS if in_play else _UNTOUCHED_MS):
                self._board.restart_for_radio()

    def _check_battery(self, now: int, running: bool) -> None:
        board, power = self._board, self._power
        self._battery_due = now + _BATTERY_MS
        self.link.battery = board.battery()
        on_usb = board.usb_connected()
        power.take_reading(self.link.battery, on_usb)
        if running or not power.empty:
            self._sleeps_at = None
        elif self._sleeps_at is None:
            self._sleeps_at = now + _FAREWELL_MS
            power.used_at = now
        if on_usb:
            return
        if power.is_sleepy(now, self.link.mode != "free") or now >= (self._sleeps_at or now + 1):
            for _ in range(_GOODNIGHTS):
                if board.next_button():  # somebody wants it after all
                    power.used_at = now
                    return
                self.link.say_goodnight()
                board.wait(board.now() + _GOODNIGHT_MS)
            self.link.stop()
            board.sleep()

    def _show_notice(self, now: int, countdown: int, running: bool) -> None:
        handshake, faults = self.link.handshake, self._board.faults
        if self._message and (running or now >= self._message[2]):
            self._message = None
        if handshake.status == "done":
            phrase = "paired" if handshake.saved else "paired_unsaved"
            self._message = (phrase, not handshake.saved, now + _NOTICE_MS)
            handshake.stop()
        elif handshake.status == "failed":
            self._message = ("not_paired", True, now + _NOTICE_MS)
            handshake.stop()
        elif not self._message and not running:
            if "room" in faults:
                self._tell_once("fault_room", now)
            if "gauge" in faults:
                self._tell_once("fault_gauge", now)
            elif self._power.low:
                self._tell_once("battery_low", now)

        if self._sleeps_at is not None:
            self._overlays.notice(self._say("battery_empty"), True)
        elif countdown:
            self._overlays.notice(self._say("keep_holding", countdown))
        elif handshake.status == "searching":
            self._overlays.notice(self._say("searching"))
        elif self._message:
            self._overlays.notice(self._say(self._message[0]), self._message[1])
        elif "touch" in faults:
            self._overlays.notice(self._say("fault_touch"), True)
        else:
            self._overlays.notice("")

    def _tell_once(self, phrase: str, now: int) -> None:
        if phrase not in self._told and not self._message:
            self._told.append(phrase)
            self._message = (phrase, True, now + _NOTICE_MS)
