"""Turns the glass, the button and motion into actions."""

from sketchglass.table import gestures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board
    from sketchglass.play.evening import Evening
    from sketchglass.play.view import Action
    from sketchglass.table.lcd.layout import Target

_TOUCH_POLL_MS = 20
_DOUBLE_PRESS_MS = 450
# Whoever was reaching for "Guessed!" at the buzzer must not hit "Nobody" instead.
AFTER_BUZZER_MS = 1500
_HOLD_MS = 1000
_SLIP = 24  # pixels that a holding finger may stray
_REPEATABLE = ("more", "less", "players", "picturist", "peek")


def _covers(target: "Target", point: "tuple[int, int]", slack: int = 0) -> bool:
    _, _, x, y, width, height = target
    return x - slack <= point[0] < x + width + slack and y - slack <= point[1] < y + height + slack


def _holds(target: "Target", points: "list[tuple[int, int]]") -> bool:
    return any(_covers(target, point, _SLIP) for point in points)


class Controls:
    def __init__(self, board: "Board", evening: "Evening") -> None:
        self.used_at = self.deaf_until = board.now()
        self.replay_asked = False
        self.gestures = gestures.Gestures()
        self._board = board
        self._evening = evening
        self._touching = True  # a finger that is already there is no tap
        self._holding: Target | None = None
        self._pressed_at: int | None = None
        self._touch_at = self._motion_at = 0

    def read(self, now: int, targets: "list[Target]", visible: bool) -> int:
        """`visible` says that the glass shows the screen that `targets` belong to."""
        before = self._evening.view
        self._read_button(now, visible)
        if now >= self._touch_at:
            self._touch_at = now + _TOUCH_POLL_MS
            self._read_glass(now, targets, visible and self._evening.view is before)
            if now >= self._motion_at:
                self._motion_at = now + gestures.POLL_MS
                self._read_motion(now)
        return self._touch_at

    def _act(self, action_id: str, arg: "int | str | None", now: int) -> None:
        sounds = self._evening.kit.sounds
        if self._evening.act(action_id, arg, now):
            if not sounds:
                sounds.append("click")
            if action_id not in _REPEATABLE:
                self.deaf_until = now + _DOUBLE_PRESS_MS

    def _gesture(self, action: "Action | None", now: int) -> None:
        self.used_at = now
        if action is not None:
            self._act(action.id, action.arg, now)

    def _read_button(self, now: int, visible: bool) -> None:
        board, evening = self._board, self._evening
        while event := board.next_button():
            _, pressed, when = event
            self.used_at, self._pressed_at = now, when if pressed else None
            if pressed and visible and when >= self.deaf_until:
                if evening.view.primary is None:
                    evening.kit.sounds.append("refuse")
                self._gesture(evening.view.primary, now)
        if self._pressed_at is not None and now - self._pressed_at >= _HOLD_MS:
            self._pressed_at = None
            if "touch" in board.faults:
                self._gesture(evening.view.on_hold, now)

    def _read_glass(self, now: int, targets: "list[Target]", visible: bool) -> None:
        points = self._board.touches()
        held = self._holding
        if held is not None and not _holds(held, points):
            self._holding = None
            self._evening.release(now)
        if points and not self._touching:
            self.used_at = now
            if visible and now >= self.deaf_until:
                self._tap(points[0], targets, now)
        self._touching = bool(points)

    def _tap(self, point: "tuple[int, int]", targets: "list[Target]", now: int) -> None:
        for target in targets:
            if _covers(target, point):
                if target[0] == "peek":
                    self._holding = target
                self.replay_asked = target[0] == "replay"
                self._act(target[0], target[1], now)
                return

    def _read_motion(self, now: int) -> None:
        gesture = self.gestures.feed(self._board.gravity(), now)
        if gesture == "turn":  # never a slip, and quickest right after the buzzer
            self._gesture(self._evening.view.on_turn, now)
        elif gesture == "shake" and now >= self.deaf_until:
            self._gesture(self._evening.view.on_shake, now)
