"""Spreads a view's actions over four buttons. The likeliest is on the right, "More" on the left."""

from collections import namedtuple

from sketchglass.table.eink.texts import say
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    from sketchglass.play.kit import Kit
    from sketchglass.play.view import Action, View

    Item = TypeVar("Item")
    Row = list["Button | None"]

# `sign` (an icon, or seats or teams) is printed over `label`. A press carries out the
# (action_id, arg) pairs of `chain`, then `move`. Equal neighbours make one wide button.
Button = namedtuple("Button", ("sign", "label", "chain", "move", "inside"))

OPEN = "open"  # the four buttons become `inside`
BACK = "back"
ARM = "arm"  # the chain's last action waits until the hourglass can be seen
STAY = "stay"  # the buttons keep their meaning, so presses may add up
LINE, MORE, LESS = "line", "more", "less"  # choose a line, and change its value
TOGGLE = "toggle"  # the view's primary action

HIDE = ("hide", None)  # no action of the view: it closes the word
_PEEK, _NEXT, START = ("peek", None), ("next", None), ("start", None)

_SIGNS = {
    "back": icons.CHECK,
    "cancel": icons.CROSS,
    "die": icons.DIE,
    "end_game": icons.TROPHY,
    "forehead": icons.HEAD,
    "foul": icons.FLAG,
    "gallery": icons.PICTURE,
    "guessed": icons.CHECK,
    "home": icons.HOME,
    "keep": icons.PICTURE,
    "menu": icons.MENU,
    "next": icons.RIGHT,
    "nobody": icons.CROSS,
    "pairing": icons.LINK,
    "pause": icons.PAUSE,
    "peek": icons.EYE,
    "previous": icons.LEFT,
    "roll": icons.DIE,
    "self_test": icons.GEAR,
    "set_timer": icons.HOURGLASS,
    "settings": icons.GEAR,
    "stop": icons.CHECK,
    "swap": icons.SWAP,
    "teams": icons.TEAM,
    "tie": "=",
    "timer": icons.HOURGLASS,
    "undo": icons.UNDO,
}
_SHORTER = ("peek", "swap", "home", "settings", "undo")


def lines(view: "View") -> "list[Action]":
    """What the cursor of a chooser steps through: its options, then its other actions."""
    others = [a for a in view.actions if a.id not in (MORE, LESS, "players") and a != view.primary]
    return [action for action in view.actions if action.id == MORE] + others


def behind_more(row: "Row") -> "list[str]":
    """The labels that pressing "More" would bring up, once or several times."""
    labels, more = [], row[0]
    while more is not None and more.move == OPEN:
        labels += [button.label for button in more.inside[1:] if button]
        more = more.inside[0]
    return labels


