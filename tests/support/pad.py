"""A simulated pad, with a table unit that runs only its end of the link and does as it is told."""

from sketchglass.store.drawing import INK_RGB, PAPER_RGB
from sketchglass_host.demo.artist import near
from sketchglass_host.drive import drive_files
from sketchglass_host.sim import World

TABLE_CODE = """
from sketchglass.boards.base import Board
from sketchglass.link.messages import PadState
from sketchglass.link.table import TableLink
from sketchglass.store import pairing

board = Board()
link = TableLink(board.radio, pairing.PATH, board.random)
link.want_radio(True)
orders = []
while True:
    while orders:
        order = orders.pop(0)
        if order == "pair":
            link.start_pairing(board.now())
        else:
            link.show(PadState(**order), board.now())
    board.wait(min(link.step(board.now()), board.now() + 25))
"""
REPORT_MS = 13  # a little over the touch chip's period, so that it sees every point


class PadBench:
    def __init__(self, table=True, **options):
        files = drive_files("lcd") | {"code.py": TABLE_CODE.encode()}
        self.world = World(table="lcd" if table else None, files={"table": files}, **options)
        self.pad, self.table, self.run = self.world.pad, self.world.table, self.world.run
        self.await_pad()
        if table:
            self.await_table()

    def await_pad(self):
        self.world.run_until(lambda: self.pad.app, 20000, 50)
        self.run(600)  # its first pass starts the radio

    def await_table(self):
        self.world.run_until(lambda: "orders" in (self.table.globals or ()), 20000, 50)

    @property
    def link(self):
        return self.table.globals["link"]

    def order(self, order):
        self.table.globals["orders"].append(order)

    def show(self, mode, drawing=1, **details):
        self.order(dict(mode=mode, drawing=drawing, **details))
        self.run(30)
        self.world.run_until(lambda: self.pad.app.link.mode == mode, 5000)
        self.run(400)

    def start(self, drawing=1, ms=30000, **details):
        self.show("draw", drawing, left_ms=ms, total_ms=ms, running=True, **details)

    def touch(self, *reports):
        """Each report is the list of points on the glass. Ends with all fingers lifted."""
        for points in (*reports, [], []):
            self.pad.touch(points)
            self.run(REPORT_MS)

    def stroke(self, points):
        self.touch(*([point] for point in points))

    def press(self, ms=60):
        self.pad.press()
        self.run(ms)
        self.pad.release()
        self.run(400)

    def ink(self):
        return near(self.pad.pixels(), INK_RGB)

    def is_blank(self):
        return near(self.pad.pixels(), PAPER_RGB).all()

    def copies_agree(self):
        return self.link.drawing.read() == self.pad.app.link.drawing.read()

    def close(self):
        errors = [error for unit in (self.pad, self.table) if unit for error in unit.errors]
        self.world.close()
        assert not errors
