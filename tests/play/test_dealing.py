import os
from collections import Counter

import pytest

from sketchglass.play import chance
from sketchglass.play.kit import Kit
from sketchglass.store.deck import open_decks
from sketchglass_host.decks import Term, build_deck, builtin_decks
from sketchglass_host.demo.script import Script
from support.evening import Table
from support.tables import draw, forehead, plain_deck, sorted_deck, teams, totals


def swap_through(table, count):
    words = []
    for _ in range(count):
        words.append(table.read())
        table.press("swap")
    return words


@pytest.mark.parametrize("count", [1, 2, 3, 16, 17, 345, 1025])
def test_a_shuffle_is_a_permutation(count):
    assert sorted(chance.shuffled(at, count, 99) for at in range(count)) == list(range(count))


def test_the_games_die_is_uniform():
    rolls = Counter(
        chance.below(6, seed, chance.ROLL, n) for seed in range(300) for n in range(100)
    )
    chi_squared = sum((rolls[face] - 5000) ** 2 / 5000 for face in range(6))
    assert chi_squared < 20.5  # 5 degrees of freedom, one in a thousand


def test_the_free_die_gives_each_face_the_same_share_of_all_bytes():
    stream = iter([*range(252, 256), *range(252)])
    faces = Counter(chance.free_roll(lambda size: bytes([next(stream)])) for _ in range(252))
    assert faces == dict.fromkeys(range(1, 7), 42)


def test_no_word_repeats_across_games_and_power_cycles_until_an_announced_reshuffle():
    table = forehead(decks=[plain_deck(30)])
    words = []
    for _ in range(3):
        words += swap_through(table, 9) + [table.read()]
        assert not any("reshuffled" in notice for notice in table.view.notices)
        table.switch_on()
        table.press("forehead")
        table.press("begin")
    assert len(set(words)) == 30
    assert any("reshuffled" in notice for notice in table.view.notices)
    again = swap_through(table, 30)
    assert sorted(again) == sorted(words) and again != words


def test_in_teams_a_category_is_used_up_on_its_own():
    table = teams(decks=[sorted_deck(each=2)])
    table.press("next")
    words = swap_through(table, 6)
    assert len(set(words)) == 6 and all(word.startswith("P ") for word in words)
    assert any("reshuffled" in notice for notice in table.view.notices)


def test_players_choose_deck_and_difficulty_and_no_other_words_slip_in():
    table = forehead(decks=[plain_deck(), sorted_deck(each=2)])
    for action in (("menu",), ("home",), ("forehead",), ("more", "deck"), ("less", "difficulty")):
        table.press(*action)
    table.press("less", "difficulty")
    assert [option.value for option in table.view.options[2:4]] == ["Sorted", "Hard"]
    table.press("begin")
    assert {word.split()[1] for word in swap_through(table, 25)} == {"hard"}


def test_flashing_other_decks_keeps_a_decks_used_words():
    mine = plain_deck(20)
    table = forehead(decks=[mine])
    used = swap_through(table, 10)
    for edition in range(12):
        table.decks = [mine, plain_deck(5, "Guest", f"guest{edition}")]
        table.switch_on()
        table.press("forehead")
        if table.kit.chosen_deck().name != "Guest":
            table.press("more", "deck")
        table.press("begin")
    for action in (("menu",), ("home",), ("forehead",), ("more", "deck"), ("begin",)):
        table.press(*action)
    assert not set(used) & set(swap_through(table, 9))


def test_a_deck_that_was_just_flashed_is_the_one_on_offer():
    table = forehead()
    table.decks = [*table.decks, plain_deck(10, "Party")]
    table.switch_on()
    table.press("forehead")
    assert ("deck", "Deck", "Party") in table.view.options


def test_a_deck_that_was_flashed_again_with_more_words_is_on_offer_again():
    table = forehead()
    others = list(table.decks)
    for count, offered in ((10, True), (10, False), (12, True)):
        table.decks = [*others, plain_deck(count, "Party")]
        table.switch_on()
        table.press("forehead")
        assert (("deck", "Deck", "Party") in table.view.options) == offered
        if offered:
            table.press("more", "deck")


