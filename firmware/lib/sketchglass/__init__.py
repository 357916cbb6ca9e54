"""Sketchglass firmware: the same files run on the boards and on a PC."""

VERSION = "0.1.0"
