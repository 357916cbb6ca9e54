"""Beat the Glass as its players see it, with the real guesser and no hardware."""

from itertools import pairwise

import pytest

from sketchglass.guesser import words
from sketchglass.play import record
from sketchglass.rules import RuleError
from sketchglass.rules.glass import GlassGame
from sketchglass.store.album.scoresheet import Played
from sketchglass.store.drawing import DOWN, ERASE, MOVE, Drawing
from sketchglass_host.guessing import touches
from support.evening import Table

NUMBERS = {words.name(word): word for word in range(words.COUNT)}


class Glass(Table):
    def __init__(self, players=1, seed=0, streak=False):
        super().__init__([], seed)  # it needs no deck
        self.begin(players, streak)

    def switch_on(self):
        super().switch_on()
        self.kit.status.paired = True

    def begin(self, players=1, streak=False):
        self.press("glass")
        self.press("players", players)
        if streak:
            self.press("more", "glass_mode")
        self.press("begin")

    def start(self, secret=None):
        if secret:
            match = self.evening.match
            match.moment.word, match.term = NUMBERS[secret] + 1, match.words.card(NUMBERS[secret])
        word = self.read()
        self.press("start")
        self.sheet, self.heard = Drawing(), []
        return word

    def draw(self, sketch=None, after_ms=0, for_ms=31_000):
        """Until the word ends. `heard` has the time, the sound and the guess in view."""
        began, waiting = self.now, touches(sketch)[::-1] if sketch else []
        while self.view.screen == "clock" and self.now < began + for_ms:
            while waiting and began + after_ms + waiting[-1][3] <= self.now:
                self.sheet.add(*waiting.pop())
            self.kit.sounds.clear()
            due = self.evening.work(self.sheet, self.now)
            if self.kit.sounds:
                shown = self.view.word or self.view.guesses[-1]
                self.heard.append((self.now - began, self.kit.sounds[-1], shown))
            self.wait(min(100, max(1, due - self.now)))
        self.save()

    def play(self, sketch=None, after_ms=0):
        self.start(sketch and sketch.word)
        self.draw(sketch, after_ms)

    @property
    def totals(self):
        return [row.total for row in self.view.standings]


def test_the_guesses_are_the_same_whatever_the_secret_is(doodles):
    heard = {}
    for seed, secret in enumerate(("zigzag", "mermaid", "house")):
        table = Glass(seed=seed)
        assert table.start(secret) == secret
        table.draw(doodles["house"])
        heard[secret] = [(at, shown.rstrip("?")) for at, _, shown in table.heard]
    assert heard["house"][-1][1] == "house"
    assert heard["zigzag"] == heard["mermaid"]
    assert heard["house"] == heard["zigzag"][: len(heard["house"])]


def test_it_is_silent_over_a_blank_sheet_then_speaks_every_2_5_s_at_most_and_never_twice(doodles):
    table = Glass()
    table.start("zigzag")
    table.draw(doodles["flower"], after_ms=6000)
    times, sounds, guesses = zip(*table.heard, strict=True)
    assert times[0] > 6000 and all(b - a >= 2500 for a, b in pairwise(times))
    assert set(sounds) == {"guess"} and len(set(guesses)) == len(guesses) > 2
    view = table.view
    assert (view.title, view.word, table.totals) == ("Not guessed", "zigzag", [0])
    assert guesses[-1].rstrip("?") in view.hint and not view.cheers


def test_erasing_silences_it_and_it_forgets_what_was_erased(doodles):
    table = Glass()
    table.start("umbrella")
    table.draw(doodles["ladder"], for_ms=6000)
    assert table.view.guesses
    table.sheet.add(ERASE, 0, 0, table.now)
    table.heard.clear()
    table.draw(for_ms=6000)
    assert table.heard == [] and not table.view.guesses
    table.draw(doodles["umbrella"])
    assert table.heard[-1][1:] == ("guessed", "umbrella")


def test_pausing_buys_no_extra_guess(doodles):
    table = Glass()
    table.start("zigzag")
    table.draw(doodles["cat"], for_ms=1700)
    for _ in range(5):
        table.press("pause")
        table.wait(5000)
        table.press("resume")
        table.draw(for_ms=400)
    assert len(table.heard) == 1


def test_two_players_alternate_and_score_three_two_or_one(doodles):
    table, artists = Glass(2), []
    for word, after_ms in enumerate([0, 10_000, 20_000] + [None] * 9):
        artists.append(table.view.title)
        assert table.view.caption == f"Word {word // 2 + 1}/6"
        assert not table.view.find("foul") and not table.view.find("stop")
        table.play(*((doodles["house"], after_ms) if after_ms is not None else ()))
        if word == 2:
            assert table.view.cheers and table.view.hint == "1 point, and 4 in all."
        table.press("next")
    assert artists == ["Player 1 draws", "Player 2 draws"] * 6
    assert (table.view.title, table.totals) == ("Player 1 wins!", [4, 2])


