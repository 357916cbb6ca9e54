"""In-memory storage that can lose power in the middle of a write. Also runs on MicroPython.

eeprom, nvm = Eeprom(), Nvm()
eeprom.cut_at(5)                # the fifth write from now raises PowerCut
Journal(eeprom, nvm)            # a new Journal over the same objects is the next start
"""

PAGE = 32
SIZE = 4096


class PowerCut(BaseException):
    """No Exception, so that the code under test cannot catch it."""


class _Cuttable:
    def __init__(self):
        self.writes = 0
        self._cut_write = None

    def cut_at(self, count):
        """Cut the power during the `count`-th write from now, once. None calls that off."""
        self._cut_write = None if count is None else self.writes + count

    def _write_is_cut(self):
        self.writes += 1
        return self.writes == self._cut_write


class Eeprom(_Cuttable):
    """A 24LC32, which answers `ready()` with False `busy_polls` times after each write."""

    def __init__(self, data=None, busy_polls=1, seed=1):
        super().__init__()
        self.data = bytearray(b"\xff" * SIZE if data is None else data)
        self.present = True
        self.write_protected = False
        self.wear = [0] * (SIZE // PAGE)
        self._busy_polls = busy_polls
        self._busy = 0
        self._noise = seed

    def ready(self):
        if self.present and self._busy:
            self._busy -= 1
            return False
        self._acknowledge()
        return True

    def read(self, address, count):
        self._acknowledge()
        assert address >= 0 and address + count <= SIZE
        return bytes(self.data[address : address + count])

    def write_page(self, address, data):
        self._acknowledge()
        assert 0 <= address < SIZE and address % PAGE == 0 and len(data) == PAGE
        if self.write_protected:
            return
        self.wear[address // PAGE] += 1
        if self._write_is_cut():
            self.data[address : address + PAGE] = bytes(self._garbage() for _ in range(PAGE))
            raise PowerCut
        self.data[address : address + PAGE] = data
        self._busy = self._busy_polls

    def _acknowledge(self):
        if not self.present or self._busy:
            raise OSError(19)

    def _garbage(self):
        self._noise = (self._noise * 75 + 74) % 65537
        return self._noise & 255


class Nvm(_Cuttable):
    """`microcontroller.nvm` on an ESP32: a write that is cut loses all of it."""

    def __init__(self):
        super().__init__()
        self.data = bytearray(8192)

    def __getitem__(self, index):
        return self.data[index]

    def __setitem__(self, index, value):
        assert len(self.data[index]) == len(value)
        if self._write_is_cut():
            self.data = bytearray(len(self.data))
            raise PowerCut
        self.data[index] = value
