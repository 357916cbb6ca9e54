"""The last few crashes, kept for `sketchglass doctor`. docs/formats/crash-log.md has the bytes.

The log is in sleep memory, and in `nvm` for after a reset or power-off. Any write to `nvm` erases
all of it first, so while it holds the saved game the log is written only along with a save.
"""

from sketchglass.store.journal import NVM_BYTES, pack_record, save_in_nvm, unpack_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.store.journal import Memory

ADDRESS = NVM_BYTES  # in both memories
SIZE = 2048
MAX_ENTRIES = 4
MAX_ENTRY_BYTES = 500
MAX_RESTARTS = 3

_TAG = b"C\x01"  # kind and version


def _fit(entry: str) -> bytes:
    """Shortens a log entry to its first line and as much of its end as fits, where the cause is."""
    title, _, detail = entry.replace("\0", " ").partition("\n")
    data = (title[:60] + "\n").encode()
    tail = detail.encode()[len(data) - MAX_ENTRY_BYTES :]
    while tail and tail[0] & 0xC0 == 0x80:  # the rest of a character that was cut
        tail = tail[1:]
    return data + tail


class CrashLog:
    """The last few crashes, newest first in `entries`.

    `strikes` counts those since a user last acted.
    """

    def __init__(self, sleep_memory: "Memory", nvm: "Memory") -> None:
        self._sleep_memory = sleep_memory
        self._nvm = nvm
        recent = unpack_record(_TAG, sleep_memory[ADDRESS : ADDRESS + SIZE])
        try:
            lasting = unpack_record(_TAG, nvm[ADDRESS : ADDRESS + SIZE])
        except (OSError, RuntimeError):
            lasting = None
        self.lasting = recent is None or recent == lasting  # whether nvm is up to date
        self._number, payload = recent or lasting or (0, b"")
        self.strikes = payload[0] if payload else 0
        self._entries = [entry for entry in payload[1:].split(b"\0") if entry]

    @property
    def entries(self) -> "list[str]":
        return [entry.decode() for entry in self._entries]

    def record(self) -> bytes:
        payload = bytes((self.strikes,)) + b"\0".join(self._entries)
        return pack_record(_TAG, self._number, payload)

    def add(self, entry: str) -> None:
        """Logs a crash. The entry's first line is its title."""
        self._entries = [_fit(entry)] + self._entries[: MAX_ENTRIES - 1]
        self.strikes = min(self.strikes + 1, 255)
        self._store()

    def forgive(self) -> None:
        if self.strikes:
            self.strikes = 0
            self._store()

    def clear(self) -> None:
        self._entries = []
        self.strikes = 0
        self._store()

    def may_reset(self) -> bool:
        """Whether another automatic reset is allowed.

        Only a count in `nvm` can prevent an endless loop.
        """
        return self.lasting and self.strikes <= MAX_RESTARTS

    def _store(self) -> None:
        self._number += 1
        record = self.record()
        self._sleep_memory[ADDRESS : ADDRESS + len(record)] = record
        self.lasting = False
        try:
            if save_in_nvm(self._nvm) is None:
                self._nvm[ADDRESS : ADDRESS + len(record)] = record
                self.lasting = True
        except (OSError, RuntimeError):
            pass
