"""What the screens do with unusual words, drawings and moments."""

import io

from checks import Replaced, failing
from rig import chips
from rig.hands import press, skip, until
from rig.unit import Names, unit
from tour.controls import do, look, view

from faults.bench import new_board, only, play
from sketchglass.store.drawing import LIMIT, Drawing
from sketchglass.text.font import Font, pack_font

DOT, ERASE, RESTORE = b"\0\x20\x20", b"\x80\0\0", b"\xc0\0\0"


def surface():
    from sketchglass.gfx.inks import Inks
    from sketchglass.gfx.surface import Surface

    return Surface(60, 40, Inks((0, 0xFFFFFF), 1))


@only("lcd")
def check_drawing_off_the_edge_and_without_glyphs():
    sheet = surface()
    sheet.disc(0, 0, 5, 5, 4)
    assert sheet.text("ab", Font(io.BytesIO(pack_font(8, 6, {}))), 7, 0, 5, 4) == 7


@only("lcd")
def check_the_replay_of_an_erased_and_restored_drawing():
    from sketchglass.table.sketcher import Sketcher

    box = (0, 0, 60, 40)
    sketcher = Sketcher(surface(), box, Drawing(DOT + ERASE + RESTORE), 5, 4)
    dot, *others = (sketcher.step() for _ in range(5))
    assert others == [(400, box), (400, box), dot, None]


@only("pad")
def check_the_pen():
    from sketchglass.pad.app import PadApp
    from sketchglass.pad.finger import Finger

    pen = PadApp(new_board()).pen
    Finger(pen.ink).update([(0, 0)], 0)
    assert not pen.drawing.size
    pen.ink(50, 50, False, 0)
    pen.drawing.write(0, DOT * (LIMIT // 3 - 1))
    pen.erase(0)
    pen.ink(50, 50, False, 0)  # before the wipe has got there
    assert pen.drawing.size == LIMIT // 2 + 6


@only("lcd")
def check_a_deck_whose_font_cannot_be_read():
    from sketchglass.table import screen
    from sketchglass.table.contents import Fonts

    fonts = Fonts(new_board())
    fonts.follow(Names(extra_font=failing(OSError(5))))
    assert fonts.extra_title is None and not screen.TYPE_CHECKING


def act(*actions):
    for action in actions:
        action = action if isinstance(action, tuple) else (action, None)
        assert unit.app.evening.act(action[0], action[1], unit.app.now), (action, view().screen)


def start_the_clock():
    act("peek")
    yield from until(lambda: view().secret, "the word")
    unit.app.evening.release(unit.app.now)
    act("start")


@only("lcd")
def check_the_lcd():
    def script():
        kit = unit.app.evening.kit
        kit._teams = ["Maximilianes", "Wilhelminens"]
        act("teams", "begin", "next")
        yield from look("read")
        yield from press()
        assert view().screen == "read", "the button does nothing until the word is read"
        yield from start_the_clock()
        act("stop")
        act(("guessed", view().who), "roll")
        yield 1500
        assert view().screen == "move"
        with Replaced(chips.glass, "plugged", False):
            for _ in range(6):
                yield from skip(2000)
            assert view().screen == "home"

    play(script())


@only("eink")
def check_reading_on_e_ink():
    def script():
        evening = unit.app.evening
        act("forehead", "begin")
        yield from do("peek")
        yield from look("read")
        assert view().secret
        yield from skip(31000)
        assert not view().secret, "an abandoned word hides itself"
        yield from look("read")

        evening.kit.settings["triangles"] = 3
        act("menu", "home", "teams")
        yield from look("setup")
        act("begin", "next")
        while not view().all_play:
            act("swap")
        yield from do("peek")
        yield from until(lambda: view().reading, "the first reader")
        yield from skip(5100)
        assert view().secret and evening.match.secret.readings == 1

    play(script())


@only("eink")
def check_e_ink_layouts_that_lack_room():
    from sketchglass.play.view import View
    from sketchglass.table.app import TableApp
    from sketchglass.table.eink import layouts

    app = TableApp(new_board())
    controls, sheet, written = app.screen.controls, app.screen._sheet, []
    sheet.text = lambda text, font, x, *_: written.append(text) or x

    def shown(screen, **fields):
        view = View(screen, "Title", "Hint")
        for name in fields:
            setattr(view, name, fields[name])
        controls.view, controls.screen = view, screen
        del written[:]
        layouts.draw(sheet, controls, Drawing(DOT), 0)
        return "".join(written)

    assert "Sketchglass" in shown("asleep")
    word = " ".join(["WWWW"] * 12)
    assert shown("result", word=word, on_pad=True, turn_ends=True).count("WWWW") == 12
    assert "WWWW" in shown("gallery", word=word * 2, picture=Names(drawing=Drawing(DOT)))
    setup = View("setup")
    setup.option("deck", "Deck", "A deck with a very long name")
    text = shown("setup", options=setup.options, actions=setup.actions, notices=["Notice"])
    assert "Hint" in text and "A deck with a very long name" in text

    # The second step of a button is not tried once the first has been refused.
    controls._run(Names(move="", chain=(("undo", None), ("die", None))), 0)
    assert app.view.screen == "home"
