"""An evening at either table unit, with a pad's end of the link for company."""

from rig import chips, neighbours
from rig.air import air
from rig.hands import press, shake, skip, started, tap, tap_action, turn_over, until
from rig.system import runtime
from rig.unit import unit

from sketchglass_host.demo.script import Script
from tour.controls import do, look, view, wait_until_ready
from tour.moves import read, restart, wake, write


def run_out_the_clock():
    yield 300
    while unit.app.evening.ends_at is not None:
        yield from skip(max(0, min(4000, unit.app.evening.ends_at - unit.now - 500)))
        yield 100


def play(game, people, seed, words=1000):
    """Stops at the winner's screen, or at the result of that many words."""
    script = Script(game, people, seed)
    script.begun = view().screen not in ("home", "setup")
    for _ in range(900):
        yield from wait_until_ready()
        now = unit.app.now
        wish = script.wish(view(), now)
        if view().screen == "winner" or (view().screen == "result" and view().number >= words):
            return
        if wish is None:
            yield 150
            yield from skip(min(7000, max(0, view().clock.left(now) - 2500)) if view().clock else 0)
        else:
            yield from do(*wish)
    raise RuntimeError(f"the game does not end: {wish} on {view().screen}")


def end_game():
    yield from do("menu")
    yield from look("menu")
    yield from do("end_game")
    yield from look("winner")


def tools():
    yield from do("timer", 30)
    yield 3000
    yield from do("stop")
    yield from look("timer")
    yield from do("resume")
    yield from run_out_the_clock()
    yield from do("home")
    yield from look("home")
    yield from shake()
    yield from look("die")
    yield from do("roll")
    yield from do("home")
    yield from do("settings")
    yield from do("more", "own_timer")
    yield from do("back")
    yield from do("timer", 120)
    yield 1000
    yield from do("home")
    yield from look("home")
    if unit.kind == "lcd":
        yield from turn_over(True)
        yield from look("timer")
        yield from turn_over(False)
        yield from do("home")


def pairing(pad):
    yield from do("settings")
    yield from do("pairing")
    yield from look("pairing")
    yield from skip(61000)
    yield from until(lambda: view().outcome == "failed", "the search to end")
    yield from do("pairing")
    pad.link.handshake.start(unit.now)
    yield from until(lambda: view().outcome == "done", "pairing")
    yield from look("pairing")
    yield from do("settings")
    yield from do("pads")
    yield from look("choices")
    yield from do("settings")
    yield from do("back")


def forehead():
    yield from do("forehead")
    for option in ("first", "difficulty") + (("players",) if unit.kind == "eink" else ()):
        yield from do("more", option)
    yield from do("players", 4) if unit.kind == "lcd" else do("less", "players")
    yield from do("begin")
    yield from do("swap")
    for action in ("peek", "start"):
        yield from do(action)
    yield from until(lambda: view().screen == "clock", "the clock")
    yield 2000
    yield from do("pause")
    yield from look("paused")
    yield from restart()
    yield from do("game")
    yield from do("peek")
    yield from do("resume")
    air.loss_percent = 20
    yield from play("forehead", 4, 1, words=4)
    air.loss_percent = 0
    if unit.kind == "lcd":
        yield from tap_action("replay")
        yield 2000
    yield from do("undo")
    yield from do("nobody")
    yield from play("forehead", 4, 1, words=6)
    yield from end_game()
    yield from do("gallery")
    for action in ("next", "previous", "keep"):
        yield from do(action)
        yield from look("gallery")
    yield from until(lambda: unit.app.desk.gallery.kept, "the drawings to be kept")
    yield from do("game")
    yield from do("home")


def win_quickly():
    """The team with the die guesses every word at once."""
    while view().screen != "winner":
        yield from wait_until_ready()
        if view().screen == "verdict":
            yield from do("guessed", view().who)
        else:
            yield from do(*(view().primary or ("peek", None))[:2])


