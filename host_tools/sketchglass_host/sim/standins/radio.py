"""espnow, wifi.radio and espidf."""

from collections import namedtuple
from collections.abc import Iterator
from typing import Any

from ..air import BROADCAST, RING_OVERHEAD, Inbox, air_time_us
from ..machine.errors import in_range
from ..machine.mcu import Mcu, current
from ..probes import Transmit
from .base import Names, Peripheral, buffer_bytes, module, offer

BAD_ARGUMENT, NO_MEMORY, PEERS_FULL, NO_SUCH_PEER = 0x3066, 0x3067, 0x3068, 0x3069
PEER_EXISTS, NO_INTERFACE, WRONG_CHANNEL = 0x306B, 0x306C, 0x306D
# esp_now.h allows 6 peers with a key. ESP-IDF's own default is 7, which CircuitPython leaves alone.
MOST_BYTES, MOST_PEERS, MOST_ENCRYPTED_PEERS = 250, 20, 6
QUEUE_LENGTH = 8  # assumed: the radio driver is closed source
SEND_TIMEOUT_US = 2_000_000
RSSI = -50
BLOCKING_FAULTS = {"blocked send", "stuck pool"}
ESPNowPacket = namedtuple("ESPNowPacket", "mac msg rssi time")


class IDFError(OSError):
    pass


class IdfMemoryError(MemoryError):
    pass


def _failure(code: int) -> IDFError:
    return IDFError(f"ESP-NOW error 0x{code:x}")


def _sized(value: Any, size: int) -> bytes:
    data = bytes(buffer_bytes(value))
    if len(data) != size:
        raise ValueError(f"buffer length must be {size}")
    return data


def _switch(mcu: Mcu, on: bool) -> None:
    mcu.work()
    if on and not mcu.hardware.radio.on:
        mcu.hardware.report("radio", True)  # it draws current before it can hear
        mcu.spend(mcu.assume.radio_start_us)
    mcu.hardware.switch_radio(on)


class Peer:
    __slots__ = ("_channel", "_key", "_mac")

    def __init__(
        self,
        mac: bytes,
        *,
        lmk: bytes | None = None,
        channel: int = 0,
        interface: int = 0,
        encrypted: bool = False,
    ) -> None:
        self._mac, self._channel = _sized(mac, 6), in_range(channel, 0, 14, "channel")
        key = None if lmk is None else _sized(lmk, 16)
        if encrypted and key is None:
            raise ValueError("lmk is None")
        self._key = key if encrypted else None

    mac = property(lambda self: self._mac)
    channel = property(lambda self: self._channel)
    encrypted = property(lambda self: self._key is not None)


class Peers:
    __slots__ = ("_by_mac",)

    def __init__(self) -> None:
        self._by_mac: dict[bytes, Peer] = {}

    def append(self, peer: Peer, /) -> None:
        if peer._mac in self._by_mac:
            raise _failure(PEER_EXISTS)
        if peer._key and peer._mac[0] & 1:
            raise _failure(BAD_ARGUMENT)
        keys = sum(other._key is not None for other in (*self, peer))
        if len(self) == MOST_PEERS or keys > MOST_ENCRYPTED_PEERS:
            raise _failure(PEERS_FULL)
        self._by_mac[peer._mac] = peer

    def remove(self, peer: Peer, /) -> None:
        if self._by_mac.pop(peer._mac, None) is None:
            raise _failure(NO_SUCH_PEER)

    def __len__(self) -> int:
        return len(self._by_mac)

    def __iter__(self) -> Iterator[Peer]:
        return iter(list(self._by_mac.values()))

    def __getitem__(self, index: int) -> Peer:
        return list(self)[index]


