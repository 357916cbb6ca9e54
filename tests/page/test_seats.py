"""Seats, tokens and limits of `sketchglass play`, with phones as bare WebSockets."""

import asyncio
import base64
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import aiohttp
import pytest

from sketchglass import lang
from sketchglass.table.speaker import TUNES
from sketchglass_host.decks import Term, build_deck
from sketchglass_host.drawings.pictures import final_strokes
from sketchglass_host.party import launch, phones, remote
from sketchglass_host.party.hat import RefusedError
from sketchglass_host.party.public_view import PublicView
from sketchglass_host.party.roster import MOST_ON_A_PHONE, MOST_SEATS, Player, Roster
from sketchglass_host.sim import World
from sketchglass_host.sim.console import ports
from sketchglass_host.sim.web import launch as simulator
from sketchglass_host.web.state import StateFile
from support.usb import Bench
from support.wired_phones import room

DECKS = {"a.sgd": build_deck("A", [Term(f"quokka {n}", all_play=True) for n in range(100, 140)])}


def evening(story, state, table="lcd"):
    async def play():
        with World(table=table, pad=False, decks=DECKS) as world:
            async with room(world, state) as here:
                await story(here)
            assert all("KeyboardInterrupt" in error for error in world.table.errors)

    with ThreadPoolExecutor(1) as pool:  # Playwright may have this thread's event loop
        pool.submit(asyncio.run, play()).result()


def test_people_come_and_go_between_turns_on_a_pc_without_pseudo_terminals(tmp_path, monkeypatch):
    async def story(here):
        ada, _ = [await here.join(name) for name in ("Ada", "Bo")]
        await here.do("add_player", name="Cy")
        await ada.send("join", name="Dee")  # who borrows her phone
        await here.until(lambda: len(ada.known["mine"]) == 2)
        await here.do("move_player", player=2, up=True)
        await here.do("rename_player", player=3, name="Cyd")
        await here.tap("forehead", "begin")
        assert here.names == ["Bo", "Ada", "Cyd", "Dee"]

        await here.join("Eli")
        await here.do("remove_player", player=3)
        rules = here.table.app.evening.match.rules
        await here.until(lambda: rules.present == [0, 1, 3, 4])
        assert here.names == ["Bo", "Ada", "Cyd", "Dee", "Eli"]

        # A job restarts the unit, and the game carries on by itself.
        words = base64.b64encode(b"owl\neel").decode()
        draft = await here.do("read", file="Sea", data=words, options={})
        assert (await here.do("put", draft=draft["draft"], sure=False))["count"] == 2
        await here.until(lambda: here.table.app and here.table.app.view.screen == "read")
        await here.until(lambda: here.names == ["Bo", "Ada", "Cyd", "Dee", "Eli"])

        await here.tap("menu", "home", "teams", "begin")
        await here.until(lambda: ada.known["view"]["members"] == [[0, 2], [1, 3]])
        assert [one["name"] for one in ada.known["players"]] == ["Bo", "Ada", "Dee", "Eli"]
        await here.join("Fay")
        await here.until(lambda: ada.known["view"]["members"] == [[0, 2, 4], [1, 3]])
        await here.wait(300)  # from outside, `saved` is also true while the game is being encoded
        await here.until(lambda: here.table.app.evening.saved)
        here.table.reset()
        await here.until(lambda: here.table.app and here.table.app.view.screen == "opening")
        assert here.table.app.evening.match.team_seats == [[0, 2, 4], [1, 3]]

    monkeypatch.setattr(ports, "HAS_TERMINALS", False)
    monkeypatch.delattr("os.openpty")
    evening(story, tmp_path)


