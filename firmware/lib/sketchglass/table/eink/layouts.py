"""Draws each e-ink screen, in the area above the button labels."""

from sketchglass.store.deck import PICTURE_SIDE
from sketchglass.table.eink import buttons, scores
from sketchglass.table.eink.sheet import (
    BLACK,
    BOTTOM,
    HEIGHT,
    LEFT,
    LIGHT,
    LINE,
    RIGHT,
    TOP,
    WHITE,
    WIDTH,
)
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.countdown import Countdown
    from sketchglass.play.view import View
    from sketchglass.store.drawing import Drawing
    from sketchglass.table.eink.controls import Controls
    from sketchglass.table.eink.sheet import EinkSheet

_INNER = RIGHT - LEFT
_SIDE = 74  # where the hourglass's column ends
_FOOT = BOTTOM - 18
_UNDER_GUESS, _SMALL_TIME = 61, 44


def uses_pad(view: "View") -> bool:
    return view.on_pad or view.screen in ("home", "pairing")


def shows_time(view: "View", screen: str) -> bool:
    """Whether that screen has an hourglass, in the place where `draw_time` paints it."""
    ready = screen == "read" and view.primary is not None and not (view.notices or view.undone)
    return not view.secret and (ready or screen in ("timer", "clock", "paused"))


def _warnings(notices: "list[str]") -> str:
    return "\n".join(f"{icons.WARNING} {text}" for text in notices)


def draw(sheet: "EinkSheet", controls: "Controls", drawing: "Drawing", seconds: int) -> None:
    view, row = controls.view, controls.row
    sheet.bitmap.fill(sheet.inks.values[WHITE])
    sheet.with_pad = uses_pad(view)
    getattr(
        Layouts(sheet, controls, drawing, seconds), "secret" if view.secret else controls.screen
    )()
    last = row[3]
    sheet.keys(row, None if controls.opened or not last or isinstance(last.sign, tuple) else last)


def draw_time(sheet: "EinkSheet", clock: "Countdown", seconds: int, small: bool = False) -> None:
    """Draws the hourglass and the seconds over the previous ones.

    `small` leaves room for a guess.
    """
    sheet.hourglass(6, seconds * 1000, clock.total_ms, clock.running)
    if small:
        sheet.fill(_SIDE, _UNDER_GUESS, _SMALL_TIME, BOTTOM - _UNDER_GUESS, WHITE)
        sheet.line(str(seconds), _SIDE, _UNDER_GUESS - 2, _SMALL_TIME, 1, font=sheet.fonts.title)
        return
    width = _digits_width(sheet, clock)
    sheet.fill(_SIDE, TOP, width + LEFT + 4, BOTTOM - TOP, WHITE)
    sheet.line(str(seconds), _SIDE + LEFT, 26, width, 1, font=sheet.fonts.digits)


