"""Both ends of the link on plain Python, over air that loses, repeats and delays packets."""

import random

from sketchglass.link.messages import PadState
from sketchglass.link.pad import PadLink
from sketchglass.link.table import TableLink
from sketchglass.store import pairing
from sketchglass.store.drawing import DOWN, MOVE

TICK_MS = 10


class Radio:
    def __init__(self, air):
        self.air = air
        self.mac = bytes([2, 0, 0, 0, 0, len(air.radios)])
        self.powered = False
        self.peer = None
        self.peers = {}  # address: key, for a radio with several
        self.backlog = 0
        self.inbox = []
        self.room = 30
        self.on_ms = 0
        air.radios.append(self)

    def on(self):
        self.powered = True

    def off(self):
        self.powered = False
        self.inbox.clear()

    def set_peer(self, mac, key):
        self.peer = (mac, key)

    def forget_peer(self):
        self.peer = None

    def add_peer(self, mac, key):
        self.peers[mac] = key

    def remove_peer(self, mac):
        del self.peers[mac]

    def send(self, data, mac=None):
        if mac is None or self.powered:
            self.air.carry(self, (mac, self.peers[mac]) if mac else self.peer, data)

    def key_for(self, mac):
        return self.peer[1] if self.peer and self.peer[0] == mac else self.peers.get(mac)

    def broadcast(self, data):
        self.air.carry(self, None, data)

    def receive(self):
        return self.inbox.pop(0) if self.inbox else None


class Air:
    def __init__(self, folder, seed=0, loss=0.0, duplicate=0.0, reorder=0.0):
        self.folder = folder
        self.random = random.Random(seed)
        self.loss, self.duplicate, self.reorder = loss, duplicate, reorder
        self.now = 0
        self.radios, self.kits, self.flying = [], [], []
        self.log = []  # (sender's address, encrypted, bytes)

    def carry(self, sender, peer, data):
        assert sender.powered and len(data) <= 250
        self.log.append((sender.mac, peer is not None, data))
        for _ in range(1 + (self.random.random() < self.duplicate)):
            if self.random.random() >= self.loss:
                delay = self.random.randrange(400) if self.random.random() < self.reorder else 0
                self.flying.append((self.now + delay, sender, peer, data))

    def run(self, ms):
        for _ in range(ms // TICK_MS):
            self.now += TICK_MS
            landing = [packet for packet in self.flying if packet[0] <= self.now]
            self.flying = [packet for packet in self.flying if packet[0] > self.now]
            for radio in self.radios:
                radio.on_ms += TICK_MS * radio.powered
                for _, sender, peer, data in landing:
                    readable = peer is None or (
                        peer[0] == radio.mac and radio.key_for(sender.mac) == peer[1]
                    )
                    listening = radio.powered and len(radio.inbox) < radio.room
                    if radio is not sender and readable and listening:
                        radio.inbox.append((sender.mac, data))
            for kit in self.kits:
                kit.step()

    def run_until(self, condition, timeout_ms=10000):
        start = self.now
        while not condition():
            assert self.now - start < timeout_ms, "timed out"
            self.run(TICK_MS)
        return self.now - start


class Kit:
    """Set `table` or `pad` to None to take that unit out of reach."""

    def __init__(self, air, paired=True):
        self.air = air
        self.table_radio, self.pad_radio = Radio(air), Radio(air)
        self.table_file = air.folder / f"table{len(air.kits)}.bin"
        self.pad_file = air.folder / f"pad{len(air.kits)}.bin"
        self.key = air.random.randbytes(16)
        self.quiet = False
        for file, peer in ((self.table_file, self.pad_radio), (self.pad_file, self.table_radio)):
            blank = pairing.blank_file()
            file.write_bytes(pairing.paired_file(peer.mac, self.key) if paired else blank)
        self.restart_table()
        self.restart_pad()
        air.kits.append(self)

    def restart_table(self):
        self.table_radio.off()
        store = pairing.PairingStore(str(self.table_file))
        self.table = TableLink(self.table_radio, store, self.air.random.randbytes)
        self.table.want_radio(True)
        self._table_due = 0

    def restart_pad(self):
        self.pad_radio.off()
        store = pairing.PairingStore(str(self.pad_file))
        self.pad = PadLink(self.pad_radio, store, self.air.random.randbytes)
        self._pad_due = 0

    def step(self):
        now = self.air.now
        if self.table and now >= self._table_due:
            self._table_due = self.table.step(now, self.quiet)
        if self.pad and now >= self._pad_due:
            self._pad_due = self.pad.step(now)

    def show(self, mode, number=1, **details):
        self.table.show(PadState(mode, number, **details), self.air.now)
        self._table_due = 0

    def start_term(self, number=1):
        self.show("draw", number, left_ms=60000, total_ms=60000, running=True)
        self.air.run_until(lambda: self.table.drawing_complete and self.pad.mode == "draw")

    def start_pairing(self):
        self.table.start_pairing(self.air.now)
        self.pad.handshake.start(self.air.now)
        self._table_due = 0

    def scribble(self, points, ms_each=TICK_MS):
        choose = self.air.random.randrange
        for index in range(points):
            kind = MOVE if index % 40 else DOWN
            self.pad.drawing.add(kind, choose(480), choose(320), self.air.now)
            self.air.run(ms_each)

    def agree(self):
        return self.table.drawing_complete and self.table.drawing.read() == self.pad.drawing.read()