def test_a_phone_acts_only_for_its_seat_and_nothing_of_it_reaches_the_prompt(tmp_path, monkeypatch):
    async def story(here):
        port, sent = here.table.port, bytearray()
        monkeypatch.setattr(
            port, "send", lambda data, send=port.send: (sent.extend(data), send(data))
        )
        tv = here.tv
        everyone = [await here.join(name) for name in ("Ada", "\\x03'); x(", "Cy", "Dee")]
        assert (await here.join("\x03\r\x04")).known["refused"] == "name_letters"
        assert (await here.join("ada")).known["refused"] == "name_taken"
        await here.do("hide_drawing", on=True)
        await here.tap("forehead", "begin")
        artist = everyone.pop(here.table.app.view.who)
        await here.until(lambda: artist.known["may_read"])
        token = artist.known["token"]
        second_tab, stranger = await here.phone(token), await here.phone(token[:-1])
        others = [*everyone, stranger]

        async def meddle(*actions):
            for phone in others:
                for action in actions:
                    await phone.send(action, seat=artist.known["artist"], points=[[1, 9, 9, 0]])
            await here.wait(500)

        await meddle("hold")
        assert not here.table.app.evening.match.secret.seen
        await artist.send("hold")
        word = (await here.until(lambda: artist.known["secret"]))["text"]
        assert here.table.app.view.secret == ""
        await artist.send("release")
        await here.until(lambda: artist.known["secret"] is None)
        await meddle("start")
        assert here.table.app.view.screen == "read"

        await artist.send("start")
        await here.until(lambda: artist.known["pad"]["mode"] == "draw")
        await meddle("ink", "erase")
        for junk in ("[" * 4000, "null", '{"do": "stop"}', '{"do": "join", "name": "\\ud800"}'):
            await artist.socket.send_str(junk)
        for points in ([[1, 2, 3]], [[1, 1e999, 3, 4]], ["abcd"], 7, [[1, -5, 10**30, -1]]):
            await artist.send("ink", points=points)
        await artist.send("ink", points=[[0, 5, 5, 0]] * 100)  # more than is allowed below
        await artist.send("ink", points=[[0, 7, 8, 0]])
        await here.until(lambda: here.table.app.pad_sync.drawing.size > 3)
        await here.tap("stop")
        assert (tv.known["ink"]["add"], tuple(tv.known["tune"])) == ([], TUNES["stop"])
        assert not any(word in page.heard for page in (*others, second_tab, tv))
        await here.tap("nobody", "menu", "game")
        await here.do("hide_drawing", on=False)
        await here.until(lambda: tv.known["ink"]["add"])
        assert [point[:3] for point in tv.known["ink"]["add"]] == [[1, 0, 319], [0, 7, 8]]
        assert re.fullmatch(rb"(\x14|##[A-Za-z0-9+/=]+\n)+", sent[: sent.rindex(b"\n") + 1])

        for _ in range(phones.MOST_PAGES - 2):
            await here.phone(token)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await here.phone(token)

    monkeypatch.setattr(phones, "POINTS_A_SECOND", 20)
    evening(story, tmp_path)


def test_in_an_all_play_a_phone_has_its_five_seconds_and_the_unit_calls_the_others(tmp_path):
    async def story(here):
        await here.do("add_player", name="Ada")
        bo = await here.join("Bo")
        for name in ("Cy", "Dee"):
            await here.do("add_player", name=name)
        await here.tap("teams", "begin", "next")
        await here.until(lambda: bo.known["may_read"])
        await bo.send("hold")
        assert (await here.until(lambda: bo.known["secret"]))["ms"] == 5000
        await here.wait(5000)
        await bo.send("release")
        await here.until(lambda: not bo.known["may_read"])
        await bo.send("hold")
        await bo.send("start")
        await here.wait(1000)
        view = here.table.app.view
        assert (bo.known["secret"], view.screen, view.readers) == (None, "read", ["Ada"])

    evening(story, tmp_path, "eink")


def test_in_teams_a_teammate_fills_a_seat_that_was_left_and_lends_a_phone(tmp_path):
    async def story(here):
        ada = await here.join("Ada")
        await ada.send("join", name="Bo")  # of the other team, on her phone
        await here.until(lambda: len(ada.known["mine"]) == 2)
        cy, dee = [await here.join(name) for name in ("Cy", "Dee")]
        await dee.send("rename", player=1, name="Mine")
        assert await here.until(lambda: dee.known.get("refused")) == "no_such_player"
        await here.tap("teams", "begin")
        assert here.tv.known["view"]["hint"] == "Find your team and sit together."
        await here.tap("next")

        def notes(*expected):
            return here.until(lambda: here.tv.known["view"]["phone_notes"] == list(expected))

        await notes("Bo borrows Dee’s phone for this word.")
        assert (dee.known["artist_name"], dee.known["borrowed"]) == ("Bo", True)
        await here.do("remove_player", player=1)
        await notes()
        await here.until(lambda: cy.known["artist_name"] == "Cy" and dee.known["artist"] is None)
        await here.until(lambda: sorted(here.table.app.view.readers) == ["Bo", "Cy"])
        for phone in (ada, cy):
            await phone.send("hold")
            await here.until(lambda phone=phone: phone.known["secret"])
        await cy.send("start")
        await here.until(lambda: cy.known["pad"]["mode"] == "draw")
        await cy.send("give_back", points=[[1, 9, 9, 0]], more=False)  # nothing was lost
        await cy.send("ink", points=[[1, 7, 8, 0]])
        await here.until(lambda: here.table.app.pad_sync.drawing.size)
        assert here.table.app.pad_sync.drawing.size == 3
        assert "Cy is drawing" in (await here.do("remove_player", player=3))["error"]
        await cy.socket.close()
        await here.until(lambda: "Cy’s phone is away" in str(here.tv.known["view"]["phone_notes"]))
        assert here.tv.known["view"]["needs_pad"]

    evening(story, tmp_path)


