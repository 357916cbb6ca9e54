"""audiobusio and audiocore: one looped sample at a time, of which only the pitch is kept."""

from array import array

from ..machine.errors import integer
from .base import Peripheral, Pin, offer, pin_number

PRELOADED_FRAMES, FRAME_INSTRUCTIONS = 768, 300  # play() hands them to the driver one by one


class RawSample:
    __slots__ = ("_cycles", "_frames", "_rate")

    def __init__(self, buffer: "array[int]", *, sample_rate: int = 8000) -> None:
        if getattr(buffer, "typecode", "") != "h":
            raise NotImplementedError("not simulated: a sample that is no array of type 'h'")
        self._frames, self._rate = len(buffer), integer(sample_rate)
        self._cycles = sum(buffer[at - 1] <= 0 < buffer[at] for at in range(len(buffer)))

    @property
    def sample_rate(self) -> int:
        return self._rate

    @sample_rate.setter
    def sample_rate(self, rate: int) -> None:
        self._rate = integer(rate)


class I2SOut(Peripheral):
    __slots__ = ()

    def __init__(
        self, bit_clock: Pin, word_select: Pin, data: Pin, *, main_clock: Pin | None = None
    ) -> None:
        pins = bit_clock, word_select, data, main_clock
        super().__init__(*(pin_number(pin) for pin in pins if pin is not None))

    def play(self, sample: RawSample, *, loop: bool = False) -> None:
        if not loop:
            raise NotImplementedError("not simulated: a sample that is played once")
        self.stop()
        mcu = self._mcu
        mcu.execute(PRELOADED_FRAMES * FRAME_INSTRUCTIONS, "I2SOut.play")
        mcu.output()
        pitch = round(sample._rate * sample._cycles / sample._frames)
        mcu.hardware.play(self._pins, sample._rate, pitch)

    def stop(self) -> None:
        self._check_live()
        self._mcu.output()
        self._mcu.hardware.play()

    def _release(self) -> None:
        self._mcu.hardware.play()
        super()._release()


offer("audiobusio", I2SOut)
offer("audiocore", RawSample)
