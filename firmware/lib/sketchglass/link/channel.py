"""Sends and receives the paired unit's messages, dropping damaged, foreign and outdated ones.

Nothing is delivered reliably. Both ends repeat what matters until the other shows that it has it.
"""

from binascii import crc32

from sketchglass.link import messages
from sketchglass.store import pairing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from sketchglass.link.messages import Message

    Random = Callable[[int], bytes]
    Store = pairing.PairingStore | str  # or the path of its file

    class Radio(Protocol):
        @property
        def mac(self) -> bytes: ...
        def on(self) -> None: ...
        def off(self) -> None: ...
        def set_peer(self, mac: bytes, key: bytes) -> None: ...
        def forget_peer(self) -> None: ...
        def send(self, data: bytes) -> None: ...
        def broadcast(self, data: bytes) -> None: ...
        def receive(self) -> tuple[bytes, bytes] | None: ...


LONG_AGO = -100000
_READS_PER_PASS = 8  # a flood of stray packets must not hold up the clock or the ink
_FORGET_ORDER_MS = 3000
_RETIRED_BOOTS = 4
_TRIAL_MS = 1400  # a pad that is alone calls within this time


class Channel:
    def __init__(self, radio: "Radio", pairing_path: "Store", random: "Random") -> None:
        self.radio = radio
        self.is_on = False
        self._store = pairing.store_at(pairing_path)
        self.stored, self.tried = self._store.load()
        self._swap_at = 0
        self.peer: "tuple[bytes, bytes] | None" = None
        self.heard_at = LONG_AGO
        self.pinged_at = LONG_AGO
        self.on_broadcast: "Callable[[bytes, Message, int], None] | None" = None
        self._boot = int.from_bytes(random(2), "little")
        self._count = 0
        self._seed = 0
        self.their_boot = -1  # it changes when the other unit restarts
        self._their_count = 0
        self._retired: "list[int]" = []
        self.use(self.stored)

    def power(self, on: bool) -> None:
        if on == self.is_on:
            return
        self.is_on = on
        if on:
            self.radio.on()
            self._register()
        else:
            self.radio.off()

    def use(self, peer: "tuple[bytes, bytes] | None") -> None:
        """Talks to this (address, key) from now on, or to nobody."""
        self.peer = peer
        self.heard_at = LONG_AGO
        # The radio does not say whether a packet came encrypted, so the checksum needs the key too.
        self._seed = crc32(peer[1]) if peer else 0
        if self.is_on:
            self._register()

    def _register(self) -> None:
        if self.peer:
            self.radio.set_peer(self.peer[0], self.peer[1])
        else:
            self.radio.forget_peer()

    def store_peer(self) -> bool:
        """Stores the current peer as the pairing. False if it could not be written."""
        self.stored, self.tried = self.peer, None
        return self.peer is not None and self._store.save(self.peer)

    def forget(self) -> None:
        self.stored = self.tried = None
        self.use(None)
        self._store.save(None)

    def store_trial(self) -> None:
        """Stores the current peer as a candidate beside the old pairing, until both units confirm
        it.
        """
        self.tried = self.peer
        self._store.save(self.stored, self.peer)

    def try_both(self, now: int) -> None:
        """Tries the old and the new pairing in turn after a power cut, until one is answered."""
        if self.tried is None:
            return
        if self.heard_at != LONG_AGO:
            self.store_peer()
        elif now >= self._swap_at:
            self._swap_at = now + _TRIAL_MS
            self.use(self.stored if self.peer == self.tried and self.stored else self.tried)

    def send(self, kind: int, numbers: "tuple[int, ...]", tail: bytes = b"") -> None:
        if self.peer and self.is_on:
            self._count = (self._count + 1) & 0xFFFF
            self.radio.send(messages.pack(kind, numbers, tail, self._boot, self._count, self._seed))

    def broadcast(self, kind: int, tail: bytes) -> None:
        self.radio.broadcast(messages.encode((kind, (), tail), 0, 0, 0))

    def receive(self, now: int, handle: "Callable[[Message, int], None]", quiet: bool) -> None:
        """Hands the peer's waiting messages to `handle`, and answers pings unless `quiet`."""
        for _ in range(_READS_PER_PASS):
            packet = self.radio.receive()
            if packet is None:
                return
            mac, data = packet
            if self.peer is None:
                message = messages.unpack(data, 0)
                if message and self.on_broadcast:
                    self.on_broadcast(mac, message, now)
            elif mac == self.peer[0]:
                message = messages.unpack(data, self._seed)
                if message and self._is_newest(data[3] | data[4] << 8, data[5] | data[6] << 8, now):
                    if message[0] != messages.PING:
                        handle(message, now)
                    elif not quiet:
                        self.pinged_at = now
                        self.send(messages.PONG, message[1], message[2][: messages.CHUNK])

    def _is_newest(self, boot: int, count: int, now: int) -> bool:
        # After a long silence any packet order is accepted, so that confused counters recover.
        if now - self.heard_at >= _FORGET_ORDER_MS:
            if boot in self._retired:
                self._retired.remove(boot)
        elif boot in self._retired or (
            boot == self.their_boot and not 0 < (count - self._their_count) & 0xFFFF < 0x8000
        ):
            return False
        if boot != self.their_boot:
            self._retired = self._retired[1 - _RETIRED_BOOTS :] + [self.their_boot]
        self.their_boot = boot
        self._their_count = count
        self.heard_at = now
        return True
