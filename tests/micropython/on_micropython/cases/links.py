"""Each end of the link, given packets that are stale, damaged or out of turn."""

from binascii import crc32

from sketchglass.link import keys
from sketchglass.link import messages as m
from sketchglass.link.pad import PadLink
from sketchglass.link.table import TableLink
from sketchglass.store import pairing

MAC, KEY = b"\2other", b"sixteen bytes..."
DOT = b"\0\1\1"


class Peer:
    """The link's radio, and whoever is at the other end."""

    mac = b"\2unit."

    def __init__(self, kind, drive):
        pairing.save(drive + "/peer.bin", MAC, KEY)
        self.link = kind(self, drive + "/peer.bin", lambda size: b"\7" * size)
        self.now = self._count = 0
        self._inbox, self._sent = [], []
        if kind is TableLink:
            self.link.want_radio(True)
        self.wait(20)

    def on(self, *_):
        pass

    off = set_peer = forget_peer = broadcast = on

    def receive(self):
        return (MAC, self._inbox.pop(0)) if self._inbox else None

    def send(self, data):
        self._sent.append(m.decode(data, crc32(KEY))[0])

    def wait(self, ms, *options):
        self.now += ms
        self.link.step(self.now, *options)

    def tell(self, kind, numbers, tail=b"", boot=1, options=(), seed=None):
        """Returns the answers, by kind."""
        self._count += 1
        seed = crc32(KEY) if seed is None else seed
        self._inbox.append(m.encode((kind, numbers, tail), boot, self._count, seed))
        self._sent = []
        self.wait(20, *options)
        return {kind: (numbers, tail) for kind, numbers, tail in self._sent}

    def state(self, mode, sheet=1, size=0, caption_size=0):
        numbers = (sheet, size, 0, 1, mode, mode == 2, 0, 30000, 30000, caption_size, 0)
        return self.tell(m.STATE, numbers)


def check_packets(_):
    packet = m.encode((m.PING, (1,), b"abc"), 2, 3, 4)
    yield list(packet)
    assert not any(m.decode(packet[:size], 4) for size in range(len(packet)))
    assert m.unpack_caption(b"\1\0\0\0\xff") == ("", "", b"")
    assert keys.shared_key(b"\7" * 32, bytes(32)) is None


def check_the_order_of_packets(drive):
    peer = Peer(TableLink, drive)
    answered = [m.PONG in peer.tell(m.PING, (1,), boot=boot) for boot in (1, 2, 1)]
    assert answered == [True, True, False]
    peer.wait(3000)
    assert peer.tell(m.PING, (5,), b"x", boot=1)[m.PONG] == ((5,), b"x")


def check_the_table(drive):
    peer = Peer(TableLink, drive)
    link = peer.link
    link.show(m.PadState("draw", 1), peer.now)
    assert not link.drawing_complete
    for offset, events, size in ((3, DOT, 0), (0, b"\0", 0), (0, DOT, 3)):
        assert peer.tell(m.INK, (1, offset, 0, 3), events)[m.HAVE][0][1] == size
    assert peer.tell(m.WANT_INK, (1, 0))[m.INK][1] == DOT
    assert peer.tell(m.WANT_INK, (9, 0))[m.HAVE][0] == (9, m.NOT_WANTED, 0)
    assert not peer.tell(m.WANT_INK, (1, 0), options=(True,))

    link.start_pairing(peer.now)
    assert not peer.tell(m.OFFER, (), b"short", seed=0)
    assert link.pairing == "searching" and link.pairing_saved


def check_the_pad(drive):
    peer = Peer(PadLink, drive)
    link = peer.link
    peer.state(9)
    assert not link.connected
    peer.state(2)
    peer.wait(6000)
    assert link.mode == "draw", "a running clock outlasts silence"

    link.drawing.write(0, DOT * 200)
    peer.now += 100
    assert m.INK not in peer.tell(m.PING, (0,)), "the ink may be a later word's"
    peer.state(2)
    peer.wait(100)
    answers = peer.tell(m.HAVE, (1, m.CHUNK, link.drawing.checksum(m.CHUNK)))
    assert answers[m.INK][0][1] == m.CHUNK
    peer.tell(m.HAVE, (1, m.NOT_WANTED, 0))
    peer.wait(100)
    assert m.INK not in peer.tell(m.PING, (0,))


def check_a_pad_that_asks_for_its_drawing(drive):
    peer = Peer(PadLink, drive)
    link = peer.link
    assert m.WANT_INK in peer.state(4, 0x10001, size=6)
    peer.tell(m.INK, (0x10001, 0, 0, 6), DOT)
    peer.tell(m.INK, (0x10001, 3, 99, 6), DOT)
    peer.now += 1000
    assert peer.state(4, 0x10001, size=6)[m.WANT_INK][0] == (0x10001, 0), "it starts again"
    peer.tell(m.INK, (0x10001, 0, 0, 6), DOT)
    peer.tell(m.HAVE, (0x10001, m.NOT_WANTED, 0))
    assert link.drawing.read() == DOT
    peer.state(4, 1)  # the table has restarted, and knows the sheet by its number alone
    assert link.drawing.read() == DOT