def finish(table):
    table.press("menu")
    table.press("end_game")
    return table.view.title, table.view.hint


def test_alone_you_win_stars_even_after_a_perfect_game(doodles):
    table, endings = Glass(), []
    for guessed in (1, 6, 6, 2, 1):
        for word in range(guessed):
            if word:
                table.press("next")
            table.play(doodles["sun"])
        endings.append((*finish(table), table.view.stars, table.view.standings[0].winner))
        table.switch_on()
        table.begin()
    assert endings == [
        ("A new best score!", "Next ★ at 6 · Best: 3", 0, True),
        ("You beat the Glass!", "Best: 18", 3, True),
        ("You beat the Glass!", "Best: 18", 3, True),
        ("Not bad!", "Next ★ at 11 · Best: 18", 1, True),
        ("Game over", "Next ★ at 6 · Best: 18", 0, False),
    ]


def test_each_player_has_three_swaps_which_cannot_be_undone_or_won_back_by_a_power_cut():
    table = Glass(2)
    for _ in range(3):
        table.press("swap")
        assert not table.view.find("undo")
    table.switch_on()
    table.press("game")
    assert not table.view.find("swap") and "No swaps left" in table.view.notices
    table.play()
    table.press("next")
    assert table.view.find("swap").label == "Swap (3)"


def test_neither_a_started_word_nor_a_miss_can_be_escaped(doodles):
    table = Glass()
    table.play(doodles["sun"])
    table.press("next")
    table.start()
    table.press("pause")
    assert not (table.view.find("swap") or table.view.find("undo"))
    table.press("resume")
    table.draw()
    assert table.view.outcome == "missed" and not table.view.find("undo")
    table.press("next")
    assert not table.view.find("undo")


def test_a_right_guess_says_what_undo_costs_or_why_there_is_none(doodles):
    table = Glass()
    table.play(doodles["sun"])
    assert (table.view.undoes, table.view.tip[:17]) == ("−1 swap", "Undo costs a swap")
    for step in ("undo", "redo", "next", "swap", "swap", "swap"):  # redo gives the swap back
        table.press(step)
    table.play(doodles["sun"])
    assert (table.view.find("undo"), table.view.tip) == (None, "No swaps left, so no Undo.")


def test_undo_and_redo_change_the_record_of_the_word_that_was_guessed(doodles):
    table, verdicts = Glass(), []
    table.play(doodles["sun"])
    deal = table.view.number
    table.press("next")
    for step in ("undo", "redo", "undo"):
        table.press(step)
        verdicts += [one[2] for one in table.evening.match.corrections if one[0] == deal][-1:]
        table.switch_on()
        table.press("game")
    assert verdicts == ["", "guessed", ""]


def test_undo_takes_a_new_word_out_of_the_collection_and_never_shows_its_replacement(doodles):
    table = Glass()
    table.play(doodles["sun"])
    table.press("next")
    assert table.view.find("undo").label == "Undo: sun: −1 swap"
    for step, tally in (("undo", "0/150"), ("redo", "1/150"), ("undo", "0/150")):
        table.press(step)
        table.switch_on()
        table.press("game")
        assert table.evening.match.words.tally() == tally
        assert table.view.undo_word == ("sun" if step == "redo" else "")
    for _ in range(2):
        table.play(doodles["sun"])
        table.press("next")
    table.press("undo")  # it had been collected before
    assert table.evening.match.words.tally() == "1/150"


def test_the_collection_opens_on_a_word_after_the_newest_was_undone(doodles):
    table = Glass()
    for word in ("house", "sun"):
        table.play(doodles[word])
        table.press("next")
    for step in ("undo", "menu", "end_game", "collection"):
        table.press(step)
    assert "house" in table.view.collection[2]


def test_a_speck_gets_no_guess():
    table = Glass()
    table.start()
    for kind, x in ((DOWN, 100), (MOVE, 108)):
        table.sheet.add(kind, x, 100, table.now)
    table.draw()
    assert table.view.hint == "I had no idea."


def test_a_word_is_worth_the_same_after_a_restart():
    table = Glass()
    table.start()
    table.draw(for_ms=12_000)
    table.press("pause")
    task = table.view.task
    table.switch_on()
    table.press("game")
    assert table.view.task == task == "For 2 points"


