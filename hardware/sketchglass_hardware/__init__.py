"""Generates the parts totals, wiring diagrams, cases and pictures under hardware/."""

from pathlib import Path

HARDWARE = Path(__file__).resolve().parent.parent
UNITS = {
    "waveshare-pad": "Waveshare pad",
    "waveshare-table": "Waveshare table unit",
    "pad": "Feather pad",
    "lcd": "Feather table unit",
    "eink": "E-ink table unit",
}
