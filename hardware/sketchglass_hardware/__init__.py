"""Generates the parts totals, wiring diagrams, cases and pictures under hardware/."""

from pathlib import Path

HARDWARE = Path(__file__).resolve().parent.parent
UNITS = {"pad": "Pad", "lcd": "LCD table unit", "eink": "E-ink table unit"}
