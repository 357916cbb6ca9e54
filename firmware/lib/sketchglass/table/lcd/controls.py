"""Turns touches, button presses and motion into actions."""

from sketchglass.table import gestures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from sketchglass.boards.base import Board
    from sketchglass.play.evening import Evening
    from sketchglass.play.view import Action, View
    from sketchglass.table.lcd.layout import Target

_TOUCH_POLL_MS, _DOZING_POLL_MS = 20, 60
_DOUBLE_PRESS_MS = 450
_HOLD_MS = 1000
_SLIP = 24  # pixels that a holding finger may stray
_REPEATABLE = ("more", "less", "peek")
FATEFUL = ("peek", "guessed", "nobody", "foul", "tie", "swap")
SECOND_TAP_MS, SECOND_TAP_PX = 1000, 30


def is_fateful(view: "View", action_id: str) -> bool:
    """Whether the action shows the word or ends it, so that a double tap must not land on it."""
    asked = view.screen == "verdict" and any(one.id == action_id for one in view.choices)
    return asked or action_id in FATEFUL


def _covers(target: "Target", point: "tuple[int, int]", slack: int = 0) -> bool:
    _, _, x, y, width, height = target
    return x - slack <= point[0] < x + width + slack and y - slack <= point[1] < y + height + slack


def _holds(target: "Target", points: "list[tuple[int, int]]") -> bool:
    return any(_covers(target, point, _SLIP) for point in points)


class Controls:
    def __init__(
        self, board: "Board", evening: "Evening", felt: "Callable[[Target], object]" = bool
    ) -> None:
        """`felt` is called for each accepted press, before anything slower happens."""
        self._felt = felt
        self.used_at = self.read_at = self.deaf_until = board.now()
        self.asked = ""  # "replay" or "leaf": a tap that only concerns the screen
        self.leaf = 0  # how far the pages or tabs of this screen have been turned
        self.presses = 0  # those that were taken
        self.gestures = gestures.Gestures()
        self._board = board
        self._evening = evening
        self._touching = True  # a finger that is already there is no tap
        self._holding: Target | None = None
        self._pressed_at: int | None = None
        self._last_tap = (0, 0, 0)  # where the screen was last changed by a tap, and when
        self._touch_at = self._motion_at = 0
        self._rests_until = 0  # after a press, at the latest

    def read(self, now: int, targets: "list[Target]", visible: bool) -> int:
        """Reads the input and acts on it.

        `visible` says that the screen with `targets` is on show.
        """
        before, dozing = self._evening.view, self._evening.kit.status.dozing
        visible = visible and not dozing
        self._read_button(now, targets, visible)
        if now < self._rests_until and not (visible or self._holding):
            self._touching = True  # no tap would count, so the time goes to painting
            self.read_at = now
            return now + _TOUCH_POLL_MS
        if now >= self._touch_at:
            self.read_at = now
            self._touch_at = now + (_DOZING_POLL_MS if dozing else _TOUCH_POLL_MS)
            self._read_glass(now, targets, visible and self._evening.view is before)
            if now >= self._motion_at and self._evening.view is before:
                self._motion_at = now + gestures.POLL_MS
                self._read_motion(now)
        return self._touch_at

    def _act(self, action_id: str, arg: "int | str | None", now: int) -> None:
        evening = self._evening
        before, sounds = evening.view, evening.kit.sounds
        deaf_until, self.deaf_until = self.deaf_until, now + _DOUBLE_PRESS_MS
        taken = evening.act(action_id, arg, now)
        self.presses += taken or bool(self.asked)
        if taken and not sounds:
            sounds.append("click")
        chose = before.find(action_id, arg) in before.choices and evening.view.key == before.key
        if not taken or chose or action_id in _REPEATABLE:
            self.deaf_until = deaf_until

    def _gesture(self, action: "Action | None", now: int) -> None:
        self.used_at = now
        if action is not None:
            self._act(action.id, action.arg, now)

    def _read_button(self, now: int, targets: "list[Target]", visible: bool) -> None:
        board, evening = self._board, self._evening
        while event := board.next_button():
            _, pressed, when = event
            self.used_at, self._pressed_at = now, when if pressed else None
            if pressed and visible and when >= self.deaf_until:
                primary = evening.view.primary
                if primary is None:
                    evening.kit.sounds.append("refuse")
                for target in targets:
                    if primary and target[0] == primary.id and target[1] == primary.arg:
                        self._felt(target)
                self._gesture(primary, now)
                self._rests_until = self.deaf_until
        if self._pressed_at is not None and now - self._pressed_at >= _HOLD_MS:
            self._pressed_at = None
            if "touch" in board.faults:
                self._gesture(evening.view.on_hold, now)

    def _read_glass(self, now: int, targets: "list[Target]", visible: bool) -> None:
        points = self._board.touches()
        held = self._holding
        if held is not None and not _holds(held, points):
            self._holding, self.used_at = None, now
            self._evening.release(now)
        if points and not self._touching:
            self.used_at = now
            if visible and now >= self.deaf_until:
                self._tap(points[0], targets, now)
        self._touching = bool(points)

    def _tap(self, point: "tuple[int, int]", targets: "list[Target]", now: int) -> None:
        for target in targets:
            if _covers(target, point):
                x, y, at = self._last_tap
                near = max(abs(point[0] - x), abs(point[1] - y)) <= SECOND_TAP_PX
                view = self._evening.view
                if near and now - at < SECOND_TAP_MS and is_fateful(view, target[0]):
                    return
                self._felt(target)
                if target[0] == "peek":
                    self._holding = target
                self.asked = target[0] if target[0] in ("replay", "leaf") else ""
                if self.asked == "leaf":
                    self.leaf += int(target[1] or 1)
                self._act(target[0], target[1], now)
                if self._evening.view.key != view.key:
                    self._last_tap, self._rests_until = point + (now,), self.deaf_until
                return

    def _read_motion(self, now: int) -> None:
        gesture = self.gestures.feed(self._board.gravity(), now)
        if self.gestures.moved:
            self.used_at = now
        if not gesture:
            return
        view = self._evening.view
        # The hourglass on its own also starts afresh when it is turned slowly, by way of its side.
        slowly = gesture == "flip" and view.screen == "timer" and self.gestures.rolled
        if gesture == "turn" or slowly:  # never a slip, and quickest right after the buzzer
            self._gesture(view.on_turn, now)
        elif gesture == "side":
            self._gesture(view.on_side, now)
        elif gesture != "shake":
            self._gesture(view.on_stand, now)
        elif now >= self.deaf_until:
            self._gesture(view.on_shake, now)
