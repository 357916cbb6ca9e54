"""Runs on MicroPython: one unit's drive, booted over small stand-ins that have no pixels.

The simulator is the strict judge of how the firmware uses the hardware. These stand-ins only let
the same files run on the other interpreter, and allocate nothing where the firmware is measured.
"""
