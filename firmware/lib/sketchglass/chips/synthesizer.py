"""Turns a tune into a track for CircuitPython's synthesizer, which plays it in the background."""

from array import array
from math import log, pi, sin

import synthio

SAMPLE_RATE = 48_000
# I2SOut.play() loads only the first 16 ms, and then 48 ms of whatever was played last follow.
# So a track begins with a rest, and every tune is heard equally late.
_LEAD_IN_MS = 17
_RING_MS = 220  # after the last note
_NOTE_ON, _NOTE_OFF, _END = 0x90, 0x80, 0xF0
_NOISE_SHIFT = -48  # semitones, since the wave of noise has about 16 peaks

# A sine with two overtones, like a soft bell. synthio halves it, so a chord of three fits.
_BELL = array("h", [0] * 64)
for _at in range(64):
    _angle = pi * _at / 32
    _BELL[_at] = int(15000 * sin(_angle) + 3800 * sin(2 * _angle) + 1900 * sin(3 * _angle))
_NOISE = array("h", [(_at * _at * _at * 73 % 251 - 125) * 250 for _at in range(64)])


def _wait(ms: int) -> bytes:
    """Encodes a MIDI delay. synthio counts its samples in 16 bits, which limits one to 1.3 s."""
    return bytes((0x80 | min(ms >> 7, 9), ms & 127))


def score(tune: "tuple[int, ...]", chord: "tuple[int, ...] | None") -> "tuple[bytearray, bool]":
    """A tune as MIDI events, and whether it is percussive.

    The arguments are those of `Board.score`.
    """
    events, rest_ms = bytearray(), _LEAD_IN_MS
    for at in range(0, len(tune), 2):
        if not tune[at]:
            rest_ms += tune[at + 1]
            continue
        key = round(12 * log(tune[at] / 440) / log(2)) + 69 + (_NOISE_SHIFT if chord is None else 0)
        steps = (0,) + chord if chord and at == len(tune) - 2 else (0,)
        for event, wait_ms in ((_NOTE_ON, rest_ms), (_NOTE_OFF, tune[at + 1])):
            for step in steps:
                events += _wait(0 if step else wait_ms)
                events += bytes((event, max(0, min(key + step, 127)), 64))
        rest_ms = 0
    return events + _wait(_RING_MS) + bytes((_END,)), chord is None


def track(events: bytearray, struck: bool, level: float) -> synthio.MidiTrack:
    """Makes a playable track from MIDI events, at a volume `level` from 0 to 1.

    Use each track only once: one that was cut short would still be holding its notes.
    """
    envelope = synthio.Envelope(
        attack_time=0 if struck else 0.008,
        decay_time=0.03 if struck else 0.25,
        release_time=0.02 if struck else 0.09,
        attack_level=level,
        sustain_level=0 if struck else 0.45,
    )
    wave = _NOISE if struck else _BELL
    # The track keeps only a pointer into its events, which the garbage collector follows.
    return synthio.MidiTrack(
        events, 1000, sample_rate=SAMPLE_RATE, waveform=wave, envelope=envelope
    )
