"""The meters, on made-up recordings whose answers are known."""

import numpy as np
import pytest

from sketchglass.table.speaker import END_HZ, START_HZ
from sketchglass_host.bench.current import CurrentMeter
from sketchglass_host.bench.figures import ink_figures, table_figures
from sketchglass_host.bench.ink import INK_565, InkMeter
from sketchglass_host.bench.table import TableMeter
from sketchglass_host.sim.probes import (
    BusTransfer,
    Change,
    DisplayWrite,
    Press,
    TouchReady,
    Transmit,
)

STREAM, SECONDS, HEADING = (94, 228, 98, 380), (200, 72, 292, 134), (0, 0, 320, 24)


def write(ms, area, colour=INK_565, takes_ms=1, changed=1):
    left, top, right, bottom = area
    pixels = np.full((bottom - top, right - left), colour, np.uint16)
    return DisplayWrite(1000 * (ms - takes_ms), 1000 * ms, area, 2 * pixels.size, changed, pixels)


def dot(ms, x, y=50):
    return write(ms, (x - 4, y - 4, x + 5, y + 5))


def sample(ms, x=None):
    return TouchReady(1000 * ms, () if x is None else ((x, 50),))


def change(ms, name, value):
    return Change(1000 * ms, name, value)


def fed(meter, *events):
    for event in sorted(events, key=lambda event: event.time_us):
        meter(event)
    return meter


def drawn(*events):
    meter = fed(InkMeter(), *events)
    meter.end_drawing()
    return meter


def test_ink_has_arrived_only_when_the_whole_brush_is_on_the_panel():
    meter = drawn(sample(10, 20), write(13, (16, 46, 25, 52)), write(17, (16, 52, 25, 55)))
    assert meter.latencies_us == [7000]


def test_a_skipped_sample_waits_for_the_next_and_an_inked_place_does_not_count():
    meter = drawn(sample(10, 20), sample(20, 40), dot(50, 40), sample(60, 40))
    assert meter.latencies_us == [40_000, 30_000] and meter.samples_missed == 0


def test_a_later_stroke_does_not_make_up_for_a_lost_one():
    events = sample(10, 20), sample(20), sample(30, 60), dot(35, 60), sample(40, 90)
    figures = ink_figures(drawn(*events))
    assert [figures[key] for key in ("strokes", "strokes_lost", "ink_samples_missed")] == [2, 1, 2]


def test_bytes_count_however_little_they_change():
    meter = drawn(dot(5, 20), dot(6, 20), write(7, (0, 0, 9, 9), colour=0xFFFF))
    assert ink_figures(meter)["ink_bytes_over_limit"] == 3


def test_an_erase_lasts_until_the_last_ink_goes_and_only_touch_reads_count():
    meter = drawn(dot(5, 20), dot(6, 60))
    fed(
        meter,
        Press(100_000),
        write(120, (0, 40, 40, 60), colour=0xFFFF),
        write(190, (40, 40, 80, 60), colour=0xFFFF),
        write(250, (0, 0, 480, 6), colour=0xFFFF),
        *(BusTransfer(1000 * ms, 0x38, 8) for ms in (105, 125, 195, 400)),
        BusTransfer(160_000, 0x36, 4),
    ).end_erase()
    figures = ink_figures(meter)
    assert meter.blank
    assert (figures["erase_median_ms"], figures["erase_touch_gap_max_ms"]) == (90, 70)


def test_neither_falling_sand_nor_unchanged_pixels_answer_a_press():
    meter = fed(
        TableMeter(2000, 30_000),
        write(990, STREAM),
        Press(1_000_000),
        write(1010, STREAM),
        write(1020, SECONDS),
        write(1040, HEADING, changed=0),
        write(1070, HEADING),
        Press(5_000_000),
        write(5030, SECONDS),
    )
    assert meter.answers_us == [70_000, 30_000]


def test_a_stall_shows_in_the_worst_second_and_a_long_pass_as_a_long_frame():
    frames = [write(ms, STREAM) for ms in range(40, 10_001, 40) if not 5000 < ms < 5400]
    wakes = [change(frame.time_us / 1000 - 3, "cpu", "busy") for frame in frames]
    slow = (
        change(5100, "cpu", "busy"),
        write(5120, SECONDS, takes_ms=18),
        write(5130, HEADING, 0, 10),
    )
    tones = change(0, "tone", START_HZ), change(10_007, "tone", END_HZ)
    meter = fed(TableMeter(2000, 10_000), *frames, *wakes, *slow, *tones)
    assert table_figures([meter], []) == {
        "press_p99_ms": None,
        "press_max_ms": None,
        "presses": 0,
        "sand_fps": 24.1,
        "sand_fps_min": 16,
        "sand_frame_max_ms": 30,
        "sand_gap_max_ms": 400,
        "sand_start_max_ms": 40,
        "timer_error_max_ms": 7,
        "timer_error_lcd_ms": 7,
        "timer_error_eink_ms": None,
        "timers": 1,
    }


def test_an_early_end_signal_is_as_wrong_as_a_late_one():
    early = fed(TableMeter(2000, 1000), change(0, "tone", START_HZ), change(980, "tone", END_HZ))
    assert table_figures([early], [])["timer_error_max_ms"] == 20


def test_current_is_weighted_by_time():
    meter = fed(
        CurrentMeter("lcd"),
        change(0, "cpu", "busy"),
        change(0, "panel", True),
        change(0, "backlight", 0.5),
        change(0, "radio", True),
        Transmit(100_000, 250, 4000),
        change(250, "radio", False),
        change(500, "cpu", "idle"),
    )
    parts = {"processor": 56.75, "panel": 20, "backlight": 87.5, "radio": 16, "chips": 1}
    assert meter.mean_milliamps(1e6) == pytest.approx(parts | {"sound": 0, "lights": 0})
    assert meter.hours(1e6) == pytest.approx(0.85 * 2500 / 181.25)


def test_dark_lights_draw_current_until_their_power_is_cut():
    lit = ((255, 0, 0),) + ((0, 0, 0),) * 3
    meter = fed(CurrentMeter("eink"), change(0, "lights", lit), change(500, "lights", None))
    assert meter.mean_milliamps(1e6)["lights"] == 8
