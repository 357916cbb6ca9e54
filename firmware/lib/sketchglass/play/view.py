"""Plain data that says what to show and which actions are on offer. Screens only draw it."""

from collections import namedtuple

from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sketchglass.play.countdown import Countdown
    from sketchglass.store.album import Picture
    from sketchglass.store.deck import Term

Action = namedtuple("Action", ("id", "arg", "label"))
# Changed by the actions "more" and "less", with its name as their argument.
Option = namedtuple("Option", ("name", "label", "value"))
# A player with chips, or a team with its square. `gained` is this turn's chips or the last move.
Standing = namedtuple("Standing", ("number", "name", "total", "gained", "winner"))
# Several (action_id, arg) pairs as one press, for a display that is slow to show each step.
Shortcut = namedtuple("Shortcut", ("label", "chain"))

ICONS = {
    "back": icons.CHECK,
    "begin": icons.PLAY,
    "cancel": icons.CROSS,
    "die": icons.DIE,
    "end_game": icons.TROPHY,
    "foul": icons.FLAG,
    "gallery": icons.PICTURE,
    "game": icons.PLAY,
    "home": icons.HOME,
    "keep": icons.CHECK,
    "menu": icons.MENU,
    "nobody": icons.CROSS,
    "other": icons.RIGHT,
    "pairing": icons.LINK,
    "pause": icons.PAUSE,
    "peek": icons.EYE,
    "previous": icons.LEFT,
    "redo": icons.REDO,
    "resume": icons.PLAY,
    "roll": icons.DIE,
    "self_test": icons.GEAR,
    "set_timer": icons.HOURGLASS,
    "settings": icons.GEAR,
    "start": icons.PLAY,
    "stop": icons.CHECK,
    "swap": icons.SWAP,
    "tie": "=",
    "timer": icons.HOURGLASS,
    "undo": icons.UNDO,
    "use_deck": icons.PLAY,
}


class View:
    """What is not set has the value given here, which saves time and memory on the board."""

    # These must never leave the unit. All the rest is public.
    SECRET = ("secret", "secret_card", "coming_initial")
    secret = ""  # the word, only while it is held open
    secret_card: "Term | None" = None
    coming_initial = ""  # to be shown no sooner than the clock starts

    # The action, if any, of the big button, of holding it, of a turn-over and of a shake.
    primary: "Action | None" = None
    on_hold: "Action | None" = None
    on_turn: "Action | None" = None
    on_shake: "Action | None" = None
    shortcut: "Shortcut | None" = None
    # The chain for "Guessed!" where only one verdict can follow. It is known before the start.
    on_guessed: "tuple[tuple[str, int | None], ...]" = ()
    next_reading: "Action | None" = None  # opens the word for the next reader
    own_icons: "dict[str, str] | None" = None  # for actions that ICONS does not know

    caption = ""  # where the game stands
    brief = ""  # the hint for a small display, where it differs
    tip = ""  # worth showing if there is room and no notice
    undoes = ""  # in a word, what Undo would take back
    undone = ""  # as a sentence, what it has just taken back
    icon = ""  # of a message
    game = ""  # its id
    number = 0  # words dealt in this game; in a set-up, the head count
    attempt = 0
    who: "int | None" = None  # the seat or team that the title is about
    artist = ""  # who draws the word in play, or else the next one if that is settled
    who_draws = ""  # as a sentence
    task = ""  # which try, or what kind of word
    readers: "Sequence[str]" = []  # those who read this word, in order
    reader_waits = False  # one of them has yet to read it
    more_readers = False  # and others after that one
    timed_reading = False  # the screen calls `Evening.word_visible` once the word is up
    reading: "Countdown | None" = None  # the time left to read it
    word = ""  # only once it is public
    card: "Term | None" = None
    initial = ""
    guesses: "Sequence[str]" = ()  # the kit's own; the last is shown large
    cheers = False  # the title is something to celebrate
    outcome = ""  # "guessed", "missed", "foul" or "tie"; or how the pairing stands
    clock: "Countdown | None" = None
    track: "tuple[str, ...]" = ()
    category = ""
    category_name = ""
    all_play = False
    judged = True  # the clock offers "Guessed!" and "Foul"
    on_pad = False  # this word is drawn on the pad
    die = 0
    rolls: "Sequence[list[int]]" = []  # each team's opening rolls
    lineups: "Sequence[list[str]]" = []  # each team's seat numbers
    picture: "Picture | None" = None

    def __init__(self, screen: str, title: str = "", hint: str = "", serial: int = 0) -> None:
        self.screen = screen  # which layout
        self.key = (screen, serial)  # a change of this is a new screen
        self.title = title  # whose move it is
        self.hint = hint  # what comes next
        self.notices: list[str] = []
        self.options: list[Option] = []
        self.standings: list[Standing] = []
        self.actions: list[Action] = []
        # Roles. An action with neither is the primary one, or navigation.
        self.choices: list[Action] = []  # one of a set: a game, a head count, a seat or a team
        self.tools: list[Action] = []  # the smaller buttons, in order

    def icon_of(self, action: Action) -> str:
        return (self.own_icons and self.own_icons.get(action.id)) or ICONS.get(action.id, "")

    def ranking(self) -> "list[Standing]":
        """Best first."""
        return sorted(self.standings, key=lambda row: (not row.winner, -row.total, row.number))

    def total_of(self, row: Standing) -> str:
        """Chips, or the square on the track."""
        return f"{row.total + 1}/{len(self.track)}" if self.track else str(row.total)

    def offer(self, action_id: str, label: str, arg: "int | str | None" = None) -> Action:
        action = Action(action_id, arg, label)
        self.actions.append(action)
        return action

    def find(self, action_id: str, arg: "int | str | None" = None) -> "Action | None":
        for action in self.actions:
            if action.id == action_id and action.arg == arg:
                return action
        return None

    def option(self, name: str, label: str, value: str, changeable: bool = True) -> None:
        self.options.append(Option(name, label, value))
        if changeable:
            self.offer("more", label, name)
            self.offer("less", label, name)
