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

    `links` has them all. `changes` counts the links that have been added.
    """

    def __init__(self, radio: "Radio", root: str, random: "Random", gallery: "Album") -> None:
        self.pads: dict[int, TableLink] = {}
        self.phones: dict[int, TableLink] = {}
        self.links: list[TableLink] = []
        self.changes = 0
        self.wire: Wire | None = None  # once a PC has asked for reports
        self.pairing_number = 0  # of the pad that is being paired, or was last
        self._radio, self._root = radio, root
        self._gallery, boot = gallery, random(2)
        # All links share one boot number, which is the only draw of two bytes.
        self._random: Random = lambda size: boot if size == 2 else random(size)
        self._by_address: dict[bytes, Port] = {}
        self._ports: dict[TableLink, Port] = {}
        self._on_radio: list[TableLink] = []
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
        deadline = now + _IDLE_MS
        if self._radio_on and self._sort_packets(self._radio, now):
            deadline = now
        if self.wire:
            deadline = (
                now if self._sort_packets(self.wire, now) else min(deadline, now + _WIRE_IDLE_MS)
            )
        if self.phones:  # even an empty loop over them allocates
            for link in self.phones.values():
                link.may_repeat = link.connected
                deadline = min(deadline, link.step(now))
        return min(deadline, self._step_radio(now, quiet))

    def _step_radio(self, now: int, quiet: bool) -> int:
        links, radio, deadline = self._on_radio, self._radio, now + _IDLE_MS
        several, wanted, heard = len(links) > 1, False, False
        if several:  # when the radio's queue is short of room, each has its turn to be first
            links.append(links.pop(0))
        for link in links:
            port = self._ports[link]
            port.passive = self._heard and bool(link.missing) and link.pairing != "searching"
            # A packet that nobody answers keeps the radio busy with retries. A pad asks by itself.
            link.may_repeat = (link.connected or not several) and radio.backlog < _BUSY_BACKLOG
            deadline = min(deadline, link.step(now, quiet))
            wanted = wanted or (port.is_on and not port.passive)
            heard = heard or link.connected
        self._heard = heard
        if wanted and not self._radio_on and not quiet:
            self._radio_on = True
            radio.on()
        elif self._radio_on and not wanted and not quiet:
            self._radio_on = False
            radio.off()
            # Naps that end together keep the radio off for longest.
            napping = [link for link in links if link.nap_until > now]
            for link in napping:
                link.nap_until = min(other.nap_until for other in napping)
        return deadline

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
                    self.phones[address[0]] = self._add(transport, Fixed(address))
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
            self._on_radio.append(link)
        self.changes += 1
        return link
