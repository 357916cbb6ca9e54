"""What the big screen makes of single reports, written straight to its serial port."""

import base64
import itertools
import json
import zlib

import numpy as np
from playwright.sync_api import expect

from sketchglass_host.decks.pictures import emoji_picture, picture_image
from sketchglass_host.party.reports import ASK
from support.page import wait_for
from support.party import hosted, opacity_of

SEATS = [[seat, name, 0, 0, False] for seat, name in enumerate(("Ada", "Bo", "Cy"))]
NOTE_PITCHES = """const set = AudioParam.prototype.setValueAtTime;
window.pitches = [];
AudioParam.prototype.setValueAtTime = function (value, time) {
  if (value > 1) pitches.push(value);
  return set.call(this, value, time);
};"""


def test_it_shows_the_clue_the_answers_picture_and_hint_and_a_games_choices_and_plays_tunes(
    silent_port, visit, tmp_path
):
    def report(screen, **facts):
        report_to(silent_port, screen, standings=SEATS, **facts)
        expect(tv.locator("#title")).to_have_text(screen)

    picture = emoji_picture("🐘")
    rows = zlib.decompress(picture)
    dark = np.asarray(picture_image(picture).convert("L")) < 128
    with hosted(str(silent_port.path), tmp_path) as links:
        tv = visit(links["tv"], (1280, 720), NOTE_PITCHES, ready="[data-stage]")
        assert wait_for(lambda: silent_port.read(1)) == ASK
        canvas = tv.locator("#extras canvas")

        report("clock", initial="E", clue=base64.b64encode(rows[:640]).decode())
        expect(tv.get_by_text("E…")).to_be_visible()
        assert canvas.is_visible() and np.array_equal(opacity_of(canvas) > 127, dark[:32])

        report("verdict", on_pad=True, choices=["ant", "<b>bee"])
        expect(tv.locator("#choices li:visible")).to_have_text(["Aant", "B<b>bee"])
        expect(canvas).to_be_hidden()

        report(
            "result", word="elephant", card_hint="Elefant", picture=base64.b64encode(rows).decode()
        )
        expect(tv.get_by_text("Elefant")).to_be_visible()
        assert canvas.is_visible() and np.array_equal(opacity_of(canvas) > 127, dark)

        report("verdict", word="elephant", picture=base64.b64encode(rows).decode())
        assert all(bottom - top > 45 for _, top, _, bottom in boxes_of(tv, "#standings li"))

        report("winner", word="elephant", card_hint="Elefant")
        expect(tv.locator("#extras")).to_be_hidden()

        tv.get_by_role("switch", name="Sound").click()
        wait_for(lambda: silent_port.write(b"~tune [880, 90, 440, 90]\n") or tv.evaluate("pitches"))
        assert tv.evaluate("pitches")[:2] == [880, 440]
        tv.close()


def test_an_all_play_on_paper_shows_who_reads_and_its_sand_stops_when_the_reports_do(
    silent_port, visit, tmp_path
):
    word = {"standings": SEATS[:2], "track": ["P", "AP"], "task": "Any word", "who": 0}
    word["artists"] = [[0, 0, "Ada", False], [1, 1, "Bo", False], [2, 2, "Cy", False]]
    with hosted(str(silent_port.path), tmp_path) as links:
        tv = visit(links["tv"], (1280, 720), ready="[data-stage]")
        assert wait_for(lambda: silent_port.read(1)) == ASK
        report_to(silent_port, "read", unread=[2, 0], **word)
        expect(tv.locator("#artists li > :last-child")).to_have_text(
            ["waits", "is ready", "reads now"]
        )
        word["artists"][1].append(False)
        report_to(silent_port, "clock", **word)
        expect(tv.locator("#artists li > :last-child")).to_have_text(["draws", "is out", "draws"])
        report_to(silent_port, "clock", on_pad=True, **word)
        expect(tv.locator("#all-play .out")).to_have_attribute("data-note", "Bo is out")
        report_to(silent_port, "clock", **word)
        silent_port.write(b"~clock 40500 60000 1\n")
        expect(tv.locator("#trouble")).to_contain_text("for the table unit. The game is saved.")
        assert tv.locator("#on-paper #seconds").inner_text() in ("39", "40")
        tv.close()


