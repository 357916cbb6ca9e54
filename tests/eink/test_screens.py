"""Everything on offer has a button, and what is printed fits."""

import random

import pytest

from sketchglass.lang import LANGUAGES
from sketchglass.table.eink import buttons
from sketchglass.table.eink.controls import Controls
from sketchglass.table.monitor import SLEEP_MS
from sketchglass.text import TERM_BOX, TERM_FONTS, fit, icons
from sketchglass_host.demo.hands import leave_alone
from support.eink import A, B, C, D, every_button, font, shows
from support.evening import Table
from support.tables import draw, forehead, sorted_deck

SCREENS = {"home", "setup", "settings", "pairing", "timer", "die", "opening", "read", "clock"}
SCREENS |= {"paused", "foul", "verdict", "result", "move", "scores", "winner", "menu", "correct"}
SCREENS |= {"question", "seats", "collection"}


def wander(language):
    """The controls of many views, with ten players and five teams, reached by random actions."""
    dice, table = random.Random(language), Table([sorted_deck()])
    for name, value in (("players", 10), ("people", 20), ("teams", 5)):
        table.kit.settings[name] = value
    controls = Controls(table.evening)
    for _ in range(60_000):
        table.kit.settings["language"] = language
        table.evening.changed()
        controls.follow(table.view)
        yield controls
        action = dice.choice(table.view.actions + [table.view.primary] * 2)
        if action is None:
            table.wait(70_000)
        elif action.id == "peek":
            for _ in table.view.readers or [0]:
                if table.view.find("peek"):
                    table.read()
        elif action.id not in ("more", "less", "players") or action.arg == "collection":
            table.press(action.id, action.arg)
            table.wait(dice.choice((0, 0, 0, 70_000)))


@pytest.mark.parametrize("language", range(len(LANGUAGES)))
def test_every_action_has_a_button_whose_label_is_not_cut_off(language):
    seen = set()
    for step, controls in enumerate(wander(language)):
        if step > 3000 and seen == SCREENS:
            break
        view, row = controls.view, controls.row
        seen.add(view.screen)
        assert len(row) == 4
        found = list(every_button(row))
        reached = {button.chain[0] for button in found if button.chain}
        if view.options:
            reached |= {(line.id, line.arg) for line in buttons.lines(view)}
        elif view.screen == "timer":
            reached.add((view.primary.id, None))
        missing = {(action.id, action.arg) for action in view.actions} - reached
        if view.options:  # "less" shares the line of "more", and they step through the counts
            missing = {pair for pair in missing if pair[0] not in ("less", "players")}
        elif view.screen == "timer" and view.clock.running:  # these wait for "Stop"
            missing = {pair for pair in missing if pair[0] not in ("die", "set_timer")}
            missing.discard(view.on_side[:2])  # a gesture, which e-ink does without
        assert not missing, view.screen
        for shown in [row] + [button.inside for button in found]:
            for button in filter(None, shown):
                room = 74 * shown.count(button) - 4 + len(button.label) * 2 // 3
                assert font("small").width(button.label) <= room, button.label
    assert seen == SCREENS


@pytest.mark.parametrize(
    "term",
    [
        "Donaudampfschifffahrtsgesellschaftskapitänsmützenabzeichen!!",
        "WOMBAT MUM WHO MOWS WARM MEADOWS WITH A MAMMOTH MOWER AT DAWN"[:60],
        "Щедрый жираф жуёт ёжика, шмель жужжит над широкой шляпой 123",
    ],
)
def test_a_term_of_60_characters_is_shown_whole(party, term):
    table = party(words=[term])
    table.forehead()
    table.press(D)
    assert len(term) == 60 and fit(term, [font(name) for name in TERM_FONTS], *TERM_BOX)

    def whole():
        fittings = [fit(term, [font(name)], 288, 74) for name in TERM_FONTS]
        return any(all(map(table.shows, lines)) for _, lines in filter(None, fittings))

    assert whole()
    table.press(D, D, D)
    assert table.view.screen == "result" and whole()