def teams():
    yield from do("teams")
    for option in ("short_track", "team_pad"):
        yield from do("more", option)
    yield from play("teams", 4, 2, words=3)
    yield from do("menu")
    yield from do("game")
    yield from win_quickly()
    yield from do("home")


def crowds_in_german():
    yield from do("settings")
    for option in ("language", "triangles", "mirror")[: 3 if unit.kind == "lcd" else 2]:
        yield from do("more", option)
    yield from do("back")
    yield from do("forehead")
    while unit.app.evening.kit.chosen_deck().name != "熊猫":
        yield from do("more", "deck")
    yield from play("forehead", 10, 3, words=4)
    yield from wait_until_ready()
    if unit.kind == "lcd":
        yield from do("next")
    else:
        chains = [button and button.chain for button in unit.app.screen.buttons]
        yield from press(chains.index((("next", None),)))
    yield from look("scores")
    yield from do("correct")
    yield from do("more", "guesser")
    yield from look("correct")
    yield from do("game")
    yield from do("seats")
    yield from do("more", "9")
    yield from look("seats")
    yield from do("game")
    yield from end_game()
    assert view().caption == "Spielende"
    yield from do("home")
    yield from do("teams")
    yield from do("more", "short_track")
    script = Script("teams", 18, 4)
    while view().screen == "setup":
        yield from do(*script.wish(view(), 0))
    yield from do("picturist", 1)
    yield from do("next")
    while not view().all_play:
        yield from play("teams", 18, 4, words=view().number)
        while view().screen != "read":
            yield from do(*view().primary[:2])
    while not view().find("start") and (not view().secret or view().more_readers):
        yield from do("peek")
        yield from wait_until_ready()
        yield 600
    yield from do("start")
    yield from until(lambda: view().screen == "clock", "the clock")
    yield from do("foul")
    yield from look("foul")
    yield from do("foul", 1)
    yield from do("stop")
    yield from do("tie")


def lost_deck():
    write("/decks/foreign.sgd", read("/decks/foreign.sgd")[:-1])
    write("/names.json", b"{")
    yield from restart()
    yield from do("game")
    yield from look("deck")
    yield from do("use_deck")


def faults_and_sleep():
    lost = (chips.motion, chips.eeprom, chips.gauge)
    for chip in lost:
        chip.plugged = False
    yield from play("teams", 18, 4, words=view().number + 1)
    yield from restart()
    yield from look("home")
    if unit.kind == "lcd":
        chips.glass.plugged = False
        yield 4000
        for _ in range(4):
            yield from press(ms=1200)
            yield 1600
    for chip in lost + (chips.glass,):
        chip.plugged = True
    yield from restart()
    yield from do("game")
    runtime.usb_connected = True
    yield 2500
    runtime.usb_connected = False
    yield from skip(70000)
    yield from skip(1800000)
    yield from wake()
    chips.charge(3450, 6)
    yield 3000
    chips.charge(3200, 0)
    yield from until(lambda: unit.status == "asleep", "sleep", 60000)
    chips.charge(3900, 70)
    yield from wake()


def at_random(moves):
    for _ in range(moves):
        if unit.app is None:  # in the self-test
            yield from restart()
        if unit.kind == "lcd":
            yield from tap(unit.below(320), unit.below(480))
        else:
            yield from press(unit.below(4))
        yield from skip(unit.below(6000))
    yield from restart()


def collection():
    yield from do("glass")
    yield from do("more", "collection")
    yield from look("collection")
    for action in ("previous", "back", "home"):
        yield from do(action)


def tour():
    write("/decks/foreign.sgd", read("/foreign.sgd"))
    write("/names.json", '{"players": ["Zoë", "", "Maximiliane"], "teams": ["Füchse"]}'.encode())
    pad = neighbours.Pad()
    yield from started()
    yield from tools()
    yield from pairing(pad)
    yield from collection()
    yield from forehead()
    yield from teams()
    yield from crowds_in_german()
    yield from lost_deck()
    yield from faults_and_sleep()
    yield from at_random(40)
