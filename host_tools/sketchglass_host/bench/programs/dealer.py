"""A table unit that runs the real radio link and no game.

For each of `orders`, it has the pad wait while a word is read, as a game does, and starts a clock.
"""

from sketchglass.boards.base import Board
from sketchglass.link.messages import PadState
from sketchglass.link.table import TableLink
from sketchglass.store import pairing

READING_MS = 2000

board = Board()
link = TableLink(board.radio, pairing.PATH, board.random)
link.want_radio(True)
orders: "list[tuple[int, int]]" = []  # the word's number, and the clock's length in ms
while True:
    if orders:
        number, length_ms = orders.pop(0)
        read_at = board.now() + READING_MS
        link.show(PadState("ready", number), board.now())
        while board.now() < read_at:
            board.wait(link.step(board.now()))
        link.show(PadState("draw", number, length_ms, length_ms, True), board.now())
    board.wait(link.step(board.now()))