class ESPNow(Peripheral):
    __slots__ = ("_acknowledged", "_inbox", "_master_key", "_peers", "_queued", "_unanswered")

    def __init__(self, buffer_size: int = 526, phy_rate: int = 0) -> None:
        mcu = current()
        if mcu.hardware.radio.inbox:
            raise RuntimeError("Already running")
        in_range(buffer_size, RING_OVERHEAD, 1 << 20, "buffer_size")
        super().__init__()
        _switch(mcu, True)
        self._peers, self._master_key = Peers(), b""
        self._acknowledged = self._unanswered = self._queued = 0
        self._inbox = mcu.hardware.radio.inbox = Inbox(buffer_size, self._key_for)

    def _release(self) -> None:
        self._mcu.hardware.radio.inbox = None

    def _key_for(self, mac: bytes) -> bytes | None:
        peer = self._peers._by_mac.get(mac)
        return self._master_key + peer._key if peer and peer._key else None

    def _polled(self, count: int) -> int:
        self._mcu.poll()
        return count

    send_success = property(lambda self: self._polled(self._acknowledged))
    send_failure = property(lambda self: self._polled(self._unanswered))
    read_success = property(lambda self: self._inbox.received)
    read_failure = property(lambda self: self._inbox.dropped)
    buffer_size = property(lambda self: self._inbox.capacity)

    @property
    def peers(self) -> Peers:
        self._check_live()
        return self._peers

    def set_pmk(self, pmk: bytes, /) -> None:
        self._check_live()
        self._master_key = _sized(pmk, 16)

    def __len__(self) -> int:
        self._mcu.work()
        return self._polled(self._inbox.filled)

    def read(self) -> ESPNowPacket | None:
        self._check_live()
        mcu = self._mcu
        mcu.work()
        if self._inbox.stuck:
            raise ValueError("Invalid buffer")
        if not self._inbox.packets:
            mcu.poll()
            return None
        mac, data, time_us = self._inbox.get()
        fields = (
            mcu.owed.made(mac),
            mcu.owed.made(data),
            RSSI,
            int(time_us - mcu.started_us) // 1000,
        )
        return ESPNowPacket(*mcu.owed.made(fields))

    def send(self, message: Any, peer: Peer | None = None) -> None:
        self._check_live()
        data, mcu = bytes(buffer_bytes(message)), self._mcu
        mcu.output()
        if not 0 < len(data) <= MOST_BYTES:
            raise _failure(BAD_ARGUMENT)
        if not mcu.hardware.radio.on:
            raise _failure(NO_INTERFACE)
        known = self._peers._by_mac
        macs = [mac for mac in known if mac != BROADCAST] if peer is None else [peer._mac]
        if not macs or macs[0] not in known:
            raise _failure(NO_SUCH_PEER)
        for mac in macs:
            if known[mac]._channel > 1:
                raise _failure(WRONG_CHANNEL)
            self._queue(mac, data)

    def _queue(self, mac: bytes, data: bytes) -> None:
        mcu, hardware = self._mcu, self._mcu.hardware
        give_up = mcu.clock.now + SEND_TIMEOUT_US
        while hardware.faults & BLOCKING_FAULTS or self._queued >= QUEUE_LENGTH:
            if mcu.clock.now >= give_up:
                raise _failure(NO_MEMORY)
            mcu.spend(1000)
        self._queued += 1
        if "stalled radio" not in hardware.faults:

            def on_air() -> None:
                hardware.probes.emit(Transmit(mcu.clock.now, len(data), air_time_us(len(data))))

            hardware.air.send(hardware.radio, mac, data, self._key_for(mac), self._sent, on_air)

    def _sent(self, acknowledged: bool) -> None:
        self._queued -= 1
        self._acknowledged += acknowledged
        self._unanswered += not acknowledged


class Radio:
    __slots__ = ("_mcu", "_tx_power")

    def __init__(self, mcu: Mcu) -> None:
        self._mcu, self._tx_power = mcu, 20.0

    @property
    def enabled(self) -> bool:
        return self._mcu.hardware.radio.on

    @enabled.setter
    def enabled(self, on: bool) -> None:
        _switch(self._mcu, bool(on))

    @property
    def mac_address(self) -> bytes:
        return self._mcu.hardware.radio.mac

    @property
    def tx_power(self) -> float:
        return self._tx_power

    @tx_power.setter
    def tx_power(self, dbm: float) -> None:
        self._tx_power = float(dbm)


def _switch_off_at_end(mcu: Mcu) -> None:
    def free_driver() -> None:
        mcu.hardware.switch_radio(False)
        mcu.hardware.faults.discard("stuck pool")  # which stopping the driver does not cure

    mcu.at_program_end.append(free_driver)


@module("wifi")
def _wifi(mcu: Mcu) -> Names:
    _switch(mcu, True)  # importing it is enough
    _switch_off_at_end(mcu)
    return {"radio": Radio(mcu), "Radio": Radio}


offer("espnow", ESPNow, ESPNowPacket, Peer, Peers)
offer("espidf", IDFError, MemoryError=IdfMemoryError)
