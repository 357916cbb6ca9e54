"""Plain data that says what to show and which actions are on offer. Screens only draw it."""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.countdown import Countdown
    from sketchglass.store.gallery import Entry

Action = namedtuple("Action", ("id", "arg", "label"))
# Changed by the actions "more" and "less", with its name as their argument.
Option = namedtuple("Option", ("name", "label", "value"))
# A player with chips, or a team with its square. `gained` is this turn's chips or the last move.
Standing = namedtuple("Standing", ("number", "name", "total", "gained", "winner"))


class View:
    def __init__(self, screen: str, title: str = "", hint: str = "") -> None:
        self.screen = screen
        self.title = title  # whose move it is
        self.hint = hint  # what comes next
        self.caption = ""  # where the game stands
        self.notices: list[str] = []
        self.actions: list[Action] = []
        self.options: list[Option] = []

        # The action, if any, of the big button, of holding it, of a turn-over and of a shake.
        self.primary: Action | None = None
        self.on_hold: Action | None = None
        self.on_turn: Action | None = None
        self.on_shake: Action | None = None

        self.game = ""  # "forehead" or "teams"
        self.number = 0  # counts the words dealt in this game
        self.attempt = 0
        self.who: int | None = None  # the seat or team that the title is about
        self.artist = ""  # who draws the word in play, or else the next one if that is settled
        self.readers: list[str] = []  # the picturists of this word, in reading order
        self.reader_waits = False  # one of them has yet to read it
        self.turn_ends = False  # the scores come between this result and the next word
        self.secret = ""  # only while it is held open
        self.reading: Countdown | None = None  # the time left to read it
        self.word = ""  # only once it is public
        self.initial = ""
        self.coming_initial = ""  # to be shown no sooner than the clock starts
        self.outcome = ""  # "guessed", "missed", "foul" or "tie"
        self.clock: Countdown | None = None
        self.standings: list[Standing] = []
        self.track: tuple[str, ...] = ()
        self.category = ""
        self.category_name = ""
        self.all_play = False
        self.on_pad = False  # this word is drawn on the pad
        self.die = 0
        self.rolls: list[list[int]] = []  # each team's opening rolls
        self.lineups: list[list[str]] = []  # each team's seat numbers
        self.picture: Entry | None = None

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
