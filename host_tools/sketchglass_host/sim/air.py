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

# Assumed from 802.11b, as the driver is closed source: a packet that is not acknowledged is tried
# seven times, with a mean wait of half a doubling contention window of 20 us slots between them.
BACKOFFS_US = tuple(10 * slots for slots in (63, 127, 255, 511, 1023, 1023))


class Packet(NamedTuple):
    time_us: float
    sender: bytes
    receiver: bytes
    data: bytes
    encrypted: bool
    lost: bool


class _Frame(NamedTuple):
    to: bytes
    data: bytes
    key: bytes | None
    lost: bool
    done: Callable[[bool], None]
    on_air: Callable[[], object]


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
        self.queue: deque[_Frame] = deque()

    @property
    def working(self) -> bool:
        return self.on and "dead radio" not in self.faults


class HasRadio(Protocol):
    @property
    def radio(self) -> Transceiver: ...


class Air:
    """The simulated radio channel, which carries one packet at a time.

    A sender's packets wait for the one before, with all its tries. `loss`, `duplicate` and
    `reorder` are probabilities for each packet; one that is lost fails in every try.
    """

    def __init__(self, clock: Clock, seed: int, delay_us: float) -> None:
        self.loss = self.duplicate = self.reorder = 0.0
        self.logging = False
        self.packets: list[Packet] = []
        self.radios: list[Transceiver] = []
        self._clock = clock
        self._random = random.Random(f"{seed} air")
        self._delay_us = delay_us
        self._free_at: float = 0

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
        on_air: Callable[[], object] = lambda: None,
    ) -> None:
        """Calls `on_air` at each try, and `done` with whether the receiver acknowledged."""
        lost = self._random.random() < self.loss or not sender.working
        if self.logging:
            self.packets.append(
                Packet(self._clock.now, sender.mac, to, data, key is not None, lost)
            )
        sender.queue.append(_Frame(to, data, key, lost, done, on_air))
        if len(sender.queue) == 1:
            self._try(sender, 0)

    def _try(self, sender: Transceiver, tries: int) -> None:
        """Sends the first packet of the queue, as soon as the channel is free."""
        frame = sender.queue[0]
        if sender.on:
            frame.on_air()
            self._free_at = max(self._clock.now, self._free_at) + air_time_us(len(frame.data))
        self._clock.at(max(self._clock.now, self._free_at), lambda: self._tried(sender, tries))

    def _tried(self, sender: Transceiver, tries: int) -> None:
        clock, chance, frame = self._clock, self._random.random, sender.queue[0]
        # The acknowledgement comes before decryption, so it proves nothing about the key.
        heard = not frame.lost and bool(self._receivers(sender, frame.to))
        if not heard and frame.to != BROADCAST and sender.on and tries < len(BACKOFFS_US):
            clock.after(BACKOFFS_US[tries], lambda: self._try(sender, tries + 1))
            return
        arrival = clock.now + self._delay_us
        clock.at(arrival, lambda: frame.done(heard or frame.to == BROADCAST))
        if heard:
            arrival += chance() * LATEST_US if chance() < self.reorder else 0
            clock.at(arrival, lambda: self._deliver(sender, frame))
            if chance() < self.duplicate:
                clock.at(arrival + chance() * LATEST_US, lambda: self._deliver(sender, frame))
        sender.queue.popleft()
        if sender.queue:
            self._try(sender, 0)

    def _receivers(self, sender: Transceiver, to: bytes) -> list[Transceiver]:
        others = (radio for radio in self.radios if radio is not sender and radio.working)
        return [radio for radio in others if to in (BROADCAST, radio.mac)]

    def _deliver(self, sender: Transceiver, frame: "_Frame") -> None:
        for radio in self._receivers(sender, frame.to):
            inbox = radio.inbox
            if inbox and (frame.to == BROADCAST or inbox.key_for(sender.mac) == frame.key):
                inbox.put(sender.mac, frame.data, self._clock.now)
