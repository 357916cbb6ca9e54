"""Measurements of the firmware."""
