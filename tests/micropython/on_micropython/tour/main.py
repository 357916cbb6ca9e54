import json

from rig import life, neighbours
from rig.unit import unit

from tour import builder, mishaps, pad, table


def main():
    neighbours.pair()
    screens = set()

    def note_screen():
        app = unit.app
        if app and unit.kind == "lcd" and app.screen.settled:
            screens.add(app.view.screen)
        elif app and unit.kind == "eink":
            screens.add("secret" if app.view.secret else app.screen.controls.screen)

    def script():
        yield from (pad.tour() if unit.kind == "pad" else table.tour())
        assert not unit.errors, unit.errors[0]
        yield from builder.tour()
        assert not unit.errors, unit.errors[0]
        yield from mishaps.tour()

    if unit.kind == "lcd":  # it sends its pixels past displayio
        unit.on_sleep = note_screen
    else:
        unit.on_refresh = note_screen
    life.run(script())
    print(json.dumps({"screens": list(screens - {""}), "errors": unit.errors}))
