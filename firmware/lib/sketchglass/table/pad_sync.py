"""Connects the game to the pads: what each should show, and the drawings that they send."""

from sketchglass.battery import is_low
from sketchglass.link.messages import PadState
from sketchglass.link.pad_set import PadSet
from sketchglass.loader import load
from sketchglass.play.moment import CLOCK, PAD_AWAY, READ, RESTARTED
from sketchglass.store import room
from sketchglass.store.album import Album
from sketchglass.store.album.scoresheet import UNFINISHED, words_of
from sketchglass.store.drawing import Drawing
from sketchglass.store.pairing import MOST_PADS
from sketchglass.table.ink_watch import InkWatch
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.base import Board
    from sketchglass.link.table import TableLink
    from sketchglass.link.wire import Wire
    from sketchglass.play.contract import Match
    from sketchglass.play.evening import Evening
    from sketchglass.play.view import Artist, View
    from sketchglass.table.contents import Fonts

_SCREENS_WITHOUT_RADIO = ("timer", "die")
_REPORT_MS = 100
_WAITING_TEXTS = {READ: "pad_locked_start", CLOCK: "paused"}


class _Easel:
    """The pads that one artist may use for one word. The first that is drawn on is the one used."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.links: list[TableLink] = []
        self.own: TableLink | None = None  # the team's pad, where no other will do
        self.taken: TableLink | None = None
        self.stored: Drawing | None = None  # from the album, in case both units have restarted
        self._unerased: tuple[Drawing, int, Drawing] | None = None

    def fullest(self, connected_only: bool = False) -> "TableLink | None":
        found, most = None, 0
        for link in self.links:
            size = link.size_of(self.number)
            if size > most and (link.connected or not connected_only):
                found, most = link, size
        return found

    def drawing(self, ended: bool) -> "Drawing | None":
        """The artist's drawing as received so far.

        After the word has ended, a final erase is ignored.
        """
        link = self.taken or self.fullest()
        drawing = link.drawing if link else self.stored if ended else None
        if not (drawing and ended) or drawing.has_ink:
            return drawing
        kept = self._unerased
        if not kept or kept[0] is not drawing or kept[1] != drawing.size:
            kept = self._unerased = (drawing, drawing.size, drawing.snapshot(drawing.picture_end))
        return kept[2]


class PadSync:
    """Keeps the pads in step with the game.

    `drawings` has the current word's drawings in the order of its artists, and then blank ones.
    """

    def __init__(self, board: "Board", evening: "Evening", fonts: "Fonts") -> None:
        self.gallery = Album(room.open_shelf(board.path("/")))
        self.pads = PadSet(board.radio, board.path("/"), board.random, self.gallery)
        self.link = self.pads.pads[0]
        if not self.gallery.has_shelf:
            board.report("room", False)
        self._blank = self.drawing = Drawing()
        self.drawings = evening.kit.status.drawings = [self._blank] * MOST_PADS
        evening.kit.status.album = lambda: self.gallery.entries
        # Until a saved game's drawings are back, `store_step` only reads, which is quick.
        self.catching_up = evening.match is not None
        if evening.match:  # a game that is resumed at once leaves no time for it
            self.gallery.open(evening.match.seed)
        self._board = board
        self._evening = evening
        self._fonts = fonts
        self._ink_watch = InkWatch(evening, self.pads.pads, self.gallery)
        self._view: View | None = None
        self._easels: list[_Easel] = []
        self._unjudged: list[Artist] = []  # those who have drawn a word that has no verdict yet
        self._changes = self._listed_ink = self._links_seen = self._due = self._report_due = 0
        self._keeping = self._running = self._ended = self._at_ending = False
        self._pad_touch_works = self._just_started = True
        self._report()

    @property
    def wire(self) -> "Wire | None":
        return self.pads.wire

    def pc_asks(self) -> bool:
        """Whether a PC has asked for reports since the last call. From then on it can be a pad."""
        wire = self.pads.wire
        if wire:
            asked, wire.asked = wire.asked, False
            return asked
        if not self._board.pc_asks():
            return False
        self.pads.wire, self._due = load("sketchglass.link.wire").Wire(self._board.console), 0
        return True

    def start_pairing(self, now: int) -> None:
        self.pads.start_pairing(now)
        self._due = 0

    def forget_pad(self) -> None:
        """Forgets the pad that the players have picked."""
        self.pads.pads[self._evening.kit.status.picked_pad].forget()
        self._report()

    def keep(self) -> None:
        self._keeping = True
        self._evening.kit.status.set("kept", None)
        self.gallery.keep()

    def list_ending(self) -> None:
        """Gives the winner's screen its drawings and awards, before it is first painted."""
        match, view = self._evening.match, self._evening.view
        listed, self._at_ending = self._at_ending, view.screen == "winner"
        if match and self._at_ending and not listed:
            self._collect(match, match.artists(), view)
            self._list_pictures(view)

    def step(self, now: int, quiet: bool) -> int:
        view, pads = self._evening.view, self.pads
        changed = view is not self._view or pads.changes != self._links_seen
        if changed:
            self._view, self._links_seen = view, pads.changes
            self._follow(view, now)
            self._report_due = 0
        elif now < self._due:
            return self._due
        self._due = pads.step(now, quiet)
        self._gather(changed)
        if now >= self._report_due or self._due > now + _REPORT_MS:
            self._report_due = now + _REPORT_MS
            self._report()
            self._report_easels(now)
            self._ink_watch.step(now, self._running)
        return self._due if self._view and pads.changes == self._links_seen else now

    def store_step(self, now: int = 0) -> int:
        """Does a little of the storing or loading of drawings. It may block for 50 ms."""
        gallery = self.gallery
        if not gallery.busy:
            return now + 1000
        gallery.step()
        if gallery.changes != self._changes:
            self._changes = gallery.changes
            self.catching_up = self.catching_up and not gallery.loaded
            self._list_pictures(self._evening.view)
            for place, easel in enumerate(self._easels):
                picture = not self.drawings[place].size and gallery.find(easel.number | place << 16)
                if picture and picture.drawn_size:
                    easel.stored = picture.drawing
            if gallery.saved:
                self._report_storage()
        return now

    def _report_storage(self) -> None:
        gallery, status = self.gallery, self._evening.kit.status
        status.set("in_the_way", gallery.in_the_way)
        if gallery.has_shelf:
            self._board.report("full", not gallery.lacks_room)
        else:
            self._board.report("room", False)
        if self._keeping or gallery.kept != bool(status.kept):
            status.set("kept", gallery.kept or (False if self._keeping else None))
            self._keeping, status.nearly_full = False, gallery.nearly_full

    def _gather(self, afresh: bool) -> None:
        """Notes which pads have taken the word, and brings `drawings` up to date."""
        drawings = self.drawings
        for place in range(len(self._easels)):
            easel = self._easels[place]
            contested = self._running and not easel.taken and len(easel.links) > 1
            if self._running and drawings[place].size and not (afresh or contested):
                continue  # it goes on growing where it is
            if contested:
                easel.taken = easel.fullest(True)
                if easel.taken:
                    self._view = None  # so that the others are told
            drawing = easel.drawing(self._ended) or self._blank
            if place and self._ended and drawing is not drawings[place]:
                self._evening.changed()  # the result of an All Play gets one more picture
            drawings[place] = drawing
        self.drawing = drawings[0]

    def _follow(self, view: "View", now: int) -> None:
        evening, pads, kit = self._evening, self.pads, self._evening.kit
        if view.screen != "pairing" and pads.pairing.pairing:
            pads.pairing.cancel_pairing()
        match = evening.match if evening.in_game else None
        for number, link in pads.pads.items():
            link.want_radio(match.uses_pad if match else view.screen not in _SCREENS_WITHOUT_RADIO)
            link.brightness = kit.settings["pad_brightness"]
            link.pad_count = len(kit.status.pads)
            link.number = number + 1 if link.pad_count > 1 else 0
        artists = match.artists() if match else []
        if match and match.uses_pad and match.deals:
            self._tell_of(match, artists, view, now)
        else:
            self._easels = []
            for link in pads.links:
                link.show(PadState("free", language=kit.language), now)
        for place in range(len(self._easels), MOST_PADS):
            self.drawings[place] = self._blank
        if match:
            self._collect(match, artists, view)
        elif view.screen == "home" and evening.match and evening.match.over and self._just_started:
            # The power may have gone before the end of this game reached the shelf or the PC.
            self._collect(evening.match, [], evening.match.view())
        self._just_started = self._just_started and not self.gallery.pages
        self._list_pictures(view)

    def _set_up_easels(self, number: int, artists: "list[Artist]", fresh: bool) -> None:
        easels, pads = self._easels, self.pads
        if fresh or len(easels) != len(artists) or easels[0].number != number:
            easels = self._easels = [_Easel(number) for _ in artists]
        for place, easel in enumerate(easels):
            drawn_on = [link for link in easel.links if link.size_of(number)]
            easel.links = [pads.pads[pad] for pad in artists[place].pads]
            easel.own = easel.links[0] if len(easel.links) == 1 else None
            if place in pads.phones:
                easel.links.append(pads.phones[place])
            # A pad that is in use stays so, even if phones go or another pad is paired meanwhile.
            easel.links += [link for link in drawn_on if link not in easel.links]
            # With the clock stopped, a pad that has gone lets another take over.
            taken = easel.taken
            if taken and (taken not in easel.links or not (taken.connected or self._running)):
                easel.taken = None

    def _tell_of(self, match: "Match", artists: "list[Artist]", view: "View", now: int) -> None:
        clock, mode, kit = match.clock, match.pad_mode, self._evening.kit
        ended, number = mode == "answer", _sheet_number(match, match.moment.number)
        if self._easels and self._easels[0].number != number:
            self._collect_abandoned()
        if mode in ("draw", "locked"):
            self._unjudged = artists
        self._set_up_easels(number, artists, mode == "ready")
        self._running, self._ended = clock.running, match.word_ended
        initial, answer = match.initial, match.answer if ended else ""
        if answer and view.cheers:
            answer = icons.CHECK + " " + answer
        glyphs = self._fonts.own_letters(initial + answer)
        guess = match.guesses[-1] if match.guesses and mode == "draw" else ""
        picture = _public_picture(match, ended)
        times = (clock.left(now), 0 if ended else clock.total_ms, clock.running)
        waits_for = None if clock.running else _WAITING_TEXTS.get(match.moment.phase)
        for link in self.pads.links:
            state = PadState(mode, number, *times, initial, answer, kit.language, glyphs, guess)
            state.picture, state.waits = picture, match.notice == PAD_AWAY
            state.place, why = -1, "paper" if match.all_play else "other_team"
            for place, easel in enumerate(self._easels):
                if link in easel.links:
                    if easel.taken in (None, link):
                        state.place, why = place, "" if artists[place].may_draw else "fouled"
                    else:
                        why = "taken" if clock.running else ""
            if why and not ended:
                wipe = mode == "ready" or why in ("other_team", "taken")
                state.mode = "ready" if wipe else "locked"
                state.initial, state.picture, state.guess = "", b"", kit.say("pad_locked_" + why)
                state.waits = False
            elif waits_for and link.number and not initial:  # a text would hide the initial
                state.guess = kit.say(waits_for)
            link.show(state, now)

    def _collect(self, match: "Match", artists: "list[Artist]", view: "View") -> None:
        gallery, number = self.gallery, _sheet_number(match, match.moment.number)
        gallery.open(match.seed)
        while match.corrections:
            deal, guesser, outcome = match.corrections.pop(0)
            gallery.judge(_sheet_number(match, deal), guesser, outcome)
        unfinished = view.screen == "winner" and match.moment.sketched and not view.outcome
        if artists and (view.screen == "result" or unfinished):
            self._collect_word(match, artists, view, number)
        elif view.screen == "verdict":
            gallery.judge(number, "", "")  # it has been undone, if it had one
        if gallery.pages and view.game and view.standings and not match.clock.running:
            gallery.note(_scores_page(match, view))

    def _collect_word(
        self, match: "Match", artists: "list[Artist]", view: "View", number: int
    ) -> None:
        gallery, deal, guesser = self.gallery, match.moment.number, match.sketch_credits()[1]
        word, self._unjudged = view.word or UNFINISHED, []
        self._gather(True)
        for place, artist in enumerate(artists):
            drawing = self.drawings[place]
            gallery.add(number | place << 16, drawing, word, artist.name, guesser, view.outcome)
        names = ", ".join([artist.name for artist in artists])
        ms = 0 if deal == match.untimed_deal else match.drawn_ms()
        row = [word, view.card.hint if view.card else "", names, guesser, view.outcome, ms]
        if len(artists) > 1:
            row.append([[artist.name, int(not artist.may_draw)] for artist in artists])
        elif match.kit.status.pad_missing:
            row += [[], 1]
        gallery.note_word(deal, row)

    def _collect_abandoned(self) -> None:
        """Keeps the drawings of a word that was swapped, undone or left by its artist."""
        for place, artist in enumerate(self._unjudged):
            number, drawing = self._easels[0].number | place << 16, self.drawings[place]
            if drawing.size and not self.gallery.find(number):
                self.gallery.add(number, drawing, UNFINISHED, artist.name, "")
        self._unjudged = []

    def _list_pictures(self, view: "View") -> None:
        match, status = self._evening.match, self._evening.kit.status
        browsing = view.screen in ("gallery", "question") and status.pictures
        ended = browsing or (match and match.over and view.screen in ("winner", "home"))
        entries = self.gallery.entries if ended else ()
        status.set("pictures", [entry for entry in entries if entry.drawn_size] or ())
        if not browsing:
            sheet = [page.facts for page in self.gallery.pages.values()] if ended else []
            status.set("played", words_of(sheet) or ())
            status.scoresheet = sheet or ()
        ink = sum([picture.drawn_size for picture in status.pictures])
        if ink != self._listed_ink:  # a new list makes the TV fetch strokes that came late
            self._listed_ink, status.pictures = ink, list(status.pictures) or ()
            status.on_change()

    def _report(self) -> None:
        """Brings the kit's status up to date. Without a change, it allocates nothing."""
        pads, status = self.pads, self._evening.kit.status
        paired = connected = False
        touch_works, count, weakest, cell = True, 0, 0, None
        for number in pads.pads:
            link = pads.pads[number]
            paired, connected = paired or link.paired, connected or link.connected
            touch_works = touch_works and link.pad_touch_works
            battery = link.pad_battery
            if battery and (cell is None or battery[1] < cell[1]):
                weakest, cell = number, battery
            if link.stored:
                count += 1
                shown = (battery[1] if battery else -1) if link.connected else None
                if number not in status.pads or (
                    status.pads[number] != shown and not self._running
                ):
                    status.pads[number] = shown
                    status.on_change()
            elif number in status.pads:
                del status.pads[number]
                status.on_change()
        if touch_works != self._pad_touch_works:
            self._pad_touch_works = touch_works
            self._board.report("pad_touch", touch_works)
        phones = 0 in pads.phones and pads.phones[0].connected
        low = is_low(cell, status.pad_battery_low)
        status.set("phones", phones)
        status.set("paired", paired)
        status.set("connected", connected or phones)
        status.set("pad_battery", cell[1] if cell else None)
        status.set("pad_battery_low", low)
        status.set("low_pad", weakest + 1 if low and count > 1 else 0)
        status.set("pairing", pads.pairing.pairing)
        status.set("pairing_saved", pads.pairing.pairing_saved)
        status.picked_pad = pads.pairing_number if status.pairing else status.picked_pad
        self._report_missing(connected)

    def _report_easels(self, now: int) -> None:
        """Notes how long the artists' pads have been silent, and whether a restart took the ink."""
        match, status = self._evening.match, self._evening.kit.status
        restarted, heard_at = match is not None and match.notice == RESTARTED, 0
        blank = False
        for easel in self._easels:
            for link in easel.links:
                if link is (easel.taken or link):
                    heard_at = max(heard_at, link.heard_at)
                if restarted and (status.pad_blank or link.drawing_complete):
                    blank = blank or not easel.fullest()
        status.pad_silent_ms = now - heard_at
        status.set("pad_blank", blank)

    def _report_missing(self, connected: bool) -> None:
        """Names an artist's own pad that has gone. Where any pad will do, all must have gone."""
        missing, number = "", 0
        for link in () if connected else self.pads.on_radio:
            if link.paired and missing in ("", "absent"):
                missing = link.missing
        for easel in self._easels:
            pad = easel.taken or easel.own
            if pad and pad.number and pad.missing:
                missing, number = pad.missing, pad.number
        status = self._evening.kit.status
        status.set("pad_missing", missing)
        status.set("missing_pad", number)


def _scores_page(match: "Match", view: "View") -> "dict[str, object]":
    kit = match.kit
    page: dict[str, object] = {
        "game": kit.say(view.game),
        "language": kit.language,
        "over": match.over,
        "scores": [[row.name, row.total, row.winner] for row in view.standings],
        "seats": [[row.number, row.number in view.away] for row in view.standings],
        "squares": len(view.race.track),
        "stars": view.stars,
        "streak": view.streak,
    }
    if match.over and match.team_seats:
        page["members"] = [[kit.player(seat) for seat in seats] for seats in match.team_seats]
    return page


def _public_picture(match: "Match", ended: bool) -> bytes:
    term = match.term
    if term and ended and match.answer:
        return term.rows
    return term.clue if term and match.initial else b""


def _sheet_number(match: "Match", deal: int) -> int:
    return (match.seed + deal) & 0xFFFF