def test_ten_long_names_stand_in_the_scores(party):
    names = [f"Konstanti {number:02}" for number in range(10)]
    table = party(names={"players": names})
    table.forehead(10)
    table.do("menu")
    assert all(map(table.shows, names))


def test_holding_the_line_button_steps_back(party):
    table = party()
    table.do("forehead")
    controls = table.table.app.screen.controls
    table.press(A)
    for expected in (0, len(buttons.lines(table.view)) - 1):
        table.table.press(A)
        table.run(1500)
        table.table.release(A)
        table.look()
        assert controls.cursor == expected
    table.press(A)
    assert controls.cursor == 0 and table.shows("Hold: ↑")


def test_the_highlight_stays_on_its_option_whatever_a_change_does_to_the_other_lines():
    moved = 0
    for game in ("forehead", "teams", "glass"):
        table = Table([sorted_deck()])
        table.evening.act(game, None, 0)
        controls = Controls(table.evening)

        def press(button, controls=controls, table=table):
            controls.press(button, 0)
            controls.follow(table.view)

        controls.follow(table.view)
        for _ in range(60):
            line, place = controls.line, controls.cursor
            for button in (
                [B] * 7 + [C] * 8 if line.id == "more" and line.arg != "collection" else ()
            ):
                press(button)
                assert controls.line[:2] == line[:2]
                moved += controls.cursor != place
            press(A)
    assert moved


def test_fix_score_names_the_players(party):
    table = party(names={"players": ["Mum", "Leo", "Zoë"]})
    table.forehead(3)
    table.press(D, D, D)
    table.do("guessed", table.view.choices[0].arg)
    table.do("menu")
    table.do("correct")
    table.settle()
    assert all(shows(table.panel[74:94], name) for name in ("Mum", "Leo", "Zoë"))


def test_a_press_while_the_sleeping_screen_is_drawn_keeps_it_awake(party):
    table = party()
    table.table.usb = False
    leave_alone(table.table, SLEEP_MS)
    table.run_until(lambda: table.view.screen == "asleep" and table.table.refreshing, 9000, 20)
    table.click(A)
    table.run(8000)
    assert table.table.status == "running" and table.shows("Forehead")


def test_undo_can_name_a_word_above_its_step():
    table = forehead()
    draw(table)
    table.press("foul")
    table.view.undo_word = "skyscraper"
    row = buttons.Buttons(table.view, table.kit).row("result", 0)
    undo = next(button for button in every_button(row) if button.chain == (("undo", None),))
    assert (undo.sign, undo.label) == ("skyscraper", icons.UNDO + " Foul")


def test_five_markers_on_one_square_can_all_be_seen(party):
    table = party()
    table.teams(17, 5)
    table.do("menu")
    lane = table.panel[39:57]
    assert all(shows(lane, team) for team in "12345")


def test_settings_turn_the_screens_german_and_pairing_reports_back(party):
    table = party(pad=True, paired=False)
    table.do("settings")
    table.press(C)
    assert table.shows("Optionen") and table.shows("Fertig")
    table.do("pairing")
    assert table.shows("Suche ein Pad")
    table.pad.press()
    table.run(6000)
    table.pad.release()
    table.run_until(lambda: table.shows("Gekoppelt!"), 20_000, 500)


def test_a_fault_is_named_without_a_press_and_the_buttons_go_on_working(party):
    table = party()
    table.table.unplug("motion")
    table.run_until(lambda: table.table.refreshing, 20_000, 100)
    table.click(A)
    table.look()
    assert table.shows("No motion sensor") and table.shows("Teams")


def test_a_game_whose_deck_has_gone_asks_for_another(party):
    table = party(words=None)
    table.forehead()
    table.table.power_off()
    (table.table.drive / "decks" / "english.sgd").unlink()
    table.table.power_on()
    table.boot()
    table.look()
    table.press(D)
    assert table.shows("The deck changed") and table.shows("Pictures")
    table.press(D)
    assert table.view.screen == "read"
