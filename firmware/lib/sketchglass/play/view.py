"""`View`: plain data that says what to show and which actions are on offer. Displays draw it."""

from collections import namedtuple

from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sketchglass.play.countdown import Countdown
    from sketchglass.store.album.picture import Picture
    from sketchglass.store.deck import Term

# Something that a player can do. It calls `do_<id>(arg, now)`.
Action = namedtuple("Action", ("id", "arg", "label"))
# A setting on show. The actions "more" and "less", with its name as their argument, change it.
Option = namedtuple("Option", ("name", "label", "value"))
# A scoreboard row: a player with points, or a team with its square. `gained` is the latest gain.
Standing = namedtuple("Standing", ("number", "name", "total", "gained", "winner"))
# Somebody who draws the word. `team` is None where any pad will do, and `pads` are the numbers of
# those that will. A team that has fouled in an All Play has `may_draw` false.
Artist = namedtuple("Artist", ("seat", "team", "name", "pads", "may_draw"))
# Several (action_id, arg) pairs as one press, for a display that is slow to show each step.
Shortcut = namedtuple("Shortcut", ("label", "chain"))
# For a game on a track: each square's category, and the category in play with its name. At the
# opening, also each team's rolls and its seat numbers, from 1.
Race = namedtuple("Race", ("track", "category", "category_name", "rolls", "lineups"))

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
    "pads": icons.PAD,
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
    """One screen's content. The defaults are class attributes, which saves time on the board."""

    # These must never leave the unit. All the rest is public.
    SECRET = ("secret", "secret_card", "secret_hint", "coming_initial", "coming_clue")
    secret = ""  # the secret word, only while a player is holding it open
    secret_card: "Term | None" = None
    secret_hint = ""  # what the artist reads below it
    coming_initial = ""  # to be shown no sooner than the clock starts
    coming_clue = b""  # the same for `clue`

    # The action, if any, of the big button, of holding it, of a turn-over and of a shake.
    primary: "Action | None" = None
    on_hold: "Action | None" = None
    on_turn: "Action | None" = None
    on_shake: "Action | None" = None
    on_side: "Action | None" = None  # of laying the unit on its side
    on_stand: "Action | None" = None  # of taking it off its side
    shortcut: "Shortcut | None" = None  # e-ink offers it in place of `primary`
    coming: "View | None" = None  # where a clock can be started: the buttons that it will have
    own_icons: "dict[str, str] | None" = None  # by action id, for those that ICONS lacks

    # Texts, beside `title` and `hint`.
    caption = ""  # where the game stands
    brief = ""  # the hint for a small display, where it differs
    tip = ""  # shown if there is room and no notice
    undoes = ""  # in a word, what Undo would take back
    undo_word = ""  # the word that it was about, if that is an earlier one
    undone = ""  # as a sentence, what Undo has just taken back
    icon = ""  # above a message

    # The game.
    game = ""  # its id
    number = 0  # words dealt in this game; in a set-up, the number of players
    who: "int | None" = None  # the seat or team that the title is about
    race = Race((), "", "", [], [])
    die = 0  # its face
    stars: "int | None" = None  # out of three, at the end of a game that gives them
    streak = False  # at the end: the score is a streak of words
    awards: "Sequence[tuple[str, str, str]]" = ()  # at the end: title, holder and reason
    away: "Sequence[int]" = ()  # the seats of those who have left
    picture: "Picture | None" = None  # an earlier word's drawing

    # A set-up.
    sections: "list[int]" = []  # where in `options` the game's, the words' and the rules' begin
    house_rules = False  # they are in force

    # A collection: 1 or 0 for each of its words, this page's first word, and its names or "".
    collection: "tuple[Sequence[int], int, list[str]]" = (b"", 0, [])

    # The word in play.
    artist = ""  # who draws it, or else the next word if that is settled
    who_draws = ""  # the same as a sentence
    task = ""  # shown beside the clock: which try it is, or what kind of word
    attempt = 0
    clock: "Countdown | None" = None
    all_play = False
    on_pad = False  # it is drawn on a pad
    artists: "Sequence[Artist]" = ()  # one, or in an All Play one for each team
    initial = ""  # its first letter, on a second try
    clue = b""  # with the initial, the top of its picture: see `Term.clue`
    guesses: "Sequence[str]" = ()  # what the kit has guessed; the last is shown large
    word = ""  # only once it is public
    card: "Term | None" = None  # the word's card, also only once it is public
    outcome = ""  # "guessed", "missed", "foul" or "tie"; or how the pairing stands
    cheers = False  # the result is something to celebrate

    # Reading it against the clock, or in turns.
    timed_reading = False  # the display calls `Evening.word_visible` once the word is up
    reading: "Countdown | None" = None  # the time left to read it
    readers: "Sequence[str]" = []  # those who have yet to read it, in order
    reader = ""  # whose turn it is, if several read it
    reader_waits = False  # one of them has yet to read it
    more_readers = False  # and others come after that one
    next_reading: "Action | None" = None  # opens the word for the next reader

    def __init__(self, screen: str, title: str = "", hint: str = "", serial: int = 0) -> None:
        self.screen = screen  # which layout
        self.key = (screen, serial)  # when this changes, the display starts a new screen
        self.title = title  # whose move it is
        self.hint = hint  # what comes next
        self.notices: list[str] = []
        self.options: list[Option] = []
        self.standings: list[Standing] = []
        self.actions: list[Action] = []
        # Roles. An action with neither is the primary one, or navigation.
        self.choices: list[Action] = []  # alternatives, of which the players pick one
        self.tools: list[Action] = []  # the smaller buttons, in order
        self.seats: dict[Action, int] = {}  # for each choice that is a player or a team

    def icon_of(self, action: Action) -> str:
        return (self.own_icons and self.own_icons.get(action.id)) or ICONS.get(action.id, "")

    def ranking(self) -> "list[Standing]":
        """The scoreboard's rows, best first. In a tie, those who have left come last."""
        return sorted(
            self.standings,
            key=lambda row: (not row.winner, -row.total, row.number in self.away, row.number),
        )

    def place_of(self, row: Standing) -> int:
        """How many rows are ahead of this one."""
        mine = (row.winner, row.total)
        return len([other for other in self.standings if (other.winner, other.total) > mine])

    def podium(self) -> "tuple[list[Standing], list[Standing]]":
        """The rows that get a step, and the rest. Those who tie stay together.

        A tie may add a fourth step, or leave fewer. Only five or more winners are split.
        """
        rows = self.ranking()
        for steps in (3, 4, 2, 1, 3):
            if steps >= len(rows):
                break
            last, below = rows[steps - 1], rows[steps]
            if last.total != below.total or last.winner != below.winner:
                break
        return rows[:steps], rows[steps:]

    def name_of(self, row: Standing) -> str:
        """A row's name, in brackets if that player has left."""
        return f"({row.name})" if row.number in self.away else row.name

    def total_of(self, row: Standing) -> str:
        """A row's total as text: its points, or its square on the track."""
        track = self.race.track
        return f"{row.total + 1}/{len(track)}" if track else str(row.total)

    def offer(self, action_id: str, label: str, arg: "int | str | None" = None) -> Action:
        """Allows an action. It gets a button once it is made `primary` or added to `tools`."""
        action = Action(action_id, arg, label)
        self.actions.append(action)
        return action

    def choose(self, action_id: str, label: str, arg: int, seat: "int | None" = None) -> None:
        """Offers one of several choices. With `seat`, it has that seat's number and colour."""
        action = self.offer(action_id, label, arg)
        self.choices.append(action)
        if seat is not None:
            self.seats[action] = seat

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
