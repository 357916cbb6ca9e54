"""The walk that is recorded. A new screen is a `shot`; a new game is a chapter in `CHAPTERS`."""

from support.tourist import Tourist

_NEVER = 1 << 29


def settings(t):
    t.do("settings")
    while t.app.evening.kit.language != t.language:
        t.do("more", "language")
    t.shot("settings")
    t.do("pairing")
    t.shot("pairing")
    t.do("settings")
    t.until(lambda: t.app.evening.kit.status.pad_battery)
    t.do("pads")
    t.shot("pads")
    t.do("more", "0")
    t.shot("forget-pad")
    t.do("cancel")
    t.do("settings")
    t.do("back")
    t.shot("home")
    t.pad_shot("hint")


def tools(t):
    t.do("timer", 30)
    t.hold_clocks()
    t.run(100)
    t.table.press(3 if t.display == "eink" else 0)
    t.run(100)
    t.table.release(3 if t.display == "eink" else 0)
    t.until(lambda: t.offered("resume"))
    t.shot("timer-paused")
    t.do("start")
    t.shot("timer-running")
    t.buzzer()
    t.shot("timer-over")
    t.do("home")
    t.fix_luck(1)
    t.do("die")
    t.run(1500)
    t.shot("die", moving=True)
    t.do("home")
    t.until(lambda: t.app.evening.kit.status.connected)


def forehead(t):
    t.do("forehead")
    t.choose("deck", "Tour")
    t.shot("forehead-setup")
    t.fix_luck(2)
    t.do("begin")
    t.shot("forehead-read")
    t.read("forehead-word")
    t.start()
    t.doodle()
    t.shot("forehead-clock")
    t.do("pause")
    t.shot("forehead-paused")
    t.pad_shot("drawing")
    t.do("resume")
    t.buzzer()
    t.shot("forehead-time-up")
    t.do("nobody")
    t.shot("forehead-second-try")
    if t.offered("start") and not t.view.clock.running:
        t.do("start")
    t.shot("forehead-second-clock")
    t.do("stop")
    t.shot("forehead-who-guessed")
    t.pad_shot("initial")
    t.do("guessed", t.offered("guessed")[1])
    t.shot("forehead-guessed-second", moving=True)
    t.pad_shot("answer")
    t.do("next")
    t.start()
    t.do("foul")
    t.shot("forehead-foul")
    t.do("next")
    t.start()
    t.do("stop")
    t.do("guessed", t.offered("guessed")[2])
    t.shot("forehead-guessed-first")
    t.do("next")
    t.start()
    t.do("stop")
    t.do("guessed", t.offered("guessed")[0])
    t.shot("forehead-last-of-turn")
    t.do("next")
    t.shot("forehead-scores")
    t.do("correct")
    t.do("more", "guesser")
    t.shot("forehead-correct")
    t.do("cancel")
    t.do("seats")
    t.shot("forehead-seats")
    t.do("cancel")
    t.do("undo")
    t.shot("forehead-undone")
    t.do("redo")
    t.do("menu")
    t.shot("forehead-menu")
    t.do("end_game")
    t.shot("forehead-winner", moving=True)
    t.do("gallery")
    t.shot("gallery", moving=True)
    t.do("game")
    t.do("home")


def glass(t):
    """The kit thinks while the house is drawn, so it is held quiet until the picture is whole."""
    t.do("glass")
    t.shot("glass-setup")
    t.fix_luck(4)
    t.do("begin")
    t.shot("glass-read")
    match = t.app.evening.match
    caller = match.words.caller
    t.start()
    caller.due = _NEVER
    t.doodle()
    for count in (1, 2):
        caller.due = 0
        t.until(lambda: len(t.view.guesses) == count)  # noqa: B023
        caller.due = _NEVER
    t.shot("glass-clock", moving=True)
    t.pad_shot("guess", slice(12, -12))  # without the bar of its own clock
    if t.display == "lcd":
        t.app.evening.kit.settings["mirror"] = 1
        t.app.evening.changed()
        t.shot("glass-live-drawing", moving=True)
        t.app.evening.kit.settings["mirror"] = 0
    t.buzzer()
    t.shot("glass-missed", moving=True)
    house = match.rules.said[0]
    t.do("next")
    t.start()
    caller.due, match.moment.word, match.term = _NEVER, house + 1, match.words.card(house)
    t.doodle()
    caller.due = 0
    t.until(lambda: t.view.screen == "result")
    t.shot("glass-guessed", moving=True)
    t.pad_shot("guessed")
    t.do("menu")
    t.do("end_game")
    t.shot("glass-winner", moving=True)
    t.do("collection")
    t.shot("glass-collection")
    t.do("back")
    t.do("home")


def teams(t):
    t.do("teams")
    t.choose("people", "6")
    t.choose("teams", "3")
    t.shot("teams-setup")
    t.choose("team_pad", t.app.evening.kit.say("paper"))
    t.fix_luck(3)
    t.do("begin")
    t.until(lambda: not t.app.evening.kit.status.connected)  # on paper the radio rests
    t.shot("teams-opening")
    t.do("next")
    t.shot("teams-all-play")
    t.read("teams-word")
    t.start()
    t.shot("teams-clock")
    t.do("foul")
    t.shot("teams-who-fouled")
    t.do("foul", 0)
    t.shot("teams-paused")
    t.do("stop")
    t.shot("teams-who-was-first")
    t.do("guessed", 1)
    t.shot("teams-guessed")
    t.do("undo")
    t.shot("teams-undone")
    t.do("redo")
    t.do("roll")
    t.shot("teams-move", moving=True)
    t.do("next")
    t.shot("teams-read")
    t.start()
    t.buzzer()
    t.shot("teams-time-up")
    t.do("nobody")
    t.shot("teams-missed")
    t.do("menu")
    t.shot("teams-menu")
    t.do("settings")
    t.do("self_test")
    t.shot("self-test-question")
    t.do("settings")
    t.do("back")
    t.do("end_game")
    t.shot("teams-winner", moving=True)


def cards(t):
    """House rules, and a card with a picture and a hint."""
    t.do("home")
    t.do("forehead")
    t.do("more", "deck")
    t.do("more", "mix")
    t.do("more", "house_rules")
    t.do("less" if t.display == "eink" else "more", "three_words")
    t.do("more", "game_ends")
    t.shot("house-rules")
    t.do("begin")
    t.read("card-picture")
    t.start()
    t.do("stop")
    t.do("nobody")
    if t.offered("start") and not t.view.clock.running:
        t.do("start")
    t.shot("card-clue")
    t.do("foul")
    t.shot("card-answer")
    t.do("next")
    t.do("menu")


def mishaps(t):
    """Goes on from a game that is under way, and ends the tour."""
    t.pad.power_off()
    t.restart((t.table.drive / "decks" / "tour.sgd").unlink)
    t.shot("home-continue")
    t.do("game")
    t.shot("deck-gone")
    t.table.cell_percent = 0.5
    t.until(lambda: t.view.screen == "battery_empty")
    t.run(100)
    t.until(lambda: t.app is None or t.app.screen.settled)
    t.screens.add("battery_empty")
    t.keep(f"{t.display} battery-empty", t.table, 60)


CHAPTERS = (settings, tools, forehead, glass, teams, cards, mishaps)


def walk(display, language, **options):
    with Tourist(display, language, **options) as tourist:
        for chapter in CHAPTERS:
            chapter(tourist)
    return tourist
