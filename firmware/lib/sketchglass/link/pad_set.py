"""The table unit's pads: one `TableLink` for each, over the radio or the USB cable."""

from sketchglass.link.messages import OFFER
from sketchglass.link.table import TableLink
from sketchglass.store.pairing import MOST_PADS, Fixed, on_drive

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.chips.radio import Radio
    from sketchglass.link.channel import Random
    from sketchglass.link.wire import Wire
    from sketchglass.store.album import Album
    from sketchglass.store.pairing import PairingStore

_READS_PER_PASS = 8  # a flood of stray packets must not hold up the clock
_BUSY_BACKLOG = 2  # with so many packets waiting for the air, repeats are left out
_IDLE_MS = 1000
_WIRE_IDLE_MS = 100


class Port:
    """One link's share of the radio or the USB cable.

    To the link it is a radio with a single peer.
    """

    def __init__(self, transport: "Radio | Wire", by_address: "dict[bytes, Port]") -> None:
        self.inbox: list[tuple[bytes, bytes]] = []
        self.is_on = False
        self.passive = False  # it listens only while another port keeps the transport on
        self.peer = b""
        self._transport = transport
        self._by_address = by_address

    @property
    def mac(self) -> bytes:
        return self._transport.mac

    def on(self) -> None:
        self.is_on = True
        if not self.passive:
            self._transport.on()

    def off(self) -> None:
        self.is_on = False
        self.inbox.clear()

    def set_peer(self, mac: bytes, key: bytes) -> None:
        self.forget_peer()
        self.peer, self._by_address[mac] = mac, self
        self._transport.add_peer(mac, key)

    def forget_peer(self) -> None:
        if self._by_address.get(self.peer) is self:
            del self._by_address[self.peer]
            self._transport.remove_peer(self.peer)
        self.peer = b""

    def send(self, data: bytes) -> None:
        self._transport.send(data, self.peer)

    def broadcast(self, data: bytes) -> None:
        self._transport.send(data, b"\xff" * 6)

    def receive(self) -> "tuple[bytes, bytes] | None":
        return self.inbox.pop(0) if self.inbox else None


class PadSet:
    """`pads` maps a pad's number, from 0, to its link, and `phones` maps an artist's place.

    `links` has them all, and `on_radio` the pads'. `changes` counts the links that have been added.
    """

    def __init__(self, radio: "Radio", root: str, random: "Random", gallery: "Album") -> None:
        self.pads: dict[int, TableLink] = {}
        self.phones: dict[int, TableLink] = {}
        self.links: list[TableLink] = []
        self.changes = 0
        self.wire: Wire | None = None  # once a PC has asked for reports
        self.pairing_number = 0  # of the pad that is being paired, or was last
        self._radio, self._root = radio, root
        self._random, self._gallery = random, gallery
        self._by_address: dict[bytes, Port] = {}
        self._ports: dict[TableLink, Port] = {}
        self.on_radio: list[TableLink] = []
        self._radio_on = self._heard = False
        first = on_drive(root)
        self.pads[0] = self._add(radio, first)
        for number in first.numbers:
            self._pad(number)

    @property
    def pairing(self) -> "TableLink":
        """The link that is pairing, or did so last."""
        return self.pads[self.pairing_number]

    def start_pairing(self, now: int) -> None:
        """Looks for a pad, which gets the lowest free number. A known pad keeps its own."""
        for number in range(MOST_PADS):
            if not self._pad(number).stored:
                self._pair_as(number, now)
                return

    def step(self, now: int, quiet: bool) -> int:
        """Returns when to call again. While `quiet`, nothing is sent on the radio."""
        more = self._radio_on and self._sort_packets(self._radio, now)
        deadline = self._step_radio(now, quiet)
        if self.wire:
            more = self._sort_packets(self.wire, now) or more
            deadline = min(deadline, self._step_phones(now))
        return now if more else deadline

    def _step_phones(self, now: int) -> int:
        deadline = now + _WIRE_IDLE_MS
        for place in self.phones:
            link = self.phones[place]
            if link.connected or self._ports[link].inbox:
                link.missing = ""  # or it would listen only now and then, to save power
                deadline = min(deadline, link.step(now))
        return deadline

    def _step_radio(self, now: int, quiet: bool) -> int:
        links, deadline = self.on_radio, now + _IDLE_MS
        several = len(links) > 1
        wanted = heard = False
        if several:  # when the radio's queue is short of room, each has its turn to be first
            links.append(links.pop(0))
        for link in links:
            port = self._ports[link]
            port.passive = self._heard and link.missing != "" and link.pairing != "searching"
            # A packet that nobody answers keeps the radio busy with retries, and a pad that wakes
            # asks by itself.
            if several and not link.connected:
                link.may_repeat = False
            elif link.confirmed:
                link.may_repeat = link.pad_listens or not several
            else:
                link.may_repeat = self._radio.backlog < _BUSY_BACKLOG
            deadline = min(deadline, link.step(now, quiet))
            wanted = wanted or (port.is_on and not port.passive)
            heard = heard or link.connected
        self._heard = heard
        if wanted != self._radio_on and not quiet:
            self._switch_radio(wanted, now)
        return deadline

    def _switch_radio(self, on: bool, now: int) -> None:
        self._radio_on = on
        if on:
            self._radio.on()
            return
        self._radio.off()
        # Naps that end together keep the radio off for longest.
        napping = [link for link in self.on_radio if link.nap_until > now]
        for link in napping:
            link.nap_until = min(other.nap_until for other in napping)

    def _sort_packets(self, transport: "Radio | Wire", now: int) -> bool:
        """Puts waiting packets in their ports. True if more may be waiting."""
        for _ in range(_READS_PER_PASS):
            packet = transport.receive()
            if packet is None:
                return False
            address, data = packet
            port = self._by_address.get(address)
            if transport is not self._radio:
                if address[0] not in self.phones:
                    link = self.phones[address[0]] = self._add(transport, Fixed(address))
                    link.want_radio(True)
                    link.step(now)  # which opens its port
            elif self.pairing.pairing == "searching" and len(data) > 2 and data[2] == OFFER:
                port = self._port_for_offer(address, now)
            if port and port.is_on:
                port.inbox.append(packet)
        return True

    def _port_for_offer(self, address: bytes, now: int) -> Port:
        if not self._ports[self.pairing].peer:
            for number, link in self.pads.items():
                if number != self.pairing_number and link.knows(address):
                    self._pair_as(number, now)
        return self._ports[self.pairing]

    def _pair_as(self, number: int, now: int) -> None:
        self.pairing.cancel_pairing()
        self.pairing_number = number
        self.pairing.start_pairing(now)

    def _pad(self, number: int) -> TableLink:
        if number not in self.pads:
            self.pads[number] = self._add(self._radio, on_drive(self._root, number))
        return self.pads[number]

    def _add(self, transport: "Radio | Wire", store: "PairingStore") -> TableLink:
        port = Port(transport, self._by_address)
        link = TableLink(port, store, self._random)
        link.gallery, self._ports[link] = self._gallery, port
        self.links.append(link)
        if transport is self._radio:
            self.on_radio.append(link)
        self.changes += 1
        return link
