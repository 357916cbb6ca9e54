"""Stores the saved game so that it survives a power cut. docs/formats/journal.md has the format.

Saves are written round a ring buffer in the EEPROM, so that writing one never touches the one
before it. Without a working EEPROM, a single save is kept in `nvm`, and counts as the newest until
the EEPROM has caught up. It notes which EEPROM save it continues, so that an EEPROM with any other
save is reported in `found` instead of being overwritten.
"""

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Protocol

    class Medium(Protocol):
        """The interface of an EEPROM. Every call raises OSError when the chip is unplugged."""

        def read(self, address: int, count: int) -> bytes: ...
        def write_page(self, address: int, data: bytes) -> None: ...
        def ready(self) -> bool: ...

    class Memory(Protocol):
        """The interface of byte storage: `microcontroller.nvm`, `alarm.sleep_memory` or a
        bytearray.
        """

        def __getitem__(self, index: slice) -> bytearray: ...
        def __setitem__(self, index: slice, value: bytes) -> None: ...


PAGE = 32
RING_BYTES = 127 * PAGE
SPARE_PAGE = RING_BYTES  # the address of the last page, which the self-test may overwrite
LIMIT = 2000  # two of the largest records fit the ring side by side
NVM_BYTES = 2048

TAG = b"J\x01"  # kind and version
_HEADER = 12
_WRITE_ATTEMPTS = 3
_COMEBACKS = 3  # how often an EEPROM that fails to write is tried again before the next start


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
    record = unpack_record(TAG, nvm[0:NVM_BYTES])
    return record[1] if record else None


def _mark(payload: "bytes | None") -> int:
    """A non-zero checksum of a save. It skips the save's own CRC-32, which would make all equal."""
    return crc32((payload or b"")[:-4]) | 1


def _whole_pages(size: int) -> int:
    return (size + PAGE - 1) // PAGE * PAGE


class BaseJournal:
    """Holds the saved game, and writes it a slice at a time. A subclass supplies the storage.

    If that fails, the game goes to `nvm`, where a power cut can lose it, and `safe` turns False.
    """

    LIMIT = LIMIT
    pause_ms = 0  # how long a step may block even when it is told not to

    def __init__(self, nvm: "Memory") -> None:
        self.safe = True
        self.found: "bytes | None" = None  # another save; nothing is written until `accept_found`
        self.enclosure = b""  # stored after the record, the next time nvm is rewritten anyway
        self._nvm = nvm
        self._report: "Callable[[bool], None] | None" = None
        self._queued: "bytes | None" = None
        self._payload: "bytes | None" = None  # being written
        try:
            in_nvm = unpack_record(TAG, nvm[0:NVM_BYTES])
        except (OSError, RuntimeError):
            in_nvm = None
        self._in_nvm = bool(in_nvm)
        self._whole: "bytes | None"
        # The checksum of the EEPROM save that ours continues (0 for any), and our newest complete
        # save.
        self._basis, self._whole = in_nvm or (0, None)

    @property
    def saved(self) -> bool:
        return self._queued is None and self._payload is None

    def load(self) -> "bytes | None":
        """The newest complete save. An empty one means that there is no saved game."""
        return self._whole or None

    def save(self, payload: bytes) -> None:
        """Queue a payload. One that is half written is finished first."""
        if len(payload) > LIMIT:
            raise ValueError("a save of %d bytes is over the limit of %d" % (len(payload), LIMIT))
        if self.found:
            self.accept_found(payload)
            return
        before = self._whole if self._payload is None else self._payload
        self._queued = None if payload == before else bytes(payload)

    def accept_found(self, payload: bytes) -> None:
        pass

    def watch(self) -> None:
        pass

    def step(self, may_block: bool) -> None:
        """Writes a small part of a queued save.

        If the storage has failed, writes `nvm` if `may_block`.
        """
        if self.saved or self.found:
            return
        if self.safe and not self._in_nvm:
            try:
                self._write_slice()
                return
            except OSError:
                if self._queued is None:
                    self._queued = self._payload
                self._payload = None
                self._set_safe(False)
        if may_block and self._queued is not None:
            self._whole, self._queued = self._queued, None
            if not self._come_back():
                self._in_nvm = True
                self._write_nvm(pack_record(TAG, self._basis, self._whole))

    def flush(self) -> None:
        while not (self.saved or self.found):
            self.step(True)

    def _write_slice(self) -> None:
        raise NotImplementedError

    def _come_back(self) -> bool:
        return False

    def _set_safe(self, safe: bool) -> None:
        changed, self.safe = safe != self.safe, safe
        if changed and self._report:
            self._report(safe)

    def _write_nvm(self, record: bytes) -> bool:
        """Writes in one assignment, because each one erases all of nvm. False if it fails."""
        data = record + bytes(NVM_BYTES - len(record)) + self.enclosure
        try:
            self._nvm[0 : len(data)] = data
        except (OSError, RuntimeError):
            return False
        self.enclosure = b""
        return True


