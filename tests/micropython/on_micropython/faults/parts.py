"""Chips, radio, settings and drive that misbehave."""

import io
import os

from checks import Replaced, failing, refusal
from rig import chips
from rig.air import air
from rig.unit import Names, unit

from faults.bench import ending, new_board, only, passing
from sketchglass.boards import settings
from sketchglass.boards.base import Board
from sketchglass.boards.notice import Notice
from sketchglass.store import gallery
from sketchglass.text.font import DEFLATED, Font, FontError


def check_what_a_board_lacks_does_nothing():
    new_board()
    board = Board()
    for method in (board.turn, board.tone):
        assert method(1) is None
    assert board.gravity() is board.battery() is board.power_down() is None


def check_sleep_waits_for_the_button_to_be_let_go():
    board = new_board()
    unit.set_button(0, True)
    assert board.next_button()
    unit.script = passing(action=lambda: unit.set_button(0, False))
    assert ending(board.sleep) == "sleep" and not unit.buttons[0]


def check_the_cell():
    board = new_board()
    chips.charge(5100, 100)
    reading = board.battery()
    chips.charge(3900, 70)
    assert reading[1] == 100 if unit.kind == "eink" else reading is None


@only("lcd", "eink")
def check_an_accelerometer_that_reads_zero():
    board = new_board()
    chips.motion.feel(0, 0, 0)
    assert board.gravity() is None and not board.faults
    with Replaced(chips.motion, "plugged", False):
        board.parts.motion.power_down()
    unit.now += 100
    assert [board.gravity() for _ in range(3)] == [None] * 3 and board.faults == ["motion"]
    chips.motion.feel(0, 1000, 0)


@only("eink")
def check_a_panel_that_stays_busy():
    board = new_board(1000)
    with Replaced(board.display, "refresh", failing(RuntimeError("busy"))):
        Notice(board).show("Heading", [])


def check_the_radio():
    radio = new_board().radio
    assert radio.mac == b"\x02unit." and not air.listening
    with Replaced(air, "fault", "start"):
        radio.on()
    assert radio.restarts == 1
    with Replaced(air, "fault", "stall"):
        for _ in range(9):
            radio.broadcast(b"x")
    assert radio._sent == 6
    radio._espnow.peers = Names(append=failing(RuntimeError("full")))
    radio._espnow.deinit = failing(OSError("stuck"))
    radio.set_peer(bytes(6), bytes(16))
    assert (radio.restarts, radio.error) == (2, "stuck")


def check_settings():
    assert settings.parse_axes("-y +x", 2) == [(1, -1), (0, 1)]
    with Replaced(os, "getenv", lambda key, default: "fast"):
        values = settings.Settings()
    assert len(values.ignored) == 6 and values.spi_mhz == 24


def check_a_damaged_deflated_font():
    assert refusal(FontError, Font, io.BytesIO(DEFLATED + b"rubbish")) == "font is damaged"


@only("lcd")
def check_a_full_drive_keeps_no_part_of_a_gallery():
    from sketchglass.table.app import TableApp

    app = TableApp(new_board())

    def open_on_full_drive(path, mode):
        open(path, mode).close()
        raise OSError(28)

    gallery.open = open_on_full_drive
    app.desk.keep()
    del gallery.open
    assert app.evening.kit.status.kept is False and not os.listdir("/drawings")
