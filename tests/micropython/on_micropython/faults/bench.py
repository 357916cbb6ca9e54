"""A board without the runner around it."""

from rig import chips, system
from rig.unit import Ended, Names, unit

from sketchglass import runner


def passing(ms=0, action=lambda: None):
    """A script without end, in which every wait takes `ms` longer."""
    while True:
        unit.now += ms
        action()
        yield 0


def new_board(leap_ms=0):
    unit.buttons[:] = [False] * 4
    unit.script, unit._script_due, unit.writable = passing(leap_ms), 0, True
    chips.eeprom.data[:] = bytes(len(chips.eeprom.data))
    system.nvm[:] = bytes(len(system.nvm))
    system.sleep_memory[:] = bytes(len(system.sleep_memory))
    return runner.make_board()


def ending(function, *arguments):
    """Why the call left the firmware."""
    try:
        function(*arguments)
    except Ended as ended:
        if ended.args[0] == "script failed":
            raise ended.args[1] from None
        return ended.args[0]
    raise AssertionError("it returned")


def play(script):
    """Runs a new app until the script has ended."""
    board = new_board()
    app = runner._make_app(board)
    unit.globals, unit.script = {"runner": Names(app=app)}, script

    def loop():
        while True:
            board.wait(app.step(board.now()))

    assert ending(loop) == "finished"


def only(*kinds):
    return lambda check: check if unit.kind in kinds else lambda: None