def test_play_again_keeps_the_seats_of_those_who_stayed_and_another_game_closes_them_up(tmp_path):
    async def story(here):
        def seated(*expected):
            rows = here.table.app.view.standings
            return [(row.number, row.name) for row in rows] == list(expected)

        for name in ("Ada", "Bo", "Cy", "Dee"):
            await here.join(name)
        await here.tap("forehead", "begin")
        await here.do("remove_player", player=2)
        await here.until(lambda: here.table.app.view.away == [1])
        await here.tap("menu", "end_game", "forehead", "begin")
        await here.until(lambda: seated((0, "Ada"), (2, "Cy"), (3, "Dee")))
        assert [one["seat"] for one in here.tv.known["players"]] == [0, 2, 3]
        await here.tap("menu", "end_game", "home", "forehead")
        await here.until(lambda: here.table.app.view.number == 3)
        await here.tap("begin")
        await here.until(lambda: seated((0, "Ada"), (1, "Cy"), (2, "Dee")))

    evening(story, tmp_path)


def test_a_watcher_asks_for_a_seat_and_the_saved_game_keeps_its_own_until_the_next_starts(tmp_path):
    async def story(here):
        def next_to_play(*names):
            def seated():
                return tuple(one["name"] for one in here.tv.known["players"] if not one["watches"])

            return here.until(lambda: seated() == names)

        _, bo, cy = [await here.join(name) for name in ("Ada", "Bo", "Cy")]
        await here.tap("forehead", "begin", "menu", "home", "glass")
        await next_to_play("Ada", "Bo")
        await bo.send("play_next", player=3)  # not his to ask
        await here.wait(200)
        await next_to_play("Ada", "Bo")
        await cy.send("play_next", player=3)
        await next_to_play("Cy", "Ada")
        await here.tap("home", "game")
        assert here.names == ["Ada", "Bo", "Cy"]

        await here.tap("menu", "home", "glass")
        here.table.app.evening.act("players", 1, here.world.now_ms)
        await next_to_play("Ada")
        await cy.send("play_next", player=3)
        await next_to_play("Cy")
        await here.tap(("more", "collection"), "back", "begin")
        assert here.names == ["Cy"]
        await here.until(lambda: cy.known["may_read"] and bo.known["view"]["kit_guesses"])

    evening(story, tmp_path)


def test_a_result_shows_that_words_gain_and_teams_without_names_show_their_seats():
    public, players = PublicView(), [Player(1, "Ada", "token"), Player(2, "Bo")]

    def shown(screen, total=5):
        view = {"screen": screen, "standings": [[0, "Ada", total, total, False]]}
        public.update(view, players, {"token"})
        return public.view["standings"][0][3]

    steps = (("result", 2), ("read", 2), ("result", 5), ("scores", 5), ("winner", 5))
    assert [shown(*step) for step in steps] == [0, 0, 3, 5, 0]
    public.update({"screen": "opening", "members": [[0, 2], [1]]}, [], set())
    assert public.view["teams"] == [["Players 1", "3"], ["Player 2"]]


def test_those_who_watch_are_told_who_beat_the_glass():
    public, rows = PublicView(), [[0, "Dev", 18, 0, True]]
    for language in lang.LANGUAGES:
        title = lang.say(language, "glass_stars_3")
        public.update({"language": language, "title": title, "standings": rows}, [], set())
        assert "Dev" in public.view["title"]


def test_the_roster_has_limits_and_a_name_without_a_phone_can_be_taken_up():
    roster = Roster()
    token = roster.join("0").phone
    for number in range(1, MOST_ON_A_PHONE):
        roster.join(str(number), token)
    for number in range(MOST_ON_A_PHONE, MOST_SEATS):
        roster.add(f"Guest {number}")
    for name, own, why in (
        ("x", token, "phone_full"),
        ("x", "", "party_full"),
        (" ", "", "length"),
    ):
        with pytest.raises(RefusedError, match=why):
            roster.join(name, own)
    assert roster.on_phone(roster.join("guest  9").phone) == [roster.players[9]]
    assert roster.on_phone("") == []


