"""Runs on MicroPython: boots one unit's drive on minimal fake hardware without pixels.

Only the simulator checks how the firmware uses the hardware. These fakes just let the same files
run on the other interpreter, and allocate nothing where the firmware is measured.
"""