class Buttons:
    """Makes the rows of buttons for one view."""

    def __init__(self, view: "View", kit: "Kit") -> None:
        self._view = view
        self._kit = kit

    def row(self, screen: str, cursor: int) -> "Row":
        view = self._view
        if view.secret:
            return self._secret()
        if view.options:
            return self._chooser(cursor)
        special = getattr(self, "_on_" + screen, None)
        row: Row = special() if special else self._with_rest([self._main()] * 2)
        return row

    def _own(self, sign: str, text: str, *chain: object, move: str = "") -> Button:
        return Button(sign, say(self._kit, text), chain, move, ())

    def _plain(self, action: "Action | None", move: str = "") -> "Button | None":
        if action is None:
            return None
        sign, label = _SIGNS.get(action.id, icons.PLAY), action.label
        if action.id in ("guessed", "foul", "picturist") and action.arg is not None:
            sign = (action.arg,)  # type: ignore[assignment]
        if action.id == "picturist":
            label, move = self._kit.team(action.arg), STAY
        elif action.id == "settings" and self._view.screen == "pairing":
            sign = icons.LEFT
        elif action.id == "game":
            label = say(self._kit, "continue" if action == self._view.primary else "last_game")
        elif action.id in _SHORTER:
            label = say(self._kit, action.id)
        return Button(sign, label, ((action.id, action.arg),), move, ())

    def _find(self, action_id: str, move: str = "") -> "Button | None":
        return self._plain(self._view.find(action_id), move)

    def _all(self, action_id: str) -> "list[Button]":
        found = [self._plain(action) for action in self._view.actions if action.id == action_id]
        return [button for button in found if button and isinstance(button.sign, tuple)]

    def _main(self) -> "Button | None":
        """The primary action. If a word comes next, it is shown too, to the artist named."""
        view = self._view
        if view.artist and view.find("next") and view.category != "AP":
            return self._show(*([_NEXT] * (2 if view.turn_ends else 1)))
        return self._plain(view.primary)

    def _show(self, *before: object) -> Button:
        view, kit = self._view, self._kit
        everybody = view.all_play and not before
        label = say(kit, "picturists") if everybody else say(kit, "only_for", view.artist)
        return Button(f"{icons.EYE} {say(kit, 'show')}", label, before + (_PEEK,), "", ())

    def _with_rest(self, row: "Row") -> "Row":
        """Fills the row from the left with every action that is not in it yet."""
        placed = [first for button in row if button for first in _firsts(button)]
        rest: Row = []
        for action in self._view.actions:
            if (action.id, action.arg) not in placed:
                placed.append((action.id, action.arg))
                rest.append(self._plain(action))
        room = 4 - len(row)
        if len(rest) <= room:
            rest.reverse()
            return rest + [None] * (room - len(rest)) + row
        return [self._more(rest[room - 1 :])] + rest[: room - 1] + row

    def _more(self, rest: "Row") -> Button:
        more = self._own(icons.LEFT, "back", move=BACK)
        for first in range((len(rest) - 1) // 3 * 3, -1, -3):
            page: Row = [more]
            page += rest[first : first + 3] + [None] * 2
            more = Button("…", say(self._kit, "more"), (), OPEN, tuple(page[:4]))
        return more

    def _seats(self, seats: "list[Button]", room: int) -> "Row":
        """Where there are too many, a button stands for several and opens them."""
        row: Row = []
        for part in split(seats, room):
            inside: Row = [self._own(icons.LEFT, "back", move=BACK)]
            for few in split(part, 3):
                inside.append(_group(few, inside[:1] + list(few)))
            row.append(_group(part, inside))
        return row

    def _secret(self) -> "Row":
        view = self._view
        start = ("resume", None) if view.screen == "paused" else START
        go = self._own(icons.PLAY, "hide_and", HIDE, start, move=ARM)
        swap = self._own(icons.SWAP, "swap", HIDE, ("swap", None), _PEEK)
        return [swap if view.find("swap") else None, self._own(icons.CROSS, "hide", HIDE), go, go]

    def _chooser(self, cursor: int) -> "Row":
        action = lines(self._view)[cursor]
        middle = [self._plain(action)] * 2
        if action.id == MORE:
            middle = [Button("", "−", (), LESS, ()), Button("", "+", (), MORE, ())]
        first: Row = [self._own("↓", "line", move=LINE)]
        return first + middle + [self._plain(self._view.primary)]

    def _on_home(self) -> "Row":
        view = self._view
        return self._with_rest(
            [self._plain(view.find("timer", 30)), self._plain(view.find("timer", 60)), self._main()]
        )

    def _on_timer(self) -> "Row":
        toggle = self._own(icons.HOURGLASS, "start_stop", move=TOGGLE)
        row: Row = [self._own(icons.UNDO, "restart", START, move=STAY), toggle, toggle]
        if self._view.find("stop"):
            return [self._find("home")] + row
        tools = [self._plain(a) for a in self._view.actions if a.id in ("set_timer", "die", "home")]
        return [self._more(tools)] + row

    def _on_read(self) -> "Row":
        view = self._view
        if view.primary is None:
            return self._with_rest([self._show()] * 2)
        start = self._own(icons.PLAY, "start", START, move=ARM)
        if not view.coming_initial:
            start = self._own(f"{icons.PLAY} {start.label}", "then_got_it", START)
        return self._with_rest([start, start])

    def _on_clock(self) -> "Row":
        view = self._view
        chain: list[object] = [("stop", None)]
        if view.game == "teams" and not view.all_play:
            chain.append(("guessed", view.who))
        stop = self._own(icons.CHECK, "got_it", *chain)
        pause = self._own(icons.PAUSE, "pause", ("pause", None))
        return [pause, self._own(icons.FLAG, "foul", ("foul", None)), stop, stop]

    def _on_paused(self) -> "Row":
        return self._with_rest([self._find("resume", ARM)] * 2)

    def _on_verdict(self) -> "Row":
        view = self._view
        if view.primary is None:
            return self._with_rest(self._seats(self._all("guessed"), 3))
        last = self._plain(view.primary)
        if view.attempt == 1 and not view.word:
            last = self._own(icons.PLAY, "second_try", ("nobody", None), START, move=ARM)
        return self._with_rest(self._seats(self._all("guessed"), 2) + [last])

    def _on_foul(self) -> "Row":
        return self._with_rest(self._seats(self._all("foul"), 3))

    def _on_result(self) -> "Row":
        main = self._main()
        if self._view.turn_ends and self._view.artist:
            return self._with_rest([self._find("next"), main, main])
        return self._with_rest([main, main])

    def _on_winner(self) -> "Row":
        again = self._own(icons.PLAY, "play_again", (self._view.game, None))
        return self._with_rest([again, self._find("gallery") or again])

    def _on_menu(self) -> "Row":
        return self._with_rest([self._main()])

    def _on_gallery(self) -> "Row":
        back = self._own(icons.TROPHY, "back", ("game", None))
        return [back, self._find("keep"), self._find("previous", STAY), self._find("next", STAY)]


def split(buttons: "list[Item]", most: int) -> "list[list[Item]]":
    count = min(most, len(buttons))
    return [
        buttons[part * len(buttons) // count : (part + 1) * len(buttons) // count]
        for part in range(count)
    ]


def _group(members: "list[Button]", inside: "Row") -> Button:
    if len(members) == 1:
        return members[0]
    seats = tuple(member.sign[0] for member in members)
    return Button(seats, "…", (), OPEN, tuple((inside + [None] * 2)[:4]))


def _firsts(button: Button) -> "list[object]":
    """The first action of this button, or of all that it opens."""
    found, waiting = [], [button]
    while waiting:
        button = waiting.pop()
        found += list(button.chain[:1])
        waiting += [inner for inner in button.inside if inner]
    return found