def _digits_width(sheet: "EinkSheet", clock: "Countdown") -> int:
    return sheet.fonts.digits.width("0" * len(str(clock.total_ms // 1000)))


class Layouts:
    """Draws the screens. Each has a method with the screen's name."""

    def __init__(
        self, sheet: "EinkSheet", controls: "Controls", drawing: "Drawing", seconds: int
    ) -> None:
        self._sheet = sheet
        self._controls = controls
        self._view = controls.view
        self._drawing = drawing
        self._seconds = seconds
        self._notices = _warnings(controls.view.notices)
        if controls.view.undone:
            self._notices = f"{icons.UNDO} {controls.view.undone}\n{self._notices}".strip()

    def home(self) -> None:
        sheet, view = self._sheet, self._view
        if view.notices:
            sheet.heading(view.title)
            # Where there are too many, "More" moves on through them as well.
            first = 2 * len(self._controls.opened) % len(view.notices)
            text = _warnings(view.notices[first:] + view.notices[:first])
            sheet.note(text, LEFT, TOP - 3, _INNER)
            if sheet.height_of(text, _INNER) <= 3 * LINE:
                sheet.line(self._behind_more(), LEFT, _FOOT, _INNER)
            return
        sheet.hourglass(8, 2, 3, True)
        sheet.status(WHITE)
        sheet.line(view.title, _SIDE + 6, 18, 200, font=sheet.fonts.title)
        paired = self._sheet.kit.status.paired or view.game
        sheet.note(self._behind_more(6) if paired else view.hint, _SIDE + 7, 54, 210)

    def setup(self) -> None:
        sheet, view = self._sheet, self._view
        lines, chosen = buttons.lines(view), self._controls.line
        tabs = [action for action in lines if action.id != buttons.MORE and view.options]
        sheet.fill(0, 0, WIDTH, TOP - 2, BLACK)
        right = WIDTH
        for action in reversed(tabs):
            label = view.icon_of(action) if action.id in ("home", "pads") else action.label
            width = sheet.fonts.small.width(label) + 10
            right -= width + 2
            ground = WHITE if action == chosen else BLACK
            sheet.rounded(right, 1, width, 16, 3, ground, BLACK)
            sheet.line(label, right, 0, width, 1, ground)
        x = LEFT + 8 + sheet.line(view.title, LEFT, 0, right - LEFT, 0, BLACK)
        foot = self._notices or view.hint
        if view.notices and len(view.options) <= (6 if view.screen == "setup" else 3):
            if sheet.fonts.small.width(view.hint) <= right - x and not view.caption:
                sheet.line(view.hint, x, 0, right - x, 0, BLACK)
            elif len(view.options) <= 4 and view.screen == "setup":
                foot += "\n" + view.hint
        across = 2 if view.screen in ("setup", "seats") else 1
        width = WIDTH // across
        if view.picture:
            width -= 80
            sheet.picture(view.picture.drawing, 53, width + 1, TOP)
        names = [option.name for option in view.options]
        most = across * (2 if "\n" in self._notices else 3 if self._notices or across == 2 else 4)
        leaf = (names.index(chosen.arg) if chosen and chosen.arg in names else 0) // most
        options = view.options[leaf * most :][:most]
        down = (len(options) + across - 1) // across
        if len(names) > most:
            x += 8 + sheet.line(f"{leaf + 1}/{(len(names) - 1) // most + 1}", x, 0, 30, 0, BLACK)
        if view.caption:
            sheet.line(view.caption, x, 0, right - x - 2, 2, BLACK)
        for at, option in enumerate(options):
            x, y = at // down * width, TOP + at % down * 18
            ground = BLACK if chosen and chosen.arg == option.name else WHITE
            sheet.rounded(x + 2, y, width - 3, 18, 3, ground, WHITE)
            room = width - 16 - sheet.line(option.label, x + 5, y, width, 0, ground)
            sheet.line(option.value, x + width - 5 - room, y, room, 2, ground)
            if ground == BLACK and sheet.fonts.small.width(option.value) > room:
                foot = option.value
        y = TOP + down * 18
        if across == 2:
            sheet.fill(width, TOP, 1, y - TOP, LIGHT)
        if view.standings:
            changed = [row for row in view.standings if row.gained]
            scores.tallies(sheet, view, changed or view.ranking()[:3])
        elif foot:
            sheet.fill(LEFT, y + 1, _INNER, 1, BLACK)
            sheet.note(foot, LEFT, y + 2, _INNER)

    deck = settings = choices = seats = correct = setup

    def pairing(self) -> None:
        self._sheet.heading(self._say("pairing"))
        self._statement(self._view.title, self._view.hint)

    def question(self) -> None:
        self._sheet.heading(self._view.caption)
        self._statement(self._view.title, self._view.hint)

    def asleep(self) -> None:
        sheet, view = self._sheet, self._view
        if view.standings:
            sheet.heading(view.title, status=False)
            scores.table(sheet, view, TOP - 1)
        else:
            sheet.hourglass(8, 0, 1)
            sheet.line("Sketchglass", _SIDE + 6, 18, 200, font=sheet.fonts.title)
            sheet.line(view.title, _SIDE + 7, 52, 200, font=sheet.fonts.body)
        sheet.fill(0, BOTTOM + 3, WIDTH, 1, BLACK)
        sheet.note(view.hint, LEFT, BOTTOM + 3, _INNER, 1, HEIGHT)

    battery_empty = asleep

    def die(self) -> None:
        sheet, view = self._sheet, self._view
        sheet.die(view.die, 12, 4, 84)
        sheet.status(WHITE)
        sheet.line(view.title, 112, 18, 180, font=sheet.fonts.title)
        sheet.note(view.hint, 113, 54, 180)

    def timer(self) -> None:
        view = self._view
        self._time(f"{view.title} · {view.caption}", self._behind_more().replace(", ", ",\n"))

    def clock(self) -> None:
        view = self._view
        if view.guesses:
            self._guess(view.guesses[-1])
            return
        initial = view.initial or view.coming_initial
        clue = view.clue or view.coming_clue
        self._time(self._who_draws(), self._after_notices(view.task), initial, clue)

    def paused(self) -> None:
        view = self._view
        self._time(view.title, self._after_notices(self._who_draws()), view.initial, view.clue)

    def read(self) -> None:
        sheet, view = self._sheet, self._view
        title, hint = self._who_draws() if view.all_play else view.title, view.brief or view.hint
        if shows_time(view, "read"):
            self._time(title, hint)
            return
        sheet.heading(view.caption, view.race.category_name)
        self._statement(
            title,
            self._after_notices(hint) if self._notices or view.brief else view.tip or hint,
        )

    def secret(self) -> None:
        sheet, view, card = self._sheet, self._view, self._view.secret_card
        assert card is not None
        rows = card.rows
        x = PICTURE_SIDE + 3 * LEFT if rows else 0
        if rows:
            sheet.line_art(rows, PICTURE_SIDE, 2, LEFT, 6, 1, BLACK, WHITE)
        sheet.heading(self._who_draws(), view.race.category_name or view.caption, x)
        foot = view.secret_hint or self._after_notices(view.brief)
        if view.reader:
            # A slow panel is not refreshed for each reader, so it lists them in order.
            turn = self._say("reads_now", view.reader)
            if view.more_readers and not self._controls.fast:
                turn = self._say("readers", ", ".join(view.readers))
            foot = f"{turn}\n{view.secret_hint or view.brief}"
        if not self._statement(card.text, foot, _INNER - x, x=LEFT + x):
            sheet.note(card.text, LEFT + x, TOP, _INNER - x, 1)

    def opening(self) -> None:
        """Draws the teams' opening rolls.

        With over three teams, two columns leave room for the hint.
        """
        sheet, view = self._sheet, self._view
        sheet.heading(view.title, view.caption)
        count = len(view.race.rolls)
        down = count if count <= 3 else (count + 1) // 2
        for team, (rolls, action) in enumerate(zip(view.race.rolls, view.choices)):
            x, y = team // down * 148, TOP - 2 + team % down * LINE
            sheet.badge(team, x + LEFT, y)
            sheet.die(rolls[-1], x + 24, y + 2, 14)
            x += 52 + sheet.line(action.label, x + 42, y, 148 if count == down else 104)
            if count == down:
                members = sheet.kit.lineup(view.race.lineups[team], (RIGHT - x) // 7)
                sheet.line(members, x, y, RIGHT - x, 2)
        foot = self._after_notices(view.hint)
        sheet.note(foot, LEFT, TOP - 2 + down * LINE, _INNER, 0, BOTTOM + 2)

    def verdict(self) -> None:
        sheet, view = self._sheet, self._view
        seats, foot = view.choices, view.brief or view.word or self._behind_more()
        foot = self._notices.split("\n")[0] or foot
        short = [one for one in seats if sheet.fonts.small.width(one.label) <= WIDTH // 4 - 4]
        on_buttons = len(short) == len(seats) <= buttons.room_for_choices(view)
        if on_buttons or len(view.seats) == len(seats) <= 3:
            sheet.heading(view.caption)
            lines = (foot, self._behind_more()) if view.undone else (view.hint, foot)
            self._statement(view.title, "\n".join(lines).strip())
            return
        sheet.heading(view.title, view.hint, status=False)
        # Each column of names is the group on one button.
        across = buttons.room_for_choices(view) if view.seats else (len(seats) + 3) // 4
        columns = buttons.split(seats, across)
        width, rows = 291 // len(columns), len(columns[-1])
        top, pitch = (TOP + 9 * max(0, 3 - rows), 18) if rows <= 4 else (TOP - 3, LINE)
        for column, few in enumerate(columns):
            x = LEFT + width * column
            for at, action in enumerate(few):
                sheet.badge(buttons.mark_of(view, action), x, top + pitch * at)
                sheet.line(action.label, x + 20, top + pitch * at, width - 22)
        if rows <= 3:
            sheet.line(foot, LEFT, _FOOT, _INNER, 1)

    foul = verdict

    def result(self) -> None:
        """Draws the answer, beside its card's picture or else the drawing if there is room."""
        sheet, view = self._sheet, self._view
        bottom = BOTTOM - 1
        pictured = view.on_pad and self._drawing.has_ink
        right = WIDTH - bottom * 3 // 2 - 2 if pictured else WIDTH
        teams = sheet.kit.status.team_drawings(view)
        rows = view.card.rows if view.card and not teams else b""
        across, height = (len(teams) + 1) // 2, bottom // 2 if len(teams) < 5 else 36
        if teams:
            right = WIDTH - across * (height * 3 // 2 + 1) - 1
        elif rows:
            right = RIGHT - PICTURE_SIDE - LEFT
        hint = view.card.hint if view.card else ""
        note = view.tip or view.hint
        if view.cheers:  # the points come first, and Undo's button says what it costs
            note = view.hint if view.undoes else view.hint.split("\n")[0] + "\n" + view.tip
        foot = f"{hint}\n{self._after_notices(note.strip())}".strip()
        if not self._statement(view.word, foot, right - 2 * LEFT, bottom):
            sheet.heading(view.title, view.caption)
            self._statement(view.word, foot)
            return
        title = f"{icons.SPARK} {view.title} {icons.SPARK}" if view.cheers else view.title
        sheet.heading(title, view.caption, right=right)
        if rows:
            sheet.line_art(rows, PICTURE_SIDE, 2, right + LEFT, 6, 1, BLACK, WHITE)
        elif pictured and not teams:
            sheet.picture(self._drawing, bottom)
        for at, (team, drawing) in enumerate(teams):
            x, y = right + 2 + at % across * (height * 3 // 2 + 1), at // across * (height + 1)
            sheet.picture(drawing, height, x, y)
            sheet.badge(team, x, y - 2)

    def move(self) -> None:
        sheet, view = self._sheet, self._view
        sheet.die(view.die, LEFT, 0, 18)
        x = 34 + sheet.line(view.title, 26, 0, RIGHT - 26)
        foot = self._notices.split("\n")[0]
        if sheet.fonts.small.width(view.hint) <= RIGHT - x:
            sheet.line(view.hint, x, 0, RIGHT - x, 2)
        else:
            foot = foot or view.hint
        scores.track(sheet, view, foot=foot)

    def scores(self) -> None:
        view = self._view
        self._sheet.heading(view.hint, view.caption, status=False)
        scores.table(self._sheet, view)

    def winner(self) -> None:
        view = self._view
        self._sheet.heading(f"{icons.TROPHY} {view.title}", view.brief or view.caption)
        warning = self._notices.split("\n")[0] if self._sheet.kit.status.ink_warning else ""
        scores.podium(self._sheet, view, len(self._controls.opened), warning)

    def menu(self) -> None:
        sheet, view = self._sheet, self._view
        sheet.heading(view.title, view.caption)
        if view.race.track:
            scores.track(sheet, view)
        else:
            scores.table(sheet, view)

    def gallery(self) -> None:
        sheet, view = self._sheet, self._view
        assert view.picture is not None
        right = sheet.picture(view.picture.drawing, BOTTOM - 1) - 2
        sheet.heading(view.caption, right=right)
        width = right - 2 * LEFT
        if view.notices and ("keep", None) in self._controls.last_chain:
            sheet.note(view.notices[0], LEFT, TOP + 8, width, 1)
        elif not self._statement(view.word, f"{view.title}\n{view.hint}", width):
            sheet.note(view.word, LEFT, TOP - 3, width, 1)

    def collection(self) -> None:
        """Draws a cell for each word, with a column for each page, beside this page's words."""
        sheet, view = self._sheet, self._view
        found, first, names = view.collection
        down = len(names)
        sheet.heading(view.title, view.caption)
        for at, has in enumerate(found):
            x, y = LEFT + at // down * 6, TOP + 2 + at % down * 6
            side = 5 if has else 1
            sheet.fill(x + 2 - side // 2, y + 2 - side // 2, side, side, BLACK)
        for row in range(4):  # an arrowhead under this page's column
            x, y = LEFT + first // down * 6 + 2 - row, TOP + 4 + down * 6 + row
            sheet.fill(x, y, 2 * row + 1, 1, BLACK)
        text = ", ".join([name or "?" for name in names]) if any(names) else view.hint
        sheet.note(text, 102, TOP - 3, RIGHT - 102, 0, BOTTOM + 1)

    def _say(self, key: str, *values: object) -> str:
        return self._sheet.kit.say(key, *values)

    def _after_notices(self, text: str) -> str:
        """The notices and then the text, which `note` leaves off if there is no room for both."""
        return f"{self._notices}\n{text}".strip()

    def _who_draws(self) -> str:
        view = self._view
        return f"{icons.TRIANGLE} {view.who_draws}" if view.all_play else view.who_draws

    def _statement(
        self, text: str, foot: str, width: int = _INNER, bottom: int = BOTTOM, x: int = LEFT
    ) -> bool:
        """Draws large text above a small footer, which shrinks to fit.

        False if the text still does not.
        """
        sheet = self._sheet
        for height in (min(3 * LINE, sheet.height_of(foot, width)), 2 * LINE, LINE, 0):
            y = bottom - 3 - height if height else bottom
            if sheet.large(text, x, TOP - 1, width, y - TOP + 1, not height):
                sheet.note(foot, x, y, width, 1, bottom)
                return True
        return False

    def _behind_more(self, most: int = 4) -> str:
        labels = buttons.behind_more(self._controls.row)
        if len(labels) > most:
            labels[most:] = ["…"]
        return self._say("more_has", ", ".join(labels)) if labels else ""

    def _guess(self, guess: str) -> None:
        sheet, clock = self._sheet, self._view.clock
        assert clock is not None
        draw_time(sheet, clock, self._seconds, True)
        width, large = WIDTH - _SIDE - 2, sheet.fonts.large
        sheet.plate(_SIDE, 1, width, _UNDER_GUESS - 3, 6, WHITE)
        if large.has_all(guess) and large.width(guess) <= width - 6:
            sheet.line(guess, _SIDE, 3, width, 1, font=large)
        else:
            sheet.large(guess, _SIDE + 3, 3, width - 6, _UNDER_GUESS - 7)
        x, hint = _SIDE + _SMALL_TIME + 6, self._after_notices(self._view.task)
        y = _UNDER_GUESS + (7 if sheet.height_of(hint, RIGHT - x) == LINE else -1)
        sheet.note(hint, x, y, RIGHT - x, 2)

    def _time(self, title: str, hint: str, initial: str = "", clue: bytes = b"") -> None:
        sheet, clock = self._sheet, self._view.clock
        assert clock is not None
        draw_time(sheet, clock, self._seconds)
        if initial and self._notices:  # a warning needs the letter's room
            title, initial = f"{initial}… · {title}", ""
        sheet.heading(title, x=_SIDE)
        x = _SIDE + LEFT + _digits_width(sheet, clock) + 8
        if initial:
            sheet.plate(x, 24, RIGHT - x, 44, 6, WHITE)
            taken = PICTURE_SIDE + 3 if clue else 0
            if clue:
                sheet.line_art(clue, PICTURE_SIDE, 2, x + 6, 30, 1, BLACK, WHITE)
            sheet.large(initial + "…", x + taken + 3, 26, RIGHT - x - taken - 6, 40)
            sheet.note(hint, x, _FOOT - 4, RIGHT - x, 1)
            return
        sheet.note(hint, x, 22, RIGHT - x)
        counting = (clock.running or self._controls.armed) and not self._controls.fast
        if counting and sheet.height_of(hint, RIGHT - x) <= 2 * LINE:
            sheet.note(self._say("lights"), x, 57 if hint else 38, RIGHT - x)
