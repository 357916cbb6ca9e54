"""The ES8311 audio codec, which drives the Waveshare's speaker."""

import time
from array import array

import audiobusio
import audiocore

from sketchglass.chips import CHIP_ERRORS, Chip, synthesizer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.boards.waveshare import WaveshareBoard

_RESET = 0x00
# Register and value, in turn.
_SETUP = (
    b"\x00\x00\x00\x80"  # run, with the processor making the clocks
    b"\x01\x3f\x02\x00\x03\x10\x04\x10\x05\x00"  # the main clock is 256 times the sample rate
    b"\x09\x0c"  # 16 bits, in I2S's format
    b"\x0d\x01\x12\x00\x13\x10"  # power for the converter and its output
    b"\x37\x08\x32\xbf"  # no equaliser, no gain
)
# For plain tones. I2SOut.play() renews only a quarter of the hardware's buffers, so a tone starts
# with what was there before. Hence all use the same wave, and the sample rate sets the pitch.
_QUARTER = (0, 2071, 4000, 5657, 6928, 7727)
_HALF = _QUARTER + (8000,) + tuple(reversed(_QUARTER[1:]))
_WAVE = array("h", _HALF + tuple(-level for level in _HALF))
_LOWEST_HZ, _HIGHEST_HZ = 330, 2660  # the codec takes 8 to 64 kHz
_LEVELS = (0, 1, 0.1, 0.35)  # by the setting "sound": off, loud, quiet and medium


class Codec(Chip):
    board: "WaveshareBoard"

    def __init__(self, board: "WaveshareBoard", address: int) -> None:
        self._out = audiobusio.I2SOut(
            board.pin("sound_bit_clock"),
            board.pin("sound_word_select"),
            board.pin("sound_data"),
            main_clock=board.pin("sound_main_clock"),
        )
        self._sample = audiocore.RawSample(_WAVE)
        self._hz = 0
        self._amplified = False
        super().__init__(board, address)

    def connect(self) -> None:
        bus = self.board.bus
        bus.write(self.address, _RESET, 0x1F)
        time.sleep(0.02)
        for at in range(0, len(_SETUP), 2):
            bus.write(self.address, _SETUP[at], _SETUP[at + 1])

    def tone(self, hz: int) -> None:
        if hz:
            self._wake()
        if hz != self._hz:
            self._play(hz)

    def play(self, events: bytearray, struck: bool) -> None:
        self._wake()
        self._play(0)
        self._out.play(synthesizer.track(events, struck, _LEVELS[self.board.volume]))

    def rest(self) -> None:
        self._play(0)
        if self._amplified:
            self._amplify(False)

    def _wake(self) -> None:
        if not self._amplified and (self.working or self.reconnect()):
            self._amplify(True)  # and left on, because waking it would clip the next tone

    def _play(self, hz: int) -> None:
        self._hz = hz
        self._out.stop()
        if hz:
            self._sample.sample_rate = len(_WAVE) * max(_LOWEST_HZ, min(hz, _HIGHEST_HZ))
            self._out.play(self._sample, loop=True)

    def _amplify(self, on: bool) -> None:
        try:
            self.board.amplifier(on)
            self._amplified = on
        except CHIP_ERRORS:
            pass
