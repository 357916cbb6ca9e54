"""A table unit that runs the real radio link and no game.

It starts a clock for each of `orders`.
"""

from sketchglass.boards.base import Board
from sketchglass.link.messages import PadState
from sketchglass.link.table import TableLink
from sketchglass.store import pairing

board = Board()
link = TableLink(board.radio, pairing.PATH, board.random)
link.want_radio(True)
orders: "list[tuple[int, int]]" = []  # the word's number, and the clock's length in ms
while True:
    if orders:
        number, length_ms = orders.pop(0)
        link.show(PadState("draw", number, length_ms, length_ms, True), board.now())
    board.wait(link.step(board.now()))
