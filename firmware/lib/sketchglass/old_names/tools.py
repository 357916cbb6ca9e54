"""Old names of the hourglass, the die and sleep."""

from sketchglass.old_names import Names

MODULES: dict[str, str] = {}
NAMES: Names = {
    "sketchglass.table.lcd.clock_screens:timer": "sketchglass.table.lcd.tool_screens:timer",
    "sketchglass.table.lcd.menu_screens:die": "sketchglass.table.lcd.tool_screens:die",
    "sketchglass.table.monitor:SLEEP_IN_PLAY_MS": "sketchglass.table.monitor:SLEEP_MS",
}
