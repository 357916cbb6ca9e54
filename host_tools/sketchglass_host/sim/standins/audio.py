"""audiobusio, audiocore and synthio. No sound is made: only pitches and levels are kept."""

from array import array
from collections.abc import Iterator
from functools import partial

from ..clock import Timer
from ..machine.errors import integer
from ..machine.mcu import current
from .base import Peripheral, Pin, offer, pin_number

PRELOADED_FRAMES, FRAME_INSTRUCTIONS = 768, 300  # play() hands them to the driver one by one
BUFFERED_FRAMES, BUFFER_FRAMES = 3069, 1023
# Counted on a PC build, to synthesize a frame: with no note, and more for each that sounds.
SILENCE_INSTRUCTIONS, NOTE_INSTRUCTIONS = 25, 25


def _cycles(wave: "array[int]") -> int:
    if getattr(wave, "typecode", "") != "h":
        raise NotImplementedError("not simulated: a sample that is no array of type 'h'")
    return sum(wave[at - 1] <= 0 < wave[at] for at in range(len(wave)))


class Envelope:
    __slots__ = ("_level",)

    def __init__(
        self,
        *,
        attack_time: float = 0.1,
        decay_time: float = 0.05,
        release_time: float = 0.2,
        attack_level: float = 1.0,
        sustain_level: float = 0.8,
    ) -> None:
        if min(attack_time, decay_time, release_time) < 0:
            raise ValueError("time must be >= 0")
        if not (0 <= attack_level <= 1 and 0 <= sustain_level <= 1):
            raise ValueError("level must be 0-1")
        self._level = attack_level


class MidiTrack:
    """`synthio.MidiTrack`, for the MIDI that the firmware writes: note on, note off and end of
    track.
    """

    __slots__ = ("_changes", "_level", "_rate")

    def __init__(
        self,
        buffer: bytes,
        tempo: int,
        *,
        sample_rate: int = 11025,
        waveform: "array[int]",
        envelope: Envelope,
    ) -> None:
        self._rate, self._level = integer(sample_rate), envelope._level
        self._changes = dict(self._read(iter(buffer), tempo, _cycles(waveform)))
        for size in (320, 512, 512):  # the object and its two buffers
            current().allocate(size)

    @staticmethod
    def _read(data: Iterator[int], tempo: int, cycles: int) -> Iterator[tuple[float, list[int]]]:
        """The time of each event in microseconds, and the pitches that sound after it."""
        keys: set[int] = set()
        ticks = wait = 0
        for byte in data:
            wait = wait << 7 | byte & 127
            if byte & 128:
                continue
            ticks, wait, event = ticks + wait, 0, next(data) >> 4
            if event == 15:
                keys.clear()
            elif event in (8, 9) and max(note := (next(data), next(data))) < 128:
                (keys.add if event == 9 else keys.discard)(note[0])
            else:
                raise NotImplementedError("not simulated: this MIDI event")
            pitches = (round(440 * cycles * 2 ** ((key - 69) / 12)) for key in keys)
            yield 1e6 * ticks / tempo, sorted(pitches, reverse=True)


class RawSample:
    __slots__ = ("_cycles", "_frames", "_rate")

    def __init__(self, buffer: "array[int]", *, sample_rate: int = 8000) -> None:
        self._cycles = _cycles(buffer)
        self._frames, self._rate = len(buffer), integer(sample_rate)

    @property
    def sample_rate(self) -> int:
        return self._rate

    @sample_rate.setter
    def sample_rate(self, rate: int) -> None:
        self._rate = integer(rate)


class I2SOut(Peripheral):
    __slots__ = ("_timers",)

    def __init__(
        self, bit_clock: Pin, word_select: Pin, data: Pin, *, main_clock: Pin | None = None
    ) -> None:
        pins = bit_clock, word_select, data, main_clock
        super().__init__(*(pin_number(pin) for pin in pins if pin is not None))
        self._timers: list[Timer] = []

    def play(self, sample: RawSample | MidiTrack, *, loop: bool = False) -> None:
        if loop != isinstance(sample, RawSample):
            raise NotImplementedError("not simulated: a sample played once, or a looped track")
        self.stop()
        mcu = self._mcu
        mcu.execute(PRELOADED_FRAMES * FRAME_INSTRUCTIONS, "I2SOut.play")
        mcu.output()
        if isinstance(sample, MidiTrack):
            self._schedule(sample)
        else:
            pitch = round(sample._rate * sample._cycles / sample._frames)
            mcu.hardware.play(self._pins, sample._rate, pitch)

    def _schedule(self, track: MidiTrack) -> None:
        """Schedules a track's notes.

        Those after the preloaded frames wait for the stale buffers to play.
        """
        mcu, frame_us, changes = self._mcu, 1e6 / track._rate, track._changes

        def sound(pitches: list[int]) -> None:
            if mcu.hardware.mcu is mcu:
                mcu.hardware.play(self._pins, track._rate, max(pitches, default=0))
                mcu.hardware.chord, mcu.hardware.loudness = tuple(pitches), track._level

        for at_us, pitches in changes.items():
            late = BUFFERED_FRAMES - PRELOADED_FRAMES if at_us >= PRELOADED_FRAMES * frame_us else 0
            self._timers.append(mcu.clock.after(at_us + late * frame_us, partial(sound, pitches)))
        notes = 1 + max(map(len, changes.values()))  # one more may still be ringing
        work = BUFFER_FRAMES * (SILENCE_INSTRUCTIONS + notes * NOTE_INSTRUCTIONS)
        for frame in range(BUFFER_FRAMES, int(max(changes) / frame_us), BUFFER_FRAMES):
            self._timers.append(
                mcu.clock.after(frame * frame_us, partial(mcu.execute, work, "synthio"))
            )

    def stop(self) -> None:
        self._check_live()
        self._mcu.output()
        self._silence()

    def _silence(self) -> None:
        while self._timers:
            self._mcu.clock.cancel(self._timers.pop())
        self._mcu.hardware.play()

    def _release(self) -> None:
        self._silence()
        super()._release()


offer("audiobusio", I2SOut)
offer("audiocore", RawSample)
offer("synthio", Envelope, MidiTrack)