def test_a_rate_limit_allows_a_burst_and_then_its_rate(monkeypatch):
    now = [0]
    monkeypatch.setattr(phones, "now_ms", lambda: now[0])
    allowance = phones.Allowance(10)
    assert sum(allowance.take() for _ in range(100)) == 40
    now[0] += 1000
    assert sum(allowance.take() for _ in range(100)) == 10


def test_the_first_format_of_the_roster_opens(tmp_path):
    shutil.copy(Path(__file__).with_name("state-1") / "players.json", tmp_path)
    roster = Roster(StateFile(tmp_path / "players.json"))
    assert [(one.name, one.team) for one in roster.on_phone("sample")] == [("Ada", 1), ("Cy", None)]
    assert (len(roster.players), roster.hide_drawing, roster.in_game) == (3, True, True)


def test_play_takes_the_unit_that_is_plugged_in_unless_asked_to_simulate(monkeypatch):
    started = []
    monkeypatch.setattr(launch, "run", lambda options, *_: started.append(options))
    monkeypatch.setattr(simulator, "play", lambda options, _: started.append(options))
    with Bench(monkeypatch, table="eink", pad=False, decks={}) as bench:
        for options in ([], ["--table", "lcd"], ["--blank"]):
            bench.run("play", *options)
        assert "--port" in bench.refuses("play", "--simulate", "--port", "COM3")
        bench.table.usb = False
        bench.run("play")
    assert [type(options) for options in started] == [launch.Options, *[simulator.Options] * 3]
    assert started[0].state == started[3].state and started[0].out.is_relative_to(Path.home())
    assert started[2].state is None


def test_a_phone_that_goes_silent_stops_the_glass_and_its_late_ink_counts_for_its_own_word(
    tmp_path, monkeypatch
):
    async def story(here):
        def view():
            return here.table.app.view

        ada = await here.join("Ada")
        await here.tap("glass", "begin")
        await ada.send("hold")
        await here.until(lambda: ada.known["secret"])
        await ada.send("start")
        await here.until(lambda: ada.known["pad"]["mode"] == "draw")
        await here.until(lambda: ada.known["clock"]["running"])
        await ada.send("beat")
        await here.until(lambda: ada.known["pad"]["mode"] == "locked")
        assert view().notices == ["The clock stopped while the pad or phone was away."]

        await ada.send("ink", number=2, points=[[1, 9, 9, 0]])
        await ada.send("ink", points=[[1, 9, 9, 0]])
        await ada.send("ink", number=1, points=[[1, 70, 80, 0]])
        await here.until(lambda: here.table.app.pad_sync.drawing.size and ada.known["ink"])
        assert [point[1:3] for point in ada.known["ink"]] == [[70, 80]]
        left = view().clock.left(0)
        await here.tap("resume")
        await here.until(lambda: view().screen == "paused")  # the phone is still silent
        assert view().clock.left(0) > left - 5000

        await here.do("lend_phone", player=1, owner=-1)
        await here.tap("resume")
        await here.wait(8000)
        assert view().screen != "paused"

    monkeypatch.setattr(remote, "_AWAY_MS", 300)  # of real time, which the unit's outruns here
    evening(story, tmp_path)


def test_a_phones_messages_count_once_and_in_order_and_a_stale_start_does_not(tmp_path):
    async def story(here):
        ada = await here.join("Ada")
        await here.tap("glass", "begin")
        await ada.send("hold")
        await here.until(lambda: ada.known["secret"])
        await ada.send("start", second=ada.known["second"] - 10)
        await here.wait(2000)
        assert here.table.app.view.screen == "read"
        await ada.send("start", second=ada.known["second"])
        await here.until(lambda: ada.known["pad"]["mode"] == "draw")

        dots = [[1, 10 * at, 5, 0] for at in range(6)]
        for at, end in ((0, 2), (0, 3), (4, 6), (1, 2), (3, 4)):
            await ada.send("ink", number=1, run=7, at=at, points=dots[at:end])
        await here.until(lambda: ada.known["receipt"] == [7, 4])
        await here.until(lambda: here.table.app.pad_sync.drawing.size == 12)
        strokes = final_strokes(here.table.app.pad_sync.drawing)
        assert [stroke.points[0][0] for stroke in strokes] == [0, 10, 20, 30]

    evening(story, tmp_path)