def test_only_new_wins_are_cheered_and_no_warning_loss_or_undone_word_is_hidden(
    silent_port, visit, tmp_path
):
    def cheers(screen, number=1, total=0, **facts):
        rows = [[0, "Ada", total, 0, screen == "winner"]]
        tv.evaluate("document.querySelector('#confetti').replaceChildren()")
        report_to(silent_port, screen, number=number, standings=rows, **facts)
        expect(tv.locator("#title")).to_have_text(screen)
        return tv.locator("#confetti i").count() > 0

    with hosted(str(silent_port.path), tmp_path) as links:
        tv = visit(links["tv"], (1280, 720), ready="[data-stage]")
        assert wait_for(lambda: silent_port.read(1)) == ASK
        guessed = {"outcome": "guessed", "who": 0}
        assert not cheers("verdict") and cheers("result", **guessed)
        assert not (cheers("move", total=3) or cheers("read", 2, 3) or cheers("result", **guessed))
        expect(tv.locator(".gained, .lost")).to_have_count(0)  # the roll was undone
        assert not (cheers("verdict") or cheers("result", **guessed))  # Undo and Redo
        assert not cheers("verdict") and cheers("result", outcome="guessed", who=1)
        assert not cheers("menu", 0) and cheers("winner")
        assert not (cheers("result", **guessed) or cheers("winner"))

        assert not cheers("verdict", 3) and cheers("result", 3, **guessed)
        report_to(silent_port, "verdict", number=3, standings=SEATS)  # Undo
        expect(tv.locator("#confetti i")).to_have_count(0)
        cheers("winner", awards=[["Modern art", "Ada", "bee"], ["Fastest", "Bo", "1 s · fox"]])

        pictures = b'~deal %d\n~picture ["%s", "Ada", "Bo"]\n~done\n'
        silent_port.write(pictures % (1, b"cat") + pictures % (2, b"owl"))
        sheet = {"1": ["cat", "", "Ada", "", "", 0], "2": ["owl", "", "Ada", "Bo", "guessed", 900]}
        silent_port.write(b"~sheet %s\n" % json.dumps([0, 1, sheet]).encode())
        expect(tv.locator("#wall span")).to_have_text(["Ada (not counted)", "Ada → Bo"])
        for deal, word in enumerate(b"ant elk hen pig fox yak bee".split(), 3):
            silent_port.write(pictures % (deal, word))
        silent_port.write(b"~sheet %s\n" % json.dumps([0, 1, sheet]).encode())
        expect(tv.locator("#wall b")).to_have_text(["fox", "bee", "cat", "owl", "ant", "elk"])
        expect(tv.locator("#wall span").nth(2)).to_have_text("Ada (not counted)")

        report_to(silent_port, "correct", standings=[[0, "Ada", 1, -1, False], *SEATS[1:]])
        expect(tv.locator("#ranking .lost")).to_have_text("−1")
        report_to(silent_port, "seats", away=[1])
        expect(tv.locator("#ranking .away .name")).to_have_text("Bo")
        report_to(silent_port, "collection", title="Collection 7/150")
        expect(tv.locator("#collection .earned:visible")).to_have_count(7)

        facts = {"task": "For 2 points", "notices": ["No swaps", "Pad off"], "guesses": ["sun?"]}
        cheers("clock", on_pad=True, **facts)
        expect(tv.locator("#hint:visible")).to_have_text("For 2 points · No swaps · Pad off")
        assert_apart_and_on_screen(boxes_of(tv, "#hint, #guesses span"))
        expect(tv.get_by_text("sun?")).to_be_visible()
        tv.close()


def report_to(port, screen, **facts):
    view = {"screen": screen, "title": screen} | facts
    port.write(b"~hello 1\n~view %s\n" % json.dumps(view).encode())


def boxes_of(tv, selector):
    """Left, top, right and bottom of each element, once the animations are over."""
    tv.evaluate("document.getAnimations().forEach((one) => one.finish())")
    edges = "(one) => ['left', 'top', 'right', 'bottom'].map((k) => one.getBoundingClientRect()[k])"
    return tv.locator(selector).evaluate_all(f"(all) => all.map({edges})")


def assert_apart_and_on_screen(boxes):
    assert all(left >= 0 and top >= 0 and r <= 1280 and b <= 720 for left, top, r, b in boxes)
    for one, other in itertools.combinations(boxes, 2):
        shared = [min(one[k + 2], other[k + 2]) - max(one[k], other[k]) for k in (0, 1)]
        assert min(shared) < 1, (one, other)


def test_the_finale_holds_from_two_to_ten_players_and_five_markers_share_a_square(
    silent_port, visit, tmp_path
):
    awards = [["Fastest guess", "<b>Maximiliane", "4 s · " + "long word " * 5]] * 4
    with hosted(str(silent_port.path), tmp_path) as links:
        tv = visit(links["tv"], (1280, 720), ready="[data-stage]")
        assert wait_for(lambda: silent_port.read(1)) == ASK
        for players, drawings in ((2, 0), (3, 1), (5, 4), (10, 80)):
            rows = [[at, f"Anne-Charlotte {at}", 30 - 3 * at, 0, not at] for at in range(players)]
            report_to(silent_port, "winner", standings=rows, awards=awards, away=[4])
            for _ in range(drawings):
                silent_port.write(b'~picture ["cat", "Ada", ""]\n~done\n')
            expect(tv.locator("#finale li")).to_have_count(players)
            expect(tv.locator("#wall figure")).to_have_count(min(6, drawings))
            expect(tv.locator("#awards b").first).to_have_text("<b>Maximiliane")
            assert_apart_and_on_screen(boxes_of(tv, "h1, #finale li, #awards li, #wall figure"))

        rows = [[at, f"Player {at + 1}", n, 0, n == 6] for at, n in enumerate((2, 0, 2, 6, 2))]
        report_to(silent_port, "winner", standings=rows)
        expect(tv.locator(".podium [data-place='1']")).to_have_count(3)
        rows += [[at, "Late", 2, 0, False] for at in (5, 6)]  # too many to stand there
        report_to(silent_port, "winner", standings=rows)
        expect(tv.locator(".others em")).to_have_text(["#2"] * 5)
        report_to(silent_port, "winner", standings=rows[:2], track=["P"] * 7, members=[[0], [1]])
        expect(tv.locator(".podium small")).to_have_count(2)
        expect(tv.locator(".podium i")).to_have_count(0)
        report_to(silent_port, "home", task="Teams")
        expect(tv.locator("#lobby-text")).to_contain_text("press Continue")

        signs = ["Start", "Finish", "Person", "Object", "Action", "Hard", "All Play"]
        rows = [[team, f"Team {team + 1}", 21, 0, False] for team in range(5)]
        track = ["P", "O", "A", "D", "AP"] * 11
        report_to(silent_port, "menu", standings=rows, track=track, signs=signs, who=1)
        expect(tv.locator("#board .seat")).to_have_count(5)
        expect(tv.locator("#standings b").first).to_have_text("22/55")
        for sign in signs:
            expect(tv.locator("#board").get_by_text(sign, exact=True)).to_be_visible()
        assert_apart_and_on_screen(boxes_of(tv, "#board .seat"))
        tv.close()
