"""The pages around a game: its menu, its questions, and the gallery at its end."""

from sketchglass.play.page import Page
from sketchglass.play.view import View
from sketchglass.text import icons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.contract import Match
    from sketchglass.play.kit import Kit
    from sketchglass.store.deck import Deck


class GameMenu(Page):
    def __init__(self, kit: "Kit", match: "Match") -> None:
        super().__init__(kit)
        self._match = match

    def view(self) -> View:
        say = self.kit.say
        behind = self._match.view()
        view = View("menu", say("scores"), say("menu_hint"))
        view.game, view.caption = behind.game, behind.caption
        view.standings, view.race, view.away = behind.standings, behind.race, behind.away
        view.primary = view.offer("game", say("back_to_game"))
        self._match.offer_in_menu(view)
        view.tools += self.offer(view, "settings", "end_game")
        if self.kit.status.in_the_way:
            view.tools += self.offer(view, "make_room")
        self.offer(view, "home")
        return view


class MakeRoomQuestion(Page):
    """Asks before the oldest kept game's drawings are overwritten.

    The action `asked_by` confirms.
    """

    def __init__(self, kit: "Kit", asked_by: str, behind: Page) -> None:
        super().__init__(kit)
        self.behind, self._asked_by = behind, asked_by

    def view(self) -> View:
        say = self.kit.say
        view = View("question", say("make_room"), say("make_room_hint", self.kit.status.in_the_way))
        view.primary = view.offer("back", say("cancel"))
        view.offer(self._asked_by, say("overwrite"))
        return view

    def do_back(self, arg: None, now: int) -> Page:
        return self.behind


class WordsQuestion(Page):
    """After a change of language, asks whether the game goes on with a deck in the new one."""

    def __init__(self, match: "Match", deck: "Deck") -> None:
        super().__init__(match.kit)
        self._match, self._deck = match, deck

    def view(self) -> View:
        say, offered = self.kit.say, self.kit.chosen_deck()
        assert offered is not None
        hint = say("words_question_hint", self._deck.name, offered.name)
        view = View("question", say("words_question"), hint)
        view.icon = icons.SWAP
        view.primary = self.offer(view, "keep_words", "change_words")[1]
        return view

    def do_keep_words(self, arg: None, now: int) -> Page:
        self.kit.choose_deck(self._deck)
        return self._match

    def do_change_words(self, arg: None, now: int) -> Page:
        self._match.take_deck()
        return self._match


class GalleryPage(Page):
    def __init__(self, kit: "Kit") -> None:
        super().__init__(kit)
        self._at = 0
        kit.status.kept = kit.status.kept or None  # an earlier failure is no news
        # The notice hides the credits, so it is cleared at the next picture.
        self._notice_seen = bool(kit.status.kept)

    def view(self) -> View:
        say, status = self.kit.say, self.kit.status
        view = View("gallery", serial=self._at)
        picture = view.picture = status.pictures[self._at]
        view.number, view.word = self._at, picture.word
        view.caption = say("picture_of", self._at + 1, len(status.pictures))
        view.title = say("drawn_by", picture.artist)
        unguessed = picture.outcome if picture.outcome in ("foul", "tie") else "missed"
        view.hint = say(
            "guessed_by" if picture.guesser else "outcome_" + unguessed, picture.guesser
        )
        # In an All Play, only one team's drawing won.
        all_play = any(word.deal == picture.deal and word.all_play for word in status.played)
        if all_play and picture.guesser not in ("", self.kit.team(picture.number >> 16)):
            view.hint = say("all_play")
        if status.scoresheet and not any(word.deal == picture.deal for word in status.played):
            view.hint = say("not_counted")
        view.primary = view.offer("next", say("next"))
        self.offer(view, "previous")
        if status.kept:
            view.caption += " · " + say("is_kept")
        else:
            self.offer(view, "keep")
        kept = "kept_nearly_full" if status.nearly_full else "kept"
        if status.kept is not None and not self._notice_seen:
            view.notices.append(say(kept if status.kept else "not_kept"))
        view.offer("game", say("back"))
        return view

    def do_next(self, arg: None, now: int) -> None:
        self._turn(1)

    def do_previous(self, arg: None, now: int) -> None:
        self._turn(-1)

    def _turn(self, by: int) -> None:
        self._at = (self._at + by) % len(self.kit.status.pictures)
        self._notice_seen = bool(self.kit.status.kept)
