"""A fake ESP-NOW, and the other unit's radio, which a test script drives."""

from .unit import Names, ignore, unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

UNIT_MAC = b"\x02unit."
NEIGHBOUR_MAC = b"\x02other"
KEY = b"sixteen bytes..."
NEIGHBOUR_PAIRING = "/neighbour.bin"
_QUEUE = 8


class Air:
    def __init__(self) -> None:
        self.loss_percent = 0
        self.fault = ""  # "read", "send", "stall" or "start"
        self.listening = False
        self.to_unit: list[Names] = []
        self.from_unit: list[bytes] = []

    def loses(self) -> bool:
        return unit.below(100) < self.loss_percent


air = Air()


class ESPNow:
    def __init__(self, buffer_size: int) -> None:
        if air.fault == "start":
            raise RuntimeError("ESP-NOW error")
        self.peers: list[Names] = []
        self.send_success = self.send_failure = 0
        air.listening = True

    def deinit(self) -> None:
        air.listening = False
        air.to_unit.clear()

    def read(self) -> "Names | None":
        if air.fault == "read":
            raise ValueError("Invalid buffer")
        return air.to_unit.pop(0) if air.to_unit else None

    def send(self, data: bytes, peer: Names) -> None:
        if air.fault == "send":
            unit.now += 2000
            raise OSError("ESP-NOW error")
        if air.fault != "stall":
            self.send_success += 1
            if len(air.from_unit) < _QUEUE:
                air.from_unit.append(data)


class NeighbourRadio:
    mac = NEIGHBOUR_MAC
    on = off = set_peer = forget_peer = ignore

    def send(self, data: bytes) -> None:
        if air.listening and len(air.to_unit) < _QUEUE and not air.loses():
            air.to_unit.append(Names(mac=self.mac, msg=data))

    broadcast = send

    def receive(self) -> "tuple[bytes, bytes] | None":
        while air.from_unit:
            data = air.from_unit.pop(0)
            if not air.loses():
                return UNIT_MAC, data
        return None


MODULES: "dict[str, Any]" = {
    "espnow": Names(ESPNow=ESPNow, Peer=lambda mac, lmk, encrypted=False: Names(mac=mac)),
    "wifi": Names(radio=Names(mac_address=UNIT_MAC)),
}
