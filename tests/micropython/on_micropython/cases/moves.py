"""Illegal moves, damaged saves, and the turns of a game that few evenings take."""

from checks import Replaced, failing, refusal

from cases.stores import WornFile, deck_file
from sketchglass.play import chance, numbers, record
from sketchglass.play.dealer import Dealer
from sketchglass.rules import ForeheadGame, TeamGame
from sketchglass.rules.checks import RuleError
from sketchglass.store.deck import Deck
from sketchglass.store.journal import Journal
from support.evening import Table


def begun(game, **settings):
    """A table at the first word."""
    table = Table([deck_file()])
    for name in settings:
        table.kit.settings[name] = settings[name]
    table.kit.settings["triangles"] = 0
    table.press(game)
    table.press("begin")
    if game == "teams":
        table.press("next")
    return table


def start(table):
    table.read()
    table.press("start")


def check_illegal_moves(_):
    game = ForeheadGame(3)
    yield refusal(RuleError, game.guessed, game.artist)
    yield refusal(RuleError, game.guessed, True)
    game.guessed(1)
    while not game.over:
        game.foul()
    assert game.winners == [0, 1]
    yield refusal(RuleError, game.timeout)

    for track in (["AP"], ["X", "AP"]):
        yield refusal(RuleError, TeamGame, 2, 0, track)
    game = TeamGame(2, 0, ["P", "AP"])
    yield refusal(RuleError, game.timeout), refusal(RuleError, game.move, 1)
    game.deal()
    yield refusal(RuleError, game.tie), refusal(RuleError, game.guessed, 1)
    game.guessed(0)
    yield refusal(RuleError, game.deal)
    game.move(6)
    game.deal()
    game.guessed(0)
    assert refusal(RuleError, game.deal) == "the game is over"


def check_damaged_saves(_):
    for game in ("forehead", "teams"):
        table = begun(game)
        kit = table.kit
        whole = numbers.Reader(record.encode(kit, table.evening.match, 0))._data
        assert game == record.decode(kit, numbers.pack(whole)).GAME
        for at, number in enumerate(whole):
            for other in (0, max(0, number - 1), 7, 99_999):
                try:
                    record.decode(kit, numbers.pack(whole[:at] + [other] + whole[at + 1 :]))
                    yield "read"
                except ValueError as error:  # the interpreters word their own errors differently
                    yield "" if type(error) is ValueError else str(error)
    with Replaced(numbers, "VERSION", 3):
        newer = numbers.pack(whole)
    assert refusal(ValueError, record.decode, kit, newer) == "unknown version"

    journal = Journal(table.eeprom, table.nvm)
    journal.save(b"no save at all")
    journal.flush()
    table.switch_on()
    assert table.kit.say("save_unreadable") in table.view.notices


def check_decks_that_come_and_go(_):
    table = begun("forehead")
    with Replaced(table.kit.decks[0], "_file", WornFile(b"")):
        table.kit.decks[0]._file.read = failing(OSError(5))
        table.press("swap")
    assert table.view.screen == "deck" and table.view.notices == [table.kit.say("no_decks")]
    table.press("home")
    with Replaced(table.kit, "random", failing(OSError(5))):  # no deck is to blame for this
        refusal(OSError, table.press, "die")

    table.decks.append(deck_file(name=b"new", number=2))
    table.switch_on()
    assert table.kit.chosen_deck().name == "new"

    dealer = Dealer()
    decks = [Deck(WornFile(deck_file(name=b"%d" % n, number=n))) for n in range(10)]
    for deck in decks[:9]:
        dealer.deal(deck, [0], 1, 1)
    dealer.forget_all_but(decks[9:])
    assert dealer.numbers()[0] == 8
    yield dealer.numbers()


def check_undo(_):
    table = begun("forehead")
    start(table)
    for action in ("stop", "nobody", "start", "stop", "undo"):
        table.press(action)
    assert table.view.screen == "paused"

    table = begun("forehead")
    table.press("menu")
    table.press("end_game")
    assert table.view.title == table.kit.say("no_winner")
    table.decks = [deck_file(name=b"other", number=2)]
    table.switch_on()
    for action in ("game", "undo", "use_deck"):
        table.press(action)
    assert (table.view.screen, table.view.number) == ("read", 2)


def check_a_game_of_nothing_but_fouls(_):
    table = begun("forehead", players=3)
    while table.view.screen != "winner":
        if table.view.screen == "read":
            start(table)
            table.press("pause")
            table.press("foul")
        table.press("next")
    assert [row.total for row in table.view.standings] == [0, 0, 0]


def check_three_people_in_teams(_):
    table = begun("teams", people=3, team_pad=1)
    table.read(6000)
    assert not table.view.find("peek")
    table.press("start")
    table.press("foul")
    assert table.view.outcome == "foul"
    rules = table.evening.match.rules
    state = rules.state()
    state[3 + 1 - rules.control] = len(rules.track) - 1
    rules.restore(state)
    table.kit.status.pad_battery_low = True
    table.press("next")
    for notice in ("cannot_win", "pad_battery_low"):
        assert table.kit.say(notice) in table.view.notices
    yield table.view.notices


def check_fair_chances(_):
    yield [chance.below(0x80000001, 1, chance.ROLL, counter) for counter in range(20)]


def check_a_pairing_that_was_not_stored(_):
    table = Table([deck_file()])
    table.press("settings")
    table.press("pairing")
    table.kit.status.pairing, table.kit.status.pairing_saved = "done", False
    table.evening.changed()
    assert table.view.hint == table.kit.say("pairing_unsaved")
    yield table.view.hint