def test_a_streak_loses_a_second_a_word_and_ends_at_the_third_miss(doodles):
    table, seconds = Glass(streak=True), []
    for word in range(27):
        seconds.append(table.view.clock.seconds(table.now))
        table.play(None if word in (1, 25, 26) else doodles["sun"])
        if word == 10:
            table.switch_on()
            table.press("game")
        table.press("next")
    assert seconds == [30, 29, *range(29, 7, -1), 8, 8, 8]
    assert (table.view.title, table.view.hint) == ("New best streak: 24!", "Best: 24")
    assert table.totals == [24] and table.kit.settings["glass_best"] == 0


def test_the_collection_keeps_each_guessed_word_and_its_gaps_are_dealt_first(doodles):
    table = Glass()
    table.play(doodles["sun"])
    assert table.view.hint.endswith("New word! 1/150")
    table.switch_on()
    table.press("glass")
    table.press("more", "collection")
    assert "sun" in table.view.collection[2]
    names = []
    for _ in range(15):
        names += table.view.collection[2]
        table.press("next")
    assert len(names) == words.COUNT and list(filter(None, names)) == ["sun"]
    table.press("back")
    for word in set(NUMBERS) - {"cat", "house"}:
        table.evening.page.words.collect(NUMBERS[word])
    table.press("begin")
    dealt = []
    for _ in range(3):
        dealt.append(table.read())
        table.press("swap")
    assert set(dealt[:2]) == {"cat", "house"} and dealt[2] not in dealt[:2]


def test_undo_takes_back_points_and_a_best_score_and_deals_a_new_word(doodles):
    table = Glass()
    table.play(doodles["sun"])
    finish(table)
    table.press("undo")
    assert table.kit.settings["glass_best"] == 0
    table.press("undo")
    assert (table.view.screen, table.totals) == ("read", [0]) and table.read() != "sun"
    assert table.view.undone == "Undone, for one swap"
    assert table.view.find("swap").label == "Swap (2)"
    table.press("redo")
    assert (table.view.word, table.totals) == ("sun", [3])


def test_after_a_power_cut_it_goes_on_and_repeats_no_guess(doodles):
    table = Glass()
    table.start("zigzag")
    table.draw(doodles["flower"], for_ms=7000)
    before = list(table.view.guesses)
    table.switch_on()
    table.press("game")
    assert table.read() == "zigzag"
    table.press("resume")
    assert list(table.view.guesses) == before and table.view.clock.left(table.now) <= 25_000
    table.draw()
    assert len({shown for _, _, shown in table.heard}) == len(table.heard) > len(before)


def test_no_word_comes_twice_in_a_game_and_words_follow_the_language():
    table, dealt = Glass(), []
    for deal in range(words.COUNT):
        dealt.append(table.read())
        table.evening.match.deal_word()
        table.press("menu")
        table.press("game")
        if deal == 70:
            table.switch_on()
            table.press("game")
    assert len(set(dealt)) == words.COUNT
    word = table.evening.match.moment.word - 1
    for step in (("menu",), ("settings",), ("more", "language"), ("back",), ("game",)):
        table.press(*step)
    assert table.read() == words.name(word, "de")


SAVED = bytes.fromhex(
    "02010407021c020200030601d59484950787efcf9f0e01015f043903d5bef3860602020001120117023f010000"
    "0190cb010000000000000101000000000000763e17053f0101000190cb01010000030000000000000001030076"
    "3e0005005087a1c1"
)


def test_a_game_that_was_saved_by_the_first_release_with_it_opens():
    kit = Table([]).kit
    match = record.decode(kit, SAVED)
    match.find_deck()
    view = match.view()
    assert (view.screen, view.word, view.hint) == ("result", "house", "3 points, and 3 in all.")
    assert len(view.standings) == 2 and view.find("undo")


def test_the_rules_refuse_what_is_impossible():
    game = GlassGame()
    game.say(4)
    for wrong in (lambda: GlassGame(3), lambda: game.say(4), lambda: game.guessed(30_001)):
        with pytest.raises(RuleError):
            wrong()
    for elapsed_ms in (0, 9999, 10_000, 19_999, 20_000, 30_000):
        game.guessed(elapsed_ms)
    assert (game.scores, game.winners) == ([12], [0])
    with pytest.raises(RuleError):
        game.timeout()


def test_a_word_without_ink_wins_no_award():
    table = Glass()
    table.kit.status.played = [Played(1, "donut", "", "Ada", "", "missed", 30_000, (), 0)]
    table.press("menu")
    table.press("end_game")
    assert table.view.screen == "winner" and not table.view.awards
