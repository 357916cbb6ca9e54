"""Spreads a view's actions over four buttons. The likeliest is on the right, "More" on the left."""

from collections import namedtuple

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
LINE, MORE, LESS = "line", "more", "less"  # choose a line (held: back), and change its value
TOGGLE = "toggle"  # the view's primary action

HIDE = ("hide", None)  # no action of the view: it closes the word
_PEEK, START = ("peek", None), ("start", None)


def lines(view: "View") -> "list[Action]":
    """The lines that the cursor steps through on a screen of options: the options, then other
    actions.
    """
    others = [a for a in view.actions if a.id not in (MORE, LESS) and a != view.primary]
    others = [action for action in others if action not in view.choices]
    return [action for action in view.actions if action.id == MORE] + others


def mark_of(view: "View", choice: "Action") -> "int | str":
    """What stands for a choice on its button and in the list: its seat, or else a letter."""
    return view.seats.get(choice, chr(65 + view.choices.index(choice)))


def room_for_choices(view: "View") -> int:
    """How many of the four buttons a question's choices are spread over."""
    return 2 if view.primary else 3


def behind_more(row: "Row") -> "list[str]":
    """The labels that pressing "More" would bring up, once or several times."""
    labels, more = [], row[0]
    while more is not None and more.move == OPEN:
        labels += [_name(button) for button in more.inside[1:] if button]
        more = more.inside[0]
    return labels


