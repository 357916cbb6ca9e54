import gc
import json

from rig import life, neighbours
from rig.unit import unit

from tour import builder, mishaps, pad, table


def main():
    neighbours.pair()
    screens = {}  # and the bytes that were live when each was first shown

    def note_screen():
        app = unit.app
        if not app:
            return
        if unit.kind == "pad":
            name = app.link.mode
        elif unit.kind == "lcd":
            name = app.view.screen
        else:
            name = "secret" if app.view.secret else app.screen.controls.screen
        if name not in screens:
            gc.collect()
            screens[name] = gc.mem_alloc()

    def script():
        yield from (pad.tour() if unit.kind == "pad" else table.tour())
        assert not unit.errors, "the firmware crashed"
        yield from builder.tour()
        assert not unit.errors, "the firmware crashed"
        yield from mishaps.tour()

    unit.on_refresh = note_screen
    life.run(script())
    print(json.dumps({"screens": screens, "errors": unit.errors}))
