"""Runs the measurements for one contender, and boils them down to the published figures."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from sketchglass_host.bench import game_runs
from sketchglass_host.bench.backlight import BRIGHTNESS
from sketchglass_host.bench.contenders import FIRMWARE, baseline_files
from sketchglass_host.bench.drawing_run import measure_ink
from sketchglass_host.bench.game_runs import Drain, Played
from sketchglass_host.bench.ink import InkMeter
from sketchglass_host.bench.table import TableMeter
from sketchglass_host.bench.waits import boot_seconds
from sketchglass_host.demo.strokes import Sketch
from sketchglass_host.sim import Assumptions

Figures = dict[str, Any]
_TEAMS_WORDS = 8


@dataclass(frozen=True)
class Effort:
    words: int | None  # of each game; None plays to the winner
    clocks: int  # that run out, on each table unit
    tours: int
    baseline_clocks: int


FULL = Effort(None, 16, 8, 4)
QUICK = Effort(3, 2, 1, 1)


def _ms(values_us: Iterable[float], percentile: float = 100) -> float | None:
    """Never interpolated downwards. None if there is nothing to measure."""
    values = list(values_us)
    if not values:
        return None
    return round(float(np.percentile(values, percentile, method="higher")) / 1000, 2)


def ink_figures(meter: InkMeter) -> Figures:
    least_bytes = 2 * meter.inked_pixels
    return {
        "ink_latency_p99_ms": _ms(meter.latencies_us, 99),
        "ink_latency_max_ms": _ms(meter.latencies_us),
        "ink_samples": len(meter.latencies_us) + meter.samples_missed,
        "ink_samples_missed": meter.samples_missed,
        "strokes": meter.strokes,
        "strokes_lost": meter.strokes_lost,
        "ink_bytes_over_limit": round(meter.wire_bytes / least_bytes, 2) if least_bytes else None,
        "erase_median_ms": _ms(meter.erases_us, 50),
        "erase_touch_gap_max_ms": _ms(meter.touch_gaps_us),
    }


def table_figures(lcd: Sequence[TableMeter], eink: Sequence[TableMeter]) -> Figures:
    answers = [answer for meter in lcd for answer in meter.answers_us]
    lcd_errors = [abs(error) for meter in lcd for error in meter.end_errors_us]
    eink_errors = [abs(error) for meter in eink for error in meter.end_errors_us]
    running_s = sum(meter.running_us for meter in lcd) / 1e6
    return {
        "press_p99_ms": _ms(answers, 99),
        "press_max_ms": _ms(answers),
        "presses": len(answers),
        "sand_fps": round(sum(meter.frames for meter in lcd) / running_s, 1),
        "sand_fps_min": min((n for meter in lcd for n in meter.frames_in_a_second), default=0),
        "sand_frame_max_ms": _ms(meter.longest_frame_us for meter in lcd),
        "sand_gap_max_ms": _ms(meter.longest_gap_us for meter in lcd),
        "sand_start_max_ms": _ms(wait for meter in lcd for wait in meter.first_frames_us),
        "timer_error_max_ms": _ms(lcd_errors + eink_errors),
        "timer_error_lcd_ms": _ms(lcd_errors),
        "timer_error_eink_ms": _ms(eink_errors),
        "timers": len(lcd_errors + eink_errors),
    }


def wait_figures(lcd: Sequence[Played], eink: Sequence[Played], busy: Played) -> Figures:
    screens = [wait for game in lcd for wait in game.waits[0].screens_us]
    eink_screens = [wait for game in eink for wait in game.waits[0].screens_us]
    table, pad = (meter.longest_pass_us for meter in busy.waits)
    return {
        "screen_median_ms": _ms(screens, 50),
        "screen_max_ms": _ms(screens),
        "screens": len(screens),
        "eink_screen_median_ms": _ms(eink_screens, 50),
        "eink_screen_max_ms": _ms(eink_screens),
        "pass_max_ms": _ms([table, pad]),
        "pass_max_lcd_ms": _ms([table]),
        "pass_max_pad_ms": _ms([pad]),
    }


def battery_figures(pad: Drain, table: Drain, table_alone: Drain, eink_alone: Drain) -> Figures:
    drains = {"pad": pad, "table": table, "table_alone": table_alone, "eink_alone": eink_alone}
    return {
        "hours": {name: round(drain.hours, 2) for name, drain in drains.items()},
        "milliamps": {
            name: {part: round(mean, 1) for part, mean in drain.milliamps.items()}
            for name, drain in drains.items()
        },
        "dim_picture_ms": round(max(drain.dim_ms for drain in drains.values())),
    }


@dataclass(frozen=True)
class Bench:
    sketches: Sequence[Sketch]
    assumptions: Assumptions
    effort: Effort
    progress: Callable[[str], None]
    board: str | None = None  # the firmware's; the baselines are written for the Feather

    def measure(self, contender: str, parts: Collection[str]) -> Figures:
        figures: Figures = {}
        if "boot" in parts and contender == FIRMWARE:
            self.progress("firmware: starting")
            for key, compiled in ("boot_s", True), ("boot_from_source_s", False):
                figures[key] = {
                    kind: boot_seconds(kind, self.assumptions, self.board, compiled)
                    for kind in ("lcd", "eink", "pad")
                }
        if "ink" in parts:
            self.progress(f"{contender}: drawing and erasing")
            files = None if contender == FIRMWARE else baseline_files(contender, "pad")
            figures |= ink_figures(measure_ink(self.sketches, self.assumptions, files, self.board))
        if "games" in parts:
            figures |= self._games() if contender == FIRMWARE else self._terms(contender)
        return figures

    def _games(self) -> Figures:
        sketches, assumptions, effort = self.sketches, self.assumptions, self.effort
        games = []
        for kind, pad in ("lcd", True), ("lcd", False), ("eink", False):
            self.progress(f"firmware: a game on the {kind} unit, {'with' if pad else 'no'} pad")
            games.append(
                game_runs.play_game(kind, pad, sketches, assumptions, effort.words, self.board)
            )
        kit, lcd, eink = games
        meters = {"lcd": [kit.meter, lcd.meter], "eink": [eink.meter]}
        for kind, measured in meters.items():
            self.progress(f"firmware: clocks that run out on the {kind} unit")
            measured.append(
                game_runs.run_out_clocks(kind, sketches, assumptions, effort.clocks, self.board)
            )
        self.progress("firmware: the menus")
        menus = game_runs.walk_menus(assumptions, effort.tours, self.board)
        self.progress("firmware: Teams, and ten players who scribble")
        lcd_teams, eink_teams = (
            game_runs.play_teams(kind, assumptions, effort.words or _TEAMS_WORDS, self.board)
            for kind in meters
        )
        busy = game_runs.play_busy_game(assumptions, effort.words, self.board)
        meters["lcd"] += [menus.meter, lcd_teams.meter, busy.meter]
        tables = (game.drains["table"] for game in games)
        between_s = {
            name: round(fmean(game.between_terms_ms) / 1000, 1)
            for name, game in zip(("table", "table_alone", "eink_alone"), games, strict=True)
        }
        return (
            table_figures(meters["lcd"], meters["eink"])
            | wait_figures([kit, lcd, menus, lcd_teams, busy], [eink, eink_teams], busy)
            | battery_figures(kit.drains["pad"], *tables)
            | {"between_terms_s": between_s, "brightness_percent": BRIGHTNESS}
        )

    def _terms(self, baseline: str) -> Figures:
        self.progress(f"{baseline}: clocks and taps")
        kit, lcd, eink = (
            game_runs.play_baseline(
                baseline, kind, self.sketches, self.assumptions, self.effort.baseline_clocks, alone
            )
            for kind, alone in (("lcd", False), ("lcd", True), ("eink", True))
        )
        tables = (game.drains["table"] for game in (kit, lcd, eink))
        drains = battery_figures(kit.drains["pad"], *tables)
        return table_figures([kit.meter], [eink.meter]) | drains
