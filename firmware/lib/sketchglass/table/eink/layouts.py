"""What each screen shows above the buttons."""

from sketchglass.table.eink import buttons, scores
from sketchglass.table.eink.sheet import BLACK, BOTTOM, HEIGHT, LEFT, LINE, RIGHT, TOP, WHITE, WIDTH
from sketchglass.table.eink.texts import say
from sketchglass.text import TERM_BOX, icons, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.store.drawing import Drawing
    from sketchglass.table.eink.controls import Controls
    from sketchglass.table.eink.sheet import Sheet

_INNER = RIGHT - LEFT
_SIDE = 74  # where the hourglass's column ends
_FOOT = BOTTOM - 18


def draw(sheet: "Sheet", controls: "Controls", drawing: "Drawing", seconds: int) -> None:
    view, row = controls.view, controls.row
    sheet.fill(0, 0, WIDTH, HEIGHT, WHITE)
    getattr(
        Layouts(sheet, controls, drawing, seconds), "secret" if view.secret else controls.screen
    )()
    last = row[3]
    sheet.keys(row, None if controls.opened or not last or isinstance(last.sign, tuple) else last)


class Layouts:
    """One method for each screen, by its name."""

    def __init__(
        self, sheet: "Sheet", controls: "Controls", drawing: "Drawing", seconds: int
    ) -> None:
        self._sheet = sheet
        self._controls = controls
        self._view = controls.view
        self._drawing = drawing
        self._seconds = seconds
        self._notices = "\n".join(f"{icons.WARNING} {text}" for text in controls.view.notices)

    def home(self) -> None:
        sheet, view, more = self._sheet, self._view, self._controls.row[0]
        if view.notices:
            sheet.heading(view.title)
            lines = wrap(self._notices, sheet.fonts.small, _INNER)
            skipped = min(4 * len(self._controls.opened), max(0, len(lines) - 5))
            sheet.note("\n".join(lines[skipped:]), LEFT, TOP - 3, _INNER, BOTTOM + 1)
            return
        sheet.hourglass(8, 2, 3)
        sheet.status(WHITE)
        sheet.line(view.title, _SIDE + 6, 18, 200, font=sheet.fonts.title)
        labels = []
        while more is not None and more.move == buttons.OPEN:
            labels += [button.label for button in more.inside[1:] if button]
            more = more.inside[0]
        if labels:
            sheet.note(self._say("more_has", ", ".join(labels)), _SIDE + 7, 54, 210)

    def setup(self) -> None:
        sheet, view = self._sheet, self._view
        lines, chosen = buttons.lines(view), self._controls.line
        tabs = [action for action in lines if action.id != buttons.MORE and view.options]
        sheet.fill(0, 0, WIDTH, TOP - 2, BLACK)
        right = WIDTH
        for action in reversed(tabs):
            label = icons.HOME if action.id == "home" else action.label
            width = sheet.fonts.small.width(label) + 10
            right -= width + 2
            ground = WHITE if action == chosen else BLACK
            sheet.rounded(right, 1, width, 16, 3, ground, BLACK)
            sheet.line(label, right, 0, width, 1, ground)
        x = LEFT + 8 + sheet.line(view.title, LEFT, 0, right - LEFT, 0, BLACK)
        foot = self._notices or view.hint
        if view.notices and sheet.fonts.small.width(view.hint) <= right - x:
            sheet.line(view.hint, x, 0, right - x, 0, BLACK)
        across = 2 if view.screen == "setup" else 1
        width = WIDTH // across
        down = (len(view.options) + across - 1) // across
        for at, option in enumerate(view.options):
            x, y = at // down * width, TOP + at % down * 18
            ground = BLACK if chosen and chosen.arg == option.name else WHITE
            sheet.rounded(x + 1, y, width - 2, 18, 3, ground, WHITE)
            room = width - 16 - sheet.line(option.label, x + 5, y, width, 0, ground)
            sheet.line(option.value, x + width - 5 - room, y, room, 2, ground)
            if ground == BLACK and sheet.fonts.small.width(option.value) > room:
                foot = option.value
        y = TOP + down * 18
        if foot:
            sheet.fill(LEFT, y + 1, _INNER, 1, BLACK)
            sheet.note(foot, LEFT, y + 2, _INNER)

    deck = settings = setup

    def pairing(self) -> None:
        sheet, view = self._sheet, self._view
        sheet.heading(self._say("pairing"))
        sheet.large(view.title, LEFT, TOP, _INNER, 36)
        sheet.note(view.hint, LEFT, TOP + 38, _INNER)

    def asleep(self) -> None:
        sheet, view = self._sheet, self._view
        if view.standings:
            sheet.heading(view.title, right=WIDTH + 1)
            scores.table(sheet, view, TOP - 1)
        else:
            sheet.hourglass(8, 0, 1)
            sheet.line("Sketchglass", _SIDE + 6, 18, 200, font=sheet.fonts.title)
            sheet.line(view.title, _SIDE + 7, 52, 200, font=sheet.fonts.body)
        sheet.fill(0, BOTTOM + 3, WIDTH, 1, BLACK)
        sheet.note(view.hint, LEFT, BOTTOM + 3, _INNER, HEIGHT)

    battery_empty = asleep

    def die(self) -> None:
        sheet, view = self._sheet, self._view
        sheet.die(view.die, 12, 4, 84)
        sheet.status(WHITE)
        sheet.line(view.title, 112, 18, 180, font=sheet.fonts.title)
        sheet.note(view.hint, 113, 54, 180)

    def timer(self) -> None:
        view = self._view
        self._time(view.title, view.caption, self._say("lights"))

    def clock(self) -> None:
        view = self._view
        self._time(
            self._who_draws(), self._word_kind(), initial=view.initial or view.coming_initial
        )

    def paused(self) -> None:
        view = self._view
        self._time(view.title, self._who_draws(), self._notices, view.initial)

    def read(self) -> None:
        sheet, view = self._sheet, self._view
        hint = view.hint
        if view.primary is not None:
            if view.game == "teams":
                hint = self._say("all_draw_hint") if view.all_play else view.category_name
            elif not view.find("undo") or view.attempt == 1:
                hint = self._say("pad_on_now")
            if not view.notices:
                self._time(view.title, view.caption, hint)
                return
        sheet.heading(view.caption, view.category_name)
        title = f"{icons.TRIANGLE} {view.title}" if view.all_play else view.title
        height = 24 if view.notices else 38
        sheet.large(title, LEFT, TOP, _INNER, height)
        self._centred(f"{self._notices}\n{hint}".strip(), TOP + height)

    def secret(self) -> None:
        sheet, view = self._sheet, self._view
        sheet.heading(self._who_draws(), view.category_name or view.caption)
        hint = "pass_on" if view.all_play else "five_seconds" if view.track else "pad_on"
        foot = f"{icons.WARNING} {view.notices[0]}" if view.notices else self._say(hint)
        y = BOTTOM - 3 - LINE * min(2, len(wrap(foot, sheet.fonts.small, _INNER)))
        if sheet.large(view.secret, LEFT, TOP, _INNER, y - TOP):
            self._centred(foot, y)
        else:
            self._whole_term(view.secret)

    def opening(self) -> None:
        sheet, view = self._sheet, self._view
        sheet.heading(view.title, view.caption)
        y = TOP - 2
        for team, rolls in enumerate(view.rolls):
            action = view.find("picturist", team)
            assert action is not None
            sheet.badge(team, LEFT, y)
            for at, face in enumerate(rolls[-2:]):
                sheet.die(face, 28 + 16 * at, y + 2, 14)
            sheet.line(action.label, 64, y, 126)
            sheet.line(f"{icons.TEAM} {view.lineups[team].replace(' · ', ' ')}", 194, y, 100)
            y += LINE if len(view.rolls) > 2 else 18
        sheet.note(self._notices or view.hint, LEFT, y, _INNER, BOTTOM + 2)

    def verdict(self) -> None:
        sheet, view = self._sheet, self._view
        seats = [action for action in view.actions if isinstance(action.arg, int)]
        looks = view.attempt == 1 and view.primary and not view.word
        foot = self._say("look", view.artist) if looks else view.word or self._notices
        if len(seats) <= 3:
            sheet.heading(view.caption)
            sheet.large(view.title, LEFT, TOP, _INNER, 38)
            self._centred(f"{view.hint}\n{foot}".strip(), TOP + 38)
            return
        sheet.heading(view.title, view.hint, right=WIDTH + 1)
        down = (len(seats) + 2) // 3
        column, y = 0, TOP
        for at, action in enumerate(seats):
            if at == (column + 1) * len(seats) // 3:
                column, y = column + 1, TOP
            x = LEFT + 97 * column
            sheet.badge(action.arg, x, y + 9 * (3 - down))
            sheet.line(action.label, x + 20, y + 9 * (3 - down), 75)
            y += 18
        sheet.line(foot.split("\n")[0], LEFT, _FOOT, _INNER, 1)

    foul = verdict

    def result(self) -> None:
        sheet, view = self._sheet, self._view
        with_scores = view.turn_ends
        bottom = BOTTOM - 35 if with_scores else BOTTOM - 1
        pictured = view.on_pad and self._drawing.has_ink
        right = WIDTH - bottom * 3 // 2 - 2 if pictured else WIDTH
        foot = "" if with_scores else self._notices or view.hint
        width = right - 2 * LEFT
        lines = min(2, len(wrap(foot, sheet.fonts.small, width))) if foot else 0
        y = bottom - 2 - lines * LINE if foot else bottom
        if sheet.large(view.word, LEFT, TOP - 1, width, y - TOP + 1):
            self._centred(foot, y, width)
        elif not sheet.large(view.word, LEFT, TOP - 1, width, bottom - TOP + 1):
            self._whole_term(view.word)
            right, pictured, with_scores = WIDTH, False, False
        sheet.heading(view.title, view.caption, right=right)
        if pictured:
            sheet.picture(self._drawing, bottom)
        if with_scores:
            scores.strip(sheet, view)

    def move(self) -> None:
        sheet, view = self._sheet, self._view
        sheet.die(view.die, LEFT, 0, 34)
        right = sheet.status(WHITE)
        sheet.line(view.title, 44, -2, right - 44, font=sheet.fonts.body)
        sheet.line(self._notices.split("\n")[0] or view.hint, 44, 18, RIGHT - 44)
        scores.track(sheet, view, 37)

    def scores(self) -> None:
        view = self._view
        self._sheet.heading(view.notices[0] if view.notices else view.caption, view.hint)
        scores.table(self._sheet, view)

    def winner(self) -> None:
        view = self._view
        self._sheet.heading(f"{icons.TROPHY} {view.title}", view.caption)
        scores.table(self._sheet, view)

    def menu(self) -> None:
        sheet, view = self._sheet, self._view
        sheet.heading(view.title, view.caption)
        if view.track:
            scores.track(sheet, view, 29)
        else:
            scores.table(sheet, view)

    def gallery(self) -> None:
        sheet, view = self._sheet, self._view
        assert view.picture is not None
        right = sheet.picture(view.picture.drawing, BOTTOM - 1) - 2
        sheet.heading(view.caption, right=right)
        width = right - 2 * LEFT
        if view.notices:
            sheet.note(view.notices[0], LEFT, TOP + 8, width)
        elif sheet.large(view.word, LEFT, TOP, width, 40):
            self._centred(f"{view.title}\n{view.hint}", BOTTOM - 33, width)
        else:
            sheet.note(view.word, LEFT, TOP - 3, width, BOTTOM + 1)

    def _say(self, key: str, *values: object) -> str:
        return say(self._sheet.kit, key, *values)

    def _who_draws(self) -> str:
        view = self._view
        if view.all_play:
            return f"{icons.TRIANGLE} {self._say('all_play')}"
        return self._say("draws", view.artist)

    def _word_kind(self) -> str:
        view = self._view
        return view.category_name or self._say(
            "first_attempt" if view.attempt == 1 else "second_attempt"
        )

    def _centred(self, text: str, y: int, width: int = _INNER) -> None:
        sheet = self._sheet
        lines = wrap(text, sheet.fonts.small, width)
        if y + len(lines) * LINE > BOTTOM - 2:
            sheet.note(text, LEFT, y, width)
            return
        for at, line in enumerate(lines):
            sheet.line(line, LEFT, y + at * LINE, width, 1)

    def _whole_term(self, term: str) -> None:
        """Every term fits this room: no font has a line's end between it and the term box's."""
        self._sheet.large(term, (WIDTH - TERM_BOX[0]) // 2, TOP - 1, TERM_BOX[0], BOTTOM - TOP + 1)

    def _time(self, title: str, caption: str, hint: str = "", initial: str = "") -> None:
        sheet, clock, seconds = self._sheet, self._view.clock, self._seconds
        assert clock is not None
        sheet.hourglass(6, seconds * 1000, clock.total_ms)
        sheet.heading(title, x=_SIDE)
        x = _SIDE + LEFT
        x = sheet.text(str(seconds), sheet.fonts.digits, x, 26, BLACK, WHITE) + 8
        if initial:
            sheet.plate(x + 6, 24, RIGHT - x - 12, 44, 6, WHITE)
            sheet.large(initial + "…", x + 8, 26, RIGHT - x - 16, 40)
            sheet.line(caption, x, _FOOT - 4, RIGHT - x, 1)
        else:
            sheet.note(hint or caption, x, 24, RIGHT - x)
