"""What every game must do: the listed ones, and each file in docs/examples."""

import re
from pathlib import Path

import pytest

from sketchglass.games import GAMES
from sketchglass.lang import LANGUAGES
from sketchglass.play.kit import Kit
from sketchglass.play.view import View
from sketchglass.table.eink.controls import Controls
from sketchglass_host import drive
from sketchglass_host.bench.listener import Listener
from sketchglass_host.decks import build_deck
from sketchglass_host.demo.doodles import own_sketches
from sketchglass_host.demo.party import Party
from sketchglass_host.demo.script import Script
from sketchglass_host.errors import UserError
from sketchglass_host.guessing import provide_ulab
from sketchglass_host.own_games import load_game
from sketchglass_host.sim import World
from support.eeprom import Eeprom
from support.eink import every_button
from support.evening import Table

DOCS = Path(__file__).parents[2] / "docs"
FILES = {path.stem: path for path in sorted((DOCS / "examples").glob("*.py"))}
FILES["tally"] = Path(__file__).with_name("released_game") / "tally.py"
IDS = [game.id for game in GAMES] + list(FILES)
DECK = build_deck("Codes", [f"zq{number:03}" for number in range(300)])
MOST_WORDS = 12


def listed(game_id):
    """The list of games with this one in it, and its usual number of players."""
    games = GAMES + ((load_game(FILES[game_id]),) if game_id in FILES else ())
    return games, next(game for game in games if game.id == game_id).load().OPTIONS[0].default


def restarted(table):
    """A second table unit that starts from this one's save."""
    copy = Table(table.decks, eeprom=Eeprom(table.eeprom.data), games=table.games)
    copy.now = table.now
    assert not copy.view.notices, "the save is not read back"
    copy.press("game")
    return copy


def totals(view):
    return [row.total for row in view.standings]


def check_no_secret_leaks(table):
    view, match = table.view, table.evening.match
    if match.term and not match.moment.public:
        assert not (view.word or view.card or match.answer)
        public = {name: value for name, value in vars(view).items() if name not in View.SECRET}
        # Among other words, it may be one of the choices.
        if sum("zq" in choice.label for choice in view.choices) > 1:
            public |= {"choices": (), "actions": set(view.actions) - set(view.choices)}
        assert match.deck is None or match.term.text not in repr(public), "the word is on show"


def check_every_action_has_an_eink_button(table):
    controls = Controls(table.evening)
    controls.follow(table.view)
    reached = {button.chain[0] for button in every_button(controls.row) if button.chain}
    assert {action[:2] for action in table.view.actions} <= reached, table.view.screen


def check_a_view_reads_no_file(table, monkeypatch):
    with monkeypatch.context() as patch:
        for deck in table.kit.decks:
            patch.setattr(deck, "term", lambda _: pytest.fail("call word_text in word_loaded"))
        table.evening.match.view()


def check_a_restart_changes_nothing(table):
    before, after = table.view, restarted(table).view
    names = ["standings", "caption", "number", "word"]
    if before.screen not in ("read", "clock"):  # these hide the word again, and pause
        names += ["screen", "title", "hint", "actions"]
    for name in names:
        assert getattr(after, name) == getattr(before, name), f"{name} is not in the saved state"


def check_undo_and_redo(table, totals_before):
    copy, now = restarted(table), table.view
    if not now.find("undo"):
        assert not copy.evening.match.may_undo()
        return
    copy.press("undo")
    assert totals(copy.view) == totals_before, "call end_word or add_undo_step before scoring"
    check_no_secret_leaks(copy)
    assert not copy.view.find("peek") or copy.read() != now.word, "a shown word is secret again"
    copy = restarted(copy)
    copy.press("redo")
    assert (totals(copy.view), copy.view.title) == (totals(now), now.title)


@pytest.mark.parametrize("game_id", IDS)
def test_after_every_action_a_game_can_restart_and_undo_and_keeps_its_secret(game_id, monkeypatch):
    provide_ulab()
    monkeypatch.setattr(Kit, "pad_trouble", lambda *_: [])  # a game may refuse to start without one
    games, players = listed(game_id)
    table, script = Table([DECK], games=games), Script(game_id, players, seed=3)
    while not table.evening.in_game:
        table.play_step(script)
    for _ in range(40 * MOST_WORDS):
        before = table.view
        if len(script.terms) < MOST_WORDS or before.screen == "clock":
            table.play_step(script)
        else:
            table.press("menu")
            table.press("end_game")
        view = table.view
        if view is before:
            continue
        check_no_secret_leaks(table)
        check_every_action_has_an_eink_button(table)
        check_a_view_reads_no_file(table, monkeypatch)
        check_a_restart_changes_nothing(table)
        ended = view.screen == "result" != before.screen
        if (ended or totals(view) != totals(before)) and not view.find("redo"):
            check_undo_and_redo(table, totals(before))
        if view.screen == "winner":
            break
        if view.screen in ("result", "verdict"):  # play on from the save, in the next language
            table.kit.settings.step("language", 1)
            table.evening.rest(table.now)
            table.save()
            table = restarted(table)
    assert table.view.screen == "winner" and script.terms, f"it is stuck on {table.view.screen}"
    table.press(game_id)
    table.press("begin")
    assert table.view.standings and not table.view.undoes


