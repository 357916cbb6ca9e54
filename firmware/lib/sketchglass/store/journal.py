"""Saved games that outlast a power cut. docs/formats/journal.md has the bytes.

Records go round a ring in the EEPROM, so that writing one never touches the one before it.
Without a working EEPROM there is a single record in `nvm`. While that exists it is the newest:
it is removed only after the EEPROM has been given the same game or a later one.
"""

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Protocol

    class Medium(Protocol):
        """An EEPROM. Every call raises OSError when the chip is gone."""

        def read(self, address: int, count: int) -> bytes: ...
        def write_page(self, address: int, data: bytes) -> None: ...
        def ready(self) -> bool: ...

    class Memory(Protocol):
        """`microcontroller.nvm`, `alarm.sleep_memory` or a bytearray."""

        def __getitem__(self, index: slice) -> bytearray: ...
        def __setitem__(self, index: slice, value: bytes) -> None: ...


PAGE = 32
RING_BYTES = 127 * PAGE
SPARE_PAGE = RING_BYTES  # the address of the last page, which the self-test may overwrite
LIMIT = 2000  # two of the largest records fit the ring side by side
NVM_BYTES = 2048

_TAG = b"J\x01"  # kind and version
_HEADER = 12
_WRITE_ATTEMPTS = 3
_COMEBACKS = 3  # how often a failed EEPROM is trusted again before the next start


def pack_record(tag: bytes, number: int, payload: bytes) -> bytes:
    head = tag + struct.pack("<HI", len(payload), number)
    return head + struct.pack("<I", crc32(payload, crc32(head))) + payload


def unpack_record(
    tag: bytes, data: "bytes | bytearray", start: int = 0
) -> "tuple[int, bytes] | None":
    """Return (number, payload) if a whole record of that kind begins at `start`."""
    if data[start : start + 2] != tag or start + _HEADER > len(data):
        return None
    length, number, checksum = struct.unpack_from("<HII", data, start + 2)
    payload = bytes(data[start + _HEADER : start + _HEADER + length])
    if len(payload) != length or crc32(payload, crc32(data[start : start + 8])) != checksum:
        return None
    return number, payload


def save_in_nvm(nvm: "Memory") -> "bytes | None":
    record = unpack_record(_TAG, nvm[0:NVM_BYTES])
    return record[1] if record else None


def _whole_pages(size: int) -> int:
    return (size + PAGE - 1) // PAGE * PAGE


class Journal:
    """Making one reads the whole EEPROM, which takes about 0.1 s.

    `report` is told whenever `safe` changes.
    """

    LIMIT = LIMIT

    def __init__(
        self,
        eeprom: "Medium",
        nvm: "Memory",
        report: "Callable[[bool], None] | None" = None,
    ) -> None:
        self.safe = True
        self.enclosure = b""  # stored after the record, the next time nvm is rewritten anyway
        self._eeprom = eeprom
        self._nvm = nvm
        self._report = report
        self._comebacks = _COMEBACKS
        self._whole: "bytes | None" = None
        self._queued: "bytes | None" = None
        self._number = 0  # of the ring's newest whole record
        self._free = 0  # the address after it
        # The record being written.
        self._payload: "bytes | None" = None
        self._record = b""
        self._checked = 0
        self._attempts = 0  # writes of the page at `_checked`

        try:
            self._whole = self._scan()
        except OSError:
            self._set_safe(False)
        try:
            in_nvm = save_in_nvm(nvm)
        except (OSError, RuntimeError):
            in_nvm = None
        if in_nvm is not None:
            self._whole = in_nvm
            if self.safe:
                self._set_safe(self._move_to_eeprom(in_nvm))

    @property
    def saved(self) -> bool:
        return self._queued is None and self._payload is None

    def load(self) -> "bytes | None":
        """The newest whole payload. An empty one stands for no saved game."""
        return self._whole or None

    def save(self, payload: bytes) -> None:
        """Queue a payload. One that is half written is finished first."""
        if len(payload) > LIMIT:
            raise ValueError("a save of %d bytes is over the limit of %d" % (len(payload), LIMIT))
        before = self._whole if self._payload is None else self._payload
        self._queued = None if payload == before else bytes(payload)

    def step(self, may_block: bool) -> None:
        """Write at most one EEPROM page. Without an EEPROM, write `nvm` if `may_block`."""
        if self.saved:
            return
        if self.safe:
            try:
                self._step_ring()
                return
            except OSError:
                if self._queued is None:
                    self._queued = self._payload
                self._payload = None
                self._set_safe(False)
        if may_block and self._queued is not None:
            payload = self._queued
            if self._eeprom_is_back() and self._move_to_eeprom(payload):
                self._set_safe(True)
            else:
                self._write_nvm(pack_record(_TAG, 0, payload))
            self._whole, self._queued = payload, None

    def flush(self) -> None:
        while not self.saved:
            self.step(True)

    def _set_safe(self, safe: bool) -> None:
        self.safe = safe
        if self._report:
            self._report(safe)

    def _scan(self) -> "bytes | None":
        while not self._eeprom.ready():
            pass
        ring = self._eeprom.read(0, RING_BYTES)
        ring += ring[: _HEADER + LIMIT]  # a record may run over the end
        newest = None
        self._number = self._free = 0
        for start in range(0, RING_BYTES, PAGE):
            record = unpack_record(_TAG, ring, start)
            if record and record[0] > self._number:
                self._number, newest = record
                self._free = (start + _whole_pages(_HEADER + len(newest))) % RING_BYTES
        return newest

    def _begin(self, payload: bytes) -> None:
        record = pack_record(_TAG, self._number + 1, payload)
        self._record = record + bytes(-len(record) % PAGE)
        self._checked = self._attempts = 0
        self._payload = payload

    def _step_ring(self) -> None:
        if self._payload is None and self._queued is not None:
            self._begin(self._queued)
            self._queued = None
        if not self._eeprom.ready():
            return
        if self._attempts and self._eeprom.read(self._address(), PAGE) == self._page():
            self._attempts = 0
            self._checked += PAGE
        if self._checked == len(self._record):
            self._free, self._checked = self._address(), 0
            self._number += 1
            self._whole, self._payload = self._payload, None
        elif self._attempts == _WRITE_ATTEMPTS:
            raise OSError("the EEPROM does not keep what is written")
        else:
            self._attempts += 1
            self._eeprom.write_page(self._address(), self._page())

    def _address(self) -> int:
        return (self._free + self._checked) % RING_BYTES

    def _page(self) -> bytes:
        return self._record[self._checked : self._checked + PAGE]

    def _eeprom_is_back(self) -> bool:
        try:
            if not self._comebacks or not self._eeprom.ready():
                return False
            self._comebacks -= 1
            self._scan()  # it may be another chip
        except OSError:
            return False
        return True

    def _move_to_eeprom(self, payload: bytes) -> bool:
        self._begin(payload)
        try:
            while self._payload is not None:
                self._step_ring()
        except OSError:
            self._payload = None
            return False
        return self._write_nvm(b"")

    def _write_nvm(self, record: bytes) -> bool:
        """One assignment, because each erases all of nvm. If even that fails, play goes on."""
        data = record + bytes(NVM_BYTES - len(record)) + self.enclosure
        try:
            self._nvm[0 : len(data)] = data
        except (OSError, RuntimeError):
            return False
        self.enclosure = b""
        return True