class Journal(BaseJournal):
    """The journal on an EEPROM. Creating it reads the whole chip, which takes about 0.1 s.

    `report` is called whenever `safe` changes.
    """

    def __init__(
        self,
        eeprom: "Medium",
        nvm: "Memory",
        report: "Callable[[bool], None] | None" = None,
    ) -> None:
        super().__init__(nvm)
        self._eeprom = eeprom
        self._report = report
        self._comebacks = _COMEBACKS
        self._number = 0  # of the ring's newest whole record
        self._free = 0  # the address after it
        # The record being written.
        self._record = b""
        self._checked = 0
        self._attempts = 0  # writes of the page at `_checked`

        if self._in_nvm:
            self._come_back()
        else:
            try:
                self._whole = self._scan()
            except OSError:
                self._set_safe(False)
            self._basis = _mark(self._whole)

    def accept_found(self, payload: bytes) -> None:
        """Saves `payload` over `found`. The caller has merged into it what is worth keeping."""
        self._basis, self.found, self._queued = _mark(self.found), None, bytes(payload)

    def watch(self) -> None:
        """Checks whether the EEPROM was unplugged or plugged back in. It may block for 0.2 s."""
        if not self.saved or self.found:
            return
        if not self.safe:
            self._come_back()
            return
        try:
            self._eeprom.ready()
        except OSError:
            self._set_safe(False)

    def _scan(self) -> "bytes | None":
        while not self._eeprom.ready():
            pass
        ring = self._eeprom.read(0, RING_BYTES)
        ring += ring[: _HEADER + LIMIT]  # a record may run over the end
        newest = None
        self._number = self._free = 0
        for start in range(0, RING_BYTES, PAGE):
            record = unpack_record(TAG, ring, start)
            if record and record[0] > self._number:
                self._number, newest = record
                self._free = (start + _whole_pages(_HEADER + len(newest))) % RING_BYTES
        return newest

    def _begin(self, payload: bytes) -> None:
        record = pack_record(TAG, self._number + 1, payload)
        self._record = record + bytes(-len(record) % PAGE)
        self._checked = self._attempts = 0
        self._payload = payload

    def _write_slice(self) -> None:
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
            self._basis = _mark(self._whole)
        elif self._attempts == _WRITE_ATTEMPTS:
            raise OSError("the EEPROM does not keep what is written")
        else:
            self._attempts += 1
            self._eeprom.write_page(self._address(), self._page())

    def _address(self) -> int:
        return (self._free + self._checked) % RING_BYTES

    def _page(self) -> bytes:
        return self._record[self._checked : self._checked + PAGE]

    def _come_back(self) -> bool:
        """Moves the save from `nvm` to the EEPROM, if that answers again. True if it worked."""
        ours, moved = self._whole, False
        try:
            if not self._comebacks:
                return False
            theirs = self._scan()  # it may be another chip
            if theirs and theirs != ours and self._basis not in (0, _mark(theirs)):
                self.found = theirs
            elif ours is None or theirs == ours:
                moved = True
            else:
                self._comebacks -= 1
                self._begin(ours)
                while self._payload is not None:
                    self._write_slice()
                self._comebacks, moved = self._comebacks + 1, True
            if moved and self._in_nvm:
                self._in_nvm = not self._write_nvm(b"")
            self._set_safe(not (moved and self._in_nvm))
        except OSError:
            self._payload = None
            self._set_safe(False)
        return moved and not self._in_nvm
