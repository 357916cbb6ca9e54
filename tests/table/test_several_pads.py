"""A table unit with several pads."""

from sketchglass.pad import colours
from sketchglass.store import pairing
from sketchglass_host.demo.artist import ink_pixels, near
from sketchglass_host.drive import PAIRING_FILE
from support.pad_set import Table


def reason(pad):
    return pad.app.link.caption[1]


def test_each_team_draws_on_its_own_pad_and_a_team_without_one_on_paper():
    with Table(pads=2) as table:
        table.tap("teams", *[("more", "people")] * 2, ("more", "teams"))
        assert [o.value for o in table.view.options if o.name == "team_pad"] == ["Paper"]
        table.tap(("less", "people"))  # back to two teams, each with a pad
        assert [o.value for o in table.view.options if o.name == "team_pad"] == ["Pad"]
        table.tap(("more", "people"), ("more", "teams"), ("more", "team_pad"), "begin", "next")
        while not table.view.find("start"):
            table.read()
        assert table.view.hint == table.view.brief == "All draw at once, on pad or paper."
        table.start()
        table.await_modes("draw", "draw")
        first = table.stroke(0)
        table.tap("foul", ("foul", 0), "resume")
        table.await_modes("locked", "draw")
        assert table.stroke(0, 200) == first and "Foul" in reason(table.pads[0])

        table.world.air.loss = 1  # its last strokes arrive only after the verdict
        second = table.stroke(1)
        table.tap("stop", ("guessed", 1))
        assert table.drawings == [first, b"", b""]
        table.world.air.loss = 0
        table.until(lambda: table.drawings == [first, second, b""])
        table.run(2000)
        assert near(table.unit.pixels(), colours.TEAMS[1])[200:340].sum() > 500  # its frame
        table.until(lambda: table.app.pad_sync.gallery.saved)

        table.restart()
        table.tap("game")
        table.until(lambda: table.drawings == [first, second, b""])
        table.tap("roll", "next", "menu", "end_game")
        kept = [(p.artist, p.guesser, p.drawn_size) for p in table.app.evening.kit.status.pictures]
        assert kept == [("Player 1", "Team 2", len(first)), ("Player 2", "Team 2", len(second))]
        table.tap("gallery")
        assert table.view.hint == "All Play!"
        table.tap("next")
        assert "Team 2" in table.view.hint


def test_late_ink_of_an_all_play_goes_to_no_other_team_after_a_restart_and_is_announced():
    with Table(pads=2) as table:
        table.tap("teams", "begin", "next")
        table.start()
        table.await_modes("draw", "draw")
        first = table.stroke(0)
        table.world.air.loss = 1
        table.stroke(1)
        table.run(2000)
        table.tap("stop", ("guessed", 1), "roll", "next")
        table.run(3000)
        table.restart()
        table.tap("game")
        table.world.air.loss = 0
        table.until(lambda: "Lines may be missing. The pad was away." in table.view.notices)
        assert [one.drawn_size for one in table.app.pad_sync.gallery.entries] == [len(first), 0]


def test_in_an_ordinary_word_only_that_teams_pad_draws_and_a_missing_one_is_named():
    with Table(pads=2, all_play=False) as table:
        table.tap("teams", "begin", "next")
        own = table.view.who
        table.until(lambda: reason(table.pads[1 - own]) == "Another team draws")
        table.until(lambda: reason(table.pads[own]) == "Wait for Start")
        assert table.view.hint.startswith(f"Pad {own + 1} · ")
        table.pads[1 - own].power_off()
        table.start()
        table.tap("pause")
        table.until(lambda: reason(table.pads[own]) == "Paused")
        table.tap("resume")
        table.until(lambda: not reason(table.pads[own]))
        assert table.stroke(own) and table.drawings == [table.pads[own].app.link.drawing.read()]
        table.run(5000)
        assert not table.view.notices
        table.tap("stop", "nobody", "next")
        table.until(lambda: table.view.notices)
        assert table.view.notices[0].startswith(f"Pad {2 - own} is asleep")


def test_in_forehead_the_first_pad_that_is_drawn_on_takes_the_word():
    with Table(pads=2) as table:
        table.tap("forehead", "begin")
        table.start()
        table.await_modes("draw", "draw")
        drawn = table.stroke(1)
        table.await_modes("ready", "draw")
        assert not table.stroke(0) and not ink_pixels(table.pads[0]) > 3000
        table.tap("pause")
        table.restart()
        table.tap("game", "resume")
        table.await_modes("ready", "draw")
        assert table.drawings == [drawn]

        table.tap("pause")
        table.pads[1].power_off()  # its battery is flat, so the artist takes the other pad
        table.run(6000)
        table.tap("resume")
        assert [table.stroke(0)] == table.drawings != [b""]


def test_pads_are_added_renewed_and_forgotten_on_the_units():
    def only_the_first(unit):
        unit.hardware.drive.put(
            {PAIRING_FILE: (unit.drive / PAIRING_FILE).read_bytes()[: pairing.SIZE]}
        )

    with Table(pads=2, before_boot=only_the_first) as table:

        def pair(pad):
            table.tap("pairing")
            pad.press()
            table.run(5500)
            pad.release()
            table.until(lambda: table.view.outcome == "done")
            table.run(300)
            hint = table.view.hint
            table.tap("settings")
            return hint

        def listed():
            return [(option.label, option.value[:7]) for option in table.view.options]

        table.tap("settings")
        assert pair(table.pads[1]) == "This is pad 2, for team 2."
        assert pair(table.pads[0]) == "This is pad 1, for team 1."
        table.restart()
        table.tap("settings", "pads")
        table.until(lambda: listed() == [("Pad 1", "Battery"), ("Pad 2", "Battery")])
        for pad, colour in zip(table.pads, colours.TEAMS, strict=False):
            table.until(lambda: near(pad.pixels(), colour).sum() > 2000)  # noqa: B023

        table.tap(("more", "0"), "cancel", ("more", "0"), "forget")
        table.restart()
        table.tap("settings", "pads")
        table.until(
            lambda: listed() == [("Pad 2", "Battery")] and not table.pads[0].app.link.connected
        )
        table.tap("settings", "back", "forehead", "begin")
        table.start()
        assert [table.stroke(1)] == table.drawings != [b""]
