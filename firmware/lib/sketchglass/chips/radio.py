"""Wraps ESP-NOW so that it never raises, and restarts it after errors. Packets may be lost."""

import espnow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable

_EVERYONE = b"\xff" * 6
_BUFFER_BYTES = 8192
_ERRORS = (OSError, ValueError, RuntimeError, MemoryError)
# send() blocks for 2 s once the driver's queue is full, so stop well short of that.
_MAX_UNCONFIRMED = 6
_STALL_MS = 1000
_BLOCKED_MS = 500
_LONGEST_REST_MS = 30000
_CONFIRM_MS = 50  # a packet is confirmed or given up well within this
_MUTE_RUNS = 3
_MOST_WAIT_MS = 3000


class Radio:
    """The ESP-NOW radio. Receiving draws about 60 mA, so it is off until `on()`."""

    def __init__(self, now: "Callable[[], int]", dbm: int) -> None:
        self.restarts = 0
        self.error = ""
        self.has_sent = False
        self.wait_until = 0  # a restart blocks for 50 ms, so it can be put off for a while
        self._mute_runs = 0  # in a row, from a start to a stop with every packet still queued
        self._first_try_at: "int | None" = None
        self._now = now
        self._dbm = dbm
        self.is_on = False
        self._mac = b""
        self._espnow: "espnow.ESPNow | None" = None
        self._peers = {_EVERYONE: espnow.Peer(_EVERYONE, lmk=None)}
        self._only = b""  # the address that `set_peer` was given
        self._sent = self._confirmed = self._confirmed_at = 0
        self._rest_ms = self._retry_at = 0
        self._has_read = False

    @property
    def mac(self) -> bytes:
        if not self._mac:
            self._start()
            if not self.is_on:
                self._stop()
        return self._mac or bytes(6)

    @property
    def stuck(self) -> bool:
        """Whether no packet gets sent, even after the radio was switched off and on."""
        return self._mute_runs >= _MUTE_RUNS

    @property
    def backlog(self) -> int:
        """How many packets the driver has neither sent nor given up."""
        radio = self._espnow
        return 0 if radio is None else self._sent - radio.send_success - radio.send_failure

    def on(self) -> None:
        self.is_on = True
        self._current()

    def off(self) -> None:
        if self.is_on:
            self.is_on = False
            self._stop()

    def add_peer(self, mac: bytes, key: bytes) -> None:
        """The driver takes at least six peers with a key."""
        self._change_peer(mac, espnow.Peer(mac, lmk=key, encrypted=True))

    def remove_peer(self, mac: bytes) -> None:
        self._change_peer(mac, None)

    def set_peer(self, mac: bytes, key: bytes) -> None:
        """For a unit with a single peer, to which `send` then goes by default."""
        self.forget_peer()
        self._only = mac
        self.add_peer(mac, key)

    def forget_peer(self) -> None:
        self.remove_peer(self._only)

    def send(self, data: bytes, mac: bytes = b"") -> None:
        peer = self._peers.get(mac or self._only)
        if peer is not None:
            self._send(data, peer)

    def broadcast(self, data: bytes) -> None:
        self.send(data, _EVERYONE)

    def receive(self) -> "tuple[bytes, bytes] | None":
        radio = self._current()
        if radio is None:
            return None
        try:
            packet = radio.read()
        except _ERRORS as error:  # once its buffer is out of step, read() raises for good
            if self._has_read:
                self._rest_ms = 0
            self._failed(error)
            return None
        if packet is None:
            return None
        self._has_read = True
        return packet.mac, packet.msg  # type: ignore[return-value]

    def _change_peer(self, mac: bytes, peer: "espnow.Peer | None") -> None:
        old = self._peers.pop(mac, None)
        if peer is not None:
            self._peers[mac] = peer
        if self._espnow is not None:
            try:
                if old is not None:
                    self._espnow.peers.remove(old)
                if peer is not None:
                    self._espnow.peers.append(peer)
            except _ERRORS as error:
                self._failed(error)

    def _send(self, data: bytes, peer: "espnow.Peer") -> None:
        radio = self._current()
        if radio is None:
            return
        now = self._now()
        if self._first_try_at is None:
            self._first_try_at = now
        confirmed = radio.send_success + radio.send_failure
        if confirmed != self._confirmed:
            self._confirmed, self._confirmed_at = confirmed, now
            self._rest_ms = 0
            self.has_sent, self._mute_runs = True, 0
        if self._sent <= confirmed:
            self._confirmed_at = now
        elif now - self._confirmed_at > _STALL_MS:
            self._failed("nothing leaves the queue")
            return
        if self._sent - confirmed >= _MAX_UNCONFIRMED:
            return
        try:
            radio.send(data, peer)
        except _ERRORS as error:
            self._failed(error)
            if self._now() - now > _BLOCKED_MS:
                self._rest_ms = max(self._rest_ms, 4 * (self._now() - now))
        else:
            self._sent += 1

    def _current(self) -> "espnow.ESPNow | None":
        if self._espnow is None and self.is_on:
            due = self._retry_at
            if self._now() >= max(due, min(self.wait_until, due + _MOST_WAIT_MS)):
                self._start()
        return self._espnow

    def _start(self) -> None:
        try:
            import wifi  # importing it switches the radio on

            wifi.radio.enabled = True
            wifi.radio.tx_power = self._dbm
            self._mac = wifi.radio.mac_address  # type: ignore[assignment]
            self._sent = self._confirmed = 0
            self._has_read = False
            self._espnow = espnow.ESPNow(buffer_size=_BUFFER_BYTES)
            for peer in self._peers.values():
                self._espnow.peers.append(peer)
        except _ERRORS as error:
            self._failed(error)

    def _stop(self) -> None:
        radio, self._espnow = self._espnow, None
        try:
            if radio is not None:
                self._review(radio)
                radio.deinit()
            if self._mac:
                import wifi

                wifi.radio.enabled = False
        except _ERRORS as error:
            self.error = str(error)

    def _review(self, radio: "espnow.ESPNow") -> None:
        tried_at, self._first_try_at = self._first_try_at, None
        if radio.send_success + radio.send_failure:
            self.has_sent, self._mute_runs = True, 0
        elif tried_at is not None and self._now() - tried_at > _CONFIRM_MS:
            self._mute_runs += 1

    def _failed(self, error: object) -> None:
        """Handles a radio error: restarts at once the first time, and then after ever longer
        pauses.
        """
        self.restarts += 1
        self.error = str(error)
        self._stop()
        self._retry_at = self._now() + self._rest_ms
        self._rest_ms = min(max(2 * self._rest_ms, 250), _LONGEST_REST_MS)
