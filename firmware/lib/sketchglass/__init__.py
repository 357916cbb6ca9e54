"""Sketchglass firmware: the same files run on the boards and on a PC."""

import sys

VERSION = "0.1.0"

if sys.implementation.name == "cpython":
    __import__("sketchglass.old_names")