def test_copied_decks_with_one_name_can_each_be_chosen(tmp_path):
    files = {"a.sgd": "Party", "b.sgd": "Party", "c.sgd": "Zoo"}
    for file_name, name in files.items():
        (tmp_path / file_name).write_bytes(plain_deck(10, name, file_name))
    kit = Kit(open_decks(str(tmp_path))[0], os.urandom)
    offered = []
    for _ in files:
        offered.append((kit.chosen_deck().name, kit.chosen_deck().term(0).text.split()[0]))
        kit.step_deck(1)
    for deck in kit.decks:
        deck.close()
    assert offered == [("Party", "a.sgd"), ("b.sgd", "b.sgd"), ("Zoo", "c.sgd")]


def test_if_the_deck_in_play_changes_the_scores_stay():
    table = forehead()
    draw(table)
    table.press("guessed", 1)
    table.press("next")
    table.decks = [plain_deck(10, word="new")]
    table.switch_on()
    table.press("game")
    assert table.view.screen == "deck"
    table.press("use_deck")
    assert totals(table) == [2, 2, 0, 0]
    assert table.read().startswith("new ")


def test_a_deck_that_fails_in_mid_game_is_named_and_the_game_goes_on_with_another():
    table = forehead(decks=[plain_deck(), plain_deck(10, "Spare", "spare")])
    table.kit.decks[0]._file.getbuffer()[:] = bytes(len(table.decks[0]))
    for _ in range(20):
        if table.view.screen == "read":
            table.press("swap")
    table.press("use_deck")
    assert table.read().startswith("spare ")
    table.press("menu")
    table.press("home")
    assert "Damaged deck skipped: Plain" in table.view.notices


def test_a_small_deck_gets_its_share_of_a_mixed_game_and_each_deck_keeps_its_used_words():
    decks = [plain_deck(2500), plain_deck(30, "Birthday", "cake")]
    table = Table(decks)
    for action in (("forehead",), ("more", "mix"), ("more", "share"), ("begin",)):
        table.press(*action)
    table.switch_on()
    table.press("game")
    cakes = [word for word in swap_through(table, 60) if word.startswith("cake")]
    assert len(cakes) == len(set(cakes)) == 20
    for action in (("menu",), ("home",), ("forehead",), ("more", "deck"), ("begin",)):
        table.press(*action)
    assert not set(swap_through(table, 9)) & set(cakes)


def test_a_theme_deals_only_its_words():
    terms = [Term(f"{theme} {n}", theme=theme) for theme in ("Film", "Food") for n in range(9)]
    table = Table([build_deck("Themed", terms)])
    for action in (("forehead",), ("less", "theme"), ("begin",)):
        table.press(*action)
    assert {word.split()[0] for word in swap_through(table, 20)} == {"Food"}


def test_a_theme_does_not_filter_the_deck_that_is_mixed_in():
    def themed(*themes):
        terms = [Term(f"{theme} {n}", theme=theme) for theme in themes for n in range(9)]
        return build_deck(themes[0], terms)

    table = Table([themed("Film", "Food"), themed("Sport", "Town")])
    for action in (("forehead",), ("less", "theme"), ("more", "mix"), ("begin",)):
        table.press(*action)
    assert {word.split()[0] for word in swap_through(table, 36)} == {"Food", "Sport", "Town"}


@pytest.mark.parametrize("size", [2, 3, 5])
def test_no_word_comes_twice_running_across_a_reshuffle(size):
    words = swap_through(forehead(decks=[plain_deck(size)]), 40 * size)
    assert all(one != other for one, other in zip(words, words[1:], strict=False))
    assert all(len(set(words[at : at + size])) == size for at in range(0, len(words), size))


def test_a_deck_with_pictures_follows_the_language_and_plays_to_the_end():
    table = Table([builtin_decks()["pictures.sgd"]])
    for action in (("settings",), ("more", "language"), ("back",), ("forehead",)):
        table.press(*action)
    assert ("deck", "Stapel", "Bilder") in table.view.options
    table.press("begin")
    table.press("peek")
    table.wait(10)
    assert table.view.secret_card.picture and table.view.card is None
    table.evening.release(table.now)
    assert len(set(table.play(Script("forehead", 4, 1))[0])) == 32