def _name(button: Button) -> str:
    """A button's name in the list of what "More" offers. Undo's is the line with its icon."""
    return str(button.sign if button.sign[:2] == icons.UNDO + " " else button.label)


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
        return Button(sign, self._kit.say(text), chain, move, ())

    def _plain(self, action: "Action | None", move: str = "") -> "Button | None":
        if action is None:
            return None
        view = self._view
        sign = view.icon_of(action) or (icons.RIGHT if action.id == "next" else icons.PLAY)
        label = self._kit.short_label(action)
        if action in view.choices and view.standings:
            sign, label = (mark_of(view, action),), action.label  # type: ignore[assignment]
            if view.screen == "opening":
                label, move = view.standings[view.seats[action]].name, STAY
        elif action.id == "undo":
            word, step = view.undo_word, view.undoes
            undo = f"{sign} {step if word else self._kit.say('short_undo')}"
            sign, label = (word, undo) if word else (undo, step)
        elif action.id == "peek":
            return self._show(self._only_for(), (_PEEK,))
        elif action.id in ("start", "resume") and view.coming:
            move = ARM
        elif action.id == "game" and not view.options:
            label = self._kit.say("short_continue" if action == view.primary else "short_last_game")
        return Button(sign, label, ((action.id, action.arg),), move, ())

    def _find(self, action_id: str, move: str = "") -> "Button | None":
        return self._plain(self._view.find(action_id), move)

    def _main(self) -> "Button | None":
        """The main button: the view's shortcut, or else its primary action."""
        shortcut = self._view.shortcut
        if shortcut is None:
            return self._plain(self._view.primary)
        label, chain = shortcut
        if chain[-1] == _PEEK:
            return self._show(label, chain)
        starts = chain[-1] == START
        return Button(
            icons.PLAY if starts else icons.CHECK, label, chain, ARM if starts else "", ()
        )

    def _show(self, label: str, chain: "tuple[object, ...]") -> Button:
        return Button(f"{icons.EYE} {self._kit.say('show')}", label, chain, "", ())

    def _only_for(self) -> str:
        view = self._view
        return self._kit.say("picturists" if view.all_play else "only_for", view.artist)

    def _with_rest(self, row: "Row") -> "Row":
        """Fills the row from the left with every action that is not in it yet."""
        placed = [first for button in row if button for first in _firsts(button)]
        rest: Row = []
        view = self._view
        for action in [view.find("redo")] + view.tools + view.actions:
            if action and (action.id, action.arg) not in placed:
                placed.append((action.id, action.arg))
                rest.append(self._narrow(action))
        room = 4 - len(row)
        if len(rest) <= room:
            rest.reverse()
            return rest + [None] * (room - len(rest)) + row
        return [self._more(rest[room - 1 :])] + rest[: room - 1] + row

    def _narrow(self, action: "Action") -> "Button | None":
        """A single-width button for an action.

        "Show word" needs more width to say whom it is for, so it opens a row with a wider button.
        """
        button = self._plain(action)
        if action.id != "peek":
            return button
        inside = (self._own(icons.LEFT, "back", move=BACK), None, button, button)
        return Button(icons.EYE, self._kit.say("short_peek"), (), OPEN, inside)

    def _more(self, rest: "Row") -> Button:
        more = self._own(icons.LEFT, "back", move=BACK)
        for first in range((len(rest) - 1) // 3 * 3, -1, -3):
            page: Row = [more]
            page += rest[first : first + 3] + [None] * 2
            more = Button("…", self._kit.say("more"), (), OPEN, tuple(page[:4]))
        return more

    def _seats(self, room: int) -> "Row":
        """Up to `room` buttons for the view's choices.

        With more choices, each button opens a group.
        """
        seats = [button for button in map(self._plain, self._view.choices) if button]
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
        if view.more_readers:
            go = self._own(icons.RIGHT, "next_reader", HIDE, _PEEK)
        other, left = view.find("other"), None
        if other:
            left = Button(icons.RIGHT, other.label, (HIDE, ("other", None), _PEEK), "", ())
        elif view.find("swap"):
            left = self._own(icons.SWAP, "short_swap", HIDE, ("swap", None), _PEEK)
        return [left, self._own(icons.CROSS, "hide", HIDE), go, go]

    def _chooser(self, cursor: int) -> "Row":
        action = lines(self._view)[cursor]
        middle = [self._plain(action)] * 2
        if action.id == MORE:
            middle = [Button("", "−", (), LESS, ()), Button("", "+", (), MORE, ())]
        first: Row = [self._own("↓ " + self._kit.say("line"), "line_back", move=LINE)]
        return first + middle + [self._plain(self._view.primary)]

    def _on_home(self) -> "Row":
        view = self._view
        return self._with_rest(
            [self._plain(view.find("timer", 30)), self._plain(view.find("timer", 60)), self._main()]
        )

    def _on_timer(self) -> "Row":
        primary = self._view.primary
        assert primary is not None
        toggle = Button(self._view.icon_of(primary), primary.label, (), TOGGLE, ())
        row: Row = [self._own(icons.UNDO, "restart", START, move=STAY), toggle, toggle]
        if self._view.find("stop"):
            return [self._find("home")] + row
        tools = [self._plain(a) for a in self._view.actions if a.id in ("set_timer", "die", "home")]
        return [self._more(tools)] + row

    def _on_read(self) -> "Row":
        view = self._view
        return self._with_rest([self._plain(view.primary or view.find("peek"))] * 2)

    def _on_clock(self) -> "Row":
        tools: Row = [self._plain(action) for action in self._view.tools] + [None] * 2
        main = [self._main()] * 2
        return tools[:2] + main if len(tools) <= 4 else self._with_rest(main)

    def _on_paused(self) -> "Row":
        resume, peek = self._find("resume"), self._find("peek")
        return self._with_rest([peek, peek, resume] if peek else [resume, resume])

    def _on_verdict(self) -> "Row":
        row = self._seats(room_for_choices(self._view))
        return self._with_rest(row + [self._main()] if self._view.primary else row)

    _on_foul = _on_verdict

    def _on_winner(self) -> "Row":
        again = self._own(icons.PLAY, "short_play_again", (self._view.game, None))
        row = self._with_rest([again, self._find("gallery") or again])
        if len(self._view.awards) > 2 and row[0] and row[0].move != OPEN:
            row[0] = self._more(row[:1])  # it also shows the other awards
        return row

    def _on_menu(self) -> "Row":
        return self._with_rest([self._main()])

    def _on_collection(self) -> "Row":
        turn = self._find("next", STAY)
        return [self._find("back"), self._find("previous", STAY), turn, turn]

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


def same_meaning(one: "Button | None", other: "Button | None") -> bool:
    """Whether two buttons do the same. Start and Stop do, so a press works during a refresh."""
    return one == other or bool(one and other and one.move == other.move == TOGGLE)


def _firsts(button: Button) -> "list[object]":
    """The first action of this button, and those of all the buttons that it opens."""
    found, waiting = [], [button]
    while waiting:
        button = waiting.pop()
        found += list(button.chain[:1])
        waiting += [inner for inner in button.inside if inner]
    return found
