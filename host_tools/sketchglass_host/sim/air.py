"""The radio channel that all units share, and each unit's transceiver."""

import random
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Protocol

from .clock import Clock

BROADCAST = b"\xff" * 6
RING_OVERHEAD = 13
# ESP-NOW's default rate is 1 Mbit/s: a 192 us preamble, then 43 bytes around the payload.
PREAMBLE_US, FRAME_BYTES, BYTE_US = 192, 43, 8
LATEST_US = 60_000  # how long a reordered or repeated packet can be held up


class Packet(NamedTuple):
    time_us: float
    sender: bytes
    receiver: bytes
    data: bytes
    encrypted: bool
    lost: bool


def air_time_us(size: int) -> int:
    return PREAMBLE_US + (FRAME_BYTES + size) * BYTE_US


class Inbox:
    """ESP-NOW's receive buffer, which drops packets that do not fit."""

    def __init__(self, capacity: int, key_for: Callable[[bytes], bytes | None]) -> None:
        self.capacity = capacity
        self.key_for = key_for
        self.packets: deque[tuple[bytes, bytes, float]] = deque()
        self.filled = self.received = self.dropped = 0
        self.stuck = False

    def put(self, sender: bytes, data: bytes, time_us: float) -> None:
        if self.filled + RING_OVERHEAD + len(data) > self.capacity:
            self.dropped += 1
            return
        self.packets.append((sender, data, time_us))
        self.filled += RING_OVERHEAD + len(data)
        self.received += 1

    def get(self) -> tuple[bytes, bytes, float]:
        packet = self.packets.popleft()
        self.filled -= RING_OVERHEAD + len(packet[1])
        return packet


class Transceiver:
    def __init__(self, mac: bytes, faults: set[str]) -> None:
        self.mac = mac
        self.faults = faults
        self.on = False
        self.inbox: Inbox | None = None
        self.busy_until: float = 0

    @property
    def working(self) -> bool:
        return self.on and "dead radio" not in self.faults


class HasRadio(Protocol):
    @property
    def radio(self) -> Transceiver: ...


class Air:
    """The simulated radio channel.

    `loss`, `duplicate` and `reorder` are probabilities for each packet.
    """

    def __init__(self, clock: Clock, seed: int, delay_us: float) -> None:
        self.loss = self.duplicate = self.reorder = 0.0
        self.logging = False
        self.packets: list[Packet] = []
        self.radios: list[Transceiver] = []
        self._clock = clock
        self._random = random.Random(f"{seed} air")
        self._delay_us = delay_us

    def inject(self, unit: HasRadio, mac: bytes, data: bytes) -> None:
        """Hand a unit a packet from `mac` now, as if it had passed decryption."""
        radio = unit.radio
        if radio.working and radio.inbox:
            radio.inbox.put(bytes(mac), bytes(data), self._clock.now)

    def send(
        self,
        sender: Transceiver,
        to: bytes,
        data: bytes,
        key: bytes | None,
        done: Callable[[bool], None],
    ) -> None:
        """Transmits a packet.

        Later it calls `done` with whether the receiving radio acknowledged it.
        """
        clock, chance = self._clock, self._random.random
        sender.busy_until = max(clock.now, sender.busy_until) + air_time_us(len(data))
        arrival = sender.busy_until + self._delay_us
        lost = chance() < self.loss or not sender.working
        if self.logging:
            self.packets.append(Packet(clock.now, sender.mac, to, data, key is not None, lost))
        if lost:
            clock.at(arrival, lambda: done(to == BROADCAST))
            return
        if chance() < self.reorder:
            arrival += chance() * LATEST_US
        clock.at(arrival, lambda: done(self._deliver(sender, to, data, key)))
        if chance() < self.duplicate:
            clock.at(arrival + chance() * LATEST_US, lambda: self._deliver(sender, to, data, key))

    def _deliver(self, sender: Transceiver, to: bytes, data: bytes, key: bytes | None) -> bool:
        acknowledged = to == BROADCAST
        for radio in self.radios:
            if radio is sender or not radio.working or to not in (BROADCAST, radio.mac):
                continue
            # The acknowledgement comes before decryption, so it proves nothing about the key.
            acknowledged = True
            inbox = radio.inbox
            if inbox and (to == BROADCAST or inbox.key_for(sender.mac) == key):
                inbox.put(sender.mac, data, self._clock.now)
        return acknowledged