@pytest.mark.parametrize("display", ["lcd", "eink"])
@pytest.mark.parametrize("game_id", IDS)
def test_a_game_plays_on_each_display_and_tells_the_big_screen_no_secret(game_id, display):
    players, files = listed(game_id)[1], [FILES[game_id]] if game_id in FILES else []
    pad = game_id == "glass"
    with World(table=display, pad=pad, decks={"codes.sgd": DECK}, games=files) as world:
        unit, script = world.boot().table, Script(game_id, players, seed=3)
        script.drawing_ms = lambda view: 1000
        party, pc = Party(world, script, own_sketches(), result_ms=0), Listener(world, unit)
        while len(script.terms) < 2 and not party.step():
            assert world.now_ms < 600_000, f"it is stuck on {unit.app.view.screen}"
            view, screen, match = unit.app.view, unit.app.screen, unit.app.evening.match
            if view.screen == "clock" and script.wish(view, unit.app.now + 1000) is None:
                view.clock.ends_at = min(view.clock.ends_at, unit.app.now + 2500)
            if display == "lcd" and view.standings and screen.ready and not view.secret:
                targets = {target[:2] for target in screen.targets}
                assert {action[:2] for action in view.actions} <= targets, view.screen
            if match and match.deck and match.term and view.screen in ("read", "clock"):
                assert match.term.text.encode() not in pc.heard
        world.run(500)
        assert not unit.errors and pc.reports.view["standings"]
        assert script.terms[0].encode() in pc.heard


def test_the_guide_shows_the_example_in_full_and_units_do_not_get_it():
    example = FILES["pick"].read_text("utf-8")
    guide = (DOCS / "maintainers/add-a-game.md").read_text("utf-8")
    assert example in re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert len(example.splitlines()) < 100
    assert not [name for name in drive.drive_files("lcd") if "pick" in name]


def test_only_a_unit_with_a_game_of_the_earlier_contract_gets_its_adapter():
    adapter = "lib/sketchglass/play/match.py"
    assert adapter in drive.drive_files("eink", games=[FILES["tally"]])
    assert adapter not in drive.drive_files("eink", games=[FILES["pick"]])


@pytest.mark.parametrize(
    ("name", "old", "new", "error"),
    [
        ("my-game", "", "", "Name the file like"),
        ("die", "", "", "already uses the name die"),
        ("other_pick", "", "", 'needs GAME = "other_pick"'),
        ("pick", '"pick_blurb"', '"blurb"', "lacks pick_blurb"),
        ("pick", "SETUP = PickSetup", "SETUP = Pick", r"line \d+: name 'Pick' is not defined"),
    ],
)
def test_a_mistake_in_a_games_file_is_named(tmp_path, name, old, new, error):
    path = tmp_path / f"{name}.py"
    path.write_text(FILES["pick"].read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(UserError, match=error):
        load_game(path)


def test_a_judged_game_may_ask_its_own_question_before_the_drawing(tmp_path):
    source = FILES["pick"].read_text("utf-8")
    for old, new in (
        ("contract import Match", "judged import JudgedMatch as Match"),
        ("offered = words\n", "offered = words\n        self.moment.phase = VERDICT\n"),
    ):
        source = source.replace(old, new)
    (tmp_path / "pick.py").write_text(source, "utf-8")
    table = Table([DECK], games=GAMES + (load_game(tmp_path / "pick.py"),))
    table.press("pick")
    table.press("begin")
    assert {action.id for action in table.view.actions} == {"pick", "menu"}


def test_a_game_adds_its_own_undo_steps_outcomes_and_translations(tmp_path):
    source = FILES["pick"].read_text("utf-8")
    for old, new in (
        ('    GAME = "pick"\n', '    GAME = "pick"\n    OWN_STEPS = ("pick_bet", "pick_close")\n'),
        (
            "self.clock.stop(now)\n",
            'self.clock.stop(now)\n        self.add_undo_step("pick_bet")\n',
        ),
        ('"missed", now)', '"missed", now, own_step="pick_close"); self.moment.gain = 500'),
        ('"pick": "Pick",', '"pick": "Pick", "pick_bet": "Bet", "pick_close": "So close!",'),
        ("TEXTS = {", 'TEXTS = {"de": {"pick": "Wahl"},'),
    ):
        source = source.replace(old, new)
    (tmp_path / "pick.py").write_text(source, "utf-8")
    table = Table([DECK], games=GAMES + (load_game(tmp_path / "pick.py"),))
    table.press("pick")
    table.press("begin")
    word = table.read()
    table.press("start")
    table.press("done")
    assert table.view.undoes == "Bet"
    table.press("pick", next(one.arg for one in table.view.choices if one.label != word))
    table = restarted(table)
    assert (table.view.title, table.view.outcome) == ("So close!", "missed")
    table.press("undo")
    assert (table.view.undone, table.view.undoes) == ("Undone: So close!", "Bet")
    table.press("menu")
    table.press("home")
    names = {}
    for language in LANGUAGES:
        names[language] = table.view.find("pick").label
        for action in (("settings",), ("more", "language"), ("back",)):
            table.press(*action)
    assert names == {"en": "Pick", "de": "Wahl", "fr": "Pick", "es": "Pick"}
